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

use super::super::mtd::Search;
use super::super::null_window::NullWindow;
use super::super::transposition::Entry;
use crate::engine::Error;
use crate::engine::graph::{Held, NONE, States, bytes, reserve};
use crate::engine::hashing::hash;
use crate::engine::move_lists::MoveList;
use crate::game::{Bounds, Game, Score, Side, is_over};
use crate::limits::Budget;

/// A list of more moves than this is kept, if it is needed twice.
const WIDE: usize = 256;

/// A side as the defender.
impl Side {
    /// The mover is safe if the value reaches this, and the other side if it does not.
    pub(super) fn threshold(self) -> Score {
        Score::from(self == Self::Other)
    }

    fn is_safe(self, known: Bounds) -> Option<bool> {
        let bound = known.settle(self.threshold())?;
        Some((bound >= self.threshold()) == (self == Self::Mover))
    }

    /// What it shows of the value that this side is safe, or is not.
    fn shown(self, is_safe: bool) -> Bounds {
        let bound = self.threshold() - Score::from(is_safe != (self == Self::Mover));
        Bounds::shown(bound, self.threshold())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    /// It has moves to follow, but nothing rests on it.
    Idle,
    Queued,
    /// Safe, if all that it rests on is.
    Safe,
    Refuted,
}

#[derive(Clone, Copy)]
struct Node {
    status: Status,
    /// How many of its moves have been looked at. The defender's are gone through twice: first for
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

/// The states met so far. The first is the root. After a stop or a panic, the work can go on.
#[derive(Clone)]
pub(super) struct SafetyGame<G: Game> {
    pub(super) defender: Side,
    states: States<(G::State, Side)>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    queue: VecDeque<u32>,
    /// The moves of some wide states, and how many those are.
    wide: HashMap<u32, MoveList<G::Move>>,
    wide_moves: usize,
    /// How many results have been handed to the table.
    stored: usize,
}

impl<G: Game> SafetyGame<G> {
    pub(super) fn new(defender: Side) -> Self {
        Self {
            defender,
            states: States::new(),
            nodes: Vec::new(),
            edges: Vec::new(),
            queue: VecDeque::new(),
            wide: HashMap::new(),
            wide_moves: 0,
            stored: 0,
        }
    }

    /// Finds whether the defender is safe at `root`, and returns what that shows of its value. The
    /// table of `search` settles some states on the way, and is given all that is proved.
    pub(super) fn solve(
        &mut self,
        game: &G,
        root: &G::State,
        search: &mut NullWindow<G>,
        budget: &mut Budget<'_>,
    ) -> Result<Bounds, Error> {
        if self.nodes.is_empty() {
            self.make_room(game, budget)?;
            let root = (root.clone(), self.defender);
            self.add(game, &root, &key_of(game)(&root));
        }
        let mut list = MoveList::new();
        while let (Some(&number), true) = (self.queue.front(), self.may_be_safe(0)) {
            budget.tick()?;
            let status = match self.nodes[number as usize].status {
                Status::Queued if number > 0 && self.dependants(number).next().is_none() => {
                    Status::Idle
                }
                Status::Queued => self.visit(game, number, &mut list, search, budget)?,
                status => status,
            };
            self.queue.pop_front();
            self.set_status(number, status);
        }
        let is_safe = self.may_be_safe(0);
        let nodes = self.nodes.iter().zip(self.states.all());
        for (node, (state, defender)) in nodes.skip(self.stored) {
            budget.tick()?;
            if node.status == Status::Refuted || (is_safe && node.status == Status::Safe) {
                let key = game.key(state);
                let shown = defender.shown(node.status == Status::Safe);
                search.table.add(Entry::dear(key, shown));
            }
            self.stored += 1;
        }
        Ok(self.defender.shown(is_safe))
    }

