//! What the two methods of solving a position work with, and what they answer.

use super::Nimber;
use super::knowledge::{Goal, Knowledge, Unsolved};
use super::memo::Memo;
use super::options::OptionList;

/// What a step on a position leads to.
pub(super) enum Next {
    /// Another step on the same position.
    Continue,
    /// A search of the listed part with this index.
    Descend(usize, Goal, Unsolved),
    /// The position's goal is met.
    Finish(Knowledge),
    /// The position is better solved by the definition.
    StopPruning,
}

/// What the methods work with. The stacks hold the top frame's items last.
#[derive(Clone)]
pub(super) struct Workspace<P> {
    pub(super) memo: Memo<P>,
    pub(super) options: OptionList<P>,
    /// The nimbers of the options that the definition has been through.
    pub(super) found: Vec<Nimber>,
    /// The options that the couples have not solved.
    pub(super) pending: Vec<Pending>,
    /// Scratch space for the least nimber not found.
    pub(super) reached: Vec<bool>,
    /// The positions looked up and not yet paid for.
    pub(super) lookups: u64,
}

/// An option with unsolved parts.
#[derive(Clone, Copy)]
pub(super) struct Pending {
    /// The unsolved parts in the list of options. Once ranked, the hardest is first.
    pub(super) first_part: u32,
    pub(super) end_part: u32,
    /// The sum of the solved parts.
    pub(super) sum: Nimber,
    /// Into how many parts the option falls, solved or not.
    pub(super) pieces: u32,
    /// Options are tried lowest first.
    pub(super) rank: u64,
}

impl Pending {
    /// Puts the options in the order in which they are tried.
    pub(super) fn sort(options: &mut [Self]) {
        options.sort_by_key(|option| option.rank);
    }
}
