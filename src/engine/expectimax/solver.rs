//! The public face of the search for games of chance that always end.

use std::cmp::Reverse;

use super::kept::Cap;
use super::search::{Root, Search};
use super::table::Table;
use super::watch::Watch;
use super::worth::Worth;
use crate::engine::{Error, Statistics, debug_summary};
use crate::game::{ChanceGame, Interval};
use crate::limits::{Budget, Lack, Limits, Room, TableSplit, Tally, Task, limit_builders};

/// Searches a [`ChanceGame`] that always ends, from the state that it is asked about. It forgets what is
/// cheap to find again, so the game may be far too large to list. If play can repeat, use
/// [`Odds`](crate::Odds). [The manual](crate::manual::dice_that_end) has more.
///
/// ```
/// use perfect_play::{ChanceGame, Chances, Expectimax, Moves, Score, Step};
///
/// /// Roll a die, and keep its pips or roll again, with so many rolls left.
/// struct Reroll;
///
/// impl ChanceGame for Reroll {
///     type State = (u8, Score);
///     type Move = &'static str;
///     type Key = (u8, Score);
///
///     fn moves(&self, &(rolls, _): &(u8, Score), out: &mut Moves<'_, &'static str>) {
///         if rolls > 0 {
///             out.extend(["keep", "roll"]);
///         }
///     }
///     fn play(&self, &(rolls, pips): &(u8, Score), &mv: &&str, out: &mut Chances<'_, (u8, Score)>) {
///         match mv {
///             "keep" => out.push(1, Step::again((0, pips))),
///             _ => (1..=6).for_each(|pips| out.push(1, Step::again((rolls - 1, pips)))),
///         }
///     }
///     fn final_score(&self, &(_, pips): &(u8, Score)) -> Score {
///         pips
///     }
///     fn key(&self, state: &(u8, Score)) -> (u8, Score) {
///         *state
///     }
/// }
///
/// let mut solver = Expectimax::new(Reroll);
/// assert_eq!(solver.value(&(3, 0))?.to_string(), "4.666666666 to 4.666666667");
/// assert_eq!(solver.best_move(&(2, 4))?, Some("roll"));
/// # Ok::<(), perfect_play::Error>(())
/// ```
///
/// # Errors
///
/// Every query can fail in the same ways:
///
/// - [`Error::Stopped`] or [`Error::TooLarge`] at a limit. Ask about the same state again, and the
///   search goes on from where it stopped. So it does after a caught panic in the game's code.
/// - [`Error::Cycle`] if a state can come back.
/// - [`Error::Chance`] if a move has no result or a number overflows. Its
///   [`state`](crate::ChanceFault::state) is found from the state that was asked about.
/// - [`Error::KeyHidesValue`] or [`Error::ForeignWork`] from the [guard](crate::manual::keys). The
///   solver then gives no more answers.
#[derive(Clone)]
pub struct Expectimax<G: ChanceGame> {
    game: G,
    pub(super) search: Search<G>,
    /// The question that is unfinished, if any.
    root: Option<Root<G::State, G::Move>>,
    pub(super) watch: Watch<G::State>,
    pub(super) limits: Limits,
    pub(super) memory: Memory,
    nodes: u64,
}

/// The worth of a state, and that of each of its moves.
struct Answer<M> {
    worth: Worth,
    moves: Vec<(M, Worth)>,
}

impl<G: ChanceGame> Expectimax<G> {
    /// A solver with no limit on time or nodes.
    pub fn new(game: G) -> Self {
        Self {
            game,
            search: Search::new(),
            root: None,
            watch: Watch::new(),
            limits: Limits::new(),
            memory: Memory {
                entry_cap: usize::MAX,
                is_crowded: false,
            },
            nodes: 0,
        }
    }

    /// Empties the table, and lets it keep at most so many values. By default it may fill most of
    /// [`table_bytes`](Self::table_bytes). Forgetting costs time, and never changes an answer.
    #[must_use]
    pub fn table_cap(mut self, entries: usize) -> Self {
        self.memory.entry_cap = entries;
        self.search.table = Table::new();
        self
    }

