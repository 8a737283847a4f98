//! Grundy values and misère outcomes for three boxes.
//!
//! A move keeps two of the boxes and splits one of those, so what a position can reach is the
//! union of what its three pairs can reach. The table holds that for each pair. A pair reaches
//! only positions of its own total, and a position's pairs have smaller totals, so it is filled
//! by rising total: about T³/36 steps and T²/4 pairs for totals up to T.

use std::ops::BitOr;

use super::Error;
use super::rules::check_total;
use crate::engine::{Nimber, debug_summary};

/// A set of positions, reduced to the bit sets of the values that occur in it.
///
/// Up to [`Table::MAX_TOTAL`] the values fit, which a test checks on the largest table.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Reach {
    nimbers: [u64; 3],
    /// [`MISERE_WIN`] and [`MISERE_LOSS`], for the player to move.
    misere: u64,
}

const MISERE_WIN: u64 = 1;
const MISERE_LOSS: u64 = 2;

/// The values of a position whose options are this set.
impl Reach {
    #[inline]
    fn nimber(self) -> u32 {
        match self.nimbers {
            [u64::MAX, u64::MAX, high] => 128 + high.trailing_ones(),
            [u64::MAX, middle, _] => 64 + middle.trailing_ones(),
            [low, ..] => low.trailing_ones(),
        }
    }

    #[inline]
    fn wins_misere(self) -> bool {
        self.misere != MISERE_WIN
    }

    /// The set that holds just that position.
    #[inline]
    fn position(self) -> Self {
        let nimber = self.nimber();
        let word = |index| u64::from(nimber / 64 == index) << (nimber % 64);
        let misere = match self.wins_misere() {
            true => MISERE_WIN,
            false => MISERE_LOSS,
        };
        Self {
            nimbers: [word(0), word(1), word(2)],
            misere,
        }
    }
}

impl BitOr for Reach {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self {
            nimbers: std::array::from_fn(|word| self.nimbers[word] | other.nimbers[word]),
            misere: self.misere | other.misere,
        }
    }
}

/// Grundy values and misère outcomes, which have no known closed form, for every three boxes up to a total.
///
/// Every query fails with [`Error::EmptyBox`] if a box is empty, and with
/// [`Error::TooManyChocolates`] if the total is above the table's.
///
/// ```
/// use perfect_play::boxes::Table;
///
/// let table = Table::new(32)?;
/// assert_eq!(u32::from(table.nimber((1, 1, 4))?), 1);
/// assert!(table.is_winning_misere((1, 1, 3))?);
/// # Ok::<(), perfect_play::boxes::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Table {
    max_total: u64,
    /// What each pair can reach, by its total and then its smaller box.
    pairs: Vec<Vec<Reach>>,
}

impl Table {
    /// The largest total that a table can cover.
    pub const MAX_TOTAL: u64 = 1024;

    /// Works out every position with at most `max_total` chocolates. Time grows as its cube.
    ///
    /// # Errors
    ///
    /// [`Error::TooManyChocolates`] above [`MAX_TOTAL`](Self::MAX_TOTAL).
    pub fn new(max_total: u64) -> Result<Self, Error> {
        if max_total > Self::MAX_TOTAL {
            let (total, limit) = (max_total.into(), Self::MAX_TOTAL);
            return Err(Error::TooManyChocolates { total, limit });
        }
        let size = max_total as usize;
        let mut pairs: Vec<Vec<Reach>> = Vec::with_capacity(size);
        // The same pairs by their smaller box and then the difference, so that the inner loop
        // reads all three of its pairs in sequence.
        let mut by_smaller = vec![Vec::new(); size / 2 + 1];
        for total in 0..size {
            // The positions of this total that have a box of each size.
            let mut with_box = vec![Reach::default(); total + 1];
            for a in 1..=total / 3 {
                let (with_a, without_a) = (&by_smaller[a], &pairs[total - a]);
                let mut found = Reach::default();
                for b in a..(total - a) / 2 + 1 {
                    let c = total - a - b;
                    let position = (without_a[b] | with_a[b - a] | with_a[c - a]).position();
                    found = found | position;
                    with_box[b] = with_box[b] | position;
                    with_box[c] = with_box[c] | position;
                }
                with_box[a] = with_box[a] | found;
            }
            let row = Vec::from_iter((0..=total / 2).map(|a| with_box[a] | with_box[total - a]));
            for (column, &reach) in by_smaller.iter_mut().zip(&row) {
                column.push(reach);
            }
            pairs.push(row);
        }
        Ok(Self { max_total, pairs })
    }

    /// The Grundy value: the size of the Nim heap that the position plays like in a sum of games.
    pub fn nimber(&self, boxes: (u64, u64, u64)) -> Result<Nimber, Error> {
        Ok(self.options(boxes)?.nimber().into())
    }

    /// Whether the player to move wins in misère play, where whoever cannot move *wins*.
    pub fn is_winning_misere(&self, boxes: (u64, u64, u64)) -> Result<bool, Error> {
        Ok(self.options(boxes)?.wins_misere())
    }

    fn options(&self, (a, b, c): (u64, u64, u64)) -> Result<Reach, Error> {
        check_total(&[a, b, c], self.max_total)?;
        let pair = |x: u64, y: u64| self.pairs[(x + y) as usize][x.min(y) as usize];
        Ok(pair(a, b) | pair(a, c) | pair(b, c))
    }
}

debug_summary!(Table, |it| { max_total: it.max_total });
