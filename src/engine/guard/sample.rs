//! The part of a game that the guard has played, and the checks that are made on it.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::Range;

use foldhash::fast::FixedState;

use crate::engine::Error;
use crate::engine::graph::{Components, Edges, NONE};
use crate::engine::hashing::hash;
use crate::engine::measure::Measure;
use crate::engine::tuning::{GUARD_NARROWINGS, GUARD_TWINS};
use crate::game::{Bounds, Game, Link, Moves, Score, Step};
use crate::limits::{Budget, Meter};

/// The height of a state from which play may go on for ever.
pub(super) const ENDLESS: u32 = u32::MAX;

/// The states that have one key.
#[derive(Clone)]
struct Class {
    /// What must be true of them all, if the key is right.
    value: Bounds,
    /// Whether the solver has met the key.
    is_known: bool,
    first_node: u32,
}

/// The states of one class whose moves lead to the same classes.
#[derive(Clone)]
struct Node {
    class: u32,
    final_score: Option<Score>,
    edges: Range<usize>,
    /// A bit for each depth at which the guard has walked through it.
    depths: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Edge {
    pub(super) link: Link,
    pub(super) class: u32,
    /// [`NONE`] until the state that it leads to has been looked at.
    pub(super) node: u32,
}

#[derive(Clone)]
pub(crate) struct Sample {
    measure: Measure,
    classes: Vec<Class>,
    nodes: Vec<Node>,
    /// The node for each hash of a class and its moves.
    numbers: HashMap<u64, u32, FixedState>,
    pub(super) edges: Vec<Edge>,
    /// Pairs of nodes with one class. A key that merges only mirror images makes none.
    twins: Vec<[u32; 2]>,
    /// Whether one of some twins is finished and the other not, as when a key forgets a count.
    pub(super) is_suspect: bool,
    /// How many nodes have been checked, and how many edges that has taken.
    checked: usize,
    narrowings: usize,
    is_refuted: bool,
}

impl Sample {
    pub(super) fn new(measure: Measure) -> Self {
        Self {
            measure,
            classes: Vec::new(),
            nodes: Vec::new(),
            numbers: HashMap::default(),
            edges: Vec::new(),
            twins: Vec::new(),
            is_suspect: false,
            checked: 0,
            narrowings: 0,
            is_refuted: false,
        }
    }

    pub(super) fn add_class(&mut self, known: Option<Bounds>) -> u32 {
        self.classes.push(Class {
            value: self.measure.range(),
            is_known: known.is_some(),
            first_node: NONE,
        });
        let class = self.classes.len() as u32 - 1;
        self.narrow(class, known.unwrap_or(Bounds::ANY));
        class
    }

    /// Takes in the state that the edge `from` leads to, if any does. Returns its node.
    pub(super) fn add(
        &mut self,
        from: u32,
        class: u32,
        final_score: Option<Score>,
        edges: &[Edge],
    ) -> u32 {
        let add = |sum: u64, edge: &Edge| sum.wrapping_add(hash(&(edge.link, edge.class)));
        let signature = edges.iter().fold(hash(&(class, final_score)), add);
        let (count, first_edge) = (self.nodes.len() as u32, self.edges.len());
        let number = *self.numbers.entry(signature).or_insert(count);
        if let Some(edge) = self.edges.get_mut(from as usize) {
            edge.node = number;
        }
        if number == count {
            match &mut self.classes[class as usize].first_node {
                first @ &mut NONE => *first = number,
                &mut first => {
                    self.twins.push([first, number]);
                    self.is_suspect |=
                        self.nodes[first as usize].edges.is_empty() != edges.is_empty();
                }
            }
            self.edges.extend(edges);
            let edges = first_edge..self.edges.len();
            self.nodes.push(Node {
                class,
                final_score,
                edges,
                depths: 0,
            });
        }
        number
    }

    /// The place of each of a node's edges, if it matches one of `played` and has yet to be followed.
    pub(super) fn unlinked(&self, node: u32, played: &[Edge]) -> impl Iterator<Item = Option<u32>> {
        let places = self.nodes[node as usize].edges.clone().zip(played);
        places.map(|(place, edge)| (self.edges[place] == *edge).then_some(place as u32))
    }

    /// Returns whether that is the first time, or on suspicion the first at this depth.
    pub(super) fn walk_through(&mut self, node: u32, depth: u32) -> bool {
        let bit = 1 << if self.is_suspect { 1 + depth % 63 } else { 0 };
        let depths = &mut self.nodes[node as usize].depths;
        std::mem::replace(depths, *depths | bit) & bit == 0
    }

