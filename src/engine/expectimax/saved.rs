//! Saving and loading the values that an [`Expectimax`] has kept.

use std::io::{Read, Write};
use std::num::NonZeroU8;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Expectimax;
use super::kept::{Cost, Kept, Known};
use super::worth::Worth;
use crate::engine::hashing::quick_hash;
use crate::engine::stream::{Format, StreamError, StreamReader, StreamWriter};
use crate::game::ChanceGame;
use crate::limits::Meter;

const FORMAT: Format = Format {
    kind: "expectimax",
    version: 1,
};

/// What follows the key in a record.
#[derive(Serialize, Deserialize)]
struct Record {
    lower: i128,
    width: u32,
    cost: NonZeroU8,
}

impl<G: ChanceGame> Expectimax<G> {
    /// Writes the values that have been kept. `label` names the game and its rules: change it whenever
    /// they or the key change.
    ///
    /// # Errors
    ///
    /// If the writer fails, or a key would not be read back as it is.
    pub fn save(&self, writer: impl Write, label: &str) -> Result<(), StreamError>
    where
        G::Key: Serialize + DeserializeOwned,
    {
        let mut stream = StreamWriter::start(writer, FORMAT, label)?;
        for (key, known) in self.search.table.kept.entries() {
            let (Worth { lower, width }, Cost(cost)) = (known.worth, known.cost);
            stream.push_keyed((), key, |read| read == key, Record { lower, width, cost })?;
        }
        stream.finish()
    }

    /// Adds what [`save`](Self::save) wrote under this label to what the solver knows. The table
    /// keeps its own cap, and drops the cheapest values if they do not all fit.
    ///
    /// The values wait in a second table, with the same cap, until the whole stream has been
    /// checked. A solver that knows nothing yet takes that table as its own. Work of other rules is
    /// for the [guard](crate::manual::keys) to find, at the next query.
    ///
    /// # Errors
    ///
    /// If the stream is of another kind, has another label, is cut short or damaged, or contradicts
    /// what the solver knows; or at the solver's time limit or cancel handle. Then nothing changes.
    pub fn load(&mut self, reader: impl Read, label: &str) -> Result<(), StreamError>
    where
        G::Key: DeserializeOwned,
    {
        let meter = Meter::start(&self.limits).map_err(StreamError::of_load)?;
        let mut stream = StreamReader::open(reader, FORMAT, label, &meter)?;
        self.memory.share(&self.limits, &mut self.search);
        let table = &mut self.search.table;
        let mut loaded = Kept::new(table.cap_for_kept());
        while let Some((key, Record { lower, width, cost })) = stream.next::<(G::Key, Record)>()? {
            let (worth, cost, hash) = (Worth { lower, width }, Cost(cost), quick_hash(&key));
            if !worth.is_in_range() {
                return Err(StreamError::mismatch("a value is out of range"));
            } else if table
                .peek(&key, hash)
                .is_some_and(|known| !known.overlaps(worth))
            {
                return Err(StreamError::mismatch("it contradicts a known value"));
            }
            loaded.add(key, hash, Known { worth, cost });
        }
        if table.kept.len() == 0 {
            table.kept = loaded;
        } else {
            for (key, known) in loaded.into_entries() {
                let hash = quick_hash(&key);
                table.kept.add(key, hash, known);
            }
        }
        self.watch.trust();
        Ok(())
    }
}
