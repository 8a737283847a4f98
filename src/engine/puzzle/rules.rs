//! A game seen as a puzzle: what its moves cost, and the user's guess at the rest.

use std::cell::Cell;

use crate::engine::Error;
use crate::engine::move_lists::MoveList;
use crate::game::{Bounds, Game, Link, Ranked, Step};
use crate::limits::Budget;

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

    /// The state after a move, and what has been `spent` by then.
    #[inline(always)]
    pub(super) fn play<G: Game>(
        self,
        game: &G,
        state: &G::State,
        mv: &G::Move,
        spent: u64,
    ) -> Result<(G::State, u64), Error> {
        let Step { next, link } = game.play(state, mv);
        Ok((next, spent.saturating_add(self.of(link)?)))
    }
}

/// The user's guess at the cost left from a state: A*'s h.
pub(super) trait Guide<G: Game>: Fn(&G::State) -> u64 {}

impl<G: Game, H: Fn(&G::State) -> u64> Guide<G> for H {}

/// What use is made of the guide. In each, a guess of [`NEVER`] is believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Guiding {
    /// It is never too high, so the first route that nothing can beat is best.
    Trusted,
    /// It may be too high, and the first route will do.
    Greedy,
    /// It may be too high, and the best routes are wanted, so it is of no other use.
    DeadEndsOnly,
}

#[derive(Clone)]
pub(super) struct Rules<G, H> {
    pub(super) game: G,
    pub(super) costs: Costs,
    pub(super) guide: Option<H>,
    pub(super) guiding: Guiding,
}

impl<G: Game, H: Guide<G>> Rules<G, H> {
    #[inline(always)]
    pub(super) fn guide_says(&self, state: &G::State) -> u64 {
        self.guide.as_ref().map_or(0, |guide| guide(state))
    }

    /// The guess that the search goes by.
    #[inline(always)]
    pub(super) fn guess(&self, state: &G::State) -> u64 {
        match self.guide_says(state) {
            guess if guess != NEVER && self.guiding == Guiding::DeadEndsOnly => 0,
            guess => guess,
        }
    }

    /// The least that the rest of a route from `state` can cost.
    pub(super) fn least_cost(&self, state: &G::State) -> u64 {
        match self.guide_says(state) {
            guess if guess != NEVER && self.guiding != Guiding::Trusted => 0,
            guess => guess,
        }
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

/// One call's view of the puzzle.
pub(super) struct Call<'a, G: Game, H> {
    pub(super) rules: &'a Rules<G, H>,
    pub(super) budget: Budget<'a>,
    pub(super) list: MoveList<G::Move>,
    /// What has been proved of the cost.
    pub(super) told: &'a Cell<Bounds>,
    /// The nodes that a stopped call has paid toward a state's moves.
    pub(super) credit: usize,
}

impl<G: Game, H> Call<'_, G, H> {
    /// Lists a state's moves, and pays a node for each.
    #[inline(always)]
    pub(super) fn moves(&mut self, state: &G::State) -> Result<&[Ranked<G::Move>], Error> {
        let moves = (self.list).list(&self.rules.game, state, 0, &mut self.budget)?;
        self.budget.prepay(moves.len(), &mut self.credit)?;
        Ok(moves)
    }
}
