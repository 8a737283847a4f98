//! The guard against a wrong key, and against saved work of other rules.
//!
//! A key can mislead a solver only if two unequal states share it. Those are *twins*, and every
//! solver notes the twins that it meets. While it has met none, the guard does nothing.
//!
//! Otherwise the guard asks the same [`Question`] by whole states, in an [`Inquiry`] from the start.
//! If the game is too large for that, it holds a small inquiry from each of some twins instead.

mod inquiry;
mod witness;

use std::cell::RefCell;
use std::hash::Hash;

use inquiry::{Aim, Case, Finding, Inquiry, Solve};
pub(crate) use witness::Witness;

use super::Error;
use super::numbered::{Arena, Identity, Played, Range, Source};
use super::tuning::GUARD_STATES;
use crate::game::ChanceGame;
use crate::limits::Budget;

/// What a solver has been asked, and what it has found.
pub(crate) struct Question<'a, G: ChanceGame> {
    pub(crate) game: &'a G,
    pub(crate) starts: &'a [G::State],
    /// The answer for the first start, if that is all that will be told. Otherwise it is `known`.
    pub(crate) claim: Option<Range>,
    /// What the game's hooks say of a state, and what the solver has found for its key.
    pub(crate) hooks: &'a dyn Fn(&G::State) -> Range,
    pub(crate) known: &'a dyn Fn(&G::State) -> Range,
    pub(crate) solve: &'a Solve<'a>,
    /// Twins, or for work that was loaded, any states.
    pub(crate) suspects: &'a [[G::State; 2]],
    /// How many keys the solver has met, and the memory that it holds.
    pub(crate) keys: usize,
    pub(crate) held: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// All that has been asked so far has fitted in one inquiry.
    Whole,
    /// So many of the suspects have had their inquiries.
    Sample(usize),
    Resting,
    Refuted,
}

/// After a stop or a panic, it can go on. The moves that it plays are not counted as nodes.
#[derive(Clone)]
pub(crate) struct Guard<S> {
    stage: Stage,
    arena: Arena<S>,
    inquiry: Inquiry,
}

impl<S: Clone + Eq + Hash> Guard<S> {
    pub(crate) fn new() -> Self {
        Self::at(Stage::Whole)
    }

    fn at(stage: Stage) -> Self {
        Self {
            stage,
            arena: Arena::new(Identity::WholeState),
            inquiry: Inquiry::default(),
        }
    }

    /// Whether the solver's findings stand. Once they have not, they never do.
    pub(crate) fn accepts<G: ChanceGame<State = S>>(
        &mut self,
        question: &Question<'_, G>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        if self.stage == Stage::Whole && question.keys > GUARD_STATES {
            *self = Self::at(Stage::Sample(0));
        }
        while !question.suspects.is_empty() {
            let (starts, aim) = match self.stage {
                Stage::Whole => (question.starts, question.claim.map_or(Aim::All, Aim::Claim)),
                Stage::Sample(done) if done < question.suspects.len() => {
                    (&question.suspects[done][..], Aim::Sample)
                }
                Stage::Sample(_) | Stage::Resting | Stage::Refuted => break,
            };
            *self = Self::at(
                match (self.inquire(question, starts, aim, budget)?, self.stage) {
                    (Finding::Contradiction, _) => Stage::Refuted,
                    (Finding::Nothing, Stage::Whole) => break,
                    (_, Stage::Sample(done)) if done + 1 == question.suspects.len() => {
                        Stage::Resting
                    }
                    (_, Stage::Sample(done)) => Stage::Sample(done + 1),
                    (_, _) => Stage::Sample(0),
                },
            );
        }
        Ok(!self.is_refuted())
    }

    fn inquire<G: ChanceGame<State = S>>(
        &mut self,
        question: &Question<'_, G>,
        starts: &[S],
        aim: Aim,
        budget: &mut Budget<'_>,
    ) -> Result<Finding, Error> {
        let room = (budget.meter().limits()).spare_room(question.held, Played::<G>::ITEM_BYTES);
        let mut case = Posed {
            played: Played::new(question.game, &mut self.arena),
            question,
            starts,
        };
        budget.in_room(room, |budget| self.inquiry.hold(&mut case, aim, budget))
    }

    pub(crate) fn is_refuted(&self) -> bool {
        self.stage == Stage::Refuted
    }

    /// Whether it has sampled a large game, and will check no more until it is woken.
    pub(crate) fn is_resting(&self) -> bool {
        self.stage == Stage::Resting
    }

    /// In a large game, has the next question take a new sample.
    pub(crate) fn wake(&mut self) {
        if self.stage == Stage::Resting {
            self.stage = Stage::Sample(0);
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.arena.bytes() + self.inquiry.bytes()
    }
}

/// Checks a table, which should have every state that can be reached. Returns
/// `None` if it is wrong, and otherwise the states that it lacks, if it is small.
pub(crate) fn check_table<G: ChanceGame>(
    question: Question<'_, G>,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<G::State>>, Error> {
    let (is_small, missing) = (question.keys <= GUARD_STATES, RefCell::new(Vec::new()));
    let known = |state: &G::State| {
        let known = (question.known)(state);
        if is_small && known == Range::ANY {
            missing.borrow_mut().push(state.clone());
        }
        known
    };
    let is_right = Guard::new().accepts(
        &Question {
            known: &known,
            ..question
        },
        budget,
    )?;
    Ok(is_right.then(|| missing.into_inner()))
}

/// A question, put in numbers.
struct Posed<'a, G: ChanceGame> {
    played: Played<'a, G>,
    question: &'a Question<'a, G>,
    starts: &'a [G::State],
}

impl<G: ChanceGame> Case for Posed<'_, G> {
    fn source(&mut self) -> &mut dyn Source {
        &mut self.played
    }

    fn starts(&mut self, budget: &mut Budget<'_>) -> Result<Vec<u32>, Error> {
        self.played.add_all(self.starts, budget)
    }

    fn hooks(&self, state: u32) -> Range {
        (self.question.hooks)(self.played.state(state))
    }

    fn known(&self, state: u32) -> Range {
        (self.question.known)(self.played.state(state))
    }

    fn solve(&self) -> &Solve<'_> {
        self.question.solve
    }
}
