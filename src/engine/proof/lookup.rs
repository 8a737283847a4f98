//! Finding a checked proof's positions by their hashes.

use std::hash::{BuildHasher, Hash};
use std::sync::OnceLock;

use foldhash::quality::FixedState;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hashed {
    hash: u64,
    pub(super) number: usize,
}

/// Sorted, and made only when a position is first looked up.
#[derive(Clone, Default)]
pub(super) struct Lookup(OnceLock<Vec<Hashed>>);

impl Lookup {
    /// Those of `all` that may equal `wanted`.
    pub(super) fn find<T: Hash>(&self, all: impl Iterator<Item = T>, wanted: T) -> &[Hashed] {
        let hash_of = |item| FixedState::default().hash_one(item);
        let sorted = self.0.get_or_init(|| {
            let hashed = |(hash, number)| Hashed { hash, number };
            let mut sorted: Vec<Hashed> = all.map(hash_of).zip(0..).map(hashed).collect();
            sorted.sort_unstable();
            sorted
        });
        let hash = hash_of(wanted);
        let rest = &sorted[sorted.partition_point(|it| it.hash < hash)..];
        &rest[..rest.partition_point(|it| it.hash == hash)]
    }
}
