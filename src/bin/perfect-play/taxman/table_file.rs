//! A file of "n score" lines: reading it, and adding to it where an earlier run stopped.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use perfect_play::taxman::largest_first;

use super::table_lock::TableLock;
use crate::disk::{sync_folder_of, where_supported};
use crate::replacement::refuse_read_only;

/// Several times the size of a table of every board that can be asked for.
const MOST_BYTES: u64 = 16 << 20;

pub struct Row {
    /// Counting from 1.
    pub line: usize,
    pub n: u32,
    pub score: u64,
}

impl Row {
    /// Holds it against the `optimum` that is proved for its board.
    pub fn confirm(&self, optimum: u64) -> Result<(), String> {
        match self.score == optimum {
            true => Ok(()),
            false => Err(self.fault(format!("{optimum} is proved"))),
        }
    }

    /// One more card never lowers the optimum, and adds at most itself.
    fn can_precede(&self, score: u64) -> bool {
        (score.checked_sub(self.score)).is_some_and(|gain| gain <= u64::from(self.n) + 1)
    }

    fn fault(&self, objection: String) -> String {
        let Self { line, n, score } = self;
        format!("line {line} of the table gives {score} for n = {n}, but {objection}")
    }
}

/// The rows of the table at `path`.
pub fn read(path: &Path) -> io::Result<Vec<Row>> {
    rows(&contents(&File::open(path)?)?).map_err(io::Error::other)
}

/// A table that this run alone may add to. No search relies on its scores.
pub struct TableFile {
    file: File,
    _lock: TableLock,
    /// As they were when it was opened.
    pub rows: Vec<Row>,
    /// The first board that it lacked then.
    pub next: u32,
    /// What the file holds, as far as this run knows.
    length: u64,
    /// The bytes of a last line that was cut short.
    cut: u64,
    /// What the last line lacks of its end.
    owed: &'static str,
    line_end: &'static str,
    /// Why it cannot be written, which matters only once there is something to add.
    obstacle: Option<io::Error>,
}

impl TableFile {
    /// Opens `path` for a run that starts at `first`. It changes nothing that is there.
    pub fn open(path: &Path, first: u32) -> io::Result<Self> {
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err(refusal("it is not a regular file"));
        }
        let mut writable = File::options();
        writable.read(true).write(true).create(true).truncate(false);
        let (file, obstacle) = match writable.open(path) {
            Ok(file) => (file, refuse_read_only(&fs::metadata(path)?).err()),
            Err(error) if path.exists() => (File::open(path)?, Some(error)),
            Err(error) => return Err(error),
        };
        // Where the lock fails to keep a rival out, `add` still notices it.
        let lock =
            TableLock::take(path, &file)?.ok_or_else(|| refusal("another run is writing to it"))?;
        sync_folder_of(path)?;

        let text = contents(&file).map_err(|cause| refusal(&cause.to_string()))?;
        let (rows, next, kept) = place_to_go_on(&text, first).map_err(|cause| refusal(&cause))?;
        let last_end = kept.iter().rposition(|&byte| byte == b'\n');
        let is_windows = last_end.map_or(text.ends_with(b"\r"), |at| kept[..at].ends_with(b"\r"));
        let line_end = if is_windows { "\r\n" } else { "\n" };
        let owed = match kept.strip_prefix(MARK).unwrap_or(kept).last() {
            None | Some(b'\n') => "",
            Some(b'\r') => "\n",
            Some(_) => line_end,
        };
        let (length, cut) = (text.len() as u64, (text.len() - kept.len()) as u64);
        Ok(Self {
            file,
            _lock: lock,
            rows,
            next,
            length,
            cut,
            owed,
            line_end,
            obstacle,
        })
    }

    pub fn check_writable(&mut self) -> io::Result<()> {
        self.obstacle.take().map_or(Ok(()), Err)
    }

    /// Finds the false lines that need no search to be seen.
    pub fn check_scores(&self) -> Result<(), String> {
        if let Some(row) = self.rows.first()
            && let Ok(game) = largest_first(row.n)
            && game.score() > row.score
        {
            return Err(row.fault(format!("a game scores {}", game.score())));
        }
        let mut pairs = self.rows.iter().zip(self.rows.iter().skip(1));
        match pairs.find(|(before, row)| !before.can_precede(row.score)) {
            Some((Row { line, score, .. }, row)) => {
                Err(row.fault(format!("that cannot follow the {score} of line {line}")))
            }
            None => Ok(()),
        }
    }

    /// Holds the `optimum` of board `n` against its line, or against the line that it is to follow.
    pub fn confirm(&self, n: u32, optimum: u64) -> Result<(), String> {
        match self.rows.iter().rfind(|row| row.n <= n) {
            Some(row) if row.n == n => row.confirm(optimum),
            Some(row) if row.n + 1 == n && !row.can_precede(optimum) => Err(row.fault(format!(
                "the {optimum} proved for n = {n} cannot follow that"
            ))),
            _ => Ok(()),
        }
    }

    /// Adds a line, in place of one that was cut short, and returns once it is on disk.
    pub fn add(&mut self, n: u32, score: u64) -> io::Result<()> {
        if self.file.metadata()?.len() != self.length {
            let cause = "something else has changed it, so this run stops";
            return Err(io::Error::other(cause));
        }
        if self.cut > 0 {
            self.length -= std::mem::take(&mut self.cut);
            self.file.set_len(self.length)?;
            io::Seek::seek(&mut self.file, io::SeekFrom::End(0))?;
        }
        let owed = std::mem::take(&mut self.owed);
        let line = format!("{owed}{n} {score}{}", self.line_end);
        if let Err(error) = self.file.write_all(line.as_bytes()) {
            // Part of a line could read as a false one.
            let _ = self.file.set_len(self.length);
            return Err(error);
        }
        self.length += line.len() as u64;
        where_supported(self.file.sync_data())
    }
}

