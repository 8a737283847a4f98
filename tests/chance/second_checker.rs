//! A second checker of proofs of odds, written from `docs/odds-proofs.md` alone, and tests that
//! the crate's agrees with it.

use std::rc::Rc;

use perfect_play::{Step, proof};

use crate::games::{Results, Toy, go, toss};
use crate::proofs::{mutated, written};
use crate::support::Dice;

const POINT: i128 = 1 << 64;
const BOUND_END: i128 = 1 << 125;
const SCORE_END: i64 = 1 << 61;
const LONGEST_LINE: usize = 1 << 20;

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

fn is_space(byte: &u8) -> bool {
    b" \t\r".contains(byte)
}

fn trim(bytes: &[u8]) -> &[u8] {
    let start = bytes.iter().take_while(|byte| is_space(byte)).count();
    let rest = &bytes[start..];
    &rest[..rest.len() - rest.iter().rev().take_while(|byte| is_space(byte)).count()]
}

/// The first word of a trimmed line, and the rest.
fn split(line: &[u8]) -> (&[u8], &[u8]) {
    let (word, rest) = line.split_at(line.iter().position(is_space).unwrap_or(line.len()));
    (word, trim(rest))
}

fn digits(word: &[u8]) -> Option<i128> {
    require(word.iter().all(u8::is_ascii_digit))?;
    str::from_utf8(word).ok()?.parse().ok()
}

fn number(word: &[u8]) -> Option<usize> {
    digits(word)?.try_into().ok()
}

fn bound(word: &[u8]) -> Option<i128> {
    let bound = match word.strip_prefix(b"-") {
        Some(rest) => -digits(rest)?,
        None => digits(word)?,
    };
    (bound.abs() < BOUND_END).then_some(bound)
}

fn unescaped(text: &[u8]) -> Option<Vec<u8>> {
    let (mut bytes, mut out) = (text.iter(), Vec::new());
    while let Some(&byte) = bytes.next() {
        let mut digit = || char::from(*bytes.next()?).to_digit(16);
        out.push(match byte {
            b'%' => (digit()? * 16 + digit()?) as u8,
            _ => byte,
        });
    }
    Some(out)
}

/// The lines that are not blank, last first.
struct Lines<'a>(Vec<&'a [u8]>);

impl<'a> Lines<'a> {
    /// A missing line feed needs no test, since the grammar makes `end` the last line.
    fn new(file: &'a [u8]) -> Option<Self> {
        let body = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
        let (mut lines, mut length) = (Vec::new(), file.len() - body.len());
        for line in body.split_inclusive(|&byte| byte == b'\n') {
            length += line.len();
            require(length <= LONGEST_LINE)?;
            let line = trim(line.strip_suffix(b"\n").unwrap_or(line));
            if !line.is_empty() {
                lines.push(line);
                length = 0;
            }
        }
        lines.reverse();
        Some(Self(lines))
    }

    /// Takes the next line if it has this keyword, and gives its arguments.
    fn take(&mut self, keyword: &str) -> Option<&'a [u8]> {
        let (word, rest) = split(self.0.last()?);
        require(word == keyword.as_bytes())?;
        self.0.pop();
        Some(rest)
    }
}

#[derive(Clone, Copy)]
struct Position {
    state: i64,
    is_prover: bool,
    floor: i128,
}

impl Position {
    fn new(state: i64, is_prover: bool, floor: i128) -> Self {
        Self {
            state,
            is_prover,
            floor,
        }
    }

    fn worth(self, score: i64) -> Option<i128> {
        require(-SCORE_END < score && score < SCORE_END)?;
        Some(i128::from(score) * if self.is_prover { POINT } else { -POINT })
    }
}

