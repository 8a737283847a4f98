//! What a solver suggests.

use crate::game::Bounds;

/// The move that [`Solver::suggest`](crate::Solver::suggest) found in the time that it had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Suggestion<M> {
    pub(super) mv: M,
    pub(super) bounds: Bounds,
    pub(super) is_proved: bool,
}

impl<M> Suggestion<M> {
    /// A legal move.
    pub fn mv(&self) -> &M {
        &self.mv
    }

    /// Takes the move.
    pub fn into_move(self) -> M {
        self.mv
    }

    /// What has been proved of the value of the state that was asked about.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether no move is better. If not, the move is only the best so far.
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }

    pub(crate) fn with_move<N>(self, mv: N) -> Suggestion<N> {
        Suggestion {
            mv,
            bounds: self.bounds,
            is_proved: self.is_proved,
        }
    }
}
