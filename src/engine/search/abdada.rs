//! Putting off a move whose state another thread is searching, as in Jean-Christophe Weill's ABDADA.

use super::frame::Frame;

/// After this many of its moves have failed, a state is expected to fail altogether.
const FAILURES_THAT_TELL: u32 = 2;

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
        if let Some(Place { depth, index }) = taken {
            (frames[depth].next, frames[depth].stop) = (index, index + 1);
        }
        taken.is_some()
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
