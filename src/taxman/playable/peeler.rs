//! Peeling, and finding the claims that block it.

use super::claims::{Claim, Claims, Factor};
use super::slots::Slots;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Gone,
    Stuck,
    /// Stuck, and everything else would peel without it.
    Essential,
}

/// The stuck claims on a factor: how many in the low half, and the sum of their numbers in the
/// high half, which names the claim when only one is left.
type Load = u64;

/// A load that never falls to one claim.
const BLOCKED: Load = 2;

fn load_of(claim: Claim) -> Load {
    (claim.index() as Load) << 32 | 1
}

fn sole_claim(load: Load) -> Option<Claim> {
    (load as u32 == 1).then(|| Claim::at((load >> 32) as usize))
}

/// A claim, and the factor that it had to itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Payment {
    pub claim: Claim,
    pub factor: Factor,
}

/// The work space for peeling.
#[derive(Clone, Debug, Default)]
pub(crate) struct Peeler {
    loads: Vec<Load>,
    status: Vec<Status>,
    stuck: usize,
    /// Factors that have been seen with one claim.
    ready: Vec<Factor>,
    peeled: Vec<Payment>,
    /// The state to go back to after finding a conflict.
    saved_loads: Vec<Load>,
    saved_status: Vec<Status>,
}

impl Peeler {
    /// Peels the standing claims and those of `slots`, and says whether they all went.
    pub(crate) fn peels(&mut self, claims: &Claims, slots: &Slots) -> bool {
        self.reset(claims.len(), claims.factor_count);
        for slot in slots.iter() {
            for claim in Claim::both(slot) {
                self.stick(claims, claim);
            }
        }
        for claim in claims.standing() {
            self.stick(claims, claim);
        }
        let is_sole = |&factor: &Factor| sole_claim(self.loads[factor as usize]).is_some();
        (self.ready).extend((0..self.loads.len() as Factor).filter(is_sole));
        self.cascade(claims);
        self.peeled.clear();
        self.stuck == 0
    }

    pub(crate) fn is_stuck(&self, claim: Claim) -> bool {
        self.status[claim] != Status::Gone
    }

    /// Drops each of the `suspects` in turn unless the rest would then peel, and reports those that
    /// had to stay. With the stuck claims that were not suspects, they make an unplayable set.
    pub(crate) fn conflict(
        &mut self,
        claims: &Claims,
        suspects: impl Iterator<Item = Claim>,
        kept: &mut Vec<Claim>,
    ) {
        kept.clear();
        self.saved_loads.clone_from(&self.loads);
        self.saved_status.clone_from(&self.status);
        let stuck = self.stuck;
        for claim in suspects {
            if !self.is_stuck(claim) {
                continue;
            }
            let mark = self.peeled.len();
            // The claim goes unpaid, so the factor is never read.
            let goes_on = self.lift(claims, Payment { claim, factor: 0 }) && self.cascade(claims);
            if !goes_on || self.stuck == 0 {
                self.restore(claims, mark);
                self.status[claim] = Status::Essential;
                kept.push(claim);
            }
        }
        std::mem::swap(&mut self.loads, &mut self.saved_loads);
        std::mem::swap(&mut self.status, &mut self.saved_status);
        self.stuck = stuck;
        self.peeled.clear();
    }

    /// Forgets every claim and every block.
    pub(super) fn reset(&mut self, claims: usize, factors: usize) {
        self.loads.clear();
        self.loads.resize(factors, 0);
        self.status.clear();
        self.status.resize(claims, Status::Gone);
        self.stuck = 0;
    }

    /// Says whether `factor` is kept from paying, between calls to [`pay`](Self::pay).
    pub(super) fn block(&mut self, factor: Factor, is_blocked: bool) {
        self.loads[factor as usize] = if is_blocked { BLOCKED } else { 0 };
    }

    /// The payments of `wanted`, in peeling order, if they all peel. The time taken follows
    /// `wanted` alone, and nothing is left stuck.
    pub(super) fn pay(
        &mut self,
        claims: &Claims,
        wanted: impl Iterator<Item = Claim> + Clone,
    ) -> Option<&[Payment]> {
        self.peeled.clear();
        for claim in wanted.clone() {
            self.stick(claims, claim);
            let is_sole = |&&factor: &&Factor| sole_claim(self.loads[factor as usize]).is_some();
            (self.ready).extend(claims.factors(claim).iter().filter(is_sole));
        }
        self.cascade(claims);
        let all_peeled = self.peeled.len() == wanted.clone().count();
        for claim in wanted {
            if self.is_stuck(claim) {
                self.lift(claims, Payment { claim, factor: 0 });
            }
        }
        self.ready.clear();
        all_peeled.then_some(&self.peeled)
    }

    /// Peels all that will go. False as soon as an essential claim would.
    #[inline]
    fn cascade(&mut self, claims: &Claims) -> bool {
        while let Some(factor) = self.ready.pop() {
            if let Some(claim) = sole_claim(self.loads[factor as usize])
                && !self.lift(claims, Payment { claim, factor })
            {
                return false;
            }
        }
        true
    }

    /// Takes a claim off its factors. False if that frees an essential one.
    #[inline(always)]
    fn lift(&mut self, claims: &Claims, payment: Payment) -> bool {
        self.status[payment.claim] = Status::Gone;
        self.stuck -= 1;
        self.peeled.push(payment);
        let mut goes_on = true;
        for &factor in claims.factors(payment.claim) {
            let load = &mut self.loads[factor as usize];
            *load = load.wrapping_sub(load_of(payment.claim));
            if let Some(freed) = sole_claim(*load) {
                goes_on &= self.status[freed] != Status::Essential;
                self.ready.push(factor);
            }
        }
        goes_on
    }

    fn restore(&mut self, claims: &Claims, mark: usize) {
        for at in mark..self.peeled.len() {
            self.stick(claims, self.peeled[at].claim);
        }
        self.peeled.truncate(mark);
        self.ready.clear();
    }

    #[inline]
    fn stick(&mut self, claims: &Claims, claim: Claim) {
        let factors = claims.factors(claim);
        if factors.is_empty() {
            return;
        }
        self.status[claim] = Status::Stuck;
        self.stuck += 1;
        for &factor in factors {
            let load = &mut self.loads[factor as usize];
            *load = load.wrapping_add(load_of(claim));
        }
    }
}
