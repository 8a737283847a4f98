//! Why work could not be saved or loaded.

use std::io;

use crate::engine::Error;
use crate::limits::{NoClock, Stop};

/// Why work could not be saved or loaded. A failed load changes nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StreamError {
    /// The reader or the writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The stream does not begin as saved work does.
    #[error("this is not saved work of perfect-play")]
    NotSavedWork,
    /// The stream was saved by another kind of solver.
    #[error("the saved work is of the kind {found:?}, not {expected:?}")]
    WrongKind {
        /// The kind in the stream.
        found: String,
        /// The kind that was to be loaded.
        expected: &'static str,
    },
    /// The stream is in a format that this release does not know.
    #[error("the saved work is in format version {version}, which this release cannot read")]
    UnknownVersion {
        /// The version in the stream.
        version: u32,
    },
    /// The stream was saved under another label.
    #[error("the saved work is labelled {found:?}, not {expected:?}")]
    WrongLabel {
        /// The label in the stream.
        found: String,
        /// The label asked for.
        expected: String,
    },
    /// The stream ends too soon.
    #[error("the saved work is cut short")]
    Truncated,
    /// A checksum or a length is wrong.
    #[error("the saved work is damaged")]
    Damaged,
    /// The stream is whole and has the right label, but cannot be about this game.
    #[error("the saved work does not fit this game, though its label does: {reason}")]
    Mismatch {
        /// What does not fit.
        reason: String,
    },
    /// The stream holds more than the [limits](crate::Limits::table_bytes) allow.
    #[error(
        "the saved work is larger than its limit of {limit}; see `table_bytes` and `size_limit`"
    )]
    TooLarge {
        /// The limit in force.
        limit: usize,
    },
    /// The load was told to stop.
    #[error("loading stopped: {reason}")]
    Stopped {
        /// What stopped it.
        reason: Stop,
    },
    /// There is a time limit, in a build for the web without the feature `web`.
    #[error("{NoClock}")]
    NoClock,
    /// A key or a position cannot be written.
    #[error("a record cannot be saved: {reason}")]
    Unencodable {
        /// What went wrong.
        reason: String,
    },
}

impl StreamError {
    pub(crate) fn mismatch(reason: impl ToString) -> Self {
        let reason = reason.to_string();
        Self::Mismatch { reason }
    }

    /// For an error that was met in holding or checking what was read.
    pub(crate) fn of_load(error: impl Into<Error>) -> Self {
        match error.into() {
            Error::Stopped { reason, .. } => Self::Stopped { reason },
            Error::TooLarge { limit, .. } => Self::TooLarge { limit },
            Error::NoClock => Self::NoClock,
            Error::KeyHidesLength => Self::mismatch("a verdict does not follow from the rules"),
            other => Self::mismatch(other),
        }
    }

    pub(super) fn unencodable(reason: impl ToString) -> Self {
        let reason = reason.to_string();
        Self::Unencodable { reason }
    }
}
