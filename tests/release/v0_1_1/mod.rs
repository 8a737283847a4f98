//! What release 0.1.1 added, on the same terms. It too is never edited.
//!
//! The generic functions here have only the bounds that the release asks for, so no bound can be
//! added. They are never called, and so cost no code.

#![allow(dead_code, reason = "compiling is the test")]

mod boxes_signatures;
#[cfg(feature = "cli")]
mod command_line;
mod engine_signatures;
mod names;
mod stored;
#[cfg(feature = "serde")]
mod streams;
mod take;
mod taxman_signatures;
mod traits;
mod variants;
