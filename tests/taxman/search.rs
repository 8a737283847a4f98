//! `optimal`, the configurable solver and runs of boards.

use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use perfect_play::taxman::{
    self, Deck, Error, OPTIMAL_MAX_CARDS, Outcome, Position, Progress, Solution, Solver,
};
use perfect_play::{Cancel, Limits, Stop};
use proptest::prelude::*;

use crate::{plain, published};

/// Optima from OEIS A019312 and Brian Chess's `results/b019312.txt`.
const SPREAD: [(u32, u64); 18] = [
    (0, 0),
    (1, 0),
    (2, 2),
    (3, 3),
    (12, 50),
    (24, 182),
    (48, 734),
    (100, 3164),
    (592, 109_685),
    (608, 115_988),
    (997, 312_975),
    (1000, 315_426),
    (1023, 331_164),
    (1287, 522_423),
    (1300, 532_268),
    (1700, 910_545),
    (1900, 1_135_653),
    (2610, 2_147_008),
];

/// The solve of 1,464 cards, which is too slow to do twice, and its progress.
pub static HARD_BOARD: LazyLock<(Outcome, Vec<Progress>)> = LazyLock::new(|| {
    let (log, seen) = std::sync::mpsc::channel();
    let solver = Solver::new().on_progress(move |progress| log.send(progress).unwrap());
    (solver.solve(1464).unwrap(), seen.try_iter().collect())
});

/// Plays `picks` by the plain rules, to the end of the game, and returns the score.
fn replay(n: u32, picks: &[u32]) -> u64 {
    let mut table: Vec<u32> = (1..=n).collect();
    for &pick in picks {
        assert!(table.contains(&pick) && !plain::tax(&table, pick).is_empty());
        table = plain::without(&table, pick);
    }
    assert!(table.iter().all(|&card| card > n / 2), "a pick is left");
    plain::sum(picks)
}

fn assert_optimum(solution: &Solution, n: u32, optimum: u64) {
    assert_eq!((solution.n(), solution.score()), (n, optimum));
    assert_eq!(replay(n, solution.picks()), optimum);
    assert_eq!(solution.tax(), (1..=u64::from(n)).sum::<u64>() - optimum);
}

fn assert_brackets(outcome: &Outcome, optimum: u64) {
    assert_eq!(replay(outcome.n(), outcome.picks()), outcome.score());
    assert!((outcome.score()..=outcome.upper_bound()).contains(&optimum));
}

#[test]
fn a_spread_of_boards_reaches_the_published_optima() {
    assert_optima(&SPREAD[..13]);
}

#[test]
#[ignore = "slow"]
fn so_do_the_largest_of_them() {
    assert_optima(&SPREAD[13..]);
}

fn assert_optima(boards: &[(u32, u64)]) {
    for &(n, optimum) in boards {
        if n <= OPTIMAL_MAX_CARDS {
            assert_optimum(&taxman::optimal(n).unwrap(), n, optimum);
        }
        let outcome = Solver::new().threads(3).solve(n).unwrap();
        assert!(outcome.is_optimal());
        assert_brackets(&outcome, optimum);
    }
}

#[test]
#[ignore = "needs PERFECT_PLAY_DATA"]
fn every_board_to_1000_reaches_its_optimum_alone_and_in_a_run() {
    let table = Solver::new().table(1..=1000).unwrap();
    for (row, in_a_run) in published::whole_file().iter().zip(table) {
        assert_optimum(&taxman::optimal(row.n).unwrap(), row.n, row.optimum);
        assert_optimum(&in_a_run.unwrap(), row.n, row.optimum);
    }
}

#[test]
fn the_generic_engine_agrees_up_to_50() {
    for n in 0..=50 {
        let deck = Deck::new(1..=n).unwrap();
        let start = deck.start();
        let value = perfect_play::Solver::new(deck).value(&start).unwrap();
        assert_eq!(taxman::optimal(n).unwrap().score(), value as u64);
    }
}

