//! Three boxes as a [`Game`], from the rules alone.

use std::fmt;

use super::Error;
use super::rules::{Move, Transfer, box_pairs, check_total};
use crate::game::{Bounds, Game, Moves, Score, Step};

/// The most chocolates that a search takes. Every count then fits 16 bits.
pub(super) const MAX_SEARCH_TOTAL: u64 = u16::MAX as u64;

/// Three boxes, none empty, that are small enough to list the moves of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Triple([u64; 3]);

impl Triple {
    /// The most chocolates in all.
    pub const MAX_TOTAL: u64 = MAX_SEARCH_TOTAL;

    /// Checks three boxes for use with [`ThreeBoxes`].
    ///
    /// # Errors
    ///
    /// If a box is empty, or the total is above [`MAX_TOTAL`](Self::MAX_TOTAL).
    pub fn new(boxes: (u64, u64, u64)) -> Result<Self, Error> {
        let boxes: [u64; 3] = boxes.into();
        check_total(&boxes, Self::MAX_TOTAL)?;
        Ok(Self(boxes))
    }

    /// What each box holds.
    #[must_use]
    pub fn boxes(self) -> (u64, u64, u64) {
        self.0.into()
    }
}

/// Checks the boxes as [`Triple::new`] does.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Triple {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::new(<[u64; 3]>::deserialize(input)?.into()).map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for Triple {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.boxes())
    }
}

/// The three-box game for the generic [`Solver`](crate::Solver): 1 is a win and −1 a loss.
///
/// It knows nothing of the closed form, so each can check the other. Playing a move that is not
/// legal leaves the boxes as they were.
///
/// ```
/// use perfect_play::Solver;
/// use perfect_play::boxes::{ThreeBoxes, Triple};
///
/// let mut solver = Solver::new(ThreeBoxes);
/// assert_eq!(solver.value(&Triple::new((4, 12, 20))?)?, -1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ThreeBoxes;

impl Game for ThreeBoxes {
    type State = Triple;
    type Move = Transfer;
    type Key = u64;

    #[inline]
    fn moves(&self, triple: &Triple, out: &mut Moves<'_, Transfer>) {
        for (emptied, source) in box_pairs(3) {
            out.extend((1..triple.0[source]).map(|amount| Transfer::new(emptied, source, amount)));
        }
    }

    #[inline]
    fn play(&self, triple: &Triple, transfer: &Transfer) -> Step<Triple> {
        let is_legal = transfer.apply_in_place(&mut { triple.0 }).is_ok();
        let after = is_legal.then(|| Move::new(triple.0, *transfer).after().into());
        Step::opponent(after.map_or(*triple, Triple))
    }

    #[inline]
    fn final_score(&self, _: &Triple) -> Score {
        -1
    }

    /// The least count, the greatest and the total, which fix the boxes up to their order.
    #[inline]
    fn key(&self, &Triple([a, b, c]): &Triple) -> u64 {
        a.min(b).min(c) << 32 | a.max(b).max(c) << 16 | (a + b + c)
    }

    #[inline]
    fn bounds(&self, _: &Triple) -> Bounds {
        Bounds::between(-1, 1)
    }

    /// Moving more than half of a box mirrors moving less. Emptying a large box and splitting
    /// evenly come first: they leave small boxes, which are quick to decide.
    #[inline]
    fn candidates(&self, &Triple(boxes): &Triple, out: &mut Moves<'_, Transfer>) {
        let mut places = [0, 1, 2];
        places.sort_by_key(|&index| boxes[index]);
        let [low, middle, high] = places;
        let emptied = [high, high, middle, middle, low, low].into_iter();
        for (emptied, source) in emptied.zip([middle, low, high, low, high, middle]) {
            let amounts = (1..boxes[source] / 2 + 1).rev();
            out.extend(amounts.map(|amount| Transfer::new(emptied, source, amount)));
        }
    }
}
