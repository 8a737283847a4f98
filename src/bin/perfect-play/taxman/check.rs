//! `taxman check`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use perfect_play::taxman::certificate::{Checker, Error, Ledger, Piece, Proved, Reason};
use serde_json::{Value, json};

use super::table_file::{self, Row};
use crate::args::{CheckArgs, limits};
use crate::failure::Failure;
use crate::progress::{self, Extent};
use crate::replacement::is_dash;
use crate::text::{named, note, say};

/// One thing that was shown, in words and as a line of JSON.
struct Finding {
    words: String,
    json: Value,
}

type Verdicts = BTreeMap<u32, Result<Proved, Reason>>;

pub fn check(args: &CheckArgs, out: &mut impl Write) -> Result<(), Failure> {
    let read_table = |path: &Path| match table_file::read(path) {
        Ok(rows) if rows.is_empty() => Err(Failure::file(path, "it has no \"n score\" line")),
        rows => rows.map_err(|error| Failure::file(path, error)),
    };
    let rows = args.table.as_deref().map(read_table).transpose()?;
    let files = list_files(&args.paths)?;
    let (mut ledger, mut faults, mut parts) = (Ledger::new(), Vec::new(), Vec::new());
    let mut unchecked: usize = 0;
    for (path, checked) in files.iter().zip(check_all(&files, args)) {
        match checked {
            Ok(piece) => {
                if let Some(cases) = piece.cases() {
                    parts.push((path, piece.n(), piece.score(), cases));
                }
                ledger.add(piece);
            }
            Err(Error::Io(error)) => return Err(Failure::file(path, error)),
            Err(Error::Stopped { .. }) => unchecked += 1,
            Err(fault) if args.paths == files && files.len() == 1 => faults.push(fault.to_string()),
            Err(fault) => faults.push(format!("{}: {fault}", path.display())),
        }
    }

    let verdicts = ledger.verdicts();
    let mut news = Vec::new();
    for (n, verdict) in &verdicts {
        match verdict {
            Ok(proved) => news.push(Finding {
                words: format!("proved: {proved}"),
                json: json!({ "kind": "board", "n": n, "score": proved.score() }),
            }),
            // What it lacks may be in a file that there was no time for.
            Err(_) if unchecked > 0 => {}
            // One gap in a chain is one fault, however many boards follow it.
            Err(Reason::NeedsPrevious { n, .. }) if verdicts.get(n).is_some_and(Result::is_err) => {
            }
            Err(reason) => faults.push(format!("n = {n}: {reason}")),
        }
    }
    parts.retain(|(_, n, ..)| !verdicts.contains_key(n));
    for (file, n, score, cases) in parts {
        let path = file.display();
        if unchecked == 0 && !args.paths.contains(file) {
            faults.push(format!("{path}: its folder has no job that it serves"));
            continue;
        }
        news.push(Finding {
            words: format!("checked {path}: with n = {n}, no game in its {cases} cases scores more than {score}"),
            json: json!({ "kind": "part", "n": n, "score": score, "cases": cases, "path": path.to_string() }),
        });
    }
    let unproved = rows.map(|rows| audit(&rows, &verdicts, &mut news, &mut faults));

    // The verdict comes first, even if nobody reads the news.
    let printed = if args.json {
        let rejection = |fault| json!({ "kind": "rejected", "reason": fault });
        let findings = news.into_iter().map(|finding| finding.json);
        let mut lines = findings.chain(faults.iter().map(rejection));
        lines.try_for_each(|line| writeln!(out, "{line}"))
    } else {
        news.iter().try_for_each(|finding| say(out, &finding.words))
    };
    let printed = printed.and_then(|()| out.flush());
    if let Some(last) = faults.pop() {
        faults.into_iter().map(Failure::Rejected).for_each(note);
        return Err(Failure::Rejected(last));
    }
    if unchecked > 0 {
        let (checked, count) = (files.len() - unchecked, files.len());
        let news = format!("the time ran out with {checked} of {count} files checked");
        return Err(Failure::Unfinished(news));
    }
    if let Some(unproved) = unproved.filter(|boards| !boards.is_empty()) {
        let boards = named("board", &unproved);
        let news = format!("no line is shown false, but nothing here proves {boards}");
        return Err(Failure::Unfinished(news));
    }
    Ok(printed?)
}

/// Holds each row against the verdicts, and returns the boards that have none.
fn audit(
    rows: &[Row],
    verdicts: &Verdicts,
    news: &mut Vec<Finding>,
    faults: &mut Vec<String>,
) -> Vec<u32> {
    let (mut agreeing, mut unproved) = (0, Vec::new());
    for row in rows {
        match verdicts.get(&row.n) {
            Some(Ok(proved)) => match row.confirm(proved.score()) {
                Ok(()) => agreeing += 1,
                Err(fault) => faults.push(fault),
            },
            _ => unproved.push(row.n),
        }
    }
    news.push(Finding {
        words: format!("table: {agreeing} of {} lines are proved", rows.len()),
        json: json!({ "kind": "table", "lines": rows.len(), "proved": agreeing, "unproved": unproved }),
    });
    unproved
}

/// The files named, and the proofs in the folders named.
fn list_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let is_proof = |path: &PathBuf| {
        let kind = path.extension().unwrap_or_default();
        kind == "cert" || kind == "result" || path.ends_with("job") && !path.is_dir()
    };
    let mut files = Vec::new();
    for path in paths {
        if is_dash(path) || !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let entries =
            fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut inside: Vec<PathBuf> = entries.map_err(|error| Failure::file(path, error))?;
        inside.retain(is_proof);
        if inside.is_empty() {
            let cause = "the folder holds no .cert file and no job";
            return Err(Failure::file(path, cause));
        }
        inside.sort();
        files.append(&mut inside);
    }
    if files.iter().filter(|path| is_dash(path)).count() > 1 {
        let cause = "standard input can be read only once";
        return Err(Failure::BadInput(cause.into()));
    }
    Ok(files)
}

/// Checks the largest files first, so that the threads finish together.
fn check_all(files: &[PathBuf], args: &CheckArgs) -> impl Iterator<Item = Result<Piece, Error>> {
    let size = |path: &PathBuf| fs::metadata(path).map_or(0, |file| file.len());
    let mut order: Vec<usize> = (0..files.len()).collect();
    order.sort_by_cached_key(|&index| Reverse(size(&files[index])));
    let bar = progress::bar(match files.iter().map(size).sum() {
        0 => Extent::Unknown,
        bytes => Extent::Bytes(bytes),
    });
    let shown = bar.clone();
    let checker = Checker::new()
        .limits(limits(args.time))
        .threads(args.threads.count_within_cores())
        .on_progress(move |progress| shown.set_message(format!("{} lines", progress.nodes())));
    let checked = checker.check_pieces(&order, |&index| {
        let input: Box<dyn Read> = match &files[index] {
            path if is_dash(path) => Box::new(io::stdin()),
            path => Box::new(File::open(path)?),
        };
        Ok(bar.wrap_read(input))
    });
    bar.finish_and_clear();
    let by_file: BTreeMap<usize, _> = order.into_iter().zip(checked).collect();
    by_file.into_values()
}
