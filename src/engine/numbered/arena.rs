//! The one generic part: it owns a game's states, numbers them, and plays their moves.

use std::hash::Hash;

use super::index::Index;
use super::source::{Label, Outcome, Source};
use crate::engine::Error;
use crate::engine::graph::{bytes, reserve};
use crate::engine::hashing::hash;
use crate::engine::move_lists::MoveList;
use crate::game::{Chance, ChanceGame, Chances, Game, Moves, Ranked, Score, Step};
use crate::limits::{Budget, Room, TooLarge, owned_bytes};

/// What makes two states one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Identity {
    WholeState,
    Key,
}

#[derive(Clone)]
pub(crate) struct Arena<S> {
    identity: Identity,
    states: Vec<S>,
    /// The memory that they own.
    owned: usize,
    by_state: Index,
    by_key: Index,
    /// The number of each state's key, and the first state with each key.
    keys: Vec<u32>,
    firsts: Vec<u32>,
}

impl<S> Arena<S> {
    pub(crate) fn states(&self) -> &[S] {
        &self.states
    }
}

impl<S: Clone + Eq + Hash> Arena<S> {
    pub(crate) fn new(identity: Identity) -> Self {
        Self {
            identity,
            states: Vec::new(),
            owned: 0,
            by_state: Index::default(),
            by_key: Index::default(),
            keys: Vec::new(),
            firsts: Vec::new(),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let numbers = bytes(&self.keys) + bytes(&self.firsts);
        bytes(&self.states) + self.owned + self.by_state.bytes() + self.by_key.bytes() + numbers
    }

    pub(crate) fn find(&self, state: &S) -> Option<u32> {
        (self.by_state).find(hash(state), &|number| self.states[number] == *state)
    }

    /// The number of a state, which is added if it is new.
    fn number<G: ChanceGame<State = S>>(
        &mut self,
        game: &G,
        state: &S,
        room: &Room,
    ) -> Result<u32, TooLarge> {
        if let Some(number) = self.find(state) {
            return Ok(number);
        }
        let key = game.key(state);
        let key_hash = hash(&key);
        let has_key = |number: usize| game.key(&self.states[self.firsts[number] as usize]) == key;
        let key_number = self.by_key.find(key_hash, &has_key);
        if let (Some(number), Identity::Key) = (key_number, self.identity) {
            return Ok(self.firsts[number as usize]);
        }
        self.by_state.make_room(room)?;
        self.by_key.make_room(room)?;
        reserve(&mut self.states, 1, room)?;
        // A copy has no spare capacity. The game's code is not called again, so a panic loses nothing.
        let (state_hash, state) = (hash(state), state.clone());
        self.owned += owned_bytes(&state);
        self.states.push(state);
        let number = self.by_state.push(state_hash);
        self.keys.push(key_number.unwrap_or_else(|| {
            self.firsts.push(number);
            self.by_key.push(key_hash)
        }));
        Ok(number)
    }
}

/// An arena with its game.
pub(crate) struct Played<'a, G: ChanceGame> {
    game: &'a G,
    arena: &'a mut Arena<G::State>,
    moves: MoveList<G::Move>,
    results: Vec<Chance<G::State>>,
}

impl<'a, G: ChanceGame> Played<'a, G> {
    /// The most memory for a move or a result, as a share of the room: those of one state take a quarter.
    pub(crate) const ITEM_BYTES: usize = 8 * size_of::<(Ranked<G::Move>, Chance<G::State>)>();

    pub(crate) fn new(game: &'a G, arena: &'a mut Arena<G::State>) -> Self {
        Self {
            game,
            arena,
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
            Ok(self.arena.number(self.game, state, &budget.room)?)
        };
        states.iter().map(add).collect()
    }

    pub(crate) fn state(&self, number: u32) -> &G::State {
        &self.arena.states[number as usize]
    }

    /// One of the moves that were last listed.
    pub(crate) fn listed_move(&self, mv: u32) -> &G::Move {
        &self.moves.listed()[mv as usize].mv
    }
}

impl<G: ChanceGame> Source for Played<'_, G> {
    fn len(&self) -> usize {
        self.arena.states.len()
    }

    fn bytes(&self) -> usize {
        self.arena.bytes()
    }

    fn key(&self, state: u32) -> u32 {
        self.arena.keys[state as usize]
    }

    fn final_score(&self, state: u32) -> Score {
        self.game.final_score(self.state(state))
    }

    fn list_moves(&mut self, state: u32, budget: &mut Budget<'_>) -> Result<usize, Error> {
        let state = &self.arena.states[state as usize];
        budget.room.weigh(state);
        let moves = self
            .moves
            .fill_by_rank(|out| self.game.moves(state, out), budget)?;
        Ok(moves.len())
    }

    fn play(
        &mut self,
        state: u32,
        mv: usize,
        outcomes: &mut Vec<Outcome>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let (state, room) = (&self.arena.states[state as usize], &budget.room);
        let played = &self.moves.listed()[mv].mv;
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
            let state = self.arena.number(self.game, &step.next, room)?;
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
