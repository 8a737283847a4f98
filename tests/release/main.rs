//! Release 0.1.0, used as an outside program would use it.
//!
//! It is edited only by the upgrade steps of the changelog: if it fails, a promise has been broken. So it
//! asserts only what the documentation promises. Limits may rise, messages may be reworded, JSON may
//! gain keys, and a search may do other work or find another of several equally good answers.

#![allow(clippy::type_complexity, reason = "signatures are written in full")]

mod boxes;
#[cfg(feature = "cli")]
mod command_line;
mod engine;
mod games;
mod taxman;
mod v0_1_1;

/// A version 1 certificate with every kind of line, and three leaves.
const CERTIFICATE: &str = "\
perfect-play taxman certificate 1
cards 4
score 7
picks 3 4
weights 2 2 3 3 4 4
force 3
bar 2
bound
stuck
weights 4 1
bound
end
";
