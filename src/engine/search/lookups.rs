//! How the search uses its table: at once while that is small, and otherwise [deferred].
//!
//! [deferred]: super::deferred

use super::frame::Decided;
use super::line::Line;
use super::table::Table;
use crate::game::{Game, Score};

pub(super) trait Lookups<G: Game> {
    /// A bound that is known, and that decides a child's test.
    fn probe(&mut self, hash: u64, key: &G::Key, threshold: Score) -> Option<Score>;

    /// Whether another thread seems to be searching this state.
    #[inline(always)]
    fn is_claimed(&self, _hash: u64) -> bool {
        false
    }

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
pub(super) struct AtOnce<'a, K>(pub(super) &'a mut Table<K>);

impl<G: Game> Lookups<G> for AtOnce<'_, G::Key> {
    #[inline(always)]
    fn probe(&mut self, hash: u64, key: &G::Key, threshold: Score) -> Option<Score> {
        self.0.get(hash, key)?.settle(threshold)
    }

    #[inline(always)]
    fn record(&mut self, decided: Decided<G::Key>) -> usize {
        self.0.narrow(decided.hash, decided.entry)
    }

    #[inline(always)]
    fn is_outgrown(&self) -> bool {
        self.0.is_large()
    }
}
