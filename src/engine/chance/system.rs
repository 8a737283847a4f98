//! The linear equations of a Markov chain that is left in the end, ready to be solved in floats.

use super::bicgstab;
use super::elimination::{Direction, Factors, Matrix};
use super::model::Results;
use crate::engine::Error;
use crate::limits::Budget;

pub(super) struct System {
    matrix: Matrix,
    factors: Factors,
}

impl System {
    /// About the most memory for a row or a step, but for the factors.
    pub(super) const ITEM_BYTES: usize = 96;

    /// Each step has one more chance of leaving, of one in the `horizon`. `beside` is the memory that the
    /// caller holds.
    pub(super) fn new(
        mut matrix: Matrix,
        horizon: f64,
        beside: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        for leaving in &mut matrix.leaving {
            *leaving += 1.0 / horizon;
        }
        let factors = Factors::of(&matrix, beside, budget)?;
        Ok(Self { matrix, factors })
    }

    /// That of a component with one move for each member. `member` tells which a state is, if any. `None`
    /// if no move leaves.
    pub(super) fn of_moves(
        moves: &[Results<'_>],
        member: impl Fn(usize) -> Option<usize>,
        beside: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Self>, Error> {
        let items: usize = moves.iter().map(|results| 1 + results.len()).sum();
        let beside = beside.saturating_add(items.saturating_mul(Self::ITEM_BYTES));
        budget.room.hold_bytes(0, beside)?;
        let mut matrix = Matrix::for_rows(moves.len());
        for results in moves {
            let share = results.share();
            for (label, target) in results.iter() {
                if let Some(to) = member(target) {
                    matrix.add_step(to as u32, f64::from(label.weight) * share);
                }
            }
            matrix.end_row(results.chance_of(|target| member(target).is_none()));
        }
        let is_left = matrix.leaving.iter().any(|&chance| chance > 0.0);
        (is_left.then(|| Self::new(matrix, f64::INFINITY, beside, budget))).transpose()
    }

    /// What each row collects in all, if each pays so much. `None` if that could not be found.
    pub(super) fn totals(
        &self,
        pays: Vec<f64>,
        tolerance: f64,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<f64>>, Error> {
        bicgstab::solve(
            &self.matrix,
            &self.factors,
            Direction::Backward,
            pays,
            tolerance,
            budget,
        )
    }

    /// How often each row is visited, if play enters at each with these chances.
    pub(super) fn visits(
        &self,
        entries: Vec<f64>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<f64>>, Error> {
        bicgstab::solve(
            &self.matrix,
            &self.factors,
            Direction::Forward,
            entries,
            0.0,
            budget,
        )
    }
}
