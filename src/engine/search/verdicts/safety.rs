//! Proving that a side never loses, by solving a *safety game*.
//!
//! That side is the *defender*. Every state that is met is taken to be safe for it until that is
//! refuted. Where the defender moves, one move is followed, and another only once that one is
//! refuted; where the attacker moves, all are. When nothing is left to follow, what has not been
//! refuted is safe indeed. So only a strategy is listed, and not the game.
//!
//! This is the algorithm of Xinxin Liu and Scott Smolka, "Simple linear-time algorithms for minimal
//! fixed points" (ICALP 1998).

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use super::super::board::{Board, Purpose};
use super::super::places::Topic;
use crate::engine::Error;
use crate::engine::graph::{NONE, bytes, reserve};
use crate::engine::measure::Measure;
use crate::engine::move_lists::Selection;
use crate::engine::numbered::{Identity, Rules, State};
use crate::game::{Bounds, Score, Side};
use crate::limits::Budget;

/// A list of more moves than this is kept, if it is needed twice.
const WIDE: usize = 256;

/// A side as the defender. The mover is safe if the value is at least 0, and the other side if it is at
/// most 0. So a draw is proved once both are.
impl Side {
    /// The threshold whose test tells whether this side is safe.
    pub(super) fn threshold(self) -> Score {
        match self {
            Self::Mover => 0,
            Self::Other => 1,
        }
    }

    fn is_safe(self, known: Bounds) -> Option<bool> {
        let reaches = known.settle(self.threshold())? >= self.threshold();
        Some(match self {
            Self::Mover => reaches,
            Self::Other => !reaches,
        })
    }

    /// What it shows of the value that this side is safe, or is not.
    fn shown(self, is_safe: bool) -> Bounds {
        match (self, is_safe) {
            (Self::Mover, true) => Bounds::between(0, Score::MAX),
            (Self::Mover, false) => Bounds::between(Score::MIN, -1),
            (Self::Other, true) => Bounds::between(Score::MIN, 0),
            (Self::Other, false) => Bounds::between(1, Score::MAX),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    /// Its state has been met, but only with the defender on the other side.
    Unmet,
    /// It has moves to follow, but nothing rests on it.
    Idle,
    Queued,
    /// Safe, if all that it rests on is.
    Safe,
    Refuted,
}

/// A state, with the side that the defender is there. Its number is twice the state's, plus the side.
#[derive(Clone, Copy)]
struct Node {
    status: Status,
    /// How many of its moves have been looked at. The defender's are gone through twice: first for
    /// one that stays among the states met so far, and then for any.
    looked: u32,
    /// The last of the edges from the nodes that rest on it.
    last_edge: u32,
}

const UNMET: Node = Node {
    status: Status::Unmet,
    looked: 0,
    last_edge: NONE,
};

fn node_number(state: u32, defender: Side) -> u32 {
    2 * state + defender as u32
}

fn defender_at(node: u32) -> Side {
    Side::BOTH[node as usize % 2]
}

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    previous: u32,
}

/// The first state of its store is the root. After a stop or a panic, the work can go on.
#[derive(Clone)]
pub(super) struct SafetyGame {
    topic: Topic,
    measure: Measure,
    pub(super) defender: Side,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    queue: VecDeque<u32>,
    /// Where the moves of some wide nodes lie in the list, and where the last of those end.
    wide: HashMap<u32, Range<usize>>,
    wide_end: usize,
    /// How many results have been handed to the table.
    stored: usize,
}

impl SafetyGame {
    pub(super) fn new(
        board: &mut dyn Board,
        topic: Topic,
        measure: Measure,
        defender: Side,
    ) -> Self {
        Self::clear(board, topic);
        Self {
            topic,
            measure,
            defender,
            nodes: Vec::new(),
            edges: Vec::new(),
            queue: VecDeque::new(),
            wide: HashMap::new(),
            wide_end: 0,
            stored: 0,
        }
    }

