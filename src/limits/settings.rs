//! What a call may spend.

use std::time::Duration;

use super::cancel::Cancel;
use super::crew::MAX_THREADS;
use super::progress::{Listener, Progress};
use super::room::Room;

const DEFAULT_BYTES: usize = if usize::BITS > 32 { 2 << 30 } else { 1 << 30 };

/// What one call to a search may spend. Each call starts with the full allowance.
///
/// A solver has the same methods, and a function takes one of these.
///
/// ```
/// use perfect_play::Limits;
/// use std::time::Duration;
///
/// let limits = Limits::new().time_limit(Duration::from_secs(10));
/// assert!(perfect_play::boxes::solve(&[2, 2, 2, 2, 2], &limits)?.is_some());
/// # Ok::<(), perfect_play::boxes::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Limits {
    pub(super) time: Option<Duration>,
    pub(super) nodes: u64,
    size: usize,
    pub(super) cancel: Option<Cancel>,
    pub(super) listener: Listener<Progress>,
    bytes: Option<usize>,
    threads: Option<usize>,
}

impl Limits {
    /// No limit but the default [memory](Self::table_bytes).
    pub fn new() -> Self {
        Self {
            time: None,
            nodes: u64::MAX,
            size: u32::MAX as usize,
            cancel: None,
            listener: Listener::default(),
            bytes: None,
            threads: None,
        }
    }

    /// Stops a call after this long. The clock is read at least every 256 nodes, and after each
    /// long list of moves.
    ///
    /// On `wasm32-unknown-unknown` this needs the default feature `web`. Without it, the call
    /// fails with [`NoClock`](crate::Error::NoClock).
    pub fn time_limit(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Stops a call after this many nodes. A node is one visit to a state. In choosing between
    /// moves, the first 256 visits that need no search are free.
    pub fn node_limit(mut self, nodes: u64) -> Self {
        self.nodes = nodes;
        self
    }

    /// Stops a call once `cancel` has been used.
    pub fn cancel_with(mut self, cancel: Cancel) -> Self {
        self.cancel = Some(cancel);
        self
    }

    /// Refuses to hold more than this many states and moves together, however little memory they
    /// take. It is `u32::MAX` by default, and never more.
    ///
    /// It counts what a call cannot forget, such as the line being searched or the states and moves
    /// of an [`Analysis`](crate::Analysis), and not a [`Solver`](crate::Solver)'s table.
    pub fn size_limit(mut self, size: usize) -> Self {
        self.size = size.min(u32::MAX as usize);
        self
    }

    /// Caps the memory for all that a call keeps: 2 GiB by default, or 1 GiB on 32 bits. What can
    /// be forgotten is, and otherwise the call is [too large](crate::Error::TooLarge).
    ///
    /// Memory that states and keys own, as a `Vec` does, is measured from what they give a
    /// hasher. [The manual](crate::manual::limits) has more.
    pub fn table_bytes(mut self, bytes: usize) -> Self {
        self.bytes = Some(bytes);
        self
    }

    /// Works on this many threads, the caller's included: at least 1, and at most 256. Fewer are
    /// used if the system will not start them all.
    ///
    /// [The manual](crate::manual::limits#threads) says which calls use threads, and which of those
    /// otherwise take every core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads.clamp(1, MAX_THREADS));
        self
    }

    /// Calls `callback`, on the caller's thread, after every 65,536 nodes of a call, and now and
    /// then in a [phase](crate::Phase) that visits no nodes. Clones share it.
    pub fn on_progress(mut self, callback: impl FnMut(Progress) + Send + 'static) -> Self {
        self.listener = Listener::new(callback);
        self
    }

    /// Takes `new` limits, but keeps the settings that they are silent on.
    pub(crate) fn replace(&mut self, new: Self) {
        *self = Self {
            listener: new.listener.or(std::mem::take(&mut self.listener)),
            bytes: new.bytes.or(self.bytes),
            threads: new.threads.or(self.threads),
            ..new
        };
    }

    /// These limits, with a thread for each core unless they ask for some number.
    pub(crate) fn or_all_cores(self) -> Self {
        match self.threads {
            Some(_) => self,
            None => self.threads(std::thread::available_parallelism().map_or(1, usize::from)),
        }
    }

    pub(crate) fn room(&self) -> Room {
        Room::new(self.size, self.bytes.unwrap_or(DEFAULT_BYTES))
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.unwrap_or(1)
    }

    /// The cap on memory, if one was given.
    pub(crate) fn byte_cap(&self) -> Option<usize> {
        self.bytes
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}
