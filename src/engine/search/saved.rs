//! Saving and loading a solver's table.

use std::io::{Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Solver;
use super::entries::admits_a_value;
use super::table::{Entry, Table};
use crate::engine::stream::{Format, StreamError, StreamReader, StreamWriter, check_readable};
use crate::game::{Bounds, Game, Score};

const FORMAT: Format = Format {
    kind: "solver",
    version: 1,
};

/// An entry as it is saved. An open end is `None`, which takes one byte.
#[derive(Serialize, Deserialize)]
struct Record<K> {
    key: K,
    lower: Option<Score>,
    upper: Option<Score>,
    cost: u8,
}

impl<G: Game> Solver<G> {
    /// Writes the table's keys and bounds. `label` names the game and its rules: change it
    /// whenever they or the key change.
    ///
    /// # Errors
    ///
    /// If the writer fails, or a key cannot be serialised.
    pub fn save(&self, writer: impl Write, label: &str) -> Result<(), StreamError>
    where
        G::Key: Serialize,
    {
        let mut stream = StreamWriter::start(writer, FORMAT, label)?;
        for Entry { key, bounds, cost } in self.tester.table.entries() {
            check_readable(key)?;
            let lower = Some(bounds.lower).filter(|&end| end > Bounds::ANY.lower);
            let upper = Some(bounds.upper).filter(|&end| end < Bounds::ANY.upper);
            stream.push(&Record {
                key,
                lower,
                upper,
                cost,
            })?;
        }
        stream.finish()
    }

    /// Adds what [`save`](Self::save) wrote under this label to what the solver knows. The table
    /// keeps its own cap, and drops the cheapest entries if they do not all fit.
    ///
    /// The entries wait in a second table, with the same cap, until the whole stream has been
    /// checked. A solver that knows nothing yet takes that table as its own.
    ///
    /// # Errors
    ///
    /// If the stream is not a solver's, has another label, is cut short or damaged, or contradicts
    /// what the solver knows. Then nothing changes.
    pub fn load(&mut self, reader: impl Read, label: &str) -> Result<(), StreamError>
    where
        G::Key: DeserializeOwned,
    {
        let mut stream = StreamReader::open(reader, FORMAT, label)?;
        let mut loaded = Table::new(self.tester.table.cap());
        while let Some(Record {
            key,
            lower,
            upper,
            cost,
        }) = stream.next()?
        {
            let bounds = Bounds::between(lower.unwrap_or(Score::MIN), upper.unwrap_or(Score::MAX));
            if !admits_a_value(bounds.intersect(self.tester.remembered(&key))) {
                return Err(StreamError::mismatch(
                    "it contradicts a bound that is known",
                ));
            }
            loaded.add(Entry { key, bounds, cost });
        }
        self.tester.table.merge(loaded);
        Ok(())
    }
}
