//! Solving the equations of a component exactly, with floats doing most of the work.
//!
//! Each round of iterative refinement adds some binary digits to the solution. Continued fractions then
//! suggest its denominator, and the equations are checked in whole numbers. That is the method of Zhendong
//! Wan, "An algorithm to solve integer linear systems exactly using numerical methods" (Journal of Symbolic
//! Computation, 2006). Its time grows with the digits of the answer.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{FromPrimitive, One, ToPrimitive, Zero};

use crate::engine::Error;
use crate::engine::chance::model::Results;
use crate::engine::chance::system::System;
use crate::engine::errors::FRACTION_DIGITS;
use crate::limits::Budget;

/// A digit takes a little under 10/3 bits.
pub(super) const MOST_BITS: u64 = FRACTION_DIGITS as u64 * 10 / 3;

/// The residuals are scaled to so many bits for each round, so that rounding to whole numbers costs nothing.
const WORKING_BITS: u64 = 96;

/// What `multiple` must be multiplied by, to be a multiple of `factor` too.
pub(super) fn lacking_factor(multiple: &BigInt, factor: &BigInt) -> BigInt {
    match multiple % factor {
        rest if rest.is_zero() => BigInt::one(),
        _ if multiple.is_one() => factor.clone(),
        rest => factor / factor.gcd(&rest),
    }
}

/// The value of each member: what its move `pays`, and the mean of the values of the members that it leads to.
pub(super) fn solve(
    moves: &[Results<'_>],
    member: &dyn Fn(usize) -> Option<usize>,
    system: &System,
    pays: &[BigRational],
    beside: usize,
    budget: &mut Budget<'_>,
) -> Result<Vec<BigRational>, Error> {
    let mut common = BigInt::one();
    for pay in pays {
        budget.check()?;
        common *= lacking_factor(&common, pay.denom());
        if common.bits() > 2 * MOST_BITS {
            return Err(Error::FractionTooLarge);
        }
    }
    let constant = |(pay, results): (&BigRational, &Results<'_>)| {
        pay.numer() * (&common / pay.denom()) * results.total_weight()
    };
    let equations = Equations {
        moves,
        member,
        constants: pays.iter().zip(moves).map(constant).collect(),
    };
    let mut lift = Lift {
        scaled: vec![BigInt::zero(); moves.len()],
        precision: 0,
        residuals: equations.constants.clone(),
    };
    // Finding a denominator takes twice its bits, beside those that are not right yet.
    let most = 2 * (MOST_BITS + 2 * WORKING_BITS);
    for precision in [most / 24, most / 12, most / 6, most / 3, most] {
        let digits = (precision + common.bits()) as usize / 8;
        budget
            .room
            .hold_bytes(0, beside + 4 * moves.len() * digits)?;
        while lift.precision < precision {
            lift.refine(&equations, system, budget)?;
        }
        if let Some((numerators, denominator)) = lift.guess(budget)?
            && equations.are_met(&numerators, &denominator)
        {
            let denominator = denominator * &common;
            let reduced = |numerator| {
                budget.check()?;
                Ok(BigRational::new(numerator, denominator.clone()))
            };
            return numerators.into_iter().map(reduced).collect();
        }
    }
    Err(Error::FractionTooLarge)
}

/// The equations in whole numbers: each is multiplied by its move's weight, and by a common denominator.
struct Equations<'a> {
    moves: &'a [Results<'a>],
    member: &'a dyn Fn(usize) -> Option<usize>,
    constants: Vec<BigInt>,
}

impl Equations<'_> {
    /// What should be the constant of an equation, if these are the solution.
    fn left_side(&self, row: usize, numbers: &[BigInt]) -> BigInt {
        let mut sum = &numbers[row] * self.moves[row].total_weight();
        for (label, target) in self.moves[row].iter() {
            if let Some(to) = (self.member)(target) {
                sum -= &numbers[to] * label.weight;
            }
        }
        sum
    }

    fn are_met(&self, numerators: &[BigInt], denominator: &BigInt) -> bool {
        (self.constants.iter().enumerate())
            .all(|(row, constant)| self.left_side(row, numerators) == constant * denominator)
    }
}

/// About the solution times 2 to the `precision`, and by how much that misses each equation.
struct Lift {
    scaled: Vec<BigInt>,
    precision: u64,
    residuals: Vec<BigInt>,
}

impl Lift {
    /// About the bits of the largest residual over its move's weight.
    fn residual_bits(&self, equations: &Equations<'_>) -> u64 {
        let bits = |(residual, results): (&BigInt, &Results<'_>)| {
            residual
                .bits()
                .saturating_sub(results.total_weight().ilog2().into())
        };
        self.residuals
            .iter()
            .zip(equations.moves)
            .map(bits)
            .max()
            .unwrap_or(0)
    }

    fn refine(
        &mut self,
        equations: &Equations<'_>,
        system: &System,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        budget.prepay(self.scaled.len(), &mut 0)?;
        let bits = self.residual_bits(equations);
        let (raised, dropped) = (
            WORKING_BITS.saturating_sub(bits),
            bits.saturating_sub(WORKING_BITS),
        );
        self.precision += raised;
        self.scaled
            .iter_mut()
            .chain(&mut self.residuals)
            .for_each(|number| *number <<= raised);

        let pay = |(residual, results): (&BigInt, &Results<'_>)| {
            (residual >> dropped).to_f64().unwrap_or(0.0) * results.share()
        };
        let pays = self
            .residuals
            .iter()
            .zip(equations.moves)
            .map(pay)
            .collect();
        let totals = system
            .totals(pays, 0.0, budget)?
            .ok_or(Error::FractionTooLarge)?;
        let whole = |total: f64| BigInt::from_f64(total).unwrap_or_default() << dropped;
        let changes = Vec::from_iter(totals.into_iter().map(whole));
        for (row, change) in changes.iter().enumerate() {
            self.scaled[row] += change;
            self.residuals[row] -= equations.left_side(row, &changes);
        }
        // Floats gain nothing if play lasts for some 2^50 moves.
        match self.residual_bits(equations) < bits + raised {
            true => Ok(()),
            false => Err(Error::FractionTooLarge),
        }
    }

    /// The numerators of the simplest fractions that are this close, and their common denominator.
    fn guess(&self, budget: &mut Budget<'_>) -> Result<Option<(Vec<BigInt>, BigInt)>, Error> {
        let (unit, half_way) = (BigInt::one() << self.precision, self.precision / 2);
        let mut denominator = BigInt::one();
        for scaled in &self.scaled {
            budget.tick()?;
            // Euclid's algorithm gives the denominators of the convergents.
            let (mut larger, mut rest) = (unit.clone(), (scaled * &denominator).mod_floor(&unit));
            let (mut earlier, mut latest) = (BigInt::zero(), BigInt::one());
            while rest.bits() > half_way {
                let (times, next_rest) = larger.div_rem(&rest);
                larger = std::mem::replace(&mut rest, next_rest);
                let next = earlier + times * &latest;
                earlier = std::mem::replace(&mut latest, next);
            }
            denominator *= latest;
            if denominator.bits() > half_way {
                return Ok(None);
            }
        }
        let nearest = |scaled: &BigInt| (scaled * &denominator + (&unit >> 1)) >> self.precision;
        Ok(Some((
            self.scaled.iter().map(nearest).collect(),
            denominator,
        )))
    }
}
