//! Several threads on one test.
//!
//! Each runs the whole search, over one table. A thread claims the states that it stays in for
//! long, and the others put those off until they have tried their other moves. That is
//! [ABDADA](super::abdada). No thread ever waits for another's result, and every
//! bound is proved as it is on one thread.

use std::hash::Hash;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::abdada::Claims;
use super::line::Line;
use super::measure::Measure;
use super::memory::Memory;
use super::searcher::{Searcher, Test};
use super::table::{Entry, Shard, shard_of};
use super::tester::Tester;
use crate::engine::Error;
use crate::game::{Bounds, Game, Score};
use crate::limits::{Budget, lock, with_helpers};

/// Nodes between a thread's looks at the claims.
const STINT: u64 = 256;

/// States further from the root than this are not claimed.
const MAX_CLAIM_DEPTH: usize = 256;

/// Runs the leader's test on every thread, until one of them ends it or the leader pauses.
pub(super) fn run<G, M: Measure>(
    tester: &mut Tester<G, M>,
    game: &G,
    test: &Test<'_, G>,
    budget: &mut Budget<'_>,
) -> Result<Option<Score>, Error>
where
    G: Game<State: Send, Move: Send, Key: Send> + Sync,
{
    let threads = budget.meter().limits().thread_count();
    while tester.helpers.len() + 1 < threads {
        tester.helpers.push(Searcher::new());
    }
    let helpers = &mut tester.helpers[..threads - 1];
    for helper in &mut *helpers {
        if !helper.is_on(test) {
            helper.begin(test, tester.new_learner);
        }
    }
    let team = Team::new(tester.table.split(), threads);
    let (team, meter) = (&team, budget.meter());
    let size = budget.size_limit() / threads;
    let idle = Mutex::new(helpers.iter_mut());
    let helped = Mutex::new(Vec::new());
    let help = |number| {
        let Some(helper) = lock(&idle).next() else {
            return;
        };
        let mut budget = Budget::of_thread(meter, number).holding(size);
        let ending = team.work::<G, M>(helper, game, &mut budget, u64::MAX);
        lock(&helped).push(ending);
    };
    let lead = || team.work::<G, M>(&mut tester.leader, game, &mut budget.part(size), test.nodes);
    let mut endings = vec![with_helpers(threads - 1, help, lead)];
    endings.append(&mut lock(&helped));
    if let Some(bound) = endings.iter().find_map(|ending| *ending.as_ref().ok()?) {
        tester.leader.line.cut_to(0);
        return Ok(Some(bound));
    }
    let errors = endings.into_iter().filter_map(Result::err);
    let gravest = errors.min_by_key(|error| matches!(error, Error::Stopped { .. }));
    gravest.map_or(Ok(None), Err)
}

/// Keeps what threads write to on a cache line of its own.
#[repr(align(128))]
struct Apart<T>(T);

struct Team<'a, K> {
    shards: Vec<Apart<Mutex<Shard<K>>>>,
    /// Where the shards go back to.
    home: Mutex<&'a mut Vec<Shard<K>>>,
    claims: Claims,
    done: AtomicBool,
}

impl<'a, K: Clone + Eq + Hash> Team<'a, K> {
    fn new(shards: &'a mut Vec<Shard<K>>, threads: usize) -> Self {
        Self {
            shards: (shards.drain(..).map(Mutex::new).map(Apart)).collect(),
            home: Mutex::new(shards),
            claims: Claims::new(threads),
            done: AtomicBool::new(false),
        }
    }

    /// One thread's share of the test. However it ends, the others end soon after.
    fn work<G: Game<Key = K>, M: Measure>(
        &self,
        searcher: &mut Searcher<G>,
        game: &G,
        budget: &mut Budget<'_>,
        nodes: u64,
    ) -> Result<Option<Score>, Error> {
        let mut member = Member {
            team: self,
            claimed: Vec::new(),
        };
        for _ in 0..nodes.div_ceil(STINT) {
            if self.done.load(Relaxed) {
                break;
            }
            member.update_claims(&mut searcher.line);
            searcher.pause_after(STINT);
            if let Some(bound) =
                searcher.run_deferred::<M>(game, &mut member, &self.claims, budget)?
            {
                return Ok(Some(bound));
            }
        }
        Ok(None)
    }

    #[inline]
    fn shard(&self, hash: u64) -> &Mutex<Shard<K>> {
        &self.shards[shard_of(hash, self.shards.len())].0
    }
}

impl<K> Drop for Team<'_, K> {
    fn drop(&mut self) {
        let unlocked = |Apart(shard): Apart<Mutex<_>>| {
            shard.into_inner().unwrap_or_else(PoisonError::into_inner)
        };
        lock(&self.home).extend(self.shards.drain(..).map(unlocked));
    }
}

/// One thread's view of its team.
struct Member<'t, 'a, K> {
    team: &'t Team<'a, K>,
    /// The hashes of its line when it last looked.
    claimed: Vec<u64>,
}

impl<K: Clone + Eq + Hash> Member<'_, '_, K> {
    /// Gives up the claims on states that it has left, and claims those that it is in. A claim
    /// that has gone may mean that another thread has finished the state.
    fn update_claims<G: Game<Key = K>>(&mut self, line: &mut Line<G>) {
        let hashes = line.hashes().zip(&self.claimed);
        let kept = hashes.take_while(|(now, before)| now == *before).count();
        let team = self.team;
        for hash in self.claimed.drain(kept..) {
            team.claims.remove(hash);
        }
        self.claimed
            .extend(line.hashes().take(MAX_CLAIM_DEPTH).skip(kept));
        for depth in 0..self.claimed.len() {
            let hash = self.claimed[depth];
            if !team.claims.has(hash) {
                if depth < kept && line.abandon_if_decided(depth, self) {
                    break;
                }
                team.claims.add(hash);
            }
        }
    }
}

impl<K: Clone + Eq + Hash> Memory<K> for Member<'_, '_, K> {
    fn get(&mut self, hash: u64, key: &K) -> Option<Bounds> {
        lock(self.team.shard(hash)).get(hash, key)
    }

    fn narrow(&mut self, hash: u64, entry: Entry<K>) -> usize {
        lock(self.team.shard(hash)).narrow(hash, entry)
    }
}

impl<K> Drop for Member<'_, '_, K> {
    fn drop(&mut self) {
        self.team.done.store(true, Relaxed);
    }
}
