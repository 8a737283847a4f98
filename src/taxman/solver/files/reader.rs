//! Reading a file of a job or a search, line by line, against its checksum.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::{Checksum, VERSION};
use crate::taxman::certificate::Reason;
use crate::taxman::rules::{Error, Position};
use crate::taxman::solver::MOST_CERTIFIED;

/// Room for a role of every card.
const LINE_LIMIT: u64 = 2 * MOST_CERTIFIED as u64;

/// Holds one line: the next that has not been taken.
pub(crate) struct Reader {
    input: BufReader<File>,
    place: Place,
}

/// A reader that has let go of its file.
pub(crate) struct Place {
    path: PathBuf,
    offset: u64,
    /// The line held, with single spaces and a line feed. Empty at the end of the file.
    line: Vec<u8>,
    line_number: u64,
    /// Of all the lines before it.
    sum: Checksum,
}

impl Reader {
    /// Opens a file that must be of this kind, and replays its game.
    pub(crate) fn open(path: &Path, kind: &str) -> Result<(Self, Position), Error> {
        let mut reader = Self::at_first_line(path)?;
        match reader.numbers(&format!("perfect-play taxman {kind}")) {
            Ok(Some([version])) if version == u64::from(VERSION) => {}
            Ok(Some([version])) => {
                let path = path.into();
                return Err(Error::UnknownVersion { path, version });
            }
            _ => return Err(reader.fault(format!("it is not a Tax Man {kind} file"))),
        }
        let ([n], [score]) = (reader.expect("cards")?, reader.expect("score")?);
        if n > u64::from(MOST_CERTIFIED) {
            return Err(reader.fault(format!("it has more than {MOST_CERTIFIED} cards")));
        }
        let mut game = Position::new(n as u32)?;
        while let Some(picks) = reader.list("picks")? {
            for card in picks {
                (game.pick(card.try_into().unwrap_or(0))).map_err(|error| reader.fault(error))?;
            }
        }
        if game.score() != score {
            return Err(reader.fault("its picks do not add up to its score"));
        }
        Ok((reader, game))
    }

    /// Opens a file of any kind, or one with no head.
    pub(crate) fn at_first_line(path: &Path) -> Result<Self, Error> {
        let mut reader = Self::resume(Place {
            path: path.into(),
            offset: 0,
            line: Vec::new(),
            line_number: 0,
            sum: Checksum::EMPTY,
        })?;
        reader.advance()?;
        match reader.line() {
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => Err(reader.fault(Reason::Utf16)),
            _ => Ok(reader),
        }
    }

    pub(crate) fn resume(place: Place) -> Result<Self, Error> {
        let failed = |error| Error::file(&place.path, &error);
        // Opening a pipe would wait for ever.
        if !place.path.metadata().map_err(failed)?.is_file() {
            return Err(failed(std::io::Error::other("it is not a regular file")));
        }
        let mut file = File::open(&place.path).map_err(failed)?;
        file.seek(SeekFrom::Start(place.offset)).map_err(failed)?;
        Ok(Self {
            input: BufReader::with_capacity(1 << 16, file),
            place,
        })
    }

    pub(crate) fn suspend(self) -> Place {
        self.place
    }

    /// The line held, with its line feed.
    pub(crate) fn line(&self) -> &[u8] {
        &self.place.line
    }

    /// What follows `keyword` on the line held, if it starts so.
    pub(crate) fn after(&self, keyword: &str) -> Option<&[u8]> {
        match self.line().strip_prefix(keyword.as_bytes())? {
            b"\n" => Some(b""),
            rest => rest.strip_prefix(b" ")?.strip_suffix(b"\n"),
        }
    }

    /// Takes the line if it starts with `keyword`, and returns its numbers.
    pub(crate) fn list(&mut self, keyword: &str) -> Result<Option<Vec<u64>>, Error> {
        let Some(rest) = self.after(keyword) else {
            return Ok(None);
        };
        let text = String::from_utf8_lossy(rest);
        let numbers: Result<_, _> = text.split_whitespace().map(str::parse).collect();
        let numbers = numbers.map_err(|_| self.misread("whole numbers"))?;
        self.advance()?;
        Ok(Some(numbers))
    }

    /// As [`list`](Self::list), for a line of `N` numbers.
    pub(crate) fn numbers<const N: usize>(
        &mut self,
        keyword: &str,
    ) -> Result<Option<[u64; N]>, Error> {
        let numbers = self.list(keyword)?.map(<[u64; N]>::try_from).transpose();
        numbers.map_err(|_| self.fault(format!("a `{keyword}` line needs {N} numbers")))
    }

    /// As [`numbers`](Self::numbers), for a line that must come next.
    pub(crate) fn expect<const N: usize>(&mut self, keyword: &str) -> Result<[u64; N], Error> {
        self.numbers(keyword)?
            .ok_or_else(|| self.misread(&format!("`{keyword}`")))
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.line().is_empty() || self.line() == b"end\n"
    }

    /// Of all the lines that have been taken.
    pub(crate) fn checksum(&self) -> u64 {
        self.place.sum.0
    }

    /// Reads to the end of the file, and returns its checksum if that holds.
    pub(crate) fn finish(mut self) -> Result<u64, Error> {
        while !self.is_at_end() {
            self.advance()?;
        }
        self.expect::<0>("end")?;
        let sum = self.checksum();
        if self.expect("checksum")? != [sum] || !self.line().is_empty() {
            return Err(self.fault("it does not match its checksum"));
        }
        Ok(sum)
    }

    /// Moves on to the next line that is not blank.
    pub(crate) fn advance(&mut self) -> Result<(), Error> {
        let place = &mut self.place;
        let line = &mut place.line;
        place.sum = place.sum.and(line);
        loop {
            line.clear();
            let read = self.input.by_ref().take(LINE_LIMIT).read_until(b'\n', line);
            let length = read.map_err(|error| Error::file(&place.path, &error))? as u64;
            place.offset += length;
            place.line_number += 1;
            if length == LINE_LIMIT {
                return Err(self.misread("a shorter line"));
            }
            if place.line_number == 1 && line.starts_with("\u{feff}".as_bytes()) {
                line.drain(..3);
            }
            tidy_spaces(line);
            if length == 0 || !line.is_empty() {
                return Ok(());
            }
        }
    }

    pub(crate) fn misread(&self, expected: &str) -> Error {
        let number = self.place.line_number;
        match self.line() {
            [] => self.fault("it is cut short"),
            _ => self.fault(format!("line {number} should have {expected}")),
        }
    }

    pub(crate) fn fault(&self, cause: impl ToString) -> Error {
        Error::BadFile {
            path: self.place.path.clone(),
            cause: cause.to_string(),
        }
    }
}

/// Leaves the words of `line` with one space between them and a line feed after, or nothing.
fn tidy_spaces(line: &mut Vec<u8>) {
    let mut length = 0;
    let mut is_in_word = false;
    for at in 0..line.len() {
        let was_in_word = std::mem::replace(&mut is_in_word, !line[at].is_ascii_whitespace());
        line[length] = if is_in_word { line[at] } else { b' ' };
        length += usize::from(is_in_word || was_in_word);
    }
    line.truncate(length - usize::from(length > 0 && !is_in_word));
    if !line.is_empty() {
        line.push(b'\n');
    }
}
