//! Saving and loading a table.

use std::io::{Read, Write};

use super::{Tablebase, verify};
use crate::engine::Indexed;
use crate::engine::retrograde::cells::Cells;
use crate::engine::retrograde::entry::{Entry, UNUSED};
use crate::engine::stream::{Format, StreamError, StreamReader, StreamWriter};
use crate::game::{Score, Verdict};
use crate::limits::{Budget, Limits, Meter};

const OUTCOMES: Format = Format {
    kind: "outcomes",
    version: 1,
};

const VALUES: Format = Format {
    kind: "values",
    version: 1,
};

const CELLS_PER_RECORD: usize = 1 << 16;

/// The first record.
#[derive(serde::Serialize, serde::Deserialize)]
struct Shape {
    count: u32,
    width: u8,
}

impl<G: Indexed> Tablebase<G, Verdict> {
    /// Writes the table. `label` names the game, its rules and its index: loading asks for the
    /// same one.
    ///
    /// # Errors
    ///
    /// If `writer` fails.
    pub fn save(&self, writer: impl Write, label: &str) -> Result<(), StreamError> {
        write(&self.cells, StreamWriter::start(writer, OUTCOMES, label)?)
    }

    /// Reads a saved table of outcomes, within `limits`. A sample of it is checked against the rules, and
    /// [`verify`](Self::verify) checks the rest.
    ///
    /// # Errors
    ///
    /// If the stream is damaged, or is of another kind, label or game, or at a limit.
    pub fn load_outcomes(
        game: G,
        reader: impl Read,
        label: &str,
        limits: &Limits,
    ) -> Result<Self, StreamError> {
        let cells = read::<G, Verdict>(&game, reader, OUTCOMES, label, limits)?;
        Ok(Self::new(game, cells, 0))
    }
}

impl<G: Indexed> Tablebase<G, Score> {
    /// Writes the table. `label` names the game, its rules and its index: loading asks for the
    /// same one.
    ///
    /// # Errors
    ///
    /// If `writer` fails.
    pub fn save(&self, writer: impl Write, label: &str) -> Result<(), StreamError> {
        write(&self.cells, StreamWriter::start(writer, VALUES, label)?)
    }

    /// Reads a saved table of values, within `limits`. A sample of it is checked against the rules, and
    /// [`verify`](Self::verify) checks the rest.
    ///
    /// # Errors
    ///
    /// If the stream is damaged, or is of another kind, label or game, or at a limit.
    pub fn load_values(
        game: G,
        reader: impl Read,
        label: &str,
        limits: &Limits,
    ) -> Result<Self, StreamError> {
        let cells = read::<G, Score>(&game, reader, VALUES, label, limits)?;
        Ok(Self::new(game, cells, 0))
    }
}

fn write(cells: &Cells, mut stream: StreamWriter<impl Write>) -> Result<(), StreamError> {
    let (count, width) = (cells.len(), cells.width());
    stream.push(&Shape {
        count: count as u32,
        width: width as u8,
    })?;
    let mut bytes = Vec::new();
    for start in (0..count).step_by(CELLS_PER_RECORD) {
        bytes.clear();
        for index in (start..count).take(CELLS_PER_RECORD) {
            bytes.extend(cells.get(index).to_le_bytes().into_iter().take(width));
        }
        stream.push(&bytes)?;
    }
    stream.finish()
}

fn read<G: Indexed, E: Entry>(
    game: &G,
    reader: impl Read,
    format: Format,
    label: &str,
    limits: &Limits,
) -> Result<Cells, StreamError> {
    let meter = Meter::start(limits).map_err(StreamError::of_load)?;
    let mut stream = StreamReader::open(reader, format, label, &meter)?;
    let mut budget = Budget::new(&meter);
    let expected = game.count();
    let malformed = || StreamError::mismatch("its entries do not fit its heading");
    let Shape { count, width } = stream.next()?.ok_or_else(malformed)?;
    if expected > u64::from(u32::MAX) {
        let limit = u32::MAX as usize;
        return Err(StreamError::TooLarge { limit });
    }
    if u64::from(count) != expected {
        let reason = format!("it has {count} indexes, and the game has {expected}");
        return Err(StreamError::mismatch(reason));
    }
    let (count, width) = (count as usize, usize::from(width));
    let mut cells = Cells::with_room(0, width).ok_or_else(malformed)?;
    (budget.room.hold_bytes(0, count.saturating_mul(width))).map_err(StreamError::of_load)?;
    let code = |bytes: &[u8]| bytes.iter().rfold(0, |code, &it| code << 8 | u64::from(it));
    let is_entry = |code| code == UNUSED || E::from_code(code).is_some();
    while let Some(bytes) = stream.next::<Vec<u8>>()? {
        let codes = bytes.chunks(width).map(code);
        let fits = bytes.len().is_multiple_of(width) && codes.len() <= count - cells.len();
        if !fits || !codes.clone().all(is_entry) {
            return Err(malformed());
        }
        (cells.reserve(codes.len(), count, 0, &mut budget)).map_err(StreamError::of_load)?;
        cells.extend(codes);
    }
    if cells.len() < count {
        return Err(StreamError::Truncated);
    }
    let check = |budget: Budget<'_>| verify::check_sample::<G, E>(game, &cells, budget);
    budget.uncounted(check).map_err(StreamError::of_load)?;
    Ok(cells)
}
