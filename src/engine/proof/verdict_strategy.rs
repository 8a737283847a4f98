//! Turning the solver's verdicts into strategies, and writing those.
//!
//! The solver only chooses the prover's moves. Every claim is followed by the rules to where it is
//! met outright or comes round, so a hook that has misled the solver ends in an error and not in a
//! bad file.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::fmt::Display;
use std::io::Write;

use foldhash::quality::FixedState;

use super::claim::Turn;
use super::error::Error;
use super::named_moves::{NamedMoves, Ranks};
use super::output::Output;
use super::verdict::{Need, Promise};
use crate::engine::Error::{KeyHidesLength, ScoringMove};
use crate::engine::search::{Mtd, VerdictSearch};
use crate::game::{Game, Score, Verdict};
use crate::limits::Task;

struct Position<S> {
    /// The most that is asked of it so far.
    need: Need<S>,
    /// The index of the prover's move.
    reply: usize,
    is_queued: bool,
    /// Its number in the file, once it has one.
    number: Option<u32>,
}

pub(super) struct VerdictStrategy<'a, 'p, G: Game> {
    mtd: &'a mut Mtd<'p, G, VerdictSearch<G>>,
    positions: Vec<Position<G::State>>,
    /// The index of each state's position, for each turn.
    indexes: [HashMap<G::State, u32, FixedState>; 2],
    /// Breadth first, a state is first met where it must last longest, and is not planned twice.
    queue: VecDeque<u32>,
    lists: NamedMoves<G::Move>,
}

impl<'a, 'p, G: Game<Move: Display>> VerdictStrategy<'a, 'p, G> {
    /// Plans both sides' strategies.
    pub(super) fn new(
        mtd: &'a mut Mtd<'p, G, VerdictSearch<G>>,
        start: &G::State,
        verdict: Verdict,
    ) -> Result<Self, Error> {
        // A state is in a map that may be doubling, and in an array.
        let item_bytes =
            size_of::<(G::State, u32)>() * 24 / 7 + 2 * size_of::<(Position<G::State>, u64)>();
        mtd.budget.room = mtd.budget.room.of(Task::Other, item_bytes);
        let mut plan = Self {
            mtd,
            positions: Vec::new(),
            indexes: Default::default(),
            queue: VecDeque::new(),
            lists: NamedMoves::new(Ranks::Followed),
        };
        for need in Need::of_verdict(verdict, start) {
            plan.ask(need)?;
        }
        while let Some(index) = plan.queue.pop_front() {
            plan.positions[index as usize].is_queued = false;
            let mut needs = plan.needs_after(index)?;
            if plan.positions[index as usize].need.turn == Turn::Prover {
                let reply = plan.choose(&needs)?;
                plan.positions[index as usize].reply = reply;
                needs = vec![needs.swap_remove(reply)];
            }
            needs.into_iter().try_for_each(|need| plan.ask(need))?;
        }
        Ok(plan)
    }

    /// Writes the positions that the strategies reach, numbered as they are first named.
    pub(super) fn write(
        mut self,
        start: &G::State,
        verdict: Verdict,
        out: &mut Output<'_>,
    ) -> Result<(), Error> {
        let mut order = Vec::new();
        for need in Need::of_verdict(verdict, start) {
            self.number(&need, &mut order);
        }
        let mut written = 0;
        while let Some(&index) = order.get(written) {
            let Position { need, reply, .. } = &self.positions[index as usize];
            writeln!(out.0, "position {written} {}", need.promise)?;
            let (turn, reply, budget) = (need.turn, *reply, &mut self.mtd.budget);
            let list = self.lists.open(self.mtd.game, &need.state, 0, budget)?;
            let moves = self.lists.indexes(list);
            for mv in moves.filter(|&mv| turn == Turn::Opponent || mv == reply) {
                let need = self.need_after(index, mv)?;
                match (turn, self.number(&need, &mut order)) {
                    (Turn::Prover, Some(number)) => write!(out.0, "play {number}")?,
                    (Turn::Prover, None) => write!(out.0, "play -")?,
                    (Turn::Opponent, Some(number)) => write!(out.0, "if {number}")?,
                    (Turn::Opponent, None) => continue,
                }
                out.text(" ", self.lists.own_name(list, mv, &mut self.mtd.budget)?)?;
            }
            self.lists.close(list);
            written += 1;
        }
        Ok(())
    }

