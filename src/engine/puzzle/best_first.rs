//! The search for a best route: A*, with IDA* from its frontier where that pays or memory is full.
//!
//! Each open node has a *floor*, the least that a route through it can cost. The lowest is taken,
//! and is either *expanded*, so that its children are stored, or [probed](super::depth_first), which
//! raises its floor and stores only the solutions that it finds. A route is best once no floor is
//! below its cost. This is the A*+IDA* of Zhaoxing Bu and Richard Korf (IJCAI 2019), with the choice
//! made afresh for each node.

use super::depth_first::{Ending, Probe};
use super::frontier::Frontier;
use super::nodes::{Node, Nodes};
use super::pace::Pace;
use super::rules::{Call, Guide, NEVER, Rules};
use crate::engine::Error;
use crate::engine::hashing::hash;
use crate::engine::tuning::{LOOKUPS_AT_ONCE, MOST_EXPANSIONS};
use crate::game::{Bounds, Game, Score};

/// How far to search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    OneRoute,
    /// Until every state of every best route is stored, at its least cost.
    EveryRoute,
}

/// After a stop or a panic, it can go on.
#[derive(Clone)]
pub(super) struct BestFirst<G: Game> {
    pub(super) nodes: Nodes<G::State>,
    frontier: Frontier,
    /// States that have been reached, and have yet to be stored.
    children: Vec<(G::State, Node)>,
    /// The cost of the best solution so far, or [`NEVER`], and its node.
    pub(super) cost: u64,
    pub(super) solution: u32,
    overflowed: bool,
    pub(super) dead_ends: u64,
    probe: Probe<G>,
    /// The node being probed, and whether the probe's line is a solution that is yet to be stored.
    probed: Option<u32>,
    has_solution: bool,
    pub(super) pace: Pace,
    /// What had been proved when the guide was dropped, if it has been.
    last_guided_floor: Option<u64>,
}

impl<G: Game> BestFirst<G> {
    pub(super) fn new(rules: &Rules<G, impl Guide<G>>, start: &G::State) -> Self {
        Self {
            nodes: Nodes::new(),
            frontier: Frontier::new(),
            children: vec![(start.clone(), Node::open(0, 0))],
            cost: NEVER,
            solution: 0,
            overflowed: false,
            dead_ends: 0,
            probe: Probe::new(),
            probed: None,
            has_solution: false,
            pace: Pace::new(rules.guess(start)),
            last_guided_floor: None,
        }
    }

    /// The least cost of a route, or `None` if there is no route.
    pub(super) fn run(
        &mut self,
        call: &mut Call<'_, G, impl Guide<G>>,
        until: Until,
    ) -> Result<Option<u64>, Error> {
        let room = call.budget.room;
        let (mut open_room, mut measured) = (room.share(room.bytes(), Frontier::ITEM_BYTES), 0);
        loop {
            open_room.hold(self.frontier.len)?;
            self.store_children(call)?;
            self.store_solution(call)?;
            let is_open = self.probed.is_some() || self.frontier.settle();
            let floor = if is_open { self.frontier.floor } else { NEVER };
            let proved = floor.max(self.last_guided_floor.unwrap_or(0));
            call.told.set(bounds(proved.min(self.cost), self.cost));
            if !is_open || floor > self.cost || (floor == self.cost && until == Until::OneRoute) {
                break;
            }
            call.budget.tick()?;
            let stored = self.nodes.ways.len();
            if stored > measured + measured / 64 {
                measured = stored;
                let bytes = self.nodes.bytes() + 2 * self.frontier.bytes();
                self.pace.measure(stored, bytes, &room);
            }
            // A guide that is not consistent can have the same states expanded again and again.
            let is_misguided = self.pace.expanded > MOST_EXPANSIONS * stored as u64;
            match self.probed {
                Some(node) => self.go_on_probing(node, call)?,
                None if is_misguided && self.last_guided_floor.is_none() => self.drop_guide(),
                None if self.pace.should_probe(&self.frontier) => {
                    self.begin_probe(&call.rules.game)
                }
                None => self.expand(call)?,
            }
        }
        match self.cost {
            NEVER if self.overflowed || self.probe.overflowed => Err(Error::Overflow),
            cost => Ok(Some(cost).filter(|&cost| cost != NEVER)),
        }
    }

    /// Expands some nodes of the lowest floor, so that their children can be looked up together.
    fn expand(&mut self, call: &mut Call<'_, G, impl Guide<G>>) -> Result<(), Error> {
        let rules = call.rules;
        let most = LOOKUPS_AT_ONCE.min(self.nodes.ways.len() / 16 + 1);
        for _ in 0..if self.frontier.has_fallen() { 1 } else { most } {
            let Some(parent) = self.frontier.peek().filter(|_| self.children.len() < most) else {
                break;
            };
            let (from, Node { spent, is_open, .. }) = self.nodes.get(parent);
            if is_open {
                let moves = call.moves(from)?;
                for ranked in moves {
                    let (state, spent) = rules.costs.play(&rules.game, from, &ranked.mv, spent)?;
                    self.children.push((state, Node::open(spent, parent)));
                }
                if moves.is_empty() && !rules.is_solved(from) {
                    self.dead_ends += 1;
                } else if moves.is_empty() && spent < self.cost {
                    (self.cost, self.solution) = (spent, parent);
                }
                self.nodes.ways[parent as usize].is_open = false;
                self.pace.expanded += 1;
            }
            self.frontier.pop();
        }
        Ok(())
    }

