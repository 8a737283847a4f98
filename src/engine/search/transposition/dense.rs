//! The table while it is small.

use std::hash::Hash;

use super::entry::Entry;
use crate::engine::graph::Slots;
use crate::engine::hashing::hash;
use crate::game::Bounds;

const FIRST_SLOTS: usize = 256;

/// The entries lie in order of arrival, which keeps related states together, and only a four-byte
/// index is scattered by hash. While that index fits the processor's cache, this beats buckets.
#[derive(Clone)]
pub(super) struct Dense<K> {
    entries: Vec<(K, Bounds)>,
    costs: Vec<u8>,
    /// They are at most half full.
    slots: Slots,
}

impl<K: Eq + Hash> Dense<K> {
    /// The memory for each entry that there is room for.
    pub(super) const ENTRY_BYTES: usize = size_of::<(K, Bounds)>() + 1 + 2 * size_of::<u32>();

    pub(super) fn new() -> Self {
        Self {
            entries: Vec::new(),
            costs: Vec::new(),
            slots: Slots::default(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.slots.len() / 2 * Self::ENTRY_BYTES
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry<&K>> {
        let entries = self.entries.iter().zip(&self.costs);
        entries.map(|(&(ref key, bounds), &cost)| Entry { key, bounds, cost })
    }

    pub(super) fn into_entries(self) -> impl Iterator<Item = Entry<K>> {
        let entries = self.entries.into_iter().zip(self.costs);
        entries.map(|((key, bounds), cost)| Entry { key, bounds, cost })
    }

    #[inline(always)]
    pub(super) fn get(&self, hash: u64, key: &K) -> Option<Bounds> {
        let position = self.find(hash, key).ok()?;
        Some(self.entries[position as usize].1)
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        2 * self.entries.len() >= self.slots.len()
    }

    /// Adds to what is known of a key. The table must not be full.
    #[inline(always)]
    pub(super) fn narrow(&mut self, hash: u64, Entry { key, bounds, cost }: Entry<K>) {
        match self.find(hash, &key) {
            Ok(at) => {
                let known = &mut self.entries[at as usize].1;
                *known = known.intersect(bounds);
                self.costs[at as usize] = cost.max(self.costs[at as usize]);
            }
            Err(slot) => {
                self.slots.set(slot, hash, self.entries.len() as u32);
                self.entries.push((key, bounds));
                self.costs.push(cost);
            }
        }
    }

    /// Makes room for more entries, unless that would be room for more than `most`.
    pub(super) fn grow(&mut self, most: usize) -> bool {
        let size = (4 * self.slots.len()).max(FIRST_SLOTS);
        let (more, mut slots) = (size / 2 - self.len(), Slots::default());
        if size / 2 > most || self.entries.try_reserve_exact(more).is_err() || !slots.renew(size) {
            return false;
        }
        self.costs.reserve_exact(more);
        for (hash, position) in self.entries.iter().map(|(key, _)| hash(key)).zip(0..) {
            slots.set(slots.vacant(hash), hash, position);
        }
        self.slots = slots;
        true
    }

    /// The position of the key's entry, or else the slot for it.
    #[inline(always)]
    fn find(&self, hash: u64, key: &K) -> Result<u32, usize> {
        let held = |position: u32| self.entries.get(position as usize).map(|(held, _)| held);
        self.slots.probe(hash, |it| held(it) == Some(key))
    }
}
