//! Saving and loading an analysis.

use std::io::{Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Analysis;
use super::cells::Cells;
use super::entry::Entry;
use super::listing::Solved;
use crate::engine::Error;
use crate::engine::graph::{Held, States};
use crate::engine::stream::{Format, StreamError, StreamReader, StreamWriter};
use crate::game::{Game, Verdict};
use crate::limits::{Budget, Limits, Meter, Task};

/// The count of states, and then each with the code of its verdict.
const FORMAT: Format = Format {
    kind: "analysis",
    version: 1,
};

impl<G: Game<State: Serialize + DeserializeOwned>> Analysis<G> {
    /// Writes every state with its verdict. `label` names the game, its rules and its key: loading
    /// asks for the same one.
    ///
    /// # Errors
    ///
    /// If `writer` fails, or a state would not be read back with the key that it has.
    pub fn save(&self, writer: impl Write, label: &str) -> Result<(), StreamError> {
        let mut stream = StreamWriter::start(writer, FORMAT, label)?;
        stream.push(&(self.iter().len() as u32))?;
        for (state, verdict) in self.iter() {
            let is_same = |read: &G::State| self.game.key(read) == self.game.key(state);
            stream.push_keyed((), state, is_same, verdict.code())?;
        }
        stream.finish()
    }

    /// Reads a saved analysis, within the memory that `limits` give. The
    /// [guard](crate::manual::keys) checks a sample of it against the rules.
    ///
    /// # Errors
    ///
    /// If the stream is damaged, is of another kind, label or game, or does not fit.
    pub fn load(
        game: G,
        reader: impl Read,
        label: &str,
        limits: &Limits,
    ) -> Result<Self, StreamError> {
        let mut stream = StreamReader::open(reader, FORMAT, label)?;
        let malformed = || StreamError::mismatch("its states do not fit its heading or the key");
        let failed = |error| match error {
            Error::TooLarge { limit, .. } => StreamError::TooLarge { limit },
            _ => StreamError::mismatch("a verdict does not follow from the rules"),
        };
        let meter = Meter::unlimited();
        let count = stream.next::<u32>()?.ok_or_else(malformed)? as usize;
        let budget = &mut Budget::new(&meter).within(limits.room().of(Task::Other, 1));
        let mut states = States::new();
        let mut cells = Cells::unsolved(count, 0, budget).map_err(failed)?;
        for number in 0..count {
            let (state, code) = stream.next::<(G::State, u64)>()?.ok_or_else(malformed)?;
            let verdict = Verdict::from_code(code).ok_or_else(malformed)?;
            let beside = Held::new(0, cells.bytes());
            let added = states.add(&state, |it| game.key(it), beside, budget);
            if added.map_err(failed)? as usize != number {
                return Err(malformed());
            }
            (cells.write(number, verdict, states.bytes(), budget)).map_err(failed)?;
        }
        if stream.next::<(G::State, u64)>()?.is_some() {
            return Err(malformed());
        }
        let solved = Solved { states, cells };
        let analysis = Self { game, solved };
        analysis.guard(budget).map_err(failed)?;
        Ok(analysis)
    }
}
