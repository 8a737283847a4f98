//! Filling a table: which method runs when, on how many threads, with how much memory.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;

use super::open_moves::OpenMoves;
use super::pass::{CHUNK, Course, Interruption, Pass, Worker};
use super::sweep::{self, Sweep};
use super::{components, descent, kept_moves, predecessors, verify};
use crate::engine::graph::{MAX_STATES, bytes};
use crate::engine::move_lists::MoveList;
use crate::engine::retrograde::agenda::{Agenda, Due};
use crate::engine::retrograde::backward::Backward;
use crate::engine::retrograde::cells::Cells;
use crate::engine::retrograde::entry::{Entry, UNSOLVED};
use crate::engine::tuning::{
    COMPONENT_ROOM, INDEXES_PER_HELD, LEAN_SWEEP, MOST_LEAN_SWEEPS, SAMPLED_FOR_DIRECTION,
};
use crate::engine::{Error, IndexFault, Indexed};
use crate::game::Verdict;
use crate::limits::{Budget, Meter, Phase, Room, Task, lock};

/// The most memory for a state or a move on a line, while its array is doubling.
const ITEM_BYTES: usize = 96;

pub(super) struct Builder<'a, G> {
    game: &'a G,
    cells: Cells,
    budget: Budget<'a>,
    threads: usize,
    course: Course,
}

impl<'a, G: Indexed + Sync> Builder<'a, G> {
    pub(super) fn new(game: &'a G, meter: &'a Meter) -> Result<Self, Error> {
        let mut budget = Budget::new(meter).of(Task::EveryState, ITEM_BYTES);
        let count = usize::try_from(game.count()).unwrap_or(usize::MAX);
        Ok(Self {
            game,
            cells: Cells::unsolved(count, 0, &mut budget)?,
            threads: (meter.limits().thread_count().min(count.div_ceil(CHUNK))).max(1),
            course: Course {
                count,
                descending: moves_tend_upward(game, count, &mut budget)?,
                phase: None,
            },
            budget,
        })
    }

    /// What is left beside the entries.
    fn room(&self) -> Room {
        (self.budget.room).with_bytes(self.budget.room.bytes() - self.cells.bytes())
    }

    pub(super) fn values(mut self) -> Result<Cells, Error> {
        // A line too long for one thread's share of the memory gets it all.
        for threads in [self.threads, 1] {
            if self.pass(threads, descent::solve)? {
                return Ok(self.cells);
            }
        }
        Err(self.room().too_large().into())
    }

    /// Tries the methods in turn, each of which takes on what is too large for the last.
    pub(super) fn outcomes(mut self) -> Result<Cells, Error> {
        let is_hooked = predecessors::are_listed(self.game, self.cells.len(), &mut self.budget)?;
        if is_hooked && self.try_predecessors()? {
            self.pass(self.threads, sweep::draw_the_rest)?;
        } else if !self.try_components()? {
            if !self.keep_moves()? {
                self.play_moves_again()?;
            }
            self.pass(self.threads, sweep::draw_the_rest)?;
        }
        if is_hooked {
            self.check_predecessors()?;
        }
        Ok(self.cells)
    }

    /// Solves every state by components, and says whether there was room to.
    fn try_components(&mut self) -> Result<bool, Error> {
        let most = (self.cells.len() / INDEXES_PER_HELD / self.threads).max(COMPONENT_ROOM);
        self.pass(self.threads, |worker| components::solve(worker, most))
    }

    /// Finds every win and loss from the predecessors, and says whether there was room to.
    fn try_predecessors(&mut self) -> Result<bool, Error> {
        let (room, course) = (self.budget.room, self.course);
        let followed = self.follow_predecessors();
        self.budget.room = room;
        self.course = course;
        match followed {
            Err(Error::TooLarge { .. }) => Ok(false),
            followed => followed.map(|()| true),
        }
    }

    fn follow_predecessors(&mut self) -> Result<(), Error> {
        let open_moves = OpenMoves::new(self.cells.len(), &self.budget.room)?;
        let room = self.budget.room;
        let room = room.with_bytes(room.bytes() - open_moves.bytes());
        let mut agenda = Agenda::default();
        self.gather(&mut agenda, &[], room, |worker, found| {
            predecessors::survey(worker, &open_moves, found)
        })?;
        while let Some(length) = agenda.first_length() {
            self.budget.announce(Phase::Backward { length });
            self.budget.room = room;
            let front = self.front(&mut agenda, length)?;
            self.course.count = front.len();
            self.course.phase = Some(Phase::Backward { length });
            self.gather(&mut agenda, &front, room, |worker, found| {
                predecessors::step_back(worker, &front, &open_moves, found)
            })?;
        }
        Ok(())
    }

