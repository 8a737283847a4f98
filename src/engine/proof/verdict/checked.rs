//! A proof of a verdict that has been checked, and its use as a strategy.

use std::fmt::{self, Display};
use std::io::Read;

use super::super::claim::Turn;
use super::super::drawing::{Kind, Shape, Strategies, draw};
use super::super::error::Error;
use super::super::lines::Lines;
use super::super::lookup::Lookup;
use super::promise::{Need, Promise};
use super::replay::{Position, replay};
use crate::engine::debug_summary;
use crate::game::{Game, Verdict};
use crate::limits::Budget;

/// A proof of a [`Verdict`] that has been accepted, with its strategies.
///
/// A method that takes a game must be given the one that the proof was checked with.
#[derive(Clone)]
pub struct VerdictProof<G: Game> {
    verdict: Verdict,
    label: Option<String>,
    start: G::State,
    positions: Vec<Position<G>>,
    lookup: Lookup,
}

pub(crate) fn check<G: Game<Move: Display>>(
    game: &G,
    start: &G::State,
    input: &mut dyn Read,
    budget: Budget<'_>,
) -> Result<VerdictProof<G>, Error> {
    let mut lines = Lines::open(input, 2)?;
    let (verdict, positions) = replay(game, start, &mut lines, budget)?;
    Ok(VerdictProof {
        verdict,
        label: lines.label,
        start: start.clone(),
        positions,
        lookup: Lookup::default(),
    })
}

impl<G: Game> VerdictProof<G> {
    /// The verdict of the start, for the player to move.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The writer's [label](crate::proof::Writer::label), if it gave one. Nothing has checked it.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// How many positions the proof holds, not counting those where it ends.
    pub fn positions(&self) -> usize {
        self.positions.len()
    }
}

impl<G: Game> VerdictProof<G> {
    /// The strategy's move in `state`, or `None` if it has none. This does no search.
    ///
    /// Take a side that plays its reply at every turn from the start. The winner wins within the
    /// verdict's length, and in a draw neither side ever loses. The loser lasts for that length, and
    /// may then have no reply.
    pub fn reply(&self, _game: &G, state: &G::State) -> Option<G::Move> {
        let number = self.find(state, Turn::Prover)?;
        self.positions[number].reply.clone()
    }

    /// The strategies in Graphviz's DOT language, with each state named by `describe`.
    ///
    /// A box is a position where the strategy moves, and an oval one where its opponent does. Each
    /// shows its promise. Grey is a finished game, and a dashed outline one that has lasted long enough.
    ///
    /// # Errors
    ///
    /// [`Error::TooLargeToDraw`] past 5,000 moves.
    pub fn graphviz<T: Display>(
        &self,
        game: &G,
        describe: impl Fn(&G::State) -> T,
    ) -> Result<String, Error>
    where
        G::Move: Display,
    {
        let starts = Need::of_verdict(self.verdict, &self.start).map(|need| need.turn);
        draw(self, game, &self.start, starts, describe)
    }

    /// The number of the position that claims the most for `state`.
    fn find(&self, state: &G::State, turn: Turn) -> Option<usize> {
        let states = self.positions.iter().map(|position| &position.state);
        let is_same = |position: &Position<G>| position.turn == turn && position.state == *state;
        (self.lookup.find(states, state).iter().map(|it| it.number))
            .filter(|&number| is_same(&self.positions[number]))
            .max_by_key(|&number| self.positions[number].promise)
    }
}

impl<G: Game> Strategies<G> for VerdictProof<G> {
    fn position(&self, number: usize) -> (&G::State, Turn, Option<&G::Move>) {
        let position = &self.positions[number];
        (&position.state, position.turn, position.reply.as_ref())
    }

    fn shape(&self, game: &G, state: &G::State, turn: Turn) -> Option<Shape> {
        let (kind, caption) = match self.find(state, turn) {
            Some(at) => (Kind::Position(at), self.positions[at].promise.to_string()),
            None => match Promise::outright(game, state, turn)? {
                Promise::Lasts(_) => (Kind::Unlisted, "not lost".to_owned()),
                Promise::LastsForever => (Kind::Over, "drawn".to_owned()),
                Promise::Wins(_) => (Kind::Over, "won".to_owned()),
            },
        };
        Some(Shape { kind, caption })
    }
}

debug_summary!(VerdictProof<G: Game>, |it| { verdict: it.verdict, positions: it.positions.len() });

/// The verdict with its grounds, such as "a win in 9, by the rules alone".
impl<G: Game> fmt::Display for VerdictProof<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, by the rules alone", self.verdict)
    }
}
