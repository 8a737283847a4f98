//! The cases of a tree that are still open, and the threads that search them.
//!
//! A thread takes the first open case, searches it for a stretch, and puts back in its place the
//! text that it wrote and the cases that it did not reach. So the text comes out in the order of
//! one unbroken search, little of it has to wait, and the list is at any time all that is left.

use std::collections::VecDeque;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::case::{Case, Pending, Trace};
use super::control::Control;
use super::ending::{Cut, NodeEnd};
use super::kernel::Kernel;
use super::observer::{Observer, Unobserved};
use super::tree::{Stint, Tree};
use crate::limits::{Stop, lock, with_helpers};

/// Evidence that every case has been covered: no game beats both the floor and the best game.
#[derive(Debug)]
#[must_use]
pub(super) struct Exhausted {
    floor: i64,
}

impl Exhausted {
    pub(super) fn record(self, control: &Control) {
        control.record_bound(self.floor.max(control.score()));
    }

    /// The root node itself has ended, with the best game as its floor.
    pub(super) fn at_root(end: NodeEnd) -> Result<Self, Cut> {
        match end {
            NodeEnd::Closed(_) => Ok(Self { floor: 0 }),
            NodeEnd::Cut(cut) => Err(cut),
        }
    }
}

#[derive(Debug)]
enum Entry {
    Left(Trace),
    Taken { thread: usize, case: Case },
}

#[derive(Debug, Default)]
struct Queue {
    entries: VecDeque<Entry>,
    cut: Option<Cut>,
}

