//! The nimbers of an octal game's heaps, one after another.
//!
//! Many of these games have a *sparse space*: some mask under which nearly every nimber has an odd
//! number of bits. Call those common and the others rare. Two common nimbers add up to a rare one,
//! so only the few splits with a rare part can give a common nimber. The other splits are tried
//! only until they have given every rare nimber below the first common one that is missing.

use super::code::Code;
use crate::engine::tuning::{HEAPS_PER_RARE, SPLITS_AT_ONCE};

#[derive(Clone)]
pub(super) struct Sequence {
    pub(super) nimbers: Vec<u32>,
    /// How many heaps have each nimber. Its length is a power of two, so every sum fits too.
    counts: Vec<u32>,
    sparse: Option<SparseSpace>,
    /// Scratch space, as long as `counts`: the nimbers of one heap's options.
    reached: Vec<bool>,
}

#[derive(Clone)]
struct SparseSpace {
    mask: u32,
    /// The heaps above 0 with a rare nimber, in rising order.
    rare: Vec<RareHeap>,
}

#[derive(Clone, Copy)]
struct RareHeap {
    heap: u32,
    nimber: u32,
}

impl SparseSpace {
    fn is_rare(&self, nimber: u32) -> bool {
        (nimber & self.mask).count_ones().is_multiple_of(2)
    }

    fn note(&mut self, heap: usize, nimber: u32) {
        if self.is_rare(nimber) {
            let heap = heap as u32;
            self.rare.push(RareHeap { heap, nimber });
        }
    }
}

impl Sequence {
    pub(super) fn new() -> Self {
        Self {
            nimbers: vec![0],
            counts: vec![1],
            sparse: None,
            reached: vec![false],
        }
    }

    /// Adds the nimber of the next heap, and says about how many options it looked at.
    pub(super) fn extend(&mut self, code: &Code) -> usize {
        let heap = self.nimbers.len();
        self.reached.fill(false);
        self.reached[0] = code.leaving_none.binary_search(&heap).is_ok();
        for rest in rests(heap, &code.leaving_one) {
            self.reached[self.nimbers[rest] as usize] = true;
        }
        let nimber = self.least_missing_after_splits(rests(heap, &code.leaving_two));

        if nimber == self.counts.len() {
            self.counts.resize(2 * nimber, 0);
            self.reached.resize(2 * nimber, false);
        }
        self.counts[nimber] += 1;
        self.nimbers.push(nimber as u32);
        if let Some(sparse) = &mut self.sparse {
            sparse.note(heap, nimber as u32);
        }
        (heap.saturating_mul(code.leaving_two.len())).saturating_add(code.leaving_one.len())
    }

    /// The least nimber that is neither reached already nor by splitting one of `rests` in two.
    fn least_missing_after_splits(&mut self, rests: impl Iterator<Item = usize> + Clone) -> usize {
        let (nimbers, reached) = (&self.nimbers[..], &mut self.reached[..]);
        if let Some(sparse) = &self.sparse {
            for rest in rests.clone() {
                let smaller = sparse.rare.partition_point(|it| (it.heap as usize) < rest);
                for rare in &sparse.rare[..smaller] {
                    reached[(rare.nimber ^ nimbers[rest - rare.heap as usize]) as usize] = true;
                }
            }
        }
        let is_final = |missing: usize| {
            (self.sparse.as_ref()).is_some_and(|sparse| !sparse.is_rare(missing as u32))
        };
        let mut missing = least_missing(reached, 0);
        for rest in rests {
            let smaller = nimbers[1..=rest / 2].chunks(SPLITS_AT_ONCE);
            for (smaller, larger) in smaller.zip(nimbers[..rest].rchunks(SPLITS_AT_ONCE)) {
                if is_final(missing) {
                    return missing;
                }
                for (one, other) in smaller.iter().zip(larger.iter().rev()) {
                    reached[(one ^ other) as usize] = true;
                }
                missing = least_missing(reached, missing);
            }
        }
        missing
    }

    /// Picks the mask that leaves the fewest heaps rare, or none if all leave too many.
    pub(super) fn choose_sparse_space(&mut self) {
        // The Walsh–Hadamard transform gives, for each mask, the rare heaps less the common ones.
        let mut excess: Vec<i64> = self.counts.iter().map(|&count| count.into()).collect();
        for bit in 0..excess.len().ilog2() {
            for block in excess.chunks_mut(2 << bit) {
                let (clear, set) = block.split_at_mut(1 << bit);
                for (clear, set) in clear.iter_mut().zip(set) {
                    (*clear, *set) = (*clear + *set, *clear - *set);
                }
            }
        }
        let heaps = self.nimbers.len();
        let few_are_rare =
            |&mask: &usize| ((heaps as i64 + excess[mask]) / 2) as usize <= heaps / HEAPS_PER_RARE;
        let best = (0..excess.len()).min_by_key(|&mask| excess[mask]);
        let mask = best.filter(few_are_rare).map(|mask| mask as u32);
        if mask == self.sparse.as_ref().map(|sparse| sparse.mask) {
            return;
        }
        self.sparse = mask.map(|mask| {
            let rare = Vec::new();
            let mut sparse = SparseSpace { mask, rare };
            (1..heaps).for_each(|heap| sparse.note(heap, self.nimbers[heap]));
            sparse
        });
    }
}

/// What is left of `heap` by each of the rising `amounts` that leaves something.
fn rests(heap: usize, amounts: &[usize]) -> impl Iterator<Item = usize> + Clone {
    let possible = amounts.iter().take_while(move |&&taken| taken < heap);
    possible.map(move |taken| heap - taken)
}

fn least_missing(reached: &[bool], from: usize) -> usize {
    from + reached[from..].iter().take_while(|&&it| it).count()
}
