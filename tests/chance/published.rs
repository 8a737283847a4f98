//! Games whose values are known.

use perfect_play::{ChanceGame, Limits, Odds};

use crate::dice::{AgainstTwenty, Pig, Tiles, Ur};
use crate::games::{Toy, assert_holds, go, toss};

#[track_caller]
fn assert_solved<G: ChanceGame>(game: G, start: G::State, states: usize, value: f64, error: f64) {
    let odds = Odds::new(game, &start, &Limits::new()).unwrap();
    assert_holds(odds.value(&start).unwrap(), value, error);
    assert_eq!(
        (odds.iter().len(), odds.statistics().table_entries()),
        (states, states)
    );
}

#[test]
fn pig() {
    assert_solved(Pig(10), [0; 3], 423, 2.0 * 0.709424322598 - 1.0, 1e-12);
}

#[test]
#[ignore = "slow"]
fn pig_to_a_hundred() {
    // Todd Neller and Clifton Presser give 0.5306.
    assert_solved(Pig(100), [0; 3], 490_248, 2.0 * 0.530592725274 - 1.0, 1e-12);
}

#[test]
#[ignore = "slow"]
fn the_best_reply_to_holding_at_twenty() {
    // From Storm, in its sound mode.
    let odds = Odds::new(AgainstTwenty(100), &([0; 3], false), &Limits::new()).unwrap();
    assert_holds(odds.iter().next().unwrap().1, 0.5873675, 5e-7);
}

#[test]
fn pig_alone_where_each_turn_costs() {
    let moves = |at: i64| {
        let (score, risked) = (at / 1000, at % 1000);
        let mut roll = Vec::from_iter((2..=6).map(|pips| (1, at + pips, 0)));
        roll.push((1, 1000 * score, -1));
        let moves = [go(1000 * (score + risked), -1), toss(&roll)];
        Vec::from_iter(moves.into_iter().filter(|_| score + risked < 100))
    };
    assert_solved(Toy::new(moves, |_| -1), 0, 5445, -12.545232352, 5e-10);
}

#[test]
fn the_royal_game_of_ur() {
    assert_solved(
        Ur(2),
        Ur(2).start(),
        62_480,
        2.0 * 0.5185729075 - 1.0,
        1e-10,
    );
}

#[test]
fn small_boards_of_2048() {
    assert_solved(Tiles(2, 2), 0, 179, 66.9641494571, 5e-11);
    assert_solved(Tiles(2, 3), 0, 21_757, 480.258271776, 5e-10);
}

pub fn shut_the_box() -> Toy {
    // A state has a bit for each tile that is shut, and from bit 9 the roll, once it is made.
    let moves = |at: i64| {
        let (shut, roll) = (at % 512, at / 512);
        let pips = |set: i64| {
            (1..=9)
                .filter(|tile| set >> (tile - 1) & 1 == 1)
                .sum::<i64>()
        };
        let rolls = Vec::from_iter(
            (2..=12).map(|sum: i64| (6 - sum.abs_diff(7) as u32, shut + 512 * sum, 0)),
        );
        match roll {
            0 => Vec::from_iter((shut != 511).then(|| toss(&rolls))),
            _ => (1..512)
                .filter(|&set| set & shut == 0 && pips(set) == roll)
                .map(|set| go(shut | set, 0))
                .collect(),
        }
    };
    Toy::new(moves, |at| (at == 511).into())
}

#[test]
fn shutting_the_box() {
    let value = shut_the_box().value();
    assert_holds(value, 466_473_281.0 / 6_530_347_008.0, 0.0);
}

#[test]
fn a_fair_walk_ends_where_and_when_it_should() {
    let walk = |cost| {
        move |at: i64| {
            Vec::from_iter(
                (-300 < at && at < 700).then(|| toss(&[(1, at - 1, cost), (1, at + 1, cost)])),
            )
        }
    };
    assert_holds(Toy::new(walk(0), |at| (at > 0).into()).value(), 0.3, 0.0);
    assert_holds(Toy::new(walk(-1), |_| 0).value(), -300.0 * 700.0, 0.0);
}

#[test]
fn a_walk_on_a_square_is_as_likely_to_leave_by_each_side() {
    let split = |at: i64| [(at + 50).div_euclid(100), (at + 50).rem_euclid(100) - 50];
    let steps = move |at: i64| {
        let is_inside = split(at).iter().all(|it| it.abs() < 16);
        Vec::from_iter(is_inside.then(|| toss(&[1, -1, 100, -100].map(|by| (1, at + by, 0)))))
    };
    assert_holds(
        Toy::new(steps, move |at| (split(at)[0] == 16).into()).value(),
        0.25,
        0.0,
    );
}

#[test]
fn collecting_coupons_takes_a_harmonic_sum() {
    let draw = |have: i64| {
        Vec::from_iter(
            (have < 5000)
                .then(|| toss(&[(have as u32, have, 1), (5000 - have as u32, have + 1, 1)])),
        )
    };
    let draws = (1..=5000).rev().map(|left| 5000.0 / f64::from(left)).sum();
    assert_holds(Toy::new(draw, |_| 0).value(), draws, 1e-9);
}
