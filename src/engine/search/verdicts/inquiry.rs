//! One question about a verdict, and all that a solver keeps for such questions.

use std::cell::Cell;

use super::super::prover::{Goal, Prover};
use super::super::query::{Agenda, Query, ask};
use super::super::table::{Cap, Table};
use super::confirming::Confirming;
use super::judge::Judge;
use crate::engine::Error;
use crate::game::{Bounds, Game};
use crate::limits::Budget;

/// Which of a solver's two tables a call needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in super::super) enum Use {
    Values,
    Verdicts,
    Both,
}

#[derive(Clone)]
pub(in super::super) struct Inquiry<G: Game> {
    pub(in super::super) judge: Judge<G>,
    /// The user's cap on both tables together.
    pub(in super::super) cap: Option<Cap>,
    agenda: Option<Agenda<G>>,
    check: Check<G>,
}

/// Where the [guard against a wrong key](super::confirming) stands.
#[derive(Clone)]
enum Check<G: Game> {
    /// The search has yet to answer the question at hand.
    Due,
    UnderWay(Confirming<G>),
    Passed,
    /// From then on the table is not to be believed.
    Failed,
}

impl<G: Game> Inquiry<G> {
    pub(in super::super) fn new() -> Self {
        Self {
            judge: Judge::new(),
            cap: None,
            agenda: None,
            check: Check::Passed,
        }
    }

    /// Gives a table the whole cap while it is the only one in use, and each of two half.
    pub(in super::super) fn fit_tables(&mut self, values: &mut Table<G::Key>, needed: Use) {
        let (Some(cap), lengths) = (self.cap, &mut self.judge.tester.table) else {
            return;
        };
        let is_shared = (needed != Use::Verdicts || !values.is_empty())
            && (needed != Use::Values || !lengths.is_empty());
        let cap = if is_shared { cap.share(1, 2) } else { cap };
        values.set_cap(cap);
        lengths.set_cap(cap);
    }

    /// Meets `goal` for `state`, and goes on to `then` under the same limits.
    pub(in super::super) fn ask<T>(
        &mut self,
        game: &G,
        state: &G::State,
        goal: Goal,
        budget: Budget<'_>,
        then: impl FnOnce(&mut Query<'_, '_, G, Judge<G>>, Bounds) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (decider, check) = (&mut self.judge, &mut self.check);
        let mut prover = Prover {
            game,
            budget,
            decider,
        };
        let key = game.key(state);
        if !matches!(check, Check::Failed) && self.agenda.as_ref().is_none_or(|it| it.key != key) {
            *check = Check::Passed;
        }
        let told = Cell::new(Bounds::ANY);
        let answer = ask(&mut prover, state, &mut self.agenda, &told, |query| {
            let known = check.learn(query, goal)?;
            then(query, known)
        })?;
        prover.decider.end_trial(game);
        Ok(answer)
    }
}

impl<G: Game> Check<G> {
    /// Meets `goal`, and confirms the answer if it is the search's and is new.
    fn learn(
        &mut self,
        query: &mut Query<'_, '_, G, Judge<G>>,
        goal: Goal,
    ) -> Result<Bounds, Error> {
        if matches!(self, Self::Failed) {
            return Err(Error::KeyHidesLength);
        }
        if goal.next_test(query.agenda.bounds)?.is_some() {
            *self = Self::Due;
        }
        let known = query.learn(goal)?;
        if matches!(self, Self::Due) {
            *self = match query.prover.decider.has_listed(&query.agenda.key) {
                true => Self::Passed,
                false => Self::UnderWay(Confirming::new(query.state.clone(), known, goal)),
            };
        }
        if let Self::UnderWay(confirming) = self {
            if !confirming.finish(query.prover)? {
                *self = Self::Failed;
                return Err(Error::KeyHidesLength);
            }
            *self = Self::Passed;
        }
        Ok(known)
    }
}