/// Rules 3 and 4.
fn check_move(
    at: Position,
    results: &Results,
    lines: &mut Lines<'_>,
    list: &mut Vec<Position>,
) -> Option<()> {
    require(results.iter().any(|&(weight, _)| weight > 0))?;
    // The sum is `points * POINT + units`.
    let (mut points, mut units) = (0, 0);
    for (weight, step) in results.iter().filter(|&&(weight, _)| weight > 0) {
        let (state, is_prover) = (*step.state(), at.is_prover == step.is_again());
        let target = match lines.take("new") {
            Some(floor) => {
                list.push(Position::new(state, is_prover, bound(floor)?));
                list.last()?
            }
            None => list.get(number(lines.take("same")?)?)?,
        };
        require(target.state == state && target.is_prover == is_prover)?;
        let excess = at.worth(step.gain())? + target.floor - at.floor;
        points += i128::from(*weight) * excess.div_euclid(POINT);
        units += i128::from(*weight) * excess.rem_euclid(POINT);
    }
    require((points + units / POINT, units % POINT) >= (0, i128::from(at.floor > 0)))
}

/// The two bounds, if the file is a proof for the game from state 0.
fn check(game: &Toy, file: &[u8]) -> Option<(i128, i128)> {
    let mut lines = Lines::new(file)?;
    let (word, version) = split(lines.take("perfect-play")?);
    require(word == b"proof" && number(version)? == 3)?;
    if let Some(label) = lines.take("label") {
        unescaped(label)?;
    }
    let (lower, upper) = split(lines.take("odds")?);
    let (lower, upper) = (bound(lower)?, bound(upper)?);
    let mut list = vec![
        Position::new(0, true, lower),
        Position::new(0, false, -upper),
    ];
    let mut next = 0;
    while let Some(&at) = list.get(next) {
        require(number(lines.take("position")?)? == next)?;
        next += 1;
        let moves = (game.moves)(at.state);
        if moves.is_empty() {
            require(at.worth((game.final_score)(at.state))? >= at.floor)?;
            continue;
        }
        let (keyword, count) = if at.is_prover {
            ("play", 1)
        } else {
            ("if", moves.len())
        };
        let mut unused = Vec::from_iter(0..moves.len());
        for _ in 0..count {
            let name = unescaped(lines.take(keyword)?)?;
            let found = unused
                .iter()
                .position(|mv| mv.to_string().as_bytes() == name)?;
            check_move(at, &moves[unused.remove(found)], &mut lines, &mut list)?;
        }
    }
    require(lines.take("end")?.is_empty() && lines.0.is_empty())?;
    Some((lower, upper))
}

/// The greatest float that is at most `bound`, in points.
fn rounded_down(bound: i128) -> f64 {
    let near = bound as f64;
    (if near as i128 > bound {
        near.next_down()
    } else {
        near
    }) / POINT as f64
}

/// Runs both checkers, and counts what they say.
#[derive(Default)]
struct Tally {
    accepted: usize,
    rejected: usize,
    disagreements: Vec<String>,
}

impl Tally {
    /// Whether the second checker accepts the file.
    fn compare(&mut self, game: &Toy, file: &[u8]) -> bool {
        let first = proof::check_odds(game, &0, file).map(|checked| checked.value());
        let second = check(game, file);
        match (&first, second) {
            (Ok(value), Some((lower, upper)))
                if (value.lower(), -value.upper())
                    == (rounded_down(lower), rounded_down(-upper)) =>
            {
                self.accepted += 1;
            }
            (Err(proof::Error::Rejected { .. }), None) => self.rejected += 1,
            _ => self.disagreements.push(format!(
                "{first:?} against {second:?} on {} bytes: {}",
                file.len(),
                file[..file.len().min(200)].escape_ascii()
            )),
        }
        second.is_some()
    }

    #[track_caller]
    fn finish(self, least_accepted: usize, least_rejected: usize) {
        let Self {
            accepted,
            rejected,
            disagreements,
        } = self;
        let counts = format!(
            "{accepted} accepted, {rejected} rejected, {} disputed",
            disagreements.len()
        );
        println!("{counts}");
        assert!(
            disagreements.is_empty(),
            "{counts}\n{}",
            disagreements[..disagreements.len().min(12)].join("\n")
        );
        assert!(
            accepted >= least_accepted && rejected >= least_rejected,
            "{counts}"
        );
    }
}

fn pick<T: Copy>(dice: &mut Dice, items: &[T]) -> T {
    items[dice.below(items.len())]
}

