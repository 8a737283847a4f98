//! What play that never leaves a component can do.

use super::floors::{Floors, Side, TOLL};
use super::model::{Part, Results};
use crate::engine::Error;
use crate::game::{FIXED_LIMIT, Fixed};
use crate::limits::Budget;

/// In naming a fault, moves whose floors are this close count as equal.
const TIE: u128 = 1 << 32;

/// The most, up to 0, that a side can be sure of by stalling until a move gives that much.
#[derive(Clone, Copy)]
pub(super) struct Hold<'a> {
    pub(super) floor: Fixed,
    pub(super) support: Support<'a>,
}

/// What a hold is equal to.
#[derive(Clone, Copy)]
pub(super) enum Support<'a> {
    Zero,
    Move(Results<'a>),
    Place(usize),
}

/// The hold of each place. They all fall from 0, as each is found to allow a way out that is worse.
pub(super) fn holds<'a>(
    part: &Part<'a>,
    floors: &[Floors],
    budget: &mut Budget<'_>,
) -> Result<Vec<Hold<'a>>, Error> {
    let (count, zero) = (
        2 * part.members.len(),
        Hold {
            floor: 0,
            support: Support::Zero,
        },
    );
    budget
        .room
        .hold_bytes(0, part.beside + count * size_of::<Hold<'_>>())?;
    let (mut holds, mut has_fallen) = (vec![zero; count], true);
    while std::mem::take(&mut has_fallen) {
        for place in (0..count).chain((0..count).rev()) {
            budget.spend()?;
            let side = Side::BOTH[place % 2];
            let moves = part.moves(part.state(place), side).map(|results| {
                let support = Support::Move(results);
                let onward = results.iter().map(|(label, target)| {
                    match part.place(target, side.after(label.link.again)) {
                        Some(to) if label.link.gain == 0 => Hold {
                            floor: holds[to].floor,
                            support: Support::Place(to),
                        },
                        _ => Hold {
                            floor: -FIXED_LIMIT,
                            support,
                        },
                    }
                });
                let taken = Hold {
                    floor: results.floors(floors, TOLL).of(side),
                    support,
                };
                (onward
                    .min_by_key(|hold| hold.floor)
                    .filter(|hold| hold.floor > taken.floor))
                .unwrap_or(taken)
            });
            let best = moves.max_by_key(|hold| side.signed(hold.floor));
            if let Some(best) = best.filter(|best| best.floor < holds[place].floor) {
                (holds[place], has_fallen) = (best, true);
            }
        }
    }
    Ok(holds)
}

/// A state with a best move that scores, and after which best moves need never leave.
pub(super) fn endless_scoring(
    part: &Part<'_>,
    floors: &[Floors],
    budget: &mut Budget<'_>,
) -> Result<Option<usize>, Error> {
    let count = part.members.len();
    let (mut can_stay, mut has_changed, mut found) = (vec![true; count], true, None);
    while std::mem::take(&mut has_changed) {
        found = None;
        for index in (0..count).chain((0..count).rev()) {
            budget.spend()?;
            let state = part.members[index] as usize;
            let best = part.model.floors(state, floors, TOLL);
            let stays = |results: &Results<'_>| {
                let own = results.floors(floors, TOLL);
                (Side::BOTH.iter()).any(|&side| own.of(side).abs_diff(best.of(side)) < TIE)
                    && (results.iter()).all(|(_, to)| part.index(to).is_some_and(|it| can_stay[it]))
            };
            let staying = part
                .model
                .moves(state)
                .filter(stays)
                .flat_map(Results::iter);
            let scores = staying.map(|(label, _)| label.link.gain != 0).max();
            if scores == Some(true) {
                found = Some(state.min(found.unwrap_or(state)));
            }
            has_changed |=
                std::mem::replace(&mut can_stay[index], scores.is_some()) != scores.is_some();
        }
    }
    Ok(found)
}
