//! The backward pass: from the finished games to every verdict, in order of length.
//!
//! A state is won by its first move that is found to win, which is so its fastest, and lost by its
//! last that is found to lose. What is never decided is a draw. Each length takes one *sweep* over
//! the moves that are still open, which threads can share. When sweeps have long been settling
//! little, the moves are turned round, so that a very long game takes near-linear time.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Mutex;

use super::cells::Cells;
use super::entry::{Entry, UNUSED};
use crate::engine::graph::{Edges, Held, MAX_STATES, Rows, bytes, filled, reserve};
use crate::engine::tuning::{
    LEAN_SWEEP, MOST_LEAN_SWEEPS, MOVES_IN_A_BLOCK, SWEEPS_BEFORE_REVERSING,
};
use crate::engine::{Error, IndexFault};
use crate::game::Verdict;
use crate::limits::{Budget, Meter, Phase, Room, Stop, TooLarge, lock, with_helpers};

/// Ends a list of predecessors.
const END: u32 = MAX_STATES as u32;

/// A number and a flag in four bytes. A move is its target, and whether it keeps the turn.
#[inline]
pub(super) fn pack(number: u32, flag: bool) -> u32 {
    number << 1 | u32::from(flag)
}

/// Some open states, each with a row of its open moves.
#[derive(Clone, Default)]
struct Block {
    states: Vec<u32>,
    moves: Edges,
    /// The sweeps that it has had, and the states that the last decided, with whether they won.
    sweeps: u32,
    decided: Vec<u32>,
}

/// After a stop, it can go on.
#[derive(Clone, Default)]
pub(super) struct Backward {
    blocks: Vec<Block>,
    /// What the blocks hold.
    pub(super) held: Held,
    /// The length of the verdicts that are being passed on.
    length: u32,
    /// Two bits for each state: the lower if it is lost at this length, and the higher if it is won.
    fresh: Vec<u64>,
    lean_sweeps: usize,
    reversed: Option<Reversed>,
}

/// The open moves, filed under their targets. Each move then holds the place of the one before it
/// with the same target, in place of that target.
#[derive(Clone)]
struct Reversed {
    /// For each state: the last move to it, and how many of its own are open.
    last_moves: Vec<u32>,
    open_moves: Vec<u32>,
    /// The place of the first move of each block that has been filed.
    starts: Vec<u32>,
    /// The states whose verdicts have yet to be passed on.
    queue: VecDeque<u32>,
}

impl Backward {
    /// Adds a state that is not finished, with its [packed](pack) moves.
    #[inline]
    pub(super) fn add(
        &mut self,
        state: u32,
        moves: impl ExactSizeIterator<Item = u32>,
        room: &Room,
    ) -> Result<(), TooLarge> {
        let size = |block: &Block| block.moves.targets.len() + block.states.len();
        if (self.blocks.last()).is_none_or(|block| size(block) >= MOVES_IN_A_BLOCK) {
            self.held.bytes -= self.blocks.last_mut().map_or(0, Block::shrink);
            self.blocks.push(Block::default());
        }
        let block = self.blocks.last_mut().expect("there is one now");
        let before = block.bytes();
        reserve(&mut block.moves.targets, moves.len(), room)?;
        self.held.moves += moves.len();
        block.states.push(state);
        block.moves.targets.extend(moves);
        block.moves.end_row();
        self.held.bytes += block.bytes() - before;
        Ok(())
    }

    /// Adds the states of a batch that are not finished.
    pub(super) fn add_batch(&mut self, batch: Rows<'_>, room: &Room) -> Result<(), Error> {
        if batch.links.iter().any(|link| link.gain != 0) {
            return Err(Error::ScoringMove);
        }
        for (state, span) in batch.spans().filter(|(_, span)| !span.is_empty()) {
            let moves = span.map(|it| pack(batch.targets[it], batch.links[it].again));
            self.add(state, moves, room)?;
        }
        Ok(())
    }

    /// Those of `states` that were not added, if the others were added in order.
    pub(super) fn absent(&self, states: Range<usize>) -> impl Iterator<Item = usize> {
        let added = self.blocks.iter().flat_map(|block| &block.states);
        let mut added = (added.skip_while(move |&&it| (it as usize) < states.start)).peekable();
        states.filter(move |&state| added.next_if_eq(&&(state as u32)).is_none())
    }

