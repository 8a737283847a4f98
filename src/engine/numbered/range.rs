//! What is known of a result, whether that is a value, a verdict, a cost, a count or the odds.

use crate::game::{Bounds, Link};

/// Two numbers between which a result lies, both included. More is better for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub(crate) lower: i128,
    pub(crate) upper: i128,
}

impl Range {
    /// Beyond any result, and yet with room for a move's gain.
    pub(crate) const FAR: i128 = 1 << 126;

    pub(crate) const ANY: Self = Self::between(-Self::FAR, Self::FAR);

    pub(crate) const EMPTY: Self = Self::between(1, 0);

    pub(crate) const fn between(lower: i128, upper: i128) -> Self {
        Self { lower, upper }
    }

    pub(crate) const fn exact(result: i128) -> Self {
        Self::between(result, result)
    }

    pub(crate) fn intersect(self, other: Self) -> Self {
        Self::between(self.lower.max(other.lower), self.upper.min(other.upper))
    }

    /// The range of the next state's value, if this is that of a move's.
    pub(crate) fn after_move(self, link: Link) -> Self {
        let is_open = |end: i128| end.abs() == Self::FAR;
        let less_gain = |end: i128| {
            if is_open(end) {
                end
            } else {
                end - i128::from(link.gain)
            }
        };
        match link.again {
            true => Self::between(less_gain(self.lower), less_gain(self.upper)),
            false => Self::between(-less_gain(self.upper), -less_gain(self.lower)),
        }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.lower > self.upper
    }

    pub(crate) fn is_exact(self) -> bool {
        self.lower == self.upper
    }

    pub(crate) fn lies_within(self, other: Self) -> bool {
        self.intersect(other) == self
    }
}

impl From<Bounds> for Range {
    fn from(bounds: Bounds) -> Self {
        let mut range = Self::ANY;
        if bounds.lower > Bounds::ANY.lower {
            range.lower = bounds.lower.into();
        }
        if bounds.upper < Bounds::ANY.upper {
            range.upper = bounds.upper.into();
        }
        range
    }
}
