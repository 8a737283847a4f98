//! What a search takes the value of a state to be: the score to come, or the distance to mate.
//!
//! By *distance to mate*, a win in n is worth `MATE - n`, a draw 0, and a loss in n `n - MATE`. So a
//! move brings a value one step nearer to 0, and takes a threshold one step further out. A
//! threshold past `MATE` needs no search, which ends every line, even one that goes round a cycle.
//! A bound is true of its state whatever the path to it.

use std::mem::needs_drop;

use super::Error;
use crate::game::{Bounds, Game, Link, Score, Verdict, is_finite, is_over};

/// The value of a game that is over and won. It leaves 1 to stand for a win of any length.
pub(crate) const MATE: Score = u32::MAX as Score + 2;

/// A way to value states, such that a state is worth the most that one of its moves is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Points,
    /// A game is won by a final score of at least `stake`, and drawn by a smaller one.
    Distance {
        stake: Score,
    },
}

impl Verdict {
    pub(crate) fn distance(self) -> Score {
        match self {
            Self::Win(length) => MATE - Score::from(length),
            Self::Draw => 0,
            Self::Loss(length) => Score::from(length) - MATE,
        }
    }

    /// The verdict with this value. For a bound, it is the verdict at that end of the range.
    pub(crate) fn at_distance(value: Score) -> Self {
        let length = u32::try_from(MATE - value.abs().min(MATE)).unwrap_or(u32::MAX);
        match value {
            1.. => Self::Win(length),
            0 => Self::Draw,
            _ => Self::Loss(length),
        }
    }
}

impl Measure {
    /// That of a [`Verdict`].
    pub(crate) const VERDICT: Self = Self::Distance { stake: 1 };

    /// The least final score that is a win.
    pub(crate) fn stake(self) -> u64 {
        match self {
            Self::Points => 1,
            Self::Distance { stake } => stake.unsigned_abs(),
        }
    }

    /// A distance takes no account of points.
    pub(crate) fn allows(self, link: Link) -> Result<(), Error> {
        match self == Self::Points || link.gain == 0 {
            true => Ok(()),
            false => Err(Error::ScoringMove),
        }
    }

    /// The value of the state after a move that is worth `value`.
    pub(crate) fn after(self, link: Link, value: Score) -> Result<Score, Error> {
        let next = match self {
            Self::Points if link.again => value.checked_sub(link.gain),
            Self::Points => link.gain.checked_sub(value),
            Self::Distance { .. } if link.again => Some(value + value.signum()),
            Self::Distance { .. } => Some(-value - value.signum()),
        };
        next.filter(|&next| is_finite(next)).ok_or(Error::Overflow)
    }

    /// Every value that there is.
    pub(crate) fn range(self) -> Bounds {
        match self {
            Self::Points => Bounds::ANY,
            Self::Distance { .. } => Bounds::between(-MATE, MATE),
        }
    }

    /// What the game itself says of a state's value.
    #[inline(always)]
    pub(crate) fn bounds<G: Game>(self, game: &G, state: &G::State) -> Bounds {
        self.by_hooks(|| game.known_verdict(state), || game.bounds(state))
    }

    /// What a game's `known_verdict` and `bounds` say of a state's value.
    #[inline(always)]
    pub(crate) fn by_hooks(
        self,
        known_verdict: impl FnOnce() -> Option<Verdict>,
        bounds: impl FnOnce() -> Bounds,
    ) -> Bounds {
        let Self::Distance { stake } = self else {
            return bounds();
        };
        if let Some(verdict) = known_verdict().filter(|_| stake == 1) {
            return Bounds::exact(verdict.distance());
        }
        let Bounds { lower, upper } = bounds();
        let end = |score: Score| match score <= -stake {
            true => -MATE,
            false => Score::from(score >= stake),
        };
        Bounds::between(end(lower), -end(upper.saturating_neg()))
    }

    /// A bound that decides a state's test without the table or a search, if there is one.
    #[inline(always)]
    pub(crate) fn at_sight<G: Game>(
        self,
        game: &G,
        state: &G::State,
        threshold: Score,
    ) -> Option<Score> {
        let bound = self.bounds(game, state).settle(threshold);
        match self {
            // At the horizon, all that matters is whether the game is over.
            Self::Distance { .. } if bound.is_none() && threshold.max(1 - threshold) == MATE => {
                // Lending a copy lets the state itself stay in registers on the usual path.
                let copy = (!needs_drop::<G::State>()).then(|| state.clone());
                let state = copy.as_ref().unwrap_or(state);
                match is_over(game, state) {
                    true => self.ended(game.final_score(state)).ok(),
                    false => Some(threshold.signum() * (MATE - 1)),
                }
            }
            _ => bound,
        }
    }

    /// What bounds on this measure show of the score to come.
    pub(crate) fn in_points(self, bounds: Bounds) -> Bounds {
        let Self::Distance { stake } = self else {
            return bounds;
        };
        let end = |value: Score| match value {
            1.. => stake,
            0 => 1 - stake,
            _ => -Score::MAX,
        };
        Bounds::between(end(bounds.lower), -end(-bounds.upper))
    }

    /// The value of a finished game.
    #[inline(always)]
    pub(crate) fn ended(self, score: Score) -> Result<Score, Error> {
        match self {
            Self::Points => (is_finite(score).then_some(score)).ok_or(Error::Overflow),
            Self::Distance { stake } if score.saturating_abs() < stake => Ok(0),
            Self::Distance { .. } => Ok(score.signum() * MATE),
        }
    }

    /// The value of a move to a state of the value `next`.
    #[inline(always)]
    pub(crate) fn worth(self, link: Link, next: Score) -> Result<Score, Error> {
        if self == Self::Points {
            return link.value(next).ok_or(Error::Overflow);
        }
        let value = if link.again { next } else { -next };
        Ok(value - Score::from(value > 1) + Score::from(value < -1))
    }

    /// The threshold to test the next state against, to learn if a move reaches `threshold`: after
    /// `again` it does if the next state does, and otherwise if the next state does not.
    #[inline(always)]
    pub(crate) fn threshold(self, link: Link, threshold: Score) -> Result<Score, Error> {
        if self == Self::Points {
            return Ok(link.threshold(threshold));
        } else if link.gain != 0 {
            return Err(Error::ScoringMove);
        }
        let next = threshold + Score::from(threshold > 1) - Score::from(threshold < 0);
        Ok(if link.again { next } else { 1 - next })
    }
}
