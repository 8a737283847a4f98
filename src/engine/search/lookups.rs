//! How the search uses its table: at once while that is small, and otherwise [deferred].
//!
//! [deferred]: super::deferred

use super::frame::Decided;
use super::line::Line;
use super::memory::Memory;
use crate::game::{Game, Score};

pub(super) trait Lookups<G: Game> {
    /// A bound that is known, and that decides a child's test.
    fn probe(&mut self, hash: u64, key: &G::Key, threshold: Score) -> Option<Score>;

    /// Whether another thread seems to be searching this state.
    fn is_claimed(&self, hash: u64) -> bool;

    /// Called on each descent, to make look-ups that were left for later. Returns whether one has
    /// decided a state of the line, which is then the state at hand.
    #[inline(always)]
    fn catch_up(&mut self, _line: &mut Line<G>) -> bool {
        false
    }

    /// Called on each ascent. Returns how many buckets were rebuilt to make room.
    fn record(&mut self, decided: Decided<G::Key>) -> usize;

    /// Whether the table has become too large for this way of using it.
    #[inline(always)]
    fn is_outgrown(&self) -> bool {
        false
    }
}

/// Looks up and stores every state.
pub(super) struct AtOnce<'a, T>(pub(super) &'a mut T);

impl<G: Game, T: Memory<G::Key>> Lookups<G> for AtOnce<'_, T> {
    #[inline(always)]
    fn probe(&mut self, hash: u64, key: &G::Key, threshold: Score) -> Option<Score> {
        self.0.get(hash, key)?.settle(threshold)
    }

    #[inline(always)]
    fn is_claimed(&self, hash: u64) -> bool {
        self.0.is_claimed(hash)
    }

    #[inline(always)]
    fn record(&mut self, decided: Decided<G::Key>) -> usize {
        self.0.narrow(decided.hash, decided.entry)
    }

    #[inline(always)]
    fn is_outgrown(&self) -> bool {
        self.0.is_slow()
    }
}
