//! One proof in many parts.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use perfect_play::taxman::certificate::{Ledger, Piece, Reason, check};
use perfect_play::taxman::{self, Error, Job, Position, Proofs, Solver};
use proptest::prelude::*;
use proptest::sample::Index;
use tempfile::{TempDir, tempdir};

use crate::mutations::{mutation, weakened};
use crate::plain;
use crate::search::HARD_BOARD;

/// OEIS A019312.
const N: u32 = 608;
const OPTIMUM: u64 = 115_988;

type Files = BTreeMap<String, String>;

/// A job that starts from the best game found in this many nodes.
fn job(n: u32, nodes: u64, parts: u32, proofs: Proofs) -> (TempDir, Job) {
    let (folder, game) = (
        tempdir().unwrap(),
        Solver::new().node_limit(nodes).solve(n).unwrap(),
    );
    Job::split(&folder, &Solver::new(), game.as_ref(), parts, proofs).unwrap();
    let job = Job::open(&folder).unwrap();
    (folder, job)
}

fn finish(job: &Job) {
    for part in job.parts_left() {
        job.work(&Solver::new(), part).unwrap();
    }
}

fn files(folder: impl AsRef<Path>) -> Files {
    let file = |entry: std::io::Result<fs::DirEntry>| {
        let entry = entry.unwrap();
        (
            entry.file_name().into_string().unwrap(),
            fs::read_to_string(entry.path()).unwrap(),
        )
    };
    fs::read_dir(folder).unwrap().map(file).collect()
}

fn folder_of(files: &Files) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn checked(files: &Files, n: u32) -> Option<Result<u64, Reason>> {
    let mut ledger = Ledger::new();
    for piece in files
        .values()
        .flat_map(|text| Piece::check(text.as_bytes()))
    {
        ledger.add(piece);
    }
    Some(ledger.verdicts().remove(&n)?.map(|proved| proved.score()))
}

fn undone(job: &Job) -> (Vec<u32>, String) {
    match job.merge() {
        Err(Error::Undone {
            parts,
            first_fault,
            best,
            ..
        }) => {
            assert!(!best.is_optimal());
            (parts, first_fault.to_string())
        }
        other => panic!("{other:?}"),
    }
}

/// Two finished jobs for one board, both from a game that is not the best.
static FINISHED: LazyLock<[Files; 2]> = LazyLock::new(|| {
    [(12, 3), (30, 4)].map(|(nodes, parts)| {
        let (folder, job) = job(N, nodes, parts, Proofs::Kept);
        finish(&job);
        files(&folder)
    })
});

