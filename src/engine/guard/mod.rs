//! The guard against a wrong key, and against saved work of other rules.
//!
//! A key can mislead a solver only if two unequal states share it. Those are *twins*, and every
//! solver notes the twins that it meets. While it has met none, the guard does nothing. A `Solver`
//! calls on it in `search/watch.rs`, and the other solvers put a [`Question`].
//!
//! Otherwise the [`Guard`] asks the same question by whole states, in an [`inquiry`] from the start.
//! If the game is too large for that, it holds a small inquiry from each of some twins instead.

mod inquiry;
mod question;
mod stages;
mod witness;

pub(crate) use inquiry::{Case, Starts};
pub(crate) use question::{OwnGuard, Question, check_table};
pub(crate) use stages::{Brief, Guard};
pub(crate) use witness::Witness;
