//! What a table holds for a state, and the number that stands for it.

use crate::engine::Error;
use crate::game::{Game, Link, Score, Verdict, is_finite, is_over};

/// The code of a state that is not yet solved.
pub(super) const UNSOLVED: u64 = 0;

/// The code of an index that has no state.
pub(super) const UNUSED: u64 = 1;

/// The least code of a result.
const FIRST_RESULT: u64 = 2;

/// The result of a state for the player to move. The commonest have the smallest codes.
pub(super) trait Entry: Copy + PartialEq {
    /// The result of a finished game.
    fn ended(final_score: Score) -> Result<Self, Error>;

    /// The result of a state, if the game's hook gives it exactly.
    fn known<G: Game>(game: &G, state: &G::State) -> Option<Self>;

    /// The result of a state that is outside a table, if it is known or the game is over.
    #[inline]
    fn outside<G: Game>(game: &G, state: &G::State) -> Result<Option<Self>, Error> {
        match Self::known(game, state) {
            None if is_over(game, state) => Self::ended(game.final_score(state)).map(Some),
            known => Ok(known),
        }
    }

    /// Checks that this kind of table can hold such a move.
    fn allows(_link: Link) -> Result<(), Error> {
        Ok(())
    }

    /// The result of a move that leads to a state with this one.
    fn through(self, link: Link) -> Result<Self, Error>;

    /// Whether the player to move prefers this to `other`.
    fn beats(self, other: Self) -> bool;

    fn code(self) -> u64;

    /// The result with this code, if it is that of a result.
    fn from_code(code: u64) -> Option<Self>;

    /// Raises `best` to this result.
    #[inline]
    fn improve(self, best: &mut Option<Self>) {
        *best = Some(best.filter(|&best| !self.beats(best)).unwrap_or(self));
    }
}

/// The verdict of a move that leads to a state with this one.
#[inline]
pub(super) fn one_move_before(verdict: Verdict, again: bool) -> Result<Verdict, Error> {
    match verdict {
        Verdict::Win(u32::MAX) | Verdict::Loss(u32::MAX) => Err(Error::Overflow),
        _ => Ok(verdict.before(again)),
    }
}

impl Entry for Verdict {
    fn ended(final_score: Score) -> Result<Self, Error> {
        Ok(Verdict::ended(final_score))
    }

    #[inline]
    fn known<G: Game>(game: &G, state: &G::State) -> Option<Self> {
        game.known_verdict(state)
    }

    #[inline]
    fn allows(link: Link) -> Result<(), Error> {
        (link.gain == 0).then_some(()).ok_or(Error::ScoringMove)
    }

    #[inline]
    fn through(self, link: Link) -> Result<Self, Error> {
        Self::allows(link)?;
        one_move_before(self, link.again)
    }

    #[inline]
    fn beats(self, other: Self) -> bool {
        self.regret() < other.regret()
    }

    #[inline]
    fn code(self) -> u64 {
        FIRST_RESULT
            + match self {
                Self::Draw => 0,
                Self::Win(length) => 2 * u64::from(length) + 1,
                Self::Loss(length) => 2 * u64::from(length) + 2,
            }
    }

    #[inline]
    fn from_code(code: u64) -> Option<Self> {
        let Some(decided) = code.checked_sub(FIRST_RESULT)?.checked_sub(1) else {
            return Some(Self::Draw);
        };
        let length = u32::try_from(decided / 2).ok()?;
        Some([Self::Win(length), Self::Loss(length)][decided as usize % 2])
    }
}

impl Entry for Score {
    fn ended(final_score: Score) -> Result<Self, Error> {
        (is_finite(final_score).then_some(final_score)).ok_or(Error::Overflow)
    }

    #[inline]
    fn known<G: Game>(game: &G, state: &G::State) -> Option<Self> {
        let bounds = game.bounds(state);
        Some(bounds.lower).filter(|&value| value == bounds.upper && is_finite(value))
    }

    #[inline]
    fn through(self, link: Link) -> Result<Self, Error> {
        link.value(self).ok_or(Error::Overflow)
    }

    #[inline]
    fn beats(self, other: Self) -> bool {
        self > other
    }

    /// 0, −1, 1, −2 and so on, in turn.
    #[inline]
    fn code(self) -> u64 {
        FIRST_RESULT + (self << 1 ^ self >> 63) as u64
    }

    #[inline]
    fn from_code(code: u64) -> Option<Self> {
        let place = code.checked_sub(FIRST_RESULT)?;
        Some((place >> 1) as Self ^ -((place & 1) as Self)).filter(|&score| is_finite(score))
    }
}
