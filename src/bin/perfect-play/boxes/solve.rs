//! `boxes solve` and `check`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use perfect_play::boxes::{self, CertificateError, Transfer};
use perfect_play::{Error, Limits, proof};

use super::answer::Answer;
use crate::args::{BoxesCheckArgs, BoxesSolveArgs, limits};
use crate::failure::Failure;
use crate::input;
use crate::progress::{self, Extent};
use crate::replacement::{Replacement, beside, is_dash};
use crate::signals::Stopper;
use crate::text::say;

pub fn solve(args: &BoxesSolveArgs, out: &mut impl Write) -> Result<(), Failure> {
    let start: Vec<u64> = input::list(&args.boxes.join(" "))?;
    let bar =
        progress::bar(args.time.map_or(Extent::Unknown, Extent::Time)).with_message("searching");
    let reply = match &args.certificate {
        Some(path) => certify(&start, limits(args.time), path),
        None => boxes::solve(&start, &limits(args.time)).map_err(|error| match error {
            boxes::Error::Search(Error::Stopped { .. }) => out_of_time("the winner was known"),
            error => error.into(),
        }),
    };
    bar.finish_and_clear();
    let mut answer = Answer::new(&start, reply?)?;
    answer.add_pace()?;
    let out = &mut beside(&[args.certificate.as_deref()], out);
    match args.json {
        true => writeln!(out, "{}", answer.json())?,
        false => say(out, answer)?,
    }
    Ok(())
}

pub fn check(args: &BoxesCheckArgs, out: &mut impl Write) -> Result<(), Failure> {
    let path = args.file.as_path();
    let input: Box<dyn Read> = match is_dash(path) {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(|error| Failure::file(path, error))?),
    };
    let verdict = boxes::check_certificate(input, &limits(args.time));
    let certified = verdict.map_err(|error| match error {
        CertificateError::Proof(proof::Error::Stopped { .. }) => {
            out_of_time("the proof was checked")
        }
        CertificateError::Proof(proof::Error::Io(_) | proof::Error::TooLarge { .. }) => {
            Failure::file(path, error)
        }
        error => Failure::Rejected(error.to_string()),
    })?;
    let answer = Answer::new(certified.boxes(), certified.winning_move())?;
    match args.json {
        true => writeln!(out, "{}", answer.json())?,
        false => say(out, format!("proved: {answer}"))?,
    }
    Ok(())
}

fn certify(start: &[u64], limits: Limits, path: &Path) -> Result<Option<Transfer>, Failure> {
    let failed = |error| Failure::file(path, error);
    let stopper = Stopper::start(None).map_err(failed)?;
    let mut replacement = Replacement::begin(path).map_err(failed)?;
    let limits = limits.cancel_with(stopper.cancel.clone());
    let reply = boxes::certify(start, &limits, replacement.writer());
    let reply = reply.map_err(|error| match error {
        _ if stopper.is_interrupted() => Failure::Interrupted("; no certificate was saved".into()),
        CertificateError::Proof(proof::Error::Stopped { .. }) => {
            out_of_time("the proof was whole; no certificate was saved")
        }
        CertificateError::Proof(proof::Error::Io(error)) if is_dash(path) => Failure::Output(error),
        CertificateError::Proof(proof::Error::Io(error)) => failed(error),
        error => Failure::BadInput(error.to_string()),
    })?;
    replacement.commit().map_err(failed)?;
    Ok(reply)
}

fn out_of_time(goal: &str) -> Failure {
    Failure::Unfinished(format!("the time ran out before {goal}"))
}
