//! The matrix of a Markov chain, and its factors by modified incomplete Gaussian elimination.
//!
//! As in the method of Grassmann, Taksar and Heyman, the chance of leaving is added up and never
//! found by subtracting, so it stays accurate however small it is. A narrow chain is factored exactly.
//! In a wide one the least likely steps are left out, and count as staying in place. That keeps each
//! chance of leaving, on which the slowest part of the solution depends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::engine::Error;
use crate::engine::graph::{Edges, bytes};
use crate::engine::tuning::{LEAST_SHARE_OF_A_LONG_ROW, LONGEST_ROW, RELAXATION, STEPS_FOR_A_ROW};
use crate::limits::Budget;

/// Which way a matrix is applied.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    /// As it is. A row then draws on those that it leads to, as a value does.
    Backward,
    /// Transposed. A row then adds to those that it leads to, as a chance does.
    Forward,
}

/// For each row, the chance of each step and of leaving. As a matrix it is the identity less the chances
/// of the steps.
#[derive(Default)]
pub(super) struct Matrix {
    pub(super) steps: Edges,
    chances: Vec<f64>,
    pub(super) leaving: Vec<f64>,
}

impl Matrix {
    /// An empty one, with room for so many rows of a few steps.
    pub(super) fn for_rows(rows: usize) -> Self {
        let mut matrix = Self::default();
        matrix.steps.ends.reserve(rows + 1);
        matrix.leaving.reserve(rows);
        matrix.steps.targets.reserve(2 * rows);
        matrix.chances.reserve(2 * rows);
        matrix
    }

    #[inline]
    pub(super) fn add_step(&mut self, to: u32, chance: f64) {
        self.steps.targets.push(to);
        self.chances.push(chance);
    }

    #[inline]
    pub(super) fn end_row(&mut self, leaving: f64) {
        self.steps.end_row();
        self.leaving.push(leaving);
    }

    pub(super) fn len(&self) -> usize {
        self.leaving.len()
    }

    fn bytes(&self) -> usize {
        self.steps.bytes() + bytes(&self.chances) + bytes(&self.leaving)
    }

    /// Where each step of a row leads, and its chance.
    #[inline]
    pub(super) fn row(&self, row: usize) -> impl ExactSizeIterator<Item = (usize, f64)> {
        let span = self.steps.span(row);
        let targets = self.steps.targets[span.clone()].iter();
        (targets.zip(&self.chances[span])).map(|(&to, &chance)| (to as usize, chance))
    }

    /// One row of its product with a vector. Taking differences first loses fewer digits.
    #[inline]
    pub(super) fn row_times(&self, row: usize, vector: &[f64]) -> f64 {
        let falls = self
            .row(row)
            .map(|(to, chance)| chance * (vector[row] - vector[to]));
        self.leaving[row] * vector[row] + falls.sum::<f64>()
    }

    pub(super) fn multiply(&self, direction: Direction, vector: &[f64], product: &mut [f64]) {
        if let Direction::Backward = direction {
            for (row, product) in product.iter_mut().enumerate() {
                *product = self.row_times(row, vector);
            }
            return;
        }
        product.fill(0.0);
        for (row, &held) in vector.iter().enumerate() {
            product[row] += self.leaving[row] * held;
            for (to, chance) in self.row(row) {
                product[row] += chance * held;
                product[to] -= chance * held;
            }
        }
    }
}

/// Two triangular matrices whose product is close to another.
pub(super) struct Factors {
    /// For each row, the chance of passing through each earlier one.
    lower: Matrix,
    /// For each row, the chance of not coming back before a later one or the end is reached.
    pivots: Vec<f64>,
    /// For each row, which of those is reached.
    upper: Matrix,
    pub(super) is_incomplete: bool,
}

/// The row that is being eliminated.
struct Row {
    chances: Vec<f64>,
    /// The earlier rows that it has a chance of reaching, first first, and the later ones.
    earlier: BinaryHeap<Reverse<usize>>,
    later: Vec<usize>,
}

impl Row {
    /// Adds a share of some steps to those of row `own`.
    #[inline]
    fn add(&mut self, own: usize, steps: impl Iterator<Item = (usize, f64)>, share: f64) {
        for (to, chance) in steps.filter(|&(to, _)| to != own) {
            match self.chances[to] == 0.0 {
                true if to < own => self.earlier.push(Reverse(to)),
                true => self.later.push(to),
                false => {}
            }
            // It must not round to 0, which means that it has not been listed.
            self.chances[to] += (share * chance).max(f64::MIN_POSITIVE);
        }
    }
}

