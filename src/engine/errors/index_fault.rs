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
    /// A move leads out of the table, to a state that is not finished and whose result is not known.
    ///
    /// Give that state an index, or [let the game know its result](crate::manual::tiers), or mend the move if it is not legal.
    #[error(
        "the move `legal_moves(game, state({from}))[{mv}]` leads out of the table, to a state that nobody knows: \
         give that state an index, or a `known_verdict` from a smaller table (exact `bounds`, for a table of values)"
    )]
    LeavesTable {
        /// The state moved from.
        from: u64,
        /// The place of the move among that state's [`legal_moves`](crate::legal_moves), from 0.
        mv: usize,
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
    /// An entry does not follow from the rules and the results that its moves lead to.
    #[error(
        "the entry at index {index} does not follow from the rules, or from the smaller tables that the game holds"
    )]
    WrongEntry {
        /// Where it is.
        index: u64,
    },
}
