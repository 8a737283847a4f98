//! Threads: how many there may be, starting them, and what a panic on one does.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::room::reserve;

/// The most threads of any call, the caller's included.
pub(super) const MAX_THREADS: usize = 256;

/// The address space that a new thread may claim: its stack, and the allocator's arena for it.
const ROOM_FOR_A_THREAD: usize = 130 << 20;

/// Runs `lead` on this thread and `help` on up to `helpers` others, numbered from 1, and waits for
/// them all. The work must not depend on any helper's starting.
///
/// A helper's panic carries on in the caller, with its own payload.
pub(crate) fn with_helpers<T>(
    helpers: usize,
    help: impl Fn(usize) + Sync,
    lead: impl FnOnce() -> T,
) -> T {
    if helpers == 0 || cfg!(target_family = "wasm") {
        return lead();
    }
    let mut result = None;
    run_crew(helpers, &help, Box::new(|| result = Some(lead())));
    result.expect("the lead has run")
}

/// This is not generic, so that the starting of threads is compiled once.
fn run_crew(helpers: usize, help: &(dyn Fn(usize) + Sync), lead: Box<dyn FnOnce() + '_>) {
    thread::scope(|scope| {
        let start = |number| thread::Builder::new().spawn_scoped(scope, move || help(number));
        let started = Vec::from_iter((1..=affordable(helpers)).map_while(|n| start(n).ok()));
        lead();
        for helper in started {
            helper.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
    });
}

/// Under a cap on address space, such as `ulimit -v`, threads start until none is left, and the
/// next small allocation aborts the process. So reserve the room first, untouched, with a share
/// to spare.
fn affordable(helpers: usize) -> usize {
    let room = |_| reserve(ROOM_FOR_A_THREAD);
    let reserved: Vec<Vec<u8>> = (0..=helpers).map_while(room).collect();
    reserved.len().saturating_sub(1)
}

/// Sets a flag for the other threads when it is dropped, as it is on a panic.
pub(crate) struct Alarm<'a>(pub(crate) &'a AtomicBool);

impl Drop for Alarm<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Locks `mutex`, even after a panic. Only the user's code can panic under a lock, and it leaves
/// nothing of ours half changed.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
