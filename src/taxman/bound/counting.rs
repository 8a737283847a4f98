//! The counting argument, step by step.

use crate::taxman::rules::Position;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Count {
    /// Card 1, and the cards that can neither be picked nor pay once it has gone.
    pub set_aside: Vec<u32>,
    /// The other cards on the table, smallest first.
    pub paired: Vec<u32>,
    pub bound: u64,
}

impl Count {
    pub(crate) fn new(position: &Position) -> Self {
        let sieve = &position.sieve;
        let is_idle = |&card: &u32| {
            let has_multiple = card <= position.n() / 2;
            card == 1 || !has_multiple && (sieve.is_prime(card) || !position.can_pick(card))
        };
        let (set_aside, paired): (_, Vec<u32>) = position.cards().partition(is_idle);
        // The first pick can be the largest prime, if card 1 is there to pay for it.
        let opening = (position.contains(1))
            .then(|| position.cards().rfind(|&card| sieve.is_prime(card)))
            .flatten();
        let larger_half = &paired[paired.len().div_ceil(2)..];
        let scoring = larger_half.iter().copied().chain(opening);
        let bound = position.score() + scoring.map(u64::from).sum::<u64>();
        Self {
            set_aside,
            paired,
            bound,
        }
    }
}
