//! Games on which plain iteration goes wrong.

use perfect_play::{ChanceCause, Error, Limits, Odds, Step};

use crate::dice::Slippery;
use crate::games::{Toy, assert_holds, go, toss};

#[test]
fn a_chain_that_hardly_moves_is_not_taken_for_settled() {
    let solve = |steps, width| {
        Odds::with_width(
            Slippery(steps),
            &0,
            width,
            &Limits::new().node_limit(10_000_000),
        )
    };
    assert_holds(solve(20, 1e-9).unwrap().value(&0).unwrap(), 0.7, 0.0);
    assert_holds(solve(30, 1e-9).unwrap().value(&0).unwrap(), 0.7, 0.0);
    for steps in [40, 50, 100] {
        let Err(Error::Chance(fault)) = solve(steps, 1e-9) else {
            panic!("{steps}")
        };
        let ChanceCause::TooWide { interval } = fault.cause() else {
            panic!("{fault}")
        };
        assert_eq!(fault.state(&Slippery(steps), &0), Some(0));
        assert!(
            (0.0..=0.7).contains(&interval.lower()) && (0.7..=1.0).contains(&interval.upper()),
            "{fault}"
        );
    }
    let value = solve(40, 1e-6).unwrap().value(&0).unwrap();
    assert!(value.lower() <= 0.7 && 0.7 <= value.upper() && value.upper() - value.lower() <= 1e-6);
}

#[test]
fn a_gain_that_comes_before_a_greater_loss_lifts_no_bound() {
    let game = Toy::listed(vec![
        vec![toss(&[(1, 9, 10), (1, 1, 0)]), go(0, 0)],
        vec![go(9, -100)],
    ]);
    let odds = game.solve().unwrap();
    assert_holds(odds.value(&0).unwrap(), 0.0, 0.0);
    assert_eq!(odds.best_move(&0), Some(1));
    let values = odds.move_values(&0).unwrap();
    assert_holds(values[0].1, -45.0, 0.0);
    assert_holds(values[1].1, 0.0, 0.0);
}

#[test]
fn a_gambler_who_may_stake_nothing_plays_on() {
    // The state is the purse, less 25.
    let gambler = |wins: u32, most: i64| {
        let stakes = move |at: i64| {
            let most = (at + 25).min(75 - at).min(most);
            let stake = |stake| toss(&[(wins, at + stake, 0), (10 - wins, at - stake, 0)]);
            (0..=most).filter(|_| most > 0).map(stake).collect()
        };
        Toy::new(stakes, |at| (at == 75).into()).solve().unwrap()
    };
    let timid = (1.0 - (4.0_f64 / 6.0).powi(25)) / (1.0 - (4.0_f64 / 6.0).powi(100));
    for (wins, most, value) in [
        (4, 100, 0.16),
        (5, 100, 0.25),
        (5, 1, 0.25),
        (6, 100, timid),
    ] {
        let odds = gambler(wins, most);
        assert_holds(odds.value(&0).unwrap(), value, 1e-15);
        assert!((-24..75).all(|at| odds.best_move(&at).unwrap() > 0));
    }
}

#[test]
fn costs_are_paid_in_full() {
    // Each try costs 1, and one in a hundred ends the game. Waiting costs too.
    let game = Toy::listed(vec![vec![go(0, -1), toss(&[(99, 0, -1), (1, 1, -1)])]]);
    assert_holds(game.value(), -100.0, 0.0);
    let dear_exit = Toy::listed(vec![vec![go(0, -1), go(1, -1_000_000_000)]]);
    assert_holds(dear_exit.value(), -1e9, 0.0);
}

#[test]
fn the_player_who_is_behind_stalls_if_both_must_agree_to_end() {
    let pass = || vec![(1, Step::opponent(0))];
    assert_holds(Toy::listed(vec![vec![pass(), go(1, -3)]]).value(), 0.0, 0.0);
    assert_holds(Toy::listed(vec![vec![pass(), go(1, 3)]]).value(), 3.0, 0.0);
}

#[test]
fn a_cycle_that_scores_nothing_in_all_can_be_left() {
    let game = Toy::listed(vec![vec![go(1, 1), go(2, 10)], vec![go(0, -1)]]);
    assert_holds(game.value(), 10.0, 0.0);
    assert_eq!(game.solve().unwrap().best_move(&0), Some(1));
}

#[test]
fn large_scores_and_weights_lose_no_digit() {
    let large = 1 << 60;
    let results = [(u32::MAX, 1, large), (u32::MAX, 1, 1 - large), (0, 0, 5)];
    assert_holds(Toy::listed(vec![vec![toss(&results)]]).value(), 0.5, 0.0);
    let results = [(1, 0, 0), (1, 1, large), (1, 1, 1 - large)];
    assert_holds(Toy::listed(vec![vec![toss(&results)]]).value(), 0.5, 0.0);
}

#[test]
fn an_interval_is_shown_rounded_outward() {
    let third = |gain| Toy::listed(vec![vec![toss(&[(1, 1, gain), (2, 1, 0)])]]).value();
    assert_eq!(
        format!("{:.2}, {:.0}", third(1), third(-1)),
        "0.33 to 0.34, -1 to 0"
    );
    assert_eq!(third(-1).to_string(), "-0.333333334 to -0.333333333");
}
