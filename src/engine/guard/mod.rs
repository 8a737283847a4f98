//! The guard against a wrong key, and against saved work of other rules.
//!
//! States cannot be compared, so a solver has to trust their keys. The guard goes over some of the
//! same ground again, and tells states apart by where their moves lead as well. What it meets is a
//! [`Sample`] of the game. Every state of that must agree with its moves, with its *twins*, which
//! are the other states with its key, and with what the solver knows of that key.

mod sample;

use std::collections::HashMap;

use foldhash::quality::FixedState;
pub(crate) use sample::Sample;
use sample::{Edge, Node};

use super::Error;
use super::graph::NONE;
use super::hashing::hash;
use super::measure::Measure;
use super::tuning::{GUARD_ASTRAY, GUARD_DEPTHS, GUARD_FEW_PLAYS, GUARD_MANY_PLAYS};
use crate::game::{Bounds, Game, Moves, Ranked};
use crate::limits::{Budget, owned_bytes};

/// A state that the guard has yet to look at.
#[derive(Clone)]
struct Visit<S> {
    state: S,
    class: u32,
    /// The edge of the sample that leads here, if any.
    edge: u32,
    depth: u32,
    /// How many moves ago the line left the states that the solver knows.
    astray: u32,
}

/// What a solver knows of a state, if it has met its key.
type Known<'a, S, K> = dyn Fn(&S, &K) -> Option<Bounds> + 'a;

/// When to look at states that the solver has not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strays {
    Always,
    /// The game may not be fit for play far from where its solver goes.
    AfterTwins,
}

/// It keeps its sample from one call to the next. After a stop or a panic, it can go on.
#[derive(Clone)]
pub(crate) struct Guard<G: Game> {
    pub(crate) sample: Sample,
    /// The number of each key.
    classes: HashMap<G::Key, u32, FixedState>,
    /// The node for each hash of a class and its moves.
    nodes: HashMap<u64, u32, FixedState>,
    /// The states whose keys the solver knows, which come first, and the others.
    visits: [Vec<Visit<G::State>>; 2],
    strays: Strays,
    /// The moves played: in all, and from states that were met before at another depth.
    pub(crate) plays: usize,
    replays: usize,
    /// A guess at the most memory that a state and its key own.
    owned: usize,
}

impl<G: Game> Guard<G> {
    pub(crate) fn new(measure: Measure, strays: Strays) -> Self {
        Self {
            sample: Sample::new(measure),
            classes: HashMap::default(),
            nodes: HashMap::default(),
            visits: [Vec::new(), Vec::new()],
            strays,
            plays: 0,
            replays: 0,
            owned: 0,
        }
    }

    /// Adds to the sample from `start`, until it has played `plays` moves in all, or more on suspicion.
    /// They are not counted as nodes.
    pub(crate) fn explore(
        &mut self,
        game: &G,
        start: &G::State,
        known: &Known<'_, G::State, G::Key>,
        mut plays: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let most_bytes = (budget.room.bytes() / 16).max(1 << 20);
        if self.plays >= plays || self.bytes() >= most_bytes {
            return Ok(());
        }
        let key = game.key(start);
        let bounds = known(start, &key);
        let class = self.class(key, |_| bounds);
        self.sample.narrow(class, bounds.unwrap_or(Bounds::ANY));
        self.visits[0].push(Visit {
            state: start.clone(),
            class,
            edge: NONE,
            depth: 0,
            astray: 0,
        });
        let (mut moves, mut children) = (Vec::<Ranked<G::Move>>::new(), Vec::new());
        while self.plays < plays && self.bytes() < most_bytes {
            let may_stray = self.strays == Strays::Always || !self.sample.twins.is_empty();
            let stack = usize::from(self.visits[0].is_empty() && may_stray);
            let Some(visit) = self.visits[stack].last().cloned() else {
                break;
            };
            self.plays += 1;
            moves.clear();
            let most = (plays - self.plays).min(most_bytes / Self::PLAY_BYTES);
            if Moves::append(&mut moves, most, |out| game.moves(&visit.state, out)).is_err() {
                self.plays += most;
                break;
            }
            let mut edges = Vec::with_capacity(moves.len());
            for ranked in &moves {
                self.plays += 1;
                budget.tick()?;
                let step = game.play(&visit.state, &ranked.mv);
                let class = self.class(game.key(&step.next), |key| known(&step.next, key));
                let (link, node) = (step.link, NONE);
                edges.push(Edge { link, class, node });
                children.push(step.next);
            }
            let final_score = edges.is_empty().then(|| game.final_score(&visit.state));
            self.visits[stack].pop();
            self.note(
                &visit,
                Node::new(visit.class, final_score),
                &edges,
                &mut children,
            );
            children.clear();
            if self.sample.is_suspect {
                plays = plays.max(GUARD_MANY_PLAYS);
            }
        }
        Ok(())
    }

    /// The most memory for a move that is played, beside what its state and key own.
    const PLAY_BYTES: usize = 2 * size_of::<(Visit<G::State>, G::Key, Edge)>();

    fn bytes(&self) -> usize {
        let held = self.visits[0].len() + self.visits[1].len() + self.sample.edges.len();
        held * (Self::PLAY_BYTES + self.owned)
    }

    /// The number of a key.
    fn class(&mut self, key: G::Key, known: impl FnOnce(&G::Key) -> Option<Bounds>) -> u32 {
        if let Some(&class) = self.classes.get(&key) {
            return class;
        }
        let class = self.sample.add_class(known(&key));
        self.owned = self.owned.max(owned_bytes::<(G::State, G::Key)>(&key));
        self.classes.insert(key, class);
        class
    }

    /// Takes in a state, and plans to look at its children if it is new. Some are also looked at
    /// again at another depth, for a key that forgets a count of moves.
    fn note(
        &mut self,
        visit: &Visit<G::State>,
        node: Node,
        edges: &[Edge],
        children: &mut Vec<G::State>,
    ) {
        let own = hash(&(node.class, node.final_score));
        let signature =
            (edges.iter()).fold(own, |sum, it| sum.wrapping_add(hash(&(it.link, it.class))));
        let count = self.sample.nodes.len() as u32;
        let number = *self.nodes.entry(signature).or_insert(count);
        let first_edge = (number == count).then(|| self.sample.add_node(node, edges));
        if let Some(edge) = self.sample.edges.get_mut(visit.edge as usize) {
            edge.node = number;
        }
        let depths = &mut self.sample.nodes[number as usize].depths;
        let before = std::mem::replace(depths, *depths | 1 << (visit.depth % 64));
        if first_edge.is_none() {
            let is_spent = before.count_ones() >= GUARD_DEPTHS || self.replays >= GUARD_FEW_PLAYS;
            if before == *depths || (is_spent && !self.sample.is_suspect) || visit.depth == 0 {
                return;
            }
            self.replays += edges.len() * edges.len();
        }
        for (place, state) in children.drain(..).enumerate().rev() {
            let class = edges[place].class;
            let astray = if self.sample.is_known(class) {
                0
            } else {
                visit.astray + 1
            };
            let visits = &mut self.visits[usize::from(astray > 0)];
            visits.extend((astray <= GUARD_ASTRAY).then_some(Visit {
                state,
                class,
                edge: first_edge.map_or(NONE, |first| first + place as u32),
                depth: visit.depth + 1,
                astray,
            }));
        }
    }
}
