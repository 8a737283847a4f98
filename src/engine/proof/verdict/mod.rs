//! Proofs of verdicts, which are version 2 of the format.
//!
//! `promise` and `replay` are the whole checker, and import nothing from the search.

mod checked;
mod promise;
mod replay;

pub use checked::VerdictProof;
pub(super) use checked::check;
pub(super) use promise::{Need, Promise};
