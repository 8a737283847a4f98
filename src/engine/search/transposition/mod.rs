//! The transposition table, of proved bounds. It may forget a state, but never mistakes one for another.
//!
//! A table starts in a layout that is quickest while it is small. Then it is split into shards of
//! buckets. Each grows by itself, so growing needs neither a long pause nor a second copy of the
//! table, and each can have its own lock.

mod bucket;
mod cap;
mod dense;
mod entry;
mod shard;
mod shared;

use std::hash::Hash;
use std::mem::needs_drop;

use crate::engine::hashing::hash;
use crate::engine::tuning::DENSE_ENTRIES;
use crate::game::Bounds;
use crate::limits::owned_bytes;
pub(super) use cap::Cap;
use dense::Dense;
use entry::shard_of;
pub(super) use entry::{Entry, cost};
use shard::Shard;
use shared::Loan;
pub(super) use shared::SharedTable;

#[derive(Clone)]
pub(crate) struct Table<K> {
    /// Holds the entries until there are shards.
    dense: Dense<K>,
    shards: Vec<Shard<K>>,
    is_large: bool,
    cap: Cap,
}

impl<K: Clone + Eq + Hash> Table<K> {
    pub(super) fn new(cap: Cap) -> Self {
        Self {
            dense: Dense::new(),
            shards: Vec::new(),
            is_large: false,
            cap,
        }
    }

    pub(super) fn cap(&self) -> Cap {
        self.cap
    }

    pub(super) fn len(&self) -> usize {
        self.dense.len() + self.shards.iter().map(Shard::len).sum::<usize>()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.dense.len() == 0 && self.shards.iter().all(|shard| shard.len() == 0)
    }

    pub(super) fn bytes(&self) -> usize {
        self.dense.bytes() + self.shards.iter().map(Shard::bytes).sum::<usize>()
    }

    /// The memory that its keys own, once they are many.
    pub(super) fn key_bytes(&self) -> usize {
        self.shards.iter().map(Shard::key_bytes).sum()
    }

    /// Whether it has outgrown the processor's cache, or is about to.
    #[inline]
    pub(super) fn is_large(&self) -> bool {
        self.is_large
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry<&K>> {
        (self.dense.entries()).chain(self.shards.iter().flat_map(Shard::entries))
    }

    #[inline(always)]
    pub(super) fn get(&self, hash: u64, key: &K) -> Option<Bounds> {
        match self.shards.len() {
            0 => self.dense.get(hash, key),
            shards => self.shards[shard_of(hash, shards)].get(hash, key),
        }
    }

    /// Adds to what is known of a key. Returns how much was rebuilt to make room.
    #[inline(always)]
    pub(super) fn narrow(&mut self, hash: u64, entry: Entry<K>) -> usize {
        if !self.dense.is_full() {
            self.dense.narrow(hash, entry);
            return 0;
        }
        self.narrow_beyond_dense(hash, entry)
    }

    #[inline(never)]
    fn narrow_beyond_dense(&mut self, hash: u64, entry: Entry<K>) -> usize {
        let moved = self.dense.len();
        if self.shards.is_empty() {
            // Both layouts are held for a moment, so this one takes only a part of the cap.
            let fitting = self.cap.bytes / (Dense::<K>::ENTRY_BYTES + 2 * owned_bytes(&entry.key));
            // Buckets copy keys to fill their empty places, which no limit sees, so if keys own
            // memory the move to them is made while it is small.
            let most = DENSE_ENTRIES / if needs_drop::<K>() { 64 } else { 1 };
            if (self.dense).grow(most.min(self.cap.entries.min(fitting) / 8)) {
                self.dense.narrow(hash, entry);
                return moved;
            }
            self.split();
        }
        let shard = shard_of(hash, self.shards.len());
        let rebuilt = self.shards[shard].narrow(hash, entry);
        if needs_drop::<K>() && rebuilt > 0 && !self.is_large {
            self.is_large = self.len() > DENSE_ENTRIES;
        }
        moved + rebuilt
    }

    /// [`narrow`](Self::narrow), for callers that are in no hurry.
    pub(super) fn add(&mut self, entry: Entry<K>) {
        self.narrow(hash(&entry.key), entry);
    }

    /// Adds every entry of a table with the same cap.
    #[cfg(feature = "serde")]
    pub(super) fn merge(&mut self, mut other: Self) {
        if other.len() > self.len() {
            std::mem::swap(self, &mut other);
        }
        self.add_all(other);
    }

    /// Changes the cap, and keeps the entries that fit.
    pub(super) fn set_cap(&mut self, cap: Cap) {
        if cap != self.cap {
            let old = std::mem::replace(self, Self::new(cap));
            self.add_all(old);
        }
    }

    /// Frees the memory of `other` on the way.
    fn add_all(&mut self, other: Self) {
        other.dense.into_entries().for_each(|entry| self.add(entry));
        for mut shard in other.shards {
            shard.drain(|entry, _| self.add(entry));
        }
    }

    /// Lends it to a team of threads.
    pub(super) fn lend(&mut self) -> Loan<'_, K> {
        self.split();
        Loan::new(&mut self.shards)
    }

    /// Makes the shards, if there are none.
    #[cold]
    fn split(&mut self) {
        if self.shards.is_empty() {
            let count = self.cap.shards::<K>();
            let dense = std::mem::replace(&mut self.dense, Dense::new());
            let shard = |shard| Shard::with_room(dense.len() / count, self.cap.share(shard, count));
            self.shards = (0..count).map(shard).collect();
            self.is_large = !needs_drop::<K>() && self.cap.most_entries::<K>() > DENSE_ENTRIES;
            dense.into_entries().for_each(|entry| self.add(entry));
        }
    }
}
