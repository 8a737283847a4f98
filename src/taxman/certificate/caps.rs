//! The largest files that are read, which bounds the checker's memory.

/// The most cards that a certificate may be about.
pub const MAX_CARDS: u32 = 10_000;

/// The most bytes in a line, its line end included.
pub(super) const LINE_LIMIT: u64 = 4096;

/// The most cases that one file may cover, or leave open.
pub(super) const CASE_LIMIT: usize = 100_000;

/// The most weights that the nodes of one path may set, since each must be remembered.
pub(super) const WEIGHT_LIMIT: usize = 10_000_000;
