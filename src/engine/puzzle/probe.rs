//! A probe: depth-first search under a bound on the cost, as in one round of IDA*. It holds only
//! its line, and the states that wait beside it.

use super::rules::{NEVER, Rules};
use super::store::Store;
use crate::engine::Error;
use crate::engine::ancestors::Ancestors;
use crate::engine::hashing::hash;
use crate::engine::listing::MoveList;
use crate::game::Game;
use crate::limits::Budget;

/// A state within the bound.
#[derive(Clone)]
struct Waiting<G: Game> {
    state: G::State,
    key: G::Key,
    spent: u64,
    /// How many states of the line lead to it, and the index of the last one's move.
    depth: u32,
    mv: u32,
}

/// How a stretch of probing ended.
pub(super) enum Ending {
    /// A route of this cost, by the [`moves`](Probe::moves) of the line.
    Solved(u64),
    /// Every route that is left costs at least this.
    Exhausted(u64),
    OutOfNodes,
}

/// After a stop or a panic, it can go on.
#[derive(Clone)]
pub(super) struct Probe<G: Game> {
    waiting: Vec<Waiting<G>>,
    /// The last state of the line and how many of its moves are done, unless all are.
    at_hand: Option<Waiting<G>>,
    done: usize,
    /// The line begins with the parent of the probe's own node.
    line: Ancestors<G::Key>,
    line_moves: Vec<u32>,
    /// The highest floor that is searched, and the lowest seen above it.
    pub(super) bound: u64,
    beyond: u64,
    nodes_left: u64,
    pub(super) overflowed: bool,
}

impl<G: Game> Probe<G> {
    pub(super) fn new() -> Self {
        Self {
            waiting: Vec::new(),
            at_hand: None,
            done: 0,
            line: Ancestors::new(),
            line_moves: Vec::new(),
            bound: 0,
            beyond: NEVER,
            nodes_left: 0,
            overflowed: false,
        }
    }

    pub(super) fn begin(&mut self, game: &G, store: &Store<G>, node: u32, bound: u64, nodes: u64) {
        let from = &store.nodes[node as usize];
        while self.line.pop().is_some() {}
        self.line_moves.clear();
        if node > 0 {
            let key = game.key(&store.nodes[from.parent as usize].state);
            self.line.make_room();
            self.line.push(hash(&key), key);
        }
        self.waiting.clear();
        self.waiting.push(Waiting {
            state: from.state.clone(),
            key: game.key(&from.state),
            spent: from.spent,
            depth: self.line.len() as u32,
            mv: 0,
        });
        self.line_moves.resize(self.line.len(), 0);
        (self.at_hand, self.bound, self.beyond, self.nodes_left) = (None, bound, NEVER, nodes);
    }

    /// The indexes of the moves from the probe's node to the end of the line.
    pub(super) fn moves(&self, node: u32) -> &[u32] {
        &self.line_moves[1 + usize::from(node > 0)..]
    }

    /// Searches on. A state that `store` has reached as cheaply is left to it.
    pub(super) fn run<H: Fn(&G::State) -> u64>(
        &mut self,
        rules: &Rules<G, H>,
        store: Option<&Store<G>>,
        list: &mut MoveList<G::Move>,
        expanded: &mut u64,
        budget: &mut Budget<'_>,
    ) -> Result<Ending, Error> {
        let game = &rules.game;
        loop {
            if self.at_hand.is_none() {
                if self.nodes_left == 0 {
                    return Ok(Ending::OutOfNodes);
                }
                if !self.descend() {
                    return Ok(Ending::Exhausted(self.beyond));
                }
                *expanded += 1;
            }
            let Some(Waiting { state, spent, .. }) = &self.at_hand else {
                continue;
            };
            let depth = self.line.len();
            let moves = list.list(game, state, depth + self.waiting.len(), budget)?;
            if moves.is_empty() && rules.is_solved(state) {
                let cost = *spent;
                self.at_hand = None;
                return Ok(Ending::Solved(cost));
            }
            let parent = depth.checked_sub(2).map(|depth| &self.line.get(depth).key);
            while let Some(ranked) = moves.get(self.done) {
                budget.spend()?;
                let (next, cost) = rules.play(state, &ranked.mv)?;
                let (key, spent) = (game.key(&next), spent.saturating_add(cost));
                if parent != Some(&key) {
                    let floor = rules.floor(&next, spent, &mut self.overflowed);
                    if floor > self.bound {
                        self.beyond = self.beyond.min(floor);
                    } else if store.is_none_or(|store| store.find(game, &key).spent > spent) {
                        self.waiting.push(Waiting {
                            state: next,
                            key,
                            spent,
                            depth: depth as u32,
                            mv: self.done as u32,
                        });
                    }
                }
                self.done += 1;
            }
            self.nodes_left = self.nodes_left.saturating_sub(moves.len() as u64);
            self.at_hand = None;
        }
    }

    /// Puts the next waiting state that makes no circle on the line. Returns whether there was one.
    #[inline(always)]
    fn descend(&mut self) -> bool {
        while let Some(last) = self.waiting.last() {
            while self.line.len() > last.depth as usize {
                self.line.pop();
            }
            self.line.make_room();
            let hash = hash(&last.key);
            if self.line.contains(hash, &last.key) {
                self.waiting.pop();
                continue;
            }
            self.line_moves.truncate(last.depth as usize);
            self.line_moves.push(last.mv);
            self.line.push(hash, last.key.clone());
            (self.at_hand, self.done) = (self.waiting.pop(), 0);
            return true;
        }
        false
    }
}
