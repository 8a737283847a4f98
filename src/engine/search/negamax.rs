//! Alpha-beta negamax with a window of no width, on its own stack.
//!
//! **The window.** A *test* asks whether a state's value reaches a threshold. Its answer is a
//! bound: one at or above the threshold is a lower bound on the value, and one below it is an upper
//! bound. A state is worth its best move, so its test passes at the first move that reaches the
//! threshold, and fails once all have fallen short. Each move is in turn a test of the state that
//! it leads to.
//!
//! The [`Line`] is the stack that recursion would have used: a frame for each state from the root
//! to the one at hand. A move counts as tried only once its bound is in, so wherever a limit, an
//! error or a panic in the game ends a search, the line is fit to go on.

use super::frame::Child;
use super::line::Line;
use super::lookups::Lookups;
use crate::engine::Error;
use crate::engine::hashing::hash;
use crate::game::{Game, Score};
use crate::limits::Budget;

/// Goes on with the test at the root of `line`, and returns its bound. `None` is a pause, which the
/// line may ask for. The line's measure says what a value is: points, or the distance to mate.
#[inline(never)]
pub(super) fn negamax<G: Game>(
    game: &G,
    line: &mut Line<G>,
    lookups: &mut Lookups<'_, G>,
    budget: &mut Budget<'_>,
) -> Result<Option<Score>, Error> {
    loop {
        match play_and_probe(game, line, lookups, budget)? {
            // Another thread is searching this child, so come back to it after the others.
            Some(child) if lookups.is_busy(child.hash) && line.put_off(&child) => {}

            // Descend: the child's test must be searched, so it becomes the state at hand.
            Some(child) => {
                line.descend(child, budget)?;
                // A large table is looked at late, and may then decide a state of the line.
                if lookups.catch_up(line) {
                    continue;
                }
                if line.is_due_to_pause() {
                    return Ok(None);
                }
                line.list_moves(game, budget)?;
            }

            // A move that was put off gets its turn.
            None if line.take_up_put_off() => {}

            // Ascend: the state at hand is decided. Its parent and the table get its bound.
            None => {
                let decided = line.ascend()?;
                let bound = decided.bound;
                budget.worked(lookups.record(decided, line.len()));
                if line.is_empty() {
                    return Ok(Some(bound));
                }
            }
        }
    }
}

/// Tries the moves of the state at hand, for as long as their tests need no search. Returns the
/// first child that does need one, or `None` once a move reaches the threshold or none is left.
#[inline(always)]
fn play_and_probe<G: Game>(
    game: &G,
    line: &mut Line<G>,
    lookups: &mut Lookups<'_, G>,
    budget: &mut Budget<'_>,
) -> Result<Option<Child<G>>, Error> {
    let measure = line.measure;
    // This lists the moves if that has not been done, and has any learner put them in order.
    let probe = |state: &G::State, threshold| {
        let key = game.key(state);
        lookups.probe(state, hash(&key), &key, threshold)
    };
    let Some(at_hand) = line.untried_moves(game, probe, budget)? else {
        return Ok(None);
    };
    let frame = at_hand.frame;
    for ranked in at_hand.moves {
        budget.spend()?;

        // Play. Where the turn passes, the threshold is turned round to the other side's view.
        let step = game.play(&frame.state, &ranked.mv);
        let threshold = measure.threshold(step.link, frame.threshold)?;

        // Probe: ask the game's own bounds, and then the table.
        let bound = match measure.at_sight(game, &step.next, threshold) {
            Some(bound) => bound,
            None => {
                let key = game.key(&step.next);
                let hash = hash(&key);
                match lookups.probe(&step.next, hash, &key, threshold) {
                    Some(bound) => bound,
                    None => {
                        return Ok(Some(Child {
                            step,
                            threshold,
                            key,
                            hash,
                        }));
                    }
                }
            }
        };

        // The bound is turned back to the mover's view, as it is on ascending.
        frame.count_move(measure.worth(step.link, bound)?);
        *at_hand.nodes += 1;
        if frame.has_passed() {
            break;
        }
    }
    Ok(None)
}
