//! The generic engine, and the games of this crate that run on it.

mod audits;
mod boxes;
mod connect_four;
mod contract;
mod deck;
mod extremes;
mod games;
mod layout;
mod limits;
mod pitfalls;
mod pointers;
mod random;
mod random_games;
mod resuming;
#[cfg(feature = "serde")]
mod saved;
mod suggest;
mod support;
mod table;
mod threads;
mod watched;
mod yardsticks;

#[path = "../yardsticks/domineering.rs"]
mod domineering;
#[path = "../yardsticks/grid.rs"]
mod grid;
#[path = "../yardsticks/kalah.rs"]
mod kalah;
