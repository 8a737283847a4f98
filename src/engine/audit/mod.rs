//! Checking a game's hooks against its plain rules.

mod candidates;
mod checks;
mod plain;

pub use checks::audit;
