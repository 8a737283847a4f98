//! A stopped query, asked again, finishes in about the work of one unbroken call.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use perfect_play::boxes::{ThreeBoxes, Triple};
use perfect_play::{Bounds, Error, Game, Limits, Moves, Puzzle, Score, Solver, Step, Verdict};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::forgetful::{Kind, Map};
use crate::games::{Graph, Object, Take, TakeUpTo};
use crate::random::{LARGE, SMALL, game_with_hooks, setup};
use crate::support::{Dice, seeded};
use crate::textbook::{AsGame, Textbook};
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
#[ignore = "slow"]
fn a_line_of_half_a_million_moves_is_found_ten_milliseconds_at_a_time() {
    let mut solver = Solver::new(Take(&[1, 2, 3])).time_limit(Duration::from_millis(10));
    let line = until_done(|| solver.best_line(&1_000_001));
    assert_eq!((line.len(), line.iter().sum()), (500_001, 1_000_001));
}

#[test]
fn many_moves_are_valued_a_few_at_a_time() {
    let game: Object<u64, u64> = &TakeUpTo {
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

/// Asks `new`'s solver in one call, and another in calls of a thousand nodes.
#[track_caller]
fn takes_at_most_twice_the_nodes<S, T: PartialEq + std::fmt::Debug>(
    new: impl Fn(u64) -> S,
    ask: impl Fn(&mut S) -> Result<T, Error>,
    nodes: impl Fn(&S) -> u64,
) -> u64 {
    let (mut whole, mut broken) = (new(u64::MAX - 1), new(1000));
    let answer = ask(&mut whole).unwrap();
    let calls = 2 * nodes(&whole) / 1000 + 1;
    assert_eq!(
        (0..calls).find_map(|_| ask(&mut broken).ok()),
        Some(answer),
        "{calls} calls"
    );
    assert!(nodes(&broken) <= 2 * nodes(&whole));
    nodes(&whole)
}

#[test]
fn calls_of_a_thousand_nodes_take_at_most_twice_those_of_one_call() {
    type Ask = fn(&mut Solver<Graph>) -> Result<String, Error>;
    let of_any_game: [Ask; 4] = [
        |solver| Ok(format!("{:?}", solver.best_move(&0)?.is_some())),
        |solver| Ok(format!("{:?}", solver.winning_move(&0)?.is_some())),
        |solver| match solver.best_line(&0) {
            Err(Error::Cycle) => Ok(String::new()),
            line => line.map(|_| String::new()),
        },
        |solver| match solver.suggest(&0)? {
            Some(it) if !it.is_proved() => Err(Error::Inconsistent),
            _ => Ok(String::new()),
        },
    ];
    let of_values: [Ask; 2] = [
        |solver| Ok(format!("{:?}", solver.value(&0)?)),
        |solver| Ok(format!("{:?}", solver.move_values(&0)?)),
    ];
    let of_verdicts: [Ask; 3] = [
        |solver| Ok(format!("{:?}", solver.verdict(&0)?)),
        |solver| Ok(format!("{:?}", solver.wins_within(&0, 40)?)),
        |solver| Ok(format!("{:?}", solver.fastest_move(&0)?)),
    ];
    let (mut dice, mut long) = (Dice(6), 0);
    for number in 0..36 {
        let kind = [Kind::Ends, Kind::Loops, Kind::Puzzle][number % 3];
        let game = Map::new(&mut dice, kind, 3000).mirrored(1 + number % 2);
        let mut nodes = Vec::new();
        if kind == Kind::Puzzle {
            let new = |nodes| Puzzle::shortest(game.clone()).node_limit(nodes);
            let spent = |puzzle: &Puzzle<Graph>| puzzle.statistics().nodes();
            nodes.push(takes_at_most_twice_the_nodes(new, |it| it.solve(&0), spent));
            nodes.push(takes_at_most_twice_the_nodes(
                new,
                |it| it.count_routes(&0),
                spent,
            ));
        } else {
            let new = |nodes| {
                let solver = Solver::new(game.clone()).node_limit(nodes);
                if number % 4 < 2 {
                    solver
                } else {
                    solver.learn_order()
                }
            };
            let own = if kind == Kind::Ends {
                &of_values[..]
            } else {
                &of_verdicts
            };
            for (place, ask) in own.iter().chain(&of_any_game).enumerate() {
                println!("game {number}, question {place}");
                nodes.push(takes_at_most_twice_the_nodes(new, ask, |it| {
                    it.statistics().nodes()
                }));
            }
        }
        long += nodes.iter().filter(|&&nodes| nodes > 5000).count();
    }
    assert!(long > 30, "{long}");
}

/// Seven dials of 16 places, each to be turned from 3 to 0.
#[derive(Clone, Copy)]
struct Dials;

impl Textbook for Dials {
    type State = u32;

    fn start(self) -> u32 {
        0x333_3333
    }
    fn is_solved(self, &dials: &u32) -> bool {
        dials == 0
    }
    fn next(self, dials: u32) -> impl Iterator<Item = (u32, u32)> {
        let turned =
            move |at: u32, by: u32| dials & !(15 << at) | (((dials >> at) + by) % 16) << at;
        (0..7).flat_map(move |dial| [1, 15].map(|by| (turned(4 * dial, by), 1)))
    }
}

#[test]
fn counting_routes_goes_on_with_its_measure_of_waste() {
    let turns = |dials: &u32| {
        (0..7)
            .map(|dial| u64::from(dials >> (4 * dial) & 15))
            .map(|at| at.min(16 - at))
            .sum()
    };
    let new = |nodes| {
        Puzzle::shortest(AsGame(Dials))
            .guided_by(turns)
            .node_limit(nodes)
    };
    takes_at_most_twice_the_nodes(
        new,
        |it| it.count_routes(&Dials.start()),
        |it| it.statistics().nodes(),
    );
}

#[test]
fn a_panic_at_any_call_of_a_verdict_loses_nothing() {
    let hops = |&at: &usize| match at {
        20 => Vec::new(),
        _ => [at + 1, at / 2, 0].map(Step::again).to_vec(),
    };
    let game = Graph::unfolded(0, hops, |_| 1, |&at| at);
    let (calls, fatal) = (Cell::new(0), Cell::new(u64::MAX));
    let on_call = || {
        if calls.replace(calls.get() + 1) == fatal.get() {
            panic_quietly()
        }
    };
    let new = || {
        calls.set(0);
        Solver::new(Watched {
            game: game.clone(),
            on_call: &on_call as &dyn Fn(),
        })
    };
    assert_eq!(new().verdict(&0), Ok(Verdict::Win(20)));
    let all = calls.get();
    for call in all.saturating_sub(300)..all {
        fatal.set(call);
        let mut solver = new();
        assert!(catch_unwind(AssertUnwindSafe(|| solver.verdict(&0))).is_err());
        assert_eq!(solver.verdict(&0), Ok(Verdict::Win(20)), "call {call}");
    }
}

thread_local!(static CLONES_LEFT: Cell<u64> = const { Cell::new(u64::MAX) });

#[derive(PartialEq, Eq, Hash)]
struct Brittle(u32);

impl Clone for Brittle {
    fn clone(&self) -> Self {
        if CLONES_LEFT.replace(CLONES_LEFT.get().wrapping_sub(1)) == 0 {
            panic_quietly()
        }
        Self(self.0)
    }
}

struct BrittleHeap;

impl Game for BrittleHeap {
    type State = Brittle;
    type Move = u32;
    type Key = u32;

    fn moves(&self, heap: &Brittle, out: &mut Moves<'_, u32>) {
        out.extend(1..=heap.0.min(2));
    }
    fn play(&self, heap: &Brittle, taken: &u32) -> Step<Brittle> {
        Step::opponent(Brittle(heap.0 - taken))
    }
    fn final_score(&self, _: &Brittle) -> Score {
        -1
    }
    fn key(&self, heap: &Brittle) -> u32 {
        heap.0
    }
}

#[test]
fn a_line_goes_on_after_a_panic_in_the_clone_of_a_state() {
    let line = Solver::new(BrittleHeap).best_line(&Brittle(10)).unwrap();
    let clones = u64::MAX - CLONES_LEFT.get();
    assert!(clones > 10);
    for clone in 0..clones {
        let mut solver = Solver::new(BrittleHeap);
        CLONES_LEFT.set(clone);
        assert!(catch_unwind(AssertUnwindSafe(|| solver.best_line(&Brittle(10)))).is_err());
        assert_eq!(solver.best_line(&Brittle(10)).as_ref(), Ok(&line));
    }
}

#[test]
fn a_game_that_loops_gets_its_move_one_node_at_a_time() {
    let mut dice = Dice(11);
    for _ in 0..30 {
        let game = Map::new(&mut dice, Kind::Loops, 30).mirrored(1);
        let expected = Solver::new(game.clone()).winning_move(&0).unwrap();
        let mut solver = Solver::new(game).node_limit(1);
        let found = until_done(|| solver.winning_move(&0));
        assert_eq!(found.is_some(), expected.is_some());
    }
}
