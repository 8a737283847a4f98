//! The open moves of some states, and a sweep over them.

use super::marks::{mark, pack};
use crate::engine::graph::{Edges, bytes};

/// Some open states, each with a row of its open moves.
#[derive(Clone, Default)]
pub(super) struct Block {
    pub(super) states: Vec<u32>,
    pub(super) moves: Edges,
    /// The sweeps that it has had, and the states that the last decided.
    pub(super) sweeps: u32,
    pub(super) decided: Vec<u32>,
}

impl Block {
    /// Drops the moves to `fresh` states, and the states which that decides.
    pub(super) fn sweep(&mut self, fresh: &[u64]) {
        let Edges { ends, targets } = &mut self.moves;
        let (mut start, mut rows, mut kept) = (0, 0, 0);
        self.decided.clear();
        for row in 0..ends.len() {
            let (first, end, mut wins) = (kept, ends[row] as usize, 0);
            for place in start..end {
                let packed = targets[place];
                let mark = mark(fresh, packed / 2);
                wins |= mark >> (packed % 2) & 1;
                targets[kept] = packed;
                kept += usize::from(mark == 0);
            }
            if wins != 0 || kept == first {
                self.decided.push(pack(self.states[row], wins != 0));
                kept = first;
            } else {
                (self.states[rows], ends[rows]) = (self.states[row], kept as u32);
                rows += 1;
            }
            start = end;
        }
        targets.truncate(kept);
        ends.truncate(rows);
        self.states.truncate(rows);
        if kept < self.moves.targets.capacity() / 2 {
            self.shrink();
        }
        self.sweeps += 1;
    }

    /// Returns the memory that is freed.
    pub(super) fn shrink(&mut self) -> usize {
        let before = self.bytes();
        self.states.shrink_to_fit();
        self.decided.shrink_to_fit();
        self.moves.ends.shrink_to_fit();
        self.moves.targets.shrink_to_fit();
        before - self.bytes()
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        bytes(&self.states) + self.moves.bytes() + bytes(&self.decided)
    }
}
