//! Checking a finished table against the rules, by a plain loop that the building does not use.
//!
//! If every entry is the best that its moves lead to, all are right: by induction on the length of
//! a win or a loss, or in a game that ends, on the length of play. What the game knows of states outside
//! the table is taken to be true.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::quality::FixedState;

use crate::engine::hashing::{hash, scale};
use crate::engine::move_lists::MoveList;
use crate::engine::retrograde::cells::Cells;
use crate::engine::retrograde::entry::{Entry, UNUSED};
use crate::engine::tuning::SAMPLED_INDEXES;
use crate::engine::{Error, IndexFault, Indexed};
use crate::game::Step;
use crate::limits::{Budget, Limits, Meter, Task, lock, with_helpers};

/// The indexes that a thread takes at a time.
const CHUNK: u64 = 1 << 12;

/// The fault at the lowest index, if there is one.
pub(super) fn first_fault<G: Indexed + Sync, E: Entry>(
    game: &G,
    cells: &Cells,
    limits: &Limits,
) -> Result<Option<IndexFault>, Error> {
    let (meter, count) = (&Meter::start(limits)?, cells.len() as u64);
    let chunk = |start: u64| start..count.min(start + CHUNK);
    let verifier = |thread| Verifier::new(game, cells, Budget::of_thread(meter, thread));
    // The threads set aside each chunk that they cannot pass. Then one goes through those in order,
    // and meets again whatever stopped them.
    let (taken, doubtful) = (AtomicU64::new(0), Mutex::new(Vec::new()));
    let sift = |thread| {
        let mut verifier = verifier(thread);
        let starts = std::iter::repeat_with(|| taken.fetch_add(CHUNK, Relaxed));
        for start in starts.take_while(|&start| start < count) {
            verifier.strangers.clear();
            let passes =
                |index| verifier.check::<E>(index).is_ok() && verifier.strangers.is_empty();
            if !chunk(start).all(passes) {
                lock(&doubtful).push(start);
            }
        }
    };
    let threads = (meter.limits().thread_count()).min(count.div_ceil(CHUNK) as usize);
    with_helpers(threads.saturating_sub(1), sift, || sift(0));
    let mut doubtful = lock(&doubtful);
    doubtful.sort_unstable();
    match verifier(0).check_with_strangers::<E>(doubtful.drain(..).flat_map(chunk)) {
        Ok(()) => Ok(None),
        Err(Error::Index(fault)) => Ok(Some(fault)),
        Err(error) => Err(error),
    }
}

/// Some indexes below `count`, or all if those are few. They are scattered, since a stride may keep to
/// those that are unused.
pub(super) fn sample(count: usize) -> impl Iterator<Item = u64> {
    let place = move |place| match count > SAMPLED_INDEXES {
        true => scale(hash(&place), count) as u64,
        false => place as u64,
    };
    (0..count.min(SAMPLED_INDEXES)).map(place)
}

/// Checks the entries of the [`sample`].
pub(super) fn check_sample<G: Indexed, E: Entry>(
    game: &G,
    cells: &Cells,
    budget: Budget<'_>,
) -> Result<(), Error> {
    let mut verifier = Verifier::new(game, cells, budget);
    for index in sample(cells.len()) {
        verifier.check::<E>(index)?;
        verifier.strangers.clear();
    }
    Ok(())
}

/// A state that has the index of another with a different key, so the build never examined it.
struct Stranger<S> {
    state: S,
    index: u64,
}

struct Verifier<'a, G: Indexed> {
    game: &'a G,
    cells: &'a Cells,
    budget: Budget<'a>,
    moves: MoveList<G::Move>,
    strangers: Vec<Stranger<G::State>>,
}

impl<'a, G: Indexed> Verifier<'a, G> {
    fn new(game: &'a G, cells: &'a Cells, budget: Budget<'a>) -> Self {
        let item_bytes = 4 * size_of::<(Stranger<G::State>, G::Key)>();
        Self {
            game,
            cells,
            budget: budget.of(Task::Check, item_bytes),
            moves: MoveList::new(),
            strangers: Vec::new(),
        }
    }

    fn check_with_strangers<E: Entry>(
        &mut self,
        indexes: impl Iterator<Item = u64>,
    ) -> Result<(), Error> {
        let mut met = HashSet::<_, FixedState>::default();
        for from in indexes {
            self.check::<E>(from)?;
            while let Some(Stranger { state, index }) = self.strangers.pop() {
                self.budget.room.weigh(&state);
                self.budget.room.hold(met.len() + self.strangers.len())?;
                if met.insert((index, self.game.key(&state)))
                    && !self.follows::<E>(&state, index)?
                {
                    return Err(IndexFault::Shared { index, from }.into());
                }
            }
        }
        Ok(())
    }

    fn check<E: Entry>(&mut self, index: u64) -> Result<(), Error> {
        self.budget.spend()?;
        let is_right = match self.game.state(index) {
            None => self.cells.get(index as usize) == UNUSED,
            Some(state) => match self.game.index(&state) {
                returned if returned == Some(index) => self.follows::<E>(&state, index)?,
                returned => return Err(IndexFault::RoundTrip { index, returned }.into()),
            },
        };
        (is_right.then_some(())).ok_or(IndexFault::WrongEntry { index }.into())
    }

    /// Whether the entry at `from` is the best that the moves of `state` lead to.
    fn follows<E: Entry>(&mut self, state: &G::State, from: u64) -> Result<bool, Error> {
        let (game, cells) = (self.game, self.cells);
        let entry = |index| cells.entry::<E>(index);
        let mut best = None;
        let moves = self.moves.list(game, state, 0, &mut self.budget)?;
        for (mv, ranked) in moves.iter().enumerate() {
            self.budget.spend()?;
            let Step { next, link } = game.play(state, &ranked.mv);
            let result = match game.index(&next) {
                None => E::outside(game, &next)?.ok_or(IndexFault::LeavesTable { from, mv })?,
                Some(to) => {
                    let result = entry(to).ok_or(IndexFault::NoSuchState { from, to })?;
                    if (game.state(to)).is_some_and(|usual| game.key(&usual) != game.key(&next)) {
                        let (state, index) = (next, to);
                        self.strangers.push(Stranger { state, index });
                    }
                    result
                }
            };
            result.through(link)?.improve(&mut best);
        }
        let best = best.map_or_else(|| E::ended(game.final_score(state)), Ok)?;
        Ok(entry(from) == Some(best))
    }
}
