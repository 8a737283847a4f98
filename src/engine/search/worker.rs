//! One thread's search.

use super::line::Line;
use super::lookups::{Access, Lookups, Recent};
use super::negamax::negamax;
use super::ordering::Learner;
use super::proof_number_search::{Dfpn, Work};
use crate::engine::Error;
use crate::engine::guard::Witness;
use crate::engine::measure::Measure;
use crate::engine::tuning::FIRST_RESTART;
use crate::game::{Game, Score};
use crate::limits::{Budget, FirstMoves};

/// What a test asks: whether the value of this state reaches the threshold.
pub(super) struct Subject<'a, G: Game> {
    pub(super) state: &'a G::State,
    pub(super) key: &'a G::Key,
    pub(super) threshold: Score,
}

/// The bound that a test has found, or `None` if it has paused.
pub(super) type Ending = Result<Option<Score>, Error>;

/// A stretch of search on one thread.
pub(super) struct Stint<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) table: Access<'a, G::Key>,
    pub(super) witness: &'a Witness<G::State>,
    /// After about how many nodes to pause.
    pub(super) nodes: u64,
}

/// Whose [turn](super::turns) it is, and at which count of its own nodes that began.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    Negamax {
        began: u64,
    },
    ProofNumbers {
        began: u64,
    },
    /// For the rest of the test.
    NegamaxAlone,
}

/// All that `learn_order` adds, as pointers: only their maker need know that moves can be hashed, and no
/// other program compiles what they point to.
pub(super) struct Learning<G: Game> {
    pub(super) new_learner: fn() -> Learner<G>,
    pub(super) take_turn: fn(&mut Worker<G>, Stint<'_, G>, &mut Budget<'_>) -> Ending,
}

impl<G: Game> Clone for Learning<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Learning<G> {}

#[derive(Clone)]
pub(super) struct Worker<G: Game> {
    pub(super) line: Line<G>,
    recent: Recent<G::Key>,
    learning: Option<Learning<G>>,
    pub(super) turn: Turn,
    /// The count of its nodes at which negamax is next to begin again.
    pub(super) next_restart: u64,
    /// The proof-number search, once it has had a turn, and all that it has ever done.
    pub(super) dfpn: Option<Box<Dfpn<G>>>,
    pub(super) work: Work,
    /// The furthest that either search has got in the test under way.
    pub(super) furthest: Option<FirstMoves>,
}

impl<G: Game> Worker<G> {
    pub(super) fn new(measure: Measure) -> Self {
        Self {
            line: Line::new(measure),
            recent: Recent::new(),
            learning: None,
            turn: Turn::NegamaxAlone,
            dfpn: None,
            work: Work::default(),
            furthest: None,
            next_restart: FIRST_RESTART,
        }
    }

    /// The nodes of both its searches.
    pub(super) fn nodes(&self) -> u64 {
        self.line.nodes + self.work.nodes
    }

    pub(super) fn is_on(&self, subject: &Subject<'_, G>) -> bool {
        self.line.is_testing(subject.key, subject.threshold)
    }

    /// Begins a test, in the game's order unless it is learning.
    pub(super) fn begin(&mut self, subject: &Subject<'_, G>, learning: Option<Learning<G>>) {
        (self.line).begin(
            subject.state.clone(),
            subject.key.clone(),
            subject.threshold,
        );
        let kept = self.line.learner.take();
        self.line.learner = learning.map(|it| kept.unwrap_or_else(|| Box::new((it.new_learner)())));
        self.learning = learning;
        self.turn = Turn::Negamax {
            began: self.line.nodes,
        };
        self.work.nearest_proof = usize::MAX;
        self.furthest = None;
    }

    /// Searches until the test is decided and returns its bound, or pauses at the end of the stint or before. Only
    /// the leader of a test runs this. Its helpers keep to negamax.
    pub(super) fn lead(&mut self, stint: Stint<'_, G>, budget: &mut Budget<'_>) -> Ending {
        budget.note_first_moves(self.furthest);
        let ending = match self.learning {
            Some(learning) => (learning.take_turn)(self, stint, budget),
            None => self.run_negamax(stint, budget),
        };
        self.furthest = FirstMoves::furthest(self.furthest, self.line.first_moves());
        budget.note_first_moves(self.furthest);
        ending
    }

    pub(super) fn run_negamax(&mut self, stint: Stint<'_, G>, budget: &mut Budget<'_>) -> Ending {
        self.line.pause = self.line.nodes.saturating_add(stint.nodes);
        let mut lookups = Lookups::new(stint.table, stint.witness, &mut self.recent, &self.line);
        negamax(stint.game, &mut self.line, &mut lookups, budget)
    }

    /// Frees what an answer has made needless.
    pub(super) fn release(&mut self) {
        self.line.shrink();
        self.dfpn.take_if(|_| self.line.is_empty());
    }
}
