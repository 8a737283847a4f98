//! Replaying a strategy by the rules. Nothing here comes from the search.
//!
//! Each claim is handed down with what the prover needs, and handed back with its *spare*: how
//! much more than that has been shown. A negative spare rejects the file.

use std::fmt::Display;

use super::claim::{Claim, Points, Trust, Turn};
use super::error::{Error, Reason, quote};
use super::lines::Lines;
use super::named_moves::NamedMoves;
use super::names::List;
use super::syntax::Record;
use crate::game::Game;
use crate::limits::Budget;

/// A position with moves that the file has reached. Its index is its number.
#[derive(Clone)]
pub(super) struct Position<S, M> {
    pub(super) state: S,
    pub(super) turn: Turn,
    /// The least that the prover gets from here. While it is open, that is only claimed.
    pub(super) floor: Points,
    /// How many positions closed before it, or `None` while it is open.
    pub(super) closed: Option<u32>,
    /// The prover's move.
    pub(super) reply: Option<M>,
}

/// An open position.
struct Frame {
    number: usize,
    /// The least spare of its moves so far.
    spare: Points,
    list: List,
}

pub(super) struct Replay<'a, 'f, G: Game> {
    game: &'a G,
    trust: Trust,
    lines: &'a mut Lines<'f>,
    budget: Budget<'a>,
    positions: Vec<Position<G::State, G::Move>>,
    closed: u32,
    frames: Vec<Frame>,
    lists: NamedMoves<G::Move>,
}

impl<'a, 'f, G: Game<Move: Display>> Replay<'a, 'f, G> {
    pub(super) fn new(
        game: &'a G,
        trust: Trust,
        lines: &'a mut Lines<'f>,
        budget: Budget<'a>,
    ) -> Self {
        Self {
            game,
            trust,
            lines,
            budget,
            positions: Vec::new(),
            closed: 0,
            frames: Vec::new(),
            lists: NamedMoves::new(),
        }
    }

    pub(super) fn into_positions(self) -> Vec<Position<G::State, G::Move>> {
        self.positions
    }

    /// Reads the lines that prove `claim`.
    pub(super) fn verify(&mut self, claim: Claim<G::State>) -> Result<(), Error> {
        let mut pending = Some(claim);
        while pending.is_some() || !self.frames.is_empty() {
            let record = Record::read(self.lines, &mut self.budget)?;
            match (pending.take(), record) {
                (Some(claim), Record::Over) => self.pass_up(self.over(&claim)?),
                (Some(claim), Record::Bounds) => self.pass_up(self.bounds(&claim)?),
                (Some(claim), Record::Same(number)) => self.pass_up(self.same(&claim, number)?),
                (Some(claim), Record::Play) => {
                    self.open(claim, Turn::Prover)?;
                    pending = Some(self.follow()?);
                }
                (claim, Record::If | Record::Done) => {
                    if let Some(claim) = claim {
                        self.open(claim, Turn::Opponent)?;
                    }
                    match record {
                        Record::If => pending = Some(self.follow()?),
                        _ => self.done()?,
                    }
                }
                (None, _) => return Err(self.lines.expected("`if` or `done`")),
            }
        }
        Ok(())
    }

    fn over(&self, claim: &Claim<G::State>) -> Result<Points, Error> {
        match claim.turn.finished(self.game, &claim.state) {
            Some(score) => self.spare(claim, score),
            None => Err(self.lines.reject(Reason::NotOver)),
        }
    }

    fn bounds(&self, claim: &Claim<G::State>) -> Result<Points, Error> {
        if self.trust == Trust::Rules {
            return Err(self.lines.expected("a proof by the rules alone"));
        }
        let needed = claim.need;
        (claim.spare_by_bounds(self.game))
            .ok_or_else(|| self.lines.reject(Reason::NotBounded { needed }))
    }

