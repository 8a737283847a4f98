//! Numbering states in the order that they are met, one for each key.

use std::hash::Hash;
use std::hint::black_box;
use std::mem::needs_drop;

use super::{MAX_STATES, NONE, bytes, reserve};
use crate::engine::Error;
use crate::engine::hashing::{hash, scale};
use crate::engine::tuning::{LOOKUPS_AT_ONCE, STATES_IN_CACHE};
use crate::limits::{Budget, Lack, owned_bytes};

const FIRST_SLOTS: usize = 64;

/// No key is kept. Each method is given the function that works one out from its state.
#[derive(Clone)]
pub(crate) struct States<S> {
    states: Vec<S>,
    /// Linear probing, at most four fifths full. A slot is 0, or has a state's number plus one in
    /// the bits of `mask`, and bits of its hash above them.
    slots: Vec<u32>,
    mask: u32,
    /// How many states the slots may take.
    most: usize,
    /// How many states have a slot. All do, unless a stop or a panic has cut a rebuilding short.
    filed: usize,
    /// A guess at the memory that the states own.
    owned: usize,
}

/// States that are looked up together, so that the waits for memory overlap.
#[derive(Clone)]
pub(crate) struct Lookups<S> {
    pub(crate) states: Vec<S>,
    /// The number of each that has been looked up, or [`NONE`].
    pub(crate) numbers: Vec<u32>,
    /// Those that had none: their places and hashes.
    missing: Vec<(usize, u64)>,
}

impl<S> Lookups<S> {
    pub(crate) const ITEM_BYTES: usize = 2 * size_of::<(S, u32, usize, u64)>();

    pub(crate) fn new() -> Self {
        Self {
            states: Vec::new(),
            numbers: Vec::new(),
            missing: Vec::new(),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.states.clear();
        self.numbers.clear();
        self.missing.clear();
    }
}

impl<S: Clone> States<S> {
    pub(crate) fn new() -> Self {
        Self {
            states: Vec::new(),
            slots: vec![0; FIRST_SLOTS],
            mask: FIRST_SLOTS as u32 - 1,
            most: FIRST_SLOTS / 2,
            filed: 0,
            owned: 0,
        }
    }

    #[inline]
    pub(crate) fn all(&self) -> &[S] {
        &self.states
    }

    /// The state's key must not be changed.
    #[inline]
    pub(crate) fn get_mut(&mut self, number: u32) -> &mut S {
        &mut self.states[number as usize]
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes(&self.states) + bytes(&self.slots) + self.owned
    }

    /// The number of the state with this key.
    #[inline(always)]
    pub(crate) fn find<K: Eq + Hash>(&self, key: &K, key_of: impl Fn(&S) -> K) -> Option<u32> {
        self.probe(hash(key), |state| key_of(state) == *key).ok()
    }

    /// The number of the state with this key, which is `state` if the key is new. Room must have
    /// been made.
    #[inline(always)]
    pub(crate) fn number<K: Eq + Hash>(
        &mut self,
        state: &S,
        key: &K,
        key_of: impl Fn(&S) -> K,
    ) -> u32 {
        let hash = hash(key);
        (self.probe(hash, |other| key_of(other) == *key))
            .unwrap_or_else(|slot| self.push(state.clone(), owned_bytes::<S>(key), hash, slot))
    }

    /// Looks up those of `batch` that have not been. Threads can do this side by side.
    pub(crate) fn find_all<K: Eq + Hash>(
        &self,
        batch: &mut Lookups<S>,
        key_of: impl Fn(&S) -> K,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let mut keys = Vec::new();
        for states in batch.states[batch.numbers.len()..].chunks(LOOKUPS_AT_ONCE) {
            keys.clear();
            keys.extend(states.iter().map(&key_of).map(|key| (hash(&key), key)));
            self.fetch_states(keys.iter().map(|&(hash, _)| hash));
            for (hash, key) in &keys {
                let found = self.probe(*hash, |state| key_of(state) == *key);
                if found.is_err() {
                    batch.missing.push((batch.numbers.len(), *hash));
                }
                batch.numbers.push(found.unwrap_or(NONE));
            }
            budget.ticks(states.len())?;
        }
        Ok(())
    }

    /// Numbers those of `batch` that were not found, if they fit beside what the caller holds.
    pub(crate) fn add_missing<K: Eq + Hash>(
        &mut self,
        batch: &mut Lookups<S>,
        key_of: impl Fn(&S) -> K,
        beside: Held,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        self.make_room(batch.missing.len(), &key_of, beside, budget)?;
        for missing in batch.missing.chunks(LOOKUPS_AT_ONCE) {
            self.fetch(missing.iter().map(|&(_, hash)| hash));
            for &(place, hash) in missing {
                let state = &batch.states[place];
                let found = self.probe(hash, |other| key_of(other) == key_of(state));
                batch.numbers[place] = found.unwrap_or_else(|slot| {
                    let key = needs_drop::<S>().then(|| key_of(state));
                    budget.room.weigh::<S>(&key);
                    self.push(state.clone(), owned_bytes::<S>(&key), hash, slot)
                });
            }
        }
        Ok(())
    }

