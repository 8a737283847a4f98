//! When a search calls on the [guard](crate::engine::guard), and what it says of the finding.

use crate::engine::Error;
use crate::engine::guard::Guard;
use crate::engine::measure::Measure;
use crate::engine::tuning::GUARD_RENEWAL;
use crate::game::Game;

#[derive(Clone)]
pub(super) struct Watch<G: Game> {
    pub(super) guard: Guard<G::State>,
    /// Whether the search has been given work to take on trust.
    pub(super) is_trusting: bool,
    /// The memory that the solver holds beside this search.
    pub(super) beside: usize,
    /// The nodes of the search when the guard was last woken.
    woken: u64,
}

impl<G: Game> Watch<G> {
    pub(super) fn new() -> Self {
        Self {
            guard: Guard::new(),
            is_trusting: false,
            beside: 0,
            woken: 0,
        }
    }

    /// Notes that work has been loaded or seeded, which calls for a new sample.
    pub(super) fn trust(&mut self) {
        self.is_trusting |= !self.guard.is_refuted();
        self.guard.wake();
    }

    /// Whether the guard has anything to do for a search that has taken so many nodes in all.
    pub(super) fn is_due(&mut self, nodes: u64, has_twins: bool) -> bool {
        if nodes - self.woken > GUARD_RENEWAL {
            self.woken = nodes;
            self.guard.wake();
        }
        (has_twins || self.is_trusting) && !self.guard.is_resting()
    }

    /// Once the guard has found a fault, the search is never again to be believed.
    pub(super) fn check(&self, measure: Measure) -> Result<(), Error> {
        Err(match measure {
            _ if !self.guard.is_refuted() => return Ok(()),
            _ if self.is_trusting => Error::ForeignWork,
            Measure::Distance { .. } => Error::KeyHidesLength,
            Measure::Points => Error::KeyHidesValue,
        })
    }
}
