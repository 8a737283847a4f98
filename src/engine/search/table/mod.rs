//! The memo of proved bounds. It may forget a state, but never mistakes one for another.
//!
//! A table starts in a layout that is quickest while it is small. Then it is split into shards of
//! buckets. Each grows by itself, so growing needs neither a long pause nor a second copy of the
//! table, and each can have its own lock.

mod bucket;
mod cap;
mod entry;
mod shard;
mod young;

use std::hash::Hash;

use crate::engine::hashing::hash;
use crate::game::Bounds;
pub(super) use cap::Cap;
pub(super) use entry::{Entry, cost, shard_of};
pub(super) use shard::Shard;
use young::Young;

#[derive(Clone)]
pub(super) struct Table<K> {
    /// Holds the entries until there are shards.
    young: Young<K>,
    shards: Vec<Shard<K>>,
    is_large: bool,
    /// The entries that it may hold and still be small. Only tests lower this.
    pub(super) most_small: usize,
    cap: Cap,
}

impl<K: Clone + Eq + Hash> Table<K> {
    pub(super) fn new(cap: Cap) -> Self {
        Self {
            young: Young::new(),
            shards: Vec::new(),
            is_large: false,
            most_small: young::MAX_ENTRIES,
            cap,
        }
    }

    pub(super) fn cap(&self) -> Cap {
        self.cap
    }

    pub(super) fn len(&self) -> usize {
        self.young.len() + self.shards.iter().map(Shard::len).sum::<usize>()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.young.len() == 0 && self.shards.iter().all(|shard| shard.len() == 0)
    }

    pub(super) fn bytes(&self) -> usize {
        self.young.bytes() + self.shards.iter().map(Shard::bytes).sum::<usize>()
    }

    /// Whether it has outgrown the processor's cache, or is about to.
    #[inline]
    pub(super) fn is_large(&self) -> bool {
        self.is_large
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry<&K>> {
        (self.young.entries()).chain(self.shards.iter().flat_map(Shard::entries))
    }

    #[inline(always)]
    pub(super) fn get(&self, hash: u64, key: &K) -> Option<Bounds> {
        match self.shards.len() {
            0 => self.young.get(hash, key),
            shards => self.shards[shard_of(hash, shards)].get(hash, key),
        }
    }

    /// Adds to what is known of a key. Returns how much was rebuilt to make room.
    #[inline(always)]
    pub(super) fn narrow(&mut self, hash: u64, entry: Entry<K>) -> usize {
        if !self.young.is_full() {
            self.young.narrow(hash, entry);
            return 0;
        }
        self.narrow_beyond_young(hash, entry)
    }

    fn narrow_beyond_young(&mut self, hash: u64, entry: Entry<K>) -> usize {
        let moved = self.young.len();
        if self.shards.is_empty() {
            // Both layouts are held for a moment, so this one takes only a part of the cap.
            let fitting = self.cap.bytes / Young::<K>::ENTRY_BYTES;
            if (self.young).grow(self.most_small.min(self.cap.entries.min(fitting) / 8)) {
                self.young.narrow(hash, entry);
                return moved;
            }
            self.split();
        }
        let shard = shard_of(hash, self.shards.len());
        moved + self.shards[shard].narrow(hash, entry)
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

    pub(super) fn clear(&mut self) {
        (self.young, self.shards, self.is_large) = (Young::new(), Vec::new(), false);
    }

    /// Changes the cap, and keeps the entries that fit.
    pub(super) fn set_cap(&mut self, cap: Cap) {
        if cap != self.cap {
            let mut old = Self::new(cap);
            old.most_small = self.most_small;
            std::mem::swap(self, &mut old);
            self.add_all(old);
        }
    }

    /// Frees the memory of `other` on the way.
    fn add_all(&mut self, other: Self) {
        other.young.into_entries().for_each(|entry| self.add(entry));
        for mut shard in other.shards {
            shard.drain(|entry, _| self.add(entry));
        }
    }

    /// The shards, which are made now if there are none.
    #[cold]
    pub(super) fn split(&mut self) -> &mut Vec<Shard<K>> {
        if self.shards.is_empty() {
            let count = self.cap.shards::<K>();
            let young = std::mem::replace(&mut self.young, Young::new());
            let shard = |shard| Shard::with_room(young.len() / count, self.cap.share(shard, count));
            self.shards = (0..count).map(shard).collect();
            self.is_large = self.cap.most_entries::<K>() > self.most_small;
            young.into_entries().for_each(|entry| self.add(entry));
        }
        &mut self.shards
    }
}
