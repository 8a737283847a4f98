//! The outcomes of a game that may loop, one strongly connected component at a time.
//!
//! Tarjan's search finds each set of states that can all reach one another, after everything else
//! that they lead to is solved. Its moves are then at hand, so it is solved backward, as
//! [`Analysis`](crate::Analysis) would. Each state is examined once, unless two threads reach it
//! together, and only the components under way are held.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use foldhash::fast::FixedState;

use super::pass::{Interruption, Worker};
use crate::engine::Indexed;
use crate::engine::graph::NONE;
use crate::engine::retrograde::entry::{Entry, one_move_before};
use crate::game::Verdict;

/// A state whose component is not finished.
struct Node {
    index: u32,
    /// The best result of its moves to solved states.
    best: Option<Verdict>,
    /// Its moves to unsolved states of its component.
    open_moves: u32,
    /// The last such move that leads here.
    last_predecessor: u32,
    solved: bool,
}

/// A move to a state that was unsolved when it was played.
struct Edge {
    /// The index that it leads to, until it is filed there; then the previous edge
    /// that leads there.
    next: u32,
    from_node: u32,
    again: bool,
}

/// A node on the line being searched.
struct Frame {
    node: u32,
    first_edge: u32,
    next_edge: u32,
    end_edge: u32,
    /// The earliest node that it is known to reach.
    earliest: u32,
}

/// Nodes and edges lie in order of discovery, so a component's are the last of each.
#[derive(Default)]
struct Search {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    line: Vec<Frame>,
    node_of_index: HashMap<u32, u32, FixedState>,
    /// The nodes with a verdict that only a faster win could change, by its length.
    ripe: BinaryHeap<Reverse<(u32, u32)>>,
}

/// Solves this worker's states and all that they lead to, holding at most `room` states and moves.
pub(super) fn solve<G: Indexed>(
    worker: &mut Worker<'_, G>,
    room: usize,
) -> Result<(), Interruption> {
    let mut search = Search::default();
    while let Some(root) = worker.next_unsolved()? {
        let mut next = Some(root);
        while let Some(index) = next {
            search.enter(worker, index, room)?;
            next = search.advance(worker)?;
        }
    }
    Ok(())
}

impl Search {
    /// Examines a new state, and puts it on the line unless that solves it.
    fn enter<G: Indexed>(
        &mut self,
        worker: &mut Worker<'_, G>,
        index: u32,
        room: usize,
    ) -> Result<(), Interruption> {
        let best = worker.examine(index)?;
        if worker.children.is_empty() {
            return best.map_or(Ok(()), |best| worker.write(index, best));
        }
        let held = self.nodes.len() + self.edges.len() + worker.children.len();
        if held >= room || worker.room.hold(held).is_err() {
            return Err(Interruption::Crowded);
        }
        let (node, first_edge) = (self.nodes.len() as u32, self.edges.len() as u32);
        self.node_of_index.insert(index, node);
        self.nodes.push(Node {
            index,
            best,
            open_moves: 0,
            last_predecessor: NONE,
            solved: false,
        });
        self.edges.extend(worker.children.iter().map(|child| Edge {
            next: child.index,
            from_node: node,
            again: child.link.again,
        }));
        self.line.push(Frame {
            node,
            first_edge,
            next_edge: first_edge,
            end_edge: self.edges.len() as u32,
            earliest: node,
        });
        Ok(())
    }

    /// Follows edges until one leads to a new state, and returns its index.
    fn advance<G: Indexed>(
        &mut self,
        worker: &mut Worker<'_, G>,
    ) -> Result<Option<u32>, Interruption> {
        while let Some(frame) = self.line.last_mut() {
            let from = frame.node as usize;
            while frame.next_edge < frame.end_edge {
                let edge = &mut self.edges[frame.next_edge as usize];
                if let Some(&to) = self.node_of_index.get(&edge.next) {
                    let last = &mut self.nodes[to as usize].last_predecessor;
                    edge.next = std::mem::replace(last, frame.next_edge);
                    self.nodes[from].open_moves += 1;
                    frame.earliest = frame.earliest.min(to);
                } else {
                    let node = &mut self.nodes[from];
                    let Some(verdict) = worker.read::<Verdict>(node.index, edge.next)? else {
                        return Ok(Some(edge.next));
                    };
                    one_move_before(verdict, edge.again)?.improve(&mut node.best);
                }
                frame.next_edge += 1;
            }
            worker.spend()?;
            let (earliest, first_edge) = (frame.earliest, frame.first_edge);
            self.line.pop();
            match self.line.last_mut() {
                Some(parent) if (earliest as usize) < from => {
                    parent.earliest = parent.earliest.min(earliest);
                }
                _ => {
                    self.solve_component(worker, from)?;
                    self.edges.truncate(first_edge as usize);
                }
            }
        }
        Ok(None)
    }

    /// Solves the nodes from `first` on in order of length. What is never decided is a draw.
    fn solve_component<G: Indexed>(
        &mut self,
        worker: &mut Worker<'_, G>,
        first: usize,
    ) -> Result<(), Interruption> {
        for (node, number) in self.nodes[first..].iter().zip(first as u32..) {
            (self.ripe).extend(node.ripe_length().map(|length| Reverse((length, number))));
        }
        while let Some(Reverse((_, number))) = self.ripe.pop() {
            let node = &mut self.nodes[number as usize];
            let (Some(verdict), false) = (node.best, node.solved) else {
                continue;
            };
            node.solved = true;
            let mut number = node.last_predecessor;
            while let Some(edge) = self.edges.get(number as usize) {
                worker.spend()?;
                number = edge.next;
                let from = &mut self.nodes[edge.from_node as usize];
                let before = from.ripe_length();
                from.open_moves -= 1;
                one_move_before(verdict, edge.again)?.improve(&mut from.best);
                if let Some(length) = from.ripe_length().filter(|&now| Some(now) != before) {
                    self.ripe.push(Reverse((length, edge.from_node)));
                }
            }
        }
        for node in self.nodes.drain(first..) {
            worker.spend()?;
            self.node_of_index.remove(&node.index);
            let verdict = node.best.filter(|_| node.solved);
            worker.write(node.index, verdict.unwrap_or(Verdict::Draw))?;
        }
        Ok(())
    }
}

impl Node {
    /// The length of its best win so far, or of its loss once every move is known to lose.
    fn ripe_length(&self) -> Option<u32> {
        match self.best? {
            Verdict::Win(length) => Some(length),
            Verdict::Loss(length) if self.open_moves == 0 => Some(length),
            _ => None,
        }
    }
}
