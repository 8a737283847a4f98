//! What a position and a move are.

use std::fmt;
use std::hint::select_unpredictable;

use super::error::{Error, ordinal};

/// Checks that `boxes` is a position.
#[inline]
pub(super) fn check(boxes: &[u64]) -> Result<(), Error> {
    if boxes.len() < 2 {
        return Err(Error::TooFewBoxes { count: boxes.len() });
    }
    match boxes.iter().position(|&held| held == 0) {
        Some(index) => Err(Error::EmptyBox { index }),
        None => Ok(()),
    }
}

/// Checks that `boxes` is a position with at most `limit` chocolates.
pub(super) fn check_total(boxes: &[u64], limit: u64) -> Result<(), Error> {
    check(boxes)?;
    let total = boxes.iter().copied().map(u128::from).sum();
    if total > u128::from(limit) {
        return Err(Error::TooManyChocolates { total, limit });
    }
    Ok(())
}

/// Every choice of a box to empty and another to draw from, in order.
pub(super) fn box_pairs(count: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..count).flat_map(move |emptied| {
        let sources = (0..count).filter(move |&source| source != emptied);
        sources.map(move |source| (emptied, source))
    })
}

/// A move among any number of boxes: empty one, then move chocolates into it from another.
///
/// ```
/// use perfect_play::boxes::Transfer;
///
/// let transfer = Transfer::new(0, 1, 3);
/// assert_eq!(transfer.apply(&[7, 8, 17])?, [3, 5, 17]);
/// assert_eq!(transfer.to_string(), "empty box 1 and move 3 into it from box 2");
/// # Ok::<(), perfect_play::boxes::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Transfer {
    emptied: usize,
    source: usize,
    amount: u64,
}

impl Transfer {
    /// Empty the box at index `emptied`, then move `amount` into it from the box at `source`.
    /// [`apply`](Self::apply) checks that this is legal.
    #[must_use]
    pub const fn new(emptied: usize, source: usize, amount: u64) -> Self {
        Self {
            emptied,
            source,
            amount,
        }
    }

    /// The index of the box that is emptied and refilled.
    #[must_use]
    pub const fn emptied(self) -> usize {
        self.emptied
    }

    /// The index of the box that is drawn from.
    #[must_use]
    pub const fn source(self) -> usize {
        self.source
    }

    /// How many chocolates move.
    #[must_use]
    pub const fn amount(self) -> u64 {
        self.amount
    }

    /// The boxes after this move, each in its place.
    ///
    /// # Errors
    ///
    /// If `boxes` is not a position or the move is not legal in it, saying why.
    pub fn apply(self, boxes: &[u64]) -> Result<Vec<u64>, Error> {
        check(boxes)?;
        let mut after = boxes.to_vec();
        self.apply_in_place(&mut after)?;
        Ok(after)
    }

    /// Plays the move if it is legal, and otherwise changes nothing.
    #[inline]
    pub(super) fn apply_in_place(self, boxes: &mut [u64]) -> Result<(), Error> {
        let (index, count) = (self.emptied.max(self.source), boxes.len());
        if index >= count {
            return Err(Error::NoSuchBox { index, count });
        }
        if self.emptied == self.source {
            return Err(Error::SameBox { index });
        }
        let (amount, held) = (self.amount, boxes[self.source]);
        if amount == 0 || amount >= held {
            return Err(Error::BadAmount { amount, held });
        }
        boxes[self.emptied] = amount;
        boxes[self.source] = held - amount;
        Ok(())
    }
}

impl fmt::Display for Transfer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (emptied, source) = (ordinal(self.emptied), ordinal(self.source));
        write!(
            f,
            "empty box {emptied} and move {} into it from box {source}",
            self.amount
        )
    }
}

/// A legal move among three boxes, with the position that it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Move {
    transfer: Transfer,
    after: (u64, u64, u64),
}

impl Move {
    /// `transfer` must be legal in `boxes`.
    #[inline]
    pub(super) fn new(boxes: [u64; 3], transfer: Transfer) -> Self {
        let after = |index: usize| {
            let taken = select_unpredictable(index == transfer.source, transfer.amount, 0);
            let left = boxes[index] - taken;
            select_unpredictable(index == transfer.emptied, transfer.amount, left)
        };
        Self {
            transfer,
            after: (after(0), after(1), after(2)),
        }
    }

    /// The move from `before` that leaves `after`: with each box in its place if there is one, and
    /// otherwise in another order.
    ///
    /// ```
    /// use perfect_play::boxes::{Move, Transfer};
    ///
    /// assert_eq!(Move::between((7, 8, 17), (3, 5, 17))?.transfer(), Transfer::new(0, 1, 3));
    /// assert!(Move::between((7, 8, 17), (3, 3, 17)).is_err());
    /// # Ok::<(), perfect_play::boxes::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::EmptyBox`] if a box of either holds nothing, and [`Error::NoSuchMove`].
    pub fn between(before: (u64, u64, u64), after: (u64, u64, u64)) -> Result<Self, Error> {
        let (boxes, wanted): ([u64; 3], [u64; 3]) = (before.into(), after.into());
        check(&boxes)?;
        check(&wanted)?;
        let sorted = |boxes: (u64, u64, u64)| {
            let mut boxes: [u64; 3] = boxes.into();
            boxes.sort_unstable();
            boxes
        };
        box_pairs(3)
            .flat_map(|(emptied, source)| {
                wanted.map(|amount| Transfer::new(emptied, source, amount))
            })
            .filter(|transfer| transfer.amount < boxes[transfer.source])
            .map(|transfer| Self::new(boxes, transfer))
            .filter(|found| sorted(found.after) == sorted(after))
            .min_by_key(|found| found.after != after)
            .ok_or(Error::NoSuchMove { after })
    }

    /// The boxes after the move, each in its place.
    #[must_use]
    pub const fn after(self) -> (u64, u64, u64) {
        self.after
    }

    /// Which box is emptied, which is drawn from, and how many chocolates move.
    #[must_use]
    pub const fn transfer(self) -> Transfer {
        self.transfer
    }
}

/// Accepts only a move that is legal in some position, and leaves the boxes that it says.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Move {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        struct Move {
            transfer: Transfer,
            after: (u64, u64, u64),
        }
        let Move { transfer, after } = Move::deserialize(input)?;
        let mut boxes: [u64; 3] = after.into();
        if let Some(source) = boxes.get_mut(transfer.source) {
            *source = source.saturating_add(transfer.amount);
        }
        let played = transfer.apply(&boxes).map_err(serde::de::Error::custom)?;
        if played != <[u64; 3]>::from(after) {
            let cause = "the move does not leave those boxes";
            return Err(serde::de::Error::custom(cause));
        }
        Ok(Self { transfer, after })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, leaving {:?}", self.transfer, self.after)
    }
}
