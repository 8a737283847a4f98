//! Games on heaps.

use std::rc::Rc;

use perfect_play::{Impartial, Options};

type Rules<'a> = dyn Fn(u64, &mut Options<'_, u64>) + 'a;

/// A game on heaps, given by its options. All are of one type, so their solver is compiled once.
#[derive(Clone)]
pub struct Heaps<'a>(Rc<Rules<'a>>);

impl Impartial for Heaps<'_> {
    type Position = u64;

    fn options(&self, heap: &u64, out: &mut Options<'_, u64>) {
        self.0(*heap, out);
    }
}

pub fn heaps<'a>(options: impl Fn(u64, &mut Options<'_, u64>) + 'a) -> Heaps<'a> {
    Heaps(Rc::new(options))
}

/// Knock down one pin, or two side by side.
pub fn kayles(row: u64, out: &mut Options<'_, u64>) {
    for standing in row.saturating_sub(2)..row {
        (0..=standing / 2).for_each(|left| out.push_sum([left, standing - left]));
    }
}

/// Take from one to `most` counters.
pub fn take(most: u64) -> Heaps<'static> {
    heaps(move |heap, out| out.extend((1..=most.min(heap)).map(|taken| heap - taken)))
}
