//! Whether best play may reach a state that has no value, and if so why it has none.

use std::collections::HashSet;

use super::floors::Label;
use super::model::{Model, Results};
use super::narrowing::Narrowing;
use super::values::Values;
use crate::engine::graph::filled;
use crate::engine::{ChanceCause, Error};
use crate::game::{Fixed, POINT, Side};
use crate::limits::Budget;

/// Moves whose floors are this close count as equal.
const TIE: u128 = 1 << 32;

/// Smaller scores take billions of moves to overflow.
const HUGE: u64 = 1 << 29;

/// The fault, if best play from the first so many states may reach one. It is that of the state nearest the end of the
/// game, as the others may only have it from there.
pub(super) fn fault(
    game: &Narrowing<'_>,
    values: &Values,
    starts: usize,
    budget: &mut Budget<'_>,
) -> Result<Option<Error>, Error> {
    if values.valued == values.len() {
        return Ok(None);
    }
    let is_reached = reached_by_best_play(game.model, values, starts, budget)?;
    for states in game.components.iter() {
        budget.ticks(states.len())?;
        let states = states.iter().map(|&state| state as usize);
        let suspects = states.filter(|&state| is_reached[state] && !values.has_value(state));
        let suspects = Vec::from_iter(suspects);
        let Some(&first) = suspects.iter().min() else {
            continue;
        };
        let overflowing = suspects
            .iter()
            .filter(|&&state| overflows(game.model, values, state));
        let (state, cause) = if let Some(&state) = overflowing.min() {
            (state, ChanceCause::Overflow)
        } else if let Some(state) = endless_scoring(game.model, values, &suspects, budget)? {
            (state, ChanceCause::EndlessScoring)
        } else {
            let interval = values.standing(first).floors.interval();
            (first, ChanceCause::TooWide { interval })
        };
        return Ok(Some(game.model.fault(state, cause)));
    }
    Ok(None)
}

/// Why some states have no value, if any do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gaps {
    /// Play can go on scoring for ever.
    OfTheRules,
    /// They could not be narrowed, though in another order they might have been.
    OfRounding,
}

pub(super) fn gaps(model: &Model, values: &Values, budget: &mut Budget<'_>) -> Result<Gaps, Error> {
    let states = (0..values.len()).filter(|_| values.valued < values.len());
    let suspects = Vec::from_iter(states.filter(|&state| !values.has_value(state)));
    Ok(match endless_scoring(model, values, &suspects, budget)? {
        Some(_) => Gaps::OfTheRules,
        None => Gaps::OfRounding,
    })
}

/// Whether a state lacks a floor because of the size of the numbers that it meets.
fn overflows(model: &Model, values: &Values, state: usize) -> bool {
    let is_huge = |(label, target): (Label, usize)| {
        let value = values.standing(target).floors.of(Side::Mover);
        label.link.gain.unsigned_abs() >= HUGE
            || values.has_value(target) && value.abs() >= Fixed::from(HUGE) * POINT
    };
    let mut results = model.moves(state).flat_map(Results::iter).peekable();
    !values.standing(state).floors.are_bounded()
        && (results.peek().is_none() || results.any(is_huge))
}

/// Where a state has no value, that is any move which may be the best.
fn reached_by_best_play(
    model: &Model,
    values: &Values,
    starts: usize,
    budget: &mut Budget<'_>,
) -> Result<Vec<bool>, Error> {
    let mut is_reached = filled(false, model.len(), &budget.room)?;
    let mut waiting = Vec::from_iter(0..starts);
    is_reached[..starts].fill(true);
    while let Some(state) = waiting.pop() {
        budget.ticks(model.targets.span(state).len() + 1)?;
        let best = values.best_move(state, model.moves(state).map(Results::iter));
        let lower = values.standing(state).floors.interval().lower;
        for (number, results) in model.moves(state).enumerate() {
            let may_be_best = || values.of_move(results.iter()).interval().upper > lower;
            if Some(number) == best || (!values.has_value(state) && may_be_best()) {
                let targets = results.iter().map(|(_, target)| target);
                waiting.extend(targets.filter(|&to| !std::mem::replace(&mut is_reached[to], true)));
            }
        }
    }
    Ok(is_reached)
}

/// The first of these states with a move that scores, and after which best play need never leave them.
fn endless_scoring(
    model: &Model,
    values: &Values,
    suspects: &[usize],
    budget: &mut Budget<'_>,
) -> Result<Option<usize>, Error> {
    let is_best = |state: usize, results: Results<'_>| {
        let (own, of_move) = (
            values.standing(state).floors,
            values.of_move(results.iter()),
        );
        let is_tied = |&side: &Side| own.of(side).abs_diff(of_move.of(side)) < TIE;
        !own.are_bounded() || Side::BOTH.iter().any(is_tied)
    };
    let stays = |results: Results<'_>, among: &HashSet<usize>| {
        results.iter().all(|(_, to)| among.contains(&to))
    };
    let mut order = suspects.to_vec();
    let mut endless = HashSet::from_iter(order.iter().copied());
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        budget.ticks(order.len())?;
        order.retain(|&state| {
            let is_endless = model
                .moves(state)
                .any(|results| stays(results, &endless) && is_best(state, results));
            has_changed |= !is_endless && endless.remove(&state);
            is_endless
        });
        order.reverse();
    }
    let scores = |&state: &usize| {
        let mut moves = model.moves(state);
        moves.any(|results| results.scores() && stays(results, &endless) && is_best(state, results))
    };
    Ok(order.into_iter().filter(scores).min())
}