    /// Takes over the states of another that has not begun.
    pub(super) fn absorb(&mut self, mut other: Self) {
        self.blocks.append(&mut other.blocks);
        self.held.moves += other.held.moves;
        self.held.bytes += other.held.bytes;
    }

    /// Checks that no move leads to an unused cell.
    pub(super) fn check_targets(&self, cells: &Cells, budget: &Budget<'_>) -> Result<(), Error> {
        for Block { states, moves, .. } in &self.blocks {
            budget.check()?;
            let is_stray = |packed: &u32| cells.get(*packed as usize / 2) == UNUSED;
            if let Some(place) = moves.targets.iter().position(is_stray) {
                let from = states[moves.row_of(place as u32)].into();
                let to = u64::from(moves.targets[place] / 2);
                return Err(IndexFault::NoSuchState { from, to }.into());
            }
        }
        Ok(())
    }

    /// Writes every win and loss. `cells` must have those of the finished games, and each win in 1
    /// whose state was not added. `beside` is the memory that the caller holds.
    pub(super) fn solve(
        &mut self,
        cells: &mut Cells,
        beside: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        if self.fresh.is_empty() {
            let needed = beside + self.held.bytes + cells.bytes() + cells.len() / 4;
            budget.room.hold_bytes(cells.len(), needed)?;
            self.fresh = filled(0, cells.len().div_ceil(32), &budget.room)?;
            self.mark_from(cells);
        }
        let beside = beside + bytes(&self.fresh);
        while self.reversed.is_none() {
            let length = self.length;
            budget.announce(Phase::Backward { length });
            self.sweep(budget.meter())?;
            let beside = beside + self.held.bytes;
            if !self.pass_on(cells, beside, budget)? {
                return Ok(());
            } else if self.lean_sweeps >= SWEEPS_BEFORE_REVERSING {
                match self.begin_reversing(cells.len(), beside + cells.bytes(), budget) {
                    Err(_) if self.lean_sweeps < MOST_LEAN_SWEEPS => {}
                    begun => begun?,
                }
            }
        }
        self.follow_predecessors(cells, beside + self.held.bytes, budget)
    }

    /// Marks the states that `cells` has at this length.
    fn mark_from(&mut self, cells: &Cells) {
        let codes = [Verdict::Loss(self.length), Verdict::Win(self.length)].map(Entry::code);
        for state in 0..cells.len() {
            let [lost, won] = codes.map(|code| u64::from(cells.get(state) == code));
            self.fresh[state / 32] |= (won << 1 | lost) << (state % 32 * 2);
        }
    }

    fn sweep(&mut self, meter: &Meter) -> Result<(), Stop> {
        let threads = meter.limits().thread_count();
        let helpers = (threads - 1).min(self.held.moves / MOVES_IN_A_BLOCK / 4);
        let due = Mutex::new(self.blocks.iter_mut().filter(|it| it.sweeps == self.length));
        let work = |_| {
            while let (Some(block), Ok(())) = ({ lock(&due).next() }, meter.check()) {
                block.sweep(&self.fresh);
            }
        };
        with_helpers(helpers, work, || work(0));
        meter.check()
    }

    /// Writes what the sweep has decided, and marks it for the next. Returns whether there was any.
    fn pass_on(
        &mut self,
        cells: &mut Cells,
        beside: usize,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        let verdicts = [Verdict::Loss, Verdict::Win].map(|kind| kind(self.length + 1));
        self.fresh.fill(0);
        for decided in self.blocks.iter().flat_map(|block| &block.decided) {
            let (state, won) = (*decided as usize / 2, *decided as usize % 2);
            cells.write(state, verdicts[won], beside, budget)?;
            self.fresh[state / 32] |= 1 << (state % 32 * 2 + won);
        }
        self.length += 1;
        if self.length == 1 {
            self.mark_from(cells);
        }
        self.blocks.retain(|block| !block.states.is_empty());
        let moves = self.blocks.iter().map(|it| it.moves.targets.len()).sum();
        let is_lean = self.held.moves - moves <= moves / LEAN_SWEEP;
        self.lean_sweeps += usize::from(is_lean);
        let bytes = self.blocks.iter().map(Block::bytes).sum();
        self.held = Held { moves, bytes };
        Ok(self.fresh.iter().any(|&marks| marks != 0))
    }

