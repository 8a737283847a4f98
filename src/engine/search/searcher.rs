//! One thread's search, in stretches that can pause and go on.

use super::abdada::Claims;
use super::deferred::{Deferred, Recent};
use super::learning::Learner;
use super::line::Line;
use super::lookups::AtOnce;
use super::measure::Measure;
use super::memory::Memory;
use super::negamax::negamax;
use super::table::Table;
use crate::engine::Error;
use crate::game::{Game, Score};
use crate::limits::Budget;

/// Whether a state's value reaches a threshold.
pub(super) struct Test<'a, G: Game> {
    pub(super) state: &'a G::State,
    pub(super) key: &'a G::Key,
    pub(super) threshold: Score,
    /// After about how many nodes to pause.
    pub(super) nodes: u64,
}

#[derive(Clone)]
pub(super) struct Searcher<G: Game> {
    pub(super) line: Line<G>,
    recent: Recent<G::Key>,
}

impl<G: Game> Searcher<G> {
    pub(super) fn new() -> Self {
        Self {
            line: Line::new(),
            recent: Recent::new(),
        }
    }

    pub(super) fn is_on(&self, test: &Test<'_, G>) -> bool {
        self.line.is_testing(test.key, test.threshold)
    }

    /// Begins a test, in the game's order unless there is a way to make a learner.
    pub(super) fn begin(&mut self, test: &Test<'_, G>, new_learner: Option<fn() -> Learner<G>>) {
        (self.line).begin(test.state.clone(), test.key.clone(), test.threshold);
        let kept = self.line.learner.take();
        self.line.learner = new_learner.map(|new| kept.unwrap_or_else(|| Box::new(new())));
    }

    pub(super) fn pause_after(&mut self, nodes: u64) {
        self.line.pause = self.line.nodes.saturating_add(nodes);
    }

    /// Searches until the test is decided and returns its bound, or pauses after about `nodes`.
    ///
    /// The search is compiled twice, so that a small table pays nothing for a large one.
    pub(super) fn run<M: Measure>(
        &mut self,
        game: &G,
        table: &mut Table<G::Key>,
        budget: &mut Budget<'_>,
        nodes: u64,
    ) -> Result<Option<Score>, Error> {
        self.pause_after(nodes);
        if !table.is_large() {
            let bound = negamax::<G, M>(game, &mut self.line, &mut AtOnce(table), budget)?;
            if bound.is_some() || !table.is_large() {
                return Ok(bound);
            }
        }
        self.run_deferred::<M>(game, table, &Claims::NONE, budget)
    }

    #[inline(never)]
    pub(super) fn run_deferred<M: Measure>(
        &mut self,
        game: &G,
        memory: &mut dyn Memory<G::Key>,
        claims: &Claims,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Score>, Error> {
        let mut lookups = Deferred::new(memory, claims, &mut self.recent, self.line.len());
        let bound = negamax::<G, M>(game, &mut self.line, &mut lookups, budget);
        lookups.leave(self.line.len());
        bound
    }
}
