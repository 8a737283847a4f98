//! Solving a sparse linear system by the stabilised biconjugate gradients of Henk van der Vorst, with
//! incomplete factors as the preconditioner. The steps have the names of his paper, "Bi-CGSTAB" (SIAM
//! Journal on Scientific and Statistical Computing, 1992).

use super::elimination::{Direction, Factors, Matrix};
use crate::engine::Error;
use crate::engine::tuning::{KRYLOV_GAIN, KRYLOV_PATIENCE};
use crate::limits::Budget;

/// A vector whose product with `matrix` is within `tolerance` of `residual`, or at least much closer to
/// it than 0 is. `None` if the search has broken down before that.
pub(super) fn solve(
    matrix: &Matrix,
    factors: &Factors,
    direction: Direction,
    mut residual: Vec<f64>,
    tolerance: f64,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<f64>>, Error> {
    if !factors.is_incomplete {
        factors.solve(direction, &mut residual);
        return Ok(Some(residual));
    }
    let first = largest(&residual);
    let shadow = shadow(matrix.len());
    let mut search = residual.clone();
    let mut rho = dot(&shadow, &residual);
    let [mut along, mut across] = [(); 2].map(|()| Step::new(matrix.len()));
    let mut solution = vec![0.0; matrix.len()];
    let (mut best, mut least, mut idle) = (solution.clone(), first, 0);
    while least > tolerance.max(first * KRYLOV_GAIN) && idle < KRYLOV_PATIENCE {
        budget.prepay(matrix.len(), &mut 0)?;
        along.aim(matrix, factors, direction, &search);
        let alpha = rho / dot(&shadow, &along.product);
        along.take(alpha, &mut solution, &mut residual);
        across.aim(matrix, factors, direction, &residual);
        let square = dot(&across.product, &across.product).max(f64::MIN_POSITIVE);
        let omega = dot(&across.product, &residual) / square;
        across.take(omega, &mut solution, &mut residual);

        let last_rho = std::mem::replace(&mut rho, dot(&shadow, &residual));
        if !rho.is_finite() {
            break;
        }
        let beta = rho / last_rho * alpha / omega;
        for ((search, residual), product) in search.iter_mut().zip(&residual).zip(&along.product) {
            *search = residual + beta * (*search - omega * product);
        }
        idle += 1;
        if largest(&residual) < least / 2.0 {
            best.clone_from(&solution);
            (least, idle) = (largest(&residual), 0);
        }
    }
    Ok((least <= tolerance.max(first * KRYLOV_GAIN.sqrt())).then_some(best))
}

/// A change to the solution, and its product with the matrix.
struct Step {
    change: Vec<f64>,
    product: Vec<f64>,
}

impl Step {
    fn new(len: usize) -> Self {
        Self {
            change: vec![0.0; len],
            product: vec![0.0; len],
        }
    }

    /// Makes the product about `wanted`.
    fn aim(&mut self, matrix: &Matrix, factors: &Factors, direction: Direction, wanted: &[f64]) {
        self.change.copy_from_slice(wanted);
        factors.solve(direction, &mut self.change);
        matrix.multiply(direction, &self.change, &mut self.product);
    }

    fn take(&self, length: f64, solution: &mut [f64], residual: &mut [f64]) {
        for (solution, change) in solution.iter_mut().zip(&self.change) {
            *solution += length * change;
        }
        for (residual, product) in residual.iter_mut().zip(&self.product) {
            *residual -= length * product;
        }
    }
}

/// A vector with no pattern. The usual choice is the first residual, but that is often 0 in all but a
/// few places, and the search then breaks down.
fn shadow(len: usize) -> Vec<f64> {
    Vec::from_iter((0..len).map(|row| crate::engine::hashing::hash(&row) as f64 / u64::MAX as f64))
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

pub(super) fn largest(vector: &[f64]) -> f64 {
    vector
        .iter()
        .fold(0.0, |most, number| number.abs().max(most))
}
