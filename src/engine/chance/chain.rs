//! What a Markov chain pays in all from each of its places. Nothing here is trusted.
//!
//! Strategies that are still poor may hardly ever end, and their totals are then too large to be of
//! use. So each step has a small chance of ending with the total that was known before: one in the
//! *horizon*. That is pseudo-transient continuation.
//!
//! A *trap* is a set of places that is never left. It has no totals, but a *drift*: what it pays for each
//! move in the long run. Its totals are moved by the drift of a few moves, and of more in each evaluation.
//! So a player who has a way out finds it before the totals are far from the truth.

use super::bicgstab::largest;
use super::elimination::Matrix;
use super::system::System;
use crate::engine::Error;
use crate::engine::graph::{Components, NONE};
use crate::engine::tuning::{AVERAGINGS, FURTHEST_HORIZON, HORIZON_IN_A_TRAP, ROUNDING_NOISE};
use crate::limits::Budget;

#[derive(Clone, Copy)]
pub(super) struct Evaluation {
    pub(super) horizon: f64,
    /// For how many moves a trap drifts.
    pub(super) drift_moves: f64,
    /// By how much an equation may be out.
    pub(super) tolerance: f64,
    /// The memory that is held beside the factors.
    pub(super) beside: usize,
}

/// What an evaluation has met.
#[derive(Clone, Copy, Default)]
pub(super) struct Evaluated {
    pub(super) has_sinking_trap: bool,
    pub(super) has_rising_trap: bool,
    /// Whether some totals could not be found.
    pub(super) has_failed: bool,
}

impl Evaluated {
    pub(super) fn is_drifting(self) -> bool {
        self.has_sinking_trap || self.has_rising_trap
    }
}

pub(super) struct Chain {
    matrix: Matrix,
    /// What each place pays.
    pays: Vec<f64>,
    /// For each place, its index in the component being solved, or `NONE`.
    indexes: Vec<u32>,
    pub(super) evaluated: Evaluated,
}

impl Chain {
    /// A chain that is to have so many places, each with a row.
    pub(super) fn new(places: usize) -> Self {
        Self {
            matrix: Matrix::for_rows(places),
            pays: Vec::with_capacity(places),
            indexes: vec![NONE; places],
            evaluated: Evaluated::default(),
        }
    }

    #[inline]
    pub(super) fn add_step(&mut self, to: u32, chance: f64) {
        self.matrix.add_step(to, chance);
    }

    #[inline]
    pub(super) fn end_row(&mut self, pay: f64, leaving: f64) {
        self.pays.push(pay);
        self.matrix.end_row(leaving);
    }

    pub(super) fn components(&self, budget: &mut Budget<'_>) -> Result<Components, Error> {
        Components::new(&self.matrix.steps, self.pays.len(), budget)
    }

    /// Marks each place that may lead to one that is marked.
    pub(super) fn spread_back(
        &self,
        is_marked: &mut [bool],
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        for places in self.components(budget)?.iter() {
            let places = || places.iter().map(|&place| place as usize);
            if places()
                .flat_map(|place| self.matrix.row(place))
                .any(|(to, _)| is_marked[to])
            {
                places().for_each(|place| is_marked[place] = true);
            }
        }
        Ok(())
    }

    /// Brings the `totals` of a component up to date, given those that it leads to.
    #[inline]
    pub(super) fn solve(
        &mut self,
        places: &[u32],
        totals: &mut [f64],
        evaluation: Evaluation,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        if self.matrix.steps.is_cycle(places) {
            return self.solve_cycles(places, totals, evaluation, budget);
        }
        let place = places[0] as usize;
        let onward = (self.matrix.row(place)).map(|(to, chance)| chance * totals[to]);
        totals[place] = self.pays[place] + onward.sum::<f64>();
        Ok(())
    }

    fn solve_cycles(
        &mut self,
        places: &[u32],
        totals: &mut [f64],
        evaluation: Evaluation,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let residual = |&place: &u32| {
            self.pays[place as usize] - self.matrix.row_times(place as usize, totals)
        };
        let residuals = Vec::from_iter(places.iter().map(residual));
        let matrix = self.restricted_to(places);
        let changes = if matrix.leaving.iter().all(|&chance| chance == 0.0) {
            self.changes_in_a_trap(places, matrix, residuals, evaluation, budget)?
        } else if largest(&residuals) > evaluation.tolerance {
            let horizon = evaluation.horizon.min(FURTHEST_HORIZON);
            let system = System::new(matrix, horizon, evaluation.beside, budget)?;
            system.totals(residuals, evaluation.tolerance, budget)?
        } else {
            return Ok(());
        };
        self.evaluated.has_failed |= changes.is_none();
        for (&place, change) in places.iter().zip(changes.into_iter().flatten()) {
            totals[place as usize] += change;
        }
        Ok(())
    }

    fn changes_in_a_trap(
        &mut self,
        places: &[u32],
        matrix: Matrix,
        mut residuals: Vec<f64>,
        evaluation: Evaluation,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Vec<f64>>, Error> {
        let system = System::new(matrix, HORIZON_IN_A_TRAP, evaluation.beside, budget)?;
        let mut pays = Vec::from_iter(places.iter().map(|&place| self.pays[place as usize]));
        let noise = ROUNDING_NOISE * largest(&pays);
        // Each time, every pay becomes the mean of those that follow it.
        for _ in 0..AVERAGINGS {
            let Some(totals) = system.totals(pays, 0.0, budget)? else {
                return Ok(None);
            };
            pays = Vec::from_iter(totals.iter().map(|total| total / HORIZON_IN_A_TRAP));
        }
        // If it seems to pay nothing, its tolls may have been lost in rounding.
        let drift = if pays[0] > noise {
            pays[0]
        } else {
            pays[0].min(-noise)
        };
        self.evaluated.has_sinking_trap |= drift < 0.0;
        self.evaluated.has_rising_trap |= drift > 0.0;

        residuals
            .iter_mut()
            .for_each(|residual| *residual -= pays[0]);
        let mut changes = system.totals(residuals, evaluation.tolerance, budget)?;
        let shift = drift * evaluation.drift_moves.min(FURTHEST_HORIZON);
        changes
            .iter_mut()
            .flatten()
            .for_each(|change| *change += shift);
        Ok(changes)
    }

    /// The chain among these places, in which a step to any other leaves.
    fn restricted_to(&mut self, places: &[u32]) -> Matrix {
        for (index, &place) in (0..).zip(places) {
            self.indexes[place as usize] = index;
        }
        let mut matrix = Matrix::for_rows(places.len());
        for &place in places {
            let mut leaving = self.matrix.leaving[place as usize];
            for (to, chance) in self.matrix.row(place as usize) {
                match self.indexes[to] {
                    NONE => leaving += chance,
                    index => matrix.add_step(index, chance),
                }
            }
            matrix.end_row(leaving);
        }
        for &place in places {
            self.indexes[place as usize] = NONE;
        }
        matrix
    }
}
