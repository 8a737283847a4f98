//! Proving that a side never loses, by a local fixed point.
//!
//! A side *holds* a state if it need not lose from there. Every state that is met is taken to be
//! held until that is refuted. Where the holder moves, one move is followed, and another only once
//! that one is refuted; where its rival moves, all are. When nothing is left to follow, what has not
//! been refuted is held indeed. So only a strategy is listed, and not the game.
//!
//! This is the algorithm of Xinxin Liu and Scott Smolka, "Simple linear-time algorithms for minimal
//! fixed points" (ICALP 1998).

use std::collections::{HashMap, VecDeque};

use foldhash::quality::FixedState;

use super::super::measure::Measure;
use super::lengths::Lengths;
use crate::engine::Error;
use crate::engine::listing::MoveList;
use crate::game::{Bounds, Game, Score, Step, is_over};
use crate::limits::Budget;

const NONE: u32 = u32::MAX;

/// Which side is to hold a state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holder {
    Mover,
    Waiter,
}

impl Holder {
    /// The mover holds if the value reaches this, and the other side if it does not.
    pub(super) fn threshold(self) -> Score {
        self as Score
    }

    fn holds(self, known: Bounds) -> Option<bool> {
        let bound = known.settle(self.threshold())?;
        Some((bound >= self.threshold()) == (self == Self::Mover))
    }

    fn shown(self, holds: bool) -> Bounds {
        let bound = self.threshold() - Score::from(holds != (self == Self::Mover));
        Bounds::shown(bound, self.threshold())
    }

    fn after<S>(self, step: &Step<S>) -> Self {
        match (self == Self::Mover) == step.link.again {
            true => Self::Mover,
            false => Self::Waiter,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    /// It has moves to follow, but nothing rests on it.
    Idle,
    Queued,
    /// Held, if all that it rests on is.
    Held,
    Refuted,
}

#[derive(Clone)]
struct Node<S> {
    state: S,
    holder: Holder,
    status: Status,
    /// How many of its moves have been looked at. The holder's are gone through twice: first for
    /// one that stays among the states met so far, and then for any.
    looked: u32,
    /// The last of the edges from the nodes that rest on it.
    last_edge: u32,
}

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    previous: u32,
}

/// The states met so far. After a stop or a panic, the work can go on.
#[derive(Clone)]
pub(super) struct Fixpoint<G: Game> {
    /// A key's node for each [`Holder`].
    numbers: HashMap<G::Key, [u32; 2], FixedState>,
    nodes: Vec<Node<G::State>>,
    edges: Vec<Edge>,
    queue: VecDeque<u32>,
    /// The nodes before this one belong to finished work. It is the root of the work under way.
    settled: u32,
}

impl<G: Game> Fixpoint<G> {
    pub(super) fn new() -> Self {
        Self {
            numbers: HashMap::default(),
            nodes: Vec::new(),
            edges: Vec::new(),
            queue: VecDeque::new(),
            settled: 0,
        }
    }

    pub(super) fn remembered(&self, key: &G::Key) -> Bounds {
        let numbers = self.numbers.get(key).into_iter().flatten();
        numbers.fold(Bounds::ANY, |known, &number| {
            known.intersect(self.proved(number))
        })
    }

    #[cfg(feature = "serde")]
    pub(super) fn entries(&self) -> impl Iterator<Item = (&G::Key, Bounds)> {
        let both = |&[one, other]: &[u32; 2]| self.proved(one).intersect(self.proved(other));
        (self.numbers.iter()).map(move |(key, numbers)| (key, both(numbers)))
    }

    fn proved(&self, number: u32) -> Bounds {
        match self.nodes.get(number as usize) {
            Some(node) if node.status == Status::Refuted => node.holder.shown(false),
            Some(node) if node.status == Status::Held && number < self.settled => {
                node.holder.shown(true)
            }
            _ => Bounds::ANY,
        }
    }

    /// Finds whether `holder` holds `state`, and returns what that shows of its value. `known` may
    /// settle other states on the way.
    pub(super) fn decide(
        &mut self,
        game: &G,
        state: &G::State,
        holder: Holder,
        known: impl Fn(&G::Key) -> Bounds,
        budget: &mut Budget<'_>,
    ) -> Result<Bounds, Error> {
        let key = game.key(state);
        if self.number(&key, holder) != self.settled {
            self.abandon(game);
            self.add(state.clone(), key, holder);
        }
        let (root, mut moves) = (self.settled, MoveList::new());
        while self.nodes[root as usize].status != Status::Refuted {
            let Some(&number) = self.queue.front() else {
                self.settled = self.nodes.len() as u32;
                self.edges = Vec::new();
                return Ok(holder.shown(true));
            };
            budget.tick()?;
            let status = match self.nodes[number as usize].status {
                Status::Queued if number != root && !self.is_needed(number) => Status::Idle,
                Status::Queued => self.follow(game, number, &mut moves, &known, budget)?,
                status => status,
            };
            self.queue.pop_front();
            self.set_status(number, status);
        }
        self.abandon(game);
        Ok(holder.shown(false))
    }

