//! Counting lines of play, to test a game's move generator.

use crate::engine::Error;
use crate::engine::move_lists::{MoveStack, Selection, Span};
use crate::game::{Game, Ranked};
use crate::limits::{Budget, Limits, Meter, Task};

/// Counts the sequences of exactly `depth` legal moves from `start`.
///
/// Compare the counts with a published table or another program's to test `moves` and `play`.
///
/// ```
/// use perfect_play::boxes::{ThreeBoxes, Triple};
/// use perfect_play::{Limits, perft};
///
/// // Either 1 may be emptied, and refilled with one chocolate or two.
/// assert_eq!(perft(&ThreeBoxes, &Triple::new((1, 1, 3))?, 1, &Limits::new())?, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`Error::Stopped`] or [`Error::TooLarge`] at a limit.
pub fn perft<G: Game>(
    game: &G,
    start: &G::State,
    depth: u32,
    limits: &Limits,
) -> Result<u64, Error> {
    if depth == 0 {
        return Ok(1);
    }
    let meter = Meter::start(limits)?;
    let item_bytes = 2 * size_of::<(G::State, Ranked<G::Move>, Span)>();
    let mut budget = Budget::new(&meter).of(Task::Check, item_bytes);
    budget.check()?;
    let mut moves = MoveStack::new();
    let mut count = 0_u64;
    // Each state on the line, with its moves and how many of them have been tried.
    let span = moves.open(Selection::Legal, game, start, 1, &mut budget)?;
    let mut line = vec![(start.clone(), span, 0)];
    loop {
        let held = line.len();
        let Some((state, span, tried)) = line.last_mut() else {
            return Ok(count);
        };
        if held == depth as usize {
            count = count.checked_add(span.len.into()).ok_or(Error::Overflow)?;
            *tried = span.len;
        }
        if *tried == span.len {
            moves.close(*span);
            line.pop();
            continue;
        }
        moves.reopen(Selection::Legal, game, state, span, held, &mut budget)?;
        budget.spend()?;
        let mv = &moves.last(*span)[*tried as usize].mv;
        let next = game.play(state, mv).next;
        *tried += 1;
        budget.room.weigh(&next);
        budget.room.hold(2 * held + 1)?;
        let span = moves.open(Selection::Legal, game, &next, held + 1, &mut budget)?;
        line.push((next, span, 0));
    }
}