const MARK: &[u8] = "\u{feff}".as_bytes();

fn contents(file: &File) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    if file.take(MOST_BYTES + 1).read_to_end(&mut text)? as u64 > MOST_BYTES {
        return Err(io::Error::other("it is too large for a table"));
    }
    Ok(text)
}

fn rows(text: &[u8]) -> Result<Vec<Row>, String> {
    if text.starts_with(b"\xFF\xFE") || text.starts_with(b"\xFE\xFF") {
        return Err("it is in UTF-16, and a table is in UTF-8 or ASCII".into());
    }
    let mut rows = Vec::new();
    let body = String::from_utf8_lossy(text.strip_prefix(MARK).unwrap_or(text));
    for (line, content) in (1..).zip(body.lines()) {
        if content.trim_end().contains('\r') {
            return Err(format!(
                "line {line} ends in a carriage return with no line feed"
            ));
        }
        let row = match content.split_whitespace().collect::<Vec<_>>()[..] {
            [] => continue,
            [word, ..] if word.starts_with('#') => continue,
            [n, score] => n.parse().ok().zip(score.parse().ok()),
            _ => None,
        };
        let (n, score) = row.ok_or(format!("line {line} is not an \"n score\" line"))?;
        rows.push(Row { line, n, score });
    }
    Ok(rows)
}

/// The rows of `text`, the first board that it lacks, and all of it but a last line that was cut short.
fn place_to_go_on(text: &[u8], first: u32) -> Result<(Vec<Row>, u32, &[u8]), String> {
    let body = text.strip_prefix(MARK).unwrap_or(text);
    let rest = body.rsplit(|&byte| byte == b'\n').next().unwrap_or(body);
    let whole = &text[..text.len() - rest.len()];
    let after_whole = next_board(&rows(whole)?, first)?;
    let is_cut = could_start_line(&String::from_utf8_lossy(rest), after_whole);
    let kept = if is_cut { whole } else { text };
    let rows = rows(kept)?;
    let next = next_board(&rows, first)?;
    if next < first {
        return Err(format!(
            "it needs board {next} next, so starting at {first} would leave a gap"
        ));
    }
    Ok((rows, next, kept))
}

fn next_board(rows: &[Row], first: u32) -> Result<u32, String> {
    let mut next = rows.first().map_or(first, |row| row.n);
    if next > first {
        return Err(format!(
            "it starts at board {next}, so {first} cannot be added"
        ));
    }
    for Row { line, n, .. } in rows {
        if *n != next {
            return Err(format!(
                "line {line} is for board {n}, where {next} should follow"
            ));
        }
        next = n.saturating_add(1);
    }
    Ok(next)
}

/// Whether the line for `board` could begin with `text`.
fn could_start_line(text: &str, board: u32) -> bool {
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        _ if text.trim_end().contains('\r') => false,
        [digits] => board.to_string().starts_with(digits),
        [n, score] => n.parse() == Ok(board) && score.parse::<u64>().is_ok(),
        _ => false,
    }
}

fn refusal(cause: &str) -> io::Error {
    io::Error::other(format!("left untouched, as {cause}"))
}
