//! Reduced costs, or *prices*: what it costs the bound to overrule the relaxation, card by card.
//!
//! Bringing in a card that is not chosen ousts one card on each side, so it is an arc between two
//! chosen cards, as long as the shares that are lost. The price of barring a chosen card is the
//! shortest cycle through it, and the price of forcing another is the shortest cycle through one
//! of its arcs. One all-pairs computation over the few chosen cards gives them all.

use super::relaxation::Relaxation;
use crate::taxman::playable::{Side, Slot, Slots};

/// Distances are short, so that many fit in a vector register.
type Distance = i16;
const LANES: usize = 8;

/// The nodes that paths are extended through in one sweep.
const STRIDE: usize = 4;

/// The node that stands for ousting no chosen card.
const NOBODY: usize = 0;

/// One way for a card to enter a basis.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    ousts: u16,
    loss: Distance,
}

/// A card that is not chosen. Its entries on side `s` are `entries[bounds[s]..bounds[s + 1]]`.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    slot: Slot,
    bounds: [usize; 3],
}

/// The distances from one node to each of some others, and back.
#[derive(Clone, Copy, Debug)]
struct Legs {
    there: [Distance; LANES],
    back: [Distance; LANES],
}

/// The work space for pricing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pricer {
    nodes: Vec<u16>,
    entries: Vec<Entry>,
    candidates: Vec<Candidate>,
    distances: Vec<Distance>,
    via: Vec<Distance>,
    width: usize,
    members: Vec<Slot>,
    legs: Vec<Legs>,
    fates: Vec<[Distance; LANES]>,
}

impl Pricer {
    /// No price is higher. Three of them add up without overflow.
    pub(crate) const CAP: i64 = Distance::MAX as i64 / 3;

    /// The most chosen cards that can be live.
    pub(crate) const MOST_CHOSEN: usize = u16::MAX as usize;

    /// Writes the price of each card of `live`, capped at `gap` and at [`CAP`](Self::CAP).
    /// Every open card outside `live` must be known to cost `gap` or more.
    pub(crate) fn price(&mut self, state: &Relaxation, live: &Slots, gap: i64, prices: &mut [i32]) {
        let far = gap.min(Self::CAP) as Distance;
        let chosen = state.chosen();
        let members = live.and(&chosen);
        debug_assert!(members.len() <= Self::MOST_CHOSEN);
        let size = (members.len() + 1).next_multiple_of(STRIDE);
        let width = size.next_multiple_of(LANES);

        self.width = width;
        self.members.clear();
        self.members.extend(members.iter());
        self.nodes.clear();
        self.nodes.resize(state.len(), NOBODY as u16);
        self.distances.clear();
        self.distances.resize(size * width, far);
        let distances = self.distances.as_mut_slice();
        for (slot, node) in self.members.iter().copied().zip(1..) {
            self.nodes[slot] = node as u16;
            let [leave, arrive] = state.shares()[slot].map(|s| s.min(far.into()) as Distance);
            distances[node * width + NOBODY] = leave;
            distances[NOBODY * width + node] = arrive;
        }

        let oustable = state.open().without(&chosen.without(live));
        self.list_entries(state, &live.without(&chosen), &oustable, far);
        let distances = self.distances.as_mut_slice();
        for candidate in &self.candidates {
            let [start, middle, end] = candidate.bounds;
            for from in &self.entries[start..middle] {
                let row = &mut distances[usize::from(from.ousts) * width..][..width];
                for to in &self.entries[middle..end] {
                    let known = &mut row[usize::from(to.ousts)];
                    *known = (*known).min(from.loss + to.loss);
                }
            }
        }

        self.close_paths(width, far);
        let distances = self.distances.as_mut_slice();
        distances[NOBODY] = 0;
        for (slot, node) in self.members.iter().copied().zip(1..) {
            prices[slot] = std::mem::take(&mut distances[node * width + node]).into();
        }
        for candidate in &self.candidates {
            let [start, middle, end] = candidate.bounds;
            let mut price = far;
            for to in &self.entries[middle..end] {
                let row = &distances[usize::from(to.ousts) * width..][..width];
                for from in &self.entries[start..middle] {
                    price = price.min(from.loss + to.loss + row[usize::from(from.ousts)]);
                }
            }
            prices[candidate.slot] = price.into();
        }
    }

