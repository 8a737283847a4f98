//! Listing the moves of a table, for the backward pass that an [`Analysis`](crate::Analysis) has too.
//!
//! Of the moves that leave the table only a state's best is kept. It leads to a *stand-in*: a state
//! with no cell, numbered after the table's own, which is given its verdict.

use std::collections::HashMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::fast::FixedState;

use super::pass::{Interruption, Worker};
use crate::engine::Indexed;
use crate::engine::graph::MAX_STATES;
use crate::engine::retrograde::backward::{Backward, pack};
use crate::game::Verdict;

/// Plays the moves of this worker's indexes, solved or not. The threads share `next_stand_in`.
pub(super) fn list<G: Indexed>(
    worker: &mut Worker<'_, G>,
    next_stand_in: &AtomicUsize,
) -> Result<Backward, Interruption> {
    let mut share = Share {
        backward: Backward::default(),
        stand_ins: HashMap::default(),
        next_stand_in,
    };
    let mut moves = Vec::new();
    while let Some(chunk) = worker.next_chunk()? {
        for index in chunk.start as u32..chunk.end as u32 {
            let Some(state) = worker.state(index)? else {
                continue;
            };
            moves.clear();
            match worker.play_moves(&state, index)? {
                Some(ended @ (Verdict::Win(0) | Verdict::Loss(0))) => {
                    worker.write(index, ended)?;
                    continue;
                }
                Some(Verdict::Draw) if worker.children.is_empty() => continue,
                Some(Verdict::Win(length)) => moves.push(share.exit_to(Verdict::Win(length - 1))?),
                Some(Verdict::Loss(length)) => {
                    moves.push(share.exit_to(Verdict::Loss(length - 1))?)
                }
                // A way to draw is as good as a move that changes nothing.
                Some(Verdict::Draw) => moves.push(pack(index, true)),
                None => {}
            }
            moves.extend((worker.children.iter()).map(|child| pack(child.index, child.link.again)));
            (share.backward).add(index, moves.iter().copied(), &worker.room)?;
        }
        let (moves, bytes) = (share.backward.held.moves, share.backward.bytes());
        (worker.room.hold_bytes(moves, bytes)).map_err(|_| Interruption::Crowded)?;
    }
    Ok(share.backward)
}

/// One thread's moves.
struct Share<'a> {
    backward: Backward,
    stand_ins: HashMap<Verdict, u32, FixedState>,
    next_stand_in: &'a AtomicUsize,
}

impl Share<'_> {
    /// A move that keeps the turn, to a stand-in with this verdict.
    fn exit_to(&mut self, verdict: Verdict) -> Result<u32, Interruption> {
        if let Some(&stand_in) = self.stand_ins.get(&verdict) {
            return Ok(pack(stand_in, true));
        }
        let stand_in = self.next_stand_in.fetch_add(1, Relaxed);
        if stand_in >= MAX_STATES {
            return Err(Interruption::Crowded);
        }
        self.stand_ins.insert(verdict, stand_in as u32);
        self.backward.give(stand_in as u32, verdict);
        Ok(pack(stand_in as u32, true))
    }
}
