//! A game seen as a puzzle: what its moves cost, and the user's guess at the rest.

use crate::engine::Error;
use crate::game::{Game, Link, Step};

/// Stands for the cost of a route that does not exist, or whose cost does not fit.
pub(super) const NEVER: u64 = u64::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) enum Costs {
    OneEach,
    MinusGain,
}

impl Costs {
    #[inline(always)]
    pub(super) fn of(self, link: Link) -> Result<u64, Error> {
        match (self, link.gain) {
            _ if !link.again => Err(Error::TurnPasses),
            (Self::OneEach, _) => Ok(1),
            (Self::MinusGain, gain @ 1..) => Err(Error::GainingMove { gain }),
            (Self::MinusGain, gain) => Ok(gain.unsigned_abs()),
        }
    }

    /// The state after a move, and the move's cost.
    #[inline(always)]
    pub(super) fn play<G: Game>(
        self,
        game: &G,
        state: &G::State,
        mv: &G::Move,
    ) -> Result<(G::State, u64), Error> {
        let Step { next, link } = game.play(state, mv);
        Ok((next, self.of(link)?))
    }
}

#[derive(Clone)]
pub(super) struct Rules<G, H> {
    pub(super) game: G,
    pub(super) costs: Costs,
    pub(super) guide: Option<H>,
}

impl<G: Game, H: Fn(&G::State) -> u64> Rules<G, H> {
    #[inline(always)]
    pub(super) fn guess(&self, state: &G::State) -> u64 {
        self.guide.as_ref().map_or(0, |guide| guide(state))
    }

    /// The least that a route can cost that has `spent` this much to reach `state`: A*'s f, given
    /// its g. Notes in `overflowed` if that is too much to tell.
    #[inline(always)]
    pub(super) fn floor(&self, state: &G::State, spent: u64, overflowed: &mut bool) -> u64 {
        let guess = self.guess(state);
        let floor = spent.saturating_add(guess);
        if floor == NEVER && guess != NEVER {
            *overflowed = true;
        }
        floor
    }

    /// Whether a state that has no moves is a solution.
    #[inline]
    pub(super) fn is_solved(&self, state: &G::State) -> bool {
        self.game.final_score(state) > 0
    }
}
