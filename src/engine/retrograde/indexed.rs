//! Games that number their states.

use std::sync::Arc;

use crate::game::{Game, Moves, Step};

/// A [`Game`] that numbers some or all of its states, so that a [`Tablebase`](crate::Tablebase)
/// needs no keys.
///
/// Each move of a numbered state must lead to another, end the game, or lead to a state
/// [whose result the game knows](crate::manual::tiers). States may share an index, as mirror images do, if their results are equal, in length of
/// play too. [`Combinations`](crate::Combinations) and [`Distributions`](crate::Distributions)
/// do the usual arithmetic.
pub trait Indexed: Game {
    /// Every index is below this.
    fn count(&self) -> u64;

    /// The index of a state, or `None` if it is outside the table.
    fn index(&self, state: &Self::State) -> Option<u64>;

    /// A state with this index, or `None` if the index is unused.
    fn state(&self, index: u64) -> Option<Self::State>;

    /// Lists each state that has a move to this one, as `Step::opponent(earlier)` or
    /// `Step::again(earlier)` by whether that move passes the turn. Finished and unnumbered states
    /// may be among them, but need not be. It is not asked about a state outside the table.
    ///
    /// With this, a table of [outcomes](crate::Tablebase::outcomes) is built with no move kept. It is
    /// checked against the moves of a sample of states, or of all in a small table. By default it lists none, and is not used.
    fn predecessors(&self, _state: &Self::State, _out: &mut Moves<'_, Step<Self::State>>) {}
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
            #[inline]
            fn predecessors(&self, state: &G::State, out: &mut Moves<'_, Step<G::State>>) {
                G::predecessors(self, state, out);
            }
        }
    )*};
}

forward!(&G, Box<G>, Arc<G>);
