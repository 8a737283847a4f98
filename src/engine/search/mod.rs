//! Solving a game from one state, by negamax over a transposition table.
//!
//! A question passes through three layers.
//!
//! 1. [`Solver`] puts the user's state in a [register](places), and makes a [`Call`].
//! 2. The call shares out the memory, and has the [`Mtd`] driver choose the tests to run. This layer
//!    names states and moves by number, so it is compiled once for all games. So are the [`walk`] for
//!    a best move, [`verdicts`], [`finishing`] and [`suggest`], which lie in it.
//! 3. The [`Board`](board::Board) runs each test with [`negamax`](negamax::negamax). It is compiled for
//!    each game, in [`searches`] and [`null_window`]. With `learn_order`, a long test takes [`turns`] with a [`proof_number_search`].

mod abdada;
mod board;
mod call;
mod finishing;
mod frame;
mod goal;
mod line;
mod lookout;
mod lookups;
mod mtd;
mod negamax;
mod null_window;
mod ordering;
mod parallel;
mod pause;
pub(super) mod places;
mod proof_number_search;
mod questions;
#[cfg(feature = "serde")]
mod saved;
mod searches;
mod solver;
mod stakes;
mod suggest;
mod team;
mod transposition;
mod turns;
mod verdicts;
mod walk;
mod watch;
mod worker;

pub(crate) use call::Call;
pub(crate) use goal::Goal;
pub(crate) use mtd::Mtd;
pub use parallel::ParallelSolver;
pub use solver::Solver;
pub use suggest::Suggestion;
