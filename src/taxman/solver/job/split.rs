//! Cutting a proof into parts.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::{JOB, Job, PART, Proofs};
use crate::taxman::rules::{Error, Position};
use crate::taxman::search::{
    Bookmark, CASES_IN_A_PART, Case, Discount, Ladder, Pending, UnfinishedPass, Unobserved,
    best_discount, trunk,
};
use crate::taxman::solver::attempt::Attempt;
use crate::taxman::solver::files::{Checkpoint, Draft, Label, Subject, make_folder};
use crate::taxman::solver::writer::Writer;
use crate::taxman::solver::{MOST_CERTIFIED, Solver};

/// A trunk overshoots the cases asked for, and the checker takes 100,000.
const MOST_CASES: usize = 25_000;

impl Job {
    /// Cuts the search for a better game than `game` into `parts` of about equal size, and
    /// describes them in `folder`, which is made if need be.
    ///
    /// The game need not be optimal, but the work about triples for each 100 that it falls short:
    /// see [`Solver::good_game`]. On an easy board, some parts have nothing to do. However poor the
    /// game, the cutting itself takes bounded work and memory.
    ///
    /// # Errors
    ///
    /// [`Error::BoardTooLarge`] past 10,000 cards, [`Error::PartCount`], [`Error::Stopped`] at a
    /// limit of `solver`, and [`Error::File`], as when the folder holds a job already.
    pub fn split(
        folder: impl AsRef<Path>,
        solver: &Solver,
        game: &Position,
        parts: u32,
        proofs: Proofs,
    ) -> Result<Self, Error> {
        let (folder, n) = (folder.as_ref(), game.n());
        Self::check_split(folder, n, parts)?;
        let start = Position::new(n)?;
        let attempt = Attempt::start(solver, &start)?;
        attempt.control.offer(game.picks().to_vec());
        let report = || attempt.report();
        let cases = MOST_CASES.min(CASES_IN_A_PART * parts as usize);
        let opening = attempt.opening(false, &report);
        let discount = best_discount(&opening);
        let trunk = discount.and_then(|_| match proofs {
            Proofs::Kept => trunk(&opening, Writer::new(n), cases),
            Proofs::Dropped => trunk(&opening, Unobserved, cases),
        });
        let outcome = attempt.outcome(trunk.as_ref().map(drop).map_err(|&cut| cut), None)?;
        let (Ok(discount), Ok(trunk)) = (discount, trunk) else {
            return Err(Error::Stopped(Box::new(outcome)));
        };

        make_folder(folder)?;
        Draft::remove_all(folder);
        let (game, upper_bound) = (outcome.game, outcome.upper_bound);
        let mut file = Draft::of_kind(folder, JOB, &game)?;
        file.line(format_args!("parts {parts} {upper_bound}"))?;
        if proofs == Proofs::Dropped {
            file.line("unproved")?;
        }
        let mut shares = vec![Vec::new(); parts as usize];
        for (owner, item) in deal(&trunk, parts).into_iter().zip(trunk) {
            match item {
                Pending::Text(text) => file.write(&text)?,
                Pending::Case(case) => {
                    file.line(format_args!("part {}", owner + 1))?;
                    shares[owner].push(case);
                }
            }
        }
        let job = Self {
            folder: folder.into(),
            id: file.end()?,
            game,
            upper_bound,
            parts,
            proofs,
        };
        for (part, cases) in (1..).zip(shares) {
            job.describe(part, cases, discount)?;
        }
        // There is a job only once all its parts are described.
        file.commit(&folder.join(JOB))?;
        Ok(job)
    }

    /// Refuses what [`split`](Self::split) would, before any time is spent on a game.
    ///
    /// # Errors
    ///
    /// As `split`.
    pub fn check_split(folder: impl AsRef<Path>, n: u32, parts: u32) -> Result<(), Error> {
        Error::check_size(n, MOST_CERTIFIED)?;
        let limit = Self::MAX_PARTS;
        if !(1..=limit).contains(&parts) {
            return Err(Error::PartCount { parts, limit });
        }
        let path = folder.as_ref().join(JOB);
        if path.symlink_metadata().is_ok() {
            let error = io::Error::new(ErrorKind::AlreadyExists, "the folder holds a job already");
            return Err(Error::file(&path, &error));
        }
        Ok(())
    }

    fn describe(&self, part: u32, mut cases: Vec<Case>, discount: Discount) -> Result<(), Error> {
        let whole: f64 = cases.iter().map(|case| case.share).sum();
        for case in &mut cases {
            case.share /= whole;
        }
        let pass = UnfinishedPass {
            floor: self.game.score() as i64,
            pending: cases.into_iter().map(Pending::Case).collect(),
        };
        let checkpoint = Checkpoint {
            game: self.game.clone(),
            subject: self.subject(part),
            segments: Vec::new(),
            bookmark: Bookmark {
                ladder: Ladder {
                    discount,
                    ..Ladder::new(self.upper_bound as i64)
                },
                spent: 0,
                pass: Some(pass),
            },
        };
        checkpoint.write(PART, &self.path(part, PART))
    }

    pub(super) fn subject(&self, part: u32) -> Subject {
        let (job, part) = (self.id, part.into());
        Subject {
            part: Some(Label { job, part }),
            previous: None,
            has_proof: self.proofs == Proofs::Kept,
        }
    }
}

/// For each case of `trunk`, a part from 0 on: the largest case first, each to the lightest part.
fn deal(trunk: &[Pending], parts: u32) -> Vec<usize> {
    let size = |index: usize| match &trunk[index] {
        Pending::Case(case) => 1 + (case.share * 1e9) as u64,
        Pending::Text(_) => 0,
    };
    let mut order: Vec<usize> = (0..trunk.len()).collect();
    order.sort_by_key(|&index| Reverse(size(index)));
    let mut loads: BinaryHeap<Reverse<(u64, usize)>> =
        (0..parts as usize).map(|part| Reverse((0, part))).collect();
    let mut owners = vec![0; trunk.len()];
    for index in order {
        if let Some(mut lightest) = loads.peek_mut() {
            let Reverse((load, part)) = &mut *lightest;
            (owners[index], *load) = (*part, *load + size(index));
        }
    }
    owners
}
