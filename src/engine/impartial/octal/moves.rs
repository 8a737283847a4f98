//! The options of a heap, however large, that have one nimber.

/// Options with one nimber that take one amount.
pub(super) enum Family {
    /// A single option, which leaves these heaps.
    One(Vec<u64>),
    /// The splits of `rest` whose smaller part is `first`, or above it by a multiple of `step`.
    Splits { rest: u64, first: u64, step: u64 },
}

impl Family {
    pub(super) fn count(&self) -> u64 {
        match *self {
            Self::One(_) => 1,
            Self::Splits { rest, first, step } => (rest / 2 - first) / step + 1,
        }
    }

    /// What the option with this number leaves.
    pub(super) fn parts(&self, number: u64) -> Vec<u64> {
        match *self {
            Self::One(ref parts) => parts.clone(),
            Self::Splits { rest, first, step } => {
                let smaller = first + number * step;
                vec![smaller, rest - smaller]
            }
        }
    }
}