    /// Frees the states and moves of the last safety game.
    pub(super) fn clear(board: &mut dyn Board, topic: Topic) {
        let rules = board.rules_mut();
        rules.clear_store(topic.safety_states(), Identity::Key);
        rules.cut_list(topic.safety_moves(), 0);
    }

    /// Finds whether the defender is safe at `root`, and returns what that shows of its value. The
    /// table settles some states on the way, and is given all that is proved.
    pub(super) fn solve(
        &mut self,
        board: &mut dyn Board,
        root: State,
        budget: &mut Budget<'_>,
    ) -> Result<Bounds, Error> {
        if self.nodes.is_empty() {
            self.add(board, root, self.defender, budget)?;
        }
        let root = node_number(0, self.defender);
        while let (Some(&number), true) = (self.queue.front(), self.may_be_safe(root)) {
            budget.tick()?;
            let status = self.nodes[number as usize].status;
            let status = match status {
                Status::Queued if number != root && self.dependants(number).next().is_none() => {
                    Status::Idle
                }
                Status::Queued if self.follow(board, number, budget)? => Status::Safe,
                Status::Queued => Status::Refuted,
                status => status,
            };
            self.queue.pop_front();
            self.set_status(number, status);
        }
        board.report_twins(self.topic, self.topic.safety_states());
        let is_safe = self.may_be_safe(root);
        while let Some(&Node { status, .. }) = self.nodes.get(self.stored) {
            budget.tick()?;
            let number = self.stored as u32;
            if status == Status::Refuted || (is_safe && status == Status::Safe) {
                let shown = defender_at(number).shown(status == Status::Safe);
                board.remember(self.topic, self.state_at(number), shown);
            }
            self.stored += 1;
        }
        Ok(self.defender.shown(is_safe))
    }

    fn state_at(&self, node: u32) -> State {
        State::Stored(self.topic.safety_states(), node / 2)
    }

    /// Lists the moves of a node, unless they were kept. Returns where they lie.
    fn list_moves(
        &mut self,
        board: &mut dyn Board,
        number: u32,
        budget: &mut Budget<'_>,
    ) -> Result<Range<usize>, Error> {
        let is_again = self.nodes[number as usize].looked > 0;
        if let Some(kept) = is_again.then(|| self.wide.get(&number)).flatten() {
            return Ok(kept.clone());
        }
        let (rules, list) = (board.rules_mut(), self.topic.safety_moves());
        rules.cut_list(list, self.wide_end);
        let moves = self.wide_end
            ..rules.list_moves(self.state_at(number), Selection::Legal, list, 0, budget)?;
        if is_again && moves.len() > WIDE {
            self.wide.insert(number, moves.clone());
            self.wide_end = moves.end;
        }
        Ok(moves)
    }

    /// Follows the moves of a node that it has need of, and returns whether it may be safe.
    fn follow(
        &mut self,
        board: &mut dyn Board,
        number: u32,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        let (state, defender) = (self.state_at(number), defender_at(number));
        let moves = self.list_moves(board, number, budget)?;
        if moves.is_empty() {
            let value = self.measure.ended(board.rules().final_score(state))?;
            return Ok(defender.is_safe(Bounds::exact(value)) == Some(true));
        }
        let is_choosing = defender == Side::Mover;
        let rounds = 1 + usize::from(is_choosing);
        for turn in self.nodes[number as usize].looked as usize..rounds * moves.len() {
            budget.spend()?;
            let is_second_round = turn >= moves.len();
            let index = moves.start + turn - if is_second_round { moves.len() } else { 0 };
            let link = board
                .rules_mut()
                .play(state, self.topic.safety_moves().at(index));
            self.measure.allows(link)?;
            let may_add = !is_choosing || is_second_round;
            let is_safe =
                self.rest_on(board, number, defender.after(link.again), may_add, budget)?;
            self.nodes[number as usize].looked += 1;
            if is_safe == is_choosing {
                return Ok(is_safe);
            }
        }
        Ok(!is_choosing)
    }

