//! The line of the search: for each state on it, the results that are yet to be counted.
//!
//! Every move of a state is played as it joins the line. The results of all the states lie on one stack,
//! and are counted from the last. Nothing is changed until the game's own code has returned, so a panic
//! loses nothing.

use std::hash::Hash;

use super::worth::{Best, Expectation, Worth};
use crate::engine::errors::Turning;
use crate::engine::graph::reserve;
use crate::game::{Chance, ChanceGame, Chances, Ranked, Step};
use crate::limits::{Room, TooLarge};

/// A state on the line.
#[derive(Clone)]
struct Frame {
    /// Where its moves and its results begin on their stacks.
    first_move: usize,
    first_result: usize,
    /// Whether each of its moves has just one result. Such states are common, and need no division.
    is_certain: bool,
    /// The best of its moves that have been valued.
    best: Best,
    /// The results of its last move that have been counted.
    counted: Expectation,
    /// The results that had been listed before its own.
    began: u64,
}

#[derive(Clone)]
pub(super) struct Line<S> {
    frames: Vec<Frame>,
    /// For each move that is yet to be valued, where its results begin.
    moves: Vec<usize>,
    results: Vec<Chance<S>>,
    /// How many results have ever been listed.
    pub(super) listed: u64,
}

/// Why counting has come to an end.
pub(super) enum Counted {
    /// The last state has no move left, and is worth this.
    All(Worth),
    /// The last result could not be valued.
    Unknown,
    /// The last state's move of this number has no result.
    NoResult(usize),
}

impl<S: Clone + Eq + Hash> Line<S> {
    /// The most memory for a result and its move, while their stacks are doubling.
    pub(super) const ITEM_BYTES: usize = 2 * size_of::<(Chance<S>, usize)>();

    /// A frame counts as several items, with its key, which is taken to be as large as the state.
    const ITEMS_IN_A_FRAME: usize =
        (size_of::<Frame>() + 2 * size_of::<(S, [u64; 3])>()).div_ceil(Self::ITEM_BYTES);

