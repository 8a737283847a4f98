//! Checking a proof of odds, by the rules alone and in whole numbers.

use std::fmt::Display;
use std::io::Read;

use super::error::{Error, Reason};
use super::lines::{Lines, number, split};
use super::lookup::Lookup;
use super::named_moves::NamedMoves;
use crate::engine::debug_summary;
use crate::game::{Chance, ChanceGame, Chances, FIXED_LIMIT, Fixed, Interval, Score, fixed};
use crate::limits::Budget;

/// What a proof of odds has shown, with its strategies.
#[derive(Clone)]
pub struct OddsProof<G: ChanceGame> {
    value: Interval,
    label: Option<String>,
    positions: Vec<Position<G::State, G::Move>>,
    lookup: Lookup,
}

impl<G: ChanceGame> OddsProof<G> {
    /// Bounds on what the player to move at the start can expect.
    #[must_use]
    pub fn value(&self) -> Interval {
        self.value
    }

    /// The file's own words about its game, which nothing checks.
    #[must_use]
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// How many positions the two strategies have.
    #[must_use]
    pub fn positions(&self) -> usize {
        self.positions.len()
    }

    /// The strategy's move in `state`, or `None` if it has none. This does no search.
    ///
    /// Either player has a reply at each turn, if they have played their replies from the start. They can then
    /// expect at least what was proved. The reply need not make the most of a blunder.
    pub fn reply(&self, _game: &G, state: &G::State) -> Option<G::Move> {
        let states = self.positions.iter().map(|position| &position.state);
        let found = self.lookup.find(states, state).iter();
        let positions = found.map(|hashed| &self.positions[hashed.number]);
        let own = positions.filter(|position| position.prover_moves && position.state == *state);
        own.max_by_key(|position| position.floor)?.reply.clone()
    }
}

debug_summary!(OddsProof<G: ChanceGame>, |it| {
    value: it.value,
    positions: it.positions.len(),
});

/// A state, with what the prover claims to be sure to expect from it.
#[derive(Clone)]
pub(super) struct Position<S, M> {
    state: S,
    prover_moves: bool,
    floor: Fixed,
    /// The prover's move, once it has been checked.
    reply: Option<M>,
}

struct Replay<'a, G: ChanceGame> {
    game: &'a G,
    lines: Lines<'a>,
    budget: Budget<'a>,
    positions: Vec<Position<G::State, G::Move>>,
    moves: NamedMoves<G::Move>,
}

pub(super) fn check<G: ChanceGame<Move: Display>>(
    game: &G,
    start: &G::State,
    input: &mut dyn Read,
    budget: Budget<'_>,
) -> Result<OddsProof<G>, Error> {
    let lines = Lines::open(input, 3)?;
    let (keyword, (lower, upper)) = (lines.words().0, split(lines.words().1));
    let (b"odds", Some(lower), Some(upper)) = (keyword, floor(lower), floor(upper)) else {
        return Err(lines.expected("`odds` and two bounds"));
    };
    let first = |(prover_moves, floor)| Position {
        state: start.clone(),
        prover_moves,
        floor,
        reply: None,
    };
    let mut replay = Replay {
        game,
        lines,
        budget,
        positions: [(true, lower), (false, -upper)].map(first).into(),
        moves: NamedMoves::new(),
    };
    let mut done = 0;
    replay.lines.next(&mut replay.budget)?;
    while let Some(position) = replay.positions.get(done).cloned() {
        if !matches!(replay.lines.words(), (b"position", it) if number(it) == Some(done)) {
            let number = done as u64;
            return Err(replay.lines.reject(Reason::MissingPosition { number }));
        }
        replay.positions[done].reply = replay.position(&position)?;
        done += 1;
    }
    replay.lines.finish()?;
    Ok(OddsProof {
        value: Interval { lower, upper },
        label: replay.lines.label,
        positions: replay.positions,
        lookup: Lookup::default(),
    })
}

fn floor(word: &[u8]) -> Option<Fixed> {
    number(word).filter(|floor| (1 - FIXED_LIMIT..FIXED_LIMIT).contains(floor))
}

