//! Carrying on inside a board, from checkpoints.

use std::fs;

use perfect_play::taxman::certificate::{Ledger, Piece, check};
use perfect_play::taxman::{self, Error, Solver};
use proptest::prelude::*;
use tempfile::tempdir;

use crate::mutations::mutation;
use crate::plain;

#[test]
fn a_search_stopped_again_and_again_takes_about_the_nodes_of_one() {
    let unbroken = Solver::new().solve(1000).unwrap();
    for threads in [1, 3] {
        let folder = tempdir().unwrap();
        let solver = Solver::new()
            .threads(threads)
            .node_limit(150)
            .checkpoints(folder.path());
        let (mut calls, mut bound) = (0, u64::MAX);
        while bound > unbroken.score() {
            let outcome = solver.solve(1000).unwrap();
            assert!((unbroken.score()..=bound).contains(&outcome.upper_bound()));
            assert_eq!(outcome.is_optimal(), outcome.stop().is_none());
            (calls, bound) = (calls + 1, outcome.upper_bound());
            assert!(calls * 150 < 4 * unbroken.nodes());
        }
        assert!(calls > 5);
        assert_eq!(
            solver.node_limit(u64::MAX).solve(1000).unwrap().score(),
            unbroken.score()
        );
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn a_certificate_is_made_across_stops() {
    let (folder, mut text, mut stops) = (tempdir().unwrap(), Vec::new(), 0);
    let solver = Solver::new()
        .threads(2)
        .node_limit(150)
        .checkpoints(folder.path());
    while let Err(error) = solver.certify(1000, &mut text) {
        assert!(matches!(error, Error::Stopped(_)) && text.is_empty() && stops < 200);
        stops += 1;
    }
    assert!(stops > 5);
    assert_eq!(check(&text[..]).unwrap().score(), 315_426);
}

#[test]
fn a_run_that_is_started_again_still_leans_on_the_board_before() {
    let (folder, mut ledger) = (tempdir().unwrap(), Ledger::new());
    let solver = Solver::new().node_limit(50).checkpoints(folder.path());
    let (mut next, mut leaning_restarts) = (614, 0);
    while next <= 618 {
        let (first, mut text) = (next, Vec::new());
        let mut run = solver.table(first..=618).unwrap();
        while let Some(Ok(_)) = run.next_certified(&mut text) {
            leaning_restarts +=
                u32::from(next == first && text.starts_with(b"perfect-play taxman certificate 2"));
            ledger.add(Piece::check(&text[..]).unwrap());
            text.clear();
            next += 1;
        }
    }
    assert!(leaning_restarts > 0);
    assert_eq!(
        ledger.verdicts()[&618].as_ref().unwrap().score(),
        taxman::optimal(618).unwrap().score()
    );
}

#[test]
fn a_folder_that_cannot_be_written_or_is_from_a_later_release_is_reported() {
    let folder = tempdir().unwrap();
    let solve = |path| {
        Solver::new()
            .node_limit(50)
            .checkpoints(folder.path().join(path))
            .solve(608)
    };
    fs::write(folder.path().join("file"), "").unwrap();
    assert!(matches!(solve("file"), Err(Error::File { .. })));
    solve("").unwrap();
    fs::write(
        folder.path().join("board-608.work/search"),
        "perfect-play taxman search 2\n",
    )
    .unwrap();
    assert!(matches!(
        solve(""),
        Err(Error::UnknownVersion { version: 2, .. })
    ));
}

proptest! {
    #![proptest_config(plain::seeded(40))]

    #[test]
    fn a_damaged_checkpoint_costs_only_work(nodes in 5..90_u64, mutation in mutation(), victim in 0..2_usize) {
        let (folder, mut text) = (tempdir().unwrap(), Vec::new());
        let solver = Solver::new().checkpoints(folder.path());
        solver.clone().node_limit(nodes).certify(608, std::io::sink()).unwrap_err();
        let file = fs::read_dir(folder.path().join("proof-608.work")).unwrap().take(victim + 1).last();
        let path = file.unwrap().unwrap().path();
        fs::write(&path, mutation.apply(&fs::read_to_string(&path).unwrap())).unwrap();
        match solver.certify(608, &mut text) {
            Err(error) => assert!(matches!(error, Error::UnknownVersion { .. })),
            Ok(_) => assert_eq!(check(&text[..]).unwrap().score(), 115_988),
        }
    }
}