    fn begin_reversing(
        &mut self,
        count: usize,
        beside: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let needed = match self.held.moves < END as usize {
            true => beside.saturating_add(count.saturating_mul(3 * size_of::<u32>())),
            false => usize::MAX,
        };
        budget.room.hold_bytes(count, needed)?;
        let is_fresh = |&state: &u32| mark(&self.fresh, state) != 0;
        self.reversed = Some(Reversed {
            last_moves: filled(END, count, &budget.room)?,
            open_moves: filled(0, count, &budget.room)?,
            starts: vec![0],
            queue: (0..count as u32).filter(is_fresh).collect(),
        });
        Ok(())
    }

    fn follow_predecessors(
        &mut self,
        cells: &mut Cells,
        beside: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let reversed = self.reversed.as_mut().expect("it has been begun");
        for block in &mut self.blocks[reversed.starts.len() - 1..] {
            reversed.file(block);
            budget.check()?;
        }
        let beside = beside + 3 * bytes(&reversed.last_moves);
        while let Some(&state) = reversed.queue.front() {
            let verdict: Verdict = cells.entry(state.into()).expect("it has been decided");
            let last_move = &mut reversed.last_moves[state as usize];
            while *last_move != END {
                let number = reversed.starts.partition_point(|start| start <= last_move) - 1;
                let (block, place) = (&self.blocks[number], *last_move - reversed.starts[number]);
                let from = block.states[block.moves.row_of(place)];
                let packed = block.moves.targets[place as usize];
                let verdict = verdict.before(packed % 2 == 1);
                let open = &mut reversed.open_moves[from as usize];
                if *open == 1 || (*open > 1 && matches!(verdict, Verdict::Win(_))) {
                    cells.write(from as usize, verdict, beside, budget)?;
                    reversed.queue.push_back(from);
                    *open = 0;
                }
                (*open, *last_move) = (open.saturating_sub(1), packed / 2);
                budget.tick()?;
            }
            if let Verdict::Win(length) | Verdict::Loss(length) = verdict
                && length >= 2 * self.length
            {
                self.length = length;
                budget.announce(Phase::Backward { length });
            }
            reversed.queue.pop_front();
        }
        Ok(())
    }
}

impl Reversed {
    fn file(&mut self, block: &mut Block) {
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
}

impl Block {
    /// Drops the moves to `fresh` states, and the states which that decides.
    fn sweep(&mut self, fresh: &[u64]) {
        let Edges { ends, targets } = &mut self.moves;
        let (mut start, mut rows, mut kept) = (0, 0, 0);
        self.decided.clear();
        for row in 0..ends.len() {
            let (first, end, mut wins) = (kept, ends[row] as usize, 0);
            for place in start..end {
                let packed = targets[place];
                let mark = mark(fresh, packed / 2);
                wins |= mark >> (packed % 2) & 1;
                targets[kept] = packed;
                kept += usize::from(mark == 0);
            }
            if wins != 0 || kept == first {
                self.decided.push(pack(self.states[row], wins != 0));
                kept = first;
            } else {
                (self.states[rows], ends[rows]) = (self.states[row], kept as u32);
                rows += 1;
            }
            start = end;
        }
        targets.truncate(kept);
        ends.truncate(rows);
        self.states.truncate(rows);
        if kept < self.moves.targets.capacity() / 2 {
            self.shrink();
        }
        self.sweeps += 1;
    }

    /// Returns the memory that is freed.
    fn shrink(&mut self) -> usize {
        let before = self.bytes();
        self.states.shrink_to_fit();
        self.decided.shrink_to_fit();
        self.moves.ends.shrink_to_fit();
        self.moves.targets.shrink_to_fit();
        before - self.bytes()
    }

    #[inline]
    fn bytes(&self) -> usize {
        bytes(&self.states) + self.moves.bytes() + bytes(&self.decided)
    }
}

#[inline]
fn mark(fresh: &[u64], state: u32) -> u64 {
    fresh[state as usize / 32] >> (state % 32 * 2) & 3
}
