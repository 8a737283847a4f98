//! Proofs for any game: writing them, checking them and playing by them.

mod bad_files;
mod boxes;
mod helpers;
mod limits;
mod published;
mod soundness;
mod strategies;
mod verdicts;
