//! Doing the parts.

use std::fs;

use super::{Job, PART, Proofs, RESULT, WORK};
use crate::taxman::rules::{Error, Position};
use crate::taxman::search::{Aim, Bookmark, Pending, Unobserved};
use crate::taxman::solver::Solver;
use crate::taxman::solver::attempt::Attempt;
use crate::taxman::solver::files::{
    Checkpoint, Draft, StoredSearch, WorkFolder, make_folder, tidy,
};
use crate::taxman::solver::writer::{self, Writer};

impl Job {
    /// Searches one part, unless it is done, and leaves its result in the folder.
    ///
    /// It saves its place every 20 seconds and at a limit, and carries on from there. Any number of
    /// workers may do the same part, one after another or at once.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchPart`], [`Error::Stopped`] at a limit of `solver`, and the errors of
    /// [`open`](Self::open).
    pub fn work(&self, solver: &Solver, part: u32) -> Result<(), Error> {
        let parts = self.parts;
        if !(1..=parts).contains(&part) {
            return Err(Error::NoSuchPart { part, parts });
        }
        let is_done = || self.read_result(part).is_ok();
        if !is_done() {
            // A rival that finishes first takes the work folder away.
            (self.search(solver, part)).or_else(|error| is_done().then_some(()).ok_or(error))?;
        }
        tidy(&self.path(part, WORK));
        Ok(())
    }

    /// The parts to [`work`](Self::work) on, each chosen when it is asked for.
    ///
    /// First come those that nobody has started, each to one worker only. Then come those that are
    /// started but have no result, as their workers may be gone. Last, every
    /// result is read through, and the damaged ones come.
    pub fn parts_left(&self) -> impl Iterator<Item = u32> {
        let lacks_result = |&part: &u32| self.open_result(part).is_err();
        let claims = |&part: &u32| fs::create_dir(self.path(part, WORK)).is_ok();
        let unstarted = (1..=self.parts).filter(lacks_result).filter(claims);
        let unfinished = (1..=self.parts).filter(lacks_result);
        let damaged = (1..=self.parts).filter(|&part| self.read_result(part).is_err());
        unstarted.chain(unfinished).chain(damaged)
    }

    fn search(&self, solver: &Solver, part: u32) -> Result<(), Error> {
        let (start, subject) = (Position::new(self.n())?, self.subject(part));
        let mut attempt = Attempt::start(solver, &start)?;
        attempt.bound_of_whole = Some(self.upper_bound);
        let beginning = self.beginning(part)?;
        attempt.control.offer(self.game.picks().to_vec());
        let folder = self.path(part, WORK);
        make_folder(&folder)?;
        let shared_game = Some(self.folder.join("best.game"));
        let work = WorkFolder {
            path: folder.clone(),
            start: &start,
            control: &attempt.control,
            subject,
            shared_game,
        };
        let (mut store, saved) = StoredSearch::open(work, |saved| saved == subject)?;

        let aim = Aim::Above(self.game.score() as i64);
        let bookmark = saved.or(Some(beginning));
        let ending = match self.proofs {
            Proofs::Kept => attempt.run(aim, false, Writer::new(self.n()), &mut store, bookmark),
            Proofs::Dropped => attempt.run(aim, false, Unobserved, &mut store, bookmark),
        };
        let mut outcome = attempt.outcome(ending, store.failure.take())?;
        if outcome.stop.is_some() {
            // The search's own bound is for this part alone.
            outcome.upper_bound = self.open_bound(&outcome.game);
            return Err(Error::Stopped(Box::new(outcome)));
        }

        store.folder.iter().try_for_each(WorkFolder::share_best)?;
        let mut file = Draft::of_kind(&folder, RESULT, &outcome.game)?;
        file.line(format_args!("job {} {part} {}", self.id, outcome.nodes))?;
        match self.proofs {
            Proofs::Kept => store.copy_text(&mut |text| file.write(text))?,
            Proofs::Dropped => file.line("unproved")?,
        }
        file.end()?;
        file.commit(&self.path(part, RESULT))
    }

    /// The place at which the search of `part` begins.
    fn beginning(&self, part: u32) -> Result<Bookmark, Error> {
        let path = self.path(part, PART);
        let mut saved = Checkpoint::read(PART, &path)?;
        let is_ours = saved.subject == self.subject(part) && saved.game == self.game;
        let Some(pass) = saved.bookmark.pass.as_mut().filter(|_| is_ours) else {
            let cause = format!("it is not part {part} of this job");
            return Err(Error::BadFile { path, cause });
        };
        if self.proofs == Proofs::Kept {
            for item in std::mem::take(&mut pass.pending) {
                if let Pending::Case(case) = &item {
                    (pass.pending).extend([Pending::Text(writer::case_head(&case.roles)), item]);
                }
            }
        }
        Ok(saved.bookmark)
    }

    /// A bound to give with `game` while a part is undone, which never makes it look optimal.
    pub(super) fn open_bound(&self, game: &Position) -> u64 {
        self.upper_bound.max(game.score() + 1)
    }
}
