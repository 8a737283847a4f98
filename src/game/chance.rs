//! The rules of a game with dice.

use std::hash::Hash;

use super::{Moves, Overfull, Score, Step};

/// A game for one player or two, with nothing hidden, in which a move may have several results.
///
/// It is a [`Game`](crate::Game) in all but `play`, and is solved by [`Odds`](crate::Odds), or if it
/// always ends, by [`Expectimax`](crate::Expectimax). The value of a state is what its mover can expect to score from there on, net of the opponent. Play may
/// repeat, and if it never ends there is no final score. [The manual](crate::manual::chance) has an
/// example.
pub trait ChanceGame {
    /// All that the rules need to know, seen by the player to move.
    type State: Clone + Eq + Hash;
    /// A choice. Where there is none to make, give one move, such as "roll".
    type Move: Clone;
    /// What tells states apart.
    type Key: Clone + Eq + Hash;

    /// Lists the legal moves. The game is over if there are none.
    fn moves(&self, state: &Self::State, out: &mut Moves<'_, Self::Move>);

    /// Lists every result that a legal move may have. It must not roll any die itself.
    fn play(&self, state: &Self::State, mv: &Self::Move, out: &mut Chances<'_, Self::State>);

    /// What a finished game adds for the player whose turn it would be.
    fn final_score(&self, state: &Self::State) -> Score;

    /// States with one key count as one, so they must play alike, as mirror images do.
    fn key(&self, state: &Self::State) -> Self::Key;
}

/// One result of a move.
#[derive(Clone, Debug)]
pub(crate) struct Chance<S> {
    pub(crate) weight: u32,
    pub(crate) step: Step<S>,
}

/// Where a [`ChanceGame`] lists the results of a move.
///
/// It takes only as many as the [limits](crate::Limits::table_bytes) leave room for.
#[derive(Debug)]
pub struct Chances<'a, S> {
    list: &'a mut Vec<Chance<S>>,
    /// The length that `list` may reach. It is checked only when the list must grow, and at the end.
    most: usize,
    overfull: bool,
    /// Whether the move has been refused as illegal.
    is_refused: bool,
}

impl<'a, S> Chances<'a, S> {
    /// Adds a result, whose chance is its weight over that of all the move's results. One of weight
    /// 0 never happens, and is left out.
    #[inline]
    pub fn push(&mut self, weight: u32, step: Step<S>) {
        match (Chance { weight, step }) {
            Chance { weight: 0, .. } => {}
            chance if self.list.len() < self.list.capacity() => self.list.push(chance),
            chance => self.grow_and_push(chance),
        }
    }

    /// Whether a result has been turned away, so that a long loop of `push` may as well end.
    #[must_use]
    pub fn is_full(&self) -> bool {
        self.overfull || self.list.len() > self.most
    }

    /// Adds to `list` until it has `most` results, whose weights then add up to less than 2⁶³.
    #[inline]
    pub(crate) fn after(list: &'a mut Vec<Chance<S>>, most: usize) -> Self {
        let most = most.min(i32::MAX as usize);
        Self {
            list,
            most,
            overfull: false,
            is_refused: false,
        }
    }

    /// Says why the move has no result.
    pub(super) fn refuse(&mut self) {
        self.is_refused = true;
    }

    /// Whether a move is [refused](Self::refuse).
    pub(crate) fn is_illegal<G: ChanceGame<State = S>>(game: &G, state: &S, mv: &G::Move) -> bool {
        let mut list = Vec::new();
        let mut out = Chances::after(&mut list, 0);
        game.play(state, mv, &mut out);
        out.is_refused
    }

    /// Adds the results that `play` lists, each changed by `map`.
    pub(super) fn push_mapped<T>(
        &mut self,
        play: impl FnOnce(&mut Chances<'_, T>),
        map: impl Fn(Step<T>) -> Step<S>,
    ) {
        let mut list = Vec::new();
        let mut inner = Chances::after(&mut list, self.most.saturating_sub(self.len()));
        play(&mut inner);
        self.overfull |= inner.is_full();
        self.is_refused |= inner.is_refused;
        for Chance { weight, step } in list {
            self.push(weight, map(step));
        }
    }

    /// The length of the whole list.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.list.len()
    }

    #[cold]
    fn grow_and_push(&mut self, chance: Chance<S>) {
        self.overfull |= self.list.len() >= self.most || self.list.try_reserve(1).is_err();
        if !self.overfull {
            self.list.push(chance);
        }
    }

    /// Fills `list` with up to `most` results of a move.
    #[inline]
    pub(crate) fn fill<G: ChanceGame<State = S>>(
        list: &'a mut Vec<Chance<S>>,
        most: usize,
        game: &G,
        state: &S,
        mv: &G::Move,
    ) -> Result<(), Overfull> {
        list.clear();
        let mut out = Self::after(list, most);
        game.play(state, mv, &mut out);
        if out.is_full() { Err(Overfull) } else { Ok(()) }
    }
}
