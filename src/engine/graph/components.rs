//! The strongly connected components of a graph: the largest sets of states that can all reach one
//! another. This is Tarjan's search, with David Pearce's one number for each state.

use super::{Edges, NONE, filled, reserve};
use crate::engine::Error;
use crate::limits::Budget;

/// A state on the line of the search.
struct Frame {
    state: u32,
    /// The rank that it was given, and how many of its moves have been followed.
    rank: u32,
    followed: u32,
}

/// Each component comes after all that it leads to.
pub(crate) struct Components {
    /// A row for each, with its states in the order that the search left them.
    pub(crate) members: Edges,
}

impl Components {
    /// The most memory for each state, while they are sought.
    pub(crate) const SEARCH_BYTES: usize = 28;

    /// Those of a graph of `count` states.
    pub(crate) fn new(graph: &Edges, count: usize, budget: &mut Budget<'_>) -> Result<Self, Error> {
        // The earliest rank that a state is known to reach: 0 before it is met, and `NONE` after
        // its component is finished.
        let mut earliest = filled(0, count, &budget.room)?;
        let mut members = Edges::default();
        reserve(&mut members.targets, count, &budget.room)?;
        let (mut line, mut left, mut ranks) = (Vec::<Frame>::new(), Vec::<u32>::new(), 0);
        for root in 0..count as u32 {
            let mut next = (earliest[root as usize] == 0).then_some(root);
            loop {
                budget.tick()?;
                if let Some(state) = next.take() {
                    ranks += 1;
                    earliest[state as usize] = ranks;
                    reserve(&mut line, 1, &budget.room)?;
                    line.push(Frame {
                        state,
                        rank: ranks,
                        followed: 0,
                    });
                }
                let Some(frame) = line.last_mut() else { break };
                let mut least = earliest[frame.state as usize];
                for &target in &graph.row_or_empty(frame.state as usize)[frame.followed as usize..]
                {
                    if earliest[target as usize] == 0 {
                        next = Some(target);
                        break;
                    }
                    least = least.min(earliest[target as usize]);
                    frame.followed += 1;
                }
                earliest[frame.state as usize] = least;
                if next.is_some() {
                    continue;
                }
                reserve(&mut left, 1, &budget.room)?;
                left.push(frame.state);
                if least == frame.rank {
                    let is_inside = |state: &&u32| earliest[**state as usize] >= least;
                    let first = left.len() - left.iter().rev().take_while(is_inside).count();
                    for state in left.drain(first..) {
                        earliest[state as usize] = NONE;
                        members.targets.push(state);
                    }
                    reserve(&mut members.ends, 1, &budget.room)?;
                    members.end_row();
                }
                line.pop();
            }
        }
        Ok(Self { members })
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u32]> + Clone {
        (0..self.members.rows()).map(|row| self.members.row(row))
    }
}
