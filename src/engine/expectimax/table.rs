//! The table: the recent values, in front of those that are kept.

use std::hash::Hash;

use super::kept::{Cap, Kept, Known};
use super::recent::Recent;
use super::threshold::Threshold;
use super::worth::Worth;
use crate::limits::Share;

#[derive(Clone)]
pub(super) struct Table<K> {
    pub(super) recent: Recent<K>,
    pub(super) kept: Kept<K>,
    pub(super) threshold: Threshold,
    cap: Cap,
}

impl<K: Clone + Eq + Hash> Table<K> {
    /// A table with no room, until it is given a cap.
    pub(super) fn new() -> Self {
        Self {
            recent: Recent::new(0, 0, 0),
            kept: Kept::new(Cap::default()),
            threshold: Threshold::default(),
            cap: Cap::default(),
        }
    }

    pub(super) fn set_cap(&mut self, cap: Cap) {
        if std::mem::replace(&mut self.cap, cap) != cap {
            self.recent = Recent::new(cap.entries, Share::RECENT.of(cap.bytes), 0);
            self.kept.set_cap(self.cap_for_kept());
        }
    }

    pub(super) fn cap_for_kept(&self) -> Cap {
        let bytes = self.cap.bytes - Share::RECENT.of(self.cap.bytes);
        Cap { bytes, ..self.cap }
    }

    pub(super) fn bytes(&self) -> usize {
        self.recent.bytes() + self.kept.bytes()
    }

    /// About the memory that it holds, with what its keys own.
    pub(super) fn held(&self) -> usize {
        self.bytes() + self.recent.owned() + self.kept.owned()
    }

    /// Looks among the kept values, and makes what it finds recent.
    pub(super) fn fetch(&mut self, key: &K, hash: u64) -> Option<Worth> {
        let known = self.kept.get(key, hash)?;
        self.threshold.note_use(hash, known.cost);
        self.recent.add(key.clone(), hash, known.worth);
        Some(known.worth)
    }

    /// Looks everywhere, and changes nothing.
    pub(super) fn peek(&self, key: &K, hash: u64) -> Option<Worth> {
        (self.recent.view().get(key, hash)).or_else(|| Some(self.kept.get(key, hash)?.worth))
    }

    /// Adds a value that has just been found.
    #[inline(always)]
    pub(super) fn add(&mut self, key: K, hash: u64, known: Known) {
        if self.threshold.admits(hash, known.cost) {
            self.kept.add(key.clone(), hash, known);
        }
        self.recent.add(key, hash, known.worth);
    }
}
