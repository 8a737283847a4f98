//! Turning the solver's verdicts into strategies, and writing those.
//!
//! The solver only chooses the prover's moves. Every claim is followed by the rules to where it is
//! met outright or comes round, so a hook that has misled the solver ends in an error and not in a
//! bad file.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::io::Write;
use std::ops::Range;

use super::claim::Turn;
use super::desk::Desk;
use super::error::Error;
use super::output::Output;
use super::verdict::{Need, Promise};
use crate::engine::Error::{KeyHidesLength, ScoringMove};
use crate::engine::numbered::{Identity, State};
use crate::engine::search::Mtd;
use crate::engine::search::places::{FIRST_PROOF_REGISTER, PROOF_MOVES};
use crate::game::{Score, Verdict};

#[derive(Clone, Copy)]
struct Position {
    /// The most that is asked of it so far.
    need: Need<State>,
    /// The index of the prover's move.
    reply: usize,
    is_queued: bool,
    /// Its number in the file, once it has one.
    number: Option<u32>,
}

pub(super) struct VerdictStrategy<'a, 'p> {
    /// It numbers each position by its index in `positions`.
    desk: Desk<'a, 'p>,
    verdict: Verdict,
    positions: Vec<Position>,
    /// Breadth first, a state is first met where it must last longest, and is not planned twice.
    queue: VecDeque<u32>,
}

impl<'a, 'p> VerdictStrategy<'a, 'p> {
    /// Plans both sides' strategies from the root.
    pub(super) fn new(mtd: &'a mut Mtd<'p>, verdict: Verdict) -> Result<Self, Error> {
        let root = mtd.root();
        let mut plan = Self {
            desk: Desk::new(mtd, Identity::WholeState, size_of::<(Position, u64)>()),
            verdict,
            positions: Vec::new(),
            queue: VecDeque::new(),
        };
        for need in Need::of_verdict(verdict, &root) {
            plan.ask(need)?;
        }
        while let Some(index) = plan.queue.pop_front() {
            plan.plan(index as usize)?;
        }
        Ok(plan)
    }

    /// Asks for what a position needs: after one of the prover's moves, or after all of the opponent's.
    fn plan(&mut self, index: usize) -> Result<(), Error> {
        self.positions[index].is_queued = false;
        let need = self.positions[index].need;
        let list = self.desk.open(need.state, self.positions.len())?;
        let moves = self.desk.names.indexes(list);
        if need.turn == Turn::Prover {
            let reply = self.choose(need, moves)?;
            self.positions[index].reply = reply;
            let next = self.replay(need, reply)?;
            self.ask(next)?;
        } else {
            for mv in moves {
                let next = self.after(need, mv)?;
                self.ask(next)?;
            }
        }
        self.desk.close(list);
        Ok(())
    }

    /// Writes the positions that the strategies reach, numbered as they are first named.
    pub(super) fn write(mut self, out: &mut Output<'_>) -> Result<(), Error> {
        let mut order = Vec::new();
        for need in Need::of_verdict(self.verdict, &self.desk.mtd.root()) {
            self.number(need, &mut order);
        }
        let mut written = 0;
        while let Some(&index) = order.get(written) {
            let Position { need, reply, .. } = self.positions[index as usize];
            writeln!(out.0, "position {written} {}", need.promise)?;
            let list = self.desk.open(need.state, 0)?;
            let moves = self.desk.names.indexes(list);
            for mv in moves.filter(|&mv| need.turn == Turn::Opponent || mv == reply) {
                let next = self.after(need, mv)?;
                match (need.turn, self.number(next, &mut order)) {
                    (Turn::Prover, Some(number)) => write!(out.0, "play {number}")?,
                    (Turn::Prover, None) => write!(out.0, "play -")?,
                    (Turn::Opponent, Some(number)) => write!(out.0, "if {number}")?,
                    (Turn::Opponent, None) => continue,
                }
                out.text(" ", self.desk.own_name(list, mv)?)?;
            }
            self.desk.close(list);
            written += 1;
        }
        Ok(())
    }

    /// The number in the file of the position that meets `need`, unless it is met outright.
    fn number(&mut self, need: Need<State>, order: &mut Vec<u32>) -> Option<u32> {
        let index = self.desk.number(need.state, need.turn)?;
        if self.outright(need) >= Some(need.promise) {
            return None;
        }
        let number = &mut self.positions[index as usize].number;
        order.extend(number.is_none().then_some(index));
        Some(*number.get_or_insert(order.len() as u32 - 1))
    }

