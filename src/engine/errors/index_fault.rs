//! What can be wrong with the numbering of a game's states.

/// A place where an [`Indexed`](crate::Indexed) game, or its table, is at fault.
///
/// States are named by their indexes: [`Indexed::state`](crate::Indexed::state) shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IndexFault {
    /// `index` does not undo `state`.
    #[error("the state with index {index} is given the index {returned:?}")]
    RoundTrip {
        /// What `state` was given.
        index: u64,
        /// What `index` said of the result.
        returned: Option<u64>,
    },
    /// A move leads to an index that is unused, or not below the count.
    #[error("a move from index {from} leads to index {to}, which is unused or beyond the count")]
    NoSuchState {
        /// The state moved from.
        from: u64,
        /// The index of the state moved to.
        to: u64,
    },
    /// A move leads out of the table, to a state that needs an index and has none.
    ///
    /// To find the move, get its state from [`state(from)`](crate::Indexed::state), play each of the
    /// [`legal_moves`](crate::legal_moves), and call [`index`](crate::Indexed::index) on the result.
    /// Look for a result that has no index, though it still has moves. If the game lists
    /// [predecessors](crate::Indexed::predecessors), a finished game needs an index too, and an
    /// index that is unused or not below the count is as bad as none.
    ///
    /// To mend it, widen the numbering to cover that state, or mend the move if it is not legal.
    #[error(
        "a move from index {from} leads to a state that needs an index and has none: \
         play each move of `state({from})` to find it, and make `index`, `state` and `count` cover it"
    )]
    LeavesTable {
        /// The state moved from.
        from: u64,
    },
    /// Two states share an index but not a result.
    #[error("play from index {from} reaches a state that shares index {index}, but not its result")]
    Shared {
        /// The shared index.
        index: u64,
        /// A state from which play reaches the one that `state` does not give.
        from: u64,
    },
    /// The [predecessors](crate::Indexed::predecessors) of a state do not agree with the moves.
    #[error("the predecessors of index {to} and the moves of index {from} do not agree")]
    Predecessors {
        /// The state that has a move and is not listed, or is listed and has none.
        from: u64,
        /// The state moved to. It is `from` if all that is known is that the entry there is wrong.
        to: u64,
    },
    /// An entry does not follow from the rules and the entries that its moves lead to.
    #[error("the entry at index {index} does not follow from the rules")]
    WrongEntry {
        /// Where it is.
        index: u64,
    },
}
