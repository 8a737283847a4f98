//! Watching a search: to write it down, and to keep its place.

use super::case::Bookmark;
use super::ending::Cut;
use super::kernel::Kernel;
use crate::taxman::parity::{Closed, Role};
use crate::taxman::playable::Slot;

/// Is shown a tree in preorder, and makes text of it. Each thread has its own. Each method does
/// nothing by default.
pub(crate) trait Observer: Clone + Send + Sync {
    /// Whether every step needs a reason that a certificate can give.
    const WANTS_REASONS: bool;

    /// Whether every playable set above the floor is wanted, and not only one that beats the best game.
    const WANTS_TIES: bool = false;

    /// The picks of `kernel` are such a set.
    fn tie(&mut self, _kernel: &Kernel) {}

    /// A node begins, of whose split a reader knows nothing.
    fn introduce(&mut self, _kernel: &Kernel) {}

    /// A node begins that was [deferred](Self::defer).
    fn enter(&mut self, _kernel: &Kernel) {}

    /// The node splits on `slot`, which has `role` in the first subtree.
    fn split(&mut self, _kernel: &Kernel, _slot: Slot, _role: Role) {}

    /// The node moves from `kernel` to a smaller one.
    fn shrink(&mut self, _kernel: &Kernel) {}

    /// The node is closed.
    fn leaf(&mut self, _kernel: &Kernel, _closed: Closed) {}

    /// The node is closed by the optimum of the board before.
    fn lean(&mut self) {}

    /// The node is left for later.
    fn defer(&mut self, _kernel: &Kernel) {}

    /// The text made since the last call.
    fn take_text(&mut self) -> Vec<u8> {
        Vec::new()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Unobserved;

impl Observer for Unobserved {
    const WANTS_REASONS: bool = false;
}

/// Keeps the observers' text, in order, and the search's place. Only the calling thread uses it.
pub(crate) trait SearchStore {
    /// A new tree begins, so the text so far is of no more use.
    fn restart(&mut self) {}

    fn write(&mut self, _text: &[u8]) -> Result<(), Cut> {
        Ok(())
    }

    /// Whether to [`save`](Self::save) now. `is_last` if the search is stopping.
    fn is_due(&mut self, _is_last: bool) -> bool {
        false
    }

    fn save(&mut self, _bookmark: &Bookmark) -> Result<(), Cut> {
        Ok(())
    }
}

impl SearchStore for Unobserved {}
