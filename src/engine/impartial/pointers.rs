//! An impartial game behind a pointer is the same game.

use std::sync::Arc;

use super::{Impartial, Nimber, Options};

macro_rules! forward {
    ($($pointer:ty),*) => {$(
        impl<G: Impartial + ?Sized> Impartial for $pointer {
            type Position = G::Position;

            fn options(&self, position: &G::Position, out: &mut Options<'_, G::Position>) {
                G::options(self, position, out);
            }
            fn nimber_by_theory(&self, position: &G::Position) -> Option<Nimber> {
                G::nimber_by_theory(self, position)
            }
            fn search_effort(&self, position: &G::Position) -> Option<u32> {
                G::search_effort(self, position)
            }
        }
    )*};
}

forward!(&G, Box<G>, Arc<G>);