impl Factors {
    /// Every row must have some chance of leaving. `beside` is the memory that the caller holds.
    pub(super) fn of(
        matrix: &Matrix,
        beside: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        let mut factors = Self {
            lower: Matrix::for_rows(matrix.len()),
            pivots: Vec::with_capacity(matrix.len()),
            upper: Matrix::for_rows(matrix.len()),
            is_incomplete: false,
        };
        let mut row = Row {
            chances: vec![0.0; matrix.len()],
            earlier: BinaryHeap::new(),
            later: Vec::new(),
        };
        // Rows that are quick leave their steps to those that are not.
        let mut steps_left = 0;
        for own in 0..matrix.len() {
            steps_left += STEPS_FOR_A_ROW * matrix.row(own).len();
            row.add(own, matrix.row(own), 1.0);
            let leaving = factors.eliminate(own, &mut row, &mut steps_left);
            factors.end_row(&mut row, matrix.leaving[own] + leaving);
            budget.ticks(factors.lower.row(own).len() + 1)?;
            (budget.room).hold_bytes(0, beside + factors.lower.bytes() + factors.upper.bytes())?;
        }
        Ok(factors)
    }

    /// Replaces each step to an earlier row by where that leads. Returns the chance of leaving on the way.
    fn eliminate(&mut self, own: usize, row: &mut Row, steps_left: &mut usize) -> f64 {
        let (mut leaving, mut passed) = (0.0, 0);
        while let Some(Reverse(earlier)) = row.earlier.pop() {
            let (share, onward) = (
                std::mem::take(&mut row.chances[earlier]),
                self.upper.row(earlier),
            );
            let is_slight = passed >= LONGEST_ROW && share < LEAST_SHARE_OF_A_LONG_ROW;
            if is_slight || *steps_left <= onward.len() {
                self.is_incomplete = true;
                leaving += RELAXATION * share;
                continue;
            }
            *steps_left -= onward.len() + 1;
            passed += 1;
            row.add(own, onward, share);
            leaving += share * self.upper.leaving[earlier];
            self.lower.add_step(earlier as u32, share);
        }
        self.lower.end_row(0.0);
        leaving
    }

    /// Keeps the likeliest steps to later rows, scaled up to a certainty.
    fn end_row(&mut self, row: &mut Row, mut leaving: f64) {
        let Row { chances, later, .. } = row;
        if later.len() > LONGEST_ROW {
            later.select_nth_unstable_by(LONGEST_ROW, |&a, &b| chances[b].total_cmp(&chances[a]));
            self.is_incomplete = true;
            for dropped in later.drain(LONGEST_ROW..) {
                leaving += RELAXATION * std::mem::take(&mut chances[dropped]);
            }
        }
        let pivot = leaving + later.iter().map(|&to| chances[to]).sum::<f64>();
        for to in later.drain(..) {
            self.upper
                .add_step(to as u32, std::mem::take(&mut chances[to]) / pivot);
        }
        self.upper.end_row(leaving / pivot);
        self.pivots.push(pivot);
    }

    /// Multiplies a vector by the inverse of their product.
    pub(super) fn solve(&self, direction: Direction, vector: &mut [f64]) {
        match direction {
            Direction::Backward => self.solve_backward(vector),
            Direction::Forward => self.solve_forward(vector),
        }
    }

    fn solve_forward(&self, vector: &mut [f64]) {
        let spread = |steps: &Matrix, row: usize, vector: &mut [f64]| {
            steps
                .row(row)
                .for_each(|(to, chance)| vector[to] += chance * vector[row]);
        };
        for row in 0..self.pivots.len() {
            spread(&self.upper, row, vector);
        }
        for (row, pivot) in self.pivots.iter().enumerate().rev() {
            vector[row] /= pivot;
            spread(&self.lower, row, vector);
        }
    }

    fn solve_backward(&self, vector: &mut [f64]) {
        let sum = |steps: &Matrix, row, vector: &[f64]| -> f64 {
            steps.row(row).map(|(to, chance)| chance * vector[to]).sum()
        };
        for (row, pivot) in self.pivots.iter().enumerate() {
            vector[row] = (vector[row] + sum(&self.lower, row, vector)) / pivot;
        }
        for row in (0..self.pivots.len()).rev() {
            vector[row] += sum(&self.upper, row, vector);
        }
    }
}