impl<G: ChanceGame<Move: Display>> Replay<'_, G> {
    /// Checks the lines of a position, and reads the one after them. Returns the prover's move, if any.
    fn position(
        &mut self,
        position: &Position<G::State, G::Move>,
    ) -> Result<Option<G::Move>, Error> {
        let (game, state, budget) = (self.game, &position.state, &mut self.budget);
        let held = self.positions.len();
        let list = (self.moves).open_with(|out| game.moves(state, out), held, budget)?;
        self.moves.name_all(list, budget)?;
        let count = self.moves.names.indexes(list).len();
        if count == 0 && self.worth(position, game.final_score(state))? < position.floor {
            return Err(self.lines.reject(Reason::NotBorneOut));
        }
        let (keyword, expected, count) = match position.prover_moves {
            true => ("play", "`play` and a move", count.min(1)),
            false => ("if", "`if` and a move that has no reply yet", count),
        };
        let mut reply = None;
        for _ in 0..count {
            self.lines.next(&mut self.budget)?;
            if self.lines.words().0 != keyword.as_bytes() {
                return Err(self.lines.expected(expected));
            }
            self.lines.unescape(1)?;
            let found = self.moves.names.answer(list, self.lines.text());
            let index = found.map_err(|it| self.lines.reject(it))?;
            self.bear_out(position, index)?;
            reply = position.prover_moves.then(|| self.moves.get(index).clone());
        }
        self.moves.close(list);
        self.lines.next(&mut self.budget)?;
        Ok(reply)
    }

    /// The score of a position's mover, as the prover counts it.
    fn worth(&self, position: &Position<G::State, G::Move>, score: Score) -> Result<Fixed, Error> {
        let points = fixed(score).ok_or_else(|| self.lines.reject(Reason::Overflow))?;
        Ok(points * if position.prover_moves { 1 } else { -1 })
    }

    /// Checks that a move's results bear out the floor of its position.
    fn bear_out(&mut self, from: &Position<G::State, G::Move>, index: usize) -> Result<(), Error> {
        let (mut results, mv, room) = (Vec::new(), self.moves.get(index), self.budget.room);
        Chances::fill(&mut results, room.items(), self.game, &from.state, mv)
            .map_err(|_| room.too_large())?;
        // The weighted sum of each result's excess over the floor, in two halves that cannot overflow.
        let (mut high, mut low, is_empty) = (0_i128, 0_i128, results.is_empty());
        for Chance { weight, step } in results {
            let gain = self.worth(from, step.gain())?;
            let prover_moves = from.prover_moves == step.is_again();
            let excess = gain + self.target(step.next, prover_moves)? - from.floor;
            high += i128::from(weight) * (excess >> 64);
            low += i128::from(weight) * i128::from(excess as u64);
        }
        let sum = (high + (low >> 64), low as u64);
        if is_empty || sum < (0, 0) || (sum == (0, 0) && from.floor > 0) {
            return Err(self.lines.reject(Reason::NotBorneOut));
        }
        Ok(())
    }

    /// Reads which position a result is, and returns its floor.
    fn target(&mut self, state: G::State, prover_moves: bool) -> Result<Fixed, Error> {
        self.lines.next(&mut self.budget)?;
        let (keyword, word) = self.lines.words();
        if let (b"new", Some(floor)) = (keyword, floor(word)) {
            self.budget.room.weigh(&state);
            self.budget.room.hold(self.positions.len() + 1)?;
            self.positions.push(Position {
                state,
                prover_moves,
                floor,
                reply: None,
            });
            return Ok(floor);
        }
        let (b"same", Some(number)) = (keyword, number::<u64>(word)) else {
            let expected = "`new` and a bound, or `same` and a number, for each result";
            return Err(self.lines.expected(expected));
        };
        match self.positions.get(number.try_into().unwrap_or(usize::MAX)) {
            Some(it) if it.state == state && it.prover_moves == prover_moves => Ok(it.floor),
            Some(_) => Err(self.lines.reject(Reason::OtherPosition { number })),
            None => Err(self.lines.reject(Reason::UnknownPosition { number })),
        }
    }
}
