//! The configurable solver.

use std::fmt;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::MOST_CERTIFIED;
use super::attempt::{Attempt, Previous};
use super::files::tidy;
use super::progress::Progress;
use super::solution::Solution;
use super::table::Solutions;
use crate::limits::{Limits, Listener, limit_builders};
use crate::taxman::parity;
use crate::taxman::rules::{Error, Outcome, Position};
use crate::taxman::search::Aim;

/// Solves Tax Man within limits, on any board up to [`Solver::MAX_CARDS`] and from any position.
///
/// With no limit set, a call runs until it has a proof. The time that takes grows exponentially:
/// expect seconds around 2,000 cards, up to half an hour by 3,000, and no end in sight far beyond. Memory grows with the
/// square of the cards: the root bound takes 630 MB at 100,000.
///
/// Limits are on each call, or each board of a [table](Self::table), and the size limit counts cards.
/// Unlike a time limit, a node limit is repeatable on one thread. It does not count the work before
/// the first node (a first game, the root bound and its prices), which takes minutes on the largest
/// boards. A proved score is the same on any number of threads, but with more than one the game may
/// differ between runs.
///
/// ```
/// use perfect_play::taxman::{Position, Solver};
/// use std::time::Duration;
///
/// let solver = Solver::new().time_limit(Duration::from_millis(100));
/// let big = solver.solve(5000)?;
/// assert!(big.score() <= big.upper_bound());
///
/// let what_if = Solver::new().solve_from(&Position::after(12, &[10])?)?;
/// assert!(what_if.is_optimal());
/// assert_eq!(what_if.score(), 39);
/// # Ok::<(), perfect_play::taxman::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Solver {
    pub(crate) limits: Limits,
    pub(super) on_progress: Listener<Progress>,
    pub(super) checkpoints: Option<PathBuf>,
}

impl Solver {
    /// The most cards that a solver accepts.
    pub const MAX_CARDS: u32 = parity::MAX_CARDS;

    /// A solver with no limits that works on the calling thread, and gives the same game each time.
    pub fn new() -> Self {
        Self::default()
    }

    limit_builders!(limits: threads, time_limit, node_limit, size_limit, cancel_with);

    /// Calls `callback`, on the calling thread, when the score or the bound has moved, and every
    /// few thousand nodes. Clones of the solver share it.
    pub fn on_progress(mut self, callback: impl FnMut(Progress) + Send + 'static) -> Self {
        self.on_progress = Listener::new(callback);
        self
    }

    /// Saves the search of a whole board in `folder`, every 20 seconds and at a limit, and carries on
    /// from what is there. So a run that is killed loses little. A board's files go once it is proved.
    ///
    /// This serves [`solve`](Self::solve), [`certify`](Self::certify) and [`table`](Self::table), up
    /// to 10,000 cards, and they then fail with [`Error::File`] if they cannot write. The files are
    /// guarded against damage, but otherwise trusted.
    pub fn checkpoints(mut self, folder: impl Into<PathBuf>) -> Self {
        self.checkpoints = Some(folder.into());
        self
    }

    /// The best game on the cards 1 to `n` that can be found within the limits.
    ///
    /// # Errors
    ///
    /// [`Error::BoardTooLarge`] past [`Solver::MAX_CARDS`]. Reaching a limit is not an error: see
    /// [`Outcome::is_optimal`].
    pub fn solve(&self, n: u32) -> Result<Outcome, Error> {
        Error::check_size(n, Self::MAX_CARDS)?;
        self.solve_from(&Position::new(n)?)
    }

    /// The best way to finish `position` that can be found within the limits.
    ///
    /// # Errors
    ///
    /// As [`solve`](Self::solve).
    pub fn solve_from(&self, position: &Position) -> Result<Outcome, Error> {
        Error::check_size(position.n(), Self::MAX_CARDS)?;
        Attempt::start(self, position)?.solve_and_tidy()
    }

