//! A glance at a move, before any is searched. It sees a move that ends the game, and one that the
//! table has decided, which is an *enhanced transposition cutoff*.

use crate::engine::Error;
use crate::engine::measure::Measure;
use crate::game::{Game, Moves, Ranked, Score, Step};
use crate::limits::Budget;

/// Replies are counted up to this many.
const MOST_REPLIES: usize = 256;

pub(crate) enum Glance {
    /// A bound on the move's worth decides its test.
    Decided(Score),
    /// The state that it leads to has so many moves.
    Open { replies: usize },
}

/// Glances at the step of a move whose worth is tested against `threshold`. `probe` gives a bound that decides
/// the test of a state, if one is known.
#[inline(always)]
pub(crate) fn glance<G: Game>(
    game: &G,
    measure: Measure,
    Step { next, link }: &Step<G::State>,
    threshold: Score,
    probe: impl FnOnce(&G::State, Score) -> Option<Score>,
    buffer: &mut Vec<Ranked<G::Move>>,
    budget: &mut Budget<'_>,
) -> Result<Glance, Error> {
    let threshold = measure.threshold(*link, threshold)?;
    let decided = |bound| measure.worth(*link, bound).map(Glance::Decided);
    if let Some(bound) = measure.at_sight(game, next, threshold) {
        return decided(bound);
    }
    let listed = Moves::unsorted(buffer, MOST_REPLIES, |out| game.moves(next, out));
    let replies = listed.map_or(MOST_REPLIES, |()| buffer.len());
    if replies == 0 {
        return decided(measure.ended(game.final_score(next))?);
    }
    if listed.is_err() {
        // However long that list was, the next node looks at the clock.
        budget.worked(usize::MAX);
    }
    probe(next, threshold).map_or(Ok(Glance::Open { replies }), decided)
}
