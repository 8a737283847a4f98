//! Some or all of a game, listed breadth first from some of its states.

use super::source::{Label, Outcome, Source};
use crate::engine::Error;
use crate::engine::graph::{Components, Edges, NONE, bytes, reserve};
use crate::game::{ChanceGame, Chances, Game, Moves, Score, Step};
use crate::limits::Budget;

/// The most memory that solving a graph takes for each node, and for each edge.
const NODE_BYTES: usize = 96 + Components::SEARCH_BYTES;
const EDGE_BYTES: usize = 48;

/// Its *nodes* are numbered from 0 in the order that they are met, and are listed in that order. A
/// node is *open* while nothing is known of its moves. After a stop or a panic, listing can go on.
#[derive(Clone, Default)]
pub(crate) struct Graph {
    /// The state of each node, and the node of each state that has one.
    pub(crate) states: Vec<u32>,
    nodes: Vec<u32>,
    /// A row for each node that has been listed, with the nodes that its edges lead to.
    pub(crate) edges: Edges,
    labels: Vec<Label>,
    /// For each of those nodes, what it scores if the game is over there.
    final_scores: Vec<Option<Score>>,
    /// How many moves of the next node have been played.
    played: usize,
    outcomes: Vec<Outcome>,
}

impl Graph {
    pub(crate) fn from_starts(starts: &[u32]) -> Self {
        let mut graph = Self::default();
        for &start in starts {
            graph.add(start);
        }
        graph
    }

    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }

    /// The first node that is yet to be listed.
    pub(crate) fn next_node(&self) -> Option<usize> {
        Some(self.edges.rows()).filter(|&node| node < self.len())
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.labels.len()
    }

    pub(crate) fn is_open(&self, node: usize) -> bool {
        self.final_score(node).is_none() && self.edges_of(node).len() == 0
    }

    pub(crate) fn has_open_node(&self) -> bool {
        (0..self.len()).any(|node| self.is_open(node))
    }

    pub(crate) fn final_score(&self, node: usize) -> Option<Score> {
        *self.final_scores.get(node)?
    }

    /// Each edge of a node, with the node that it leads to.
    pub(crate) fn edges_of(
        &self,
        node: usize,
    ) -> impl ExactSizeIterator<Item = (Label, usize)> + Clone {
        let span = match node < self.edges.rows() {
            true => self.edges.span(node),
            false => 0..0,
        };
        span.map(|edge| (self.labels[edge], self.edges.targets[edge] as usize))
    }

    pub(crate) fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// The memory that it holds, with what solving it would take.
    pub(crate) fn bytes(&self) -> usize {
        let held = bytes(&self.states) + bytes(&self.nodes) + bytes(&self.final_scores);
        let later = self.len() * NODE_BYTES + self.edge_count() * EDGE_BYTES;
        held + self.edges.bytes() + bytes(&self.labels) + later
    }

    /// The node of a state, which is added if it is new.
    fn add(&mut self, state: u32) -> u32 {
        if self.nodes.len() <= state as usize {
            self.nodes.resize(state as usize + 1, NONE);
        }
        if self.nodes[state as usize] == NONE {
            self.nodes[state as usize] = self.states.len() as u32;
            self.states.push(state);
        }
        self.nodes[state as usize]
    }

    /// Leaves the next node open.
    pub(crate) fn skip_node(&mut self) {
        debug_assert_eq!(self.played, 0);
        self.end_node(None);
    }

    /// Plays every move of the next node.
    pub(crate) fn list_node(
        &mut self,
        source: &mut dyn Source,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let state = self.states[self.edges.rows()];
        let count = source.list_moves(state, budget)?;
        self.play_moves(source, count, &|place| place, budget)
    }

    /// Plays `count` of the moves that `source` has just listed for the next node. `choose` says which.
    pub(crate) fn play_moves(
        &mut self,
        source: &mut dyn Source,
        count: usize,
        choose: &dyn Fn(usize) -> usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let state = self.states[self.edges.rows()];
        if self.played == 0 {
            budget.ticks(count)?;
        }
        while self.played < count {
            self.outcomes.clear();
            source.play(state, choose(self.played), &mut self.outcomes, budget)?;
            self.add_edges(source.bytes(), budget)?;
            self.played += 1;
            budget.ticks(self.outcomes.len())?;
        }
        self.end_node((count == 0).then(|| source.final_score(state)));
        Ok(budget.tick()?)
    }

    /// Adds an edge for each of the outcomes, if they fit beside so many bytes.
    fn add_edges(&mut self, beside: usize, budget: &mut Budget<'_>) -> Result<(), Error> {
        let count = self.outcomes.len();
        let held = self.len() + self.edge_count() + count;
        budget.room.hold_bytes(held, beside + self.bytes())?;
        reserve(&mut self.labels, count, &budget.room)?;
        reserve(&mut self.edges.targets, count, &budget.room)?;
        for place in 0..count {
            let Outcome { label, state } = self.outcomes[place];
            let node = self.add(state);
            self.labels.push(label);
            self.edges.targets.push(node);
        }
        Ok(())
    }

    fn end_node(&mut self, final_score: Option<Score>) {
        self.final_scores.push(final_score);
        self.edges.end_row();
        self.played = 0;
    }

    pub(crate) fn components(&self, budget: &mut Budget<'_>) -> Result<Components, Error> {
        Components::new(&self.edges, self.len(), budget)
    }

    fn step(&self, edge: usize) -> Step<u32> {
        Step {
            next: self.edges.targets[edge],
            link: self.labels[edge].link,
        }
    }
}

/// A graph with no open node is a game, whose moves are its edges.
impl Game for Graph {
    type State = u32;
    type Move = usize;
    type Key = u32;

    fn moves(&self, &node: &u32, out: &mut Moves<'_, usize>) {
        out.extend(self.edges.span(node as usize));
    }

    fn play(&self, _: &u32, &edge: &usize) -> Step<u32> {
        self.step(edge)
    }

    fn final_score(&self, &node: &u32) -> Score {
        self.final_scores[node as usize].unwrap_or(0)
    }

    fn key(&self, &node: &u32) -> u32 {
        node
    }
}

/// With dice, a move is a run of edges. An open node has none.
impl ChanceGame for Graph {
    type State = u32;
    type Move = std::ops::Range<usize>;
    type Key = u32;

    fn moves(&self, &node: &u32, out: &mut Moves<'_, Self::Move>) {
        if node as usize >= self.edges.rows() {
            return;
        }
        let span = self.edges.span(node as usize);
        let mut first = span.start;
        for results in self.labels[span].chunk_by(|one, other| one.mv == other.mv) {
            out.push(first..first + results.len());
            first += results.len();
        }
    }

    fn play(&self, _: &u32, edges: &Self::Move, out: &mut Chances<'_, u32>) {
        for edge in edges.clone() {
            out.push(self.labels[edge].weight, self.step(edge));
        }
    }

    fn final_score(&self, &node: &u32) -> Score {
        self.final_scores[node as usize].unwrap_or(0)
    }

    fn key(&self, &node: &u32) -> u32 {
        node
    }
}
