//! Proofs for any game, which can be checked without trusting the search.
//!
//! [`write()`] puts a strategy for each side in a text file. [`check`] replays them by the game's
//! rules alone, and gives back a [`Proof`] that can also play.
//!
//! ```
//! use perfect_play::taxman::Deck;
//! use perfect_play::{Solver, proof};
//!
//! let deck = Deck::new(1..=12)?;
//! let start = deck.start();
//! let mut file = Vec::new();
//! proof::write(&mut Solver::new(deck.clone()), &start, &mut file)?;
//!
//! let checked = proof::check(&deck, &start, &file[..])?;
//! assert_eq!(checked.value(), 50);
//! assert_eq!(checked.reply(&deck, &start), Some(11));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For a game that may loop, [`write_verdict`] and [`check_verdict`] prove who wins and how soon.
//! For one with dice, [`write_odds`] and [`check_odds`] prove bounds on its value.
//!
//! [`Writer`] and [`Checker`] add one-sided proofs, labels and [`Trust`] in the game's hooks.
//! [The manual](crate::manual::value_proofs) specifies the format, and says why an accepted file is a proof.

mod checked;
mod checker;
mod claim;
mod desk;
mod drawing;
mod error;
mod lines;
mod lookup;
mod named_moves;
mod names;
mod odds_replay;
mod odds_strategy;
mod output;
mod replay;
mod syntax;
mod value_strategy;
mod verdict;
mod verdict_strategy;
mod writer;

pub use checked::Proof;
pub use checker::{Checker, check, check_odds, check_verdict};
pub use claim::Trust;
pub use error::{Error, Reason};
pub use odds_replay::OddsProof;
pub(crate) use syntax::ProofFile;
pub use verdict::VerdictProof;
pub use writer::{Writer, write, write_odds, write_verdict};
