//! Playing ahead by the rules, to see whether a player who is winning could go round a loop.
//!
//! A search cannot tell. It does not go on from a state that the game's bounds decide, and it may
//! win by other moves than those that it would give.

use std::cell::Cell;

use super::mtd::Goal;
use crate::engine::Error;
use crate::engine::measure::{MATE, Measure};
use crate::engine::numbered::{
    Arena, Certain, Graph, Identity, Played, Range, Scale, solve_at_once,
};
use crate::game::{Bounds, Game, Link, Moves, Score, Step, candidate_moves, legal_moves};
use crate::limits::{Budget, Meter};

/// Which of the moves that meet its goal a winner may be given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    First,
    /// Any that is known to reach the value. If there is none, any that may meet the goal.
    Assured,
    Any,
}

/// How a winner plays, and what is known of each state without a search.
pub(super) struct Winner<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) known: &'a dyn Fn(&G::State) -> Bounds,
    pub(super) goal: Goal,
    pub(super) choice: Choice,
}

/// The states that play may come to, from some starts. After a stop or a panic, it can go on.
#[derive(Clone)]
pub(super) struct Lookout<G: Game> {
    pub(super) starts: Vec<G::State>,
    plays_left: usize,
    arena: Arena<G::State>,
    graph: Graph,
}

impl<G: Game> Lookout<G> {
    /// The most memory for a move.
    pub(super) const ITEM_BYTES: usize = Played::<Certain<'_, G>>::ITEM_BYTES;

    pub(super) fn new(starts: Vec<G::State>, plays: usize, identity: Identity) -> Self {
        Self {
            starts,
            plays_left: plays,
            arena: Arena::new(identity),
            graph: Graph::default(),
        }
    }

    /// Whether play can come back to a state, as far as the moves and the memory last.
    pub(super) fn finds_a_loop(
        &mut self,
        winner: &Winner<'_, G>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        loop {
            let is_left = self.list(winner, 2 * self.graph.len(), budget)?;
            let components = self
                .graph
                .components(&mut Budget::new(&Meter::unlimited()))?;
            if components
                .iter()
                .any(|members| self.graph.edges.is_cycle(members))
            {
                return Ok(true);
            } else if !is_left {
                return Ok(false);
            }
        }
    }

    /// For each start, how soon each side can bring the game to its end if it is the winner. A range's
    /// lower end tells that for the mover, and minus its upper end for the other. More is sooner.
    pub(super) fn nearness_to_the_end(
        &mut self,
        winner: &Winner<'_, G>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Range>, Error> {
        match self.list(winner, usize::MAX, budget) {
            Ok(_) | Err(Error::Stopped { .. }) => {}
            Err(error) => return Err(error),
        }
        let mut ranges = vec![Measure::VERDICT.range().into(); self.graph.len()];
        solve_at_once(&self.graph, &Ending, &mut ranges)?;
        let of_start = |start| {
            let node = self
                .arena
                .find(start)
                .and_then(|state| self.graph.node_of(state));
            node.map_or(Range::ANY, |node| ranges[node])
        };
        Ok(self.starts.iter().map(of_start).collect())
    }

    /// Lists nodes, at least up to the one numbered `end`. Returns whether it can list more.
    fn list(
        &mut self,
        winner: &Winner<'_, G>,
        end: usize,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        let plays_left = Cell::from_mut(&mut self.plays_left);
        let game = Certain(&Followed { winner, plays_left });
        let mut source = Played::new(&game, &mut self.arena);
        let mut list = || {
            if self.graph.len() == 0 {
                self.graph = Graph::from_starts(&source.add_all(&self.starts, budget)?);
            }
            while let Some(node) = self.graph.next_node().filter(|_| plays_left.get() > 0) {
                if node > end {
                    return Ok(true);
                }
                self.graph.list_node(&mut source, budget)?;
            }
            Ok(false)
        };
        match list() {
            Err(Error::TooLarge { .. }) => Ok(false),
            is_left => is_left,
        }
    }
}

/// The distance to the end of the game, which is a win for whichever side is asked about.
struct Ending;

impl Scale for Ending {
    fn ended(&self, _: Score) -> Range {
        Range::between(MATE.into(), (-MATE).into())
    }

    fn worth(&self, link: Link, next: i128) -> Option<i128> {
        Scale::worth(&Measure::VERDICT, Link { gain: 0, ..link }, next)
    }
}

/// The game without the moves that the winner will not be given.
struct Followed<'a, G: Game> {
    winner: &'a Winner<'a, G>,
    plays_left: &'a Cell<usize>,
}

impl<G: Game> Followed<'_, G> {
    fn worth(&self, state: &G::State, mv: &G::Move) -> Bounds {
        if self.plays_left.get() == 0 {
            return Bounds::ANY;
        }
        let Step { next, link } = self.play(state, mv);
        link.bounds((self.winner.known)(&next))
    }

    /// The first move in the order of search that is worth `wanted`, if no search is needed to tell.
    fn first_move(&self, state: &G::State, wanted: Score) -> Option<G::Move> {
        let mut moves = candidate_moves(self.winner.game, state);
        if moves.is_empty() {
            moves = legal_moves(self.winner.game, state);
        }
        let mut weighed = moves.into_iter().map(|mv| (self.worth(state, &mv), mv));
        let (worth, mv) = weighed.find(|(worth, _)| worth.upper >= wanted)?;
        (worth.lower >= wanted).then_some(mv)
    }
}

impl<G: Game> Game for Followed<'_, G> {
    type State = G::State;
    type Move = G::Move;
    type Key = G::Key;

    fn moves(&self, state: &G::State, out: &mut Moves<'_, G::Move>) {
        let known = (self.winner.known)(state);
        if known.lower <= 0 {
            return self.winner.game.moves(state, out);
        }
        let (wanted, is_decided) = match self.winner.goal {
            Goal::Value => (known.lower, known.lower == known.upper),
            Goal::Reach(threshold) => (threshold, true),
        };
        let takes_first = is_decided && self.winner.choice == Choice::First;
        match takes_first
            .then(|| self.first_move(state, wanted))
            .flatten()
        {
            Some(mv) => out.push(mv),
            None => {
                let moves = legal_moves(self.winner.game, state).into_iter();
                let mut weighed = Vec::from_iter(moves.map(|mv| (self.worth(state, &mv), mv)));
                let is_assured = |(worth, _): &(Bounds, _)| worth.lower >= known.upper;
                if self.winner.choice == Choice::Assured && weighed.iter().any(is_assured) {
                    weighed.retain(is_assured);
                }
                weighed.retain(|(worth, _)| worth.upper >= wanted);
                out.extend(weighed.into_iter().map(|(_, mv)| mv));
            }
        }
    }

    fn play(&self, state: &G::State, mv: &G::Move) -> Step<G::State> {
        self.plays_left.update(|left| left.saturating_sub(1));
        self.winner.game.play(state, mv)
    }

    fn final_score(&self, state: &G::State) -> Score {
        self.winner.game.final_score(state)
    }

    fn key(&self, state: &G::State) -> G::Key {
        self.winner.game.key(state)
    }
}
