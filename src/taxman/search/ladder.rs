//! The floors to search, each a step below the last.

use super::discount::Discount;
use super::tuning::{COST_GROWTH, FIRST_STEP, TELLING_COST, TRUST_IN_GROWTH, USUAL_GROWTH};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ladder {
    /// The last floor searched, or the root bound.
    pub floor: i64,
    pub step: i64,
    /// The nodes that the last floor took.
    pub last_cost: u64,
    pub discount: Discount,
}

impl Ladder {
    pub(crate) fn new(bound: i64) -> Self {
        Self {
            floor: bound,
            step: FIRST_STEP,
            last_cost: 0,
            discount: Discount::default(),
        }
    }

    /// One step down, or straight to the best `score` if that is only about two steps away.
    pub(super) fn next_floor(&self, score: i64) -> i64 {
        if self.floor - score <= 2 * self.step {
            score
        } else {
            self.floor - self.step
        }
    }

    /// A guess at the nodes still needed to get down to `score`, when `spent` have left `share` of
    /// the tree for `floor`.
    pub(super) fn nodes_left(&self, floor: i64, score: i64, spent: u64, share: f64) -> Option<u64> {
        let growth = |drop: i64| USUAL_GROWTH.powf(drop.max(0) as f64 / self.step as f64);
        let expected = self.last_cost as f64 * growth(self.floor - floor);
        let done = (1.0 - share).max(0.0);
        let is_telling = self.last_cost >= TELLING_COST;
        let trust = if is_telling { TRUST_IN_GROWTH } else { 0.0 };
        let whole = (spent as f64 + trust * expected) / (done + trust);
        let rest = floor - score;
        let later = if rest > 0 { growth(rest) } else { 0.0 };
        (done + trust >= TRUST_IN_GROWTH).then_some((whole * (share + later)) as u64)
    }

    pub(super) fn descend(&mut self, floor: i64, cost: u64) {
        if self.last_cost >= TELLING_COST {
            let growth = cost / self.last_cost;
            if growth < COST_GROWTH.start {
                self.step += self.step / 3;
            } else if growth >= COST_GROWTH.end {
                self.step -= self.step / 4;
            }
        }
        (self.floor, self.last_cost) = (floor, cost);
    }
}
