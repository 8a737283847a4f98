//! The public face of the negamax search.

use std::fmt::Display;
use std::hash::Hash;

use super::call::{Call, Notes};
use super::finishing::Finisher;
use super::goal::Goal;
use super::places::{ASKED, ASKED_STATE, Topic};
use super::searches::{Searches, Typed};
use super::suggest::{Suggester, Suggestion};
use super::transposition::{Cap, Entry, Table};
use super::walk::MoveValues;
use super::worker::Learning;
use crate::engine::numbered::Move;
use crate::engine::{Error, Statistics, debug_summary};
use crate::game::{Bounds, Game, LOWEST_THRESHOLD, Score, Verdict};
use crate::limits::{Limits, Tally, limit_builders};

/// Solves a [`Game`] exactly, and remembers what it proves from one call to the next.
///
/// # Errors
///
/// Every query can fail in the same ways, and leaves the solver fit for use:
///
/// - [`Error::Stopped`] at a limit, with the bounds proved and the first moves settled so far. Ask the same question again,
///   and the search goes on from the node where it stopped. So it does after a caught panic in
///   the game.
/// - [`Error::Cycle`] if the search for a value meets a repetition. [`verdict`](Self::verdict) allows
///   one, and so does the choice of a move in a game with no gains.
/// - [`Error::KeyHidesValue`] or [`Error::ForeignWork`] if the [guard](crate::manual::keys) finds that
///   the table cannot be believed. Every later query of that kind then fails too.
/// - [`Error::Inconsistent`] if the game's hooks or keys contradict each other.
/// - [`Error::Overflow`] and [`Error::TooLarge`].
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
    pub(super) searches: Searches<G>,
    pub(super) notes: Notes,
    player: Player,
    pub(super) limits: Limits,
    nodes: u64,
}

/// What a solver keeps for choosing moves.
#[derive(Clone, Default)]
struct Player {
    finisher: Finisher,
    suggester: Suggester,
}

impl<G: Game> Solver<G> {
    /// A solver with no limit on time or nodes. It allocates nothing until it searches.
    pub fn new(game: G) -> Self {
        Self {
            searches: Searches::new(game),
            notes: Notes::new(),
            player: Player::default(),
            limits: Limits::new(),
            nodes: 0,
        }
    }

    /// Has the solver learn, as it searches, which moves to try first. In a game with no
    /// [`candidates`](Game::candidates) this is commonly many times as fast.
    ///
    /// A long search for a value then takes turns with a proof-number search, which finds wins that the usual one
    /// misses. [The manual](crate::manual::learning) has the method.
    ///
    /// No value changes, nor the choice of [`best_move`](Self::best_move), and one thread still
    /// repeats its work exactly. The game's own candidates and ranks come first. Learning breaks their
    /// ties, unless the game's first move is nearly always right as it is. What is learned takes a
    /// few MiB at most for each thread, and is not saved. The proof-number search takes up to 64 MiB of the cap on memory.
    ///
    /// It works best where equal moves mean the same in different states, as a cell of a board does.
    #[must_use]
    pub fn learn_order(mut self) -> Self
    where
        G::Move: Eq + Hash,
    {
        for search in self.searches.main_searches() {
            search.learning = Some(Learning::new());
            search.leader.line.cut_to(0);
        }
        self
    }

    /// Empties the transposition table and caps it at `entries`. The default is as many as fill
    /// 256 MiB, or for large keys up to twice that. From about three-quarters of its cap, it forgets
    /// the entries that took least work. That costs time, and never changes an answer.
    ///
    /// [The manual](crate::manual::limits) gives the size of an entry.
    #[must_use]
    pub fn table_cap(mut self, entries: usize) -> Self {
        self.notes.entry_cap = Some(entries);
        for search in self.searches.main_searches() {
            search.table = Table::new(Cap::NONE);
        }
        self
    }

    limit_builders!(limits: time_limit, node_limit, size_limit, table_bytes, cancel_with, on_progress);

    /// The rules being solved.
    pub fn game(&self) -> &G {
        &self.searches.game
    }

    /// The work done since the solver was made.
    pub fn statistics(&self) -> Statistics {
        let values = &self.searches.of(Topic::Values).ahead;
        let verdicts = &self.searches.of(Topic::Verdicts).ahead;
        let entries = values.table.len() + verdicts.table.len();
        Statistics::new(
            self.nodes,
            values.record().expanded + verdicts.record().expanded,
            entries,
        )
    }

    /// The memory that the table takes now, in bytes, less any that its keys own.
    pub fn table_memory(&self) -> usize {
        let bytes = |topic| self.searches.of(topic).ahead.table.bytes();
        bytes(Topic::Values) + bytes(Topic::Verdicts)
    }

    /// Every key in the table, with the bounds proved on its value, in no particular order.
    pub fn entries(&self) -> impl Iterator<Item = (&G::Key, Bounds)> {
        (self.searches.of(Topic::Values).ahead.table.entries())
            .map(|entry| (entry.key, entry.bounds))
    }

