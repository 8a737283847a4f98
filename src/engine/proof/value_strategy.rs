//! Turning the solver's answers into a strategy, depth first and on its own stack.
//!
//! The solver only chooses the prover's moves. Every floor is worked out again as the checker will
//! work it out, so a hook that has misled the solver ends in an error and not in a bad file.

use std::io::{self, Write};

use super::claim::{Claim, Points, Statement, Trust, Turn};
use super::desk::Desk;
use super::error::Error;
use super::names::List;
use super::output::Output;
use crate::engine::Error::{Cycle, Inconsistent};
use crate::engine::move_lists::Selection;
use crate::engine::numbered::{Identity, Move, Register, State};
use crate::engine::search::Mtd;
use crate::engine::search::places::{
    FIRST_PROOF_REGISTER, PROOF_CANDIDATES, PROOF_MOVES, PROOF_OPENING,
};
use crate::game::{LOWEST_THRESHOLD, Score};

/// An open position.
#[derive(Clone, Copy)]
struct Frame {
    claim: Claim<State>,
    number: usize,
    /// The least that its moves so far have passed their needs by.
    spare: Points,
    list: List,
    /// The index in the list of the opponent's next move.
    next: usize,
}

/// Grounds for the prover to choose a move, the best first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Grounds {
    /// The proof of what follows it is already written.
    Proved,
    Known,
    /// It ends the game. A search that learns sees that at a glance, and puts nothing in the table.
    Final,
    Searched,
}

pub(super) struct ValueStrategy<'a, 'p, 'o> {
    desk: Desk<'a, 'p>,
    trust: Trust,
    out: &'a mut Output<'o>,
    /// What the prover gets from each numbered position, or [`OPEN`]. The latest number of a position
    /// has its highest floor.
    floors: Vec<Points>,
    frames: Vec<Frame>,
    name: String,
    opening: Option<Move>,
}

/// The floor of a position whose proof is under way. It meets no need.
const OPEN: Points = Points::MIN;

impl<'a, 'p, 'o> ValueStrategy<'a, 'p, 'o> {
    pub(super) fn new(mtd: &'a mut Mtd<'p>, trust: Trust, out: &'a mut Output<'o>) -> Self {
        let identity = match trust {
            Trust::Rules => Identity::WholeState,
            Trust::Hooks => Identity::Key,
        };
        Self {
            desk: Desk::new(mtd, identity, size_of::<(Frame, Points)>()),
            trust,
            out,
            floors: Vec::new(),
            frames: Vec::new(),
            name: String::new(),
            opening: None,
        }
    }

    /// Writes a strategy for each claim of a statement about the root. Returns the prover's move from
    /// there, if it has one.
    pub(super) fn prove(mut self, statement: Statement) -> Result<Option<Move>, Error> {
        for claim in statement.claims(&self.desk.mtd.root()) {
            let mut pending = Some(claim);
            while pending.is_some() || !self.frames.is_empty() {
                pending = match pending {
                    Some(claim) => self.enter(claim)?,
                    None => match self.next_threat()? {
                        Some(claim) => self.enter_beyond_bounds(claim)?,
                        None => None,
                    },
                };
            }
        }
        Ok(self.opening)
    }

    /// Writes the first line for a claim, unless the opponent is to choose among moves. Returns
    /// the claim that follows the prover's move, if there is one.
    fn enter(&mut self, claim: Claim<State>) -> Result<Option<Claim<State>>, Error> {
        let Some(spare) = self.spare_by_bounds(claim) else {
            return self.enter_beyond_bounds(claim);
        };
        self.desk.mtd.budget.spend()?;
        self.out.0.write_all(b"bounds\n")?;
        self.pass_up(spare);
        Ok(None)
    }

    /// As [`enter`](Self::enter), for a claim that the game's bounds do not settle.
    fn enter_beyond_bounds(&mut self, claim: Claim<State>) -> Result<Option<Claim<State>>, Error> {
        self.desk.mtd.budget.spend()?;
        if let Some(earlier) = self.desk.number(claim.state, claim.turn) {
            let floor = self.floors[earlier as usize];
            if floor == OPEN {
                return Err(Cycle.into());
            }
            if floor >= claim.need {
                writeln!(self.out.0, "same {earlier}")?;
                self.pass_up(floor - claim.need);
                return Ok(None);
            }
        }
        let number = self.floors.len();
        let list = self.desk.open(claim.state, number + 1)?;
        if self.desk.names.indexes(list).is_empty() {
            let final_score = self.desk.rules().final_score(claim.state);
            let spare = claim.turn.points(final_score) - claim.need;
            if spare < 0 {
                return Err(Inconsistent.into());
            }
            self.out.0.write_all(b"over\n")?;
            self.pass_up(spare);
            return Ok(None);
        }
        self.desk.keep(claim.state, claim.turn, number)?;
        self.floors.push(OPEN);
        // The state that is kept may be a twin of this one, with other moves.
        let claim = self.hold(claim, self.frames.len());
        let next = match claim.turn {
            Turn::Prover => Some(self.play(claim, list)?),
            Turn::Opponent => None,
        };
        self.frames.push(Frame {
            claim,
            number,
            spare: Points::MAX,
            list,
            next: list.first,
        });
        Ok(next)
    }

    /// Puts the state of a claim in the register for this depth of the line.
    fn hold(&mut self, claim: Claim<State>, depth: usize) -> Claim<State> {
        let register = Register(FIRST_PROOF_REGISTER.0 + depth as u32);
        self.desk.rules().hold(claim.state, register);
        Claim {
            state: State::Held(register),
            ..claim
        }
    }

