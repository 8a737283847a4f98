//! The solver, as a writer of a strategy uses it: for its rules, its knowledge, and a place to keep states.

use std::fmt::{self, Write};

use super::claim::Turn;
use super::error::Error;
use super::names::{List, Names, unnameable};
use crate::engine::move_lists::Selection;
use crate::engine::numbered::{Identity, Move, Rules, State};
use crate::engine::search::Mtd;
use crate::engine::search::places::{
    FIRST_PROOF_REGISTER, PROOF_CANDIDATES, PROOF_MOVES, PROOF_POSITIONS,
};
use crate::game::Step;
use crate::limits::Task;

/// The memory that a store takes to find a state, and that a desk takes to number it.
const NUMBERING_BYTES: usize = 48;

/// It gives back the solver's memory when it is dropped.
pub(super) struct Desk<'a, 'b> {
    pub(super) mtd: &'a mut Mtd<'b>,
    /// For each state that has been kept, and each turn, the number that the writer last gave it.
    numbers: Vec<[Option<u32>; 2]>,
    /// The legal moves of the positions that are open.
    pub(super) names: Names,
}

impl<'a, 'b> Desk<'a, 'b> {
    /// `identity` says what makes two states one position. The writer keeps `bytes` for each.
    pub(super) fn new(mtd: &'a mut Mtd<'b>, identity: Identity, bytes: usize) -> Self {
        let rules = mtd.board.rules_mut();
        rules.clear_store(PROOF_POSITIONS, identity);
        // A state may be both in the store and on the line, and every array may be doubling.
        let item_bytes = 2 * (2 * rules.item_bytes() + bytes) + NUMBERING_BYTES;
        mtd.budget.room = mtd.budget.room.of(Task::Other, item_bytes);
        Self {
            mtd,
            numbers: Vec::new(),
            names: Names::default(),
        }
    }

    pub(super) fn rules(&mut self) -> &mut dyn Rules {
        self.mtd.board.rules_mut()
    }

    /// Plays a move. The next move overwrites the state that it leads to.
    pub(super) fn play(&mut self, state: State, mv: Move) -> Step<State> {
        Step {
            link: self.rules().play(state, mv),
            next: State::NEXT,
        }
    }

    /// The number that a position was last given.
    pub(super) fn number(&mut self, state: State, turn: Turn) -> Option<u32> {
        let kept = self.rules().find(state, PROOF_POSITIONS)?;
        self.numbers[kept as usize][turn as usize]
    }

    /// Gives a position a number, and returns the state that is kept for it.
    pub(super) fn keep(&mut self, state: State, turn: Turn, number: usize) -> Result<State, Error> {
        let (rules, room) = (self.mtd.board.rules_mut(), &mut self.mtd.budget.room);
        let kept = rules.add(state, PROOF_POSITIONS, room)?;
        room.hold(number + 1)?;
        if kept as usize == self.numbers.len() {
            self.numbers.push([None; 2]);
        }
        // The size limit keeps the number within 32 bits.
        self.numbers[kept as usize][turn as usize] = Some(number as u32);
        Ok(State::Stored(PROOF_POSITIONS, kept))
    }

    /// Lists the legal moves of a state, beside `held` other things.
    pub(super) fn open(&mut self, state: State, held: usize) -> Result<List, Error> {
        let (rules, budget) = (self.mtd.board.rules_mut(), &mut self.mtd.budget);
        let end = rules.list_moves(state, Selection::Legal, PROOF_MOVES, held, budget)?;
        Ok(self.names.open(end))
    }

    pub(super) fn close(&mut self, list: List) {
        self.rules().cut_list(PROOF_MOVES, list.first);
        self.names.close(list);
    }

    /// The name to write for a legal move, unless another has it too.
    pub(super) fn own_name(&mut self, list: List, index: usize) -> Result<&[u8], Error> {
        let write = &namer(self.mtd.board.rules());
        self.names
            .own_name(list, index, write, &mut self.mtd.budget)
    }

    /// The one legal move with this name.
    pub(super) fn named(&mut self, list: List, name: &[u8]) -> Result<Move, Error> {
        let write = &namer(self.mtd.board.rules());
        let found = self
            .names
            .find_once(list, name, write, &mut self.mtd.budget)?;
        Ok(PROOF_MOVES.at(found.map_err(unnameable)?))
    }
}

impl Drop for Desk<'_, '_> {
    fn drop(&mut self) {
        let rules = self.rules();
        rules.release(FIRST_PROOF_REGISTER);
        rules.clear_store(PROOF_POSITIONS, Identity::WholeState);
        rules.cut_list(PROOF_MOVES, 0);
        rules.cut_list(PROOF_CANDIDATES, 0);
    }
}

fn namer(rules: &dyn Rules) -> impl Fn(usize, &mut dyn Write) -> fmt::Result {
    |index, out| rules.write_move(PROOF_MOVES.at(index), out)
}
