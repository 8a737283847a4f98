//! A proof that has been checked, and its use as a strategy.

use std::fmt;

use super::claim::{Claim, Points, Statement, Trust, Turn};
use super::drawing::{Kind, Shape, Strategies, draw};
use super::error::Error;
use super::lookup::Lookup;
use super::replay::Position;
use crate::engine::debug_summary;
use crate::game::{Bounds, Game, Score, legal_moves};

/// A proof that has been accepted, with its strategies.
///
/// `Proof<G>` shows a [value](Self::value), and `Proof<G, Bounds>` only [bounds](Self::bounds).
/// A method that takes a game must be given the one that the proof was checked with.
#[derive(Clone)]
pub struct Proof<G: Game, Shown = Score> {
    pub(super) shown: Shown,
    pub(super) statement: Statement,
    pub(super) trust: Trust,
    pub(super) label: Option<String>,
    pub(super) start: G::State,
    pub(super) positions: Vec<Position<G::State, G::Move>>,
    pub(super) lookup: Lookup,
}

/// The most that a proof shows the prover to get from some state.
struct Support {
    floor: Points,
    kind: Kind,
}

impl<G: Game> Proof<G> {
    /// The net score that the player to move at the start gets, if both sides play perfectly.
    pub fn value(&self) -> Score {
        self.shown
    }
}

impl<G: Game> Proof<G, Bounds> {
    /// What has been proved of the value of the start.
    pub fn bounds(&self) -> Bounds {
        self.shown
    }
}

impl<G: Game, Shown> Proof<G, Shown> {
    /// What the result relies on.
    pub fn trust(&self) -> Trust {
        self.trust
    }

    /// The writer's [label](super::Writer::label), if it gave one. Nothing has checked it.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// How many positions the proof holds, not counting those where it ends.
    pub fn positions(&self) -> usize {
        self.positions.len()
    }
}

impl<G: Game, Shown> Proof<G, Shown> {
    /// The strategy's move in `state`, or `None` if it has none. This does no search.
    ///
    /// A side that has a strategy, and always plays its reply from the start, gets at least what
    /// was proved. The reply keeps that promise, and need not make the most of a blunder.
    ///
    /// By the rules alone, there is a reply at each of that side's turns. With the hooks trusted,
    /// there may be none once the game's bounds settle the matter, nor where the proof went by
    /// another state with the same key and no move here matches.
    pub fn reply(&self, game: &G, state: &G::State) -> Option<G::Move> {
        let position = &self.positions[self.find(game, state, Turn::Prover)?];
        if position.state == *state {
            return position.reply.clone();
        }
        // A mirror image has other moves, so take one that leads back into the proof.
        legal_moves(game, state).into_iter().find(|mv| {
            let next = Claim::after(Turn::Prover, position.floor, game.play(state, mv));
            let support = self.support(game, &next.state, next.turn);
            support.is_some_and(|support| support.floor >= next.need)
        })
    }

    fn support(&self, game: &G, state: &G::State, turn: Turn) -> Option<Support> {
        let from = |kind| move |floor| Support { floor, kind };
        let found = self.find(game, state, turn);
        let bounded = match self.trust {
            Trust::Rules => None,
            Trust::Hooks => turn.bounded(game, state),
        };
        let supports = [
            bounded.map(from(Kind::Unlisted)),
            found.map(|number| from(Kind::Position(number))(self.positions[number].floor)),
            turn.finished(game, state).map(from(Kind::Over)),
        ];
        (supports.into_iter().flatten()).max_by_key(|support| support.floor)
    }

    /// The number of the position that shows the most for `state`. Of equals it is the first to
    /// have closed: that rests only on still earlier ones, so play cannot circle.
    fn find(&self, game: &G, state: &G::State, turn: Turn) -> Option<usize> {
        let states = self.positions.iter().map(|position| &position.state);
        let key = |state| game.key(state);
        let numbers = match self.trust {
            Trust::Rules => self.lookup.find(states, state),
            Trust::Hooks => self.lookup.find(states.map(key), key(state)),
        };
        let numbers = numbers.iter().map(|it| it.number);
        (numbers.map(|number| (number, &self.positions[number])))
            .filter(|(_, it)| it.turn == turn && self.trust.is_same(game, &it.state, state))
            .min_by_key(|(_, it)| (-it.floor, it.closed))
            .map(|(number, _)| number)
    }

    /// The strategies in Graphviz's DOT language, with each state named by `describe`.
    ///
    /// A box is a position where the strategy moves, and an oval one where its opponent does.
    /// Grey is a finished game, and a dashed outline is left to the game's bounds. Each shows what
    /// the strategy's side gets from there on, and each move what it gains for that side.
    ///
    /// # Errors
    ///
    /// [`Error::TooLargeToDraw`] past 5,000 moves.
    pub fn graphviz<T: fmt::Display>(
        &self,
        game: &G,
        describe: impl Fn(&G::State) -> T,
    ) -> Result<String, Error>
    where
        G::Move: fmt::Display,
    {
        let starts = (self.statement.claims(&self.start)).map(|claim| claim.turn);
        draw(self, game, &self.start, starts, describe)
    }
}

impl<G: Game, Shown> Strategies<G> for Proof<G, Shown> {
    fn position(&self, number: usize) -> (&G::State, Turn, Option<&G::Move>) {
        let position = &self.positions[number];
        (&position.state, position.turn, position.reply.as_ref())
    }

    fn shape(&self, game: &G, state: &G::State, turn: Turn) -> Option<Shape> {
        let Support { floor, kind } = self.support(game, state, turn)?;
        let sign = if let Kind::Over = kind { "=" } else { "≥" };
        let caption = format!("{sign} {floor}");
        Some(Shape { kind, caption })
    }
}

debug_summary!(Proof<G: Game, Shown: fmt::Debug>, |it| {
    shown: it.shown,
    trust: it.trust,
    positions: it.positions.len(),
});

/// The result with its grounds, such as "3, by the rules alone".
impl<G: Game, Shown: fmt::Display> fmt::Display for Proof<G, Shown> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.shown, self.trust)
    }
}
