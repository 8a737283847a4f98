//! Verdicts of games that may loop, searching forward from a state.
//!
//! A win or a loss has an end, and the one negamax finds it by looking ever further ahead. A draw
//! may have none, and needs a fixed point. The [`Judge`] has the two take turns.

mod confirming;
mod deepening;
mod fixpoint;
mod inquiry;
mod judge;
mod lengths;

pub(super) use inquiry::{Inquiry, Use};
pub(crate) use judge::Judge;
pub(crate) use lengths::Lengths;
