//! The thin generic part: it owns a game's states and moves, and plays the [`Rules`] on them.

use std::fmt::{self, Display};
use std::hash::Hash;

use super::arena::{Arena, Identity};
use super::rules::{HasRules, List, Move, Register, Rules, State, Store};
use crate::engine::graph::Twins;
use crate::engine::move_lists::Selection;
use crate::game::{Bounds, Game, Link, Ranked, Score, Verdict, is_over};
use crate::limits::{Budget, Room, TooLarge};

/// An empty list keeps its memory if that is for no more moves than this.
const SHORT_LIST: usize = 1 << 10;

#[derive(Clone)]
pub(crate) struct Stores<S, M> {
    registers: Vec<Option<S>>,
    arenas: Vec<Arena<S>>,
    lists: Vec<Vec<Ranked<M>>>,
}

impl<S, M> Stores<S, M> {
    pub(crate) fn new() -> Self {
        Self {
            registers: Vec::new(),
            arenas: Vec::new(),
            lists: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn state(&self, state: State) -> &S {
        match state {
            State::Held(Register(number)) => {
                (self.registers[number as usize].as_ref()).expect("the register has been filled")
            }
            State::Stored(Store(store), number) => {
                &self.arenas[store as usize].states[number as usize]
            }
        }
    }

    #[inline]
    pub(crate) fn mv(&self, mv: Move) -> &M {
        &self.lists[mv.list.0 as usize][mv.index].mv
    }

    pub(crate) fn push_move(&mut self, mv: M, list: List) -> Move {
        let moves = place(&mut self.lists, list.0, Vec::new);
        moves.push(Ranked { rank: 0, mv });
        list.at(moves.len() - 1)
    }

    /// Takes all the moves of a list.
    pub(crate) fn take_list(&mut self, list: List) -> Vec<M> {
        let moves = std::mem::take(place(&mut self.lists, list.0, Vec::new));
        moves.into_iter().map(|ranked| ranked.mv).collect()
    }

    #[inline]
    pub(crate) fn put(&mut self, state: S, register: Register) {
        *place(&mut self.registers, register.0, || None) = Some(state);
    }

    /// Lends a state and a store together. A stored state is first copied to [`Register::NEXT`].
    fn state_and_arena(&mut self, state: State, store: Store) -> (&S, &mut Arena<S>)
    where
        S: Clone + Eq + Hash,
    {
        let register = match state {
            State::Held(register) => register,
            State::Stored(..) => {
                self.put(self.state(state).clone(), Register::NEXT);
                Register::NEXT
            }
        };
        let state = self.registers[register.0 as usize].as_ref();
        let arena = place(&mut self.arenas, store.0, || {
            Arena::new(Identity::WholeState)
        });
        (state.expect("the register has been filled"), arena)
    }

    /// Takes the twins that a store of keys has met.
    pub(crate) fn take_twins(&mut self, store: Store) -> Option<Twins<S>>
    where
        S: Clone,
    {
        let arena = self.arenas.get_mut(store.0 as usize)?;
        Some(std::mem::replace(&mut arena.twins, Twins::new()))
    }
}

/// The item with this number, which is made, with all before it, if there is none yet.
#[inline]
fn place<T>(items: &mut Vec<T>, number: u32, new: fn() -> T) -> &mut T {
    while items.len() <= number as usize {
        grow(items, new);
    }
    &mut items[number as usize]
}

#[cold]
fn grow<T>(items: &mut Vec<T>, new: fn() -> T) {
    items.push(new());
}

type Name<M> = fn(&M, &mut dyn fmt::Write) -> fmt::Result;

/// A game with its stores.
pub(crate) struct Numbered<'a, G: Game> {
    pub(crate) game: &'a G,
    pub(crate) stores: &'a mut Stores<G::State, G::Move>,
    /// This is a pointer, so that only its maker need know that moves have names.
    name: Option<Name<G::Move>>,
}

impl<'a, G: Game> Numbered<'a, G> {
    pub(crate) fn new(game: &'a G, stores: &'a mut Stores<G::State, G::Move>) -> Self {
        Self {
            game,
            stores,
            name: None,
        }
    }