#[test]
fn the_parts_merge_into_the_optimum_and_one_certificate() {
    for (n, nodes, parts) in [
        (0, 0, 2),
        (1, 0, 1),
        (12, 0, 3),
        (120, 0, 5),
        (N, 0, 1),
        (N, 9999, 40),
        (1000, 99, 6),
    ] {
        let optimum = taxman::optimal(n).unwrap().score();
        for proofs in [Proofs::Kept, Proofs::Dropped] {
            let (folder, job) = job(n, nodes, parts, proofs);
            assert_eq!(undone(&job).0, (1..=parts).collect::<Vec<_>>());
            finish(&job);
            assert_eq!(
                (job.n(), job.parts(), job.merge().unwrap().score()),
                (n, parts, optimum)
            );
            let mut text = Vec::new();
            let merged = job.merge_certified(&mut text);
            if proofs == Proofs::Dropped {
                assert_eq!(
                    (merged, checked(&files(&folder), n)),
                    (Err(Error::NoProofs), None)
                );
                continue;
            }
            assert!(text.starts_with(b"perfect-play taxman certificate 1\n"));
            assert_eq!(check(&text[..]).unwrap().score(), optimum);
            assert_eq!(checked(&files(&folder), n), Some(Ok(optimum)));
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_part_that_finds_a_better_game_spoils_no_other() {
    let (folder, job) = job(997, 150, 8, Proofs::Kept);
    for part in 1..=8 {
        // No part hears of another's game.
        let _ = fs::remove_file(folder.path().join("best.game"));
        let solver =
            Solver::new().on_progress(|progress| assert!(progress.upper_bound() >= 312_975));
        job.work(&solver, part).unwrap();
    }
    let files = files(&folder);
    let score = |name: &str| Piece::check(files[name].as_bytes()).unwrap().score();
    assert!(score("job") < 312_975);
    assert!((1..=8).any(|part| score(&format!("{part}.result")) < 312_975));
    assert_eq!(checked(&files, 997), Some(Ok(312_975)));
    let mut text = Vec::new();
    job.merge_certified(&mut text).unwrap();
    assert_eq!(check(&text[..]).unwrap().score(), 312_975);
}

#[test]
fn rival_workers_and_stopped_ones_do_no_harm() {
    let (folder, job) = job(1000, 9999, 3, Proofs::Kept);
    let work = || {
        let (solver, mut stops) = (Solver::new().threads(2).node_limit(60), 0);
        for part in 1..=3 {
            while let Err(error) = job.work(&solver, part) {
                assert!(
                    matches!(&error, Error::Stopped(best) if !best.is_optimal() && best.upper_bound() >= 315_426),
                    "{error}"
                );
                stops += 1;
            }
        }
        stops
    };
    let stops = std::thread::scope(|scope| {
        [scope.spawn(work), scope.spawn(work)].map(|worker| worker.join().unwrap())
    });
    assert!(stops[0] + stops[1] >= 3);
    assert_eq!(checked(&files(&folder), 1000), Some(Ok(315_426)));
}

#[test]
fn each_part_is_first_offered_to_one_worker_only() {
    let (_folder, job) = job(N, 9999, 3, Proofs::Dropped);
    let (mut one, other) = (job.parts_left(), job.parts_left());
    assert_eq!(one.next(), Some(1));
    let taken: Vec<u32> = other
        .inspect(|&part| job.work(&Solver::new(), part).unwrap())
        .collect();
    assert_eq!((taken, one.next()), (vec![2, 3, 1], None));
}

#[test]
fn a_result_that_does_not_belong_is_named_and_done_again() {
    let [ours, theirs] = &*FINISHED;
    let own = &ours["2.result"];
    for (text, cause) in [
        (&theirs["2.result"], "from another job"),
        (&ours["3.result"], "the result of part 3"),
        (&own[..own.len() / 2].into(), "cut short"),
        (
            &own.replacen("\nbound\n", "\nstuck\n", 1),
            "does not match its checksum",
        ),
        (&own.replacen("result 1", "result 7", 1), "version 7"),
        (&ours["2.part"], "not a Tax Man result file"),
    ] {
        let folder = folder_of(ours);
        fs::write(folder.path().join("2.result"), text).unwrap();
        let job = Job::open(&folder).unwrap();
        let (parts, fault) = undone(&job);
        assert!(parts == [2] && fault.contains(cause), "{fault}");
        fs::remove_file(folder.path().join("1.result")).unwrap();
        finish(&job);
        assert_eq!(job.merge().unwrap().score(), OPTIMUM);
    }
}

#[test]
fn files_that_passed_through_windows_are_read() {
    let untidy = |(name, text): (&String, &String)| {
        (
            name.clone(),
            format!("\u{feff}{}", text.replace('\n', " \r\n\r\n")),
        )
    };
    let mut files: Files = FINISHED[0].iter().map(untidy).collect();
    files.remove("1.result");
    let folder = folder_of(&files);
    let (job, mut text) = (Job::open(&folder).unwrap(), Vec::new());
    finish(&job);
    job.merge_certified(&mut text).unwrap();
    assert_eq!(check(&text[..]).unwrap().score(), OPTIMUM);
}

#[test]
fn bad_requests_are_refused() {
    let (folder, job) = job(12, 0, 2, Proofs::Kept);
    let split = |n, parts| {
        Job::split(
            &folder,
            &Solver::new(),
            &Position::new(n).unwrap(),
            parts,
            Proofs::Kept,
        )
        .unwrap_err()
    };
    assert!(matches!(split(10_001, 2), Error::BoardTooLarge { .. }));
    assert!(matches!(split(12, 0), Error::PartCount { .. }));
    assert!(matches!(
        split(12, Job::MAX_PARTS + 1),
        Error::PartCount { .. }
    ));
    assert!(split(12, 2).to_string().contains("holds a job already"));
    for part in [0, 3] {
        assert!(matches!(
            job.work(&Solver::new(), part),
            Err(Error::NoSuchPart { .. })
        ));
    }
    fs::copy(folder.path().join("1.part"), folder.path().join("2.part")).unwrap();
    assert!(matches!(
        job.work(&Solver::new(), 2),
        Err(Error::BadFile { .. })
    ));
    assert!(matches!(
        Job::open(folder.path().join("absent")),
        Err(Error::File { .. })
    ));
}

/// Every later release must still accept these files, so they are never written again. Part 1 is
/// done, part 2 is stopped halfway, and part 3 is not started.
#[test]
fn a_version_1_job_is_still_finished() {
    let (sample, folder) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/taxman/samples/job-1"),
        tempdir().unwrap(),
    );
    for inside in ["", "2.work"] {
        fs::create_dir_all(folder.path().join(inside)).unwrap();
        for entry in fs::read_dir(sample.join(inside))
            .unwrap()
            .map(Result::unwrap)
        {
            if entry.path().is_file() {
                fs::copy(
                    entry.path(),
                    folder.path().join(inside).join(entry.file_name()),
                )
                .unwrap();
            }
        }
    }
    let job = Job::open(&folder).unwrap();
    assert_eq!(undone(&job).0, [2, 3]);
    let is_segment = |name: &String| name.ends_with(".text");
    let written = files(sample.join("2.work"))
        .into_iter()
        .find(|(name, _)| is_segment(name))
        .unwrap()
        .1;
    finish(&job);
    assert!(files(&folder)["2.result"].contains(&written));
    assert_eq!(
        checked(&files(&folder), job.n()),
        Some(Ok(taxman::optimal(job.n()).unwrap().score()))
    );
}

proptest! {
    #![proptest_config(plain::seeded(150))]

    #[test]
    fn whatever_is_accepted_of_a_mangled_job_is_true(
        changes in prop::collection::vec((0..6_u8, any::<[Index; 2]>(), mutation()), 1..3),
    ) {
        let [ours, theirs] = &*FINISHED;
        let (mut files, names) = (ours.clone(), ["job", "1.result", "2.result", "3.result"]);
        for (kind, places, mutation) in changes {
            let [name, other] = places.map(|place| place.get(&names).to_string());
            match kind {
                0 => files.remove(&name),
                1 => files.insert(name, ours[&other].clone()),
                2 => {
                    files.insert(other.clone(), ours[&name].clone());
                    files.insert(name, ours[&other].clone())
                }
                3 => files.insert(name.clone(), theirs[&name].clone()),
                4 => files.insert(name.clone(), mutation.apply(&ours[&name])),
                _ => files.insert(name.clone(), weakened(&ours[&name])),
            };
        }
        assert!(checked(&files, N).and_then(Result::ok).is_none_or(|score| score == OPTIMUM));
        let folder = folder_of(&files);
        let merged = Job::open(&folder).and_then(|job| job.merge());
        assert_eq!(merged.ok().map(|best| best.score()), (files == *ours).then_some(OPTIMUM));
    }
}

#[test]
#[ignore = "slow"]
fn the_parts_are_told_how_to_branch_on_their_board() {
    let easy = Solver::new().solve(600).unwrap();
    for (game, is_told) in [(&HARD_BOARD.0, true), (&easy, false)] {
        let (folder, solver) = (tempfile::tempdir().unwrap(), Solver::new());
        let job = Job::split(folder.path(), &solver, game.as_ref(), 1, Proofs::Dropped).unwrap();
        let part = std::fs::read_to_string(folder.path().join("1.part")).unwrap();
        assert_eq!(part.contains("\ndiscount 550\n"), is_told);
        job.work(&solver, 1).unwrap();
        assert_eq!(job.merge().unwrap().score(), game.score());
    }
}
