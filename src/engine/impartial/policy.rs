//! When to prune. No choice here can change an answer.
//!
//! Pruning pays where most positions need never be met. In a heap game nearly all are met anyway,
//! and one that is left half solved has to be listed again. So the search goes by the definition
//! where it sees the signs of a heap game: wide positions, long lines, and repeated visits.

use super::knowledge::Goal;
use crate::engine::tuning::{DEEPEST, MOST_PARTS, MOST_PRUNED_VISITS, WIDEST, WIDEST_ON_AVERAGE};

#[derive(Clone)]
pub(super) struct Policy {
    listings: u64,
    /// The options in those listings.
    options: u64,
    warm_up: u64,
}

impl Policy {
    /// It prunes once so many options have been listed.
    pub(super) fn after(warm_up: u64) -> Self {
        Self {
            listings: 0,
            options: 0,
            warm_up,
        }
    }

    pub(super) fn skip_warm_up(&mut self) {
        self.warm_up = 0;
    }

    pub(super) fn is_warming_up(&self) -> bool {
        self.options < self.warm_up
    }

    /// Notes that all the options of a position were needed, and how many it has.
    pub(super) fn note_listing(&mut self, options: usize) {
        self.listings += 1;
        self.options += options as u64;
    }

    /// Whether `goal` is now best met by the definition, whatever the position.
    pub(super) fn solves_in_full(&self, goal: Goal) -> bool {
        goal == Goal::Nimber && self.options > WIDEST_ON_AVERAGE * self.listings
    }

    /// Whether to prune a position, if it proves [narrow](Self::is_narrow).
    pub(super) fn prunes(&self, goal: Goal, depth: usize, visits: u8) -> bool {
        goal == Goal::Glance
            || !self.is_warming_up()
                && !self.solves_in_full(goal)
                && depth < DEEPEST
                && visits <= MOST_PRUNED_VISITS
    }

    pub(super) fn is_narrow(options: usize, parts: usize) -> bool {
        options <= WIDEST && parts <= MOST_PARTS
    }
}