/// Where the search of a tree starts.
pub(super) enum Start<'a> {
    /// At this kernel, which is left as it was.
    Root(&'a mut Kernel),
    /// Where an earlier one stopped, on the board whose whole kernel this is.
    Midway(&'a Kernel, Vec<Pending>),
}

/// Is shown the frontier on the calling thread, between its cases.
pub(super) trait FrontierReader {
    /// Takes the next text of the tree.
    fn write(&mut self, _text: &[u8]) -> Result<(), Cut> {
        Ok(())
    }

    /// Looks at what is left. `is_last` if a limit has stopped the search.
    fn review(&mut self, _frontier: &Frontier, _is_last: bool) -> Result<(), Cut> {
        Ok(())
    }
}

impl FrontierReader for Unobserved {}

#[derive(Debug, Default)]
pub(super) struct Frontier {
    queue: Mutex<Queue>,
    changed: Condvar,
    /// The threads that have no case.
    idle: AtomicUsize,
}

const LEAD: usize = 0;

impl Frontier {
    /// Searches a whole tree, for the games above `floor`.
    pub(super) fn search<'a, O: Observer>(
        &'a self,
        tree: &mut Tree<'a, O>,
        floor: i64,
        threads: usize,
        start: Start<'_>,
        reader: &mut impl FrontierReader,
    ) -> Result<Exhausted, Cut> {
        let (control, stint) = (tree.control, Stint::Stretch { idle: &self.idle });
        tree.aim(floor, stint);
        self.idle.store(threads - 1, Relaxed);
        let (traces, whole) = match start {
            Start::Root(root) => (tree.search(root, 1.0)?, &*root),
            Start::Midway(whole, pending) => {
                (pending.into_iter().map(Trace::Pending).collect(), whole)
            }
        };
        self.idle.store(0, Relaxed);
        let is_done =
            (traces.iter()).all(|trace| matches!(trace, Trace::Pending(Pending::Text(_))));
        *lock(&self.queue) = Queue {
            entries: traces.into_iter().map(Entry::Left).collect(),
            cut: None,
        };

        let (observer, discount) = (tree.observer.clone(), tree.brancher.discount);
        let leaving = || Leaving {
            frontier: self,
            control,
            was_panicking: std::thread::panicking(),
        };
        let help = |thread| {
            let _leaving = leaving();
            let mut tree = Tree::new(control, observer.clone(), &|| {});
            tree.brancher.discount = discount;
            tree.aim(floor, stint);
            while self.advance(&mut tree, thread, whole) {}
        };
        let lead = || {
            let _leaving = leaving();
            loop {
                let goes_on = self.advance(tree, LEAD, whole);
                let tended = self.drain(reader).and_then(|()| reader.review(self, false));
                if let Err(cut) = tended {
                    self.cut(cut);
                    return Err(cut);
                }
                if !goes_on {
                    return Ok(());
                }
            }
        };
        with_helpers(if is_done { 0 } else { threads - 1 }, help, lead)?;

        self.drain(reader)?;
        let queue = lock(&self.queue);
        if queue.entries.is_empty() {
            return Ok(Exhausted { floor });
        }
        let cut = queue.cut.expect("only a cut leaves cases");
        drop(queue);
        if let Cut::Stopped(_) = cut {
            reader.review(self, true)?;
        }
        Err(cut)
    }

    /// All that follows the text that has been written.
    pub(super) fn pending(&self) -> Vec<Pending> {
        let pending = |entry: &Entry| match entry {
            Entry::Left(Trace::Pending(pending)) => pending.clone(),
            Entry::Left(Trace::Ready(ready)) => Pending::Case(ready.case()),
            Entry::Taken { case, .. } => Pending::Case(case.clone()),
        };
        lock(&self.queue).entries.iter().map(pending).collect()
    }

    /// A guess at the share of the tree that is left.
    pub(super) fn share_left(&self) -> f64 {
        let share = |entry: &Entry| match entry {
            Entry::Left(Trace::Pending(Pending::Text(_))) => 0.0,
            Entry::Left(Trace::Ready(ready)) => ready.node.share,
            Entry::Left(Trace::Pending(Pending::Case(case))) | Entry::Taken { case, .. } => {
                case.share
            }
        };
        lock(&self.queue).entries.iter().map(share).sum()
    }

    /// Hands on the text that no open case comes before.
    fn drain(&self, reader: &mut impl FrontierReader) -> Result<(), Cut> {
        loop {
            let mut queue = lock(&self.queue);
            let Some(Entry::Left(Trace::Pending(Pending::Text(text)))) = queue.entries.front_mut()
            else {
                return Ok(());
            };
            let text = std::mem::take(text);
            queue.entries.pop_front();
            drop(queue);
            reader.write(&text)?;
        }
    }

    /// Searches the first open case for a stretch. False if there is no more to do.
    fn advance<O: Observer>(&self, tree: &mut Tree<'_, O>, thread: usize, whole: &Kernel) -> bool {
        let searched = match self.take(thread, tree.control) {
            Some(Trace::Ready(mut ready)) => tree.resume(&mut ready.kernel, ready.node),
            Some(Trace::Pending(Pending::Case(case))) => tree.restore(whole, &case),
            Some(Trace::Pending(Pending::Text(_))) | None => return false,
        };
        let Ok(traces) = searched.inspect_err(|&cut| self.cut(cut)) else {
            return false;
        };
        let entries = &mut lock(&self.queue).entries;
        let is_own =
            |entry: &Entry| matches!(entry, Entry::Taken { thread: by, .. } if *by == thread);
        let place = (entries.iter().position(is_own)).expect("only its taker removes it");
        entries.remove(place);
        for trace in traces.into_iter().rev() {
            entries.insert(place, Entry::Left(trace));
        }
        self.changed.notify_all();
        true
    }

    /// The first open case, waiting for one as long as another thread may leave some.
    fn take(&self, thread: usize, control: &Control) -> Option<Trace> {
        if let Err(reason) = control.meter.check() {
            self.cut(reason.into());
        }
        let mut queue = lock(&self.queue);
        while queue.cut.is_none() {
            let mut is_running = false;
            for entry in &mut queue.entries {
                let case = match entry {
                    Entry::Left(Trace::Ready(ready)) => ready.case(),
                    Entry::Left(Trace::Pending(Pending::Case(case))) => case.clone(),
                    other => {
                        is_running |= matches!(other, Entry::Taken { .. });
                        continue;
                    }
                };
                if let Entry::Left(trace) = std::mem::replace(entry, Entry::Taken { thread, case })
                {
                    return Some(trace);
                }
            }
            if !is_running {
                break;
            }
            queue = self.wait(queue);
        }
        None
    }

    fn wait<'q>(&self, queue: MutexGuard<'q, Queue>) -> MutexGuard<'q, Queue> {
        self.idle.fetch_add(1, Relaxed);
        let queue = (self.changed.wait(queue)).unwrap_or_else(PoisonError::into_inner);
        self.idle.fetch_sub(1, Relaxed);
        queue
    }

    fn cut(&self, cut: Cut) {
        lock(&self.queue).cut.get_or_insert(cut);
        self.changed.notify_all();
    }
}

/// Releases the other threads if this one panics, as it may in the progress callback.
struct Leaving<'a> {
    frontier: &'a Frontier,
    control: &'a Control,
    /// A solve may run in a destructor, during a panic that is not its own.
    was_panicking: bool,
}

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() && !self.was_panicking {
            (self.frontier).cut(self.control.meter.halt(Stop::Cancelled).into());
        }
    }
}