    fn same(&self, claim: &Claim<G::State>, number: u64) -> Result<Points, Error> {
        let is_same = |earlier| self.trust.is_same(self.game, earlier, &claim.state);
        let index = usize::try_from(number).unwrap_or(usize::MAX);
        Err(self.lines.reject(match self.positions.get(index) {
            None => Reason::UnknownPosition { number },
            Some(earlier) if earlier.closed.is_none() => Reason::Circular { number },
            Some(earlier) if earlier.turn == claim.turn && is_same(&earlier.state) => {
                return self.spare(claim, earlier.floor);
            }
            Some(_) => Reason::OtherPosition { number },
        }))
    }

    fn spare(&self, claim: &Claim<G::State>, shown: Points) -> Result<Points, Error> {
        let needed = claim.need;
        if shown < needed {
            return Err(self.lines.reject(Reason::FallsShort { needed, shown }));
        }
        Ok(shown - needed)
    }

    /// Numbers the claim's position, in which the file takes it to be `turn`.
    fn open(&mut self, claim: Claim<G::State>, turn: Turn) -> Result<(), Error> {
        if claim.turn != turn {
            return Err(self.lines.reject(Reason::WrongTurn));
        }
        let number = self.positions.len();
        let list = (self.lists).open(self.game, &claim.state, number + 1, &mut self.budget)?;
        if self.lists.names.indexes(list).is_empty() {
            return Err(self.lines.reject(Reason::Over));
        }
        self.budget.room.weigh(&claim.state);
        self.budget.room.hold(number + 1)?;
        self.positions.push(Position {
            state: claim.state,
            turn,
            floor: claim.need,
            closed: None,
            reply: None,
        });
        self.frames.push(Frame {
            number,
            spare: Points::MAX,
            list,
        });
        Ok(())
    }

    /// Plays the move that the last line names, in the last open position.
    fn follow(&mut self) -> Result<Claim<G::State>, Error> {
        let Frame { number, list, .. } = self.frames[self.frames.len() - 1];
        let (position, text) = (&mut self.positions[number], self.lines.text());
        let found = if position.turn == Turn::Prover {
            self.lists.find_once(list, text, &mut self.budget)?
        } else {
            self.lists.name_all(list, &mut self.budget)?;
            self.lists.names.answer(list, text)
        };
        let mv = self.lists.get(found.map_err(|it| self.lines.reject(it))?);
        let step = self.game.play(&position.state, mv);
        if position.turn == Turn::Prover {
            position.reply = Some(mv.clone());
            self.lists.close(list);
        }
        Ok(Claim::after(position.turn, position.floor, step))
    }

    /// Closes the last open position, the opponent's, if no move of it is left unanswered.
    fn done(&mut self) -> Result<(), Error> {
        let mut frame = self.frames.pop().expect("a position is open");
        let position = &mut self.positions[frame.number];
        for index in self.lists.names.indexes(frame.list) {
            if self.lists.names.is_answered(index) {
                continue;
            }
            let mut spare = None;
            if self.trust == Trust::Hooks {
                self.budget.spend()?;
                let step = self.game.play(&position.state, self.lists.get(index));
                let claim = Claim::after(position.turn, position.floor, step);
                spare = claim.spare_by_bounds(self.game);
            }
            let Some(spare) = spare else {
                self.lists.name_all(frame.list, &mut self.budget)?;
                let name = quote(self.lists.names.name(index));
                return Err(self.lines.reject(Reason::MissingReply { name }));
            };
            frame.spare = frame.spare.min(spare);
        }
        position.close(frame.spare, &mut self.closed);
        self.lists.close(frame.list);
        self.pass_up(frame.spare);
        Ok(())
    }

    /// Hands the spare of a proved claim up the line. That closes the prover's positions, which
    /// need only one move, as far as the nearest of the opponent's.
    fn pass_up(&mut self, spare: Points) {
        while let Some(frame) = self.frames.last_mut() {
            let position = &mut self.positions[frame.number];
            if position.turn == Turn::Opponent {
                frame.spare = frame.spare.min(spare);
                return;
            }
            position.close(spare, &mut self.closed);
            self.frames.pop();
        }
    }
}

impl<S, M> Position<S, M> {
    fn close(&mut self, spare: Points, closed: &mut u32) {
        self.floor += spare;
        self.closed = Some(*closed);
        *closed += 1;
    }
}
