//! Running one null-window test, alone or with a team.

use super::board::Record;
use super::line::Line;
use super::lookups::Access;
use super::transposition::{Cap, Table};
use super::worker::{Ending, Learning, Stint, Subject, Worker};
use crate::engine::Error;
use crate::engine::guard::Witness;
use crate::engine::hashing::hash;
use crate::engine::measure::Measure;
use crate::engine::tuning::{NODES_BEFORE_THREADS, STINT_ALONE};
use crate::game::{Bounds, Game};
use crate::limits::Budget;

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
    pub(super) learning: Option<Learning<G>>,
    /// Whether the test under way must keep to one thread and the game's order.
    in_order: bool,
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
            learning: None,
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
            keeps_the_order: self.learning.is_none() && self.run_team.is_none(),
            has_entries: !self.table.is_empty(),
            twins: self.witness.with_twins(<[_]>::len),
            keys: self.witness.keys_met(),
            listed_bytes: 0,
        };
        for worker @ Worker { line, work, .. } in self.helpers.iter().chain([&self.leader]) {
            record.nodes += worker.nodes();
            record.expanded += line.expanded + work.expanded;
            record.has_repeated |= line.has_repeated || work.has_repeated;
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
            budget.note_first_moves(None);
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
        let pause = self.leader.nodes().saturating_add(nodes);
        loop {
            let stint = Stint {
                game,
                table: Access::Own(&mut self.table),
                witness: &self.witness,
                nodes: STINT_ALONE.min(pause.saturating_sub(self.leader.nodes())),
            };
            let ending = self.leader.lead(stint, budget)?;
            if ending.is_some() || self.leader.nodes() >= pause {
                return Ok(ending);
            }
        }
    }

    fn begin(&mut self, subject: &Subject<'_, G>, in_order: bool) {
        for helper in &mut self.helpers {
            helper.line.cut_to(0);
            helper.line.shrink();
        }
        self.in_order = in_order;
        (self.leader).begin(subject, self.learning.filter(|_| !in_order));
    }
}
