//! When a search calls on the [guard](crate::engine::guard), and what it says of the finding.

use super::board::{Board, Purpose, Record};
use super::places::Topic;
use crate::engine::Error;
use crate::engine::guard::{Brief, Case, Guard, Starts};
use crate::engine::measure::Measure;
use crate::engine::numbered::{Graph, Range, Shelf, Source, State, solve_at_once};
use crate::engine::tuning::GUARD_RENEWAL;
use crate::limits::Budget;

/// That a state's result lies in a range. With none, that all which the search knows is true.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub(super) topic: Topic,
    pub(super) measure: Measure,
    pub(super) state: State,
    pub(super) range: Option<Range>,
}

#[derive(Clone, Default)]
pub(super) struct Watch {
    pub(super) guard: Guard,
    /// Whether the search has been given work to take on trust.
    is_trusting: bool,
    /// The nodes of the search when the guard was last woken.
    woken: u64,
}

impl Watch {
    /// Notes that work has been loaded or seeded, which calls for a new sample.
    pub(super) fn trust(&mut self) {
        self.is_trusting |= !self.guard.is_refuted();
        self.guard.wake();
    }

    /// Wakes the guard if it has rested long enough. Returns whether it has anything to do.
    pub(super) fn wake_if_due(&mut self, search: Record) -> bool {
        if search.nodes - self.woken > GUARD_RENEWAL {
            self.woken = search.nodes;
            self.guard.wake();
        }
        (search.twins > 0 || self.is_trusting) && !self.guard.is_resting()
    }

    /// Has the guard check a claim, if that is due. `beside` is the memory that is not on the board.
    pub(super) fn confirm(
        &mut self,
        board: &mut dyn Board,
        claim: Claim,
        beside: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let search = board.record(claim.topic);
        if !self.wake_if_due(search) {
            return Ok(());
        }
        let brief = Brief {
            claim: claim.range,
            suspects: search.twins + usize::from(self.is_trusting),
            keys: search.keys,
            held: beside + board.searches_bytes(),
        };
        let shelf = Shelf {
            owner: board,
            states: claim.topic.guard_states(),
            keys: claim.topic.guard_keys(),
            moves: claim.topic.guard_moves(),
        };
        let twins = search.twins;
        (self.guard).accepts(
            &mut Posed {
                shelf,
                claim,
                twins,
            },
            brief,
            budget,
        )?;
        // The guard remembers a refusal, which this then names.
        self.check(claim.measure)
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

/// A claim, as the guard takes it.
struct Posed<'a, 'b> {
    shelf: Shelf<'a, dyn Board + 'b>,
    claim: Claim,
    /// The suspects are so many pairs of twins, and then for trusted work the state itself.
    twins: usize,
}

impl Case for Posed<'_, '_> {
    fn source(&mut self) -> &mut dyn Source {
        &mut self.shelf
    }

    fn starts(&mut self, starts: Starts, budget: &mut Budget<'_>) -> Result<Vec<u32>, Error> {
        match starts {
            Starts::Suspects(pair) if pair < self.twins => {
                let add = |which| {
                    self.shelf.owner.fetch_twin(self.claim.topic, pair, which);
                    self.shelf.add(State::NEXT, budget)
                };
                (0..2).map(add).collect()
            }
            _ => Ok(vec![self.shelf.add(self.claim.state, budget)?]),
        }
    }

    fn hooks(&self, state: u32) -> Range {
        let rules = self.shelf.owner.rules();
        self.claim
            .measure
            .claimed(rules, self.shelf.state(state))
            .into()
    }

    fn known(&self, state: u32) -> Range {
        let (board, state) = (&*self.shelf.owner, self.shelf.state(state));
        board
            .remembered(self.claim.topic, state, Purpose::Check)
            .into()
    }

    fn solve(&self, graph: &Graph, ranges: &mut [Range], _: &mut Budget<'_>) -> Result<(), Error> {
        solve_at_once(graph, &self.claim.measure, ranges)
    }
}
