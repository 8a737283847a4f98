//! One thread's search, in stretches that can pause and go on.

use super::deferred::{Deferred, Recent};
use super::learning::Learner;
use super::line::Line;
use super::lookups::AtOnce;
use super::measure::Measure;
use super::memory::Memory;
use super::negamax::negamax;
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

    /// Searches until the test is decided and returns its bound, or pauses after about `nodes`.
    ///
    /// The search is compiled twice, so that a small table pays nothing for a large one.
    pub(super) fn run<M: Measure>(
        &mut self,
        game: &G,
        memory: &mut impl Memory<G::Key>,
        budget: &mut Budget<'_>,
        nodes: u64,
    ) -> Result<Option<Score>, Error> {
        let line = &mut self.line;
        line.pause = line.nodes.saturating_add(nodes);
        if !memory.is_slow() {
            let bound = negamax::<G, M>(game, line, &mut AtOnce(memory), budget)?;
            if bound.is_some() || !memory.is_slow() {
                return Ok(bound);
            }
        }
        let mut lookups = Deferred::new(memory, &mut self.recent, line.len());
        let bound = negamax::<G, M>(game, line, &mut lookups, budget);
        lookups.leave(line.len());
        bound
    }
}
