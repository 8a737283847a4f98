//! The parts of a tree that are left for later: for another thread, another run or another machine.

use super::branching::Conflict;
use super::kernel::{Kernel, Roles};
use super::ladder::Ladder;
use crate::taxman::playable::Slots;

/// What a node knows from its parent.
#[derive(Clone, Debug)]
pub(super) struct Node {
    /// The open cards whose role is not implied.
    pub live: Slots,
    pub conflicts: Vec<Conflict>,
    /// A guess at its share of the whole tree.
    pub share: f64,
}

/// A node told by its roles alone, as a file can hold it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Case {
    pub roles: Roles,
    /// A guess at its share of the whole tree.
    pub share: f64,
}

/// A node with a kernel of its own, which can be searched at once.
#[derive(Debug)]
pub(super) struct ReadyCase {
    pub kernel: Kernel,
    pub node: Node,
}

impl ReadyCase {
    pub(super) fn case(&self) -> Case {
        Case {
            roles: self.kernel.roles(),
            share: self.node.share,
        }
    }
}

/// A stretch of a tree, in preorder: written, or still to be searched.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pending {
    Text(Vec<u8>),
    Case(Case),
}

/// What a search leaves behind, in the order of its tree.
#[derive(Debug)]
pub(super) enum Trace {
    Pending(Pending),
    Ready(Box<ReadyCase>),
}

/// All that a solve needs to carry on, besides its best game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bookmark {
    pub ladder: Ladder,
    /// The nodes spent on this floor so far, or on neighbourhoods since the last better game.
    pub spent: u64,
    /// `None` between floors.
    pub pass: Option<UnfinishedPass>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct UnfinishedPass {
    pub floor: i64,
    /// All that follows the text that has been written.
    pub pending: Vec<Pending>,
}
