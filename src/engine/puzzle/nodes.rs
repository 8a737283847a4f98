//! The node table: each state that has been reached, with the cheapest way to it so far.

use super::rules::NEVER;
use crate::engine::Error;
use crate::engine::graph::{Held, States, bytes, reserve};
use crate::game::Game;
use crate::limits::Budget;

/// The end of a line of play.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) spent: u64,
    /// The root is its own parent.
    pub(super) parent: u32,
    pub(super) is_open: bool,
}

impl Node {
    #[inline]
    pub(super) fn open(spent: u64, parent: u32) -> Self {
        Self {
            spent,
            parent,
            is_open: true,
        }
    }
}

/// The states lie apart from their nodes, since most look-ups need only those.
#[derive(Clone)]
pub(super) struct Nodes<S> {
    pub(super) states: States<S>,
    pub(super) ways: Vec<Node>,
    /// No node has spent more.
    pub(super) dearest: u64,
}

impl<S: Clone> Nodes<S> {
    pub(super) fn new() -> Self {
        Self {
            states: States::new(),
            ways: Vec::new(),
            dearest: 0,
        }
    }

    #[inline]
    pub(super) fn get(&self, number: u32) -> (&S, Node) {
        (
            &self.states.all()[number as usize],
            self.ways[number as usize],
        )
    }

    #[inline]
    pub(super) fn find<G: Game<State = S>>(&self, game: &G, key: &G::Key) -> Option<u32> {
        self.states.find(key, |state| game.key(state))
    }

    /// The number of a state, if `spent` is its least cost.
    #[inline]
    pub(super) fn reached_at<G: Game<State = S>>(
        &self,
        game: &G,
        state: &S,
        spent: u64,
    ) -> Option<u32> {
        (self.find(game, &game.key(state)))
            .filter(|&it| self.get(it).1.spent == spent && spent < NEVER)
    }

    pub(super) fn bytes(&self) -> usize {
        self.states.bytes() + bytes(&self.ways)
    }

    #[inline]
    pub(super) fn make_room<G: Game<State = S>>(
        &mut self,
        game: &G,
        more: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        reserve(&mut self.ways, more, &budget.room)?;
        let beside = Held::new(0, bytes(&self.ways));
        (self.states).make_room(more, |state| game.key(state), beside, budget)
    }
}
