//! Why a certificate is not accepted.

use std::io;

use super::caps::{CASE_LIMIT, LINE_LIMIT, MAX_CARDS, WEIGHT_LIMIT};
use crate::limits::{NoClock, Stop};

/// Why [`check`](super::check) proved nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input could not be read, which says nothing about the certificate.
    #[error(transparent)]
    Io(#[from] io::Error),

    /// The input is not a valid certificate.
    #[error("line {line}: {reason}")]
    Rejected {
        /// Where the fault was found, counting from 1, blank lines included.
        line: u64,
        /// The fault.
        reason: Reason,
    },

    /// A limit of the [`Checker`](super::Checker) came before any fault and before the end.
    #[error("the check is unfinished: {reason}")]
    Stopped {
        /// Which limit.
        reason: Stop,
    },

    /// There is a time limit, in a build for the web without the feature `web`.
    #[error("{NoClock}")]
    NoClock,
}

impl From<Stop> for Error {
    fn from(reason: Stop) -> Self {
        Self::Stopped { reason }
    }
}

impl From<NoClock> for Error {
    fn from(_: NoClock) -> Self {
        Self::NoClock
    }
}

/// The first fault in a rejected certificate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Reason {
    #[error("a certificate starts with the line `perfect-play taxman certificate 1`")]
    NotACertificate,
    #[error("the file is empty")]
    Empty,
    #[error("the file is in UTF-16; save it as UTF-8 or ASCII")]
    Utf16,
    #[error("this is a version {version} file, which this release cannot check")]
    UnknownVersion { version: u64 },
    #[error("the line has no line feed within {LINE_LIMIT} bytes")]
    LineTooLong,
    #[error("`{word}` is not a kind of record")]
    UnknownRecord { word: String },
    #[error("`{word}` is not a whole number from 0 to 2^64 - 1")]
    BadNumber { word: String },
    #[error("expected {expected}")]
    Expected { expected: &'static str },
    #[error("the file stops before its `end` line")]
    Truncated,
    #[error("a board of {n} cards is past the checker's limit of {MAX_CARDS}")]
    BoardTooLarge { n: u64 },
    #[error("card {card} is not between 2 and {n}")]
    CardOutOfRange { card: u64, n: u64 },
    #[error("card {card} is picked after it has left the table")]
    CardGone { card: u64 },
    #[error("card {card} is picked with no divisor left on the table")]
    NoDivisorLeft { card: u64 },
    #[error("the score is given as {score}, but the picks add up to {played}")]
    WrongScore { score: u64, played: u64 },
    #[error("the weight {weight} of card {card} is more than the card")]
    WeightOutOfRange { card: u64, weight: u64 },
    #[error("one path of the tree sets more than {WEIGHT_LIMIT} weights")]
    TooManyWeights,
    #[error("card {card} is already forced or barred on this path")]
    RepeatedSplit { card: u64 },
    #[error("the tree ends with a branch missing")]
    MissingBranch,
    #[error("the bound here is {bound}, which does not rule out beating {score}")]
    BoundTooHigh { bound: u64, score: u64 },
    #[error("the forced cards peel, so they are not stuck")]
    NotStuck,
    #[error("the file is compressed; unpack it first, as by `gunzip -c`")]
    Compressed,
    #[error("card {card} has more than two prime factors, so `low` does not apply")]
    NotLow { card: u64 },
    #[error(
        "the low forest of the board before holds {card}, which can pay, so `low` does not apply"
    )]
    ForestPays { card: u64 },
    #[error(
        "the proof leans on an optimum of {score} for {n} cards, which nothing checked with it proves"
    )]
    NeedsPrevious { n: u32, score: u64 },
    #[error("the proof leaves a case to part {part}, and nothing checked with it covers that case")]
    NeedsPart { part: u64 },
    #[error("this file of a job is not a certificate by itself; check or merge the job's folder")]
    PieceOfJob,
    #[error("the file holds no proof: it describes work, or its job keeps no proofs")]
    NoProof,
    #[error("the file has more than {CASE_LIMIT} cases")]
    TooManyCases,
}
