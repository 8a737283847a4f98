//! Several threads on one test.
//!
//! Each runs the whole search, over one table. A thread marks the states that it stays in for long
//! as busy, and the others put those off until they have tried their other moves. That is
//! [ABDADA](super::abdada). No thread ever waits for another's result, and every bound is proved as
//! it is on one thread. Only the leader takes turns with a proof-number search, which has no way to share out its work.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::abdada::Busy;
use super::line::Line;
use super::lookups::Access;
use super::null_window::NullWindow;
use super::transposition::SharedTable;
use super::worker::{Ending, Stint, Subject, Worker};
use crate::engine::Error;
use crate::engine::guard::Witness;
use crate::engine::tuning::{DEEPEST_BUSY, STINT};
use crate::game::Game;
use crate::limits::{Alarm, Budget, lock, with_helpers};

/// Runs the leader's test on every thread, until one of them ends it or the leader pauses.
pub(super) fn run<G>(
    search: &mut NullWindow<G>,
    game: &G,
    subject: &Subject<'_, G>,
    nodes: u64,
    budget: &mut Budget<'_>,
) -> Ending
where
    G: Game<State: Send, Move: Send, Key: Send> + Sync,
{
    let threads = budget.meter().limits().thread_count();
    while search.helpers.len() + 1 < threads {
        search.helpers.push(Worker::new(search.measure()));
    }
    let helpers = &mut search.helpers[..threads - 1];
    for helper in helpers.iter_mut().filter(|helper| !helper.is_on(subject)) {
        helper.begin(subject, search.learning);
    }
    let loan = search.table.lend();
    let team = Team {
        table: &loan.shared,
        witness: &search.witness,
        busy: Busy::new(threads),
        is_done: AtomicBool::new(false),
    };
    let (meter, room) = (budget.meter(), budget.room.divided(threads));
    let (idle, helped) = (Mutex::new(helpers.iter_mut()), Mutex::new(Vec::new()));
    let help = |number| {
        let Some(helper) = lock(&idle).next() else {
            return;
        };
        let mut budget = Budget::of_thread(meter, number).within(room);
        let ending = team.work(helper, Worker::run_negamax, game, u64::MAX, &mut budget);
        lock(&helped).push(ending);
    };
    let leader = &mut search.leader;
    let lead = || budget.in_room(room, |it| team.work(leader, Worker::lead, game, nodes, it));
    let mut endings = vec![with_helpers(threads - 1, help, lead)];
    endings.append(&mut lock(&helped));
    if let Some(bound) = endings.iter().find_map(|ending| *ending.as_ref().ok()?) {
        search.leader.line.cut_to(0);
        return Ok(Some(bound));
    }
    let errors = endings.into_iter().filter_map(Result::err);
    let gravest = errors.min_by_key(|error| matches!(error, Error::Stopped { .. }));
    gravest.map_or(Ok(None), Err)
}

struct Team<'a, G: Game> {
    table: &'a SharedTable<G::Key>,
    witness: &'a Witness<G::State>,
    busy: Busy,
    is_done: AtomicBool,
}

impl<G: Game> Team<'_, G> {
    /// One thread's share of the test. However it ends, the others end soon after.
    fn work(
        &self,
        worker: &mut Worker<G>,
        run: fn(&mut Worker<G>, Stint<'_, G>, &mut Budget<'_>) -> Ending,
        game: &G,
        nodes: u64,
        budget: &mut Budget<'_>,
    ) -> Ending {
        let (_alarm, mut marked) = (Alarm(&self.is_done), Vec::new());
        for _ in (0..nodes.div_ceil(STINT)).take_while(|_| !self.is_done.load(Relaxed)) {
            self.mark(&mut worker.line, &mut marked);
            let stint = Stint {
                game,
                table: Access::Shared(self.table, &self.busy),
                witness: self.witness,
                nodes: STINT,
            };
            if let Some(bound) = run(worker, stint, budget)? {
                return Ok(Some(bound));
            }
        }
        Ok(None)
    }

    /// Moves a thread's marks from the states that it has left to those that it is in. A mark that
    /// has gone may mean that another thread has finished the state.
    fn mark(&self, line: &mut Line<G>, marked: &mut Vec<u64>) {
        let hashes = line.hashes().zip(&*marked);
        let kept = hashes.take_while(|(now, before)| now == *before).count();
        marked.drain(kept..).for_each(|hash| self.busy.remove(hash));
        marked.extend(line.hashes().take(DEEPEST_BUSY).skip(kept));
        for (depth, &hash) in marked.iter().enumerate() {
            if !self.busy.has(hash) {
                if depth < kept
                    && line.abandon_if_decided(depth, |hash, key| self.table.get(hash, key))
                {
                    break;
                }
                self.busy.add(hash);
            }
        }
    }
}
