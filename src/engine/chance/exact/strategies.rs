//! Strategy iteration in fractions. It ends only when neither player can do better, which is the proof.
//!
//! A player does better by a move that is worth more, or by *stalling*: staying for ever, by moves that are
//! worth as much, among states that are worth less than 0.

use std::cmp::Ordering;

use num_rational::BigRational;
use num_traits::Zero;

use super::Fraction;
use super::values::{values_of, worth};
use crate::engine::Error;
use crate::engine::chance::model::Results;
use crate::engine::chance::part::{NumberedMoves, Part, Solved};
use crate::engine::errors::FRACTION_STATES;
use crate::game::Side;
use crate::limits::Budget;

/// `None` if play that may be best goes on scoring for ever.
pub(in crate::engine::chance) fn fraction(
    solved: Solved<'_>,
    start: usize,
    budget: &mut Budget<'_>,
) -> Result<Option<Fraction>, Error> {
    let contenders = |state: usize, moves: &NumberedMoves| contenders(solved, state, moves);
    let part = Part::list(solved, start, &contenders, FRACTION_STATES, budget)?;
    if part.model.len() > FRACTION_STATES {
        return Err(Error::FractionTooLarge);
    }
    let mut choices = vec![0; part.model.len()];
    loop {
        let Some(mut values) = values_of(&part, &choices, budget)? else {
            return Ok(None);
        };
        let round = Round::new(&part, &values, budget)?;
        // The first player changes only once the second has a best reply.
        let has_changed = round.switch(Side::Other, &mut choices)
            || round.stall(Side::Other, &mut choices, budget)?
            || round.switch(Side::Mover, &mut choices)
            || round.stall(Side::Mover, &mut choices, budget)?;
        if !has_changed {
            return Ok(Some(Fraction(values.swap_remove(0))));
        }
    }
}

/// The best move by the intervals, and then each that may be better. A value that is exact needs none.
fn contenders(solved: Solved<'_>, state: usize, moves: &NumberedMoves) -> Vec<usize> {
    let own = solved.values.standing(state).floors.interval();
    let Some(best) = solved
        .values
        .best_of(state, moves)
        .filter(|_| own.lower < own.upper)
    else {
        return Vec::new();
    };
    let may_be_better = |&mv: &usize| {
        mv != best
            && solved
                .values
                .of_move(moves[mv].iter().copied())
                .interval()
                .upper
                > own.lower
    };
    [best]
        .into_iter()
        .chain((0..moves.len()).filter(may_be_better))
        .collect()
}

/// How each move stands against the values of two strategies.
struct Round<'a> {
    part: &'a Part<'a>,
    values: &'a [BigRational],
    /// For each node, whether each move is worth less to its mover than the node, as much or more.
    merits: Vec<Vec<Ordering>>,
    /// For each node, the move that is worth most, if that is more.
    better: Vec<Option<usize>>,
}

/// How one value compares with another, for a side.
fn compare(side: Side, one: &BigRational, other: &BigRational) -> Ordering {
    match side {
        Side::Mover => one.cmp(other),
        Side::Other => other.cmp(one),
    }
}

impl<'a> Round<'a> {
    fn new(
        part: &'a Part<'a>,
        values: &'a [BigRational],
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        let (mut merits, mut better) = (Vec::new(), Vec::new());
        for (node, value) in values.iter().enumerate() {
            let (side, moves) = (part.nodes.all()[node].side, part.model.moves(node));
            let worths = match moves.len() {
                1 => vec![value.clone()],
                _ => moves
                    .map(|results| worth(results, |to| Some(&values[to]), budget))
                    .collect::<Result<_, _>>()?,
            };
            merits.push(
                worths
                    .iter()
                    .map(|worth| compare(side, worth, value))
                    .collect(),
            );
            let best = (0..worths.len()).max_by(|&a, &b| compare(side, &worths[a], &worths[b]));
            better.push(best.filter(|&best| compare(side, &worths[best], value).is_gt()));
        }
        Ok(Self {
            part,
            values,
            merits,
            better,
        })
    }

    fn nodes_of(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.values.len()).filter(move |&node| self.part.nodes.all()[node].side == side)
    }

    /// A side takes each move that is worth more. Returns whether there was any.
    fn switch(&self, side: Side, choices: &mut [usize]) -> bool {
        let mut has_changed = false;
        for node in self.nodes_of(side) {
            if let Some(better) = self.better[node] {
                choices[node] = better;
                has_changed = true;
            }
        }
        has_changed
    }

    /// A side stalls wherever it gains by that. Returns whether there was any such place. The second player
    /// is replying to a fixed strategy, but the first must allow for any reply that loses nothing.
    fn stall(
        &self,
        side: Side,
        choices: &mut [usize],
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        let (model, zero) = (&self.part.model, BigRational::zero());
        let is_behind = |node: usize| {
            model.moves(node).len() > 0 && compare(side, &self.values[node], &zero).is_lt()
        };
        let mut is_kept = Vec::from_iter((0..model.len()).map(is_behind));
        let mut kept = Vec::from_iter((0..model.len()).filter(|&node| is_kept[node]));
        let mut has_shrunk = true;
        while std::mem::take(&mut has_shrunk) {
            budget.ticks(kept.len())?;
            kept.reverse();
            kept.retain(|&node| {
                let stays = |&(_, results): &(usize, Results<'_>)| {
                    results.iter().all(|(_, to)| is_kept[to])
                };
                let mut ties = self.ties(node);
                is_kept[node] = match (self.part.nodes.all()[node].side == side, side) {
                    (true, _) => ties.any(|tie| stays(&tie)),
                    (false, Side::Mover) => ties.all(|tie| stays(&tie)),
                    (false, Side::Other) => ties.any(|tie| tie.0 == choices[node] && stays(&tie)),
                };
                has_shrunk |= !is_kept[node];
                is_kept[node]
            });
        }
        for node in self.nodes_of(side).filter(|&node| is_kept[node]) {
            let mut ties = self.ties(node);
            let staying = ties.find(|(_, results)| results.iter().all(|(_, to)| is_kept[to]));
            choices[node] = staying.expect("it was kept for such a move").0;
        }
        Ok(!kept.is_empty())
    }

    /// The moves that are worth as much as their node, with their numbers.
    fn ties(&self, node: usize) -> impl Iterator<Item = (usize, Results<'a>)> {
        let moves = self.part.model.moves(node).enumerate();
        moves.filter(move |&(mv, _)| self.merits[node][mv].is_eq())
    }
}
