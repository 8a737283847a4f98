//! A move within the limits: a proof and a deepening guess take turns.

mod choices;
mod finishing;
mod lookahead;

use std::cell::Cell;

use super::measure::Points;
use super::prover::{Goal, Prover};
use super::query::Query;
use super::searcher::Test;
use super::tester::Tester;
use super::verdicts::Inquiry;
use crate::engine::Error;
use crate::game::{Bounds, Game, Score};
use choices::Choices;
use finishing::{Fastest, Finisher};
use lookahead::{BEYOND, Lookahead, MAX_DEPTH, Place, Window, is_win, range};

/// The proof gets this many nodes for each that the lookahead spends.
const PROOF_SHARE: u64 = 2;

/// The shortest turn that the proof gets.
const MIN_PROOF_NODES: u64 = 64;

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

/// The moves being tested against one threshold: the favourite, then each in the game's order.
#[derive(Clone, Copy)]
struct Round {
    threshold: Score,
    index: usize,
    /// The next in the game's order.
    next: usize,
}

/// How far the work on one state has got.
#[derive(Clone, Default)]
struct Schedule {
    round: Option<Round>,
    /// Whether a glance for the fastest win has come to nothing.
    has_glanced: bool,
    /// The nodes due to the proof before the lookahead goes on.
    owed: u64,
    /// The last depth finished, and the nodes that the last try took.
    depth: u8,
    nodes: u64,
}

/// What suggesting keeps between calls, so that asking again gains ground.
#[derive(Clone)]
pub(super) struct Adviser<G: Game> {
    choices: Choices<G>,
    lookahead: Lookahead<G>,
    finisher: Finisher,
    schedule: Schedule,
}

impl<G: Game> Adviser<G> {
    pub(super) fn new() -> Self {
        Self {
            choices: Choices::new(),
            lookahead: Lookahead::new(),
            finisher: Finisher::default(),
            schedule: Schedule::default(),
        }
    }

