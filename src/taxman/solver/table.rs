//! Runs of consecutive boards.
//!
//! Card `n` pays for nothing on a board of `n` cards. So a game that leaves it is a game on `n - 1`
//! cards, and so is a game that picks it, once that pick is struck out. Hence the optimum grows by
//! at most `n`, and grows at all only by picking `n`.

use std::io::Write;
use std::iter::FusedIterator;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::attempt::{Attempt, Previous, write_error};
use super::files::tidy;
use super::settings::Solver;
use super::solution::Solution;
use super::{MOST_CERTIFIED, writer};
use crate::taxman::playable::{Selection, is_low, low_picks};
use crate::taxman::rules::{Error, Position};
use crate::taxman::search::Aim;

/// The optimal games of consecutive boards, from [`Solver::table`].
///
/// The first board is solved from nothing, and most of the others need no search. If the solver's
/// limits stop a board, the iterator gives [`Error::Stopped`] and ends.
///
/// ```
/// use perfect_play::taxman::Solver;
///
/// let mut scores = Vec::new();
/// for solution in Solver::new().table(10..=12)? {
///     scores.push(solution?.score());
/// }
/// assert_eq!(scores, [40, 44, 50]);
/// # Ok::<(), perfect_play::taxman::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a table solves nothing until it is iterated"]
pub struct Solutions {
    solver: Solver,
    boards: RangeInclusive<u32>,
    previous: Option<Solution>,
    /// The folder of the last board's checkpoints.
    finished_work: Option<PathBuf>,
}

impl Solver {
    /// Proves the optimum of each board in turn, using each answer for the next.
    ///
    /// # Errors
    ///
    /// [`Error::BoardTooLarge`] if the last board is past [`Solver::MAX_CARDS`].
    pub fn table(&self, boards: RangeInclusive<u32>) -> Result<Solutions, Error> {
        Error::check_size(*boards.end(), Self::MAX_CARDS)?;
        Ok(Solutions {
            solver: self.clone(),
            boards,
            previous: None,
            finished_work: None,
        })
    }
}

impl Solutions {
    /// As [`next`](Iterator::next), and streams the board's [certificate](crate::taxman::certificate)
    /// to `out`, as [`Solver::certify`] does.
    ///
    /// Where the board before spares any search, the certificate leans on its optimum and is of
    /// version 2. A [`Ledger`](crate::taxman::certificate::Ledger) checks such a chain.
    pub fn next_certified(&mut self, mut out: impl Write) -> Option<Result<Solution, Error>> {
        self.advance(Some(&mut out))
    }

    fn advance(&mut self, out: Option<&mut dyn Write>) -> Option<Result<Solution, Error>> {
        // Only now has the caller had the chance to store the last answer.
        self.finished_work.take().inspect(|folder| tidy(folder));
        let n = self.boards.next()?;
        let result = self.solve(n, out);
        self.previous = result.as_ref().ok().cloned();
        if result.is_err() {
            self.finished_work = None;
            self.boards.nth(usize::MAX);
        }
        Some(result)
    }

    fn solve(&mut self, n: u32, out: Option<&mut dyn Write>) -> Result<Solution, Error> {
        if out.is_some() {
            Error::check_size(n, MOST_CERTIFIED)?;
        }
        let start = Position::new(n)?;
        let attempt = Attempt::start(&self.solver, &start)?;
        self.finished_work = attempt.folder(out.is_some());
        let (previous, leaf) = match &self.previous {
            Some(before) => (
                Previous::Optimum(before.score()),
                carry_over(before, &attempt)?,
            ),
            None => (Previous::AsSaved, ""),
        };
        let Some(out) = out else {
            return attempt.solve(Aim::Optimum, previous)?.try_into();
        };

        let Previous::Optimum(optimum) = previous else {
            return attempt.certify(previous, out);
        };
        if attempt.needs_no_tree()? {
            return attempt.certify(Previous::Nothing, out);
        }
        if !attempt.control.is_proved() {
            return attempt.certify(previous, out);
        }
        attempt.report();
        let solution = Solution::try_from(attempt.outcome(Ok(()), None)?)?;
        let mut text = writer::certificate_head(solution.as_ref(), Some(optimum));
        text.extend(format!("{leaf}\nend\n").bytes());
        (out.write_all(&text).and_then(|()| out.flush())).map_err(write_error)?;
        Ok(solution)
    }
}

/// Gives `attempt` a game and a bound from the board `before`, and names the leaf that shows the
/// bound in a certificate.
fn carry_over(before: &Solution, attempt: &Attempt<'_>) -> Result<&'static str, Error> {
    let (start, control, n) = (attempt.position, &attempt.control, attempt.position.n());
    control.record_bound(before.score() as i64 + i64::from(n));
    control.offer(before.picks().to_vec());
    if is_low(start, n)
        && low_picks(&Position::new(n - 1)?).is_some()
        && let Some(mut picks) = low_picks(start)
    {
        // On both boards the low layers stand apart, and the others have not changed.
        picks.extend(before.picks().iter().filter(|&&card| !is_low(start, card)));
        control.offer(picks);
        control.record_bound(control.score());
        return Ok("low");
    }
    let mut kept = [before.picks(), &[n]].concat();
    let mut selection = Selection::new(start);
    if !selection.add(&kept) {
        kept.sort_unstable();
        selection.fill(kept.into_iter().rev().chain(start.cards().rev()));
    }
    control.offer(selection.picks());
    Ok("strike")
}

impl Iterator for Solutions {
    type Item = Result<Solution, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance(None)
    }
}

impl FusedIterator for Solutions {}
