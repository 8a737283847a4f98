//! Filling a table: which method runs when, on how many threads, with how much memory.

use std::sync::Mutex;

use super::cells::Cells;
use super::pass::{CHUNK, Interruption, Pass, Worker};
use super::sweep::{self, Sweep};
use super::{components, descent};
use crate::engine::listing::MoveList;
use crate::engine::{Error, Indexed};
use crate::limits::{Budget, Meter, lock};

/// The states tried, to see whether moves tend to raise or lower the index.
const SAMPLES: usize = 64;

/// Components may hold one state or move, of some 20 bytes, for this many indexes.
const INDEXES_PER_HELD: usize = 16;

/// What a thread may hold, however small the table.
const LEAST_ROOM: usize = 1 << 20;

/// A sweep is lean if it leaves this many states for each that it solves.
const LEAN_SWEEP: usize = 1 << 10;

/// After this many lean sweeps in a row the game looks deep, and components get more room.
const PATIENCE: usize = 64;

/// After this many lean sweeps with all the room that there is, sweeping on would take too long.
const MOST_LEAN_SWEEPS: usize = 512;

/// The most memory for a state or a move that is held, while its array is doubling.
const HELD_BYTES: usize = 96;

pub(super) struct Builder<'a, G> {
    game: &'a G,
    cells: Cells,
    meter: &'a Meter,
    threads: usize,
    descending: bool,
}

impl<'a, G: Indexed + Sync> Builder<'a, G> {
    pub(super) fn new(game: &'a G, meter: &'a Meter) -> Result<Self, Error> {
        let limit = meter.size_limit();
        let count = (usize::try_from(game.count()).ok())
            .filter(|&count| count <= limit)
            .ok_or(Error::TooLarge { limit })?;
        Ok(Self {
            game,
            cells: Cells::unsolved(count, meter)?,
            meter,
            threads: meter
                .limits()
                .thread_count()
                .min(count.div_ceil(CHUNK))
                .max(1),
            descending: moves_tend_upward(game, count, &mut Budget::new(meter))?,
        })
    }

    /// How many states and moves the cap on memory leaves room for, beside the entries.
    fn fitting(&self) -> usize {
        let spare = |bytes: usize| bytes.saturating_sub(self.cells.len() * self.cells.width());
        (self.meter.limits().byte_cap()).map_or(usize::MAX, |bytes| spare(bytes) / HELD_BYTES)
    }

    pub(super) fn values(mut self) -> Result<Cells, Error> {
        let limit = self.meter.size_limit().min(self.fitting());
        // A line too long for one thread's share of the memory gets it all.
        for threads in [self.threads, 1] {
            if self.pass(threads, |worker| descent::solve(worker, limit / threads))? {
                return Ok(self.cells);
            }
        }
        Err(Error::TooLarge { limit })
    }

    pub(super) fn outcomes(mut self) -> Result<Cells, Error> {
        let (limit, threads) = (self.meter.size_limit().min(self.fitting()), self.threads);
        let share = (self.cells.len() / INDEXES_PER_HELD / threads).max(LEAST_ROOM);
        let mut room = share.min(limit / threads);
        if self.pass(threads, |worker| components::solve(worker, room))? {
            return Ok(self.cells);
        }
        let (mut length, mut lean_sweeps) = (0, 0);
        loop {
            let sweep = self.sweep(length)?;
            length = match sweep.fastest_waiting {
                _ if sweep.left == 0 => return Ok(self.cells),
                _ if sweep.solved > 0 => length + 1,
                Some(fastest) => fastest,
                None => break,
            };
            let is_lean = sweep.solved < sweep.left / LEAN_SWEEP;
            lean_sweeps = if is_lean { lean_sweeps + 1 } else { 0 };
            if lean_sweeps == MOST_LEAN_SWEEPS {
                let limit = sweep.open_moves.saturating_add(sweep.left + 1);
                return Err(Error::TooLarge { limit });
            }
            let most = limit.max(LEAST_ROOM).min(self.fitting());
            if lean_sweeps == PATIENCE && room < most {
                (room, lean_sweeps) = (room.saturating_mul(4).max(LEAST_ROOM).min(most), 0);
                // Every thread would explore the same large component.
                if self.pass(1, |worker| components::solve(worker, room))? {
                    return Ok(self.cells);
                }
            }
        }
        self.pass(threads, sweep::draw_the_rest)?;
        Ok(self.cells)
    }

    fn sweep(&mut self, length: u32) -> Result<Sweep, Error> {
        // A result is passed on at once to states that come later in the sweep, so turn about.
        self.descending = !self.descending;
        let (total, width) = (Mutex::new(Sweep::default()), self.cells.width());
        self.pass(self.threads, |worker| {
            let share = sweep::solve(worker, length)?;
            lock(&total).add(share);
            Ok(())
        })?;
        let mut total = *lock(&total);
        // A pass that was begun again has lost count of what it solved.
        total.solved += usize::from(self.cells.width() != width);
        Ok(total)
    }

    /// Runs a pass, again with wider cells if it needs them, and says whether it had room enough.
    fn pass(
        &mut self,
        threads: usize,
        work: impl Fn(&mut Worker<'_, G>) -> Result<(), Interruption> + Sync,
    ) -> Result<bool, Error> {
        loop {
            let pass = Pass {
                game: self.game,
                cells: &self.cells,
                meter: self.meter,
                threads,
                descending: self.descending,
            };
            match pass.run(&work) {
                Ok(()) => return Ok(true),
                Err(Interruption::NarrowCells) => self.cells = self.cells.widened(self.meter)?,
                Err(Interruption::Failed(error)) => return Err(error),
                Err(Interruption::Crowded | Interruption::Elsewhere) => return Ok(false),
            }
        }
    }
}

/// Whether most moves lead to a higher index. Starting where they lead keeps the lines short.
fn moves_tend_upward<G: Indexed>(
    game: &G,
    count: usize,
    budget: &mut Budget<'_>,
) -> Result<bool, Error> {
    let (mut moves, mut balance) = (MoveList::new(), 0_i64);
    // An odd stride does not keep to indexes with the same low bits.
    for index in (0..count as u64).step_by((count / SAMPLES) | 1) {
        let Some(state) = game.state(index) else {
            continue;
        };
        for mv in moves.legal(game, &state, 0, budget)? {
            budget.spend()?;
            let next = game.index(&game.play(&state, &mv).next);
            balance += next.map_or(0, |next| next.cmp(&index) as i64);
        }
    }
    Ok(balance > 0)
}
