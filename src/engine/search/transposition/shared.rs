//! The table while threads share it, with a lock for each shard.

use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use super::entry::{Entry, shard_of};
use super::shard::Shard;
use crate::game::Bounds;
use crate::limits::lock;

/// Keeps what threads write to on a cache line of its own.
#[repr(align(128))]
struct Apart<T>(Mutex<T>);

pub(crate) struct SharedTable<K>(Vec<Apart<Shard<K>>>);

impl<K: Clone + Eq + Hash> SharedTable<K> {
    pub(crate) fn get(&self, hash: u64, key: &K) -> Option<Bounds> {
        lock(&self.0[shard_of(hash, self.0.len())].0).get(hash, key)
    }

    #[inline(never)]
    pub(crate) fn narrow(&self, hash: u64, entry: Entry<K>) -> usize {
        lock(&self.0[shard_of(hash, self.0.len())].0).narrow(hash, entry)
    }
}

/// Gives the shards back however the work ends.
pub(crate) struct Loan<'a, K> {
    pub(crate) shared: SharedTable<K>,
    home: &'a mut Vec<Shard<K>>,
}

impl<'a, K> Loan<'a, K> {
    pub(super) fn new(home: &'a mut Vec<Shard<K>>) -> Self {
        let shared = SharedTable(home.drain(..).map(Mutex::new).map(Apart).collect());
        Self { shared, home }
    }
}

impl<K> Drop for Loan<'_, K> {
    fn drop(&mut self) {
        let unlocked =
            |Apart(shard): Apart<_>| shard.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.home.extend(self.shared.0.drain(..).map(unlocked));
    }
}
