//! The backward pass: from the finished games to every verdict, in order of length.
//!
//! A state is won by its first move that is found to win, which is so its fastest, and lost by its
//! last that is found to lose. What is never decided is a draw. Each length takes one *sweep* over
//! the moves that are still open, which threads can share. When sweeps have long been settling
//! little, the moves are turned round, so that a very long game takes near-linear time.
//!
//! A verdict that is *given*, as by a smaller table, is passed on when the pass comes to its length.

mod block;
mod marks;
mod reversed;

use std::sync::Mutex;

use block::Block;
pub(super) use marks::pack;
use marks::{mark, set_mark, verdict_of};
use reversed::{END, Reversed};

use super::agenda::Agenda;
use super::cells::Cells;
use super::entry::{Entry, UNUSED};
use crate::engine::graph::{Held, Rows, bytes, filled, reserve};
use crate::engine::tuning::{
    LEAN_SWEEP, MOST_LEAN_SWEEPS, MOVES_IN_A_BLOCK, SWEEPS_BEFORE_REVERSING,
};
use crate::engine::{Error, IndexFault};
use crate::game::Verdict;
use crate::limits::{Budget, Meter, Phase, Room, Stop, TooLarge, lock, with_helpers};

/// After a stop, it can go on.
#[derive(Clone, Default)]
pub(super) struct Backward {
    blocks: Vec<Block>,
    /// What the blocks hold.
    pub(super) held: Held,
    given: Agenda,
    /// Every state that has been given a verdict is numbered below this. It need not have a cell.
    given_end: usize,
    /// The length of the verdicts that are being passed on.
    length: u32,
    /// The [`mark`] of each state.
    fresh: Vec<u64>,
    sweeps: u32,
    lean_sweeps: usize,
    reversed: Option<Reversed>,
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

    /// Gives a verdict to a state that is not added.
    pub(super) fn give(&mut self, state: u32, verdict: Verdict) {
        self.given.add(state, verdict);
        self.given_end = self.given_end.max(state as usize + 1);
    }

    pub(super) fn bytes(&self) -> usize {
        self.held.bytes + self.given.bytes()
    }

    /// Gives its verdict to each state of `cells` that was not added, if the others were added in order.
    pub(super) fn give_the_rest(
        &mut self,
        cells: &mut Cells,
        verdict_at: &dyn Fn(usize) -> Verdict,
        beside: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let (first, beside) = (self.given_end as u32, beside + self.held.bytes);
        let added = self.blocks.iter().flat_map(|block| &block.states);
        let mut added = added.skip_while(|&&state| state < first).peekable();
        for state in (first..cells.len() as u32).filter(|state| added.next_if_eq(&state).is_none())
        {
            budget.tick()?;
            let (verdict, beside) = (verdict_at(state as usize), beside + self.given.bytes());
            cells.write(state as usize, verdict, beside, budget)?;
            // The cells alone tell of the finished games, which may be most of the states.
            if !matches!(verdict, Verdict::Win(0) | Verdict::Loss(0)) {
                budget
                    .room
                    .hold_bytes(cells.len(), beside + cells.bytes())?;
                self.given.add(state, verdict);
            }
            self.given_end = state as usize + 1;
        }
        self.given_end = cells.len();
        Ok(())
    }

    /// Takes over the states of another that has not begun.
    pub(super) fn absorb(&mut self, mut other: Self) {
        self.blocks.append(&mut other.blocks);
        self.held.moves += other.held.moves;
        self.held.bytes += other.held.bytes;
        self.given.absorb(other.given);
        self.given_end = self.given_end.max(other.given_end);
    }

    /// Checks that no move leads to an unused cell.
    pub(super) fn check_targets(&self, cells: &Cells, budget: &Budget<'_>) -> Result<(), Error> {
        for Block { states, moves, .. } in &self.blocks {
            budget.check()?;
            let is_stray = |packed: &u32| {
                let target = *packed as usize / 2;
                target < cells.len() && cells.get(target) == UNUSED
            };
            if let Some(place) = moves.targets.iter().position(is_stray) {
                let from = states[moves.row_of(place as u32)].into();
                let to = u64::from(moves.targets[place] / 2);
                return Err(IndexFault::NoSuchState { from, to }.into());
            }
        }
        Ok(())
    }

