//! A probe: depth-first search under a bound on the cost, as in one round of IDA*. It holds only
//! its line, and the states that wait beside it.

use super::pace::Reach;
use super::rules::{NEVER, Rules};
use super::store::{Node, Store};
use crate::engine::Error;
use crate::engine::ancestors::Ancestors;
use crate::engine::hashing::hash;
use crate::engine::listing::MoveList;
use crate::game::Game;
use crate::limits::Budget;

/// A state within the bound.
#[derive(Clone)]
struct Reached<G: Game> {
    state: G::State,
    key: G::Key,
    spent: u64,
    /// How many states of the line lead to it, and the index of the last one's move.
    depth: u32,
    mv: u32,
}

/// Which moves back to the line are left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Circles {
    /// Only one that undoes the last. That is enough where circles are long, rare and never free.
    Undoing,
    All,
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
    waiting: Vec<Reached<G>>,
    /// It begins with the parent of the probe's own node.
    line: Vec<Reached<G>>,
    /// How many moves of its last state are done, unless all are.
    done: Option<usize>,
    circles: Circles,
    /// The keys of the line, if all circles are left out.
    ancestors: Ancestors<G::Key>,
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
            line: Vec::new(),
            done: None,
            circles: Circles::All,
            ancestors: Ancestors::new(),
            bound: 0,
            beyond: NEVER,
            nodes_left: 0,
            overflowed: false,
        }
    }

    pub(super) fn begin(
        &mut self,
        game: &G,
        store: &Store<G>,
        node: u32,
        reach: Reach,
        circles: Circles,
    ) {
        let reached = |node: u32, depth| {
            let Node { state, spent, .. } = store.nodes[node as usize].clone();
            let key = game.key(&state);
            Reached {
                state,
                key,
                spent,
                depth,
                mv: 0,
            }
        };
        // The root is its own parent, and no best route stays there for a move.
        let parent = reached(store.nodes[node as usize].parent, 0);
        self.waiting.clear();
        self.waiting.push(reached(node, 1));
        self.line.clear();
        self.line.push(parent);
        while self.ancestors.pop().is_some() {}
        (self.bound, self.nodes_left) = (reach.bound, reach.nodes);
        (self.done, self.circles, self.beyond) = (None, circles, NEVER);
    }

    /// The indexes of the moves from the probe's node to the end of the line.
    pub(super) fn moves(&self) -> impl Iterator<Item = u32> {
        self.line[2..].iter().map(|reached| reached.mv)
    }

    /// Searches on. A state that `store` has reached as cheaply is left to it.
    #[inline(never)]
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
            if self.done.is_none() {
                if self.nodes_left == 0 {
                    return Ok(Ending::OutOfNodes);
                }
                if !self.descend() {
                    return Ok(Ending::Exhausted(self.beyond));
                }
                *expanded += 1;
            }
            let (done, depth) = (self.done.get_or_insert(0), self.line.len());
            let [.., parent, from] = &self.line[..] else {
                unreachable!("a line begins with a parent");
            };
            let moves = list.list(game, &from.state, depth + self.waiting.len(), budget)?;
            if moves.is_empty() && rules.is_solved(&from.state) {
                self.done = None;
                return Ok(Ending::Solved(from.spent));
            }
            while let Some(ranked) = moves.get(*done) {
                budget.spend()?;
                let (state, cost) = rules.play(&from.state, &ranked.mv)?;
                let (key, spent) = (game.key(&state), from.spent.saturating_add(cost));
                if key != parent.key {
                    let floor = rules.floor(&state, spent, &mut self.overflowed);
                    if floor > self.bound {
                        self.beyond = self.beyond.min(floor);
                    } else if store.is_none_or(|store| store.find(game, &key).spent > spent) {
                        let (depth, mv) = (depth as u32, *done as u32);
                        self.waiting.push(Reached {
                            state,
                            key,
                            spent,
                            depth,
                            mv,
                        });
                    }
                }
                *done += 1;
            }
            self.nodes_left = self.nodes_left.saturating_sub(moves.len() as u64);
            self.done = None;
        }
    }

    /// Puts the next waiting state on the line. Returns whether there was one.
    #[inline(always)]
    fn descend(&mut self) -> bool {
        if self.circles == Circles::All {
            self.pass_over_circles();
        }
        let Some(next) = self.waiting.pop() else {
            return false;
        };
        self.line.truncate(next.depth as usize);
        self.line.push(next);
        true
    }

    /// Drops waiting states until the next makes no circle, and notes its key.
    fn pass_over_circles(&mut self) {
        while let Some(Reached { key, depth, .. }) = self.waiting.last() {
            while self.ancestors.len() >= *depth as usize {
                self.ancestors.pop();
            }
            self.ancestors.make_room();
            let hash = hash(key);
            if !self.ancestors.contains(hash, key) {
                return self.ancestors.push(hash, key.clone());
            }
            self.waiting.pop();
        }
    }
}
