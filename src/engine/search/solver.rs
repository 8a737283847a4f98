//! The public face of the negamax search.

use std::cell::Cell;
use std::fmt;

use super::measure::Points;
use super::prover::{Goal, Prover};
use super::query::{Agenda, Query};
use super::suggest::{Adviser, Suggestion};
use super::table::{Cap, Table};
use super::tester::Tester;
use crate::engine::{Error, Statistics};
use crate::game::{Bounds, Game, Score};
use crate::limits::{Budget, Limits, Tally, limit_builders};

/// Solves a [`Game`] exactly, and remembers what it proves from one call to the next.
///
/// # Errors
///
/// Every query can fail in the same ways, and leaves the solver fit for use:
///
/// - [`Error::Stopped`] at a limit, with the bounds proved so far. Ask the same question again,
///   and the search goes on from the node where it stopped. So it does after a caught panic in
///   the game.
/// - [`Error::Cycle`] if the search meets a repetition; see [`Analysis`](crate::Analysis).
/// - [`Error::Overflow`], [`Error::TooLarge`] and [`Error::Inconsistent`].
///
/// # Examples
///
/// ```
/// use perfect_play::boxes::{ThreeBoxes, Triple};
/// use perfect_play::{Error, Limits, Solver};
///
/// let start = Triple::new((7, 8, 17))?;
/// let mut solver = Solver::new(ThreeBoxes).node_limit(10);
/// assert!(matches!(solver.value(&start), Err(Error::Stopped { .. })));
///
/// solver.set_limits(Limits::new());
/// assert_eq!(solver.value(&start)?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Solver<G: Game> {
    game: G,
    pub(super) tester: Tester<G, Points>,
    /// What the last query left unfinished.
    agenda: Option<Agenda<G>>,
    adviser: Adviser<G>,
    pub(super) limits: Limits,
    nodes: u64,
}

impl<G: Game> Solver<G> {
    /// A solver with no limit on time or nodes. It allocates nothing until it searches.
    pub fn new(game: G) -> Self {
        Self {
            game,
            tester: Tester::new(),
            agenda: None,
            adviser: Adviser::new(),
            limits: Limits::new(),
            nodes: 0,
        }
    }

    /// Empties the table and caps it at `entries`, in place of any earlier cap. The default is as
    /// many as fill 256 MiB, but at least 2²³.
    ///
    /// An entry takes 16 bytes with a key of up to 8, and 32 with a key of up to 24. The table
    /// grows as needed. From about three-quarters of its cap, it forgets the entries that took
    /// least work. That costs time, and never changes an answer.
    #[must_use]
    pub fn table_cap(mut self, entries: usize) -> Self {
        self.tester.table = Table::new(Cap {
            entries,
            ..Cap::NONE
        });
        self
    }

    /// Empties the table and caps it at `bytes`, in place of any earlier cap. Memory that keys
    /// own, as a `Vec` does, is not counted.
    #[must_use]
    pub fn table_bytes(mut self, bytes: usize) -> Self {
        self.tester.table = Table::new(Cap { bytes, ..Cap::NONE });
        self
    }

    limit_builders!(limits: time_limit, node_limit, size_limit, cancel_with, on_progress);

    /// The rules being solved.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The work done since the solver was made.
    pub fn statistics(&self) -> Statistics {
        let table = &self.tester.table;
        Statistics::new(self.nodes, self.tester.expanded(), table.len())
    }

    /// The memory that the table takes now, in bytes, less any that its keys own.
    pub fn table_memory(&self) -> usize {
        self.tester.table.bytes()
    }

    /// The net score still to come for the player to move, if both sides play perfectly.
    pub fn value(&mut self, state: &G::State) -> Result<Score, Error> {
        self.ask(state, |query, _| query.value())
    }

    /// Whether the value is at least `threshold`. This takes one search, where
    /// [`value`](Self::value) may take several.
    pub fn at_least(&mut self, state: &G::State, threshold: Score) -> Result<bool, Error> {
        self.ask(state, |query, _| query.at_least(threshold))
    }

