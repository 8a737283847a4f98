//! The folder of `table --certificates`, which has an `N.cert` for each board.

use std::collections::HashMap;
use std::fs::File;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use perfect_play::taxman::certificate::{Checker, Error, Ledger, Reason};

use super::search::Search;
use super::table_file::Row;
use crate::args::Threads;
use crate::drafts;
use crate::failure::Failure;
use crate::text::note;

pub fn path(folder: &Path, n: u32) -> PathBuf {
    folder.join(format!("{n}.cert"))
}

/// Checks the certificates of these consecutive `rows`, and gives the boards to be proved again.
/// Once those are proved, and agree with their rows, every row has its proof in the folder.
pub fn unproved(
    folder: &Path,
    rows: &[Row],
    threads: &Threads,
    search: &Search,
) -> Result<Vec<u32>, Failure> {
    // The last boards tend to have the largest proofs. To open a pipe could block.
    let mut files: Vec<PathBuf> = rows.iter().rev().map(|row| path(folder, row.n)).collect();
    files.retain(|file| file.is_file());
    let checker = Checker::new()
        .threads(threads.count_within_cores())
        .cancel_with(search.stopper.cancel.clone());
    search.bar.set_message("checking the certificates");
    let checked = checker.check_pieces(&files, |file| File::open(file));
    let (mut ledger, mut claims) = (Ledger::new(), HashMap::new());
    for (file, checked) in files.iter().zip(checked) {
        match checked {
            Ok(piece) if *file == path(folder, piece.n()) => {
                claims.insert(piece.n(), piece.score());
                ledger.add(piece);
            }
            Ok(_) => {}
            Err(Error::Stopped { .. }) => {
                return Err(search.stopped("the certificates were checked", "nothing was added"));
            }
            Err(fault) => (search.bar).suspend(|| note(format!("{}: {fault}", file.display()))),
        }
    }

    let (verdicts, mut unproved, mut before) = (ledger.verdicts(), Vec::new(), None);
    for row in rows {
        match verdicts.get(&row.n) {
            Some(Ok(proved)) => row.confirm(proved.score()).map_err(Failure::Rejected)?,
            // It holds as soon as the gap before it is filled.
            Some(&Err(Reason::NeedsPrevious { score, .. }))
                if before == Some(score) && claims[&row.n] == row.score => {}
            _ => unproved.push(row.n),
        }
        before = Some(row.score);
    }
    Ok(unproved)
}

/// Removes the drafts that killed runs left for these boards.
pub fn sweep(folder: &Path, boards: &RangeInclusive<u32>) {
    let board = |name: &str| name.strip_suffix(".cert")?.parse::<u32>().ok();
    drafts::sweep(folder, |name| {
        board(name).is_some_and(|n| boards.contains(&n))
    });
}