    pub(super) fn new() -> Self {
        Self {
            frames: Vec::new(),
            moves: Vec::new(),
            results: Vec::new(),
            listed: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.frames.len()
    }

    /// The results that have been listed since the state at this depth joined, its own included.
    #[inline(always)]
    pub(super) fn work_since(&self, depth: usize) -> u64 {
        self.listed - self.frames[depth].began
    }

    /// The state that the last result leads to.
    #[inline(always)]
    pub(super) fn next_state(&self) -> &S {
        &self
            .results
            .last()
            .expect("a result is being valued")
            .step
            .next
    }

    /// Adds a state, to be valued by these moves. With none, the game is over there. On an error, nothing
    /// has changed.
    #[inline(always)]
    pub(super) fn push<G: ChanceGame<State = S>>(
        &mut self,
        game: &G,
        state: &S,
        moves: &[Ranked<G::Move>],
        room: &mut Room,
    ) -> Result<(), TooLarge> {
        let beside = (self.frames.len() + 1) * Self::ITEMS_IN_A_FRAME;
        let mut frame = Frame {
            first_move: self.moves.len(),
            first_result: self.results.len(),
            is_certain: true,
            best: match moves {
                [] => Best::of_ending(game.final_score(state)),
                _ => Best::NONE,
            },
            counted: Expectation::default(),
            began: self.listed,
        };
        room.hold(beside + self.results.len() + moves.len())?;
        reserve(&mut self.frames, 1, room)?;
        reserve(&mut self.moves, moves.len(), room)?;
        let starts = Undo::of(&mut self.moves);
        let results = Undo::of(&mut self.results);
        let mut out = Chances::after(results.list, room.items().saturating_sub(beside));
        starts.list.extend(moves.iter().map(|Ranked { mv, .. }| {
            let start = out.len();
            game.play(state, mv, &mut out);
            frame.is_certain &= out.len() == start + 1;
            start
        }));
        if out.is_full() {
            return Err(room.too_large());
        }
        starts.keep();
        results.keep();
        self.listed += (self.results.len() - frame.first_result) as u64;
        self.frames.push(frame);
        Ok(())
    }

    /// Keeps only so many states. The result that led from the last of them is not counted yet.
    #[inline(always)]
    pub(super) fn cut_to(&mut self, len: usize) {
        if let Some(frame) = self.frames.get(len) {
            self.moves.truncate(frame.first_move);
            self.results.truncate(frame.first_result);
            self.frames.truncate(len);
        }
    }

    /// Counts the last result, which leads to a state of this worth. `None` if its gain overflows.
    #[inline(always)]
    pub(super) fn count_one(&mut self, worth: Worth) -> Option<()> {
        let frame = self.frames.last_mut().expect("a state is on the line");
        let Chance { weight, step } = self.results.last().expect("a result is being valued");
        let worth = worth.through(step.link)?;
        if frame.is_certain {
            frame.best = frame.best.or(worth);
            self.moves.pop();
        } else {
            frame.counted.add(*weight, worth);
        }
        self.results.pop().map(drop)
    }

    /// Counts the results of the last state, for as long as `value` can value them.
    #[inline(always)]
    pub(super) fn count(&mut self, value: impl Fn(&Step<S>) -> Option<Worth>) -> Counted {
        let value = &value;
        let frame = self.frames.last_mut().expect("a state is on the line");
        if frame.is_certain {
            let left = choose(&mut frame.best, &self.results[frame.first_result..], value);
            self.moves.truncate(frame.first_move + left);
            self.results.truncate(frame.first_result + left);
        }
        while let Some(&start) = self.moves[frame.first_move..].last() {
            if frame.is_certain {
                return Counted::Unknown;
            }
            let left = average(&mut frame.counted, &self.results[start..], value);
            self.results.truncate(start + left);
            if left > 0 {
                return Counted::Unknown;
            } else if frame.counted.is_empty() {
                return Counted::NoResult(self.moves.len() - 1 - frame.first_move);
            }
            frame.best = frame.best.or(frame.counted.worth());
            frame.counted = Expectation::default();
            self.moves.pop();
        }
        Counted::All(frame.best.worth())
    }

    /// The way from the first state to the last.
    pub(super) fn way(&self) -> Vec<Turning> {
        let turning = |(from, to): (&Frame, &Frame)| Turning {
            mv: to.first_move - 1 - from.first_move,
            result: to.first_result - 1 - self.moves[to.first_move - 1],
        };
        (self.frames.iter().zip(self.frames.iter().skip(1)))
            .map(turning)
            .collect()
    }
}

/// Takes the best of some certain moves, from the last, until `value` fails. Returns how many are left.
/// This loop and the next are kept apart, so that their sums stay in registers.
#[inline(never)]
fn choose<S>(
    best: &mut Best,
    results: &[Chance<S>],
    value: &impl Fn(&Step<S>) -> Option<Worth>,
) -> usize {
    let (mut so_far, mut left) = (*best, results);
    while let [rest @ .., last] = left
        && let Some(worth) = value(&last.step)
    {
        so_far = so_far.or(worth);
        left = rest;
    }
    *best = so_far;
    left.len()
}

/// Adds up the results of one move in the same way.
#[inline(never)]
fn average<S>(
    sum: &mut Expectation,
    results: &[Chance<S>],
    value: &impl Fn(&Step<S>) -> Option<Worth>,
) -> usize {
    let (mut so_far, mut left) = (*sum, results);
    while let [rest @ .., last] = left
        && let Some(worth) = value(&last.step)
    {
        so_far.add(last.weight, worth);
        left = rest;
    }
    *sum = so_far;
    left.len()
}

/// Cuts a list back to its first length, unless that is called off.
struct Undo<'a, T> {
    list: &'a mut Vec<T>,
    len: usize,
}

impl<'a, T> Undo<'a, T> {
    #[inline(always)]
    fn of(list: &'a mut Vec<T>) -> Self {
        let len = list.len();
        Self { list, len }
    }

    #[inline(always)]
    fn keep(self) {
        std::mem::forget(self);
    }
}

impl<T> Drop for Undo<'_, T> {
    fn drop(&mut self) {
        self.list.truncate(self.len);
    }
}
