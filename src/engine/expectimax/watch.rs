//! When the search calls on the [guard](crate::engine::guard), and what it says of the finding.

use super::search::Search;
use super::worth::Worth;
use crate::engine::Error;
use crate::engine::chance::narrow_ranges;
use crate::engine::guard::{OwnGuard, Question};
use crate::engine::hashing::quick_hash;
use crate::engine::numbered::Range;
use crate::engine::tuning::GUARD_RENEWAL;
use crate::game::{ChanceGame, Fixed};
use crate::limits::Budget;

/// The guard's bounds are a little wider than the search's, so a claim allows so many units for that.
const SLACK: Fixed = 1 << 20;

/// The guard's own width, should whole states have a cycle.
const WIDTH: f64 = 1e-9;

#[derive(Clone)]
pub(super) struct Watch<S> {
    guard: OwnGuard<S>,
    is_refuted: bool,
    /// Whether the search has been given work to take on trust.
    is_trusting: bool,
    /// The states that the search had expanded when the guard was last woken.
    woken: u64,
}

impl<S: Clone + Eq + std::hash::Hash> Watch<S> {
    pub(super) fn new() -> Self {
        Self {
            guard: OwnGuard::new(),
            is_refuted: false,
            is_trusting: false,
            woken: 0,
        }
    }

    /// Notes that the table has values that no answer has vouched for, so the guard must ask it again.
    pub(super) fn start_afresh(&mut self) {
        self.guard = OwnGuard::new();
    }

    #[cfg(feature = "serde")]
    pub(super) fn trust(&mut self) {
        self.is_trusting |= !self.is_refuted;
        self.start_afresh();
    }

    /// Once a fault has been found, the search is never again to be believed.
    pub(super) fn check(&self) -> Result<(), Error> {
        match (self.is_refuted, self.is_trusting) {
            (false, _) => Ok(()),
            (true, false) => Err(Error::KeyHidesValue),
            (true, true) => Err(Error::ForeignWork),
        }
    }

    /// Checks the worth that a state's moves have given it: against the table, and then by the guard.
    pub(super) fn confirm<G: ChanceGame<State = S>>(
        &mut self,
        game: &G,
        search: &Search<G>,
        state: &S,
        worth: Worth,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let remembered = |state: &S| {
            let key = game.key(state);
            search.table.peek(&key, quick_hash(&key))
        };
        self.is_refuted |= remembered(state).is_some_and(|known| !known.overlaps(worth));
        self.check()?;
        if search.expanded - self.woken > GUARD_RENEWAL {
            self.woken = search.expanded;
            self.guard.wake();
        }
        let mut suspects = search.witness.with_twins(<[_]>::to_vec);
        suspects.extend(self.is_trusting.then(|| [state.clone(), state.clone()]));
        let interval = worth.interval();
        let question = Question {
            game,
            starts: std::slice::from_ref(state),
            claim: Some(Range::between(
                interval.lower - SLACK,
                interval.upper + SLACK,
            )),
            hooks: &|_| Range::ANY,
            known: &|state| remembered(state).map_or(Range::ANY, |known| known.interval().into()),
            solve: &|graph, ranges, budget| narrow_ranges(graph, WIDTH, ranges, budget),
            suspects: &suspects,
            keys: search.witness.keys_met().max(search.table.kept.len()),
            held: search.table.held(),
        };
        self.is_refuted = !self.guard.accepts(&question, budget)?;
        self.check()
    }
}
