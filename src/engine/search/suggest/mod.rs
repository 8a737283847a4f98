//! A move within the limits. A proof takes turns with iterative deepening on the game's estimates.

mod pvs;
mod root_moves;

use pvs::{MAX_DEPTH, Place, Pvs, Window, is_win};
use root_moves::RootMoves;

use super::finishing::Finisher;
use super::lookout::Choice;
use super::mtd::{Goal, Mtd};
use super::null_window::NullWindow;
use super::searches::Query;
use super::stakes::Fastest;
use crate::engine::Error;
use crate::engine::tuning::{LEAST_PROOF_NODES, LONGEST_TURN, PROOF_SHARE, STAKE_NODES};
use crate::game::{Bounds, Game, Score};

/// The move that [`Solver::suggest`](crate::Solver::suggest) found in the time that it had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Suggestion<M> {
    mv: M,
    bounds: Bounds,
    is_proved: bool,
}

impl<M> Suggestion<M> {
    /// A legal move.
    pub fn mv(&self) -> &M {
        &self.mv
    }

    /// Takes the move.
    pub fn into_move(self) -> M {
        self.mv
    }

    /// What has been proved of the value of the state that was asked about.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Whether no move is better. If not, the move is only the best so far.
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }
}

/// What suggesting keeps between calls, so that asking again gains ground.
#[derive(Clone)]
pub(super) struct Suggester<G: Game> {
    moves: RootMoves<G>,
    pvs: Pvs<G>,
    /// In a game that loops, the move of the verdict once this call has found it.
    fastest: Option<Fastest<G::Move>>,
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

impl<G: Game> Suggester<G> {
    pub(super) fn new() -> Self {
        Self {
            moves: RootMoves::new(),
            pvs: Pvs::new(),
            fastest: None,
            schedule: Schedule::default(),
        }
    }

    pub(super) fn suggest(
        &mut self,
        query: &mut Query<'_, G>,
        finisher: &mut Finisher<G>,
    ) -> Result<Option<Suggestion<G::Move>>, Error> {
        let mut on_change = || {
            self.schedule = Schedule::default();
            self.pvs.change_root();
        };
        query.value(|mtd, _| self.moves.survey(mtd, &mut on_change))?;
        self.fastest = None;
        if self.moves.len() == 0 {
            return Ok(None);
        }
        match (self.moves.is_whole()).then(|| self.take_turns(query, finisher)) {
            None | Some(Ok(()) | Err(Error::Stopped { .. })) => {
                self.conclude(query, finisher).map(Some)
            }
            Some(Err(error)) => Err(error),
        }
    }

