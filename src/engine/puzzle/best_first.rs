//! The search for a best route: A*, with IDA* from its frontier where that pays or memory is full.
//!
//! Each open node has a *floor*, the least that a route through it can cost. The lowest is taken,
//! and is either *expanded*, so that its children are stored, or [probed](super::depth_first), which
//! raises its floor and stores only the solutions that it finds. A route is best once no floor is
//! below its cost. This is the A*+IDA* of Zhaoxing Bu and Richard Korf (IJCAI 2019), with the choice
//! made afresh for each node.

use std::cell::Cell;

use super::depth_first::{Ending, Probe};
use super::frontier::Frontier;
use super::rules::{NEVER, Rules};
use super::waste::Waste;
use crate::engine::Error;
use crate::engine::graph::{Held, States};
use crate::engine::hashing::hash;
use crate::engine::move_lists::MoveList;
use crate::engine::tuning::STRETCH;
use crate::engine::tuning::{
    FEW_STATES, LOOKUPS_AT_ONCE, MOST_EXPANSIONS, MOST_VISITS, MOST_VISITS_WHEN_FULL,
    PROBED_PER_EXPANDED,
};
use crate::game::{Bounds, Game, Score};
use crate::limits::{Budget, Lack, Room};

/// With memory full, probes may make this many visits before they are judged.
const LAST_CHANCE: u64 = 1 << 22;

/// A state, with the cheapest way to it so far.
#[derive(Clone)]
pub(super) struct Node<S> {
    pub(super) state: S,
    pub(super) spent: u64,
    /// The root is its own parent.
    pub(super) parent: u32,
    pub(super) is_open: bool,
}

pub(super) fn key_of<G: Game>(game: &G) -> impl Fn(&Node<G::State>) -> G::Key {
    |node| game.key(&node.state)
}

/// One call's view of the puzzle.
pub(super) struct Call<'a, G: Game, H> {
    pub(super) rules: &'a Rules<G, H>,
    pub(super) budget: Budget<'a>,
    pub(super) list: MoveList<G::Move>,
    /// What has been proved of the cost.
    pub(super) told: &'a Cell<Bounds>,
}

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
    pub(super) nodes: States<Node<G::State>>,
    frontier: Frontier,
    /// States that have been reached, and have yet to be stored.
    children: Vec<Node<G::State>>,
    credit: usize,
    /// The cost of the best solution so far, or [`NEVER`], and its node.
    pub(super) cost: u64,
    pub(super) solution: u32,
    overflowed: bool,
    pub(super) expanded: u64,
    pub(super) dead_ends: u64,
    probe: Probe<G>,
    /// The node being probed, and whether the probe's line is a solution that is yet to be stored.
    probed: Option<u32>,
    has_solution: bool,
    pace: Pace,
}

/// What decides between expanding and probing.
#[derive(Clone, Copy, Default)]
struct Pace {
    /// What the guide says of the start.
    first_guess: u64,
    /// What had been proved when the guide was dropped, if it has been.
    last_guided_floor: Option<u64>,
    /// The memory in use when it was last measured, and the nodes then.
    bytes: usize,
    measured: usize,
    is_full: bool,
    /// The visits of all earlier probes, before memory filled.
    earlier_visits: u64,
    /// The bound of this round of probes, and how far past the floor that was put.
    bound: u64,
    slack: u64,
    /// The visits when this round began, and those that the last took.
    round_began: u64,
    last_round: u64,
}

impl<G: Game> BestFirst<G> {
    pub(super) fn new<H: Fn(&G::State) -> u64>(rules: &Rules<G, H>, start: &G::State) -> Self {
        let root = Node {
            state: start.clone(),
            spent: 0,
            parent: 0,
            is_open: true,
        };
        Self {
            nodes: States::new(),
            frontier: Frontier::new(),
            children: vec![root],
            credit: 0,
            cost: NEVER,
            solution: 0,
            overflowed: false,
            expanded: 0,
            dead_ends: 0,
            probe: Probe::new(),
            probed: None,
            has_solution: false,
            pace: Pace {
                first_guess: rules.guess(start),
                ..Pace::default()
            },
        }
    }

    /// The visits to a state that had to list its moves.
    pub(super) fn visits(&self) -> u64 {
        self.expanded + self.pace.earlier_visits + self.probe.waste.visits
    }

