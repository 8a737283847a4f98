//! Bounds on a value that need not be whole.

use std::fmt;

use super::Score;

/// A number of points, in units of 2⁻⁶⁴.
pub(crate) type Fixed = i128;

pub(crate) const POINT: Fixed = 1 << 64;

/// In a game of chance every score and every value is less than this, either way.
pub(crate) const FIXED_LIMIT: Fixed = POINT << 61;

/// A score as a [`Fixed`], if it is within the limit.
#[inline]
pub(crate) fn fixed(score: Score) -> Option<Fixed> {
    Some(Fixed::from(score) * POINT).filter(|points| points.unsigned_abs() < FIXED_LIMIT as u128)
}

/// Two numbers between which a value surely lies, rounding included.
///
/// It displays as `0.061185450 to 0.061185451`, rounded outward to nine places or to the precision
/// that is asked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Interval {
    pub(crate) lower: Fixed,
    pub(crate) upper: Fixed,
}

impl Interval {
    pub(crate) const ANY: Self = Self {
        lower: -Fixed::MAX,
        upper: Fixed::MAX,
    };

    pub(crate) const INFINITE: Self = Self {
        lower: Fixed::MAX,
        upper: Fixed::MAX,
    };

    /// The value is at least this. It is infinite only where there may be no value, or no end to a length.
    #[must_use]
    pub fn lower(self) -> f64 {
        rounded_down(self.lower)
    }

    /// The value is at most this.
    #[must_use]
    pub fn upper(self) -> f64 {
        0.0 - rounded_down(-self.upper)
    }

    /// Whether it is at most so wide, relative to the value where that is above 1.
    #[inline]
    pub(crate) fn is_within(self, width: f64) -> bool {
        // Most are far narrower, and need no conversion. Floats add less than half of such a width.
        let units = u64::try_from(self.upper.abs_diff(self.lower));
        if width >= 1e-15 && units.is_ok_and(|units| units as f64 <= width / 2.0 * POINT as f64) {
            return true;
        }
        let (lower, upper) = (self.lower(), self.upper());
        (upper - lower).is_finite() && upper - lower <= width * lower.max(-upper).max(1.0)
    }
}

fn rounded_down(points: Fixed) -> f64 {
    match points as f64 {
        nearest if points.abs() == Fixed::MAX => f64::INFINITY.copysign(nearest),
        nearest if nearest as Fixed > points => nearest.next_down() / POINT as f64,
        nearest => nearest / POINT as f64,
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = f.precision().unwrap_or(9).min(18);
        let unit = 10_i128.pow(places as u32);
        let down = |points: Fixed| (points >> 64) * unit + points.rem_euclid(POINT) * unit / POINT;
        for (before, end, outward) in [("", self.lower, 1), (" to ", self.upper, -1)] {
            if end.abs() == Fixed::MAX {
                write!(f, "{before}{}", f64::INFINITY.copysign(end as f64))?;
                continue;
            }
            let units = outward * down(outward * end);
            let sign = if units < 0 { "-" } else { "" };
            write!(f, "{before}{sign}{}", units.abs() / unit)?;
            if places > 0 {
                write!(f, ".{:0places$}", units.abs() % unit)?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.lower()..=self.upper()).fmt(f)
    }
}