    /// The number in the file of the position that meets `need`, unless it is met outright.
    fn number(&mut self, need: &Need<G::State>, order: &mut Vec<u32>) -> Option<u32> {
        let index = self.index(need)?;
        if need.is_met_outright(self.mtd.game) {
            return None;
        }
        let number = &mut self.positions[index as usize].number;
        order.extend(number.is_none().then_some(index));
        Some(*number.get_or_insert(order.len() as u32 - 1))
    }

    fn index(&self, need: &Need<G::State>) -> Option<u32> {
        self.indexes[need.turn as usize].get(&need.state).copied()
    }

    fn is_planned(&self, need: &Need<G::State>) -> bool {
        (self.index(need))
            .is_some_and(|index| self.positions[index as usize].need.promise >= need.promise)
    }

    /// Sees to it that `need` will be met.
    fn ask(&mut self, mut need: Need<G::State>) -> Result<(), Error> {
        if self.is_planned(&need) {
            return Ok(());
        }
        match Promise::outright(self.mtd.game, &need.state, need.turn) {
            shown if shown >= Some(need.promise) => return Ok(()),
            Some(Promise::Lasts(_)) if need.promise != Promise::Wins(Reverse(0)) => {}
            _ => return Err(KeyHidesLength.into()),
        }
        // A win is claimed as fast as is known, which later needs will seldom pass.
        if let (Promise::Wins(_), Verdict::Win(moves @ 1..)) =
            (need.promise, Verdict::at_distance(self.assured(&need)))
        {
            need.promise = need.promise.max(Promise::Wins(Reverse(moves)));
        }
        let count = self.positions.len();
        self.mtd.budget.room.weigh(&need.state);
        self.mtd.budget.room.hold(count + 1)?;
        let indexes = &mut self.indexes[need.turn as usize];
        let index = *indexes.entry(need.state.clone()).or_insert(count as u32);
        let position = Position {
            need,
            reply: 0,
            is_queued: true,
            number: None,
        };
        if (self.positions.get(index as usize)).is_none_or(|earlier| !earlier.is_queued) {
            self.queue.push_back(index);
        }
        match self.positions.get_mut(index as usize) {
            Some(earlier) => *earlier = position,
            None => self.positions.push(position),
        }
        Ok(())
    }

    /// What a position needs after each of its moves.
    fn needs_after(&mut self, index: u32) -> Result<Vec<Need<G::State>>, Error> {
        let state = &self.positions[index as usize].need.state;
        let (held, budget) = (self.positions.len(), &mut self.mtd.budget);
        let list = self.lists.open(self.mtd.game, state, held, budget)?;
        let moves = self.lists.indexes(list);
        let needs = moves.map(|mv| self.need_after(index, mv)).collect();
        self.lists.close(list);
        needs
    }

    fn need_after(&mut self, index: u32, mv: usize) -> Result<Need<G::State>, Error> {
        self.mtd.budget.spend()?;
        let need = &self.positions[index as usize].need;
        let step = self.mtd.game.play(&need.state, self.lists.get(mv));
        match step.gain() {
            0 => Ok(Need::after(need.turn, need.promise, step)),
            _ => Err(ScoringMove.into()),
        }
    }

    /// The index of a need that can be met. Best is one that adds nothing to the proof. Next is the
    /// one that the solver knows to be best, and only then does it search.
    fn choose(&mut self, needs: &[Need<G::State>]) -> Result<usize, Error> {
        let is_free =
            |need: &Need<G::State>| self.is_planned(need) || need.is_met_outright(self.mtd.game);
        if let Some(index) = needs.iter().position(is_free) {
            return Ok(index);
        }
        let assured = needs.iter().map(|need| Reverse(self.assured(need)));
        if let Some((Reverse(best), index)) = assured.zip(0..).min()
            && best >= least_value(needs[index].promise)
        {
            return Ok(index);
        }
        for (index, need) in needs.iter().enumerate() {
            let threshold = match need.turn {
                Turn::Prover => least_value(need.promise),
                Turn::Opponent => 1 - least_value(need.promise),
            };
            if self.mtd.reaches(&need.state, threshold)? == (need.turn == Turn::Prover) {
                return Ok(index);
            }
        }
        Err(KeyHidesLength.into())
    }

    /// The least that the solver knows a state to be worth to the prover, as a distance to mate.
    fn assured(&self, need: &Need<G::State>) -> Score {
        let known = (self.mtd).known(&need.state, &self.mtd.game.key(&need.state));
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
