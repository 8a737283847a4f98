//! The syntax of a proof: lines in, records out.

use std::io::{BufRead, BufReader, Read};
use std::str::FromStr;

use super::claim::{Statement, Trust};
use super::error::{Error, LINE_LIMIT, Reason, quote};
use crate::limits::Budget;

/// A line of a strategy. After `Play` and `If`, [`Lines::text`] is the move's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Record {
    Play,
    If,
    Done,
    Over,
    Bounds,
    Same(u64),
}

/// A file whose header has been read.
pub(crate) struct ProofFile<'a> {
    pub(crate) label: Option<String>,
    pub(super) trust: Trust,
    pub(super) statement: Statement,
    /// The number of the line that gives `trust`.
    pub(super) trust_line: u64,
    pub(super) lines: Lines<'a>,
}

impl<'a> ProofFile<'a> {
    pub(crate) fn open(input: &'a mut dyn Read) -> Result<Self, Error> {
        let mut lines = Lines {
            input: BufReader::with_capacity(1 << 16, input),
            line: Vec::new(),
            text: Vec::new(),
            number: 0,
            consumed: 0,
        };
        lines.version()?;
        lines.advance_to_record()?;
        let mut label = None;
        if split(&lines.line).0 == b"label" {
            lines.unescape()?;
            label = Some(String::from_utf8_lossy(&lines.text).into_owned());
            lines.advance_to_record()?;
        }
        let trust = match split(&lines.line) {
            (b"trust", b"rules") => Trust::Rules,
            (b"trust", b"hooks") => Trust::Hooks,
            _ => return Err(lines.expected("`trust rules` or `trust hooks`")),
        };
        let trust_line = lines.number;
        lines.advance_to_record()?;
        let statement = match split(&lines.line) {
            (b"value", score) => number(score).map(Statement::Value),
            (b"at-least", score) => number(score).map(Statement::AtLeast),
            (b"at-most", score) => number(score).map(Statement::AtMost),
            _ => None,
        };
        let expected = "`value`, `at-least` or `at-most`, and a whole number of 64 bits";
        Ok(Self {
            label,
            trust,
            statement: statement.ok_or_else(|| lines.expected(expected))?,
            trust_line,
            lines,
        })
    }
}

pub(super) struct Lines<'a> {
    input: BufReader<&'a mut dyn Read>,
    /// The last line read, which is empty at the end of the input.
    line: Vec<u8>,
    text: Vec<u8>,
    number: u64,
    /// The bytes that the last line took, with the blank lines before it.
    consumed: usize,
}

impl Lines<'_> {
    /// Reads a record, which counts as a node.
    pub(super) fn next(&mut self, budget: &mut Budget<'_>) -> Result<Record, Error> {
        budget.spend()?;
        self.advance_to_record()?;
        budget.worked(self.consumed);
        match split(&self.line) {
            (b"play", _) => self.unescape().map(|()| Record::Play),
            (b"if", _) => self.unescape().map(|()| Record::If),
            (b"done", b"") => Ok(Record::Done),
            (b"over", b"") => Ok(Record::Over),
            (b"bounds", b"") => Ok(Record::Bounds),
            (b"same", position) => (number(position).map(Record::Same))
                .ok_or_else(|| self.expected("the number of a position")),
            _ => Err(self.expected("`play`, `if`, `done`, `over`, `same` or `bounds`")),
        }
    }

    /// The name on the last line, with its escapes undone.
    pub(super) fn text(&self) -> &[u8] {
        &self.text
    }

    /// Reads the `end` line, and makes sure that only blank lines follow.
    pub(super) fn finish(&mut self) -> Result<(), Error> {
        self.advance_to_record()?;
        if trim(&self.line) != b"end" {
            return Err(self.expected("`end`"));
        }
        self.advance()?;
        if !self.line.is_empty() {
            return Err(self.expected("nothing after `end`"));
        }
        Ok(())
    }

    pub(super) fn reject(&self, reason: Reason) -> Error {
        let line = self.number.max(1);
        Error::Rejected { line, reason }
    }

    pub(super) fn expected(&self, expected: &'static str) -> Error {
        let found = quote(trim(&self.line));
        self.reject(Reason::Expected { expected, found })
    }

    fn version(&mut self) -> Result<(), Error> {
        self.advance()?;
        let (program, rest) = split(&self.line);
        let (kind, version) = split(rest);
        let reason = match (program, kind, number(version)) {
            (b"perfect-play", b"proof", Some(1)) => return Ok(()),
            (b"perfect-play", b"proof", Some(version)) => Reason::UnknownVersion { version },
            (b"perfect-play", b"proof", None) => {
                return Err(self.expected("a version and then a line feed"));
            }
            ([], ..) => Reason::Empty,
            ([0xFF, 0xFE, ..] | [0xFE, 0xFF, ..], ..) => Reason::Utf16,
            ([0x1F, 0x8B, ..] | [0x28, 0xB5, 0x2F, 0xFD, ..] | [0xFD, b'7', b'z', ..], ..) => {
                Reason::Compressed
            }
            _ => Reason::NotAProof,
        };
        Err(self.reject(reason))
    }

    /// Only `end` may lack its line feed: any other such line has been cut.
    fn advance_to_record(&mut self) -> Result<(), Error> {
        self.advance()?;
        if self.line.ends_with(b"\n") || trim(&self.line) == b"end" {
            return Ok(());
        }
        Err(self.reject(Reason::Truncated))
    }

    /// Reads the next line that is not blank.
    fn advance(&mut self) -> Result<(), Error> {
        self.consumed = 0;
        loop {
            self.line.clear();
            let room = (LINE_LIMIT + 1 - self.consumed) as u64;
            let read = (self.input.by_ref().take(room)).read_until(b'\n', &mut self.line)?;
            if read == 0 {
                return Ok(());
            }
            self.number += 1;
            self.consumed += read;
            if self.consumed > LINE_LIMIT {
                return Err(self.reject(Reason::LineTooLong));
            }
            if self.number == 1 && self.line.starts_with(b"\xEF\xBB\xBF") {
                self.line.drain(..3);
            }
            if !self.line.iter().all(is_space) {
                return Ok(());
            }
        }
    }

    /// Sets `text` to what follows the keyword.
    fn unescape(&mut self) -> Result<(), Error> {
        self.text.clear();
        let escaped = split(&self.line).1;
        if !escaped.contains(&b'%') {
            self.text.extend_from_slice(escaped);
            return Ok(());
        }
        let mut bytes = escaped.iter();
        while let Some(&byte) = bytes.next() {
            let mut digit = || char::from(*bytes.next()?).to_digit(16);
            if byte != b'%' {
                self.text.push(byte);
            } else if let (Some(high), Some(low)) = (digit(), digit()) {
                self.text.push((16 * high + low) as u8);
            } else {
                return Err(self.expected("two hexadecimal digits after each `%`"));
            }
        }
        Ok(())
    }
}

fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

fn trim(text: &[u8]) -> &[u8] {
    let start = text.iter().take_while(|byte| is_space(byte)).count();
    let last = text.iter().rposition(|byte| !is_space(byte));
    last.map_or(&[], |last| &text[start..=last])
}

/// The first word of a line, and the rest.
fn split(line: &[u8]) -> (&[u8], &[u8]) {
    let line = trim(line);
    let (keyword, rest) = line.split_at(line.iter().position(is_space).unwrap_or(line.len()));
    (keyword, trim(rest))
}

fn number<T: FromStr>(word: &[u8]) -> Option<T> {
    let word = str::from_utf8(word).ok()?;
    word.parse().ok().filter(|_| !word.starts_with('+'))
}
