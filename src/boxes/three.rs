//! Three boxes in closed form.
//!
//! Call the highest power of two that divides a count its *unit*. A position is lost exactly when
//! its three units are equal. So the winning moves keep one box, and split one of larger unit into
//! two odd multiples of the kept box's unit.

use super::Error;
use super::rules::{Move, Transfer, box_pairs, check};

#[inline]
pub(super) fn unit(held: u64) -> u64 {
    held & held.wrapping_neg()
}

#[inline]
pub(super) fn checked(boxes: (u64, u64, u64)) -> Result<[u64; 3], Error> {
    let boxes: [u64; 3] = boxes.into();
    check(&boxes)?;
    Ok(boxes)
}

/// The winning moves that empty one box and draw from another: they move the first `count` odd
/// multiples of `unit`.
#[derive(Clone, Copy)]
struct Family {
    emptied: usize,
    source: usize,
    unit: u64,
    count: u64,
}

fn families(boxes: [u64; 3]) -> impl Iterator<Item = Family> + Clone {
    box_pairs(3).filter_map(move |(emptied, source)| {
        let kept = unit(boxes[3 - emptied - source]);
        let count = boxes[source] / kept / 2;
        (unit(boxes[source]) > kept).then_some(Family {
            emptied,
            source,
            unit: kept,
            count,
        })
    })
}

/// Whether the player to move wins.
///
/// # Errors
///
/// [`Error::EmptyBox`] if a box holds nothing.
#[inline]
pub fn is_winning(boxes: (u64, u64, u64)) -> Result<bool, Error> {
    let [a, b, c] = checked(boxes)?.map(unit);
    Ok(a != b || b != c)
}

/// A winning move, in constant time, or `None` if the position is lost.
///
/// The choice is always the same. Keep the first box with the fewest trailing zero bits, draw from
/// the first with the most, and empty the third. Move as few chocolates as will win: the highest
/// power of two that divides the kept box.
///
/// ```
/// use perfect_play::boxes::winning_move;
///
/// assert_eq!(winning_move((1, 6, 9))?.map(|reply| reply.after()), Some((1, 5, 1)));
/// assert_eq!(winning_move((2, 6, 10))?, None);
/// # Ok::<(), perfect_play::boxes::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::EmptyBox`] if a box holds nothing.
#[inline]
pub fn winning_move(boxes: (u64, u64, u64)) -> Result<Option<Move>, Error> {
    let boxes = checked(boxes)?;
    let [a, b, c] = boxes.map(unit);
    let (least, most) = (a.min(b).min(c), a.max(b).max(c));
    if least == most {
        return Ok(None);
    }
    // No branches: which box is which is too irregular to predict.
    let first_with = |unit| usize::from(a != unit) << usize::from(b != unit);
    let (kept, source) = (first_with(least), first_with(most));
    let transfer = Transfer::new(3 - kept - source, source, least);
    Ok(Some(Move::new(boxes, transfer)))
}

/// Every winning move, lazily, ordered by the box emptied, the box drawn from and the amount.
///
/// # Errors
///
/// [`Error::EmptyBox`] if a box holds nothing.
pub fn winning_moves(boxes: (u64, u64, u64)) -> Result<impl Iterator<Item = Move> + Clone, Error> {
    let boxes = checked(boxes)?;
    Ok(families(boxes).flat_map(move |family| {
        let transfer =
            move |i| Transfer::new(family.emptied, family.source, (2 * i + 1) * family.unit);
        (0..family.count).map(move |i| Move::new(boxes, transfer(i)))
    }))
}

/// How many [`winning_moves`] there are, in constant time.
///
/// # Errors
///
/// [`Error::EmptyBox`] if a box holds nothing.
pub fn count_winning_moves(boxes: (u64, u64, u64)) -> Result<u128, Error> {
    let families = families(checked(boxes)?);
    Ok(families.map(|family| u128::from(family.count)).sum())
}

/// Half the odd part of `total`, rounded down. Three odd multiples of a unit, (2i + 1, 2j + 1,
/// 2k + 1), make up the total exactly when the unit is the total's own and i + j + k + 1 is this.
fn half_odd_part(total: u64) -> u64 {
    total.checked_div(unit(total)).unwrap_or(0) / 2
}

/// Every way to share `total` chocolates so that the first player loses, lazily and in ascending
/// order. The order of the boxes counts.
///
/// ```
/// use perfect_play::boxes::losing_starts;
///
/// assert!(losing_starts(10).eq([(2, 2, 6), (2, 6, 2), (6, 2, 2)]));
/// assert_eq!(losing_starts(32).next(), None);
/// ```
pub fn losing_starts(total: u64) -> impl Iterator<Item = (u64, u64, u64)> + Clone {
    let half = half_odd_part(total);
    let held = move |i: u64| (2 * i + 1) * unit(total);
    (0..half)
        .flat_map(move |i| (0..half - i).map(move |j| (held(i), held(j), held(half - 1 - i - j))))
}

/// How many [`losing_starts`] there are, in constant time.
#[must_use]
pub fn count_losing_starts(total: u64) -> u128 {
    let half = u128::from(half_odd_part(total));
    half * (half + 1) / 2
}
