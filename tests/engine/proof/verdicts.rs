//! Proofs of verdicts: true ones pass and play, and no false claim is accepted.

use std::collections::{HashMap, HashSet};

use perfect_play::proof::{self, Checker, Error, Reason, VerdictProof, Writer};
use perfect_play::{Game, Limits, Solver, Step, Tablebase, Verdict, legal_moves};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::helpers::{Provable, RulesOnly, rejection, solver_for, take};
use crate::games::{Graph, choice, end, node};
use crate::morris::Morris;
use crate::random::{LOOPY, graph, setup};
use crate::support::seeded;
use crate::verdicts::{LongestWin, analysis, loopy_game, won_states};

fn written<G: Provable>(solver: &mut Solver<G>, start: &G::State) -> String {
    let mut file = Vec::new();
    proof::write_verdict(solver, start, &mut file).unwrap();
    String::from_utf8(file).unwrap()
}

fn check(game: &Graph, text: &str) -> Result<Verdict, Error> {
    proof::check_verdict(game, &0, text.as_bytes()).map(|checked| checked.verdict())
}

/// Whether a side that plays the replies can ever be beaten.
fn can_lose(game: &Graph, checked: &VerdictProof<Graph>, is_mine: bool) -> bool {
    let (mut met, mut waiting) = (HashSet::new(), vec![(0, is_mine)]);
    while let Some(place @ (state, is_mine)) = waiting.pop() {
        let (node, sign) = (&game.0[state], if is_mine { 1 } else { -1 });
        if node.steps.is_empty() && sign * node.final_score < 0 {
            return true;
        } else if met.insert(place) && !node.steps.is_empty() {
            let moves = match is_mine {
                true => vec![checked.reply(game, &state).unwrap()],
                false => legal_moves(game, &state),
            };
            let steps = moves.into_iter().map(|mv| node.steps[mv]);
            waiting.extend(steps.map(|step| (*step.state(), is_mine == step.is_again())));
        }
    }
    false
}

/// Changes a line: drops it, doubles it, moves it, or replaces one of its words.
fn mutate(text: &str, (kind, line, other, word): (u8, Index, Index, &str)) -> String {
    let mut lines: Vec<_> = text.lines().map(String::from).collect();
    let (line, count) = (line.index(lines.len()), lines.len());
    match kind {
        0 if count > 1 => drop(lines.remove(line)),
        1 => lines.insert(line, lines[line].clone()),
        2 => lines.swap(line, other.index(count)),
        _ => {
            let mut words: Vec<_> = lines[line].split(' ').collect();
            *other.get_mut(&mut words) = word;
            lines[line] = words.join(" ");
        }
    }
    lines.join("\n")
}

const WORDS: [&str; 17] = [
    "0",
    "1",
    "2",
    "3",
    "4",
    "5",
    "-",
    "win",
    "loss",
    "draw",
    "last",
    "forever",
    "play",
    "if",
    "end",
    "%",
    "4294967295",
];

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_verdict_is_proved_from_a_search_or_an_analysis(game in loopy_game(), setup in setup()) {
        let analysis = analysis(&game);
        let verdict = analysis.verdict(&0).unwrap();
        for text in [written(&mut setup.solver(game.clone()), &0), written(&mut Solver::new(analysis), &0)] {
            let checked = proof::check_verdict(&game, &0, text.as_bytes()).unwrap();
            prop_assert_eq!(checked.verdict(), verdict);
            prop_assert!(matches!(verdict, Verdict::Loss(_)) || !can_lose(&game, &checked, true));
            prop_assert!(matches!(verdict, Verdict::Win(_)) || !can_lose(&game, &checked, false));
        }
    }

    #[test]
    fn no_changed_proof_passes_with_a_false_claim(
        game in graph(LOOPY, Just(0), -1..2i64),
        changes in vec(vec((0..8u8, any::<Index>(), any::<Index>(), select(&WORDS[..])), 1..4), 40),
    ) {
        let (verdict, text) = (analysis(&game).verdict(&0), written(&mut Solver::new(game.clone()), &0));
        let (_, rest) = text.split_once("verdict").unwrap().1.split_once('\n').unwrap();
        let claims = (0..6).flat_map(|moves| [format!("win {moves}"), format!("loss {moves}")]).chain(["draw".into()]);
        let reclaimed = claims.map(|claim| format!("perfect-play proof 2\nverdict {claim}\n{rest}"));
        let changed = changes.into_iter().map(|changes| changes.into_iter().fold(text.clone(), |text, change| mutate(&text, change)));
        for text in reclaimed.chain(changed) {
            prop_assert!(check(&game, &text).ok().is_none_or(|shown| Some(shown) == verdict), "{}", text);
        }
    }

    #[test]
    fn no_damaged_bytes_cause_a_panic_or_a_false_claim(
        damage in vec((any::<Index>(), 0..4usize, vec(any::<u8>(), 0..4)), 1..4),
    ) {
        let mut bytes = include_bytes!("version-2.proof").to_vec();
        for (place, lost, noise) in damage {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + lost), noise);
        }
        if let Ok(checked) = proof::check_verdict(&take(2), &4, &bytes[..]) {
            prop_assert_eq!(checked.verdict(), Verdict::Win(3));
        }
    }

    #[test]
    fn no_proof_from_other_rules_passes_with_a_false_claim(
        game in graph(LOOPY, Just(0), -1..2i64),
        changes in vec((any::<Index>(), any::<Index>(), 0..4u8), 20),
    ) {
        let text = written(&mut Solver::new(game.clone()), &0);
        for (state, next, kind) in changes {
            let mut other = game.clone();
            let (next, node) = (next.index(game.0.len()), state.get_mut(&mut other.0));
            match kind {
                0 => node.steps.push(Step::opponent(next)),
                1 => drop(node.steps.pop()),
                2 => node.steps.iter_mut().take(1).for_each(|step| *step = Step::again(next)),
                _ => node.final_score = next as i64 % 3 - 1,
            }
            prop_assert!(check(&other, &text).ok().is_none_or(|shown| Some(shown) == analysis(&other).verdict(&0)));
        }
    }
}