/// Random games that can be solved, with their proofs.
fn proved(seeds: std::ops::Range<u64>) -> impl Iterator<Item = (Toy, String)> {
    seeds.filter_map(|seed| {
        let game = Toy::random(seed, 1 + seed as usize % 4);
        let text = written(&game.solve().ok()?, &0);
        Some((game, text))
    })
}

/// The same chances from huge weights, after a result of weight 0 whose gain is out of range.
fn heavy(game: &Toy) -> Toy {
    let moves = Rc::clone(&game.moves);
    let scaled = |results: Results| {
        let scaled = results
            .into_iter()
            .map(|(weight, step)| (weight * (u32::MAX / 3), step));
        Vec::from_iter(toss(&[(0, 0, i64::MIN)]).into_iter().chain(scaled))
    };
    Toy {
        moves: Rc::new(move |at| moves(at).into_iter().map(scaled).collect()),
        ..game.clone()
    }
}

/// The proof with each position's `if` blocks reversed, and so with its positions renumbered.
fn reordered(text: &str) -> String {
    let (head, body) = text
        .strip_suffix("end\n")
        .unwrap()
        .split_once("position 0\n")
        .unwrap();
    let (mut positions, mut count) = (vec![Vec::new()], 2);

    let mut floors = vec![""; 2];
    for line in body.lines() {
        // A block is a move's line, and the numbers of its targets.
        let blocks: &mut Vec<(&str, Vec<usize>)> = positions.last_mut().unwrap();
        match line.split_once(' ').unwrap() {
            ("position", _) => positions.push(Vec::new()),
            ("same", target) => blocks.last_mut().unwrap().1.push(target.parse().unwrap()),
            ("new", floor) => {
                blocks.last_mut().unwrap().1.push(count);
                floors.push(floor);
                count += 1;
            }
            _ => blocks.push((line, Vec::new())),
        }
    }
    let (mut out, mut order) = (vec![head.trim_end().to_string()], vec![0, 1]);
    for next in 0..count {
        out.push(format!("position {next}"));
        for (line, targets) in positions[order[next]].iter().rev() {
            out.push((*line).to_string());
            for &target in targets {
                if let Some(known) = order.iter().position(|&old| old == target) {
                    out.push(format!("same {known}"));
                } else {
                    out.push(format!("new {}", floors[target]));
                    order.push(target);
                }
            }
        }
    }
    out.join("\n") + "\nend\n"
}

/// Changes the spelling of one line, or adds a line. Many of the changes are harmless.
fn respelled(text: &str, dice: &mut Dice) -> Vec<u8> {
    let mut lines = Vec::from_iter(text.lines().map(|line| line.as_bytes().to_vec()));
    let at = dice.below(lines.len());
    let line = text.lines().nth(at).unwrap();
    let (head, last) = line.rsplit_once(' ').unwrap_or((line, ""));
    let space = pick(
        dice,
        &[
            "", " ", "\t", "\r", " \r\t", "\n", "\n \r\n", "\x0b", "\x0c", "\0", "\u{a0}",
            "\u{feff}",
        ],
    );
    let changed = match dice.below(10) {
        0 => format!("{space}{line}"),
        1 => format!("{line}{space}"),
        2 => line.replace(' ', space),
        3 => {
            let prefix = pick(
                dice,
                &["0", "-", "+", "-0", "%3", "%", "%20", "0x", &"0".repeat(50)],
            )
            .to_string();
            format!("{head} {prefix}{last}")
        }
        4 => {
            let limit = pick(dice, &[0, POINT, BOUND_END, i128::MAX - 1]) + pick(dice, &[-1, 0, 1]);
            format!("{head} {}{limit}", pick(dice, &["", "-"]))
        }
        5 => pick(
            dice,
            &[
                &line.to_uppercase(),
                head,
                &format!("{line} 0"),
                &format!("{line} # note"),
            ],
        )
        .to_string(),
        6 => format!("{head} {}", last.replace('0', "%30").replace('1', "%31")),
        _ => line.to_string(),
    };
    if changed == line {
        let pieces: [&[u8]; 16] = [
            b" ",
            b"a",
            b"\t",
            b"\r",
            b"\0",
            b"%",
            b"%4",
            b"%4a",
            b"%4A",
            b"%0a",
            b"%+1",
            b"%ff",
            b"\xff",
            b"\xc3\xa9",
            b"end",
            b"\nlabel",
        ];
        let mut label = pick(dice, &["label ", "label ", "label"])
            .as_bytes()
            .to_vec();
        for _ in 0..dice.below(4) {
            label.extend(pick(dice, &pieces));
        }
        lines.insert(pick(dice, &[1, 1, 1, at + 1]), label);
    } else {
        lines[at] = changed.into_bytes();
    }
    let mut file = lines.join(&b'\n');
    file.extend(pick(dice, &["\n", "\n", "\n", "", "\r", "\n \t", "\n\nend\n"]).bytes());
    file
}

