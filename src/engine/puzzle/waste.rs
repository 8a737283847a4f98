//! Measuring how often the probes visit the same states. No choice here can change a cost.
//!
//! Best-first search would visit each state about once. So while the probes' visits stay within a
//! small multiple of the different states that they meet, so does the whole work.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use crate::engine::tuning::SAMPLED_ONE_IN;

/// Past this many, the sample is halved.
const MOST_SAMPLED: usize = 1 << 14;

#[derive(Clone)]
pub(super) struct Waste {
    pub(super) visits: u64,
    /// The hashes met that have no bit of `mask`.
    sample: HashSet<u64, FixedState>,
    mask: u64,
}

impl Waste {
    pub(super) fn new() -> Self {
        Self {
            visits: 0,
            sample: HashSet::default(),
            mask: SAMPLED_ONE_IN - 1,
        }
    }

    #[inline(always)]
    pub(super) fn visit(&mut self, hash: u64) {
        self.visits += 1;
        if hash & self.mask == 0 {
            self.keep(hash);
        }
    }

    #[cold]
    fn keep(&mut self, hash: u64) {
        self.sample.insert(hash);
        if self.sample.len() > MOST_SAMPLED {
            self.mask = self.mask << 1 | 1;
            self.sample.retain(|hash| hash & self.mask == 0);
        }
    }

    /// How many more visits there may be, at `each` for every different state and `free` beside.
    pub(super) fn allowance(&self, each: u64, free: u64) -> u64 {
        let states = (self.sample.len() as u64).saturating_mul(self.mask + 1);
        (states.saturating_mul(each).saturating_add(free)).saturating_sub(self.visits)
    }
}
