//! Verdicts of games that may loop, searching forward from a state.
//!
//! A win or a loss has an end, and negamax finds it by [iterative deepening](deepening) on the
//! distance to mate. A draw may have none, and needs a [safety game](safety) for each side. The
//! [`schedule`] has the two take turns.

mod deepening;
mod safety;
mod schedule;

pub(super) use schedule::{Question, Schedule};
