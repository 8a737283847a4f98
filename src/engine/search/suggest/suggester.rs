//! Having the proof and the guess take turns, and choosing a move by what they have found.

use super::super::call::Call;
use super::super::finishing::Finisher;
use super::super::goal::Goal;
use super::super::lookout::Choice;
use super::super::mtd::Mtd;
use super::super::places::ASKED_STATE;
use super::super::stakes::Fastest;
use super::rating::{Guessing, MAX_DEPTH, Window, is_win};
use super::root_moves::RootMoves;
use super::suggestion::Suggestion;
use crate::engine::Error;
use crate::engine::numbered::Move;
use crate::engine::tuning::{LEAST_PROOF_NODES, LONGEST_TURN, PROOF_SHARE, STAKE_NODES};
use crate::game::{Bounds, Score};

/// What suggesting keeps between calls, so that asking again gains ground.
#[derive(Clone, Default)]
pub(crate) struct Suggester {
    moves: RootMoves,
    /// How many different states it has been asked about in turn.
    roots: u32,
    /// In a game that loops, the move of the verdict once this call has found it.
    fastest: Option<Fastest>,
    schedule: Schedule,
}

/// How far the work on one state has got.
#[derive(Clone, Default)]
struct Schedule {
    /// The nodes due to the proof before the deepening goes on.
    owed: u64,
    /// The last depth finished, and the nodes that the last try took.
    depth: u8,
    nodes: u64,
    /// The bounds that the guard has last let pass.
    confirmed: Option<Bounds>,
}

impl Suggester {
    pub(in super::super) fn suggest(
        &mut self,
        call: &mut Call<'_>,
        finisher: &mut Finisher,
    ) -> Result<Option<Suggestion<Move>>, Error> {
        call.with_value_search(ASKED_STATE, |mtd, _| self.survey(mtd))?;
        self.fastest = None;
        if self.moves.len() == 0 {
            return Ok(None);
        }
        match (self.moves.is_whole()).then(|| self.take_turns(call, finisher)) {
            None | Some(Ok(()) | Err(Error::Stopped { .. })) => {
                self.conclude(call, finisher).map(Some)
            }
            Some(Err(error)) => Err(error),
        }
    }

    fn survey(&mut self, mtd: &mut Mtd<'_>) -> Result<(), Error> {
        if !self.moves.are_of(mtd) {
            self.schedule = Schedule::default();
            self.roots = self.roots.wrapping_add(1);
            self.moves.list(mtd)?;
        }
        self.moves.survey(mtd)
    }

    /// Has the proof and the deepening take turns, until the proof is done or a limit is reached.
    fn take_turns(&mut self, call: &mut Call<'_>, finisher: &mut Finisher) -> Result<(), Error> {
        let (meter, mut can_prove) = (call.meter, true);
        loop {
            let is_last_turn = self.schedule.depth == MAX_DEPTH || !meter.can_stop();
            if can_prove {
                let (before, owed) = (meter.nodes(), self.schedule.owed);
                let proved = self.prove(call, finisher, if is_last_turn { u64::MAX } else { owed });
                self.schedule.owed = owed.saturating_sub(meter.nodes() - before);
                match proved {
                    Ok(false) => {}
                    // No proof is to be had, but a guess still is.
                    Err(Error::Cycle | Error::TooLarge { .. }) if meter.can_stop() => {
                        can_prove = false
                    }
                    proved => return proved.map(drop),
                }
            }
            if is_last_turn {
                return Ok(());
            }
            call.with_value_search(ASKED_STATE, |mtd, _| self.deepen(mtd))?;
        }
    }

    /// Works for about `nodes` on the value, or in a game that loops on the verdict. Returns whether
    /// the proof is done.
    fn prove(
        &mut self,
        call: &mut Call<'_>,
        finisher: &mut Finisher,
        nodes: u64,
    ) -> Result<bool, Error> {
        if !finisher.knows_a_loop(call, ASKED_STATE) {
            let is_done =
                call.with_value_search(ASKED_STATE, |mtd, _| self.moves.prove(mtd, nodes));
            if is_done.is_ok() {
                self.schedule.confirmed =
                    Some(call.with_value_search(ASKED_STATE, |mtd, _| self.moves.confirm(mtd))?);
            }
            if !(finisher.knows_a_loop(call, ASKED_STATE)
                || (is_done == Ok(true) && self.sees_a_loop(call, finisher)?))
            {
                return is_done;
            }
        }
        // In stints, between which progress is reported.
        let pause = call.meter.nodes().saturating_add(nodes.max(1));
        while let stint @ 1.. = pause.saturating_sub(call.meter.nodes()).min(LONGEST_TURN) {
            if let Some(fastest) =
                call.for_a_while(stint, |call| finisher.stakes.fastest(call, ASKED_STATE, 1))?
            {
                self.fastest = fastest;
                let has_verdict = self.fastest.is_some();
                return Ok(has_verdict
                    || call
                        .with_value_search(ASKED_STATE, |mtd, _| self.moves.prove(mtd, nodes))?);
            }
        }
        Ok(false)
    }

