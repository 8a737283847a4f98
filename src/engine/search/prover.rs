//! Narrowing the bounds on a state, by a series of threshold tests.

use super::measure::Points;
use super::searcher::Test;
use super::tester::Tester;
use crate::engine::Error;
use crate::game::{Bounds, Game, LOWEST_THRESHOLD, Score, is_finite};
use crate::limits::Budget;

/// What is to be learnt of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Value,
    /// Whether the value is at least this.
    Reach(Score),
}

impl Goal {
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

/// A solver's game and table, under one call's limits.
pub(crate) struct Prover<'a, G: Game> {
    pub(crate) game: &'a G,
    pub(crate) budget: Budget<'a>,
    pub(super) tester: &'a mut Tester<G, Points>,
}

impl<G: Game> Prover<'_, G> {
    /// What is known of a state without searching.
    pub(crate) fn known(&self, state: &G::State, key: &G::Key) -> Bounds {
        self.tester
            .remembered(key)
            .intersect(self.game.bounds(state))
    }

    /// Narrows `known` until it meets `goal`, and tells `watch` of each step.
    pub(crate) fn narrow(
        &mut self,
        state: &G::State,
        key: &G::Key,
        known: &mut Bounds,
        goal: Goal,
        watch: impl Fn(Bounds),
    ) -> Result<(), Error> {
        while let Some(threshold) = goal.next_test(*known)? {
            let test = Test {
                state,
                key,
                threshold,
                nodes: u64::MAX,
            };
            if let Some(shown) = self.tester.test(self.game, &test, &mut self.budget)? {
                *known = known.intersect(shown);
                *known = known.intersect(self.tester.remembered(key));
                watch(*known);
            }
        }
        Ok(())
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
