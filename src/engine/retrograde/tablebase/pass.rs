//! One pass of all threads over a table, and the view that each has of the game.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use crate::engine::move_lists::MoveList;
use crate::engine::retrograde::cells::Cells;
use crate::engine::retrograde::entry::{Entry, UNSOLVED, UNUSED};
use crate::engine::{Error, IndexFault, Indexed};
use crate::game::{Link, Step};
use crate::limits::{Alarm, Budget, Meter, Phase, Room, with_helpers};

/// The indexes that a thread takes at a time.
pub(super) const CHUNK: usize = 1 << 12;

/// Why a pass ended early. What it had written is right, and stays.
pub(super) enum Interruption {
    Failed(Error),
    /// A result does not fit in a cell.
    NarrowCells,
    /// A thread would hold more states and moves than it was allowed.
    Crowded,
    /// Another thread was interrupted.
    Elsewhere,
}

impl<E: Into<Error>> From<E> for Interruption {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// What a pass goes over.
#[derive(Clone, Copy)]
pub(super) struct Course {
    /// How many indexes there are to hand out.
    pub(super) count: usize,
    /// Whether to go from the highest index down.
    pub(super) descending: bool,
    /// What to report, unless it is listing.
    pub(super) phase: Option<Phase>,
}

/// What the threads of a pass share.
pub(super) struct Pass<'a, G> {
    game: &'a G,
    cells: &'a Cells,
    course: Course,
    /// What each thread may hold.
    room: Room,
    chunks_taken: AtomicUsize,
    halted: AtomicBool,
}

impl<'a, G: Indexed + Sync> Pass<'a, G> {
    pub(super) fn new(game: &'a G, cells: &'a Cells, course: Course, room: Room) -> Self {
        Self {
            game,
            cells,
            course,
            room,
            chunks_taken: AtomicUsize::new(0),
            halted: AtomicBool::new(false),
        }
    }

    /// Runs `work` once on each thread. Between them, their workers hand out every index.
    pub(super) fn run(
        self,
        threads: usize,
        meter: &Meter,
        work: impl Fn(&mut Worker<'_, G>) -> Result<(), Interruption> + Sync,
    ) -> Result<(), Interruption> {
        let first = OnceLock::new();
        let thread = |number| {
            let alarm = Alarm(&self.halted);
            let mut worker = Worker {
                game: self.game,
                cells: self.cells,
                budget: Budget::of_thread(meter, number),
                room: self.room,
                children: Vec::new(),
                moves: MoveList::new(),
                pass: &self,
                chunk: 0..0,
            };
            match work(&mut worker) {
                Ok(()) => std::mem::forget(alarm),
                Err(Interruption::Elsewhere) => {}
                Err(interruption) => drop(first.set(interruption)),
            }
        };
        let threads = threads.min(self.course.count.div_ceil(CHUNK));
        with_helpers(threads.saturating_sub(1), thread, || thread(0));
        first.into_inner().map_or(Ok(()), Err)
    }
}

/// Where a move leads, within the table.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub(super) index: u32,
    pub(super) link: Link,
    code: u64,
}

/// One thread's part in a pass.
pub(super) struct Worker<'a, G: Indexed> {
    pub(super) game: &'a G,
    pub(super) cells: &'a Cells,
    pub(super) budget: Budget<'a>,
    /// For what is held beside one state's moves.
    pub(super) room: Room,
    /// The moves to unsolved states, of the state last [examined](Self::examine).
    pub(super) children: Vec<Child>,
    moves: MoveList<G::Move>,
    pass: &'a Pass<'a, G>,
    chunk: Range<usize>,
}

