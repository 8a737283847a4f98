//! Bounds on a value, and those of a move. It is all in whole numbers, so the result is the same
//! whatever has been forgotten.

use crate::engine::chance::Mean;
use crate::game::{FIXED_LIMIT, Fixed, Interval, Link, POINT, Score, fixed};

/// An [`Interval`] in fewer bytes. Each division widens it by at most one unit.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(super) struct Worth {
    pub(super) lower: Fixed,
    pub(super) width: u32,
}

impl Worth {
    #[inline(always)]
    fn upper(self) -> Fixed {
        self.lower + Fixed::from(self.width)
    }

    pub(super) fn interval(self) -> Interval {
        let (lower, upper) = (self.lower, self.upper());
        Interval { lower, upper }
    }

    /// Whether it may be that of a state. Its width must leave room for one more division.
    #[inline]
    pub(super) fn is_in_range(self) -> bool {
        let lower = self.lower;
        -FIXED_LIMIT < lower
            && lower < FIXED_LIMIT - Fixed::from(self.width)
            && self.width < u32::MAX
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.upper() >= other.interval().lower && other.upper() >= self.interval().lower
    }

    /// The worth of a result that leads to a state of this worth. `None` if its gain overflows.
    #[inline(always)]
    pub(super) fn through(self, link: Link) -> Option<Self> {
        if link.again && link.gain == 0 {
            return Some(self);
        }
        let next = if link.again {
            self.lower
        } else {
            -self.upper()
        };
        let lower = fixed(link.gain)? + next;
        Some(Self { lower, ..self })
    }
}

/// The best of some moves.
#[derive(Clone, Copy)]
pub(super) struct Best {
    lower: Fixed,
    upper: Fixed,
}

impl Best {
    pub(super) const NONE: Self = Self::of_ending(Score::MIN);

    pub(super) const fn of_ending(final_score: Score) -> Self {
        let points = final_score as Fixed * POINT;
        Self {
            lower: points,
            upper: points,
        }
    }

    #[inline(always)]
    pub(super) fn or(self, worth: Worth) -> Self {
        Self {
            lower: self.lower.max(worth.lower),
            upper: self.upper.max(worth.upper()),
        }
    }

    /// It is no wider than the move with the highest upper end.
    #[inline(always)]
    pub(super) fn worth(self) -> Worth {
        let (lower, width) = (self.lower, (self.upper - self.lower) as u32);
        Worth { lower, width }
    }
}

/// The results of a move that have been counted.
#[derive(Clone, Copy, Default)]
pub(super) struct Expectation {
    lower: Mean,
    widest: u32,
}

impl Expectation {
    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.lower.is_empty()
    }

    #[inline(always)]
    pub(super) fn add(&mut self, weight: u32, worth: Worth) {
        self.lower.add(weight, worth.lower);
        self.widest = self.widest.max(worth.width);
    }

    #[inline(always)]
    pub(super) fn worth(self) -> Worth {
        let mean = self.lower.rounded_down();
        Worth {
            lower: mean.points,
            width: self.widest + u32::from(!mean.is_exact),
        }
    }
}
