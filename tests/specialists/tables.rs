//! Tables, against `Analysis`, `Solver` and published results.

use std::collections::BTreeMap;
use std::sync::Arc;

use perfect_play::{
    Analysis, Game, Indexed, Limits, Score, Solver, Step, Tablebase, Verdict, audit,
};
use proptest::prelude::*;
use proptest::sample::select;

use crate::dodgem::Dodgem;
use crate::graphs::Graph;
use crate::kalah_endgames::{KALAH, KalahEndgames};
use crate::support::seeded;

/// An analysis from an added start, which has a move to every state.
fn analyse_all(game: &Graph) -> Analysis<Graph> {
    let inner = game.clone();
    let steps = move |state| match state {
        u64::MAX => inner.states().map(Step::opponent).collect(),
        _ => (inner.steps)(state),
    };
    let steps = Arc::new(steps);
    Analysis::new(
        Graph {
            steps,
            ..game.clone()
        },
        &u64::MAX,
        &Limits::new(),
    )
    .unwrap()
}

/// A few are large enough for several threads.
fn counts() -> impl Strategy<Value = u64> {
    prop_oneof![8 => 1..30u64, 8 => 30..400u64, 1 => 4000..13_000u64]
}

proptest! {
    #![proptest_config(seeded(400))]

    /// The size limit leaves room only to sweep, or for the moves too, or for large components.
    #[test]
    fn outcomes_are_those_of_an_analysis(
        seed: u64,
        count in counts(),
        reach in select(vec![2, 5, 1 << 20]),
        threads in 0..4usize,
        room in 0..3usize,
    ) {
        let game = Graph::random(seed, count, reach, true);
        let limits = Limits::new().size_limit([count.max(8), 2 * count + 8, 1 << 20][room] as usize);
        let table = Tablebase::outcomes(&game, &limits.clone().threads(threads))?;
        let analysis = analyse_all(&game);
        for state in game.states() {
            prop_assert_eq!(table.verdict(&state), analysis.verdict(&state), "{}", state);
            prop_assert_eq!(table.best_move(&state), analysis.best_move(&state));
            prop_assert_eq!(table.move_verdicts(&state), analysis.move_verdicts(&state));
        }
        for state in game.states().take(20) {
            prop_assert_eq!(table.best_line(&state), analysis.best_line(&state));
            let winner = table.move_verdicts(&state).into_iter().flatten().any(|(_, it)| matches!(it, Verdict::Win(_)));
            prop_assert_eq!(table.winning_move(&state), table.fastest_move(&state).filter(|_| winner));
        }
        prop_assert_eq!((table.verdict(&9), table.verdict(&count)), (None, None));
        prop_assert_eq!(table.verify(&limits)?, None);
    }

    #[test]
    fn values_are_those_of_a_solver(
        seed: u64,
        count in counts(),
        reach in select(vec![3, 200, 1 << 20, 1 << 40]),
        threads in 0..4usize,
    ) {
        let game = Arc::new(Graph::random(seed, count, reach, false));
        let table = Tablebase::values(game.clone(), &Limits::new().threads(threads))?;
        let mut solver = Solver::new(game.clone());
        for state in game.states().take(300) {
            prop_assert_eq!(table.value(&state), Some(solver.value(&state)?));
            prop_assert_eq!(table.best_move(&state), solver.best_move(&state)?);
            prop_assert_eq!(table.winning_move(&state), solver.winning_move(&state)?);
        }
        prop_assert_eq!(table.verify(&Limits::new())?, None);
    }
}

#[test]
fn entries_widen_only_when_they_must() {
    for (longest, width) in [(125, 1), (126, 2), (32_765, 2), (32_766, 4)] {
        let table = Tablebase::outcomes(Graph::take(1, longest + 1), &Limits::new()).unwrap();
        let verdict = [Verdict::Loss, Verdict::Win][longest as usize % 2](longest as u32);
        assert_eq!(table.verdict(&longest), Some(verdict));
        assert_eq!(table.bytes() as u64, width * (longest + 1));
    }
    for (score, width) in [
        (126, 1),
        (-127, 1),
        (127, 2),
        (Score::MAX - 1, 8),
        (1 - Score::MAX, 8),
    ] {
        let mut game = Graph::take(0, 1);
        game.final_score = Arc::new(move |_| score);
        let table = Tablebase::values(game, &Limits::new()).unwrap();
        assert_eq!((table.value(&0), table.bytes()), (Some(score), width));
    }
}

/// A ring in scattered order that one player walks either way, to its exit at 0.
fn ring(count: u64) -> Graph {
    Graph::new(count, move |at| match at {
        0 => vec![Step::opponent(count)],
        _ if at == count => vec![],
        _ => [7919, count - 7919]
            .map(|by| Step::again((at + by) % count))
            .into(),
    })
}

