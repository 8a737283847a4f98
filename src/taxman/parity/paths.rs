//! Shortest paths of exchanges, where an exchange is as long as the share that it loses.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::MAX_CARDS;
use super::exchanges::Exchanges;
use crate::taxman::playable::{Side, Slot, Slots};

/// A path's length, then its number of arcs, then its last slot, packed to compare in that order.
/// Only a shortest path with fewest arcs is sure to leave both bases independent.
type Key = u64;
const ONE_ARC: Key = 1 << 20;
const LENGTH_SHIFT: u32 = 40;

// A path has fewer arcs than there are cards, and is cut off once it is longer than one card.
const _: () = assert!((MAX_CARDS as Key) < ONE_ARC);
const _: () = assert!(MAX_CARDS as Key * ONE_ARC < 1 << LENGTH_SHIFT);
const _: () = assert!(2 * MAX_CARDS as Key + 1 < Key::MAX >> LENGTH_SHIFT);

fn length(amount: i32) -> Key {
    debug_assert!(amount >= 0, "a negative reduced cost");
    (amount as Key) << LENGTH_SHIFT
}

pub(super) struct Graph<'a> {
    pub shares: &'a [[i32; 2]],
    pub basis: &'a [Slots; 2],
    pub exchanges: &'a [Exchanges; 2],
    pub open: &'a Slots,
}

/// The last arc of the best path to a slot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub from: Slot,
    pub side: Side,
}

pub(super) struct Path {
    /// `None` if no path is shorter than the gap, which is then the length.
    pub end: Option<Slot>,
    pub length: i32,
}

/// The work space of the search.
#[derive(Clone, Debug)]
pub(super) struct Paths {
    keys: Vec<Key>,
    pub arrivals: Vec<Arrival>,
    reached: Vec<Slot>,
    queue: BinaryHeap<Reverse<Key>>,
}

impl Paths {
    pub(super) fn new(slots: usize) -> Self {
        let (from, side) = (Slot::default(), Side::Even);
        Self {
            keys: vec![Key::MAX; slots],
            arrivals: vec![Arrival { from, side }; slots],
            reached: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    /// Dijkstra's search from `source`, which is in the basis of `side` alone. Every slot reached
    /// must be [taken](Self::take_reached) before the next search.
    #[inline]
    pub(super) fn shortest(
        &mut self,
        graph: &Graph<'_>,
        source: Slot,
        side: Side,
        gap: i32,
    ) -> Path {
        let other = side.other();
        let (shares, open) = (graph.shares, graph.open.words());
        let (own_basis, other_basis) = (&graph.basis[side], &graph.basis[other]);
        let Self {
            keys,
            arrivals,
            reached,
            queue,
        } = self;
        let (mut end, mut cutoff) = (None, length(gap));
        keys[source] = 0;
        reached.push(source);
        queue.clear();
        queue.push(Reverse(source.index() as Key));

        while let Some(Reverse(entry)) = queue.pop() {
            let (key, from) = (entry & !(ONE_ARC - 1), Slot::at((entry % ONE_ARC) as usize));
            if key >= cutoff {
                break;
            }
            if key != keys[from] {
                continue;
            }
            let (in_own, in_other) = (own_basis.contains(from), other_basis.contains(from));
            // A path ends free at a card that only the other side holds. Anywhere else it ends by
            // using up the card's share.
            let is_free = in_other && !in_own;
            let last_step = if is_free { 0 } else { shares[from][side] };
            if key + length(last_step) < cutoff {
                (end, cutoff) = (Some(from), key + length(last_step));
            }
            let mut follow = |next: Slot, step: i32, side: Side| {
                let key = key + ONE_ARC + length(step);
                if key < cutoff && key < keys[next] {
                    if keys[next] == Key::MAX {
                        reached.push(next);
                    }
                    keys[next] = key;
                    arrivals[next] = Arrival { from, side };
                    queue.push(Reverse(key | next.index() as Key));
                }
            };
            if in_own {
                graph.exchanges[side].each(from, open, |next| {
                    follow(next, shares[from][side] - shares[next][side], side);
                });
            }
            if !in_other {
                graph.exchanges[other].each(from, open, |next| {
                    follow(next, shares[next][other] - shares[from][other], other);
                });
            }
        }
        let length = (cutoff >> LENGTH_SHIFT) as i32;
        Path { end, length }
    }

    /// Forgets a slot that the search reached, and returns it with its distance.
    #[inline]
    pub(super) fn take_reached(&mut self) -> Option<(Slot, i32)> {
        let slot = self.reached.pop()?;
        let key = std::mem::replace(&mut self.keys[slot], Key::MAX);
        Some((slot, (key >> LENGTH_SHIFT) as i32))
    }
}
