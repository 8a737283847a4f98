//! Hashing keys.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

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

/// A little quicker than [`hash`], and less well mixed.
#[inline]
pub(crate) fn quick_hash<K: Hash>(key: &K) -> u64 {
    foldhash::fast::FixedState::default().hash_one(key)
}
