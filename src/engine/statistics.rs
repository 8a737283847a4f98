//! What a solver tells of its work.

/// The work that a solver has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Statistics {
    nodes: u64,
    expanded: u64,
    table_entries: usize,
}

impl Statistics {
    pub(crate) fn new(nodes: u64, expanded: u64, table_entries: usize) -> Self {
        Self {
            nodes,
            expanded,
            table_entries,
        }
    }

    /// Visits to a state, including those that its bounds or the table ended at once.
    #[must_use]
    pub fn nodes(self) -> u64 {
        self.nodes
    }

    /// The visits that had to list the state's moves.
    #[must_use]
    pub fn expanded(self) -> u64 {
        self.expanded
    }

    /// The states now in the table.
    #[must_use]
    pub fn table_entries(self) -> usize {
        self.table_entries
    }
}
