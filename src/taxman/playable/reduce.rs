//! Simplifying the claims once cards have been forced and barred.
//!
//! Every rule keeps the same sets of open cards playable. Call a set of claims *stuck* when each
//! factor that it touches is touched at least twice; peeling fails exactly when there is one.
//!
//! - A claim alone on a factor is in no stuck set, and goes.
//! - A forced claim on one factor can always be that factor's second touch, so both go.
//! - A forced claim on two factors carries a touch from either to the other, so they merge.
//! - A forced claim that shares a factor with just one other is in a stuck set exactly when that
//!   one is, so it is absorbed.
//! - A factor that every claim on it lists twice never frees anything, and goes.

use smallvec::SmallVec;

use super::claims::{Claim, Claims, Factor};
use super::slots::{Slot, Slots};
use crate::taxman::rules::Card;

type List<T> = SmallVec<[T; 8]>;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Hopeless {
    /// This card cannot join the forced ones, and is to be [barred](Reduced::bar).
    Open(Slot),
    /// The forced cards are unplayable by themselves.
    Forced,
}

/// Claims being simplified.
#[derive(Debug)]
pub(crate) struct Reduced {
    /// The factors of each claim.
    factors: Vec<List<Factor>>,
    /// The claims on each factor, as often as they list it.
    claimants: Vec<List<Claim>>,
    forced: Vec<bool>,
    /// Claims that lost all their factors, and so can never peel.
    hopeless: Vec<Claim>,
    unvisited: Vec<Factor>,
}

impl Reduced {
    pub(crate) fn new(claims: &Claims, open: &Slots, chosen: &Slots) -> Self {
        let mut this = Self {
            factors: vec![List::new(); claims.len()],
            claimants: vec![List::new(); claims.factor_count],
            forced: vec![false; claims.len()],
            hopeless: Vec::new(),
            unvisited: (0..claims.factor_count as u32).collect(),
        };
        for claim in (0..claims.len()).map(Claim::at) {
            let (slot, standing) = (claim.slot(), claims.is_standing(claim));
            this.forced[claim] = standing || (chosen.contains(slot) && !open.contains(slot));
            if this.forced[claim] || open.contains(slot) {
                this.factors[claim] = List::from_slice(claims.factors(claim));
                for &factor in claims.factors(claim) {
                    this.claimants[factor as usize].push(claim);
                }
            }
        }
        this
    }

    /// Takes out the claims of an open card.
    pub(crate) fn bar(&mut self, slot: Slot) {
        for claim in Claim::both(slot) {
            self.remove_claim(claim);
        }
    }

    /// Applies the rules to the end, and returns something that can never peel, if anything.
    pub(crate) fn next_hopeless(&mut self) -> Option<Hopeless> {
        while let Some(factor) = self.unvisited.pop() {
            self.visit(factor);
        }
        let claim = self.hopeless.pop()?;
        Some(match self.forced[claim] {
            true => Hopeless::Forced,
            false => Hopeless::Open(claim.slot()),
        })
    }

    /// Whether the card at `slot` can join any playable set.
    pub(crate) fn is_free(&self, slot: Slot) -> bool {
        (Claim::both(slot).iter()).all(|&claim| self.factors[claim].is_empty())
    }

    /// The `open` cards that no best game needs, because a larger one makes the same claim on one
    /// side, and on the other the same or none. The two cannot be played together, and the larger
    /// can always replace the smaller.
    pub(crate) fn dominated(&self, open: &Slots, cards: &[Card]) -> Vec<Slot> {
        // Equal claims have equal digests, so sorting brings them together.
        let digest = |claim: Claim| {
            let mixed =
                |&factor: &Factor| (factor + 1).wrapping_mul(0x9e37_79b9).rotate_left(factor);
            let factors = self.factors[claim].iter();
            factors.map(mixed).fold(0, u32::wrapping_add)
        };
        let mut keys: Vec<u64> = Vec::with_capacity(2 * open.len());
        for claim in open.iter().flat_map(Claim::both) {
            if !self.factors[claim].is_empty() {
                keys.push(u64::from(digest(claim)) << 32 | claim.index() as u64);
            }
        }
        keys.sort_unstable();
        let is_same = |a: Claim, b: Claim| {
            let agrees = |&factor: &Factor| self.listings(a, factor) == self.listings(b, factor);
            self.factors[a].len() == self.factors[b].len() && self.factors[a].iter().all(agrees)
        };
        let mut dominated = Vec::new();
        let by_digest = keys.chunk_by(|a, b| a >> 32 == b >> 32);
        for alike in by_digest.filter(|alike| alike.len() > 1) {
            let claims = alike.iter().map(|&key| Claim::at(key as u32 as usize));
            let is_dominated = |&claim: &Claim| {
                claims.clone().any(|rival| {
                    cards[rival.slot()] > cards[claim.slot()]
                        && is_same(rival, claim)
                        && (self.factors[rival.twin()].is_empty()
                            || is_same(rival.twin(), claim.twin()))
                })
            };
            dominated.extend(claims.clone().filter(is_dominated).map(Claim::slot));
        }
        dominated
    }

