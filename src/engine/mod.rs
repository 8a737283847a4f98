//! Solvers for any game. Nothing here knows a particular one.

mod ancestors;
mod audit;
mod error;
mod hashing;
mod impartial;
mod index_fault;
mod listing;
mod perft;
pub mod proof;
mod puzzle;
mod retrograde;
mod search;
mod statistics;
#[cfg(feature = "serde")]
mod stream;

pub use audit::{Fault, audit, audit_loopy};
pub use error::Error;
pub use impartial::{
    Grundy, Impartial, Nimber, NimberFault, Octal, OctalError, Options, Period, SumMove,
    audit_nimbers, legal_options,
};
pub use index_fault::IndexFault;
pub use perft::perft;
pub use puzzle::{Puzzle, Route, count_wins};
pub use retrograde::{Analysis, Combinations, Distributions, Indexed, Tablebase};
pub use search::{ParallelSolver, Solver, Suggestion};
pub use statistics::Statistics;
#[cfg(feature = "serde")]
pub use stream::StreamError;
