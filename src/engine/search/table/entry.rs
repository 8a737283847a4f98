//! What the table holds of a key, and where it looks for it.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use crate::game::Bounds;

/// The same in every run, so that node counts repeat.
#[inline]
pub(crate) fn hash<K: Hash>(key: &K) -> u64 {
    FixedState::default().hash_one(key)
}

/// Maps a hash evenly to `0..len`, by its high bits.
#[inline]
pub(crate) fn scale(hash: u64, len: usize) -> usize {
    ((u128::from(hash) * len as u128) >> 64) as usize
}

/// Which of `shards`, a power of two, holds a hash.
#[inline]
pub(crate) fn shard_of(hash: u64, shards: usize) -> usize {
    hash as usize & (shards - 1)
}

#[derive(Clone, Copy)]
pub(crate) struct Entry<K> {
    pub(crate) key: K,
    pub(crate) bounds: Bounds,
    /// What it cost to prove, on a logarithmic scale. The cheapest is forgotten first.
    pub(crate) cost: u8,
}

/// The [cost](Entry::cost) of this many nodes: four steps to each doubling.
#[inline]
pub(crate) fn cost(nodes: u64) -> u8 {
    let quarters = nodes << 2 | 4;
    let doublings = quarters.ilog2() - 2;
    (4 * doublings) as u8 | (quarters >> doublings) as u8 & 3
}
