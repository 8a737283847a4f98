//! Listing every state that can be reached, and working backward from the ends.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use foldhash::quality::FixedState;

use crate::engine::Error;
use crate::engine::listing::MoveList;
use crate::game::{Game, Step, Verdict};
use crate::limits::{Budget, Stop};

/// A move, filed under the state that it leads to.
#[derive(Clone, Copy)]
struct Arrival {
    from: u32,
    again: bool,
    /// The previous arrival at the same state.
    previous: Option<u32>,
}

/// What the backward pass needs to know of a state.
#[derive(Clone, Copy, Default)]
struct Node {
    last_arrival: Option<u32>,
    /// Its moves that are not yet known to lose.
    open_moves: u32,
}

/// One state for each key, numbered breadth first, with its verdict once the graph is solved.
#[derive(Clone)]
pub(crate) struct States<G: Game> {
    states: Vec<G::State>,
    verdicts: Vec<Verdict>,
    numbers: HashMap<G::Key, u32, FixedState>,
}

impl<G: Game> States<G> {
    pub(crate) fn verdict(&self, key: &G::Key) -> Option<Verdict> {
        self.verdicts.get(*self.numbers.get(key)? as usize).copied()
    }

    #[cfg(feature = "serde")]
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&G::Key, Verdict)> {
        (self.numbers.iter()).map(|(key, &number)| (key, self.verdicts[number as usize]))
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&G::State, Verdict)> {
        self.states.iter().zip(self.verdicts.iter().copied())
    }
}

/// The states and moves found so far. After a stop or a panic, exploring can go on.
#[derive(Clone)]
pub(crate) struct Graph<G: Game> {
    found: States<G>,
    nodes: Vec<Node>,
    arrivals: Vec<Arrival>,
    /// The state whose moves are being filed. Its open moves are those filed so far.
    next: usize,
}

impl<G: Game> Graph<G> {
    /// The most memory for a state or a move, while the arrays that hold it are doubling.
    pub(crate) const ITEM_BYTES: usize =
        3 * (size_of::<(G::State, Node, Verdict)>() + size_of::<(G::Key, u32)>() * 8 / 7 + 2);

    pub(crate) fn new(start: G::State, key: G::Key) -> Self {
        Self {
            found: States {
                states: vec![start],
                verdicts: Vec::new(),
                numbers: HashMap::from_iter([(key, 0)]),
            },
            nodes: vec![Node::default()],
            arrivals: Vec::new(),
            next: 0,
        }
    }

    /// Files each move under the state that it leads to.
    pub(crate) fn explore(&mut self, game: &G, budget: &mut Budget<'_>) -> Result<(), Error> {
        let (nodes, arrivals, mut list) = (&mut self.nodes, &mut self.arrivals, MoveList::new());
        while let Some(state) = self.found.states.get(self.next).cloned() {
            budget.tick()?;
            let filed = nodes[self.next].open_moves as usize;
            let held = nodes.len() + arrivals.len() - filed;
            for mv in list.legal(game, &state, held, budget)?.skip(filed) {
                budget.spend()?;
                let Step { next, link } = game.play(&state, &mv);
                if link.gain != 0 {
                    return Err(Error::ScoringMove);
                }
                let to = match self.found.numbers.entry(game.key(&next)) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        self.found.states.push(next);
                        nodes.push(Node::default());
                        *new.insert(nodes.len() as u32 - 1)
                    }
                };
                let previous = nodes[to as usize]
                    .last_arrival
                    .replace(arrivals.len() as u32);
                arrivals.push(Arrival {
                    from: self.next as u32,
                    again: link.again,
                    previous,
                });
                nodes[self.next].open_moves += 1;
                budget.hold(nodes.len() + arrivals.len())?;
            }
            self.next += 1;
        }
        Ok(())
    }

    /// Decides the states of an explored graph in order of length, so a state's first winning move
    /// found is its fastest, and its last losing move its slowest. What is never decided is a draw.
    pub(crate) fn solve(&mut self, game: &G, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let mut open_moves: Vec<u32> = self.nodes.iter().map(|node| node.open_moves).collect();
        let mut verdicts = vec![Verdict::Draw; open_moves.len()];
        let mut decided = VecDeque::new();
        for state in (0..open_moves.len()).filter(|&state| open_moves[state] == 0) {
            budget.tick()?;
            verdicts[state] = Verdict::ended(game.final_score(&self.found.states[state]));
            decided.extend((verdicts[state] != Verdict::Draw).then_some(state));
        }
        while let Some(state) = decided.pop_front() {
            let mut next_arrival = self.nodes[state].last_arrival;
            while let Some(index) = next_arrival {
                budget.tick()?;
                let arrival = self.arrivals[index as usize];
                next_arrival = arrival.previous;
                let from = arrival.from as usize;
                if verdicts[from] != Verdict::Draw {
                    continue;
                }
                let verdict = verdicts[state].before(arrival.again);
                open_moves[from] -= 1;
                if matches!(verdict, Verdict::Win(_)) || open_moves[from] == 0 {
                    verdicts[from] = verdict;
                    decided.push_back(from);
                }
            }
        }
        self.found.verdicts = verdicts;
        Ok(())
    }

    pub(crate) fn is_solved(&self) -> bool {
        !self.found.verdicts.is_empty()
    }

    pub(crate) fn into_states(self) -> States<G> {
        self.found
    }
}
