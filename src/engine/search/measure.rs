//! What a search takes the value of a state to be.

use crate::engine::Error;
use crate::engine::listing::Listing;
use crate::game::{Bounds, Game, Link, Score, is_finite};

/// A way to value states, such that a state is worth the most that one of its moves is.
pub(crate) trait Measure {
    /// Whether a line may come back to a state. If so, something else must bring it to an end.
    const MAY_REPEAT: bool;

    /// The moves to search. A best one is sure to be among them.
    const LISTING: Listing;

    /// The moves of which the first best one is *the* best move.
    const CHOICES: Listing;

    /// What the game itself says of a state's value.
    fn bounds<G: Game>(game: &G, state: &G::State) -> Bounds;

    /// A bound that decides a state's test without the table or a search, if there is one.
    #[inline(always)]
    fn at_sight<G: Game>(game: &G, state: &G::State, threshold: Score) -> Option<Score> {
        Self::bounds(game, state).settle(threshold)
    }

    /// What bounds on this measure show of the score to come.
    fn in_points(bounds: Bounds) -> Bounds;

    /// The value of a finished game.
    fn ended(final_score: Score) -> Result<Score, Error>;

    /// The value of a move to a state of the value `next`.
    fn worth(link: Link, next: Score) -> Result<Score, Error>;

    /// The threshold to test the next state against, to learn if a move reaches `threshold`: after
    /// `again` it does if the next state does, and otherwise if the next state does not.
    fn threshold(link: Link, threshold: Score) -> Result<Score, Error>;
}

/// The net score still to come.
#[derive(Clone, Copy)]
pub(crate) struct Points;

impl Measure for Points {
    const MAY_REPEAT: bool = false;
    const LISTING: Listing = Listing::Searched;
    const CHOICES: Listing = Listing::Searched;

    #[inline(always)]
    fn bounds<G: Game>(game: &G, state: &G::State) -> Bounds {
        game.bounds(state)
    }

    fn in_points(bounds: Bounds) -> Bounds {
        bounds
    }

    #[inline(always)]
    fn ended(final_score: Score) -> Result<Score, Error> {
        (is_finite(final_score).then_some(final_score)).ok_or(Error::Overflow)
    }

    #[inline(always)]
    fn worth(link: Link, next: Score) -> Result<Score, Error> {
        link.value(next).ok_or(Error::Overflow)
    }

    #[inline(always)]
    fn threshold(link: Link, threshold: Score) -> Result<Score, Error> {
        Ok(link.threshold(threshold))
    }
}
