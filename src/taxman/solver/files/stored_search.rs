//! Keeping a search's text until its game is known, and its place while it runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::draft::make_folder;
use super::{Checkpoint, Checksum, Draft, Reader, Subject};
use crate::limits::{Instant, now};
use crate::taxman::rules::{Error, Position};
use crate::taxman::search::{Bookmark, Control, Cut, SearchStore};

/// The place is first saved early, so that the game and the board before are not lost.
const FIRST_SAVE: Duration = Duration::from_secs(1);
const SAVE_INTERVAL: Duration = Duration::from_secs(20);

/// The text held in memory. More goes to the work folder, or if there is none, is given up.
const MOST_HELD: usize = if cfg!(test) { 64 << 10 } else { 64 << 20 };

/// Far past what is held and one stretch more.
const MOST_IN_A_SEGMENT: usize = 1 << 29;

const CHECKPOINT: &str = "search";

/// A folder that belongs to the search of one board or part.
pub(crate) struct WorkFolder<'a> {
    pub path: PathBuf,
    pub start: &'a Position,
    pub control: &'a Control,
    pub subject: Subject,
    /// Where the parts of a job share their best game.
    pub shared_game: Option<PathBuf>,
}

/// A search's text and its place: in memory, and in its work folder if it has one.
#[derive(Default)]
pub(crate) struct StoredSearch<'a> {
    pub folder: Option<WorkFolder<'a>>,
    next_save: Option<Instant>,
    /// The text is that of the files named by `segments`, and then `held`.
    segments: Vec<u64>,
    held: Vec<u8>,
    /// Segments of an earlier tree, which the last checkpoint may still name.
    stale: Vec<u64>,
    /// Whether the text outgrew the memory, with no folder to take it.
    pub has_given_up: bool,
    pub failure: Option<Error>,
}

impl<'a> StoredSearch<'a> {
    /// The text in `folder`, and the place saved there. A damaged checkpoint, or one whose subject
    /// does not `fit`, costs only the work that it held.
    pub(crate) fn open(
        mut folder: WorkFolder<'a>,
        fit: impl Fn(Subject) -> bool,
    ) -> Result<(Self, Option<Bookmark>), Error> {
        let saved = match Checkpoint::read(CHECKPOINT, &folder.path.join(CHECKPOINT)) {
            Err(error @ Error::UnknownVersion { .. }) => return Err(error),
            other => other.ok(),
        };
        let saved = saved.filter(|saved| saved.game.n() == folder.start.n() && fit(saved.subject));
        let is_whole = |&segment: &u64| folder.copy_segment(segment, &mut |_| Ok(())).is_ok();
        let (mut store, mut bookmark) = (Self::default(), None);
        if let Some(saved) = saved.filter(|saved| saved.segments.iter().all(is_whole)) {
            folder.control.offer(saved.game.picks().to_vec());
            folder.subject.previous = folder.subject.previous.or(saved.subject.previous);
            (store.segments, bookmark) = (saved.segments, Some(saved.bookmark));
        }
        folder.share_best()?;
        store.folder = Some(folder);
        store.next_save = now().ok().map(|now| now + FIRST_SAVE);
        Ok((store, bookmark))
    }

    pub(crate) fn copy_text(
        &self,
        write: &mut dyn FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if let Some(folder) = &self.folder {
            for &segment in &self.segments {
                folder.copy_segment(segment, write)?;
            }
        }
        write(&self.held)
    }

    /// Moves the text held to a file named by its checksum, which no rival can then write otherwise.
    fn file_away(&mut self, folder: &WorkFolder<'_>) -> Result<(), Error> {
        // If a part's folder is gone, a rival has finished it.
        if folder.subject.part.is_none() {
            make_folder(&folder.path)?;
        }
        if !self.held.is_empty() {
            let (mut file, segment) =
                (Draft::new(&folder.path)?, Checksum::EMPTY.and(&self.held).0);
            file.write(&self.held)?;
            file.commit(&folder.segment(segment))?;
            self.segments.push(segment);
            self.held.clear();
        }
        Ok(())
    }

