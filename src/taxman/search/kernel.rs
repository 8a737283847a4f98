//! What is left to decide of a board.

use super::tuning::{MOST_CARDS_TO_COPY, MOST_CARDS_TO_SHARE};
use crate::limits::{Meter, Stop};
use crate::taxman::parity::{Closed, NO_FLOOR, Relaxation, Role, Root};
use crate::taxman::playable::{Claims, Reduced, Slots};
use crate::taxman::rules::{Card, Position};

/// The role of each card, or `None` while it is open. It is indexed by card.
pub(crate) type Roles = Vec<Option<Role>>;

/// A self-contained part of the search: the undecided cards, and the picks already settled.
#[derive(Clone, Debug)]
pub(crate) struct Kernel {
    /// The card in each slot of `state` and `claims`.
    pub cards: Vec<Card>,
    pub state: Relaxation,
    pub claims: Claims,
    /// The cards dealt.
    n: u32,
    /// Picks that have no slot: those that are forced, and those that no choice can affect.
    forced: Vec<Card>,
    free: Vec<Card>,
}

impl Kernel {
    /// Every card on the table, with the parity bound of `position` computed.
    pub(crate) fn root(position: &Position, meter: &Meter) -> Result<Self, Stop> {
        let Root { cards, state } = Root::new(position, meter)?;
        Ok(Self {
            claims: Claims::of(position, &cards),
            cards,
            state,
            n: position.n(),
            forced: Vec::new(),
            free: Vec::new(),
        })
    }

    /// The picks that the relaxation would make. They score its bound, if they are playable.
    pub(super) fn picks(&self) -> Vec<Card> {
        let mut picks = [&self.forced[..], &self.free].concat();
        picks.extend(self.state.chosen().iter().map(|slot| self.cards[slot]));
        picks
    }

    pub(super) fn is_copyable(&self) -> bool {
        self.cards.len() <= MOST_CARDS_TO_COPY
    }

    /// Whether other threads can work on it: from a copy, or from its roles and a copy of the root.
    pub(super) fn can_be_shared(&self) -> bool {
        self.is_copyable() || self.n <= MOST_CARDS_TO_SHARE
    }

    pub(super) fn roles(&self) -> Roles {
        let mut roles = vec![Some(Role::Barred); self.n as usize + 1];
        for card in self.picks() {
            roles[card as usize] = Some(Role::Forced);
        }
        let open = self.state.open().iter().map(|slot| self.cards[slot]);
        for card in open.chain(self.free.iter().copied()) {
            roles[card as usize] = None;
        }
        roles
    }

    /// Gives each open card its role, if it has one. This fails only as [`Closed::Stuck`].
    pub(super) fn take_roles(&mut self, roles: &Roles) -> Result<(), Closed> {
        // Roles that the relaxation agrees with cost nothing, and make the others cheaper.
        let mut pending = self.state.open().clone();
        pending.retain(|slot| roles[self.cards[slot] as usize].is_some());
        for is_last_round in [false, true] {
            for slot in pending.and(self.state.open()).iter() {
                if let Some(role) = roles[self.cards[slot] as usize]
                    && (is_last_round || role == self.state.leaning(slot))
                {
                    self.state.assign(slot, role, NO_FLOOR)?;
                }
            }
        }
        self.state.commit();
        Ok(())
    }

    pub(super) fn reduce(&self) -> Reduced {
        Reduced::new(&self.claims, self.state.open(), &self.state.chosen())
    }

    /// The same problem without the cards that are decided, or that no choice can affect, and
    /// the slots that it keeps.
    pub(super) fn shrunk(&self, reduced: &Reduced) -> (Self, Slots) {
        let mut kept = self.state.open().clone();
        kept.retain(|slot| !reduced.is_free(slot));
        let (mut forced, mut free) = (self.forced.clone(), self.free.clone());
        for slot in self.state.chosen().without(&kept).iter() {
            let is_open = self.state.open().contains(slot);
            if is_open { &mut free } else { &mut forced }.push(self.cards[slot]);
        }
        let smaller = Self {
            cards: kept.iter().map(|slot| self.cards[slot]).collect(),
            state: self.state.restricted(&kept),
            claims: reduced.claims(&kept),
            n: self.n,
            forced,
            free,
        };
        (smaller, kept)
    }
}
