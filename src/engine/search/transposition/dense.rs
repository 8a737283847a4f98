//! The table while it is small.

use std::hash::Hash;

use super::entry::Entry;
use crate::engine::hashing::{hash, scale};
use crate::game::Bounds;

const FIRST_SLOTS: usize = 256;

/// A slot's low bits are an entry's position plus one. The rest are bits of its hash, which spare
/// most looks at other keys.
const POSITION: u32 = (1 << 20) - 1;

/// The entries lie in order of arrival, which keeps related states together, and only a four-byte
/// index is scattered by hash. While that index fits the processor's cache, this beats buckets.
#[derive(Clone)]
pub(super) struct Dense<K> {
    entries: Vec<(K, Bounds)>,
    costs: Vec<u8>,
    /// Linear probing, at most half full. An empty slot is 0.
    slots: Vec<u32>,
}

impl<K: Eq + Hash> Dense<K> {
    /// The memory for each entry that there is room for.
    pub(super) const ENTRY_BYTES: usize = size_of::<(K, Bounds)>() + 1 + 2 * size_of::<u32>();

    pub(super) fn new() -> Self {
        Self {
            entries: Vec::new(),
            costs: Vec::new(),
            slots: Vec::new(),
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
        Some(self.entries[position].1)
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        2 * self.entries.len() >= self.slots.len()
    }

    /// Adds to what is known of a key. The table must not be full.
    #[inline(always)]
    pub(super) fn narrow(&mut self, hash: u64, Entry { key, bounds, cost }: Entry<K>) {
        match self.find(hash, &key) {
            Ok(position) => {
                let known = &mut self.entries[position].1;
                *known = known.intersect(bounds);
                self.costs[position] = cost.max(self.costs[position]);
            }
            Err(slot) => {
                self.entries.push((key, bounds));
                self.costs.push(cost);
                self.slots[slot] = pointer(hash, self.entries.len() - 1);
            }
        }
    }

    /// Makes room for more entries, unless that would be room for more than `most`.
    pub(super) fn grow(&mut self, most: usize) -> bool {
        let size = (4 * self.slots.len()).max(FIRST_SLOTS);
        let more = size / 2 - self.len();
        if size / 2 > most || self.entries.try_reserve_exact(more).is_err() {
            return false;
        }
        self.costs.reserve_exact(more);
        let mut slots = vec![0; size];
        for (position, (key, _)) in self.entries.iter().enumerate() {
            let hash = hash(key);
            let mut slot = scale(hash, size);
            while slots[slot] != 0 {
                slot = (slot + 1) & (size - 1);
            }
            slots[slot] = pointer(hash, position);
        }
        self.slots = slots;
        true
    }

    /// The position of the key's entry, or else the slot for it.
    #[inline(always)]
    fn find(&self, hash: u64, key: &K) -> Result<usize, usize> {
        let mut slot = scale(hash, self.slots.len());
        while let Some(&content @ 1..) = self.slots.get(slot) {
            let position = (content ^ (hash as u32 & !POSITION)).wrapping_sub(1) as usize;
            // Other bits of hash make the position too large.
            if self.entries.get(position).map(|(held, _)| held) == Some(key) {
                return Ok(position);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        Err(slot)
    }
}

#[inline]
fn pointer(hash: u64, position: usize) -> u32 {
    hash as u32 & !POSITION | (position as u32 + 1)
}
