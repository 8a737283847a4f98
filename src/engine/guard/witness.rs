//! Noticing twins, for a search that keeps only keys.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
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
    firsts: HashMap<u64, S, FixedState>,
    /// The memory for those, and the most that it may be.
    bytes: usize,
    most_bytes: usize,
    twins: Twins<S>,
}

impl<S: Clone + Eq + Hash> Witness<S> {
    pub(crate) fn new() -> Self {
        let seen = Seen {
            firsts: HashMap::default(),
            bytes: 0,
            most_bytes: usize::MAX,
            twins: Twins::new(),
        };
        Self {
            unwatched: AtomicU64::new(0),
            seen: Mutex::new(seen),
        }
    }

    pub(crate) fn set_cap(&self, bytes: usize) {
        lock(&self.seen).most_bytes = bytes;
    }

    /// Takes note of a state whose key has this hash, and is about to be relied on.
    #[inline(always)]
    pub(crate) fn see(&self, state: &S, hash: u64) {
        if hash & self.unwatched.load(Relaxed) == 0 {
            // Lending a copy lets the state itself stay in registers on the usual path.
            let copy = (!needs_drop::<S>()).then(|| state.clone());
            self.compare(copy.as_ref().unwrap_or(state), hash);
        }
    }

    #[cold]
    #[inline(never)]
    fn compare(&self, state: &S, hash: u64) {
        let seen = &mut *lock(&self.seen);
        match seen.firsts.entry(hash) {
            Entry::Occupied(first) if first.get() == state => {}
            Entry::Occupied(first) => seen.twins.note(first.get(), state),
            Entry::Vacant(place) => seen.bytes += weight(place.insert(state.clone())),
        }
        if seen.firsts.len() > GUARD_STATES || seen.bytes > seen.most_bytes {
            let unwatched = self.unwatched.load(Relaxed) << 1 | 1;
            self.unwatched.store(unwatched, Relaxed);
            seen.firsts.retain(|hash, _| hash & unwatched == 0);
            seen.bytes = seen.firsts.values().map(weight).sum();
        }
    }

    /// Takes in the twins that another part of the search has met.
    pub(crate) fn hear_of(&self, twins: &Twins<S>) {
        lock(&self.seen).twins.note_all(twins);
    }

    pub(crate) fn has_twins(&self) -> bool {
        !lock(&self.seen).twins.pairs().is_empty()
    }

    pub(crate) fn twins(&self) -> Vec<[S; 2]> {
        lock(&self.seen).twins.pairs().to_vec()
    }

    /// About how many different keys it has been shown.
    pub(crate) fn keys_met(&self) -> usize {
        let halvings = self.unwatched.load(Relaxed).count_ones();
        (lock(&self.seen).firsts.len()).saturating_mul(2_usize.saturating_pow(halvings))
    }
}

/// The memory for a state in a map that may have just doubled.
fn weight<S: Hash>(state: &S) -> usize {
    3 * size_of::<(u64, S)>() + owned_bytes(state)
}

impl<S: Clone> Clone for Witness<S> {
    fn clone(&self) -> Self {
        Self {
            unwatched: AtomicU64::new(self.unwatched.load(Relaxed)),
            seen: Mutex::new(lock(&self.seen).clone()),
        }
    }
}
