//! Whether to leave the order of moves to the game. Against a good order, learning only costs time.

use crate::engine::tuning::PASSES_FOR_A_FAILURE;

const FIRST_CREDIT: i64 = 1 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GameOrder {
    /// The game has not yet ranked any moves.
    Unranked,
    Kept {
        credit: i64,
    },
    GivenUp,
}

impl GameOrder {
    #[inline]
    pub(super) fn is_kept(self) -> bool {
        matches!(self, Self::Kept { .. })
    }

    /// Notes that the game has given candidates or ranks.
    pub(super) fn note_ranks(&mut self) {
        if *self == Self::Unranked {
            *self = Self::Kept {
                credit: FIRST_CREDIT,
            };
        }
    }

    /// Notes that a move has passed a test, after so many had failed.
    #[inline]
    pub(super) fn note_pass(&mut self, failures: u32) {
        if let Self::Kept { credit } = self {
            *credit += 1 - PASSES_FOR_A_FAILURE * i64::from(failures);
            if *credit < 0 {
                *self = Self::GivenUp;
            }
        }
    }
}
