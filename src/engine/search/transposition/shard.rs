//! A part of the table that grows by itself.

use std::hash::Hash;

use super::bucket::{Bucket, Packed, WAYS, tag};
use super::cap::Cap;
use super::entry::Entry;
use crate::engine::hashing::{hash, scale};
use crate::game::Bounds;
use crate::limits::owned_bytes;

const FIRST_BUCKETS: usize = 16;

/// Up to this many buckets, a shard grows fourfold; after that, twofold.
const SMALL_BUCKETS: usize = 256;

/// Within this factor of its cap, a shard reserves all its memory, untouched, and grows in place.
/// The allocator would keep the blocks that it outgrew.
const NEAR_THE_CAP: usize = 64;

/// A hash table of buckets. Until it is three-quarters full at its largest size, an entry whose
/// bucket is full goes on to the next, so nothing is forgotten whatever the hash. From then on it
/// takes the place of the cheapest, so a probe reads one bucket.
#[derive(Clone)]
pub(crate) struct Shard<K> {
    buckets: Vec<Option<Bucket<K>>>,
    /// The bounds that do not pack, by bucket and way. Empty until there are some.
    wide: Vec<[Bounds; WAYS]>,
    len: usize,
    /// The length at which to grow, or to begin forgetting.
    crowded_at: usize,
    forgets: bool,
    cap: Cap,
}

/// Where an entry lies.
#[derive(Clone, Copy)]
struct Place {
    bucket: usize,
    way: usize,
}

impl<K: Clone + Eq + Hash> Shard<K> {
    /// A shard that will take about `entries` without growing.
    pub(super) fn with_room(entries: usize, cap: Cap) -> Self {
        let buckets = (2 * entries / WAYS).min(cap.buckets::<K>(false));
        Self::allocate(buckets, false, cap).unwrap_or_else(|| Self::new(cap))
    }

    fn new(cap: Cap) -> Self {
        Self {
            buckets: Vec::new(),
            wide: Vec::new(),
            len: 0,
            crowded_at: 0,
            forgets: false,
            cap,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.buckets[..]) + size_of_val(&self.wide[..])
    }

    #[inline(always)]
    pub(crate) fn get(&self, hash: u64, key: &K) -> Option<Bounds> {
        let (bucket, place) = self.find(hash, key)?;
        Some(self.bounds(bucket, place))
    }

    /// Adds to what is known of a key. Returns how many buckets were rebuilt to make room.
    #[inline(always)]
    pub(crate) fn narrow(&mut self, hash: u64, mut entry: Entry<K>) -> usize {
        let mut found = self.find(hash, &entry.key).map(|(bucket, place)| {
            entry.bounds = entry.bounds.intersect(self.bounds(bucket, place));
            entry.cost = entry.cost.max(bucket.costs[place.way]);
            place
        });
        let packed = Packed::new(entry.bounds);
        let widen = packed == Packed::WIDE && self.wide.is_empty() && !self.is_void();
        let mut rebuilt = 0;
        if self.is_outweighed_by(&entry.key) || widen || self.len >= self.crowded_at {
            self.make_room(widen);
            found = self.find(hash, &entry.key).map(|(_, place)| place);
            rebuilt = self.buckets.len();
        }
        if let Some(place) = found.or_else(|| self.vacate(hash, &entry.key)) {
            self.write(place, hash, entry, packed);
        }
        rebuilt
    }

    /// Every entry. The buckets come in bit-reversed order: in order of hash, they would crowd
    /// one end of a table that they were copied to.
    pub(super) fn entries(&self) -> impl Iterator<Item = Entry<&K>> {
        let count = self.buckets.len().next_power_of_two();
        let reversed = move |index: usize| index.reverse_bits().rotate_left(count.ilog2());
        let buckets = (0..count).map(reversed);
        let buckets = buckets.filter_map(|index| Some((index, self.buckets.get(index)?.as_ref()?)));
        buckets.flat_map(move |(index, bucket)| {
            (0..bucket.len()).map(move |way| Entry {
                key: &bucket.keys[way],
                bounds: self.bounds(bucket, Place { bucket: index, way }),
                cost: bucket.costs[way],
            })
        })
    }

    /// Hands over every entry.
    pub(super) fn drain(&mut self, mut take: impl FnMut(Entry<K>, Packed)) {
        for (index, bucket) in self.buckets.drain(..).enumerate() {
            let Some(bucket) = bucket else { continue };
            let len = bucket.len();
            for (way, key) in bucket.keys.into_iter().enumerate().take(len) {
                let packed = bucket.bounds[way];
                let bounds = match packed {
                    Packed::WIDE => self.wide[index][way],
                    _ => packed.unpack(),
                };
                let cost = bucket.costs[way];
                take(Entry { key, bounds, cost }, packed);
            }
        }
    }

    /// The memory that its keys are taken to own.
    pub(super) fn key_bytes(&self) -> usize {
        self.buckets.len() * WAYS * self.cap.key_bytes
    }

