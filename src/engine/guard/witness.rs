//! Noticing twins, for a search that keeps only keys.

use std::collections::HashMap;
use std::hash::Hash;
use std::mem::needs_drop;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::fast::FixedState;

use crate::engine::graph::Twins;
use crate::engine::tuning::GUARD_STATES;
use crate::limits::{lock, owned_bytes};

/// It keeps the first state with each key's hash, to compare the later ones with. When those are
/// too many, it watches only half of the keys from then on. Threads share it.
pub(crate) struct Witness<S> {
    /// It watches the hashes that have none of these bits.
    unwatched: AtomicU64,
    seen: Mutex<Seen<S>>,
}

#[derive(Clone)]
struct Seen<S> {
    firsts: Vec<S>,
    places: Places,
    twins: Twins<S>,
}

/// Where the first state with each hash lies.
#[derive(Clone, Default)]
struct Places {
    of_hash: HashMap<u64, usize, FixedState>,
    /// What is known of each of those states, in their order.
    entries: Vec<Entry>,
    /// The memory for all those states, and the most that it may be.
    bytes: usize,
    most_bytes: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    hash: u64,
    bytes: usize,
}

impl<S: Clone + Eq + Hash> Witness<S> {
    pub(crate) fn new() -> Self {
        let seen = Seen {
            firsts: Vec::new(),
            places: Places::default(),
            twins: Twins::new(),
        };
        Self {
            unwatched: AtomicU64::new(0),
            seen: Mutex::new(seen),
        }
    }

    pub(crate) fn set_cap(&self, bytes: usize) {
        lock(&self.seen).places.most_bytes = bytes;
    }

    /// It need not see a state whose hash has any of these bits.
    #[inline(always)]
    pub(crate) fn unwatched(&self) -> u64 {
        self.unwatched.load(Relaxed)
    }

    /// Takes note of a state whose key has this hash, and is about to be relied on.
    #[inline(always)]
    pub(crate) fn see(&self, state: &S, hash: u64) {
        if hash & self.unwatched() == 0 {
            // Lending a copy lets the state itself stay in registers on the usual path.
            let copy = (!needs_drop::<S>()).then(|| state.clone());
            self.compare(copy.as_ref().unwrap_or(state), hash);
        }
    }

    #[cold]
    #[inline(never)]
    fn compare(&self, state: &S, hash: u64) {
        let seen = &mut *lock(&self.seen);
        if let Some(index) = seen.places.find(hash) {
            if seen.firsts[index] != *state {
                seen.twins.note(&seen.firsts[index], state);
            }
            return;
        }
        let bytes = 2 * size_of::<S>() + owned_bytes(state);
        seen.firsts.push(state.clone());
        // Those that are dropped come highest first, so the last state takes the place of each.
        for dropped in seen.places.add(hash, bytes, &self.unwatched) {
            seen.firsts.swap_remove(dropped);
        }
    }

    /// Takes in the twins that another part of the search has met.
    pub(crate) fn hear_of(&self, twins: &Twins<S>) {
        lock(&self.seen).twins.note_all(twins);
    }

    /// Lends the sample of the twins that it has met.
    pub(crate) fn with_twins<T>(&self, read: impl FnOnce(&[[S; 2]]) -> T) -> T {
        read(lock(&self.seen).twins.pairs())
    }

    /// About how many different keys it has been shown.
    pub(crate) fn keys_met(&self) -> usize {
        let halvings = self.unwatched.load(Relaxed).count_ones();
        (lock(&self.seen).firsts.len()).saturating_mul(2_usize.saturating_pow(halvings))
    }
}

impl Places {
    #[inline]
    fn find(&self, hash: u64) -> Option<usize> {
        self.of_hash.get(&hash).copied()
    }

    /// Gives the next place to a state of so many bytes. If that is one too many, it halves what is
    /// watched, and returns the places to `swap_remove`.
    fn add(&mut self, hash: u64, bytes: usize, unwatched: &AtomicU64) -> Vec<usize> {
        // The map and the list may be doubling.
        let bytes = bytes + 2 * size_of::<((u64, usize), Entry)>();
        self.of_hash.insert(hash, self.entries.len());
        self.entries.push(Entry { hash, bytes });
        self.bytes += bytes;
        if self.of_hash.len() <= GUARD_STATES && self.bytes <= self.most_bytes {
            return Vec::new();
        }
        let mask = unwatched.load(Relaxed) << 1 | 1;
        unwatched.store(mask, Relaxed);
        let is_dropped = |&index: &usize| self.entries[index].hash & mask != 0;
        let dropped = Vec::from_iter((0..self.entries.len()).rev().filter(is_dropped));
        for &index in &dropped {
            self.bytes -= self.entries.swap_remove(index).bytes;
        }
        self.of_hash.clear();
        for (index, entry) in self.entries.iter().enumerate() {
            self.of_hash.insert(entry.hash, index);
        }
        dropped
    }
}

impl<S: Clone> Clone for Witness<S> {
    fn clone(&self) -> Self {
        Self {
            unwatched: AtomicU64::new(self.unwatched.load(Relaxed)),
            seen: Mutex::new(lock(&self.seen).clone()),
        }
    }
}
