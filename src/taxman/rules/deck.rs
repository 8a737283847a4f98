//! Tax Man with any deck, as a [`Game`] for the generic solver.

use crate::game::{Bounds, Game, Moves, Score, Step};

/// Why some cards do not make a [`Deck`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeckError {
    /// A card is 0.
    #[error("a card must be at least 1")]
    ZeroCard,
    /// A card comes twice.
    #[error("card {card} is in the deck more than once")]
    RepeatedCard {
        /// The least such card.
        card: u32,
    },
    /// There are more than [`Deck::MAX_CARDS`] cards.
    #[error("a deck holds at most {} cards", Deck::MAX_CARDS)]
    TooManyCards,
}

/// The cards of a [`Deck`] that are still on the table, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DeckState(u128);

/// Tax Man with any distinct cards, as a solitaire for the generic [`Solver`](crate::Solver).
///
/// A move is the card picked, and a state's value is the most that the player can still score.
/// The search takes exponential time, so on a large deck give the solver a time limit. Playing a
/// card that cannot be picked changes nothing and scores nothing.
///
/// ```
/// use perfect_play::Solver;
/// use perfect_play::taxman::Deck;
///
/// let deck = Deck::new([1, 4, 6, 36, 60, 90])?;
/// let start = deck.start();
/// let mut solver = Solver::new(deck);
/// assert_eq!(solver.value(&start)?, 150);
/// assert_eq!(solver.best_line(&start)?, [90, 60]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Deck {
    /// Ascending. A card's index is its bit in a state.
    cards: Vec<u32>,
    /// For each card, its proper divisors in the deck.
    divisors: Vec<u128>,
}

impl Deck {
    /// The most cards in a deck.
    pub const MAX_CARDS: usize = u128::BITS as usize;

    /// A deck of these cards, in any order. The classic game is `Deck::new(1..=n)`.
    ///
    /// # Errors
    ///
    /// If a card is 0 or repeated, or there are more than [`MAX_CARDS`](Self::MAX_CARDS).
    pub fn new(cards: impl IntoIterator<Item = u32>) -> Result<Self, DeckError> {
        let mut cards: Vec<u32> = cards.into_iter().take(Self::MAX_CARDS + 1).collect();
        if cards.len() > Self::MAX_CARDS {
            return Err(DeckError::TooManyCards);
        }
        cards.sort_unstable();
        if cards.first() == Some(&0) {
            return Err(DeckError::ZeroCard);
        }
        if let Some(pair) = cards.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(DeckError::RepeatedCard { card: pair[0] });
        }
        let divisors_of = |index: usize| {
            let divisors = (0..index).filter(|&lower| cards[index].is_multiple_of(cards[lower]));
            divisors.fold(0, |set, lower| set | 1 << lower)
        };
        let divisors = (0..cards.len()).map(divisors_of).collect();
        Ok(Self { cards, divisors })
    }

    /// The state with every card on the table.
    #[must_use]
    pub fn start(&self) -> DeckState {
        DeckState(!u128::MAX.unbounded_shl(self.cards.len() as u32))
    }

    /// The cards on the table, in ascending order.
    pub fn cards(&self, state: DeckState) -> impl Iterator<Item = u32> {
        let indexed = self.cards.iter().enumerate();
        indexed.filter_map(move |(index, &card)| (state.0 >> index & 1 == 1).then_some(card))
    }

    /// The legal picks, highest first.
    #[inline]
    fn picks(&self, state: DeckState) -> impl Iterator<Item = Pick> {
        // The mask makes a state from a larger deck harmless.
        let mut rest = state.0 & self.start().0;
        let descending = std::iter::from_fn(move || {
            let index = rest.checked_ilog2()?;
            rest ^= 1 << index;
            Some(index as usize)
        });
        descending.filter_map(move |index| self.pick(state, index))
    }

    #[inline]
    fn pick(&self, DeckState(table): DeckState, index: usize) -> Option<Pick> {
        let (bit, tax) = (table & 1 << index, table & self.divisors[index]);
        (bit != 0 && tax != 0).then(|| Pick {
            card: self.cards[index],
            tax,
            taken: bit | tax,
        })
    }
}

struct Pick {
    card: u32,
    /// The cards that the taxman gets.
    tax: u128,
    /// Those and the card itself.
    taken: u128,
}

impl Game for Deck {
    type State = DeckState;
    type Move = u32;
    type Key = DeckState;

    #[inline]
    fn moves(&self, state: &DeckState, out: &mut Moves<'_, u32>) {
        out.extend(self.picks(*state).map(|pick| pick.card));
    }

    #[inline]
    fn play(&self, state: &DeckState, card: &u32) -> Step<DeckState> {
        let index = self.cards.binary_search(card).ok();
        match index.and_then(|index| self.pick(*state, index)) {
            Some(pick) => Step::again(DeckState(state.0 ^ pick.taken)).scoring(pick.card.into()),
            None => Step::again(*state),
        }
    }

    #[inline]
    fn final_score(&self, _: &DeckState) -> Score {
        0
    }

    /// Leaves out the cards with neither a divisor nor a multiple, which play no further part.
    #[inline]
    fn key(&self, state: &DeckState) -> DeckState {
        DeckState(self.picks(*state).fold(0, |live, pick| live | pick.taken))
    }

    /// Each pick uses up a divisor of its own. So of the k highest legal picks, no more are ever
    /// made than they have divisors, nor than half of them and their divisors together. The limits
    /// are nested, so taking the highest cards that they allow gives the most.
    #[inline]
    fn bounds(&self, state: &DeckState) -> Bounds {
        let (mut divisors, mut involved) = (0, 0);
        let (mut count, mut most) = (0, 0);
        for pick in self.picks(*state) {
            divisors |= pick.tax;
            involved |= pick.taken;
            if count < divisors.count_ones().min(involved.count_ones() / 2) {
                count += 1;
                most += Score::from(pick.card);
            }
        }
        Bounds::between(0, most)
    }
}
