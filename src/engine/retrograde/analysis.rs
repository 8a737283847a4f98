//! Backward analysis of games that may loop.

use std::fmt;

use super::graph::{Graph, States};
use super::play::{Judged, play_by_verdicts};
use crate::engine::Error;
use crate::game::{Game, Verdict};
use crate::limits::{Budget, Limits, Meter};

/// The [`Verdict`] of every state that can be reached from a start, in a game that may loop.
///
/// The game is won, lost or drawn by the sign of its final score, and endless play is a draw.
/// States with one key count as one, so they must agree in the length of play too. The game's
/// `bounds` and `candidates` are not used.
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
    game: G,
    states: States<G>,
}

impl<G: Game> Analysis<G> {
    /// Analyses every state that can be reached from `start`, in time and memory proportional to
    /// the number of their moves.
    ///
    /// # Errors
    ///
    /// [`Error::ScoringMove`] if a move has a gain; [`Error::Stopped`] or [`Error::TooLarge`] at
    /// a limit.
    pub fn new(game: G, start: &G::State, limits: &Limits) -> Result<Self, Error> {
        let meter = Meter::start(&limits.holding_items_of(Graph::<G>::ITEM_BYTES))?;
        Self::within(game, start, &mut Budget::new(&meter))
    }

    pub(crate) fn within(
        game: G,
        start: &G::State,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        budget.check()?;
        let mut graph = Graph::new(start.clone(), game.key(start));
        graph.explore(&game, budget)?;
        graph.solve(&game, budget)?;
        let states = graph.into_states();
        Ok(Self { game, states })
    }

    /// The rules that were analysed.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The verdict for the player to move, or `None` if the state cannot be reached.
    pub fn verdict(&self, state: &G::State) -> Option<Verdict> {
        self.states.verdict(&self.game.key(state))
    }

    play_by_verdicts!();

    /// One state for each key, nearest the start first, with its verdict.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&G::State, Verdict)> {
        self.states.iter()
    }
}

impl<G: Game> Judged<G> for Analysis<G> {
    fn rules(&self) -> &G {
        &self.game
    }

    fn judge(&self, state: &G::State) -> Option<Verdict> {
        self.verdict(state)
    }
}

impl<G: Game> fmt::Debug for Analysis<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis")
            .field("states", &self.iter().len())
            .finish_non_exhaustive()
    }
}