    /// A wrong list of predecessors gives wrong entries, so a sample of those is checked.
    fn check_predecessors(&self) -> Result<(), Error> {
        let check =
            |budget: Budget<'_>| verify::check_sample::<G, Verdict>(self.game, &self.cells, budget);
        match self.budget.uncounted(check) {
            Err(Error::Index(IndexFault::WrongEntry { index: from })) => {
                Err(IndexFault::Predecessors { from, to: from }.into())
            }
            checked => checked,
        }
    }

    /// The states of this length, in order. A win by a move that leaves is written now, as it has not
    /// been bettered.
    fn front(&mut self, agenda: &mut Agenda, length: u32) -> Result<Vec<u32>, Error> {
        let Due { lost, mut won } = agenda.take(length);
        let (win, beside) = (
            Verdict::Win(length),
            agenda.bytes() + bytes(&lost) + bytes(&won),
        );
        won.sort_unstable();
        for &index in &won {
            self.budget.tick()?;
            if self.cells.get(index as usize) == UNSOLVED {
                (self.cells).write(index as usize, win, beside, &mut self.budget)?;
            }
        }
        won.retain(|&index| self.cells.get(index as usize) == win.code());
        won.dedup();
        let mut front = lost;
        front.sort_unstable();
        front.dedup();
        front.append(&mut won);
        Ok(front)
    }

    /// Runs a pass in what `agenda` and `front` leave of `room`, and adds what it finds to `agenda`.
    fn gather(
        &mut self,
        agenda: &mut Agenda,
        front: &[u32],
        mut room: Room,
        work: impl Fn(&mut Worker<'_, G>, &mut Agenda) -> Result<(), Interruption> + Sync,
    ) -> Result<(), Error> {
        let held = agenda.bytes() + size_of_val(front);
        room.hold_bytes(agenda.states() + front.len(), self.cells.bytes() + held)?;
        self.budget.room = room.with_bytes(room.bytes() - held);
        let agenda = Mutex::new(agenda);
        let had_room = self.pass(self.threads, |worker| {
            let mut share = Agenda::default();
            let result = work(worker, &mut share);
            lock(&agenda).absorb(share);
            result
        })?;
        had_room.then_some(()).ok_or(room.too_large().into())
    }

    /// Runs the backward pass on every move, and says whether there was room to.
    fn keep_moves(&mut self) -> Result<bool, Error> {
        let backward = Mutex::new(Backward::default());
        let next_stand_in = AtomicUsize::new(self.cells.len());
        let list = |worker: &mut Worker<'_, G>| {
            let share = kept_moves::list(worker, &next_stand_in)?;
            lock(&backward).absorb(share);
            Ok(())
        };
        if self.cells.len() > MAX_STATES || !self.pass(self.threads, list)? {
            return Ok(false);
        }
        let mut backward = lock(&backward);
        backward.check_targets(&self.cells, &self.budget)?;
        match backward.solve(&mut self.cells, 0, &mut self.budget) {
            Err(Error::TooLarge { .. }) => Ok(false),
            solved => solved.map(|()| true),
        }
    }

    fn play_moves_again(&mut self) -> Result<(), Error> {
        let (mut length, mut lean_sweeps) = (0, 0);
        loop {
            let sweep = self.sweep(length)?;
            length = match sweep.fastest_waiting {
                _ if sweep.left > 0 && sweep.solved > 0 => length.saturating_add(1),
                Some(fastest) => fastest,
                None => return Ok(()),
            };
            let is_lean = sweep.solved < sweep.left / LEAN_SWEEP;
            lean_sweeps = if is_lean { lean_sweeps + 1 } else { 0 };
            if lean_sweeps == MOST_LEAN_SWEEPS {
                // To go on in fair time would take all that is left, which does not fit.
                let (mut room, held) = (self.room(), sweep.left + sweep.open_moves);
                room.hold_bytes(held, usize::MAX)?;
            }
        }
    }

    fn sweep(&mut self, length: u32) -> Result<Sweep, Error> {
        // A result is passed on at once to states that come later in the sweep, so turn about.
        self.course.descending ^= true;
        self.course.phase = Some(Phase::Backward { length });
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
            let room = self.room().divided(threads);
            let pass = Pass::new(self.game, &self.cells, self.course, room);
            match pass.run(threads, self.budget.meter(), &work) {
                Ok(()) => return Ok(true),
                Err(Interruption::NarrowCells) => self.cells.widen(0, &mut self.budget)?,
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
    for index in (0..count as u64).step_by((count / SAMPLED_FOR_DIRECTION) | 1) {
        let Some(state) = game.state(index) else {
            continue;
        };
        for ranked in moves.list(game, &state, 0, budget)? {
            budget.spend()?;
            let next = game.index(&game.play(&state, &ranked.mv).next);
            balance += next.map_or(0, |next| next.cmp(&index) as i64);
        }
    }
    Ok(balance > 0)
}
