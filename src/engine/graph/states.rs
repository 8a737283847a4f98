//! Numbering states in the order that they are met, one for each key.

use std::hash::Hash;
use std::hint::black_box;
use std::mem::needs_drop;
use std::ops::Range;
use std::sync::Mutex;

use super::slots::Slots;
use super::twins::Twins;
use super::{MAX_STATES, NONE, bytes, reserve};
use crate::engine::Error;
use crate::engine::hashing::hash;
use crate::engine::tuning::{LOOKUPS_AT_ONCE, STATES_IN_A_SHARE, STATES_IN_CACHE};
use crate::limits::{Budget, Lack, Meter, lock, owned_bytes, with_helpers};

/// No key is kept. Each method is given the function that works one out from its state.
#[derive(Clone)]
pub(crate) struct States<S> {
    states: Vec<S>,
    slots: Slots,
    /// How many states the slots may take.
    most: usize,
    /// How many states have a slot. All do, except while the slots are being rebuilt.
    filed: usize,
    /// The memory that the states own.
    owned: usize,
    /// Of the states that were to be added, those whose key another had.
    pub(crate) twins: Twins<S>,
}

/// What a caller holds beside its states.
#[derive(Clone, Copy, Default)]
pub(crate) struct Held {
    pub(crate) moves: usize,
    pub(crate) bytes: usize,
}

impl Held {
    pub(crate) fn new(moves: usize, bytes: usize) -> Self {
        Self { moves, bytes }
    }
}

/// The place for a state whose key was not found. It lasts until a state is added.
pub(crate) struct Vacancy {
    hash: u64,
    slot: usize,
}

pub(crate) type Found = Result<u32, Vacancy>;

/// States that are looked up together, so that the waits for memory overlap.
#[derive(Clone)]
pub(crate) struct Lookups<S> {
    pub(crate) states: Vec<S>,
    /// The number of each that has been looked up, or [`NONE`].
    pub(crate) numbers: Vec<u32>,
    /// Those that had none: their places and hashes.
    pub(crate) missing: Vec<(usize, u64)>,
    /// The place of the first that was found by its key, but is another state.
    pub(crate) twin: Option<usize>,
}

impl<S> Lookups<S> {
    pub(crate) const ITEM_BYTES: usize = 2 * size_of::<(S, u32, usize, u64)>();

    pub(crate) fn new() -> Self {
        Self {
            states: Vec::new(),
            numbers: Vec::new(),
            missing: Vec::new(),
            twin: None,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.states.clear();
        self.numbers.clear();
        self.missing.clear();
        self.twin = None;
    }
}

impl<S: Clone + Eq + Hash> States<S> {
    pub(crate) fn new() -> Self {
        Self {
            states: Vec::new(),
            slots: Slots::default(),
            most: 0,
            filed: 0,
            owned: 0,
            twins: Twins::new(),
        }
    }

    #[inline]
    pub(crate) fn all(&self) -> &[S] {
        &self.states
    }

    /// Puts another state with the same key in the place of one.
    #[inline]
    pub(crate) fn replace(&mut self, number: u32, state: S) {
        self.states[number as usize] = state;
    }

    /// Notes a state that has the key of the one with this number, if it is a twin of that.
    #[inline(always)]
    pub(crate) fn compare(&mut self, number: u32, state: &S) {
        let first = &self.states[number as usize];
        if first != state {
            self.twins.note(first, state);
        }
    }

