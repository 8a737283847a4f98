//! Writing and checking proofs of odds.

use std::fmt::Display;
use std::hash::Hash;

use perfect_play::proof::{self, Checker, Error, Reason, Writer};
use perfect_play::{ChanceGame, Following, Limits, Odds, Player, Turns};

use crate::dice::{Pig, Slippery, Tiles};
use crate::games::{Toy, go, toss};
use crate::plain;
use crate::support::Dice;

/// The example on the format's page.
const SAMPLE: &str = include_str!("version-3.proof");

fn sample_game() -> Toy {
    Toy::listed(vec![vec![go(0, 0), toss(&[(1, 1, 3), (1, 0, -1)])]])
}

pub fn written<G: ChanceGame<State: Eq + Hash, Move: Display>>(
    odds: &Odds<G>,
    state: &G::State,
) -> String {
    let mut file = Vec::new();
    let value = proof::write_odds(odds, state, &mut file).unwrap();
    let known = odds.value(state).unwrap();
    // The format cannot state a whole number of points that is sure.
    for (proved, known) in [
        (value.lower(), known.lower()),
        (-value.upper(), -known.upper()),
    ] {
        assert!(proved == known || known.fract() == 0.0 && (0.0..1e-8).contains(&(known - proved)));
    }
    assert_eq!(
        proof::check_odds(odds.game(), state, &file[..])
            .unwrap()
            .value(),
        value
    );
    String::from_utf8(file).unwrap()
}

/// Changes a number, a word, a line or a byte.
pub fn mutated(text: &str, dice: &mut Dice) -> Vec<u8> {
    let mut lines = Vec::from_iter(text.lines().map(String::from));
    for _ in 0..1 + dice.below(2) {
        let (at, other) = (dice.below(lines.len()), dice.below(lines.len()));
        let mut words = Vec::from_iter(lines[at].split(' ').map(String::from));
        let word = dice.below(words.len()).max(1).min(words.len() - 1);
        match (dice.below(10), words[word].parse::<i128>()) {
            (0, _) => lines.swap(at, other),
            (1, _) => drop(lines.remove(at)),
            (2, _) => lines.insert(at, lines[other].clone()),
            (3..=8, Ok(number)) => {
                let by =
                    [1, 1, 16, 1 << 24, 1 << 64, 1 << 125][dice.below(6)] * [1, -1][dice.below(2)];
                words[word] = number.saturating_add(by).to_string();
                lines[at] = words.join(" ");
            }
            _ => {
                let others = [
                    "", "new", "same", "if", "play", "end", "-0", "+1", "007", "%30", "%", "1 1",
                    "1e3",
                ];
                words[word - dice.below(word + 1)] = others[dice.below(others.len())].into();
                lines[at] = words.join(" ");
            }
        }
    }
    let mut bytes = (lines.join("\n") + "\n").into_bytes();
    let at = dice.below(bytes.len());
    match dice.below(20) {
        0 => bytes.truncate(at),
        1 => bytes[at] = dice.below(256) as u8,
        _ => {}
    }
    bytes
}

#[test]
fn the_third_format_is_still_read() {
    let crlf = format!("\u{feff}{}", SAMPLE.replace('\n', " \r\n\r\n"));
    for text in [SAMPLE, &crlf] {
        let checked = proof::check_odds(&sample_game(), &0, text.as_bytes()).unwrap();
        assert_eq!(format!("{:.3}", checked.value()), "1.999 to 2.000");
        assert_eq!(
            (checked.label(), checked.positions()),
            (Some("toss or wait"), 4)
        );
    }
    let page = include_str!("../../docs/odds-proofs.md").lines();
    let mut example = page.skip_while(|&line| line != "```text").skip(1);
    for line in SAMPLE.lines() {
        assert!(example.next().unwrap().starts_with(line), "{line}");
    }
}

#[test]
fn what_is_written_is_accepted() {
    let limits = Limits::new();
    let pig = Odds::new(Pig(20), &[0; 3], &limits).unwrap();
    for state in [[0; 3], [4, 9, 5], [0, 0, 20]] {
        written(&pig, &state);
    }
    written(&Odds::new(Tiles(2, 2), &0, &limits).unwrap(), &0);
    written(&Odds::new(Slippery(20), &0, &limits).unwrap(), &0);
    written(
        &Odds::with_width(Slippery(100), &0, 1.0, &limits).unwrap(),
        &0,
    );
}

