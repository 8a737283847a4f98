//! Several threads give the answers and the errors of one.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use perfect_play::taxman::Deck;
use perfect_play::{Cancel, Error, Limits, ParallelSolver, Score, Solver, Step, Stop};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::games::{Graph, Node, Object, Take, choice, end, node};
use crate::kalah::Kalah;
use crate::random::{LARGE, SMALL, check_entries, check_every_query, game_with_hooks, setup};
use crate::support::seeded;
use crate::watched::{Watched, panic_quietly};

/// Counts calls on other threads than this. Each thread naps now and then, so that they all get
/// a turn even on one core.
fn sharing(by_helpers: &AtomicU64) -> impl Fn() + Clone + Sync {
    let (caller, calls) = (thread::current().id(), Arc::new(AtomicU64::new(1)));
    move || {
        if calls.fetch_add(1, Relaxed).is_multiple_of(2500) {
            thread::sleep(Duration::from_micros(30));
        }
        by_helpers.fetch_add(u64::from(thread::current().id() != caller), Relaxed);
    }
}

#[test]
fn every_query_agrees_with_minimax() {
    for threads in [2, 3, 8] {
        let by_helpers = AtomicU64::new(0);
        let games = prop_oneof![game_with_hooks(SMALL), game_with_hooks(LARGE)];
        let result = TestRunner::new(seeded(20)).run(
            &(games, setup(), -20..20i64),
            |(game, setup, threshold)| {
                let watched: Object<_, _> = &Watched {
                    game: &game,
                    on_call: sharing(&by_helpers),
                };
                let mut solver = setup.team(watched, threads);
                check_every_query(&mut solver, &game, 0, threshold)?;
                prop_assert!(solver.statistics().table_entries() <= setup.cap);
                check_entries(&solver, &game)
            },
        );
        result.unwrap();
        assert!(by_helpers.into_inner() > 10_000);
    }
}

#[test]
fn a_real_game_has_one_line_on_any_number_of_threads() {
    let game = Kalah { width: 4 };
    let line = Solver::new(game).best_line(&game.start(3));
    for threads in [0, 1, 2, 8] {
        assert_eq!(
            ParallelSolver::new(game)
                .threads(threads)
                .best_line(&game.start(3)),
            line
        );
    }
}

/// From state 1, a long search that is worth 0, with many lines to each state.
fn with_long_draw(root: [usize; 3], others: Vec<Node>) -> Graph {
    let first = 2 + others.len();
    let layers =
        (0..6000).map(|layer| choice([1, 2, 3].map(|step| first + (layer + step).min(6000))));
    let head = [choice(root), choice([first])].into_iter().chain(others);
    Graph(head.chain(layers).chain([end(0)]).collect())
}

fn on_each_team<T: PartialEq + std::fmt::Debug>(
    game: &Graph,
    ask: impl Fn(&mut Solver<Object<usize, usize>>) -> T,
    expected: T,
) {
    let by_helpers = AtomicU64::new(0);
    let on_call = &sharing(&by_helpers);
    for threads in [1, 2, 3, 8] {
        let watched: Object<_, _> = &Watched { game, on_call };
        assert_eq!(
            ask(&mut ParallelSolver::new(watched).threads(threads)),
            expected
        );
    }
}

#[test]
fn a_fault_is_reported_if_one_thread_would_meet_it_and_not_otherwise() {
    let overflowing = node([Step::again(3).scoring(Score::MAX - 1)]);
    for (faulty, error) in [(choice([2]), Error::Cycle), (overflowing, Error::Overflow)] {
        // The first move loses, and the second draws after a long search. A helper tries the third.
        let game = with_long_draw([3, 1, 2], vec![faulty, end(9)]);
        on_each_team(&game, |solver| solver.at_least(&0, 0), Ok(true));
        on_each_team(&game, |solver| solver.at_least(&0, 1), Err(error));
    }
}

#[test]
fn an_endless_game_is_too_large_and_a_long_one_has_the_whole_limit() {
    let limits = Limits::new().size_limit(50_000);
    let solver = |game| ParallelSolver::new(game).threads(8).limits(limits.clone());
    assert!(matches!(
        solver(Take(&[-1])).value(&0),
        Err(Error::TooLarge { limit: 50_000, .. })
    ));
    assert_eq!(solver(Take(&[1])).value(&20_000), Ok(-1));
}

#[test]
fn the_limits_are_on_all_threads_together() {
    let deck = Deck::new(1..=100).unwrap();
    let (start, solver) = (deck.start(), ParallelSolver::new(deck).threads(3));
    let (cancel, reports) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
    let cancelling = solver.clone().cancel_with(cancel.clone()).on_progress({
        let reports = Arc::clone(&reports);
        move |_| {
            reports.lock().unwrap().push(thread::current().id());
            cancel.cancel();
        }
    });
    let timed = solver.clone().time_limit(Duration::from_millis(20));
    for (mut solver, expected) in [
        (cancelling, Stop::Cancelled),
        (timed, Stop::TimeLimit),
        (solver.node_limit(50_000), Stop::NodeLimit),
    ] {
        let Err(Error::Stopped { reason, bounds, .. }) = solver.value(&start) else {
            panic!("it stops");
        };
        // The optimum, from OEIS A019312.
        assert!(reason == expected && bounds.contains(3164));
        let nodes = solver.statistics().nodes();
        assert!(expected != Stop::NodeLimit || (49_000..=50_000).contains(&nodes));
    }
    assert_eq!(*reports.lock().unwrap(), [thread::current().id()]);
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_panic_on_any_thread_reaches_the_caller_and_the_search_goes_on(
        threads in select(vec![2, 3, 8]),
        on_helper: bool,
        at in 5000..9000u64,
    ) {
        let (by_helpers, calls, caller) = (AtomicU64::new(0), AtomicU64::new(0), thread::current().id());
        let (game, share, by_others) = (Kalah { width: 4 }, sharing(&by_helpers), AtomicU64::new(0));
        let on_call = || {
            share();
            if (thread::current().id() != caller) == on_helper {
                if calls.fetch_add(1, Relaxed) == at {
                    panic_quietly();
                }
            } else if calls.load(Relaxed) <= at && by_others.fetch_add(1, Relaxed).is_multiple_of(32) {
                // On a busy machine, the others could finish before the panic is due.
                thread::sleep(Duration::from_micros(100));
            }
        };
        let mut solver = ParallelSolver::new(Watched { game, on_call }).threads(threads);
        let panic = catch_unwind(AssertUnwindSafe(|| solver.value(&game.start(3)))).unwrap_err();
        prop_assert_eq!(panic.downcast_ref(), Some(&"the game's own panic"));
        prop_assert!(solver.statistics().table_entries() > 100);
        prop_assert_eq!(solver.value(&game.start(3)), Solver::new(game).value(&game.start(3)));
    }
}
