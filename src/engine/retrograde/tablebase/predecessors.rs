//! The backward pass for a game that lists its predecessors, so that no move is kept.
//!
//! A *survey* plays every move once, to find the finished games and the moves that leave the table. What
//! it finds waits on an agenda. The *front* is the states that are decided at one length. A predecessor that
//! moves to one of them and wins is decided at once. One that loses by that move has its other moves
//! looked at, once its count of [open moves](OpenMoves) has run out.

use super::open_moves::OpenMoves;
use super::pass::{Interruption, Worker};
use super::verify::sample;
use crate::engine::move_lists::MoveList;
use crate::engine::retrograde::agenda::Agenda;
use crate::engine::retrograde::entry::{Entry, UNSOLVED};
use crate::engine::{Error, IndexFault, Indexed};
use crate::game::{Ranked, Step, Verdict};
use crate::limits::Budget;

/// Whether the game lists predecessors, as far as a sample shows. If it does, they must agree with
/// the moves there.
pub(super) fn are_listed<G: Indexed>(
    game: &G,
    count: usize,
    budget: &mut Budget<'_>,
) -> Result<bool, Error> {
    let (mut earlier, mut moves) = (MoveList::new(), MoveList::new());
    let states = || sample(count).filter_map(|index| Some((index, game.state(index)?)));
    let mut is_hooked = false;
    for (_, state) in states() {
        budget.tick()?;
        is_hooked |= !(earlier.fill(|out| game.predecessors(&state, out), budget)?).is_empty();
    }
    let numbered = |state: &G::State| {
        let index = game.index(state).filter(|&index| index < count as u64)?;
        Some((index, game.state(index)?))
    };
    let is_step =
        |step: &Step<_>, link, index| step.link == link && game.index(&step.next) == Some(index);
    for (index, state) in states().take_while(|_| is_hooked) {
        for ranked in moves.list(game, &state, 0, budget)? {
            budget.tick()?;
            let (Step { next, link }, from) = (game.play(&state, &ranked.mv), index);
            Verdict::allows(link)?;
            let Some(to) = game.index(&next) else {
                continue;
            };
            let (_, next) = numbered(&next).ok_or(IndexFault::NoSuchState { from, to })?;
            let steps = earlier.fill(|out| game.predecessors(&next, out), budget)?;
            if !steps.iter().any(|it| is_step(&it.mv, link, from)) {
                return Err(IndexFault::Predecessors { from, to }.into());
            }
        }
        for Ranked { mv: step, .. } in earlier.fill(|out| game.predecessors(&state, out), budget)? {
            let Some((from, before)) = numbered(&step.next) else {
                continue;
            };
            let moves = moves.list(game, &before, 0, budget)?;
            let mut steps = moves.iter().map(|ranked| game.play(&before, &ranked.mv));
            if !moves.is_empty() && !steps.any(|it| is_step(&it, step.link, index)) {
                return Err(IndexFault::Predecessors { from, to: index }.into());
            }
        }
    }
    Ok(is_hooked)
}

/// Plays the moves of this worker's share of the states. It finds those whose moves all leave, and the wins
/// by a move that leaves, which are not written yet.
pub(super) fn survey<G: Indexed>(
    worker: &mut Worker<'_, G>,
    open_moves: &OpenMoves,
    found: &mut Agenda,
) -> Result<(), Interruption> {
    while let Some(index) = worker.next_unsolved()? {
        let Some(state) = worker.state(index)? else {
            continue;
        };
        match worker.play_moves(&state, index)? {
            Some(verdict) if worker.children.is_empty() => {
                worker.write(index, verdict)?;
                found.add(index, verdict);
            }
            Some(verdict @ (Verdict::Win(_) | Verdict::Draw)) => {
                open_moves.keep_open(index);
                found.add(index, verdict);
            }
            _ => open_moves.count(index, &worker.children),
        }
        worker.room.hold_bytes(found.states(), found.bytes())?;
    }
    Ok(())
}

/// Passes on the verdicts of this worker's share of `front`, and adds what that decides to `found`.
pub(super) fn step_back<G: Indexed>(
    worker: &mut Worker<'_, G>,
    front: &[u32],
    open_moves: &OpenMoves,
    found: &mut Agenda,
) -> Result<(), Interruption> {
    let (game, cells, mut earlier) = (worker.game, worker.cells, MoveList::new());
    let (mut moves, mut indexes) = (MoveList::new(), Vec::new());
    while let Some(chunk) = worker.next_chunk()? {
        for &index in &front[chunk] {
            let verdict = cells.entry::<Verdict>(index.into());
            let Some((verdict, state)) = verdict.zip(game.state(index.into())) else {
                continue;
            };
            let earlier = earlier.fill(|out| game.predecessors(&state, out), &mut worker.budget)?;
            worker.budget.prepay(earlier.len(), &mut 0)?;
            // In a loop of their own, the waits for memory overlap.
            indexes.clear();
            let index_of = |it: &Ranked<Step<_>>| game.index(&it.mv.next).unwrap_or(u64::MAX);
            indexes.extend(earlier.iter().map(index_of));
            for (Ranked { mv: step, .. }, &from) in earlier.iter().zip(&indexes) {
                if from >= cells.len() as u64 || cells.get(from as usize) != UNSOLVED {
                    continue;
                }
                let verdict = match verdict.through(step.link)? {
                    Verdict::Loss(length) if open_moves.close_one(from as usize) => {
                        loss(worker, &step.next, length, &mut moves)?
                    }
                    Verdict::Loss(_) => None,
                    win => Some(win),
                };
                if let Some(verdict) = verdict {
                    worker.write(from as u32, verdict)?;
                    found.add(from as u32, verdict);
                }
            }
            worker.room.hold_bytes(found.states(), found.bytes())?;
        }
    }
    Ok(())
}

/// The loss of a state, if each move that stays in the table loses within `length`, and each other loses.
#[inline]
fn loss<G: Indexed>(
    worker: &mut Worker<'_, G>,
    state: &G::State,
    length: u32,
    moves: &mut MoveList<G::Move>,
) -> Result<Option<Verdict>, Error> {
    let (game, mut slowest) = (worker.game, length);
    for ranked in moves.list(game, state, 0, &mut worker.budget)? {
        let Step { next, link } = game.play(state, &ranked.mv);
        let (known, most) = match game.index(&next) {
            Some(to) => (worker.cells.entry(to), length),
            None => (Verdict::outside(game, &next)?, u32::MAX),
        };
        match known.map(|verdict| verdict.through(link)).transpose()? {
            Some(Verdict::Loss(loss)) if loss <= most => slowest = slowest.max(loss),
            _ => return Ok(None),
        }
    }
    Ok(Some(Verdict::Loss(slowest)))
}