    /// Lists the moves of a node, unless they were kept, and follows them.
    fn visit(
        &mut self,
        game: &G,
        number: u32,
        list: &mut MoveList<G::Move>,
        search: &NullWindow<G>,
        budget: &mut Budget<'_>,
    ) -> Result<Status, Error> {
        let is_again = self.nodes[number as usize].looked > 0;
        if let Some(kept) = is_again.then(|| self.wide.remove(&number)).flatten() {
            self.wide_moves -= kept.listed().len();
            *list = kept;
        } else {
            list.list(game, &self.states.all()[number as usize].0, 0, budget)?;
        }
        let is_safe = self.follow(game, number, list, search, budget);
        if is_again && list.listed().len() > WIDE {
            self.wide_moves += list.listed().len();
            (self.wide).insert(number, std::mem::replace(list, MoveList::new()));
        }
        Ok([Status::Refuted, Status::Safe][usize::from(is_safe?)])
    }

    /// Follows the moves of a node that it has need of, and returns whether it may be safe.
    fn follow(
        &mut self,
        game: &G,
        number: u32,
        list: &MoveList<G::Move>,
        search: &NullWindow<G>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        let (state, defender) = self.states.all()[number as usize].clone();
        let moves = list.listed();
        if moves.is_empty() {
            let value = search.measure().ended(game.final_score(&state))?;
            return Ok(defender.is_safe(Bounds::exact(value)) == Some(true));
        }
        let is_choosing = defender == Side::Mover;
        let rounds = 1 + usize::from(is_choosing);
        for turn in self.nodes[number as usize].looked as usize..rounds * moves.len() {
            budget.spend()?;
            self.make_room(game, budget)?;
            let step = game.play(&state, &moves[turn % moves.len()].mv);
            if step.link.gain != 0 {
                return Err(Error::ScoringMove);
            }
            let (defender, next) = (defender.after(step.link.again), step.next);
            let may_add = !is_choosing || turn >= moves.len();
            let is_safe = self.rest_on(game, number, (next, defender), may_add, search, budget)?;
            self.nodes[number as usize].looked += 1;
            if is_safe == is_choosing {
                return Ok(is_safe);
            }
        }
        Ok(!is_choosing)
    }

    /// Has a node rest on the state that one of its moves leads to. Returns whether that may be safe.
    #[inline]
    fn rest_on(
        &mut self,
        game: &G,
        from: u32,
        next: (G::State, Side),
        may_add: bool,
        search: &NullWindow<G>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        let ((state, defender), measure) = (&next, search.measure());
        let key = (game.key(state), *defender);
        search.witness.see(state, hash(&key.0));
        let to = match self.states.find(&key, key_of(game)) {
            Some(to) => to,
            None if !may_add => return Ok(false),
            None => {
                let known = match is_over(game, state) {
                    true => Bounds::exact(measure.ended(game.final_score(state))?),
                    false => {
                        (search.remembered(game, &key.0)).intersect(measure.bounds(game, state))
                    }
                };
                if let Some(is_safe) = defender.is_safe(known) {
                    return Ok(is_safe);
                }
                budget.room.weigh(state);
                self.add(game, &next, &key)
            }
        };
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

    /// Makes room for one more node and one more edge.
    #[inline]
    fn make_room(&mut self, game: &G, budget: &mut Budget<'_>) -> Result<(), Error> {
        let lists = self.wide_moves * 2 * size_of::<(G::Move, i32)>() + self.queue.capacity() * 8;
        let bytes = bytes(&self.nodes) + bytes(&self.edges) + lists;
        let held = Held::new(self.edges.len() + self.wide_moves, bytes);
        self.states.make_room(1, key_of(game), held, budget)?;
        reserve(&mut self.nodes, 1, &budget.room)?;
        Ok(reserve(&mut self.edges, 1, &budget.room)?)
    }

    fn add(&mut self, game: &G, state: &(G::State, Side), key: &(G::Key, Side)) -> u32 {
        let number = self.states.number(state, key, key_of(game));
        self.nodes.push(Node {
            status: Status::Queued,
            looked: 0,
            last_edge: NONE,
        });
        self.queue.push_back(number);
        number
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
                if self.states.all()[from as usize].1 == Side::Mover {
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

fn key_of<G: Game>(game: &G) -> impl Fn(&(G::State, Side)) -> (G::Key, Side) {
    |(state, defender)| (game.key(state), *defender)
}
