//! A wrong key gives an error or the right odds, and a mirror key is never refused.

use perfect_play::{Error, Fault, Limits, Step, audit};

use crate::games::{Results, Toy, assert_holds, toss};

fn is_named_by_an_audit(game: &Toy) -> bool {
    match audit(game, &0, &Limits::new()).unwrap() {
        Some(Fault::Unlike {
            states: [one, other],
        }) => one != other && (game.key)(one) == (game.key)(other),
        _ => false,
    }
}

#[test]
fn a_six_within_five_rolls_is_not_called_certain() {
    let roll = |rolls| {
        Vec::from_iter(
            (0..5)
                .contains(&rolls)
                .then(|| toss(&[(1, -1, 1), (5, rolls + 1, 0)])),
        )
    };
    let game = Toy::new(roll, |_| 0);
    assert_holds(game.value(), 1.0 - (5.0_f64 / 6.0).powi(5), 1e-15);
    assert_eq!(audit(&game, &0, &Limits::new()), Ok(None));
    let forgetful = Toy {
        key: |rolls| rolls.min(0),
        ..game
    };
    assert_eq!(forgetful.solve().unwrap_err(), Error::KeyHidesValue);
    assert!(is_named_by_an_audit(&forgetful));
}

#[test]
fn pig_is_refused_if_its_key_forgets_the_score_of_the_other() {
    // A state is the mover's score, the points at risk and the other's score, in base 100.
    let moves = |state: i64| {
        let [other, risked, mover] = [state / 10_000, state / 100 % 100, state % 100];
        let hand_over = |banked: i64| (1, Step::opponent(banked * 10_000 + other));
        let pips = (2..=6).map(|pips| (1, Step::again(state + 100 * pips)));
        let both: Vec<Results> = vec![
            vec![hand_over(mover + risked)],
            pips.chain([hand_over(mover)]).collect(),
        ];
        if mover + risked < 40 { both } else { vec![] }
    };
    let game = Toy {
        key: |state| state % 10_000,
        ..Toy::new(moves, |_| 1)
    };
    assert_eq!(game.solve().unwrap_err(), Error::KeyHidesValue);
    assert!(is_named_by_an_audit(&game));
}

/// Whether both have the same fault, or agree in every state. `None` if the key is refused.
fn agree(keyed: &Toy) -> Option<bool> {
    let whole = Toy {
        key: |state| state,
        ..keyed.clone()
    };
    Some(match (keyed.solve(), whole.solve()) {
        (Err(Error::KeyHidesValue), _) => return None,
        (Ok(keyed), Ok(whole)) => whole.iter().all(|(state, right)| {
            (keyed.value(state))
                .is_some_and(|it| it.lower() <= right.upper() && right.lower() <= it.upper())
        }),
        (keyed, whole) => keyed.is_err() && whole.is_err(),
    })
}

#[test]
fn no_merge_at_random_gives_wrong_odds_or_a_false_fault() {
    let keys: [fn(i64) -> i64; 3] = [
        |at| at.max(1),
        |at| if at == 5 { 2 } else { at },
        |at| at / 2,
    ];
    let mut refused = 0;
    for seed in 0..1500 {
        let game = Toy {
            key: keys[seed as usize % 3],
            ..Toy::random(seed, 8)
        };
        match agree(&game) {
            Some(agree) => assert!(agree, "game {seed}"),
            None => {
                assert!(is_named_by_an_audit(&game), "game {seed}");
                refused += 1;
            }
        }
    }
    assert!(refused > 300);
}

#[test]
fn no_key_that_merges_mirror_images_is_refused_even_if_it_merges_only_some() {
    let keys: [fn(i64) -> i64; 2] = [|at| at & !1, |at| if at % 4 < 2 { at & !1 } else { at }];
    for seed in 0..600 {
        let game = Toy::random(seed, 8).mirrored(keys[seed as usize % 2]);
        assert_eq!(agree(&game), Some(true), "game {seed}");
        assert_eq!(audit(&game, &0, &Limits::new()), Ok(None));
    }
}