    /// One game for each optimal set of picks from `position`, ordered by their smallest cards.
    ///
    /// It solves the position, and then searches one more tree for the ties.
    ///
    /// ```
    /// use perfect_play::taxman::{Position, Solver};
    ///
    /// assert_eq!(Solver::new().all_optimal(&Position::new(424)?)?.len(), 1);
    /// assert_eq!(Solver::new().all_optimal(&Position::new(425)?)?.len(), 2);
    /// # Ok::<(), perfect_play::taxman::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`solve`](Self::solve), and [`Error::Stopped`] with the best game if a limit is reached
    /// before the list is whole.
    pub fn all_optimal(&self, position: &Position) -> Result<Vec<Solution>, Error> {
        Error::check_size(position.n(), Self::MAX_CARDS)?;
        let attempt = Attempt::start(self, position)?;
        Solution::try_from(attempt.solve_and_tidy()?)?;
        attempt.ties()
    }

    /// Looks only for games on `n` cards that score more than `score`, in one tree. Unless a limit
    /// stops it, the outcome is optimal or has a bound of at most `score`.
    ///
    /// This is the quickest way to confirm an optimum that is known from elsewhere, and very slow
    /// for a score far below the optimum.
    ///
    /// ```
    /// let outcome = perfect_play::taxman::Solver::new().solve_above(1000, 315_426)?;
    /// assert_eq!(outcome.upper_bound(), 315_426);
    /// # Ok::<(), perfect_play::taxman::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`solve`](Self::solve).
    pub fn solve_above(&self, n: u32, score: u64) -> Result<Outcome, Error> {
        self.aim_for(n, Aim::Above(score.min(1 << 62) as i64))
    }

    /// As [`solve`](Self::solve), but leaves out the last tree, which is most of the work. The game
    /// is often optimal and seldom proved so. It is what a [`Job`](super::Job) starts from.
    ///
    /// # Errors
    ///
    /// As `solve`.
    pub fn good_game(&self, n: u32) -> Result<Outcome, Error> {
        self.aim_for(n, Aim::GoodGame)
    }

    /// Solves `n` cards and streams a [certificate](crate::taxman::certificate) of the answer to `out`.
    ///
    /// It is of version 1, and is made in the one search, on all threads. Its game has to come
    /// first, so the tree waits in memory, or among the [checkpoints](Self::checkpoints). With no
    /// folder for those, a tree of over 64 MB is searched a second time.
    ///
    /// # Errors
    ///
    /// [`Error::BoardTooLarge`] past [the checker's limit](crate::taxman::certificate::MAX_CARDS), [`Error::Stopped`] with the best game
    /// if a limit is reached, and [`Error::Write`]. What was written is then not a certificate.
    pub fn certify(&self, n: u32, mut out: impl Write) -> Result<Solution, Error> {
        Error::check_size(n, MOST_CERTIFIED)?;
        let start = Position::new(n)?;
        let attempt = Attempt::start(self, &start)?;
        let solution = attempt.certify(Previous::Nothing, &mut out)?;
        attempt.folder(true).inspect(|folder| tidy(folder));
        Ok(solution)
    }

    /// Proves the optimum of each board in turn, using each answer for the next.
    ///
    /// # Errors
    ///
    /// [`Error::BoardTooLarge`] if the last board is past [`Solver::MAX_CARDS`].
    pub fn table(&self, boards: RangeInclusive<u32>) -> Result<Solutions, Error> {
        Error::check_size(*boards.end(), Self::MAX_CARDS)?;
        Ok(Solutions::new(self.clone(), boards))
    }

    fn aim_for(&self, n: u32, aim: Aim) -> Result<Outcome, Error> {
        Error::check_size(n, Self::MAX_CARDS)?;
        Attempt::start(self, &Position::new(n)?)?.solve(aim, Previous::Nothing)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("limits", &self.limits)
            .field("checkpoints", &self.checkpoints)
            .finish_non_exhaustive()
    }
}
