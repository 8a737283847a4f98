//! A checked proof as a player, and as a picture.

use perfect_play::proof::{self, Error, Proof, Trust};
use perfect_play::{Game, Score, Step, legal_moves};
use proptest::prelude::*;

use super::helpers::{Named, Provable, proved, solver_for, take, written};
use super::soundness::honest_game;
use crate::domineering::Domineering;
use crate::games::{Graph, TicTacToe, choice, end, node};
use crate::support::seeded;

/// The least that one side gets by playing the proof's replies, against every defence. Where the
/// game's bounds have taken over from a trusting proof, it gets what they promise.
fn worst_case<G: Provable>(game: &G, proof: &Proof<G>, state: &G::State, is_mine: bool) -> Score {
    let sign = if is_mine { 1 } else { -1 };
    let moves = legal_moves(game, state);
    let outcome = |mv: &G::Move| {
        let step = game.play(state, mv);
        sign * step.gain() + worst_case(game, proof, step.state(), is_mine == step.is_again())
    };
    match proof.reply(game, state) {
        _ if moves.is_empty() => sign * game.final_score(state),
        _ if !is_mine => moves.iter().map(outcome).min().unwrap(),
        Some(reply) => {
            assert!(moves.iter().any(|mv| mv.to_string() == reply.to_string()));
            outcome(&reply)
        }
        None => {
            assert_eq!(proof.trust(), Trust::Hooks);
            game.bounds(state).lower()
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn each_side_gets_the_value_against_every_defence(game in honest_game()) {
        let proof = proved(&game, &0, Trust::Rules);
        prop_assert_eq!(worst_case(&game, &proof, &0, true), proof.value());
        prop_assert_eq!(worst_case(&game, &proof, &0, false), -proof.value());
    }
}

#[test]
fn neither_side_of_tic_tac_toe_can_be_beaten() {
    let proof = proved(&TicTacToe, &[0, 0], Trust::Rules);
    assert_eq!(worst_case(&TicTacToe, &proof, &[0, 0], true), 0);
    assert_eq!(worst_case(&TicTacToe, &proof, &[0, 0], false), 0);
    assert_eq!(proof.reply(&TicTacToe, &[0o777, 0]), None);
    assert_eq!(proof.to_string(), "0, by the rules alone");
}

#[test]
fn a_trusting_proof_answers_in_mirror_images() {
    let game = Domineering { side: 4 };
    let proof = proved(&game, &game.start(), Trust::Hooks);
    assert_eq!(worst_case(&game, &proof, &game.start(), true), 1);
    assert!(proof.to_string().ends_with("on trust"));
}

#[test]
fn a_position_reached_by_many_roads_is_proved_once() {
    let fork = |state: usize| node([0, 1, 2].map(|gain| Step::again(state + 1).scoring(gain)));
    let game = Graph((0..60).map(fork).chain([end(0)]).collect());
    let proof = proved(&game, &0, Trust::Rules);
    assert_eq!((proof.value(), proof.positions()), (120, 2 * 60));
}

#[test]
fn the_order_of_moves_does_not_matter() {
    #[derive(Clone)]
    struct Backward;
    impl Game for Backward {
        type State = u64;
        type Move = u64;
        type Key = u64;

        fn moves(&self, left: &u64, out: &mut perfect_play::Moves<'_, u64>) {
            out.extend(legal_moves(&take(50), left).into_iter().rev());
        }
        fn play(&self, left: &u64, taken: &u64) -> Step<u64> {
            take(50).play(left, taken)
        }
        fn final_score(&self, _: &u64) -> Score {
            -1
        }
        fn key(&self, left: &u64) -> u64 {
            *left
        }
    }
    let file = written(&take(50), &153, Trust::Rules);
    let checked = proof::check(&Backward, &153, file.as_bytes());
    assert_eq!(checked.unwrap().value(), -1);
}

#[test]
fn the_same_proof_is_written_every_time() {
    let first = written(&TicTacToe, &[0, 0], Trust::Rules);
    let mut file = Vec::new();
    proof::write(&mut solver_for(&TicTacToe), &[0, 0], &mut file).unwrap();
    assert_eq!(first.as_bytes(), file);
}

#[test]
fn a_picture_shows_every_move_and_quotes_its_text() {
    let game = Named(vec!["a \"b\"".into(), "c\\\nd &lt;".into()]);
    let proof = proved(&game, &false, Trust::Rules);
    let picture = proof.graphviz(&game, |&is_made| is_made).unwrap();
    assert_eq!(picture.matches(" -> ").count(), 3);
    for part in [
        r#"p0 [label="false\n≥ 1", shape=box, style=solid];"#,
        r#"p1 [label="false\n≥ -1", shape=oval, style=solid];"#,
        r#"[label="a \"b\"", penwidth=1];"#,
        r#"[label="c\\\nd &amp;lt; (+1)", penwidth=2];"#,
    ] {
        assert!(picture.contains(part), "{part} is not in {picture}");
    }
}

#[test]
fn a_large_proof_is_not_drawn() {
    let proof = proved(&take(3), &10_000, Trust::Rules);
    let picture = proof.graphviz(&take(3), |&left| left);
    assert!(matches!(picture, Err(Error::TooLargeToDraw { .. })));
}

#[test]
fn a_picture_shortens_long_text_and_has_nothing_that_xml_forbids() {
    let proof = proved(&take(1), &1, Trust::Rules);
    let picture = proof
        .graphviz(&take(1), |_| "\u{FFFF}é".repeat(4000))
        .unwrap();
    assert!(
        picture
            .lines()
            .all(|line| line.len() < 2000 && !line.contains('\u{FFFF}'))
    );
    assert!(picture.contains("\u{FFFD}é…"));
}

#[test]
fn of_equal_floors_the_reply_is_that_which_closed_first() {
    let game = Graph(vec![choice([1, 2]), choice([0]), end(-1)]);
    let file =
        "perfect-play proof 1\ntrust rules\nat-least 1\nplay 0\nif 0\nplay 1\nover\ndone\nend";
    let checked = proof::Checker::new().check_bounds(&game, &0, file.as_bytes());
    assert_eq!(checked.unwrap().reply(&game, &0), Some(1));
}
