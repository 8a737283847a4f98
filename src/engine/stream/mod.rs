//! Saved work: a stream with a kind, a version, a label and checksums.
//!
//! ```text
//! perfect-play KIND VERSION\n
//! block: the label, as one record
//! blocks: the records, none split between two blocks
//! an empty block
//! ```
//!
//! A block is its length, its bytes, and the CRC-32 of the whole stream so far, earlier checksums
//! left out. Both numbers take four bytes, least first. Records are in the postcard encoding.

mod error;
mod reader;
mod writer;

pub use error::StreamError;
pub(crate) use reader::StreamReader;
pub(crate) use writer::StreamWriter;

const PREFIX: &str = "perfect-play ";

/// The longest block, which bounds both a record and what a damaged length can make us hold.
const MAX_BLOCK_BYTES: usize = 1 << 26;

/// What a stream holds, and in which version of that layout.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    /// One word.
    pub(crate) kind: &'static str,
    pub(crate) version: u32,
}
