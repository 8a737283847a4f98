//! The public face of the negamax search.

use std::cell::Cell;
use std::fmt;
use std::hash::Hash;

use super::measure::Points;
use super::prover::{Goal, Prover};
use super::query::{Agenda, Query, ask};
use super::suggest::{Adviser, Suggestion};
use super::table::Cap;
use super::tester::Tester;
use super::verdicts::{Inquiry, Judge, Lengths, Use};
use crate::engine::{Error, Statistics};
use crate::game::{Bounds, Game, Score, Verdict};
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
/// - [`Error::Cycle`] if the search meets a repetition; [`verdict`](Self::verdict) allows one.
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
    pub(super) inquiry: Inquiry<G>,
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
            inquiry: Inquiry::new(),
            adviser: Adviser::new(),
            limits: Limits::new(),
            nodes: 0,
        }
    }

    /// Has the solver learn, as it searches, which moves to try first. In a game with no
    /// [`candidates`](Game::candidates) this is commonly many times as fast.
    ///
    /// No value changes, nor the choice of [`best_move`](Self::best_move), and one thread still
    /// repeats its work exactly. The game's own candidates and ranks come first. Learning breaks their
    /// ties, unless the game's first move is nearly always right as it is. What is learned takes a
    /// few MiB at most for each thread, and is not saved.
    ///
    /// It works best where equal moves mean the same in different states, as a cell of a board does.
    #[must_use]
    pub fn learn_order(mut self) -> Self
    where
        G::Move: Eq + Hash,
    {
        self.tester.learn_order();
        self.inquiry.judge.tester.learn_order();
        self
    }

    /// Empties the table and caps it at `entries`, in place of any earlier cap. The default is as
    /// many as fill 256 MiB, but at least 2²³.
    ///
    /// An entry takes 16 bytes with a key of up to 8, and 32 with a key of up to 24; 17 more until
    /// there are 2¹⁹, and 16 more for a verdict. The table grows as needed. From about
    /// three-quarters of its cap, it forgets the entries that took least work. That costs time, and
    /// never changes an answer.
    ///
    /// Values and verdicts have a table each. Once both are in use, they halve a cap that is given.
    #[must_use]
    pub fn table_cap(self, entries: usize) -> Self {
        self.with_cap(Cap {
            entries,
            ..Cap::NONE
        })
    }

    /// Empties the table and caps it at `bytes`, in place of any earlier cap. Memory that keys
    /// own, as a `Vec` does, is not counted.
    #[must_use]
    pub fn table_bytes(self, bytes: usize) -> Self {
        self.with_cap(Cap { bytes, ..Cap::NONE })
    }

    /// Treats a table of more than `entries` as large, so that a small test can reach that path.
    #[doc(hidden)]
    #[must_use]
    pub fn large_table_from(mut self, entries: usize) -> Self {
        for table in [&mut self.tester.table, &mut self.inquiry.judge.tester.table] {
            table.most_small = table.most_small.min(entries);
        }
        self
    }

    fn with_cap(mut self, cap: Cap) -> Self {
        self.limits.take_byte_cap();
        self.tester.table.clear();
        self.inquiry.judge.tester.table.clear();
        self.inquiry.cap = Some(cap);
        self
    }

    /// Brings the tables within the cap, for a call that needs these.
    pub(super) fn fit_tables(&mut self, needed: Use) {
        if let Some(bytes) = self.limits.take_byte_cap() {
            self.inquiry.cap = Some(Cap { bytes, ..Cap::NONE });
        }
        self.inquiry.fit_tables(&mut self.tester.table, needed);
    }

    limit_builders!(limits: time_limit, node_limit, size_limit, cancel_with, on_progress);

    /// The rules being solved.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The work done since the solver was made.
    pub fn statistics(&self) -> Statistics {
        let (values, lengths) = (&self.tester, &self.inquiry.judge.tester);
        let expanded = values.expanded() + lengths.expanded();
        Statistics::new(
            self.nodes,
            expanded,
            values.table.len() + lengths.table.len(),
        )
    }

    /// The memory that the table takes now, in bytes, less any that its keys own.
    pub fn table_memory(&self) -> usize {
        self.tester.table.bytes() + self.inquiry.judge.tester.table.bytes()
    }

    /// The net score still to come for the player to move, if both sides play perfectly.
    pub fn value(&mut self, state: &G::State) -> Result<Score, Error> {
        self.ask(state, |query, _, _| query.value())
    }

    /// Whether the value is at least `threshold`. This takes one search, where
    /// [`value`](Self::value) may take several.
    pub fn at_least(&mut self, state: &G::State, threshold: Score) -> Result<bool, Error> {
        self.ask(state, |query, _, _| query.at_least(threshold))
    }

    /// The first best move in the game's own order, or `None` if the game is over.
    ///
    /// The choice does not depend on the table or on earlier queries.
    pub fn best_move(&mut self, state: &G::State) -> Result<Option<G::Move>, Error> {
        self.ask(state, |query, _, _| query.best_move())
    }

    /// The first move worth more than 0, or `None` if there is none. This spares the search for
    /// the exact value that [`best_move`](Self::best_move) makes.
    pub fn winning_move(&mut self, state: &G::State) -> Result<Option<G::Move>, Error> {
        self.ask(state, |query, _, _| query.winning_move())
    }

    /// The moves of both sides to the end of the game, each the [`best_move`](Self::best_move).
    pub fn best_line(&mut self, state: &G::State) -> Result<Vec<G::Move>, Error> {
        self.ask(state, |query, _, _| query.best_line())
    }

    /// Every legal move, in the game's order, with its value to the player who makes it.
    pub fn move_values(&mut self, state: &G::State) -> Result<Vec<(G::Move, Score)>, Error> {
        self.ask(state, |query, _, _| query.move_values())
    }

    /// Who wins and in how many moves, in a game that may loop. Endless play is a draw, and the
    /// verdict is the one that [`Analysis`](crate::Analysis) gives.
    ///
    /// A win or a loss is found by looking ahead, without listing the game. A draw is reported only
    /// when proved, which lists a strategy for each side within the size limit.
    /// [The manual](crate::manual::loops) has an example.
    ///
    /// # Errors
    ///
    /// Never [`Error::Cycle`], but [`Error::ScoringMove`] for a move with a gain. States with one
    /// key must last equally long; [`Error::KeyHidesLength`] says that they were seen not to.
    pub fn verdict(&mut self, state: &G::State) -> Result<Verdict, Error> {
        self.inquire(state, Goal::Value, |_, known| {
            Ok(Lengths::verdict(known.lower))
        })
    }

    /// Whether the player to move can force a win within so many moves, counting both sides'. It
    /// looks no further ahead than that. The errors are those of [`verdict`](Self::verdict).
    pub fn wins_within(&mut self, state: &G::State, moves: u32) -> Result<bool, Error> {
        let threshold = Lengths::value(Verdict::Win(moves));
        self.inquire(state, Goal::Reach(threshold), |_, known| {
            Ok(known.lower >= threshold)
        })
    }

    /// The first legal move that wins soonest, or else keeps the draw, or else loses latest. `None`
    /// if the game is over. The errors are those of [`verdict`](Self::verdict).
    pub fn fastest_move(&mut self, state: &G::State) -> Result<Option<G::Move>, Error> {
        self.inquire(state, Goal::Value, |query, _| query.best_move())
    }

    /// A legal move within the limits, or `None` if the game is over.
    ///
    /// A proof takes turns with a search that deepens step by step on [`Game::estimate`], until
    /// the value and a best move are proved or a limit is reached. A move that has been seen to
    /// win, which is to be worth more than 0, is never passed up for a guess. Asking again about
    /// the same state goes on with both searches.
    ///
    /// In a game that is seen to loop, the proof is that of the [`fastest_move`](Self::fastest_move),
    /// so a won game comes to its end.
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
    /// Never [`Error::Stopped`]. Under a time limit, a node limit or a cancel handle, a cycle in a
    /// game that scores or a line too long to hold ends only the proof, and a move is still given.
    pub fn suggest(&mut self, state: &G::State) -> Result<Option<Suggestion<G::Move>>, Error> {
        self.ask(state, |query, adviser, inquiry| {
            adviser.suggest(query, inquiry)
        })
    }

    /// Meets `goal` for `state`, then lends out the solver for further questions under the same
    /// limits.
    pub(crate) fn prove<T>(
        &mut self,
        state: &G::State,
        goal: Goal,
        then: impl FnOnce(&mut Prover<'_, G>, Bounds) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.ask(state, |query, _, _| {
            let known = query.learn(goal)?;
            then(query.prover, known)
        })
    }

    /// Finds the verdict of `state`, then lends out the solver for further questions about verdicts
    /// under the same limits.
    pub(crate) fn prove_verdict<T>(
        &mut self,
        state: &G::State,
        then: impl FnOnce(&mut Prover<'_, G, Judge<G>>, Verdict) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.inquire(state, Goal::Value, |query, known| {
            then(query.prover, Lengths::verdict(known.lower))
        })
    }

    fn ask<T>(
        &mut self,
        state: &G::State,
        question: impl FnOnce(
            &mut Query<'_, '_, G, Tester<G, Points>>,
            &mut Adviser<G>,
            &mut Inquiry<G>,
        ) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.fit_tables(Use::Values);
        let told = Cell::new(Bounds::ANY);
        let tally = Tally::start(&self.limits, &mut self.nodes)?;
        let mut prover = Prover {
            game: &self.game,
            budget: Budget::new(&tally.meter).reporting(&told),
            decider: &mut self.tester,
        };
        ask(&mut prover, state, &mut self.agenda, &told, |query| {
            question(query, &mut self.adviser, &mut self.inquiry)
        })
    }

    fn inquire<T>(
        &mut self,
        state: &G::State,
        goal: Goal,
        then: impl FnOnce(&mut Query<'_, '_, G, Judge<G>>, Bounds) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.fit_tables(Use::Verdicts);
        let tally = Tally::start(&self.limits, &mut self.nodes)?;
        (self.inquiry).ask(&self.game, state, goal, Budget::new(&tally.meter), then)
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
