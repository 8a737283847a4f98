//! How the search uses its transposition table: at once while that is small, and otherwise late.
//!
//! One look at a large table, or at one that threads share, waits for memory as long as several
//! nodes take, and most states take only a few nodes. So a state is first sought among the latest
//! results, which stay in the processor's cache. It is looked up in the table, and later stored
//! there, only once its search has lasted. Where look-ups often succeed, they are made at once
//! after all.

use std::hash::Hash;
use std::mem::needs_drop;

use super::abdada::Busy;
use super::frame::Decided;
use super::line::Line;
use super::transposition::{Entry, SharedTable, Table};
use crate::engine::guard::Witness;
use crate::engine::hashing::scale;
use crate::engine::tuning::{CREDIT_FOR_A_HIT, LOOK_UP_AFTER, MOST_CREDIT, RECENT_SLOTS};
use crate::game::{Bounds, Game, Score};

const NONE_WAITING: usize = usize::MAX;

/// What a thread keeps from one stretch of search to the next.
#[derive(Clone)]
pub(super) struct Recent<K> {
    /// The latest results. Empty until it is needed.
    slots: Vec<Option<(K, Bounds)>>,
    credit: u32,
    /// The depth from which the states on the line have yet to be looked up.
    first_waiting: usize,
}

impl<K> Recent<K> {
    /// No cap counts what these keys own, so if they own memory, few are kept.
    const SLOTS: usize = RECENT_SLOTS / if needs_drop::<K>() { 32 } else { 1 };

    pub(super) fn new() -> Self {
        Self {
            slots: Vec::new(),
            credit: 0,
            first_waiting: NONE_WAITING,
        }
    }

    #[inline]
    fn note_look_up(&mut self, hit: bool) {
        self.credit = match hit {
            true => MOST_CREDIT.min(self.credit + CREDIT_FOR_A_HIT),
            false => self.credit.saturating_sub(1),
        };
    }
}

pub(super) enum Access<'a, K> {
    Own(&'a mut Table<K>),
    Shared(&'a SharedTable<K>, &'a Busy),
}

impl<K: Clone + Eq + Hash> Access<'_, K> {
    #[inline(never)]
    pub(super) fn get(&self, hash: u64, key: &K) -> Option<Bounds> {
        match self {
            Self::Own(table) => table.get(hash, key),
            Self::Shared(table, _) => table.get(hash, key),
        }
    }

    /// Returns the work that making room took.
    #[inline(always)]
    pub(super) fn narrow(&mut self, hash: u64, entry: Entry<K>) -> usize {
        match self {
            Self::Own(table) => table.narrow(hash, entry),
            Self::Shared(table, _) => table.narrow(hash, entry),
        }
    }
}

pub(super) struct Lookups<'a, G: Game> {
    access: Access<'a, G::Key>,
    witness: &'a Witness<G::State>,
    recent: &'a mut Recent<G::Key>,
    /// Whether the last child to be probed is left to be looked up later.
    is_deferred: bool,
}

impl<'a, G: Game> Lookups<'a, G> {
    pub(super) fn new(
        access: Access<'a, G::Key>,
        witness: &'a Witness<G::State>,
        recent: &'a mut Recent<G::Key>,
        line: &Line<G>,
    ) -> Self {
        if recent.first_waiting >= line.len() {
            recent.first_waiting = NONE_WAITING;
        }
        Self {
            access,
            witness,
            recent,
            is_deferred: false,
        }
    }

    /// A bound that is known, and that decides a child's test.
    #[inline(always)]
    pub(super) fn probe(
        &mut self,
        state: &G::State,
        hash: u64,
        key: &G::Key,
        threshold: Score,
    ) -> Option<Score> {
        self.witness.see(state, hash);
        if let Access::Own(table) = &self.access
            && !table.is_large()
        {
            return table.get(hash, key)?.settle(threshold);
        }
        if let Some(Some((held, known))) =
            self.recent.slots.get(scale(hash, Recent::<G::Key>::SLOTS))
            && held == key
            && let Some(bound) = known.settle(threshold)
        {
            return Some(bound);
        }
        self.is_deferred = self.recent.first_waiting != NONE_WAITING || self.recent.credit == 0;
        if self.is_deferred {
            return None;
        }
        let bound = self
            .access
            .get(hash, key)
            .and_then(|it| it.settle(threshold));
        self.recent.note_look_up(bound.is_some());
        bound
    }

    /// Whether another thread seems to be searching this state.
    #[inline(always)]
    pub(super) fn is_busy(&self, hash: u64) -> bool {
        matches!(self.access, Access::Shared(_, busy) if busy.has(hash))
    }

    /// Called on each descent, to make the look-ups that are now due. Returns whether one has
    /// decided a state of the line, which is then the state at hand.
    #[inline(always)]
    pub(super) fn catch_up(&mut self, line: &mut Line<G>) -> bool {
        if !self.is_deferred {
            return false;
        }
        let mut depth = self.recent.first_waiting.min(line.len() - 1);
        while line.nodes_under(depth) >= LOOK_UP_AFTER {
            if line.abandon_if_decided(depth, |hash, key| self.access.get(hash, key)) {
                self.recent.first_waiting = NONE_WAITING;
                self.recent.note_look_up(true);
                return true;
            }
            depth += 1;
        }
        self.recent.first_waiting = depth;
        false
    }

    /// Called on each ascent from `depth`. Returns the work that making room took.
    #[inline(always)]
    pub(super) fn record(
        &mut self,
        Decided { hash, entry, .. }: Decided<G::Key>,
        depth: usize,
    ) -> usize {
        if !matches!(&self.access, Access::Own(table) if !table.is_large()) {
            let recent = &mut *self.recent;
            if recent.slots.is_empty() {
                recent.slots = vec![None; Recent::<G::Key>::SLOTS];
            }
            recent.slots[scale(hash, Recent::<G::Key>::SLOTS)] =
                Some((entry.key.clone(), entry.bounds));
            if recent.first_waiting <= depth {
                if recent.first_waiting == depth {
                    recent.first_waiting = NONE_WAITING;
                }
                return 0;
            }
        }
        self.access.narrow(hash, entry)
    }
}
