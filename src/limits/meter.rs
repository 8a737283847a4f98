//! What one call has spent of its [`Limits`].

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::cancel::Cancel;
use super::clock::{Instant, NoClock, now};
use super::first_moves::FirstMoves;
use super::progress::{Phase, Progress};
use super::settings::Limits;
use super::stop::Stop;
use crate::game::Bounds;

/// Nodes between progress reports.
const REPORT_INTERVAL: u64 = 1 << 16;

/// One call's clock and node count, shared by all its threads.
///
/// A search whose nodes are slow pays here for each. One whose nodes are quick draws them in
/// batches, through a [`Budget`](super::Budget).
#[derive(Debug)]
pub(crate) struct Meter {
    limits: Limits,
    deadline: Option<Instant>,
    drawn: AtomicU64,
    next_report: AtomicU64,
    stop: OnceLock<Stop>,
}

impl Meter {
    /// Starts the clock, which is read only if there is a time limit.
    pub(crate) fn start(limits: &Limits) -> Result<Self, NoClock> {
        let deadline = match limits.time {
            Some(time) => now()?.checked_add(time),
            None => None,
        };
        Ok(Self::until(deadline, limits.clone()))
    }

    /// A meter for work that is known to be short.
    pub(crate) fn unlimited() -> Self {
        Self::until(None, Limits::new())
    }

    /// A fresh count under other limits, with the same deadline.
    pub(super) fn with_limits(&self, limits: Limits) -> Self {
        Self::until(self.deadline, limits)
    }

    fn until(deadline: Option<Instant>, limits: Limits) -> Self {
        Self {
            limits,
            deadline,
            drawn: AtomicU64::new(0),
            next_report: AtomicU64::new(REPORT_INTERVAL),
            stop: OnceLock::new(),
        }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Tells the user's callback how far the call has got, if that is due. Only the caller's
    /// thread may.
    pub(crate) fn report(&self, bounds: Bounds, phase: Phase, first_moves: Option<FirstMoves>) {
        let nodes = self.nodes();
        if nodes >= self.next_report.load(Relaxed) {
            self.next_report.store(nodes + REPORT_INTERVAL, Relaxed);
            self.tell(bounds, phase, first_moves);
        }
    }

    pub(super) fn tell(&self, bounds: Bounds, phase: Phase, first_moves: Option<FirstMoves>) {
        self.limits.listener.tell(Progress {
            nodes: self.nodes(),
            bounds,
            phase,
            first_moves,
        });
    }

    /// The nodes drawn and not given back.
    pub(crate) fn nodes(&self) -> u64 {
        self.drawn.load(Relaxed)
    }

    /// The limits for a call that may spend what is left.
    pub(crate) fn rest(&self) -> Limits {
        let mut rest = self.limits.clone();
        rest.time = (self.deadline).map(|end| end.saturating_duration_since(Instant::now()));
        rest.nodes -= self.nodes();
        rest
    }

    /// Counts the nodes that such a call took.
    pub(crate) fn charge(&self, nodes: u64) {
        self.drawn.fetch_add(nodes, Relaxed);
    }

    /// Checks the clock and the cancel handle. Once this fails it always does, for the same
    /// reason, so work that ends with it passing was not cut short.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        let cancel = self.limits.cancel.as_ref();
        match self.stop.get() {
            Some(&reason) => Err(reason),
            None if cancel.is_some_and(Cancel::is_cancelled) => Err(self.halt(Stop::Cancelled)),
            None if self.deadline.is_some_and(|end| Instant::now() >= end) => {
                Err(self.halt(Stop::TimeLimit))
            }
            None => Ok(()),
        }
    }

    /// Stops every thread of the call, and returns the first reason given.
    pub(crate) fn halt(&self, reason: Stop) -> Stop {
        *self.stop.get_or_init(|| reason)
    }

    /// Whether the call has any limit but its size.
    pub(crate) fn can_stop(&self) -> bool {
        self.deadline.is_some() || self.limits.nodes < u64::MAX || self.limits.cancel.is_some()
    }

    /// Takes at least one node and at most `wanted`, and says how many.
    pub(crate) fn draw(&self, wanted: u64) -> Result<u64, Stop> {
        self.check()?;
        let share = |drawn: u64| wanted.min(self.limits.nodes - drawn);
        let add_share = |drawn| (share(drawn) > 0).then(|| drawn + share(drawn));
        let before = self.drawn.fetch_update(Relaxed, Relaxed, add_share);
        before.map(share).map_err(|_| self.halt(Stop::NodeLimit))
    }

    pub(super) fn give_back(&self, nodes: u64) {
        self.drawn.fetch_sub(nodes, Relaxed);
    }
}

/// A call's meter, which adds its nodes to a solver's count however the call ends.
pub(crate) struct Tally<'a> {
    pub(crate) meter: Meter,
    total: &'a mut u64,
}

impl<'a> Tally<'a> {
    pub(crate) fn start(limits: &Limits, total: &'a mut u64) -> Result<Self, NoClock> {
        Meter::start(limits).map(|meter| Self { meter, total })
    }
}

impl Drop for Tally<'_> {
    fn drop(&mut self) {
        *self.total += self.meter.nodes();
    }
}
