//! A game with its searches, as the rest of a solver sees it. All that is generic lies behind this.

use super::places::Topic;
use super::suggest::{Guessing, Rating};
use super::transposition::Cap;
use crate::engine::Error;
use crate::engine::measure::Measure;
use crate::engine::numbered::{HasRules, State, Store};
use crate::game::{Bounds, Score};
use crate::limits::Budget;

/// Whether a state's value reaches a threshold.
#[derive(Clone, Copy)]
pub(crate) struct Test {
    pub(super) state: State,
    pub(super) threshold: Score,
    /// After about how many nodes to pause.
    pub(super) nodes: u64,
}

/// Why a state is looked up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// An answer may rest on it, so the [witness](crate::engine::guard::Witness) must see the state.
    Answer,
    Check,
}

/// What one search has done so far.
#[derive(Clone, Copy)]
pub(crate) struct Record {
    pub(super) nodes: u64,
    /// How many times the moves of a state have been listed.
    pub(super) expanded: u64,
    /// Whether a line has ever come back to a state.
    pub(super) has_repeated: bool,
    /// Whether it searches on one thread, and tries the moves in the game's own order.
    pub(super) keeps_the_order: bool,
    pub(super) has_entries: bool,
    /// How many pairs of twins its witness has kept, and about how many keys it has seen.
    pub(super) twins: usize,
    pub(super) keys: usize,
    /// The memory of a game that is being listed whole, or has been.
    pub(super) listed_bytes: usize,
}

/// The sizes that depend on the game's types.
#[derive(Clone, Copy)]
pub(crate) struct Sizes {
    /// The most memory for a state or a move on a line, and for one that waits to be listed.
    pub(super) line_item: usize,
    pub(super) listing_item: usize,
    /// The entries of a table that has no cap.
    pub(super) default_entries: usize,
}

pub(crate) trait Board: HasRules {
    /// Runs negamax on a test, from where it stopped if it did. Returns what is then known of the
    /// state, or `None` on pausing.
    fn test(
        &mut self,
        topic: Topic,
        test: Test,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Bounds>, Error>;

    /// What the table or the last listing has for a state's key.
    fn remembered(&self, topic: Topic, state: State, purpose: Purpose) -> Bounds;
    fn remember(&mut self, topic: Topic, state: State, bounds: Bounds);

    /// Goes on listing the whole game from `start`. Once it is solved, its verdicts are remembered.
    fn list_game(
        &mut self,
        topic: Topic,
        start: State,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error>;
    /// Drops a listing that is unfinished.
    fn drop_listing(&mut self, topic: Topic);
    /// Drops the last game that was listed whole.
    fn drop_solved(&mut self, topic: Topic);

    /// Rates the move of a suggestion that led to [`State::NEXT`], by the game's estimates.
    fn guess(&mut self, guessing: Guessing, budget: &mut Budget<'_>) -> Result<Rating, Error>;

    /// Tells the witness of the twins that a store has met.
    fn report_twins(&mut self, topic: Topic, store: Store);
    /// Puts one of a pair of the witness's twins in [`State::NEXT`].
    fn fetch_twin(&mut self, topic: Topic, pair: usize, which: usize);

    fn record(&self, topic: Topic) -> Record;
    fn sizes(&self) -> Sizes;
    /// The memory of a table, with what its keys own.
    fn table_bytes(&self, topic: Topic) -> usize;

    fn cap_table(&mut self, topic: Topic, cap: Cap, witness_bytes: usize);
    fn cap_lines(&mut self, topic: Topic, bytes: usize);
    /// Begins the search of [`Topic::Staked`] anew.
    fn restake(&mut self, measure: Measure);
    /// Frees what an answer has made needless.
    fn release(&mut self, topic: Topic);
}

impl dyn Board + '_ {
    /// The memory of all the tables, and of the games that have been listed whole.
    pub(super) fn searches_bytes(&self) -> usize {
        let bytes = |topic| self.table_bytes(topic) + self.record(topic).listed_bytes;
        Topic::ALL.into_iter().map(bytes).sum()
    }
}
