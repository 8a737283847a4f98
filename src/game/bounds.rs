//! What is known of a value.

use std::fmt;

use super::{Score, is_finite};

/// A range of scores, both ends included, that contains a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bounds {
    #[cfg_attr(feature = "serde", serde(deserialize_with = "lower_end"))]
    pub(crate) lower: Score,
    pub(crate) upper: Score,
}

/// Reads a lower bound as [`Bounds::between`] takes it.
#[cfg(feature = "serde")]
fn lower_end<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Score, D::Error> {
    serde::Deserialize::deserialize(input).map(|lower| Bounds::between(lower, lower).lower)
}

impl Bounds {
    /// Nothing is known.
    pub const ANY: Self = Self::between(-Score::MAX, Score::MAX);

    /// The value is known.
    #[must_use]
    pub const fn exact(value: Score) -> Self {
        Self::between(value, value)
    }

    /// The value is at least `lower` and at most `upper`. Leave an end open with `Score::MIN` or
    /// `Score::MAX`.
    #[must_use]
    pub const fn between(lower: Score, upper: Score) -> Self {
        // The least score has no negative.
        let lower = -lower.saturating_neg();
        Self { lower, upper }
    }

    /// The least that the value can be, or `-Score::MAX` if there is no such bound.
    #[must_use]
    pub const fn lower(self) -> Score {
        self.lower
    }

    /// The most that the value can be, or `Score::MAX` if there is no such bound.
    #[must_use]
    pub const fn upper(self) -> Score {
        self.upper
    }

    /// Whether `value` is in the range.
    #[must_use]
    pub const fn contains(self, value: Score) -> bool {
        self.lower <= value && value <= self.upper
    }

    #[inline]
    pub(crate) fn intersect(self, other: Self) -> Self {
        Self {
            lower: self.lower.max(other.lower),
            upper: self.upper.min(other.upper),
        }
    }

    /// Whether some value lies in the range.
    pub(crate) fn admits_a_value(self) -> bool {
        let Self { lower, upper } = self.intersect(Self::ANY);
        lower < upper || (lower == upper && is_finite(lower))
    }

    pub(crate) fn is_empty(self) -> bool {
        self.lower > self.upper
    }

    /// The end of the range that shows whether the value reaches `threshold`, if one does.
    #[inline]
    pub(crate) fn settle(self, threshold: Score) -> Option<Score> {
        if self.lower >= threshold {
            Some(self.lower)
        } else if self.upper < threshold {
            Some(self.upper)
        } else {
            None
        }
    }

    /// What a test against `threshold` has shown, given the bound that it returned.
    #[inline]
    pub(crate) fn shown(bound: Score, threshold: Score) -> Self {
        match bound >= threshold {
            true => Self::between(bound, Score::MAX),
            false => Self::between(Score::MIN, bound),
        }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { lower, upper } = *self;
        match (lower > Self::ANY.lower, upper < Self::ANY.upper) {
            _ if lower == upper => write!(f, "exactly {lower}"),
            (true, true) => write!(f, "between {lower} and {upper}"),
            (true, false) => write!(f, "at least {lower}"),
            (false, true) => write!(f, "at most {upper}"),
            (false, false) => f.write_str("any score"),
        }
    }
}
