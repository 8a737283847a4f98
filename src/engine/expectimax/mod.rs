//! Games of chance that always end, by expectimax: a state is worth its best move, and a move the mean
//! of its results.
//!
//! [`search`] goes depth first along its [`line`](mod@line), in the exact arithmetic of [`worth`]. Its
//! [`table`] holds every value while that is [`recent`]. Only those that took much work are [`kept`] for longer, and a [`threshold`] says how
//! much.

mod kept;
mod line;
mod recent;
#[cfg(feature = "serde")]
mod saved;
mod search;
mod solver;
mod table;
mod threshold;
mod watch;
mod worth;

pub use solver::Expectimax;