    /// Has a node rest on the state that its move has just led to. Returns whether that may be safe.
    fn rest_on(
        &mut self,
        board: &mut dyn Board,
        from: u32,
        defender: Side,
        may_add: bool,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        let found = board
            .rules_mut()
            .find(State::NEXT, self.topic.safety_states());
        let met = found.map(|state| node_number(state, defender));
        let to = match met.filter(|&to| self.nodes[to as usize].status != Status::Unmet) {
            Some(to) => to,
            None if !may_add => return Ok(false),
            None => match defender.is_safe(self.known_of_next(board)?) {
                Some(is_safe) => return Ok(is_safe),
                None => self.add(board, State::NEXT, defender, budget)?,
            },
        };
        if self.edges.len() == self.edges.capacity() {
            self.check_room(board, budget)?;
            reserve(&mut self.edges, 1, &budget.room)?;
        }
        let node = &mut self.nodes[to as usize];
        if node.status == Status::Idle {
            node.status = Status::Queued;
            self.queue.push_back(to);
        }
        if node.status != Status::Refuted {
            let previous = std::mem::replace(&mut node.last_edge, self.edges.len() as u32);
            self.edges.push(Edge { from, previous });
        }
        Ok(node.status != Status::Refuted)
    }

    fn known_of_next(&self, board: &dyn Board) -> Result<Bounds, Error> {
        if let Some(final_score) = board.rules().ending(State::NEXT) {
            return Ok(Bounds::exact(self.measure.ended(final_score)?));
        }
        let remembered = board.remembered(self.topic, State::NEXT, Purpose::Answer);
        Ok(remembered.intersect(self.measure.claimed(board.rules(), State::NEXT)))
    }

    pub(super) fn bytes(&self, rules: &dyn Rules) -> usize {
        let queue = 2 * self.queue.capacity() * size_of::<u32>();
        rules.store_bytes(self.topic.safety_states())
            + bytes(&self.nodes)
            + bytes(&self.edges)
            + queue
    }

    fn check_room(&self, board: &dyn Board, budget: &mut Budget<'_>) -> Result<(), Error> {
        let held = self.nodes.len() / 2 + self.edges.len() + self.wide_end;
        Ok(budget.room.hold_bytes(held, self.bytes(board.rules()))?)
    }

    /// Queues a node that has not been met, and returns its number.
    fn add(
        &mut self,
        board: &mut dyn Board,
        state: State,
        defender: Side,
        budget: &mut Budget<'_>,
    ) -> Result<u32, Error> {
        self.check_room(board, budget)?;
        reserve(&mut self.nodes, 2, &budget.room)?;
        let state = (board.rules_mut()).add(state, self.topic.safety_states(), &mut budget.room)?;
        if self.nodes.len() == 2 * state as usize {
            self.nodes.extend([UNMET; 2]);
        }
        let number = node_number(state, defender);
        debug_assert!(self.nodes[number as usize].status == Status::Unmet);
        self.nodes[number as usize].status = Status::Queued;
        self.queue.push_back(number);
        Ok(number)
    }

    /// The nodes that rest on one, and have not been refuted.
    fn dependants(&self, number: u32) -> impl Iterator<Item = u32> {
        let last = (self.edges).get(self.nodes[number as usize].last_edge as usize);
        std::iter::successors(last, |edge| self.edges.get(edge.previous as usize))
            .map(|edge| edge.from)
            .filter(|&from| self.may_be_safe(from))
    }

    fn may_be_safe(&self, number: u32) -> bool {
        self.nodes[number as usize].status != Status::Refuted
    }

    /// A refutation spreads to the attacker's nodes that rest on it. The defender's must choose again.
    fn set_status(&mut self, number: u32, status: Status) {
        let before = std::mem::replace(&mut self.nodes[number as usize].status, status);
        let mut refuted =
            Vec::from_iter((status == Status::Refuted && before != status).then_some(number));
        while let Some(number) = refuted.pop() {
            for from in Vec::from_iter(self.dependants(number)) {
                let node = &mut self.nodes[from as usize];
                if defender_at(from) == Side::Mover {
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
