//! One call's search of one position, with or without a certificate.

use std::cell::Cell;
use std::io::{self, Write};
use std::path::PathBuf;

use super::MOST_CERTIFIED;
use super::files::{StoredSearch, Subject, WorkFolder, tidy};
use super::progress::Progress;
use super::settings::Solver;
use super::solution::Solution;
use super::writer::{self, Writer};
use crate::game::Bounds;
use crate::limits::{Meter, Phase, Stop, TooLarge};
use crate::taxman::bound;
use crate::taxman::playable::Selection;
use crate::taxman::rules::{Error, Outcome, Position};
use crate::taxman::search::{
    Aim, Bookmark, Campaign, Control, Cut, Observer, Opening, SearchStore, Unobserved, ties,
};

const NODES_BETWEEN_REPORTS: u64 = 4096;

/// What a search may take from the board before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Previous {
    Nothing,
    /// What an earlier run took, if that left a checkpoint.
    AsSaved,
    /// Its optimum. A game that reaches it has been offered.
    Optimum(u64),
}

pub(super) struct Attempt<'a> {
    solver: &'a Solver,
    pub position: &'a Position,
    pub control: Control,
    /// If only a part of the board is searched, the bound to tell in place of the search's own.
    pub bound_of_whole: Option<u64>,
    last_report: Cell<Option<Progress>>,
}

impl<'a> Attempt<'a> {
    /// Starts the clock.
    pub(super) fn start(solver: &'a Solver, position: &'a Position) -> Result<Self, Error> {
        let (n, meter) = (position.n(), Meter::start(&solver.limits)?);
        if let Err(TooLarge { limit, .. }) = solver.limits.room().hold(n as usize) {
            let limit = limit as u32;
            return Err(Error::BoardTooLarge { n, limit });
        }
        Ok(Self {
            solver,
            position,
            control: Control::new(meter, position.score()),
            bound_of_whole: None,
            last_report: Cell::new(None),
        })
    }

    pub(super) fn solve(&self, aim: Aim, previous: Previous) -> Result<Outcome, Error> {
        let (mut store, bookmark, previous) = match aim {
            Aim::Optimum => self.open_store(previous, false)?,
            _ => Default::default(),
        };
        let ending = self.run(aim, previous.is_some(), Unobserved, &mut store, bookmark);
        self.outcome(ending, store.failure)
    }

    /// Solves the position by itself, and removes its checkpoints once that is done.
    pub(super) fn solve_and_tidy(&self) -> Result<Outcome, Error> {
        let outcome = self.solve(Aim::Optimum, Previous::AsSaved)?;
        if let Some(folder) = self.folder(false).filter(|_| outcome.is_optimal()) {
            tidy(&folder);
        }
        Ok(outcome)
    }

    pub(super) fn certify(
        &self,
        previous: Previous,
        out: &mut dyn Write,
    ) -> Result<Solution, Error> {
        let (mut store, bookmark, previous) = self.open_store(previous, true)?;
        let (writer, leans) = (Writer::new(self.position.n()), previous.is_some());
        let ending = self.run(Aim::Optimum, leans, writer.clone(), &mut store, bookmark);
        let solution = self.whole(ending, store.failure.take())?;

        if leans && self.needs_no_tree()? {
            return self.certify(Previous::Nothing, out);
        }

        let mut out = Direct { out, failure: None };
        out.put(&writer::certificate_head(solution.as_ref(), previous))?;
        if store.has_given_up {
            let aim = Aim::Above(self.control.score());
            let ending = self.run(aim, leans, writer, &mut out, None);
            self.whole(ending, out.failure.take())?;
        } else {
            store.copy_text(&mut |text| out.put(text))?;
        }
        out.put(b"end\n")?;
        out.out.flush().map_err(write_error)?;
        Ok(solution)
    }

    /// A game for each set of picks that ties with the best game, once that is proved optimal.
    pub(super) fn ties(&self) -> Result<Vec<Solution>, Error> {
        let report = || self.report();
        let threads = self.solver.limits.thread_count();
        let sets = match ties(&self.opening(false, &report), threads) {
            Ok(sets) => sets,
            Err(cut) => return Err(Error::Stopped(Box::new(self.outcome(Err(cut), None)?))),
        };
        let play = |picks: Vec<u32>| {
            let mut selection = Selection::new(self.position);
            assert!(selection.add(&picks), "the search keeps only playable sets");
            selection.play().map(|game| Solution { game })
        };
        sets.into_iter().map(play).collect()
    }

    pub(super) fn run<O: Observer>(
        &self,
        aim: Aim,
        leans: bool,
        observer: O,
        store: &mut dyn SearchStore,
        bookmark: Option<Bookmark>,
    ) -> Result<(), Cut> {
        let report = || self.report();
        let campaign = Campaign {
            opening: self.opening(leans, &report),
            aim,
            threads: self.solver.limits.thread_count(),
        };
        let ending = campaign.run(observer, store, bookmark);
        self.report();
        ending
    }