#[test]
fn a_long_game_takes_linear_work_whichever_way_it_runs() {
    const COUNT: u64 = 100_000;
    let limits = Limits::new().node_limit(40 * COUNT);
    let upward = Graph::new(COUNT, |at| {
        (at + 1..COUNT).take(1).map(Step::opponent).collect()
    });
    let outcomes = |game| Tablebase::outcomes(game, &limits.clone().threads(2)).unwrap();
    assert_eq!(
        outcomes(ring(COUNT)).verdict(&(COUNT / 2)),
        Some(Verdict::Win(50_001))
    );
    assert_eq!(
        outcomes(upward.clone()).verdict(&0),
        Some(Verdict::Win(99_999))
    );
    let cramped = limits.size_limit(COUNT as usize);
    assert_eq!(
        Tablebase::values(upward, &cramped.threads(2))
            .unwrap()
            .value(&0),
        Some(1)
    );
}

/// The ring is too large a component for the room, and sweeps alone would take 300 million nodes.
#[test]
fn a_deep_game_plays_each_move_about_once() {
    let limits = Limits::new().table_bytes(2_000_000).node_limit(200_000);
    let table = Tablebase::outcomes(ring(20_000), &limits.threads(4)).unwrap();
    assert_eq!(table.verdict(&10_000), Some(Verdict::Win(10_001)));
}

/// Colin Vout's 3×3 game is a win for the first player; 4×4 is a draw (David des Jardins).
#[test]
fn dodgem() {
    let small = Dodgem::new(3);
    let analysis = Analysis::new(small.clone(), &small.start(), &Limits::new()).unwrap();
    let table = Tablebase::outcomes(&small, &Limits::new()).unwrap();
    assert!(matches!(
        table.verdict(&small.start()),
        Some(Verdict::Win(_))
    ));
    assert!(
        analysis
            .iter()
            .all(|(cars, verdict)| table.verdict(cars) == Some(verdict))
    );
    assert_eq!(table.verify(&Limits::new()), Ok(None));

    let table = Tablebase::outcomes(Dodgem::new(4), &Limits::new()).unwrap();
    assert_eq!(table.verdict(&table.game().start()), Some(Verdict::Draw));
    assert_eq!(table.bytes() as u64, table.game().count());
}

#[test]
fn the_hooks_for_kalah_keep_their_contract() {
    let start = [1, 0, 0, 3, 2, 1, 0, 1, 0, 0, 2, 1];
    assert_eq!(
        audit(&KalahEndgames::new(0), &start, &Limits::new()),
        Ok(None)
    );
}

#[test]
fn a_solver_that_consults_a_table_finds_the_same_value_with_less_work() {
    let table = Tablebase::values(KalahEndgames::new(7), &Limits::new()).unwrap();
    let (mut plain, mut helped) = (Solver::new(KALAH), Solver::new(table));
    let start = KALAH.start(1);
    let by_pit = |values: Result<Vec<_>, _>| BTreeMap::from_iter(values.unwrap());
    assert_eq!(
        by_pit(helped.move_values(&start)),
        by_pit(plain.move_values(&start))
    );
    assert!(2 * helped.statistics().nodes() < plain.statistics().nodes());
}

#[test]
fn a_table_lets_a_solver_search_a_game_whose_endings_loop() {
    let mut game = Graph::new(3, |state| match state {
        0 => vec![],
        1 | 2 => vec![Step::opponent(3 - state)],
        3 => vec![Step::opponent(1), Step::again(0)],
        _ => vec![Step::opponent(3), Step::opponent(0)],
    });
    game.final_score = Arc::new(|_| -5);
    assert!(Solver::new(game.clone()).value(&3).is_err());
    let table = Tablebase::outcomes(game, &Limits::new()).unwrap();
    assert_eq!(table.final_score(&0), -1);
    let mut solver = Solver::new(table);
    assert_eq!(
        [0, 1, 3, 4].map(|state| solver.value(&state)),
        [-1, 0, 0, 1].map(Ok)
    );
}

#[test]
fn a_table_of_values_has_the_lines_of_a_solver() {
    let game = Graph::random(5, 300, 9, false);
    let table = Tablebase::values(&game, &Limits::new()).unwrap();
    let mut solver = Solver::new(&game);
    for state in game.states() {
        assert_eq!(table.best_line(&state), solver.best_line(&state).ok());
        assert_eq!(table.move_values(&state), solver.move_values(&state).ok());
    }
}

#[test]
fn each_move_has_its_verdict() {
    let table = Tablebase::outcomes(Graph::take(2, 5), &Limits::new()).unwrap();
    let verdicts = [(2, Verdict::Loss(2)), (3, Verdict::Win(3))];
    let expected = verdicts.map(|(left, verdict)| (Step::opponent(left), verdict));
    assert_eq!(table.move_verdicts(&4).unwrap(), expected);
    assert_eq!(table.move_verdicts(&5), None);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn sowing_by_table_is_sowing_seed_by_seed(mut pits in prop::array::uniform12(0..3u8), pit in 0..6usize, seeds in 1..30u8) {
        pits[pit] = seeds;
        prop_assert_eq!(KalahEndgames::new(0).play(&pits, &pit), KALAH.play(&pits, &pit));
    }
}
