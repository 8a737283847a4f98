//! Checking a game's key and hooks against its plain rules.

mod candidates;
mod checks;
mod likeness;
mod whole;

pub use checks::audit;
