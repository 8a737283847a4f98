//! A solver's searches, for values and for verdicts, and how they share its memory.

use super::driver::Driver;
use super::line::Line;
use super::mtd::{Mtd, Subject, for_a_while};
use super::null_window::NullWindow;
use super::transposition::Cap;
use super::verdicts::VerdictSearch;
use super::walk::Walker;
use crate::engine::Error;
use crate::engine::measure::Measure;
use crate::engine::retrograde::{Listing, Solved};
use crate::game::{Game, Score};
use crate::limits::{Budget, Limits, Meter, Task};

/// A search may hold this much beside its tables, however small the cap.
const LEAST_ROOM: usize = 4 << 20;

/// Which of the two tables a call needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Needs {
    Values,
    Verdicts,
    /// Only those that have entries.
    #[cfg(feature = "serde")]
    WhatIsKept,
}

#[derive(Clone)]
pub(super) struct Searches<G: Game> {
    pub(super) game: G,
    pub(super) values: Driver<G, NullWindow<G>>,
    pub(super) verdicts: Driver<G, VerdictSearch<G>>,
    /// The last search for a win by some score above 1.
    staked: Option<Box<Driver<G, VerdictSearch<G>>>>,
    /// The user's cap on the entries of both tables together.
    pub(super) entries: Option<usize>,
    /// Whether a call has needed room beside the tables, as any verdict does.
    pub(super) is_crowded: bool,
}

impl<G: Game> Searches<G> {
    pub(super) fn new(game: G) -> Self {
        Self {
            game,
            values: Driver::new(NullWindow::new(Measure::Points)),
            verdicts: Driver::new(VerdictSearch::new(1)),
            staked: None,
            entries: None,
            is_crowded: false,
        }
    }

    /// The searches that have the two tables.
    pub(super) fn both(&mut self) -> [&mut NullWindow<G>; 2] {
        [&mut self.values.search, &mut self.verdicts.search.ahead]
    }

    /// Caps the tables, and returns the memory that is left for all else.
    ///
    /// Of a cap that the user gave, they get seven eighths, or half once the rest has been needed.
    /// Of the default they get a quarter. A table has all of that while it is the only one in use.
    pub(super) fn share_memory(&mut self, limits: &Limits, needs: Needs) -> usize {
        let (total, given) = (limits.room().bytes(), limits.byte_cap());
        let bytes = match given {
            None => total / 4,
            Some(_) if self.is_crowded => total / 2,
            Some(_) => total - total / 8,
        };
        let mut cap = Cap {
            entries: self.entries.unwrap_or(usize::MAX),
            bytes: match (given, self.entries) {
                (None, Some(_)) => usize::MAX,
                _ => bytes,
            },
            ..Cap::NONE
        };
        let [values, verdicts] = self.both().map(|search| !search.table.is_empty());
        if (values || needs == Needs::Values) && (verdicts || needs == Needs::Verdicts) {
            cap = cap.share(1, 2);
        }
        if given.is_none() && self.entries.is_none() {
            cap.entries = Cap::default_entries::<G::Key>();
        }
        for search in self.both() {
            search.table.set_cap(cap);
            search.witness.set_cap(limits.witness_bytes());
        }
        let guards = self.values.watch.guard.bytes() + self.verdicts.watch.guard.bytes();
        (total - bytes).saturating_sub(guards).max(LEAST_ROOM)
    }

    /// The memory that the searches keep from one question to the next.
    pub(super) fn bytes(&self) -> usize {
        let staked = self.staked.as_ref().map_or(0, |it| it.bytes());
        self.values.bytes() + self.verdicts.bytes() + staked
    }
}

/// One call's questions about a state.
pub(super) struct Query<'a, G: Game> {
    pub(super) searches: &'a mut Searches<G>,
    pub(super) meter: &'a Meter,
    pub(super) state: &'a G::State,
}

impl<'a, G: Game> Query<'a, G> {
    pub(super) fn new(
        searches: &'a mut Searches<G>,
        meter: &'a Meter,
        state: &'a G::State,
    ) -> Self {
        Self {
            searches,
            meter,
            state,
        }
    }

    /// Has `work` ask its questions for at most `nodes`. `None` is a pause, from which it can go on.
    pub(super) fn for_a_while<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Query<'_, G>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        for_a_while(&mut Budget::new(self.meter), nodes, |budget| {
            work(&mut Query::new(self.searches, budget.meter(), self.state))
        })
    }

    /// Runs work that visits no nodes, even if they have run out. `None` if the time has.
    pub(super) fn with_no_nodes<T>(
        &mut self,
        work: impl FnOnce(&mut Query<'_, G>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        match self.for_a_while(0, work) {
            Err(Error::Stopped { .. }) => Ok(None),
            result => result,
        }
    }

    /// Puts a question about the value. It is put again if the tables can make room for it.
    pub(super) fn value<T>(
        &mut self,
        mut question: impl FnMut(&mut Mtd<'_, G, NullWindow<G>>, &mut Walker<G>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (searches, meter, state) = (&mut *self.searches, self.meter, self.state);
        let key = &searches.game.key(state);
        loop {
            let rest = searches.share_memory(meter.limits(), Needs::Values);
            let listed = (searches.verdicts.search.solved.as_ref()).map_or(0, Solved::bytes);
            let bytes = rest.saturating_sub(listed).max(rest / 8);
            searches.values.search.line_bytes = bytes;
            searches.values.watch.beside = searches.verdicts.bytes();
            let room = meter.limits().room().with_bytes(bytes);
            let budget = Budget::new(meter).within(room.of(Task::Search, Line::<G>::ITEM_BYTES));
            let subject = Subject { state, key };
            match (searches.values).ask(&searches.game, subject, budget, &mut question) {
                Err(Error::TooLarge { limit, .. })
                    if !searches.is_crowded && Some(limit) == meter.limits().byte_cap() =>
                {
                    searches.is_crowded = true
                }
                answer => return answer,
            }
        }
    }

    /// Puts a question about the verdict, where a win is one by at least `stake`.
    pub(super) fn verdict<T>(
        &mut self,
        stake: Score,
        question: impl FnOnce(&mut Mtd<'_, G, VerdictSearch<G>>, &mut Walker<G>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (searches, meter, state) = (&mut *self.searches, self.meter, self.state);
        searches.is_crowded = true;
        let key = &searches.game.key(state);
        let mut bytes = searches.share_memory(meter.limits(), Needs::Verdicts);
        let mut beside = searches.values.bytes();
        let mut driver = &mut searches.verdicts;
        if stake > 1 {
            let new = || Box::new(Driver::new(VerdictSearch::new(stake)));
            searches.staked.take_if(|it| it.search.stake != stake);
            let staked = searches.staked.get_or_insert_with(new);
            bytes /= 8;
            staked.search.ahead.new_learner = driver.search.ahead.new_learner;
            (staked.search.ahead.table).set_cap(Cap { bytes, ..Cap::NONE });
            staked
                .search
                .ahead
                .witness
                .set_cap(meter.limits().witness_bytes());
            beside += driver.bytes();
            driver = staked;
        }
        driver.watch.beside = beside;
        driver.search.ahead.line_bytes = bytes / 8;
        let room = meter.limits().room().with_bytes(bytes - bytes / 8);
        let budget = Budget::new(meter).within(room.of(Task::Verdict, Listing::<G>::ITEM_BYTES));
        driver.ask(&searches.game, Subject { state, key }, budget, question)
    }
}
