//! Whether to leave the order of moves to the game. Against a good order, learning only costs time.

/// An order is good while fewer than one move fails for this many that pass. Games with no order
/// have from one to five failures for three passes, and those with a specialist's one for ten.
const PASSES_FOR_A_FAILURE: i64 = 4;

const FIRST_CREDIT: i64 = 1 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    /// The game has not yet ranked any moves.
    Unasked,
    Given {
        credit: i64,
    },
    Lost,
}

impl Trust {
    #[inline]
    pub(super) fn is_given(self) -> bool {
        matches!(self, Self::Given { .. })
    }

    /// Notes that the game has given candidates or ranks.
    pub(super) fn note_ranks(&mut self) {
        if *self == Self::Unasked {
            *self = Self::Given {
                credit: FIRST_CREDIT,
            };
        }
    }

    /// Notes that a move has passed a test, after so many had failed.
    #[inline]
    pub(super) fn note_pass(&mut self, failures: u32) {
        if let Self::Given { credit } = self {
            *credit += 1 - PASSES_FOR_A_FAILURE * i64::from(failures);
            if *credit < 0 {
                *self = Self::Lost;
            }
        }
    }
}
