//! Turning the solver's verdicts into strategies, and writing those.
//!
//! The solver only chooses the prover's moves. Every claim is followed by the rules to where it is
//! met outright or comes round, so a hook that has misled the solver ends in an error and not in a
//! bad file.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::fmt::Display;
use std::hash::Hash;
use std::io::Write;

use foldhash::quality::FixedState;

use super::claim::Turn;
use super::error::{Error, quote};
use super::menus::{Menus, Ranks};
use super::output::Output;
use super::verdict::{Claim, Need};
use crate::engine::Error::{KeyHidesLength, ScoringMove};
use crate::engine::search::{Goal, Judge, Lengths, Prover};
use crate::game::{Game, Score, Verdict};

struct Position<S> {
    /// The most that is asked of it so far.
    need: Need<S>,
    /// The index of the prover's move.
    reply: usize,
    is_queued: bool,
    /// Its number in the file, once it has one.
    number: Option<u32>,
}

pub(super) struct Plan<'a, 'p, G: Game> {
    prover: &'a mut Prover<'p, G, Judge<G>>,
    positions: Vec<Position<G::State>>,
    /// The index of each state's position, for each turn.
    indexes: [HashMap<G::State, u32, FixedState>; 2],
    /// Breadth first, a state is first met where it must last longest, and is not planned twice.
    queue: VecDeque<u32>,
    menus: Menus<G::Move>,
}

impl<'a, 'p, G: Game<State: Eq + Hash, Move: Display>> Plan<'a, 'p, G> {
    /// Plans both sides' strategies.
    pub(super) fn new(
        prover: &'a mut Prover<'p, G, Judge<G>>,
        start: &G::State,
        verdict: Verdict,
    ) -> Result<Self, Error> {
        let mut plan = Self {
            prover,
            positions: Vec::new(),
            indexes: Default::default(),
            queue: VecDeque::new(),
            menus: Menus::new(Ranks::Followed),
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
            writeln!(out.0, "position {written} {}", need.claim)?;
            let (turn, reply, budget) = (need.turn, *reply, &mut self.prover.budget);
            let menu = (self.menus).open(self.prover.game, &need.state, 0, budget)?;
            self.menus.name_all(menu, budget)?;
            let moves = self.menus.indexes(menu);
            for mv in moves.filter(|&mv| turn == Turn::Opponent || mv == reply) {
                let need = self.need_after(index, mv)?;
                match (turn, self.number(&need, &mut order)) {
                    (Turn::Prover, Some(number)) => write!(out.0, "play {number}")?,
                    (Turn::Prover, None) => write!(out.0, "play -")?,
                    (Turn::Opponent, Some(number)) => write!(out.0, "if {number}")?,
                    (Turn::Opponent, None) => continue,
                }
                let name = self.menus.name(mv);
                (self.menus.find(menu, name))
                    .map_err(|_| Error::SharedName { name: quote(name) })?;
                out.text(" ", name)?;
            }
            self.menus.close(menu);
            written += 1;
        }
        Ok(())
    }

    /// The number in the file of the position that meets `need`, unless it is met outright.
    fn number(&mut self, need: &Need<G::State>, order: &mut Vec<u32>) -> Option<u32> {
        let index = self
            .index(need)
            .filter(|_| !need.is_met_outright(self.prover.game))?;
        Some(
            *self.positions[index as usize]
                .number
                .get_or_insert_with(|| {
                    order.push(index);
                    order.len() as u32 - 1
                }),
        )
    }

    fn index(&self, need: &Need<G::State>) -> Option<u32> {
        self.indexes[need.turn as usize].get(&need.state).copied()
    }

    fn is_planned(&self, need: &Need<G::State>) -> bool {
        (self.index(need))
            .is_some_and(|index| self.positions[index as usize].need.claim >= need.claim)
    }

