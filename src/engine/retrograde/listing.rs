//! Listing every state that can be reached, to work backward from the ends.

use std::borrow::Borrow;
use std::hash::Hash;

use super::backward::Backward;
use super::cells::Cells;
use crate::engine::Error;
use crate::engine::graph::{Batch, Explorer, Extent, Held, States};
use crate::engine::tuning::{FEWEST_SHARES, MOST_SHARES, STATES_IN_A_SHARE};
use crate::game::{Game, Score, Verdict};
use crate::limits::Budget;

/// The work on a game. After a stop or a panic, it can go on.
#[derive(Clone)]
pub(crate) struct Listing<G: Game> {
    explorer: Explorer<G>,
    backward: Backward,
    /// A final score of less than this, either way, is a draw.
    stake: u64,
    /// The verdicts, once every state has been listed.
    cells: Option<Cells>,
}

/// One state for each key, with its verdict.
#[derive(Clone)]
pub(crate) struct Solved<S> {
    pub(crate) states: States<S>,
    pub(super) cells: Cells,
}

impl<G: Game> Listing<G> {
    pub(crate) const ITEM_BYTES: usize = Batch::<G>::ITEM_BYTES;

    pub(crate) fn new(
        game: &G,
        starts: impl IntoIterator<Item: Borrow<G::State>>,
        stake: u64,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        // A known verdict does not say by how much the game is won.
        let extent = match stake {
            1 => Extent::ToKnownVerdicts,
            _ => Extent::Whole,
        };
        Ok(Self {
            explorer: Explorer::new(game, starts, extent, budget)?,
            backward: Backward::default(),
            stake,
            cells: None,
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.explorer.states.bytes() + self.backward.bytes()
    }

    pub(super) fn into_twin_starts(self) -> Vec<G::State> {
        self.explorer.twin_starts
    }

    pub(crate) fn run(
        &mut self,
        game: &G,
        budget: &mut Budget<'_>,
    ) -> Result<Solved<G::State>, Error> {
        while self.step(game, budget)? {}
        let Explorer { states, batch, .. } = &mut self.explorer;
        let beside = states.bytes() + self.backward.held.bytes;
        let cells = match &mut self.cells {
            Some(cells) => cells,
            none => none.insert(Cells::unsolved(states.len(), beside, budget)?),
        };
        let verdict_at = |number: usize| {
            let state = &states.all()[number];
            batch.extent.stop(game, state).unwrap_or_else(|| {
                let score = game.final_score(state);
                Verdict::ended(score * Score::from(score.unsigned_abs() >= self.stake))
            })
        };
        (self.backward).give_the_rest(cells, &verdict_at, states.bytes(), budget)?;
        self.backward.solve(cells, states.bytes(), budget)?;
        Ok(Solved {
            states: std::mem::replace(states, States::new()),
            cells: self.cells.take().expect("they have been made"),
        })
    }

    /// Lists one batch, and returns whether there was any.
    fn step(&mut self, game: &G, budget: &mut Budget<'_>) -> Result<bool, Error> {
        let is_left = self.explorer.advance(game, self.backward.held, budget)?;
        (self.backward).add_batch(self.explorer.batch.rows(), &budget.room)?;
        self.explorer.finish_batch();
        Ok(is_left)
    }

    /// Lists states for as long as there are any, with a batch for each thread whenever there are
    /// enough. The new states are then numbered in order, just as one thread would number them.
    pub(super) fn list_on_threads(&mut self, game: &G, budget: &mut Budget<'_>) -> Result<(), Error>
    where
        G: Game<State: Send + Sync, Move: Send> + Sync,
    {
        let threads = budget.meter().limits().thread_count();
        let (mut batches, key_of) = (Vec::new(), |state: &G::State| game.key(state));
        let extent = self.explorer.batch.extent;
        batches.resize_with(MOST_SHARES * threads, || Batch::new(extent));
        // A round's new states are first told apart in a table that fits the processor's cache.
        let mut new = States::new();
        loop {
            let Explorer { states, batch, .. } = &mut self.explorer;
            let ready = ((states.len() - batch.first) / STATES_IN_A_SHARE).min(batches.len());
            if threads == 1 || ready < batches.len().clamp(threads, FEWEST_SHARES * threads) {
                match self.step(game, budget)? {
                    true => continue,
                    false => return Ok(()),
                }
            }
            let (shares, first, held) = (&mut batches[..ready], batch.first, self.backward.held);
            let filled = Batch::fill_on_threads(shares, game, states, first, budget)?;
            let shares = &mut shares[..filled];
            let beside = Held::new(held.moves + states.len(), held.bytes + states.bytes());
            let missing = shares.iter().map(|it| it.targets.missing.len()).sum();
            new.make_room(missing, key_of, beside, budget)?;
            for targets in shares.iter_mut().map(|share| &mut share.targets) {
                states.note_twin(targets);
                new.add_missing(targets, key_of, beside, budget)?;
                for &(place, _) in &targets.missing {
                    targets.numbers[place] += states.len() as u32;
                }
            }
            states.append(&mut new, held, budget)?;
            let add = |share: &Batch<G>| self.backward.add_batch(share.rows(), &budget.room);
            states.file_on_threads(key_of, budget.meter(), || shares.iter().try_for_each(add))?;
            batch.restart(shares.last().map_or(first, Batch::end));
            // Fewer shares have more room each.
            if batch.first < first + ready * STATES_IN_A_SHARE {
                batches.truncate(ready / 3);
            }
        }
    }
}

impl<S: Clone + Eq + Hash> Solved<S> {
    pub(crate) fn verdict<G: Game<State = S>>(&self, game: &G, key: &G::Key) -> Option<Verdict> {
        Some(self.verdict_at(self.states.find(key, |state| game.key(state))? as usize))
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&S, Verdict)> {
        let states = self.states.all().iter().enumerate();
        states.map(|(number, state)| (state, self.verdict_at(number)))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.states.bytes() + self.cells.bytes()
    }

    fn verdict_at(&self, number: usize) -> Verdict {
        self.cells.entry(number as u64).unwrap_or(Verdict::Draw)
    }
}
