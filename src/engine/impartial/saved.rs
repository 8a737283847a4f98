//! Saving and loading what a [`Grundy`] has proved.

use std::io::{Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::knowledge::{Knowledge, Possible, Unsolved};
use super::memo::Memo;
use super::{Grundy, Impartial, Nimber};
use crate::engine::stream::{Format, StreamError, StreamReader, StreamWriter, check_readable};

const FORMAT: Format = Format {
    kind: "nimbers",
    version: 1,
};

/// What a record says of its position.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
enum Fact {
    Nimber(u32),
    Possible(u32),
}

impl<G: Impartial> Grundy<G> {
    /// Writes all that has been proved, of solved and half-solved positions alike.
    ///
    /// `label` names the game and its rules: [`load`](Self::load) asks for the same one.
    ///
    /// # Errors
    ///
    /// If `writer` fails, or a position cannot be encoded.
    pub fn save(&self, writer: impl Write, label: &str) -> Result<(), StreamError>
    where
        G::Position: Serialize,
    {
        let mut stream = StreamWriter::start(writer, FORMAT, label)?;
        for (position, Nimber(nimber)) in self.search.work.memo.solved() {
            check_readable(position)?;
            stream.push(&(position, Fact::Nimber(nimber)))?;
        }
        for (position, Unsolved { possible, .. }) in self.search.half_solved() {
            if possible != Possible::ANY {
                check_readable(position)?;
                stream.push(&(position, Fact::Possible(possible.0)))?;
            }
        }
        stream.finish()
    }

    /// Adds what a saved solver knew to what this one knows.
    ///
    /// # Errors
    ///
    /// If the stream is damaged, has another label, holds more positions than the size limit
    /// allows, or contradicts this solver. Nothing is then changed.
    pub fn load(&mut self, reader: impl Read, label: &str) -> Result<(), StreamError>
    where
        G::Position: DeserializeOwned,
    {
        let limit = self.call_limits().size();
        let mut stream = StreamReader::open(reader, FORMAT, label)?;
        let mut loaded = Memo::new();
        while let Some((position, fact)) = stream.next::<(G::Position, Fact)>()? {
            let knowledge = match fact {
                Fact::Nimber(nimber) => Knowledge::Solved(Nimber(nimber)),
                Fact::Possible(bits) => Knowledge::Unsolved(Unsolved {
                    possible: Possible(bits),
                    ..Unsolved::NEW
                }),
            };
            let combined = (self.search.work.memo.combined(&position, knowledge))
                .and_then(|knowledge| loaded.combined(&position, knowledge))
                .ok_or_else(|| StreamError::mismatch("it contradicts what has been proved"))?;
            loaded.replace(position, combined);
            if loaded.len() > limit {
                return Err(StreamError::TooLarge { limit });
            }
        }
        self.search.absorb(loaded);
        Ok(())
    }
}