#[test]
fn no_false_claim_is_accepted() {
    let (mut dice, mut counts) = (Dice(3), [0; 2]);
    for seed in 0..400 {
        let count = 1 + seed as usize % 3;
        let (game, other) = (Toy::random(seed, count), Toy::random(seed + 3, count));
        let Ok(odds) = game.solve() else { continue };
        let text = written(&odds, &0);
        for (game, tries) in [(game, 200), (other, 5)] {
            let Some(exact) = plain::values(&game, count, |_| true) else {
                continue;
            };
            for _ in 0..tries {
                let checked = proof::check_odds(&game, &0, &mutated(&text, &mut dice)[..]);
                counts[usize::from(checked.is_ok())] += 1;
                match checked {
                    Ok(checked) => assert!(exact[0].lies_in(checked.value()), "seed {seed}"),
                    Err(error) => assert!(matches!(error, Error::Rejected { .. })),
                }
            }
        }
    }
    assert!(counts[0] > 10_000 && counts[1] > 1000, "{counts:?}");
}

#[test]
fn stalling_proves_nothing_above_zero() {
    let check = |lower: i128, upper: i128| {
        let text = format!(
            "perfect-play proof 3\nodds {lower} {upper}\nposition 0\nplay 0\nsame 0\nposition 1\nif 0\nsame 1\nend\n"
        );
        proof::check_odds(&Toy::listed(vec![vec![go(0, 0)]]), &0, text.as_bytes())
    };
    assert!(check(0, 0).is_ok() && check(-1, 1).is_ok());
    for (checked, at) in [(check(1, 1), 5), (check(-1, -1), 8)] {
        assert!(
            matches!(checked, Err(Error::Rejected { line, reason: Reason::NotBorneOut }) if line == at)
        );
    }
}

#[test]
fn what_cannot_be_proved_is_refused() {
    let odds = Odds::new(Pig(20), &[0; 3], &Limits::new()).unwrap();
    assert!(matches!(
        proof::write_odds(&odds, &[1, 0, 0], Vec::new()),
        Err(Error::Unreached)
    ));
    let write = |limits| Writer::new().write_odds(&odds, &[0; 3], Vec::new(), &limits);
    assert!(matches!(
        write(Limits::new().node_limit(100)),
        Err(Error::Stopped { .. })
    ));
    assert!(matches!(
        write(Limits::new().size_limit(100)),
        Err(Error::TooLarge { .. })
    ));
    let text = written(&odds, &[0; 3]);
    let check = |checker: Checker, goal| checker.check_odds(&Pig(goal), &[0; 3], text.as_bytes());
    assert!(matches!(
        check(Checker::new().node_limit(100), 20),
        Err(Error::Stopped { .. })
    ));
    assert!(matches!(
        check(Checker::new().size_limit(100), 20),
        Err(Error::TooLarge { .. })
    ));
    assert!(matches!(
        check(Checker::new(), 21),
        Err(Error::Rejected { .. })
    ));
}

#[test]
fn the_replies_of_a_checked_proof_get_what_it_proves_for_either_player() {
    let mut played = 0;
    for seed in 0..300 {
        let game = Toy::random(seed, 1 + seed as usize % 9);
        let Ok(odds) = game.solve() else { continue };
        let checked = proof::check_odds(&game, &0, written(&odds, &0).as_bytes()).unwrap();
        for prover in [Player::First, Player::Second] {
            let reply = |&(state, player): &(i64, Player)| {
                (player == prover).then(|| checked.reply(&game, &state).unwrap())
            };
            let start = (0, Player::First);
            let answered = Odds::new(
                Following::new(Turns::new(&game), reply),
                &start,
                &Limits::new(),
            );
            // A strategy may leave the other free to score for ever, where that gains nothing.
            let Ok(answered) = answered else { continue };
            let (got, proved) = (answered.value(&start).unwrap(), checked.value());
            assert!(
                got.upper() >= proved.lower() && got.lower() <= proved.upper(),
                "seed {seed}"
            );
            played += 1;
        }
        assert_eq!(checked.reply(&game, &-1), None);
    }
    assert!(played > 450, "{played}");
}
