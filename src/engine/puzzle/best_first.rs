//! The search for a best route: A*, with IDA* from its frontier where that pays or memory is full.
//!
//! Each open node has a *floor*, the least that a route through it can cost. The lowest is taken,
//! and is either *expanded*, so that its children are stored, or [probed](super::depth_first), which
//! raises its floor and stores only the solutions that it finds. A route is best once no floor is
//! below its cost. This is the A*+IDA* of Zhaoxing Bu and Richard Korf (IJCAI 2019), with the choice
//! made afresh for each node.

use super::depth_first::{Ending, Probe};
use super::frontier::Frontier;
use super::nodes::{Nodes, Reached};
use super::pace::Pace;
use super::rules::{Call, Guide, Guiding, NEVER, Rules};
use crate::engine::Error;
use crate::engine::numbered::Identity;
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
    pub(super) nodes: Nodes<G>,
    /// States that have been reached, and have yet to be stored.
    children: Vec<Reached<G>>,
    /// The cost of the best solution so far, or [`NEVER`], and its node.
    pub(super) cost: u64,
    pub(super) solution: u32,
    pub(super) dead_ends: u64,
    probe: Probe<G>,
    /// The node being probed, and whether the probe's line is a solution that is yet to be stored.
    probed: Option<u32>,
    has_solution: bool,
    pub(super) pace: Pace,
}

impl<G: Game> BestFirst<G> {
    pub(super) fn new(
        rules: &Rules<G, impl Guide<G>>,
        start: &G::State,
        identity: Identity,
    ) -> Self {
        Self {
            nodes: Nodes::new(identity),
            children: vec![Reached::new(&rules.game, start.clone(), 0, 0)],
            cost: NEVER,
            solution: 0,
            dead_ends: 0,
            probe: Probe::new(),
            probed: None,
            has_solution: false,
            pace: Pace::new(rules.guess(start)),
        }
    }

    /// The least cost of a route, or `None` if there is no route.
    pub(super) fn run(
        &mut self,
        call: &mut Call<'_, G, impl Guide<G>>,
        until: Until,
    ) -> Result<Option<u64>, Error> {
        let room = call.budget.room;
        let mut open_room = room.with_item_bytes(Frontier::ITEM_BYTES);
        let is_greedy = call.rules.guiding == Guiding::Greedy;
        loop {
            open_room.hold(self.nodes.frontier.len)?;
            self.nodes.store(&self.children, call)?;
            self.children.clear();
            self.store_solution(call)?;
            let (frontier, guided_floor) = (&mut self.nodes.frontier, self.nodes.last_guided_floor);
            let is_open = self.probed.is_some() || frontier.settle();
            let floor = if is_open { frontier.floor } else { NEVER };
            let proved = if is_greedy {
                0
            } else {
                floor.max(guided_floor.unwrap_or(0))
            };
            call.told.set(bounds(proved.min(self.cost), self.cost));
            let is_done = match until {
                Until::OneRoute if is_greedy => self.cost != NEVER,
                Until::OneRoute => floor >= self.cost,
                Until::EveryRoute => floor > self.cost,
            };
            if !is_open || is_done {
                break;
            }
            call.budget.tick()?;
            let stored = self.nodes.ways.len();
            if self.pace.is_due_to_measure(stored, &room) {
                let bytes = self.nodes.bytes() + 2 * self.nodes.frontier.bytes();
                self.pace.measure(stored, bytes, &room);
            }
            // A guide that is not consistent can have the same states expanded again and again.
            let is_misguided = self.pace.expanded > MOST_EXPANSIONS * stored as u64;
            match self.probed {
                Some(node) => self.go_on_probing(node, call)?,
                None if is_misguided && guided_floor.is_none() => self.nodes.drop_guide(),
                None if self.pace.should_probe(&self.nodes, is_greedy) => {
                    self.begin_probe(&call.rules.game)
                }
                None => self.expand(call)?,
            }
        }
        match self.cost {
            NEVER if self.nodes.overflowed || self.probe.overflowed => Err(Error::Overflow),
            cost => Ok(Some(cost).filter(|&cost| cost != NEVER)),
        }
    }

    /// Expands some nodes of the lowest floor, so that their children can be looked up together.
    fn expand(&mut self, call: &mut Call<'_, G, impl Guide<G>>) -> Result<(), Error> {
        let (rules, game, nodes) = (call.rules, &call.rules.game, &mut self.nodes);
        let most = LOOKUPS_AT_ONCE.min(nodes.ways.len() / 16 + 1);
        let mut left = if nodes.frontier.has_fallen() { 1 } else { most };
        while let Some(number) = nodes.frontier.peek()
            && left > 0
            && self.children.len() < most
        {
            let (from, node) = nodes.get(number);
            if node.is_open {
                let (moves, before) = (call.moves(from)?, nodes.get(node.parent).0);
                for ranked in moves {
                    let (state, spent) = rules.costs.play(game, from, &ranked.mv, node.spent)?;
                    // Undoing the last move cannot pay, and needs no look-up to show that.
                    if state != *before {
                        self.children
                            .push(Reached::new(game, state, spent, number as usize));
                    }
                }
                if moves.is_empty() && !rules.is_solved(from) {
                    self.dead_ends += 1;
                } else if moves.is_empty() && node.spent < self.cost {
                    (self.cost, self.solution) = (node.spent, number);
                }
                nodes.ways[number as usize].is_open = false;
                self.pace.expanded += 1;
            }
            nodes.frontier.pop();
            left -= 1;
        }
        Ok(())
    }

    /// Stores the line of a probe that has found a solution.
    fn store_solution(&mut self, call: &mut Call<'_, G, impl Guide<G>>) -> Result<(), Error> {
        let Some(mut parent) = self.probed.filter(|_| self.has_solution) else {
            return Ok(());
        };
        let game = &call.rules.game;
        for reached in &self.probe.line[2..] {
            let child = Reached::new(game, reached.state.clone(), reached.spent, parent as usize);
            self.nodes.store(&[child], call)?;
            parent =
                (self.nodes.find(game, &reached.state, &reached.key)).ok_or(Error::Inconsistent)?;
        }
        let spent = self.nodes.ways[parent as usize].spent;
        if spent < self.cost {
            (self.cost, self.solution) = (spent, parent);
        }
        (self.probe.bound, self.has_solution) = (self.probe.bound.min(self.cost), false);
        Ok(())
    }

    fn begin_probe(&mut self, game: &G) {
        let nodes = &mut self.nodes;
        if self.pace.begins_round(nodes.frontier.floor) {
            // The last round ends at its first route, so begin where one is likeliest.
            (nodes.frontier).sort_ties(&|node| nodes.ways[node as usize].spent);
        }
        if let Some(number) = nodes.frontier.peek().filter(|&it| nodes.get(it).1.is_open) {
            let first = [nodes.get(number).1.parent, number].map(|it| nodes.get(it));
            let bound = self.pace.bound.min(self.cost).min(NEVER - 1);
            self.probe.begin(game, first, bound);
            self.probed = Some(number);
        }
        self.nodes.frontier.pop();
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
            (Ending::Paused, 0, None) => self.nodes.frontier.floor,
            (Ending::Paused, 1.., _) => return Ok(()),
        };
        if floor != NEVER {
            let spent = self.nodes.get(node).1.spent;
            self.nodes.frontier.push(floor, spent, node);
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
