//! The format: what is accepted, and the line and reason for what is not.

use std::io;

use perfect_play::Bounds;
use perfect_play::proof::{self, Checker, Error, Proof, Reason, Trust, Writer};
use perfect_play::taxman::Deck;

use super::helpers::{Named, proved, rejection, solver_for, take};
use crate::games::Object;
use crate::games::{Graph, Node, choice, end};

/// Taking one or two matches from five.
const SAMPLE: &str = include_str!("version-1.proof");

/// The deck 1 to 12.
const TRUSTING_SAMPLE: &str = include_str!("version-1-hooks.proof");

fn check(file: impl AsRef<[u8]>) -> Result<Proof<Object<'static, u64, u64>>, Error> {
    proof::check(&take(2), &5, file.as_ref())
}

/// Checks the sample with one line, counted from 1, replaced.
fn with_line(number: usize, text: &str) -> (u64, Reason) {
    let mut lines: Vec<&str> = SAMPLE.lines().collect();
    lines[number - 1] = text;
    rejection(check(lines.join("\n")))
}

#[test]
fn version_one_is_still_read() {
    let proof = check(SAMPLE).unwrap();
    assert_eq!(proof.value(), 1);
    assert_eq!(proof.label(), Some("5 matches, taking 1 or 2"));

    let (deck, checker) = (
        Deck::new(1..=12).unwrap(),
        Checker::new().trust(Trust::Hooks),
    );
    let proof = checker.check(&deck, &deck.start(), TRUSTING_SAMPLE.as_bytes());
    assert_eq!(proof.unwrap().value(), 50);
}

#[test]
fn files_that_an_editor_has_touched_are_accepted() {
    for file in [
        SAMPLE.replace('\n', "\r\n"),
        format!("\u{feff}{SAMPLE}"),
        format!("\n{}", SAMPLE.replace('\n', " \t\n\r\n\n  ")),
        SAMPLE.replace(' ', " \t"),
        SAMPLE.trim_end().to_owned(),
    ] {
        assert_eq!(check(&file).unwrap().value(), 1, "{file}");
    }
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let version_ends = SAMPLE.find('\n').unwrap();
    for length in 0..SAMPLE.trim_end().len() {
        let (_, reason) = rejection(check(&SAMPLE[..length]));
        assert!(length < version_ends || reason == Reason::Truncated);
    }
}

#[test]
fn other_kinds_of_file_are_named() {
    for (file, reason) in [
        (&b" \n"[..], Reason::Empty),
        (b"perfect-play taxman certificate 1\n", Reason::NotAProof),
        (
            b"perfect-play proof 2\n",
            Reason::UnknownVersion { version: 2 },
        ),
        (b"\xFF\xFEp\0e\0", Reason::Utf16),
        (b"\x1F\x8B\x08\0", Reason::Compressed),
    ] {
        assert_eq!(rejection(check(file)), (1, reason));
    }
}

#[test]
fn each_false_step_is_refused_on_its_line() {
    let name = String::from;
    let short = Reason::FallsShort {
        needed: 2,
        shown: 1,
    };
    for (number, text, line, reason) in [
        (4, "value 2", 8, short),
        (4, "at-least 1", 4, Reason::OneSided),
        (5, "play 3", 5, Reason::NoSuchMove { name: name("3") }),
        (5, "if 2", 5, Reason::WrongTurn),
        (7, "over", 7, Reason::NotOver),
        (7, "same 1", 7, Reason::Circular { number: 1 }),
        (7, "same 2", 7, Reason::UnknownPosition { number: 2 }),
        (8, "done", 8, Reason::Over),
        (9, "if 1", 9, Reason::RepeatedMove { name: name("1") }),
        (9, "done", 9, Reason::MissingReply { name: name("2") }),
        (10, "same 2", 10, Reason::OtherPosition { number: 2 }),
    ] {
        assert_eq!(with_line(number, text), (line, reason), "{text}");
    }
}

#[test]
fn each_malformed_line_is_quoted() {
    for (number, text) in [
        (1, "perfect-play proof one"),
        (3, "trust me"),
        (4, "value +1"),
        (4, "value 9223372036854775808"),
        (5, "PLAY 2"),
        (5, "play %2"),
        (7, "same -1"),
        (7, "bounds"),
        (8, "over now"),
        (9, "play 2"),
        (9, "end"),
    ] {
        let (line, reason) = with_line(number, text);
        assert_eq!(line, number as u64, "{text}");
        assert!(matches!(reason, Reason::Expected { found, .. } if found == text));
    }
    let (_, reason) = rejection(check(format!("{SAMPLE}\x1b[2J")));
    assert_eq!(
        reason.to_string(),
        r"expected nothing after `end`, not `\u{1b}[2J`"
    );
}

