//! Values as exact fractions.
//!
//! The intervals already show most moves to be no better than the best. Among the rest, [`strategies`] are
//! improved until neither player can do better. Each pair of strategies gets its [`values`] exactly, by
//! [`lifting`] where there are cycles.

mod fraction;
mod lifting;
mod strategies;
mod values;

pub use fraction::Fraction;
pub(super) use strategies::fraction;