#[test]
fn a_circle_holds_a_draw_and_never_proves_a_win() {
    let game = Graph(vec![node([Step::again(0)])]);
    let file = |verdict, claim, other| {
        format!(
            "perfect-play proof 2\nverdict {verdict}\nposition 0 {claim}\nplay 0 0\nposition 1 {other}\nif 1 0\nend"
        )
    };
    let drawn = file("draw", "last forever", "last forever");
    assert_eq!(check(&game, &drawn).unwrap(), Verdict::Draw);
    let needed = "win within 4 moves".into();
    let won = check(&game, &file("win 5", "win 5", "last forever"));
    assert_eq!(rejection(won), (4, Reason::Unproved { needed }));
}

#[test]
fn the_replies_win_every_won_game_of_morris_in_time() {
    let table = Tablebase::outcomes(Morris, &Limits::new()).unwrap();
    let mut solver = Solver::new(&table);
    for (men, length) in won_states() {
        let text = written(&mut solver, &men);
        let checked = proof::check_verdict(&Morris, &men, text.as_bytes()).unwrap();
        let choose = |men: &[u16; 2]| checked.reply(&Morris, men).unwrap();
        let lengths = HashMap::new();
        assert_eq!(checked.verdict(), Verdict::Win(length));
        assert_eq!(LongestWin { choose, lengths }.from(&men), length);
    }
}

#[test]
fn the_shortest_solution_of_a_solitaire_is_proved() {
    let steps = |at: usize| node([1, 2, 9].map(|by| Step::again((at + by) % 10)));
    let game = Graph(
        (0..10)
            .map(|at| if at == 7 { end(1) } else { steps(at) })
            .collect(),
    );
    let text = written(&mut Solver::new(game.clone()), &0);
    assert_eq!(check(&game, &text).unwrap(), Verdict::Win(3));
}

#[test]
fn the_sample_is_still_read_however_it_was_saved_and_by_the_rules_alone() {
    let sample = include_str!("version-2.proof");
    let windows = format!(
        "\u{FEFF}{}\r\n",
        sample.replace(' ', " \t").replace('\n', " \r\n\r\n")
    );
    for text in [sample, sample.trim_end(), &windows] {
        let checked = proof::check_verdict(&RulesOnly(take(2)), &4, text.as_bytes()).unwrap();
        assert_eq!(checked.to_string(), "a win in 3, by the rules alone");
        assert_eq!((checked.label(), checked.positions()), (Some("matches"), 7));
    }
    for length in 0..sample.trim_end().len() {
        assert!(proof::check_verdict(&take(2), &4, &sample.as_bytes()[..length]).is_err());
    }
}

#[test]
fn each_checker_names_the_other_for_its_version() {
    let second = proof::check(&take(2), &4, &include_bytes!("version-2.proof")[..]);
    assert_eq!(
        rejection(second),
        (1, Reason::UnknownVersion { version: 2 })
    );
    let first = proof::check_verdict(&take(2), &7, &include_bytes!("version-1.proof")[..]);
    assert_eq!(rejection(first), (1, Reason::UnknownVersion { version: 1 }));
}

#[test]
fn writing_and_checking_keep_to_their_limits() {
    let (game, mut file) = (take(3), Vec::new());
    let tight = proof::write_verdict(&mut solver_for(&game).size_limit(50), &401, Vec::new());
    assert!(matches!(tight, Err(Error::TooLarge { limit: 50 })));
    let writer = Writer::new().label("long");
    writer
        .write_verdict(&mut solver_for(&game), &401, &mut file)
        .unwrap();
    let check = |checker: Checker| checker.check_verdict(&game, &401, &file[..]);
    assert_eq!(check(Checker::new()).unwrap().verdict(), Verdict::Win(201));
    assert!(matches!(
        check(Checker::new().node_limit(99)),
        Err(Error::Stopped { .. })
    ));
    assert!(matches!(
        check(Checker::new().size_limit(99)),
        Err(Error::TooLarge { .. })
    ));
}

#[test]
fn a_draw_is_drawn_with_its_circle() {
    let game = Graph(vec![choice([1, 2]), choice([0]), end(1)]);
    let text = written(&mut Solver::new(game.clone()), &0);
    let checked = proof::check_verdict(&game, &0, text.as_bytes()).unwrap();
    let picture = checked.graphviz(&game, |state| game.key(state)).unwrap();
    assert_eq!(picture.matches("last forever").count(), 4);
    assert_eq!(
        (
            picture.matches(" -> p0").count(),
            picture.matches("won").count()
        ),
        (1, 1)
    );
}
