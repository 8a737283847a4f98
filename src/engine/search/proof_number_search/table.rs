//! The numbers of tests that were left undecided. They are only guesses, so a hash stands for the key.

use super::numbers::Numbers;
use crate::engine::hashing::{hash, scale};
use crate::game::Score;

const WAYS: usize = 4;
const FIRST_BUCKETS: usize = 1 << 11;

/// A vacant entry has numbers of 0.
#[derive(Clone, Copy, Default)]
struct Entry {
    test: u64,
    numbers: Numbers,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([Entry; WAYS]);

#[derive(Clone)]
pub(super) struct NumbersTable {
    buckets: Vec<Bucket>,
    len: usize,
}

/// What stands for the test of a key with this hash.
#[inline]
pub(super) fn test_hash(key_hash: u64, threshold: Score) -> u64 {
    key_hash ^ hash(&threshold)
}

impl NumbersTable {
    pub(super) fn new() -> Self {
        Self {
            buckets: vec![Bucket::default(); FIRST_BUCKETS],
            len: 0,
        }
    }

    #[inline]
    pub(super) fn get(&self, test: u64) -> Option<Numbers> {
        let Bucket(entries) = &self.buckets[scale(test, self.buckets.len())];
        let entry = entries.iter().find(|entry| entry.test == test)?;
        Some(entry.numbers).filter(|numbers| numbers.proof > 0.0)
    }

    /// A new entry takes the place of the one with least work left, which is soonest guessed again.
    pub(super) fn put(&mut self, test: u64, numbers: Numbers) {
        let bucket = scale(test, self.buckets.len());
        let worth = |entry: &Entry| match entry.test == test {
            true => -1.0,
            false => entry.numbers.proof + entry.numbers.disproof,
        };
        let entries = self.buckets[bucket].0.iter_mut();
        if let Some(entry) = entries.min_by(|one, other| worth(one).total_cmp(&worth(other))) {
            self.len += usize::from(entry.numbers.proof == 0.0);
            *entry = Entry { test, numbers };
        }
    }

    pub(super) fn remove(&mut self, test: u64) {
        if self.get(test).is_some() {
            self.put(test, Numbers::default());
            self.len -= 1;
        }
    }

    /// Doubles it if it is a quarter full, unless that would take more than so many bytes.
    pub(super) fn grow_within(&mut self, bytes: usize) {
        let (count, mut buckets) = (2 * self.buckets.len(), Vec::new());
        let is_wanted = self.len > self.buckets.len() && count * size_of::<Bucket>() <= bytes;
        if is_wanted && buckets.try_reserve_exact(count).is_ok() {
            buckets.resize(count, Bucket::default());
            let old = std::mem::replace(self, Self { buckets, len: 0 });
            let entries = old.buckets.into_iter().flat_map(|Bucket(entries)| entries);
            for entry in entries.filter(|entry| entry.numbers.proof > 0.0) {
                self.put(entry.test, entry.numbers);
            }
        }
    }
}
