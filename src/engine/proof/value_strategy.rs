//! Turning the solver's answers into a strategy, depth first and on its own stack.
//!
//! The solver only chooses the prover's moves. Every floor is worked out again as the checker will
//! work it out, so a hook that has misled the solver ends in an error and not in a bad file.

use std::collections::HashMap;
use std::fmt::{Display, Write as _};
use std::hash::Hash;
use std::io::{self, Write};

use foldhash::quality::FixedState;

use super::claim::{Claim, Points, Trust, Turn};
use super::error::Error;
use super::named_moves::{List, NamedMoves, Ranks, unnameable};
use super::output::Output;
use crate::engine::Error::{Cycle, Inconsistent};
use crate::engine::search::{Mtd, NullWindow};
use crate::game::{Game, LOWEST_THRESHOLD, Moves, Ranked, Score};
use crate::limits::Task;

/// An open position.
struct Frame<S> {
    claim: Claim<S>,
    number: usize,
    /// The least that its moves so far have passed their needs by.
    spare: Points,
    list: List,
    /// The index in the list of the opponent's next move.
    next: usize,
}

/// One of the prover's moves that is being weighed.
struct Choice<S> {
    index: usize,
    claim: Claim<S>,
}

pub(super) struct ValueStrategy<'a, 'p, 'o, G: Game, Id, F> {
    mtd: &'a mut Mtd<'p, G, NullWindow<G>>,
    trust: Trust,
    /// What makes two states the same position.
    identify: F,
    out: &'a mut Output<'o>,
    /// For each turn, the latest number of each position. That has its highest floor.
    numbers: [HashMap<Id, u32, FixedState>; 2],
    /// What the prover gets from each numbered position, or [`OPEN`].
    floors: Vec<Points>,
    frames: Vec<Frame<G::State>>,
    lists: NamedMoves<G::Move>,
    candidates: Vec<Ranked<G::Move>>,
    choices: Vec<Choice<G::State>>,
    name: String,
    opening: Option<G::Move>,
}

/// The floor of a position whose proof is under way. It meets no need.
const OPEN: Points = Points::MIN;