    /// The least cost of a route, or `None` if there is no route.
    pub(super) fn run<H: Fn(&G::State) -> u64>(
        &mut self,
        call: &mut Call<'_, G, H>,
        until: Until,
    ) -> Result<Option<u64>, Error> {
        let mut open_room = call
            .budget
            .room
            .share(call.budget.room.bytes(), Frontier::ITEM_BYTES);
        self.measure(&call.budget.room);
        loop {
            open_room.hold(self.frontier.len)?;
            self.store_children(call)?;
            self.store_solution(call)?;
            let is_open = self.probed.is_some() || self.frontier.settle();
            let floor = if is_open {
                self.frontier.floor.min(self.cost)
            } else {
                self.cost
            };
            call.told.set(bounds(
                floor.max(self.pace.last_guided_floor.unwrap_or(0)),
                self.cost,
            ));
            if !is_open
                || self.frontier.floor > self.cost
                || (floor == self.cost && until == Until::OneRoute)
            {
                break;
            }
            call.budget.tick()?;
            if self.nodes.len() >= self.pace.measured + self.pace.measured / 64 {
                self.measure(&call.budget.room);
            }
            match self.probed {
                None if self.is_misguided() => self.drop_guide(),
                Some(node) => self.go_on_probing(node, call)?,
                None if self.should_probe() => self.begin_probe(&call.rules.game),
                None => self.expand(call)?,
            }
        }
        match self.cost {
            NEVER if self.overflowed || self.probe.overflowed => Err(Error::Overflow),
            cost => Ok(Some(cost).filter(|&cost| cost != NEVER)),
        }
    }

    /// Expands some nodes of the lowest floor, so that their children can be looked up together.
    fn expand<H: Fn(&G::State) -> u64>(&mut self, call: &mut Call<'_, G, H>) -> Result<(), Error> {
        let (rules, is_alone) = (call.rules, self.frontier.has_fallen());
        let most = LOOKUPS_AT_ONCE.min(self.nodes.len() / 16 + 1);
        for _ in 0..if is_alone { 1 } else { most } {
            let Some(parent) = self.frontier.peek().filter(|_| self.children.len() < most) else {
                break;
            };
            let from = &self.nodes.all()[parent as usize];
            if from.is_open {
                let moves = call
                    .list
                    .list(&rules.game, &from.state, 0, &mut call.budget)?;
                call.budget.prepay(moves.len(), &mut self.credit)?;
                for ranked in moves {
                    let (state, cost) = rules.costs.play(&rules.game, &from.state, &ranked.mv)?;
                    let (spent, is_open) = (from.spent.saturating_add(cost), true);
                    self.children.push(Node {
                        state,
                        spent,
                        parent,
                        is_open,
                    });
                }
                if moves.is_empty() && !rules.is_solved(&from.state) {
                    self.dead_ends += 1;
                } else if moves.is_empty() && from.spent < self.cost {
                    (self.cost, self.solution) = (from.spent, parent);
                }
                self.nodes.get_mut(parent).is_open = false;
                self.expanded += 1;
            }
            self.frontier.pop();
        }
        Ok(())
    }

    fn store_children<H: Fn(&G::State) -> u64>(
        &mut self,
        call: &mut Call<'_, G, H>,
    ) -> Result<(), Error> {
        let (game, children) = (&call.rules.game, &self.children);
        self.nodes.make_room(
            children.len(),
            key_of(game),
            Held::default(),
            &mut call.budget,
        )?;
        (self.nodes).fetch_states(children.iter().map(|child| hash(&game.key(&child.state))));
        for place in 0..children.len() {
            let child = self.children[place].clone();
            self.store(child, call);
        }
        self.children.clear();
        Ok(())
    }

    /// Opens a node, unless its state has been reached as cheaply, and returns that state's number.
    #[inline(always)]
    fn store<H: Fn(&G::State) -> u64>(
        &mut self,
        mut node: Node<G::State>,
        call: &mut Call<'_, G, H>,
    ) -> u32 {
        let (key, spent) = (call.rules.game.key(&node.state), node.spent);
        // Until the guide has answered, a new state counts as not reached.
        node.spent = NEVER;
        let number = self.nodes.number(&node, &key, key_of(&call.rules.game));
        let stored = self.nodes.get_mut(number);
        if spent < stored.spent || spent == NEVER {
            call.budget.room.weigh::<G::State>(&key);
            let floor = call.rules.floor(&node.state, spent, &mut self.overflowed);
            if floor != NEVER {
                *stored = Node { spent, ..node };
                let is_guided = self.pace.last_guided_floor.is_none();
                self.frontier
                    .push(if is_guided { floor } else { spent }, spent, number);
            }
        }
        number
    }

    /// Stores the line of a probe that has found a solution.
    fn store_solution<H: Fn(&G::State) -> u64>(
        &mut self,
        call: &mut Call<'_, G, H>,
    ) -> Result<(), Error> {
        let Some(mut parent) = self.probed.filter(|_| self.has_solution) else {
            return Ok(());
        };
        let length = self.probe.line.len();
        (self.nodes).make_room(
            length,
            key_of(&call.rules.game),
            Held::default(),
            &mut call.budget,
        )?;
        for place in 2..length {
            let state = self.probe.line[place].state.clone();
            let spent = self.probe.line[place].spent;
            parent = self.store(
                Node {
                    state,
                    spent,
                    parent,
                    is_open: true,
                },
                call,
            );
        }
        let spent = self.nodes.all()[parent as usize].spent;
        if spent < self.cost {
            (self.cost, self.solution) = (spent, parent);
        }
        (self.probe.bound, self.has_solution) = (self.probe.bound.min(self.cost), false);
        Ok(())
    }

