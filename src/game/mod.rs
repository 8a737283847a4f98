//! The [`Game`] trait and the small values that pass through it.

mod bounds;
mod chance;
mod following;
mod interval;
mod moves;
mod pointers;
mod rules;
mod score;
mod step;
mod turns;
mod verdict;

pub use bounds::Bounds;
pub(crate) use chance::Chance;
pub use chance::{ChanceGame, Chances};
pub use following::Following;
pub use interval::Interval;
pub(crate) use interval::{FIXED_LIMIT, Fixed, POINT, fixed};
pub use moves::Moves;
pub(crate) use moves::{Overfull, Ranked};
pub(crate) use rules::is_over;
pub use rules::{Game, candidate_moves, legal_moves};
pub use score::Score;
pub(crate) use score::{LOWEST_THRESHOLD, is_finite};
pub use step::Step;
pub(crate) use step::{Link, Side};
pub use turns::{Player, Turns};
pub use verdict::Verdict;
