//! What a [`Graph`](super::Graph) is listed from: a game, with dice or without, and one set of its states.

use super::arena::Identity;
use super::rules::{HasRules, List, State, Store};
use crate::engine::Error;
use crate::engine::move_lists::Selection;
use crate::game::{Link, Score};
use crate::limits::Budget;

/// How a state leads to another. A move without dice has one result, of weight 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Label {
    /// The place of the move among those of its state.
    pub(crate) mv: u32,
    pub(crate) weight: u32,
    pub(crate) link: Link,
}

/// One result of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub(crate) label: Label,
    pub(crate) state: u32,
}

/// States are numbered from 0 as they are met.
pub(crate) trait Source {
    /// How many states have been met.
    fn len(&self) -> usize;

    /// The memory that they take.
    fn bytes(&self) -> usize;

    /// The memory for a move and its result, but for what they own.
    fn item_bytes(&self) -> usize;

    /// Forgets every state.
    fn clear(&mut self);

    /// The number of a state's key. Keys are numbered from 0 as they are asked for.
    fn key(&mut self, state: u32, budget: &mut Budget<'_>) -> Result<u32, Error>;

    fn final_score(&self, state: u32) -> Score;

    /// Lists the moves of a state, and says how many there are.
    fn list_moves(&mut self, state: u32, budget: &mut Budget<'_>) -> Result<usize, Error>;

    /// Plays one of the moves that were last listed, and appends its results to `outcomes`.
    fn play(
        &mut self,
        state: u32,
        mv: usize,
        outcomes: &mut Vec<Outcome>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error>;
}

/// A game without dice, with the places that it uses as a source.
pub(crate) struct Shelf<'a, R: ?Sized> {
    pub(crate) owner: &'a mut R,
    pub(crate) states: Store,
    /// It has one state for each key.
    pub(crate) keys: Store,
    pub(crate) moves: List,
}

impl<R: HasRules + ?Sized> Shelf<'_, R> {
    pub(crate) fn state(&self, number: u32) -> State {
        State::Stored(self.states, number)
    }

    pub(crate) fn add(&mut self, state: State, budget: &mut Budget<'_>) -> Result<u32, Error> {
        Ok((self.owner.rules_mut()).add(state, self.states, &mut budget.room)?)
    }
}

impl<R: HasRules + ?Sized> Source for Shelf<'_, R> {
    fn len(&self) -> usize {
        self.owner.rules().store_len(self.states)
    }

    fn bytes(&self) -> usize {
        let rules = self.owner.rules();
        rules.store_bytes(self.states) + rules.store_bytes(self.keys)
    }

    fn item_bytes(&self) -> usize {
        self.owner.rules().item_bytes()
    }

    fn clear(&mut self) {
        let rules = self.owner.rules_mut();
        rules.clear_store(self.states, Identity::WholeState);
        rules.clear_store(self.keys, Identity::Key);
        rules.cut_list(self.moves, 0);
    }

    fn key(&mut self, state: u32, budget: &mut Budget<'_>) -> Result<u32, Error> {
        let state = self.state(state);
        Ok((self.owner.rules_mut()).add(state, self.keys, &mut budget.room)?)
    }

    fn final_score(&self, state: u32) -> Score {
        self.owner.rules().final_score(self.state(state))
    }

    fn list_moves(&mut self, state: u32, budget: &mut Budget<'_>) -> Result<usize, Error> {
        let state = self.state(state);
        Ok((self.owner.rules_mut()).relist(state, Selection::Legal, self.moves, budget)?)
    }

    fn play(
        &mut self,
        state: u32,
        mv: usize,
        outcomes: &mut Vec<Outcome>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let state = self.state(state);
        let label = Label {
            mv: mv as u32,
            weight: 1,
            link: self.owner.rules_mut().play(state, self.moves.at(mv)),
        };
        let state = self.add(State::NEXT, budget)?;
        outcomes.push(Outcome { label, state });
        Ok(())
    }
}