#[test]
fn a_wrong_start_is_suspected() {
    for start in [0, 1, 2, 3, 4, 6, 7, 8] {
        let error = proof::check(&take(2), &start, SAMPLE.as_bytes()).unwrap_err();
        assert!(error.to_string().ends_with("this start?"), "{error}");
    }
}

#[test]
fn a_position_is_not_reused_for_the_other_side() {
    // Moving from 1 wins. Going round by 3 gives that move to the player who starts.
    let game = Graph(vec![choice([1, 3]), choice([2]), end(-1), choice([1])]);
    let file = "perfect-play proof 1\ntrust rules\nat-most -1\nif 0\nplay 0\nover\nif 1\nplay 0\nsame 1\ndone\nend";
    let result = Checker::new().check_bounds(&game, &0, file.as_bytes());
    assert_eq!(rejection(result), (9, Reason::OtherPosition { number: 1 }));
}

#[test]
fn a_circular_proof_is_refused() {
    let game = Graph(vec![choice([1]), choice([0])]);
    let file = "perfect-play proof 1\ntrust rules\nat-least 9\nplay 0\nif 0\nsame 0\ndone\nend";
    let result = Checker::new().check_bounds(&game, &0, file.as_bytes());
    assert_eq!(rejection(result), (6, Reason::Circular { number: 0 }));
}

#[test]
fn trust_must_be_asked_for_on_both_sides() {
    let trusting = SAMPLE.replace("trust rules", "trust hooks");
    assert_eq!(rejection(check(&trusting)), (3, Reason::TrustsHooks));

    let checker = Checker::new().trust(Trust::Hooks);
    let trust_of = |file: &str| {
        checker
            .check(&take(2), &5, file.as_bytes())
            .unwrap()
            .trust()
    };
    assert_eq!(trust_of(&trusting), Trust::Hooks);
    assert_eq!(trust_of(SAMPLE), Trust::Rules);
}

#[test]
fn bounds_give_only_what_they_say_and_an_open_end_gives_nothing() {
    let bounds = Bounds::between(2, i64::MAX);
    let game = Graph(vec![Node { bounds, ..end(3) }]);
    let check = |statement| {
        let file = format!("perfect-play proof 1\ntrust hooks\n{statement}\nbounds\nend");
        (Checker::new().trust(Trust::Hooks)).check_bounds(&game, &0, file.as_bytes())
    };
    assert_eq!(check("at-least 2").unwrap().bounds(), bounds);
    for statement in ["at-least 3", "at-most 9223372036854775807"] {
        let (_, reason) = rejection(check(statement));
        assert!(matches!(reason, Reason::NotBounded { .. }));
    }
}

#[test]
fn any_name_and_any_label_survive() {
    let names = [
        "", " ", "a", " a", "a ", "a  b", "a\nb", "\r", "%41", "A", "end", "♞f3", "\0",
    ];
    let game = Named(names.map(String::from).to_vec());
    assert_eq!(proved(&game, &false, Trust::Rules).value(), 12);
    for label in names {
        let (writer, mut file) = (Writer::new().label(label), Vec::new());
        (writer.write(&mut solver_for(&take(2)), &5, &mut file)).unwrap();
        assert_eq!(check(file).unwrap().label(), Some(label));
    }
}

#[test]
fn two_moves_with_one_name_are_refused_in_short_lists_and_long() {
    for count in [2, 100] {
        let game = Named((0..count).map(|index| index.max(1).to_string()).collect());
        let file = "perfect-play proof 1\ntrust rules\nvalue 0\nplay 1\n";
        let shared = Reason::SharedName { name: "1".into() };
        assert_eq!(
            rejection(proof::check(&game, &false, file.as_bytes())),
            (4, shared)
        );
        let file = "perfect-play proof 1\ntrust rules\nat-most 999\nif 1\n";
        let checked = Checker::new().check_bounds(&game, &false, file.as_bytes());
        assert!(matches!(rejection(checked), (4, Reason::SharedName { .. })));
        let result = proof::write(&mut solver_for(&game), &false, io::sink());
        assert!(matches!(result, Err(Error::SharedName { name }) if name == "1"));
    }
}

#[test]
fn the_longest_name_that_is_written_can_be_read() {
    let game = |length| Named(vec!["%".repeat(length)]);
    assert_eq!(proved(&game(1 << 18), &false, Trust::Rules).value(), 0);
    let result = proof::write(&mut solver_for(&game((1 << 18) + 1)), &false, io::sink());
    assert!(matches!(result, Err(Error::TextTooLong { .. })));
}
