//! Work that takes turns with other work.

use crate::engine::Error;
use crate::limits::Budget;

/// Runs `work` for at most `nodes`. `None` is a pause, from which the same work can go on.
pub(super) fn for_a_while<T>(
    budget: &mut Budget<'_>,
    nodes: u64,
    work: impl FnOnce(Budget<'_>) -> Result<T, Error>,
) -> Result<Option<T>, Error> {
    match budget.lend(nodes, work) {
        Err(Error::Stopped { .. }) => Ok(budget.check_nodes().map(|()| None)?),
        result => result.map(Some),
    }
}
