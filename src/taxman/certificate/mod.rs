//! The checker for optimality certificates.
//!
//! A certificate is a text file that holds a game and a proof that no game scores more.
//! [The manual](crate::manual::certificates) specifies the format and shows why an accepted file is a proof. This
//! module uses nothing else in the crate but its limits, not even the rules, so it can be audited
//! alone.
//!
//! ```
//! use perfect_play::taxman::certificate;
//!
//! let text = "perfect-play taxman certificate 1
//!     cards 4
//!     score 7
//!     picks 3 4
//!     weights 2 2 3 3 4 4
//!     bound
//!     end";
//! let proved = certificate::check(text.as_bytes())?;
//! assert_eq!((proved.n(), proved.score()), (4, 7));
//! # Ok::<(), certificate::Error>(())
//! ```

mod caps;
mod checker;
mod error;
mod ledger;
mod matroids;
mod piece;
mod proved;
mod records;
mod rules;
mod tree;

pub use caps::MAX_CARDS;
pub use checker::{Checker, check};
pub use error::{Error, Reason};
pub use ledger::Ledger;
pub use piece::Piece;
pub use proved::Proved;
