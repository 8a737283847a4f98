//! A move within the limits. A proof takes turns with iterative deepening on the game's estimates.

mod pvs;
mod rating;
mod root_moves;
mod suggester;
mod suggestion;

pub(super) use pvs::Pvs;
pub(super) use rating::{Guessing, Rating};
pub(super) use suggester::Suggester;
pub use suggestion::Suggestion;
