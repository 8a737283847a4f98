//! Sharing the time between negamax and the proof-number search.
//!
//! Neither is the faster on every game, so they take turns, and each finds in the table what the other has proved. The one
//! that has decided a state nearer to the root is likelier to finish first, so each move nearer doubles its share.
//! Negamax goes first, and its first turn is of the longest, as the other has decided nothing.

use std::hash::Hash;

use super::ordering::Learner;
use super::proof_number_search::{Dfpn, Surroundings};
use super::worker::{Ending, Learning, Stint, Turn, Worker};
use crate::engine::Error;
use crate::engine::measure::Measure;
use crate::engine::tuning::{LAST_RESTART, MOST_DOUBLINGS, MOST_NUMBERS_BYTES, PROOF_NUMBER_TURN};
use crate::game::Game;
use crate::limits::{Budget, FirstMoves, Share};

impl<G: Game<Move: Hash>> Learning<G> {
    pub(super) fn new() -> Self {
        Self {
            new_learner: Learner::new,
            take_turn,
        }
    }
}

/// Searches to the end of the stint, or of the turn. A turn ends only at a pause, so a stop changes nothing that follows.
fn take_turn<G: Game<Move: Hash>>(
    worker: &mut Worker<G>,
    stint: Stint<'_, G>,
    budget: &mut Budget<'_>,
) -> Ending {
    match worker.turn {
        Turn::Negamax { began } => turn_of_negamax(worker, began, stint, budget),
        Turn::ProofNumbers { began } => turn_of_proof_numbers(worker, began, stint, budget),
        Turn::NegamaxAlone => worker.run_negamax(stint, budget),
    }
}

fn turn_of_negamax<G: Game<Move: Hash>>(
    worker: &mut Worker<G>,
    began: u64,
    mut stint: Stint<'_, G>,
    budget: &mut Budget<'_>,
) -> Ending {
    let end = |worker: &Worker<G>| {
        began + negamax_turn(worker.line.nearest_proof, worker.work.nearest_proof)
    };
    if worker.line.nodes == began && worker.dfpn.is_some() {
        let look_up = |hash, key: &G::Key| stint.table.get(hash, key);
        worker.line.abandon_what_is_decided(look_up);
    }
    let pause = end(worker).min(worker.next_restart);
    stint.nodes = stint.nodes.min(pause.saturating_sub(worker.line.nodes));
    if let Some(bound) = worker.run_negamax(stint, budget)? {
        return Ok(Some(bound));
    }
    if worker.line.nodes >= worker.next_restart {
        restart_negamax(worker);
    }
    if worker.line.nodes < end(worker) {
        return Ok(None);
    } else if !is_learning_a_value(worker) {
        worker.turn = Turn::Negamax {
            began: worker.line.nodes,
        };
    } else {
        let bytes = Share::PROOF_NUMBERS.of(budget.room.bytes());
        let dfpn = worker.dfpn.get_or_insert_with(|| Box::new(Dfpn::new()));
        dfpn.return_to_the_root();
        dfpn.grow_within(bytes.min(MOST_NUMBERS_BYTES));
        worker.turn = Turn::ProofNumbers {
            began: worker.work.nodes,
        };
    }
    Ok(None)
}

/// A verdict has a schedule of its own. And a game's own order, where it is seen to be right, is better than any that is learned.
fn is_learning_a_value<G: Game>(worker: &Worker<G>) -> bool {
    worker.line.measure == Measure::Points && !worker.line.keeps_the_games_order()
}

/// The nodes in a turn of negamax, given the least depth at which each search has decided a state.
fn negamax_turn(its_own: usize, the_others: usize) -> u64 {
    let doublings = its_own.abs_diff(the_others).min(MOST_DOUBLINGS);
    match its_own < the_others {
        true => PROOF_NUMBER_TURN << doublings,
        false => PROOF_NUMBER_TURN >> doublings,
    }
}

/// Negamax puts its first moves in order before it has learned anything. So while it is young, it begins again each time
/// that its nodes have doubled, unless their replies told those moves apart, which is the better guide.
fn restart_negamax<G: Game>(worker: &mut Worker<G>) {
    if is_learning_a_value(worker) && worker.line.began_blindly() {
        worker.line.return_to_the_root();
    }
    worker.next_restart = match 2 * worker.line.nodes {
        doubled @ ..=LAST_RESTART => doubled,
        _ => u64::MAX,
    };
}

fn turn_of_proof_numbers<G: Game<Move: Hash>>(
    worker: &mut Worker<G>,
    began: u64,
    stint: Stint<'_, G>,
    budget: &mut Budget<'_>,
) -> Ending {
    let dfpn = worker.dfpn.as_mut().expect("it was made as its turn began");
    let (root, end) = (worker.line.root(), began + PROOF_NUMBER_TURN);
    let pause = end.min(worker.work.nodes + stint.nodes);
    let bytes = Share::PROOF_NUMBERS.of(budget.room.bytes());
    let room = budget.room.share(bytes, Dfpn::<G>::ITEM_BYTES);
    let ending = budget.in_room(room, |budget| {
        let mut around = Surroundings {
            game: stint.game,
            table: stint.table,
            witness: stint.witness,
            work: &mut worker.work,
            budget,
        };
        dfpn.search(&root.state, root.threshold, pause, &mut around)
    });
    worker.furthest = FirstMoves::furthest(worker.furthest, dfpn.first_moves());
    match ending {
        Ok(Some(_)) => worker.line.cut_to(0),
        Ok(None) if worker.work.nodes >= end => {
            worker.turn = Turn::Negamax {
                began: worker.line.nodes,
            };
        }
        Ok(None) | Err(Error::Stopped { .. }) => {}
        // It has strayed to a fault, such as a cycle. If that matters, negamax will meet it too.
        Err(_) => {
            worker.dfpn = None;
            worker.turn = Turn::NegamaxAlone;
            return Ok(None);
        }
    }
    ending
}
