//! One board's proof, cut into parts for many machines. `docs/cluster.md` is the guide.

mod merge;
mod split;
mod work;

use std::path::{Path, PathBuf};

use super::files::Reader;
use crate::taxman::rules::{Error, Position};

/// A proof that is cut into parts, in a folder that its workers share.
///
/// ```
/// use perfect_play::taxman::{Job, Proofs, Solver};
///
/// let folder = std::env::temp_dir().join(format!("job-{}", std::process::id()));
/// let solver = Solver::new();
/// let game = solver.good_game(997)?.into();
/// let job = Job::split(&folder, &solver, &game, 4, Proofs::Kept)?;
/// for part in job.parts_left() {
///     job.work(&solver, part)?; // on any machine, after `Job::open`
/// }
/// assert_eq!(job.merge()?.score(), 312_975);
/// std::fs::remove_dir_all(folder)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Job {
    folder: PathBuf,
    /// The checksum of its file.
    id: u64,
    game: Position,
    upper_bound: u64,
    parts: u32,
    proofs: Proofs,
}

/// Whether the parts of a [`Job`] write down their searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Proofs {
    /// They do, so each can be checked, and the job can give a certificate.
    Kept,
    /// They do not, which is faster and takes next to no disk. Only the search then stands behind
    /// the answer.
    Dropped,
}

impl Job {
    /// The most parts in a job.
    pub const MAX_PARTS: u32 = 10_000;

    /// The job that [`split`](Self::split) left in `folder`.
    ///
    /// # Errors
    ///
    /// [`Error::File`], [`Error::BadFile`] or [`Error::UnknownVersion`].
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref().to_owned();
        let (mut file, game) = Reader::open(&folder.join(JOB), JOB)?;
        let [parts, upper_bound] = file.expect("parts")?;
        if !(1..=Self::MAX_PARTS.into()).contains(&parts) {
            return Err(file.fault(format!("a job has from 1 to {} parts", Self::MAX_PARTS)));
        }
        let proofs = match file.numbers::<0>("unproved")? {
            None => Proofs::Kept,
            Some([]) => Proofs::Dropped,
        };
        Ok(Self {
            id: file.finish()?,
            folder,
            game,
            upper_bound,
            parts: parts as u32,
            proofs,
        })
    }

    /// The number of cards.
    #[must_use]
    pub fn n(&self) -> u32 {
        self.game.n()
    }

    /// The game that the parts try to beat.
    #[must_use]
    pub fn game(&self) -> &Position {
        &self.game
    }

    /// The number of parts. They are numbered from 1.
    #[must_use]
    pub fn parts(&self) -> u32 {
        self.parts
    }

    /// The file or folder of this kind for `part`.
    fn path(&self, part: u32, kind: &str) -> PathBuf {
        self.folder.join(format!("{part}.{kind}"))
    }

    /// Opens the result of `part`, and reads up to its first case.
    fn open_result(&self, part: u32) -> Result<(Reader, Finding), Error> {
        let (mut file, game) = Reader::open(&self.path(part, RESULT), RESULT)?;
        let [job, number, nodes] = file.expect("job")?;
        if job != self.id || game.n() != self.n() {
            return Err(file.fault("it is from another job"));
        }
        if number != u64::from(part) {
            return Err(file.fault(format!("it is the result of part {number}")));
        }
        Ok((file, Finding { game, nodes }))
    }

    /// Reads the whole result of `part`, against its checksum.
    fn read_result(&self, part: u32) -> Result<Finding, Error> {
        let (file, finding) = self.open_result(part)?;
        file.finish().map(|_| finding)
    }
}

/// What a part found, and at what cost.
struct Finding {
    game: Position,
    nodes: u64,
}

const JOB: &str = "job";
const PART: &str = "part";
const RESULT: &str = "result";
const WORK: &str = "work";
