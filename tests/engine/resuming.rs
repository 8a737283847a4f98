//! A stopped query, asked again, finishes in about the work of one unbroken call.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use perfect_play::boxes::{ThreeBoxes, Triple};
use perfect_play::{Bounds, Error, Game, Limits, Score, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::games::{Take, TakeUpTo};
use crate::random::{LARGE, SMALL, game_with_hooks, setup};
use crate::support::seeded;
use crate::watched::{Watched, panic_quietly};

#[derive(Clone, Copy, Debug)]
enum Question {
    Value,
    AtLeast(Score),
    BestMove,
    WinningMove,
    BestLine,
    MoveValues,
    Suggest,
}

fn question() -> impl Strategy<Value = Question> {
    use Question::*;
    select(vec![
        Value,
        AtLeast(-2),
        BestMove,
        WinningMove,
        BestLine,
        MoveValues,
        Suggest,
    ])
}

/// The answer as text, or `None` if the solver stopped short of it.
fn ask(
    solver: &mut Solver<impl Game<State = usize, Move = usize>>,
    question: Question,
) -> Option<String> {
    fn text(result: Result<impl std::fmt::Debug, Error>) -> Option<String> {
        match result {
            Err(Error::Stopped { .. }) => None,
            _ => Some(format!("{:?}", result.unwrap())),
        }
    }
    match question {
        Question::Value => text(solver.value(&0)),
        Question::AtLeast(threshold) => text(solver.at_least(&0, threshold)),
        Question::BestMove => text(solver.best_move(&0)),
        Question::WinningMove => text(solver.winning_move(&0)),
        Question::BestLine => text(solver.best_line(&0)),
        Question::MoveValues => text(solver.move_values(&0)),
        Question::Suggest => match solver.suggest(&0).unwrap() {
            Some(it) if !it.is_proved() || it.bounds().lower() < it.bounds().upper() => None,
            finished => text(Ok(finished.map(|it| it.bounds()))),
        },
    }
}

fn until_done<T>(mut call: impl FnMut() -> Result<T, Error>) -> T {
    let is_stop = |result: &Result<_, _>| matches!(result, Err(Error::Stopped { .. }));
    let finished = (0..1_000_000)
        .map(|_| call())
        .find(|result| !is_stop(result));
    finished.expect("each call gains ground").unwrap()
}

proptest! {
    #![proptest_config(seeded(800))]

    #[test]
    fn every_query_goes_on_after_a_stop_or_a_panic(
        game in prop_oneof![19 => game_with_hooks(SMALL), 1 => game_with_hooks(LARGE)],
        setup in setup(),
        question in question(),
        slice in select(vec![1, 2, 3, 50, 1 << 40]),
        panics in vec(prop_oneof![0..100u64, 0..10_000u64], 0..6),
    ) {
        let mut whole = setup.solver(game.clone()).node_limit(1 << 40);
        let expected = ask(&mut whole, question);
        // A suggestion's proof may take the moves in another order, when the guess is broken off.
        let (times, spare) = if let Question::Suggest = question { (3, 200) } else { (1, 0) };
        let allowed = times * whole.statistics().nodes() + spare + panics.len() as u64;

        let calls = Cell::new(0);
        let on_call = || if panics.contains(&calls.replace(calls.get() + 1)) { panic_quietly() };
        let mut broken = setup.solver(Watched { game, on_call: &on_call as &dyn Fn() }).node_limit(slice);
        let attempt = |_| catch_unwind(AssertUnwindSafe(|| ask(&mut broken, question))).ok()?;
        prop_assert_eq!((0..=allowed + panics.len() as u64).find_map(attempt), expected);
        prop_assert!(broken.statistics().nodes() <= allowed, "{:?} against {:?}", broken, whole);
    }
}

proptest! {
    #![proptest_config(seeded(15))]

    #[test]
    fn so_does_every_query_on_several_threads(
        game in game_with_hooks(LARGE),
        setup in setup(),
        question in question(),
        threads in select(vec![2, 3, 8]),
    ) {
        let mut whole = setup.solver(game.clone()).node_limit(1 << 40);
        let expected = ask(&mut whole, question);
        let mut broken = setup.team(game, threads).node_limit(2000);
        // At worst the table shares nothing, and each thread does it all.
        let calls = 3 * threads as u64 * (whole.statistics().nodes() / 1000 + 1);
        prop_assert_eq!((0..calls).find_map(|_| ask(&mut broken, question)), expected);
    }
}

#[test]
fn a_line_of_half_a_million_moves_is_found_ten_milliseconds_at_a_time() {
    let mut solver = Solver::new(Take(&[1, 2, 3])).time_limit(Duration::from_millis(10));
    let line = until_done(|| solver.best_line(&1_000_001));
    assert_eq!((line.len(), line.iter().sum()), (500_001, 1_000_001));
}

#[test]
fn many_moves_are_valued_a_few_at_a_time() {
    let game = TakeUpTo {
        most: |heap| heap,
        bounds: |heap| Bounds::exact(if heap == 0 { -1 } else { 1 }),
    };
    let mut solver = Solver::new(game).node_limit(1000);
    assert!(matches!(
        solver.move_values(&100_000),
        Err(Error::Stopped { .. })
    ));
    assert_eq!(until_done(|| solver.move_values(&100_000)).len(), 100_000);
    assert_eq!(until_done(|| solver.best_move(&100_000)), Some(100_000));
    assert!(solver.statistics().nodes() < 200_000);
}

#[test]
fn a_mirror_image_asked_about_after_a_stop_gets_its_own_moves() {
    let [first, mirror] = [(7, 8, 17), (17, 7, 8)].map(|boxes| Triple::new(boxes).unwrap());
    let mut whole = Solver::new(ThreeBoxes);
    let (line, values) = (whole.best_line(&mirror), whole.move_values(&mirror));
    for nodes in (0..300).step_by(7) {
        let mut solver = Solver::new(ThreeBoxes).table_cap(16).node_limit(nodes);
        let mut other = solver.clone();
        _ = (solver.best_line(&first), other.move_values(&first));
        solver.set_limits(Limits::new());
        other.set_limits(Limits::new());
        assert_eq!(solver.best_line(&mirror), line);
        assert_eq!(other.move_values(&mirror), values);
    }
}

#[test]
fn a_search_that_was_too_large_goes_on_under_a_higher_limit() {
    let mut solver = Solver::new(Take(&[1])).limits(Limits::new().size_limit(1500));
    assert!(matches!(
        solver.at_least(&1000, 1),
        Err(Error::TooLarge { limit: 1500, .. })
    ));
    solver.set_limits(Limits::new());
    assert_eq!(solver.at_least(&1000, 1), Ok(false));
    assert_eq!(solver.statistics().nodes(), 1002);
}
