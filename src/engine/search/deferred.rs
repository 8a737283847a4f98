//! Deferred look-ups: sparing a large table the states that are quicker to search than to look up.
//!
//! One look at a large table waits for memory as long as several nodes take, and most states take
//! only a few nodes. So a state is first sought among the latest results, which stay in the
//! processor's cache. It is looked up in the table, and later stored there, only once its search
//! has lasted. Where looks at the table often succeed, they are made at once after all.

use super::abdada::Claims;
use super::frame::Decided;
use super::line::Line;
use super::lookups::Lookups;
use super::memory::Memory;
use crate::engine::hashing::scale;
use crate::game::{Bounds, Game, Score};

/// A state is looked up once its search has taken this many nodes.
const LOOK_UP_AFTER: u64 = 16;

/// A look that succeeds earns this many more that are made at once.
const CREDIT_FOR_A_HIT: u32 = 8;
const MAX_CREDIT: u32 = 64;

const SLOTS: usize = 1 << 13;

/// What a thread keeps from one stretch of search to the next.
#[derive(Clone)]
pub(super) struct Recent<K> {
    /// The latest results. Empty until it is needed.
    slots: Vec<Option<(K, Bounds)>>,
    credit: u32,
    /// The depth of the first state on the line that has yet to be looked up, if any has.
    first_waiting: usize,
}

impl<K> Recent<K> {
    pub(super) fn new() -> Self {
        Self {
            slots: Vec::new(),
            credit: 0,
            first_waiting: usize::MAX,
        }
    }

    #[inline]
    fn note_look(&mut self, hit: bool) {
        self.credit = match hit {
            true => MAX_CREDIT.min(self.credit + CREDIT_FOR_A_HIT),
            false => self.credit.saturating_sub(1),
        };
    }
}

pub(super) struct Deferred<'a, K> {
    memory: &'a mut dyn Memory<K>,
    claims: &'a Claims,
    recent: &'a mut Recent<K>,
    /// How many states at the end of the line have yet to be looked up.
    waiting: usize,
    /// Whether the last child to be probed was looked up.
    has_looked: bool,
}

impl<'a, K: Clone> Deferred<'a, K> {
    pub(super) fn new(
        memory: &'a mut dyn Memory<K>,
        claims: &'a Claims,
        recent: &'a mut Recent<K>,
        line_len: usize,
    ) -> Self {
        if recent.slots.is_empty() {
            recent.slots = vec![None; SLOTS];
        }
        Self {
            memory,
            claims,
            waiting: line_len.saturating_sub(recent.first_waiting),
            recent,
            has_looked: false,
        }
    }

    /// Ends a stretch of search.
    pub(super) fn leave(self, line_len: usize) {
        self.recent.first_waiting = match self.waiting {
            0 => usize::MAX,
            waiting => line_len.saturating_sub(waiting).max(1),
        };
    }
}

impl<G: Game> Lookups<G> for Deferred<'_, G::Key> {
    #[inline(always)]
    fn probe(&mut self, hash: u64, key: &G::Key, threshold: Score) -> Option<Score> {
        if let Some(Some((held, known))) = self.recent.slots.get(scale(hash, SLOTS))
            && held == key
            && let Some(bound) = known.settle(threshold)
        {
            return Some(bound);
        }
        self.has_looked = self.waiting == 0 && self.recent.credit > 0;
        if !self.has_looked {
            return None;
        }
        let bound = (self.memory.get(hash, key)).and_then(|known| known.settle(threshold));
        self.recent.note_look(bound.is_some());
        bound
    }

    #[inline(always)]
    fn is_claimed(&self, hash: u64) -> bool {
        self.claims.has(hash)
    }

    #[inline(always)]
    fn catch_up(&mut self, line: &mut Line<G>) -> bool {
        self.waiting += usize::from(!self.has_looked);
        while self.waiting > 0 && line.nodes_under(line.len() - self.waiting) >= LOOK_UP_AFTER {
            if line.abandon_if_decided(line.len() - self.waiting, self.memory) {
                self.waiting = 0;
                self.recent.note_look(true);
                return true;
            }
            self.waiting -= 1;
        }
        false
    }

    #[inline(always)]
    fn record(&mut self, Decided { hash, entry, .. }: Decided<G::Key>) -> usize {
        let slot = &mut self.recent.slots[scale(hash, SLOTS)];
        if self.waiting > 0 {
            self.waiting -= 1;
            *slot = Some((entry.key, entry.bounds));
            return 0;
        }
        *slot = Some((entry.key.clone(), entry.bounds));
        self.memory.narrow(hash, entry)
    }
}
