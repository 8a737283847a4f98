//! What a question needs to learn of a state, and which test to run next for that.

use crate::engine::Error;
use crate::game::{Bounds, LOWEST_THRESHOLD, Score, is_finite};

/// What is to be learnt of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Value,
    /// Whether the value is at least this.
    Reach(Score),
}

impl Goal {
    /// As much of `known` as answers the goal, which it must meet.
    pub(super) fn answer(self, known: Bounds) -> Bounds {
        match self {
            Self::Value => known,
            Self::Reach(threshold) if known.lower >= threshold => {
                Bounds::shown(threshold, threshold)
            }
            Self::Reach(threshold) => Bounds::shown(threshold - 1, threshold),
        }
    }

    /// The threshold to test next, or `None` if `known` meets the goal.
    pub(super) fn next_test(self, known: Bounds) -> Result<Option<Score>, Error> {
        match self {
            _ if known.lower > known.upper => Err(Error::Inconsistent),
            Self::Value if known.lower < known.upper => Ok(Some(next_threshold(known))),
            Self::Value if is_finite(known.lower) => Ok(None),
            Self::Value => Err(Error::Overflow),
            Self::Reach(threshold) => {
                let threshold = threshold.max(LOWEST_THRESHOLD);
                Ok(known.settle(threshold).is_none().then_some(threshold))
            }
        }
    }
}

/// The threshold to test next: above `known.lower`, and at most `known.upper`.
fn next_threshold(known: Bounds) -> Score {
    let Bounds { lower, upper } = known;
    // The test asks whether the value is above `split`.
    let split = match (is_finite(lower), is_finite(upper)) {
        (false, false) => 0,
        // Doubling finds the missing bound in few tests, whatever the scale of the scores.
        (true, false) => lower.saturating_add((lower.abs() - 1).max(0)),
        (false, true) => upper.saturating_sub(upper.abs().max(1)),
        // A close game is the dearest to decide, so first rule out the lopsided values. The idea
        // is from Pascal Pons's Connect Four solver.
        (true, true) => match lower.saturating_add_unsigned(upper.abs_diff(lower) / 2) {
            middle if middle <= 0 => middle.min(lower - lower / 3),
            middle => middle.max(upper - 1 - upper / 3),
        },
    };
    split.clamp(lower, upper - 1) + 1
}
