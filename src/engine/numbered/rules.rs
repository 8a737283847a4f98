//! A game without dice, whose states and moves are kept elsewhere and are named by numbers.
//!
//! Each user of a game numbers its own registers, stores and lists. They begin empty.

use std::fmt;

use super::arena::Identity;
use crate::engine::measure::Measure;
use crate::engine::move_lists::Selection;
use crate::game::{Bounds, Link, Score, Verdict};
use crate::limits::{Budget, Room, TooLarge};

/// A place for one state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Register(pub(crate) u32);

/// A place for many states, which numbers them from 0 as they are added.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Store(pub(crate) u32);

/// A place for moves, end to end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct List(pub(crate) u32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    Held(Register),
    Stored(Store, u32),
}

impl Register {
    /// Where the last move that was played has led. The next move overwrites it, and so does
    /// seeking a stored state in another store.
    pub(crate) const NEXT: Self = Self(0);
}

impl State {
    pub(crate) const NEXT: Self = Self::Held(Register::NEXT);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) list: List,
    pub(crate) index: usize,
}

impl List {
    pub(crate) fn at(self, index: usize) -> Move {
        Move { list: self, index }
    }
}

pub(crate) trait Rules {
    // The game.

    /// Appends some of a state's moves to a list, highest rank first, beside `held` other things.
    /// Returns the list's new length.
    fn list_moves(
        &mut self,
        state: State,
        selection: Selection,
        list: List,
        held: usize,
        budget: &mut Budget<'_>,
    ) -> Result<usize, TooLarge>;

    /// Plays a move, and puts the state that it leads to in [`Register::NEXT`].
    fn play(&mut self, state: State, mv: Move) -> Link;

    fn is_over(&self, state: State) -> bool;
    fn final_score(&self, state: State) -> Score;
    fn bounds(&self, state: State) -> Bounds;
    fn known_verdict(&self, state: State) -> Option<Verdict>;

    /// The memory for a state and a move, but for what they own.
    fn item_bytes(&self) -> usize;

    // Registers.

    fn hold(&mut self, state: State, register: Register);
    fn holds(&self, register: Register, state: State, identity: Identity) -> bool;
    /// Unlike [`hold`](Self::hold), this runs none of the game's code, and so cannot panic.
    fn swap(&mut self, one: Register, other: Register);
    /// Empties this register and all later ones.
    fn release(&mut self, first: Register);

    // Stores.

    /// Empties a store, and says what makes two of its states one. At first that is the whole state.
    fn clear_store(&mut self, store: Store, identity: Identity);
    fn find(&mut self, state: State, store: Store) -> Option<u32>;
    /// The number of a state in a store, to which it is added if it is new.
    fn add(&mut self, state: State, store: Store, room: &mut Room) -> Result<u32, TooLarge>;
    fn store_len(&self, store: Store) -> usize;
    fn store_bytes(&self, store: Store) -> usize;

    // Lists.

    /// Keeps only the first `len` moves of a list.
    fn cut_list(&mut self, list: List, len: usize);
    /// Appends a copy of a move to a list.
    fn copy_move(&mut self, mv: Move, list: List) -> Move;
    /// Only for a game that was [given a way](super::Numbered::naming) to name moves.
    fn write_move(&self, mv: Move, out: &mut dyn fmt::Write) -> fmt::Result;
}

impl dyn Rules + '_ {
    /// Fills a list with some of a state's moves, and says how many there are.
    pub(crate) fn relist(
        &mut self,
        state: State,
        selection: Selection,
        list: List,
        budget: &mut Budget<'_>,
    ) -> Result<usize, TooLarge> {
        self.cut_list(list, 0);
        self.list_moves(state, selection, list, 0, budget)
    }

    /// What a state scores, if the game is over there.
    pub(crate) fn ending(&self, state: State) -> Option<Score> {
        self.is_over(state).then(|| self.final_score(state))
    }
}

impl Measure {
    /// What the game itself says of a state's value.
    pub(crate) fn claimed(self, rules: &dyn Rules, state: State) -> Bounds {
        self.by_hooks(|| rules.known_verdict(state), || rules.bounds(state))
    }
}

/// Something that has a game.
pub(crate) trait HasRules {
    fn rules(&self) -> &dyn Rules;
    fn rules_mut(&mut self) -> &mut dyn Rules;
}
