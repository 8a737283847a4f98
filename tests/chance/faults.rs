//! Bad games, and limits.

use std::rc::Rc;
use std::sync::{Arc, Mutex};

use perfect_play::{Cancel, ChanceCause, Error, Limits, Odds, Phase, Score, Step, Stop, proof};

use crate::dice::{Pig, Slippery};
use crate::games::{Results, Toy, assert_holds, go, toss};

/// A game whose state 2, which is two moves from the start, has these moves.
fn beyond(moves: Vec<Results>, next: Vec<Results>) -> Toy {
    let first = toss(&[(1, 9, 0), (1, 1, 0)]);
    Toy::listed(vec![vec![first], vec![go(2, 0)], moves, next])
}

#[track_caller]
fn assert_fault(game: Toy, state: i64, cause: ChanceCause) {
    let Err(Error::Chance(fault)) = game.solve() else {
        panic!("{:?}", game.solve())
    };
    assert_eq!(
        (fault.state(&game, &0), fault.cause()),
        (Some(state), cause)
    );
    assert!(fault.to_string().ends_with(&cause.to_string()));
}

#[test]
fn a_move_needs_a_result_with_a_weight() {
    for results in [vec![], toss(&[(0, 9, 0)])] {
        let game = beyond(vec![go(9, 0), results], vec![]);
        assert!(
            game.solve()
                .unwrap_err()
                .to_string()
                .contains("move 0 with result 1, move 0 with result 0, move 1 has no")
        );
        assert_fault(game, 2, ChanceCause::NoResult { number: 1 });
    }
}

#[test]
fn an_overflow_is_named() {
    for score in [Score::MAX, Score::MIN, 1 << 61] {
        assert_fault(beyond(vec![go(9, score)], vec![]), 2, ChanceCause::Overflow);
        assert_fault(
            Toy::new(|_| vec![], move |_| score),
            0,
            ChanceCause::Overflow,
        );
    }
    for large in [3 << 59, -3 << 59] {
        assert_fault(
            beyond(vec![go(3, large)], vec![go(9, large)]),
            2,
            ChanceCause::Overflow,
        );
        assert_fault(
            beyond(vec![toss(&[(9, 2, large), (1, 9, 0)])], vec![]),
            2,
            ChanceCause::Overflow,
        );
    }
}

#[test]
fn a_value_that_is_unbounded_or_undefined_is_named() {
    for (moves, next) in [
        (vec![go(9, 0), go(2, 1)], vec![]),
        (vec![go(2, -1)], vec![]),
        (
            vec![toss(&[(1_000_000, 2, 0), (1, 2, 1)]), go(9, 1000)],
            vec![],
        ),
        (vec![go(3, 1)], vec![go(2, -1)]),
        (vec![toss(&[(1, 2, 1), (1, 2, -1)])], vec![]),
        (vec![vec![(1, Step::opponent(2).scoring(1))]], vec![]),
    ] {
        assert_fault(beyond(moves, next), 2, ChanceCause::EndlessScoring);
    }
}

#[test]
fn an_overflow_is_not_taken_for_endless_scoring() {
    for large in [3 << 59, -3 << 59] {
        let repeats = toss(&[(9, 2, large), (1, 9, 0)]);
        for (moves, next) in [
            (vec![go(2, -1), repeats.clone()], vec![]),
            (vec![go(3, large)], vec![go(2, -large.abs()), go(9, large)]),
            (
                vec![toss(&[(1, 3, large), (1, 9, large)])],
                vec![go(2, large)],
            ),
        ] {
            let Err(Error::Chance(fault)) = beyond(moves, next).solve() else {
                panic!("{large}")
            };
            assert_eq!(fault.cause(), ChanceCause::Overflow);
        }
    }
}

