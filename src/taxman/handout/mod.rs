//! Pages to print: a game, or the best game with its proof.

mod cards;
mod game;
mod proof;

pub use game::{HANDOUT_MAX_CARDS, handout};
