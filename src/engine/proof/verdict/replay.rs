//! Checking a proof of a verdict by the rules. Nothing here comes from the search.
//!
//! The file is a list of positions, each with a claim and the moves that bear it out. A move must
//! lead to a claim for one move fewer. So a cycle cannot prove a win, whose count would have to
//! fall for ever, but may prove that the prover lasts forever.

use std::cmp::Reverse;
use std::fmt::Display;

use super::super::claim::Turn;
use super::super::error::{Error, Reason, quote};
use super::super::lines::{Lines, number, split};
use super::super::named_moves::NamedMoves;
use super::promise::{Need, Promise};
use crate::game::{Game, Verdict};
use crate::limits::Budget;

/// A position that the file has named. Its index is its number.
#[derive(Clone)]
pub(super) struct Position<G: Game> {
    pub(super) state: G::State,
    pub(super) turn: Turn,
    /// Until its own lines come, this is the most that has been asked of it.
    pub(super) promise: Promise,
    pub(super) reply: Option<G::Move>,
}

struct Replay<'a, 'f, G: Game> {
    game: &'a G,
    lines: &'a mut Lines<'f>,
    budget: Budget<'a>,
    positions: Vec<Position<G>>,
    /// The number of the position whose lines are being read.
    current: usize,
    lists: NamedMoves<G::Move>,
}

/// Reads from the `verdict` line to the end, and returns what has been proved.
pub(super) fn replay<G: Game<Move: Display>>(
    game: &G,
    start: &G::State,
    lines: &mut Lines<'_>,
    budget: Budget<'_>,
) -> Result<(Verdict, Vec<Position<G>>), Error> {
    let verdict = match (lines.words().0, split(lines.words().1)) {
        (b"verdict", (b"win", moves)) => number(moves).map(Verdict::Win),
        (b"verdict", (b"loss", moves)) => number(moves).map(Verdict::Loss),
        (b"verdict", (b"draw", b"")) => Some(Verdict::Draw),
        _ => None,
    };
    let expected = "`verdict win N`, `verdict loss N` or `verdict draw`";
    let verdict = verdict.ok_or_else(|| lines.expected(expected))?;
    let mut replay = Replay {
        game,
        lines,
        budget,
        positions: Vec::new(),
        current: 0,
        lists: NamedMoves::new(),
    };
    for need in Need::of_verdict(verdict, start).filter(|need| !need.is_met_outright(game)) {
        replay.add(need)?;
    }
    replay.lines.next(&mut replay.budget)?;
    while replay.current < replay.positions.len() {
        replay.read_claim()?;
        replay.read_moves()?;
        replay.current += 1;
    }
    replay.lines.finish()?;
    Ok((verdict, replay.positions))
}

impl<G: Game<Move: Display>> Replay<'_, '_, G> {
    /// Takes the last line as the heading of the current position.
    fn read_claim(&mut self) -> Result<(), Error> {
        let (keyword, rest) = self.lines.words();
        let (given, rest) = split(rest);
        if keyword == b"end" {
            let number = self.current as u64;
            return Err(self.lines.reject(Reason::MissingPosition { number }));
        }
        if keyword != b"position" || number(given) != Some(self.current) {
            return Err(self.lines.expected("`position` and the next number"));
        }
        let moves = |word| number::<u32>(word).filter(|&moves| moves > 0);
        let promise = match split(rest) {
            (b"win", word) => moves(word).map(Reverse).map(Promise::Wins),
            (b"last", b"forever") => Some(Promise::LastsForever),
            (b"last", word) => moves(word).map(Promise::Lasts),
            _ => None,
        };
        let expected = "`win N`, `last N` or `last forever`, with N at least 1";
        let promise = promise.ok_or_else(|| self.lines.expected(expected))?;
        let needed = std::mem::replace(&mut self.positions[self.current].promise, promise);
        self.require(promise >= needed, needed)
    }

