//! The rules, and the plain values that every other part speaks in.

mod deck;
mod error;
mod hungry;
mod outcome;
mod picking;
mod position;
#[cfg(feature = "serde")]
mod serialised;
mod sieve;
mod strategies;

pub use deck::{Deck, DeckError, DeckState};
pub use error::Error;
pub(super) use hungry::finish_hungrily;
pub use hungry::hungry;
pub use outcome::Outcome;
pub use position::Position;
pub(super) use strategies::finish_largest_first;
pub use strategies::{largest_first, one_tax};

/// The number on a card.
pub(super) type Card = u32;
