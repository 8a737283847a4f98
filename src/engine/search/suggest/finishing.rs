//! Bringing a won game to its end. Where play can repeat, a move that keeps the win may lead
//! nowhere, and only the fastest is sure to.

use super::super::measure::Measure;
use super::super::prover::{Goal, Prover, for_a_while};
use super::super::verdicts::{Inquiry, Lengths, Use};
use crate::engine::Error;
use crate::game::{Bounds, Game, Sealed};
use crate::limits::Budget;

/// The nodes of a glance: enough, in a game whose moves can be undone, to see a state come back.
const GLANCE_NODES: u64 = 1 << 12;

/// The nodes between reports of progress.
const STINT: u64 = 1 << 16;

/// The move of the verdict, and what that shows of the value.
pub(super) struct Fastest<M> {
    pub(super) mv: M,
    pub(super) known: Bounds,
}

/// What has been seen of the game.
#[derive(Clone, Copy, Default)]
pub(super) struct Finisher {
    pub(super) loops: bool,
    /// Whether it has no verdicts to go by, for its gains or its keys.
    is_barred: bool,
}

impl Finisher {
    /// Whether to look for the fastest move, in place of the value.
    pub(super) fn is_needed<G: Game>(
        &mut self,
        prover: &Prover<'_, G>,
        inquiry: &Inquiry<G>,
        state: &G::State,
    ) -> bool {
        self.loops |= prover.decider.has_repeated()
            || inquiry.judge.tester.has_repeated()
            || prover.game.tabulated_verdict(state, Sealed).is_some();
        self.loops && !self.is_barred
    }

    /// The fastest move, if a short search finds it. That may show that the game loops.
    pub(super) fn glance<G: Game>(
        &mut self,
        prover: &mut Prover<'_, G>,
        state: &G::State,
    ) -> Result<Option<Fastest<G::Move>>, Error> {
        if self.is_barred {
            return Ok(None);
        }
        let mut inquiry = Inquiry::new();
        let found = fastest(
            prover.game,
            &mut inquiry,
            state,
            GLANCE_NODES,
            &mut prover.budget,
        );
        self.loops |= inquiry.judge.tester.has_repeated();
        match found {
            Err(Error::ScoringMove | Error::KeyHidesLength) => self.is_barred = true,
            Err(Error::Stopped { .. }) | Ok(_) => return found,
            Err(_) => {}
        }
        Ok(None)
    }

    /// Goes on with the search for the fastest move, for about `nodes`.
    pub(super) fn search<G: Game>(
        &mut self,
        prover: &mut Prover<'_, G>,
        inquiry: &mut Inquiry<G>,
        state: &G::State,
        nodes: u64,
    ) -> Result<Option<Fastest<G::Move>>, Error> {
        inquiry.fit_tables(&mut prover.decider.table, Use::Both);
        let pause = prover.budget.spent().saturating_add(nodes);
        while let nodes @ 1.. = pause.saturating_sub(prover.budget.spent()).min(STINT) {
            match fastest(prover.game, inquiry, state, nodes, &mut prover.budget) {
                Ok(None) => {}
                Err(Error::ScoringMove | Error::KeyHidesLength) => {
                    self.is_barred = true;
                    return Err(Error::Cycle);
                }
                found => return found,
            }
        }
        Ok(None)
    }
}

fn fastest<G: Game>(
    game: &G,
    inquiry: &mut Inquiry<G>,
    state: &G::State,
    nodes: u64,
    budget: &mut Budget<'_>,
) -> Result<Option<Fastest<G::Move>>, Error> {
    for_a_while(budget, nodes, |budget| {
        inquiry.ask(game, state, Goal::Value, budget, |query, known| {
            let known = Lengths::in_points(known);
            // The state has moves, or nothing would be suggested.
            let mv = query.best_move()?.ok_or(Error::Inconsistent)?;
            Ok(Fastest { mv, known })
        })
    })
}
