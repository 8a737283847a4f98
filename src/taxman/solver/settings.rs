//! The solver, and how it is set up.

use std::path::PathBuf;

use super::progress::Progress;
use crate::limits::{Limits, Listener, limit_builders};
use crate::taxman::parity;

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
#[derive(Clone, Debug, Default)]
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
    ///
    /// A callback that comes with the [`limits`](Self::limits) is called too, as on any solver. Its
    /// bounds are the score and the bound, and its nodes are those of the position being solved.
    pub fn on_progress(mut self, callback: impl FnMut(Progress) + Send + 'static) -> Self {
        self.on_progress = Listener::new(callback);
        self
    }

    /// Saves the search of a whole board in `folder`, every 20 seconds and at a limit, and carries on
    /// from what is there. So a run that is killed loses little. A board's files go once it is proved.
    ///
    /// This serves [`solve`](Self::solve), [`certify`](Self::certify) and [`table`](Self::table), up
    /// to 10,000 cards, and they then fail with [`Error::File`](crate::taxman::Error::File) if they cannot write. The files are
    /// guarded against damage, but otherwise trusted.
    pub fn checkpoints(mut self, folder: impl Into<PathBuf>) -> Self {
        self.checkpoints = Some(folder.into());
        self
    }
}
