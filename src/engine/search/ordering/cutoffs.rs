//! A glance at a move, before any is searched. It sees a move that ends the game, and one that the
//! table has decided, which is an *enhanced transposition cutoff*.

use super::super::frame::Frame;
use crate::engine::Error;
use crate::engine::measure::Measure;
use crate::game::{Game, Moves, Ranked, Score};
use crate::limits::Budget;

/// Replies are counted up to this many.
const MOST_REPLIES: usize = 256;

/// The state at hand, with its moves in the game's order.
pub(crate) struct Node<'a, 'b, G: Game> {
    pub(crate) game: &'a G,
    pub(crate) measure: Measure,
    pub(crate) frame: &'a mut Frame<G::State>,
    pub(crate) moves: &'a mut [Ranked<G::Move>],
    /// How many of the moves are the game's candidates.
    pub(crate) candidates: usize,
    pub(crate) depth: usize,
    pub(crate) probe: &'a mut dyn FnMut(&G::State, Score) -> Option<Score>,
    pub(crate) nodes: &'a mut u64,
    pub(crate) budget: &'a mut Budget<'b>,
}

pub(super) enum Glance {
    /// A bound on the move's worth decides its test.
    Decided(Score),
    /// The opponent has so many replies, or none if the turn does not pass.
    Open(usize),
}

impl<G: Game> Node<'_, '_, G> {
    /// Whether the game has said that some moves come before others.
    pub(super) fn is_ranked(&self) -> bool {
        self.candidates > 0 || matches!(&*self.moves, [first, .., last] if first.rank != last.rank)
    }

    #[inline(always)]
    pub(super) fn glance(
        &mut self,
        index: usize,
        buffer: &mut Vec<Ranked<G::Move>>,
    ) -> Result<Glance, Error> {
        self.budget.spend()?;
        let (game, measure) = (self.game, self.measure);
        let step = game.play(&self.frame.state, &self.moves[index].mv);
        let threshold = measure.threshold(step.link, self.frame.threshold)?;
        let decided = |bound| measure.worth(step.link, bound).map(Glance::Decided);
        if let Some(bound) = measure.at_sight(game, &step.next, threshold) {
            return decided(bound);
        }
        let listed = Moves::unsorted(buffer, MOST_REPLIES, |out| game.moves(&step.next, out));
        let replies = listed.map_or(MOST_REPLIES, |()| buffer.len());
        if replies == 0 {
            return decided(measure.ended(game.final_score(&step.next))?);
        }
        if listed.is_err() {
            // However long that list was, the next node looks at the clock.
            self.budget.worked(usize::MAX);
        }
        match (self.probe)(&step.next, threshold) {
            Some(bound) => decided(bound),
            None if step.link.again => Ok(Glance::Open(0)),
            None => Ok(Glance::Open(replies)),
        }
    }
}
