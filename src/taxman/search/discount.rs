//! How far down the tree conflicts in high layers are preferred, which is best chosen for each board.

use super::tuning::DISCOUNT_GAPS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Discount {
    /// The least gap at which they are.
    pub gap: i64,
}

impl Default for Discount {
    fn default() -> Self {
        Self {
            gap: DISCOUNT_GAPS[0],
        }
    }
}

impl Discount {
    pub(super) fn rival(self) -> Self {
        Self {
            gap: DISCOUNT_GAPS[usize::from(self == Self::default())],
        }
    }

    /// Whether the rivals differ anywhere in a tree of this gap.
    pub(super) fn matters_at(gap: i64) -> bool {
        gap > DISCOUNT_GAPS[0]
    }
}
