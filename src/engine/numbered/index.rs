//! Numbering things by their hashes, when the things themselves are kept elsewhere.

use crate::engine::graph::{Slots, bytes, reserve};
use crate::limits::{Lack, Room, TooLarge};

const FEWEST_SLOTS: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Index {
    /// The hash of each number.
    hashes: Vec<u64>,
    /// They are at most half full.
    slots: Slots,
}

impl Index {
    pub(super) fn bytes(&self) -> usize {
        bytes(&self.hashes) + self.slots.len() * size_of::<u32>()
    }

    /// The number that has this hash and `matches`.
    pub(super) fn find(&self, hash: u64, matches: &dyn Fn(usize) -> bool) -> Option<u32> {
        let is_match = |number: u32| {
            self.hashes.get(number as usize) == Some(&hash) && matches(number as usize)
        };
        self.slots.probe(hash, is_match).ok()
    }

    /// Sees to it that one more can be [pushed](Self::push).
    pub(super) fn make_room(&mut self, room: &Room) -> Result<(), TooLarge> {
        let count = self.hashes.len();
        reserve(&mut self.hashes, 1, room)?;
        if 2 * count >= self.slots.len() {
            if !self.slots.renew(FEWEST_SLOTS.max(4 * count)) {
                return Err(room.lacking(Lack::System, count));
            }
            for (number, &hash) in (0..).zip(&self.hashes) {
                self.slots.set(self.slots.vacant(hash), hash, number);
            }
        }
        Ok(())
    }

    /// Gives the next number to this hash.
    pub(super) fn push(&mut self, hash: u64) -> u32 {
        let number = self.hashes.len() as u32;
        self.slots.set(self.slots.vacant(hash), hash, number);
        self.hashes.push(hash);
        number
    }
}