    /// The claims of the cards `kept`, renumbered in order, with the forced claims standing.
    pub(crate) fn claims(&self, kept: &Slots) -> Claims {
        let mut renumbered = vec![u32::MAX; self.claimants.len()];
        let mut used = 0;
        let mut claims = Claims::new(kept.len());
        let standing = (0..self.factors.len())
            .map(Claim::at)
            .filter(|&claim| self.forced[claim] && !self.factors[claim].is_empty());
        for claim in kept.iter().flat_map(Claim::both).chain(standing) {
            claims.push(self.factors[claim].iter().map(|&factor| {
                let number = &mut renumbered[factor as usize];
                if *number == u32::MAX {
                    *number = used;
                    used += 1;
                }
                *number
            }));
        }
        claims
    }

    /// Applies a rule at `factor`, if one fits.
    fn visit(&mut self, factor: Factor) {
        let is_forced = |claim: Claim| self.forced[claim];
        let claimants = self.claimants[factor as usize].as_slice();
        match *claimants {
            [] => return,
            [claim] => return drop(self.remove_claim(claim)),
            [a, b] if a != b && is_forced(a) => return self.absorb(a, b, factor),
            [a, b] if a != b && is_forced(b) => return self.absorb(b, a, factor),
            _ => {}
        }
        let mut frees_something = false;
        for &claim in claimants {
            frees_something = frees_something || self.listings(claim, factor) == 1;
            if !is_forced(claim) {
                continue;
            }
            match *self.factors[claim] {
                [_] => {
                    self.remove_claim(claim);
                    return self.remove_factor(factor);
                }
                [a, b] if a != b => {
                    self.remove_claim(claim);
                    return self.merge(a, b);
                }
                _ => {}
            }
        }
        if !frees_something {
            self.remove_factor(factor);
        }
    }

    fn absorb(&mut self, forced: Claim, into: Claim, shared: Factor) {
        for factor in self.remove_claim(forced) {
            if factor != shared {
                self.add(into, factor);
            }
        }
        self.remove_factor(shared);
    }

    fn merge(&mut self, a: Factor, b: Factor) {
        let crowd = |factor: Factor| self.claimants[factor as usize].len();
        let (from, into) = if crowd(a) < crowd(b) { (a, b) } else { (b, a) };
        for claim in std::mem::take(&mut self.claimants[from as usize]) {
            self.factors[claim].retain(|factor| *factor != from);
            self.add(claim, into);
        }
    }

    fn add(&mut self, claim: Claim, factor: Factor) {
        if self.listings(claim, factor) < 2 {
            self.factors[claim].push(factor);
            self.claimants[factor as usize].push(claim);
        }
    }

    fn listings(&self, claim: Claim, factor: Factor) -> usize {
        let factors = &self.factors[claim];
        factors.iter().filter(|&&listed| listed == factor).count()
    }

    fn remove_claim(&mut self, claim: Claim) -> List<Factor> {
        let factors = std::mem::take(&mut self.factors[claim]);
        for &factor in &factors {
            let claimants = &mut self.claimants[factor as usize];
            if let Some(at) = claimants.iter().position(|&other| other == claim) {
                claimants.swap_remove(at);
            }
            self.unvisited.push(factor);
        }
        factors
    }

    fn remove_factor(&mut self, factor: Factor) {
        for claim in std::mem::take(&mut self.claimants[factor as usize]) {
            let factors = &mut self.factors[claim];
            if let Some(at) = factors.iter().position(|&other| other == factor) {
                factors.swap_remove(at);
            }
            match factors.first() {
                Some(&other) => self.unvisited.push(other),
                None => self.hopeless.push(claim),
            }
        }
    }
}
