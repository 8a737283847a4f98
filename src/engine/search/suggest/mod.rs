//! A move within the limits. A proof takes turns with iterative deepening on the game's estimates.

mod pvs;
mod root_moves;

use pvs::{MAX_DEPTH, Place, Pvs, Window, is_win};
use root_moves::RootMoves;

use super::finishing::{Fastest, Finisher};
use super::mtd::Mtd;
use super::null_window::NullWindow;
use super::searches::Query;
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
            let is_won = self.moves.bounds().lower > 0;
            if !(finisher.knows_a_loop(query) || (is_won && finisher.sees_a_loop(query)?)) {
                return is_done;
            }
        }
        // In stints, between which progress is reported.
        let pause = query.meter.nodes().saturating_add(nodes.max(1));
        while let stint @ 1.. = pause.saturating_sub(query.meter.nodes()).min(LONGEST_TURN) {
            if let Some(fastest) = query.for_a_while(stint, |query| finisher.fastest(query, 1))? {
                self.fastest = fastest;
                let has_verdict = self.fastest.is_some();
                return Ok(has_verdict || query.value(|mtd, _| self.moves.prove(mtd, nodes))?);
            }
        }
        Ok(false)
    }

    /// The best move by all that the call has found.
    fn conclude(
        &mut self,
        query: &mut Query<'_, G>,
        finisher: &mut Finisher<G>,
    ) -> Result<Suggestion<G::Move>, Error> {
        let proved = query.value(|mtd, _| Ok(mtd.proved.get()))?;
        let mut bounds = proved.intersect(self.moves.bounds());
        let (mut mv, mut is_proved) = self.moves.choose(bounds);
        let is_won = self.moves.bounds().lower > 0;
        if let Some(mut fastest) = self.fastest.take() {
            fastest.known = fastest.known.intersect(bounds);
            let raise = |query: &mut Query<'_, G>| finisher.raise_stakes(query, &mut fastest);
            is_proved = query.for_a_while(STAKE_NODES, raise) == Ok(Some(()));
            (mv, bounds) = (fastest.mv.unwrap_or(mv), fastest.known);
        } else if is_won && finisher.knows_a_loop(query) {
            mv = finisher.vary(query, self.moves.assured()).unwrap_or(mv);
        } else if is_won {
            finisher.note_win(query, &mv);
        }
        let suggestion = Suggestion {
            mv,
            bounds,
            is_proved,
        };
        ((!bounds.is_empty()).then_some(suggestion)).ok_or(Error::Inconsistent)
    }

    /// Looks one move further ahead, and credits the proof with its share of the nodes.
    fn deepen(&mut self, mtd: &mut Mtd<'_, G, NullWindow<G>>) -> Result<(), Error> {
        let cap = mtd.search.table.cap().most_entries::<G::Key>();
        (self.pvs).prepare(self.schedule.nodes, cap, mtd.budget.room.bytes() / 2);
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