    /// Whether the move that would now be given wins, and play after it can loop.
    fn sees_a_loop(&self, call: &mut Call<'_>, finisher: &mut Finisher) -> Result<bool, Error> {
        let bounds = self.moves.bounds();
        let mv = self.moves.choose(bounds).mv;
        Ok(bounds.lower > 0
            && finisher.sees_a_loop(call, ASKED_STATE, mv, Goal::Reach(1), Choice::Assured)?)
    }

    /// The best move by all that the call has found.
    fn conclude(
        &mut self,
        call: &mut Call<'_>,
        finisher: &mut Finisher,
    ) -> Result<Suggestion<Move>, Error> {
        let mut suggestion = match call.with_no_nodes(|call| {
            call.with_value_search(ASKED_STATE, |mtd, _| self.moves.confirm(mtd))
        })? {
            Some(bounds) => self.moves.choose(bounds),
            // What the guard has had no time to check may choose the move, but is not told.
            None => Suggestion {
                mv: self.moves.choose(self.moves.bounds()).mv,
                bounds: self.schedule.confirmed.unwrap_or(Bounds::ANY),
                is_proved: false,
            },
        };
        if let Some(mut fastest) = self.fastest.take() {
            fastest.known = fastest.known.intersect(suggestion.bounds);
            let raise =
                |call: &mut Call<'_>| finisher.stakes.raise(call, ASKED_STATE, &mut fastest);
            suggestion.is_proved = call.for_a_while(STAKE_NODES, raise) == Ok(Some(()));
            suggestion.bounds = fastest.known;
            suggestion.mv = fastest.mv.unwrap_or(suggestion.mv);
        } else if self.moves.bounds().lower > 0
            && let Some(nearest) = self.finishing_move(call, finisher)?
        {
            suggestion.mv = nearest;
            suggestion.is_proved &= self.moves.is_proved_best(nearest.index, suggestion.bounds);
        }
        match suggestion.bounds.is_empty() {
            true => Err(Error::Inconsistent),
            false => Ok(suggestion),
        }
    }

    /// If a won game may loop and there is no verdict to go by, a best move that brings it to its end.
    fn finishing_move(
        &self,
        call: &mut Call<'_>,
        finisher: &mut Finisher,
    ) -> Result<Option<Move>, Error> {
        let loops = call.with_no_nodes(|call| self.sees_a_loop(call, finisher))?;
        let nearest = match loops {
            Some(false) => None,
            _ => finisher.nearest_to_the_end(
                call,
                ASKED_STATE,
                &self.moves.assured(),
                Goal::Value,
            )?,
        };
        // A look that ran out of time is due again at the next move.
        if loops.is_some() {
            finisher.note_win();
        }
        Ok(nearest)
    }

    /// Looks one move further ahead, and credits the proof with its share of the nodes.
    fn deepen(&mut self, mtd: &mut Mtd<'_>) -> Result<(), Error> {
        let before = mtd.budget.spent();
        let result = self.rate_moves(mtd);
        let nodes = mtd.budget.spent() - before;
        self.schedule.nodes = nodes;
        self.schedule.owed = (nodes * PROOF_SHARE).max(LEAST_PROOF_NODES);
        match result {
            Ok(()) => self.schedule.depth += 1,
            Err(Error::TooLarge { .. } | Error::Overflow) => self.schedule.depth = MAX_DEPTH,
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Rates each move, and makes the favourite of any that beats those before it.
    fn rate_moves(&mut self, mtd: &mut Mtd<'_>) -> Result<(), Error> {
        let mut window = Window::ALL;
        for turn in 0..self.moves.len() {
            let index = self.moves.in_order(turn);
            let possible = Window::of(self.moves.worth(index), 0);
            if possible.beta <= window.alpha {
                continue;
            }
            let guessing = Guessing {
                root: self.roots,
                depth: self.schedule.depth + 1,
                nodes: self.schedule.nodes,
                link: self.moves.play(mtd, index),
                window,
                is_first: turn == 0,
            };
            let rating = mtd.board.guess(guessing, &mut mtd.budget)?;
            if is_win(-rating) {
                self.moves.narrow(index, Bounds::between(Score::MIN, -1))?;
            } else if is_win(rating) && rating > window.alpha {
                self.moves.narrow(index, Bounds::between(1, Score::MAX))?;
            }
            if possible.clamp(rating) > window.alpha {
                window.alpha = possible.clamp(rating);
                self.moves.favour(turn);
            }
        }
        Ok(())
    }
}