    /// Drops the work under way.
    pub(super) fn abandon(&mut self, game: &G) {
        if self.settled == 0 {
            *self = Self::new();
        }
        while let Some(node) = self
            .nodes
            .get(self.settled as usize..)
            .and_then(<[_]>::last)
        {
            let key = game.key(&node.state);
            if let Some(numbers) = self.numbers.get_mut(&key) {
                numbers[node.holder as usize] = NONE;
                if *numbers == [NONE; 2] {
                    self.numbers.remove(&key);
                }
            }
            self.nodes.pop();
        }
        (self.edges, self.queue) = Default::default();
    }

    /// The node of a key, unless it has none or one that finished work left idle.
    #[inline]
    fn number(&self, key: &G::Key, holder: Holder) -> u32 {
        let number = (self.numbers.get(key)).map_or(NONE, |numbers| numbers[holder as usize]);
        let is_left = number < self.settled && self.nodes[number as usize].status == Status::Idle;
        if is_left { NONE } else { number }
    }

    fn add(&mut self, state: G::State, key: G::Key, holder: Holder) -> u32 {
        let number = self.nodes.len() as u32;
        self.numbers.entry(key).or_insert([NONE; 2])[holder as usize] = number;
        self.nodes.push(Node {
            state,
            holder,
            status: Status::Queued,
            looked: 0,
            last_edge: NONE,
        });
        self.queue.push_back(number);
        number
    }

    /// Follows the moves of a node that it has need of, and returns its new status.
    fn follow(
        &mut self,
        game: &G,
        number: u32,
        moves: &mut MoveList<G::Move>,
        known: &impl Fn(&G::Key) -> Bounds,
        budget: &mut Budget<'_>,
    ) -> Result<Status, Error> {
        let Node { state, holder, .. } = self.nodes[number as usize].clone();
        let held = self.nodes.len() + self.edges.len();
        let moves = moves.list(game, &state, held, budget)?;
        let status = |holds| if holds { Status::Held } else { Status::Refuted };
        if moves.is_empty() {
            let value = Bounds::exact(game.final_score(&state).signum());
            return Ok(status(holder.holds(value) == Some(true)));
        }
        let is_choosing = holder == Holder::Mover;
        let rounds = 1 + usize::from(is_choosing);
        for turn in self.nodes[number as usize].looked as usize..rounds * moves.len() {
            budget.spend()?;
            budget.hold(self.nodes.len() + self.edges.len())?;
            let step = game.play(&state, &moves[turn % moves.len()].mv);
            let may_add = !is_choosing || turn >= moves.len();
            let holds = self.rest_on(game, number, step, may_add, known)?;
            self.nodes[number as usize].looked += 1;
            if holds == is_choosing {
                return Ok(status(holds));
            }
        }
        Ok(status(!is_choosing))
    }

    /// Has a node rest on the state that `step` leads to. Returns whether that may be held.
    #[inline]
    fn rest_on(
        &mut self,
        game: &G,
        from: u32,
        step: Step<G::State>,
        may_add: bool,
        known: &impl Fn(&G::Key) -> Bounds,
    ) -> Result<bool, Error> {
        if step.link.gain != 0 {
            return Err(Error::ScoringMove);
        }
        let (holder, key) = (
            self.nodes[from as usize].holder.after(&step),
            game.key(&step.next),
        );
        let mut to = self.number(&key, holder);
        if to == NONE {
            if !may_add {
                return Ok(false);
            }
            let mut known = known(&key).intersect(Lengths::bounds(game, &step.next));
            if is_over(game, &step.next) {
                known = Bounds::exact(game.final_score(&step.next).signum());
            }
            if let Some(holds) = holder.holds(known) {
                return Ok(holds);
            }
            to = self.add(step.next, key, holder);
        }
        let node = &mut self.nodes[to as usize];
        if node.status == Status::Idle {
            node.status = Status::Queued;
            self.queue.push_back(to);
        }
        if node.status != Status::Refuted && to >= self.settled {
            let previous = std::mem::replace(&mut node.last_edge, self.edges.len() as u32);
            self.edges.push(Edge { from, previous });
        }
        Ok(node.status != Status::Refuted)
    }

    /// The nodes that rest on one, and have not been refuted.
    fn dependants(&self, number: u32) -> impl Iterator<Item = u32> {
        let last = self
            .edges
            .get(self.nodes[number as usize].last_edge as usize);
        std::iter::successors(last, |edge| self.edges.get(edge.previous as usize))
            .map(|edge| edge.from)
            .filter(|&from| self.nodes[from as usize].status != Status::Refuted)
    }

    fn is_needed(&self, number: u32) -> bool {
        self.dependants(number).next().is_some()
    }

    /// A refutation spreads to the rival's nodes that rest on it. The holder's must choose again.
    fn set_status(&mut self, number: u32, status: Status) {
        let before = std::mem::replace(&mut self.nodes[number as usize].status, status);
        let mut refuted =
            Vec::from_iter((status == Status::Refuted && before != status).then_some(number));
        while let Some(number) = refuted.pop() {
            for from in Vec::from_iter(self.dependants(number)) {
                let node = &mut self.nodes[from as usize];
                if node.holder == Holder::Mover {
                    node.status = Status::Queued;
                    self.queue.push_back(from);
                } else if node.status != Status::Refuted {
                    node.status = Status::Refuted;
                    refuted.push(from);
                }
            }
        }
    }
}
