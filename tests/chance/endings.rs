//! How best play ends, and how long it takes.

use std::collections::BTreeMap;

use perfect_play::{Endings, Error, Interval, Limits, Odds, Score};

use crate::dice::Slippery;
use crate::expectimax::ending_game;
use crate::games::{Toy, assert_holds, go, toss};
use crate::plain::{Counting, Exact, payoffs};
use crate::slow_mixing::{shuffle, walk};

fn endings(game: &Toy) -> Endings {
    game.solve()
        .unwrap()
        .endings(&0, &Limits::new())
        .unwrap()
        .unwrap()
}

fn ends(interval: Interval) -> [f64; 2] {
    [interval.lower(), interval.upper()]
}

#[track_caller]
fn assert_exactly(interval: Interval, Exact(over, under): Exact) {
    assert_holds(interval, over as f64 / under as f64, 0.0);
}

#[test]
fn chances_and_lengths_are_those_of_the_best_strategies() {
    let (limits, mut endless_games) = (Limits::new(), 0);
    for seed in 0..1000 {
        let count = 1 + seed as usize % 4;
        let game = Toy::random(seed, count).without_gains();
        let odds = Odds::from_starts(&game, 0..count as i64, &limits).unwrap();
        let best = (0..count)
            .map(|at| (3 * odds.best_move(&(at as i64)).unwrap()) << (2 * at))
            .sum();
        let state = seed as usize / 4 % count;
        let payoff = |counting| payoffs(&game, count, best, counting).unwrap()[2 * state];

        let found = odds.endings(&(state as i64), &limits).unwrap().unwrap();
        let mut endless = Exact(1, 1);
        for score in -10..=10 {
            let Exact(over, under) = payoff(Counting::Ending(score));
            assert_exactly(found.chance_of(score), Exact(over, under));
            assert_eq!(
                found.iter().any(|it| it.0 == score),
                over > 0,
                "seed {seed}"
            );
            endless = Exact(endless.0 * under / endless.1 - over, under);
        }
        assert_exactly(found.endless(), endless);
        let length = odds.length(&(state as i64), &limits).unwrap().unwrap();
        match payoff(Counting::Moves) {
            Exact(_, 0) => assert_eq!(ends(length), [f64::INFINITY; 2]),
            moves => assert_exactly(length, moves),
        }
        endless_games += usize::from(endless.0 > 0);
    }
    assert!((100..900).contains(&endless_games), "{endless_games}");
}

/// The chance of each score after so many moves, or `None` if play may still go on scoring.
fn by_playing(odds: &Odds<Toy>, moves: usize) -> Option<BTreeMap<Score, f64>> {
    let (mut going, mut over) = (BTreeMap::from([((0, 1, 0), 1.0)]), BTreeMap::new());
    for _ in 0..moves {
        for ((state, sign, score), chance) in std::mem::take(&mut going) {
            let Some(best) = odds.best_move(&state) else {
                *over
                    .entry(score + sign * (odds.game().final_score)(state))
                    .or_default() += chance;
                continue;
            };
            let results = &(odds.game().moves)(state)[best];
            let total: u32 = results.iter().map(|it| it.0).sum();
            for (weight, step) in results {
                let next = (
                    *step.state(),
                    if step.is_again() { sign } else { -sign },
                    score + sign * step.gain(),
                );
                *going.entry(next).or_default() += chance * f64::from(*weight) / f64::from(total);
            }
        }
    }
    (going.values().sum::<f64>() < 1e-12).then_some(over)
}

#[test]
fn gains_on_the_way_count_toward_each_score() {
    let mut compared = 0;
    for seed in 0..120 {
        let game = if seed % 4 == 0 {
            ending_game(seed, 3)
        } else {
            Toy::random(seed, 3)
        };
        let Ok(odds) = game.solve() else { continue };
        let Some(played) = by_playing(&odds, 60) else {
            continue;
        };
        let found = endings(&game);
        for (score, chance) in played {
            assert_holds(found.chance_of(score), chance, 1e-12);
        }
        assert_eq!(ends(found.endless()), [0.0; 2]);
        let mean: f64 = found
            .iter()
            .map(|(score, chance)| score as f64 * chance.lower())
            .sum();
        assert_holds(odds.value(&0).unwrap(), mean, 1e-7);
        compared += 1;
    }
    assert!(compared > 60, "{compared}");
}

