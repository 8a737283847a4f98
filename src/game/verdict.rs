//! Who wins, and in how many moves.

use std::fmt;

use super::Score;

/// How a game ends for the player to move, when the winner hurries and the loser stalls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Verdict {
    /// Won after this many moves, counting both sides'.
    Win(u32),
    /// Lost after this many moves, counting both sides'.
    Loss(u32),
    /// Neither side can force a win: the game ends level or goes on for ever.
    Draw,
}

impl Verdict {
    /// The verdict of a finished game.
    pub(crate) fn ended(final_score: Score) -> Self {
        match final_score {
            1.. => Self::Win(0),
            0 => Self::Draw,
            _ => Self::Loss(0),
        }
    }

    /// The verdict of a move that leads to a state with this one.
    pub(crate) fn before(self, again: bool) -> Self {
        match (self, again) {
            (Self::Win(length), true) | (Self::Loss(length), false) => {
                Self::Win(length.saturating_add(1))
            }
            (Self::Win(length), false) | (Self::Loss(length), true) => {
                Self::Loss(length.saturating_add(1))
            }
            (Self::Draw, _) => Self::Draw,
        }
    }

    /// Lower is better for the player to move.
    pub(crate) fn regret(self) -> i64 {
        match self {
            Self::Win(length) => i64::MIN + i64::from(length),
            Self::Draw => 0,
            Self::Loss(length) => i64::MAX - i64::from(length),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(length) => write!(f, "a win in {length}"),
            Self::Loss(length) => write!(f, "a loss in {length}"),
            Self::Draw => f.write_str("a draw"),
        }
    }
}
