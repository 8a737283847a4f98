//! The open moves turned round, so that a verdict is passed on without a sweep.

use super::block::Block;
use super::marks::{pack, verdict_of};
use crate::engine::Error;
use crate::engine::graph::MAX_STATES;
use crate::engine::retrograde::cells::Cells;
use crate::engine::retrograde::entry::one_move_before;
use crate::limits::Budget;

/// Ends a list of predecessors.
pub(super) const END: u32 = MAX_STATES as u32;

/// The open moves, filed under their targets. Each move then holds the place of the one before it
/// with the same target, in place of that target.
#[derive(Clone)]
pub(super) struct Reversed {
    /// For each state: the last move to it, and how many of its own are open.
    pub(super) last_moves: Vec<u32>,
    pub(super) open_moves: Vec<u32>,
    /// The place of the first move of each block that has been filed.
    pub(super) starts: Vec<u32>,
    /// The decided states whose verdicts have yet to be passed on: at this length, and at the next.
    pub(super) front: Vec<u32>,
    pub(super) next_front: Vec<u32>,
}

impl Reversed {
    pub(super) fn file(&mut self, block: &mut Block) {
        let mut place = self.starts[self.starts.len() - 1];
        for (row, &state) in block.states.iter().enumerate() {
            self.open_moves[state as usize] = block.moves.span(row).len() as u32;
        }
        for packed in &mut block.moves.targets {
            let before = std::mem::replace(&mut self.last_moves[*packed as usize / 2], place);
            (*packed, place) = (pack(before, *packed % 2 == 1), place + 1);
        }
        self.starts.push(place);
    }

    /// Passes on the verdicts of the front, which have this length.
    pub(super) fn step_back(
        &mut self,
        blocks: &[Block],
        length: u32,
        cells: &mut Cells,
        beside: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        while let Some(&decided) = self.front.last() {
            let last_move = &mut self.last_moves[decided as usize / 2];
            while *last_move != END {
                let number = self.starts.partition_point(|start| start <= last_move) - 1;
                let (block, place) = (&blocks[number], *last_move - self.starts[number]);
                let from = block.states[block.moves.row_of(place)];
                let packed = block.moves.targets[place as usize];
                let (is_won, again) = (decided % 2 == 1, packed % 2 == 1);
                let wins = is_won == again;
                let open = &mut self.open_moves[from as usize];
                if *open == 1 || (*open > 1 && wins) {
                    let verdict = one_move_before(verdict_of(decided, length), again)?;
                    cells.write(from as usize, verdict, beside, budget)?;
                    self.next_front.push(pack(from, wins));
                    *open = 0;
                }
                *open = open.saturating_sub(1);
                *last_move = packed / 2;
                budget.tick()?;
            }
            self.front.pop();
        }
        Ok(())
    }
}
