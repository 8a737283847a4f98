//! The MTD driver, after Aske Plaat and others: narrowing the bounds on a state by a series of
//! null-window tests.

use std::cell::Cell;

use super::watch::Watch;
use crate::engine::Error;
use crate::engine::guard::{Question, Witness};
use crate::engine::hashing::hash;
use crate::engine::measure::Measure;
use crate::engine::numbered::{Certain, Range, solve_at_once};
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
    /// As much of `known` as answers the goal, which it must meet.
    fn answer(self, known: Bounds) -> Bounds {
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

/// A state, with its key.
pub(crate) struct Subject<'a, G: Game> {
    pub(crate) state: &'a G::State,
    pub(crate) key: &'a G::Key,
}

/// A way to learn the values of states, with its memory of them.
pub(crate) trait Search<G: Game> {
    fn measure(&self) -> Measure;

    /// The nodes of all its tests.
    fn nodes(&self) -> u64;

    /// The memory that it keeps from one question to the next.
    fn bytes(&self) -> usize;

    fn remembered(&self, game: &G, key: &G::Key) -> Bounds;

    /// It must be shown each state whose key is relied on.
    fn witness(&self) -> &Witness<G::State>;

    /// Works toward a goal that `known` does not meet, and returns what that has shown.
    fn advance(
        &mut self,
        game: &G,
        subject: Subject<'_, G>,
        known: Bounds,
        goal: Goal,
        budget: &mut Budget<'_>,
    ) -> Result<Bounds, Error>;

    /// Frees what an answer has made needless.
    fn rest(&mut self);
}

/// One call's work on the state that it asks about, the *root*.
pub(crate) struct Mtd<'a, G: Game, S> {
    pub(crate) game: &'a G,
    pub(crate) budget: Budget<'a>,
    pub(super) search: &'a mut S,
    pub(super) watch: &'a mut Watch<G>,
    pub(super) root: Subject<'a, G>,
    /// What has been proved of the root, to tell on stopping or reporting.
    pub(super) proved: &'a Cell<Bounds>,
}

impl<G: Game, S: Search<G>> Mtd<'_, G, S> {
    /// Meets `goal` for the root, and has the guard check that.
    pub(super) fn solve(&mut self, goal: Goal) -> Result<Bounds, Error> {
        let Subject { state, key } = self.root;
        self.narrow(Subject { state, key }, self.proved, goal)?;
        self.confirm_answer(state, self.proved.get(), goal)?;
        Ok(self.proved.get())
    }

    /// Narrows what is `known` of any state until it meets `goal`.
    pub(crate) fn narrow(
        &mut self,
        Subject { state, key }: Subject<'_, G>,
        known: &Cell<Bounds>,
        goal: Goal,
    ) -> Result<(), Error> {
        while goal.next_test(known.get())?.is_some() {
            let subject = Subject { state, key };
            let shown =
                (self.search).advance(self.game, subject, known.get(), goal, &mut self.budget)?;
            let remembered = self.search.remembered(self.game, key);
            known.update(|known| known.intersect(shown).intersect(remembered));
        }
        Ok(())
    }

    /// What is known of a state without searching.
    pub(crate) fn known(&self, state: &G::State, key: &G::Key) -> Bounds {
        self.search.witness().see(state, hash(key));
        let claimed = self.search.measure().bounds(self.game, state);
        claimed.intersect(self.search.remembered(self.game, key))
    }

    /// Whether the value of any state is at least `threshold`.
    pub(crate) fn reaches(&mut self, state: &G::State, threshold: Score) -> Result<bool, Error> {
        self.budget.tick()?;
        let key = &self.game.key(state);
        let known = Cell::new(self.known(state, key));
        self.narrow(Subject { state, key }, &known, Goal::Reach(threshold))?;
        Ok(known.get().lower >= threshold)
    }

    /// Has the guard check the answer that `known` gives to a goal for any state.
    pub(super) fn confirm_answer(
        &mut self,
        state: &G::State,
        known: Bounds,
        goal: Goal,
    ) -> Result<(), Error> {
        self.confirm(state, Some(goal.answer(known).into()))
    }

    /// Whether the guard has anything to check.
    pub(super) fn is_guarded(&mut self) -> bool {
        (self.watch).is_due(self.search.nodes(), self.search.witness().has_twins())
    }

    /// Has the guard check a claim about a state, or with none, all that play from there can reach.
    pub(super) fn confirm(&mut self, state: &G::State, claim: Option<Range>) -> Result<(), Error> {
        if !self.is_guarded() {
            return Ok(());
        }
        let (game, search, measure) = (self.game, &*self.search, self.search.measure());
        let mut suspects = search.witness().twins();
        if self.watch.is_trusting {
            suspects.insert(0, [state.clone(), state.clone()]);
        }
        let question = Question {
            game: &Certain(game),
            starts: std::slice::from_ref(state),
            claim,
            hooks: &|state| measure.bounds(game, state).into(),
            known: &|state| search.remembered(game, &game.key(state)).into(),
            solve: &|graph, ranges, _| solve_at_once(graph, &measure, ranges),
            suspects: &suspects,
            keys: search.witness().keys_met(),
            held: self.watch.beside + search.bytes(),
        };
        self.watch.guard.accepts(&question, &mut self.budget)?;
        self.watch.check(measure)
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