    /// Tells the solver that the value of a key lies within `bounds`. Only the
    /// [guard](crate::manual::keys) checks that. It may be forgotten like any entry once the table
    /// is crowded.
    ///
    /// # Errors
    ///
    /// [`Error::Inconsistent`] if no value lies within both these bounds and the table's. Then
    /// nothing changes.
    pub fn seed(&mut self, key: G::Key, bounds: Bounds) -> Result<(), Error> {
        let bounds = bounds.intersect(self.searches.of(Topic::Values).ahead.remembered(&key));
        if !bounds.admits_a_value() {
            return Err(Error::Inconsistent);
        }
        self.share_memory(Some(Topic::Values));
        let [values, _] = self.searches.main_searches();
        values.table.add(Entry::dear(key, bounds));
        self.notes.trust(Topic::Values);
        Ok(())
    }

    /// The net score still to come for the player to move, if both sides play perfectly.
    pub fn value(&mut self, state: &G::State) -> Result<Score, Error> {
        Ok(self
            .with_call(state, for_values, |call, _| call.solve_value(Goal::Value))?
            .lower)
    }

    /// Whether the value is at least `threshold`. This takes one search, where
    /// [`value`](Self::value) may take several.
    pub fn at_least(&mut self, state: &G::State, threshold: Score) -> Result<bool, Error> {
        let known = self.with_call(state, for_values, |call, _| {
            call.solve_value(Goal::Reach(threshold))
        })?;
        Ok(known.lower >= threshold.max(LOWEST_THRESHOLD))
    }

    /// The first best move in the game's own order, or `None` if the game is over.
    ///
    /// The choice does not depend on the table or on earlier queries, unless the game is seen to
    /// loop. Then it is a best move that [brings a won game to its end](crate::manual::loops#finishing-a-won-game).
    pub fn best_move(&mut self, state: &G::State) -> Result<Option<G::Move>, Error> {
        self.choose(state, Goal::Value)
    }

    /// The first move worth more than 0, or `None` if there is none. This spares the search for
    /// the exact value that [`best_move`](Self::best_move) makes, and it too ends a game that loops.
    pub fn winning_move(&mut self, state: &G::State) -> Result<Option<G::Move>, Error> {
        self.choose(state, Goal::Reach(1))
    }

    /// The moves of both sides to the end of the game, each the first best one. If those would go
    /// round a loop, each is the [`best_move`](Self::best_move) that ends a won game instead. A draw
    /// that has no end is [`Error::Cycle`].
    pub fn best_line(&mut self, state: &G::State) -> Result<Vec<G::Move>, Error> {
        let line = self.with_call(state, for_verdicts, |call, player| {
            player.finisher.best_line(call, ASKED_STATE)
        })?;
        Ok(self.searches.stores.take_list(line))
    }

    /// Every legal move, in the game's order, with its value to the player who makes it.
    pub fn move_values(&mut self, state: &G::State) -> Result<Vec<(G::Move, Score)>, Error> {
        let MoveValues { moves, values } =
            self.with_call(state, for_values, |call, _| call.move_values())?;
        Ok(self
            .searches
            .stores
            .take_list(moves)
            .into_iter()
            .zip(values)
            .collect())
    }

    /// Who wins and in how many moves, in a game that may loop. Endless play is a draw, and the
    /// verdict is the one that [`Analysis`](crate::Analysis) gives.
    ///
    /// It looks ahead for a win or a loss, and proves a draw by a strategy for each side. If neither
    /// pays, it lists the whole game. [The manual](crate::manual::loops) has an example.
    ///
    /// # Errors
    ///
    /// Never [`Error::Cycle`], but [`Error::ScoringMove`] for a move with a gain. States with one
    /// key must last equally long, or the [guard](crate::manual::keys) gives [`Error::KeyHidesLength`].
    pub fn verdict(&mut self, state: &G::State) -> Result<Verdict, Error> {
        let known = self.with_call(state, for_verdicts, |call, _| {
            call.solve_verdict(Goal::Value)
        })?;
        Ok(Verdict::at_distance(known.lower))
    }

    /// Whether the player to move can force a win within so many moves, counting both sides'. No
    /// line of its search is longer. The errors are those of [`verdict`](Self::verdict).
    pub fn wins_within(&mut self, state: &G::State, moves: u32) -> Result<bool, Error> {
        let threshold = Verdict::Win(moves).distance();
        let known = self.with_call(state, for_verdicts, |call, _| {
            call.solve_verdict(Goal::Reach(threshold))
        })?;
        Ok(known.lower >= threshold)
    }

    /// The first legal move that wins soonest, or else keeps the draw, or else loses latest. `None`
    /// if the game is over. The errors are those of [`verdict`](Self::verdict).
    pub fn fastest_move(&mut self, state: &G::State) -> Result<Option<G::Move>, Error> {
        let mv = self.with_call(state, for_verdicts, |call, _| call.fastest_move())?;
        Ok(self.fetch(mv))
    }

