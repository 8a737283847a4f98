//! Why a search gave no answer.

use crate::game::{Bounds, Score};
use crate::limits::{NoClock, Stop, TooLarge};

/// Why a search gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The search was told to stop.
    #[error("the search stopped: {reason}")]
    Stopped {
        /// What stopped it.
        reason: Stop,
        /// What a [`Solver`](crate::Solver) has proved about the state that it was asked about.
        /// From a [`Puzzle`](crate::Puzzle) it bounds the cost of a best route. The other searches give [`Bounds::ANY`].
        bounds: Bounds,
    },
    /// A state has the key of one that it was reached from.
    #[error(
        "the game has a cycle: a state has the key of one that it was reached from; if play can repeat, use `Solver::verdict` and `proof::write_verdict`, or `Puzzle` for one player; if it cannot, `audit` finds the key at fault"
    )]
    Cycle,
    /// A value, a cost or a count does not fit its type.
    #[error("a value, a cost or a count is too large to represent")]
    Overflow,
    /// The search would pass its [size limit](crate::Limits::size_limit), or was refused the memory
    /// for a line or a list of moves within it.
    #[error(
        "the search needs to hold more than {limit} states and moves; raise `Limits::size_limit` if the game ends and memory allows. `Solver::verdict` finds a forced win, and `Puzzle` a solution, without listing the game"
    )]
    TooLarge {
        /// The limit in force; or, from a [`Tablebase`](crate::Tablebase) whose games are very
        /// long, one that would do.
        limit: usize,
    },
    /// The game's answers contradict each other.
    #[error("the game's key, bounds or candidates break their contract; `audit` finds where")]
    Inconsistent,
    /// A move has a gain, in an analysis that knows only wins, losses and draws.
    #[error(
        "a move scores points, but this analysis is for games that are only won, lost or drawn; `Solver::value` takes scores, and `Puzzle::cheapest` the costs of a puzzle"
    )]
    ScoringMove,
    /// An [`Indexed`](crate::Indexed) game's numbering breaks its contract.
    #[error(transparent)]
    Index(#[from] super::IndexFault),
    /// The search for a [`Verdict`](crate::Verdict) has found that its keys cannot be trusted.
    #[error(
        "two states share a key, but their games are not equally long, which a verdict needs; `audit_loopy` finds them"
    )]
    KeyHidesLength,
    /// A move of a [`Puzzle`](crate::Puzzle) hands the turn over.
    #[error(
        "a move passes the turn, but a puzzle has one player: play it with `Step::again`, or give a game for two to `Solver`"
    )]
    TurnPasses,
    /// A move has a gain above 0, in a puzzle whose [cheapest](crate::Puzzle::cheapest) route is
    /// sought.
    #[error(
        "a move gains {gain}, where it should cost: give a cost c as `scoring(-c)`, or use `Solver` for the most that can be gained"
    )]
    GainingMove {
        /// What it gains.
        gain: Score,
    },
    /// What was to be counted can go round a circle any number of times.
    #[error("there is no end to the count: what is counted can go round a circle of moves")]
    EndlessCount,
    /// There is a time limit, in a build for the web without the feature `web`.
    #[error("{NoClock}")]
    NoClock,
}

impl From<NoClock> for Error {
    fn from(_: NoClock) -> Self {
        Self::NoClock
    }
}

impl From<TooLarge> for Error {
    fn from(TooLarge { limit }: TooLarge) -> Self {
        Self::TooLarge { limit }
    }
}

impl From<Stop> for Error {
    fn from(reason: Stop) -> Self {
        let bounds = Bounds::ANY;
        Self::Stopped { reason, bounds }
    }
}
