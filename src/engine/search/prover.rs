//! Narrowing the bounds on a state, by a series of threshold tests.

use super::measure::{Measure, Points};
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

/// A way to learn the values of states, with its memory of them.
pub(crate) trait Decider<G: Game> {
    type Measure: Measure;

    fn remembered(&self, key: &G::Key) -> Bounds;

    /// Works toward a goal that is not yet met, and returns what that has shown.
    fn advance(
        &mut self,
        game: &G,
        case: &Case<'_, G>,
        budget: &mut Budget<'_>,
    ) -> Result<Bounds, Error>;
}

/// A state, what is known of it, and what is wanted.
pub(crate) struct Case<'a, G: Game> {
    pub(super) state: &'a G::State,
    pub(super) key: &'a G::Key,
    pub(super) known: Bounds,
    pub(super) goal: Goal,
}

impl<G: Game> Case<'_, G> {
    pub(super) fn test(&self, threshold: Score, nodes: u64) -> Test<'_, G> {
        Test {
            state: self.state,
            key: self.key,
            threshold,
            nodes,
        }
    }
}

impl<G: Game> Decider<G> for Tester<G, Points> {
    type Measure = Points;

    fn remembered(&self, key: &G::Key) -> Bounds {
        Tester::remembered(self, key)
    }

    fn advance(
        &mut self,
        game: &G,
        case: &Case<'_, G>,
        budget: &mut Budget<'_>,
    ) -> Result<Bounds, Error> {
        let shown = match case.goal.next_test(case.known)? {
            Some(threshold) => self.test(game, &case.test(threshold, u64::MAX), budget)?,
            None => None,
        };
        Ok(shown.unwrap_or(Bounds::ANY))
    }
}

/// A solver's game and memory, under one call's limits.
pub(crate) struct Prover<'a, G: Game, D = Tester<G, Points>> {
    pub(crate) game: &'a G,
    pub(crate) budget: Budget<'a>,
    pub(super) decider: &'a mut D,
}

impl<G: Game, D: Decider<G>> Prover<'_, G, D> {
    /// What is known of a state without searching.
    pub(crate) fn known(&self, state: &G::State, key: &G::Key) -> Bounds {
        (self.decider.remembered(key)).intersect(D::Measure::bounds(self.game, state))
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
        while goal.next_test(*known)?.is_some() {
            let case = Case {
                state,
                key,
                known: *known,
                goal,
            };
            let shown = self.decider.advance(self.game, &case, &mut self.budget)?;
            *known = (known.intersect(shown)).intersect(self.decider.remembered(key));
            watch(*known);
        }
        Ok(())
    }
}

/// Runs `work` for at most `nodes`. `None` is a pause, from which the same work can go on.
pub(super) fn for_a_while<T>(
    budget: &mut Budget<'_>,
    nodes: u64,
    work: impl FnOnce(Budget<'_>) -> Result<T, Error>,
) -> Result<Option<T>, Error> {
    match budget.lend(nodes, work) {
        Err(Error::Stopped { .. }) => Ok(budget.check_nodes().map(|()| None)?),
        result => result.map(Some),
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