    /// Writes every win and loss of the states that were added. `cells` must have those of length 0.
    /// `beside` is the memory that the caller holds.
    pub(super) fn solve(
        &mut self,
        cells: &mut Cells,
        beside: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let count = cells.len().max(self.given_end);
        if self.fresh.is_empty() {
            let needed = beside + self.bytes() + cells.bytes() + count / 4;
            budget.room.hold_bytes(cells.len(), needed)?;
            self.fresh = filled(0, count.div_ceil(32), &budget.room)?;
            self.mark_ends(cells);
            self.mark_given();
        }
        let beside = beside + bytes(&self.fresh);
        while self.reversed.is_none() {
            let length = self.length;
            budget.announce(Phase::Backward { length });
            self.sweep(budget.meter())?;
            let beside = beside + self.bytes();
            if !self.pass_on(cells, beside, budget)? {
                return Ok(());
            } else if self.lean_sweeps >= SWEEPS_BEFORE_REVERSING {
                match self.begin_reversing(count, beside + cells.bytes(), budget) {
                    Err(_) if self.lean_sweeps < MOST_LEAN_SWEEPS => {}
                    begun => begun?,
                }
            }
        }
        self.follow_predecessors(cells, beside + self.bytes(), budget)
    }

    fn mark_ends(&mut self, cells: &Cells) {
        let codes = [Verdict::Loss(0), Verdict::Win(0)].map(Entry::code);
        for state in 0..cells.len() {
            let [lost, won] = codes.map(|code| u64::from(cells.get(state) == code));
            self.fresh[state / 32] |= (won << 1 | lost) << (state % 32 * 2);
        }
    }

    fn mark_given(&mut self) {
        for decided in take_decided(&mut self.given, self.length) {
            set_mark(&mut self.fresh, decided);
        }
    }

    fn sweep(&mut self, meter: &Meter) -> Result<(), Stop> {
        let threads = meter.limits().thread_count();
        let helpers = (threads - 1).min(self.held.moves / MOVES_IN_A_BLOCK / 4);
        let due = Mutex::new(self.blocks.iter_mut().filter(|it| it.sweeps == self.sweeps));
        let work = |_| {
            while let (Some(block), Ok(())) = ({ lock(&due).next() }, meter.check()) {
                block.sweep(&self.fresh);
            }
        };
        with_helpers(helpers, work, || work(0));
        meter.check()
    }

    /// Writes what the sweep has decided, and marks the states for the next. Returns whether there are any.
    fn pass_on(
        &mut self,
        cells: &mut Cells,
        beside: usize,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        self.fresh.fill(0);
        let mut next_length = self.given.first_length();
        for &decided in self.blocks.iter().flat_map(|block| &block.decided) {
            let length = self.length.checked_add(1).ok_or(Error::Overflow)?;
            cells.write(
                decided as usize / 2,
                verdict_of(decided, length),
                beside,
                budget,
            )?;
            set_mark(&mut self.fresh, decided);
            next_length = Some(length);
        }
        let Some(next_length) = next_length else {
            return Ok(false);
        };
        self.length = next_length;
        self.sweeps += 1;
        self.mark_given();
        self.blocks.retain(|block| !block.states.is_empty());
        let moves = self.blocks.iter().map(|it| it.moves.targets.len()).sum();
        let is_lean = self.held.moves - moves <= moves / LEAN_SWEEP;
        self.lean_sweeps += usize::from(is_lean);
        let bytes = self.blocks.iter().map(Block::bytes).sum();
        self.held = Held { moves, bytes };
        Ok(true)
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
        let decided = |state| match mark(&self.fresh, state) {
            0 => None,
            mark => Some(pack(state, mark == 2)),
        };
        self.reversed = Some(Reversed {
            last_moves: filled(END, count, &budget.room)?,
            open_moves: filled(0, count, &budget.room)?,
            starts: vec![0],
            front: (0..count as u32).filter_map(decided).collect(),
            next_front: Vec::new(),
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
        loop {
            reversed.step_back(&self.blocks, self.length, cells, beside, budget)?;
            let length = match self.given.first_length() {
                _ if !reversed.next_front.is_empty() => self.length + 1,
                Some(length) => length,
                None => return Ok(()),
            };
            std::mem::swap(&mut reversed.front, &mut reversed.next_front);
            reversed.front.extend(take_decided(&mut self.given, length));
            self.length = length;
            if length.is_power_of_two() {
                budget.announce(Phase::Backward { length });
            }
        }
    }
}

fn take_decided(given: &mut Agenda, length: u32) -> impl Iterator<Item = u32> + use<> {
    let due = given.take(length);
    let lost = due.lost.into_iter().map(|state| pack(state, false));
    lost.chain(due.won.into_iter().map(|state| pack(state, true)))
}
