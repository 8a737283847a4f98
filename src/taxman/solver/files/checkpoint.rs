//! A search's place, as a file. A part of a job is the place at which its search begins.

use std::path::Path;

use super::{Draft, Reader};
use crate::taxman::parity::Role;
use crate::taxman::rules::{Error, Position};
use crate::taxman::search::{Bookmark, Case, Discount, Ladder, Pending, Roles, UnfinishedPass};
use crate::taxman::solver::writer;

/// Shares are written in these parts of the whole.
const WHOLE: f64 = 1e12;

/// Past any score, so that arithmetic on a file's numbers cannot overflow.
const MOST_SCORE: u64 = 1 << 40;

/// The most that is held of a file: over a hundred times what 256 threads leave.
const MOST_BYTES: usize = 1 << 30;

/// What is being searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Subject {
    pub part: Option<Label>,
    /// The optimum of the board before, if the search leans on it.
    pub previous: Option<u64>,
    pub has_proof: bool,
}

/// Which part of which job. A job goes by the checksum of its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub job: u64,
    pub part: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Checkpoint {
    pub game: Position,
    pub subject: Subject,
    /// The checksums of the files that hold the text written so far.
    pub segments: Vec<u64>,
    pub bookmark: Bookmark,
}

impl Checkpoint {
    pub(crate) fn write(&self, kind: &str, path: &Path) -> Result<(), Error> {
        let mut file = Draft::of_kind(&path.with_file_name("."), kind, &self.game)?;
        if let Some(Label { job, part }) = self.subject.part {
            file.line(format_args!("job {job} {part}"))?;
        }
        if let Some(score) = self.subject.previous {
            file.line(format_args!("previous {score}"))?;
        }
        if !self.subject.has_proof {
            file.line("unproved")?;
        }
        let spent = self.bookmark.spent;
        let Ladder {
            floor,
            step,
            last_cost,
            discount,
        } = self.bookmark.ladder;
        file.line(format_args!("ladder {floor} {step} {last_cost} {spent}"))?;
        if discount != Discount::default() {
            file.line(format_args!("discount {}", discount.gap))?;
        }
        for segment in &self.segments {
            file.line(format_args!("segment {segment}"))?;
        }
        if let Some(UnfinishedPass { floor, pending }) = &self.bookmark.pass {
            file.line(format_args!("floor {floor}"))?;
            for item in pending {
                match item {
                    Pending::Text(text) => file.write(text)?,
                    Pending::Case(Case { roles, share }) => {
                        let marks: String = writer::marks(roles).map(char::from).collect();
                        let line = format!("open {} {marks}", (share * WHOLE) as u64);
                        file.line(line.trim_end())?;
                    }
                }
            }
        }
        file.end()?;
        file.commit(path)
    }

    pub(crate) fn read(kind: &str, path: &Path) -> Result<Self, Error> {
        let (mut file, game) = Reader::open(path, kind)?;
        let subject = Subject {
            part: file.numbers("job")?.map(|[job, part]| Label { job, part }),
            previous: file.numbers("previous")?.map(|[score]| score),
            has_proof: file.numbers::<0>("unproved")?.is_none(),
        };
        let score = |number: u64| number.min(MOST_SCORE) as i64;
        let [floor, step, last_cost, spent] = file.expect("ladder")?;
        let ladder = Ladder {
            floor: score(floor),
            step: score(step).max(1),
            last_cost,
            discount: (file.numbers("discount")?)
                .map_or(Discount::default(), |[gap]| Discount { gap: score(gap) }),
        };
        let mut segments = Vec::new();
        while let Some([segment]) = file.numbers("segment")? {
            segments.push(segment);
        }
        let pass = match file.numbers("floor")? {
            Some([floor]) => Some(UnfinishedPass {
                floor: score(floor),
                pending: read_pending(&mut file, game.n())?,
            }),
            None => None,
        };
        file.finish()?;
        Ok(Self {
            game,
            subject,
            segments,
            bookmark: Bookmark {
                ladder,
                spent,
                pass,
            },
        })
    }
}

fn read_pending(file: &mut Reader, n: u32) -> Result<Vec<Pending>, Error> {
    let (mut pending, mut bytes) = (Vec::new(), 0);
    while !file.is_at_end() {
        match (file.after("open"), pending.last_mut()) {
            (Some(rest), _) => {
                let case = read_case(rest, n)
                    .ok_or_else(|| file.misread("a share, and a role for each card"))?;
                pending.push(Pending::Case(case));
            }
            (None, Some(Pending::Text(text))) => text.extend(file.line()),
            (None, _) => pending.push(Pending::Text(file.line().to_vec())),
        }
        bytes += file.line().len() + size_of::<Pending>();
        if bytes > MOST_BYTES {
            return Err(file.fault("it is too large"));
        }
        file.advance()?;
    }
    Ok(pending)
}

fn read_case(text: &[u8], n: u32) -> Option<Case> {
    let text = std::str::from_utf8(text).ok()?;
    let (share, marks) = text.split_once(' ').unwrap_or((text, ""));
    let role = |mark| match mark {
        '+' => Some(Some(Role::Forced)),
        '-' => Some(Some(Role::Barred)),
        '.' => Some(None),
        _ => None,
    };
    let marks = "--".chars().chain(marks.chars());
    let roles: Roles = marks.map(role).collect::<Option<_>>()?;
    let share = share.parse::<u64>().ok()? as f64 / WHOLE;
    (roles.len() == n.max(1) as usize + 1).then_some(Case { roles, share })
}
