//! Listing every state of a game that can be reached, breadth first and a batch at a time.

use std::borrow::Borrow;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::{Held, Lookups, States};
use crate::engine::Error;
use crate::engine::move_lists::MoveList;
use crate::engine::tuning::{GUARD_STATES, MOVES_IN_A_BATCH, STATES_IN_A_SHARE};
use crate::game::{Game, Link, Verdict};
use crate::limits::{Budget, Phase, Share, lock, with_helpers};

/// How far a game is listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    /// A state with a known verdict is listed as if it had no moves.
    ToKnownVerdicts,
}

impl Extent {
    /// The verdict of a state at which listing stops, though the game may go on.
    #[inline]
    pub(crate) fn stop<G: Game>(self, game: &G, state: &G::State) -> Option<Verdict> {
        match self {
            Self::Whole => None,
            Self::ToKnownVerdicts => game.known_verdict(state),
        }
    }
}

/// The moves of some states that have been numbered in a row. After a stop or a panic, the work on
/// it can go on.
#[derive(Clone)]
pub(crate) struct Batch<G: Game> {
    pub(crate) extent: Extent,
    /// The number of its first state.
    pub(crate) first: usize,
    /// Where the moves of each state end.
    pub(crate) ends: Vec<u32>,
    pub(crate) links: Vec<Link>,
    pub(crate) targets: Lookups<G::State>,
    /// The moves of the next state, if they have been listed.
    moves: MoveList<G::Move>,
    is_listed: bool,
}

impl<G: Game> Batch<G> {
    /// The most memory for a move, as it is charged to the room.
    pub(crate) const ITEM_BYTES: usize = Share::BATCH
        .charge(Lookups::<G::State>::ITEM_BYTES + 2 * size_of::<(Link, G::Move, i32)>());

    pub(crate) fn new(extent: Extent) -> Self {
        Self {
            extent,
            first: 0,
            ends: Vec::new(),
            links: Vec::new(),
            targets: Lookups::new(),
            moves: MoveList::new(),
            is_listed: false,
        }
    }

    /// The number of the first state that it does not have.
    pub(crate) fn end(&self) -> usize {
        self.first + self.ends.len()
    }

    pub(crate) fn rows(&self) -> Rows<'_> {
        Rows {
            first: self.first as u32,
            ends: &self.ends,
            links: &self.links,
            targets: &self.targets.numbers,
        }
    }

    pub(crate) fn restart(&mut self, first: usize) {
        self.first = first;
        self.is_listed = false;
        self.ends.clear();
        self.links.clear();
        self.targets.clear();
    }

    /// Plays the moves of more states, up to the one numbered `end` or until it has about `most`
    /// moves, and looks up where they lead.
    fn fill(
        &mut self,
        game: &G,
        states: &States<G::State>,
        end: usize,
        most: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        for state in &states.all()[self.end()..end] {
            let start = self.ends.last().map_or(0, |&end| end as usize);
            if start + self.ends.len() >= most.min(budget.room.batch_items()) {
                break;
            }
            if !self.is_listed {
                budget.tick()?;
                budget.room.weigh(state);
                if self.extent.stop(game, state).is_some() {
                    self.ends.push(start as u32);
                    continue;
                }
                self.moves.list(game, state, 0, budget)?;
                self.is_listed = true;
            }
            for ranked in &self.moves.listed()[self.links.len() - start..] {
                budget.spend()?;
                let step = game.play(state, &ranked.mv);
                self.targets.states.push(step.next);
                self.links.push(step.link);
            }
            self.ends.push(self.links.len() as u32);
            self.is_listed = false;
        }
        states.find_all(&mut self.targets, |state| game.key(state), budget)
    }

    /// Fills each of `batches` with a share of the states from `first` on. Returns how many follow
    /// one another, as one that runs out of room leaves a gap.
    pub(crate) fn fill_on_threads(
        batches: &mut [Self],
        game: &G,
        states: &States<G::State>,
        first: usize,
        budget: &mut Budget<'_>,
    ) -> Result<usize, Error>
    where
        G: Game<State: Send + Sync, Move: Send> + Sync,
    {
        let (meter, room) = (budget.meter(), budget.room.divided(batches.len()));
        let (done, found) = (first as u64, states.len() as u64);
        let whole = AtomicUsize::new(batches.len());
        let shares = Mutex::new(batches.iter_mut().enumerate());
        let work = |thread| {
            let mut budget = Budget::of_thread(meter, thread).within(room);
            budget.phase = Phase::Listing { done, found };
            let is_of_use = |&(share, _): &(usize, _)| share < whole.load(Relaxed);
            while let Some((share, batch)) = { lock(&shares).next() }.filter(is_of_use) {
                batch.restart(first + share * STATES_IN_A_SHARE);
                let end = batch.first + STATES_IN_A_SHARE;
                let filled = batch.fill(game, states, end, usize::MAX, &mut budget);
                if filled.is_err() {
                    whole.fetch_min(share, Relaxed);
                } else if batch.end() < end {
                    whole.fetch_min(share + 1, Relaxed);
                }
            }
        };
        with_helpers(meter.limits().thread_count() - 1, work, || work(0));
        meter.check()?;
        Ok(whole.into_inner())
    }
}

