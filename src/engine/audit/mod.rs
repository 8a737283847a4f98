//! Checking a game's hooks against its plain rules.

mod candidates;
mod ending;
mod fault;
mod loopy;

pub use ending::audit;
pub use fault::Fault;
pub use loopy::audit_loopy;
