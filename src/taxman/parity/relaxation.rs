//! The parity bound, kept exact while cards are forced and barred.
//!
//! This is weighted matroid intersection by weight splitting. Each card's value is split between
//! two sides, the matroids of the even and of the odd layers, and each side holds a heaviest basis
//! under its shares. The two bases together always weigh at least as much as any playable set.
//! Once every card that is in one basis only has no share there, the cards in both weigh exactly
//! that much, and the bound is as low as any split can make it.

use super::exchanges::Exchanges;
use super::paths::{Arrival, Graph, Path, Paths};
use crate::taxman::playable::{Side, Slot, Slots};
use crate::taxman::rules::Card;

/// A floor under every bound.
pub(crate) const NO_FLOOR: i64 = -1;

/// What a branch says about a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Forced,
    Barred,
}

impl Role {
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Forced => Self::Barred,
            Self::Barred => Self::Forced,
        }
    }
}

/// Why a branch holds no game that scores more than the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Closed {
    /// The current split bounds it by the floor.
    Bound,
    /// Its forced cards cannot all be played.
    Stuck,
}

/// A state that [`Relaxation::undo`] can return to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mark {
    changes: usize,
    bound: i64,
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Pivot { side: Side, a: Slot, b: Slot },
    Shift { side: Side, slot: Slot, by: i32 },
    Close { slot: Slot },
    Drop { slot: Slot },
}

/// Two heaviest bases and their split. The slots are in rising order of layer.
#[derive(Clone, Debug)]
pub(crate) struct Relaxation {
    layers: Vec<u8>,
    shares: Vec<[i32; 2]>,
    pub(super) basis: [Slots; 2],
    pub(super) exchanges: [Exchanges; 2],
    open: Slots,
    bound: i64,
    trail: Vec<Change>,
    paths: Paths,
}

impl Relaxation {
    /// The `cards`, with no exchanges yet. Each starts in the basis of the side where it
    /// is a factor, and has its whole value on the side where it is a pick.
    pub(super) fn unlinked(cards: &[Card], layers: Vec<u8>, banked: i64) -> Self {
        let mut basis = [Slots::empty(cards.len()), Slots::empty(cards.len())];
        let mut shares = vec![[0; 2]; cards.len()];
        for (slot, &layer) in (0..).map(Slot::at).zip(&layers) {
            basis[Side::paying(layer).other()].flip(slot);
            shares[slot][Side::paying(layer)] = cards[slot] as i32;
        }
        Self::assemble(layers, shares, basis, banked)
    }

    fn assemble(layers: Vec<u8>, shares: Vec<[i32; 2]>, basis: [Slots; 2], bound: i64) -> Self {
        Self {
            exchanges: Side::BOTH.map(|side| Exchanges::new(&layers, side)),
            open: Slots::full(layers.len()),
            paths: Paths::new(layers.len()),
            trail: Vec::new(),
            layers,
            shares,
            basis,
            bound,
        }
    }

    /// Records that `slot` can pay with `factor`. Every link comes before any other change.
    pub(super) fn link(&mut self, slot: Slot, factor: Slot) {
        let exchanges = &mut self.exchanges[Side::paying(self.layers[slot])];
        exchanges.flip(slot, factor);
        exchanges.flip(factor, slot);
    }

    /// Adds `slot` to the basis of its pick side if a factor is spare. Offering every card, largest
    /// first, makes both bases heaviest.
    pub(super) fn offer(&mut self, slot: Slot) {
        let side = Side::paying(self.layers[slot]);
        let mut spare = None;
        self.exchanges[side].each(slot, self.open.words(), |other| {
            if self.shares[other][side] == 0 {
                spare = Some(other);
            }
        });
        if let Some(spare) = spare {
            self.exchange(side, slot, spare);
            self.bound += i64::from(self.shares[slot][side]);
        }
    }

