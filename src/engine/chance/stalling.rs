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
    let count = 2 * part.members.len();
    let zero = Hold {
        floor: 0,
        support: Support::Zero,
    };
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

/// For each place, whether play can go on for ever from it, by moves that `allows` at their places.
pub(super) fn endless(
    part: &Part<'_>,
    allows: &dyn Fn(usize, Results<'_>) -> bool,
    budget: &mut Budget<'_>,
) -> Result<Vec<bool>, Error> {
    let count = 2 * part.members.len();
    let (mut is_endless, mut has_changed) = (vec![true; count], true);
    while std::mem::take(&mut has_changed) {
        for place in (0..count).chain((0..count).rev()) {
            budget.spend()?;
            if is_endless[place] && !staying(part, place, &is_endless).any(|it| allows(place, it)) {
                (is_endless[place], has_changed) = (false, true);
            }
        }
    }
    Ok(is_endless)
}

/// The moves from a place whose results are all among these.
fn staying<'a>(part: &Part<'a>, place: usize, among: &[bool]) -> impl Iterator<Item = Results<'a>> {
    let side = Side::BOTH[place % 2];
    part.moves(part.state(place), side).filter(move |results| {
        let mut places = results
            .iter()
            .map(|(label, to)| part.place(to, side.after(label.link.again)));
        places.all(|place| place.is_some_and(|it| among[it]))
    })
}

/// The first state with a best move that scores, and after which best moves need never leave.
pub(super) fn endless_scoring(
    part: &Part<'_>,
    floors: &[Floors],
    budget: &mut Budget<'_>,
) -> Result<Option<usize>, Error> {
    let best = Vec::from_iter(part.states().map(|it| part.model.floors(it, floors, TOLL)));
    let is_best = |place: usize, results: Results<'_>| {
        let own = results.floors(floors, TOLL);
        (Side::BOTH.iter()).any(|&side| own.of(side).abs_diff(best[place / 2].of(side)) < TIE)
    };
    let is_endless = endless(part, &is_best, budget)?;
    let scores = |&place: &usize| {
        staying(part, place, &is_endless).any(|it| it.scores() && is_best(place, it))
    };
    Ok((0..is_endless.len())
        .filter(scores)
        .map(|it| part.state(it))
        .min())
}
