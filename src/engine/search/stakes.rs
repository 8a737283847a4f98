//! Best moves in a game that loops, from its verdicts.
//!
//! A verdict goes by the sign of the final score. To learn by how much a game is won, the *stake* is
//! raised: a score of less than that, either way, then counts as a draw.

use super::mtd::Goal;
use super::searches::Query;
use crate::engine::Error;
use crate::engine::measure::Measure;
use crate::game::{Bounds, Game, Score};

/// The move of a verdict.
#[derive(Clone)]
pub(super) struct Fastest<M> {
    pub(super) mv: Option<M>,
    /// What is known of the value.
    pub(super) known: Bounds,
    /// The least that the move is known to be worth, once that has been looked into.
    reached: Option<Score>,
}

#[derive(Clone)]
pub(super) struct Stakes<G: Game> {
    /// Whether the game has been seen to score, or its key to hide lengths.
    has_no_verdicts: bool,
    /// The state whose stakes were being raised at a stop, and its best move so far.
    unfinished: Option<(G::State, Fastest<G::Move>)>,
}

impl<G: Game> Stakes<G> {
    pub(super) fn new() -> Self {
        Self {
            has_no_verdicts: false,
            unfinished: None,
        }
    }

    /// The fastest of the moves that meet `goal`, for a state whose value a search cannot find.
    pub(super) fn choose(
        &mut self,
        query: &mut Query<'_, G>,
        goal: Goal,
    ) -> Result<Option<G::Move>, Error> {
        let resumed = self.unfinished.take_if(|(state, _)| state == query.state);
        let mut best = match resumed.filter(|_| goal == Goal::Value) {
            Some((_, best)) => best,
            None => self.fastest(query, 1)?.ok_or(Error::Cycle)?,
        };
        if goal != Goal::Value {
            return Ok(best.mv.filter(|_| best.known.lower > 0));
        }
        best.known = (best.known).intersect(query.searches.game.bounds(query.state));
        match self.raise(query, &mut best) {
            Ok(()) => Ok(best.mv),
            Err(Error::ScoringMove) => Err(Error::Cycle),
            Err(error) => {
                let error = error.with_bounds(best.known);
                self.unfinished = Some((query.state.clone(), best));
                Err(error)
            }
        }
    }

    /// The move of the verdict, where a win is one by `stake`. `None` if the game has no verdicts.
    pub(super) fn fastest(
        &mut self,
        query: &mut Query<'_, G>,
        stake: Score,
    ) -> Result<Option<Fastest<G::Move>>, Error> {
        if self.has_no_verdicts {
            return Ok(None);
        }
        let found = query.verdict(stake, |mtd, walker| {
            let known = mtd.solve(Goal::Value)?;
            Ok(Fastest {
                mv: walker.first_move(mtd, known.lower)?,
                known: Measure::Distance { stake }.in_points(known),
                reached: None,
            })
        });
        self.has_no_verdicts = matches!(found, Err(Error::ScoringMove | Error::KeyHidesLength));
        (!self.has_no_verdicts).then_some(found).transpose()
    }

    /// Looks for a larger win or a smaller loss than that of `best`, until its move is proved best.
    pub(super) fn raise(
        &mut self,
        query: &mut Query<'_, G>,
        best: &mut Fastest<G::Move>,
    ) -> Result<(), Error> {
        loop {
            let reached = match best.reached {
                Some(reached) => reached,
                None => best.weigh(query)?,
            };
            let threshold = match Goal::Value.next_test(best.known)? {
                _ if reached < best.known.lower => best.known.lower,
                Some(threshold) => threshold,
                None => return Ok(()),
            };
            let found = self.fastest(query, threshold.max(1 - threshold))?;
            let Fastest { mv, known, .. } = found.ok_or(Error::ScoringMove)?;
            best.known = best.known.intersect(known);
            if known.lower >= threshold {
                (best.mv, best.reached) = (mv, Some(threshold));
            }
        }
    }
}

impl<M> Fastest<M> {
    /// Finds the least that the move of the first verdict is worth. The slowest loss is kept if it
    /// loses no more than any must.
    fn weigh<G: Game<Move = M>>(&mut self, query: &mut Query<'_, G>) -> Result<Score, Error> {
        let mut reached = self.known.upper.min(1);
        if let (..=-1, Some(mv)) = (reached, &self.mv) {
            let next = query.searches.game.play(query.state, mv).next;
            let mut after = Query::new(query.searches, query.meter, &next);
            let known = after.verdict(1 - reached, |mtd, _| mtd.solve(Goal::Value))?;
            match known.lower {
                0 => self.known.lower = reached,
                _ => reached = Bounds::ANY.lower,
            }
        }
        Ok(*self.reached.insert(reached))
    }
}
