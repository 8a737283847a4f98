//! The search for a best route: A* while memory pays, and IDA* from its frontier when it does not.
//!
//! Each open node has a *floor*, the least that a route through it can cost. The lowest is taken,
//! and is either *expanded*, so that its children are stored, or *probed* depth first, which raises
//! its floor and stores nothing. A route is best once no floor is below its cost. This is the
//! A*+IDA* of Zhaoxing Bu and Richard Korf (IJCAI 2019), with the choice made afresh for each node.

use std::cell::Cell;

use super::frontier::{Frontier, Open};
use super::pace::Pace;
use super::probe::{Circles, Ending, Probe};
use super::rules::{Costs, NEVER, Rules};
use super::store::{Node, Store};
use crate::engine::Error;
use crate::engine::listing::MoveList;
use crate::game::{Bounds, Game, Score, Step};
use crate::limits::Budget;

/// The moves that are played together.
const BATCH: usize = 32;

/// A route, as the index of each move.
#[derive(Clone)]
pub(super) struct Found {
    pub(super) cost: u64,
    pub(super) moves: Vec<u32>,
}

impl Found {
    fn improve(&mut self, cost: u64, moves: impl FnOnce() -> Vec<u32>) {
        if cost < self.cost {
            (self.cost, self.moves) = (cost, moves());
        }
    }
}

/// What is being done with the node at hand.
#[derive(Clone, Copy)]
enum Work {
    Undecided,
    /// So many of its moves are done.
    Expanding(usize),
    Probing,
}

/// After a stop or a panic, it can go on.
#[derive(Clone)]
pub(super) struct BestFirst<G: Game> {
    pub(super) store: Store<G>,
    frontier: Frontier,
    at_hand: Option<(Open, Work)>,
    children: Vec<Step<G::State>>,
    probe: Probe<G>,
    pace: Pace,
    /// The cheapest so far. Its cost is [`NEVER`] while there is none.
    best: Found,
    /// The cap on nodes at which forgetting has failed to make room.
    jammed_at: Option<usize>,
    overflowed: bool,
}

/// One call's view of the puzzle.
pub(super) struct Call<'a, G: Game, H> {
    pub(super) rules: &'a Rules<G, H>,
    pub(super) budget: Budget<'a>,
    pub(super) bytes: usize,
    pub(super) expanded: &'a mut u64,
    /// What has been proved of the cost.
    pub(super) told: &'a Cell<Bounds>,
}

impl<G: Game> BestFirst<G> {
    pub(super) fn new<H: Fn(&G::State) -> u64>(rules: &Rules<G, H>, start: &G::State) -> Self {
        let mut frontier = Frontier::new();
        frontier.push(rules.guess(start), 0);
        Self {
            store: Store::new(&rules.game, start.clone()),
            frontier,
            at_hand: None,
            children: Vec::new(),
            probe: Probe::new(),
            pace: Pace::default(),
            best: Found {
                cost: NEVER,
                moves: Vec::new(),
            },
            jammed_at: None,
            overflowed: false,
        }
    }

    /// A best route from the root of the store, or `None` if there is none.
    pub(super) fn run<H: Fn(&G::State) -> u64>(
        &mut self,
        call: &mut Call<'_, G, H>,
    ) -> Result<Option<&Found>, Error> {
        let mut list = MoveList::new();
        // An open node has an entry in the frontier, in an array that may be half empty.
        let node_bytes = Store::<G>::NODE_BYTES + 2 * size_of::<Open>();
        let most = (call.bytes / node_bytes).min(Store::<G>::MOST_NODES);
        loop {
            if self.at_hand.is_none() {
                self.at_hand = self.frontier.pop().map(|open| (open, Work::Undecided));
            }
            let Some((open, work)) = self.at_hand.filter(|(open, _)| open.floor < self.best.cost)
            else {
                break;
            };
            call.told.set(bounds(open.floor, self.best.cost));
            call.budget.tick()?;
            let (stored, opened) = (self.store.nodes.len(), self.frontier.len());
            match work {
                _ if self.store.nodes[open.node as usize].spent == NEVER => self.at_hand = None,
                Work::Undecided
                    if self.pace.wants_memory(stored, opened) && self.jammed_at != Some(most) =>
                {
                    self.expand(open, 0, most, &mut list, call)?;
                }
                Work::Undecided => self.begin_probe(open, call.rules),
                Work::Expanding(done) => self.expand(open, done, most, &mut list, call)?,
                Work::Probing => self.go_on_probing(open, &mut list, call)?,
            }
        }
        match self.best.cost {
            NEVER if self.overflowed || self.probe.overflowed => Err(Error::Overflow),
            NEVER => Ok(None),
            cost => {
                call.told.set(bounds(cost, cost));
                Ok(Some(&self.best))
            }
        }
    }

