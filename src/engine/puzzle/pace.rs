//! Choosing between expanding and probing. No choice here can change a cost.
//!
//! Best-first search would visit each state about once. So while the probes' visits stay within a
//! small multiple of the different states that they meet, so does the whole work.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use super::nodes::Nodes;
use crate::engine::tuning::{
    FEW_STATES, MOST_SAMPLED, MOST_VISITS, MOST_VISITS_WHEN_FULL, PROBED_PER_EXPANDED,
    SAMPLED_ONE_IN, STRETCH, VISITS_ON_TRUST,
};
use crate::game::Game;
use crate::limits::{Lack, Room, Share};

#[derive(Clone, Default)]
pub(super) struct Pace {
    /// What the guide says of the start.
    first_guess: u64,
    pub(super) expanded: u64,
    /// The nodes when they were last measured, and which limit they had then filled, if any.
    stored: usize,
    pub(super) lack: Option<Lack>,
    /// The size and the bytes that there was room for then.
    measured_in: [usize; 2],
    /// Of the probes since that last changed, and the visits of all earlier ones.
    pub(super) waste: Waste,
    earlier_visits: u64,
    /// The bound of this round of probes, and how far past the floor that was put.
    pub(super) bound: u64,
    slack: u64,
    /// The visits when this round began, and those that the last took.
    round_began: u64,
    last_round: u64,
}

impl Pace {
    pub(super) fn new(first_guess: u64) -> Self {
        Self {
            first_guess,
            ..Self::default()
        }
    }

    /// The visits to a state that had to list its moves.
    pub(super) fn visits(&self) -> u64 {
        self.expanded + self.earlier_visits + self.waste.visits
    }

    pub(super) fn is_due_to_measure(&self, stored: usize, room: &Room) -> bool {
        stored > self.stored + self.stored / 64 || self.measured_in != [room.size(), room.bytes()]
    }

    /// Sees whether the nodes have filled most of the room. The rest is for probes, and for the
    /// solutions that they find.
    pub(super) fn measure(&mut self, stored: usize, bytes: usize, room: &Room) {
        let by_bytes = (bytes > Share::PUZZLE_NODES.of(room.bytes())).then_some(Lack::Bytes);
        let by_size = (stored > room.size() / 2).then_some(Lack::Size);
        let lack = by_size.or(by_bytes);
        if lack.is_some() != self.lack.is_some() {
            self.earlier_visits += std::mem::take(&mut self.waste).visits;
            (self.slack, self.round_began) = (0, 0);
        }
        (self.stored, self.lack) = (stored, lack);
        self.measured_in = [room.size(), room.bytes()];
    }

    /// How many more visits the probes may make.
    pub(super) fn allowance(&self) -> u64 {
        let (each, free) = match self.lack {
            Some(_) => (MOST_VISITS_WHEN_FULL, VISITS_ON_TRUST),
            None => (MOST_VISITS, self.stored as u64),
        };
        let allowed = self.waste.states().saturating_mul(each);
        (allowed.saturating_add(free)).saturating_sub(self.waste.visits)
    }

    /// Going depth first pays only with a strong guide, and a frontier so wide that each round
    /// outweighs those before it. Even then memory gets a share, which spares transpositions.
    #[inline]
    pub(super) fn should_probe(&self, nodes: &Nodes<impl Game>, is_greedy: bool) -> bool {
        self.lack.is_some()
            || (!is_greedy
                && self.stored >= FEW_STATES
                && self.first_guess > nodes.frontier.floor / 2
                && nodes.last_guided_floor.is_none()
                && nodes.frontier.len > self.stored / 4
                && self.waste.visits < self.expanded * PROBED_PER_EXPANDED
                && self.allowance() >= STRETCH)
    }

    /// Raises the bound if `floor` has passed it, and says whether it has.
    pub(super) fn begins_round(&mut self, floor: u64) -> bool {
        if floor <= self.bound {
            return false;
        }
        // Where costs vary, the next floor adds few states to a round. With no memory to turn to,
        // the bound is put further on until the rounds double.
        let round = self.waste.visits - self.round_began;
        self.slack = match self.lack.is_some() && round < 2 * self.last_round {
            true => self.slack.saturating_mul(2).max(1),
            false => self.slack / 2,
        };
        (self.round_began, self.last_round) = (self.waste.visits, round);
        self.bound = floor.saturating_add(self.slack);
        true
    }
}

/// How often the probes visit the same states, by a sample of their hashes.
#[derive(Clone, Default)]
pub(super) struct Waste {
    visits: u64,
    sample: HashSet<u64, FixedState>,
    /// How often the sample has been halved.
    halvings: u32,
}

impl Waste {
    #[inline(always)]
    pub(super) fn visit(&mut self, hash: u64) {
        self.visits += 1;
        if hash & ((SAMPLED_ONE_IN << self.halvings) - 1) == 0 {
            self.keep(hash);
        }
    }

    #[cold]
    fn keep(&mut self, hash: u64) {
        self.sample.insert(hash);
        if self.sample.len() > MOST_SAMPLED {
            self.sample
                .retain(|hash| hash & SAMPLED_ONE_IN << self.halvings == 0);
            self.halvings += 1;
        }
    }

    /// About how many different states have been visited.
    fn states(&self) -> u64 {
        (self.sample.len() as u64).saturating_mul(SAMPLED_ONE_IN << self.halvings)
    }
}
