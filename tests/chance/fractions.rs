//! Exact values.

use perfect_play::{ChanceGame, Error, Limits, Odds, Score, Step};

use crate::dice::{Pig, Slippery};
use crate::games::{Toy, go, toss};
use crate::plain::{self, Exact};
use crate::published::shut_the_box;
use crate::slow_mixing::{Solitaire, shared_coin, shuffle, stakes, walk};

fn fraction<G: ChanceGame>(game: G, start: G::State) -> Result<String, Error> {
    let odds = Odds::new(game, &start, &Limits::new())?;
    Ok(odds.fraction(&start, &Limits::new())?.unwrap().to_string())
}

fn of_solitaire(game: Solitaire) -> String {
    let start = game.start;
    fraction(game, start).unwrap()
}

fn in_lowest_terms(Exact(over, under): Exact) -> String {
    let (mut common, mut rest) = (under, over.rem_euclid(under));
    while rest > 0 {
        (common, rest) = (rest, common % rest);
    }
    match under / common {
        1 => (over / common).to_string(),
        under => format!("{}/{under}", over / common),
    }
}

#[test]
fn fractions_are_the_values_of_the_best_strategies() {
    let (limits, mut compared) = (Limits::new(), 0);
    for seed in 0..1200 {
        let count = 1 + seed as usize % 4;
        let game = Toy::random(seed, count);
        let (Ok(odds), Some(exact)) = (game.solve(), plain::values(&game, count, |_| true)) else {
            continue;
        };
        for (&state, _) in odds.iter().filter(|(state, _)| **state < count as i64) {
            let found = odds.fraction(&state, &limits).unwrap().unwrap();
            assert_eq!(
                found.to_string(),
                in_lowest_terms(exact[state as usize]),
                "seed {seed}"
            );
            compared += 1;
        }
    }
    assert!(compared > 1500, "{compared}");
}

/// Each ending of a random game is put behind a toss of one in 2^96, so no interval tells two moves apart.
#[test]
fn so_they_are_where_the_intervals_are_no_help() {
    const ODDS: u32 = u32::MAX;
    for seed in 0..600 {
        let count = 1 + seed as usize % 4;
        let game = Toy::random(seed, count).without_gains();
        let Exact(over, under) = plain::values(&game, count, |_| true).unwrap()[0];
        let (moves, final_score) = (game.moves.clone(), game.final_score.clone());
        let faint = move |at: i64| match moves(at % 10) {
            _ if at == -2 => vec![vec![(1, Step::opponent(0))]],
            listed if listed.is_empty() && (0..30).contains(&at) => {
                vec![toss(&[(1, at + 10, 0), (ODDS, -1, 0)])]
            }
            listed => listed,
        };
        let faint = Toy::new(
            faint,
            move |at| if at < 0 { 0 } else { final_score(at % 10) },
        );
        for (start, over) in [(0, over), (-2, -over)] {
            let expected = in_lowest_terms(Exact(over, under << 96));
            assert_eq!(fraction(&faint, start), Ok(expected), "seed {seed}");
        }
    }
}

#[test]
fn a_player_goes_back_to_stalling_once_the_other_has_mended_a_choice() {
    // The second player may wait, or let the first pick a tiny loss or a tiny gain. The gain is behind
    // more coins, so its interval is wider, and the first begins by picking the loss.
    let (pass, coin) = (
        |to| vec![(1, Step::opponent(to))],
        |to| toss(&[(1, to, 1), (1, -1, -1)]),
    );
    let moves = move |at: i64| match at {
        0 => vec![pass(1)],
        1 => vec![go(1, 0), pass(2)],
        2 => vec![coin(10), coin(18)],
        18 | 19 => vec![coin(at + 1)],
        10..13 | 20..23 => vec![toss(&[(1, at + 1, 0), (u32::MAX, -1, 0)])],
        _ => vec![],
    };
    let game = Toy::new(moves, |at| Score::from(at == 23) - Score::from(at == 13));
    assert_eq!(fraction(game, 0).unwrap(), "0");
}

#[test]
fn moves_whose_weights_differ_hugely_are_solved_together() {
    let rarely = toss(&[(u32::MAX, 0, 1), (u32::MAX, 1, 0), (1, 2, 0)]);
    let game = Toy::listed(vec![vec![toss(&[(1, 1, 0), (2, 0, 0)])], vec![rarely]]);
    let odds = Odds::with_width(game, &0, 1e-6, &Limits::new()).unwrap();
    assert_eq!(
        odds.fraction(&0, &Limits::new())
            .unwrap()
            .unwrap()
            .to_string(),
        u32::MAX.to_string()
    );
}

#[test]
fn published_fractions() {
    assert_eq!(fraction(shut_the_box(), 0).unwrap(), "466473281/6530347008");
    let (three, two) = (3_i128.pow(50), 2_i128.pow(50));
    assert_eq!(
        of_solitaire(stakes(100)),
        format!("{three}/{}", three + two)
    );
    assert_eq!(of_solitaire(shuffle(5)), "120");
    assert_eq!(of_solitaire(walk(2, 12)), "1/4");
    assert_eq!(fraction(Slippery(25), 0).unwrap(), "7/10");
}

#[test]
#[ignore = "slow"]
fn the_shared_coin_has_the_fraction_that_qcomp_gives() {
    assert_eq!(of_solitaire(shared_coin(4, 4)), "-852021/2097152");
}

#[test]
fn too_many_states_or_digits_are_refused_and_limits_hold() {
    let thirds = |length| {
        Toy::new(
            move |at| {
                Vec::from_iter(
                    (0..length)
                        .contains(&at)
                        .then(|| toss(&[(1, at + 1, 0), (2, -1, 1)])),
                )
            },
            |_| 0,
        )
    };
    assert_eq!(fraction(thirds(2), 0).unwrap(), "8/9");
    assert_eq!(fraction(thirds(2000), 0).unwrap().len(), 2 * 955 + 1);
    assert_eq!(fraction(thirds(2200), 0), Err(Error::FractionTooLarge));

    let long = thirds(300_000).solve().unwrap();
    let refused = long.fraction(&0, &Limits::new().node_limit(410_000));
    assert_eq!(refused, Err(Error::FractionTooLarge));
    let odds = Odds::new(Pig(10), &[0; 3], &Limits::new()).unwrap();
    let stopped = odds.fraction(&[0; 3], &Limits::new().node_limit(50));
    assert!(matches!(stopped, Err(Error::Stopped { .. })));
}

#[test]
fn a_state_with_no_value_has_no_fraction() {
    let lose = vec![(3, Step::opponent(2).scoring(-2)), (2, Step::again(2))];
    let odds = Toy::listed(vec![vec![go(1, 0), lose], vec![go(1, -1)]])
        .solve()
        .unwrap();
    let fraction = |state| {
        odds.fraction(&state, &Limits::new())
            .unwrap()
            .map(|it| format!("{it:?}"))
    };
    assert_eq!([0, 1, 7].map(fraction), [Some("-6/5".into()), None, None]);
}
