//! The relaxation of a whole position.

use super::relaxation::{NO_FLOOR, Relaxation, Role};
use crate::limits::{Meter, Stop};
use crate::taxman::playable::Slot;
use crate::taxman::rules::{Card, Position};

const NEVER_CLOSED: &str = "with no floor, only forcing can close a branch";

/// Every card on the table, with the parity bound computed.
pub(crate) struct Root {
    /// The card in each slot.
    pub cards: Vec<Card>,
    pub state: Relaxation,
}

impl Root {
    pub(crate) fn new(position: &Position, meter: &Meter) -> Result<Self, Stop> {
        let mut cards: Vec<Card> = position.cards().collect();
        cards.sort_by_cached_key(|&card| position.layer(card));
        let layers = cards.iter().map(|&card| position.layer(card)).collect();
        let mut slots = vec![Slot::default(); position.n() as usize + 1];
        for (index, &card) in cards.iter().enumerate() {
            slots[card as usize] = Slot::at(index);
        }
        let slot_of = |card: Card| slots[card as usize];

        let mut state = Relaxation::unlinked(&cards, layers, position.score() as i64);
        for &card in &cards {
            for factor in position.payers(card) {
                state.link(slot_of(card), slot_of(factor));
            }
            meter.check()?;
        }
        for card in position.cards().rev() {
            state.offer(slot_of(card));
            meter.check()?;
        }
        for card in position.cards().rev() {
            (state.reconcile(slot_of(card), NO_FLOOR)).expect(NEVER_CLOSED);
            state.commit();
            meter.check()?;
        }
        for card in position.cards().filter(|&card| !position.can_pick(card)) {
            (state.assign(slot_of(card), Role::Barred, NO_FLOOR)).expect(NEVER_CLOSED);
            meter.check()?;
        }
        debug_assert!(state.is_exact());
        Ok(Self { cards, state })
    }
}