    /// What the state of a need bears out with no move played.
    fn outright(&mut self, need: Need<State>) -> Option<Promise> {
        let ending = self.desk.rules().ending(need.state);
        Promise::of_ending(ending.map(|score| need.turn.points(score)))
    }

    fn is_planned(&self, need: Need<State>, index: Option<u32>) -> bool {
        index.is_some_and(|index| self.positions[index as usize].need.promise >= need.promise)
    }

    /// Sees to it that `need` will be met.
    fn ask(&mut self, mut need: Need<State>) -> Result<(), Error> {
        let earlier = self.desk.number(need.state, need.turn);
        if self.is_planned(need, earlier) {
            return Ok(());
        }
        match self.outright(need) {
            shown if shown >= Some(need.promise) => return Ok(()),
            Some(Promise::Lasts(_)) if need.promise != Promise::Wins(Reverse(0)) => {}
            _ => return Err(KeyHidesLength.into()),
        }
        // A win is claimed as fast as is known, which later needs will seldom pass.
        if let (Promise::Wins(_), Verdict::Win(moves @ 1..)) =
            (need.promise, Verdict::at_distance(self.assured(need)))
        {
            need.promise = need.promise.max(Promise::Wins(Reverse(moves)));
        }
        let index = earlier.map_or(self.positions.len(), |index| index as usize);
        need.state = self.desk.keep(need.state, need.turn, index)?;
        let position = Position {
            need,
            reply: 0,
            is_queued: true,
            number: None,
        };
        if (self.positions.get(index)).is_none_or(|earlier| !earlier.is_queued) {
            self.queue.push_back(index as u32);
        }
        match self.positions.get_mut(index) {
            Some(earlier) => *earlier = position,
            None => self.positions.push(position),
        }
        Ok(())
    }

    /// What must hold after one of the moves of a position.
    fn after(&mut self, need: Need<State>, mv: usize) -> Result<Need<State>, Error> {
        self.desk.mtd.budget.spend()?;
        self.replay(need, mv)
    }

    /// As [`after`](Self::after), for a move that has been paid for.
    fn replay(&mut self, need: Need<State>, mv: usize) -> Result<Need<State>, Error> {
        self.desk.mtd.budget.tick()?;
        let step = self.desk.play(need.state, PROOF_MOVES.at(mv));
        match step.gain() {
            0 => Ok(Need::after(need.turn, need.promise, step)),
            _ => Err(ScoringMove.into()),
        }
    }

    /// A move that meets a need of the prover's. Best is one that adds nothing to the proof. Next is
    /// the one that the solver knows to be best, and only then does it search.
    fn choose(&mut self, need: Need<State>, moves: Range<usize>) -> Result<usize, Error> {
        for mv in moves.clone() {
            let next = self.after(need, mv)?;
            let earlier = self.desk.number(next.state, next.turn);
            if self.is_planned(next, earlier) || self.outright(next) >= Some(next.promise) {
                return Ok(mv);
            }
        }
        let (mut best, mut most) = (None, Score::MIN);
        for mv in moves.clone() {
            let next = self.replay(need, mv)?;
            let assured = self.assured(next);
            if assured > most && assured >= least_value(next.promise) {
                best = Some(mv);
                most = assured;
            }
        }
        match best {
            Some(mv) => Ok(mv),
            None => self.search(need, moves),
        }
    }

    fn search(&mut self, need: Need<State>, moves: Range<usize>) -> Result<usize, Error> {
        for mv in moves {
            let next = self.replay(need, mv)?;
            let threshold = match next.turn {
                Turn::Prover => least_value(next.promise),
                Turn::Opponent => 1 - least_value(next.promise),
            };
            self.desk.rules().hold(next.state, FIRST_PROOF_REGISTER);
            let reaches = self
                .desk
                .mtd
                .reaches(State::Held(FIRST_PROOF_REGISTER), threshold)?;
            if reaches == (next.turn == Turn::Prover) {
                return Ok(mv);
            }
        }
        Err(KeyHidesLength.into())
    }

    /// The least that the solver knows a state to be worth to the prover, as a distance to mate.
    fn assured(&self, need: Need<State>) -> Score {
        let known = self.desk.mtd.known(need.state);
        match need.turn {
            Turn::Prover => known.lower,
            Turn::Opponent => -known.upper,
        }
    }
}

/// The least value, as a distance to mate, that bears out a promise.
fn least_value(promise: Promise) -> Score {
    match promise {
        Promise::Lasts(moves) => Verdict::Loss(moves).distance() + 1,
        Promise::LastsForever => Verdict::Draw.distance(),
        Promise::Wins(Reverse(moves)) => Verdict::Win(moves).distance(),
    }
}
