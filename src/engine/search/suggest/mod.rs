//! A move within the limits. A proof takes turns with iterative deepening on the game's estimates.

mod pvs;
mod root_moves;

use pvs::{BEYOND, MAX_DEPTH, Place, Pvs, Window, is_win, range};
use root_moves::RootMoves;

use super::finishing::{Fastest, Finisher};
use super::mtd::{Mtd, for_a_while};
use super::null_window::NullWindow;
use super::searches::Searches;
use crate::engine::Error;
use crate::engine::tuning::{LEAST_PROOF_NODES, LONGEST_TURN, PROOF_SHARE};
use crate::game::{Bounds, Game, Score};
use crate::limits::{Budget, Meter};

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

/// How far the work on one state has got.
#[derive(Clone, Default)]
struct Schedule {
    /// The nodes due to the proof before the deepening goes on.
    owed: u64,
    /// The last depth finished, and the nodes that the last try took.
    depth: u8,
    nodes: u64,
}

/// What suggesting keeps between calls, so that asking again gains ground.
#[derive(Clone)]
pub(super) struct Suggester<G: Game> {
    moves: RootMoves<G>,
    pvs: Pvs<G>,
    schedule: Schedule,
}

/// One call of `suggest`.
pub(super) struct Call<'a, G: Game> {
    pub(super) searches: &'a mut Searches<G>,
    pub(super) finisher: &'a mut Finisher<G>,
    pub(super) meter: &'a Meter,
    pub(super) state: &'a G::State,
    /// In a game that loops, the move of the verdict once it is found.
    pub(super) fastest: Option<Fastest<G::Move>>,
}

impl<G: Game> Suggester<G> {
    pub(super) fn new() -> Self {
        Self {
            moves: RootMoves::new(),
            pvs: Pvs::new(),
            schedule: Schedule::default(),
        }
    }

    pub(super) fn suggest(
        &mut self,
        mut call: Call<'_, G>,
    ) -> Result<Option<Suggestion<G::Move>>, Error> {
        let mut on_change = || {
            self.schedule = Schedule::default();
            self.pvs.change_root();
        };
        (call.searches).ask_value(call.meter, call.state, |mtd, _| {
            self.moves.survey(mtd, &mut on_change)
        })?;
        if self.moves.is_empty() {
            return Ok(None);
        }
        match self.moves.is_whole().then(|| self.take_turns(&mut call)) {
            None | Some(Ok(()) | Err(Error::Stopped { .. })) => self.conclude(call).map(Some),
            Some(Err(error)) => Err(error),
        }
    }

    /// Has the proof and the deepening take turns, until the proof is done or a limit is reached.
    fn take_turns(&mut self, call: &mut Call<'_, G>) -> Result<(), Error> {
        if !call.meter.can_stop() {
            return self.prove(call, u64::MAX).map(drop);
        }
        let mut can_prove = true;
        loop {
            let is_deepest = self.schedule.depth == MAX_DEPTH;
            if can_prove {
                let before = call.meter.nodes();
                let proved = self.prove(
                    call,
                    if is_deepest {
                        u64::MAX
                    } else {
                        self.schedule.owed
                    },
                );
                self.schedule.owed = self
                    .schedule
                    .owed
                    .saturating_sub(call.meter.nodes() - before);
                match proved {
                    Ok(false) => {}
                    // No proof is to be had, but a guess still is.
                    Err(Error::Cycle | Error::TooLarge { .. }) => can_prove = false,
                    proved => return proved.map(drop),
                }
            }
            if is_deepest {
                return Ok(());
            }
            (call.searches).ask_value(call.meter, call.state, |mtd, _| self.deepen(mtd))?;
        }
    }

    /// Works for about `nodes` on the value, or in a game that loops on the verdict. Returns whether
    /// the proof is done.
    fn prove(&mut self, call: &mut Call<'_, G>, nodes: u64) -> Result<bool, Error> {
        let Call {
            searches,
            finisher,
            meter,
            state,
            ..
        } = call;
        let mut prove_value = |searches: &mut Searches<G>| {
            let is_done = searches.ask_value(meter, state, |mtd, _| {
                let is_done = self.moves.prove(mtd, nodes)?;
                is_done.then(|| mtd.guard(0)).transpose().map(|_| is_done)
            });
            (is_done, self.moves.bounds().lower > 0)
        };
        if !finisher.knows_a_loop(searches, state) {
            let (is_done, is_won) = prove_value(searches);
            let loops = match is_won {
                true => finisher.sees_a_loop(searches, meter, state)?,
                false => finisher.knows_a_loop(searches, state),
            };
            if !loops {
                return is_done;
            }
        }
        // In stints, between which progress is reported.
        let pause = meter.nodes().saturating_add(nodes.max(1));
        while let nodes @ 1.. = pause.saturating_sub(meter.nodes()).min(LONGEST_TURN) {
            let seek = |budget: Budget<'_>| finisher.fastest(searches, budget.meter(), state, 1);
            match for_a_while(&mut Budget::new(meter), nodes, seek)? {
                None => {}
                Some(None) => return prove_value(searches).0,
                Some(fastest) => {
                    call.fastest = fastest;
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The best move by all that the call has found.
    fn conclude(&mut self, call: Call<'_, G>) -> Result<Suggestion<G::Move>, Error> {
        let Call {
            searches,
            finisher,
            meter,
            state,
            fastest,
        } = call;
        let proved = searches.ask_value(meter, state, |mtd, _| Ok(mtd.proved.get()))?;
        let mut bounds = proved.intersect(self.moves.bounds());
        let (mut mv, mut is_proved) = self.moves.choose(bounds);
        if let Some(mut fastest) = fastest {
            fastest.known = fastest.known.intersect(bounds);
            is_proved = finisher.raise_stakes(searches, meter, state, &mut fastest);
            (mv, bounds) = (fastest.mv.unwrap_or(mv), fastest.known);
        } else if self.moves.bounds().lower > 0 {
            match finisher.knows_a_loop(searches, state) {
                true => {
                    mv = finisher
                        .vary(&searches.game, state, self.moves.assured())
                        .unwrap_or(mv)
                }
                false => finisher.note_win(&searches.game, state, &mv),
            }
        }
        match bounds.is_empty() {
            true => Err(Error::Inconsistent),
            false => Ok(Suggestion {
                mv,
                bounds,
                is_proved,
            }),
        }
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
        let mut window = Window {
            alpha: -BEYOND,
            beta: BEYOND,
        };
        for turn in 0..self.moves.len() {
            let index = self.moves.in_order(turn);
            let (floor, ceiling) = range(self.moves.worth(index), 0);
            if ceiling <= window.alpha {
                continue;
            }
            let (step, _) = self.moves.play(mtd.game, mtd.root.state, index);
            let rating = self.pvs.rate_move(mtd, &step, root, window, turn == 0)?;
            if is_win(-rating) {
                self.moves.narrow(index, Bounds::between(Score::MIN, -1))?;
            } else if is_win(rating) && rating > window.alpha {
                self.moves.narrow(index, Bounds::between(1, Score::MAX))?;
            }
            if rating.clamp(floor, ceiling) > window.alpha {
                window.alpha = rating.clamp(floor, ceiling);
                self.moves.favour(turn);
            }
        }
        Ok(())
    }
}
