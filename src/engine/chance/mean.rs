//! The exact weighted mean of some numbers of points.

use std::cmp::Ordering;

use crate::game::{Fixed, POINT};

/// Whole points and fractions are added up apart, so that neither can overflow while the weights
/// come to less than 2⁶³.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mean {
    whole: i128,
    fraction: i128,
    weight: u64,
}

/// A mean that has been rounded down.
#[derive(Clone, Copy)]
pub(crate) struct Quotient {
    pub(crate) points: Fixed,
    pub(crate) is_exact: bool,
}

impl Mean {
    #[inline(always)]
    pub(crate) fn add(&mut self, weight: u32, term: Fixed) {
        self.whole += i128::from(weight) * i128::from((term >> 64) as i64);
        self.fraction += i128::from(weight) * i128::from(term as u64);
        self.weight += u64::from(weight);
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.weight == 0
    }

    /// There must be a term.
    #[inline]
    pub(crate) fn rounded_down(self) -> Quotient {
        let weight = i128::from(self.weight);
        // Dividing a smaller type is several times faster.
        let whole = match i64::try_from(self.whole) {
            Ok(small) => small.div_euclid(self.weight as i64).into(),
            Err(_) => self.whole.div_euclid(weight),
        };
        let rest = ((self.whole - whole * weight) << 64) as u128 + self.fraction as u128;
        let fraction = rest / weight as u128;
        Quotient {
            points: whole * POINT + fraction as Fixed,
            is_exact: fraction * weight as u128 == rest,
        }
    }

    /// The weighted sum of each term's excess over `base`: its whole points, and the rest.
    #[inline]
    fn sum_over(self, base: Fixed) -> (i128, u64) {
        let weight = i128::from(self.weight);
        let fraction = self.fraction - weight * i128::from(base as u64);
        (
            self.whole - weight * (base >> 64) + (fraction >> 64),
            fraction as u64,
        )
    }

    #[inline]
    pub(super) fn compare(self, base: Fixed) -> Ordering {
        self.sum_over(base).cmp(&(0, 0))
    }

    /// How many points it is above `base`. However close the two are, no digit is lost.
    #[inline]
    pub(super) fn excess_over(self, base: Fixed) -> f64 {
        let (whole, fraction) = self.sum_over(base);
        let sum = match i64::try_from(whole) {
            Ok(_) => float(whole << 64 | i128::from(fraction)),
            Err(_) => whole as f64,
        };
        sum / self.weight as i64 as f64
    }
}

/// About so many points. This is several times faster than a cast.
#[inline]
pub(super) fn float(points: Fixed) -> f64 {
    let size = points.unsigned_abs();
    let size = (size >> 64) as u64 as f64 + size as u64 as f64 / POINT as f64;
    if points < 0 { -size } else { size }
}

/// The other way. A number that is out of range gives the furthest there is.
#[inline]
pub(super) fn nearest(points: f64) -> Fixed {
    let whole = (points.abs() as i64).unsigned_abs();
    let fraction = ((points.abs() - whole as f64) * POINT as f64 + 0.5) as u64;
    let size = Fixed::from(whole) << 64 | Fixed::from(fraction);
    if points < 0.0 { -size } else { size }
}
