//! The layers of the primes and their pairs, which take no search.

use crate::taxman::rules::{Card, Position};

/// The end of an edge that has no factor there.
const GROUND: Card = 0;

/// Whether `card` is a prime or a product of two.
pub(crate) fn is_low(position: &Position, card: Card) -> bool {
    position.layer(card) <= 2
}

/// The picks in layers 1 and 2 of some optimal game, smallest first, if that takes no search.
///
/// Those cards have at most two factors, so the playable sets of each layer form a matroid, and
/// taking the largest first finds the heaviest. If that takes only cards above `n / 2`, which pay
/// for nothing, it can replace the low picks of any game.
pub(crate) fn low_picks(position: &Position) -> Option<Vec<Card>> {
    // Each low card joins two factors, or one factor and the ground. A set is playable if and only
    // if it closes no cycle.
    let mut leader: Vec<Card> = (0..=position.n()).collect();
    let mut picks = Vec::new();
    let low = position.cards().filter(|&card| is_low(position, card));
    for card in low.rev() {
        let mut ends = [GROUND; 2];
        for (end, factor) in ends.iter_mut().zip(position.payers(card)) {
            *end = factor;
        }
        for end in &mut ends {
            while leader[*end as usize] != *end {
                leader[*end as usize] = leader[leader[*end as usize] as usize];
                *end = leader[*end as usize];
            }
        }
        if ends[0] != ends[1] {
            if card <= position.n() / 2 {
                return None;
            }
            leader[ends[0] as usize] = ends[1];
            picks.push(card);
        }
    }
    picks.reverse();
    Some(picks)
}
