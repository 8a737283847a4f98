//! The latest values. Nearly every look-up ends here, so they are laid out to stay in the processor's
//! cache: in a ring, in the order that they were found, with a small index.

use std::hash::Hash;

use super::worth::Worth;
use crate::engine::tuning::RECENT_VALUES;
use crate::limits::owned_bytes;

/// A place in the ring, in its low half, and in its high half a *tag*: some bits of the hash of the key
/// that was put there.
type Slot = u32;

const _: () = assert!(RECENT_VALUES <= 1 << 16);

/// For each value of the lowest bits of a hash, the slots of the latest key and of the one before.
type Index = [[Slot; 2]; RECENT_VALUES];

#[derive(Clone)]
pub(super) struct Recent<K> {
    ring: Vec<(K, Worth)>,
    /// How long the ring may grow, and the place that is to be filled next.
    capacity: usize,
    next: usize,
    index: Box<Index>,
    /// The most memory for the ring, and the most that a key has owned.
    most_bytes: usize,
    most_owned: usize,
}

#[inline(always)]
fn tag(hash: u64) -> Slot {
    hash as Slot & !0xffff
}

impl<K: Eq + Hash> Recent<K> {
    /// It holds at most so many values, in at most so many bytes, if no key owns more than `most_owned`.
    pub(super) fn new(most: usize, most_bytes: usize, most_owned: usize) -> Self {
        let value_bytes = size_of::<(K, Worth)>() + most_owned;
        Self {
            ring: Vec::new(),
            capacity: most.min(RECENT_VALUES).min(most_bytes / value_bytes),
            next: 0,
            index: Box::new([[0; 2]; RECENT_VALUES]),
            most_bytes,
            most_owned,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.ring[..])
    }

    pub(super) fn owned(&self) -> usize {
        self.ring.len() * self.most_owned
    }

    #[inline(always)]
    pub(super) fn view(&self) -> View<'_, K> {
        let (ring, index) = (&self.ring[..], &*self.index);
        View { ring, index }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, key: K, hash: u64, worth: Worth) {
        if owned_bytes(&key) > self.most_owned {
            *self = Self::new(self.capacity, self.most_bytes, 2 * owned_bytes(&key));
        }
        let place = if self.next < self.capacity {
            self.next
        } else {
            0
        };
        if let Some(oldest) = self.ring.get_mut(place) {
            *oldest = (key, worth);
        } else if place < self.capacity {
            self.ring.push((key, worth));
        }
        self.next = place + 1;
        let slots = &mut self.index[hash as usize % RECENT_VALUES];
        *slots = [tag(hash) | place as Slot, slots[0]];
    }
}

/// What a look-up needs, small enough to be held in registers.
pub(super) struct View<'a, K> {
    ring: &'a [(K, Worth)],
    index: &'a Index,
}

impl<K: Eq> View<'_, K> {
    #[inline(always)]
    pub(super) fn get(&self, key: &K, hash: u64) -> Option<Worth> {
        let [later, earlier] = self.index[hash as usize % RECENT_VALUES];
        // With another tag, this is past the end of the ring.
        let entry = |slot: Slot| self.ring.get((slot ^ tag(hash)) as usize);
        let (held, worth) = entry(later).or_else(|| entry(earlier))?;
        (held == key).then_some(*worth)
    }
}