#[test]
fn a_trap_that_best_play_avoids_spoils_nothing_else() {
    let slippery = |at: i64| toss(&[(1, at + 1, 0), (1, 1, 0), (u32::from(at == 100), -2, 0)]);
    let traps: [Rc<dyn Fn(i64) -> Vec<Results>>; 6] = [
        Rc::new(|at| vec![go(at, -1)]),
        Rc::new(|at| vec![toss(&[(1_000_000, at, 0), (1, at, -1)])]),
        Rc::new(|at| vec![go(3 - at, 3 - 2 * at)]),
        Rc::new(|at| vec![go(if at == 1 { 2 } else { -2 }, -3 << 59)]),
        Rc::new(|at| vec![toss(&[(1, at % 900 + 1, -2), (1, at * 7 % 900 + 1, 1)])]),
        Rc::new(move |at| vec![if at <= 100 { slippery(at) } else { go(-2, 5) }]),
    ];
    for (number, trap) in traps.into_iter().enumerate() {
        let moves = move |at| match at {
            0 => vec![go(1, 0), go(-1, 9)],
            1.. => trap(at),
            _ => vec![],
        };
        let game = Toy::new(moves, |_| 0);
        let odds = game.solve().unwrap();
        let value = odds.value(&0).unwrap();
        assert_eq!((value.lower(), value.upper()), (9.0, 9.0), "{number}");
        assert_eq!(
            (odds.best_move(&0), odds.value(&1)),
            (Some(1), None),
            "{number}"
        );
        assert!(odds.move_values(&0).unwrap()[0].1.upper() < 9.0);
        assert!(
            odds.iter().all(|(&state, _)| state != 1) && odds.iter().count() == odds.iter().len()
        );
        let mut file = Vec::new();
        proof::write_odds(&odds, &0, &mut file).unwrap();
        assert_holds(
            proof::check_odds(&game, &0, &file[..]).unwrap().value(),
            9.0,
            0.0,
        );
        assert!(matches!(
            Odds::new(game, &1, &Limits::new()),
            Err(Error::Chance(_))
        ));
    }
}

#[test]
fn a_pit_is_worth_less_than_any_number() {
    let odds = Toy::listed(vec![vec![go(2, 9), go(1, 0)], vec![go(1, -1)]])
        .solve()
        .unwrap();
    let pit = odds.move_values(&0).unwrap()[1].1;
    assert_eq!(pit.lower(), f64::NEG_INFINITY);
    assert_eq!(format!("{pit:.0}"), "-inf to -2305843009213693951");
    assert!(matches!(
        proof::write_odds(&odds, &1, Vec::new()),
        Err(proof::Error::Unreached)
    ));
}

#[test]
fn a_fair_bet_that_may_go_on_for_ever_has_no_value_though_a_proof_bounds_its_limit() {
    let game = Toy::listed(vec![vec![toss(&[(1, 0, 1), (1, 0, -1)]), go(1, 0)]]);
    let text = "perfect-play proof 3\nodds 0 0\nposition 0\nplay 1\nnew 0\nposition 1\n\
                if 0\nsame 1\nsame 1\nif 1\nnew 0\nposition 2\nposition 3\nend\n";
    assert!(proof::check_odds(&game, &0, text.as_bytes()).is_ok());
    assert_fault(game, 0, ChanceCause::EndlessScoring);
}

#[test]
fn an_interval_that_is_too_wide_is_told_with_its_digits() {
    let moves = |at: i64| {
        Vec::from_iter(
            (0..10)
                .contains(&at)
                .then(|| toss(&[(1, at + 1, 0), (999, -1, 0)])),
        )
    };
    let game = Toy::new(moves, |at| (at == 10).into());
    let error = Odds::with_width(game, &0, 1e-20, &Limits::new())
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("from 0.0009999999999999998 to 0.0010000000000000002"),
        "{error}"
    );
}

#[test]
fn a_width_must_be_a_number_and_not_negative() {
    let solve =
        |width| Odds::with_width(Toy::listed(vec![vec![go(1, 3)]]), &0, width, &Limits::new());
    for width in [-1e-9, f64::NAN, f64::NEG_INFINITY] {
        assert_eq!(solve(width).unwrap_err(), Error::BadWidth);
    }
    for width in [0.0, f64::INFINITY] {
        assert_holds(solve(width).unwrap().value(&0).unwrap(), 3.0, 0.0);
    }
}