#[test]
fn the_player_wins_every_board_but_one_and_three() {
    for solution in Solver::new().table(1..=200).unwrap().map(Result::unwrap) {
        let margin = solution.score() as i64 - solution.tax() as i64;
        match solution.n() {
            1 => assert!(margin < 0),
            3 => assert_eq!(margin, 0),
            _ => assert!(margin > 0),
        }
    }
}

#[test]
fn a_run_agrees_with_solving_each_board_alone() {
    for boards in [0..=420, 590..=640] {
        let table = Solver::new().table(boards.clone()).unwrap();
        let mut count = 0;
        for (n, solution) in boards.clone().zip(table) {
            assert_optimum(&solution.unwrap(), n, taxman::optimal(n).unwrap().score());
            count += 1;
        }
        assert_eq!(count, boards.count());
    }
}

#[test]
fn a_stopped_run_gives_its_best_game_and_ends() {
    let mut table = Solver::new().node_limit(5).table(997..=1000).unwrap();
    let Some(Err(Error::Stopped(outcome))) = table.next() else {
        panic!("five nodes cannot prove 997");
    };
    assert_brackets(&outcome, 312_975);
    assert_eq!(table.next(), None);
}

#[test]
fn what_if_questions() {
    for (n, picks, total) in [(12, &[10][..], 39), (12, &[11, 9, 6], 48), (24, &[24], 120)] {
        let position = Position::after(n, picks).unwrap();
        let outcome = Solver::new().solve_from(&position).unwrap();
        assert!(outcome.is_optimal() && outcome.picks().starts_with(picks));
        assert_brackets(&outcome, total);
    }
}

#[test]
fn threads_change_no_score_in_a_run_or_from_a_position() {
    let (one, three) = (Solver::new(), Solver::new().threads(3));
    let scores = |solver: &Solver| {
        let run = solver
            .table(998..=1000)
            .unwrap()
            .map(|s| s.unwrap().score());
        let what_if = solver.solve_from(&Position::after(1000, &[991, 961]).unwrap());
        (run.collect::<Vec<_>>(), what_if.unwrap().score())
    };
    assert_eq!(scores(&one), scores(&three));
}

#[test]
fn a_writer_that_fails_is_reported() {
    let mut too_small = [0; 100];
    let error = taxman::certify(608, &mut too_small[..]).unwrap_err();
    assert!(matches!(
        error,
        Error::Write {
            kind: std::io::ErrorKind::WriteZero,
            ..
        }
    ));
}

#[test]
fn solvers_and_their_results_can_be_shared_between_threads() {
    fn copied_elsewhere<T: Clone + Send + Sync>(value: &T) -> T {
        std::thread::scope(|scope| scope.spawn(|| value.clone()).join().unwrap())
    }
    let solver = copied_elsewhere(&Solver::new().on_progress(drop));
    let outcome = solver.solve(12).unwrap();
    assert_eq!(copied_elsewhere(&outcome), outcome);
    let first = copied_elsewhere(&solver.table(12..=13).unwrap()).next();
    assert_eq!(copied_elsewhere(&first), Some(taxman::optimal(12)));
}

#[test]
fn one_thread_is_repeatable() {
    let solve = || Solver::new().node_limit(300).solve(1287).unwrap();
    assert_eq!(solve(), solve());
    assert_eq!(taxman::optimal(1000), taxman::optimal(1000));
}

#[test]
fn any_node_limit_leaves_a_legal_game_and_a_true_bound() {
    let needed = Solver::new().solve(608).unwrap().nodes();
    for (limit, threads) in (0..needed).flat_map(|limit| [(limit, 1), (limit, 2)]) {
        let solver = Solver::new().node_limit(limit).threads(threads);
        let outcome = solver.solve(608).unwrap();
        assert!(outcome.nodes() <= limit);
        assert_brackets(&outcome, 115_988);
    }
}

