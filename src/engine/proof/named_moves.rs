//! The legal moves of each position on a line of play, in the order given, with their names.

use std::fmt::{self, Display, Write};

use super::error::{Error, Reason};
use super::names::{List, Names};
use crate::game::{Game, Moves, Ranked};
use crate::limits::Budget;

pub(super) struct NamedMoves<M> {
    moves: Vec<Ranked<M>>,
    scratch: Vec<Ranked<M>>,
    pub(super) names: Names,
}

impl<M: Display> NamedMoves<M> {
    pub(super) fn new() -> Self {
        Self {
            moves: Vec::new(),
            scratch: Vec::new(),
            names: Names::default(),
        }
    }

    /// Lists a state's moves, in what the size limit leaves beside `held` other things.
    #[inline]
    pub(super) fn open<G: Game<Move = M>>(
        &mut self,
        game: &G,
        state: &G::State,
        held: usize,
        budget: &mut Budget<'_>,
    ) -> Result<List, Error> {
        self.open_with(|out| game.moves(state, out), held, budget)
    }

    #[inline]
    pub(super) fn open_with(
        &mut self,
        generate: impl FnOnce(&mut Moves<'_, M>),
        held: usize,
        budget: &mut Budget<'_>,
    ) -> Result<List, Error> {
        let most = budget.room.items().saturating_sub(held + self.moves.len());
        Moves::unsorted(&mut self.scratch, most, generate).map_err(|_| budget.room.too_large())?;
        budget.worked(self.scratch.len());
        self.moves.append(&mut self.scratch);
        Ok(self.names.open(self.moves.len()))
    }

    #[inline]
    pub(super) fn close(&mut self, list: List) {
        self.moves.truncate(list.first);
        self.names.close(list);
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> &M {
        &self.moves[index].mv
    }

    pub(super) fn name_all(&mut self, list: List, budget: &mut Budget<'_>) -> Result<(), Error> {
        self.names.name_all(list, &namer(&self.moves), budget)
    }

    pub(super) fn find_once(
        &self,
        list: List,
        name: &[u8],
        budget: &mut Budget<'_>,
    ) -> Result<Result<usize, Reason>, Error> {
        self.names
            .find_once(list, name, &namer(&self.moves), budget)
    }

    pub(super) fn own_name(
        &mut self,
        list: List,
        index: usize,
        budget: &mut Budget<'_>,
    ) -> Result<&[u8], Error> {
        self.names
            .own_name(list, index, &namer(&self.moves), budget)
    }
}

fn namer<M: Display>(moves: &[Ranked<M>]) -> impl Fn(usize, &mut dyn Write) -> fmt::Result {
    |index, out| write!(out, "{}", moves[index].mv)
}