    /// Stores the children of a node, or makes room for them, or else turns to probing it.
    #[inline]
    fn expand<H: Fn(&G::State) -> u64>(
        &mut self,
        open: Open,
        done: usize,
        most: usize,
        list: &mut MoveList<G::Move>,
        call: &mut Call<'_, G, H>,
    ) -> Result<(), Error> {
        let (rules, game, parent) = (call.rules, &call.rules.game, open.node);
        let from = self.store.nodes[parent as usize].clone();
        let moves = list.list(game, &from.state, 0, &mut call.budget)?;
        if moves.is_empty() && rules.is_solved(&from.state) {
            self.best
                .improve(from.spent, || self.store.moves_to(parent));
        }
        if !self
            .store
            .make_room(game, moves.len().saturating_sub(done), most)
        {
            if done > 0 || !self.forget(most, call)? {
                self.jammed_at = Some(most);
                self.begin_probe(open, rules);
            }
            return Ok(());
        }
        // A state that has just been written in parts is slow to read whole, so some are played
        // before any is hashed.
        for first in (done..moves.len()).step_by(BATCH) {
            self.at_hand = Some((open, Work::Expanding(first)));
            self.children.clear();
            let mut paid = Ok(());
            for ranked in moves[first..].iter().take(BATCH) {
                paid = call.budget.spend();
                if paid.is_err() {
                    break;
                }
                self.children.push(game.play(&from.state, &ranked.mv));
            }
            let played = first + self.children.len();
            for (step, mv) in self.children.iter().zip(first as u32..) {
                let spent = from.spent.saturating_add(rules.cost(step.link)?);
                let place = self.store.find(game, &game.key(&step.next));
                self.pace.count_meeting(place.node, from.parent);
                if place.node.is_some() && place.spent <= spent {
                    continue;
                }
                let floor = rules.floor(&step.next, spent, &mut self.overflowed);
                if floor < self.best.cost {
                    let state = step.next.clone();
                    let node = Node {
                        state,
                        spent,
                        parent,
                        mv,
                    };
                    self.frontier.push(floor, self.store.put(place, node));
                }
            }
            self.at_hand = Some((open, Work::Expanding(played)));
            paid?;
        }
        *call.expanded += 1;
        self.pace.count_expansion(moves.len());
        self.at_hand = None;
        Ok(())
    }

    /// Forgets the closed nodes that neither lead to an open one nor border it. Where moves can be
    /// undone, the border keeps the search from coming back to them. Returns whether it made room.
    #[cold]
    fn forget<H: Fn(&G::State) -> u64>(
        &mut self,
        most: usize,
        call: &mut Call<'_, G, H>,
    ) -> Result<bool, Error> {
        let (game, stored, mut list) = (&call.rules.game, self.store.nodes.len(), MoveList::new());
        let most_kept = stored.min(most) * 3 / 4;
        if self.frontier.len() > most_kept / 2 {
            return Ok(false);
        }
        // The latest are kept too, as those likeliest to be met again by some other way.
        let mut marks = vec![0; stored];
        marks[stored - most_kept / 4..].fill(1);
        let at_hand = self.at_hand.iter_mut().map(|(open, _)| open);
        let open: Vec<&mut u32> = (self
            .frontier
            .iter_mut()
            .chain(at_hand)
            .map(|open| &mut open.node))
        .collect();
        for &&mut number in &open {
            marks[number as usize] = 1;
            let state = &self.store.nodes[number as usize].state;
            for ranked in list.list(game, state, 0, &mut call.budget)? {
                let key = game.key(&game.play(state, &ranked.mv).next);
                if let Some(neighbour) = self.store.find(game, &key).node {
                    marks[neighbour as usize] = 1;
                }
            }
        }
        Ok(self.store.keep(game, marks, most_kept, open.into_iter()))
    }

    fn begin_probe<H>(&mut self, open: Open, rules: &Rules<G, H>) {
        if self.pace.is_past_round(open.floor) {
            // The last round ends at its first route, so begin where one is likeliest.
            let nodes = &self.store.nodes;
            (self.frontier.ties()).sort_unstable_by_key(|tie| nodes[tie.node as usize].spent);
        }
        let mut reach = self.pace.probe_from(open.floor);
        reach.bound = reach.bound.min(self.best.cost - 1);
        // Only memory, or else a check for every circle, can show that there is no route.
        let circles = match (rules.costs, self.jammed_at) {
            (Costs::OneEach, None) => Circles::Undoing,
            _ => Circles::All,
        };
        (self.probe).begin(&rules.game, &self.store, open.node, reach, circles);
        self.at_hand = Some((open, Work::Probing));
    }

    fn go_on_probing<H: Fn(&G::State) -> u64>(
        &mut self,
        open: Open,
        list: &mut MoveList<G::Move>,
        call: &mut Call<'_, G, H>,
    ) -> Result<(), Error> {
        let pays = (self.pace).memory_pays(self.store.nodes.len(), self.frontier.len());
        let (store, before) = (pays.then_some(&self.store), call.budget.spent());
        let ending = (self.probe).run(call.rules, store, list, call.expanded, &mut call.budget);
        self.pace.count_probed(call.budget.spent() - before);
        match ending? {
            Ending::Solved(cost) => {
                let moves = || {
                    let stored = self.store.moves_to(open.node).into_iter();
                    stored.chain(self.probe.moves()).collect()
                };
                self.best.improve(cost, moves);
                self.probe.bound = self.probe.bound.min(cost.saturating_sub(1));
            }
            Ending::Exhausted(floor) => {
                if floor < self.best.cost {
                    self.frontier.push(floor, open.node);
                }
                self.at_hand = None;
            }
            Ending::OutOfNodes => {
                self.pace.draw_back(open.floor);
                self.at_hand = Some((open, Work::Undecided));
            }
        }
        Ok(())
    }
}

/// Bounds on a cost, as far as scores reach.
#[inline]
fn bounds(floor: u64, ceiling: u64) -> Bounds {
    let score = |cost: u64| Score::try_from(cost).unwrap_or(Score::MAX);
    Bounds::between(score(floor).min(Score::MAX - 1), score(ceiling))
}