    /// Writes the opponent's next move that needs an answer and returns its claim, or closes the
    /// position.
    fn next_threat(&mut self) -> Result<Option<Claim<State>>, Error> {
        let top = self.frames.len() - 1;
        let Frame {
            claim, list, next, ..
        } = self.frames[top];
        for index in next..self.desk.names.indexes(list).end {
            let claim = self.after(claim, PROOF_MOVES.at(index));
            let Some(spare) = self.spare_by_bounds(claim) else {
                self.frames[top].next = index + 1;
                self.out.text("if ", self.desk.own_name(list, index)?)?;
                return Ok(Some(claim));
            };
            self.desk.mtd.budget.spend()?;
            self.frames[top].spare = self.frames[top].spare.min(spare);
        }
        self.out.0.write_all(b"done\n")?;
        self.desk.close(list);
        let frame = self.frames.remove(top);
        self.floors[frame.number] = frame.claim.need + frame.spare;
        self.pass_up(frame.spare);
        Ok(None)
    }

    /// Hands a spare up the line, closing the prover's positions on the way.
    fn pass_up(&mut self, spare: Points) {
        while let Some(frame) = self.frames.pop_if(|frame| frame.claim.turn == Turn::Prover) {
            self.floors[frame.number] = frame.claim.need + spare;
        }
        if let Some(frame) = self.frames.last_mut() {
            frame.spare = frame.spare.min(spare);
        }
    }

    /// Writes a move that keeps the prover's claim, and returns the claim after it.
    fn play(&mut self, claim: Claim<State>, list: List) -> Result<Claim<State>, Error> {
        let chosen = self.choose(claim, list)?;
        // A candidate may not be legal, so the choice only names the move to play.
        self.name.clear();
        (self.desk.rules().write_move(chosen, &mut self.name)).map_err(io::Error::other)?;
        let mv = self.desk.named(list, self.name.as_bytes())?;
        self.out.text("play ", self.name.as_bytes())?;
        if self.frames.is_empty() {
            self.desk.rules().cut_list(PROOF_OPENING, 0);
            self.opening = Some(self.desk.rules().copy_move(mv, PROOF_OPENING));
        }
        let next = self.after(claim, mv);
        self.desk.close(list);
        Ok(next)
    }

    /// A good enough move: among the candidates, or in the list if there are none.
    fn choose(&mut self, claim: Claim<State>, list: List) -> Result<Move, Error> {
        let (rules, budget) = (self.desk.mtd.board.rules_mut(), &mut self.desk.mtd.budget);
        let (moves, indexes) =
            match rules.relist(claim.state, Selection::Candidates, PROOF_CANDIDATES, budget)? {
                0 => (PROOF_MOVES, self.desk.names.indexes(list)),
                count => (PROOF_CANDIDATES, 0..count),
            };
        // If a forced move is not good enough, that shows further on.
        if indexes.len() == 1 {
            return Ok(moves.at(indexes.start));
        }
        for grounds in [
            Grounds::Proved,
            Grounds::Known,
            Grounds::Final,
            Grounds::Searched,
        ] {
            for mv in indexes.clone().map(|index| moves.at(index)) {
                let next = self.after(claim, mv);
                if self.holds(next, grounds)? {
                    return Ok(mv);
                }
            }
        }
        Err(Inconsistent.into())
    }

    /// Whether a claim holds on these grounds.
    fn holds(&mut self, claim: Claim<State>, grounds: Grounds) -> Result<bool, Error> {
        // The opponent is held to at most -need exactly if it does not reach 1 - need.
        let threshold = match claim.turn {
            Turn::Prover => claim.need,
            Turn::Opponent => 1 - claim.need,
        };
        let threshold = threshold.clamp(LOWEST_THRESHOLD.into(), Score::MAX.into()) as Score;
        let reaches = match grounds {
            Grounds::Proved => {
                self.desk.mtd.budget.spend()?;
                return Ok(self.is_proved(claim));
            }
            Grounds::Known => {
                self.desk.mtd.budget.tick()?;
                let bound = self.desk.mtd.known(claim.state).settle(threshold);
                bound.map(|bound| bound >= threshold)
            }
            Grounds::Final => {
                self.desk.mtd.budget.tick()?;
                let ending = self.desk.rules().ending(claim.state);
                ending.map(|final_score| final_score >= threshold)
            }
            Grounds::Searched => {
                let held = self.hold(claim, self.frames.len() + 1);
                Some(self.desk.mtd.reaches(held.state, threshold)?)
            }
        };
        Ok(reaches == Some(claim.turn == Turn::Prover))
    }

    fn is_proved(&mut self, claim: Claim<State>) -> bool {
        self.spare_by_bounds(claim).is_some() || {
            let earlier = self.desk.number(claim.state, claim.turn);
            earlier.is_some_and(|number| self.floors[number as usize] >= claim.need)
        }
    }

    fn spare_by_bounds(&mut self, claim: Claim<State>) -> Option<Points> {
        match self.trust {
            Trust::Rules => None,
            Trust::Hooks => claim.spare_within(self.desk.rules().bounds(claim.state)),
        }
    }

    fn after(&mut self, claim: Claim<State>, mv: Move) -> Claim<State> {
        Claim::after(claim.turn, claim.need, self.desk.play(claim.state, mv))
    }
}
