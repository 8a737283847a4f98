//! One call of a solver: it shares out the memory, and puts its questions to the [`Mtd`] driver.

use std::cell::Cell;

use super::board::Board;
use super::goal::Goal;
use super::mtd::Mtd;
use super::pause::for_a_while;
use super::places::Topic;
use super::transposition::Cap;
use super::verdicts::Schedule;
use super::walk::Walker;
use super::watch::Watch;
use crate::engine::Error;
use crate::engine::measure::Measure;
use crate::engine::numbered::{Identity, Rules, State};
use crate::game::{Bounds, Score};
use crate::limits::{Budget, Lack, Limits, Meter, Share, TableSplit, Task};

/// What a solver keeps from one call to the next, beside its [`Board`].
#[derive(Clone)]
pub(super) struct Notes {
    topics: [TopicNotes; 3],
    /// The user's cap on the entries of the two main tables together.
    pub(super) entry_cap: Option<usize>,
    /// Whether a call has needed room beside the tables, as any verdict does.
    is_crowded: bool,
}

#[derive(Clone)]
struct TopicNotes {
    measure: Measure,
    watch: Watch,
    schedule: Schedule,
    /// What has been done for the [root](Topic::root). The table might forget it, and a question that
    /// is asked again has to get back to its unfinished test without searching.
    proved: Bounds,
    walker: Walker,
}

impl TopicNotes {
    fn new(measure: Measure) -> Self {
        Self {
            measure,
            watch: Watch::default(),
            schedule: Schedule::default(),
            proved: Bounds::ANY,
            walker: Walker::default(),
        }
    }
}

impl Notes {
    pub(super) fn new() -> Self {
        Self {
            topics: [Measure::Points, Measure::VERDICT, Measure::VERDICT].map(TopicNotes::new),
            entry_cap: None,
            is_crowded: false,
        }
    }

    /// Notes that work has been loaded or seeded.
    pub(super) fn trust(&mut self, topic: Topic) {
        self.topics[topic as usize].watch.trust();
    }

    /// Caps the tables of values and of verdicts, and returns the shares. A table has the whole of
    /// theirs while the other is empty, and not `needed`.
    pub(super) fn share_memory(
        &self,
        board: &mut dyn Board,
        limits: &Limits,
        needed: Option<Topic>,
    ) -> TableSplit {
        let guards = Topic::ALL.map(|topic| self.guard_bytes(board.rules(), topic));
        let shares = TableSplit::new(limits, self.is_crowded, guards.iter().sum());
        let mut cap = Cap {
            entries: self.entry_cap.unwrap_or(usize::MAX),
            bytes: match (limits.byte_cap(), self.entry_cap) {
                (None, Some(_)) => usize::MAX,
                _ => shares.tables,
            },
            ..Cap::NONE
        };
        let main_topics = [Topic::Values, Topic::Verdicts];
        if (main_topics.iter())
            .all(|&topic| needed == Some(topic) || board.record(topic).has_entries)
        {
            cap = cap.halved();
        }
        if limits.byte_cap().is_none() && self.entry_cap.is_none() {
            cap.entries = board.sizes().default_entries;
        }
        for topic in main_topics {
            board.cap_table(topic, cap, limits.witness_bytes());
        }
        shares
    }

    fn guard_bytes(&self, rules: &dyn Rules, topic: Topic) -> usize {
        let states =
            rules.store_bytes(topic.guard_states()) + rules.store_bytes(topic.guard_keys());
        states + self.topics[topic as usize].watch.guard.bytes()
    }

    fn safety_bytes(&self, rules: &dyn Rules, topic: Topic) -> usize {
        self.topics[topic as usize].schedule.bytes(rules)
    }

    /// The memory of the guards and the safety games of every topic but this.
    fn bytes_beside(&self, rules: &dyn Rules, topic: Option<Topic>) -> usize {
        let others = Topic::ALL.into_iter().filter(|&other| Some(other) != topic);
        others
            .map(|other| self.guard_bytes(rules, other) + self.safety_bytes(rules, other))
            .sum()
    }
}

pub(crate) struct Call<'a> {
    pub(crate) board: &'a mut dyn Board,
    pub(super) notes: &'a mut Notes,
    pub(super) meter: &'a Meter,
}

