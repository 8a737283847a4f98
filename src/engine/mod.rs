//! Solvers for any game. Nothing here knows a particular one.

mod ancestors;
mod audit;
mod chance;
mod chance_fault;
mod error;
mod fault;
mod graph;
mod guard;
mod hashing;
mod impartial;
mod index_fault;
mod measure;
mod move_lists;
mod numbered;
mod perft;
pub mod proof;
mod puzzle;
mod retrograde;
mod search;
mod statistics;
#[cfg(feature = "serde")]
mod stream;
mod summary;
mod tuning;

pub use audit::audit;
pub use chance::Odds;
pub use chance_fault::{ChanceCause, ChanceFault};
pub use error::Error;
pub use fault::Fault;
pub use impartial::{
    Grundy, Impartial, Nimber, NimberFault, Octal, OctalError, Options, Period, SumMove,
    audit_nimbers, legal_options,
};
pub use index_fault::IndexFault;
pub use perft::perft;
pub use puzzle::{Puzzle, Route, Routes, count_wins};
pub use retrograde::{Analysis, Combinations, Distributions, Indexed, Symmetries, Tablebase};
pub use search::{ParallelSolver, Solver, Suggestion};
pub use statistics::Statistics;
#[cfg(feature = "serde")]
pub use stream::StreamError;
pub(crate) use summary::debug_summary;
