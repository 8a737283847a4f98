//! What play that never leaves a component can do.

use super::floors::{Floors, TOLL};
use super::model::{Part, Results};
use crate::engine::Error;
use crate::game::{FIXED_LIMIT, Fixed, Side};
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

impl<'a> Hold<'a> {
    fn new(floor: Fixed, support: Support<'a>) -> Self {
        Self { floor, support }
    }
}

/// The hold of each place. They all fall from 0, as each is found to allow a way out that is worse.
pub(super) fn holds<'a>(
    part: &Part<'a>,
    floors: &[Floors],
    budget: &mut Budget<'_>,
) -> Result<Vec<Hold<'a>>, Error> {
    let count = 2 * part.members.len();
    (budget.room).hold_bytes(0, part.beside + count * size_of::<Hold<'_>>())?;
    let mut holds = vec![Hold::new(0, Support::Zero); count];
    sweep_until_still(count, budget, |place| {
        let side = Side::BOTH[place % 2];
        let holding = |to: usize| Hold::new(holds[to].floor, Support::Place(to));
        let by_move = |results: Results<'a>| {
            let floor = results.floors(floors, TOLL).of(side);
            let taken = Hold::new(floor, Support::Move(results));
            let onward = results.iter().map(|result| match part.after(side, result) {
                Some(to) if result.0.link.gain == 0 => holding(to),
                _ => Hold::new(-FIXED_LIMIT, taken.support),
            });
            let worst = onward.min_by_key(|hold| hold.floor);
            worst.filter(|it| it.floor > taken.floor).unwrap_or(taken)
        };
        let moves = part.moves(part.state(place), side).map(by_move);
        let best = moves.max_by_key(|hold| side.signed(hold.floor));
        let lower = best.filter(|best| best.floor < holds[place].floor);
        lower.map(|lower| holds[place] = lower).is_some()
    })?;
    Ok(holds)
}

/// Goes to and fro over so many places, until `changes` says no to them all.
fn sweep_until_still(
    count: usize,
    budget: &mut Budget<'_>,
    mut changes: impl FnMut(usize) -> bool,
) -> Result<(), Error> {
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for place in (0..count).chain((0..count).rev()) {
            budget.spend()?;
            has_changed |= changes(place);
        }
    }
    Ok(())
}

/// For each place, whether play can go on for ever from it, by moves that `allows` at their places.
pub(super) fn endless(
    part: &Part<'_>,
    allows: &dyn Fn(usize, Results<'_>) -> bool,
    budget: &mut Budget<'_>,
) -> Result<Vec<bool>, Error> {
    let mut is_endless = vec![true; 2 * part.members.len()];
    sweep_until_still(is_endless.len(), budget, |place| {
        let ends =
            is_endless[place] && !staying(part, place, &is_endless).any(|it| allows(place, it));
        is_endless[place] &= !ends;
        ends
    })?;
    Ok(is_endless)
}

/// The moves from a place whose results are all among these.
fn staying<'a>(part: &Part<'a>, place: usize, among: &[bool]) -> impl Iterator<Item = Results<'a>> {
    let side = Side::BOTH[place % 2];
    let stays = move |result| part.after(side, result).is_some_and(|it| among[it]);
    (part.moves(part.state(place), side)).filter(move |it| it.iter().all(stays))
}

/// The first state with a best move that scores, and after which best moves need never leave.
pub(super) fn endless_scoring(
    part: &Part<'_>,
    floors: &[Floors],
    budget: &mut Budget<'_>,
) -> Result<Option<usize>, Error> {
    let borne_out = |state| part.model.floors(state, floors, TOLL);
    let best = Vec::from_iter(part.states().flat_map(borne_out));
    let is_best = |place: usize, results: Results<'_>| {
        let own = results.floors(floors, TOLL);
        (Side::BOTH.iter()).any(|&side| own.of(side).abs_diff(best[place / 2].of(side)) < TIE)
    };
    let is_endless = endless(part, &is_best, budget)?;
    let scores = |&place: &usize| {
        staying(part, place, &is_endless).any(|it| it.scores() && is_best(place, it))
    };
    let scoring = (0..is_endless.len()).filter(scores);
    Ok(scoring.map(|place| part.state(place)).min())
}