    pub(super) fn suggest(
        &mut self,
        query: &mut Query<'_, '_, G, Tester<G, Points>>,
        inquiry: &mut Inquiry<G>,
    ) -> Result<Option<Suggestion<G::Move>>, Error> {
        let Query {
            prover,
            state,
            told,
            ..
        } = query;
        let on_change = || {
            self.schedule = Schedule::default();
            self.lookahead.change_root();
        };
        self.choices.survey(prover, state, on_change)?;
        if self.choices.is_empty() {
            return Ok(None);
        }
        let mut fastest = None;
        if self.choices.is_whole() {
            let mut prove = |this: &mut Self, prover: &mut Prover<'_, G>, nodes| {
                this.take_turn(prover, inquiry, state, told, nodes, &mut fastest)
            };
            match self.work(prover, state, &mut prove) {
                Ok(()) | Err(Error::Stopped { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        let bounds = told.get().intersect(self.choices.bounds());
        let (mv, is_proved) = self.choices.choose(bounds);
        Ok(Some(match fastest {
            Some(Fastest { mv, known }) if self.finisher.loops => Suggestion {
                mv,
                bounds: bounds.intersect(known),
                is_proved: true,
            },
            // Where the game may well end anyway, haste must not cost points.
            Some(Fastest { mv, .. }) if bounds.lower == 1 => Suggestion {
                mv,
                bounds,
                is_proved,
            },
            _ => Suggestion {
                mv,
                bounds,
                is_proved,
            },
        }))
    }

    /// Has the lookahead take turns with `prove`, which works for about so many nodes and returns
    /// whether it is done.
    fn work(
        &mut self,
        prover: &mut Prover<'_, G>,
        state: &G::State,
        prove: &mut impl FnMut(&mut Self, &mut Prover<'_, G>, u64) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        if !prover.budget.meter().can_stop() {
            return prove(self, prover, u64::MAX).map(drop);
        }
        while self.schedule.depth < MAX_DEPTH {
            let before = prover.budget.spent();
            let proved = prove(self, prover, self.schedule.owed);
            let spent = prover.budget.spent() - before;
            self.schedule.owed = self.schedule.owed.saturating_sub(spent);
            match proved {
                Ok(true) => return Ok(()),
                Ok(false) => self.deepen(prover, state)?,
                // No proof is to be had, but a guess still is.
                Err(Error::Cycle | Error::TooLarge { .. }) => {
                    while self.schedule.depth < MAX_DEPTH {
                        self.deepen(prover, state)?;
                    }
                    return Ok(());
                }
                Err(error) => return Err(error),
            }
        }
        match prove(self, prover, u64::MAX) {
            Err(Error::Cycle | Error::TooLarge { .. }) => Ok(()),
            proved => proved.map(drop),
        }
    }

    /// Works on the value, or in a game that loops on the `fastest` move.
    fn take_turn(
        &mut self,
        prover: &mut Prover<'_, G>,
        inquiry: &mut Inquiry<G>,
        state: &G::State,
        told: &Cell<Bounds>,
        nodes: u64,
        fastest: &mut Option<Fastest<G::Move>>,
    ) -> Result<bool, Error> {
        if !self.finisher.is_needed(prover, inquiry, state) {
            let proved = self.prove(prover, state, told, nodes);
            if proved.is_ok()
                && self.choices.bounds().lower > 0
                && !self.schedule.has_glanced
                && fastest.is_none()
            {
                self.schedule.has_glanced = true;
                *fastest = self.finisher.glance(prover, state)?;
                self.schedule.has_glanced = fastest.is_none();
            }
            if !self.finisher.is_needed(prover, inquiry, state) {
                return proved;
            }
        }
        if fastest.is_none() {
            *fastest = (self.finisher).search(prover, inquiry, state, nodes.max(1))?;
        }
        Ok(fastest.is_some())
    }

    /// Works on the proof for about `nodes`. Returns whether a move is known to reach the value.
    fn prove(
        &mut self,
        prover: &mut Prover<'_, G>,
        state: &G::State,
        told: &Cell<Bounds>,
        nodes: u64,
    ) -> Result<bool, Error> {
        let pause = prover.budget.spent().saturating_add(nodes);
        loop {
            let round = match &mut self.schedule.round {
                Some(round) => round,
                none => match Self::next_round(&self.choices, told)? {
                    Some(round) => none.insert(round),
                    None => return Ok(true),
                },
            };
            let worth = self.choices.worth(round.index);
            if worth.upper < round.threshold && round.next < self.choices.len() {
                (round.index, round.next) = (round.next, round.next + 1);
            } else if worth.settle(round.threshold).is_some() {
                self.schedule.round = None;
            } else {
                let nodes = pause.saturating_sub(prover.budget.spent());
                if nodes == 0 {
                    return Ok(false);
                }
                let (step, key) = self.choices.play(prover.game, state, round.index);
                let threshold = step.link.threshold(round.threshold);
                let shown = match prover.known(&step.next, key) {
                    known if known.settle(threshold).is_some() => Some(known),
                    _ => {
                        let test = Test {
                            state: &step.next,
                            key,
                            threshold,
                            nodes,
                        };
                        prover
                            .decider
                            .test(prover.game, &test, &mut prover.budget)?
                    }
                };
                if let Some(shown) = shown {
                    let worth = step.link.bounds(shown);
                    self.choices.narrow(round.index, worth)?;
                    if self
                        .choices
                        .worth(round.index)
                        .settle(round.threshold)
                        .is_none()
                    {
                        return Err(Error::Overflow);
                    }
                }
            }
        }
    }

    fn next_round(choices: &Choices<G>, told: &Cell<Bounds>) -> Result<Option<Round>, Error> {
        let by_moves = choices.bounds();
        let known = told.get().intersect(by_moves);
        told.set(known);
        // A bound that came from elsewhere is of no use until a move is known to reach it.
        let unreached = (known.lower > by_moves.lower).then_some(known.lower);
        // Who wins matters more to the choice than by how much.
        let sign = [0, 1].into_iter().find(|&it| known.settle(it).is_none());
        let threshold = sign.or(unreached).or(Goal::Value.next_test(known)?);
        Ok(threshold.map(|threshold| Round {
            threshold,
            index: choices.in_order(0),
            next: 0,
        }))
    }

    /// Looks one move further ahead, and credits the proof with its share of the nodes.
    fn deepen(&mut self, prover: &mut Prover<'_, G>, state: &G::State) -> Result<(), Error> {
        let cap = prover.decider.table.cap().most_entries::<G::Key>();
        self.lookahead.prepare(self.schedule.nodes, cap);
        let before = prover.budget.spent();
        let result = self.rate_choices(prover, state);
        let nodes = prover.budget.spent() - before;
        self.schedule.nodes = nodes;
        self.schedule.owed = (nodes * PROOF_SHARE).max(MIN_PROOF_NODES);
        match result {
            Ok(()) => self.schedule.depth += 1,
            Err(Error::TooLarge { .. } | Error::Overflow) => self.schedule.depth = MAX_DEPTH,
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Rates each move, and makes the favourite of any that beats those before it.
    fn rate_choices(&mut self, prover: &mut Prover<'_, G>, state: &G::State) -> Result<(), Error> {
        let root = Place {
            lead: 0,
            depth: self.schedule.depth + 1,
            ply: 0,
        };
        let mut window = Window {
            alpha: -BEYOND,
            beta: BEYOND,
        };
        for turn in 0..self.choices.len() {
            let index = self.choices.in_order(turn);
            let (floor, ceiling) = range(self.choices.worth(index), 0);
            if ceiling <= window.alpha {
                continue;
            }
            let (step, _) = self.choices.play(prover.game, state, index);
            let rating = (self.lookahead).rate_move(prover, &step, root, window, turn == 0)?;
            if is_win(-rating) {
                self.choices
                    .narrow(index, Bounds::between(Score::MIN, -1))?;
            } else if is_win(rating) && rating > window.alpha {
                self.choices.narrow(index, Bounds::between(1, Score::MAX))?;
            }
            if rating.clamp(floor, ceiling) > window.alpha {
                window.alpha = rating.clamp(floor, ceiling);
                self.choices.favour(turn);
            }
        }
        Ok(())
    }
}
