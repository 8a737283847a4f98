//! The keys along the line being searched, for noticing a cycle as soon as it closes.

use crate::engine::hashing::scale;

const FIRST_BUCKETS: usize = 256;

#[derive(Clone)]
pub(crate) struct Ancestor<K> {
    pub(crate) key: K,
    pub(crate) hash: u64,
    /// The depth of the previous key in the same bucket, counted from 1; 0 if there is none.
    previous: u32,
}

/// A stack that is also a chained hash set. Keys leave in the reverse of the order that they came
/// in, so the one leaving always heads its chain.
#[derive(Clone)]
pub(crate) struct Ancestors<K> {
    stack: Vec<Ancestor<K>>,
    /// The depth of each bucket's latest key.
    buckets: Vec<u32>,
}

impl<K: Eq> Ancestors<K> {
    pub(crate) fn new() -> Self {
        Self {
            stack: Vec::new(),
            buckets: Vec::new(),
        }
    }

    pub(crate) fn get(&self, depth: usize) -> &Ancestor<K> {
        &self.stack[depth]
    }

    #[inline(always)]
    pub(crate) fn contains(&self, hash: u64, key: &K) -> bool {
        let bucket = scale(hash, self.buckets.len());
        let mut depth = *self.buckets.get(bucket).unwrap_or(&0);
        while depth > 0 {
            let ancestor = &self.stack[depth as usize - 1];
            if ancestor.hash == hash && ancestor.key == *key {
                return true;
            }
            depth = ancestor.previous;
        }
        false
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, hash: u64, key: K) {
        if self.stack.len() * 2 >= self.buckets.len() {
            self.grow();
        }
        let bucket = scale(hash, self.buckets.len());
        let previous = self.buckets[bucket];
        self.stack.push(Ancestor {
            key,
            hash,
            previous,
        });
        self.buckets[bucket] = self.stack.len() as u32;
    }

    /// Keeps only the first `depth` keys.
    pub(crate) fn truncate(&mut self, depth: usize) {
        while self.stack.len() > depth {
            self.pop();
        }
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Ancestor<K>> {
        let ancestor = self.stack.pop()?;
        let bucket = scale(ancestor.hash, self.buckets.len());
        self.buckets[bucket] = ancestor.previous;
        Some(ancestor)
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets = vec![0; (self.buckets.len() * 2).max(FIRST_BUCKETS)];
        for (ancestor, depth) in self.stack.iter_mut().zip(1..) {
            let bucket = scale(ancestor.hash, self.buckets.len());
            ancestor.previous = std::mem::replace(&mut self.buckets[bucket], depth);
        }
    }
}
