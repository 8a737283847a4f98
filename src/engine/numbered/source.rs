//! A game as the rest of this folder sees it: states are numbers, and no type of the user's appears.

use crate::engine::Error;
use crate::game::{Link, Score};
use crate::limits::Budget;

/// How a state leads to another. A move without dice has one result, of weight 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Label {
    /// The place of the move among those of its state.
    pub(crate) mv: u32,
    pub(crate) weight: u32,
    pub(crate) link: Link,
}

/// One result of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub(crate) label: Label,
    pub(crate) state: u32,
}

/// The rules of a game, for states that are numbered from 0 as they are met.
pub(crate) trait Source {
    /// How many states have been met.
    fn len(&self) -> usize;

    /// The memory that they take.
    fn bytes(&self) -> usize;

    /// The number of a state's key. Keys too are numbered from 0 as they are met.
    fn key(&self, state: u32) -> u32;

    fn final_score(&self, state: u32) -> Score;

    /// Lists the moves of a state, highest rank first, and says how many there are.
    fn list_moves(&mut self, state: u32, budget: &mut Budget<'_>) -> Result<usize, Error>;

    /// Plays one of the moves that were last listed, and appends its results to `outcomes`.
    fn play(
        &mut self,
        state: u32,
        mv: usize,
        outcomes: &mut Vec<Outcome>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error>;
}
