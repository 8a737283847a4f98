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
//! | For | Start at | With |
//! |---|---|---|
//! | Tax Man: optima, bounds and certificates | [`taxman`] | |
//! | The chocolate boxes | [`boxes`] | |
//! | Describing [your own game](manual::your_own_game) | [`Game`] | [`Moves`], [`Step`], [`Score`], [`Bounds`], [`legal_moves`], [`candidate_moves`] |
//! | Solving it, even if it [loops](manual::loops) | [`Solver`], [`ParallelSolver`] | [`Verdict`], [`Suggestion`] |
//! | [A puzzle](manual::puzzles): routes and counts | [`Puzzle`] | [`Route`], [`Routes`], [`count_wins`] |
//! | [A game with dice](manual::chance) | [`ChanceGame`], [`Odds`], [`Expectimax`] | [`Chances`], [`Interval`], [`ChanceFault`], [`ChanceCause`] |
//! | [Your own strategy with dice](manual::chance#more-questions), and more than the mean | [`Following`], [`Odds::endings`] | [`Turns`], [`Player`], [`Endings`] |
//! | [Proving the answer](manual::proofs) | [`proof`] | |
//! | [Every state at once](manual::tables) | [`Analysis`], [`Tablebase`] | [`Indexed`], [`Combinations`], [`Distributions`], [`IndexFault`], [`Symmetries`] |
//! | [A sum of parts](manual::sums) | [`Grundy`], [`Octal`] | [`Impartial`], [`Options`], [`Nimber`], [`SumMove`], [`Period`], [`OctalError`], [`legal_options`] |
//! | Testing rules and hooks | [`audit`], [`audit_nimbers`], [`perft`] | [`Fault`], [`NimberFault`] |
//! | Limits and progress, on any solver | [`Limits`] | [`Cancel`], [`Progress`], [`Phase`], [`FirstMoves`], [`Statistics`], [`Stop`], [`Advice`], [`Error`] |
#![cfg_attr(
    feature = "serde",
    doc = "| [Saved work](manual::saved_work) | [`Solver::save`], [`Grundy::save`], [`Tablebase::save`] | [`StreamError`] |"
)]
//!
//! The library prints nothing, and reads no clock unless asked. [`ParallelSolver`],
//! [`Analysis::in_parallel`] and the build of a [`Tablebase`] use every core, unless
//! [`Limits::threads`] gives a number. Nothing else starts a thread unless asked. The [`manual`] has
//! the guides and the file formats.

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

#[cfg(feature = "fractions")]
pub use engine::Fraction;
#[cfg(feature = "serde")]
pub use engine::StreamError;
pub use engine::{
    Analysis, ChanceCause, ChanceFault, Combinations, Distributions, Endings, Error, Expectimax,
    Fault, Grundy, Impartial, IndexFault, Indexed, Nimber, NimberFault, Octal, OctalError, Odds,
    Options, ParallelSolver, Period, Puzzle, Route, Routes, Solver, Statistics, Suggestion,
    SumMove, Symmetries, Tablebase, audit, audit_nimbers, count_wins, legal_options, perft, proof,
};
pub use game::{
    Bounds, ChanceGame, Chances, Following, Game, Interval, Moves, Player, Score, Step, Turns,
    Verdict, candidate_moves, legal_moves,
};
pub use limits::{Advice, Cancel, FirstMoves, Limits, Phase, Progress, Stop};
