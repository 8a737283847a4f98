//! Putting off a move whose state another thread is searching, as in Jean-Christophe Weill's ABDADA.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::frame::Frame;
use crate::engine::hashing::scale;
use crate::engine::tuning::FAILURES_THAT_TELL;

const SLOTS_PER_THREAD: usize = 512;

/// The hashes of the states that threads are in. A clash loses one, which costs only time.
pub(super) struct Busy(Vec<AtomicU64>);

impl Busy {
    pub(super) fn new(threads: usize) -> Self {
        let slots = 0..SLOTS_PER_THREAD * threads;
        Self(slots.map(|_| AtomicU64::new(0)).collect())
    }

    #[inline(always)]
    pub(super) fn has(&self, hash: u64) -> bool {
        (self.0.get(scale(hash, self.0.len()))).is_some_and(|slot| slot.load(Relaxed) == hash)
    }

    pub(super) fn add(&self, hash: u64) {
        self.0[scale(hash, self.0.len())].store(hash, Relaxed);
    }

    pub(super) fn remove(&self, hash: u64) {
        _ = self.0[scale(hash, self.0.len())].compare_exchange(hash, 0, Relaxed, Relaxed);
    }
}

#[derive(Clone, Copy)]
struct Place {
    depth: usize,
    index: u32,
}

/// The moves that have been put off along a line, the deepest last.
#[derive(Clone, Default)]
pub(super) struct PutOff(Vec<Place>);

impl PutOff {
    /// Puts off the next move of the last frame. Not if it is likely to be the only one needed, or
    /// is the last: then it is better to help the other thread.
    pub(super) fn put_off<S>(&mut self, frames: &mut [Frame<S>]) -> bool {
        let depth = frames.len() - 1;
        let index = frames[depth].next;
        if index + 1 >= frames[depth].stop || (index == 0 && expects_to_pass(frames)) {
            return false;
        }
        self.0.push(Place { depth, index });
        frames[depth].next += 1;
        true
    }

    /// Makes a move that the last frame put off the next to try, if there is one.
    #[inline(always)]
    pub(super) fn take_up<S>(&mut self, frames: &mut [Frame<S>]) -> bool {
        let taken = self.0.pop_if(|place| place.depth + 1 == frames.len());
        // A frame that has passed needs no more moves, and must still tell which one did it.
        if let Some(Place { depth, index }) = taken.filter(|it| !frames[it.depth].has_passed()) {
            (frames[depth].next, frames[depth].stop) = (index, index + 1);
        }
        taken.is_some()
    }

    /// How many moves the frame at this depth has put off.
    pub(super) fn count_at(&self, depth: usize) -> usize {
        self.0.iter().filter(|place| place.depth == depth).count()
    }

    /// Forgets the moves of the frames from `depth` on.
    pub(super) fn cut_to(&mut self, depth: usize) {
        while self.0.pop_if(|place| place.depth >= depth).is_some() {}
    }
}

/// Whether the last frame is expected to reach its threshold: whether it is a *cut node*. The root
/// is, and so is any state that its parent's expectation needs to.
fn expects_to_pass<S>(frames: &[Frame<S>]) -> bool {
    let mut turns_round = false;
    for pair in frames.windows(2).rev() {
        turns_round ^= !pair[1].link.again;
        if pair[0].next >= FAILURES_THAT_TELL {
            return turns_round;
        }
    }
    !turns_round
}
