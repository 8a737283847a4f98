//! Running one null-window test, alone or with a team.

use super::board::Record;
use super::line::Line;
use super::lookups::{Access, Lookups, Recent};
use super::negamax::negamax;
use super::ordering::Learner;
use super::transposition::{Cap, Table};
use crate::engine::Error;
use crate::engine::guard::Witness;
use crate::engine::hashing::hash;
use crate::engine::measure::Measure;
use crate::engine::tuning::NODES_BEFORE_THREADS;
use crate::game::{Bounds, Game, Score};
use crate::limits::Budget;

/// What a test asks: whether the value of this state reaches the threshold.
pub(super) struct Subject<'a, G: Game> {
    pub(super) state: &'a G::State,
    pub(super) key: &'a G::Key,
    pub(super) threshold: Score,
}

/// The bound that a test has found, or `None` if it has paused.
pub(super) type Ending = Result<Option<Score>, Error>;

/// [`team::run`](super::team::run), as a pointer: only its maker need know that the game can be
/// shared between threads.
type RunTeam<G> = fn(&mut NullWindow<G>, &G, &Subject<'_, G>, u64, &mut Budget<'_>) -> Ending;

/// The transposition table, and each thread's place. Those outlive a stop, so a test can go on.
#[derive(Clone)]
pub(crate) struct NullWindow<G: Game> {
    pub(crate) table: Table<G::Key>,
    pub(super) witness: Witness<G::State>,
    /// The memory for the lines.
    pub(super) line_bytes: usize,
    pub(super) leader: Worker<G>,
    pub(super) helpers: Vec<Worker<G>>,
    pub(super) run_team: Option<RunTeam<G>>,
    /// Makes a line's learner, if the order of moves is to be learned.
    pub(super) new_learner: Option<fn() -> Learner<G>>,
    /// Whether the test under way must keep to one thread and the game's order.
    in_order: bool,
}

/// One thread's search.
#[derive(Clone)]
pub(super) struct Worker<G: Game> {
    pub(super) line: Line<G>,
    recent: Recent<G::Key>,
}

impl<G: Game> NullWindow<G> {
    pub(super) fn new(measure: Measure) -> Self {
        Self {
            table: Table::new(Cap::NONE),
            witness: Witness::new(),
            line_bytes: 0,
            leader: Worker::new(measure),
            helpers: Vec::new(),
            run_team: None,
            new_learner: None,
            in_order: false,
        }
    }

    pub(super) fn measure(&self) -> Measure {
        self.leader.line.measure
    }

    pub(super) fn remembered(&self, key: &G::Key) -> Bounds {
        (self.table.get(hash(key), key)).unwrap_or(Bounds::ANY)
    }

    pub(super) fn record(&self) -> Record {
        let mut record = Record {
            nodes: 0,
            expanded: 0,
            has_repeated: false,
            keeps_the_order: self.new_learner.is_none() && self.run_team.is_none(),
            has_entries: !self.table.is_empty(),
            twins: self.witness.with_twins(<[_]>::len),
            keys: self.witness.keys_met(),
            listed_bytes: 0,
        };
        for Worker { line, .. } in self.helpers.iter().chain([&self.leader]) {
            record.nodes += line.nodes;
            record.expanded += line.expanded;
            record.has_repeated |= line.has_repeated;
        }
        record
    }

    /// Runs a test, from where it stopped if it did. Returns what is then known of the state, or
    /// `None` on pausing after about `nodes`.
    pub(super) fn test(
        &mut self,
        game: &G,
        subject: &Subject<'_, G>,
        nodes: u64,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Bounds>, Error> {
        if !self.leader.is_on(subject) {
            budget.spend()?;
            self.begin(subject, false);
        }
        let threads = budget.meter().limits().thread_count();
        let team = (self.run_team)
            .filter(|_| !self.in_order && threads > 1 && nodes > NODES_BEFORE_THREADS);
        let room = budget.room.share(self.line_bytes, Line::<G>::ITEM_BYTES);
        let bound = budget.in_room(room, |budget| {
            let alone = team.map_or(nodes, |_| NODES_BEFORE_THREADS);
            let mut result = self.run_alone(game, alone, budget);
            if let (Ok(None), Some(run_team)) = (&result, team) {
                result = run_team(self, game, subject, nodes, budget);
            }
            // A search that strays from the game's order may meet a fault that it otherwise never would.
            let has_strayed = team.is_some() || self.leader.line.learner.is_some();
            if has_strayed && !matches!(result, Ok(_) | Err(Error::Stopped { .. })) {
                self.begin(subject, true);
                result = self.run_alone(game, nodes, budget);
            }
            result
        })?;
        Ok(bound.map(|bound| Bounds::shown(bound, subject.threshold)))
    }

    fn run_alone(&mut self, game: &G, nodes: u64, budget: &mut Budget<'_>) -> Ending {
        let table = Access::Own(&mut self.table);
        (self.leader).run(game, table, &self.witness, nodes, budget)
    }

    fn begin(&mut self, subject: &Subject<'_, G>, in_order: bool) {
        for helper in &mut self.helpers {
            helper.line.cut_to(0);
            helper.line.shrink();
        }
        self.in_order = in_order;
        (self.leader).begin(subject, self.new_learner.filter(|_| !in_order));
    }
}

impl<G: Game> Worker<G> {
    pub(super) fn new(measure: Measure) -> Self {
        let (line, recent) = (Line::new(measure), Recent::new());
        Self { line, recent }
    }

    pub(super) fn is_on(&self, subject: &Subject<'_, G>) -> bool {
        self.line.is_testing(subject.key, subject.threshold)
    }

    /// Begins a test, in the game's order unless there is a way to make a learner.
    pub(super) fn begin(
        &mut self,
        subject: &Subject<'_, G>,
        new_learner: Option<fn() -> Learner<G>>,
    ) {
        (self.line).begin(
            subject.state.clone(),
            subject.key.clone(),
            subject.threshold,
        );
        let kept = self.line.learner.take();
        self.line.learner = new_learner.map(|new| kept.unwrap_or_else(|| Box::new(new())));
    }

    /// Searches until the test is decided and returns its bound, or pauses after about `nodes`.
    pub(super) fn run(
        &mut self,
        game: &G,
        table: Access<'_, G::Key>,
        witness: &Witness<G::State>,
        nodes: u64,
        budget: &mut Budget<'_>,
    ) -> Ending {
        self.line.pause = self.line.nodes.saturating_add(nodes);
        let mut lookups = Lookups::new(table, witness, &mut self.recent, &self.line);
        negamax(game, &mut self.line, &mut lookups, budget)
    }
}
