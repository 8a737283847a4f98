//! Games in which play spreads slowly. Each has a limit on nodes, which value iteration would pass.

use perfect_play::{Interval, Limits, Odds, Step, proof};

use crate::games::{Toy, assert_holds, go, toss};
use crate::slow_mixing::{Solitaire, ice, shared_coin, sheep, shuffle, stakes, walk};
use crate::support::Dice;

#[track_caller]
fn value(game: Solitaire, most_nodes: u64) -> Interval {
    let start = game.start;
    let odds = Odds::new(game, &start, &Limits::new().node_limit(most_nodes)).unwrap();
    assert_eq!(odds.iter().len(), odds.statistics().table_entries());
    odds.value(&start).unwrap()
}

#[test]
fn a_walk_is_as_likely_to_leave_by_each_side() {
    assert_holds(value(walk(1, 20_000), 10_000_000), 0.5, 0.0);
    assert_holds(value(walk(2, 100), 10_000_000), 0.25, 0.0);
    assert_holds(value(walk(3, 16), 10_000_000), 1.0 / 6.0, 0.0);
}

#[test]
fn a_shuffle_comes_back_after_as_many_moves_as_there_are_orders() {
    assert_holds(value(shuffle(7), 10_000_000), 5040.0, 0.0);
}

#[test]
fn the_sheep_of_the_mabinogion() {
    assert_holds(value(sheep(225), 100_000_000), 424.2122945, 5e-8);
}

#[test]
fn the_shared_coin_has_the_value_that_qcomp_gives() {
    let exact = -852_021.0 / 2_097_152.0;
    assert_holds(value(shared_coin(4, 4), 100_000_000), exact, 0.0);
}

#[test]
fn a_gambler_with_the_odds_is_timid_and_not_quite_sure() {
    let value = value(stakes(400), 10_000_000);
    assert_holds(value, 1.0, 0.0);
    assert!(value.lower() < 1.0);
}

#[test]
fn ice_is_crossed_with_holes_or_with_costs() {
    assert_eq!(value(ice(50, 0), 100_000_000).lower(), 1.0);
    // The best steps get on at about half a cell each, and the goal is 98 cells away.
    assert!((-196.0..-180.0).contains(&value(ice(50, 1), 100_000_000).lower()));
}

#[test]
fn a_long_walk_on_which_either_player_may_pass_is_proved() {
    // The state is how far the mover is ahead. Whoever is ahead must toss, as passing would draw.
    let moves = |at: i64| {
        let pass = vec![(1, Step::opponent(-at))];
        let step = [1, -1].map(|by| (1, Step::opponent(-at - by))).to_vec();
        if at.abs() < 3000 {
            vec![pass, step]
        } else {
            vec![]
        }
    };
    let limits = Limits::new().node_limit(30_000_000);
    let odds = Odds::new(Toy::new(moves, i64::signum), &900, &limits).unwrap();
    let mut file = Vec::new();
    proof::write_odds(&odds, &900, &mut file).unwrap();
    assert_holds(
        proof::check_odds(odds.game(), &900, &file[..])
            .unwrap()
            .value(),
        0.3,
        0.0,
    );
}

#[test]
fn rooms_that_are_joined_by_rare_steps_are_told_apart() {
    // Four rooms of 300 states each, in a row between a loss and a win.
    let moves = |at: i64| {
        let (room, spot) = (at / 300, at % 300);
        let inside =
            [spot + 1, 2 * spot, 7 * spot + 3].map(|to| (300_000, 300 * room + to % 300, 0));
        let doors = [(1, at - 300, 0), (1, at + 300, 0)];
        let results = toss(&[&inside[..], &doors].concat());
        Vec::from_iter((1..5).contains(&room).then_some(results))
    };
    let game = Toy::new(
        move |at| {
            if at == -1 {
                vec![go(600, 0)]
            } else {
                moves(at)
            }
        },
        |at| (at >= 1500).into(),
    );
    let odds = Odds::new(game, &-1, &Limits::new().node_limit(30_000_000)).unwrap();
    assert_holds(odds.value(&-1).unwrap(), 0.4, 0.0);
}

#[test]
fn a_frozen_lake_is_solved_though_bad_play_can_all_but_stall() {
    const SIDE: i64 = 24;
    for seed in 0..12 {
        let mut dice = Dice(seed);
        let holes = Vec::from_iter((0..SIDE * SIDE).map(|at| at > 0 && dice.below(10) == 0));
        let moves = move |at: i64| {
            let (x, y) = (at % SIDE, at / SIDE);
            let near = [(x - 1, y), (x, y + 1), (x + 1, y), (x, y - 1)]
                .map(|(x, y)| y.clamp(0, SIDE - 1) * SIDE + x.clamp(0, SIDE - 1));
            let slide = |way: usize| toss(&[3, 0, 1].map(|slip| (1, near[(way + slip) % 4], 0)));
            let is_over = at == SIDE * SIDE - 1 || holes[at as usize];
            (0..4).filter(|_| !is_over).map(slide).collect()
        };
        let solved = Toy::new(moves, |at| (at == SIDE * SIDE - 1).into()).solve();
        assert!(solved.is_ok(), "seed {seed}: {solved:?}");
    }
}
