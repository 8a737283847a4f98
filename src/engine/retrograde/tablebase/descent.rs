//! The values of a game that always ends, depth first. Each state is examined once, unless two
//! threads reach it together.

use super::pass::{Child, Interruption, Worker};
use crate::engine::retrograde::entry::Entry;
use crate::engine::{Error, Indexed};
use crate::game::Score;

/// A state that waits for the values of its unsolved children.
struct Frame {
    index: u32,
    best: Option<Score>,
    /// Where those begin in the shared list. The top frame's run to its end.
    first_child: usize,
}

/// Solves this worker's states and all that they lead to.
pub(super) fn solve<G: Indexed>(worker: &mut Worker<'_, G>) -> Result<(), Interruption> {
    let (mut line, mut children) = (Vec::<Frame>::new(), Vec::<Child>::new());
    loop {
        let index = match line.last_mut() {
            None => match worker.next_unsolved()? {
                Some(index) => index,
                None => return Ok(()),
            },
            Some(frame) => {
                let Some(&child) = children[frame.first_child..].last() else {
                    worker.spend()?;
                    (frame.best).map_or(Ok(()), |best| worker.write(frame.index, best))?;
                    line.pop();
                    continue;
                };
                if let Some(value) = worker.read::<Score>(frame.index, child.index)? {
                    value.through(child.link)?.improve(&mut frame.best);
                    children.pop();
                    continue;
                }
                // Brent's method: a line that goes round a cycle comes back to this frame.
                if line[(1 << line.len().ilog2()) - 1].index == child.index {
                    return Err(Error::Cycle.into());
                }
                child.index
            }
        };
        let best = worker.examine(index)?;
        if worker.children.is_empty() {
            best.map_or(Ok(()), |best| worker.write(index, best))?;
            continue;
        }
        line.push(Frame {
            index,
            best,
            first_child: children.len(),
        });
        children.append(&mut worker.children);
        // A line longer than the table has come round, if not yet to that frame.
        if line.len() > worker.cells.len() {
            return Err(Error::Cycle.into());
        } else if worker.room.hold(line.len() + children.len()).is_err() {
            return Err(Interruption::Crowded);
        }
    }
}
