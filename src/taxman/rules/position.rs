//! A game on the cards 1 to n, and what can be asked of it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Card;
use super::sieve::{Factors, Sieve};
use crate::prose::fill;

/// A game of Tax Man on the cards 1 to `n`, at any point from the deal to the end.
///
/// Two positions are equal when they have the same `n` and the same picks in the same order.
/// `Display` tells the game so far, one pick a line.
///
/// ```
/// use perfect_play::taxman::Position;
///
/// let mut game = Position::after(12, &[11, 9])?;
/// assert_eq!(game.tax_for(10)?, [2, 5]);
/// for card in [10, 8, 12] {
///     game.pick(card)?;
/// }
/// assert!(game.is_over());
/// assert_eq!((game.score(), game.tax()), (50, 28));
/// # Ok::<(), perfect_play::taxman::Error>(())
/// ```
#[derive(Clone)]
pub struct Position {
    pub(super) n: u32,
    pub(crate) sieve: Arc<Sieve>,
    /// Indexed by card. A card that is gone took its divisors along, so every multiple of a card
    /// on the table is on the table too.
    pub(super) on_table: Vec<bool>,
    /// How many cards up to `n / 2` remain. Each makes its double a legal pick.
    pub(super) payers_left: u32,
    pub(super) picks: Vec<u32>,
    /// The cards paid as tax, pick after pick, and where each pick's payment starts.
    pub(super) paid: Vec<u32>,
    pub(super) payment_starts: Vec<u32>,
    pub(super) score: u64,
    pub(super) paid_total: u64,
}

impl Position {
    /// The number of cards dealt.
    #[must_use]
    pub fn n(&self) -> u32 {
        self.n
    }

    /// Whether `card` was dealt and has been neither picked nor paid as tax for a pick.
    #[must_use]
    pub fn contains(&self, card: u32) -> bool {
        self.on_table.get(card as usize) == Some(&true)
    }

    /// The cards on the table, smallest first. At the end, these are the taxman's leftovers.
    pub fn cards(&self) -> impl DoubleEndedIterator<Item = u32> + Clone {
        (1..=self.n).filter(|&card| self.contains(card))
    }

    /// Whether `card` is a legal pick: it is on the table, and so is a proper divisor of it.
    #[must_use]
    pub fn can_pick(&self, card: u32) -> bool {
        self.contains(card) && (self.sieve.maximal_factors(card).iter()).any(|&f| self.contains(f))
    }

    /// The legal picks, smallest first.
    pub fn legal_picks(&self) -> impl DoubleEndedIterator<Item = u32> + Clone {
        (1..=self.n).filter(|&card| self.can_pick(card))
    }

    /// The picks so far, in playing order.
    #[must_use]
    pub fn picks(&self) -> &[u32] {
        &self.picks
    }

    /// The player's total so far.
    #[must_use]
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The taxman's total so far. Once the game is over, it includes the cards left on the table.
    #[must_use]
    pub fn tax(&self) -> u64 {
        if self.is_over() {
            let n = u64::from(self.n);
            n * (n + 1) / 2 - self.score
        } else {
            self.paid_total
        }
    }

    /// Whether no legal pick is left.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.payers_left == 0
    }

    /// Each pick so far, with the cards paid for it.
    pub(crate) fn turns(&self) -> impl Iterator<Item = (Card, &[Card])> {
        let ends = (self.payment_starts.iter().skip(1).copied()).chain([self.paid.len() as u32]);
        let payments = (self.payment_starts.iter().zip(ends))
            .map(|(&start, end)| &self.paid[start as usize..end as usize]);
        self.picks.iter().copied().zip(payments)
    }

    /// The number of prime factors of `card`, repeats counted.
    pub(crate) fn layer(&self, card: Card) -> u8 {
        self.sieve.layer(card) as u8
    }

    /// The maximal factors of `card` that are on the table, largest first.
    pub(crate) fn payers(&self, card: Card) -> Factors {
        let mut factors = self.sieve.maximal_factors(card);
        if !self.picks.is_empty() {
            factors.retain(|factor| self.contains(*factor));
        }
        factors
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.n == other.n && self.picks == other.picks
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.n, &self.picks).hash(state);
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Position")
            .field("n", &self.n)
            .field("picks", &self.picks)
            .finish_non_exhaustive()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (card, paid) in self.turns() {
            fill(f, &format!("pick {card}, pay"), 2, paid)?;
            writeln!(f)?;
        }
        if self.cards().next().is_some() {
            let lead = match self.is_over() {
                true => "left for the taxman:",
                false => "on the table:",
            };
            fill(f, lead, 2, self.cards())?;
            writeln!(f)?;
        }
        write!(f, "score {}, tax {}", self.score, self.tax())
    }
}
