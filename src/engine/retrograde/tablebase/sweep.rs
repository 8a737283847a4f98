//! The outcomes of a game that may loop, by going over the table again and again. This is slower
//! than solving it by components, but needs no memory beside the table.

use super::pass::{Interruption, Worker};
use crate::engine::Indexed;
use crate::game::Verdict;

/// What a sweep did.
#[derive(Clone, Copy, Default)]
pub(super) struct Sweep {
    pub(super) solved: usize,
    pub(super) left: usize,
    /// The moves between the states left.
    pub(super) open_moves: usize,
    /// The fastest win that is in sight for a state left, but may yet be bettered.
    pub(super) fastest_waiting: Option<u32>,
}

impl Sweep {
    pub(super) fn add(&mut self, other: Self) {
        self.solved += other.solved;
        self.left += other.left;
        self.open_moves = self.open_moves.saturating_add(other.open_moves);
        let waiting = [self.fastest_waiting, other.fastest_waiting];
        self.fastest_waiting = waiting.into_iter().flatten().min();
    }
}

/// Given that every game won or lost in fewer than `length` moves is solved, solves this worker's
/// share of those that take `length`, and any other whose verdict is by now certain.
pub(super) fn solve<G: Indexed>(
    worker: &mut Worker<'_, G>,
    length: u32,
) -> Result<Sweep, Interruption> {
    let mut sweep = Sweep::default();
    while let Some(index) = worker.next_unsolved()? {
        let best = worker.examine(index)?;
        let win = match best {
            Some(Verdict::Win(win)) => Some(win),
            _ => None,
        };
        // A move to an unsolved state cannot win in fewer than `length` + 1.
        if worker.children.is_empty() || win.is_some_and(|win| win - 1 <= length) {
            best.map_or(Ok(()), |best| worker.write(index, best))?;
            sweep.solved += 1;
        } else {
            sweep.add(Sweep {
                solved: 0,
                left: 1,
                open_moves: worker.children.len(),
                fastest_waiting: win,
            });
        }
    }
    Ok(sweep)
}

/// Marks this worker's share of the unsolved states as drawn.
pub(super) fn draw_the_rest<G: Indexed>(worker: &mut Worker<'_, G>) -> Result<(), Interruption> {
    while let Some(index) = worker.next_unsolved()? {
        worker.write(index, Verdict::Draw)?;
    }
    Ok(())
}
