//! The syntax of a proof of a value: lines in, records out.

use std::io::Read;

use super::claim::{Statement, Trust};
use super::error::Error;
use super::lines::{Lines, number};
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

impl Record {
    pub(super) fn read(lines: &mut Lines<'_>, budget: &mut Budget<'_>) -> Result<Self, Error> {
        lines.next(budget)?;
        match lines.words() {
            (b"play", _) => lines.unescape(1).map(|()| Self::Play),
            (b"if", _) => lines.unescape(1).map(|()| Self::If),
            (b"done", b"") => Ok(Self::Done),
            (b"over", b"") => Ok(Self::Over),
            (b"bounds", b"") => Ok(Self::Bounds),
            (b"same", position) => (number(position).map(Self::Same))
                .ok_or_else(|| lines.expected("the number of a position")),
            _ => Err(lines.expected("`play`, `if`, `done`, `over`, `same` or `bounds`")),
        }
    }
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
        let mut lines = Lines::open(input, 1)?;
        let trust = match lines.words() {
            (b"trust", b"rules") => Trust::Rules,
            (b"trust", b"hooks") => Trust::Hooks,
            _ => return Err(lines.expected("`trust rules` or `trust hooks`")),
        };
        let trust_line = lines.number;
        lines.advance_to_record()?;
        let statement = match lines.words() {
            (b"value", score) => number(score).map(Statement::Value),
            (b"at-least", score) => number(score).map(Statement::AtLeast),
            (b"at-most", score) => number(score).map(Statement::AtMost),
            _ => None,
        };
        let expected = "`value`, `at-least` or `at-most`, and a whole number of 64 bits";
        Ok(Self {
            label: lines.label.take(),
            trust,
            statement: statement.ok_or_else(|| lines.expected(expected))?,
            trust_line,
            lines,
        })
    }
}
