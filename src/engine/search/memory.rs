//! A table that is slow to look at: a large one, or one that threads share.

use std::hash::Hash;

use super::table::{Entry, Table};
use crate::game::Bounds;

pub(super) trait Memory<K> {
    fn get(&mut self, hash: u64, key: &K) -> Option<Bounds>;

    /// Adds to what is known of a key. Returns how many buckets were rebuilt to make room.
    fn narrow(&mut self, hash: u64, entry: Entry<K>) -> usize;
}

impl<K: Clone + Eq + Hash> Memory<K> for Table<K> {
    fn get(&mut self, hash: u64, key: &K) -> Option<Bounds> {
        Table::get(self, hash, key)
    }

    fn narrow(&mut self, hash: u64, entry: Entry<K>) -> usize {
        Table::narrow(self, hash, entry)
    }
}
