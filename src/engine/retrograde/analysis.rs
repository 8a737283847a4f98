//! Backward analysis of games that may loop.

use std::borrow::{Borrow, Cow};

use super::listing::{Listing, Solved};
use super::play::{Lookup, play_by_verdicts};
use crate::engine::guard::{Question, check_table};
use crate::engine::measure::Measure;
use crate::engine::numbered::{Certain, Range, solve};
use crate::engine::tuning::GUARD_STATES;
use crate::engine::{Error, Statistics, debug_summary};
use crate::game::{Bounds, Game, Verdict};
use crate::limits::{Budget, Limits, Meter, Task};

/// The [`Verdict`] of every state that can be reached from a start, in a game that may loop.
///
/// The game is won, lost or drawn by the sign of its final score, and endless play is a draw.
/// States with one key count as one, so they must agree in the length of play too. The game's
/// `bounds` and `candidates` are not used. It goes no further than a state that has a
/// [`known_verdict`](Game::known_verdict), so it can [lead into smaller tables](crate::manual::tiers).
///
/// ```
/// use perfect_play::boxes::{ThreeBoxes, Triple};
/// use perfect_play::{Analysis, Limits, Verdict};
///
/// let start = Triple::new((7, 8, 17))?;
/// let analysis = Analysis::new(ThreeBoxes, &start, &Limits::new())?;
/// assert_eq!(analysis.verdict(&start), Some(Verdict::Win(7)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Analysis<G: Game> {
    pub(super) game: G,
    pub(super) solved: Solved<G::State>,
    pub(super) nodes: u64,
}

impl<G: Game> Analysis<G> {
    /// Analyses every state that can be reached from `start`, in time proportional to the number
    /// of their moves. It takes four bytes for each move, and about sixteen beside each state.
    ///
    /// # Errors
    ///
    /// [`Error::ScoringMove`] if a move has a gain; [`Error::KeyHidesLength`] from the
    /// [guard](crate::manual::keys); [`Error::Stopped`] or [`Error::TooLarge`] at a limit.
    pub fn new(game: G, start: &G::State, limits: &Limits) -> Result<Self, Error> {
        Self::from_starts(game, [start], limits)
    }

    /// As [`new`](Self::new), for every state that can be reached from any of `starts`.
    pub fn from_starts(
        game: G,
        starts: impl IntoIterator<Item: Borrow<G::State>>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        Self::build(game, starts, limits, |_, _, _| Ok(()))
    }

    /// As [`from_starts`](Self::from_starts), on every core unless [`Limits::threads`] says
    /// otherwise. The other ways to start use threads only to work backward, and only when asked.
    /// No result depends on the threads, nor does the order of the states.
    pub fn in_parallel(
        game: G,
        starts: impl IntoIterator<Item: Borrow<G::State>>,
        limits: &Limits,
    ) -> Result<Self, Error>
    where
        G: Game<State: Send + Sync, Move: Send> + Sync,
    {
        let limits = limits.clone().or_all_cores();
        Self::build(game, starts, &limits, Listing::list_on_threads)
    }

    fn build(
        game: G,
        starts: impl IntoIterator<Item: Borrow<G::State>>,
        limits: &Limits,
        list: impl FnOnce(&mut Listing<G>, &G, &mut Budget<'_>) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let meter = Meter::start(limits)?;
        let mut budget = Budget::new(&meter).of(Task::EveryState, Listing::<G>::ITEM_BYTES);
        budget.check()?;
        let mut listing = Listing::new(&game, starts, 1, &mut budget)?;
        list(&mut listing, &game, &mut budget)?;
        let solved = listing.run(&game, &mut budget)?;
        let twin_starts = listing.into_twin_starts();
        let mut analysis = Self {
            game,
            solved,
            nodes: 0,
        };
        let twins = analysis.solved.states.twins.pairs();
        let missing = analysis.guard(&twin_starts, twins, &mut budget)?;
        // A twin may lead to keys that the first state with its key does not. They belong here too.
        if !missing.is_empty() {
            let starts = [analysis.solved.states.all(), &twin_starts, &missing];
            let mut listing =
                Listing::new(&analysis.game, starts.into_iter().flatten(), 1, &mut budget)?;
            analysis.solved = listing.run(&analysis.game, &mut budget)?;
            let twins = analysis.solved.states.twins.pairs();
            analysis.guard(&listing.into_twin_starts(), twins, &mut budget)?;
        }
        analysis.nodes = budget.spent();
        Ok(analysis)
    }

    /// Has a guard check every verdict, or in a large game those near the suspects. Returns the states
    /// that a small table has been seen to lack.
    pub(super) fn guard(
        &self,
        twin_starts: &[G::State],
        suspects: &[[G::State; 2]],
        budget: &mut Budget<'_>,
    ) -> Result<Vec<G::State>, Error> {
        let mut starts = Cow::from(self.solved.states.all());
        let keys = starts.len();
        if keys <= GUARD_STATES && !twin_starts.is_empty() {
            starts.to_mut().extend_from_slice(twin_starts);
        }
        let question = Question {
            game: &Certain(&self.game),
            starts: &starts,
            claim: None,
            hooks: &|state| {
                (Measure::VERDICT.by_hooks(|| self.game.known_verdict(state), || Bounds::ANY))
                    .into()
            },
            known: &|state| {
                self.listed_verdict(state)
                    .map_or(Range::ANY, |it| Range::exact(it.distance().into()))
            },
            solve: &|graph, ranges, budget| solve(graph, &Measure::VERDICT, ranges, budget),
            suspects,
            keys,
            held: self.solved.bytes(),
        };
        check_table(question, budget)?.ok_or(Error::KeyHidesLength)
    }

    /// The rules that were analysed.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The nodes that it took to build, or 0 if it was loaded. Both other counts are of its states.
    pub fn statistics(&self) -> Statistics {
        let states = self.solved.states.len();
        Statistics::new(self.nodes, states as u64, states)
    }

    /// The verdict for the player to move: of a state that was reached, or else the game's
    /// [`known_verdict`](Game::known_verdict).
    pub fn verdict(&self, state: &G::State) -> Option<Verdict> {
        (self.listed_verdict(state)).or_else(|| self.game.known_verdict(state))
    }

    fn listed_verdict(&self, state: &G::State) -> Option<Verdict> {
        self.solved.verdict(&self.game, &self.game.key(state))
    }

    play_by_verdicts!();

    /// One state for each key, nearest the start first, with its verdict.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&G::State, Verdict)> {
        self.solved.iter()
    }
}

debug_summary!(Analysis<G: Game>, |it| { states: it.iter().len() });
