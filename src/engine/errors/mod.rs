//! What can go wrong: the [`Error`] of a call, and the faults that are found in a game.

mod chance_fault;
mod error;
mod fault;
mod index_fault;

pub(crate) use chance_fault::Turning;
pub use chance_fault::{ChanceCause, ChanceFault};
pub use error::Error;
#[cfg(feature = "fractions")]
pub(super) use error::{FRACTION_DIGITS, FRACTION_STATES};
pub use fault::Fault;
pub(crate) use fault::Finding;
pub use index_fault::IndexFault;