impl<G: Indexed> Worker<'_, G> {
    /// The next indexes that no other thread has taken.
    pub(super) fn next_chunk(&mut self) -> Result<Option<Range<usize>>, Interruption> {
        self.budget.check()?;
        let taken = self.pass.chunks_taken.fetch_add(1, Relaxed);
        let course @ Course { count, .. } = self.pass.course;
        let (done, found) = ((taken * CHUNK).min(count) as u64, count as u64);
        self.budget.phase = course.phase.unwrap_or(Phase::Listing { done, found });
        let Some(from_top) = count.div_ceil(CHUNK).checked_sub(taken + 1) else {
            return Ok(None);
        };
        let start = CHUNK * if course.descending { from_top } else { taken };
        Ok(Some(start..start + CHUNK.min(count - start)))
    }

    /// The next of this thread's indexes that is still unsolved.
    #[inline]
    pub(super) fn next_unsolved(&mut self) -> Result<Option<u32>, Interruption> {
        loop {
            let unsolved = |&index: &usize| self.cells.get(index) == UNSOLVED;
            let found = match self.pass.course.descending {
                true => self.chunk.rfind(unsolved),
                false => self.chunk.find(unsolved),
            };
            if let Some(index) = found {
                return Ok(Some(index as u32));
            }
            match self.next_chunk()? {
                Some(chunk) => self.chunk = chunk,
                None => return Ok(None),
            }
        }
    }

    /// Pays for a node.
    #[inline]
    pub(super) fn spend(&mut self) -> Result<(), Interruption> {
        if self.pass.halted.load(Relaxed) {
            return Err(Interruption::Elsewhere);
        }
        Ok(self.budget.spend()?)
    }

    #[inline]
    pub(super) fn write(&self, index: u32, result: impl Entry) -> Result<(), Interruption> {
        let fits = self.cells.set(index as usize, result.code());
        fits.then_some(()).ok_or(Interruption::NarrowCells)
    }

    /// The result at `to`, where a move from `from` leads, if it is solved.
    #[inline]
    pub(super) fn read<E: Entry>(&self, from: u32, to: u32) -> Result<Option<E>, IndexFault> {
        decode(self.cells.get(to as usize), from, to)
    }

    /// The state with this index, which must give that index back. An unused index is marked.
    #[inline]
    pub(super) fn state(&mut self, index: u32) -> Result<Option<G::State>, Interruption> {
        self.spend()?;
        let (index, state) = (u64::from(index), self.game.state(index.into()));
        assert!(state.is_some() || self.cells.set(index as usize, UNUSED));
        match state.as_ref().map(|state| self.game.index(state)) {
            Some(returned) if returned != Some(index) => {
                Err(IndexFault::RoundTrip { index, returned }.into())
            }
            _ => Ok(state),
        }
    }

    /// Plays each move of the state at `index`, and returns the best result of those that lead to
    /// solved states or out of the table. The others are left in `children`.
    ///
    /// A finished game has its final result. An unused index has neither a result nor children.
    #[inline]
    pub(super) fn examine<E: Entry>(&mut self, index: u32) -> Result<Option<E>, Interruption> {
        self.children.clear();
        let Some(state) = self.state(index)? else {
            return Ok(None);
        };
        let mut best = self.play_moves(&state, index)?;
        let children = &mut self.children;
        // In a loop of their own, the waits for memory overlap.
        for child in children.iter_mut() {
            child.code = self.cells.get(child.index as usize);
        }
        let mut unsolved = 0;
        for place in 0..children.len() {
            let child = children[place];
            if let Some(result) = decode::<E>(child.code, index, child.index)? {
                result.through(child.link)?.improve(&mut best);
            } else {
                children[unsolved] = child;
                unsolved += 1;
            }
        }
        children.truncate(unsolved);
        Ok(best)
    }

    /// Leaves in `children` the moves of `state` that stay in the table, and returns the best result of the
    /// others. A finished game has its final result.
    #[inline]
    pub(super) fn play_moves<E: Entry>(
        &mut self,
        state: &G::State,
        from: u32,
    ) -> Result<Option<E>, Interruption> {
        let (game, budget, children) = (self.game, &mut self.budget, &mut self.children);
        children.clear();
        let moves = self.moves.list(game, state, 0, budget)?;
        if moves.is_empty() {
            return Ok(Some(E::ended(game.final_score(state))?));
        }
        let (from, count) = (u64::from(from), self.cells.len() as u64);
        let mut best_exit = None;
        for (mv, ranked) in moves.iter().enumerate() {
            budget.spend()?;
            let Step { next, link } = game.play(state, &ranked.mv);
            E::allows(link)?;
            match game.index(&next) {
                Some(to) if to < count => children.push(Child {
                    index: to as u32,
                    link,
                    code: UNSOLVED,
                }),
                Some(to) => return Err(IndexFault::NoSuchState { from, to }.into()),
                None => match E::outside(game, &next)? {
                    Some(result) => result.through(link)?.improve(&mut best_exit),
                    None => return Err(IndexFault::LeavesTable { from, mv }.into()),
                },
            }
        }
        Ok(best_exit)
    }
}

#[inline]
fn decode<E: Entry>(code: u64, from: u32, to: u32) -> Result<Option<E>, IndexFault> {
    if code == UNUSED {
        let (from, to) = (from.into(), to.into());
        return Err(IndexFault::NoSuchState { from, to });
    }
    Ok(E::from_code(code))
}
