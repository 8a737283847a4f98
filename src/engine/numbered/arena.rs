//! Some states, numbered from 0 in the order that they are added.

use std::hash::Hash;

use super::index::Index;
use crate::engine::graph::{Twins, bytes, reserve};
use crate::engine::hashing::hash;
use crate::limits::{Room, TooLarge, owned_bytes};

/// What makes two states one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Identity {
    WholeState,
    Key,
}

#[derive(Clone)]
pub(crate) struct Arena<S> {
    identity: Identity,
    pub(super) states: Vec<S>,
    /// The memory that they own.
    owned: usize,
    index: Index,
    /// Of the states that were sought by key, those whose key another had.
    pub(super) twins: Twins<S>,
}

impl<S: Clone + Eq + Hash> Arena<S> {
    pub(super) fn new(identity: Identity) -> Self {
        Self {
            identity,
            states: Vec::new(),
            owned: 0,
            index: Index::default(),
            twins: Twins::new(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        bytes(&self.states) + self.owned + self.index.bytes()
    }

    /// The number of a state, or else its hash.
    #[inline(never)]
    pub(super) fn find<K: Eq + Hash>(
        &mut self,
        state: &S,
        key_of: &dyn Fn(&S) -> K,
    ) -> Result<u32, u64> {
        let key = (self.identity == Identity::Key).then(|| key_of(state));
        let hash = key.as_ref().map_or_else(|| hash(state), hash);
        let matches = |number: usize| {
            let other = &self.states[number];
            other == state || key.as_ref().is_some_and(|key| key_of(other) == *key)
        };
        let number = self.index.find(hash, &matches).ok_or(hash)?;
        let first = &self.states[number as usize];
        if key.is_some() && first != state {
            self.twins.note(first, state);
        }
        Ok(number)
    }

    /// The number of a state, which is added if it is new.
    pub(super) fn add<K: Eq + Hash>(
        &mut self,
        state: &S,
        key_of: &dyn Fn(&S) -> K,
        room: &mut Room,
    ) -> Result<u32, TooLarge> {
        let hash = match self.find(state, key_of) {
            Ok(number) => return Ok(number),
            Err(hash) => hash,
        };
        // A copy has no spare capacity. After this the game's code is not called, so a panic loses nothing.
        let state = state.clone();
        let owned = owned_bytes(&state);
        room.weigh(&state);
        reserve(&mut self.states, 1, room)?;
        let number = self.index.push(hash, room)?;
        self.states.push(state);
        self.owned += owned;
        Ok(number)
    }
}