    fn store_children(&mut self, call: &mut Call<'_, G, impl Guide<G>>) -> Result<(), Error> {
        let (game, children) = (&call.rules.game, &self.children);
        (self.nodes).make_room(game, children.len(), &mut call.budget)?;
        (self.nodes.states).fetch(children.iter().map(|(state, _)| hash(&game.key(state))));
        for place in 0..children.len() {
            let (state, node) = self.children[place].clone();
            self.store(state, node, call);
        }
        self.children.clear();
        Ok(())
    }

    /// Opens a node, unless its state has been reached as cheaply, and returns that state's number.
    #[inline(always)]
    fn store(&mut self, state: G::State, node: Node, call: &mut Call<'_, G, impl Guide<G>>) -> u32 {
        let (rules, nodes, key) = (call.rules, &mut self.nodes, call.rules.game.key(&state));
        let number = nodes.states.number(&state, &key, |it| rules.game.key(it));
        let dearest = nodes.dearest;
        if number as usize == nodes.ways.len() {
            // Until the guide has answered, a new state counts as not reached.
            nodes.ways.push(Node::open(NEVER, 0));
            nodes.dearest = NEVER;
            call.budget.room.weigh::<G::State>(&key);
        } else if node.spent >= dearest || node.spent >= nodes.ways[number as usize].spent {
            return number;
        }
        let floor = rules.floor(&state, node.spent, &mut self.overflowed);
        if floor != NEVER {
            nodes.states.replace(number, state);
            (nodes.ways[number as usize], nodes.dearest) = (node, dearest.max(node.spent));
            let floor = self.last_guided_floor.map_or(floor, |_| node.spent);
            self.frontier.push(floor, node.spent, number);
        }
        number
    }

    /// Stores the line of a probe that has found a solution.
    fn store_solution(&mut self, call: &mut Call<'_, G, impl Guide<G>>) -> Result<(), Error> {
        let Some(mut parent) = self.probed.filter(|_| self.has_solution) else {
            return Ok(());
        };
        let length = self.probe.line.len();
        (self.nodes).make_room(&call.rules.game, length, &mut call.budget)?;
        for place in 2..length {
            let reached = &self.probe.line[place];
            let node = Node::open(reached.spent, parent);
            parent = self.store(reached.state.clone(), node, call);
        }
        let spent = self.nodes.ways[parent as usize].spent;
        if spent < self.cost {
            (self.cost, self.solution) = (spent, parent);
        }
        (self.probe.bound, self.has_solution) = (self.probe.bound.min(self.cost), false);
        Ok(())
    }

    /// Goes on as Dijkstra's search, which expands each state once more at most.
    fn drop_guide(&mut self) {
        let floor = std::mem::replace(&mut self.frontier, Frontier::new()).floor;
        (self.last_guided_floor, self.pace.first_guess) = (Some(floor), 0);
        for (number, node) in (0..).zip(&self.nodes.ways) {
            if node.is_open && node.spent != NEVER {
                self.frontier.push(node.spent, node.spent, number);
            }
        }
    }

    fn begin_probe(&mut self, game: &G) {
        let nodes = &self.nodes;
        if self.pace.begins_round(self.frontier.floor) {
            // The last round ends at its first route, so begin where one is likeliest.
            self.frontier.sort_ties(|node| nodes.get(node).1.spent);
        }
        if let Some(number) = self.frontier.peek().filter(|&it| nodes.get(it).1.is_open) {
            let first = [nodes.get(number).1.parent, number].map(|it| nodes.get(it));
            let bound = self.pace.bound.min(self.cost).min(NEVER - 1);
            self.probe.begin(game, first, bound);
            self.probed = Some(number);
        }
        self.frontier.pop();
    }

    fn go_on_probing(
        &mut self,
        node: u32,
        call: &mut Call<'_, G, impl Guide<G>>,
    ) -> Result<(), Error> {
        let ending = self.probe.run(call, &mut self.pace.waste)?;
        let floor = match (ending, self.pace.allowance(), self.pace.lack) {
            (Ending::Solved, ..) => {
                self.has_solution = true;
                return Ok(());
            }
            (_, 0, Some(lack)) => {
                return Err(call.budget.room.lacking(lack, self.nodes.ways.len()).into());
            }
            (Ending::Exhausted(floor), ..) => floor,
            // The node is left to be expanded.
            (Ending::Paused, 0, None) => self.frontier.floor,
            (Ending::Paused, 1.., _) => return Ok(()),
        };
        if floor != NEVER {
            self.frontier
                .push(floor, self.nodes.get(node).1.spent, node);
        }
        self.probed = None;
        Ok(())
    }
}

/// Bounds on a cost, as far as scores reach.
#[inline]
fn bounds(floor: u64, ceiling: u64) -> Bounds {
    let score = |cost: u64| Score::try_from(cost).unwrap_or(Score::MAX);
    Bounds::between(score(floor).min(Score::MAX - 1), score(ceiling))
}