#[test]
fn genuine_proofs_are_accepted_in_any_order() {
    let (mut tally, mut changed) = (Tally::default(), 0);
    for (game, text) in proved(0..600) {
        let other = reordered(&text);
        changed += usize::from(other != text);
        for game in [heavy(&game), game] {
            assert!(tally.compare(&game, text.as_bytes()), "{text}");
            assert!(tally.compare(&game, other.as_bytes()), "{other}");
        }
    }
    assert!(changed > 100, "{changed}");
    tally.finish(1000, 0);
}

#[test]
fn mutated_proofs_get_the_same_verdict() {
    let (mut tally, mut dice) = (Tally::default(), Dice(1));
    for (game, text) in proved(1000..1300) {
        for (game, text) in [(heavy(&game), reordered(&text)), (game, text)] {
            for _ in 0..80 {
                tally.compare(&game, &mutated(&text, &mut dice));
            }
        }
    }
    tally.finish(1000, 20_000);
}

#[test]
fn respelled_proofs_get_the_same_verdict() {
    let (mut tally, mut dice) = (Tally::default(), Dice(2));
    for (game, text) in proved(2000..2200) {
        for _ in 0..150 {
            tally.compare(&game, &respelled(&text, &mut dice));
        }
    }
    tally.finish(3000, 10_000);
}

#[test]
fn proofs_for_altered_rules_get_the_same_verdict() {
    let (mut tally, mut dice) = (Tally::default(), Dice(3));
    for (game, text) in proved(3000..3300) {
        for _ in 0..20 {
            let (moves, state, change) =
                (Rc::clone(&game.moves), dice.below(2) as i64, dice.below(8));
            let altered = move |at| {
                let mut moves = moves(at);
                if at == state && !moves.is_empty() {
                    let (weight, step) = moves[0][0];
                    let turn = if step.is_again() {
                        Step::opponent
                    } else {
                        Step::again
                    };
                    match change {
                        0 => moves[0].clear(),
                        1 => moves[0][0].0 = 0,
                        2 => moves[0][0].0 = u32::MAX,
                        3 => moves[0][0] = (weight, turn(*step.state()).scoring(step.gain())),
                        4 => moves[0].reverse(),
                        5 => moves.push(Vec::new()),
                        6 => moves.push(go(0, i64::MAX)),
                        _ => moves.reverse(),
                    }
                }
                moves
            };
            // With one key for all, states can be told apart only by equality.
            let game = Toy {
                moves: Rc::new(altered),
                key: |_| 0,
                ..game.clone()
            };
            tally.compare(&game, text.as_bytes());
            tally.compare(&game, &mutated(&text, &mut dice));
        }
    }
    tally.finish(1000, 3000);
}