    /// For each of the chosen cards `barred`, the cards of `live` that stay live once it is barred.
    /// The other arguments are those of the last call to [`price`](Self::price).
    ///
    /// To overrule two cards takes a cycle through each, or one cycle through both.
    pub(crate) fn foresee(
        &mut self,
        barred: &[Slot],
        live: &Slots,
        prices: &[i32],
        gap: i64,
        out: &mut impl Extend<Slots>,
    ) {
        let width = self.width;
        let gap = gap.min(Distance::MAX.into()) as Distance;
        for barred in barred.chunks(LANES) {
            let lanes: [Slot; LANES] =
                std::array::from_fn(|lane| barred[lane.min(barred.len() - 1)]);
            let own = lanes.map(|slot| prices[slot] as Distance);
            let nodes = lanes.map(|slot| usize::from(self.nodes[slot]));
            self.legs.clear();
            self.legs.extend((0..=self.members.len()).map(|node| Legs {
                there: nodes.map(|barred| self.distances[node * width + barred]),
                back: nodes.map(|barred| self.distances[barred * width + node]),
            }));

            self.fates.clear();
            self.fates.resize(live.words().len() * 64, [0; LANES]);
            let mut judge = |slot: Slot, Legs { there, back }: Legs| {
                let price = prices[slot] as Distance;
                for lane in 0..LANES {
                    let together = there[lane].saturating_add(back[lane]);
                    self.fates[slot][lane] = Distance::from(together.min(own[lane] + price) < gap);
                }
            };
            for (&slot, &legs) in self.members.iter().zip(&self.legs[1..]) {
                judge(slot, legs);
            }
            let is_live = |candidate: &&Candidate| live.contains(candidate.slot);
            for candidate in self.candidates.iter().filter(is_live) {
                let [start, middle, end] = candidate.bounds;
                let shortest = |entries: &[Entry], leg: fn(&Legs) -> &[Distance; LANES]| {
                    let mut best = [Distance::MAX; LANES];
                    for entry in entries {
                        let leg = leg(&self.legs[usize::from(entry.ousts)]);
                        for lane in 0..LANES {
                            best[lane] = best[lane].min(entry.loss + leg[lane]);
                        }
                    }
                    best
                };
                let there = shortest(&self.entries[middle..end], |legs| &legs.there);
                let back = shortest(&self.entries[start..middle], |legs| &legs.back);
                judge(candidate.slot, Legs { there, back });
            }
            out.extend((0..barred.len()).map(|lane| {
                let mut live = live.clone();
                live.retain(|slot| self.fates[slot][lane] != 0);
                live
            }));
        }
    }

    fn list_entries(&mut self, state: &Relaxation, slots: &Slots, oustable: &Slots, far: Distance) {
        self.candidates.clear();
        let (shares, nodes, oustable) = (state.shares(), self.nodes.as_slice(), oustable.words());
        let mut end = 0;
        for slot in slots.iter() {
            if self.entries.len() < end + 2 * state.len() {
                self.entries.resize(end + 2 * state.len(), Entry::default());
            }
            let entries = self.entries.as_mut_slice();
            let mut bounds = [end; 3];
            for side in Side::BOTH {
                if state.basis[side].contains(slot) {
                    entries[end] = Entry::default();
                    end += 1;
                } else {
                    let share = shares[slot][side];
                    state.exchanges[side].each(slot, oustable, |other| {
                        // Writing first and counting after spares a branch that is hard to predict.
                        let loss = shares[other][side] - share;
                        debug_assert!(loss >= 0, "a negative reduced cost");
                        entries[end] = Entry {
                            ousts: nodes[other],
                            loss: loss as Distance,
                        };
                        end += usize::from(loss < far.into());
                    });
                }
                bounds[side.index() + 1] = end;
            }
            self.candidates.push(Candidate { slot, bounds });
        }
    }

    /// Floyd and Warshall's method, a few nodes at a time so that each row is read less often. The
    /// diagonal ends up holding the shortest cycles.
    fn close_paths(&mut self, width: usize, far: Distance) {
        for first in (0..self.distances.len() / width).step_by(STRIDE).rev() {
            self.via.clear();
            (self.via).extend_from_slice(&self.distances[first * width..][..STRIDE * width]);
            for through in 0..STRIDE {
                for other in (0..STRIDE).filter(|&other| other != through) {
                    let rows = [other, through].map(|row| row * width..(row + 1) * width);
                    let [row, onward] = self.via.get_disjoint_mut(rows).expect("they differ");
                    let leg = row[first + through];
                    for (known, onward) in row.iter_mut().zip(onward) {
                        *known = (*known).min(leg + *onward);
                    }
                }
            }
            let via = std::array::from_fn(|row| &self.via[row * width..][..width]);
            shorten(&mut self.distances, first, via, far);
        }
    }
}

/// Lets every row go through the nodes from `first` on, whose own rows are `via`. Standing apart
/// tells the compiler that the slices do not overlap, so it uses vector instructions.
#[inline(never)]
fn shorten(distances: &mut [Distance], first: usize, via: [&[Distance]; STRIDE], far: Distance) {
    let width = via[0].len() / LANES * LANES;
    let [a, b, c, d] = via.map(|row| &row[..width]);
    for row in distances.chunks_exact_mut(width) {
        let legs: [Distance; STRIDE] = row[first..][..STRIDE].try_into().expect("of that length");
        if legs == [far; STRIDE] {
            continue;
        }
        for to in 0..width {
            let best = (legs[0] + a[to]).min(legs[1] + b[to]);
            let rest = (legs[2] + c[to]).min(legs[3] + d[to]);
            row[to] = row[to].min(best.min(rest));
        }
    }
}
