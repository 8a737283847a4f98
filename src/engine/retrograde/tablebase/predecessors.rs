//! The backward pass for a game that lists its predecessors, so that no move is kept.
//!
//! The *front* is the states that are decided at one length. A predecessor that moves to one of them
//! and wins is decided at once. One that loses by that move has its other moves looked at.

use super::pass::{Interruption, Worker};
use super::verify::sample;
use crate::engine::move_lists::MoveList;
use crate::engine::retrograde::entry::{Entry, UNSOLVED};
use crate::engine::{Error, IndexFault, Indexed};
use crate::game::{Ranked, Step, Verdict, is_over};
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
            let (to, next) = numbered(&next).ok_or(IndexFault::LeavesTable { from })?;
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

/// Scores this worker's share of the finished games, and adds those that are decided to `front`.
pub(super) fn find_ends<G: Indexed>(
    worker: &mut Worker<'_, G>,
    front: &mut Vec<u32>,
) -> Result<(), Interruption> {
    while let Some(index) = worker.next_unsolved()? {
        if let Some(state) = worker.state(index)?.filter(|it| is_over(worker.game, it)) {
            let verdict = Verdict::ended(worker.game.final_score(&state));
            worker.write(index, verdict)?;
            worker.room.hold(front.len())?;
            front.extend((verdict != Verdict::Draw).then_some(index));
        }
    }
    Ok(())
}

/// Passes on the verdicts of this worker's share of `front`, and adds what that decides to `next`.
pub(super) fn step_back<G: Indexed>(
    worker: &mut Worker<'_, G>,
    front: &[u32],
    next: &mut Vec<u32>,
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
                let verdict = verdict.through(step.link)?;
                if let Verdict::Loss(length) = verdict {
                    let loses_by_then = |ranked: &Ranked<G::Move>| {
                        let Step { next, link } = game.play(&step.next, &ranked.mv);
                        let known = game.index(&next).and_then(|to| cells.entry::<Verdict>(to));
                        matches!(known.map(|it| it.before(link.again)), Some(Verdict::Loss(loss)) if loss <= length)
                    };
                    let others = moves.list(game, &step.next, 0, &mut worker.budget)?;
                    if !others.iter().all(loses_by_then) {
                        continue;
                    }
                }
                worker.write(from as u32, verdict)?;
                next.push(from as u32);
            }
            worker.room.hold(front.len() + next.len())?;
        }
    }
    Ok(())
}
