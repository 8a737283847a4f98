//! Saving and loading an analysis.

use std::hash::Hash;
use std::io::{Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Analysis;
use super::cells::Cells;
use super::entry::{Entry, UNSOLVED};
use super::listing::Solved;
use crate::engine::Error;
use crate::engine::graph::{Held, States};
use crate::engine::stream::{Format, StreamError, StreamReader, StreamWriter};
use crate::engine::tuning::GUARD_TWINS;
use crate::game::{Game, Verdict};
use crate::limits::{Budget, Limits, Meter};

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

    /// Reads a saved analysis, within `limits`. The
    /// [guard](crate::manual::keys) checks it against the rules: all of a small one, and a sample of a large one.
    ///
    /// # Errors
    ///
    /// If the stream is damaged, is of another kind, label or game, or does not fit, or at another limit.
    pub fn load(
        game: G,
        reader: impl Read,
        label: &str,
        limits: &Limits,
    ) -> Result<Self, StreamError> {
        let meter = Meter::start(limits).map_err(StreamError::of_load)?;
        let mut stream = StreamReader::open(reader, FORMAT, label, &meter)?;
        let malformed = || StreamError::mismatch("its states do not fit its heading or the key");
        let count = stream.next::<u32>()?.ok_or_else(malformed)? as usize;
        let budget = &mut Budget::new(&meter);
        let mut solved = Solved {
            states: States::new(),
            cells: Cells::unsolved(0, 0, budget).map_err(StreamError::of_load)?,
        };
        while let Some((state, code)) = stream.next::<(G::State, u64)>()? {
            let verdict = Verdict::from_code(code).ok_or_else(malformed)?;
            let is_new = solved.push(&game, &state, verdict, count, budget);
            if !is_new.map_err(StreamError::of_load)? || solved.states.len() > count {
                return Err(malformed());
            }
        }
        if solved.states.len() < count {
            return Err(StreamError::Truncated);
        }
        let analysis = Self {
            game,
            solved,
            nodes: 0,
        };
        let spots = analysis.iter().step_by(count / GUARD_TWINS + 1);
        let suspects = Vec::from_iter(spots.map(|(state, _)| [state.clone(), state.clone()]));
        analysis
            .guard(&[], &suspects, budget)
            .map_err(StreamError::of_load)?;
        Ok(analysis)
    }
}

impl<S: Clone + Eq + Hash> Solved<S> {
    /// Adds one of `count` states, and says whether its key is new.
    fn push<G: Game<State = S>>(
        &mut self,
        game: &G,
        state: &S,
        verdict: Verdict,
        count: usize,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        let Self { states, cells } = self;
        let beside = Held::new(0, cells.bytes());
        let number = states.add(state, |state| game.key(state), beside, budget)? as usize;
        if number < cells.len() {
            return Ok(false);
        }
        cells.reserve(1, count, states.bytes(), budget)?;
        cells.extend([UNSOLVED].into_iter());
        cells.write(number, verdict, states.bytes(), budget)?;
        Ok(true)
    }
}
