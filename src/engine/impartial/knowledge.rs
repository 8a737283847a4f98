//! What is known of one position, and what is asked.

use super::Nimber;

/// The nimbers from this one up share a bit of [`Possible`], and are found without pruning.
pub(super) const LARGE: u32 = 31;

/// The nimbers that a position may still have, a bit for each.
///
/// A nimber that is missing below the highest present is always that of some option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Possible(pub(super) u32);

impl Possible {
    pub(super) const ANY: Self = Self(u32::MAX);

    pub(super) fn contains(self, small: u8) -> bool {
        self.0 >> small & 1 == 1
    }

    /// The nimber, if only one is left.
    pub(super) fn only(self) -> Option<Nimber> {
        let least = self.least().filter(|_| self.0.is_power_of_two());
        least.map(|least| Nimber(least.into()))
    }

    /// The least nimber left, unless that is large or none is left.
    pub(super) fn least(self) -> Option<u8> {
        let least = self.0.trailing_zeros();
        (least < LARGE).then_some(least as u8)
    }

    pub(super) fn count_below(self, small: u8) -> u32 {
        (self.0 & !(u32::MAX << small)).count_ones()
    }

    pub(super) fn any_above(self, small: u8) -> bool {
        self.0 >> small > 1
    }

    /// Notes that an option has this nimber, so that the position does not.
    pub(super) fn exclude(&mut self, Nimber(reached): Nimber) {
        if reached < LARGE {
            self.0 &= !(1 << reached);
        }
    }

    /// Notes that no option has this nimber, so that the position's is no higher.
    pub(super) fn cap(&mut self, missing: u8) {
        self.0 &= (2 << missing) - 1;
    }

    /// Notes that only so many options are unsolved, each of which can exclude one nimber.
    pub(super) fn cap_by_count(&mut self, unsolved: usize) {
        if unsolved < LARGE as usize {
            let beyond = (0..=unsolved).fold(self.0, |bits, _| bits & bits.wrapping_sub(1));
            self.0 ^= beyond;
        }
    }
}

/// What is asked about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// Its nimber.
    Nimber,
    /// Whether it has this small nimber: whether it and a Nim heap of that size are together lost.
    Couple(u8),
    /// Only what one look at its options shows.
    Glance,
}

impl Goal {
    /// The least work that shows whether a position has this nimber.
    pub(super) fn test(Nimber(nimber): Nimber) -> Self {
        match nimber {
            ..LARGE => Self::Couple(nimber as u8),
            _ => Self::Nimber,
        }
    }
}

/// A position whose nimber is not yet known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Unsolved {
    pub(super) possible: Possible,
    /// How many different options were unsolved when last counted, or 0 if they never were.
    pub(super) breadth: u8,
    /// How many times a search of it has begun.
    pub(super) visits: u8,
}

impl Unsolved {
    pub(super) const NEW: Self = Self {
        possible: Possible::ANY,
        breadth: 0,
        visits: 0,
    };

    /// Whether enough is known to meet `goal`.
    pub(super) fn meets(self, goal: Goal) -> bool {
        match goal {
            Goal::Nimber => false,
            Goal::Couple(heap) => !self.possible.contains(heap),
            Goal::Glance => self.breadth > 0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Knowledge {
    Solved(Nimber),
    Unsolved(Unsolved),
}
