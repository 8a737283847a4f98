//! A hash table of numbers, by linear probing. What they stand for is kept elsewhere.

use std::hint::black_box;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::bytes;
use crate::engine::hashing::scale;
use crate::engine::tuning::GUESSED_SLOTS;

/// A slot is 0, or has a number plus one in the bits of `mask`, and bits of its hash above them.
/// Some slot must always be 0.
#[derive(Default)]
pub(crate) struct Slots {
    slots: Vec<AtomicU32>,
    mask: u32,
}

impl Slots {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn bytes(&self) -> usize {
        bytes(&self.slots)
    }

    /// Replaces the slots by `count` empty ones, and says whether there was memory to.
    pub(crate) fn renew(&mut self, count: usize) -> bool {
        let more = count.saturating_sub(self.slots.len());
        let fits = self.slots.try_reserve_exact(more).is_ok();
        if fits {
            self.slots.clear();
            self.slots.resize_with(count, AtomicU32::default);
            self.mask = ((count as u64).next_power_of_two() - 1).min(u32::MAX.into()) as u32;
        }
        fits
    }

    /// The first number with this hash that `matches`, or else the slot for a new one. Where bits of
    /// the hashes differ, `matches` is given a number that is too large.
    #[inline(always)]
    pub(crate) fn probe(&self, hash: u64, matches: impl Fn(u32) -> bool) -> Result<u32, usize> {
        let mut slot = scale(hash, self.slots.len());
        while let Some(content @ 1..) = self.slots.get(slot).map(|it| it.load(Relaxed)) {
            let number = (content ^ self.tag(hash)).wrapping_sub(1);
            if matches(number) {
                return Ok(number);
            }
            slot = if slot + 1 < self.len() { slot + 1 } else { 0 };
        }
        Err(slot)
    }

    /// Most often the number with this hash, if there is one. It takes no branch to mispredict.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u64) -> usize {
        let first = scale(hash, self.slots.len()).min(self.slots.len() - GUESSED_SLOTS);
        let number = |slot: &AtomicU32| (slot.load(Relaxed) ^ self.tag(hash)).wrapping_sub(1);
        let slots = self.slots[first..][..GUESSED_SLOTS].iter();
        slots.map(number).fold(u32::MAX, u32::min) as usize
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, slot: usize, hash: u64, number: u32) {
        self.slots[slot] = AtomicU32::new(self.tag(hash) | (number + 1));
    }

    /// Adds a number that is not there. Threads can do this side by side.
    #[inline]
    pub(super) fn add(&self, hash: u64, number: u32) {
        let content = self.tag(hash) | (number + 1);
        let claim = |slot: usize| self.slots[slot].compare_exchange(0, content, Relaxed, Relaxed);
        while claim(self.vacant(hash)).is_err() {}
    }

    #[inline(always)]
    pub(crate) fn vacant(&self, hash: u64) -> usize {
        self.probe(hash, |_| false).expect_err("nothing matches")
    }

    /// Brings the slots of these hashes into the processor's cache, with the waits overlapping.
    #[inline(always)]
    pub(super) fn fetch(&self, hashes: impl Iterator<Item = u64>) {
        let first = |hash| self.slots.get(scale(hash, self.slots.len()));
        let contents = hashes.filter_map(first).map(|slot| slot.load(Relaxed));
        black_box(contents.fold(0, u32::wrapping_add));
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & !self.mask
    }
}

impl Clone for Slots {
    fn clone(&self) -> Self {
        let copy = |slot: &AtomicU32| AtomicU32::new(slot.load(Relaxed));
        let (slots, mask) = (self.slots.iter().map(copy).collect(), self.mask);
        Self { slots, mask }
    }
}
