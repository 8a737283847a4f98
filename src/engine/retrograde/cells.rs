//! An array of codes that threads share, each in as few bytes as the largest needs.
//!
//! A cell is written only with its final code, and nothing else is published through it, so
//! relaxed ordering is enough.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};

use super::entry::{Entry, UNSOLVED};
use crate::engine::Error;
use crate::limits::{Budget, Lack};

/// The cells filled between looks at the clock.
const FILLED_AT_ONCE: usize = 1 << 16;

pub(super) enum Cells {
    One(Vec<AtomicU8>),
    Two(Vec<AtomicU16>),
    Four(Vec<AtomicU32>),
    Eight(Vec<AtomicU64>),
}

/// Evaluates `$body` with `$vector` bound to the cells, whatever their width.
macro_rules! at_any_width {
    ($cells:expr, $vector:ident => $body:expr) => {
        match $cells {
            Cells::One($vector) => $body,
            Cells::Two($vector) => $body,
            Cells::Four($vector) => $body,
            Cells::Eight($vector) => $body,
        }
    };
}

#[allow(
    clippy::useless_conversion,
    clippy::unnecessary_fallible_conversions,
    reason = "at one width of the four"
)]
impl Cells {
    /// No cells yet but room for `count`, or `None` if that width or that memory is not to be had.
    pub(super) fn with_room(count: usize, width: usize) -> Option<Self> {
        let mut cells = match width {
            1 => Self::One(Vec::new()),
            2 => Self::Two(Vec::new()),
            4 => Self::Four(Vec::new()),
            8 => Self::Eight(Vec::new()),
            _ => return None,
        };
        at_any_width!(&mut cells, vector => vector.try_reserve_exact(count).ok()?);
        Some(cells)
    }

    /// `beside` is the memory that the caller holds.
    pub(super) fn unsolved(
        count: usize,
        beside: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        Self::filled(count, 1, |_| UNSOLVED, beside, budget)
    }

    /// Makes the cells twice as wide.
    pub(super) fn widen(&mut self, beside: usize, budget: &mut Budget<'_>) -> Result<(), Error> {
        let (width, beside) = (2 * self.width(), beside + self.bytes());
        *self = Self::filled(self.len(), width, |index| self.get(index), beside, budget)?;
        Ok(())
    }

    fn filled(
        count: usize,
        width: usize,
        code: impl Fn(usize) -> u64,
        beside: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        (budget.room).hold_bytes(count, count.saturating_mul(width).saturating_add(beside))?;
        let cells = Self::with_room(count, width);
        let mut cells = cells.ok_or(budget.room.lacking(Lack::System, 0))?;
        for start in (0..count).step_by(FILLED_AT_ONCE) {
            budget.check()?;
            cells.extend((start..count).take(FILLED_AT_ONCE).map(&code));
        }
        Ok(cells)
    }

    /// Makes room for `more` cells, toward `most` in all. `beside` is the memory that the caller holds.
    #[cfg(feature = "serde")]
    pub(super) fn reserve(
        &mut self,
        more: usize,
        most: usize,
        beside: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let len = self.len();
        if len + more > at_any_width!(&*self, vector => vector.capacity()) {
            let wanted = (len + more).max(most.min(len.saturating_mul(2)));
            let bytes = wanted.saturating_mul(self.width()).saturating_add(beside);
            budget.room.hold_bytes(len, bytes)?;
            at_any_width!(self, vector => vector.try_reserve_exact(wanted - len))
                .map_err(|_| budget.room.lacking(Lack::System, len))?;
        }
        Ok(())
    }

    /// Adds cells with these codes, which must fit.
    pub(super) fn extend(&mut self, codes: impl Iterator<Item = u64>) {
        match self {
            Self::One(vector) => vector.extend(codes.map(|code| AtomicU8::new(code as u8))),
            Self::Two(vector) => vector.extend(codes.map(|code| AtomicU16::new(code as u16))),
            Self::Four(vector) => vector.extend(codes.map(|code| AtomicU32::new(code as u32))),
            Self::Eight(vector) => vector.extend(codes.map(AtomicU64::new)),
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        at_any_width!(self, vector => vector.len())
    }

    pub(super) fn bytes(&self) -> usize {
        self.len() * self.width()
    }

    /// The bytes in a cell.
    pub(super) fn width(&self) -> usize {
        match self {
            Self::One(_) => 1,
            Self::Two(_) => 2,
            Self::Four(_) => 4,
            Self::Eight(_) => 8,
        }
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> u64 {
        at_any_width!(self, vector => vector[index].load(Relaxed).into())
    }

    /// The result at `index`, if there is such a cell and it is solved.
    #[inline]
    pub(super) fn entry<E: Entry>(&self, index: u64) -> Option<E> {
        E::from_code((index < self.len() as u64).then(|| self.get(index as usize))?)
    }

    /// Sets a cell, and widens them all if it must.
    #[inline]
    pub(super) fn write(
        &mut self,
        index: usize,
        result: impl Entry,
        beside: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        while !self.set(index, result.code()) {
            self.widen(beside, budget)?;
        }
        Ok(())
    }

    /// Sets a cell, unless the code does not fit.
    #[inline]
    #[must_use]
    pub(super) fn set(&self, index: usize, code: u64) -> bool {
        at_any_width!(self, vector => {
            code.try_into().map(|code| vector[index].store(code, Relaxed)).is_ok()
        })
    }
}

impl Clone for Cells {
    fn clone(&self) -> Self {
        let mut cells = Self::with_room(0, self.width()).expect("no cells need no memory");
        cells.extend((0..self.len()).map(|index| self.get(index)));
        cells
    }
}
