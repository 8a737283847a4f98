//! Counting down the moves of each state, so that it is seldom tested for a loss in vain.
//!
//! A count may be too low, which only costs a test. It must not be too high: two moves to mirror images may
//! be undone by one predecessor, so they count once.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::pass::Child;
use crate::engine::graph::reserve;
use crate::limits::{Room, Share, TooLarge};

/// For each state, how many more of its moves must lose before it can be lost. It is empty if there is
/// too little room, and every count is then taken for 1.
pub(super) struct OpenMoves(Vec<AtomicU8>);

impl OpenMoves {
    pub(super) fn new(states: usize, room: &Room) -> Result<Self, TooLarge> {
        let mut counts = Vec::new();
        if states <= Share::OPEN_MOVES.of(room.bytes()) {
            reserve(&mut counts, states, room)?;
            counts.resize_with(states, AtomicU8::default);
        }
        Ok(Self(counts))
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.len()
    }

    /// Counts the different hashes of the children, which is quicker than to tell them all apart.
    #[inline]
    pub(super) fn count(&self, index: u32, children: &[Child]) {
        let mut hashes = [0_u64; 4];
        for child in children {
            let hash = child.index.wrapping_mul(0x9e37_79b1) >> 24;
            hashes[hash as usize / 64] |= 1 << (hash % 64);
        }
        let different: u32 = hashes.iter().map(|bits| bits.count_ones()).sum();
        self.set(index, different.try_into().unwrap_or(u8::MAX));
    }

    /// For a state that cannot be lost.
    #[inline]
    pub(super) fn keep_open(&self, index: u32) {
        self.set(index, u8::MAX);
    }

    /// Notes that a move of this state loses. Returns whether that may have been its last.
    #[inline]
    pub(super) fn close_one(&self, index: usize) -> bool {
        let less_one = |open: u8| (open > 1).then(|| open - 1);
        let is_last = |open: &AtomicU8| open.fetch_update(Relaxed, Relaxed, less_one).is_err();
        self.0.get(index).is_none_or(is_last)
    }

    #[inline]
    fn set(&self, index: u32, open: u8) {
        if let Some(count) = self.0.get(index as usize) {
            count.store(open, Relaxed);
        }
    }
}
