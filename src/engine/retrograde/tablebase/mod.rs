//! A result for every numbered state, in a byte or two.

mod build;
mod components;
mod descent;
mod kept_moves;
mod open_moves;
mod pass;
mod predecessors;
#[cfg(feature = "serde")]
mod saved;
mod sweep;
mod verify;

use std::marker::PhantomData;

use build::Builder;

use super::Indexed;
use super::cells::Cells;
use super::entry::Entry;
use super::play::{Lookup, play_by_verdicts};
use crate::engine::{Error, IndexFault, Statistics, debug_summary};
use crate::game::{Score, Verdict};
use crate::limits::{Limits, Meter};

/// The result of every state that an [`Indexed`] game numbers: a [`Verdict`] for a game that may
/// loop, or a [`Score`] for one that scores and always ends.
///
/// An entry takes one byte while games last at most 125 moves, or values lie within ±126, and
/// widens by itself.
///
/// A move may leave the table for a state that has a [`known_verdict`](crate::Game::known_verdict), or in a table of
/// values, exact [`bounds`](crate::Game::bounds). So a table can [lead into smaller tables](crate::manual::tiers). Those hooks are not asked
/// about a state that has an index, and `candidates` are not used.
///
/// A table is itself a [`Game`](crate::Game): the same one, with exact bounds wherever it has an
/// entry. So `Solver::new(table)` is a solver that consults it. [The manual](crate::manual::tables) has examples.
///
/// Building takes every core, unless [`Limits::threads`] says otherwise.
///
/// # Errors
///
/// Building fails with [`Error::Index`] if it meets a fault in the numbering, and with
/// [`Error::Stopped`] or [`Error::TooLarge`] at a limit. It may have up to 2³² − 1 indexes.
pub struct Tablebase<G, R = Verdict> {
    game: G,
    cells: Cells,
    nodes: u64,
    result: PhantomData<R>,
}

impl<G: Indexed> Tablebase<G, Verdict> {
    /// Finds who wins each state and in how many moves, as
    /// [`Analysis`](crate::Analysis) would. Endless play is a draw.
    ///
    /// # Errors
    ///
    /// Also [`Error::ScoringMove`], if a move has a gain.
    pub fn outcomes(game: G, limits: &Limits) -> Result<Self, Error>
    where
        G: Sync,
    {
        let meter = Meter::start(&limits.clone().or_all_cores())?;
        let cells = Builder::new(&game, &meter)?.outcomes()?;
        Ok(Self::new(game, cells, meter.nodes()))
    }

    /// The verdict for the player to move, or `None` if the state is outside the table.
    #[inline]
    pub fn verdict(&self, state: &G::State) -> Option<Verdict> {
        self.entry(state)
    }

    play_by_verdicts!();

    /// One state for each index that is used, in order, with its verdict.
    pub fn iter(&self) -> impl Iterator<Item = (G::State, Verdict)> {
        self.entries()
    }

    /// Checks every entry against the rules, and returns the first fault, if any. It shares no
    /// loop with the building, and takes one thread unless [`Limits::threads`] gives more.
    ///
    /// It also checks each state that shares an index with one of another key. It must hold
    /// those, so let `key` merge the states that `index` does.
    pub fn verify(&self, limits: &Limits) -> Result<Option<IndexFault>, Error>
    where
        G: Sync,
    {
        verify::first_fault::<G, Verdict>(&self.game, &self.cells, limits)
    }
}

impl<G: Indexed> Tablebase<G, Score> {
    /// Finds the value of each state, as a [`Solver`](crate::Solver) would.
    ///
    /// # Errors
    ///
    /// Also [`Error::Cycle`] if a state can come back, and [`Error::Overflow`].
    pub fn values(game: G, limits: &Limits) -> Result<Self, Error>
    where
        G: Sync,
    {
        let meter = Meter::start(&limits.clone().or_all_cores())?;
        let cells = Builder::new(&game, &meter)?.values()?;
        Ok(Self::new(game, cells, meter.nodes()))
    }

    /// The value for the player to move, or `None` if the state is outside the table.
    #[inline]
    pub fn value(&self, state: &G::State) -> Option<Score> {
        self.entry(state)
    }

    /// One state for each index that is used, in order, with its value.
    pub fn iter(&self) -> impl Iterator<Item = (G::State, Score)> {
        self.entries()
    }

    /// The first best move, or `None` if the game is over or the state is outside the table.
    pub fn best_move(&self, state: &G::State) -> Option<G::Move> {
        let (game, entry) = (&self.game, &|state: &G::State| self.value(state));
        Lookup { game, entry }.best_move(state)
    }

    /// The first move worth more than 0. `None` if there is none, or the state has no value.
    pub fn winning_move(&self, state: &G::State) -> Option<G::Move> {
        let mut moves = self.move_values(state)?.into_iter();
        Some(moves.find(|&(_, value)| value > 0)?.0)
    }

    /// The moves of both sides to the end of the game, each the [`best_move`](Self::best_move).
    /// `None` if the state is outside the table.
    ///
    /// Outside the table it follows exact [`bounds`](crate::Game::bounds). It ends early at a state where
    /// those show no best move. A line with over 2²⁴ moves there may be `None`.
    pub fn best_line(&self, state: &G::State) -> Option<Vec<G::Move>> {
        let (game, entry) = (&self.game, &|state: &G::State| self.value(state));
        Lookup { game, entry }.line(state, self.cells.len())
    }

    /// Every legal move, in the game's order, with its value to the player who makes it. `None` if
    /// the state is outside the table.
    pub fn move_values(&self, state: &G::State) -> Option<Vec<(G::Move, Score)>> {
        let (game, entry) = (&self.game, &|state: &G::State| self.value(state));
        Lookup { game, entry }.move_results(state)
    }

    /// Checks every entry against the rules, as a table of [outcomes](Self::outcomes) does.
    pub fn verify(&self, limits: &Limits) -> Result<Option<IndexFault>, Error>
    where
        G: Sync,
    {
        verify::first_fault::<G, Score>(&self.game, &self.cells, limits)
    }
}

impl<G: Indexed, R> Tablebase<G, R> {
    /// The rules that were solved.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The memory that the entries take.
    pub fn bytes(&self) -> usize {
        self.cells.bytes()
    }

    /// The nodes that it took to build, or 0 if it was loaded. Both other counts are of its indexes.
    pub fn statistics(&self) -> Statistics {
        Statistics::new(self.nodes, self.cells.len() as u64, self.cells.len())
    }

    fn new(game: G, cells: Cells, nodes: u64) -> Self {
        Self {
            game,
            cells,
            nodes,
            result: PhantomData,
        }
    }

    #[inline]
    fn entry<E: Entry>(&self, state: &G::State) -> Option<E> {
        self.cells.entry(self.game.index(state)?)
    }

    fn entries<E: Entry>(&self) -> impl Iterator<Item = (G::State, E)> {
        (0..self.cells.len() as u64).filter_map(|index| {
            let entry = self.cells.entry(index)?;
            Some((self.game.state(index)?, entry))
        })
    }
}

debug_summary!(Tablebase<G, R>, |it| { indexes: it.cells.len(), bytes_each: it.cells.width() });
