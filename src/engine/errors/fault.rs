//! What an audit finds.

use crate::game::{Bounds, Game, Score, Verdict};

/// The first fault of a game, if it has any.
pub(crate) type Finding<G> = Option<Fault<<G as Game>::State, <G as Game>::Move>>;

/// A place where a [`Game`] breaks its contract. `S` is its state and `M` its move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum Fault<S, M> {
    /// Two states share a key but not a value.
    #[error("{:?} and {:?} share a key, but are worth {} and {}", .states[0], .states[1], .values[0], .values[1])]
    Key {
        /// The two states.
        states: [S; 2],
        /// Their values.
        values: [Score; 2],
    },
    /// A state has the key of one that it was reached from, in a game where play cannot repeat; or
    /// play can repeat and scores as it does, so that there is no value.
    #[error(
        "{state:?} has the key of {ancestor:?}, which leads to it; play may only repeat by whole states, and with no gains"
    )]
    Cycle {
        /// The earlier state.
        ancestor: S,
        /// The later state.
        state: S,
    },
    /// A state's bounds leave out its value.
    #[error("{state:?} is worth {value}, but its bounds say {bounds}")]
    Bounds {
        /// The state.
        state: S,
        /// What the game claims.
        bounds: Bounds,
        /// The value by the plain rules.
        value: Score,
    },
    /// A candidate is not one of the state's moves.
    #[error("the candidate {candidate:?} is not a move of {state:?}")]
    IllegalCandidate {
        /// The state.
        state: S,
        /// The candidate.
        candidate: M,
    },
    /// The candidates leave out every best move.
    #[error("no candidate of {state:?} is as good as {best:?}")]
    MissedBestMove {
        /// The state.
        state: S,
        /// A move that is better than all the candidates.
        best: M,
    },
    /// Two states share a key but not a verdict. That does no harm to a value.
    #[error("{:?} and {:?} share a key, but are {} and {}", .states[0], .states[1], .verdicts[0], .verdicts[1])]
    Verdict {
        /// The two states.
        states: [S; 2],
        /// Their verdicts.
        verdicts: [Verdict; 2],
    },
    /// Two states share a key but do not [play alike](crate::manual::keys), so that the key changes a
    /// count or a cost, or is not fit for a game with dice. That does no harm to a value or a verdict.
    #[error("{:?} and {:?} share a key, but do not play alike", .states[0], .states[1])]
    Unlike {
        /// The two states.
        states: [S; 2],
    },
    /// A state's [known verdict](crate::Game::known_verdict) is false.
    #[error("{state:?} is {verdict}, but its known verdict differs")]
    KnownVerdict {
        /// The state.
        state: S,
        /// The verdict by the plain rules.
        verdict: Verdict,
    },
    /// A move does not always come at the same place, or does not always have the same result.
    #[error("the move {mv:?} of {state:?} is not the same each time")]
    Unrepeatable {
        /// The state.
        state: S,
        /// The move.
        mv: M,
    },
    /// A [`Puzzle`](crate::Puzzle)'s guide overestimates.
    #[error("{state:?} can be solved for {cost}, but the guide says {guess}")]
    Guide {
        /// The state.
        state: S,
        /// What the guide says is left.
        guess: u64,
        /// The cost of a route from the state.
        cost: u64,
    },
}

impl<S, M> Fault<S, M> {
    /// The same fault, with its states and moves in other types.
    pub(crate) fn map<T, N>(
        self,
        to_state: &dyn Fn(S) -> T,
        to_move: &dyn Fn(M) -> N,
    ) -> Fault<T, N> {
        let pair = |[first, second]: [S; 2]| [to_state(first), to_state(second)];
        match self {
            Self::Key { states, values } => Fault::Key {
                states: pair(states),
                values,
            },
            Self::Cycle { ancestor, state } => Fault::Cycle {
                ancestor: to_state(ancestor),
                state: to_state(state),
            },
            Self::Bounds {
                state,
                bounds,
                value,
            } => Fault::Bounds {
                state: to_state(state),
                bounds,
                value,
            },
            Self::IllegalCandidate { state, candidate } => Fault::IllegalCandidate {
                state: to_state(state),
                candidate: to_move(candidate),
            },
            Self::MissedBestMove { state, best } => Fault::MissedBestMove {
                state: to_state(state),
                best: to_move(best),
            },
            Self::Verdict { states, verdicts } => Fault::Verdict {
                states: pair(states),
                verdicts,
            },
            Self::Unlike { states } => Fault::Unlike {
                states: pair(states),
            },
            Self::KnownVerdict { state, verdict } => Fault::KnownVerdict {
                state: to_state(state),
                verdict,
            },
            Self::Unrepeatable { state, mv } => Fault::Unrepeatable {
                state: to_state(state),
                mv: to_move(mv),
            },
            Self::Guide { state, guess, cost } => Fault::Guide {
                state: to_state(state),
                guess,
                cost,
            },
        }
    }
}
