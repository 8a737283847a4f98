//! Listing every state that can be reached, to work backward from the ends.

use super::backward::{Backward, pack};
use super::cells::Cells;
use super::entry::Entry;
use crate::engine::Error;
use crate::engine::graph::{Batch, Explorer, States};
use crate::game::{Game, Verdict};
use crate::limits::Budget;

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

    pub(crate) fn new<'a>(
        game: &G,
        starts: impl IntoIterator<Item = &'a G::State>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error>
    where
        G::State: 'a,
    {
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
        while self.explorer.advance(game, self.backward.held, budget)? {
            file(
                &self.explorer.batch,
                &mut self.backward,
                &mut self.has_moves,
                budget,
            )?;
            self.explorer.finish_batch();
        }
        self.solve(game, stake, 1, budget)
    }

    fn solve(
        &mut self,
        game: &G,
        stake: u64,
        threads: usize,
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
        self.backward
            .solve(cells, threads, states.bytes(), budget)?;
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
