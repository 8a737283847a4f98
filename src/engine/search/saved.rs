//! Saving and loading a solver's table.

use std::io::{Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Solver;
use super::entries::admits_a_value;
use super::prover::Decider;
use super::table::{Entry, Table};
use super::verdicts::{Lengths, Use};
use crate::engine::stream::{Format, StreamError, StreamReader, StreamWriter, check_readable};
use crate::game::{Bounds, Game, Score};

/// A solver with no verdicts writes version 1, which every release reads. Version 2 has before each
/// record whether it is of a verdict.
const FORMAT: Format = Format {
    kind: "solver",
    version: 2,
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
    /// Writes what is known of values and of verdicts. `label` names the game and its rules: change it
    /// whenever they or the key change.
    ///
    /// # Errors
    ///
    /// If the writer fails, or a key cannot be serialised or could be seen never to load.
    pub fn save(&self, writer: impl Write, label: &str) -> Result<(), StreamError>
    where
        G::Key: Serialize,
    {
        let judge = &self.inquiry.judge;
        let listed = (judge.listed()).map(|(key, bounds)| Entry {
            key,
            bounds,
            cost: 0,
        });
        let mut verdicts = judge.tester.table.entries().chain(listed).peekable();
        let version = 1 + u32::from(verdicts.peek().is_some());
        let mut stream = StreamWriter::start(writer, Format { version, ..FORMAT }, label)?;
        let values = self.tester.table.entries().map(|entry| (false, entry));
        for (is_verdict, Entry { key, bounds, cost }) in
            values.chain(verdicts.map(|entry| (true, entry)))
        {
            check_readable(key)?;
            let record = Record {
                key,
                lower: Some(bounds.lower).filter(|&end| end > Bounds::ANY.lower),
                upper: Some(bounds.upper).filter(|&end| end < Bounds::ANY.upper),
                cost,
            };
            match version {
                1 => stream.push(&record)?,
                _ => stream.push(&(is_verdict, record))?,
            }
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
        let has_verdicts = stream.version() > 1;
        let needed = if has_verdicts {
            Use::Verdicts
        } else {
            Use::Values
        };
        self.fit_tables(needed);
        let judge = &mut self.inquiry.judge;
        let mut values = Table::new(self.tester.table.cap());
        let mut verdicts = Table::new(judge.tester.table.cap());
        while let Some((is_verdict, record)) = match has_verdicts {
            true => stream.next::<(bool, Record<G::Key>)>()?,
            false => stream.next()?.map(|record| (false, record)),
        } {
            let Record {
                key,
                lower,
                upper,
                cost,
            } = record;
            let bounds = Bounds::between(lower.unwrap_or(Score::MIN), upper.unwrap_or(Score::MAX));
            let (loaded, known) = match is_verdict {
                true => (
                    &mut verdicts,
                    judge.remembered(&key).intersect(Lengths::ANY),
                ),
                false => (&mut values, self.tester.remembered(&key)),
            };
            if !admits_a_value(bounds.intersect(known)) {
                return Err(StreamError::mismatch(
                    "it contradicts a bound that is known",
                ));
            }
            loaded.add(Entry { key, bounds, cost });
        }
        self.tester.table.merge(values);
        judge.tester.table.merge(verdicts);
        self.fit_tables(needed);
        Ok(())
    }
}
