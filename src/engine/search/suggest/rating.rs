//! What a line of play is guessed to be worth.
//!
//! It is rated by the net score from the root. A line that is proved to end ahead outranks
//! every guess, and one that is proved to end behind ranks below them all.

use crate::game::{Bounds, Link, Score, is_finite};

/// The longest line, which bounds the recursion.
pub(super) const MAX_DEPTH: u8 = 64;

/// A guessed score, plus or minus [`PROVED`] if its sign is certain.
pub(crate) type Rating = i64;

const PROVED: Rating = 1 << 61;
const MAX_GUESS: Rating = PROVED / 4;
pub(super) const BEYOND: Rating = 2 * PROVED;

pub(super) fn is_win(rating: Rating) -> bool {
    rating > MAX_GUESS
}

pub(super) fn guess(total: i128) -> Rating {
    total.clamp((-MAX_GUESS).into(), MAX_GUESS.into()) as Rating
}

pub(super) fn certain(total: i128) -> Rating {
    guess(total) + PROVED * total.signum() as Rating
}

/// A range of ratings: those that are of interest, or those that are possible.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Rating,
    pub(super) beta: Rating,
}

impl Window {
    pub(super) const ALL: Self = Self::new(-BEYOND, BEYOND);

    pub(super) const fn new(alpha: Rating, beta: Rating) -> Self {
        Self { alpha, beta }
    }

    /// The ratings that proved bounds allow.
    pub(super) fn of(known: Bounds, lead: i128) -> Self {
        let total = |end: Score| is_finite(end).then(|| lead + i128::from(end));
        let floor = total(known.lower).filter(|&total| total >= 0);
        let ceiling = total(known.upper).filter(|&total| total <= 0);
        let alpha = floor.map_or(-BEYOND, certain);
        Self::new(alpha, ceiling.map_or(BEYOND, certain))
    }

    pub(super) fn clamp(self, rating: Rating) -> Rating {
        rating.clamp(self.alpha, self.beta)
    }
}

/// How to rate one of the moves of the root.
#[derive(Clone, Copy)]
pub(crate) struct Guessing {
    /// The number of the root. Each new state that is asked about has the next.
    pub(super) root: u32,
    /// How many choices to look ahead, and about how many nodes the last depth took.
    pub(super) depth: u8,
    pub(super) nodes: u64,
    pub(super) link: Link,
    pub(super) window: Window,
    pub(super) is_first: bool,
}