/// The moves of a [`Batch`], in numbers alone.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    first: u32,
    ends: &'a [u32],
    pub(crate) links: &'a [Link],
    pub(crate) targets: &'a [u32],
}

impl Rows<'_> {
    /// The number of each state, and where its moves lie.
    pub(crate) fn spans(self) -> impl Iterator<Item = (u32, Range<usize>)> {
        let ends = self.ends.iter().map(|&end| end as usize);
        let spans = ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end));
        (self.first..).zip(spans)
    }
}

/// Hands out the states with their moves, in the order of their numbers. After a stop or a panic,
/// it can go on.
#[derive(Clone)]
pub(crate) struct Explorer<G: Game> {
    pub(crate) states: States<G::State>,
    pub(crate) batch: Batch<G>,
    /// The starts that are twins of earlier ones, for as long as the guard might check them all.
    pub(crate) twin_starts: Vec<G::State>,
    /// Whether the batch is full, so that its targets are being numbered.
    is_filled: bool,
}

impl<G: Game> Explorer<G> {
    pub(crate) fn new(
        game: &G,
        starts: impl IntoIterator<Item: Borrow<G::State>>,
        extent: Extent,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        let (mut states, mut twin_starts) = (States::new(), Vec::new());
        for start in starts {
            budget.tick()?;
            let start = start.borrow();
            let held = Held::new(
                0,
                twin_starts.len() * (size_of::<G::State>() + budget.room.owned()),
            );
            let number = states.add(start, |state| game.key(state), held, budget)?;
            if states.all()[number as usize] != *start && twin_starts.len() < GUARD_STATES {
                twin_starts.push(start.clone());
            }
        }
        Ok(Self {
            states,
            batch: Batch::new(extent),
            twin_starts,
            is_filled: false,
        })
    }

    /// Gets the next batch ready, with every target numbered. Returns whether there is one.
    pub(crate) fn advance(
        &mut self,
        game: &G,
        beside: Held,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        let (states, batch) = (&mut self.states, &mut self.batch);
        if !self.is_filled {
            let (done, found) = (batch.first as u64, states.len() as u64);
            budget.phase = Phase::Listing { done, found };
            batch.fill(game, states, states.len(), MOVES_IN_A_BATCH, budget)?;
            self.is_filled = true;
        }
        states.add_missing(&mut batch.targets, |state| game.key(state), beside, budget)?;
        Ok(!batch.ends.is_empty())
    }

    /// Lets go of the batch, whose moves the caller has taken in.
    pub(crate) fn finish_batch(&mut self) {
        self.batch.restart(self.batch.end());
        self.is_filled = false;
    }
}
