//! Games so wide or deep that only the limits keep them in check.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use perfect_play::{
    Analysis, Bounds, Cancel, Error, Game, Limits, Moves, ParallelSolver, Score, Solver, Step,
    Stop, audit, perft,
};

use crate::games::{Object, TakeUpTo};
use crate::watched::Watched;

/// How each kind of search ends.
fn endings(game: Object<u64, u64>, start: u64, limits: &Limits) -> Vec<Option<Error>> {
    let solver = || Solver::new(game).limits(limits.clone());
    vec![
        solver().value(&start).err(),
        solver().best_line(&start).err(),
        solver().move_values(&start).err(),
        solver().suggest(&start).err(),
        solver().learn_order().value(&start).err(),
        solver().verdict(&start).err(),
        ParallelSolver::from(solver()).value(&start).err(),
        Analysis::new(game, &start, limits).err(),
        audit(&game, &start, limits).err(),
        perft(&game, &start, 2, limits).err(),
    ]
}

fn all_too_large(endings: &[Option<Error>], limit: usize) -> bool {
    (endings.iter())
        .all(|ending| matches!(ending, Some(Error::TooLarge { limit: met, .. }) if *met == limit))
}

#[test]
fn a_state_with_too_many_moves_is_refused() {
    let limits = Limits::new()
        .node_limit(10)
        .time_limit(Duration::from_secs(60));
    for heap in [1_000_000_000, 1_000_000_000_000_000_000] {
        let endings = endings(&TakeUpTo::new(|heap| heap), heap, &limits);
        assert!(all_too_large(&endings, 2 << 30), "{endings:?}");
    }
}

