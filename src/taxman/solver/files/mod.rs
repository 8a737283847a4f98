//! The files that hold unfinished work. `docs/cluster.md` has their formats.

mod checkpoint;
mod draft;
mod reader;
mod stored_search;

pub(super) use checkpoint::{Checkpoint, Label, Subject};
pub(super) use draft::{Draft, make_folder};
pub(super) use reader::{Place, Reader};
pub(super) use stored_search::{StoredSearch, WorkFolder, tidy};

/// The version of each kind of file.
const VERSION: u32 = 1;

/// Fowler, Noll and Vo's FNV-1a, which notices damage, though not forgery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Checksum(u64);

impl Checksum {
    const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    fn and(self, bytes: &[u8]) -> Self {
        let add = |sum: u64, &byte: &u8| (sum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Self(bytes.iter().fold(self.0, add))
    }
}
