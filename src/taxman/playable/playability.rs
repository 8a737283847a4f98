//! Whether a set of cards can all be picked, and if not, why.

use std::cmp::Reverse;

use super::{Claim, Claims, Peeler, Selection, Slots};
use crate::taxman::rules::{Card, Error, Position};

/// Whether one game can pick all of a set of cards.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Playability {
    /// It can, in this order.
    Order(Vec<u32>),
    /// It cannot even pick all of these, smallest first, though it can if any one is left out.
    Blocked(Vec<u32>),
}

/// Finds an order that picks all of `cards` from `position`, or the cards that block each other.
///
/// ```
/// use perfect_play::taxman::{Playability, Position, playability};
///
/// let start = Position::new(24)?;
/// assert_eq!(playability(&start, &[15, 21, 9])?, Playability::Order(vec![9, 15, 21]));
/// assert_eq!(
///     playability(&start, &[10, 14, 15, 21, 22, 23])?,
///     Playability::Blocked(vec![10, 14, 15, 21])
/// );
/// # Ok::<(), perfect_play::taxman::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::CardAbsent`], [`Error::CardGone`] or [`Error::RepeatedCard`], for the first such card.
pub fn playability(position: &Position, cards: &[u32]) -> Result<Playability, Error> {
    let mut is_listed = vec![false; position.n() as usize + 1];
    for &card in cards {
        position.check_present(card)?;
        if std::mem::replace(&mut is_listed[card as usize], true) {
            return Err(Error::RepeatedCard { card });
        }
    }
    if let Some(&card) = cards.iter().find(|&&card| !position.can_pick(card)) {
        return Ok(Playability::Blocked(vec![card]));
    }
    let mut selection = Selection::new(position);
    Ok(match selection.add(cards) {
        true => Playability::Order(selection.order()),
        false => Playability::Blocked(blockers(position, cards)),
    })
}

/// A least part of the unplayable `cards` that is unplayable.
fn blockers(position: &Position, cards: &[Card]) -> Vec<Card> {
    let (claims, all) = (Claims::of(position, cards), Slots::full(cards.len()));
    let mut peeler = Peeler::default();
    peeler.peels(&claims, &all);
    // Dropping the high layers first leaves the lowest conflict, whose cards cannot hold another.
    let mut suspects: Vec<Claim> = all.iter().flat_map(Claim::both).collect();
    suspects.retain(|&claim| peeler.is_stuck(claim));
    let layer = |claim: Claim| position.layer(claims.factors(claim)[0]);
    suspects.sort_by_cached_key(|&claim| Reverse((layer(claim), cards[claim.slot()])));
    let mut kept = Vec::new();
    peeler.conflict(&claims, suspects.into_iter(), &mut kept);
    let mut blockers: Vec<Card> = kept.iter().map(|claim| cards[claim.slot()]).collect();
    blockers.sort_unstable();
    blockers
}
