//! A strategy of the user's own.

use perfect_play::{ChanceCause, Error, Expectimax, Following, Limits, Odds, Player, Turns};

use crate::dice::Pig;
use crate::expectimax::ending_game;
use crate::games::{Toy, assert_holds, go, toss};
use crate::plain::{self, Counting};

fn hold_at_twenty(&[_, _, risked]: &[u16; 3]) -> Option<&'static str> {
    Some(if risked < 20 { "roll" } else { "hold" })
}

#[test]
#[ignore = "slow"]
fn the_best_reply_to_holding_at_twenty_is_found_with_the_rules_of_pig() {
    let second = |(state, player): &_| hold_at_twenty(state).filter(|_| *player == Player::Second);
    let start = ([0; 3], Player::First);
    let odds = Odds::new(
        Following::new(Turns::new(Pig(100)), second),
        &start,
        &Limits::new(),
    );
    let wins = (1.0 + odds.unwrap().value(&start).unwrap().lower()) / 2.0;
    assert!((0.587367..0.587368).contains(&wins), "{wins}");
}

#[test]
fn holding_at_twenty_is_judged_against_itself() {
    // Todd Neller and Clifton Presser give 0.5347.
    let odds = Odds::new(
        Following::new(Pig(100), hold_at_twenty),
        &[0; 3],
        &Limits::new(),
    );
    assert_holds(
        odds.unwrap().value(&[0; 3]).unwrap(),
        2.0 * 0.5347 - 1.0,
        1e-4,
    );
}

#[test]
fn a_strategy_gets_its_payoff_against_a_fixed_one_and_against_the_best_reply() {
    let start = (0, Player::First);
    for seed in 0..300 {
        let (game, choices) = (
            Toy::random(seed, 3).without_gains(),
            seed as usize * 37 % 64,
        );
        let choice = |&(state, player): &(i64, Player)| {
            (choices >> (2 * state + player as i64) & 1) % (game.moves)(state).len()
        };
        let solve = |is_fixed: fn(Player) -> bool| {
            let strategy = |state: &(i64, Player)| is_fixed(state.1).then(|| choice(state));
            let odds = Odds::new(
                Following::new(Turns::new(&game), strategy),
                &start,
                &Limits::new(),
            );
            odds.unwrap().value(&start).unwrap()
        };
        let both = plain::payoffs(&game, 3, choices, Counting::Score).unwrap();
        assert!(both[0].lies_in(solve(|_| true)), "seed {seed}");
        let first = plain::values(&game, 3, |own| own == choices & 0x15).unwrap();
        assert!(
            first[0].lies_in(solve(|player| player == Player::First)),
            "seed {seed}"
        );
    }
}

#[test]
fn both_solvers_agree_on_a_strategy_that_tells_twins_apart() {
    for seed in 0..50 {
        let strategy = |&at: &i64| (at % 2 == 1).then_some(0);
        let game = |key| Following::new(ending_game(seed, 4).mirrored(key), strategy);
        let listed = Odds::new(game(|at| at), &0, &Limits::new())
            .unwrap()
            .value(&0)
            .unwrap();
        assert_holds(
            Expectimax::new(game(|at| at & !1)).value(&0).unwrap(),
            listed.lower(),
            1e-12,
        );
    }
}

#[test]
fn an_illegal_move_is_an_error_that_names_its_state() {
    let toy = Toy::listed(vec![
        vec![go(9, 1), toss(&[(1, 9, 0), (1, 1, 0)])],
        vec![go(9, 0)],
    ]);
    let strategy = |&at: &i64| {
        assert_ne!(at, 9, "the game is over");
        (at == 1).then_some(5)
    };
    let (game, limits) = (Following::new(&toy, strategy), Limits::new());
    for error in [
        Odds::new(game, &0, &limits).unwrap_err(),
        Expectimax::new(game).value(&0).unwrap_err(),
    ] {
        assert!(
            error
                .to_string()
                .ends_with("the strategy gives a move that is not legal")
        );
        let Error::Chance(fault) = error else {
            panic!("{error}")
        };
        assert_eq!(
            (fault.cause(), fault.state(&game, &0)),
            (ChanceCause::IllegalMove, Some(1))
        );
    }
    let within_turns = Expectimax::new(Turns::new(game)).value(&(1, Player::Second));
    assert!(
        matches!(within_turns, Err(Error::Chance(fault)) if fault.cause() == ChanceCause::IllegalMove)
    );
}
