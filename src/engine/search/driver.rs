//! A search, with what it keeps from one call to the next.

use std::cell::Cell;

use super::mtd::{Mtd, Search, Subject};
use super::walk::Walker;
use super::watch::Watch;
use crate::engine::Error;
use crate::engine::measure::Measure;
use crate::game::{Bounds, Game};
use crate::limits::Budget;

#[derive(Clone)]
pub(super) struct Driver<G: Game, S> {
    pub(super) search: S,
    pub(super) watch: Watch<G>,
    last_root: Option<Root<G>>,
}

/// What has been done for the last state asked about. The table might forget it, and a question
/// asked again has to get back to its unfinished test without searching.
#[derive(Clone)]
struct Root<G: Game> {
    key: G::Key,
    proved: Bounds,
    walker: Walker<G>,
}

impl<G: Game, S: Search<G>> Driver<G, S> {
    pub(super) fn new(search: S) -> Self {
        Self {
            watch: Watch::new(),
            search,
            last_root: None,
        }
    }

    /// The memory that it keeps from one question to the next.
    pub(super) fn bytes(&self) -> usize {
        self.search.bytes() + self.watch.guard.bytes()
    }

    /// Puts a question about `state`, going on from the last if that was about the same key.
    pub(super) fn ask<T>(
        &mut self,
        game: &G,
        Subject { state, key }: Subject<'_, G>,
        budget: Budget<'_>,
        question: impl FnOnce(&mut Mtd<'_, G, S>, &mut Walker<G>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (measure, mut budget) = (self.search.measure(), budget);
        self.watch.check(measure)?;
        self.last_root.take_if(|root| root.key != *key);
        let root = self.last_root.get_or_insert_with(|| Root {
            key: key.clone(),
            proved: Bounds::ANY,
            walker: Walker::new(),
        });
        let proved = Cell::from_mut(&mut root.proved);
        if measure == Measure::Points {
            budget = budget.reporting(proved);
        }
        let mut mtd = Mtd {
            game,
            budget,
            search: &mut self.search,
            watch: &mut self.watch,
            root: Subject { state, key },
            proved,
        };
        proved.set(proved.get().intersect(mtd.known(state, key)));
        match question(&mut mtd, &mut root.walker) {
            // The guard may be able to name the cause.
            Err(Error::Inconsistent) => mtd.confirm(state, None).and(Err(Error::Inconsistent)),
            Err(error) => Err(error.with_bounds(measure.in_points(proved.get()))),
            answer => answer.inspect(|_| mtd.search.rest()),
        }
    }
}
