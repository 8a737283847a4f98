//! What a solver can be asked about one board.

use std::io::Write;

use super::MOST_CERTIFIED;
use super::attempt::{Attempt, Previous};
use super::files::tidy;
use super::settings::Solver;
use super::solution::Solution;
use crate::taxman::rules::{Error, Outcome, Position};
use crate::taxman::search::Aim;

impl Solver {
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

    fn aim_for(&self, n: u32, aim: Aim) -> Result<Outcome, Error> {
        Error::check_size(n, Self::MAX_CARDS)?;
        Attempt::start(self, &Position::new(n)?)?.solve(aim, Previous::Nothing)
    }
}