    /// Reads the moves of the current position, and the line after them.
    fn read_moves(&mut self) -> Result<(), Error> {
        let (position, held) = (&self.positions[self.current], self.positions.len());
        let list = (self.lists).open(self.game, &position.state, held, &mut self.budget)?;
        let (turn, moves) = (position.turn, self.lists.names.indexes(list));
        if moves.is_empty() {
            return Err(self.lines.reject(Reason::Over));
        }
        self.lists.name_all(list, &mut self.budget)?;
        self.lines.next(&mut self.budget)?;
        while let (keyword @ (b"play" | b"if"), rest) = self.lines.words() {
            if (keyword == b"play") != (turn == Turn::Prover) {
                return Err(self.lines.reject(Reason::WrongTurn));
            }
            let target = match split(rest).0 {
                b"-" => None,
                word => Some(number(word).ok_or_else(|| self.lines.expected("a number or `-`"))?),
            };
            self.lines.unescape(2)?;
            let found = self.lists.names.answer(list, self.lines.text());
            let index = found.map_err(|reason| self.lines.reject(reason))?;
            let need = self.play(index)?;
            self.meet(need, target)?;
            self.lines.next(&mut self.budget)?;
            if turn == Turn::Prover {
                self.positions[self.current].reply = Some(self.lists.get(index).clone());
                self.lists.close(list);
                return Ok(());
            }
        }
        if turn == Turn::Prover {
            return Err(self.lines.expected("`play`"));
        }
        for index in moves.filter(|&index| !self.lists.names.is_answered(index)) {
            self.budget.spend()?;
            if !self.play(index)?.is_met_outright(self.game) {
                let name = quote(self.lists.names.name(index));
                return Err(self.lines.reject(Reason::MissingReply { name }));
            }
        }
        self.lists.close(list);
        Ok(())
    }

    /// What the current position needs after one of its moves.
    fn play(&self, index: usize) -> Result<Need<G::State>, Error> {
        let position = &self.positions[self.current];
        let step = self.game.play(&position.state, self.lists.get(index));
        match step.gain() {
            0 => Ok(Need::after(position.turn, position.promise, step)),
            _ => Err(self.lines.reject(Reason::ScoringMove)),
        }
    }

    /// Has `need` met outright, or by the position with this number, which may be the next new one.
    fn meet(&mut self, need: Need<G::State>, number: Option<u64>) -> Result<(), Error> {
        let Some(number) = number else {
            return self.require(need.is_met_outright(self.game), need.promise);
        };
        let index = usize::try_from(number).unwrap_or(usize::MAX);
        if index == self.positions.len() {
            return self.add(need);
        }
        let Some(position) = self.positions.get_mut(index) else {
            return Err(self.lines.reject(Reason::UnknownPosition { number }));
        };
        if position.turn != need.turn || position.state != need.state {
            return Err(self.lines.reject(Reason::OtherPosition { number }));
        }
        if index > self.current {
            position.promise = position.promise.max(need.promise);
        }
        let is_met = position.promise >= need.promise;
        self.require(is_met, need.promise)
    }

    fn add(&mut self, need: Need<G::State>) -> Result<(), Error> {
        self.budget.room.weigh(&need.state);
        self.budget.room.hold(self.positions.len() + 1)?;
        self.positions.push(Position {
            state: need.state,
            turn: need.turn,
            promise: need.promise,
            reply: None,
        });
        Ok(())
    }

    fn require(&self, is_met: bool, needed: Promise) -> Result<(), Error> {
        if is_met {
            return Ok(());
        }
        let needed = match needed {
            Promise::Wins(Reverse(moves)) => format!("win within {moves} moves"),
            Promise::Lasts(moves) => format!("last {moves} moves"),
            Promise::LastsForever => needed.to_string(),
        };
        Err(self.lines.reject(Reason::Unproved { needed }))
    }
}
