//! Verdicts as values, so that negamax can search for them.
//!
//! A win in n is worth `ENDED - n`, a draw 0, and a loss in n `n - ENDED`. So a move brings a value
//! one step nearer to 0, and takes a threshold one step further out. A threshold past `ENDED` needs
//! no search, which ends every line, even one that goes round in a circle. A bound is true of its
//! state whatever the path to it.

use super::super::measure::Measure;
use crate::engine::Error;
use crate::engine::listing::Listing;
use crate::game::{Bounds, Game, Link, Score, Sealed, Verdict, is_over};

/// The value of a game that is over and won. It leaves 1 to stand for a win of any length.
pub(super) const ENDED: Score = u32::MAX as Score + 2;

/// Who wins, and how soon.
#[derive(Clone, Copy)]
pub(crate) struct Lengths;

impl Lengths {
    #[cfg(feature = "serde")]
    pub(crate) const ANY: Bounds = Bounds::between(-ENDED, ENDED);

    pub(crate) fn value(verdict: Verdict) -> Score {
        match verdict {
            Verdict::Win(length) => ENDED - Score::from(length),
            Verdict::Draw => 0,
            Verdict::Loss(length) => Score::from(length) - ENDED,
        }
    }

    /// The verdict with this value. For a bound, it is the verdict at that end of the range.
    pub(crate) fn verdict(value: Score) -> Verdict {
        let length = u32::try_from(ENDED - value.abs().min(ENDED)).unwrap_or(u32::MAX);
        match value {
            1.. => Verdict::Win(length),
            0 => Verdict::Draw,
            _ => Verdict::Loss(length),
        }
    }

    /// Whether the test of this threshold looks only so many moves ahead, and can go either way.
    pub(super) fn has_horizon(threshold: Score) -> bool {
        (2..=ENDED).contains(&threshold.max(1 - threshold))
    }
}

impl Measure for Lengths {
    const MAY_REPEAT: bool = true;
    // The candidates keep the value, but perhaps not the fastest win or the slowest loss.
    const LISTING: Listing = Listing::CandidatesFirst;
    const CHOICES: Listing = Listing::Legal;

    #[inline(always)]
    fn bounds<G: Game>(game: &G, state: &G::State) -> Bounds {
        if let Some(verdict) = game.tabulated_verdict(state, Sealed) {
            return Bounds::exact(Self::value(verdict));
        }
        let Bounds { lower, upper } = game.bounds(state);
        Bounds {
            lower: if lower < 0 { -ENDED } else { lower.min(1) },
            upper: if upper > 0 { ENDED } else { upper.max(-1) },
        }
    }

    #[inline(always)]
    fn at_sight<G: Game>(game: &G, state: &G::State, threshold: Score) -> Option<Score> {
        let known = Self::bounds(game, state);
        if let Some(bound) = known.settle(threshold) {
            return Some(bound);
        }
        // At the horizon, all that matters is whether the game is over.
        (threshold.max(1 - threshold) == ENDED).then(|| match is_over(game, state) {
            true => game.final_score(state).signum() * ENDED,
            false => threshold.signum() * (ENDED - 1),
        })
    }

    fn in_points(bounds: Bounds) -> Bounds {
        let Bounds { lower, upper } = bounds;
        Bounds::between(
            if lower < 0 { Score::MIN } else { lower.min(1) },
            if upper > 0 { Score::MAX } else { upper.max(-1) },
        )
    }

    #[inline(always)]
    fn ended(final_score: Score) -> Result<Score, Error> {
        Ok(final_score.signum() * ENDED)
    }

    #[inline(always)]
    fn worth(link: Link, next: Score) -> Result<Score, Error> {
        let value = if link.again { next } else { -next };
        Ok(value - Score::from(value > 1) + Score::from(value < -1))
    }

    #[inline(always)]
    fn threshold(link: Link, threshold: Score) -> Result<Score, Error> {
        if link.gain != 0 {
            return Err(Error::ScoringMove);
        }
        let next = threshold + Score::from(threshold > 1) - Score::from(threshold < 0);
        Ok(if link.again { next } else { 1 - next })
    }
}
