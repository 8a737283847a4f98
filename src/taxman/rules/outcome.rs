//! What a solve returns.

use std::fmt;

use super::Position;
use crate::limits::Stop;

/// The best whole game that a [`Solver`](crate::taxman::Solver) found, and a proved upper bound.
///
/// After [`solve_from`](crate::taxman::Solver::solve_from), the game starts with the position's picks, and
/// the bound is on the games that do. `Display` shows the game and says whether it is proved.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Outcome {
    pub(crate) game: Position,
    pub(crate) upper_bound: u64,
    pub(crate) nodes: u64,
    pub(crate) stop: Option<Stop>,
}

impl Outcome {
    /// The number of cards dealt.
    #[must_use]
    pub fn n(&self) -> u32 {
        self.game.n()
    }

    /// The player's total in the best game found.
    #[must_use]
    pub fn score(&self) -> u64 {
        self.game.score()
    }

    /// The taxman's total in that game, with the cards left over at the end.
    #[must_use]
    pub fn tax(&self) -> u64 {
        self.game.tax()
    }

    /// The picks of that game, in playing order.
    #[must_use]
    pub fn picks(&self) -> &[u32] {
        self.game.picks()
    }

    /// A score that no game beats.
    #[must_use]
    pub fn upper_bound(&self) -> u64 {
        self.upper_bound
    }

    /// Whether the game reaches the bound, which proves it optimal.
    #[must_use]
    pub fn is_optimal(&self) -> bool {
        self.score() == self.upper_bound
    }

    /// How many nodes the search visited.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The limit that stopped the search, or its certificate. `None` if it did all that it was asked.
    #[must_use]
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.game)?;
        if self.is_optimal() {
            return write!(f, "proved optimal");
        }
        let bound = format!("no game scores more than {}", self.upper_bound);
        write!(f, "best found, not proved optimal: {bound}")
    }
}

impl From<Outcome> for Position {
    fn from(outcome: Outcome) -> Self {
        outcome.game
    }
}

impl AsRef<Position> for Outcome {
    fn as_ref(&self) -> &Position {
        &self.game
    }
}
