//! The syntax of a certificate: lines in, records out.

use std::io::{BufRead, BufReader, Read};

use super::caps::LINE_LIMIT;
use super::error::{Error, Reason};
use crate::limits::Budget;

/// How gzip, bzip2, xz, zstd and zip files start.
const COMPRESSED: [&[u8]; 5] = [
    b"\x1F\x8B",
    b"BZh",
    b"\xFD7zXZ",
    b"\x28\xB5\x2F\xFD",
    b"PK\x03\x04",
];

/// What the first line says that a file is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A certificate of version 1.
    Alone,
    /// One of version 2.
    Leaning,
    Job,
    Result,
}

/// A line. Its lists stay with [`Records`], and it drops the numbers that prove nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Record {
    Cards(u64),
    Score(u64),
    Picks,
    /// Cards and their weights by turns; the length is even.
    Weights,
    Bar(u64),
    Force(u64),
    Bound,
    Stuck,
    End,
    Previous(u64),
    Strike,
    Low,
    Parts,
    Part(u64),
    Job,
    Case,
    Roles,
    Unproved,
    Checksum,
}

pub(super) struct Records<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    text: Vec<u8>,
    numbers: Vec<u64>,
    line: u64,
    /// Pays a node for each line.
    budget: Budget<'a>,
}

impl<'a> Records<'a> {
    pub(super) fn new(input: Box<dyn Read + 'a>, budget: Budget<'a>) -> Self {
        Self {
            input: BufReader::with_capacity(1 << 16, input),
            text: Vec::new(),
            numbers: Vec::new(),
            line: 0,
            budget,
        }
    }

    pub(super) fn header(&mut self) -> Result<Kind, Error> {
        // Compressed data need not have a line feed within reach.
        let is_compressed = |start: &[u8]| COMPRESSED.iter().any(|magic| start.starts_with(magic));
        if self.input.fill_buf().is_ok_and(is_compressed) {
            return Err(self.reject(Reason::Compressed));
        }
        self.advance()?;
        parse_header(&self.text).map_err(|reason| self.reject(reason))
    }

    pub(super) fn next(&mut self) -> Result<Record, Error> {
        self.advance()?;
        parse(&self.text, &mut self.numbers).map_err(|reason| self.reject(reason))
    }

    /// The numbers of the line last read.
    pub(super) fn numbers(&self) -> &[u64] {
        &self.numbers
    }

    /// For each card of the `roles` line last read, whether it is forced, unless it is open.
    pub(super) fn roles(&self) -> impl Iterator<Item = Option<bool>> {
        (words(&self.text).skip(1).flatten()).map(|&mark| (mark != b'.').then_some(mark == b'+'))
    }

    /// Makes sure that only blank lines remain, and a checksum where the kind has one.
    pub(super) fn finish(&mut self, kind: Kind) -> Result<(), Error> {
        if matches!(kind, Kind::Job | Kind::Result) && self.next()? != Record::Checksum {
            return Err(self.expected("`checksum`"));
        }
        self.advance()?;
        if !self.text.is_empty() {
            return Err(self.expected("nothing after `end`"));
        }
        Ok(())
    }

    /// The number of the line last read.
    pub(super) fn line(&self) -> u64 {
        self.line.max(1)
    }

    pub(super) fn reject(&self, reason: Reason) -> Error {
        let line = self.line();
        Error::Rejected { line, reason }
    }

    pub(super) fn expected(&self, expected: &'static str) -> Error {
        self.reject(Reason::Expected { expected })
    }

    /// Reads the next line that is not blank into `text`, which is left empty at the end of input.
    fn advance(&mut self) -> Result<(), Error> {
        loop {
            self.text.clear();
            let mut limited = self.input.by_ref().take(LINE_LIMIT + 1);
            if limited.read_until(b'\n', &mut self.text)? == 0 {
                return Ok(());
            }
            self.budget.spend()?;
            self.line += 1;
            if self.text.len() as u64 > LINE_LIMIT {
                return Err(self.reject(Reason::LineTooLong));
            }
            if self.line == 1 && self.text.starts_with(b"\xEF\xBB\xBF") {
                self.text.drain(..3);
            }
            if words(&self.text).next().is_some() {
                return Ok(());
            }
        }
    }
}

