//! A*'s open list: the nodes that are still open, lowest floor first.
//!
//! It is a radix heap, which needs floors that never fall. Of equal floors the latest comes first,
//! which is most often the nearest to a solution. A guide that is not consistent does make floors
//! fall. Those nodes come first, in order of what they have spent, as in Alberto Martelli's
//! algorithm B, so that none is reopened before the floor rises.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::engine::graph::bytes;
use crate::engine::tuning::FEW_STATES;

#[derive(Clone, Copy)]
struct Open {
    floor: u64,
    node: u32,
}

#[derive(Clone, Default)]
pub(super) struct Frontier {
    /// No route through an open node costs less.
    pub(super) floor: u64,
    /// Bucket n has the floors whose highest difference from `floor` is in the nth bit.
    buckets: Vec<Vec<Open>>,
    fallen: BinaryHeap<Reverse<(u64, u32)>>,
    pub(super) len: usize,
}

impl Frontier {
    /// The most memory for an entry, while it is copied to a bucket that is doubling.
    pub(super) const ITEM_BYTES: usize = 3 * size_of::<Open>();

    pub(super) fn bytes(&self) -> usize {
        self.buckets.iter().map(bytes).sum::<usize>() + self.fallen.capacity() * size_of::<Open>()
    }

    /// Among the nodes whose floors have fallen, the least `rank` comes first.
    #[inline]
    pub(super) fn push(&mut self, floor: u64, rank: u64, node: u32) {
        self.len += 1;
        match floor < self.floor {
            true => self.fallen.push(Reverse((rank, node))),
            false => self.file(Open { floor, node }),
        }
    }

    #[inline]
    fn file(&mut self, open: Open) {
        let bucket = (u64::BITS - (open.floor ^ self.floor).leading_zeros()) as usize;
        if bucket >= self.buckets.len() {
            self.buckets.resize(bucket + 1, Vec::new());
        }
        self.buckets[bucket].push(open);
    }

    /// Raises the floor to that of the next node. Returns whether there is one.
    #[inline]
    pub(super) fn settle(&mut self) -> bool {
        if self.fallen.is_empty()
            && let Some(nearest @ 1..) = self.buckets.iter().position(|bucket| !bucket.is_empty())
        {
            let floors = self.buckets[nearest].iter().map(|open| open.floor);
            self.floor = floors.clone().min().unwrap_or(self.floor);
            if floors.max() == Some(self.floor) {
                self.buckets.swap(0, nearest);
            } else {
                let mut spread = std::mem::take(&mut self.buckets[nearest]);
                spread.drain(..).for_each(|open| self.file(open));
                spread.shrink_to(FEW_STATES);
                self.buckets[nearest] = spread;
            }
        }
        self.len > 0
    }

    /// The next node, unless the floor would have to rise for it.
    #[inline]
    pub(super) fn peek(&self) -> Option<u32> {
        let fallen = self.fallen.peek().map(|&Reverse((_, node))| node);
        fallen.or_else(|| Some(self.buckets.first()?.last()?.node))
    }

    #[inline]
    pub(super) fn pop(&mut self) {
        self.len -= 1;
        match self.has_fallen() {
            true => _ = self.fallen.pop(),
            false => _ = self.buckets[0].pop(),
        }
    }

    /// Has the nodes of this floor come in falling order of `rank`.
    pub(super) fn sort_ties(&mut self, rank: &dyn Fn(u32) -> u64) {
        self.buckets[0].sort_by_cached_key(|open| rank(open.node));
    }

    #[inline]
    pub(super) fn has_fallen(&self) -> bool {
        !self.fallen.is_empty()
    }
}
