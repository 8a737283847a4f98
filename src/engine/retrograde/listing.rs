//! Listing every state that can be reached, to work backward from the ends.

use std::borrow::Borrow;
use std::sync::Mutex;

use super::backward::{Backward, pack};
use super::cells::Cells;
use super::entry::Entry;
use crate::engine::Error;
use crate::engine::graph::{Batch, Explorer, States};
use crate::engine::tuning::STATES_IN_A_SHARE;
use crate::game::{Game, Verdict};
use crate::limits::{Budget, Phase, lock, with_helpers};

/// The work on a game. After a stop or a panic, it can go on.
#[derive(Clone)]
pub(crate) struct Listing<G: Game> {
    explorer: Explorer<G>,
    backward: Backward,
    /// A bit for each state that has moves.
    has_moves: Vec<u64>,
    /// The verdicts, once every state has been listed, and how many states have been looked at for
    /// a final score.
    cells: Option<Cells>,
    scored: usize,
}

/// One state for each key, with its verdict.
#[derive(Clone)]
pub(crate) struct Solved<S> {
    pub(super) states: States<S>,
    pub(super) cells: Cells,
}

impl<G: Game> Listing<G> {
    pub(crate) const ITEM_BYTES: usize = Batch::<G>::ITEM_BYTES;

    pub(crate) fn new(
        game: &G,
        starts: impl IntoIterator<Item: Borrow<G::State>>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        Ok(Self {
            explorer: Explorer::new(game, starts, budget)?,
            backward: Backward::default(),
            has_moves: Vec::new(),
            cells: None,
            scored: 0,
        })
    }

    /// A final score of less than `stake`, either way, is a draw.
    pub(crate) fn run(
        &mut self,
        game: &G,
        stake: u64,
        budget: &mut Budget<'_>,
    ) -> Result<Solved<G::State>, Error> {
        while self.step(game, budget)? {}
        self.solve(game, stake, budget)
    }

    /// Lists one batch, and returns whether there was any.
    fn step(&mut self, game: &G, budget: &mut Budget<'_>) -> Result<bool, Error> {
        let is_left = self.explorer.advance(game, self.backward.held, budget)?;
        file(
            &self.explorer.batch,
            &mut self.backward,
            &mut self.has_moves,
            budget,
        )?;
        self.explorer.finish_batch();
        Ok(is_left)
    }

    /// Lists states for as long as there are any, with a batch for each thread whenever there are
    /// enough. The new states are then numbered in order, just as one thread would number them.
    pub(super) fn list_on_threads(&mut self, game: &G, budget: &mut Budget<'_>) -> Result<(), Error>
    where
        G: Game<State: Send + Sync, Move: Send> + Sync,
    {
        let (meter, threads) = (budget.meter(), budget.meter().limits().thread_count());
        let mut batches = Vec::from_iter((0..4 * threads).map(|_| (Batch::new(), Ok(()))));
        loop {
            let (states, first) = (&mut self.explorer.states, self.explorer.batch.first);
            if threads == 1 || states.len() - first < batches.len() * STATES_IN_A_SHARE {
                match self.step(game, budget)? {
                    true => continue,
                    false => return Ok(()),
                }
            }
            let (done, found) = (first as u64, states.len() as u64);
            let room = budget.room.divided(batches.len());
            let shares = Mutex::new(batches.iter_mut().zip((first..).step_by(STATES_IN_A_SHARE)));
            let work = |thread| {
                let mut budget = Budget::of_thread(meter, thread).within(room);
                budget.phase = Phase::Listing { done, found };
                while let Some(((batch, result), first)) = { lock(&shares).next() } {
                    batch.restart(first);
                    *result = batch.fill(
                        game,
                        states,
                        first + STATES_IN_A_SHARE,
                        usize::MAX,
                        &mut budget,
                    );
                }
            };
            with_helpers(threads - 1, work, || work(0));
            // A batch that ran out of room leaves a gap, and those after it are listed again.
            for (batch, result) in &mut batches {
                if batch.first != self.explorer.batch.first
                    || matches!(result, Err(Error::TooLarge { .. }))
                {
                    break;
                }
                result.clone()?;
                states.add_missing(
                    &mut batch.targets,
                    |state| game.key(state),
                    self.backward.held,
                    budget,
                )?;
                file(batch, &mut self.backward, &mut self.has_moves, budget)?;
                self.explorer.batch.restart(batch.end());
            }
            if self.explorer.batch.first == first {
                self.step(game, budget)?;
            }
        }
    }

    fn solve(
        &mut self,
        game: &G,
        stake: u64,
        budget: &mut Budget<'_>,
    ) -> Result<Solved<G::State>, Error> {
        let states = &mut self.explorer.states;
        let beside = states.bytes() + self.backward.held.bytes;
        let cells = match &mut self.cells {
            Some(cells) => cells,
            none => none.insert(Cells::unsolved(states.len(), beside, budget)?),
        };
        for (number, state) in states.all().iter().enumerate().skip(self.scored) {
            if self.has_moves[number / 64] >> (number % 64) & 1 == 0 {
                budget.tick()?;
                let score = Some(game.final_score(state)).filter(|it| it.unsigned_abs() >= stake);
                let fits = cells.set(number, Verdict::ended(score.unwrap_or(0)).code());
                debug_assert!(fits, "a finished game takes one byte");
            }
            self.scored += 1;
        }
        self.backward.solve(
            cells,
            budget.meter().limits().thread_count(),
            states.bytes(),
            budget,
        )?;
        Ok(Solved {
            states: std::mem::replace(states, States::new()),
            cells: self.cells.take().expect("they have been made"),
        })
    }
}

/// Hands the moves of a batch to the backward pass.
fn file<G: Game>(
    batch: &Batch<G>,
    backward: &mut Backward,
    has_moves: &mut Vec<u64>,
    budget: &Budget<'_>,
) -> Result<(), Error> {
    if batch.links.iter().any(|link| link.gain != 0) {
        return Err(Error::ScoringMove);
    }
    has_moves.resize(batch.end().div_ceil(64), 0);
    for (state, span) in batch.rows() {
        if !span.is_empty() {
            let moves = batch.targets.numbers[span.clone()]
                .iter()
                .zip(&batch.links[span]);
            let moves = moves.map(|(&target, link)| pack(target, link.again));
            backward.add(state, moves, &budget.room)?;
            has_moves[state as usize / 64] |= 1 << (state % 64);
        }
    }
    Ok(())
}

impl<S: Clone> Solved<S> {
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