fn parse_header(text: &[u8]) -> Result<Kind, Reason> {
    let words: Vec<&[u8]> = words(text).collect();
    let [b"perfect-play", b"taxman", kind, ref rest @ ..] = words[..] else {
        return Err(match words[..] {
            [] => Reason::Empty,
            [[0xFF, 0xFE, ..] | [0xFE, 0xFF, ..], ..] => Reason::Utf16,
            _ => Reason::NotACertificate,
        });
    };
    match (kind, rest) {
        (b"certificate" | b"job" | b"result", [version]) => match (kind, number(version)?) {
            (b"certificate", 1) => Ok(Kind::Alone),
            (b"certificate", 2) => Ok(Kind::Leaning),
            (b"job", 1) => Ok(Kind::Job),
            (b"result", 1) => Ok(Kind::Result),
            (_, version) => Err(Reason::UnknownVersion { version }),
        },
        (b"certificate", [_, ..]) => Err(Reason::Expected {
            expected: "a line feed after the version",
        }),
        (b"part" | b"search" | b"game", _) => Err(Reason::NoProof),
        _ => Err(Reason::NotACertificate),
    }
}

fn parse(text: &[u8], numbers: &mut Vec<u64>) -> Result<Record, Reason> {
    let mut words = words(text);
    let keyword = words.next().ok_or(Reason::Truncated)?;
    let expected = |expected| Err(Reason::Expected { expected });
    if keyword == b"roles" {
        return match words.flatten().all(|mark| b"+-.".contains(mark)) {
            true => Ok(Record::Roles),
            false => expected("only `+`, `-` and `.` as roles"),
        };
    }
    numbers.clear();
    let read = words.try_for_each(|word| number(word).map(|number| numbers.push(number)));
    let first = numbers.first().copied().unwrap_or(0);
    let (record, count) = match keyword {
        b"weights" => (Record::Weights, None),
        b"bound" => (Record::Bound, Some(0)),
        b"bar" => (Record::Bar(first), Some(1)),
        b"force" => (Record::Force(first), Some(1)),
        b"stuck" => (Record::Stuck, Some(0)),
        b"cards" => (Record::Cards(first), Some(1)),
        b"score" => (Record::Score(first), Some(1)),
        b"picks" => (Record::Picks, None),
        b"end" => (Record::End, Some(0)),
        b"previous" => (Record::Previous(first), Some(1)),
        b"strike" => (Record::Strike, Some(0)),
        b"low" => (Record::Low, Some(0)),
        b"parts" => (Record::Parts, Some(2)),
        b"part" => (Record::Part(first), Some(1)),
        b"job" => (Record::Job, Some(3)),
        b"case" => (Record::Case, Some(0)),
        b"unproved" => (Record::Unproved, Some(0)),
        b"checksum" => (Record::Checksum, Some(1)),
        word => return Err(Reason::UnknownRecord { word: quote(word) }),
    };
    read?;
    match count.filter(|&count| count != numbers.len()) {
        None if record == Record::Weights && !numbers.len().is_multiple_of(2) => {
            expected("a weight after each card")
        }
        None => Ok(record),
        Some(0) => expected("no number on this line"),
        Some(1) => expected("exactly one number on this line"),
        Some(_) => expected("another count of numbers on this line"),
    }
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n'))
        .filter(|word| !word.is_empty())
}

fn number(word: &[u8]) -> Result<u64, Reason> {
    let append = |value: u64, &byte: &u8| {
        let digit = char::from(byte).to_digit(10)?;
        value.checked_mul(10)?.checked_add(u64::from(digit))
    };
    (word.iter().try_fold(0, append)).ok_or_else(|| Reason::BadNumber { word: quote(word) })
}

/// The start of a stranger's word, made safe to print.
fn quote(word: &[u8]) -> String {
    let (start, rest) = word.split_at(word.len().min(24));
    let ellipsis = if rest.is_empty() { "" } else { "..." };
    format!("{}{ellipsis}", start.escape_ascii())
}
