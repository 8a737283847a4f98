//! On random games, no hook and no change to a file gets a false result accepted.

use perfect_play::proof::{self, Checker, Error, Trust, Writer};
use perfect_play::{Bounds, Score, Step};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::helpers::{RulesOnly, proved, solver_for, written};
use crate::games::{Graph, Node, node};
use crate::support::seeded;

/// A game that always ends, with extra turns and scores, whose start is state 0.
fn game_of(score: impl Strategy<Value = Score> + Clone) -> impl Strategy<Value = Graph> {
    let steps = vec((1..4usize, any::<bool>(), score.clone()), 0..4);
    vec((steps, score), 2..14).prop_map(|nodes| {
        let states = nodes.len();
        let build = |(state, (steps, final_score)): (usize, (Vec<(usize, _, _)>, _))| {
            let inside = steps.into_iter().filter(|step| state + step.0 < states);
            let steps = inside.map(|(ahead, again, gain)| {
                let step = if again { Step::again } else { Step::opponent };
                step(state + ahead).scoring(gain)
            });
            Node {
                final_score,
                ..node(steps)
            }
        };
        Graph(nodes.into_iter().enumerate().map(build).collect())
    })
}

/// A game with true bounds, in which a finished state may share the key of an equal one.
pub fn honest_game() -> impl Strategy<Value = Graph> {
    (game_of(-3..4i64), vec((0..4i64, 0..4i64), 14)).prop_map(|(mut game, margins)| {
        for (state, (below, above)) in (0..game.0.len()).zip(margins) {
            let value = game.value(state) as Score;
            let is_twin = |other: &Node| other.steps.is_empty() && other.final_score == value;
            if game.0[state].steps.is_empty() {
                game.0[state].alias = game.0.iter().position(is_twin);
            }
            if below + above > 1 {
                game.0[state].bounds = Bounds::between(value - below, value + above);
            }
        }
        game
    })
}

/// A game in which a few keys, bounds and candidates are made up.
fn lying_game() -> impl Strategy<Value = Graph> {
    let lie = (any::<Index>(), 0..3, any::<Index>(), -6..6i64, 0..3i64);
    (game_of(-3..4i64), vec(lie, 1..5)).prop_map(|(mut game, lies)| {
        let states = game.0.len();
        for (state, hook, other, lower, width) in lies {
            let node = &mut game.0[state.index(states)];
            match (hook, node.steps.len()) {
                (0, _) => node.alias = Some(other.index(states)),
                (1, moves @ 1..) => node.candidates = vec![other.index(moves)],
                _ => node.bounds = Bounds::between(lower, lower + width),
            }
        }
        game
    })
}

#[derive(Clone, Debug)]
enum Edit {
    Remove(Index, usize),
    Copy(Index, Index),
    Swap(Index, Index),
    Replace(Index, String),
}

fn edit() -> impl Strategy<Value = Edit> {
    let line = prop_oneof![
        select(vec!["done", "over", "bounds", "end"]).prop_map(String::from),
        (select(vec!["play", "if", "same"]), 0..5).prop_map(|(word, n)| format!("{word} {n}")),
    ];
    prop_oneof![
        (any::<Index>(), 1..5usize).prop_map(|(at, count)| Edit::Remove(at, count)),
        any::<(Index, Index)>().prop_map(|(from, to)| Edit::Copy(from, to)),
        any::<(Index, Index)>().prop_map(|(a, b)| Edit::Swap(a, b)),
        (any::<Index>(), line).prop_map(|(at, line)| Edit::Replace(at, line)),
    ]
}

/// The strategies of a file after `edits`, and its `end`.
fn edited_body(file: &str, edits: &[Edit]) -> String {
    let mut lines: Vec<&str> = file.lines().skip(3).collect();
    for edit in edits {
        let count = lines.len();
        match edit {
            Edit::Remove(at, run) => {
                let at = at.index(count);
                lines.drain(at..(at + run).min(count - 1));
            }
            Edit::Copy(from, to) => lines.insert(to.index(count), lines[from.index(count)]),
            Edit::Swap(a, b) => lines.swap(a.index(count), b.index(count)),
            Edit::Replace(at, line) => lines[at.index(count)] = line,
        }
    }
    lines.join("\n")
}

fn trust() -> impl Strategy<Value = Trust> {
    select(vec![Trust::Rules, Trust::Hooks])
}