    /// Sees to it that `need` will be met.
    fn ask(&mut self, mut need: Need<G::State>) -> Result<(), Error> {
        if self.is_planned(&need) {
            return Ok(());
        }
        match Claim::outright(self.prover.game, &need.state, need.turn) {
            shown if shown >= Some(need.claim) => return Ok(()),
            Some(Claim::Lasts(_)) if need.claim != Claim::Wins(Reverse(0)) => {}
            _ => return Err(KeyHidesLength.into()),
        }
        // A win is claimed as fast as is known, which later needs will seldom pass.
        if let (Claim::Wins(_), Verdict::Win(moves @ 1..)) =
            (need.claim, Lengths::verdict(self.assured(&need)))
        {
            need.claim = need.claim.max(Claim::Wins(Reverse(moves)));
        }
        let count = self.positions.len();
        self.prover.budget.hold(count + 1)?;
        let indexes = &mut self.indexes[need.turn as usize];
        if indexes.try_reserve(1).is_err() || self.positions.try_reserve(1).is_err() {
            return Err(self.prover.budget.too_large().into());
        }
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
        let (state, held) = (
            &self.positions[index as usize].need.state,
            self.positions.len(),
        );
        let menu = (self.menus).open(self.prover.game, state, held, &mut self.prover.budget)?;
        let needs = (self
            .menus
            .indexes(menu)
            .map(|mv| self.need_after(index, mv)))
        .collect();
        self.menus.close(menu);
        needs
    }

    fn need_after(&mut self, index: u32, mv: usize) -> Result<Need<G::State>, Error> {
        self.prover.budget.spend()?;
        let need = &self.positions[index as usize].need;
        let step = self.prover.game.play(&need.state, self.menus.get(mv));
        match step.gain() {
            0 => Ok(Need::after(need.turn, need.claim, step)),
            _ => Err(ScoringMove.into()),
        }
    }

    /// The index of a need that can be met. Best is one that adds nothing to the proof. Next is the
    /// one that the solver knows to be best, and only then does it search.
    fn choose(&mut self, needs: &[Need<G::State>]) -> Result<usize, Error> {
        let is_free =
            |need: &Need<G::State>| self.is_planned(need) || need.is_met_outright(self.prover.game);
        if let Some(index) = needs.iter().position(is_free) {
            return Ok(index);
        }
        let assured = needs.iter().map(|need| Reverse(self.assured(need)));
        if let Some((Reverse(best), index)) = assured.zip(0..).min()
            && best >= least_value(needs[index].claim)
        {
            return Ok(index);
        }
        for (index, need) in needs.iter().enumerate() {
            let threshold = match need.turn {
                Turn::Prover => least_value(need.claim),
                Turn::Opponent => 1 - least_value(need.claim),
            };
            self.prover.budget.tick()?;
            let key = self.prover.game.key(&need.state);
            let mut known = self.prover.known(&need.state, &key);
            (self.prover).narrow(
                &need.state,
                &key,
                &mut known,
                Goal::Reach(threshold),
                |_| {},
            )?;
            if (known.lower >= threshold) == (need.turn == Turn::Prover) {
                return Ok(index);
            }
        }
        Err(KeyHidesLength.into())
    }

    /// The least that the solver knows a state to be worth to the prover, in [`Lengths`].
    fn assured(&self, need: &Need<G::State>) -> Score {
        let known = (self.prover).known(&need.state, &self.prover.game.key(&need.state));
        match need.turn {
            Turn::Prover => known.lower,
            Turn::Opponent => -known.upper,
        }
    }
}

/// The least value, in [`Lengths`], that bears out a claim.
fn least_value(claim: Claim) -> Score {
    match claim {
        Claim::Lasts(moves) => Lengths::value(Verdict::Loss(moves)) + 1,
        Claim::LastsForever => Lengths::value(Verdict::Draw),
        Claim::Wins(Reverse(moves)) => Lengths::value(Verdict::Win(moves)),
    }
}
