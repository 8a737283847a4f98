//! A state on the line, and a state as it joins or leaves it.

use super::transposition::Entry;
use crate::engine::move_lists::Span;
use crate::game::{Game, Link, Score, Step};

/// A state whose moves are being tried.
#[derive(Clone)]
pub(crate) struct Frame<S> {
    pub(super) state: S,
    pub(super) threshold: Score,
    /// The highest bound that a move has given so far.
    pub(super) best: Score,
    /// The move that led here.
    pub(super) link: Link,
    pub(super) moves: Span,
    /// The moves still to try are `next..stop`, and then those put off.
    pub(super) next: u32,
    pub(super) stop: u32,
    /// The count of nodes when this one was reached.
    pub(super) began: u64,
}

impl<S> Frame<S> {
    #[inline(always)]
    pub(super) fn new(step: Step<S>, threshold: Score, began: u64) -> Self {
        Self {
            state: step.next,
            threshold,
            best: Score::MIN,
            link: step.link,
            moves: Span::UNLISTED,
            next: 0,
            stop: 1,
            began,
        }
    }

    /// Takes in the bound on the worth of the next move.
    #[inline(always)]
    pub(super) fn count_move(&mut self, worth: Score) {
        self.best = self.best.max(worth);
        self.next += 1;
    }

    #[inline(always)]
    pub(super) fn has_passed(&self) -> bool {
        self.best >= self.threshold
    }
}

/// A state that a move leads to, whose test must be searched.
pub(super) struct Child<G: Game> {
    pub(super) step: Step<G::State>,
    pub(super) threshold: Score,
    pub(super) key: G::Key,
    pub(super) hash: u64,
}

/// A state whose test has been decided.
pub(super) struct Decided<K> {
    pub(super) bound: Score,
    pub(super) hash: u64,
    pub(super) entry: Entry<K>,
}