    /// Sees whether the nodes have filled three quarters of the room. The rest is for probes, and
    /// for the solutions that they find.
    fn measure(&mut self, room: &Room) {
        let (pace, count) = (&mut self.pace, self.nodes.len());
        (pace.bytes, pace.measured) = (self.nodes.bytes() + 2 * self.frontier.bytes(), count);
        let is_full = pace.bytes > room.bytes() / 4 * 3 || count > room.size() / 2;
        if is_full != std::mem::replace(&mut pace.is_full, is_full) {
            pace.earlier_visits += std::mem::replace(&mut self.probe.waste, Waste::new()).visits;
            (pace.slack, pace.round_began) = (0, 0);
        }
    }

    /// A guide that is not consistent can have the same states expanded again and again.
    fn is_misguided(&self) -> bool {
        self.expanded > MOST_EXPANSIONS * self.nodes.len() as u64
            && self.pace.last_guided_floor.is_none()
    }

    /// Goes on as Dijkstra's search, which expands each state once more at most.
    fn drop_guide(&mut self) {
        let floor = std::mem::replace(&mut self.frontier, Frontier::new()).floor;
        (self.pace.last_guided_floor, self.pace.first_guess) = (Some(floor), 0);
        for (number, node) in (0..).zip(self.nodes.all()) {
            if node.is_open && node.spent != NEVER {
                self.frontier.push(node.spent, node.spent, number);
            }
        }
    }

    /// How many more visits the probes may make.
    fn allowance(&self) -> u64 {
        let (each, free) = match self.pace.is_full {
            true => (MOST_VISITS_WHEN_FULL, LAST_CHANCE),
            false => (MOST_VISITS, self.nodes.len() as u64),
        };
        self.probe.waste.allowance(each, free)
    }

    /// Going depth first pays only with a strong guide, and a frontier so wide that each round
    /// outweighs those before it. Even then memory gets a share, which spares transpositions.
    #[inline]
    fn should_probe(&self) -> bool {
        let stored = self.nodes.len();
        self.pace.is_full
            || (stored >= FEW_STATES
                && self.pace.first_guess > self.frontier.floor / 2
                && self.frontier.len > stored / 4
                && self.probe.waste.visits < self.expanded * PROBED_PER_EXPANDED
                && self.allowance() >= STRETCH)
    }

    fn begin_probe(&mut self, game: &G) {
        let (pace, nodes, visits) = (&mut self.pace, self.nodes.all(), self.probe.waste.visits);
        if self.frontier.floor > pace.bound {
            // Where costs vary, the next floor adds few states to a round. With no memory to turn
            // to, the bound is put further on until the rounds double.
            let round = visits - std::mem::replace(&mut pace.round_began, visits);
            let is_slow =
                pace.is_full && round < 2 * std::mem::replace(&mut pace.last_round, round);
            pace.slack = if is_slow {
                pace.slack.saturating_mul(2).max(1)
            } else {
                pace.slack / 2
            };
            pace.bound = self.frontier.floor.saturating_add(pace.slack);
            // The last round ends at its first route, so begin where one is likeliest.
            self.frontier.sort_ties(|node| nodes[node as usize].spent);
        }
        let Some(number) = self.frontier.peek() else {
            return;
        };
        let node = &nodes[number as usize];
        if node.is_open {
            let first = [&nodes[node.parent as usize], node].map(|it| (&it.state, it.spent));
            self.probe
                .begin(game, first, pace.bound.min(self.cost).min(NEVER - 1));
            self.probed = Some(number);
        }
        self.frontier.pop();
    }

    fn go_on_probing<H: Fn(&G::State) -> u64>(
        &mut self,
        node: u32,
        call: &mut Call<'_, G, H>,
    ) -> Result<(), Error> {
        let floor = match self
            .probe
            .run(call.rules, STRETCH, &mut call.list, &mut call.budget)?
        {
            Ending::Exhausted(floor) if self.allowance() > 0 || !self.pace.is_full => floor,
            Ending::Solved => {
                self.has_solution = true;
                return Ok(());
            }
            _ if self.allowance() > 0 => return Ok(()),
            _ if self.pace.is_full => {
                let lack = [Lack::Size, Lack::Bytes]
                    [usize::from(self.nodes.len() <= call.budget.room.size() / 2)];
                return Err(call.budget.room.lacking(lack, self.nodes.len()).into());
            }
            // The node is left to be expanded.
            _ => self.frontier.floor,
        };
        if floor != NEVER {
            self.frontier
                .push(floor, self.nodes.all()[node as usize].spent, node);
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
