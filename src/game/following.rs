//! A game of chance in which a strategy makes some of the choices.

use std::fmt;

use super::{ChanceGame, Chances, Moves, Score};

/// A [`ChanceGame`] in which `strategy` picks the move wherever it gives one. Where it gives `None`, the
/// player is free. So the value of this game is that of the strategy, against the best reply.
/// [The manual](crate::manual::chance#a-strategy-of-your-own) has more.
///
/// The strategy is asked only about states that have a move, and must always give the same answer for one.
/// It serves both players, unless [`Turns`](crate::Turns) tells them apart.
///
/// A strategy need not treat mirror images alike, so here each state is its own key. A move that is not legal
/// is [`ChanceCause::IllegalMove`](crate::ChanceCause::IllegalMove) from a solver that meets it.
#[derive(Clone, Copy)]
pub struct Following<G, F> {
    game: G,
    strategy: F,
}

impl<G: ChanceGame, F: Fn(&G::State) -> Option<G::Move>> Following<G, F> {
    /// The game in which this strategy is followed.
    pub fn new(game: G, strategy: F) -> Self {
        Self { game, strategy }
    }
}

impl<G, F> ChanceGame for Following<G, F>
where
    G: ChanceGame<Move: PartialEq>,
    F: Fn(&G::State) -> Option<G::Move>,
{
    type State = G::State;
    type Move = G::Move;
    type Key = G::State;

    fn moves(&self, state: &G::State, out: &mut Moves<'_, G::Move>) {
        out.narrow(|out| self.game.moves(state, out), || (self.strategy)(state));
    }

    fn play(&self, state: &G::State, mv: &G::Move, out: &mut Chances<'_, G::State>) {
        let is_legal = || Moves::collect(|out| self.game.moves(state, out)).contains(mv);
        match (self.strategy)(state).is_none() || is_legal() {
            true => self.game.play(state, mv, out),
            false => out.refuse(),
        }
    }

    fn final_score(&self, state: &G::State) -> Score {
        self.game.final_score(state)
    }

    fn key(&self, state: &G::State) -> G::State {
        state.clone()
    }
}

impl<G: fmt::Debug, F> fmt::Debug for Following<G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut summary = f.debug_struct("Following");
        summary.field("game", &self.game).finish_non_exhaustive()
    }
}
