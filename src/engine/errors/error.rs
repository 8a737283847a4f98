//! Why a search gave no answer.

use crate::game::{Bounds, ChanceGame, Score};
use crate::limits::{Advice, FirstMoves, NoClock, Stop, TooLarge};

/// The most states that a fraction may rest on, and the most digits in the denominator of each.
pub(crate) const FRACTION_STATES: usize = 200_000;
pub(crate) const FRACTION_DIGITS: usize = 1_000;

/// Why a search gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The search was told to stop.
    #[error("the search stopped: {reason}{}", .first_moves.map_or(String::new(), |it| format!(", with {it}")))]
    Stopped {
        /// What stopped it.
        reason: Stop,
        /// What a [`Solver`](crate::Solver) has proved about the state that it was asked about.
        /// From a [`Puzzle`](crate::Puzzle) it bounds the cost of a best route. The other searches give [`Bounds::ANY`].
        bounds: Bounds,
        /// How far it had got, as [`Progress`](crate::Progress::first_moves) tells it.
        first_moves: Option<FirstMoves>,
    },
    /// A state has the key of one that it was reached from.
    #[error(
        "the game has a cycle: a state has the key of one that it was reached from; if play can repeat, use `Solver::verdict` and `proof::write_verdict`, `Puzzle` for one player, or `Odds` for a game with dice; if it cannot, `audit` finds the key at fault"
    )]
    Cycle,
    /// A value, a cost or a count does not fit its type.
    #[error("a value, a cost or a count is too large to represent")]
    Overflow,
    /// The call needs more [memory](crate::Limits::table_bytes) than it may or can have, or would
    /// pass its [size limit](crate::Limits::size_limit).
    #[error(
        "with {held} states and moves held, the work is too large for its limit of {limit} {advice}"
    )]
    TooLarge {
        /// The limit that was met: in bytes, or for a size limit in states and moves.
        limit: usize,
        /// How far the work got, in states and moves.
        held: usize,
        /// What has been proved, as in [`Stopped`](Self::Stopped).
        bounds: Bounds,
        /// What to try.
        advice: Advice,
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
    /// A [`ChanceGame`](crate::ChanceGame) has a fault, or a value that cannot be narrowed.
    #[error(transparent)]
    Chance(#[from] super::ChanceFault),
    /// The width that was given to [`Odds::with_width`](crate::Odds::with_width) is no width.
    #[error("the width of an interval must be 0 or more, but it is negative or not a number")]
    BadWidth,
    /// An exact fraction would pass its [limits of size](crate::manual::chance#exact-fractions).
    #[error(
        "an exact fraction may rest on at most {FRACTION_STATES} states, each with a denominator of about {FRACTION_DIGITS} digits at most; `Odds::value` gives an interval"
    )]
    FractionTooLarge,
    /// The [guard](crate::manual::keys) has found two states with one key and different values.
    #[error(
        "two states share a key but not a value: the key forgets something that matters, such as whose turn it is; `audit` finds them"
    )]
    KeyHidesValue,
    /// The [guard](crate::manual::keys) has found a verdict, a length, a cost or a count that does
    /// not follow from a state's moves.
    #[error(
        "two states share a key but not a verdict, a length, a cost or a count, or else the bounds, the guide or the length of a `known_verdict` are false; for this question, give states one key only if they play alike, as mirror images do; `audit` finds them"
    )]
    KeyHidesLength,
    /// The [guard](crate::manual::keys) has found that what a solver was given to know is false.
    #[error(
        "what was loaded or seeded does not follow from the rules: it is for other rules or another key, or the key is wrong"
    )]
    ForeignWork,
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
    /// A [`Puzzle`](crate::Puzzle)'s guide is too high at a state on the route that was found.
    #[error(
        "the guide says {guess} of a state that can be solved for {cost}; `Puzzle::audit` finds it"
    )]
    GuideTooHigh {
        /// What the guide says is left.
        guess: u64,
        /// What the rest of the route costs.
        cost: u64,
    },
    /// What was to be counted can go round a cycle any number of times.
    #[error("there is no end to the count: what is counted can go round a cycle of moves")]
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

impl Error {
    /// Gives the fault of a game of chance its closest cause.
    pub(crate) fn explained<G: ChanceGame>(mut self, game: &G, starts: &[G::State]) -> Self {
        if let Self::Chance(fault) = &mut self {
            fault.explain(game, &starts[fault.start]);
        }
        self
    }

    /// Notes how far a search had got, if it was stopped.
    pub(crate) fn with_first_moves(mut self, reached: Option<FirstMoves>) -> Self {
        if let Self::Stopped { first_moves, .. } = &mut self {
            *first_moves = reached;
        }
        self
    }

    /// Notes what has been proved, in an error that tells of that.
    pub(crate) fn with_bounds(mut self, proved: Bounds) -> Self {
        if let Self::Stopped { bounds, .. } | Self::TooLarge { bounds, .. } = &mut self {
            *bounds = proved;
        }
        self
    }
}

impl From<TooLarge> for Error {
    fn from(too_large: TooLarge) -> Self {
        Self::TooLarge {
            limit: too_large.limit,
            held: too_large.held,
            bounds: Bounds::ANY,
            advice: too_large.advice,
        }
    }
}

impl From<Stop> for Error {
    fn from(reason: Stop) -> Self {
        Self::Stopped {
            reason,
            bounds: Bounds::ANY,
            first_moves: None,
        }
    }
}
