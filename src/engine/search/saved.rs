//! Saving and loading a solver's table.

use std::io::{Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Solver;
use super::places::Topic;
use super::transposition::{Entry, Table};
use crate::engine::measure::Measure;
use crate::engine::stream::{Format, StreamError, StreamReader, StreamWriter};
use crate::game::{Bounds, Game, Score};
use crate::limits::Meter;

/// Version 1 has only values. Version 2 has before each record whether it is of a verdict.
const FORMAT: Format = Format {
    kind: "solver",
    version: 2,
};

/// What follows the key in a record. An open end is `None`, which takes one byte.
#[derive(Serialize, Deserialize)]
struct Known {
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
    /// If the writer fails, or a key would not be read back as it is.
    pub fn save(&self, writer: impl Write, label: &str) -> Result<(), StreamError>
    where
        G::Key: Serialize + DeserializeOwned,
    {
        let mut stream = StreamWriter::start(writer, FORMAT, label)?;
        let mut push = |is_verdict: bool, Entry { key, bounds, cost }: Entry<&G::Key>| {
            let lower = Some(bounds.lower).filter(|&end| end > Bounds::ANY.lower);
            let upper = Some(bounds.upper).filter(|&end| end < Bounds::ANY.upper);
            let known = Known { lower, upper, cost };
            stream.push_keyed(is_verdict, key, |read| read == key, known)
        };
        let (values, verdicts) = (
            self.searches.of(Topic::Values),
            self.searches.of(Topic::Verdicts),
        );
        (values.ahead.table.entries()).try_for_each(|entry| push(false, entry))?;
        (verdicts.ahead.table.entries()).try_for_each(|entry| push(true, entry))?;
        for (state, verdict) in verdicts.solved.iter().flat_map(|solved| solved.iter()) {
            let (key, bounds) = (&self.game().key(state), Bounds::exact(verdict.distance()));
            push(true, Entry::dear(key, bounds))?;
        }
        stream.finish()
    }

    /// Adds what [`save`](Self::save) wrote under this label to what the solver knows. The table
    /// keeps its own cap, and drops the cheapest entries if they do not all fit.
    ///
    /// The entries wait in a second table, with the same cap, until the whole stream has been
    /// checked. A solver that knows nothing yet takes that table as its own. Work of other rules is
    /// for the [guard](crate::manual::keys) to find, at the next query.
    ///
    /// # Errors
    ///
    /// If the stream is not a solver's, has another label, is cut short or damaged, or contradicts
    /// what the solver knows; or at the solver's time limit or cancel handle. Then nothing changes.
    pub fn load(&mut self, reader: impl Read, label: &str) -> Result<(), StreamError>
    where
        G::Key: DeserializeOwned,
    {
        let meter = Meter::start(&self.limits).map_err(StreamError::of_load)?;
        let mut stream = StreamReader::open(reader, FORMAT, label, &meter)?;
        self.share_memory(Some(Topic::Values));
        let searches = &mut self.searches;
        let cap = searches.of(Topic::Values).ahead.table.cap();
        let mut loaded = [(); 2].map(|()| Table::new(cap));
        while let Some((is_verdict, key, Known { lower, upper, cost })) = match stream.version() {
            1 => stream.next()?.map(|(key, known)| (false, key, known)),
            _ => stream.next::<(bool, G::Key, Known)>()?,
        } {
            let bounds = Bounds::between(lower.unwrap_or(Score::MIN), upper.unwrap_or(Score::MAX));
            let known = match is_verdict {
                true => (searches
                    .of(Topic::Verdicts)
                    .remembered(&searches.game, &key))
                .intersect(Measure::VERDICT.range()),
                false => searches.of(Topic::Values).remembered(&searches.game, &key),
            };
            if !bounds.intersect(known).admits_a_value() {
                return Err(StreamError::mismatch("it contradicts a known bound"));
            }
            // The first record of a second kind halves the room for each.
            let kind = usize::from(is_verdict);
            if loaded[kind].is_empty() && !loaded[1 - kind].is_empty() {
                let half = cap.halved();
                loaded.iter_mut().for_each(|table| table.set_cap(half));
            }
            loaded[kind].add(Entry { key, bounds, cost });
        }
        for (search, loaded) in searches.main_searches().into_iter().zip(loaded) {
            search.table.merge(loaded);
        }
        self.share_memory(None);
        self.notes.trust(Topic::Values);
        self.notes.trust(Topic::Verdicts);
        Ok(())
    }
}
