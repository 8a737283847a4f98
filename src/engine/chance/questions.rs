//! The questions about one state that take more work than a look-up.

use super::Odds;
use super::endings::{self, Endings};
use super::part::{Part, Solved};
use super::rules::Lists;
use crate::engine::Error;
use crate::game::{ChanceGame, Interval};
use crate::limits::{Budget, Limits, Meter, Task};

/// Each gives `None` for a state that has no [value](Self::value), and [`Error::Stopped`] or
/// [`Error::TooLarge`] at a limit. [The manual](crate::manual::chance#more-than-the-mean) has more.
impl<G: ChanceGame> Odds<G> {
    /// The chance of each final score, and of endless play, if both players always make the
    /// [best move](Self::best_move).
    ///
    /// It holds each state that such play reaches, once for each score that it can be reached with.
    pub fn endings(&self, state: &G::State, limits: &Limits) -> Result<Option<Endings>, Error> {
        self.ask(state, limits, |solved, start, budget| {
            let part = Part::of_best_play(solved, start, budget)?;
            endings::endings(&part, solved.values.width, budget).map(Some)
        })
    }

    /// The expected number of moves to the end, if both players always make the
    /// [best move](Self::best_move). Both its ends are infinite if play may never end. If play
    /// takes billions of moves, the interval is true but may be wide.
    pub fn length(&self, state: &G::State, limits: &Limits) -> Result<Option<Interval>, Error> {
        self.ask(state, limits, |solved, start, budget| {
            let part = Part::of_best_play(solved, start, budget)?;
            endings::length(&part, solved.values.width, budget).map(Some)
        })
    }

    /// The value exactly. It is proved: the equations of both strategies hold in fractions, and neither
    /// player can do better. This needs the feature `fractions`. It is also `None` if the intervals are too wide to
    /// rule out play that scores for ever.
    ///
    /// # Errors
    ///
    /// Also [`Error::FractionTooLarge`].
    #[cfg(feature = "fractions")]
    pub fn fraction(
        &self,
        state: &G::State,
        limits: &Limits,
    ) -> Result<Option<super::Fraction>, Error> {
        self.ask(state, limits, super::exact::fraction)
    }

    fn ask<T>(
        &self,
        state: &G::State,
        limits: &Limits,
        answer: fn(Solved<'_>, usize, &mut Budget<'_>) -> Result<Option<T>, Error>,
    ) -> Result<Option<T>, Error> {
        let meter = Meter::start(limits)?;
        let mut budget = Budget::new(&meter).of(Task::Other, Lists::<G>::ITEM_BYTES);
        budget.check()?;
        let Some(start) = self
            .number(state)
            .filter(|&number| self.values.has_value(number))
        else {
            return Ok(None);
        };
        let moves = |number: usize| {
            let listed = self.list_moves(&self.states.all()[number]);
            listed.map(|(_, moves)| moves).unwrap_or_default()
        };
        let solved = Solved {
            values: &self.values,
            moves: &moves,
            bytes: self.states.bytes() + self.values.bytes(),
        };
        answer(solved, start, &mut budget)
    }
}
