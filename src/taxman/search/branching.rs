//! Choosing the unplayable set to branch on.

use smallvec::SmallVec;

use super::discount::Discount;
use super::kernel::Kernel;
use super::noise::Noise;
use super::tuning::{
    BLUR, CONFLICTS_KEPT, GAP_PER_TRY, LAYER_DISCOUNT, LITTLE_WORK, MOST_TRIES, PRICE_SCALE,
    WIDE_GAP, WIDE_GAP_PER_TRY,
};
use crate::taxman::playable::{Claim, Peeler, Side, Slot, Slots};

/// Chosen cards that cannot all be played, together with the chosen cards that are not live.
#[derive(Clone, Debug)]
pub(super) struct Conflict {
    pub slots: SmallVec<[Slot; 12]>,
    /// The layer of the factors that they compete for.
    layer: u8,
    /// A guess at the size of its branches together, as a share of the node's.
    work: f32,
}

impl Conflict {
    /// Playable cards that are not to be all picked again.
    pub(super) fn against_repeating(slots: &Slots) -> Self {
        Self {
            slots: slots.iter().collect(),
            layer: 0,
            work: 0.0,
        }
    }

    /// The same conflict in a kernel shrunk to the slots `kept`, unless it is settled there.
    pub(super) fn restricted(&self, chosen: &Slots, kept: &Slots) -> Option<Self> {
        let mut smaller = self.among(chosen, kept)?;
        for slot in &mut smaller.slots {
            *slot = kept.rank(*slot);
        }
        Some(smaller)
    }

    /// This conflict with no branch left, if none of its cards can be barred any more.
    pub(super) fn if_settled(&self, chosen: &Slots, live: &Slots) -> Option<Self> {
        let is_settled = self.slots.iter().all(|&slot| !live.contains(slot));
        is_settled.then(|| self.among(chosen, live)).flatten()
    }

    fn among(&self, chosen: &Slots, live: &Slots) -> Option<Self> {
        let slots = self.slots.iter().copied();
        (slots.clone().all(|slot| chosen.contains(slot))).then(|| Self {
            slots: slots.filter(|&slot| live.contains(slot)).collect(),
            ..*self
        })
    }

    fn rated(mut self, prices: &[i32], gap: i64, discount: Discount) -> Self {
        self.work = self.slots.iter().map(|&slot| work(prices[slot], gap)).sum();
        if gap >= discount.gap {
            self.work = (3..self.layer).fold(self.work, |work, _| LAYER_DISCOUNT * work);
        }
        self
    }
}

/// The work space for choosing conflicts.
#[derive(Clone, Debug, Default)]
pub(super) struct Brancher {
    pub discount: Discount,
    peeler: Peeler,
    noise: Noise,
    suspects: Vec<Claim>,
    order: Vec<u64>,
    kept: Vec<Claim>,
}

impl Brancher {
    /// The best few conflicts, best first, among those `inherited` from the parent and some new
    /// ones. None if the chosen cards are playable.
    pub(super) fn conflicts(
        &mut self,
        kernel: &Kernel,
        live: &Slots,
        inherited: &[Conflict],
        prices: &[i32],
        gap: i64,
    ) -> Vec<Conflict> {
        let chosen = kernel.state.chosen();
        let standing = |conflict: &Conflict| conflict.among(&chosen, live);
        let rated = |conflict: Conflict| conflict.rated(prices, gap, self.discount);
        let mut found: Vec<Conflict> = inherited.iter().filter_map(standing).map(rated).collect();
        let is_good = |conflict: &Conflict| conflict.work <= LITTLE_WORK;

        if !found.iter().any(is_good) && !self.peeler.peels(&kernel.claims, &chosen) {
            self.suspect(&live.and(&chosen));
            let tries = (1 + gap / GAP_PER_TRY + (gap - WIDE_GAP).max(0) / WIDE_GAP_PER_TRY)
                .min(MOST_TRIES);
            for _ in 0..tries {
                self.minimise(kernel, prices, if found.is_empty() { 0 } else { BLUR });
                let conflict = self.last_conflict(kernel).rated(prices, gap, self.discount);
                let is_enough = is_good(&conflict);
                if found.iter().all(|other| other.work != conflict.work) {
                    found.push(conflict);
                }
                if is_enough {
                    break;
                }
            }
        }
        found.sort_by(|a, b| a.work.total_cmp(&b.work));
        found.truncate(CONFLICTS_KEPT);
        found
    }

    /// The open cards that are not live, and without which `conflict` would be playable.
    pub(super) fn support(
        &mut self,
        kernel: &Kernel,
        live: &Slots,
        conflict: &Conflict,
    ) -> SmallVec<[Slot; 16]> {
        let mut cards = kernel.state.chosen().without(live);
        let implied = cards.and(kernel.state.open());
        for &slot in &conflict.slots {
            cards.flip(slot);
        }
        let peels = self.peeler.peels(&kernel.claims, &cards);
        debug_assert!(!peels, "a conflict is unplayable");
        self.suspect(&implied);
        let suspects = self.suspects.iter().copied();
        (self.peeler).conflict(&kernel.claims, suspects, &mut self.kept);
        self.kept.iter().map(|claim| claim.slot()).collect()
    }

    fn suspect(&mut self, slots: &Slots) {
        self.suspects.clear();
        for slot in slots.iter() {
            let is_stuck = |&claim: &Claim| self.peeler.is_stuck(claim);
            self.suspects
                .extend(Claim::both(slot).into_iter().filter(is_stuck));
        }
    }

    /// Drops the suspects that a conflict can do without, cheapest first, which leaves those whose
    /// branches are small.
    fn minimise(&mut self, kernel: &Kernel, prices: &[i32], blur: u32) {
        let mut rank = |claim: Claim| prices[claim.slot()] as u32 + self.noise.below(blur);
        let key = |&claim: &Claim| u64::from(rank(claim)) << 32 | claim.index() as u64;
        self.order.clear();
        self.order.extend(self.suspects.iter().map(key));
        self.order.sort_unstable();
        let order = self.order.iter().map(|&key| Claim::at(key as u32 as usize));
        self.peeler.conflict(&kernel.claims, order, &mut self.kept);
    }

    fn last_conflict(&self, kernel: &Kernel) -> Conflict {
        let layer_of_factors = |claim: &Claim| {
            let layer = kernel.state.layer(claim.slot());
            layer - u8::from(claim.side() == Side::paying(layer))
        };
        Conflict {
            slots: self.kept.iter().map(|claim| claim.slot()).collect(),
            layer: self.kept.first().map_or(0, layer_of_factors),
            work: 0.0,
        }
    }
}

/// A guess at the size of a branch, as a share of its parent's. Trees shrink about exponentially
/// with the gap; a power stands in for that so that every machine rounds alike.
pub(super) fn work(price: i32, gap: i64) -> f32 {
    if i64::from(price) >= gap {
        return 0.0;
    }
    let base = 1.0 + price as f32 / (8.0 * PRICE_SCALE);
    (0..3).fold(1.0 / base, |power, _| power * power)
}