/// One move ends the game, and each bound is within a unit of its mean.
#[test]
fn sums_beyond_128_bits_get_the_same_verdict() {
    let (mut tally, mut dice) = (Tally::default(), Dice(4));
    let score = |dice: &mut Dice| {
        let size = match dice.below(30) {
            0 => pick(dice, &[SCORE_END, i64::MAX]),
            _ => pick(dice, &[0, 1, 1 << 31, SCORE_END / 3, SCORE_END - 1]),
        };
        size * pick(dice, &[1, -1])
    };
    for _ in 0..10_000 {
        let last = score(&mut dice);
        let results = Vec::from_iter((0..=dice.below(6)).map(|_| {
            (
                pick(&mut dice, &[1, 3, 1 << 31, u32::MAX - 1, u32::MAX]),
                1,
                score(&mut dice),
            )
        }));
        let total: i128 = results.iter().map(|result| i128::from(result.0)).sum();
        let clamped = |score: i64| i128::from(score.clamp(-SCORE_END, SCORE_END)) * POINT;
        let [(lower, first), (upper, second)] = [1, -1].map(|sign| {
            let floor =
                (sign * clamped(last) - pick(&mut dice, &[0, 1, POINT - 1])).min(BOUND_END - 1);
            let (mut whole, mut rest) = (0, 0);
            for &(weight, _, gain) in &results {
                let outcome = sign * clamped(gain) + floor;
                whole += i128::from(weight) * (outcome / total);
                rest += i128::from(weight) * (outcome % total);
            }
            let mean = whole + rest.div_euclid(total);
            (sign * (mean + pick(&mut dice, &[-1, -1, 0, 0, 1])), floor)
        });
        let [to_2, to_3] = ["same 2\n", "same 3\n"].map(|line| line.repeat(results.len() - 1));
        let text = format!(
            "perfect-play proof 3\nodds {lower} {upper}\nposition 0\nplay 0\nnew {first}\n{to_2}\
             position 1\nif 0\nnew {second}\n{to_3}position 2\nposition 3\nend\n"
        );
        let game = Toy {
            final_score: Rc::new(move |_| last),
            ..Toy::listed(vec![vec![toss(&results)]])
        };
        tally.compare(&game, text.as_bytes());
    }
    tally.finish(2000, 2000);
}

const FINISHED: &str = "perfect-play proof 3\nodds 0 0\nposition 0\nposition 1\nend\n";

#[test]
fn bounds_and_lines_end_at_the_same_limits() {
    let (mut tally, game) = (Tally::default(), Toy::listed(Vec::new()));
    for (lower, upper) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let odds = format!("odds {} {}", lower - BOUND_END, BOUND_END - upper);
        let is_accepted = tally.compare(&game, FINISHED.replace("odds 0 0", &odds).as_bytes());
        assert_eq!(is_accepted, lower + upper == 2);
    }
    let (first, rest) = FINISHED.split_at(21);
    let open = FINISHED.trim_end();
    // What comes before the padding, the padding, what follows, and the bytes that count with it.
    for (before, pad, after, counted) in [
        ("", " ", FINISHED, 21),
        ("\u{feff}", "\n", FINISHED, 24),
        (first, "\n", rest, 9),
        (&format!("{first}label "), "a", &format!("\n{rest}"), 7),
        (&format!("{first}odds "), "0", &rest[5..], 9),
        (open, " ", "", 3),
        (open, " ", "\n", 4),
        (FINISHED, "\n", "", 0),
        (FINISHED, " ", "", 0),
        (FINISHED, " ", "\n\n", 2),
    ] {
        for over in [0, 1] {
            let text = [before, &pad.repeat(LONGEST_LINE - counted + over), after].concat();
            assert_eq!(
                tally.compare(&game, text.as_bytes()),
                over == 0,
                "{before:?} {pad:?} {after:?}"
            );
        }
    }
    tally.finish(11, 13);
}

#[test]
fn random_bytes_get_the_same_verdict() {
    let (mut tally, mut dice, game) = (Tally::default(), Dice(5), Toy::listed(Vec::new()));
    for _ in 0..10_000 {
        let noise = Vec::from_iter((0..dice.below(40)).map(|_| dice.below(256) as u8));
        tally.compare(&game, &noise);
        let (before, after) = FINISHED.as_bytes().split_at(dice.below(FINISHED.len() + 1));
        tally.compare(
            &game,
            &[before, &noise[..noise.len().min(1)], after].concat(),
        );
    }
    tally.finish(100, 15_000);
}
