//! Two strategies that a person can follow at the table.

use std::collections::BinaryHeap;

use super::{Card, Error, Position};

/// Plays the cards 1 to `n` by always picking the largest legal card, and returns the finished game.
///
/// ```
/// let game = perfect_play::taxman::largest_first(12)?;
/// assert_eq!((game.picks(), game.score()), (&[12, 10][..], 22));
/// # Ok::<(), perfect_play::taxman::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::BoardTooLarge`] past [`Position::MAX_CARDS`].
pub fn largest_first(n: u32) -> Result<Position, Error> {
    finish_largest_first(Position::new(n)?)
}

/// A card that cannot be picked never can be again, so one pass ends the game.
pub(crate) fn finish_largest_first(mut game: Position) -> Result<Position, Error> {
    for card in (2..=game.n()).rev() {
        if game.can_pick(card) {
            game.pick(card)?;
        }
    }
    Ok(game)
}

/// Plays the cards 1 to `n` by Robert Moniot's OneTax strategy, and returns the finished game.
///
/// It picks the largest card that has just one divisor left. But if that would leave a multiple of
/// the card with no divisor, and the multiple can pay for nothing, it picks the largest such
/// multiple instead. If no card has just one divisor, the largest legal picks end the game.
///
/// It is not optimal, but up to 1,000 cards it scores about 99% of the optimum. It takes about
/// `n log n` steps: about 13 seconds at the limit.
///
/// ```
/// assert_eq!(perfect_play::taxman::one_tax(48)?.score(), 726); // perfect play scores 734
/// # Ok::<(), perfect_play::taxman::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::BoardTooLarge`] past [`Position::MAX_CARDS`].
pub fn one_tax(n: u32) -> Result<Position, Error> {
    let mut game = Position::new(n)?;
    let multiples = |card: Card| (2..n / card + 1).map(move |times| times * card);
    let mut divisors_left = vec![0_u16; n as usize + 1];
    for multiple in (1..=n / 2).flat_map(multiples) {
        divisors_left[multiple as usize] += 1;
    }
    let mut cheap = BinaryHeap::from_iter((1..=n).filter(|&it| divisors_left[it as usize] == 1));
    while let Some(card) = cheap.pop() {
        if !game.can_pick(card) {
            continue;
        }
        // Every multiple is on the table, and has both the card and its one divisor to pay with.
        let is_stranded =
            |&multiple: &Card| multiple > n / 2 && divisors_left[multiple as usize] == 2;
        let pick = multiples(card).rfind(is_stranded).unwrap_or(card);
        let gone = game.pick(pick)?.iter().copied().chain([pick]);
        for multiple in gone.flat_map(multiples) {
            divisors_left[multiple as usize] -= 1;
            if divisors_left[multiple as usize] == 1 {
                cheap.push(multiple);
            }
        }
    }
    finish_largest_first(game)
}
