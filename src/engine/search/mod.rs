//! Solving a game from one state, by negamax over a transposition table.
//!
//! [`Solver::value`] has the [`Mtd`] driver narrow the bounds on a state. That runs
//! [null-window](null_window) tests, and each of those is a call of [`negamax`](negamax::negamax).

mod abdada;
mod driver;
mod finishing;
mod frame;
mod line;
mod lookout;
mod lookups;
mod mtd;
mod negamax;
mod null_window;
mod ordering;
mod parallel;
#[cfg(feature = "serde")]
mod saved;
mod searches;
mod solver;
mod stakes;
mod suggest;
mod team;
mod transposition;
mod verdicts;
mod walk;
mod watch;

pub(crate) use mtd::{Goal, Mtd};
pub(crate) use null_window::NullWindow;
pub use parallel::ParallelSolver;
pub use solver::Solver;
pub use suggest::Suggestion;
pub(crate) use verdicts::VerdictSearch;
