//! What each pick needs of the factors.
//!
//! A picked card makes one *claim* on each side: on its maximal factors, and on itself, since it
//! can no longer pay for another. A claim peels when some factor has no other claim on it, and a
//! set is playable when all its claims peel. A *standing* claim belongs to no slot: it is left
//! behind by a forced card that a kernel no longer lists.

use super::Slot;
use crate::taxman::rules::{Card, Position};

/// The factors of the even layers, or those of the odd layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Even,
    Odd,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Even, Self::Odd];

    /// The side that holds the maximal factors of a card in `layer`.
    pub(crate) fn paying(layer: u8) -> Self {
        Self::BOTH[usize::from(layer + 1) % 2]
    }

    #[inline(always)]
    pub(crate) fn other(self) -> Self {
        Self::BOTH[self.index() ^ 1]
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self as usize
    }
}

/// A slot's claim on one side, or a standing claim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Claim(u32);

impl Claim {
    pub(crate) fn new(slot: Slot, side: Side) -> Self {
        Self::at(2 * slot.index() + side.index())
    }

    pub(crate) fn both(slot: Slot) -> [Self; 2] {
        [Self::new(slot, Side::Even), Self::new(slot, Side::Odd)]
    }

    /// Whose claim it is, unless it is a standing one.
    pub(crate) fn slot(self) -> Slot {
        Slot::at(self.index() / 2)
    }

    pub(crate) fn side(self) -> Side {
        Side::BOTH[self.index() % 2]
    }

    /// The same slot's claim on the other side.
    pub(crate) fn twin(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline(always)]
    pub(crate) fn at(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A factor's number. On a whole board it is the card; a kernel merges and renumbers them.
pub(crate) type Factor = u32;

/// The factors under each claim. A factor listed twice can block others but never frees the claim,
/// and a claim with no factors blocks nothing.
#[derive(Clone, Debug)]
pub(crate) struct Claims {
    starts: Vec<u32>,
    factors: Vec<Factor>,
    slots: usize,
    pub(super) factor_count: usize,
}

impl Claims {
    /// No claims yet: push two for each of the `slots`, then the standing ones.
    pub(crate) fn new(slots: usize) -> Self {
        let mut starts = Vec::with_capacity(2 * slots + 1);
        starts.push(0);
        Self {
            starts,
            factors: Vec::with_capacity(4 * slots),
            slots,
            factor_count: 0,
        }
    }

    /// The claims of `cards`, one slot each, on the table of `position`.
    pub(crate) fn of(position: &Position, cards: &[Card]) -> Self {
        let mut claims = Self::new(cards.len());
        for &card in cards {
            let paying = Side::paying(position.layer(card));
            for side in Side::BOTH {
                if side == paying {
                    claims.push(position.payers(card));
                } else {
                    claims.push([card]);
                }
            }
        }
        claims
    }

    pub(crate) fn push(&mut self, factors: impl IntoIterator<Item = Factor>) {
        let start = self.factors.len();
        self.factors.extend(factors);
        let highest = self.factors[start..].iter().max();
        self.factor_count =
            (self.factor_count).max(highest.map_or(0, |&factor| factor as usize + 1));
        self.starts.push(self.factors.len() as u32);
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(crate) fn factors(&self, claim: Claim) -> &[Factor] {
        &self.factors[self.starts[claim] as usize..self.starts[claim.index() + 1] as usize]
    }

    pub(crate) fn standing(&self) -> impl Iterator<Item = Claim> + use<> {
        (2 * self.slots..self.len()).map(Claim::at)
    }

    pub(crate) fn is_standing(&self, claim: Claim) -> bool {
        claim.index() >= 2 * self.slots
    }
}