    fn in_folder(
        &mut self,
        work: impl FnOnce(&mut Self, &WorkFolder<'_>) -> Result<(), Error>,
    ) -> Result<(), Cut> {
        if let Some(folder) = self.folder.take() {
            self.failure = work(self, &folder).err();
            self.folder = Some(folder);
        }
        (self.failure.as_ref()).map_or(Ok(()), |_| Err(Cut::WriteFailed))
    }
}

impl SearchStore for StoredSearch<'_> {
    fn restart(&mut self) {
        self.stale.append(&mut self.segments);
        self.held.clear();
        self.has_given_up = false;
    }

    fn write(&mut self, text: &[u8]) -> Result<(), Cut> {
        if self.held.len() + text.len() > MOST_HELD {
            self.has_given_up = self.folder.is_none();
            self.in_folder(Self::file_away)?;
        }
        if self.has_given_up {
            self.held = Vec::new();
        } else {
            self.held.extend_from_slice(text);
        }
        Ok(())
    }

    fn is_due(&mut self, is_last: bool) -> bool {
        (self.next_save).is_some_and(|time| is_last || Instant::now() >= time)
    }

    fn save(&mut self, bookmark: &Bookmark) -> Result<(), Cut> {
        self.next_save = now().ok().map(|now| now + SAVE_INTERVAL);
        self.in_folder(|this, folder| {
            this.file_away(folder)?;
            let checkpoint = Checkpoint {
                game: folder.control.best_game(folder.start)?,
                subject: folder.subject,
                segments: this.segments.clone(),
                bookmark: bookmark.clone(),
            };
            checkpoint.write(CHECKPOINT, &folder.path.join(CHECKPOINT))?;
            let is_unused = |old: &u64| !this.segments.contains(old);
            for segment in this.stale.drain(..).filter(is_unused) {
                let _ = fs::remove_file(folder.segment(segment));
            }
            folder.share_best()
        })
    }
}

impl WorkFolder<'_> {
    /// Takes a better game from the other parts, or offers them this one.
    pub(crate) fn share_best(&self) -> Result<(), Error> {
        let Some(path) = &self.shared_game else {
            return Ok(());
        };
        // Any legal game will do, so the rest of the file does not matter.
        let shared = Reader::open(path, "game").ok().map(|(_, game)| game);
        if let Some(game) = shared.filter(|game| game.n() == self.start.n()) {
            self.control.offer(game.picks().to_vec());
            if game.score() as i64 == self.control.score() {
                return Ok(());
            }
        }
        let mut file = Draft::of_kind(&self.path, "game", &self.control.best_game(self.start)?)?;
        file.end()?;
        file.commit(path)
    }

    fn segment(&self, checksum: u64) -> PathBuf {
        self.path.join(format!("{checksum}.text"))
    }

    fn copy_segment(
        &self,
        checksum: u64,
        write: &mut dyn FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut file = Reader::at_first_line(&self.segment(checksum))?;
        let mut text = Vec::new();
        while !file.line().is_empty() && text.len() < MOST_IN_A_SEGMENT {
            text.extend_from_slice(file.line());
            file.advance()?;
        }
        if file.checksum() != checksum {
            return Err(file.fault("it does not match its name"));
        }
        write(&text)
    }
}

/// Removes a work folder, but nothing in it that a search would not have written.
pub(crate) fn tidy(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if name == CHECKPOINT || name.ends_with(".text") || name.ends_with(".partial") {
            let _ = fs::remove_file(entry.path());
        }
    }
    let _ = fs::remove_dir(folder);
}

#[cfg(test)]
mod tests {
    use crate::taxman::{Solver, certificate};

    #[test]
    #[ignore = "slow"]
    fn a_tree_that_outgrows_the_memory_goes_to_a_folder_or_is_searched_again() {
        let folder = tempfile::tempdir().unwrap();
        let solver = Solver::new().threads(2);
        for solver in [solver.clone(), solver.checkpoints(folder.path())] {
            let mut text = Vec::new();
            solver.certify(997, &mut text).unwrap();
            assert!(text.len() > 4 * super::MOST_HELD);
            assert_eq!(certificate::check(&text[..]).unwrap().score(), 312_975);
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