impl<'a> Call<'a> {
    /// Puts a question about the value of a state. If it is too large beside the tables, they are
    /// cut down for good, and it is put again.
    pub(super) fn with_value_search<T>(
        &mut self,
        state: State,
        mut question: impl FnMut(&mut Mtd<'_>, &mut Walker) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let limits = self.meter.limits();
        loop {
            let shares = self
                .notes
                .share_memory(self.board, limits, Some(Topic::Values));
            let listed = |topic| {
                self.board.record(topic).listed_bytes
                    + self.notes.safety_bytes(self.board.rules(), topic)
            };
            let shares = shares.for_a_value(listed(Topic::Verdicts) + listed(Topic::Staked));
            let room = limits.room().with_bytes(shares.rest);
            let budget =
                Budget::new(self.meter).within(room.of(Task::Search, self.board.sizes().line_item));
            self.board.cap_lines(Topic::Values, shares.lines);
            match self.ask(Topic::Values, state, budget, &mut question) {
                Err(Error::TooLarge { advice, .. })
                    if !self.notes.is_crowded
                        && limits.byte_cap().is_some()
                        && advice.lack() != Lack::Size =>
                {
                    self.notes.is_crowded = true
                }
                answer => return answer,
            }
        }
    }

    /// As [`with_value_search`](Self::with_value_search), for a question that holds the positions of a proof beside its search.
    pub(crate) fn value_for_a_proof<T>(
        &mut self,
        state: State,
        goal: Goal,
        mut write: impl FnMut(&mut Mtd<'_>, Bounds) -> T,
    ) -> Result<T, Error> {
        self.notes.is_crowded = true;
        self.with_value_search(state, |mtd, _| {
            let known = mtd.solve(goal)?;
            let lines = Share::LINES_BESIDE_A_PROOF.of(mtd.budget.room.bytes());
            mtd.board.cap_lines(Topic::Values, lines);
            Ok(write(mtd, known))
        })
    }

    /// Puts a question about the verdict of a state, where a win is one by at least `stake`.
    pub(crate) fn with_verdict_search<T>(
        &mut self,
        state: State,
        stake: Score,
        question: impl FnOnce(&mut Mtd<'_>, &mut Walker) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let limits = self.meter.limits();
        self.notes.is_crowded = true;
        let shares = self
            .notes
            .share_memory(self.board, limits, Some(Topic::Verdicts));
        let (topic, shares) = match stake {
            ..=1 => (Topic::Verdicts, shares),
            _ => (Topic::Staked, shares.for_a_stake()),
        };
        if topic == Topic::Staked {
            self.raise_stake(stake, shares.tables);
        }
        let shares = shares.for_a_verdict();
        self.board.cap_lines(topic, shares.lines);
        let room = limits.room().with_bytes(shares.rest);
        let room = room.of(Task::Verdict, self.board.sizes().listing_item);
        self.ask(topic, state, Budget::new(self.meter).within(room), question)
    }

    fn raise_stake(&mut self, stake: Score, table_bytes: usize) {
        let (topic, measure) = (Topic::Staked, Measure::Distance { stake });
        let notes = &mut self.notes.topics[topic as usize];
        if notes.measure != measure {
            notes.schedule.give_up(self.board, topic);
            for store in [topic.guard_states(), topic.guard_keys()] {
                self.board
                    .rules_mut()
                    .clear_store(store, Identity::WholeState);
            }
            self.board.restake(measure);
            *notes = TopicNotes::new(measure);
        }
        let cap = Cap {
            bytes: table_bytes,
            ..Cap::NONE
        };
        (self.board).cap_table(topic, cap, self.meter.limits().witness_bytes());
    }

    /// Puts a question, going on from the last of its topic if that was about the same state.
    fn ask<T>(
        &mut self,
        topic: Topic,
        state: State,
        budget: Budget<'_>,
        question: impl FnOnce(&mut Mtd<'_>, &mut Walker) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let other_topics_bytes = self.notes.bytes_beside(self.board.rules(), Some(topic));
        let notes = &mut self.notes.topics[topic as usize];
        let (measure, rules) = (notes.measure, self.board.rules_mut());
        notes.watch.check(measure)?;
        if !rules.holds(topic.root(), state, Identity::WholeState) {
            if !rules.holds(topic.root(), state, Identity::Key) {
                notes.proved = Bounds::ANY;
            }
            notes.walker = Walker::default();
            rules.hold(state, topic.root());
        }
        let proved = Cell::from_mut(&mut notes.proved);
        let budget = match measure {
            Measure::Points => budget.reporting(proved),
            Measure::Distance { .. } => budget,
        };
        let mut mtd = Mtd {
            board: self.board,
            topic,
            measure,
            budget,
            proved,
            schedule: &mut notes.schedule,
            watch: &mut notes.watch,
            other_topics_bytes,
        };
        proved.set(proved.get().intersect(mtd.known(mtd.root())));
        match question(&mut mtd, &mut notes.walker) {
            // The guard may be able to name the cause.
            Err(Error::Inconsistent) => mtd.confirm(mtd.root(), None).and(Err(Error::Inconsistent)),
            Err(error) => Err(error.with_bounds(measure.in_points(proved.get()))),
            Ok(answer) => {
                mtd.release();
                Ok(answer)
            }
        }
    }

    /// Has `work` ask its questions for at most `nodes`. `None` is a pause, from which it can go on.
    pub(super) fn for_a_while<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Call<'_>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        for_a_while(&mut Budget::new(self.meter), nodes, |budget| {
            work(&mut Call {
                board: self.board,
                notes: self.notes,
                meter: budget.meter(),
            })
        })
    }

    /// Runs work that visits no nodes, even if they have run out. `None` if the time has.
    pub(super) fn with_no_nodes<T>(
        &mut self,
        work: impl FnOnce(&mut Call<'_>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        match self.for_a_while(0, work) {
            Err(Error::Stopped { .. }) => Ok(None),
            result => result,
        }
    }

    /// The budget for a check that is made beside all that the solver keeps.
    pub(super) fn spare_budget(&self) -> Budget<'a> {
        let rules = self.board.rules();
        let held = self.notes.bytes_beside(rules, None) + self.board.searches_bytes();
        Budget::new(self.meter).within(self.meter.limits().spare_room(held, rules.item_bytes()))
    }
}
