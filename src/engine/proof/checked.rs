//! A proof that has been checked, and its use as a strategy.

use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::sync::OnceLock;

use foldhash::quality::FixedState;

use super::claim::{Claim, Points, Statement, Trust, Turn};
use super::replay::Position;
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
    /// Sorted, and made only when a position is first looked up.
    pub(super) index: OnceLock<Vec<Hashed>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hashed {
    hash: u64,
    number: usize,
}

/// The most that a proof shows the prover to get from some state.
pub(super) struct Support {
    pub(super) floor: Points,
    pub(super) source: Source,
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    Position(usize),
    Over,
    Bounds,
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

impl<G: Game<State: Eq + Hash>, Shown> Proof<G, Shown> {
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

    pub(super) fn support(&self, game: &G, state: &G::State, turn: Turn) -> Option<Support> {
        let from = |source| move |floor| Support { floor, source };
        let found = self.find(game, state, turn);
        let bounded = match self.trust {
            Trust::Rules => None,
            Trust::Hooks => turn.bounded(game, state),
        };
        let supports = [
            bounded.map(from(Source::Bounds)),
            found.map(|number| from(Source::Position(number))(self.positions[number].floor)),
            turn.finished(game, state).map(from(Source::Over)),
        ];
        (supports.into_iter().flatten()).max_by_key(|support| support.floor)
    }

    /// The number of the position that shows the most for `state`. Of equals it is the first to
    /// have closed: that rests only on still earlier ones, so play cannot circle.
    fn find(&self, game: &G, state: &G::State, turn: Turn) -> Option<usize> {
        let hash_of = |state: &G::State| match self.trust {
            Trust::Rules => FixedState::default().hash_one(state),
            Trust::Hooks => FixedState::default().hash_one(game.key(state)),
        };
        let is_same = |other: &G::State| match self.trust {
            Trust::Rules => other == state,
            Trust::Hooks => game.key(other) == game.key(state),
        };
        let index = self.index.get_or_init(|| {
            let hashes = self.positions.iter().map(|known| hash_of(&known.state));
            let numbered = hashes
                .zip(0..)
                .map(|(hash, number)| Hashed { hash, number });
            let mut index: Vec<_> = numbered.collect();
            index.sort_unstable();
            index
        });
        let hash = hash_of(state);
        index[index.partition_point(|entry| entry.hash < hash)..]
            .iter()
            .take_while(|entry| entry.hash == hash)
            .map(|entry| (entry.number, &self.positions[entry.number]))
            .filter(|(_, position)| position.turn == turn && is_same(&position.state))
            .min_by_key(|(_, position)| (-position.floor, position.closed))
            .map(|(number, _)| number)
    }
}

impl<G: Game, Shown: fmt::Debug> fmt::Debug for Proof<G, Shown> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Proof")
            .field("shown", &self.shown)
            .field("trust", &self.trust)
            .field("positions", &self.positions.len())
            .finish_non_exhaustive()
    }
}

/// The result with its grounds, such as "3, by the rules alone".
impl<G: Game, Shown: fmt::Display> fmt::Display for Proof<G, Shown> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.shown, self.trust)
    }
}