    limit_builders!(limits: time_limit, node_limit, size_limit, table_bytes, cancel_with, on_progress);

    /// The rules being solved.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The work done since the solver was made. A node is a result of a move.
    pub fn statistics(&self) -> Statistics {
        Statistics::new(
            self.nodes,
            self.search.expanded,
            self.search.table.kept.len(),
        )
    }

    /// The memory that the table takes now, in bytes, less any that its keys own.
    pub fn table_memory(&self) -> usize {
        self.search.table.bytes()
    }

    /// What the player to move can expect. The interval is at most 2⁻⁶⁴ wide for each move of the
    /// longest game.
    pub fn value(&mut self, state: &G::State) -> Result<Interval, Error> {
        Ok(self.ask(state)?.worth.interval())
    }

    /// The first move that makes sure of the lower end of the [value](Self::value), or `None` if the
    /// game is over.
    pub fn best_move(&mut self, state: &G::State) -> Result<Option<G::Move>, Error> {
        let moves = self.ask(state)?.moves.into_iter();
        let best = moves.min_by_key(|(_, worth)| Reverse(worth.lower));
        Ok(best.map(|(mv, _)| mv))
    }

    /// Every legal move, in the game's order, with its value for the player who makes it.
    pub fn move_values(&mut self, state: &G::State) -> Result<Vec<(G::Move, Interval)>, Error> {
        let moves = self.ask(state)?.moves.into_iter();
        Ok(moves.map(|(mv, worth)| (mv, worth.interval())).collect())
    }

    fn ask(&mut self, state: &G::State) -> Result<Answer<G::Move>, Error> {
        self.watch.check()?;
        if self.root.take_if(|root| root.state != *state).is_some() {
            self.watch.start_afresh();
        }
        let (game, search) = (&self.game, &mut self.search);
        let tally = Tally::start(&self.limits, &mut self.nodes)?;
        let mut budget = Budget::new(&tally.meter);
        budget.check()?;
        budget.room = self.memory.share(&self.limits, search);
        let root = match &mut self.root {
            Some(root) => root,
            none => none.insert(search.begin(game, state, &mut budget)?),
        };
        let mut worth = search.run(game, root, &mut budget);
        if matches!(worth, Err(Error::TooLarge { advice, .. }) if advice.lack() == Lack::Bytes) {
            self.memory.is_crowded = true;
            budget.room = self.memory.share(&self.limits, search);
            worth = search.run(game, root, &mut budget);
        }
        let worth = worth.map_err(|error| error.explained(game, std::slice::from_ref(state)))?;
        self.watch
            .confirm(game, search, state, worth, &mut budget)?;
        search.finish(root, worth);
        let Root { moves, worths, .. } = self.root.take().expect("it has been answered");
        let moves = moves
            .into_iter()
            .map(|ranked| ranked.mv)
            .zip(worths)
            .collect();
        Ok(Answer { worth, moves })
    }
}

/// How the cap on memory is shared.
#[derive(Clone, Copy)]
pub(super) struct Memory {
    entry_cap: usize,
    /// Whether a line has outgrown what a full table would leave it.
    is_crowded: bool,
}

impl Memory {
    /// Gives the table and the witness their caps, and returns the room for the line.
    pub(super) fn share<G: ChanceGame>(self, limits: &Limits, search: &mut Search<G>) -> Room {
        let split = TableSplit::for_expectimax(limits, self.is_crowded);
        search.witness.set_cap(limits.witness_bytes());
        search.table.set_cap(Cap {
            entries: self.entry_cap,
            bytes: split.tables,
        });
        let room = limits.room().with_bytes(split.for_a_value(0).lines);
        room.of(Task::Expectimax, Search::<G>::ITEM_BYTES)
    }
}

debug_summary!(Expectimax<G: ChanceGame>, |it| {
    limits: it.limits,
    table_entries: it.search.table.kept.len(),
});
