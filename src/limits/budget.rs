//! Paying for nodes that are too quick to count one by one on a shared [`Meter`].

use std::cell::Cell;

use super::first_moves::{FirstMoves, Vantage};
use super::meter::Meter;
use super::progress::{Listener, Phase};
use super::room::{Room, Task};
use super::settings::Limits;
use super::stop::Stop;
use crate::game::Bounds;

/// Nodes between looks at the clock and the cancel handle.
const BATCH: u64 = 256;

/// One thread's spending. It draws nodes in batches, and gives back the rest when dropped.
pub(crate) struct Budget<'a> {
    meter: &'a Meter,
    /// The nodes left in the batch.
    left: u64,
    /// Steps of work that visited no node.
    ticks: u64,
    /// What the work at hand may hold.
    pub(crate) room: Room,
    /// Whether this is the caller's thread, which reports progress.
    reports: bool,
    /// What the call has proved, for those reports.
    proved: Option<&'a Cell<Bounds>>,
    pub(crate) phase: Phase,
    /// Where the search at hand stands, and what it has shown of the first moves of the call.
    vantage: Vantage,
    first_moves: Option<FirstMoves>,
}

impl<'a> Budget<'a> {
    /// The budget of the caller's thread.
    pub(crate) fn new(meter: &'a Meter) -> Self {
        Self::of_thread(meter, 0)
    }

    /// The budget of a thread, numbered as by [`with_helpers`](super::with_helpers).
    pub(crate) fn of_thread(meter: &'a Meter, number: usize) -> Self {
        Self {
            meter,
            left: 0,
            ticks: 0,
            room: meter.limits().room(),
            reports: number == 0,
            proved: None,
            phase: Phase::Searching,
            vantage: Vantage::Elsewhere,
            first_moves: None,
        }
    }

    pub(crate) fn reporting(mut self, proved: &'a Cell<Bounds>) -> Self {
        self.proved = Some(proved);
        self
    }

    /// For this kind of call, whose states and moves take so much each.
    pub(crate) fn of(self, task: Task, item_bytes: usize) -> Self {
        let room = self.room.of(task, item_bytes);
        self.within(room)
    }

    pub(crate) fn within(mut self, room: Room) -> Self {
        self.room = room;
        self
    }

    /// Runs a part of the work that has a room of its own.
    pub(crate) fn in_room<T>(&mut self, room: Room, work: impl FnOnce(&mut Self) -> T) -> T {
        let own = std::mem::replace(&mut self.room, room);
        let result = work(self);
        self.room = own;
        result
    }

    /// Runs `work` with at most `nodes` of this budget, past which it meets a node limit. No other
    /// thread may be at work.
    pub(crate) fn lend<T>(&mut self, nodes: u64, work: impl FnOnce(Budget<'_>) -> T) -> T {
        let mut limits = self.rest();
        (limits.nodes, limits.listener) = (limits.nodes.min(nodes), Listener::default());
        let loan = Loan {
            meter: self.meter.with_limits(limits),
            lender: self.meter,
        };
        work(Budget::new(&loan.meter).within(self.room))
    }

    /// Runs a check whose nodes are not counted. The clock and the cancel handle still hold.
    pub(crate) fn uncounted<T>(&self, work: impl FnOnce(Budget<'_>) -> T) -> T {
        let mut limits = self.meter.limits().clone().node_limit(u64::MAX);
        limits.listener = Listener::default();
        work(Budget::new(&self.meter.with_limits(limits)).within(self.room))
    }

    /// The limits for a call of its own, which may spend what is left.
    pub(crate) fn rest(&mut self) -> Limits {
        self.meter.give_back(std::mem::take(&mut self.left));
        self.meter.rest()
    }

    /// Checks that another node may be had, and reports progress if that is due.
    pub(crate) fn check_nodes(&mut self) -> Result<(), Stop> {
        self.spend()?;
        self.left += 1;
        Ok(())
    }

    /// Says where the searches that follow stand. Returns what those before had shown.
    pub(crate) fn move_to(&mut self, vantage: Vantage) -> Option<FirstMoves> {
        self.vantage = vantage;
        std::mem::replace(&mut self.first_moves, vantage.sees(None))
    }

    /// Notes how far the search at hand has got, from where it stands.
    pub(crate) fn note_first_moves(&mut self, its_own: Option<FirstMoves>) {
        self.first_moves = self.vantage.sees(its_own);
    }

    /// Reports at once, for work that visits no node.
    pub(crate) fn announce(&mut self, phase: Phase) {
        self.phase = phase;
        self.meter.tell(Bounds::ANY, phase, None);
    }

    pub(crate) fn meter(&self) -> &'a Meter {
        self.meter
    }

    /// The nodes that the call has spent, while no other thread is at work.
    pub(crate) fn spent(&self) -> u64 {
        self.meter.nodes() - self.left
    }

    /// Pays for one node.
    #[inline]
    pub(crate) fn spend(&mut self) -> Result<(), Stop> {
        if self.left == 0 {
            self.refill()?;
        }
        self.left -= 1;
        Ok(())
    }

    /// Pays for all of `nodes` before any is visited. On a stop, what was paid is kept as `credit`.
    #[inline]
    pub(crate) fn prepay(&mut self, nodes: usize, credit: &mut usize) -> Result<(), Stop> {
        if *credit == 0 && self.left >= nodes as u64 {
            self.left -= nodes as u64;
            return Ok(());
        }
        while *credit < nodes {
            if self.left == 0 {
                self.refill()?;
            }
            let paid = self.left.min((nodes - *credit) as u64);
            self.left -= paid;
            *credit += paid as usize;
        }
        *credit -= nodes;
        Ok(())
    }

    /// Notes `steps` of work that visited no node, such as listing moves. After many, the next
    /// node looks at the clock.
    #[inline]
    pub(crate) fn worked(&mut self, steps: usize) {
        if steps as u64 > BATCH {
            self.meter.give_back(std::mem::take(&mut self.left));
        }
    }

    /// Counts a step of work that visits no node, and looks at the clock now and then.
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), Stop> {
        self.ticks += 1;
        if self.ticks.is_multiple_of(BATCH) {
            self.check()?;
        }
        Ok(())
    }

    /// As [`tick`](Self::tick), for many steps.
    #[inline]
    pub(crate) fn ticks(&mut self, steps: usize) -> Result<(), Stop> {
        self.ticks = self.ticks % BATCH + steps as u64;
        match self.ticks < BATCH {
            true => Ok(()),
            false => self.check(),
        }
    }

    /// Checks the clock and the cancel handle, for work that visits no node.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        self.meter.check()
    }

    #[cold]
    fn refill(&mut self) -> Result<(), Stop> {
        if self.reports {
            let bounds = self.proved.map_or(Bounds::ANY, Cell::get);
            self.meter.report(bounds, self.phase, self.first_moves);
        }
        self.left = self.meter.draw(BATCH - self.meter.nodes() % BATCH)?;
        Ok(())
    }
}

impl Drop for Budget<'_> {
    fn drop(&mut self) {
        self.meter.give_back(self.left);
    }
}

/// Charges its lender however the work ends.
struct Loan<'a> {
    meter: Meter,
    lender: &'a Meter,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.lender.charge(self.meter.nodes());
    }
}
