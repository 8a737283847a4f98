//! The values that are kept for as long as there is room.

use std::collections::HashMap;
use std::hash::Hash;
use std::num::NonZeroU8;

use foldhash::fast::FixedState;

use super::worth::Worth;
use crate::engine::hashing::scale;
use crate::limits::{has_headroom, owned_bytes};

/// A map that doubles takes time, and room for both its sizes, so there are many small ones.
const SHARDS: usize = 600;

/// The last shard gets twice as many keys as the first, so that they do not all double at once.
#[inline]
fn shard_of(hash: u64) -> usize {
    // As u goes from 0 to 1, u - u²/4 goes from 0 to 3/4, and its slope from 1 to 1/2.
    let square = (hash >> 32).pow(2);
    scale(hash - square / 4, SHARDS / 3 * 4).min(SHARDS - 1)
}

/// About how many nodes a value took to find: the number of bits in their count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost(pub(super) NonZeroU8);

impl Cost {
    #[inline]
    pub(super) fn of(nodes: u64) -> Self {
        let bits = (u64::BITS - nodes.leading_zeros()) as u8;
        Self(NonZeroU8::new(bits).unwrap_or(NonZeroU8::MIN))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Known {
    pub(super) worth: Worth,
    pub(super) cost: Cost,
}

/// The most that a table may hold.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Cap {
    pub(super) entries: usize,
    pub(super) bytes: usize,
}

type Shard<K> = HashMap<K, Known, FixedState>;

#[derive(Clone)]
pub(super) struct Kept<K> {
    shards: Vec<Shard<K>>,
    cap: Cap,
    len: usize,
    /// The memory of the shards, and what their keys own.
    bytes: usize,
    owned: usize,
}

impl<K: Eq + Hash> Kept<K> {
    pub(super) fn new(cap: Cap) -> Self {
        Self {
            shards: (0..SHARDS).map(|_| Shard::default()).collect(),
            cap,
            len: 0,
            bytes: 0,
            owned: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn owned(&self) -> usize {
        self.owned
    }

    #[inline]
    pub(super) fn get(&self, key: &K, hash: u64) -> Option<Known> {
        self.shards[shard_of(hash)].get(key).copied()
    }

    #[cfg(feature = "serde")]
    pub(super) fn entries(&self) -> impl Iterator<Item = (&K, &Known)> {
        self.shards.iter().flatten()
    }

    #[cfg(feature = "serde")]
    pub(super) fn into_entries(self) -> impl Iterator<Item = (K, Known)> {
        self.shards.into_iter().flatten()
    }

    /// Adds a value, unless its key has one. To make room, it forgets the cheaper half of a shard.
    pub(super) fn add(&mut self, key: K, hash: u64, known: Known) {
        let (shard, owned) = (shard_of(hash), owned_bytes(&key));
        if self.shards[shard].contains_key(&key) {
            return;
        }
        if !self.make_room(shard, owned) {
            self.halve(shard);
            if !self.make_room(shard, owned) {
                return;
            }
        }
        self.shards[shard].insert(key, known);
        self.len += 1;
        self.owned += owned;
    }

    /// Forgets what does not fit a new cap.
    pub(super) fn set_cap(&mut self, cap: Cap) {
        self.cap = cap;
        for shard in (0..SHARDS).cycle() {
            if self.len == 0 {
                self.owned = 0;
            }
            if self.len <= cap.entries && self.bytes + self.owned <= cap.bytes {
                break;
            }
            self.halve(shard);
            let map = &mut self.shards[shard];
            self.bytes -= Self::bytes_for(map.capacity());
            map.shrink_to_fit();
            self.bytes += Self::bytes_for(map.capacity());
        }
    }

    /// Whether a shard can take a key that owns so much. It grows if it must and may.
    fn make_room(&mut self, shard: usize, owned: usize) -> bool {
        let spare = self.cap.bytes.saturating_sub(self.bytes + self.owned);
        let map = &mut self.shards[shard];
        if self.len >= self.cap.entries || owned > spare {
            return false;
        } else if map.len() < map.capacity() {
            return true;
        }
        let (before, doubled) = (
            Self::bytes_for(map.capacity()),
            Self::bytes_for(2 * map.capacity().max(2)),
        );
        let has_grown =
            doubled + owned <= spare && has_headroom(self.bytes) && map.try_reserve(1).is_ok();
        self.bytes += Self::bytes_for(map.capacity()) - before;
        has_grown
    }

    fn halve(&mut self, shard: usize) {
        let map = &mut self.shards[shard];
        let mut counts = [0; 256];
        map.values()
            .for_each(|known| counts[usize::from(known.cost.0.get())] += 1);
        // How many of each cost may stay.
        let mut left = map.len() / 2;
        for count in counts.iter_mut().rev() {
            *count = left.min(*count);
            left -= *count;
        }
        // Taking all out, rather than some, leaves no slot marked as deleted.
        let mut staying = Vec::new();
        _ = staying.try_reserve_exact(map.len() / 2);
        self.len -= map.len();
        for (key, known) in map.drain() {
            let count = &mut counts[usize::from(known.cost.0.get())];
            if *count > 0 && staying.len() < staying.capacity() {
                *count -= 1;
                staying.push((key, known));
            } else {
                self.owned = self.owned.saturating_sub(owned_bytes(&key));
            }
        }
        for (key, known) in staying {
            map.insert(key, known);
            self.len += 1;
        }
    }

    /// A map has a byte beside each slot, and fills seven in eight.
    fn bytes_for(capacity: usize) -> usize {
        (capacity * 8).div_ceil(7) * (size_of::<(K, Known)>() + 1)
    }
}
