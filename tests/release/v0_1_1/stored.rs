//! The text files in `files/`, all of which the release itself wrote.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use perfect_play::proof::{self, Trust};
use perfect_play::taxman::certificate::{self, Ledger, Piece};
use perfect_play::taxman::{Error, Job, Solver};
use perfect_play::{Limits, boxes};

use super::take::Take;

pub fn stored(name: &str) -> PathBuf {
    let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/v0_1_1/files");
    files.join(name)
}

pub fn open(name: &str) -> File {
    File::open(stored(name)).unwrap()
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        match from.is_dir() {
            true => copy_folder(&from, &to),
            false => fs::write(to, fs::read(from).unwrap()).unwrap(),
        }
    }
}

/// The boards that these files prove together, with their optima.
fn proved(folder: &Path, names: &[&str]) -> Vec<(u32, u64)> {
    let mut ledger = Ledger::new();
    for name in names {
        ledger.add(Piece::check(File::open(folder.join(name)).unwrap()).unwrap());
    }
    let verdicts = ledger.verdicts().into_iter();
    (verdicts.map(|(n, verdict)| (n, verdict.unwrap().score()))).collect()
}

/// The first is of version 1. The others are of version 2, with the leaves `strike` and `low`.
#[test]
fn a_chain_of_certificates_is_checked() {
    assert_eq!(
        certificate::check(open("chain/215.cert")).unwrap().score(),
        14_675
    );
    assert_eq!(
        proved(&stored("chain"), &["215.cert", "216.cert", "217.cert"]),
        [(215, 14_675), (216, 14_834), (217, 14_906)]
    );
}

/// Part 1 is done, part 2 is stopped halfway, and part 3 is not started.
#[test]
fn a_job_is_finished_from_where_it_stopped() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    copy_folder(&stored("job"), folder);
    let read = |name| fs::read_to_string(folder.join(name)).unwrap();
    let (best, begun) = (read("best.game"), read("2.work/7018819056739989125.text"));

    let job = Job::open(folder).unwrap();
    assert_eq!((job.n(), job.parts(), job.game().score()), (390, 3, 47_770));
    assert!(matches!(job.merge(), Err(Error::Undone { parts, .. }) if parts == [2, 3]));
    job.work(&Solver::new(), 2).unwrap();
    job.work(&Solver::new(), 3).unwrap();
    assert!(read("2.result").contains(&begun), "`search` was not read");
    assert_eq!(read("best.game"), best, "`game` was not read");
    assert_eq!(job.merge().unwrap().score(), 47_770);
    assert_eq!(
        proved(folder, &["job", "1.result", "2.result", "3.result"]),
        [(390, 47_770)]
    );
}

#[test]
fn proofs_are_checked() {
    let value = proof::check(&Take, &11, open("value.proof")).unwrap();
    assert_eq!((value.value(), value.label()), (1, Some("take 100%")));
    assert_eq!(
        (value.trust(), value.reply(&Take, &11)),
        (Trust::Rules, Some(3))
    );

    let checker = proof::Checker::new().trust(Trust::Hooks);
    let bound = checker
        .check_bounds(&Take, &8, open("at-most.proof"))
        .unwrap();
    assert_eq!((bound.trust(), bound.bounds().upper()), (Trust::Hooks, 0));

    let certified = boxes::check_certificate(open("boxes.proof"), &Limits::new()).unwrap();
    assert_eq!(certified.boxes(), [2, 4, 6, 8]);
    assert!(certified.winning_move().is_some());
}
