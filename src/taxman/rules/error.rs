//! What can go wrong in Tax Man.

use std::io;
use std::path::{Path, PathBuf};

use crate::limits::NoClock;

/// Why a Tax Man call gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board has more cards than the call that was made accepts.
    #[error("a board of {n} cards is past the limit of {limit}")]
    BoardTooLarge {
        /// The number of cards asked for.
        n: u32,
        /// The most that the call accepts.
        limit: u32,
    },

    /// The board could take too long for a call that has no time limit.
    #[error(
        "a board of {n} cards is past {limit}, where a proof can take very long; \
         use taxman::Solver, which takes a time limit"
    )]
    NeedsSolver {
        /// The number of cards asked for.
        n: u32,
        /// The most that the call accepts.
        limit: u32,
    },

    /// A limit or a cancel ended the work before its proof was whole. This holds what was found.
    #[error(
        "stopped before the proof for {} cards was whole: the best game found scores {}, \
         and none scores more than {}", .0.n(), .0.score(), .0.upper_bound()
    )]
    Stopped(Box<super::Outcome>),

    /// A certificate could not be written.
    #[error("cannot write the certificate: {message}")]
    #[non_exhaustive]
    Write {
        /// The kind of the writer's error.
        kind: io::ErrorKind,
        /// Its text.
        message: String,
    },

    /// A pick names a card that was never on the table.
    #[error("there is no card {card} in this game")]
    CardAbsent {
        /// The card named.
        card: u32,
    },

    /// A pick names a card that has been picked or taken as tax.
    #[error("card {card} has already left the table")]
    CardGone {
        /// The card named.
        card: u32,
    },

    /// A pick names a card that would pay no tax.
    #[error("card {card} has no divisor left on the table to pay the taxman")]
    NoDivisorLeft {
        /// The card named.
        card: u32,
    },

    /// A set of picks names a card more than once.
    #[error("card {card} is listed more than once")]
    #[non_exhaustive]
    RepeatedCard {
        /// The card named.
        card: u32,
    },

    /// A witness that is indexed by card has the wrong length for the board.
    #[error(
        "the witness has {found} numbers, and needs {expected}: one for each index from 0 to n"
    )]
    WitnessLength {
        /// The length of the witness.
        found: usize,
        /// One more than the number of cards.
        expected: usize,
    },

    /// A counting witness sets aside a card that it may not.
    #[error(
        "card {card} cannot be set aside: it is listed twice, not on the table, or still of use"
    )]
    NotIdle {
        /// The card set aside.
        card: u32,
    },

    /// A matching witness prices a possible pick too low.
    #[error("the prices of card {card} and its factor {factor} add up to less than {card}")]
    PricesTooLow {
        /// The pick.
        card: u32,
        /// The maximal factor that could pay for it.
        factor: u32,
    },

    /// A parity witness gives one matroid more than the whole of a card.
    #[error("the weight {weight} of card {card} is more than the card")]
    WeightTooHigh {
        /// The card.
        card: u32,
        /// Its weight in the witness.
        weight: u32,
    },

    /// A file or folder of a job, or of checkpoints, could not be read or written.
    #[error("{}: {message}", path.display())]
    #[non_exhaustive]
    File {
        /// Which one.
        path: PathBuf,
        /// The kind of the system's error.
        kind: io::ErrorKind,
        /// Its text.
        message: String,
    },

    /// Such a file is damaged, or is not the one that belongs there.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    BadFile {
        /// Which one.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },

    /// Such a file is in a format that this release does not know.
    #[error("{}: this release cannot read version {version} of its format", path.display())]
    #[non_exhaustive]
    UnknownVersion {
        /// Which one.
        path: PathBuf,
        /// The version that it gives.
        version: u64,
    },

    /// A job was to have no parts, or too many.
    #[error("a job has from 1 to {limit} parts, not {parts}")]
    #[non_exhaustive]
    PartCount {
        /// The number asked for.
        parts: u32,
        /// The most that a job can have.
        limit: u32,
    },

    /// A job has no part of this number.
    #[error("there is no part {part}: the job's parts are 1 to {parts}")]
    #[non_exhaustive]
    NoSuchPart {
        /// The number asked for.
        part: u32,
        /// How many the job has.
        parts: u32,
    },

    /// Some parts of a job have no good result, so nothing is proved.
    #[error("the job has parts undone, {} in all; the first is {first_fault}", parts.len())]
    #[non_exhaustive]
    Undone {
        /// Their numbers.
        parts: Vec<u32>,
        /// What is wrong with the result of the first.
        first_fault: Box<Error>,
        /// The best game found so far.
        best: Box<super::Outcome>,
    },

    /// A certificate was asked of a job whose parts keep no proofs.
    #[error("the job keeps no proofs, so it has no certificate")]
    NoProofs,

    /// There is a time limit, in a build for the web without the feature `web`.
    #[error("{NoClock}")]
    NoClock,
}

impl From<NoClock> for Error {
    fn from(_: NoClock) -> Self {
        Self::NoClock
    }
}

impl Error {
    pub(crate) fn file(path: &Path, error: &io::Error) -> Self {
        Self::File {
            path: path.into(),
            kind: error.kind(),
            message: error.to_string(),
        }
    }

    /// Refuses a board of more than `limit` cards.
    pub(crate) fn check_size(n: u32, limit: u32) -> Result<(), Self> {
        if n > limit {
            return Err(Self::BoardTooLarge { n, limit });
        }
        Ok(())
    }
}
