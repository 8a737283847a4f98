//! Why a game of chance has no answer, and where.

use std::fmt;

use crate::game::{ChanceGame, Chances, Interval, Moves};
use crate::limits::Limits;

/// A state at which a [`ChanceGame`] could not be solved, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ChanceFault {
    pub(crate) cause: ChanceCause,
    pub(crate) start: usize,
    pub(crate) way: Vec<Turning>,
}

/// Which of a state's moves is made and which of its results follows, each counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turning {
    pub(crate) mv: usize,
    pub(crate) result: usize,
}

/// What is wrong at the state of a [`ChanceFault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ChanceCause {
    /// A move has no result, or none with a weight above 0.
    #[error("move {number} has no result with a weight above 0")]
    NoResult {
        /// Which move, counted from 0 in the order that they are listed.
        number: usize,
    },
    /// The strategy of a [`Following`](crate::Following) gives a move that the rules do not list.
    #[error("the strategy gives a move that is not legal")]
    IllegalMove,
    /// A gain, a final score or a value is 2⁶¹ or more, either way.
    #[error("a score or the value overflows, as it is not within 2^61 of 0")]
    Overflow,
    /// Best play can go on scoring for ever.
    #[error("the value is unbounded or undefined, as best play can go on scoring for ever")]
    EndlessScoring,
    /// The value could not be narrowed to the width that was asked for. Most often that is because
    /// play is expected to last for a few billion moves or more, or a player could make it do so.
    #[error(
        "the value could not be narrowed enough, and may be anything from {:?} to {:?}; `Odds::with_width` accepts a wider interval",
        interval.lower(),
        interval.upper()
    )]
    TooWide {
        /// It surely holds the value of that state.
        interval: Interval,
    },
}

impl ChanceFault {
    /// What is wrong.
    #[must_use]
    pub fn cause(&self) -> ChanceCause {
        self.cause
    }

    /// From which of the starts of [`Odds::from_starts`](crate::Odds::from_starts) it was reached, counted
    /// from 0.
    #[must_use]
    pub fn start(&self) -> usize {
        self.start
    }

    /// Tells a move that was refused from one that merely has no result.
    pub(super) fn explain<G: ChanceGame>(&mut self, game: &G, start: &G::State) {
        let mut moves = Vec::new();
        if let ChanceCause::NoResult { number } = self.cause
            && let Some(state) = self.state(game, start)
            && Moves::unsorted(&mut moves, most_items::<G>(), |out| game.moves(&state, out)).is_ok()
            && moves
                .get(number)
                .is_some_and(|listed| Chances::is_illegal(game, &state, &listed.mv))
        {
            self.cause = ChanceCause::IllegalMove;
        }
    }

    /// The state, found by playing to it from the start. `None` if this is not the same game.
    pub fn state<G: ChanceGame>(&self, game: &G, start: &G::State) -> Option<G::State> {
        let (mut moves, mut results) = (Vec::new(), Vec::new());
        let most = most_items::<G>();
        self.way.iter().try_fold(start.clone(), |state, turning| {
            Moves::unsorted(&mut moves, most, |out| game.moves(&state, out)).ok()?;
            let mv = &moves.get(turning.mv)?.mv;
            Chances::fill(&mut results, most, game, &state, mv).ok()?;
            Some(results.get(turning.result)?.step.next.clone())
        })
    }
}

fn most_items<G: ChanceGame>() -> usize {
    Limits::new().room().bytes() / size_of::<(G::Move, G::State, [u64; 4])>()
}

impl fmt::Display for ChanceFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 8;
        if self.start > 0 {
            write!(f, "from start {}, ", self.start)?;
        }
        if self.way.is_empty() {
            return write!(f, "at the start, {}", self.cause);
        }
        f.write_str("at the state that `ChanceFault::state` gives, after")?;
        for Turning { mv, result } in self.way.iter().take(SHOWN) {
            write!(f, " move {mv} with result {result},")?;
        }
        if self.way.len() > SHOWN {
            write!(f, " and {} more,", self.way.len() - SHOWN)?;
        }
        write!(f, " {}", self.cause)
    }
}
