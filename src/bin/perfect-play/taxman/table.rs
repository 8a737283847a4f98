//! `taxman table`.

use std::fs;
use std::io::{ErrorKind, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use perfect_play::taxman::{Error, Solution, Solutions, Solver, certificate};

use super::proof_folder;
use super::report::Report;
use super::search::{Search, check_size};
use super::table_file::TableFile;
use crate::args::TableArgs;
use crate::disk::sync_folder_of;
use crate::failure::Failure;
use crate::progress::Extent;
use crate::replacement::{Replacement, is_dash};
use crate::text::note;

pub fn table(args: &TableArgs, out: &mut impl Write) -> Result<(), Failure> {
    let (first, last) = args.boards.clone().into_inner();
    let limit = match args.certificates {
        Some(_) => certificate::MAX_CARDS,
        None => Solver::MAX_CARDS,
    };
    check_size(last, limit)?;
    let mut search = Search::new(&args.threads, Extent::Boards(last - first + 1), args.time)?;
    if let Some(folder) = &args.certificates {
        proof_folder::sweep(folder, &args.boards);
    }
    let path =
        (args.out.as_deref()).filter(|&path| !is_dash(path) && path != Path::new("/dev/stdout"));
    let (mut file, mut to_prove) = (None, Vec::from_iter(first..=last));
    if let Some(path) = path {
        let failed = |error| Failure::file(path, error);
        let mut table = TableFile::open(path, first).map_err(failed)?;
        table.check_scores().map_err(Failure::Rejected)?;
        if table.next <= last {
            table.check_writable().map_err(failed)?;
        }
        to_prove.retain(|&n| n >= table.next);
        if let Some(folder) = &args.certificates {
            let from = |n: u32| table.rows.partition_point(|row| row.n < n);
            let rows = &table.rows[from(first)..from(last + 1)];
            let unproved = proof_folder::unproved(folder, rows, &args.threads, &search)?;
            to_prove = [unproved, to_prove].concat();
        }
        let Some(&next) = to_prove.first() else {
            search.bar.finish_and_clear();
            note(format!("{} already holds these boards", path.display()));
            return Ok(());
        };
        (search.bar).inc(u64::from(last - first + 1) - to_prove.len() as u64);
        if next > first {
            (search.bar).suspend(|| note(format!("carrying on from board {next}")));
        }
        file = Some((table, path));
    }
    if let Some(folder) = &args.certificates {
        (fs::create_dir_all(folder).and_then(|()| sync_folder_of(folder)))
            .map_err(|error| Failure::file(folder, error))?;
    }
    let checkpoints = checkpoints(path, args.certificates.as_deref());
    if let Some(folder) = &checkpoints {
        search.solver = search.solver.checkpoints(folder);
    }

    for run in to_prove.chunk_by(|n, next| n + 1 == *next) {
        prove_run(run[0]..=run[run.len() - 1], args, &search, &mut file, out)?;
    }
    let _ = checkpoints.map(fs::remove_dir);
    Ok(())
}

/// Proves consecutive boards, and stores and prints each.
fn prove_run(
    run: RangeInclusive<u32>,
    args: &TableArgs,
    search: &Search,
    file: &mut Option<(TableFile, &Path)>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let mut boards = search.solver.table(run.clone())?;
    for n in run {
        let Some(solution) = prove(&mut boards, n, args.certificates.as_deref())? else {
            let goal = format!("board {n} was proved");
            return Err(search.stopped(&goal, "every line written is proved"));
        };
        if let Some((table, path)) = file {
            (table.confirm(n, solution.score())).map_err(Failure::Rejected)?;
            if n >= table.next {
                (table.add(n, solution.score())).map_err(|error| Failure::file(path, error))?;
            }
        }
        let printed = search.bar.suspend(|| {
            if args.json {
                Report::from(solution).print(true, out)?;
            } else if file.is_none() {
                writeln!(out, "{n} {}", solution.score())?;
            }
            out.flush()
        });
        // A run with files to write outlives its reader.
        let has_files = file.is_some() || args.certificates.is_some();
        match printed {
            Err(error) if error.kind() == ErrorKind::BrokenPipe && has_files => {}
            other => other?,
        }
        search.bar.inc(1);
    }
    // Asking once more tells the run that its last board is stored.
    boards.next();
    Ok(())
}

/// The folder for the search's place, if the run has anywhere to write.
fn checkpoints(table: Option<&Path>, certificates: Option<&Path>) -> Option<PathBuf> {
    if let Some(folder) = certificates {
        return Some(folder.join("work"));
    }
    let mut name = table?.as_os_str().to_owned();
    name.push(".work");
    // A table may be writable in a folder that is not.
    let folder = PathBuf::from(name);
    let try_to_make = || fs::create_dir(&folder).and_then(|()| fs::remove_dir(&folder));
    (folder.is_dir() || try_to_make().is_ok()).then_some(folder)
}

/// Board `n`, which is the next, with its certificate on disk. `None` if the search is stopped.
fn prove(
    boards: &mut Solutions,
    n: u32,
    certificates: Option<&Path>,
) -> Result<Option<Solution>, Failure> {
    let Some(path) = certificates.map(|folder| proof_folder::path(folder, n)) else {
        return Ok(unless_stopped(boards.next())?);
    };
    let failed = |error| Failure::file(&path, error);
    let mut replacement = Replacement::begin_unswept(&path).map_err(failed)?;
    let solution = unless_stopped(boards.next_certified(replacement.writer()))
        .map_err(|error| Failure::writing(&path, error))?;
    if solution.is_some() {
        replacement.commit().map_err(failed)?;
    }
    Ok(solution)
}

fn unless_stopped(board: Option<Result<Solution, Error>>) -> Result<Option<Solution>, Error> {
    match board {
        Some(Err(Error::Stopped(_))) => Ok(None),
        other => other.transpose(),
    }
}
