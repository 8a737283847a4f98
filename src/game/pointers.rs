//! A game behind a pointer is the same game.

use std::sync::Arc;

use super::{Bounds, ChanceGame, Chances, Game, Moves, Score, Step, Verdict};

macro_rules! forward {
    ($($pointer:ty),*) => {$(
        impl<G: Game + ?Sized> Game for $pointer {
            type State = G::State;
            type Move = G::Move;
            type Key = G::Key;

            #[inline]
            fn moves(&self, state: &G::State, out: &mut Moves<'_, G::Move>) {
                G::moves(self, state, out);
            }
            #[inline]
            fn play(&self, state: &G::State, mv: &G::Move) -> Step<G::State> {
                G::play(self, state, mv)
            }
            #[inline]
            fn final_score(&self, state: &G::State) -> Score {
                G::final_score(self, state)
            }
            #[inline]
            fn key(&self, state: &G::State) -> G::Key {
                G::key(self, state)
            }
            #[inline]
            fn bounds(&self, state: &G::State) -> Bounds {
                G::bounds(self, state)
            }
            #[inline]
            fn candidates(&self, state: &G::State, out: &mut Moves<'_, G::Move>) {
                G::candidates(self, state, out);
            }
            #[inline]
            fn estimate(&self, state: &G::State) -> Score {
                G::estimate(self, state)
            }
            #[inline]
            fn known_verdict(&self, state: &G::State) -> Option<Verdict> {
                G::known_verdict(self, state)
            }
        }

        impl<G: ChanceGame + ?Sized> ChanceGame for $pointer {
            type State = G::State;
            type Move = G::Move;
            type Key = G::Key;

            fn moves(&self, state: &G::State, out: &mut Moves<'_, G::Move>) {
                G::moves(self, state, out);
            }
            fn play(&self, state: &G::State, mv: &G::Move, out: &mut Chances<'_, G::State>) {
                G::play(self, state, mv, out);
            }
            fn final_score(&self, state: &G::State) -> Score {
                G::final_score(self, state)
            }
            fn key(&self, state: &G::State) -> G::Key {
                G::key(self, state)
            }
        }
    )*};
}

forward!(&G, Box<G>, Arc<G>);
