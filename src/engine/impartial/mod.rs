//! Games in which both players have the same moves.

mod audit;
mod couples;
mod grundy;
mod knowledge;
mod memo;
mod mex;
mod nimber;
mod octal;
mod options;
mod pointers;
mod policy;
mod query;
mod rules;
#[cfg(feature = "serde")]
mod saved;
mod search;
mod workspace;

pub use audit::{NimberFault, audit_nimbers};
pub use grundy::Grundy;
pub use nimber::{Nimber, SumMove};
pub use octal::{Octal, OctalError, Period};
pub use options::Options;
pub use rules::{Impartial, legal_options};
