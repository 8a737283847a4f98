//! The public ways to solve a board, and the certificate writer.

mod attempt;
mod files;
mod job;
mod progress;
mod quick;
mod settings;
mod solution;
mod solving;
mod table;
#[cfg(test)]
mod tests;
mod writer;

pub use job::{Job, Proofs};
pub use progress::Progress;
pub use quick::{OPTIMAL_MAX_CARDS, certify, optimal};
pub use settings::Solver;
pub use solution::Solution;
pub use table::Solutions;

/// The most cards in any file, as the checker takes no more.
const MOST_CERTIFIED: u32 = 10_000;
