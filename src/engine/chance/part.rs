//! The part of a solved game that good play can reach from one state, as its first player sees it.
//!
//! Each *node* is a state and the side that is to move there. Gains count for the first player.

use std::cell::Cell;
use std::hash::Hash;

use super::floors::Label;
use super::model::Model;
use super::values::Values;
use crate::engine::Error;
use crate::engine::graph::States;
use crate::game::{Chance, ChanceGame, Chances, Fixed, Moves, Score, Side, Step};
use crate::limits::Budget;

/// The results of each move of a state, with the numbers of the states that they lead to.
pub(super) type NumberedMoves = Vec<Vec<(Label, usize)>>;

/// A solved game, with states as numbers.
#[derive(Clone, Copy)]
pub(super) struct Solved<'a> {
    pub(super) values: &'a Values,
    pub(super) moves: &'a dyn Fn(usize) -> NumberedMoves,
    /// The memory that it holds.
    pub(super) bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Node {
    state: u32,
    pub(super) side: Side,
}

pub(super) struct Part<'a> {
    solved: Solved<'a>,
    pub(super) model: Model,
    pub(super) nodes: States<Node>,
}

impl<'a> Part<'a> {
    /// Each state has only its best move.
    pub(super) fn of_best_play(
        solved: Solved<'a>,
        start: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        let best = |state: usize, moves: &NumberedMoves| {
            Vec::from_iter(solved.values.best_of(state, moves))
        };
        Self::list(solved, start, &best, usize::MAX, budget)
    }

    /// Each state has the moves that `keep` gives, in that order. Listing is broken off once there are
    /// more than `most` nodes.
    pub(super) fn list(
        solved: Solved<'a>,
        start: usize,
        keep: &dyn Fn(usize, &NumberedMoves) -> Vec<usize>,
        most: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        let listed = Cell::new(0);
        let moves = |node: &Node| {
            if listed.replace(listed.get() + 1) > most {
                return Vec::new();
            }
            let moves = (solved.moves)(node.state as usize);
            let results = |mv: usize| {
                moves[mv]
                    .iter()
                    .map(|&(label, to)| node.result(label, to))
                    .collect()
            };
            keep(node.state as usize, &moves)
                .into_iter()
                .map(results)
                .collect()
        };
        let start = Node {
            state: start as u32,
            side: Side::Mover,
        };
        let (model, nodes) = list_graph(start, &moves, solved.bytes, budget)?;
        Ok(Self {
            solved,
            model,
            nodes,
        })
    }

    /// What the first player gets from a node whose value is exact.
    pub(super) fn exact_value(&self, node: usize) -> Fixed {
        let Node { state, side } = self.nodes.all()[node];
        self.solved.values.standing(state as usize).floors.of(side)
    }

    /// With that of the solved game.
    pub(super) fn bytes(&self) -> usize {
        self.solved.bytes + self.model.bytes() + self.nodes.bytes()
    }
}

impl Node {
    fn result(self, Label { weight, link }: Label, target: usize) -> Chance<Self> {
        let next = Self {
            state: target as u32,
            side: self.side.after(link.again),
        };
        let gain = if self.side == Side::Mover {
            link.gain
        } else {
            -link.gain
        };
        Chance {
            weight,
            step: Step::again(next).scoring(gain),
        }
    }
}

/// Lists all that can be reached from `start`, given the results of each node's moves. `beside` is the
/// memory that the caller holds.
pub(super) fn list_graph<N: Copy + Eq + Hash>(
    start: N,
    moves: &dyn Fn(&N) -> Vec<Vec<Chance<N>>>,
    beside: usize,
    budget: &mut Budget<'_>,
) -> Result<(Model, States<N>), Error> {
    let room = budget
        .room
        .with_bytes(budget.room.bytes().saturating_sub(beside));
    budget.in_room(room, |budget| Model::list(&Graph(moves), &[start], budget))
}

struct Graph<'a, N>(&'a dyn Fn(&N) -> Vec<Vec<Chance<N>>>);

impl<N: Copy + Eq + Hash> ChanceGame for Graph<'_, N> {
    type State = N;
    type Move = Vec<Chance<N>>;
    type Key = N;

    fn moves(&self, node: &N, out: &mut Moves<'_, Self::Move>) {
        out.extend(self.0(node));
    }

    fn play(&self, _: &N, results: &Self::Move, out: &mut Chances<'_, N>) {
        for result in results {
            out.push(result.weight, result.step);
        }
    }

    fn final_score(&self, _: &N) -> Score {
        0
    }

    fn key(&self, node: &N) -> N {
        *node
    }
}
