//! Upper bounds on the final score, each with a witness that anyone can verify.
//!
//! From the simplest and loosest to the tightest, they are [`counting`], [`matching`] and
//! [`parity`]. All three hold for any [`Position`], and include the score so far. A bound proves a
//! game optimal only if the game reaches it. [The manual](crate::manual::taxman#the-three-bounds) gives the arguments.
//!
//! ```
//! use perfect_play::taxman::{Position, bound};
//!
//! let start = Position::new(24)?;
//! assert_eq!(bound::counting(&start).value(), 185);
//! let matching = bound::matching(&start)?;
//! assert_eq!(matching.value(), 183);
//! assert_eq!(matching.witness().verify(&start)?, 183);
//! # Ok::<(), perfect_play::taxman::Error>(())
//! ```

mod counting;
mod matching;
mod split;
mod witness;

use std::fmt;

pub(super) use counting::Count;
pub(super) use matching::heaviest_matching;
pub use split::PARITY_MAX_CARDS;
pub use witness::Witness;

use super::parity;
use super::playable::Side;
use super::rules::{Error, Position};
use crate::limits::Meter;

/// The most cards that [`matching`] accepts.
pub const MATCHING_MAX_CARDS: u32 = 200_000;

/// A total that no game from some position can beat, with the evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Bound {
    value: u64,
    witness: Witness,
}

impl Bound {
    /// No game from the position ends with a higher score than this.
    #[must_use]
    pub fn value(&self) -> u64 {
        self.value
    }

    /// The numbers from which [`Witness::verify`] gets the same value.
    #[must_use]
    pub fn witness(&self) -> &Witness {
        &self.witness
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at most {}", self.value)
    }
}

/// The counting bound: every pick uses up two cards, so at most half of the useful cards score.
///
/// It takes time in proportion to the number of cards. Its witness is [`Witness::SetAside`].
#[must_use]
pub fn counting(position: &Position) -> Bound {
    let count = Count::new(position);
    Bound {
        value: count.bound,
        witness: Witness::SetAside(count.set_aside),
    }
}

/// The matching bound of Franklín and Moniot: the best way to pair picks with maximal factors,
/// whether or not the picks can be put in a legal order.
///
/// Its witness is [`Witness::Prices`].
///
/// # Errors
///
/// [`Error::BoardTooLarge`] past [`MATCHING_MAX_CARDS`].
pub fn matching(position: &Position) -> Result<Bound, Error> {
    Error::check_size(position.n(), MATCHING_MAX_CARDS)?;
    let (value, prices) =
        heaviest_matching(position, &Meter::unlimited()).expect("there is no limit");
    let witness = Witness::Prices(prices);
    Ok(Bound { value, witness })
}

/// The parity bound of Brian Chess: the heaviest set of cards whose maximal factors are independent
/// over GF(2), as those of every game are. It equals the optimum for every n up to 77.
///
/// Its witness is [`Witness::Split`].
///
/// # Errors
///
/// [`Error::BoardTooLarge`] past [`PARITY_MAX_CARDS`].
pub fn parity(position: &Position) -> Result<Bound, Error> {
    Error::check_size(position.n(), PARITY_MAX_CARDS)?;
    let root = parity::Root::new(position, &Meter::unlimited()).expect("there is no limit");
    let mut weights = vec![0; position.n() as usize + 1];
    for slot in root.state.open().iter() {
        weights[root.cards[slot] as usize] = root.state.shares()[slot][Side::Even] as u32;
    }
    Ok(Bound {
        value: root.state.bound() as u64,
        witness: Witness::Split(weights),
    })
}
