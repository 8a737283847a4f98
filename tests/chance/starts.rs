//! Several starts.

use perfect_play::{ChanceCause, Error, Limits, Odds};

use crate::games::{Toy, assert_holds, go};

#[test]
fn each_start_has_the_value_that_it_has_alone() {
    for seed in 0..100 {
        let game = Toy::random(seed, 30).without_gains();
        let odds = Odds::from_starts(&game, [7, 29, 7, 31, 0], &Limits::new()).unwrap();
        assert!(
            odds.iter()
                .map(|(&state, _)| state)
                .take(4)
                .eq([7, 29, 31, 0])
        );
        for start in [7, 29, 31, 0] {
            for (state, value) in Odds::new(&game, &start, &Limits::new()).unwrap().iter() {
                assert_holds(odds.value(state).unwrap(), value.lower(), 1e-8);
            }
        }
    }
}

#[test]
fn a_fault_says_from_which_start_it_is_reached() {
    for (bad, cause) in [
        (go(2, -1), ChanceCause::EndlessScoring),
        (vec![], ChanceCause::NoResult { number: 0 }),
    ] {
        let (game, starts) = (
            Toy::listed(vec![vec![go(9, 1)], vec![go(2, 0)], vec![bad]]),
            [0, 0, 1],
        );
        let Err(Error::Chance(fault)) = Odds::from_starts(&game, starts, &Limits::new()) else {
            panic!("{cause}")
        };
        assert_eq!((fault.cause(), fault.start()), (cause, 2));
        assert_eq!(fault.state(&game, &starts[2]), Some(2));
        assert!(fault.to_string().starts_with("from start 2, at the state"));
    }
}

#[test]
fn there_may_be_no_start_but_not_endlessly_many() {
    let (game, limits) = (Toy::listed(vec![]), Limits::new().table_bytes(1 << 20));
    assert_eq!(
        Odds::from_starts(&game, [0; 0], &limits)
            .unwrap()
            .iter()
            .len(),
        0
    );
    assert!(matches!(
        Odds::from_starts(&game, 0.., &limits),
        Err(Error::TooLarge { .. })
    ));
}