/// A state whose moves never end, listed by a closure.
#[derive(Clone, Copy)]
struct Endless(fn(&mut Moves<'_, u64>));

impl Game for Endless {
    type State = u64;
    type Move = u64;
    type Key = u64;

    fn moves(&self, _: &u64, out: &mut Moves<'_, u64>) {
        self.0(out);
    }
    fn play(&self, _: &u64, &next: &u64) -> Step<u64> {
        Step::opponent(next)
    }
    fn final_score(&self, _: &u64) -> Score {
        0
    }
    fn key(&self, state: &u64) -> u64 {
        *state
    }
}

#[test]
fn extend_stops_drawing_and_push_stops_storing() {
    for game in [
        Endless(|out| out.extend((0..).filter(|mv| mv % 2 == 0))),
        Endless(|out| (0..5000).for_each(|mv| out.push_ranked(mv, mv as i32))),
        Endless(|out| {
            while !out.is_full() {
                out.push(1);
            }
        }),
    ] {
        let endings = endings(&game, 0, &Limits::new().size_limit(1000));
        assert!(all_too_large(&endings, 1000), "{endings:?}");
    }
}

#[test]
fn memory_follows_the_states_and_not_every_ancestors_moves() {
    // The line from 9,000 has twenty million moves.
    let game: Object<_, _> = &TakeUpTo::new(|heap| heap / 2);
    let mut solver = Solver::new(game).limits(Limits::new().size_limit(20_000));
    assert_eq!(solver.at_least(&9000, 1), Ok(true));
}

/// Lists its moves the other way round each time.
struct Fickle(AtomicBool);

impl Game for Fickle {
    type State = u64;
    type Move = u64;
    type Key = u64;

    fn moves(&self, &heap: &u64, out: &mut Moves<'_, u64>) {
        let flip = heap == 40 && self.0.fetch_not(Relaxed);
        out.extend((1..=heap).map(|amount| if flip { heap + 1 - amount } else { amount }));
    }
    fn play(&self, heap: &u64, amount: &u64) -> Step<u64> {
        Step::opponent(heap - amount)
    }
    fn final_score(&self, _: &u64) -> Score {
        -1
    }
    fn key(&self, heap: &u64) -> u64 {
        *heap
    }
}

#[test]
fn moves_that_come_back_in_another_order_are_noticed() {
    let games = [(); 2].map(|()| Fickle(AtomicBool::new(false)));
    let [mut roomy, tight] = games
        .each_ref()
        .map(|game| Solver::new(game as Object<u64, u64>));
    assert_eq!(roomy.value(&40), Ok(1));
    let mut tight = tight.limits(Limits::new().size_limit(100));
    assert_eq!(tight.value(&40), Err(Error::Inconsistent));
}

const SOLVED_NIM: TakeUpTo = TakeUpTo {
    most: |heap| heap,
    bounds: |heap| Bounds::exact(if heap == 0 { -1 } else { 1 }),
};

/// Cancels at the game's call number `at`, and returns how many more calls `search` made.
fn calls_after_cancelling(
    game: TakeUpTo,
    at: u64,
    search: impl FnOnce(Object<u64, u64>, Limits) -> Option<Error>,
) -> u64 {
    let (cancel, calls) = (Cancel::new(), AtomicU64::new(0));
    let on_call = || {
        if calls.fetch_add(1, Relaxed) == at {
            cancel.cancel();
        }
    };
    let ending = search(
        &Watched { game, on_call },
        Limits::new().cancel_with(cancel.clone()),
    );
    let reason = Stop::Cancelled;
    assert!(
        matches!(ending, Some(Error::Stopped { reason: r, .. }) if r == reason),
        "{ending:?}"
    );
    calls.into_inner() - at
}

#[test]
fn a_cancelled_solver_values_no_move() {
    let calls = calls_after_cancelling(SOLVED_NIM, 0, |game, limits| {
        Solver::new(game)
            .limits(limits)
            .move_values(&10_000_000)
            .err()
    });
    assert!(calls <= 2);
}

#[test]
fn work_that_searches_nothing_still_stops() {
    let heap = &100_000;
    for calls in [
        calls_after_cancelling(SOLVED_NIM, 1000, |game, limits| {
            Solver::new(game).limits(limits).move_values(heap).err()
        }),
        calls_after_cancelling(SOLVED_NIM, 1000, |game, limits| {
            Solver::new(game).limits(limits).best_move(heap).err()
        }),
        calls_after_cancelling(SOLVED_NIM, 1000, |game, limits| {
            let suggestion = Solver::new(game).limits(limits).suggest(heap);
            (!suggestion.unwrap()?.is_proved()).then(|| Stop::Cancelled.into())
        }),
    ] {
        assert!(calls < 2000, "{calls}");
    }
}

#[test]
fn the_clock_is_read_after_each_wide_state() {
    let (game, heap) = (TakeUpTo::new(|heap| heap), &100_000);
    for calls in [
        calls_after_cancelling(game, 20, |game, limits| {
            Solver::new(game).limits(limits).value(heap).err()
        }),
        calls_after_cancelling(game, 0, |game, limits| audit(&game, heap, &limits).err()),
        calls_after_cancelling(game, 20, |game, limits| {
            perft(&game, heap, 2, &limits).err()
        }),
    ] {
        assert!(calls < 10, "{calls}");
    }
}

#[test]
fn every_pass_of_an_analysis_stops() {
    // One state with 10,000 moves, each to a state with none.
    let game = TakeUpTo::new(|heap| if heap == 10_000 { heap } else { 0 });
    for at in [100, 25_000, 35_000] {
        let calls = calls_after_cancelling(game, at, |game, limits| {
            Analysis::new(game, &10_000, &limits).err()
        });
        assert!(calls < 1000, "{calls}");
    }
}

#[test]
fn errors_say_what_to_try_next() {
    let cycle = Error::Cycle.to_string();
    let game: Object<_, _> = &TakeUpTo::new(|heap| heap);
    let mut cramped = Solver::new(game).size_limit(1);
    let too_large = cramped.value(&9).unwrap_err().to_string();
    for call in ["`Solver::verdict`", "`Puzzle`"] {
        assert!(cycle.contains(call) && too_large.contains(call));
    }
    assert!(cycle.contains("write_verdict") && cycle.contains("`audit`"));
    assert!(too_large.contains("size_limit"));
    assert!(
        Error::ScoringMove
            .to_string()
            .contains("`Puzzle::cheapest`")
    );
}