    /// The first best move in the game's own order, or `None` if the game is over.
    ///
    /// The choice does not depend on the table or on earlier queries.
    pub fn best_move(&mut self, state: &G::State) -> Result<Option<G::Move>, Error> {
        self.ask(state, |query, _| query.best_move())
    }

    /// The first move worth more than 0, or `None` if there is none. This spares the search for
    /// the exact value that [`best_move`](Self::best_move) makes.
    pub fn winning_move(&mut self, state: &G::State) -> Result<Option<G::Move>, Error> {
        self.ask(state, |query, _| query.winning_move())
    }

    /// The moves of both sides to the end of the game, each the [`best_move`](Self::best_move).
    pub fn best_line(&mut self, state: &G::State) -> Result<Vec<G::Move>, Error> {
        self.ask(state, |query, _| query.best_line())
    }

    /// Every legal move, in the game's order, with its value to the player who makes it.
    pub fn move_values(&mut self, state: &G::State) -> Result<Vec<(G::Move, Score)>, Error> {
        self.ask(state, |query, _| query.move_values())
    }

    /// A legal move within the limits, or `None` if the game is over.
    ///
    /// A proof takes turns with a search that deepens step by step on [`Game::estimate`], until
    /// the value and a best move are proved or a limit is reached. A move that has been seen to
    /// win, which is to be worth more than 0, is never passed up for a guess. Asking again about
    /// the same state goes on with both searches.
    ///
    /// ```
    /// use perfect_play::Solver;
    /// use perfect_play::boxes::{ThreeBoxes, Triple};
    ///
    /// let start = Triple::new((100, 200, 300))?;
    /// let mut solver = Solver::new(ThreeBoxes).node_limit(100);
    /// assert!(!solver.suggest(&start)?.expect("there are moves").is_proved());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Never [`Error::Stopped`]. Under a time limit, a node limit or a cancel handle, a cycle or a
    /// line too long to hold ends only the proof, and a move is still given.
    pub fn suggest(&mut self, state: &G::State) -> Result<Option<Suggestion<G::Move>>, Error> {
        self.ask(state, |query, adviser| adviser.suggest(query))
    }

    /// Meets `goal` for `state`, then lends out the solver for further questions under the same
    /// limits.
    pub(crate) fn prove<T>(
        &mut self,
        state: &G::State,
        goal: Goal,
        then: impl FnOnce(&mut Prover<'_, G>, Bounds) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.ask(state, |query, _| {
            let known = query.learn(goal)?;
            then(query.prover, known)
        })
    }

    fn ask<T>(
        &mut self,
        state: &G::State,
        question: impl FnOnce(&mut Query<'_, '_, G>, &mut Adviser<G>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let key = self.game.key(state);
        self.agenda.take_if(|agenda| agenda.key != key);
        let agenda = self.agenda.get_or_insert_with(|| Agenda::new(key));
        let told = Cell::new(Bounds::ANY);
        let tally = Tally::start(&self.limits, &mut self.nodes)?;
        let mut prover = Prover {
            game: &self.game,
            budget: Budget::new(&tally.meter).reporting(&told),
            tester: &mut self.tester,
        };
        agenda.bounds = agenda.bounds.intersect(prover.known(state, &agenda.key));
        told.set(agenda.bounds);
        let mut query = Query {
            prover: &mut prover,
            state,
            agenda,
            told: &told,
        };
        let mut answer = question(&mut query, &mut self.adviser);
        match &mut answer {
            Ok(_) => self.agenda = None,
            Err(Error::Stopped { bounds, .. }) => {
                *bounds = told.get();
                agenda.bounds = *bounds;
            }
            Err(_) => {}
        }
        answer
    }
}

impl<G: Game> fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("limits", &self.limits)
            .field("statistics", &self.statistics())
            .finish_non_exhaustive()
    }
}