    /// The same problem on the open cards `kept` alone, renumbered in order.
    pub(crate) fn restricted(&self, kept: &Slots) -> Self {
        let slots: Vec<Slot> = kept.iter().collect();
        let mut renumbered = vec![Slot::default(); self.len()];
        let mut basis = [Slots::empty(slots.len()), Slots::empty(slots.len())];
        for (new, &old) in (0..).map(Slot::at).zip(&slots) {
            renumbered[old] = new;
            for side in Side::BOTH {
                if self.basis[side].contains(old) {
                    basis[side].flip(new);
                }
            }
        }
        let layers = slots.iter().map(|&slot| self.layers[slot]).collect();
        let shares = slots.iter().map(|&slot| self.shares[slot]).collect();
        let mut smaller = Self::assemble(layers, shares, basis, self.bound);
        for (from, to) in self.exchanges.iter().zip(&mut smaller.exchanges) {
            for (new, &old) in (0..).map(Slot::at).zip(&slots) {
                from.each(old, kept.words(), |other| to.flip(new, renumbered[other]));
            }
        }
        smaller
    }

    pub(crate) fn len(&self) -> usize {
        self.shares.len()
    }

    pub(crate) fn bound(&self) -> i64 {
        self.bound
    }

    pub(crate) fn layer(&self, slot: Slot) -> u8 {
        self.layers[slot]
    }

    pub(crate) fn shares(&self) -> &[[i32; 2]] {
        &self.shares
    }

    pub(crate) fn open(&self) -> &Slots {
        &self.open
    }

    /// The cards in both bases. Forced cards are always among them, and barred cards never.
    pub(crate) fn chosen(&self) -> Slots {
        self.basis[0].and(&self.basis[1])
    }

    /// The role that `slot` can take without lowering the bound.
    pub(crate) fn leaning(&self, slot: Slot) -> Role {
        if self.basis.iter().all(|basis| basis.contains(slot)) {
            Role::Forced
        } else {
            Role::Barred
        }
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark {
            changes: self.trail.len(),
            bound: self.bound,
        }
    }

    /// The slots whose shares have moved since `mark`, some more than once.
    pub(crate) fn shifted_since(&self, mark: Mark) -> impl Iterator<Item = Slot> {
        let changes = self.trail[mark.changes..].iter();
        changes.filter_map(|change| match change {
            Change::Shift { slot, .. } => Some(*slot),
            _ => None,
        })
    }

    pub(crate) fn undo(&mut self, mark: Mark) {
        while self.trail.len() > mark.changes {
            match self.trail.pop() {
                Some(Change::Pivot { side, a, b }) => self.exchange(side, a, b),
                Some(Change::Shift { side, slot, by }) => self.shift(side, slot, -by),
                Some(Change::Close { slot }) => self.open.flip(slot),
                Some(Change::Drop { slot }) => self.basis[0].flip(slot),
                None => break,
            }
        }
        self.bound = mark.bound;
    }

    /// Makes every change so far permanent, and frees the memory for undoing it.
    pub(crate) fn commit(&mut self) {
        self.trail.clear();
    }

    /// Gives the open `slot` a role and makes the bound exact again. After an error, the split is
    /// the one that closes the branch, and the state is otherwise only good for undoing.
    ///
    /// Both bases stay heaviest, by the exchange rule for matroids: without a member, the heaviest
    /// basis takes the heaviest card that can replace it, and with an outsider, it drops the
    /// lightest card that the outsider can replace. Only those partners can become disputed.
    pub(crate) fn assign(&mut self, slot: Slot, role: Role, floor: i64) -> Result<(), Closed> {
        let mut partners = [None; 2];
        for (side, partner) in Side::BOTH.into_iter().zip(&mut partners) {
            if self.basis[side].contains(slot) == (role == Role::Forced) {
                continue;
            }
            // A barred card leaves for the heaviest that can come in; a forced one ousts the lightest.
            let sign = if role == Role::Barred { 1 } else { -1 };
            let mut best = i32::MIN;
            self.exchanges[side].each(slot, self.open.words(), |other| {
                if sign * self.shares[other][side] > best {
                    best = sign * self.shares[other][side];
                    *partner = Some(other);
                }
            });
            match (partner, role) {
                (None, Role::Forced) => return Err(Closed::Stuck),
                (None, Role::Barred) => best = 0,
                (Some(_), _) => {}
            }
            self.bound -= i64::from(sign * self.shares[slot][side] - best);
        }
        if self.bound <= floor {
            return Err(Closed::Bound);
        }
        for (side, partner) in Side::BOTH.into_iter().zip(partners) {
            if let Some(partner) = partner {
                self.pivot(side, slot, partner);
            }
        }
        self.open.flip(slot);
        self.trail.push(Change::Close { slot });
        if role == Role::Barred && self.leaning(slot) == Role::Forced {
            // Nothing can replace it on either side, so it has to be taken out by hand.
            self.basis[0].flip(slot);
            self.trail.push(Change::Drop { slot });
        }
        (partners.into_iter().flatten()).try_for_each(|partner| self.reconcile(partner, floor))
    }

