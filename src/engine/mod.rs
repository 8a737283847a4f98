//! Solvers for any game. Nothing here knows a particular one.

mod audit;
mod chance;
mod errors;
mod expectimax;
mod graph;
mod guard;
mod hashing;
mod impartial;
mod measure;
mod move_lists;
mod numbered;
pub mod proof;
mod puzzle;
mod retrograde;
mod search;
mod statistics;
#[cfg(feature = "serde")]
mod stream;
mod summary;
mod tuning;

pub use audit::{audit, perft};
#[cfg(feature = "fractions")]
pub use chance::Fraction;
pub use chance::{Endings, Odds};
pub use errors::{ChanceCause, ChanceFault, Error, Fault, IndexFault};
pub use expectimax::Expectimax;
pub use impartial::{
    Grundy, Impartial, Nimber, NimberFault, Octal, OctalError, Options, Period, SumMove,
    audit_nimbers, legal_options,
};
pub use puzzle::{Puzzle, Route, Routes, count_wins};
pub use retrograde::{Analysis, Combinations, Distributions, Indexed, Symmetries, Tablebase};
pub use search::{ParallelSolver, Solver, Suggestion};
pub use statistics::Statistics;
#[cfg(feature = "serde")]
pub use stream::StreamError;
pub(crate) use summary::debug_summary;