    pub(super) fn is_known(&self, class: u32) -> bool {
        self.classes[class as usize].is_known
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn has_twins(&self) -> bool {
        !self.twins.is_empty()
    }

    /// Whether it has shown that what the solver knows cannot all be true.
    pub(crate) fn is_refuted(&self) -> bool {
        self.is_refuted
    }

    /// Returns whether that was news.
    pub(super) fn narrow(&mut self, class: u32, bounds: Bounds) -> bool {
        let value = &mut self.classes[class as usize].value;
        let before = std::mem::replace(value, value.intersect(bounds));
        self.is_refuted |= value.is_empty();
        before != *value
    }

    /// Narrows the value of each class to the best of each of its nodes' moves, again and again.
    /// Returns whether every class is left with a value.
    pub(crate) fn cross_check(&mut self) -> bool {
        let count = self.nodes.len();
        // Only twins can upset what has been checked. Their quarrel may take a round for each move
        // of the longest game to show.
        let (first, rounds) = match self.has_twins() && self.checked < count {
            true => (0, 2 * count),
            false => (self.checked, 3),
        };
        for round in 0..rounds {
            let mut is_changed = false;
            for number in (first..count).rev() {
                is_changed |= self.narrow(self.nodes[number].class, self.value_by_moves(number));
                self.narrowings += self.nodes[number].edges.len() + 1;
            }
            if !is_changed || self.is_refuted || (round > 0 && self.narrowings > GUARD_NARROWINGS) {
                break;
            }
        }
        self.checked = count;
        !self.is_refuted
    }

    fn value_by_moves(&self, number: usize) -> Bounds {
        let node = &self.nodes[number];
        if let Some(score) = node.final_score {
            return self.measure.ended(score).map_or(Bounds::ANY, Bounds::exact);
        }
        let worth = |edge: &Edge| {
            (self.measure).worth_between(edge.link, self.classes[edge.class as usize].value)
        };
        let best = |one: Bounds, other: Bounds| {
            Bounds::between(one.lower.max(other.lower), one.upper.max(other.upper))
        };
        let edges = self.edges[node.edges.clone()].iter();
        edges.map(worth).reduce(best).unwrap_or(Bounds::ANY)
    }

    /// Whether play can come back to a state.
    pub(crate) fn has_cycle(&self) -> Result<bool, Error> {
        Ok(self.heights()?.contains(&ENDLESS))
    }

    /// For each class, the most moves that play can last from it. A state that was not looked at is
    /// taken to last long.
    pub(super) fn heights(&self) -> Result<Vec<u32>, Error> {
        let (count, mut graph) = (self.nodes.len(), Edges::default());
        graph.targets = Vec::from_iter(self.edges.iter().map(|it| it.node.min(count as u32)));
        graph.ends = Vec::from_iter(self.nodes.iter().map(|it| it.edges.end as u32));
        graph.end_row();
        let (mut heights, meter) = (vec![ENDLESS / 2; count + 1], Meter::unlimited());
        for members in Components::new(&graph, &mut Budget::new(&meter))?.iter() {
            for &node in members.iter().filter(|&&node| (node as usize) < count) {
                let (onward, is_cycle) = (graph.row(node as usize), graph.is_cycle(members));
                let highest = onward.iter().map(|&it| heights[it as usize]).max();
                let height = highest.map_or(0, |it| it.saturating_add(1));
                heights[node as usize] = if is_cycle { ENDLESS } else { height };
            }
        }
        let height = |class: &Class| heights[count.min(class.first_node as usize)];
        Ok(self.classes.iter().map(height).collect())
    }

    /// For a question whose answer is no value. `solve` answers it on the sample, from a node, with
    /// no two nodes merged. That must give `answer` at the start, and the same for twins.
    pub(crate) fn confirm<T: PartialEq>(
        &self,
        answer: &Result<T, Error>,
        mut solve: impl FnMut(&Unmerged<'_>, u32) -> Result<T, Error>,
    ) -> Result<(), Error> {
        if !self.has_twins() {
            return Ok(());
        }
        let mut solved = |node| {
            let game = Unmerged(self, Cell::new(true));
            let answer = solve(&game, node);
            let is_answer = matches!(answer, Ok(_) | Err(Error::EndlessCount | Error::Cycle));
            (is_answer && game.1.get()).then_some(answer)
        };
        let is_false = match solved(0) {
            Some(right) => right != *answer,
            None => (self.twins.iter().take(GUARD_TWINS)).any(
                |twins| matches!(twins.map(&mut solved), [Some(one), Some(other)] if one != other),
            ),
        };
        match is_false {
            true => Err(Error::KeyHidesLength),
            false => Ok(()),
        }
    }
}

/// A sample as a game, and whether play has stayed within it.
pub(crate) struct Unmerged<'a>(&'a Sample, Cell<bool>);

impl Game for Unmerged<'_> {
    type State = u32;
    type Move = usize;
    type Key = u32;

    fn moves(&self, &node: &u32, out: &mut Moves<'_, usize>) {
        match self.0.nodes.get(node as usize) {
            Some(node) => out.extend(node.edges.clone()),
            None => self.1.set(false),
        }
    }

    fn play(&self, _: &u32, &edge: &usize) -> Step<u32> {
        let Edge { link, node, .. } = self.0.edges[edge];
        Step { next: node, link }
    }

    fn final_score(&self, &node: &u32) -> Score {
        let node = self.0.nodes.get(node as usize);
        node.and_then(|node| node.final_score).unwrap_or(0)
    }

    fn key(&self, &node: &u32) -> u32 {
        node
    }
}