    /// Gives the open `slot` the role that it leans to, which leaves the bound as it is.
    pub(crate) fn follow(&mut self, slot: Slot) {
        (self.assign(slot, self.leaning(slot), NO_FLOOR)).expect("nothing has to give way");
    }

    /// What the bound loses if the open `slot` goes against its leaning, up to the whole gap.
    pub(crate) fn probe(&mut self, slot: Slot, floor: i64) -> i64 {
        let mark = self.mark();
        let outcome = self.assign(slot, self.leaning(slot).opposite(), floor);
        let bound = outcome.map_or(floor, |()| self.bound);
        self.undo(mark);
        self.bound - bound
    }

    /// If `slot` is in one basis only and has a share there, ends that by one shortest path.
    ///
    /// Both bases stay heaviest. Each card nearer than the path's end moves the difference to its
    /// other share, and as distances obey the triangle inequality, no exchange gets a negative
    /// cost. The exchanges along the path then cost nothing, so making them changes no weight.
    pub(super) fn reconcile(&mut self, slot: Slot, floor: i64) -> Result<(), Closed> {
        let Some(side) = self.disputed(slot) else {
            return Ok(());
        };
        // No path is longer than the card's share, so capping the gap loses nothing.
        let gap = (self.bound - floor).min(i64::from(self.shares[slot][side]) + 1) as i32;
        let graph = Graph {
            shares: &self.shares,
            basis: &self.basis,
            exchanges: &self.exchanges,
            open: &self.open,
        };
        let Path { end, length } = self.paths.shortest(&graph, slot, side, gap);

        self.bound -= i64::from(length);
        while let Some((slot, distance)) = self.paths.take_reached() {
            let by = length - distance;
            if by > 0 {
                self.shift(side, slot, by);
                self.trail.push(Change::Shift { side, slot, by });
            }
        }
        let mut end = end.ok_or(Closed::Bound)?;
        while end != slot {
            let Arrival { from, side } = self.paths.arrivals[end];
            self.pivot(side, from, end);
            end = from;
        }
        Ok(())
    }

    /// Whether the bound is exact: both bases are heaviest, and no card is disputed.
    pub(crate) fn is_exact(&self) -> bool {
        let mut is_exact = self.open.iter().all(|slot| self.disputed(slot).is_none());
        for side in Side::BOTH {
            for member in self.open.and(&self.basis[side]).iter() {
                let share = self.shares[member][side];
                is_exact &= share >= 0;
                self.exchanges[side].each(member, self.open.words(), |other| {
                    is_exact &= self.shares[other][side] <= share;
                });
            }
        }
        is_exact
    }

    /// The side that counts a share of the open `slot`, if the other side leaves the card out.
    #[inline]
    fn disputed(&self, slot: Slot) -> Option<Side> {
        let [even, odd] = [0, 1].map(|side| self.basis[side].contains(slot));
        let side = Side::BOTH[usize::from(odd)];
        (even != odd && self.open.contains(slot) && self.shares[slot][side] != 0).then_some(side)
    }

    fn pivot(&mut self, side: Side, a: Slot, b: Slot) {
        self.exchange(side, a, b);
        self.trail.push(Change::Pivot { side, a, b });
    }

    fn exchange(&mut self, side: Side, a: Slot, b: Slot) {
        self.exchanges[side].pivot(a, b, &self.open);
        self.basis[side].flip(a);
        self.basis[side].flip(b);
    }

    fn shift(&mut self, from: Side, slot: Slot, by: i32) {
        self.shares[slot][from] -= by;
        self.shares[slot][from.other()] += by;
    }
}
