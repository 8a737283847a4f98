//! Four entries, which with a `u64` key fill one cache line.

use crate::game::{Bounds, Score};

pub(super) const WAYS: usize = 4;

/// Bounds in four bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Packed {
    lower: i16,
    upper: i16,
}

impl Packed {
    /// Stands for bounds that do not fit, and are kept elsewhere.
    pub(super) const WIDE: Self = Self {
        lower: i16::MIN,
        upper: i16::MIN,
    };

    #[inline]
    pub(super) fn new(bounds: Bounds) -> Self {
        let end = |score: Score| score.clamp(-Score::from(i16::MAX), i16::MAX.into()) as i16;
        let packed = Self {
            lower: end(bounds.lower),
            upper: end(bounds.upper),
        };
        match packed.unpack() == bounds {
            true => packed,
            false => Self::WIDE,
        }
    }

    #[inline]
    pub(super) fn unpack(self) -> Bounds {
        let end =
            |score: i16, open: i16, none: Score| if score == open { none } else { score.into() };
        Bounds {
            lower: end(self.lower, -i16::MAX, Bounds::ANY.lower),
            upper: end(self.upper, i16::MAX, Bounds::ANY.upper),
        }
    }
}

/// A byte of a hash that is never 0. It spares most looks at other keys.
#[inline]
pub(super) fn tag(hash: u64) -> u8 {
    (hash >> 16) as u8 | 0x80
}

/// The ways fill in order. A vacant one has the tag 0 and a spare copy of a key, since an
/// `Option` would double a `u64`.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Bucket<K> {
    pub(super) tags: [u8; WAYS],
    /// What each entry cost to prove, on a logarithmic scale.
    pub(super) costs: [u8; WAYS],
    pub(super) bounds: [Packed; WAYS],
    /// Whether an entry that found this bucket full has gone on to the next.
    pub(super) spilled: bool,
    pub(super) keys: [K; WAYS],
}

impl<K: Clone + Eq> Bucket<K> {
    /// A bucket with every way vacant.
    #[inline]
    pub(super) fn new(spare: &K) -> Self {
        Self {
            tags: [0; WAYS],
            costs: [0; WAYS],
            bounds: [Packed::WIDE; WAYS],
            spilled: false,
            keys: [spare.clone(), spare.clone(), spare.clone(), spare.clone()],
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        WAYS - u32::from_le_bytes(self.tags).leading_zeros() as usize / 8
    }

    #[inline]
    pub(super) fn find(&self, tag: u8, key: &K) -> Option<usize> {
        // The top bit of each byte is set where the tag matches.
        let differences = u32::from_le_bytes(self.tags) ^ u32::from_le_bytes([tag; WAYS]);
        let mut matches =
            !(((differences & 0x7f7f_7f7f) + 0x7f7f_7f7f) | differences) & 0x8080_8080;
        while matches != 0 {
            let way = matches.trailing_zeros() as usize / 8;
            if self.keys[way] == *key {
                return Some(way);
            }
            matches &= matches - 1;
        }
        None
    }

    /// The way whose entry cost least, of the first `len`.
    #[inline]
    pub(super) fn cheapest(&self, len: usize) -> usize {
        let ranked = |way: usize| match way < len {
            true => usize::from(self.costs[way]) * WAYS + way,
            false => usize::MAX,
        };
        (ranked(0).min(ranked(1))).min(ranked(2).min(ranked(3))) % WAYS
    }
}
