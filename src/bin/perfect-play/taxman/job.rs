//! `taxman split`, `work` and `merge`.

use std::io::{self, Write};
use std::path::Path;

use perfect_play::Cancel;
use perfect_play::taxman::{Error, Job, Proofs, Solution};
use serde_json::json;

use super::report::Report;
use super::search::Search;
use crate::args::{MergeArgs, SplitArgs, WorkArgs};
use crate::failure::Failure;
use crate::progress::Extent;
use crate::replacement::{Replacement, beside};
use crate::signals::Stopper;
use crate::text::{named, runs, say};

/// The last index of an array under Slurm's default `MaxArraySize`.
const ARRAY_END: u32 = 1000;

pub fn split(args: &SplitArgs, out: &mut impl Write) -> Result<(), Failure> {
    let SplitArgs { n, parts, dir, .. } = args;
    Job::check_split(dir, *n, *parts)?;
    std::fs::create_dir_all(dir).map_err(|error| Failure::file(dir, error))?;
    let search = Search::new(&args.threads, Extent::Time(args.time), None)?;
    let best = search.solver.clone().time_limit(args.time).good_game(*n)?;
    let proofs = match args.no_proofs {
        true => Proofs::Dropped,
        false => Proofs::Kept,
    };
    let job = match Job::split(dir, &search.solver, best.as_ref(), *parts, proofs) {
        Err(Error::Stopped(_)) => return Err(search.stopped("the split", "no job was made")),
        other => other?,
    };
    search.bar.finish_and_clear();
    let (score, bound, dir) = (job.game().score(), best.upper_bound(), dir.display());
    if args.json {
        let result = json!({ "n": n, "score": score, "upper_bound": bound, "parts": parts });
        return Ok(writeln!(out, "{result}")?);
    }
    let standing = format!("the best game found scores {score}, and none more than {bound}");
    writeln!(out, "n = {n}: {standing}")?;
    Ok(say(out, format!("parts 1 to {parts} are in {dir}"))?)
}

pub fn work(args: &WorkArgs, out: &mut impl Write) -> Result<(), Failure> {
    let search = Search::new(&args.threads, Extent::Unknown, args.time)?;
    let job = Job::open(&args.dir)?;
    let parts: Box<dyn Iterator<Item = u32>> = match args.part {
        Some(part) => Box::new(std::iter::once(part)),
        None => Box::new(job.parts_left()),
    };
    for part in parts {
        match job.work(&search.solver, part) {
            Err(Error::Stopped(_)) => {
                let goal = format!("part {part} was done");
                return Err(search.stopped(&goal, "its work so far is saved"));
            }
            other => other?,
        }
        let news = match args.json {
            true => json!({ "part": part, "parts": job.parts() }).to_string(),
            false => format!("part {part} of {} is done", job.parts()),
        };
        let done = || writeln!(out, "{news}").and_then(|()| out.flush());
        // Losing the reader of this news is no reason to leave parts undone and report success.
        let _ = search.bar.suspend(done);
    }
    search.bar.finish_and_clear();
    if args.part.is_none() && !args.json {
        writeln!(out, "no part is left")?;
    }
    Ok(())
}

pub fn merge(args: &MergeArgs, out: &mut impl Write) -> Result<(), Failure> {
    let (job, certificate) = (Job::open(&args.dir)?, args.certificate.as_deref());
    let merged = match certificate {
        Some(path) => merge_certified(&job, path)?,
        None => job.merge(),
    };
    let mut print = |report: Report| {
        report.print(args.json, &mut beside(&[certificate], out))?;
        out.flush()
    };
    match merged {
        Err(Error::Undone {
            parts,
            first_fault,
            best,
            ..
        }) => {
            // What is undone matters more than a report that nobody reads.
            let _ = print(Report::from(*best));
            Err(undone(&parts, &first_fault))
        }
        other => Ok(print(other?.into())?),
    }
}

/// Names `parts` as one array or, past its end, prints a command for each array.
fn undone(parts: &[u32], first_fault: &Error) -> Failure {
    let parts = if parts.iter().all(|&part| part <= ARRAY_END) {
        named("part", parts)
    } else {
        for command in sbatch_commands(parts) {
            // Not a `note`, which a terminal gets wrapped: that could part `OFFSET` from `sbatch`.
            let _ = writeln!(io::stderr(), "{command}");
        }
        "the parts in each `sbatch` line above".into()
    };
    Failure::Unfinished(format!(
        "not proved: `work` has still to do {parts} ({first_fault})"
    ))
}

/// Commands that submit `parts` to the script of `docs/cluster.md`.
fn sbatch_commands(parts: &[u32]) -> impl Iterator<Item = String> {
    let offset_of = |part: u32| (part - 1) / ARRAY_END * ARRAY_END;
    let arrays = parts.chunk_by(move |&a, &b| offset_of(a) == offset_of(b));
    arrays.map(move |array| {
        let offset = offset_of(array[0]);
        let indices: Vec<u32> = array.iter().map(|part| part - offset).collect();
        let indices = runs(&indices);
        format!("OFFSET={offset} sbatch --array={indices} part.sbatch")
    })
}

/// Fails if the certificate could not be saved, and otherwise gives what the merge gave.
fn merge_certified(job: &Job, path: &Path) -> Result<Result<Solution, Error>, Failure> {
    let failed = |error| Failure::file(path, error);
    let stopper = Stopper::start(None).map_err(failed)?;
    let mut replacement = Replacement::begin(path).map_err(failed)?;
    let (out, cancel) = (replacement.writer(), &stopper.cancel);
    match job.merge_certified(Stoppable { out, cancel }) {
        Ok(solution) => replacement.commit().map(|()| Ok(solution)).map_err(failed),
        Err(_) if stopper.is_interrupted() => {
            Err(Failure::Interrupted("; no certificate was saved".into()))
        }
        Err(error @ Error::Write { .. }) => Err(Failure::writing(path, error)),
        other => Ok(other),
    }
}

/// A writer that fails once `cancel` has been used.
struct Stoppable<'a> {
    out: &'a mut dyn Write,
    cancel: &'a Cancel,
}

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.cancel.is_cancelled() {
            return Err(io::Error::other("cancelled"));
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