    /// Allows for what a key owns, with its spare capacity. Returns whether the shard must shrink.
    #[inline(always)]
    fn is_outweighed_by(&mut self, key: &K) -> bool {
        let owned = owned_bytes(key);
        if owned + owned / 2 <= self.cap.key_bytes {
            return false;
        }
        self.cap.key_bytes = 2 * owned;
        self.buckets.len() > self.cap.buckets::<K>(!self.wide.is_empty())
    }

    /// Whether the cap leaves room for nothing.
    fn is_void(&self) -> bool {
        self.forgets && self.buckets.is_empty()
    }

    #[inline(always)]
    fn find(&self, hash: u64, key: &K) -> Option<(&Bucket<K>, Place)> {
        let mut index = scale(hash, self.buckets.len());
        loop {
            let bucket = self.buckets.get(index)?.as_ref()?;
            if let Some(way) = bucket.find(tag(hash), key) {
                return Some((bucket, Place { bucket: index, way }));
            }
            if !bucket.spilled {
                return None;
            }
            index = self.after(index);
        }
    }

    #[inline]
    fn after(&self, index: usize) -> usize {
        match index + 1 == self.buckets.len() {
            true => 0,
            false => index + 1,
        }
    }

    #[inline]
    fn bounds(&self, bucket: &Bucket<K>, place: Place) -> Bounds {
        match bucket.bounds[place.way] {
            Packed::WIDE => self.wide[place.bucket][place.way],
            packed => packed.unpack(),
        }
    }

    /// Chooses the place for a new key.
    #[inline(always)]
    fn vacate(&mut self, hash: u64, key: &K) -> Option<Place> {
        let mut index = scale(hash, self.buckets.len());
        loop {
            let bucket = (self.buckets.get_mut(index)?).get_or_insert_with(|| Bucket::new(key));
            let len = bucket.len();
            if len < WAYS && self.len < self.cap.entries {
                self.len += 1;
                let way = len;
                return Some(Place { bucket: index, way });
            }
            if self.forgets {
                let way = bucket.cheapest(len);
                return (len > 0).then_some(Place { bucket: index, way });
            }
            bucket.spilled = true;
            index = self.after(index);
        }
    }

    #[inline(always)]
    fn write(&mut self, place: Place, hash: u64, entry: Entry<K>, packed: Packed) {
        let Some(bucket) = &mut self.buckets[place.bucket] else {
            unreachable!("a place is in a bucket");
        };
        let way = place.way % WAYS;
        if packed == Packed::WIDE {
            self.wide[place.bucket][way] = entry.bounds;
        }
        bucket.tags[way] = tag(hash);
        bucket.costs[way] = entry.cost;
        bucket.bounds[way] = packed;
        drop(std::mem::replace(&mut bucket.keys[way], entry.key));
    }

    /// Rebuilds the shard: larger if it is crowded and the cap and the memory allow.
    #[cold]
    fn make_room(&mut self, widen: bool) {
        let is_wide = widen || !self.wide.is_empty();
        let old = self.buckets.len();
        let wanted = match old {
            _ if self.len < self.crowded_at => old,
            ..SMALL_BUCKETS => FIRST_BUCKETS.max(4 * old),
            _ => 2 * old,
        };
        let wanted = wanted.min(self.cap.buckets::<K>(is_wide));
        let allocate = |buckets| Self::allocate(buckets, is_wide, self.cap);
        let mut new = (allocate(wanted).or_else(|| allocate(old.min(wanted))))
            .unwrap_or_else(|| Self::new(self.cap));
        if self.forgets || self.len >= new.crowded_at {
            (new.forgets, new.crowded_at) = (true, usize::MAX);
        }
        let mut old = std::mem::replace(self, new);
        old.drain(|entry, packed| {
            let hash = hash(&entry.key);
            if let Some(place) = self.vacate(hash, &entry.key) {
                self.write(place, hash, entry, packed);
            }
        });
        let (now, most) = (self.buckets.len(), self.cap.buckets::<K>(is_wide));
        if now >= SMALL_BUCKETS.max(most / NEAR_THE_CAP) {
            move_into(old.buckets, &mut self.buckets, most);
            move_into(old.wide, &mut self.wide, most);
        }
    }

    fn allocate(buckets: usize, is_wide: bool, cap: Cap) -> Option<Self> {
        let mut shard = Self::new(cap);
        let wide_buckets = if is_wide { buckets } else { 0 };
        shard.buckets.try_reserve_exact(buckets).ok()?;
        shard.wide.try_reserve_exact(wide_buckets).ok()?;
        shard.buckets.resize_with(buckets, || None);
        shard.wide.resize(wide_buckets, [Bounds::ANY; WAYS]);
        shard.crowded_at = (buckets * WAYS * 3 / 4).min(cap.entries);
        Some(shard)
    }
}

/// Moves `items` into the memory of `home`, which gets room for `most` if it is to be had.
fn move_into<T>(mut home: Vec<T>, items: &mut Vec<T>, most: usize) {
    home.clear();
    if !items.is_empty() && home.capacity() <= most && home.try_reserve_exact(most).is_ok() {
        home.append(items);
        *items = home;
    }
}
