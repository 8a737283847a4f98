//! Listing a state's moves again, after the size limit has made the line let them go.

use crate::engine::hashing::hash;
use crate::game::{Game, Ranked};

/// The last move whose state was searched. The moves tried so far are known only by their places,
/// so a second listing must agree with the first, and this is where that is checked.
#[derive(Clone, Copy, Default)]
pub(super) struct Landmark {
    pub(super) index: u32,
    pub(super) hash: u64,
}

impl Landmark {
    /// Whether the same move is at the same place among `moves`.
    pub(super) fn is_among<G: Game>(
        self,
        game: &G,
        state: &G::State,
        moves: &[Ranked<G::Move>],
    ) -> bool {
        let step = game.play(state, &moves[self.index as usize].mv);
        hash(&game.key(&step.next)) == self.hash
    }
}