    pub(crate) fn naming(&mut self)
    where
        G::Move: Display,
    {
        self.name = Some(|mv, out| write!(out, "{mv}"));
    }
}

impl<G: Game> Rules for Numbered<'_, G> {
    fn list_moves(
        &mut self,
        state: State,
        selection: Selection,
        list: List,
        held: usize,
        budget: &mut Budget<'_>,
    ) -> Result<usize, TooLarge> {
        place(&mut self.stores.lists, list.0, Vec::new);
        let Stores {
            registers,
            arenas,
            lists,
        } = &mut *self.stores;
        let state = match state {
            State::Held(register) => registers[register.0 as usize]
                .as_ref()
                .expect("it has been filled"),
            State::Stored(store, number) => &arenas[store.0 as usize].states[number as usize],
        };
        let list = &mut lists[list.0 as usize];
        budget.room.weigh(state);
        selection.append(self.game, state, list, held, budget)?;
        Ok(list.len())
    }

    fn play(&mut self, state: State, mv: Move) -> Link {
        let step = (self.game).play(self.stores.state(state), self.stores.mv(mv));
        self.stores.put(step.next, Register::NEXT);
        step.link
    }

    fn is_over(&self, state: State) -> bool {
        is_over(self.game, self.stores.state(state))
    }

    fn final_score(&self, state: State) -> Score {
        self.game.final_score(self.stores.state(state))
    }

    fn bounds(&self, state: State) -> Bounds {
        self.game.bounds(self.stores.state(state))
    }

    fn known_verdict(&self, state: State) -> Option<Verdict> {
        self.game.known_verdict(self.stores.state(state))
    }

    fn item_bytes(&self) -> usize {
        size_of::<(G::State, Ranked<G::Move>)>()
    }

    fn hold(&mut self, state: State, register: Register) {
        (self.stores).put(self.stores.state(state).clone(), register);
    }

    fn holds(&self, register: Register, state: State, identity: Identity) -> bool {
        let Some(Some(held)) = self.stores.registers.get(register.0 as usize) else {
            return false;
        };
        let state = self.stores.state(state);
        held == state || (identity == Identity::Key && self.game.key(held) == self.game.key(state))
    }

    fn swap(&mut self, one: Register, other: Register) {
        place(&mut self.stores.registers, one.0.max(other.0), || None);
        self.stores.registers.swap(one.0 as usize, other.0 as usize);
    }

    fn release(&mut self, first: Register) {
        self.stores.registers.truncate(first.0 as usize);
        self.stores.registers.shrink_to(SHORT_LIST);
    }

    fn clear_store(&mut self, store: Store, identity: Identity) {
        let new = || Arena::new(Identity::WholeState);
        *place(&mut self.stores.arenas, store.0, new) = Arena::new(identity);
    }

    fn find(&mut self, state: State, store: Store) -> Option<u32> {
        let (state, arena) = self.stores.state_and_arena(state, store);
        arena.find(state, &key_of(self.game)).ok()
    }

    fn add(&mut self, state: State, store: Store, room: &mut Room) -> Result<u32, TooLarge> {
        let (state, arena) = self.stores.state_and_arena(state, store);
        arena.add(state, &key_of(self.game), room)
    }

    fn store_len(&self, store: Store) -> usize {
        (self.stores.arenas.get(store.0 as usize)).map_or(0, |arena| arena.states.len())
    }

    fn store_bytes(&self, store: Store) -> usize {
        (self.stores.arenas.get(store.0 as usize)).map_or(0, Arena::bytes)
    }

    fn cut_list(&mut self, list: List, len: usize) {
        let list = place(&mut self.stores.lists, list.0, Vec::new);
        match len == 0 && list.capacity() > SHORT_LIST {
            true => *list = Vec::new(),
            false => list.truncate(len),
        }
    }

    fn copy_move(&mut self, mv: Move, list: List) -> Move {
        self.stores.push_move(self.stores.mv(mv).clone(), list)
    }

    fn write_move(&self, mv: Move, out: &mut dyn fmt::Write) -> fmt::Result {
        self.name.expect("it has been given")(self.stores.mv(mv), out)
    }
}

fn key_of<G: Game>(game: &G) -> impl Fn(&G::State) -> G::Key {
    |state| game.key(state)
}

impl<G: Game> HasRules for Numbered<'_, G> {
    fn rules(&self) -> &dyn Rules {
        self
    }

    fn rules_mut(&mut self) -> &mut dyn Rules {
        self
    }
}
