//! The calls that need no settings, for boards that are known to be quick.

use std::io::Write;

use super::settings::Solver;
use super::solution::Solution;
use crate::taxman::rules::Error;

/// The most cards that [`optimal`] and [`certify`] accept. In a release build, most boards up to
/// here take under a second. The slowest, 1,475, takes about 6 seconds.
pub const OPTIMAL_MAX_CARDS: u32 = 2150;

/// The highest score on the cards 1 to `n`, proved, with a game that reaches it.
///
/// The same `n` always gives the same game.
///
/// ```
/// let best = perfect_play::taxman::optimal(12)?;
/// assert_eq!((best.score(), best.tax()), (50, 28));
/// # Ok::<(), perfect_play::taxman::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::NeedsSolver`] past [`OPTIMAL_MAX_CARDS`]. A [`Solver`] takes larger boards.
pub fn optimal(n: u32) -> Result<Solution, Error> {
    check_quick(n)?;
    Solver::new().solve(n)?.try_into()
}

/// Solves `n` cards as [`optimal`] does, and streams a [certificate](crate::taxman::certificate) to `out`.
///
/// ```
/// use perfect_play::taxman::{certificate, certify};
///
/// let mut text = Vec::new();
/// certify(100, &mut text)?;
/// assert_eq!(certificate::check(text.as_slice())?.score(), 3164);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`Error::NeedsSolver`] past [`OPTIMAL_MAX_CARDS`], where [`Solver::certify`] takes over, and
/// [`Error::Write`].
pub fn certify(n: u32, out: impl Write) -> Result<Solution, Error> {
    check_quick(n)?;
    Solver::new().certify(n, out)
}

fn check_quick(n: u32) -> Result<(), Error> {
    if n > OPTIMAL_MAX_CARDS {
        let limit = OPTIMAL_MAX_CARDS;
        return Err(Error::NeedsSolver { n, limit });
    }
    Ok(())
}