#[test]
fn no_time_at_all_still_gives_a_legal_game_and_a_true_bound() {
    let solver = Solver::new().time_limit(Duration::ZERO);
    let outcome = solver.solve(1000).unwrap();
    assert!(!outcome.is_optimal() && outcome.to_string().contains("not proved"));
    assert_brackets(&outcome, 315_426);

    let largest = solver.solve(Solver::MAX_CARDS).unwrap();
    assert!(
        Position::after(Solver::MAX_CARDS, largest.picks())
            .unwrap()
            .is_over()
    );
    assert!(largest.score() < largest.upper_bound());
}

#[test]
fn a_large_board_gets_close_to_its_published_score() {
    let outcome = Solver::new().node_limit(2000).solve(3000).unwrap();
    assert_brackets(&outcome, 2_837_241);
    assert!(outcome.score() > 2_835_000 && outcome.upper_bound() < 2_839_000);
}

#[test]
fn progress_closes_in_and_can_cancel() {
    let (cancel, seen) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
    let solver = Solver::new().threads(2).cancel_with(cancel.clone());
    let log = Arc::clone(&seen);
    let solver = solver.on_progress(move |progress| {
        log.lock().unwrap().push(progress);
        if progress.nodes() > 1000 {
            cancel.cancel();
        }
    });
    let outcome = solver.solve(2172).unwrap();
    assert!(!outcome.is_optimal());
    assert_brackets(&outcome, 1_487_426);

    let seen = seen.lock().unwrap();
    assert!(seen.len() > 2);
    assert!(seen.is_sorted_by(|a, b| a.score() <= b.score() && a.upper_bound() >= b.upper_bound()));
    assert_eq!(seen.last().unwrap().upper_bound(), outcome.upper_bound());
}

#[test]
#[should_panic = "from the callback"]
fn a_panic_in_the_callback_does_not_strand_the_other_threads() {
    let solver = Solver::new().threads(3);
    let solver =
        solver.on_progress(|progress| assert!(progress.nodes() < 100, "from the callback"));
    solver.solve(2172).unwrap();
}

#[test]
fn boards_past_a_limit_are_refused() {
    for n in [OPTIMAL_MAX_CARDS + 1, u32::MAX] {
        let limit = OPTIMAL_MAX_CARDS;
        assert_eq!(taxman::optimal(n), Err(Error::NeedsSolver { n, limit }));
        let refusal = taxman::certify(n, std::io::sink()).unwrap_err();
        assert!(refusal.to_string().contains("taxman::Solver"));
    }
    for n in [Solver::MAX_CARDS + 1, u32::MAX] {
        let limit = Solver::MAX_CARDS;
        let refusal = Some(Error::BoardTooLarge { n, limit });
        assert_eq!(Solver::new().solve(n).err(), refusal);
        assert_eq!(Solver::new().table(1..=n).err(), refusal);
    }
    let position = Position::new(Solver::MAX_CARDS + 1).unwrap();
    assert!(Solver::new().solve_from(&position).is_err());
}

