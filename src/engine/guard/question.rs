//! A case for the guard, put in a game's own types by a solver that lists its states.

use std::cell::RefCell;
use std::hash::Hash;

use super::inquiry::{Case, Starts};
use super::stages::{Brief, Guard};
use crate::engine::Error;
use crate::engine::numbered::{Arenas, Graph, Played, Range, Source};
use crate::engine::tuning::GUARD_STATES;
use crate::game::ChanceGame;
use crate::limits::Budget;

type Solve<'a> = dyn Fn(&Graph, &mut [Range], &mut Budget<'_>) -> Result<(), Error> + 'a;

/// The fields are those of a [`Case`] and of a [`Brief`].
pub(crate) struct Question<'a, G: ChanceGame> {
    pub(crate) game: &'a G,
    pub(crate) starts: &'a [G::State],
    pub(crate) claim: Option<Range>,
    pub(crate) hooks: &'a dyn Fn(&G::State) -> Range,
    pub(crate) known: &'a dyn Fn(&G::State) -> Range,
    pub(crate) solve: &'a Solve<'a>,
    pub(crate) suspects: &'a [[G::State; 2]],
    pub(crate) keys: usize,
    pub(crate) held: usize,
}

/// A guard that keeps its own states.
#[derive(Clone)]
pub(crate) struct OwnGuard<S> {
    guard: Guard,
    arenas: Arenas<S>,
}

impl<S: Clone + Eq + Hash> OwnGuard<S> {
    pub(crate) fn new() -> Self {
        Self {
            guard: Guard::default(),
            arenas: Arenas::new(),
        }
    }

    pub(crate) fn wake(&mut self) {
        self.guard.wake();
    }

    pub(crate) fn accepts<G: ChanceGame<State = S>>(
        &mut self,
        question: &Question<'_, G>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        let brief = Brief {
            claim: question.claim,
            suspects: question.suspects.len(),
            keys: question.keys,
            held: question.held,
        };
        let played = Played::new(question.game, &mut self.arenas);
        (self.guard).accepts(&mut Posed { played, question }, brief, budget)
    }
}

/// Checks a table, which should have every state that can be reached. Returns `None` if it is wrong,
/// and otherwise the states that it lacks, if it is small.
pub(crate) fn check_table<G: ChanceGame>(
    question: Question<'_, G>,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<G::State>>, Error> {
    let missing = RefCell::new(Vec::new());
    let known = &|state: &G::State| {
        let known = (question.known)(state);
        if question.keys <= GUARD_STATES && known == Range::ANY {
            missing.borrow_mut().push(state.clone());
        }
        known
    };
    let is_right = OwnGuard::new().accepts(&Question { known, ..question }, budget)?;
    Ok(is_right.then(|| missing.into_inner()))
}

struct Posed<'a, G: ChanceGame> {
    played: Played<'a, G>,
    question: &'a Question<'a, G>,
}

impl<G: ChanceGame> Case for Posed<'_, G> {
    fn source(&mut self) -> &mut dyn Source {
        &mut self.played
    }

    fn starts(&mut self, starts: Starts, budget: &mut Budget<'_>) -> Result<Vec<u32>, Error> {
        let starts = match starts {
            Starts::Asked => self.question.starts,
            Starts::Suspects(pair) => &self.question.suspects[pair],
        };
        self.played.add_all(starts, budget)
    }

    fn hooks(&self, state: u32) -> Range {
        (self.question.hooks)(self.played.state(state))
    }

    fn known(&self, state: u32) -> Range {
        (self.question.known)(self.played.state(state))
    }

    fn solve(
        &self,
        graph: &Graph,
        ranges: &mut [Range],
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        (self.question.solve)(graph, ranges, budget)
    }
}
