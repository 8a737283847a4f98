//! Sharing the time between negamax and the proof-number search.
//!
//! Neither is the faster on every game, so they take turns, and each finds in the table what the other has proved. The one
//! that has decided a state nearer to the root is likelier to finish first, so each move nearer doubles its share.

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

/// Searches to the end of the stint, or of the turn.
fn take_turn<G: Game<Move: Hash>>(
    worker: &mut Worker<G>,
    stint: Stint<'_, G>,
    budget: &mut Budget<'_>,
) -> Ending {
    // A game's own order, where it is seen to be right, is better than any that is learned.
    if worker.line.measure != Measure::Points || worker.line.keeps_the_games_order() {
        return worker.run_negamax(stint, budget);
    }
    match worker.turn {
        Turn::Negamax { began } => {
            let end = began + negamax_turn(worker.line.nearest_proof, worker.work.nearest_proof);
            if worker.line.nodes < end {
                let nodes = stint.nodes.min(end - worker.line.nodes);
                return run_with_restarts(worker, Stint { nodes, ..stint }, budget);
            }
            let table_bytes = Share::PROOF_NUMBERS
                .of(budget.room.bytes())
                .min(MOST_NUMBERS_BYTES);
            let dfpn = worker.dfpn.get_or_insert_with(|| Box::new(Dfpn::new()));
            dfpn.return_to_the_root(table_bytes);
            worker.turn = Turn::ProofNumbers {
                began: worker.work.nodes,
            };
        }
        Turn::ProofNumbers { began } => {
            let end = began + PROOF_NUMBER_TURN;
            if worker.work.nodes < end {
                let nodes = stint.nodes.min(end - worker.work.nodes);
                return run_dfpn(worker, Stint { nodes, ..stint }, budget);
            }
            let look_up = |hash, key: &G::Key| stint.table.get(hash, key);
            (0..worker.line.len()).find(|&depth| worker.line.abandon_if_decided(depth, look_up));
            worker.turn = Turn::Negamax {
                began: worker.line.nodes,
            };
        }
        Turn::NegamaxAlone => return worker.run_negamax(stint, budget),
    }
    Ok(None)
}

/// Negamax puts its first moves in order before it has learned anything. So while it is young, it begins again each time
/// that its nodes have doubled, unless it has got as far as to settle a reply to a first move.
fn run_with_restarts<G: Game>(
    worker: &mut Worker<G>,
    mut stint: Stint<'_, G>,
    budget: &mut Budget<'_>,
) -> Ending {
    if worker.next_restart <= LAST_RESTART {
        if worker.line.nodes >= worker.next_restart {
            if worker.line.nearest_proof > 2 {
                worker.line.return_to_the_root();
            }
            worker.next_restart = 2 * worker.line.nodes;
        }
        stint.nodes = stint.nodes.min(worker.next_restart - worker.line.nodes);
    }
    worker.run_negamax(stint, budget)
}

/// The nodes in a turn of negamax, given the least depth at which each search has decided a state.
fn negamax_turn(its_own: usize, the_others: usize) -> u64 {
    let doublings = its_own.abs_diff(the_others).min(MOST_DOUBLINGS);
    match its_own < the_others {
        true => PROOF_NUMBER_TURN << doublings,
        false => PROOF_NUMBER_TURN >> doublings,
    }
}

fn run_dfpn<G: Game<Move: Hash>>(
    worker: &mut Worker<G>,
    stint: Stint<'_, G>,
    budget: &mut Budget<'_>,
) -> Ending {
    let dfpn = worker.dfpn.get_or_insert_with(|| Box::new(Dfpn::new()));
    let (root, pause) = (worker.line.root(), worker.work.nodes + stint.nodes);
    let room = (budget.room).share(
        Share::PROOF_NUMBERS.of(budget.room.bytes()),
        Dfpn::<G>::ITEM_BYTES,
    );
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
