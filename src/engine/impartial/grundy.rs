//! The public face of the search for nimbers.

use super::query::{Query, Question};
use super::search::Search;
use super::{Impartial, Nimber, SumMove};
use crate::engine::{Error, Statistics, debug_summary};
use crate::limits::{Budget, Limits, Tally, Task, limit_builders};

/// Solves sums of an [`Impartial`] game by the Sprague–Grundy theorem, and remembers what it
/// proves from one call to the next.
///
/// # Errors
///
/// Every query can fail in the same ways, and leaves the solver fit for use:
///
/// - [`Error::Stopped`] or [`Error::TooLarge`] at a limit. Ask the same question again, and the
///   search goes on from where it stopped. So it does after a caught panic in the game's code.
/// - [`Error::Cycle`] if the search meets a position that comes back. A cycle that the answer does
///   not depend on may go unnoticed; [`audit_nimbers`](crate::audit_nimbers) meets them all.
/// - [`Error::Inconsistent`] if the game contradicts itself.
#[derive(Clone)]
pub struct Grundy<G: Impartial> {
    game: G,
    pub(super) search: Search<G::Position>,
    query: Query<G::Position>,
    pub(super) limits: Limits,
    nodes: u64,
}

impl<G: Impartial> Grundy<G> {
    /// A solver with no limit on time or nodes.
    pub fn new(game: G) -> Self {
        Self {
            game,
            search: Search::new(),
            query: Query::new(),
            limits: Limits::new(),
            nodes: 0,
        }
    }

    limit_builders!(limits: time_limit, node_limit, size_limit, table_bytes, cancel_with, on_progress);

    /// The rules being solved.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The work done since the solver was made. The table holds every position met.
    pub fn statistics(&self) -> Statistics {
        let positions = self.search.work.memo.len();
        Statistics::new(self.nodes, self.search.expanded, positions)
    }

    /// The nimber of a sum of positions, in which each move is made in one of them.
    pub fn nimber(&mut self, sum: &[G::Position]) -> Result<Nimber, Error> {
        self.ask(Question::Nimber, sum, Query::nimber)
    }

    /// Whether the player to move wins a sum of positions.
    ///
    /// This is often much less work than its [`nimber`](Self::nimber), because one position is
    /// tested and not solved: that of most [effort](Impartial::search_effort), or else the last.
    pub fn wins(&mut self, sum: &[G::Position]) -> Result<bool, Error> {
        self.search.policy.skip_warm_up();
        self.ask(Question::IsWon, sum, Query::is_won)
    }

    /// A winning move in a sum of positions, or `None` if the sum is lost.
    ///
    /// It is the first that lowers a position's nimber, in the order of the sum and then of the
    /// options, whatever the hooks and the earlier queries.
    pub fn winning_move(
        &mut self,
        sum: &[G::Position],
    ) -> Result<Option<SumMove<G::Position>>, Error> {
        let mut moves = self.ask(Question::FirstWinningMove, sum, Query::winning_moves)?;
        Ok(moves.pop())
    }

    /// Every winning move in a sum of positions, in the order of the sum and then of the options.
    pub fn winning_moves(
        &mut self,
        sum: &[G::Position],
    ) -> Result<Vec<SumMove<G::Position>>, Error> {
        self.ask(Question::EveryWinningMove, sum, Query::winning_moves)
    }

    fn ask<T>(
        &mut self,
        question: Question,
        sum: &[G::Position],
        answer: impl FnOnce(
            &mut Query<G::Position>,
            &G,
            &mut Search<G::Position>,
            &mut Budget<'_>,
        ) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let tally = Tally::start(&self.limits, &mut self.nodes)?;
        self.query.pose(question, sum, &mut self.search);
        let mut budget =
            Budget::new(&tally.meter).of(Task::Other, Search::<G::Position>::ITEM_BYTES);
        let result = answer(&mut self.query, &self.game, &mut self.search, &mut budget);
        if result.is_ok() {
            self.query.close();
        }
        result
    }
}

debug_summary!(Grundy<G: Impartial>, |it| {
    limits: it.limits,
    positions: it.search.work.memo.len(),
});
