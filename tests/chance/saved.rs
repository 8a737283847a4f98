//! Saved odds.

use perfect_play::{Cancel, Limits, Odds, StreamError, proof};

use crate::dice::Pig;
use crate::games::{Toy, assert_holds, go, toss};

const LABEL: &str = "a test";

fn bytes_of(odds: &Odds<Toy>) -> Vec<u8> {
    let mut file = Vec::new();
    odds.save(&mut file, LABEL).unwrap();
    file
}

fn load(game: &Toy, file: &[u8]) -> Result<Odds<Toy>, StreamError> {
    Odds::load(game.clone(), file, LABEL, &Limits::new())
}

/// Wait, toss for `gain` or a cost of 1, or enter a pit.
fn sample_game(gain: i64) -> Toy {
    let tossing = toss(&[(1, 2, gain), (2, 0, -1)]);
    Toy::listed(vec![vec![go(0, 0), tossing, go(1, 0)], vec![go(1, -1)]])
}

#[test]
fn loaded_odds_give_the_same_answers_and_proofs() {
    // Sixty heads in a row are sure to come, but no floor says so.
    let heads = |at| Vec::from_iter((at < 60).then(|| toss(&[(1, at + 1, 0), (1, 0, 0)])));
    let random = (0..400).map(|seed| Toy::random(seed, 1 + seed as usize % 9));
    let mirrored = (0..100).map(|seed| Toy::random(seed, 6).mirrored(|at| at & !1));
    for game in random.chain(mirrored).chain([Toy::new(heads, |_| 1)]) {
        let Ok(odds) = game.solve() else { continue };
        let loaded = load(&game, &bytes_of(&odds)).unwrap();
        assert!(loaded.iter().eq(odds.iter()));
        for state in 0..12 {
            assert_eq!(loaded.move_values(&state), odds.move_values(&state));
            assert_eq!(loaded.best_move(&state), odds.best_move(&state));
        }
        let [one, other] =
            [&odds, &loaded].map(|odds| proof::write_odds(odds, &0, Vec::new()).ok());
        assert_eq!(one, other);
    }
}

#[test]
fn the_first_format_is_still_read() {
    let odds = load(&sample_game(3), include_bytes!("odds-1.saved")).unwrap();
    assert_holds(odds.value(&0).unwrap(), 1.0, 0.0);
    assert_eq!((odds.best_move(&0), odds.value(&1)), (Some(1), None));
}

#[test]
fn a_file_that_is_cut_altered_or_of_other_rules_is_refused() {
    let game = sample_game(3);
    let file = bytes_of(&game.solve().unwrap());
    for place in 0..file.len() {
        let mut altered = file.clone();
        altered[place] ^= 4;
        assert!(load(&game, &altered).is_err());
        assert!(matches!(
            load(&game, &file[..place]),
            Err(StreamError::Truncated)
        ));
    }
    let relabelled = Odds::load(&game, &file[..], "another", &Limits::new());
    assert!(matches!(relabelled, Err(StreamError::WrongLabel { .. })));
    let others = [
        sample_game(2),
        sample_game(4),
        Toy {
            final_score: std::rc::Rc::new(|_| 1),
            ..game.clone()
        },
        Toy {
            key: |at| at.min(1),
            ..game
        },
        Toy::new(|at| vec![go(at + 1, 0)], |_| 0),
        Toy::listed(vec![vec![vec![]]]),
    ];
    for other in others {
        assert!(matches!(
            load(&other, &file),
            Err(StreamError::Mismatch { .. })
        ));
    }
}

#[test]
fn whatever_other_rules_accept_is_true_of_them() {
    let mut accepted = 0;
    for seed in 0..3000 {
        let [game, other] = [seed, seed + 1].map(|seed| Toy::random(seed, 1).without_gains());
        if let Ok(loaded) = load(&other, &bytes_of(&game.solve().unwrap())) {
            assert_holds(loaded.value(&0).unwrap(), other.value().lower(), 1e-8);
            accepted += 1;
        }
    }
    assert!((10..1500).contains(&accepted), "{accepted}");
}

#[test]
fn a_load_keeps_its_limits_and_takes_fewer_nodes_than_solving() {
    let (odds, mut file) = (
        Odds::new(Pig(30), &[0; 3], &Limits::new()).unwrap(),
        Vec::new(),
    );
    odds.save(&mut file, LABEL).unwrap();
    let load = |limits| Odds::load(Pig(30), &file[..], LABEL, &limits);
    assert!(2 * load(Limits::new()).unwrap().statistics().nodes() < odds.statistics().nodes());
    assert!(matches!(
        load(Limits::new().table_bytes(100_000)),
        Err(StreamError::TooLarge { .. })
    ));
    let cancel = Cancel::new();
    cancel.cancel();
    assert!(matches!(
        load(Limits::new().cancel_with(cancel)),
        Err(StreamError::Stopped { .. })
    ));
}

#[test]
fn bounds_on_a_finished_game_are_refused_if_they_are_true_but_not_exact() {
    let until_heads = |at| Vec::from_iter((at == 0).then(|| toss(&[(1, 0, 0), (2, 1, 0)])));
    let file = bytes_of(&Toy::new(until_heads, |_| 1).solve().unwrap());
    let finished = Toy::new(|_| vec![], |_| 1);
    assert!(matches!(
        load(&finished, &file),
        Err(StreamError::Mismatch { .. })
    ));
}
