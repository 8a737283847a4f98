//! Places in a list of cards, and sets of them.

use smallvec::{SmallVec, smallvec};

/// A card's place among the cards still to be decided. It is not the number on the card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slot(u32);

impl Slot {
    #[inline(always)]
    pub(crate) fn at(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of the slots below a fixed size. Most kernels are small enough to keep it inline.
#[derive(Clone, Debug)]
pub(crate) struct Slots(SmallVec<[u64; 8]>);

impl Slots {
    pub(crate) fn full(size: usize) -> Self {
        let mut words = smallvec![u64::MAX; size / 64];
        if !size.is_multiple_of(64) {
            words.push((1 << (size % 64)) - 1);
        }
        Self(words)
    }

    pub(crate) fn empty(size: usize) -> Self {
        Self(smallvec![0; size.div_ceil(64)])
    }

    pub(crate) fn contains(&self, slot: Slot) -> bool {
        self.0[slot.index() / 64] >> (slot.index() % 64) & 1 == 1
    }

    pub(crate) fn flip(&mut self, slot: Slot) {
        self.0[slot.index() / 64] ^= 1 << (slot.index() % 64);
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The place that the member `slot` has among the members alone.
    pub(crate) fn rank(&self, slot: Slot) -> Slot {
        let (word, bit) = (slot.index() / 64, slot.index() % 64);
        let below: u32 = self.0[..word].iter().map(|word| word.count_ones()).sum();
        Slot(below + (self.0[word] & !(!0 << bit)).count_ones())
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.0
    }

    pub(crate) fn and(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & b).collect())
    }

    pub(crate) fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & !b).collect())
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(Slot) -> bool) {
        for (at, word) in self.0.iter_mut().enumerate() {
            for bit in ones(*word) {
                *word ^= u64::from(!keep(Slot::at(64 * at + bit))) << bit;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Slot> {
        let (mut words, mut word, mut end) = (self.0.iter(), 0_u64, 0);
        std::iter::from_fn(move || {
            while word == 0 {
                (word, end) = (*words.next()?, end + 64);
            }
            let slot = Slot(end - 64 + word.trailing_zeros());
            word &= word - 1;
            Some(slot)
        })
    }
}

/// The places of the set bits of `word`, lowest first.
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
