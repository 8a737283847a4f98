//! A*'s lists: each state that has been reached, with the cheapest way to it so far, and those that
//! are still open.

use super::frontier::Frontier;
use super::rules::{Call, Guide, Guiding, NEVER};
use crate::engine::Error;
use crate::engine::graph::{Found, Held, States, bytes, reserve};
use crate::engine::hashing::hash;
use crate::engine::numbered::Identity;
use crate::game::Game;

/// The end of a line of play.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) spent: u64,
    /// The root is its own parent.
    pub(super) parent: u32,
    pub(super) is_open: bool,
}

/// A state that a move has led to.
#[derive(Clone)]
pub(super) struct Reached<G: Game> {
    pub(super) state: G::State,
    pub(super) key: G::Key,
    pub(super) spent: u64,
    /// Where the state before it lies: among the nodes, or on a line of play.
    pub(super) parent: usize,
}

impl<G: Game> Reached<G> {
    #[inline(always)]
    pub(super) fn new(game: &G, state: G::State, spent: u64, parent: usize) -> Self {
        Self {
            key: game.key(&state),
            state,
            spent,
            parent,
        }
    }
}

/// The states lie apart from their nodes, since most look-ups need only those.
#[derive(Clone)]
pub(super) struct Nodes<G: Game> {
    pub(super) identity: Identity,
    states: States<G::State>,
    pub(super) ways: Vec<Node>,
    pub(super) frontier: Frontier,
    /// No node has spent more.
    dearest: u64,
    pub(super) overflowed: bool,
    /// What had been proved when the guide was dropped, if it has been.
    pub(super) last_guided_floor: Option<u64>,
}

impl<G: Game> Nodes<G> {
    pub(super) fn new(identity: Identity) -> Self {
        Self {
            identity,
            states: States::new(),
            ways: Vec::new(),
            frontier: Frontier::default(),
            dearest: 0,
            overflowed: false,
            last_guided_floor: None,
        }
    }

    #[inline]
    pub(super) fn get(&self, number: u32) -> (&G::State, Node) {
        let number = number as usize;
        (&self.states.all()[number], self.ways[number])
    }

    #[inline]
    pub(super) fn find(&self, game: &G, state: &G::State, key: &G::Key) -> Option<u32> {
        self.seek(game, state, key).ok()
    }

    #[inline(always)]
    fn seek(&self, game: &G, state: &G::State, key: &G::Key) -> Found {
        let is_match = |stored: &G::State| {
            stored == state || (self.identity == Identity::Key && game.key(stored) == *key)
        };
        self.states.probe(hash(key), is_match)
    }

    pub(super) fn twins(&self) -> &[[G::State; 2]] {
        self.states.twins.pairs()
    }

    /// The number of a state, if it has been reached at its least cost.
    #[inline]
    pub(super) fn reached_at(&self, game: &G, reached: &Reached<G>) -> Option<u32> {
        let number = self.find(game, &reached.state, &reached.key)?;
        (self.get(number).1.spent == reached.spent).then_some(number)
    }

    pub(super) fn bytes(&self) -> usize {
        self.states.bytes() + bytes(&self.ways)
    }

    /// Opens a node for each of these, unless its state has been reached as cheaply or has no route.
    #[inline(always)]
    pub(super) fn store(
        &mut self,
        reached: &[Reached<G>],
        call: &mut Call<'_, G, impl Guide<G>>,
    ) -> Result<(), Error> {
        let (rules, budget) = (call.rules, &mut call.budget);
        let key_of = |state: &G::State| rules.game.key(state);
        let is_greedy = rules.guiding == Guiding::Greedy;
        reserve(&mut self.ways, reached.len(), &budget.room)?;
        let beside = Held::new(0, bytes(&self.ways));
        (self.states).make_room(reached.len(), key_of, beside, budget)?;
        (self.states).fetch(reached.iter().map(|it| hash(&it.key)));
        for it @ Reached { state, key, .. } in reached {
            let (spent, found) = (it.spent, self.seek(&rules.game, state, key));
            if let Ok(number) = found {
                self.states.compare(number, state);
                if is_greedy || spent >= self.dearest || spent >= self.get(number).1.spent {
                    continue;
                }
            }
            let floor = rules.floor(state, spent, &mut self.overflowed);
            let number = match found {
                _ if floor == NEVER => continue,
                Ok(number) => {
                    self.states.replace(number, state.clone());
                    number
                }
                Err(vacancy) => {
                    budget.room.weigh(state);
                    budget.room.weigh(key);
                    self.states.push(state.clone(), vacancy)
                }
            };
            let node = Node {
                spent,
                parent: it.parent as u32,
                is_open: true,
            };
            match self.ways.get_mut(number as usize) {
                Some(way) => *way = node,
                None => self.ways.push(node),
            }
            self.dearest = self.dearest.max(spent);
            let floor = self.last_guided_floor.map_or(floor, |_| spent);
            self.frontier
                .push(floor, if is_greedy { floor } else { spent }, number);
        }
        Ok(())
    }

    /// Goes on as Dijkstra's search, which expands each state once more at most.
    pub(super) fn drop_guide(&mut self) {
        self.last_guided_floor = Some(std::mem::take(&mut self.frontier).floor);
        for (number, node) in (0..).zip(&self.ways).filter(|(_, node)| node.is_open) {
            self.frontier.push(node.spent, node.spent, number);
        }
    }
}
