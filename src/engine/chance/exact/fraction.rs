//! A fraction, with no sign of the crate that holds its digits.

use std::fmt;

use num_rational::BigRational;

/// An exact value, from [`Odds::fraction`](crate::Odds::fraction).
///
/// It displays in its lowest terms, as `-6/5`, or as `3` if it is whole. Any crate for big numbers can parse that.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(pub(super) BigRational);

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
