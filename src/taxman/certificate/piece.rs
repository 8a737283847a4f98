//! Checking one file, which may prove a board only together with others.

use std::io::Read;

use super::caps::{CASE_LIMIT, MAX_CARDS};
use super::error::{Error, Reason};
use super::proved::Proved;
use super::records::{Kind, Record, Records};
use super::rules::Table;
use super::tree::{Case, OpenCase, Tree};
use crate::limits::{Budget, Meter};

/// What a checked file shows: that a game is legal, and that no game of some kind scores more.
///
/// A whole certificate shows that of all games. One that leans on the board before shows it if that
/// board's optimum is as it says. A job leaves some cases open, and the result of each part covers
/// some. A [`Ledger`](super::Ledger) puts them together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// What is proved once nothing is left to others.
    pub(super) claim: Proved,
    pub(super) previous: Option<u64>,
    /// The cases that it covers, or `None` for all games but those in `open`.
    pub(super) covered: Option<Vec<Case>>,
    pub(super) open: Vec<OpenCase>,
}

impl Piece {
    /// Reads a certificate of any version, a job or a part's result to its end, in under 400 MB.
    ///
    /// # Errors
    ///
    /// As [`check`](super::check).
    pub fn check(input: impl Read) -> Result<Self, Error> {
        Self::check_within(input, Budget::new(&Meter::unlimited()))
    }

    /// The number of cards.
    #[must_use]
    pub fn n(&self) -> u32 {
        self.claim.n
    }

    /// The score of its game.
    #[must_use]
    pub fn score(&self) -> u64 {
        self.claim.score
    }

    /// How many cases it covers, if it is the result of a part.
    #[must_use]
    pub fn cases(&self) -> Option<usize> {
        self.covered.as_ref().map(Vec::len)
    }

    pub(super) fn check_within(input: impl Read, budget: Budget<'_>) -> Result<Self, Error> {
        let mut records = Records::new(Box::new(input), budget);
        let kind = records.header()?;
        Self::read(&mut records, kind)
    }

    pub(super) fn read(records: &mut Records<'_>, kind: Kind) -> Result<Self, Error> {
        let (mut claim, mut record) = replay(records)?;
        let mut previous = None;
        match (kind, record) {
            (Kind::Alone, _) => {}
            (Kind::Leaning, Record::Previous(score)) if claim.n > 0 => previous = Some(score),
            (Kind::Leaning, _) => {
                return Err(records.expected("`previous`, on a board of 1 card or more"));
            }
            (Kind::Job, Record::Parts) | (Kind::Result, Record::Job) => {}
            (Kind::Job, _) => return Err(records.expected("`parts`")),
            (Kind::Result, _) => return Err(records.expected("`job`")),
        }
        if kind != Kind::Alone {
            record = records.next()?;
        }

        let mut tree = Tree::new(claim.n as usize, claim.score, previous, kind == Kind::Job);
        let mut covered = None;
        if kind == Kind::Result {
            let covered = covered.insert(Vec::new());
            while record == Record::Case {
                if covered.len() == CASE_LIMIT {
                    return Err(records.reject(Reason::TooManyCases));
                }
                record = tree.start_case(records)?;
                covered.push(tree.case());
                record = tree.read(records, record)?;
            }
        } else if record != Record::Unproved {
            record = tree.read(records, record)?;
        }
        match record {
            Record::End if kind == Kind::Result || tree.leaves > 0 => {}
            Record::Unproved => return Err(records.reject(Reason::NoProof)),
            _ => return Err(records.expected("`end`, as the tree is whole")),
        }
        records.finish(kind)?;
        claim.leaves = tree.leaves;
        let open = tree.open;
        Ok(Self {
            claim,
            previous,
            covered,
            open,
        })
    }
}

/// Plays the file's game, and returns it with the record that follows.
fn replay(records: &mut Records<'_>) -> Result<(Proved, Record), Error> {
    let n = match records.next()? {
        Record::Cards(n) if n <= u64::from(MAX_CARDS) => n as u32,
        Record::Cards(n) => return Err(records.reject(Reason::BoardTooLarge { n })),
        _ => return Err(records.expected("`cards`")),
    };
    let Record::Score(score) = records.next()? else {
        return Err(records.expected("`score`"));
    };
    let line = records.line();

    let mut table = Table::new(n as usize);
    let mut picks = Vec::new();
    let mut record = records.next()?;
    while record == Record::Picks {
        for &card in records.numbers() {
            table.pick(card).map_err(|reason| records.reject(reason))?;
            picks.push(card as u32);
        }
        record = records.next()?;
    }
    let played = picks.iter().copied().map(u64::from).sum();
    if played != score {
        let reason = Reason::WrongScore { score, played };
        return Err(Error::Rejected { line, reason });
    }
    let claim = Proved {
        n,
        score,
        picks,
        leaves: 0,
    };
    Ok((claim, record))
}
