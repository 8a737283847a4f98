//! A game with dice as a [`Source`].

use std::hash::Hash;

use super::arena::{Arena, Identity};
use super::source::{Label, Outcome, Source};
use crate::engine::Error;
use crate::engine::move_lists::MoveList;
use crate::game::{Chance, ChanceGame, Chances, Game, Moves, Ranked, Score, Step};
use crate::limits::Budget;

/// The whole states of a game, and one for each key.
#[derive(Clone)]
pub(crate) struct Arenas<S> {
    states: Arena<S>,
    keys: Arena<S>,
}

impl<S: Clone + Eq + Hash> Arenas<S> {
    pub(crate) fn new() -> Self {
        Self {
            states: Arena::new(Identity::WholeState),
            keys: Arena::new(Identity::Key),
        }
    }
}

/// A game with its states.
pub(crate) struct Played<'a, G: ChanceGame> {
    game: &'a G,
    arenas: &'a mut Arenas<G::State>,
    moves: MoveList<G::Move>,
    results: Vec<Chance<G::State>>,
}

impl<'a, G: ChanceGame> Played<'a, G> {
    pub(crate) fn new(game: &'a G, arenas: &'a mut Arenas<G::State>) -> Self {
        Self {
            game,
            arenas,
            moves: MoveList::new(),
            results: Vec::new(),
        }
    }

    /// The numbers of some states, which are added if they are new.
    pub(crate) fn add_all(
        &mut self,
        states: &[G::State],
        budget: &mut Budget<'_>,
    ) -> Result<Vec<u32>, Error> {
        let add = |state| {
            budget.room.hold_bytes(self.len(), self.bytes())?;
            let key_of = &|state: &G::State| self.game.key(state);
            Ok(self.arenas.states.add(state, key_of, &mut budget.room)?)
        };
        states.iter().map(add).collect()
    }

    pub(crate) fn state(&self, number: u32) -> &G::State {
        &self.arenas.states.states[number as usize]
    }

    /// One of the moves that were last listed.
    pub(crate) fn listed_move(&self, mv: u32) -> &G::Move {
        &self.moves.listed()[mv as usize].mv
    }
}

impl<G: ChanceGame> Source for Played<'_, G> {
    fn len(&self) -> usize {
        self.arenas.states.states.len()
    }

    fn bytes(&self) -> usize {
        self.arenas.states.bytes() + self.arenas.keys.bytes()
    }

    fn item_bytes(&self) -> usize {
        size_of::<(Ranked<G::Move>, Chance<G::State>)>()
    }

    fn clear(&mut self) {
        *self.arenas = Arenas::new();
    }

    fn key(&mut self, state: u32, budget: &mut Budget<'_>) -> Result<u32, Error> {
        let Arenas { states, keys } = &mut *self.arenas;
        let key_of = &|state: &G::State| self.game.key(state);
        Ok(keys.add(&states.states[state as usize], key_of, &mut budget.room)?)
    }

    fn final_score(&self, state: u32) -> Score {
        self.game.final_score(self.state(state))
    }

    fn list_moves(&mut self, state: u32, budget: &mut Budget<'_>) -> Result<usize, Error> {
        let state = &self.arenas.states.states[state as usize];
        let moves = self.moves.fill(|out| self.game.moves(state, out), budget)?;
        Ok(moves.len())
    }

    fn play(
        &mut self,
        state: u32,
        mv: usize,
        outcomes: &mut Vec<Outcome>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let (states, room) = (&mut self.arenas.states, &mut budget.room);
        let (state, played) = (&states.states[state as usize], &self.moves.listed()[mv].mv);
        Chances::fill(&mut self.results, room.items(), self.game, state, played)
            .map_err(|_| room.too_large())?;
        if self.results.is_empty() {
            // A move with no result is a fault, which this keeps for a solver to find.
            let step = Step::again(state.clone());
            self.results.push(Chance { weight: 0, step });
        }
        for Chance { weight, step } in &self.results {
            let label = Label {
                mv: mv as u32,
                weight: *weight,
                link: step.link,
            };
            let state = states.add(&step.next, &|state| self.game.key(state), room)?;
            outcomes.push(Outcome { label, state });
        }
        Ok(())
    }
}

/// A game with no dice, as one in which every move has one result.
pub(crate) struct Certain<'a, G>(pub(crate) &'a G);

impl<G: Game> ChanceGame for Certain<'_, G> {
    type State = G::State;
    type Move = G::Move;
    type Key = G::Key;

    fn moves(&self, state: &G::State, out: &mut Moves<'_, G::Move>) {
        self.0.moves(state, out);
    }

    fn play(&self, state: &G::State, mv: &G::Move, out: &mut Chances<'_, G::State>) {
        out.push(1, self.0.play(state, mv));
    }

    fn final_score(&self, state: &G::State) -> Score {
        self.0.final_score(state)
    }

    fn key(&self, state: &G::State) -> G::Key {
        self.0.key(state)
    }
}
