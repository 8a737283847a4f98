//! The part of a game that the guard has played, and the checks that are made on it.

use std::cell::Cell;
use std::ops::Range;

use crate::engine::Error;
use crate::engine::graph::{Components, NONE};
use crate::engine::measure::Measure;
use crate::engine::tuning::{GUARD_NARROWINGS, GUARD_TWINS};
use crate::game::{Bounds, Game, Link, Moves, Score, Step};
use crate::limits::{Budget, Meter};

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
pub(super) struct Node {
    pub(super) class: u32,
    pub(super) final_score: Option<Score>,
    /// A bit for each depth at which it has been met.
    pub(super) depths: u64,
    edges: Range<usize>,
}

impl Node {
    pub(super) fn new(class: u32, final_score: Option<Score>) -> Self {
        Self {
            class,
            final_score,
            depths: 0,
            edges: 0..0,
        }
    }
}

#[derive(Clone, Copy)]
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
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    /// Pairs of nodes with one class. A key that merges only mirror images makes none.
    pub(super) twins: Vec<[u32; 2]>,
    /// Whether one of some twins is finished and the other not, as when a key forgets a count of moves.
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

    /// Returns the place of its first edge.
    pub(super) fn add_node(&mut self, mut node: Node, edges: &[Edge]) -> u32 {
        let (number, first_edge) = (self.nodes.len() as u32, self.edges.len());
        match &mut self.classes[node.class as usize].first_node {
            first @ &mut NONE => *first = number,
            &mut first => {
                self.twins.push([first, number]);
                self.is_suspect |=
                    self.nodes[first as usize].final_score.is_some() != node.final_score.is_some();
            }
        }
        self.edges.extend(edges);
        node.edges = first_edge..self.edges.len();
        self.nodes.push(node);
        first_edge as u32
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
        // The states that were not looked at count as one, which has no moves.
        let count = self.nodes.len();
        let targets = Vec::from_iter(self.edges.iter().map(|edge| edge.node.min(count as u32)));
        let row = |node: u32| {
            (self.nodes.get(node as usize)).map_or(&[][..], |it| &targets[it.edges.clone()])
        };
        let components = Components::new(count + 1, row, &mut Budget::new(&Meter::unlimited()))?;
        let is_cycle = |members: &[u32]| members.len() > 1 || row(members[0]).contains(&members[0]);
        Ok(components.iter().any(is_cycle))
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
