//! Asking a game for its moves and their results, within a call's limits.

use super::floors::Label;
use crate::engine::Error;
use crate::engine::move_lists::MoveList;
use crate::game::{Chance, ChanceGame, Chances, Ranked};
use crate::limits::Budget;

/// The moves of one state, in the order given, and the results of one of them.
pub(crate) struct Lists<G: ChanceGame> {
    pub(super) moves: MoveList<G::Move>,
    pub(crate) results: Vec<Chance<G::State>>,
}

impl<G: ChanceGame> Lists<G> {
    /// The most memory for a move or a result, as a share of the room: a batch takes at most a quarter.
    pub(crate) const ITEM_BYTES: usize =
        8 * size_of::<(Ranked<G::Move>, [Chance<G::State>; 2], Label)>();

    pub(crate) fn new() -> Self {
        Self {
            moves: MoveList::new(),
            results: Vec::new(),
        }
    }

    /// Lists a state's moves, and says how many there are.
    #[inline]
    pub(crate) fn open(
        &mut self,
        game: &G,
        state: &G::State,
        budget: &mut Budget<'_>,
    ) -> Result<usize, Error> {
        budget.tick()?;
        budget.room.weigh(state);
        Ok(self.moves.fill(|out| game.moves(state, out), budget)?.len())
    }

    /// Lists the results of one of those moves, each of which is a node.
    #[inline]
    pub(crate) fn play(
        &mut self,
        game: &G,
        state: &G::State,
        number: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let (mv, most) = (&self.moves.listed()[number].mv, budget.room.items());
        Chances::fill(&mut self.results, most, game, state, mv)
            .map_err(|_| budget.room.too_large())?;
        Ok(budget.prepay(self.results.len(), &mut 0)?)
    }
}
