//! A sample of the *twins* that a solver has met: unequal states that share a key.

use crate::engine::tuning::GUARD_TWINS;

/// The first pair, and others that are evenly spread over the rest.
#[derive(Clone)]
pub(crate) struct Twins<S> {
    pairs: Vec<[S; 2]>,
    met: u64,
    /// One pair in this many is kept.
    stride: u64,
}

impl<S: Clone> Twins<S> {
    pub(crate) fn new() -> Self {
        Self {
            pairs: Vec::new(),
            met: 0,
            stride: 1,
        }
    }

    pub(crate) fn pairs(&self) -> &[[S; 2]] {
        &self.pairs
    }

    #[inline]
    pub(crate) fn note(&mut self, first: &S, twin: &S) {
        if self.met & (self.stride - 1) == 0 {
            self.keep(first, twin);
        }
        self.met += 1;
    }

    pub(crate) fn note_all(&mut self, other: &Self) {
        for [first, twin] in &other.pairs {
            self.note(first, twin);
        }
    }

    #[cold]
    fn keep(&mut self, first: &S, twin: &S) {
        if self.pairs.len() == GUARD_TWINS {
            let mut is_kept = false;
            self.pairs.retain(|_| {
                is_kept = !is_kept;
                is_kept
            });
            self.stride *= 2;
        }
        self.pairs.push([first.clone(), twin.clone()]);
    }
}
