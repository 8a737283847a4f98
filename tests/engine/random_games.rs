//! The engine against plain minimax, on random games.

use perfect_play::{Analysis, Bounds, Error, Limits, Score, Solver, Step, Verdict, audit, perft};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::games::Graph;
use crate::random::{
    LARGE, LOOPY, SMALL, check_entries, check_every_query, extreme_score, game_with_hooks, graph,
    plain_line, setup,
};
use crate::support::seeded;

fn plain_perft(game: &Graph, state: usize, depth: u32) -> u64 {
    let onward = game.0[state]
        .steps
        .iter()
        .map(|step| plain_perft(game, step.into_state(), depth - 1));
    if depth == 0 { 1 } else { onward.sum() }
}

/// Outcomes by rounds: round n finds the states that are won or lost in exactly n moves.
pub fn plain_verdicts(game: &Graph) -> Vec<Verdict> {
    let mut verdicts = vec![Verdict::Draw; game.0.len()];
    for round in 0..=game.0.len() as u32 {
        let known = verdicts.clone();
        let sign = |step: &Step<usize>| match (known[step.into_state()], step.is_again()) {
            (Verdict::Draw, _) => 0,
            (Verdict::Win(_), true) | (Verdict::Loss(_), false) => 1,
            _ => -1,
        };
        for (node, verdict) in game.0.iter().zip(&mut verdicts) {
            match node
                .steps
                .iter()
                .map(sign)
                .max()
                .unwrap_or(node.final_score)
            {
                1 if *verdict == Verdict::Draw => *verdict = Verdict::Win(round),
                -1 if *verdict == Verdict::Draw => *verdict = Verdict::Loss(round),
                _ => {}
            }
        }
    }
    verdicts
}

/// Whether every state and every move has a value that a `Score` can hold.
fn all_values_fit(game: &Graph) -> bool {
    let values = |state| {
        game.move_values(state)
            .into_iter()
            .chain([game.value(state)])
    };
    (0..game.0.len())
        .flat_map(values)
        .all(|value| value.abs() < Score::MAX.into())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_query_agrees_with_minimax(game in game_with_hooks(SMALL), setup in setup(), threshold in -20..20i64) {
        prop_assert_eq!(audit(&game, &0, &Limits::new()), Ok(None));
        let mut solver = setup.solver(game.clone());
        for state in 0..game.0.len() {
            check_every_query(&mut solver, &game, state, threshold)?;
        }
        check_entries(&solver, &game)?;
        prop_assert!(solver.statistics().table_entries() <= setup.cap);
    }

    #[test]
    fn a_query_in_slices_does_the_work_of_a_whole_one(game in game_with_hooks(SMALL), setup in setup(), slice in 1..4u64) {
        let mut whole = setup.solver(game.clone());
        let mut sliced = whole.clone().node_limit(slice);
        let value = whole.value(&0)?;
        for _ in 0..whole.statistics().nodes().saturating_sub(1) / slice {
            let stopped = sliced.value(&0);
            let known = matches!(stopped, Err(Error::Stopped { bounds, .. }) if bounds.contains(value));
            prop_assert!(known, "{:?}", stopped);
        }
        prop_assert_eq!(sliced.value(&0)?, value);
        prop_assert_eq!(sliced.statistics(), whole.statistics());
    }

    #[test]
    fn extreme_scores_give_the_right_answer_or_an_overflow(
        game in graph(SMALL, extreme_score(), extreme_score()),
        threshold in extreme_score(),
    ) {
        let mut solver = Solver::new(game.clone());
        let fits = all_values_fit(&game);
        for state in 0..game.0.len() {
            let value = game.value(state);
            for right in [
                solver.at_least(&state, threshold).map(|found| found == (value >= threshold.into())),
                solver.value(&state).map(|found| i128::from(found) == value),
                solver.best_line(&state).map(|found| found == plain_line(&game, state)),
                solver.suggest(&state).map(|found| found.is_none_or(|it| game.move_values(state)[*it.mv()] == value)),
                audit(&game, &state, &Limits::new()).map(|fault| fault.is_none()),
            ] {
                prop_assert!(right == Ok(true) || (!fits && right == Err(Error::Overflow)), "{:?}", right);
            }
        }
    }

    #[test]
    fn false_hooks_and_cycles_neither_hang_nor_panic(
        mut game in graph(LOOPY, extreme_score(), extreme_score()),
        bounds in vec((extreme_score(), extreme_score()), 0..16),
    ) {
        for (node, (lower, upper)) in game.0.iter_mut().rev().zip(bounds) {
            node.bounds = Bounds::between(lower, upper);
        }
        let mut solver = Solver::new(game).node_limit(1_000_000);
        for error in [solver.best_line(&0).err(), solver.move_values(&0).err(), solver.suggest(&0).err()] {
            prop_assert!(matches!(error, None | Some(Error::Cycle | Error::Overflow | Error::Inconsistent)));
        }
    }

    #[test]
    fn loopy_games_agree_with_the_definition(
        game in graph(LOOPY, Just(0), -1..2i64),
        depth in 0..6u32,
    ) {
        prop_assert_eq!(perft(&game, &0, depth, &Limits::new())?, plain_perft(&game, 0, depth));
        let expected = plain_verdicts(&game);
        let analysis = Analysis::new(game.clone(), &0, &Limits::new())?;
        for (&state, verdict) in analysis.iter() {
            prop_assert_eq!(verdict, expected[state]);
            let Some(line) = analysis.best_line(&state) else {
                let next = analysis.best_move(&state).map_or(state, |mv| game.0[state].steps[mv].into_state());
                prop_assert_eq!([verdict, expected[next]], [Verdict::Draw; 2]);
                continue;
            };
            let (end, sign) = line.iter().fold((state, 1), |(state, sign), &mv| {
                let step = game.0[state].steps[mv];
                (step.into_state(), if step.is_again() { sign } else { -sign })
            });
            let ending = if sign * game.0[end].final_score > 0 { Verdict::Win } else { Verdict::Loss };
            prop_assert!(game.0[end].steps.is_empty());
            prop_assert_eq!(verdict, ending(line.len() as u32));
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// A table too large for the processor's cache is not consulted at every state.
    #[test]
    #[ignore = "slow"]
    fn a_large_table_changes_no_answer(game in game_with_hooks(LARGE), threshold in -20..20i64) {
        let (mut large, mut small) = (Solver::new(game.clone()), Solver::new(game.clone()));
        for stranger in 1 << 20..(1 << 20) + (1 << 19) + 1 {
            large.seed(stranger, Bounds::exact(0))?;
        }
        for solver in [&mut large, &mut small] {
            check_every_query(solver, &game, 0, threshold)?;
            check_entries(solver, &game)?;
        }
        prop_assert_ne!(large.statistics().nodes(), small.statistics().nodes());
    }

    #[test]
    fn letting_go_of_moves_changes_no_answer(game in game_with_hooks(LARGE), setup in setup()) {
        let tight = Limits::new().size_limit(42);
        check_every_query(&mut setup.solver(game.clone()).limits(tight.clone()), &game, 0, 0)?;
        prop_assert_eq!(perft(&game, &0, 7, &Limits::new().size_limit(14))?, plain_perft(&game, 0, 7));
    }
}
