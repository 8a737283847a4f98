//! Any number of boxes: a closed form where one is known, and otherwise a search.

use smallvec::SmallVec;

use super::game::MAX_SEARCH_TOTAL;
use super::rules::{Move, Transfer, check, check_total};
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
    let start = sorted(boxes)?;
    let mut places: Vec<usize> = (0..boxes.len()).collect();
    places.sort_by_key(|&index| boxes[index]);
    let mut solver = Solver::new(ManyBoxes).table_cap(table_cap(boxes.len()));
    solver.set_limits(limits.clone());
    let Some(best) = solver.winning_move(&start)? else {
        return Ok(None);
    };
    let [emptied, source] = [best.emptied, best.source].map(|index| places[usize::from(index)]);
    Ok(Some(Transfer::new(emptied, source, best.amount.into())))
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

pub(super) fn table_cap(boxes: usize) -> usize {
    TABLE_BOXES / boxes.max(INLINE_BOXES)
}

const INLINE_BOXES: usize = 8;

/// The counts in ascending order.
pub(super) type Sorted = SmallVec<[u16; INLINE_BOXES]>;

/// A [`Transfer`] among [`Sorted`] boxes, small because a search holds many.
#[derive(Clone, Copy)]
struct SortedTransfer {
    emptied: u8,
    source: u8,
    amount: u16,
}

struct ManyBoxes;

impl Game for ManyBoxes {
    type State = Sorted;
    type Move = SortedTransfer;
    type Key = Sorted;

    /// One move for each position that can be reached, give or take a few repeats.
    fn moves(&self, boxes: &Sorted, out: &mut Moves<'_, SortedTransfer>) {
        let first_of_its_size = |index: usize| index == 0 || boxes[index - 1] != boxes[index];
        // Emptying a large box and splitting evenly leave small boxes, which are quick to decide.
        let largest_first = (0..boxes.len()).rev();
        for emptied in largest_first.filter(|&index| first_of_its_size(index)) {
            for source in 0..boxes.len() {
                if source != emptied && (first_of_its_size(source) || source == emptied + 1) {
                    let amounts = (1..boxes[source] / 2 + 1).rev();
                    out.extend(amounts.map(|amount| SortedTransfer {
                        emptied: emptied as u8,
                        source: source as u8,
                        amount,
                    }));
                }
            }
        }
    }

    fn play(&self, boxes: &Sorted, mv: &SortedTransfer) -> Step<Sorted> {
        let mut after = Sorted::from_slice(boxes);
        after[usize::from(mv.emptied)] = mv.amount;
        after[usize::from(mv.source)] -= mv.amount;
        after.sort_unstable();
        Step::opponent(after)
    }

    fn final_score(&self, _: &Sorted) -> Score {
        -1
    }

    fn key(&self, boxes: &Sorted) -> Sorted {
        Sorted::from_slice(boxes)
    }

    fn bounds(&self, boxes: &Sorted) -> Bounds {
        parity_bounds(boxes)
    }
}

/// All odd is lost, and one move makes it from one or two even boxes.
#[inline]
pub(super) fn parity_bounds(boxes: &[u16]) -> Bounds {
    match boxes.iter().filter(|held| held.is_multiple_of(2)).count() {
        0 => Bounds::exact(-1),
        1 | 2 => Bounds::exact(1),
        _ => Bounds::between(-1, 1),
    }
}