    /// The [`fastest_move`](Self::fastest_move) of each side in turn, to the end of a won or lost game.
    /// `None` for a draw, which may have no end. The errors are those of [`verdict`](Self::verdict).
    pub fn fastest_line(&mut self, state: &G::State) -> Result<Option<Vec<G::Move>>, Error> {
        let line = self.with_call(state, for_verdicts, |call, _| call.fastest_line())?;
        Ok(line.map(|line| self.searches.stores.take_list(line)))
    }

    /// Every legal move, in the game's order, with its verdict for the player who makes it. The length
    /// counts the move itself. The errors are those of [`verdict`](Self::verdict).
    pub fn move_verdicts(&mut self, state: &G::State) -> Result<Vec<(G::Move, Verdict)>, Error> {
        let MoveValues { moves, values } =
            self.with_call(state, for_verdicts, |call, _| call.move_distances())?;
        let verdicts = values.into_iter().map(Verdict::at_distance);
        Ok(self
            .searches
            .stores
            .take_list(moves)
            .into_iter()
            .zip(verdicts)
            .collect())
    }

    /// A legal move within the limits, or `None` if the game is over.
    ///
    /// A proof takes turns with a search that deepens step by step on [`Game::estimate`], until
    /// the value and a best move are proved or a limit is reached. A move that has been seen to
    /// win, which is to be worth more than 0, is never passed up for a guess. Asking again about
    /// the same state goes on with both searches.
    ///
    /// In a game that is seen to loop, the proof is that of the fastest win by the highest score, so
    /// a won game comes to its end.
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
        let equip = |board: &mut Typed<'_, G>| {
            board.enable_listing();
            board.enable_guessing();
        };
        let found = self.with_call(state, equip, |call, player| {
            player.suggester.suggest(call, &mut player.finisher)
        })?;
        Ok(found.map(|found| found.with_move(self.searches.stores.mv(*found.mv()).clone())))
    }

    /// [`winning_move`](Self::winning_move), for a game that is known not to loop.
    pub(crate) fn first_winning_move(
        &mut self,
        state: &G::State,
    ) -> Result<Option<G::Move>, Error> {
        let mv = self.with_call(state, for_values, |call, _| call.first_winning_move())?;
        Ok(self.fetch(mv))
    }

    /// Lends a call to a writer of proofs about the value of `state`.
    pub(crate) fn prove<T>(
        &mut self,
        state: &G::State,
        write: impl FnOnce(&mut Call<'_>) -> Result<T, Error>,
    ) -> Result<T, Error>
    where
        G::Move: Display,
    {
        self.with_call(state, |board| board.rules.naming(), |call, _| write(call))
    }

    /// As [`prove`](Self::prove), for the verdict of `state`.
    pub(crate) fn prove_verdict<T>(
        &mut self,
        state: &G::State,
        write: impl FnOnce(&mut Call<'_>) -> Result<T, Error>,
    ) -> Result<T, Error>
    where
        G::Move: Display,
    {
        let equip = |board: &mut Typed<'_, G>| {
            board.rules.naming();
            board.enable_listing();
        };
        self.with_call(state, equip, |call, _| write(call))
    }

    /// A copy of a move that a call has named.
    pub(crate) fn fetch(&self, mv: Option<Move>) -> Option<G::Move> {
        Some(self.searches.stores.mv(mv?).clone())
    }

    fn choose(&mut self, state: &G::State, goal: Goal) -> Result<Option<G::Move>, Error> {
        let mv = self.with_call(state, for_verdicts, |call, player| {
            player.finisher.choose(call, ASKED_STATE, goal)
        })?;
        Ok(self.fetch(mv))
    }

    /// Makes a call about `state`, on a board that `equip` gives all that the call may need.
    fn with_call<T>(
        &mut self,
        state: &G::State,
        equip: fn(&mut Typed<'_, G>),
        question: impl FnOnce(&mut Call<'_>, &mut Player) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let tally = Tally::start(&self.limits, &mut self.nodes)?;
        self.searches.stores.put(state.clone(), ASKED);
        let mut board = self.searches.board();
        equip(&mut board);
        let mut call = Call {
            board: &mut board,
            notes: &mut self.notes,
            meter: &tally.meter,
        };
        question(&mut call, &mut self.player)
    }

    /// Caps the tables, one of which may be about to be `needed`.
    pub(super) fn share_memory(&mut self, needed: Option<Topic>) {
        (self.notes).share_memory(&mut self.searches.board(), &self.limits, needed);
    }
}

fn for_values<G: Game>(_: &mut Typed<'_, G>) {}

fn for_verdicts<G: Game>(board: &mut Typed<'_, G>) {
    board.enable_listing();
}

debug_summary!(Solver<G: Game>, |it| { limits: it.limits, statistics: it.statistics() });
