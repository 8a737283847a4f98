use serde_json::json;

use crate::run::run_typing;

/// Asserts that the game ends well and prints `parts` in this order.
#[track_caller]
fn assert_plays(command: &str, typed: impl AsRef<[u8]>, parts: &[&str]) {
    let text = run_typing(command, typed).success();
    let mut rest = text.as_str();
    for part in parts {
        rest = rest
            .split_once(part)
            .unwrap_or_else(|| panic!("no {part:?} in:\n{text}"))
            .1;
    }
}

#[test]
fn a_file_of_moves_may_start_with_a_byte_order_mark() {
    assert_plays(
        "taxman play 12",
        "\u{feff}11\r\n9\r\n10\r\n8\r\n12\r\n",
        &["You win, 50 to 28."],
    );
}

#[test]
fn taxman_draws_the_cards_and_ends_beside_perfect_play() {
    assert_plays(
        "taxman play 12",
        "10\n8\n12\n",
        &[
            "  1  [ 2] [ 3] [ 4]",
            "You pick 10, and the taxman takes 1, 2, 5.",
            "  .    .    3    4    .  [ 6]   7  [ 8] [ 9]   .\n 11  [12]\nYou 10, taxman 8",
            "he takes the rest: 7, 9, 11.",
            "  .    .    .    .    .    .    .    .    .    .\n  .    .\nYou 30, taxman 48",
            "You lose, 30 to 48.",
            "perfect play scores 50: 11, ",
            "    10        10              39      11           11",
        ],
    );
    assert_plays(
        "taxman play 12",
        "11\r\n9\r\n10\r\n8\r\n12",
        &["You win, 50 to 28.", "which is perfect play."],
    );
    assert_plays("taxman play 3", "3\n", &["It is a tie, 3 to 3."]);
    assert_plays(
        "taxman play 1",
        "",
        &["You lose, 0 to 1.", "which is perfect play."],
    );
}

#[test]
fn taxman_mistakes_cost_nothing() {
    let typed = [
        b"undo\n13\nten\n-1\n\xFF\n\n".as_slice(),
        &[b'7'; 999],
        b"\n10\n10\n7\nhint\nUNDO\nh\n",
    ];
    assert_plays(
        "taxman play 12",
        typed.concat(),
        &[
            "nothing to undo",
            "there is no card 13",
            "'ten' is not a whole number",
            "-1 is negative",
            "is not a whole number",
            "7...'\nis not a whole number in digits.\npick> \nYou pick 10",
            "card 10 has already left the table",
            "card 7 has no divisor left",
            "a total of 39, the most still possible",
            "You take back 10.",
            "You 0, taxman 0",
            "Pick 11. It leads to a total of 50",
        ],
    );
}

#[test]
fn quitting_and_the_end_of_input_end_the_game() {
    for command in ["taxman play 12", "boxes play 7 8 17"] {
        assert!(run_typing(command, "").success().ends_with("> \n"));
        assert!(
            run_typing(command, "quit\nhint\n")
                .success()
                .ends_with("> \n")
        );
    }
}

#[test]
fn the_boxes_can_be_won_and_lost() {
    assert_plays(
        "boxes play (1,~2,~4)",
        "hint\n3 2 1\n",
        &[
            "box 1 [o] 1\nbox 2 [oo] 2\nbox 3 [oooo] 4",
            "To win, type 3 2 1",
            "I cannot move. You win.",
            "the first player wins from (1, 2, 4)",
        ],
    );
    assert_plays(
        "boxes play 1 1 3",
        "hint\n1,3,1\n",
        &[
            "No move wins from here.",
            "leaving (1, 1, 2).\nI empty",
            "You cannot move. You lose.",
            "the first player loses from (1, 1, 3)",
        ],
    );
    assert_plays("boxes play 1 1 1", "", &["You cannot move. You lose."]);
}

