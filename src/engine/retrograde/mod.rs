//! Solving every state of a game, backward from its ends.

mod agenda;
mod analysis;
mod backward;
mod cells;
mod consult;
mod entry;
mod indexed;
mod listing;
mod play;
mod ranking;
#[cfg(feature = "serde")]
mod saved;
mod symmetries;
mod tablebase;

pub use analysis::Analysis;
pub use indexed::Indexed;
pub(crate) use listing::{Listing, Solved};
pub use ranking::{Combinations, Distributions};
pub use symmetries::Symmetries;
pub use tablebase::Tablebase;
