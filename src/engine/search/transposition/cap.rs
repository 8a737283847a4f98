//! How much a table may hold, and how that is shared among its shards.

use std::ops::RangeInclusive;

use super::bucket::{Bucket, WAYS};
use crate::game::Bounds;

/// A split table has this many shards, unless that would make them too small or too large.
const USUAL_SHARDS: usize = 1 << 8;
const MAX_SHARDS: usize = 1 << 12;
const SHARD_ENTRIES: RangeInclusive<usize> = 1 << 13..=1 << 18;

/// The most that a table may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cap {
    pub(crate) entries: usize,
    pub(crate) bytes: usize,
    /// How much of that each key is taken to own. A shard learns it from the keys that it is given.
    pub(crate) key_bytes: usize,
}

impl Cap {
    pub(crate) const NONE: Self = Self {
        entries: usize::MAX,
        bytes: usize::MAX,
        key_bytes: 0,
    };

    /// As many entries as fill 256 MiB, but at least 2²³.
    pub(crate) fn default_entries<K>() -> usize {
        ((1 << 28) / size_of::<Option<Bucket<K>>>() * WAYS).max(1 << 23)
    }

    pub(crate) fn most_entries<K>(self) -> usize {
        (self.buckets::<K>(false).saturating_mul(WAYS)).min(self.entries)
    }

    pub(super) fn buckets<K>(self, is_wide: bool) -> usize {
        let wide_bytes = usize::from(is_wide) * size_of::<[Bounds; WAYS]>();
        let bucket_bytes = size_of::<Option<Bucket<K>>>() + wide_bytes + WAYS * self.key_bytes;
        self.entries.div_ceil(WAYS).min(self.bytes / bucket_bytes)
    }

    pub(super) fn shards<K>(self) -> usize {
        let entries = self.most_entries::<K>();
        let (smallest, largest) = SHARD_ENTRIES.into_inner();
        let shards = USUAL_SHARDS.clamp(entries / largest, entries / smallest);
        1 << shards.clamp(1, MAX_SHARDS).ilog2()
    }

    /// The cap of each of two tables.
    pub(crate) fn halved(self) -> Self {
        self.share(1, 2)
    }

    /// The cap of one of several shards.
    pub(super) fn share(self, shard: usize, shards: usize) -> Self {
        Self {
            entries: self.entries / shards + usize::from(shard < self.entries % shards),
            bytes: self.bytes / shards,
            ..self
        }
    }
}
