//! What an audit finds.

use std::fmt;

use crate::game::{Bounds, Score, Verdict};

/// A place where a [`Game`](crate::Game) breaks its contract. `S` is its state and `M` its move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum Fault<S, M> {
    /// Two states share a key but not a value.
    Key {
        /// The two states.
        states: [S; 2],
        /// Their values.
        values: [Score; 2],
    },
    /// A state has the key of one that it was reached from, in a game where play cannot repeat; or
    /// play can repeat and scores as it does, so that there is no value.
    Cycle {
        /// The earlier state.
        ancestor: S,
        /// The later state.
        state: S,
    },
    /// A state's bounds leave out its value.
    Bounds {
        /// The state.
        state: S,
        /// What the game claims.
        bounds: Bounds,
        /// The value by the plain rules.
        value: Score,
    },
    /// A candidate is not one of the state's moves.
    IllegalCandidate {
        /// The state.
        state: S,
        /// The candidate.
        candidate: M,
    },
    /// The candidates leave out every best move.
    MissedBestMove {
        /// The state.
        state: S,
        /// A move that is better than all the candidates.
        best: M,
    },
    /// Two states share a key but not a verdict, in a game that loops.
    Verdict {
        /// The two states.
        states: [S; 2],
        /// Their verdicts.
        verdicts: [Verdict; 2],
    },
    /// A state's [known verdict](crate::Game::known_verdict) is false.
    KnownVerdict {
        /// The state.
        state: S,
        /// The verdict by the plain rules.
        verdict: Verdict,
    },
    /// A move does not always come at the same place, or does not always have the same result.
    Unrepeatable {
        /// The state.
        state: S,
        /// The move.
        mv: M,
    },
    /// A [`Puzzle`](crate::Puzzle)'s guide overestimates.
    Guide {
        /// The state.
        state: S,
        /// What the guide says is left.
        guess: u64,
        /// The cost of a route from the state.
        cost: u64,
    },
}

impl<S: fmt::Debug, M: fmt::Debug> fmt::Display for Fault<S, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key { states, values } => {
                let ([a, b], [x, y]) = (states, values);
                write!(f, "{a:?} and {b:?} share a key, but are worth {x} and {y}")
            }
            Self::Cycle { ancestor, state } => {
                write!(
                    f,
                    "{state:?} has the key of {ancestor:?}, which leads to it; play may only repeat by whole states, and with no gains"
                )
            }
            Self::Bounds {
                state,
                bounds,
                value,
            } => {
                write!(f, "{state:?} is worth {value}, but its bounds say {bounds}")
            }
            Self::IllegalCandidate { state, candidate } => {
                write!(f, "the candidate {candidate:?} is not a move of {state:?}")
            }
            Self::MissedBestMove { state, best } => {
                write!(f, "no candidate of {state:?} is as good as {best:?}")
            }
            Self::Verdict { states, verdicts } => {
                let ([a, b], [x, y]) = (states, verdicts);
                write!(f, "{a:?} and {b:?} share a key, but are {x} and {y}")
            }
            Self::KnownVerdict { state, verdict } => {
                write!(f, "{state:?} is {verdict}, but its known verdict differs")
            }
            Self::Unrepeatable { state, mv } => {
                write!(f, "the move {mv:?} of {state:?} is not the same each time")
            }
            Self::Guide { state, guess, cost } => {
                write!(
                    f,
                    "{state:?} can be solved for {cost}, but the guide says {guess}"
                )
            }
        }
    }
}