#[test]
fn scores_with_no_end_are_followed_until_the_rest_is_negligible() {
    // Each try costs 1, and one in a thousand succeeds.
    let game = Toy::listed(vec![vec![toss(&[(999, 0, -1), (1, 1, -1)])]]);
    let found = endings(&game);
    for tries in [1, 2, 5000, 1_000_000] {
        assert_holds(
            found.chance_of(-i64::from(tries)),
            0.999_f64.powi(tries - 1) / 1000.0,
            1e-16,
        );
    }
    assert!(found.chance_of(-1_000_000).upper() > 0.0);
    let stopped = game
        .solve()
        .unwrap()
        .endings(&0, &Limits::new().size_limit(2000));
    assert!(matches!(stopped, Err(Error::TooLarge { .. })));
}

#[test]
fn slow_mixing_is_no_cliff() {
    let limits = Limits::new().node_limit(10_000_000);
    let solve = |game: crate::slow_mixing::Solitaire| {
        let start = game.start;
        let odds = Odds::new(game, &start, &limits).unwrap();
        (
            odds.endings(&start, &limits).unwrap().unwrap(),
            odds.length(&start, &limits).unwrap().unwrap(),
        )
    };
    assert_holds(solve(walk(2, 60)).0.chance_of(1), 0.25, 0.0);
    assert_holds(solve(walk(1, 2000)).1, 1e6, 0.0);
    assert_holds(solve(shuffle(4)).1, 24.0, 0.0);
    let odds = Odds::new(Slippery(25), &0, &limits).unwrap();
    assert_holds(
        odds.endings(&0, &limits).unwrap().unwrap().chance_of(1),
        0.7,
        0.0,
    );
}

#[test]
fn what_is_sure_is_exact_and_what_has_no_value_has_no_endings() {
    let until_heads = toss(&[(2, 0, 0), (1, 2, 5)]);
    let game = Toy::listed(vec![vec![until_heads, go(1, 0)], vec![go(1, -1)]]);
    let (odds, limits) = (game.solve().unwrap(), Limits::new());
    assert_eq!(
        Vec::from_iter(
            endings(&game)
                .iter()
                .map(|(score, chance)| (score, ends(chance)))
        ),
        [(5, [1.0; 2])]
    );
    assert_eq!(ends(odds.length(&2, &limits).unwrap().unwrap()), [0.0; 2]);
    for state in [1, 77] {
        assert_eq!(
            (odds.endings(&state, &limits), odds.length(&state, &limits)),
            (Ok(None), Ok(None))
        );
    }
    let stopped = odds.length(&0, &Limits::new().node_limit(1));
    assert!(matches!(stopped, Err(Error::Stopped { .. })));
    let waiting = Toy::listed(vec![vec![go(0, 0)]]).solve().unwrap();
    assert_eq!(
        waiting.length(&0, &limits).unwrap().unwrap().to_string(),
        "inf to inf"
    );
}

#[test]
fn a_rare_jackpot_is_listed_if_no_cycle_scores() {
    let step = |at: i64| {
        toss(&[
            (1, at + 1, 1000 * i64::from(at == 1)),
            (u32::MAX, 9, 0),
            (5, 0, 0),
        ])
    };
    let game = Toy::listed(vec![vec![step(0)], vec![step(1)], vec![go(9, 0)]]);
    assert!(endings(&game).iter().map(|it| it.0).eq([0, 1000]));
}

#[test]
fn mirror_images_break_a_tie_alike_so_that_the_endings_are_those_of_best_move() {
    let coin = |stake| toss(&[(1, 1, stake), (1, 1, -stake)]);
    let odds = Toy::listed(vec![vec![coin(1), coin(2)]])
        .mirrored(|at| at & !1)
        .solve()
        .unwrap();
    assert_eq!(
        [0, 1].map(|image| odds.best_move(&image)),
        [Some(0), Some(1)]
    );
    let found = odds.endings(&1, &Limits::new()).unwrap().unwrap();
    assert!(found.iter().map(|it| it.0).eq([-1, 1]));
}
