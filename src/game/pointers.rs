//! Using a game through a pointer.
//!
//! There is no blanket `impl` for `&G` or `Box<G>`, since a user may have written their own.

use std::hash::Hash;
use std::sync::Arc;

use super::{Bounds, Game, Moves, Score, Sealed, Step, Verdict};

/// Lends a game to a solver, which would otherwise take it.
///
/// An [`Arc`] of a game is a game too, and so are `&dyn Game` and `Box<dyn Game>`.
///
/// ```
/// use perfect_play::taxman::Deck;
/// use perfect_play::{Borrowed, Solver};
///
/// let deck = Deck::new(1..=12)?;
/// assert_eq!(Solver::new(Borrowed(&deck)).value(&deck.start())?, 50);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Borrowed<'a, G: ?Sized>(pub &'a G);

impl<G: ?Sized> Clone for Borrowed<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: ?Sized> Copy for Borrowed<'_, G> {}

/// The methods of [`Game`], each passed on to `$game`.
macro_rules! forward {
    ($self:ident => $game:expr) => {
        #[inline]
        fn moves(&$self, state: &Self::State, out: &mut Moves<'_, Self::Move>) {
            $game.moves(state, out);
        }
        #[inline]
        fn play(&$self, state: &Self::State, mv: &Self::Move) -> Step<Self::State> {
            $game.play(state, mv)
        }
        #[inline]
        fn final_score(&$self, state: &Self::State) -> Score {
            $game.final_score(state)
        }
        #[inline]
        fn key(&$self, state: &Self::State) -> Self::Key {
            $game.key(state)
        }
        #[inline]
        fn bounds(&$self, state: &Self::State) -> Bounds {
            $game.bounds(state)
        }
        #[inline]
        fn candidates(&$self, state: &Self::State, out: &mut Moves<'_, Self::Move>) {
            $game.candidates(state, out);
        }
        #[inline]
        fn estimate(&$self, state: &Self::State) -> Score {
            $game.estimate(state)
        }
        #[inline]
        fn tabulated_verdict(&$self, state: &Self::State, _: Sealed) -> Option<Verdict> {
            $game.tabulated_verdict(state, Sealed)
        }
    };
}

impl<G: Game + ?Sized> Game for Borrowed<'_, G> {
    type State = G::State;
    type Move = G::Move;
    type Key = G::Key;

    forward!(self => self.0);
}

impl<G: Game + ?Sized> Game for Arc<G> {
    type State = G::State;
    type Move = G::Move;
    type Key = G::Key;

    forward!(self => **self);
}

/// Makes a game of a reference to, and a box of, a `dyn Game` with these further traits.
macro_rules! objects {
    ($($marker:ident),*) => {
        objects!(@for &(dyn Game<State = S, Move = M, Key = K> $(+ $marker)* + '_));
        objects!(@for Box<dyn Game<State = S, Move = M, Key = K> $(+ $marker)* + '_>);
    };
    (@for $pointer:ty) => {
        impl<S: Clone, M: Clone, K: Clone + Eq + Hash> Game for $pointer {
            type State = S;
            type Move = M;
            type Key = K;

            forward!(self => **self);
        }
    };
}

objects!();
objects!(Send);
objects!(Sync);
objects!(Send, Sync);