proptest! {
    #![proptest_config(plain::seeded(96))]

    #[test]
    fn any_position_is_solved_as_by_trying_every_order(position in plain::positions(26, 4)) {
        let table: Vec<u32> = position.cards().collect();
        let outcome = Solver::new().solve_from(&position).unwrap();
        assert!(outcome.is_optimal());
        assert_brackets(&outcome, position.score() + plain::sum(&plain::best_game(&table)));
    }

    #[test]
    fn extreme_settings_neither_panic_nor_hang(
        (n, optimum) in prop::sample::select(&SPREAD[..10]),
        threads in prop::sample::select(&[0, 1, 257, usize::MAX][..]),
        nodes in prop::sample::select(&[0, 1, u64::MAX][..]),
        time in prop::sample::select(&[Duration::ZERO, Duration::MAX][..]),
        first in prop::sample::select(&[0, 1, u32::MAX][..]),
    ) {
        let solver = Solver::new().threads(threads).node_limit(nodes).time_limit(time);
        assert_brackets(&solver.solve(n).unwrap(), optimum);
        for (n, board) in (first..=12).zip(solver.table(first..=12).unwrap()) {
            let optimum = taxman::optimal(n).unwrap().score();
            match board {
                Ok(solution) => assert_optimum(&solution, n, optimum),
                Err(Error::Stopped(outcome)) => assert_brackets(&outcome, optimum),
                Err(error) => panic!("{error}"),
            }
        }
        match solver.certify(n, std::io::sink()) {
            Ok(solution) => assert_optimum(&solution, n, optimum),
            Err(Error::Stopped(outcome)) => assert_brackets(&outcome, optimum),
            Err(error) => panic!("{error}"),
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_board_past_10000_cards_is_proved_with_time_to_spare() {
    let mut position = taxman::hungry(10_500).unwrap();
    let hungry = position.score();
    for _ in 0..1200 {
        position.undo();
    }
    let solver = Solver::new().time_limit(Duration::from_secs(3600));
    let outcome = solver.solve_from(&position).unwrap();
    assert!(outcome.is_optimal() && outcome.stop().is_none() && outcome.nodes() > 100);
    assert!(outcome.score() > hungry && outcome.picks().starts_with(position.picks()));
    assert!(outcome.score() <= taxman::bound::parity(&position).unwrap().value());
    assert_eq!(
        Position::after(10_500, outcome.picks()).unwrap().score(),
        outcome.score()
    );

    // From the start no proof is in reach, but every stage runs to its end.
    let outcome = solver.node_limit(1).solve(10_001).unwrap();
    let parity = taxman::bound::parity(&Position::new(10_001).unwrap()).unwrap();
    assert!((outcome.score()..=parity.value()).contains(&outcome.upper_bound()));
    assert!(outcome.score() > taxman::hungry(10_001).unwrap().score());
}

#[test]
fn results_turn_into_solutions_and_positions() {
    let outcome = Solver::new().solve(12).unwrap();
    let solution = Solution::try_from(outcome.clone()).unwrap();
    assert_eq!(
        Position::from(solution),
        Position::after(12, outcome.picks()).unwrap()
    );
    let stopped = Solver::new().node_limit(3).solve(997).unwrap();
    assert_eq!(Position::from(stopped.clone()).score(), stopped.score());
    assert_eq!(
        Solution::try_from(stopped.clone()),
        Err(Error::Stopped(Box::new(stopped)))
    );
}

#[test]
fn one_tree_confirms_a_score_or_beats_it() {
    for (score, bound) in [(312_900, 312_975), (312_975, 312_975), (313_100, 313_100)] {
        let outcome = Solver::new().solve_above(997, score).unwrap();
        assert_eq!(outcome.upper_bound(), bound);
        assert!(outcome.is_optimal() || score >= 312_975);
        assert_brackets(&outcome, 312_975);
    }
    assert_brackets(&Solver::new().solve_above(997, u64::MAX).unwrap(), 312_975);
}

#[test]
#[ignore = "slow"]
fn the_guess_at_the_work_left_is_of_the_right_order() {
    let (nodes, seen) = (HARD_BOARD.0.nodes(), &HARD_BOARD.1);
    let halfway = seen
        .iter()
        .find(|progress| progress.nodes() > nodes / 2)
        .unwrap();
    let left = nodes - halfway.nodes();
    assert!((left / 8..left * 8).contains(&halfway.nodes_left().unwrap()));
}

#[test]
fn a_stopped_search_says_why() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (limits, reason) in [
        (Limits::new().node_limit(3), Stop::NodeLimit),
        (Limits::new().time_limit(Duration::ZERO), Stop::TimeLimit),
        (Limits::new().cancel_with(cancel), Stop::Cancelled),
    ] {
        let solver = Solver::new().limits(limits);
        assert_eq!(solver.solve(997).unwrap().stop(), Some(reason));
        let error = solver.certify(997, std::io::sink()).unwrap_err();
        assert!(matches!(error, Error::Stopped(outcome) if outcome.stop() == Some(reason)));
    }
    let small = Solver::new().limits(Limits::new().size_limit(11));
    assert_eq!(
        small.solve(12),
        Err(Error::BoardTooLarge { n: 12, limit: 11 })
    );
}
