//! Any number of boxes: a closed form where one is known, and otherwise a search.

use std::fmt;

use smallvec::SmallVec;

use super::game::MAX_SEARCH_TOTAL;
use super::rules::{Move, Transfer, box_pairs, check, check_total};
use super::{Error, four, three};
use crate::engine::Solver;
use crate::game::{Bounds, Game, Moves, Score, Step};
use crate::limits::Limits;

const MAX_SEARCH_BOXES: usize = 100;

/// The table is capped by the boxes that its keys hold, so that long keys do not swell it.
const TABLE_BOXES: usize = 1 << 25;

/// A winning move among any number of boxes from two, or `None` if the position is lost.
///
/// Two, three and four boxes of any size are answered at once, as is any position with at most two
/// even boxes. The rest are searched within `limits`, up to 100 boxes and 65,535 chocolates in
/// all. Many large boxes take longer than anyone can wait, so set a time limit. The same boxes
/// always give the same move.
///
/// ```
/// use perfect_play::{Limits, boxes};
///
/// assert_eq!(boxes::solve(&[12, 14, 15, 40], &Limits::new())?, None);
///
/// let start = [2, 2, 2, 2, 2];
/// let reply = boxes::solve(&start, &Limits::new())?.expect("the first player wins");
/// assert_eq!(reply.apply(&start)?, [1, 1, 2, 2, 2]);
/// # Ok::<(), boxes::Error>(())
/// ```
///
/// # Errors
///
/// If there are fewer than two boxes or one is empty, if the position is too large to search, or
/// if the search stops at a limit.
pub fn solve(boxes: &[u64], limits: &Limits) -> Result<Option<Transfer>, Error> {
    check(boxes)?;
    let mut evens = (0..boxes.len()).filter(|&index| boxes[index].is_multiple_of(2));
    match (boxes, [evens.next(), evens.next(), evens.next()]) {
        (&[a, b, c], _) => Ok(three::winning_move((a, b, c))?.map(Move::transfer)),
        (&[a, b, c, d], _) => Ok(four::winning_transfer([a, b, c, d])),
        // All odd is lost: any move makes one even box, and the reply makes all odd again.
        (_, [None, ..]) => Ok(None),
        (_, [Some(source), other_even, None]) => {
            let emptied = other_even.unwrap_or(usize::from(source == 0));
            Ok(Some(Transfer::new(emptied, source, 1)))
        }
        _ => search(boxes, limits),
    }
}

fn search(boxes: &[u64], limits: &Limits) -> Result<Option<Transfer>, Error> {
    let reply = solver(boxes, limits).first_winning_move(&sorted(boxes)?)?;
    Ok(reply.and_then(|split| split.among(boxes)))
}

/// The start of a search, unless the boxes are too many or too large for one.
pub(super) fn sorted(boxes: &[u64]) -> Result<Sorted, Error> {
    let (count, limit) = (boxes.len(), MAX_SEARCH_BOXES);
    if count > limit {
        return Err(Error::TooManyBoxes { count, limit });
    }
    check_total(boxes, MAX_SEARCH_TOTAL)?;
    let mut counts: Sorted = boxes.iter().map(|&held| held as u16).collect();
    counts.sort_unstable();
    Ok(counts)
}

pub(super) fn solver(boxes: &[u64], limits: &Limits) -> Solver<Boxes> {
    let entries = TABLE_BOXES / boxes.len().max(INLINE_BOXES);
    Solver::new(Boxes).table_cap(entries).limits(limits.clone())
}

const INLINE_BOXES: usize = 8;

/// The counts in ascending order.
pub(super) type Sorted = SmallVec<[u16; INLINE_BOXES]>;

/// A move, told by what the boxes hold and not by their places.
#[derive(Clone, Copy)]
pub(super) struct Split {
    emptied: u16,
    smaller: u16,
    larger: u16,
}

impl Split {
    pub(super) fn among(self, boxes: &[u64]) -> Option<Transfer> {
        let held = (self.emptied.into(), (self.smaller + self.larger).into());
        let (emptied, source) = box_pairs(boxes.len())
            .find(|&(emptied, source)| (boxes[emptied], boxes[source]) == held)?;
        Some(Transfer::new(emptied, source, self.smaller.into()))
    }
}

impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}+{}", self.emptied, self.smaller, self.larger)
    }
}

/// The rules for a search, and those that a certificate is checked by.
pub(super) struct Boxes;

impl Game for Boxes {
    type State = Sorted;
    type Move = Split;
    type Key = Sorted;

    /// Emptying a large box and splitting evenly come first, since they shorten the game.
    fn moves(&self, counts: &Sorted, out: &mut Moves<'_, Split>) {
        let sizes = || counts.chunk_by(|a, b| a == b);
        for emptied in sizes().rev() {
            for source in sizes().filter(|source| source[0] != emptied[0] || source.len() > 1) {
                out.extend((1..source[0] / 2 + 1).rev().map(|smaller| Split {
                    emptied: emptied[0],
                    smaller,
                    larger: source[0] - smaller,
                }));
            }
        }
    }

    fn play(&self, counts: &Sorted, split: &Split) -> Step<Sorted> {
        let mut after = Sorted::from_slice(counts);
        let mut places = [split.emptied, split.smaller + split.larger]
            .map(|held| counts.partition_point(|&other| other < held));
        places[1] += usize::from(places[0] == places[1]);
        (after[places[0]], after[places[1]]) = (split.smaller, split.larger);
        after.sort_unstable();
        Step::opponent(after)
    }

    fn final_score(&self, _: &Sorted) -> Score {
        -1
    }

    fn key(&self, counts: &Sorted) -> Sorted {
        Sorted::from_slice(counts)
    }

    /// All odd is lost, and one move makes it from one or two even boxes. The checker never asks.
    fn bounds(&self, counts: &Sorted) -> Bounds {
        match counts.iter().filter(|held| held.is_multiple_of(2)).count() {
            0 => Bounds::exact(-1),
            1 | 2 => Bounds::exact(1),
            _ => Bounds::between(-1, 1),
        }
    }
}
