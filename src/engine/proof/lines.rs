//! The lines of a proof, in any version.

use std::io::{BufRead, BufReader, Read};
use std::str::FromStr;

use super::error::{Error, LINE_LIMIT, Reason, quote};
use crate::limits::Budget;

pub(super) struct Lines<'a> {
    input: BufReader<&'a mut dyn Read>,
    /// The last line read, which is empty at the end of the input.
    line: Vec<u8>,
    text: Vec<u8>,
    pub(super) label: Option<String>,
    pub(super) number: u64,
    /// The bytes that the last line took, with the blank lines before it.
    consumed: usize,
}

impl<'a> Lines<'a> {
    /// Reads the first line, which must give this version, and the label if there is one. The line
    /// after those is then the last read.
    pub(super) fn open(input: &'a mut dyn Read, version: u64) -> Result<Self, Error> {
        let mut lines = Self {
            input: BufReader::with_capacity(1 << 16, input),
            line: Vec::new(),
            text: Vec::new(),
            label: None,
            number: 0,
            consumed: 0,
        };
        lines.version(version)?;
        lines.advance_to_record()?;
        if lines.words().0 == b"label" {
            lines.unescape(1)?;
            lines.label = Some(String::from_utf8_lossy(&lines.text).into_owned());
            lines.advance_to_record()?;
        }
        Ok(lines)
    }

    /// Reads a line of a strategy, which counts as a node.
    #[inline]
    pub(super) fn next(&mut self, budget: &mut Budget<'_>) -> Result<(), Error> {
        budget.spend()?;
        self.advance_to_record()?;
        budget.worked(self.consumed);
        Ok(())
    }

    /// The first word of the last line, and the rest.
    #[inline]
    pub(super) fn words(&self) -> (&[u8], &[u8]) {
        split(&self.line)
    }

    /// The name on the last line, with its escapes undone.
    pub(super) fn text(&self) -> &[u8] {
        &self.text
    }

    /// Makes sure that the last line is `end`, and that only blank lines follow.
    pub(super) fn finish(&mut self) -> Result<(), Error> {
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

    fn version(&mut self, wanted: u64) -> Result<(), Error> {
        self.advance()?;
        let (program, rest) = split(&self.line);
        let (kind, version) = split(rest);
        let reason = match (program, kind, number(version)) {
            (b"perfect-play", b"proof", Some(version)) if version == wanted => return Ok(()),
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
    pub(super) fn advance_to_record(&mut self) -> Result<(), Error> {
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

    /// Sets `text` to what follows the first so many words.
    pub(super) fn unescape(&mut self, words: usize) -> Result<(), Error> {
        self.text.clear();
        let escaped = (0..words).fold(&self.line[..], |rest, _| split(rest).1);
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
pub(super) fn split(line: &[u8]) -> (&[u8], &[u8]) {
    let line = trim(line);
    let (keyword, rest) = line.split_at(line.iter().position(is_space).unwrap_or(line.len()));
    (keyword, trim(rest))
}

pub(super) fn number<T: FromStr>(word: &[u8]) -> Option<T> {
    let word = str::from_utf8(word).ok()?;
    word.parse().ok().filter(|_| !word.starts_with('+'))
}
