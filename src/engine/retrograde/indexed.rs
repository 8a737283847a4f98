//! Games that number their states.

use std::sync::Arc;

use crate::game::Game;

/// A [`Game`] that numbers some or all of its states, so that a [`Tablebase`](crate::Tablebase)
/// needs no keys.
///
/// The numbered states must be closed under play: each move leads to another of them, or ends the
/// game. States may share an index, as mirror images do, if their results are equal, in length of
/// play too. [`Combinations`](crate::Combinations) and [`Distributions`](crate::Distributions)
/// do the usual arithmetic.
pub trait Indexed: Game {
    /// Every index is below this.
    fn count(&self) -> u64;

    /// The index of a state, or `None` if it is outside the table.
    fn index(&self, state: &Self::State) -> Option<u64>;

    /// A state with this index, or `None` if the index is unused.
    fn state(&self, index: u64) -> Option<Self::State>;
}

macro_rules! forward {
    ($($pointer:ty),*) => {$(
        impl<G: Indexed + ?Sized> Indexed for $pointer {
            fn count(&self) -> u64 {
                G::count(self)
            }
            #[inline]
            fn index(&self, state: &G::State) -> Option<u64> {
                G::index(self, state)
            }
            #[inline]
            fn state(&self, index: u64) -> Option<G::State> {
                G::state(self, index)
            }
        }
    )*};
}

forward!(&G, Box<G>, Arc<G>);