#[test]
fn a_key_that_forgets_something_is_caught() {
    // The state is a score, and 100 more for each roll that has been made.
    let rolls =
        |at: i64| Vec::from_iter((at < 400).then(|| toss(&[(1, at + 101, 0), (1, at + 102, 0)])));
    for key in [|at| at % 100, |at| at / 100] {
        let game = Toy {
            key,
            ..Toy::new(rolls, |at| at % 100)
        };
        assert_eq!(game.solve().unwrap_err(), Error::KeyHidesValue);
    }
}

#[test]
fn every_phase_stops_at_a_limit() {
    let nodes = Odds::new(Slippery(20), &0, &Limits::new())
        .unwrap()
        .statistics()
        .nodes();
    for limit in (0..nodes).step_by(nodes as usize / 50) {
        let stopped = Odds::new(Slippery(20), &0, &Limits::new().node_limit(limit));
        assert!(
            matches!(stopped, Err(Error::Stopped { .. })),
            "{limit} of {nodes}"
        );
    }
    let cancel = Cancel::new();
    cancel.cancel();
    let stopped = Odds::new(Pig(10), &[0; 3], &Limits::new().cancel_with(cancel));
    assert!(matches!(
        stopped,
        Err(Error::Stopped {
            reason: Stop::Cancelled,
            ..
        })
    ));
}

#[test]
fn a_game_that_does_not_fit_says_so() {
    let endless = Toy::new(|at| vec![go(at + 1, 0)], |_| 0);
    let wide = Toy::new(|_| vec![vec![(1, Step::again(0)); 100_000]], |_| 0);
    for game in [endless, wide] {
        for limits in [
            Limits::new().table_bytes(1 << 20),
            Limits::new().size_limit(1000),
        ] {
            assert!(matches!(
                Odds::new(game.clone(), &0, &limits),
                Err(Error::TooLarge { .. })
            ));
        }
    }
}

#[test]
fn progress_tells_of_each_phase() {
    let phases = Arc::new(Mutex::new(Vec::new()));
    let heard = phases.clone();
    let limits =
        Limits::new().on_progress(move |progress| heard.lock().unwrap().push(progress.phase()));
    let odds = Odds::new(Pig(50), &[0; 3], &limits).unwrap();
    let phases = phases.lock().unwrap();
    assert!(matches!(
        phases[..],
        [
            Phase::Listing { .. },
            ..,
            Phase::Narrowing { found, .. }
        ] if found == odds.iter().len() as u64
    ));
}

#[test]
fn a_state_that_cannot_be_reached_has_no_answer() {
    let odds = Odds::new(Pig(10), &[0; 3], &Limits::new()).unwrap();
    assert_eq!(
        (
            odds.value(&[1, 0, 0]),
            odds.best_move(&[1, 0, 0]),
            odds.move_values(&[1, 0, 0])
        ),
        (None, None, None)
    );
    assert_eq!(
        (odds.best_move(&[0, 0, 10]), odds.move_values(&[0, 0, 10])),
        (None, Some(vec![]))
    );
}

#[test]
fn what_was_held_counts_the_states_and_the_results_in_every_phase() {
    let game = Toy::new(
        |at| Vec::from_iter((at < 20_000).then(|| toss(&[(1, at + 1, 0); 9]))),
        |_| 1,
    );
    let held = |bytes: usize| match Odds::new(game.clone(), &0, &Limits::new().table_bytes(bytes)) {
        Err(Error::TooLarge { held, .. }) => Some(held),
        _ => None,
    };
    let held = Vec::from_iter((4..40).map_while(|tenths| held(tenths * 100_000)));
    assert!(
        held.is_sorted() && held[0] < 100_000 && held.last() == Some(&200_001),
        "{held:?}"
    );
}

#[test]
fn whoever_can_score_for_ever_does_not_just_wait() {
    let blunder = vec![(1, Step::opponent(1))];
    let odds = Toy::listed(vec![vec![blunder, go(2, -1)], vec![go(1, 0), go(1, 1)]])
        .solve()
        .unwrap();
    assert_eq!((odds.best_move(&0), odds.best_move(&1)), (Some(1), Some(1)));
}
