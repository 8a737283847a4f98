//! What the table holds of a key, and where it looks for it.

use crate::game::Bounds;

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

impl<K> Entry<K> {
    /// What was dear to learn, in some other way than by a search.
    pub(crate) fn dear(key: K, bounds: Bounds) -> Self {
        let cost = cost(1 << 16);
        Self { key, bounds, cost }
    }
}

/// The [cost](Entry::cost) of this many nodes: four steps to each doubling.
#[inline]
pub(crate) fn cost(nodes: u64) -> u8 {
    let quarters = nodes << 2 | 4;
    let doublings = quarters.ilog2() - 2;
    (4 * doublings) as u8 | (quarters >> doublings) as u8 & 3
}
