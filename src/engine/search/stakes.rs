//! Best moves in a game that loops, from its verdicts.
//!
//! A verdict goes by the sign of the final score. To learn by how much a game is won, the *stake* is
//! raised: a score of less than that, either way, then counts as a draw.

use super::call::Call;
use super::goal::Goal;
use super::places::{AFTER_STAKED, STAKED, STAKED_MOVE};
use crate::engine::Error;
use crate::engine::measure::Measure;
use crate::engine::numbered::{Identity, Move, State};
use crate::game::{Bounds, Score};

/// The move of a verdict.
#[derive(Clone, Copy)]
pub(super) struct Fastest {
    pub(super) mv: Option<Move>,
    /// What is known of the value.
    pub(super) known: Bounds,
    /// The least that the move is known to be worth, once that has been looked into.
    reached: Option<Score>,
}

#[derive(Clone, Default)]
pub(super) struct Stakes {
    /// Whether the game has been seen to score, or its key to hide lengths.
    has_no_verdicts: bool,
    /// The best move so far from [`STAKED`], if its stakes were being raised at a stop.
    unfinished: Option<Fastest>,
}

impl Stakes {
    /// The fastest of the moves that meet `goal`, for a state whose value a search cannot find.
    pub(super) fn choose(
        &mut self,
        call: &mut Call<'_>,
        state: State,
        goal: Goal,
    ) -> Result<Option<Move>, Error> {
        let can_resume = goal == Goal::Value
            && call
                .board
                .rules()
                .holds(STAKED, state, Identity::WholeState);
        let mut best = match self.unfinished.filter(|_| can_resume) {
            Some(best) => best,
            None => self.fastest(call, state, 1)?.ok_or(Error::Cycle)?,
        };
        if goal != Goal::Value {
            return Ok(best.mv.filter(|_| best.known.lower > 0));
        }
        best.known = best.known.intersect(call.board.rules().bounds(state));
        match self.raise(call, state, &mut best) {
            Ok(()) => Ok(best.mv),
            Err(Error::ScoringMove) => Err(Error::Cycle),
            Err(error) => {
                call.board.rules_mut().hold(state, STAKED);
                self.unfinished = Some(best);
                Err(error.with_bounds(best.known))
            }
        }
    }

    /// The move of the verdict, where a win is one by `stake`. `None` if the game has no verdicts.
    pub(super) fn fastest(
        &mut self,
        call: &mut Call<'_>,
        state: State,
        stake: Score,
    ) -> Result<Option<Fastest>, Error> {
        if self.has_no_verdicts {
            return Ok(None);
        }
        let found = call.with_verdict_search(state, stake, |mtd, walker| {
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
        call: &mut Call<'_>,
        state: State,
        best: &mut Fastest,
    ) -> Result<(), Error> {
        self.unfinished = None;
        loop {
            best.put_aside(call);
            let reached = match best.reached {
                Some(reached) => reached,
                None => best.weigh(call, state)?,
            };
            let threshold = match Goal::Value.next_test(best.known)? {
                _ if reached < best.known.lower => best.known.lower,
                Some(threshold) => threshold,
                None => return Ok(()),
            };
            let found = self.fastest(call, state, threshold.max(1 - threshold))?;
            let Fastest { mv, known, .. } = found.ok_or(Error::ScoringMove)?;
            best.known = best.known.intersect(known);
            if known.lower >= threshold {
                best.mv = mv;
                best.reached = Some(threshold);
            }
        }
    }
}

impl Fastest {
    /// Takes the move out of the way of the next walk.
    fn put_aside(&mut self, call: &mut Call<'_>) {
        if let Some(mv) = self.mv.filter(|mv| mv.list != STAKED_MOVE) {
            let rules = call.board.rules_mut();
            rules.cut_list(STAKED_MOVE, 0);
            self.mv = Some(rules.copy_move(mv, STAKED_MOVE));
        }
    }

    /// Finds the least that the move of the first verdict is worth. The slowest loss is kept if it
    /// loses no more than any must.
    fn weigh(&mut self, call: &mut Call<'_>, state: State) -> Result<Score, Error> {
        let mut reached = self.known.upper.min(1);
        if let (..=-1, Some(mv)) = (reached, self.mv) {
            let rules = call.board.rules_mut();
            rules.play(state, mv);
            rules.hold(State::NEXT, AFTER_STAKED);
            let after = State::Held(AFTER_STAKED);
            match call
                .with_verdict_search(after, 1 - reached, |mtd, _| mtd.solve(Goal::Value))?
                .lower
            {
                0 => self.known.lower = reached,
                _ => reached = Bounds::ANY.lower,
            }
        }
        Ok(*self.reached.insert(reached))
    }
}
