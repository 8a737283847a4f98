//! What a proof says of a position, and on what grounds.

use std::fmt;

use crate::game::{Bounds, Game, Score, Step, is_over};

/// What a proof relies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trust {
    /// Only [`moves`](Game::moves), [`play`](Game::play), [`final_score`](Game::final_score) and
    /// the equality of states.
    #[default]
    Rules,
    /// Also [`key`](Game::key) and [`bounds`](Game::bounds). If either is wrong, so may the
    /// result be.
    Hooks,
}

impl Trust {
    /// Whether two states are one position.
    #[inline]
    pub(super) fn is_same<G: Game>(self, game: &G, one: &G::State, other: &G::State) -> bool {
        match self {
            Self::Rules => one == other,
            Self::Hooks => game.key(one) == game.key(other),
        }
    }
}

impl fmt::Display for Trust {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rules => "by the rules alone",
            Self::Hooks => "taking the game's key and bounds on trust",
        })
    }
}

/// Net points for the prover. Wide enough for the gains of any line that can be held.
pub(super) type Points = i128;

/// Who is to move: the player whose strategy this is, or the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Turn {
    Prover,
    Opponent,
}

impl Turn {
    /// What the mover's `score` is to the prover.
    #[inline]
    pub(super) fn points(self, score: Score) -> Points {
        match self {
            Self::Prover => Points::from(score),
            Self::Opponent => -Points::from(score),
        }
    }

    #[inline]
    pub(super) fn after<S>(self, step: &Step<S>) -> Self {
        match (self == Self::Prover) == step.is_again() {
            true => Self::Prover,
            false => Self::Opponent,
        }
    }

    /// The least that the game's bounds give the prover, unless that end is open.
    #[inline]
    pub(super) fn bounded<G: Game>(self, game: &G, state: &G::State) -> Option<Points> {
        self.least_within(game.bounds(state))
    }

    #[inline]
    fn least_within(self, bounds: Bounds) -> Option<Points> {
        let least = self.points(match self {
            Self::Prover => bounds.lower(),
            Self::Opponent => bounds.upper(),
        });
        (least > -Points::from(Score::MAX)).then_some(least)
    }

    /// What the prover gets, if the game is over.
    #[inline]
    pub(super) fn finished<G: Game>(self, game: &G, state: &G::State) -> Option<Points> {
        is_over(game, state).then(|| self.points(game.final_score(state)))
    }
}

/// That the prover gets at least `need` from `state` on.
#[derive(Clone, Copy)]
pub(super) struct Claim<S> {
    pub(super) state: S,
    pub(super) turn: Turn,
    pub(super) need: Points,
}

impl<S> Claim<S> {
    /// What must hold after `step`, for a claim of `need` to hold before it.
    #[inline]
    pub(super) fn after(turn: Turn, need: Points, step: Step<S>) -> Self {
        Self {
            turn: turn.after(&step),
            need: need - turn.points(step.gain()),
            state: step.into_state(),
        }
    }

    /// By how much the game's bounds pass the need, if they meet it.
    #[inline]
    pub(super) fn spare_by_bounds<G: Game<State = S>>(&self, game: &G) -> Option<Points> {
        self.spare_within(game.bounds(&self.state))
    }

    /// By how much these bounds on its state pass the need, if they meet it.
    #[inline]
    pub(super) fn spare_within(&self, bounds: Bounds) -> Option<Points> {
        let spare = self.turn.least_within(bounds)? - self.need;
        (spare >= 0).then_some(spare)
    }
}

/// What a whole file claims of the value of its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Statement {
    Value(Score),
    AtLeast(Score),
    AtMost(Score),
}

impl Statement {
    /// The claim of each strategy, in the file's order.
    pub(super) fn claims<S: Clone>(self, start: &S) -> impl Iterator<Item = Claim<S>> {
        let (Self::Value(score) | Self::AtLeast(score) | Self::AtMost(score)) = self;
        let turns: &[Turn] = match self {
            Self::Value(_) => &[Turn::Prover, Turn::Opponent],
            Self::AtLeast(_) => &[Turn::Prover],
            Self::AtMost(_) => &[Turn::Opponent],
        };
        turns.iter().map(move |&turn| Claim {
            state: start.clone(),
            turn,
            need: turn.points(score),
        })
    }
}
