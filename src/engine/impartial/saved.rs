//! Saving and loading what a [`Grundy`] has proved.

use std::collections::BTreeSet;
use std::io::{Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::knowledge::{Knowledge, Possible, Unsolved};
use super::memo::Memo;
use super::rules::theory;
use super::search::Search;
use super::{Grundy, Impartial, Nimber, legal_options};
use crate::engine::stream::{Format, StreamError, StreamReader, StreamWriter};
use crate::engine::tuning::SAMPLED_OPTIONS;
use crate::limits::{Limits, Meter, Task};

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
    /// If `writer` fails, or a position would not be read back as it is.
    pub fn save(&self, writer: impl Write, label: &str) -> Result<(), StreamError>
    where
        G::Position: Serialize + DeserializeOwned,
    {
        let mut stream = StreamWriter::start(writer, FORMAT, label)?;
        let mut push = |position, fact| stream.push_keyed((), position, |it| it == position, fact);
        for (position, Nimber(nimber)) in self.search.work.memo.solved() {
            push(position, Fact::Nimber(nimber))?;
        }
        for (position, Unsolved { possible, .. }) in self.search.half_solved() {
            if possible != Possible::ANY {
                push(position, Fact::Possible(possible.0))?;
            }
        }
        stream.finish()
    }

    /// Adds what a saved solver knew to what this one knows.
    ///
    /// # Errors
    ///
    /// If the stream is damaged, has another label, holds more than the limits allow, or
    /// contradicts this solver or a sample of the rules; or at the solver's time limit or cancel handle. Nothing is then changed.
    pub fn load(&mut self, reader: impl Read, label: &str) -> Result<(), StreamError>
    where
        G::Position: DeserializeOwned,
    {
        let item_bytes = Search::<G::Position>::ITEM_BYTES;
        let mut room = self.limits.room().of(Task::Other, item_bytes);
        let meter = Meter::start(&self.limits).map_err(StreamError::of_load)?;
        let mut stream = StreamReader::open(reader, FORMAT, label, &meter)?;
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
            room.weigh(&position);
            loaded.replace(position, combined);
            (room.hold(loaded.len())).map_err(StreamError::of_load)?;
        }
        if !self.fits_the_rules(&loaded) {
            let reason = "a nimber does not follow from the rules";
            return Err(StreamError::mismatch(reason));
        }
        self.search.absorb(loaded);
        Ok(())
    }

    /// Whether each of a sample of the nimbers could be the least that its options lack.
    fn fits_the_rules(&self, loaded: &Memo<G::Position>) -> bool {
        let (game, limits, mut plays) = (self.game(), Limits::new().size_limit(SAMPLED_OPTIONS), 0);
        let sum = |parts: &Vec<G::Position>| {
            let add = |sum, part| Some(sum ^ loaded.nimber(part, theory(game)).ok()??);
            parts.iter().try_fold(Nimber(0), add)
        };
        for (position, nimber) in loaded.solved() {
            let options = legal_options(game, position, &limits);
            let Ok(options) = options else { break };
            plays += options.len() + 1;
            let sums = Vec::from_iter(options.iter().filter_map(sum));
            let below = BTreeSet::from_iter(sums.iter().filter(|&&it| it < nimber));
            let unknown = options.len() - sums.len();
            if sums.contains(&nimber) || below.len() + unknown < nimber.0 as usize {
                return false;
            } else if plays > SAMPLED_OPTIONS {
                break;
            }
        }
        true
    }
}