    pub(super) fn opening<'o>(&'o self, leans: bool, report: &'o dyn Fn()) -> Opening<'o> {
        Opening {
            position: self.position,
            control: &self.control,
            leans,
            report,
        }
    }

    /// The best game and the bound, unless a file failed.
    pub(super) fn outcome(
        &self,
        ending: Result<(), Cut>,
        failure: Option<Error>,
    ) -> Result<Outcome, Error> {
        let stop: Option<Stop> = match (ending, failure) {
            (_, Some(error)) => return Err(error),
            (Ok(()), None) => None,
            (Err(Cut::Stopped(reason)), None) => Some(reason),
            (Err(cut), None) => unreachable!("a campaign deals with {cut:?} itself"),
        };
        Ok(Outcome {
            game: self.control.best_game(self.position)?,
            upper_bound: self.control.upper_bound() as u64,
            nodes: self.control.nodes(),
            stop,
        })
    }

    /// Whether the best game reaches the parity bound, so that one leaf of version 1 proves it.
    pub(super) fn needs_no_tree(&self) -> Result<bool, Error> {
        Ok(bound::parity(self.position)?.value() == self.control.score() as u64)
    }

    /// Passes on progress, if there is any worth telling, to the limits' callback and the solver's.
    pub(super) fn report(&self) {
        let mut now = Progress {
            n: self.position.n(),
            score: self.control.score() as u64,
            upper_bound: (self.bound_of_whole).unwrap_or(self.control.upper_bound() as u64),
            nodes: self.control.nodes(),
            nodes_left: None,
        };
        let bounds = Bounds::between(now.score as i64, now.upper_bound as i64);
        self.control.meter.report(bounds, Phase::Searching, None);
        if self.last_report.get().is_none_or(|last| {
            (last.score, last.upper_bound) != (now.score, now.upper_bound)
                || now.nodes - last.nodes >= NODES_BETWEEN_REPORTS
        }) {
            now.nodes_left = self.control.nodes_left();
            self.last_report.set(Some(now));
            self.solver.on_progress.tell(now);
        }
    }

    /// The folder for this search's checkpoints, if it has one.
    pub(super) fn folder(&self, has_proof: bool) -> Option<PathBuf> {
        let (n, kind) = (self.position.n(), if has_proof { "proof" } else { "board" });
        let folder = (self.solver.checkpoints.as_ref())
            .filter(|_| self.position.picks().is_empty() && n <= MOST_CERTIFIED)?;
        Some(folder.join(format!("{kind}-{n}.work")))
    }

    /// The solution, if the search that ended so has also left a whole tree.
    fn whole(&self, ending: Result<(), Cut>, failure: Option<Error>) -> Result<Solution, Error> {
        match self.outcome(ending, failure)? {
            outcome if outcome.stop.is_some() => Err(Error::Stopped(Box::new(outcome))),
            outcome => outcome.try_into(),
        }
    }

    /// What is stored of the search, the place saved there, and the optimum that the search leans on.
    fn open_store(
        &self,
        previous: Previous,
        has_proof: bool,
    ) -> Result<(StoredSearch<'_>, Option<Bookmark>, Option<u64>), Error> {
        let optimum = match previous {
            Previous::Optimum(score) => Some(score),
            _ => None,
        };
        let Some(path) = self.folder(has_proof) else {
            return Ok((StoredSearch::default(), None, optimum));
        };
        let subject = Subject {
            part: None,
            previous: optimum,
            has_proof,
        };
        let folder = WorkFolder {
            path,
            start: self.position,
            control: &self.control,
            subject,
            shared_game: None,
        };
        let (store, bookmark) = StoredSearch::open(folder, |saved| {
            let may_lean = saved.previous.is_none() || previous != Previous::Nothing;
            saved.part.is_none() && saved.has_proof == has_proof && may_lean
        })?;
        let optimum = (store.folder.as_ref()).and_then(|folder| folder.subject.previous);
        Ok((store, bookmark, optimum))
    }
}

/// Text that goes straight to the caller's writer.
struct Direct<'a> {
    out: &'a mut dyn Write,
    failure: Option<Error>,
}

impl Direct<'_> {
    fn put(&mut self, text: &[u8]) -> Result<(), Error> {
        self.out.write_all(text).map_err(write_error)
    }
}

impl SearchStore for Direct<'_> {
    fn write(&mut self, text: &[u8]) -> Result<(), Cut> {
        self.failure = self.put(text).err();
        (self.failure.as_ref()).map_or(Ok(()), |_| Err(Cut::WriteFailed))
    }
}

pub(super) fn write_error(error: io::Error) -> Error {
    Error::Write {
        kind: error.kind(),
        message: error.to_string(),
    }
}