/// Tries `body` under every false statement near the truth.
fn assert_proves_nothing_false(game: &Graph, trust: Trust, body: &str) {
    let (value, checker) = (game.value(0), Checker::new().trust(trust));
    let level = format!("{trust:?}").to_lowercase();
    for (word, offset) in [
        ("value", 1),
        ("value", -1),
        ("at-least", 1),
        ("at-most", -1),
    ] {
        let score = value + offset;
        let file = format!("perfect-play proof 1\ntrust {level}\n{word} {score}\n{body}");
        let result = checker.check_bounds(game, &0, file.as_bytes());
        assert!(matches!(result, Err(Error::Rejected { .. })), "{file}");
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn honest_games_are_proved_at_both_levels(game in honest_game(), trust in trust()) {
        prop_assert_eq!(i128::from(proved(&game, &0, trust).value()), game.value(0));
    }

    #[test]
    fn a_threshold_is_proved_or_refuted(
        game in honest_game(),
        trust in trust(),
        offset in -2..3i64,
        cap in select(vec![0, 3, 1000]),
    ) {
        let (threshold, mut file) = (game.value(0) as Score + offset, Vec::new());
        let mut solver = solver_for(&game).table_cap(cap);
        let reached = Writer::new().trust(trust).write_at_least(&mut solver, &0, threshold, &mut file);
        prop_assert_eq!(reached.unwrap(), offset <= 0);
        let proof = Checker::new().trust(trust).check_bounds(&game, &0, &file[..]).unwrap();
        let expected = match offset {
            ..=0 => Bounds::between(threshold, Score::MAX),
            _ => Bounds::between(Score::MIN, threshold - 1),
        };
        prop_assert_eq!(proof.bounds(), expected);
    }

    #[test]
    fn a_lying_hook_can_only_make_writing_fail(game in lying_game()) {
        let mut file = Vec::new();
        let written = proof::write(&mut solver_for(&game), &0, &mut file);
        let checked = proof::check(&RulesOnly(game.clone()), &0, &file[..]);
        prop_assert_eq!(checked.ok().map(|proof| proof.value()), written.as_ref().ok().copied());
        match written {
            Ok(value) => prop_assert_eq!(i128::from(value), game.value(0)),
            Err(error) => prop_assert!(matches!(error, Error::Search(_)), "{error}"),
        }
    }

    #[test]
    fn a_proof_that_leans_on_lies_does_not_pass_by_the_rules(game in lying_game()) {
        let (mut solver, mut file) = (solver_for(&game), Vec::new());
        if Writer::new().trust(Trust::Hooks).write(&mut solver, &0, &mut file).is_ok() {
            let body = edited_body(str::from_utf8(&file).unwrap(), &[]);
            assert_proves_nothing_false(&game, Trust::Rules, &body);
        }
    }

    #[test]
    fn no_edit_proves_a_falsehood(
        game in honest_game(),
        trust in trust(),
        offset in 0..2i64,
        edits in vec(edit(), 0..3),
    ) {
        // One strategy alone is nearest to proving something false.
        let (threshold, mut file) = (game.value(0) as Score + offset, Vec::new());
        let mut solver = solver_for(&game);
        Writer::new().trust(trust).write_at_least(&mut solver, &0, threshold, &mut file).unwrap();
        for file in [String::from_utf8(file).unwrap(), written(&game, &0, trust)] {
            assert_proves_nothing_false(&game, trust, &edited_body(&file, &edits));
        }
    }

    #[test]
    fn the_proof_of_a_game_with_one_step_changed_proves_nothing_false(
        game in game_of(-2..3i64),
        (state, change) in (any::<Index>(), 0..4),
    ) {
        let (mut other, last) = (game.clone(), game.0.len() - 1);
        let state = state.index(last);
        let steps = &mut other.0[state].steps;
        match (change, steps.pop()) {
            (0, _) => {}
            (1, Some(step)) => steps.push(step.scoring(step.gain() + 1)),
            (2, Some(step)) => steps.push(Step::opponent(step.into_state())),
            (_, step) => steps.extend(step.into_iter().chain([Step::again(last).scoring(3)])),
        }
        for threshold in [other.value(0) as Score, other.value(0) as Score + 1] {
            let (mut solver, mut file) = (solver_for(&other), Vec::new());
            Writer::new().write_at_least(&mut solver, &0, threshold, &mut file).unwrap();
            let body = edited_body(str::from_utf8(&file).unwrap(), &[]);
            assert_proves_nothing_false(&game, Trust::Rules, &body);
        }
    }

    #[test]
    fn extreme_scores_give_the_truth_or_an_error(
        game in game_of(select(vec![Score::MIN, 1 - Score::MAX, -1, 0, 0, 0, 1, Score::MAX - 1, Score::MAX])),
        trust in trust(),
    ) {
        let (mut solver, mut file) = (solver_for(&game), Vec::new());
        let written = Writer::new().trust(trust).write(&mut solver, &0, &mut file).ok();
        let checked = Checker::new().trust(trust).check(&game, &0, &file[..]).ok();
        prop_assert_eq!(checked.map(|proof| proof.value()), written);
        prop_assert!(written.is_none_or(|value| i128::from(value) == game.value(0)));
    }
}