impl<'a, 'p, 'o, G, Id, F> ValueStrategy<'a, 'p, 'o, G, Id, F>
where
    G: Game<Move: Display>,
    Id: Eq + Hash,
    F: Fn(&G, &G::State) -> Id,
{
    pub(super) fn new(
        mtd: &'a mut Mtd<'p, G, NullWindow<G>>,
        trust: Trust,
        identify: F,
        out: &'a mut Output<'o>,
    ) -> Self {
        // A position is in a map that may be doubling, and on the line.
        let item_bytes =
            size_of::<(Id, u32)>() * 24 / 7 + 2 * size_of::<(Frame<G::State>, Points)>();
        mtd.budget.room = mtd.budget.room.of(Task::Other, item_bytes);
        Self {
            mtd,
            trust,
            identify,
            out,
            numbers: Default::default(),
            floors: Vec::new(),
            frames: Vec::new(),
            lists: NamedMoves::new(Ranks::Followed),
            candidates: Vec::new(),
            choices: Vec::new(),
            name: String::new(),
            opening: None,
        }
    }

    /// Writes a strategy for each claim. Returns the prover's move from the start, if it has one.
    pub(super) fn prove_all(
        mut self,
        claims: impl Iterator<Item = Claim<G::State>>,
    ) -> Result<Option<G::Move>, Error> {
        for claim in claims {
            let mut pending = Some(claim);
            while pending.is_some() || !self.frames.is_empty() {
                pending = match pending {
                    Some(claim) => self.enter(claim)?,
                    None => self.next_threat()?,
                };
            }
        }
        Ok(self.opening)
    }

    /// Writes the first line for a claim, unless the opponent is to choose among moves. Returns
    /// the claim that follows the prover's move, if there is one.
    fn enter(&mut self, claim: Claim<G::State>) -> Result<Option<Claim<G::State>>, Error> {
        let game = self.mtd.game;
        self.mtd.budget.spend()?;
        if let Some(spare) = self.spare_by_bounds(&claim) {
            self.out.0.write_all(b"bounds\n")?;
            self.pass_up(spare);
            return Ok(None);
        }
        let id = (self.identify)(game, &claim.state);
        let numbers = &mut self.numbers[claim.turn as usize];
        if let Some(&earlier) = numbers.get(&id) {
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
        let (number, budget) = (self.floors.len(), &mut self.mtd.budget);
        let list = self.lists.open(game, &claim.state, number + 1, budget)?;
        let moves = self.lists.indexes(list);
        if moves.is_empty() {
            let spare = claim.turn.points(game.final_score(&claim.state)) - claim.need;
            if spare < 0 {
                return Err(Inconsistent.into());
            }
            self.out.0.write_all(b"over\n")?;
            self.pass_up(spare);
            return Ok(None);
        }
        budget.room.weigh(&id);
        budget.room.weigh(&claim.state);
        budget.room.hold(number + 1)?;
        // The size limit keeps the number within 32 bits.
        numbers.insert(id, number as u32);
        self.floors.push(OPEN);
        let next = match claim.turn {
            Turn::Prover => Some(self.play(&claim, list)?),
            Turn::Opponent => None,
        };
        self.frames.push(Frame {
            claim,
            number,
            spare: Points::MAX,
            list,
            next: moves.start,
        });
        Ok(next)
    }

    /// Writes the opponent's next move that needs an answer and returns its claim, or closes the
    /// position.
    fn next_threat(&mut self) -> Result<Option<Claim<G::State>>, Error> {
        let top = self.frames.len() - 1;
        let Frame { list, next, .. } = self.frames[top];
        for index in next..self.lists.indexes(list).end {
            let claim = self.after(&self.frames[top].claim, self.lists.get(index));
            let Some(spare) = self.spare_by_bounds(&claim) else {
                self.frames[top].next = index + 1;
                let name = self.lists.own_name(list, index, &mut self.mtd.budget)?;
                self.out.text("if ", name)?;
                return Ok(Some(claim));
            };
            self.mtd.budget.spend()?;
            self.frames[top].spare = self.frames[top].spare.min(spare);
        }
        self.out.0.write_all(b"done\n")?;
        self.lists.close(list);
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
    fn play(&mut self, claim: &Claim<G::State>, list: List) -> Result<Claim<G::State>, Error> {
        let (game, budget) = (self.mtd.game, &mut self.mtd.budget);
        self.candidates.clear();
        let generate = |out: &mut Moves<'_, _>| game.candidates(&claim.state, out);
        Moves::append(&mut self.candidates, budget.room.items(), generate)
            .map_err(|_| budget.room.too_large())?;
        let choice = self.choose(claim, list)?;
        // A candidate may not be legal, so the choice only names the move to play.
        let candidate = self.candidates.get(choice).map(|ranked| &ranked.mv);
        let chosen = candidate.unwrap_or_else(|| self.lists.get(choice));
        self.name.clear();
        write!(self.name, "{chosen}").map_err(io::Error::other)?;
        let name = self.name.as_bytes();
        let found = self.lists.find_once(list, name, &mut self.mtd.budget)?;
        let index = found.map_err(unnameable)?;
        self.out.text("play ", name)?;
        let mv = self.lists.get(index);
        if self.frames.is_empty() {
            self.opening = Some(mv.clone());
        }
        let next = self.after(claim, mv);
        self.lists.close(list);
        Ok(next)
    }

    /// The index of a good enough move: among the candidates, or in the list if there are none.
    ///
    /// Best is one whose proof is already written. Next is one that the solver knows to be good,
    /// and only then does it search.
    fn choose(&mut self, claim: &Claim<G::State>, list: List) -> Result<usize, Error> {
        let indexes = match self.candidates.len() {
            0 => self.lists.indexes(list),
            count => 0..count,
        };
        self.choices.clear();
        for index in indexes {
            self.mtd.budget.spend()?;
            let candidate = self.candidates.get(index).map(|ranked| &ranked.mv);
            let claim = self.after(claim, candidate.unwrap_or_else(|| self.lists.get(index)));
            if self.is_proved(&claim) {
                return Ok(index);
            }
            self.choices.push(Choice { index, claim });
        }
        for may_search in [false, true] {
            for choice in &self.choices {
                if holds(self.mtd, &choice.claim, may_search)? {
                    return Ok(choice.index);
                }
            }
        }
        Err(Inconsistent.into())
    }

    fn is_proved(&self, claim: &Claim<G::State>) -> bool {
        self.spare_by_bounds(claim).is_some() || {
            let id = (self.identify)(self.mtd.game, &claim.state);
            let earlier = self.numbers[claim.turn as usize].get(&id);
            earlier.is_some_and(|&number| self.floors[number as usize] >= claim.need)
        }
    }

    fn spare_by_bounds(&self, claim: &Claim<G::State>) -> Option<Points> {
        match self.trust {
            Trust::Rules => None,
            Trust::Hooks => claim.spare_by_bounds(self.mtd.game),
        }
    }

    fn after(&self, claim: &Claim<G::State>, mv: &G::Move) -> Claim<G::State> {
        let step = self.mtd.game.play(&claim.state, mv);
        Claim::after(claim.turn, claim.need, step)
    }
}

/// Whether the solver finds that a claim holds.
fn holds<G: Game>(
    mtd: &mut Mtd<'_, G, NullWindow<G>>,
    claim: &Claim<G::State>,
    may_search: bool,
) -> Result<bool, Error> {
    // The opponent is held to at most -need exactly if it does not reach 1 - need.
    let threshold = match claim.turn {
        Turn::Prover => claim.need,
        Turn::Opponent => 1 - claim.need,
    };
    let threshold = threshold.clamp(LOWEST_THRESHOLD.into(), Score::MAX.into()) as Score;
    if may_search {
        return Ok(mtd.reaches(&claim.state, threshold)? == (claim.turn == Turn::Prover));
    }
    mtd.budget.tick()?;
    let known = mtd.known(&claim.state, &mtd.game.key(&claim.state));
    let bound = known.settle(threshold);
    Ok(bound.is_some_and(|bound| (bound >= threshold) == (claim.turn == Turn::Prover)))
}
