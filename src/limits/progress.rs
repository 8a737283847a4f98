//! How far a call has got, and the user's callback that is told of it.

use std::fmt;
use std::sync::{Arc, Mutex};

use super::crew::lock;
use super::first_moves::FirstMoves;
use crate::game::Bounds;

/// How far a call has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Progress {
    pub(super) nodes: u64,
    pub(super) bounds: Bounds,
    pub(super) phase: Phase,
    pub(super) first_moves: Option<FirstMoves>,
}

/// What a call is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum Phase {
    /// Searching from one state, or checking.
    Searching,
    /// Playing the moves of every state.
    Listing {
        /// The states that are done.
        done: u64,
        /// Those that are known so far.
        found: u64,
    },
    /// Working back from the ends of the game.
    Backward {
        /// Every win and loss of up to this length is known.
        length: u32,
    },
    /// Narrowing the values of a game of chance.
    Narrowing {
        /// The states that are done.
        done: u64,
        /// All that there are.
        found: u64,
    },
}

impl Progress {
    /// The nodes visited in this call.
    #[must_use]
    pub fn nodes(self) -> u64 {
        self.nodes
    }

    /// What has been proved about the value of the state asked about, or [`Bounds::ANY`] if the
    /// call is not after a value.
    #[must_use]
    pub fn bounds(self) -> Bounds {
        self.bounds
    }

    /// What the call is doing.
    #[must_use]
    pub fn phase(self) -> Phase {
        self.phase
    }

    /// How many of the first moves are settled, while a [`Solver`](crate::Solver) searches for a value or for a move by its value.
    #[must_use]
    pub fn first_moves(self) -> Option<FirstMoves> {
        self.first_moves
    }
}

/// A callback, or none, that is told progress of type `P`. Clones share it.
#[derive(Clone)]
pub(crate) struct Listener<P>(Option<Arc<Mutex<Callback<P>>>>);

type Callback<P> = dyn FnMut(P) + Send;

impl<P> Listener<P> {
    pub(crate) fn new(callback: impl FnMut(P) + Send + 'static) -> Self {
        Self(Some(Arc::new(Mutex::new(callback))))
    }

    pub(crate) fn tell(&self, progress: P) {
        if let Some(callback) = &self.0 {
            lock(callback)(progress);
        }
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self(self.0.or(other.0))
    }
}

impl<P> Default for Listener<P> {
    fn default() -> Self {
        Self(None)
    }
}

impl<P> fmt::Debug for Listener<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_ref().map(|_| ..).fmt(f)
    }
}
