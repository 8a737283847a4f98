//! Outcomes that are sure are exact, however long they take.

use perfect_play::{Interval, Step, proof};

use crate::games::{Results, Toy, assert_holds, go, toss};

#[track_caller]
fn assert_exact(interval: Interval, value: f64) {
    assert_eq!((interval.lower(), interval.upper()), (value, value));
}

/// From state 1, toss until so many heads come in a row, and then go to state -1.
fn run_of_heads(heads: i64, at: i64) -> Vec<Results> {
    let next = if at == heads { -1 } else { at + 1 };
    Vec::from_iter((at > 0).then(|| toss(&[(1, next, 0), (1, 1, 0)])))
}

#[test]
fn tossing_until_heads_scores_exactly_one() {
    let game = Toy::listed(vec![vec![toss(&[(1, 0, 0), (1, 1, 1)])]]);
    let odds = game.solve().unwrap();
    assert_exact(odds.value(&0).unwrap(), 1.0);
    assert_exact(odds.move_values(&0).unwrap()[0].1, 1.0);

    // The format of a proof cannot say so.
    let mut file = Vec::new();
    let proved = proof::write_odds(&odds, &0, &mut file).unwrap();
    assert_eq!(
        proof::check_odds(&game, &0, &file[..]).unwrap().value(),
        proved
    );
    assert_holds(proved, 1.0, 0.0);
}

#[test]
fn any_run_of_heads_comes_in_the_end() {
    for (heads, score) in [(30, 1), (30, -4), (60, 1), (200, 7), (200, -1)] {
        let moves = move |at| {
            if at == 0 {
                vec![go(1, 0)]
            } else {
                run_of_heads(heads, at)
            }
        };
        assert_exact(Toy::new(moves, move |_| score).value(), score as f64);
    }
}

#[test]
fn what_leads_to_a_sure_outcome_is_narrow_too() {
    let first = || vec![toss(&[(1, 1, 0), (1, 0, 0), (2, -2, 0)])];
    let moves = move |at| {
        if at == 0 {
            first()
        } else {
            run_of_heads(100, at)
        }
    };
    assert_holds(
        Toy::new(moves, |at| (at == -1).into()).value(),
        1.0 / 3.0,
        0.0,
    );
}

#[test]
fn the_best_move_makes_sure_where_a_quicker_one_all_but_does() {
    // The short cut loses once in 2^96 times. Waiting never ends.
    let moves = |at: i64| match at {
        0 => vec![go(0, 0), go(-10, 0), go(1, 0)],
        -12..=-10 => vec![toss(&[(u32::MAX, -1, 0), (1, at - 1, 0)])],
        _ => run_of_heads(20, at),
    };
    let odds = Toy::new(moves, |at| (at == -1).into()).solve().unwrap();
    assert_exact(odds.value(&0).unwrap(), 1.0);
    assert_eq!(odds.best_move(&0), Some(2));
    assert!(odds.value(&-10).unwrap().lower() < 1.0);
}

#[test]
fn a_win_is_sure_only_if_the_other_cannot_hold_it_up() {
    let pass = |to| vec![(1, Step::opponent(to))];
    let tries = vec![vec![(1, Step::again(2).scoring(1)), (1, Step::opponent(1))]];
    let forced = Toy::listed(vec![tries.clone(), vec![pass(0)]]);
    assert_exact(forced.value(), 1.0);
    let stalled = Toy::listed(vec![tries, vec![pass(0), go(1, 0)]]);
    assert_holds(stalled.value(), 0.5, 0.0);
    assert_exact(stalled.solve().unwrap().value(&1).unwrap(), 0.0);
}

#[test]
fn a_loan_that_is_sure_to_come_back_is_no_way_to_stall() {
    // Whoever lends again and again is nearly always 100 behind.
    let repaid = toss(&[(99, 1, 0), (1, 0, 100)]);
    let odds = Toy::listed(vec![vec![go(1, -100), go(0, 0)], vec![repaid]])
        .solve()
        .unwrap();
    assert_exact(odds.value(&1).unwrap(), 100.0);
    assert_eq!(odds.best_move(&0), Some(1));
}

#[test]
fn a_worse_gamble_beside_it_leaves_an_outcome_sure() {
    for heads in [5, 40, 100] {
        let moves = move |at| match at {
            0 => vec![go(1, 0)],
            1 => [
                run_of_heads(heads, 1),
                vec![toss(&[(1, -2, 5), (9, -2, 0)])],
            ]
            .concat(),
            _ => run_of_heads(heads, at),
        };
        assert_exact(Toy::new(moves, |at| (at == -1).into()).value(), 1.0);
    }
}

#[test]
fn so_does_a_long_row_of_rooms_that_are_all_but_safe() {
    // Each room has two states. Going on from the last loses.
    let moves = |at: i64| match at {
        0 => vec![go(1, 0)],
        1 => [run_of_heads(40, 1), vec![go(100, 0)]].concat(),
        ..100 => run_of_heads(40, at),
        100..500 if at % 2 == 0 => vec![go(at + 1, 0), toss(&[(1, at + 2, 0), (1, 1, 0)])],
        100..500 => vec![go(at - 1, 0)],
        _ => vec![],
    };
    assert_exact(Toy::new(moves, |at| (at == -1).into()).value(), 1.0);
}
