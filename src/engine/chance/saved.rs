//! Saving and loading odds. Only the floors are saved, and a load checks each of them.

use std::io::{Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::floors::{Floors, HIGHEST_FLOOR, NO_FLOOR};
use super::model::Model;
use super::narrowing::Narrowing;
use super::rules::Lists;
use super::values::Values;
use super::{Odds, blame};
use crate::engine::Error;
use crate::engine::graph::{Held, States, bytes, reserve};
use crate::engine::stream::{Format, StreamError, StreamReader, StreamWriter};
use crate::game::{ChanceGame, Fixed, Side};
use crate::limits::{Budget, Limits, Meter, Task};

/// The count of states and the width, and then each state with its floors.
const FORMAT: Format = Format {
    kind: "odds",
    version: 1,
};

impl<G: ChanceGame<State: Serialize + DeserializeOwned>> Odds<G> {
    /// Writes every state with its bounds. `label` names the game, its rules and its key: loading asks for
    /// the same one.
    ///
    /// # Errors
    ///
    /// If `writer` fails, or a state would not be read back with the key that it has.
    pub fn save(&self, writer: impl Write, label: &str) -> Result<(), StreamError> {
        let mut stream = StreamWriter::start(writer, FORMAT, label)?;
        stream.push(&(self.states.len() as u32, self.values.width))?;
        for (state, floors) in self.states.all().iter().zip(&self.values.proved) {
            let is_same = |read: &G::State| self.game.key(read) == self.game.key(state);
            stream.push_keyed((), state, is_same, Side::BOTH.map(|side| floors.of(side)))?;
        }
        stream.finish()
    }

    /// Reads saved odds, within `limits`. It plays every move once, and checks every bound as the checker of
    /// a proof would. So the intervals are true of `game`, whoever wrote the file.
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
        let heading = stream.next::<(u32, f64)>()?;
        let (count, width) = heading
            .filter(|&(_, width)| width >= 0.0)
            .ok_or_else(malformed)?;
        let budget = &mut Budget::new(&meter).of(Task::Other, Lists::<G>::ITEM_BYTES);
        let (mut states, mut proved) = (States::new(), Vec::new());
        while let Some((state, floors)) = stream.next::<(G::State, [Fixed; 2])>()? {
            let held = Held::new(0, bytes(&proved));
            let number = states.add(&state, |state| game.key(state), held, budget);
            let is_new = number.map_err(StreamError::of_load)? as usize == proved.len();
            let are_in_range = floors
                .iter()
                .all(|floor| (NO_FLOOR..=HIGHEST_FLOOR).contains(floor));
            if !is_new || !are_in_range || states.len() > count as usize {
                return Err(malformed());
            }
            reserve(&mut proved, 1, &budget.room).map_err(StreamError::of_load)?;
            proved.push(Floors::by_side(|side| floors[side as usize]));
        }
        if states.len() < count as usize {
            return Err(StreamError::Truncated);
        }
        match Self::checked(game, states, proved, width, budget) {
            Ok(odds) => Ok(odds),
            Err(Error::ForeignWork) => Err(StreamError::mismatch(
                "a bound does not follow from the rules",
            )),
            Err(error) => Err(StreamError::of_load(error)),
        }
    }

    fn checked(
        game: G,
        mut states: States<G::State>,
        proved: Vec<Floors>,
        width: f64,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        let room = budget
            .room
            .with_bytes(budget.room.bytes().saturating_sub(bytes(&proved)));
        let model = budget.in_room(room, |budget| Model::list_among(&game, &mut states, budget))?;
        let ending = |state: usize| Floors::of_ending(game.final_score(&states.all()[state]));
        let narrowing =
            Narrowing::new(&model, &ending, states.bytes(), Values::STATE_BYTES, budget)?;
        narrowing.check(&proved, budget)?;
        let values = Values::from_proved(&narrowing, proved, width, budget)?;
        let gaps = blame::gaps(&model, &values, budget)?;
        drop(narrowing);
        drop(model);
        let odds = Self {
            game,
            states,
            values,
            nodes: budget.spent(),
        };
        odds.guard(odds.states.all(), gaps, budget)?;
        Ok(odds)
    }
}
