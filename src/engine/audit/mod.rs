//! Checking a game's key and hooks against its plain rules, and its rules against known counts.

mod any_game;
mod candidates;
mod checks;
mod likeness;
mod perft;
mod whole;

pub use any_game::audit;
pub use perft::perft;