    /// Has the proof and the deepening take turns, until the proof is done or a limit is reached.
    fn take_turns(
        &mut self,
        query: &mut Query<'_, G>,
        finisher: &mut Finisher<G>,
    ) -> Result<(), Error> {
        let (meter, mut can_prove) = (query.meter, true);
        loop {
            let is_last_turn = self.schedule.depth == MAX_DEPTH || !meter.can_stop();
            if can_prove {
                let (before, owed) = (meter.nodes(), self.schedule.owed);
                let proved =
                    self.prove(query, finisher, if is_last_turn { u64::MAX } else { owed });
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
            query.value(|mtd, _| self.deepen(mtd))?;
        }
    }

    /// Works for about `nodes` on the value, or in a game that loops on the verdict. Returns whether
    /// the proof is done.
    fn prove(
        &mut self,
        query: &mut Query<'_, G>,
        finisher: &mut Finisher<G>,
        nodes: u64,
    ) -> Result<bool, Error> {
        if !finisher.knows_a_loop(query) {
            let is_done = query.value(|mtd, _| self.moves.prove(mtd, nodes));
            if is_done.is_ok() {
                self.schedule.confirmed = Some(query.value(|mtd, _| self.moves.confirm(mtd))?);
            }
            if !(finisher.knows_a_loop(query)
                || (is_done == Ok(true) && self.sees_a_loop(query, finisher)?))
            {
                return is_done;
            }
        }
        // In stints, between which progress is reported.
        let pause = query.meter.nodes().saturating_add(nodes.max(1));
        while let stint @ 1.. = pause.saturating_sub(query.meter.nodes()).min(LONGEST_TURN) {
            if let Some(fastest) =
                query.for_a_while(stint, |query| finisher.stakes.fastest(query, 1))?
            {
                self.fastest = fastest;
                let has_verdict = self.fastest.is_some();
                return Ok(has_verdict || query.value(|mtd, _| self.moves.prove(mtd, nodes))?);
            }
        }
        Ok(false)
    }

    /// Whether the move that would now be given wins, and play after it can loop.
    fn sees_a_loop(
        &self,
        query: &mut Query<'_, G>,
        finisher: &mut Finisher<G>,
    ) -> Result<bool, Error> {
        let bounds = self.moves.bounds();
        let (mv, _) = self.moves.choose(bounds);
        Ok(
            bounds.lower > 0
                && finisher.sees_a_loop(query, &mv, Goal::Reach(1), Choice::Assured)?,
        )
    }

    /// The best move by all that the call has found.
    fn conclude(
        &mut self,
        query: &mut Query<'_, G>,
        finisher: &mut Finisher<G>,
    ) -> Result<Suggestion<G::Move>, Error> {
        let mut suggestion =
            match query.with_no_nodes(|query| query.value(|mtd, _| self.moves.confirm(mtd)))? {
                Some(bounds) => {
                    let (mv, is_proved) = self.moves.choose(bounds);
                    Suggestion {
                        mv,
                        bounds,
                        is_proved,
                    }
                }
                // What the guard has had no time to check may choose the move, but is not told.
                None => Suggestion {
                    mv: self.moves.choose(self.moves.bounds()).0,
                    bounds: self.schedule.confirmed.unwrap_or(Bounds::ANY),
                    is_proved: false,
                },
            };
        if let Some(mut fastest) = self.fastest.take() {
            fastest.known = fastest.known.intersect(suggestion.bounds);
            let raise = |query: &mut Query<'_, G>| finisher.stakes.raise(query, &mut fastest);
            suggestion.is_proved = query.for_a_while(STAKE_NODES, raise) == Ok(Some(()));
            suggestion.bounds = fastest.known;
            suggestion.mv = fastest.mv.unwrap_or(suggestion.mv);
        } else if self.moves.bounds().lower > 0 {
            let nearest = self.finishing_move(query, finisher)?;
            suggestion.mv = nearest.unwrap_or(suggestion.mv);
        }
        match suggestion.bounds.is_empty() {
            true => Err(Error::Inconsistent),
            false => Ok(suggestion),
        }
    }

    /// If a won game may loop and there is no verdict to go by, a best move that brings it to its end.
    fn finishing_move(
        &self,
        query: &mut Query<'_, G>,
        finisher: &mut Finisher<G>,
    ) -> Result<Option<G::Move>, Error> {
        let loops = query.with_no_nodes(|query| self.sees_a_loop(query, finisher))?;
        let nearest = match loops {
            Some(false) => None,
            _ => finisher.nearest_to_the_end(query, self.moves.assured().collect(), Goal::Value)?,
        };
        // A look that ran out of time is due again at the next move.
        if loops.is_some() {
            finisher.note_win();
        }
        Ok(nearest)
    }

    /// Looks one move further ahead, and credits the proof with its share of the nodes.
    fn deepen(&mut self, mtd: &mut Mtd<'_, G, NullWindow<G>>) -> Result<(), Error> {
        let cap = mtd.search.table.cap().most_entries::<G::Key>();
        (self.pvs).prepare(self.schedule.nodes, cap, &mtd.budget.room);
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
    fn rate_moves(&mut self, mtd: &mut Mtd<'_, G, NullWindow<G>>) -> Result<(), Error> {
        let root = Place {
            lead: 0,
            depth: self.schedule.depth + 1,
            ply: 0,
        };
        let mut window = Window::ALL;
        for turn in 0..self.moves.len() {
            let index = self.moves.in_order(turn);
            let possible = Window::of(self.moves.worth(index), 0);
            if possible.beta <= window.alpha {
                continue;
            }
            let step = self.moves.play(mtd, index);
            let rating = self.pvs.rate_move(mtd, &step, root, window, turn == 0)?;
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
