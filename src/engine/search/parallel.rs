//! A solver that searches on several threads.

use std::hash::Hash;
use std::ops::{Deref, DerefMut};

use super::{Solver, team};
use crate::engine::debug_summary;
use crate::game::Game;
use crate::limits::limit_builders;

/// A [`Solver`] that searches on several threads, over one table.
///
/// It dereferences to that `Solver`, so it has the same queries and goes wherever one is wanted.
/// Values, best moves and lines do not depend on the number of threads. Node counts, and what a
/// stopped query has proved, vary from run to run.
///
/// The limits are on all threads together. A panic in the game on any thread stops the others and
/// carries on in the caller. An error such as [`Cycle`](crate::Error::Cycle) is reported only if
/// a search on one thread, in the game's own order, then meets it too.
///
/// ```
/// use perfect_play::ParallelSolver;
/// use perfect_play::boxes::{ThreeBoxes, Triple};
///
/// let mut solver = ParallelSolver::new(ThreeBoxes).threads(2);
/// assert_eq!(solver.value(&Triple::new((40, 120, 200))?)?, -1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct ParallelSolver<G: Game> {
    solver: Solver<G>,
}

impl<G> ParallelSolver<G>
where
    G: Game<State: Send, Move: Send, Key: Send> + Sync,
{
    /// A solver with a thread for each core. They run only during a query.
    pub fn new(game: G) -> Self {
        Solver::new(game).into()
    }
}

/// Keeps the solver's table and settings, and gives it a thread for each core.
impl<G> From<Solver<G>> for ParallelSolver<G>
where
    G: Game<State: Send, Move: Send, Key: Send> + Sync,
{
    fn from(mut solver: Solver<G>) -> Self {
        for search in solver.searches.main_searches() {
            search.run_team = Some(team::run);
        }
        solver.limits = solver.limits.or_all_cores();
        Self { solver }
    }
}

impl<G: Game> ParallelSolver<G> {
    /// As [`Solver::learn_order`]. Each thread learns for itself.
    #[must_use]
    pub fn learn_order(self) -> Self
    where
        G::Move: Eq + Hash,
    {
        let solver = self.solver.learn_order();
        Self { solver }
    }

    /// As [`Solver::table_cap`].
    #[must_use]
    pub fn table_cap(self, entries: usize) -> Self {
        let solver = self.solver.table_cap(entries);
        Self { solver }
    }

    limit_builders!(solver.limits: threads, time_limit, node_limit, size_limit, table_bytes, cancel_with, on_progress);
}

impl<G: Game> Deref for ParallelSolver<G> {
    type Target = Solver<G>;

    fn deref(&self) -> &Solver<G> {
        &self.solver
    }
}

impl<G: Game> DerefMut for ParallelSolver<G> {
    fn deref_mut(&mut self) -> &mut Solver<G> {
        &mut self.solver
    }
}

debug_summary!(ParallelSolver<G: Game>, |it| {
    threads: it.solver.limits.thread_count(),
    solver: it.solver,
});
