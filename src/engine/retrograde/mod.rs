//! Solving every state of a game, backward from its ends.

mod analysis;
mod consult;
mod graph;
mod indexed;
mod play;
mod ranking;
mod tablebase;

pub use analysis::Analysis;
pub(crate) use graph::{Graph, States};
pub use indexed::Indexed;
pub use ranking::{Combinations, Distributions};
pub use tablebase::Tablebase;
