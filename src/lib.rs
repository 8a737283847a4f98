//! Solves games exactly and proves its answers.
//!
//! ```
//! use perfect_play::{boxes, taxman};
//!
//! assert_eq!(taxman::optimal(12)?.score(), 50);
//! assert!(boxes::winning_move((7, 8, 17))?.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | Start at |
//! |---|---|
//! | Tax Man: optima, bounds and certificates | [`taxman`] |
//! | The chocolate boxes | [`boxes`] |
//! | Your own game, for one or two players | [`Game`] and [`Solver`] |
//! | The same on every core | [`ParallelSolver`] |
//! | A proof of any game's value | [`proof`] |
//! | A game that is a sum of parts | [`Impartial`] and [`Grundy`], or [`Octal`] |
//! | A game that can repeat a position | [`Analysis`] |
//! | Endgame tables | [`Indexed`] and [`Tablebase`] |
//!
//! The library prints nothing, and reads no clock and starts no thread unless asked. The [`manual`]
//! has the guides, such as [your own game](manual::your_own_game), and the file formats.

mod disk;
mod engine;
mod game;
mod limits;
mod prose;
mod svg;

pub mod boxes;
#[cfg(any(doc, doctest))]
pub mod manual;
pub mod taxman;

#[cfg(feature = "serde")]
pub use engine::StreamError;
pub use engine::{
    Analysis, Combinations, Distributions, Error, Fault, Grundy, Impartial, IndexFault, Indexed,
    Nimber, NimberFault, Octal, OctalError, Options, ParallelSolver, Period, Puzzle, Route, Solver,
    Statistics, Suggestion, SumMove, Tablebase, audit, audit_loopy, audit_nimbers, count_wins,
    legal_options, perft, proof,
};
pub use game::{Borrowed, Bounds, Game, Moves, Score, Step, Verdict, candidate_moves, legal_moves};
pub use limits::{Cancel, Limits, Progress, Stop};
