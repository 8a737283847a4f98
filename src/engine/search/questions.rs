//! The plain questions of a solver, about the state in [`ASKED`](super::places::ASKED).

use super::call::Call;
use super::goal::Goal;
use super::places::ASKED_STATE;
use super::walk::MoveValues;
use crate::engine::Error;
use crate::engine::numbered::{List, Move};
use crate::game::Bounds;

impl Call<'_> {
    pub(super) fn solve_value(&mut self, goal: Goal) -> Result<Bounds, Error> {
        self.with_value_search(ASKED_STATE, |mtd, _| mtd.solve(goal))
    }

    /// Bounds on the distance to mate.
    pub(super) fn solve_verdict(&mut self, goal: Goal) -> Result<Bounds, Error> {
        self.with_verdict_search(ASKED_STATE, 1, |mtd, _| mtd.solve(goal))
    }

    pub(super) fn move_values(&mut self) -> Result<MoveValues, Error> {
        self.with_value_search(ASKED_STATE, |mtd, walker| walker.move_values(mtd))
    }

    /// The distance to mate of each move.
    pub(super) fn move_distances(&mut self) -> Result<MoveValues, Error> {
        self.with_verdict_search(ASKED_STATE, 1, |mtd, walker| walker.move_values(mtd))
    }

    pub(super) fn first_winning_move(&mut self) -> Result<Option<Move>, Error> {
        self.with_value_search(ASKED_STATE, |mtd, walker| {
            match mtd.solve(Goal::Reach(1))?.lower {
                1.. => walker.first_move(mtd, 1),
                _ => Ok(None),
            }
        })
    }

    pub(super) fn fastest_move(&mut self) -> Result<Option<Move>, Error> {
        self.with_verdict_search(ASKED_STATE, 1, |mtd, walker| {
            let distance = mtd.solve(Goal::Value)?.lower;
            walker.first_move(mtd, distance)
        })
    }

    pub(super) fn fastest_line(&mut self) -> Result<Option<List>, Error> {
        self.with_verdict_search(ASKED_STATE, 1, |mtd, walker| {
            match mtd.solve(Goal::Value)?.lower {
                0 => Ok(None),
                distance => walker.line(mtd, distance).map(Some),
            }
        })
    }
}
