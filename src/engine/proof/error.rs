//! Why a proof was not written, or not accepted.

use std::io;

use crate::limits::{NoClock, Stop, TooLarge};

/// The most bytes in a line, with its line end and the blank lines before it.
pub(super) const LINE_LIMIT: usize = 1 << 20;

/// The most bytes that are written as a name or a label. Escapes may triple them.
pub(super) const TEXT_LIMIT: usize = 1 << 18;

/// Why a proof was not written, checked or drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be read or written, which says nothing about the proof.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is not a proof for this game and this start.
    #[error("line {line}: {reason}")]
    Rejected {
        /// Where the fault was found, counting from 1, blank lines included.
        line: u64,
        /// The fault.
        reason: Reason,
    },
    /// A limit was reached first.
    #[error("the proof is unfinished: {reason}")]
    Stopped {
        /// What stopped the work.
        reason: Stop,
    },
    /// The proof needs more [memory](crate::Limits::table_bytes) than it may have, or would pass the
    /// [size limit](crate::Limits::size_limit).
    #[error(
        "the proof is too large for its limit of {limit}; raise `table_bytes` or `size_limit` if memory allows, or see `Trust::Hooks`"
    )]
    TooLarge {
        /// The limit in force.
        limit: usize,
    },
    /// The writer met an error of the search, or hooks that contradict the rules.
    #[error(transparent)]
    Search(crate::Error),
    /// The writer must name a move whose `Display` is that of another in the same position.
    #[error("two moves of one position are both called `{name}`; `Display` must tell them apart")]
    SharedName {
        /// The start of the name.
        name: String,
    },
    /// A label, or the name of a move, is too long to write.
    #[error("`{text}` is longer than the {TEXT_LIMIT} bytes that a name or a label may take")]
    TextTooLong {
        /// The start of it.
        text: String,
    },
    /// The odds have no value for the state whose proof was asked for.
    #[error(
        "this state has no value, or cannot be reached from the start for which the odds were solved"
    )]
    Unreached,
    /// The proof is too large for a picture.
    #[error("the proof has more than {limit} moves, too many to draw")]
    TooLargeToDraw {
        /// The most that are drawn.
        limit: usize,
    },
    /// There is a time limit, in a build for the web without the feature `web`.
    #[error("{NoClock}")]
    NoClock,
}

impl From<NoClock> for Error {
    fn from(_: NoClock) -> Self {
        Self::NoClock
    }
}

impl From<Stop> for Error {
    fn from(reason: Stop) -> Self {
        Self::Stopped { reason }
    }
}

impl From<TooLarge> for Error {
    fn from(TooLarge { limit, .. }: TooLarge) -> Self {
        Self::TooLarge { limit }
    }
}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        match error {
            crate::Error::Stopped { reason, .. } => Self::Stopped { reason },
            crate::Error::TooLarge { limit, .. } => Self::TooLarge { limit },
            crate::Error::NoClock => Self::NoClock,
            error => Self::Search(error),
        }
    }
}

/// A file that is well formed but does not fit the rules is most often for another position.
const HINT: &str = "is the proof for this game and this start?";

/// The first fault in a rejected proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Reason {
    #[error("a proof starts with the line `perfect-play proof` and a version")]
    NotAProof,
    #[error("the file is empty")]
    Empty,
    #[error("the file is in UTF-16; save it as UTF-8")]
    Utf16,
    #[error("the file is compressed; unpack it first")]
    Compressed,
    #[error(
        "this is a version {version} proof; `check` reads version 1, of a value, `check_verdict` version 2, and `check_odds` version 3"
    )]
    UnknownVersion { version: u64 },
    #[error("no line with text has ended within {LINE_LIMIT} bytes")]
    LineTooLong,
    #[error("the file stops before its `end` line")]
    Truncated,
    #[error("expected {expected}, not `{found}`")]
    Expected {
        expected: &'static str,
        found: String,
    },
    #[error(
        "the proof takes the game's key and bounds on trust, which needs a checker with `Trust::Hooks`"
    )]
    TrustsHooks,
    #[error("the proof gives a bound and not the value; `Checker::check_bounds` accepts it")]
    OneSided,
    #[error("no legal move here is called `{name}`; {HINT}")]
    NoSuchMove { name: String },
    #[error("two moves here are both called `{name}`")]
    SharedName { name: String },
    #[error("the move `{name}` is answered twice")]
    RepeatedMove { name: String },
    #[error("the move `{name}` has no reply; {HINT}")]
    MissingReply { name: String },
    #[error("it is the other player's turn here; {HINT}")]
    WrongTurn,
    #[error("the game is not over here; {HINT}")]
    NotOver,
    #[error("the game is over here; {HINT}")]
    Over,
    #[error("there is no position {number} yet")]
    UnknownPosition { number: u64 },
    #[error("position {number} is used within its own proof")]
    Circular { number: u64 },
    #[error("this is not position {number}; {HINT}")]
    OtherPosition { number: u64 },
    #[error("the game's bounds do not give the {needed} that the strategy needs from here")]
    NotBounded { needed: i128 },
    #[error("the strategy needs {needed} from here, but gets only {shown}; {HINT}")]
    FallsShort { needed: i128, shown: i128 },
    #[error("the strategy needs to {needed} from here, and that is not shown; {HINT}")]
    Unproved { needed: String },
    #[error("position {number} is never proved")]
    MissingPosition { number: u64 },
    #[error("a move scores points, which a game with a verdict may not; {HINT}")]
    ScoringMove,
    #[error("the position's bound is not borne out; {HINT}")]
    NotBorneOut,
    #[error("a score is not within 2^61 of 0, which a game of chance needs")]
    Overflow,
}

/// The start of a stranger's text, made safe to print.
pub(super) fn quote(text: &[u8]) -> String {
    let (start, rest) = text.split_at(text.len().min(60));
    let ellipsis = if rest.is_empty() { "" } else { "..." };
    let start = String::from_utf8_lossy(start);
    format!("{}{ellipsis}", start.escape_debug())
}
