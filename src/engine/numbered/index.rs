//! Numbering things by their hashes, when the things themselves are kept elsewhere.

use crate::engine::graph::{MAX_STATES, Slots, bytes, reserve};
use crate::limits::{Lack, Room, TooLarge};

const FEWEST_SLOTS: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Index {
    /// Half of the hash of each number.
    hashes: Vec<u32>,
    /// They are at most half full.
    slots: Slots,
}

/// The slots go by the highest bits of a hash, and compare the highest of its lower half.
fn widened(half: u32) -> u64 {
    u64::from(half) << 32 | u64::from(half.reverse_bits())
}

impl Index {
    pub(super) fn bytes(&self) -> usize {
        bytes(&self.hashes) + self.slots.len() * size_of::<u32>()
    }

    /// The number that has this hash and `matches`.
    pub(super) fn find(&self, hash: u64, matches: &dyn Fn(usize) -> bool) -> Option<u32> {
        let is_match =
            |number: u32| (number as usize) < self.hashes.len() && matches(number as usize);
        self.slots.probe(widened(hash as u32), is_match).ok()
    }

    /// Gives the next number to this hash.
    pub(super) fn push(&mut self, hash: u64, room: &Room) -> Result<u32, TooLarge> {
        let count = self.hashes.len();
        reserve(&mut self.hashes, 1, room)?;
        if 2 * count >= self.slots.len() {
            if count >= MAX_STATES / 4 || !self.slots.renew(FEWEST_SLOTS.max(4 * count)) {
                return Err(room.lacking(Lack::System, count));
            }
            (0..count).for_each(|number| self.file(number));
        }
        self.hashes.push(hash as u32);
        self.file(count);
        Ok(count as u32)
    }

    fn file(&mut self, number: usize) {
        let hash = widened(self.hashes[number]);
        self.slots.set(self.slots.vacant(hash), hash, number as u32);
    }
}
