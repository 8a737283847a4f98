//! A game of chance whose states say whose turn it is.

use super::{ChanceGame, Chances, Moves, Score, Step};

/// One of the two players of [`Turns`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Player {
    /// One player.
    First,
    /// The other.
    Second,
}

/// The same [`ChanceGame`], with the [`Player`] to move beside each state. With
/// [`Following`](crate::Following), that lets each player have a strategy of their own.
#[derive(Clone, Copy, Debug)]
pub struct Turns<G>(G);

impl<G: ChanceGame> Turns<G> {
    /// The game that keeps track of the turns in this one.
    pub fn new(game: G) -> Self {
        Self(game)
    }
}

impl<G: ChanceGame> ChanceGame for Turns<G> {
    type State = (G::State, Player);
    type Move = G::Move;
    type Key = (G::Key, Player);

    fn moves(&self, (state, _): &Self::State, out: &mut Moves<'_, G::Move>) {
        self.0.moves(state, out);
    }

    fn play(&self, (state, mover): &Self::State, mv: &G::Move, out: &mut Chances<'_, Self::State>) {
        let with_player = |Step { next, link }: Step<G::State>| {
            let player = match (link.again, mover) {
                (true, _) => *mover,
                (false, Player::First) => Player::Second,
                (false, Player::Second) => Player::First,
            };
            let next = (next, player);
            Step { next, link }
        };
        out.push_mapped(|out| self.0.play(state, mv, out), with_player);
    }

    fn final_score(&self, (state, _): &Self::State) -> Score {
        self.0.final_score(state)
    }

    fn key(&self, (state, mover): &Self::State) -> Self::Key {
        (self.0.key(state), *mover)
    }
}
