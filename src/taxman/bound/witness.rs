//! Verifying a bound from its witness alone. Nothing here calls the code that finds witnesses.

use super::split::{self, PARITY_MAX_CARDS};
use crate::taxman::rules::{Error, Position};

/// The evidence for a bound: plain numbers, which may come from anywhere.
///
/// ```
/// use perfect_play::taxman::{Position, bound::Witness};
///
/// // Card 1 costs 5, card 2 costs 4, card 3 costs 1 and card 6 costs 5.
/// let prices = Witness::Prices(vec![0, 5, 4, 1, 0, 0, 5]);
/// assert_eq!(prices.verify(&Position::new(6)?)?, 15);
/// # Ok::<(), perfect_play::taxman::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Witness {
    /// For the counting bound: cards on the table that can neither be picked nor pay once card 1
    /// has gone, and card 1 itself, each listed once, in any order.
    ///
    /// The bound is the score so far, the largest prime if 1 is on the table, and the larger half
    /// of the other cards on the table.
    SetAside(Vec<u32>),

    /// For the matching bound: `n + 1` prices, indexed by card. A card on the table and any of its
    /// maximal factors on the table must together cost at least the card.
    ///
    /// The bound is the score so far plus the prices of the cards on the table.
    Prices(Vec<u32>),

    /// For the parity bound: `n + 1` weights, indexed by card, none more than its card. Each is the
    /// share w0 of the card's value that goes to the matroid of even layers.
    ///
    /// The bound is the score so far plus the two greedy maxima over the legal picks, without the
    /// coordinates of the cards that are gone.
    Split(Vec<u32>),
}

impl Witness {
    /// Checks this witness against `position`, and returns the bound on the final score that it
    /// proves. A poor witness proves a loose bound, never a false one.
    ///
    /// # Errors
    ///
    /// [`Error::WitnessLength`], [`Error::NotIdle`], [`Error::PricesTooLow`] or
    /// [`Error::WeightTooHigh`] if the witness proves nothing, and [`Error::BoardTooLarge`] for a
    /// split past [`PARITY_MAX_CARDS`].
    pub fn verify(&self, position: &Position) -> Result<u64, Error> {
        let still_to_come = match self {
            Self::SetAside(cards) => verify_set_aside(position, cards),
            Self::Prices(prices) => verify_prices(position, prices),
            Self::Split(weights) => verify_split(position, weights),
        }?;
        Ok(position.score() + still_to_come)
    }
}

fn verify_set_aside(position: &Position, set_aside: &[u32]) -> Result<u64, Error> {
    let sieve = &position.sieve;
    let mut counted: Vec<bool> = (0..=position.n()).map(|x| position.contains(x)).collect();
    for &card in set_aside {
        let can_pair = || {
            let pays = |&factor: &u32| factor != 1 && position.contains(factor);
            2 * card <= position.n() || sieve.maximal_factors(card).iter().any(pays)
        };
        if counted.get(card as usize) != Some(&true) || (card != 1 && can_pair()) {
            return Err(Error::NotIdle { card });
        }
        counted[card as usize] = false;
    }
    let others = position.cards().filter(|&card| counted[card as usize]);
    let larger_half = others.clone().rev().take(others.count() / 2);
    let largest_prime = (2..=position.n()).rfind(|&card| sieve.is_prime(card));
    let opening = largest_prime.filter(|_| position.contains(1));
    Ok(larger_half.chain(opening).map(u64::from).sum())
}

fn verify_prices(position: &Position, prices: &[u32]) -> Result<u64, Error> {
    check_length(position, prices)?;
    let price = |card: u32| u64::from(prices[card as usize]);
    for card in position.cards() {
        for factor in position.sieve.maximal_factors(card) {
            if position.contains(factor) && price(card) + price(factor) < u64::from(card) {
                return Err(Error::PricesTooLow { card, factor });
            }
        }
    }
    Ok(position.cards().map(price).sum())
}

fn verify_split(position: &Position, weights: &[u32]) -> Result<u64, Error> {
    Error::check_size(position.n(), PARITY_MAX_CARDS)?;
    check_length(position, weights)?;
    if let Some((card, &weight)) = (0..).zip(weights).find(|&(card, &weight)| weight > card) {
        return Err(Error::WeightTooHigh { card, weight });
    }
    Ok(split::greedy_maxima(position, weights))
}

fn check_length(position: &Position, numbers: &[u32]) -> Result<(), Error> {
    let (found, expected) = (numbers.len(), position.n() as usize + 1);
    if found != expected {
        return Err(Error::WitnessLength { found, expected });
    }
    Ok(())
}