    /// Notes the twin that the look-ups of a batch have met, if any.
    pub(crate) fn note_twin(&mut self, batch: &mut Lookups<S>) {
        if let Some(place) = batch.twin.take() {
            self.compare(batch.numbers[place], &batch.states[place]);
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes(&self.states) + self.slots.bytes() + self.owned
    }

    /// The number of the state with this key.
    #[inline(always)]
    pub(crate) fn find<K: Eq + Hash>(&self, key: &K, key_of: impl Fn(&S) -> K) -> Option<u32> {
        self.seek(key, key_of).ok()
    }

    #[inline(always)]
    pub(crate) fn seek<K: Eq + Hash>(&self, key: &K, key_of: impl Fn(&S) -> K) -> Found {
        self.probe(hash(key), |state| key_of(state) == *key)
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
        let found = self.seek(key, key_of);
        self.compare_or_push(found, state)
    }

    #[inline(always)]
    fn compare_or_push(&mut self, found: Found, state: &S) -> u32 {
        match found {
            Ok(number) => {
                self.compare(number, state);
                number
            }
            Err(vacancy) => self.push(state.clone(), vacancy),
        }
    }

    /// The number of a state, which is added if its key is new and it fits beside what is held.
    #[inline]
    pub(crate) fn add<K: Eq + Hash>(
        &mut self,
        state: &S,
        key_of: impl Fn(&S) -> K,
        beside: Held,
        budget: &mut Budget<'_>,
    ) -> Result<u32, Error> {
        let key = key_of(state);
        budget.room.weigh(state);
        self.make_room(1, &key_of, beside, budget)?;
        Ok(self.number(state, &key, key_of))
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
            self.fetch(keys.iter().map(|&(hash, _)| hash));
            for ((hash, key), state) in keys.iter().zip(states) {
                let found = self.probe(*hash, |other| key_of(other) == *key);
                match found {
                    Err(_) => batch.missing.push((batch.numbers.len(), *hash)),
                    Ok(number)
                        if batch.twin.is_none() && self.states[number as usize] != *state =>
                    {
                        batch.twin = Some(batch.numbers.len());
                    }
                    Ok(_) => {}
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
        self.note_twin(batch);
        self.make_room(batch.missing.len(), &key_of, beside, budget)?;
        for missing in batch.missing.chunks(LOOKUPS_AT_ONCE) {
            self.slots.fetch(missing.iter().map(|&(_, hash)| hash));
            for &(place, hash) in missing {
                let state = &batch.states[place];
                let found = self.probe(hash, |other| key_of(other) == key_of(state));
                budget.room.weigh(state);
                batch.numbers[place] = self.compare_or_push(found, state);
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
        self.grow(more, beside, budget)?;
        while self.filed < self.len() {
            let end = self.len().min(self.filed + LOOKUPS_AT_ONCE);
            self.file(self.filed..end, &key_of);
            self.filed = end;
            budget.ticks(LOOKUPS_AT_ONCE)?;
        }
        Ok(())
    }

    /// Takes over the states of `new`, which has none of these keys. They have no slots until
    /// [`file_on_threads`](Self::file_on_threads).
    pub(crate) fn append(
        &mut self,
        new: &mut Self,
        beside: Held,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        self.owned += std::mem::take(&mut new.owned);
        (self.twins).note_all(&std::mem::replace(&mut new.twins, Twins::new()));
        self.grow(new.len(), beside, budget)?;
        self.states.append(&mut new.states);
        (new.most, new.filed) = (0, 0);
        Ok(())
    }

    /// Gives slots to the states that have none, on the call's threads. The caller's does `first`
    /// before it joins in. After an error it cannot go on.
    pub(crate) fn file_on_threads<K: Hash>(
        &mut self,
        key_of: impl Fn(&S) -> K + Sync,
        meter: &Meter,
        first: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(), Error>
    where
        S: Sync,
    {
        let shares = Mutex::new((self.filed..self.len()).step_by(STATES_IN_A_SHARE));
        let work = |_| {
            while let (Some(start), Ok(())) = ({ lock(&shares).next() }, meter.check()) {
                self.file(start..self.len().min(start + STATES_IN_A_SHARE), &key_of);
            }
        };
        let helpers = meter.limits().thread_count() - 1;
        with_helpers(helpers, work, || first().map(|()| work(0)))?;
        self.filed = self.len();
        Ok(meter.check()?)
    }

    /// Gets the memory for `more` states. If that takes new slots, no state is filed in them yet.
    #[inline]
    fn grow(&mut self, more: usize, beside: Held, budget: &mut Budget<'_>) -> Result<(), Error> {
        let (held, wanted) = (self.len() + beside.moves, self.len() + more);
        let needed =
            self.bytes() + beside.bytes + more * (size_of::<S>() + budget.room.owned() / 2);
        budget.room.hold_bytes(held, needed)?;
        reserve(&mut self.states, more, &budget.room)?;
        if wanted > self.most {
            let (most, count) = slots_for(wanted, budget.room.bytes() as f64 / needed as f64);
            let extra = (count.saturating_mul(size_of::<u32>())).saturating_sub(self.slots.bytes());
            budget.room.hold_bytes(held, needed.saturating_add(extra))?;
            if wanted > MAX_STATES || !self.slots.renew(count) {
                return Err(budget.room.lacking(Lack::System, held).into());
            }
            (self.most, self.filed) = (most, 0);
        }
        Ok(())
    }

    /// Gives slots to these states, or on a panic to none of them.
    #[cold]
    fn file<K: Hash>(&self, numbers: Range<usize>, key_of: impl Fn(&S) -> K) {
        let states = self.states[numbers.clone()].iter();
        let hashes = Vec::from_iter(states.map(|it| hash(&key_of(it))).zip(numbers));
        for hashes in hashes.chunks(LOOKUPS_AT_ONCE) {
            self.slots.fetch(hashes.iter().map(|&(hash, _)| hash));
            (hashes.iter()).for_each(|&(hash, number)| self.slots.add(hash, number as u32));
        }
    }

    /// Brings what the look-ups of these hashes will read into the processor's cache.
    #[inline(always)]
    pub(crate) fn fetch(&self, hashes: impl Iterator<Item = u64> + Clone) {
        self.slots.fetch(hashes.clone());
        if self.len() > STATES_IN_CACHE && !needs_drop::<S>() {
            // The shorter the last loop, the more of its waits overlap.
            let mut guesses = [0; LOOKUPS_AT_ONCE];
            let guess = |hash| self.slots.guess(hash).min(self.len() - 1);
            let pairs = guesses.iter_mut().zip(hashes);
            let count = pairs.map(|(it, hash)| *it = guess(hash)).count();
            for &number in &guesses[..count] {
                black_box(self.states[number].clone());
            }
        }
    }

    /// The first state that has this hash and `matches`.
    #[inline(always)]
    pub(crate) fn probe(&self, hash: u64, matches: impl Fn(&S) -> bool) -> Found {
        let is_match = |number: u32| self.states.get(number as usize).is_some_and(&matches);
        let found = self.slots.probe(hash, is_match);
        found.map_err(|slot| Vacancy { hash, slot })
    }

    /// Adds a state, and returns its number. Room must have been made.
    #[inline(always)]
    pub(crate) fn push(&mut self, state: S, vacancy: Vacancy) -> u32 {
        debug_assert!(self.filed == self.len() && self.filed < self.most);
        self.owned += owned_bytes(&state);
        (self.slots).set(vacancy.slot, vacancy.hash, self.filed as u32);
        self.states.push(state);
        self.filed += 1;
        self.filed as u32 - 1
    }
}

/// How many states to plan for, and in how many slots, if the room is `affordable` times what
/// `wanted` states take.
#[cold]
fn slots_for(wanted: usize, affordable: f64) -> (usize, usize) {
    // It pays to have them half empty. But near the cap, more slots would take the room of the states
    // that were to fill them.
    let (growth, spread) = match affordable > 16.0 {
        true => (3.0, 2.0),
        false => (affordable.clamp(1.1, 2.0), 1.25),
    };
    let most = ((wanted as f64 * growth) as usize).max(32);
    (most, (most as f64 * spread) as usize)
}
