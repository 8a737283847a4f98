//! Solving a game that always ends, by negamax over a table of bounds.

mod abdada;
mod deferred;
mod entries;
mod frame;
mod learning;
mod line;
mod lookups;
mod measure;
mod memory;
mod negamax;
mod parallel;
mod prover;
mod query;
mod relisting;
#[cfg(feature = "serde")]
mod saved;
mod searcher;
mod solver;
mod suggest;
mod table;
mod team;
mod tester;
mod verdicts;
mod walk;

pub use parallel::ParallelSolver;
pub(crate) use prover::{Goal, Prover};
pub use solver::Solver;
pub use suggest::Suggestion;
pub(crate) use verdicts::{Judge, Lengths};
