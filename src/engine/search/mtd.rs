//! The MTD driver, after Aske Plaat and others: narrowing the bounds on a state by a series of
//! null-window tests.

use std::cell::Cell;

use super::board::{Board, Purpose, Test};
use super::goal::Goal;
use super::places::Topic;
use super::verdicts::{Question, Schedule};
use super::watch::{Claim, Watch};
use crate::engine::Error;
use crate::engine::measure::Measure;
use crate::engine::numbered::{Range, State};
use crate::game::{Bounds, Score};
use crate::limits::{Budget, Vantage};

/// One question's work on the state that it is about, the *root*.
pub(crate) struct Mtd<'a> {
    pub(crate) board: &'a mut dyn Board,
    pub(crate) budget: Budget<'a>,
    pub(super) topic: Topic,
    pub(super) measure: Measure,
    /// What has been proved of the root, to tell on stopping or reporting.
    pub(super) proved: &'a Cell<Bounds>,
    pub(super) schedule: &'a mut Schedule,
    pub(super) watch: &'a mut Watch,
    /// The memory of the other topics' guards and safety games.
    pub(super) other_topics_bytes: usize,
}

impl Mtd<'_> {
    pub(crate) fn root(&self) -> State {
        State::Held(self.topic.root())
    }

    /// Meets `goal` for the root, and has the guard check that.
    pub(crate) fn solve(&mut self, goal: Goal) -> Result<Bounds, Error> {
        self.narrow_from(Vantage::Start, self.root(), self.proved, goal)?;
        self.confirm_answer(self.root(), self.proved.get(), goal)?;
        Ok(self.proved.get())
    }

    /// As [`narrow`](Self::narrow), and tells how far it has got on stopping or reporting.
    pub(super) fn narrow_from(
        &mut self,
        vantage: Vantage,
        state: State,
        known: &Cell<Bounds>,
        goal: Goal,
    ) -> Result<(), Error> {
        // A verdict is not found by going through the first moves once.
        if self.measure == Measure::Points {
            self.budget.move_to(vantage);
        }
        let narrowed = self.narrow(state, known, goal);
        let reached = self.budget.move_to(Vantage::Elsewhere);
        narrowed.map_err(|error| error.with_first_moves(reached))
    }

    /// Narrows what is `known` of any state until it meets `goal`.
    ///
    /// The next test depends on `known` alone. So after a stop the same test is asked for again, and the
    /// search goes on with it from where it was.
    fn narrow(&mut self, state: State, known: &Cell<Bounds>, goal: Goal) -> Result<(), Error> {
        debug_assert!(state != State::NEXT, "searching plays moves");
        while let Some(threshold) = goal.next_test(known.get())? {
            let (board, topic, budget) = (&mut *self.board, self.topic, &mut self.budget);
            let shown = match self.measure {
                Measure::Points => {
                    let nodes = u64::MAX;
                    let shown = board.test(
                        topic,
                        Test {
                            state,
                            threshold,
                            nodes,
                        },
                        budget,
                    )?;
                    debug_assert!(shown.is_some_and(|shown| shown.settle(threshold).is_some()));
                    shown.unwrap_or(Bounds::ANY)
                }
                // A verdict is not found by tests alone, and they come in another order.
                measure @ Measure::Distance { .. } => {
                    let question = Question {
                        topic,
                        measure,
                        state,
                        known: known.get(),
                        goal,
                    };
                    self.schedule.take_turn(board, question, budget)?
                }
            };
            // A game that has been listed whole shows its verdicts only here.
            let remembered = self.board.remembered(self.topic, state, Purpose::Check);
            known.update(|known| known.intersect(shown).intersect(remembered));
        }
        Ok(())
    }

    /// What the game itself says of a state.
    pub(super) fn claimed(&self, state: State) -> Bounds {
        self.measure.claimed(self.board.rules(), state)
    }

    /// What is known of a state without searching.
    pub(crate) fn known(&self, state: State) -> Bounds {
        (self.claimed(state)).intersect(self.board.remembered(self.topic, state, Purpose::Answer))
    }

    /// Whether the value of any state is at least `threshold`.
    pub(crate) fn reaches(&mut self, state: State, threshold: Score) -> Result<bool, Error> {
        self.budget.tick()?;
        let known = Cell::new(self.known(state));
        self.narrow(state, &known, Goal::Reach(threshold))?;
        Ok(known.get().lower >= threshold)
    }

    /// Has the guard check the answer that `known` gives to a goal for any state.
    pub(super) fn confirm_answer(
        &mut self,
        state: State,
        known: Bounds,
        goal: Goal,
    ) -> Result<(), Error> {
        self.confirm(state, Some(goal.answer(known).into()))
    }

    /// Whether the guard has anything to check.
    pub(super) fn is_guarded(&mut self) -> bool {
        self.watch.wake_if_due(self.board.record(self.topic))
    }

    /// Has the guard check a range for a state, or with none, all that play from there can reach.
    pub(super) fn confirm(&mut self, state: State, range: Option<Range>) -> Result<(), Error> {
        let claim = Claim {
            topic: self.topic,
            measure: self.measure,
            state,
            range,
        };
        let beside = self.other_topics_bytes + self.schedule.bytes(self.board.rules());
        (self.watch).confirm(self.board, claim, beside, &mut self.budget)
    }

    /// Frees what an answer has made needless.
    pub(super) fn release(&mut self) {
        self.schedule.give_up(self.board, self.topic);
        self.board.release(self.topic);
    }
}
