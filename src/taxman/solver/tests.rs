//! Threads and progress. No code of the user's runs on a helper, so an observer stands in for it.

use std::collections::HashSet;
use std::panic::{catch_unwind, panic_any};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::channel;
use std::sync::{Condvar, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use super::attempt::{Attempt, Previous};
use crate::limits::{Limits, lock};
use crate::taxman::search::{Aim, Kernel, Observer, Unobserved};
use crate::taxman::{Position, Solver};

const OPTIMUM_OF_997: i64 = 312_975;

/// Calls back on each thread that makes a copy of it, as each helper does, or that enters a case.
struct Spy<'a> {
    on_copy: &'a (dyn Fn() + Sync),
    on_case: &'a (dyn Fn() + Sync),
}

impl Clone for Spy<'_> {
    fn clone(&self) -> Self {
        (self.on_copy)();
        Self { ..*self }
    }
}

impl Observer for Spy<'_> {
    const WANTS_REASONS: bool = false;

    fn enter(&mut self, _: &Kernel) {
        (self.on_case)();
    }
}

/// The best score on 997 cards, by one tree.
fn search(threads: usize, spy: Spy<'_>) -> i64 {
    let (solver, start) = (Solver::new().threads(threads), Position::new(997).unwrap());
    let attempt = Attempt::start(&solver, &start).unwrap();
    let aim = Aim::Above(OPTIMUM_OF_997 - 1);
    attempt.run(aim, false, spy, &mut Unobserved, None).unwrap();
    assert!(attempt.control.is_proved());
    attempt.control.score()
}

/// The same on two threads, of which the caller's waits until the helper has entered a case.
fn search_with_helper(on_helper: fn()) -> i64 {
    let (lead, cases) = (thread::current().id(), AtomicUsize::new(0));
    let (has_arrived, arrival) = (Mutex::new(false), Condvar::new());
    let on_case = &|| {
        if thread::current().id() != lead {
            *lock(&has_arrived) = true;
            arrival.notify_one();
            on_helper();
        // The first two are the whole board and the root, before any helper is started.
        } else if cases.fetch_add(1, Relaxed) == 2 {
            let patience = Duration::from_secs(600);
            drop(arrival.wait_timeout_while(lock(&has_arrived), patience, |has| !*has));
        }
    };
    let on_copy = &|| {};
    let score = search(2, Spy { on_copy, on_case });
    assert!(*lock(&has_arrived));
    score
}

#[test]
fn a_case_handed_to_another_thread_is_searched_there() {
    assert_eq!(search_with_helper(|| {}), OPTIMUM_OF_997);
}

#[test]
fn a_panic_on_a_helper_reaches_the_caller_with_its_own_payload() {
    let panic = catch_unwind(|| search_with_helper(|| panic_any(7_u8)));
    assert_eq!(panic.unwrap_err().downcast_ref(), Some(&7_u8));
}

#[test]
fn threads_are_capped_as_in_every_solver() {
    let threads = Mutex::new(HashSet::<ThreadId>::new());
    let on_copy = &|| _ = lock(&threads).insert(thread::current().id());
    let on_case = &|| {};
    assert_eq!(search(300, Spy { on_copy, on_case }), OPTIMUM_OF_997);
    assert!((2..=256).contains(&lock(&threads).len()));
}

#[test]
fn the_callback_of_the_limits_is_told_the_score_and_the_bound() {
    let (sender, reports) = channel();
    let limits = Limits::new().on_progress(move |progress| sender.send(progress).unwrap());
    let (solver, start) = (Solver::new().limits(limits), Position::new(997).unwrap());
    let attempt = Attempt::start(&solver, &start).unwrap();
    // This spares the test most of the nodes before the first report.
    attempt.control.meter.charge(65_000);
    attempt.solve(Aim::Optimum, Previous::Nothing).unwrap();
    let [report] = reports.try_iter().collect::<Vec<_>>()[..] else {
        panic!("there is one report in each 65,536 nodes");
    };
    let bounds = report.bounds();
    assert!((65_536..65_600).contains(&report.nodes()));
    assert!(bounds.contains(OPTIMUM_OF_997) && bounds.upper() - bounds.lower() < 1000);
}