    /// Makes room for `more` states, if they fit beside what the caller holds.
    #[inline]
    pub(crate) fn make_room<K: Hash>(
        &mut self,
        more: usize,
        key_of: impl Fn(&S) -> K,
        beside: Held,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let (held, wanted) = (self.len() + beside.moves, self.len() + more);
        let needed = self.bytes() + beside.bytes + more * size_of::<S>();
        budget.room.hold_bytes(held, needed)?;
        reserve(&mut self.states, more, &budget.room)?;
        if wanted > self.most {
            self.enlarge(wanted, held, needed, budget)?;
        }
        match self.filed == self.len() {
            true => Ok(()),
            false => self.refile(key_of, budget),
        }
    }

    /// Replaces the slots by more, which are empty.
    #[cold]
    fn enlarge(
        &mut self,
        wanted: usize,
        held: usize,
        needed: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        // Near the cap, more slots would take the room of the states that were to fill them.
        let affordable = budget.room.bytes() as f64 / needed as f64;
        // While they fit the processor's cache, it pays to have them half empty.
        let (growth, spread) = match wanted < STATES_IN_CACHE && affordable > 16.0 {
            true => (3.0, 2.0),
            false => (affordable.clamp(1.1, 2.0), 1.25),
        };
        let most = (wanted as f64 * growth) as usize;
        let count = ((most as f64 * spread) as usize + 5).max(self.slots.len());
        let extra = (count - self.slots.len()).saturating_mul(size_of::<u32>());
        budget.room.hold_bytes(held, needed.saturating_add(extra))?;
        if wanted > MAX_STATES
            || self
                .slots
                .try_reserve_exact(count - self.slots.len())
                .is_err()
        {
            return Err(budget.room.lacking(Lack::System, held).into());
        }
        self.slots.clear();
        self.slots.resize(count, 0);
        self.mask = ((count as u64).next_power_of_two().min(1 << 32) - 1) as u32;
        (self.most, self.filed) = (most, 0);
        Ok(())
    }

    #[cold]
    fn refile<K: Hash>(
        &mut self,
        key_of: impl Fn(&S) -> K,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let mut hashes = Vec::new();
        for states in self.states[self.filed..].chunks(LOOKUPS_AT_ONCE) {
            hashes.clear();
            hashes.extend(states.iter().map(|state| hash(&key_of(state))));
            self.fetch(hashes.iter().copied());
            for &hash in &hashes {
                let slot = self.probe(hash, |_| false).expect_err("nothing matches");
                self.filed += 1;
                self.slots[slot] = hash as u32 & !self.mask | self.filed as u32;
            }
            budget.ticks(states.len())?;
        }
        Ok(())
    }

    /// Brings the states that may have these hashes into the processor's cache, if there are many.
    #[inline(always)]
    pub(crate) fn fetch_states(&self, hashes: impl Iterator<Item = u64> + Clone) {
        if self.len() > STATES_IN_CACHE {
            self.fetch(hashes.clone());
            for hash in hashes.filter(|_| !needs_drop::<S>()) {
                _ = self.probe(hash, |state| (black_box(state.clone()), true).1);
            }
        }
    }

    /// Brings the slots of these hashes into the processor's cache.
    #[inline(always)]
    fn fetch(&self, hashes: impl Iterator<Item = u64>) {
        let slots = &self.slots[..];
        black_box(hashes.fold(0, |all, hash| all | slots[scale(hash, slots.len())]));
    }

    /// The number of the first state with this hash that `matches`, or else the slot for a new one.
    #[inline(always)]
    fn probe(&self, hash: u64, matches: impl Fn(&S) -> bool) -> Result<u32, usize> {
        let (mut slot, tag) = (scale(hash, self.slots.len()), hash as u32 & !self.mask);
        while let content @ 1.. = self.slots[slot] {
            // Other bits of hash make the number too large.
            let number = (content ^ tag).wrapping_sub(1);
            if self.states.get(number as usize).is_some_and(&matches) {
                return Ok(number);
            }
            slot = if slot + 1 == self.slots.len() {
                0
            } else {
                slot + 1
            };
        }
        Err(slot)
    }

    #[inline(always)]
    fn push(&mut self, state: S, owned: usize, hash: u64, slot: usize) -> u32 {
        debug_assert!(self.filed == self.len() && self.filed < self.slots.len() - 1);
        self.states.push(state);
        (self.filed, self.owned) = (self.filed + 1, self.owned + owned);
        self.slots[slot] = hash as u32 & !self.mask | self.filed as u32;
        self.filed as u32 - 1
    }
}

/// What a caller holds beside its states.
#[derive(Clone, Copy, Default)]
pub(crate) struct Held {
    pub(crate) moves: usize,
    pub(crate) bytes: usize,
}