#[test]
fn boxes_mistakes_cost_nothing() {
    assert_plays(
        "boxes play 7 8 17",
        "1 2\n0 2 3\n1 1 3\n1 2 8\nu\n1 2 3\nundo\n",
        &[
            "a move is three numbers",
            "there is no box 0",
            "box 1 cannot be refilled from itself",
            "cannot move 8 from a box of 8",
            "nothing to undo",
            "leaving (3, 5, 17).\nI empty",
            "taken back.\n\nbox 1 [ooooooo] 7\nbox 2 [oooooooo] 8\n",
        ],
    );
}

#[test]
fn the_largest_boxes_can_be_played() {
    let most = u64::MAX;
    let command = format!("boxes play {most} {most} {most}");
    assert_plays(
        &command,
        "hint\n1 2 2\n",
        &[
            "ooo...] 18446744073709551615",
            "No move wins from here. To play on, type 1 3 2",
            "I empty box",
        ],
    );
}

#[test]
fn a_move_can_be_typed_as_the_position_that_it_leaves() {
    let played = "You empty box 1 and move 3 into it from box 2, leaving (3, 5, 17).";
    for typed in ["(3,5,17)", "(3, 5, 17)", "3 5 17", "1,2,3"] {
        assert_plays("boxes play 7 8 17", typed, &[played]);
    }
    assert_plays(
        "boxes play 7 8 17",
        "(3,3,17)",
        &["no move leaves (3, 3, 17)"],
    );
    // Without brackets, a mistake is not rescued by the other reading.
    assert_plays(
        "boxes play 4 3 3",
        "1 2 3",
        &["cannot move 3 from a box of 3"],
    );
}

#[test]
fn a_bracketed_line_that_is_no_position_is_a_move() {
    for (start, typed, answer) in [
        (
            "7 8 17",
            "(1,2,3)",
            "> \nYou empty box 1 and move 3 into it from box 2",
        ),
        ("7 800 17", "(1, 2,500)", "leaving (500, 300, 17)"),
        ("7 8 17", "(1,2,8)", "no move leaves (1, 2, 8)"),
        ("7 800 17", "(1,500, 2, 3)", "1,500 is ambiguous"),
    ] {
        assert_plays(&format!("boxes play {start}"), typed, &[answer]);
    }
}

#[test]
fn a_line_that_is_legal_both_ways_says_which_was_taken() {
    assert_plays(
        "boxes play 1 5 7 --two-players",
        "(1,2,3)\nundo\n1 2 3\n",
        &[
            "Taken as a position.",
            "type 1 2 3.",
            "leaving (1, 2, 3)",
            "Taken as a move.",
            "type (1,2,3).",
            "leaving (3, 2, 7)",
        ],
    );
}

#[test]
fn you_can_go_second() {
    assert_plays(
        "boxes play 1 1 3 --second",
        "undo\n(1,1,1)\n",
        &["I empty box", "nothing to undo", "I cannot move. You win."],
    );
    assert_plays(
        "boxes play 1 1 2 --second",
        "",
        &["I empty box", "You cannot move. You lose."],
    );
    assert_plays(
        "boxes play 1 1 1 --second",
        "",
        &["I cannot move. You win."],
    );
}

#[test]
fn two_people_take_turns() {
    assert_plays(
        "boxes play 1 1 3 --two-players",
        "(1,1,2)\nundo\n(1,2,1)\n(1,1,1)\n",
        &[
            "player 1> ",
            "player 2> ",
            "The last move is taken back.",
            "player 1> ",
            "player 2> ",
            "Player 2 wins.",
        ],
    );
}

#[test]
fn json_is_the_record_of_the_game() {
    let finished = run_typing("taxman play 12 --json", "10\n8\n12\n");
    assert!(finished.err.contains("You lose"));
    assert_eq!(
        finished.json(),
        crate::run::run("taxman review 12 10,8,12 --json").json()
    );

    let record = run_typing(
        "boxes play 1 1 3 --two-players --json",
        "(1,1,2)\n(1,1,1)\n",
    )
    .json();
    assert_eq!(
        (&record["positions"], &record["winner"]),
        (&json!([[1, 1, 2], [1, 1, 1]]), &json!(2))
    );
    assert!(run_typing("boxes play 1 1 3 --json", "quit\n").json()["winner"].is_null());
}
