//! What a proof of a verdict says of a position.

use std::cmp::Reverse;
use std::fmt;

use super::super::claim::{Points, Turn};
use crate::game::{Game, Step, Verdict};

/// What the prover can force. Each claim implies all those that are less than it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Promise {
    /// Not to have lost after this many moves.
    Lasts(u32),
    LastsForever,
    /// To have won within this many.
    Wins(Reverse<u32>),
}

impl Promise {
    /// The claim that a state bears out with no move played, unless the prover has lost there.
    pub(crate) fn outright<G: Game>(game: &G, state: &G::State, turn: Turn) -> Option<Self> {
        Self::of_ending(turn.finished(game, state))
    }

    /// The same, from what the prover gets if the game is over.
    pub(crate) fn of_ending(points: Option<Points>) -> Option<Self> {
        match points {
            None => Some(Self::Lasts(0)),
            Some(0) => Some(Self::LastsForever),
            Some(points) => (points > 0).then_some(Self::Wins(Reverse(0))),
        }
    }
}

impl fmt::Display for Promise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lasts(moves) => write!(f, "last {moves}"),
            Self::LastsForever => f.write_str("last forever"),
            Self::Wins(Reverse(moves)) => write!(f, "win {moves}"),
        }
    }
}

/// A claim that has to be shown of a state.
#[derive(Clone, Copy)]
pub(crate) struct Need<S> {
    pub(crate) state: S,
    pub(crate) turn: Turn,
    pub(crate) promise: Promise,
}

impl<S: Clone> Need<S> {
    /// What makes a verdict true: first for the player to move, and then for the other.
    pub(crate) fn of_verdict(verdict: Verdict, start: &S) -> impl Iterator<Item = Self> {
        let wins = |moves| Some(Promise::Wins(Reverse(moves)));
        let no_sooner = |moves: u32| moves.checked_sub(1).map(Promise::Lasts);
        let claims = match verdict {
            Verdict::Win(moves) => [wins(moves), no_sooner(moves)],
            Verdict::Loss(moves) => [no_sooner(moves), wins(moves)],
            Verdict::Draw => [Some(Promise::LastsForever); 2],
        };
        let turns = [Turn::Prover, Turn::Opponent].into_iter();
        turns.zip(claims).filter_map(|(turn, promise)| {
            let (state, promise) = (start.clone(), promise?);
            Some(Self {
                state,
                turn,
                promise,
            })
        })
    }

    /// What must hold after `step`, for a claim of at least one move to hold before it.
    pub(crate) fn after(turn: Turn, promise: Promise, step: Step<S>) -> Self {
        Self {
            turn: turn.after(&step),
            promise: match promise {
                Promise::Lasts(moves) => Promise::Lasts(moves - 1),
                Promise::LastsForever => promise,
                Promise::Wins(Reverse(moves)) => Promise::Wins(Reverse(moves - 1)),
            },
            state: step.into_state(),
        }
    }

    pub(crate) fn is_met_outright<G: Game<State = S>>(&self, game: &G) -> bool {
        Promise::outright(game, &self.state, self.turn) >= Some(self.promise)
    }
}
