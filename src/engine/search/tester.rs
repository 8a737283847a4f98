//! Running one threshold test, alone or with a team.

use std::hash::Hash;

use super::learning::Learner;
use super::measure::Measure;
use super::searcher::{Searcher, Test};
use super::table::{self, Cap, Entry, Table};
use crate::engine::Error;
use crate::engine::hashing::hash;
use crate::game::{Bounds, Game, Score};
use crate::limits::Budget;

/// Threads take longer to start than this many nodes do.
const NODES_BEFORE_THREADS: u64 = 512;

/// What is dear is kept as if it had taken this many nodes to prove.
const DEAR_NODES: u64 = 1 << 16;

/// [`team::run`](super::team::run), as a pointer: only its maker need know that the game can be
/// shared between threads.
type RunTeam<G, M> =
    fn(&mut Tester<G, M>, &G, &Test<'_, G>, &mut Budget<'_>) -> Result<Option<Score>, Error>;

/// The table, and the line of each thread. The lines outlive a stop, so a test can go on.
#[derive(Clone)]
pub(crate) struct Tester<G: Game, M> {
    pub(super) table: Table<G::Key>,
    pub(super) leader: Searcher<G>,
    pub(super) helpers: Vec<Searcher<G>>,
    pub(super) run_team: Option<RunTeam<G, M>>,
    /// Makes a line's learner, if the order of moves is to be learned.
    pub(super) new_learner: Option<fn() -> Learner<G>>,
    /// Whether the test under way must keep to one thread and the game's order.
    in_order: bool,
}

impl<G: Game, M: Measure> Tester<G, M> {
    pub(super) fn new() -> Self {
        Self {
            table: Table::new(Cap::default_for::<G::Key>()),
            leader: Searcher::new(),
            helpers: Vec::new(),
            run_team: None,
            new_learner: None,
            in_order: false,
        }
    }

    pub(super) fn learn_order(&mut self)
    where
        G::Move: Hash,
    {
        self.new_learner = Some(Learner::new::<M>);
        self.leader.line.cut_to(0);
    }

    fn searchers(&self) -> impl Iterator<Item = &Searcher<G>> {
        self.helpers.iter().chain([&self.leader])
    }

    pub(super) fn expanded(&self) -> u64 {
        self.searchers().map(|each| each.line.expanded).sum()
    }

    /// Whether a line has ever come back to a state.
    pub(super) fn has_repeated(&self) -> bool {
        self.searchers().any(|each| each.line.has_repeated)
    }

    pub(super) fn remembered(&self, key: &G::Key) -> Bounds {
        (self.table.get(hash(key), key)).unwrap_or(Bounds::ANY)
    }

    /// Adds to the table what was dear to learn in some other way, and returns it.
    pub(super) fn remember(&mut self, key: &G::Key, bounds: Bounds) -> Bounds {
        let (key, cost) = (key.clone(), table::cost(DEAR_NODES));
        self.table.add(Entry { key, bounds, cost });
        bounds
    }

    /// Runs a test, from where it stopped if it did. Returns what is then known of the state, or
    /// `None` on pausing.
    pub(super) fn test(
        &mut self,
        game: &G,
        test: &Test<'_, G>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Bounds>, Error> {
        if !self.leader.is_on(test) {
            budget.spend()?;
            self.in_order = false;
            self.begin(test);
        }
        let threads = budget.meter().limits().thread_count();
        let team = (self.run_team)
            .filter(|_| !self.in_order && threads > 1 && test.nodes > NODES_BEFORE_THREADS);
        let alone = team.map_or(test.nodes, |_| NODES_BEFORE_THREADS);
        let mut result = self.leader.run::<M>(game, &mut self.table, budget, alone);
        if let (Ok(None), Some(run_team)) = (&result, team) {
            result = run_team(self, game, test, budget);
        }
        // A search that strays from the game's order may meet a fault that it otherwise never would.
        let has_strayed = team.is_some() || self.leader.line.learner.is_some();
        if has_strayed && !matches!(result, Ok(_) | Err(Error::Stopped { .. })) {
            self.in_order = true;
            self.begin(test);
            result = self
                .leader
                .run::<M>(game, &mut self.table, budget, test.nodes);
        }
        Ok(result?.map(|bound| Bounds::shown(bound, test.threshold)))
    }

    fn begin(&mut self, test: &Test<'_, G>) {
        for helper in &mut self.helpers {
            helper.line.cut_to(0);
        }
        (self.leader).begin(test, self.new_learner.filter(|_| !self.in_order));
    }
}
