//! Measuring the memory that a value owns, as a `Vec` or a `String` does, by what it gives a hasher.
//!
//! A hasher is told the length of each vector, and then its elements: as one slice if they are
//! integers, and otherwise field by field. That is enough to find the blocks that the allocator holds.

use std::hash::{Hash, Hasher};
use std::mem::needs_drop;
use std::ops::Range;

/// A pointer, a length and a capacity.
const VECTOR_BYTES: usize = size_of::<Vec<u8>>();

/// What the allocator keeps beside a block, and the least block that it gives.
const OVERHEAD: usize = 16;
const LEAST_BLOCK: usize = 32;

/// Fields that follow a variant are taken to be its own, up to this size.
const LARGEST_PAYLOAD: usize = 32;

/// The memory that `value` owns in vectors and strings, if they have no spare capacity.
#[inline(always)]
pub(crate) fn owned_bytes<T: Hash>(value: &T) -> usize {
    if !needs_drop::<T>() {
        return 0;
    }
    let start = std::ptr::from_ref(value).addr();
    let mut tape = Tape {
        inline: start..start + size_of::<T>(),
        bytes: 0,
        last_word: None,
        last_slice_end: 0,
        variants: Variants::default(),
    };
    value.hash(&mut tape);
    tape.settle_word();
    tape.bytes + tape.variants.unused_bytes()
}

struct Tape {
    /// The addresses of the value itself.
    inline: Range<usize>,
    bytes: usize,
    /// A `usize` that may be a length or a mere number. What follows it will tell.
    last_word: Option<usize>,
    last_slice_end: usize,
    variants: Variants,
}

/// A `None` takes as much room as a `Some`, though a hasher is told nothing of that room.
#[derive(Default)]
struct Variants {
    count: usize,
    /// The bytes that have followed the latest variant, the most for any before, and their sum.
    payload: usize,
    largest_payload: usize,
    all_payloads: usize,
}

impl Variants {
    fn begin_another(&mut self) {
        let payload = std::mem::take(&mut self.payload).min(LARGEST_PAYLOAD);
        if self.count > 0 {
            self.largest_payload = self.largest_payload.max(payload);
            self.all_payloads += payload;
        }
        self.count += 1;
    }

    fn unused_bytes(&self) -> usize {
        self.count * self.largest_payload - self.all_payloads
    }
}

impl Tape {
    /// Counts a `usize` that no element has followed: an empty vector, the length of a vector of
    /// vectors, or a number.
    fn settle_word(&mut self) {
        let bytes = match self.last_word.take() {
            None => 0,
            Some(0) => VECTOR_BYTES,
            Some(_) => size_of::<usize>() + OVERHEAD / 2,
        };
        self.bytes += bytes;
        self.variants.payload += bytes;
    }

    /// Counts a field and the padding before it. After a `usize` it is taken to begin a vector.
    fn add_field(&mut self, bytes: usize) {
        if self.last_word.take().is_some() {
            self.bytes += VECTOR_BYTES + LEAST_BLOCK;
        }
        self.bytes = self.bytes.next_multiple_of(bytes) + bytes;
    }
}

macro_rules! fields {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(&mut self, _: $type) {
            self.add_field(size_of::<$type>());
            self.variants.payload += size_of::<$type>();
        }
    )*};
}

impl Hasher for Tape {
    fields!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128);

    // This is how an enum gives its variant.
    fn write_isize(&mut self, _: isize) {
        self.add_field(size_of::<isize>());
        self.variants.begin_another();
    }

    fn write_usize(&mut self, word: usize) {
        self.settle_word();
        self.last_word = Some(word);
    }

    fn write(&mut self, slice: &[u8]) {
        let start = slice.as_ptr().addr();
        self.bytes += match slice.len() {
            0 => VECTOR_BYTES,
            _ if self.inline.contains(&start) => 0,
            // Arrays in one vector lie end to end.
            len if start == self.last_slice_end => len,
            len => VECTOR_BYTES + LEAST_BLOCK.max(len + OVERHEAD),
        };
        self.variants.payload += VECTOR_BYTES;
        self.last_word = None;
        self.last_slice_end = start + slice.len();
    }

    fn finish(&self) -> u64 {
        self.bytes as u64
    }
}

#[cfg(test)]
mod tests {
    use smallvec::{SmallVec, smallvec};

    use super::owned_bytes;

    #[test]
    fn the_measure_is_at_least_the_blocks_and_at_most_three_times_that() {
        let block = |bytes: usize| (bytes + 8).next_multiple_of(16).max(32);
        let columns = block(7 * 24) + 7 * block(6);
        let (mut names, mut spots) = (vec![None; 64], vec![vec![None; 8]; 8]);
        (names[9], spots[1][1]) = (Some(String::from("king")), Some((1_usize, 1_usize)));
        for (measured, truth) in [
            (owned_bytes(&vec![0_u8; 1000]), block(1000)),
            (owned_bytes(&vec![vec![1_u8; 6]; 7]), columns),
            (owned_bytes(&vec![vec![true; 6]; 7]), columns),
            (owned_bytes(&vec![vec![Some('x'); 6]; 7]), columns),
            (owned_bytes(&vec![String::from("abcdef"); 7]), columns),
            (owned_bytes(&vec![Vec::<u8>::new(); 7]), block(7 * 24)),
            (owned_bytes(&vec![[1_u8, 2]; 100]), block(200)),
            (owned_bytes(&vec![(1_usize, 2_usize); 100]), block(1600)),
            (owned_bytes(&vec![(1_u8, 2_u64); 100]), block(1600)),
            (owned_bytes(&names), block(64 * 24) + block(4)),
            (owned_bytes(&spots), 9 * block(8 * 24)),
        ] {
            assert!(
                (truth - 16..=3 * truth).contains(&measured),
                "{measured} {truth}"
            );
        }
    }

    #[test]
    fn what_lies_in_the_value_itself_is_not_counted() {
        let inline: SmallVec<[u16; 8]> = smallvec![1, 2, 3];
        assert_eq!(owned_bytes(&inline), 0);
        assert_eq!(owned_bytes(&[7_u64; 100]), 0);
    }
}
