//! Dealing, picking and taking back: all that changes a position, or can fail.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::sieve::Sieve;
use super::{Card, Error, Position};

impl Position {
    /// The most cards that a position holds.
    pub const MAX_CARDS: u32 = 10_000_000;

    /// The start of the game on the cards 1 to `n`.
    ///
    /// # Errors
    ///
    /// [`Error::BoardTooLarge`] past [`Position::MAX_CARDS`].
    pub fn new(n: u32) -> Result<Self, Error> {
        Error::check_size(n, Self::MAX_CARDS)?;
        let mut on_table = vec![true; n as usize + 1];
        on_table[0] = false;
        Ok(Self {
            n,
            sieve: Arc::new(Sieve::new(n)),
            on_table,
            payers_left: n / 2,
            picks: Vec::new(),
            paid: Vec::new(),
            payment_starts: Vec::new(),
            score: 0,
            paid_total: 0,
        })
    }

    /// The position after playing `picks` in order on the cards 1 to `n`.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), or as [`pick`](Self::pick) for the first illegal pick.
    pub fn after(n: u32, picks: &[u32]) -> Result<Self, Error> {
        let mut position = Self::new(n)?;
        for &card in picks {
            position.pick(card)?;
        }
        Ok(position)
    }

    /// The cards that the taxman would take for picking `card`, smallest first.
    ///
    /// # Errors
    ///
    /// As [`pick`](Self::pick).
    pub fn tax_for(&self, card: u32) -> Result<Vec<u32>, Error> {
        self.payment(card).map(SmallVec::into_vec)
    }

    /// Picks `card`, and returns the cards that the taxman takes for it, smallest first.
    ///
    /// # Errors
    ///
    /// [`Error::CardAbsent`], [`Error::CardGone`] or [`Error::NoDivisorLeft`], and the position
    /// stays as it was.
    pub fn pick(&mut self, card: u32) -> Result<&[u32], Error> {
        let payment = self.payment(card)?;
        let start = self.paid.len();
        self.remove(card);
        self.picks.push(card);
        self.score += u64::from(card);
        self.payment_starts.push(start as u32);
        for &divisor in &payment {
            self.remove(divisor);
            self.paid.push(divisor);
            self.paid_total += u64::from(divisor);
        }
        Ok(&self.paid[start..])
    }

    /// Takes back the last pick and returns it, or `None` at the start of the game.
    pub fn undo(&mut self) -> Option<u32> {
        let card = self.picks.pop()?;
        let start = self.payment_starts.pop()? as usize;
        self.restore(card);
        self.score -= u64::from(card);
        for divisor in self.paid.split_off(start) {
            self.restore(divisor);
            self.paid_total -= u64::from(divisor);
        }
        Some(card)
    }

    /// Checks that `card` is on the table.
    pub(crate) fn check_present(&self, card: Card) -> Result<(), Error> {
        match card {
            _ if self.contains(card) => Ok(()),
            _ if card == 0 || card > self.n => Err(Error::CardAbsent { card }),
            _ => Err(Error::CardGone { card }),
        }
    }

    fn payment(&self, card: u32) -> Result<SmallVec<[u32; 16]>, Error> {
        self.check_present(card)?;
        // Dividing out one prime after another meets each divisor once, and nothing is left
        // below a divisor that is gone.
        let mut divisors: SmallVec<[u32; 16]> = smallvec![card];
        for prime in self.sieve.primes_of(card) {
            let mut next = 0;
            while let Some(&divisor) = divisors.get(next) {
                if divisor.is_multiple_of(prime) && self.contains(divisor / prime) {
                    divisors.push(divisor / prime);
                }
                next += 1;
            }
        }
        divisors.swap_remove(0);
        if divisors.is_empty() {
            return Err(Error::NoDivisorLeft { card });
        }
        divisors.sort_unstable();
        Ok(divisors)
    }

    fn remove(&mut self, card: u32) {
        self.on_table[card as usize] = false;
        self.payers_left -= u32::from(card <= self.n / 2);
    }

    fn restore(&mut self, card: u32) {
        self.on_table[card as usize] = true;
        self.payers_left += u32::from(card <= self.n / 2);
    }
}
