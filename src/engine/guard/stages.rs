//! Which inquiries the guard holds: one of the whole game, or else one for each of some suspects.

use super::inquiry::{Aim, Case, Finding, Inquiry, Starts};
use crate::engine::Error;
use crate::engine::numbered::Range;
use crate::engine::tuning::GUARD_STATES;
use crate::limits::Budget;

/// What the guard is told of a solver.
#[derive(Clone, Copy)]
pub(crate) struct Brief {
    /// The answer for the first start, if that is all that will be told. Otherwise it is all that
    /// the solver knows.
    pub(crate) claim: Option<Range>,
    /// How many pairs of states it suspects: twins, or for work that was loaded, any.
    pub(crate) suspects: usize,
    /// How many keys it has met, and the memory that it holds.
    pub(crate) keys: usize,
    pub(crate) held: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Unused,
    /// All that has been asked so far has fitted in one inquiry.
    Whole,
    /// So many of the suspects have had their inquiries.
    Sample(usize),
    Resting,
    Refuted,
}

/// After a stop or a panic, it can go on. The moves that it plays are not counted as nodes.
#[derive(Clone, Default)]
pub(crate) struct Guard {
    stage: Stage,
    inquiry: Inquiry,
}

impl Guard {
    /// Whether the solver's findings stand. Once they have not, they never do.
    pub(crate) fn accepts(
        &mut self,
        case: &mut dyn Case,
        brief: Brief,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        if brief.suspects == 0 {
            return Ok(!self.is_refuted());
        }
        let room = (budget.meter().limits()).spare_room(brief.held, case.source().item_bytes());
        let mut inquire = |inquiry: &mut Inquiry, case: &mut dyn Case, starts, aim| {
            budget.in_room(room, |budget| inquiry.hold(case, starts, aim, budget))
        };
        loop {
            self.stage = match self.stage {
                Stage::Unused | Stage::Whole if brief.keys > GUARD_STATES => Stage::Sample(0),
                Stage::Unused => Stage::Whole,
                Stage::Whole => {
                    let aim = brief.claim.map_or(Aim::All, Aim::Claim);
                    match inquire(&mut self.inquiry, case, Starts::Asked, aim)? {
                        Finding::Nothing => break,
                        Finding::TooLarge => Stage::Sample(0),
                        Finding::Contradiction => Stage::Refuted,
                    }
                }
                Stage::Sample(done) if done >= brief.suspects => Stage::Resting,
                Stage::Sample(done) => {
                    match inquire(&mut self.inquiry, case, Starts::Suspects(done), Aim::Sample)? {
                        Finding::Nothing | Finding::TooLarge => Stage::Sample(done + 1),
                        Finding::Contradiction => Stage::Refuted,
                    }
                }
                Stage::Resting | Stage::Refuted => break,
            };
            self.inquiry = Inquiry::default();
            case.source().clear();
        }
        Ok(!self.is_refuted())
    }

    pub(crate) fn is_refuted(&self) -> bool {
        self.stage == Stage::Refuted
    }

    /// Whether it has sampled a large game, and will check no more until it is woken.
    pub(crate) fn is_resting(&self) -> bool {
        self.stage == Stage::Resting
    }

    /// In a large game, has the next question take a new sample.
    pub(crate) fn wake(&mut self) {
        if self.is_resting() {
            self.stage = Stage::Sample(0);
        }
    }

    /// The memory that it holds, beside the states.
    pub(crate) fn bytes(&self) -> usize {
        self.inquiry.bytes()
    }
}
