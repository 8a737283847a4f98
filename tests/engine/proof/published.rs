//! Real games, proved to have their known values.

use perfect_play::proof::{self, Checker, Trust, Writer};
use perfect_play::taxman::Deck;
use perfect_play::{Game, ParallelSolver, Score};

use super::helpers::{Provable, RulesOnly, proved, solver_for, written};
use crate::connect_four::rules::{Board, ConnectFour};
use crate::domineering::Domineering;
use crate::games::TicTacToe;
use crate::kalah::Kalah;
use crate::othello::Othello;
use crate::support::reference_rows;

fn by_the_rules<G: Provable>(game: G, start: &G::State) -> Score {
    let file = written(&game, start, Trust::Rules);
    let checked = proof::check(&RulesOnly(game), start, file.as_bytes());
    checked.unwrap().value()
}

fn is_proved_a_win(game: Domineering, trust: Trust) -> bool {
    let (start, mut file) = (game.start(), Vec::new());
    let writer = Writer::new().trust(trust);
    let wins = writer.write_at_least(&mut solver_for(&game), &start, 1, &mut file);
    let checked = (Checker::new().trust(trust)).check_bounds(&game, &start, &file[..]);
    let bounds = checked.unwrap().bounds();
    assert_eq!(bounds.upper() <= 0, !wins.unwrap());
    bounds.lower() >= 1
}

#[test]
fn tic_tac_toe_is_a_draw() {
    assert_eq!(by_the_rules(TicTacToe, &[0, 0]), 0);
}

#[test]
fn othello_on_four_by_four_ends_three_discs_to_eleven() {
    let game = Othello { side: 4 };
    assert_eq!(by_the_rules(game, &game.start()), -8);

    let proof = proved(&game, &game.start(), Trust::Rules);
    let (mut discs, mut turns) = (game.start(), 0);
    while let Some(reply) = proof.reply(&game, &discs) {
        discs = game.play(&discs, &reply).into_state();
        turns += 1;
    }
    let mut counts = [discs.mover, discs.other].map(u64::count_ones);
    counts.rotate_left(turns % 2);
    assert_eq!(counts, [3, 11]);
}

#[test]
fn domineering_on_six_by_six_is_a_win_and_on_five_by_five_a_loss() {
    assert!(is_proved_a_win(Domineering { side: 6 }, Trust::Rules));
    assert!(is_proved_a_win(Domineering { side: 6 }, Trust::Hooks));
    assert!(!is_proved_a_win(Domineering { side: 5 }, Trust::Rules));
}

#[test]
fn kalah_with_four_pits_of_three_is_won_by_eight() {
    let game = Kalah { width: 4 };
    assert_eq!(by_the_rules(game, &game.start(3)), 8);
    assert_eq!(proved(&game, &game.start(3), Trust::Hooks).value(), 8);
}

#[test]
fn the_deck_to_twenty_four_scores_182() {
    let deck = Deck::new(1..=24).unwrap();
    assert_eq!(proved(&deck, &deck.start(), Trust::Hooks).value(), 182);
    assert_eq!(by_the_rules(deck.clone(), &deck.start()), 182);
}

/// The positions and values are Pascal Pons's.
#[test]
fn connect_four_positions_have_their_published_values() {
    for (columns, value) in [("2531276566711153", 2), ("6614446666373154", -4)] {
        let proof = proved(&ConnectFour, &Board::after(columns), Trust::Hooks);
        assert_eq!(proof.value(), value);
    }
    let ending = Board::after("2252576253462244111563365343671351441");
    assert_eq!(by_the_rules(ConnectFour, &ending), -1);
}

#[test]
fn a_parallel_solver_writes_proofs_too() {
    let game = Kalah { width: 4 };
    let (start, mut file) = (game.start(2), Vec::new());
    let mut solver = ParallelSolver::from(solver_for(&game)).threads(2);
    let value = proof::write(&mut solver, &start, &mut file).unwrap();
    assert_eq!(solver_for(&game).value(&start), Ok(value));
    let checked = proof::check(&game, &start, &file[..]).unwrap();
    assert_eq!(checked.value(), value);
}

#[test]
#[ignore = "needs PERFECT_PLAY_DATA"]
fn a_hundred_middle_games_of_connect_four_are_proved() {
    for row in &reference_rows("connect4/Test_L2_R2")[..100] {
        let proof = proved(&ConnectFour, &Board::after(&row[0]), Trust::Hooks);
        assert_eq!(proof.value().to_string(), row[1], "{}", row[0]);
    }
}
