//! How much work a value must have taken, to be kept.
//!
//! Keeping a value takes memory, and far longer than finding a cheap one again. In Yahtzee, only the
//! starts of turns are ever needed again, and they are few and dear. In 2048, most states are. To tell
//! which kind of game this is, a sample of the keys is kept however cheap. Each time that one of those is
//! needed again, another key like it has had to be solved again.

use super::kept::Cost;
use crate::engine::tuning::{
    DEAREST_FORGOTTEN, FEWEST_REPEATS, MOST_REPEATS, SAMPLE_BETWEEN_REVIEWS, SAMPLED_KEYS,
    WORK_PER_PATIENCE,
};

#[derive(Clone, Default)]
pub(super) struct Threshold {
    /// A value that cost no more than this is not kept.
    bits: u8,
    /// Since the last review, the keys of the sample that were solved, and those that would have been
    /// solved again.
    solved: u32,
    repeats: u32,
}

#[inline]
fn is_sampled(hash: u64) -> bool {
    (hash >> 24).is_multiple_of(SAMPLED_KEYS)
}

impl Threshold {
    /// Notes a value that has been found, and says whether to keep it.
    #[inline]
    pub(super) fn admits(&mut self, hash: u64, cost: Cost) -> bool {
        if is_sampled(hash) {
            self.solved += 1;
            self.review();
        }
        is_sampled(hash) || cost.0.get() > self.bits
    }

    /// How much work on a state is worth risking, to spare a look among the kept values.
    #[inline]
    pub(super) fn patience(&self) -> u64 {
        (1 << self.bits) / WORK_PER_PATIENCE
    }

    /// Whether a key is to be looked up before any work.
    #[inline]
    pub(super) fn is_urgent(&self, hash: u64) -> bool {
        self.patience() == 0 || is_sampled(hash)
    }

    /// Notes that a kept value has been needed.
    #[inline]
    pub(super) fn note_use(&mut self, hash: u64, cost: Cost) {
        if is_sampled(hash) && cost.0.get() <= self.bits {
            self.repeats += 1;
            self.review();
        }
    }

    #[cold]
    fn review(&mut self) {
        let sample = self.solved + self.repeats;
        if sample < SAMPLE_BETWEEN_REVIEWS {
            return;
        }
        self.bits = match f64::from(self.repeats) / f64::from(sample) {
            share if share > MOST_REPEATS => self.bits.saturating_sub(1),
            share if share < FEWEST_REPEATS => DEAREST_FORGOTTEN.min(self.bits + 1),
            _ => self.bits,
        };
        (self.solved, self.repeats) = (0, 0);
    }
}
