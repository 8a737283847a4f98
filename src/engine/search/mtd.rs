//! The MTD driver, after Aske Plaat and others: narrowing the bounds on a state by a series of
//! null-window tests.

use std::cell::Cell;

use crate::engine::Error;
use crate::engine::guard::{Guard, Strays};
use crate::engine::measure::Measure;
use crate::engine::tuning::{
    GUARD_FEW_PLAYS, GUARD_LEAST_PLAYS, GUARD_MANY_PLAYS, GUARD_PLAYS_PER_NODE, GUARD_RENEWAL,
};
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

    fn remembered(&self, game: &G, key: &G::Key) -> Bounds;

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

/// The [guard](crate::engine::guard) of one search.
#[derive(Clone)]
pub(super) struct Watch<G: Game> {
    pub(super) guard: Guard<G>,
    /// The nodes of the search when the guard began its sample.
    began: u64,
    /// Whether the search has been given work to take on trust.
    is_trusting: bool,
}

impl<G: Game> Watch<G> {
    pub(super) fn new(measure: Measure) -> Self {
        Self {
            guard: Guard::new(measure, Strays::Always),
            began: 0,
            is_trusting: false,
        }
    }

    /// Notes that work has been loaded or seeded, which calls for a new sample.
    pub(super) fn trust(&mut self, measure: Measure) {
        if !self.guard.sample.is_refuted() {
            (self.guard, self.is_trusting) = (Guard::new(measure, Strays::Always), true);
        }
    }

    /// Once the guard has found a fault, the search is never again to be believed.
    pub(super) fn check(&self, measure: Measure) -> Result<(), Error> {
        Err(match measure {
            _ if !self.guard.sample.is_refuted() => return Ok(()),
            _ if self.is_trusting => Error::ForeignWork,
            Measure::Distance { .. } => Error::KeyHidesLength,
            Measure::Points if self.guard.sample.has_twins() => Error::KeyHidesValue,
            Measure::Points => Error::Inconsistent,
        })
    }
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
    /// Meets `goal` for the root, and has the guard check that while its sample has moves to spare.
    pub(super) fn solve(&mut self, goal: Goal) -> Result<Bounds, Error> {
        let Subject { state, key } = self.root;
        self.narrow(Subject { state, key }, self.proved, goal)?;
        self.guard(0)?;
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

    /// Has the guard check what is known of the root. A value's sample has at least so many moves.
    pub(super) fn guard(&mut self, least_plays: usize) -> Result<(), Error> {
        let (game, search, watch) = (self.game, &*self.search, &mut *self.watch);
        let (measure, nodes) = (search.measure(), search.nodes());
        let plays = match measure {
            Measure::Distance { .. } => GUARD_MANY_PLAYS,
            Measure::Points if watch.is_trusting => GUARD_FEW_PLAYS,
            Measure::Points => {
                let earned = GUARD_PLAYS_PER_NODE * nodes.min(GUARD_FEW_PLAYS as u64) as usize;
                (GUARD_LEAST_PLAYS + earned).clamp(least_plays, GUARD_FEW_PLAYS)
            }
        };
        if nodes - watch.began > GUARD_RENEWAL * plays as u64 {
            (watch.guard, watch.began) = (Guard::new(measure, Strays::Always), nodes);
        }
        let known = |_: &G::State, key: &G::Key| match key == self.root.key {
            true => Some(self.proved.get()),
            false => Some(search.remembered(game, key)).filter(|&known| known != Bounds::ANY),
        };
        (watch.guard).explore(game, self.root.state, &known, plays, &mut self.budget)?;
        watch.guard.sample.cross_check();
        watch.check(measure)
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
