//! What each node is worth exactly, when every choice is fixed.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use super::lifting::{self, MOST_BITS};
use crate::engine::Error;
use crate::engine::chance::model::Results;
use crate::engine::chance::part::Part;
use crate::engine::chance::system::System;
use crate::engine::graph::{Components, Edges, NONE};
use crate::game::POINT;
use crate::limits::Budget;

/// The memory for a value beside its digits, and for all else that a round holds of its node.
const NODE_BYTES: usize = 256;

/// A move's worth, if each node that has no `value` counts as 0.
pub(super) fn worth<'a>(
    results: Results<'_>,
    value: impl Fn(usize) -> Option<&'a BigRational>,
    budget: &mut Budget<'_>,
) -> Result<BigRational, Error> {
    // Reducing is the slow part, so it is done once.
    let (mut sum, mut denominator) = (BigInt::zero(), BigInt::from(1));
    for (label, target) in results.iter() {
        budget.spend()?;
        sum += &denominator * (i128::from(label.weight) * i128::from(label.link.gain));
        if let Some(value) = value(target) {
            budget.worked(value.denom().bits() as usize);
            let lacking = lifting::lacking_factor(&denominator, value.denom());
            sum *= &lacking;
            denominator *= lacking;
            sum += value.numer() * (&denominator / value.denom()) * label.weight;
        }
    }
    Ok(BigRational::new(sum, denominator * results.total_weight()))
}

/// `None` if play can go on scoring for ever.
pub(super) fn values_of(
    part: &Part<'_>,
    choices: &[usize],
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<BigRational>>, Error> {
    let count = part.model.len();
    let mut held = part.bytes() + part.model.bytes() + count * NODE_BYTES;
    budget.room.hold_bytes(count, held)?;
    let chosen = |node: usize| part.model.moves(node).nth(choices[node]);
    let mut chain = Edges::default();
    for node in 0..count {
        chain.targets.extend(
            chosen(node)
                .into_iter()
                .flat_map(Results::iter)
                .map(|(_, to)| to as u32),
        );
        chain.end_row();
    }
    let (mut values, mut members) = (vec![BigRational::zero(); count], vec![NONE; count]);
    for nodes in Components::new(&chain, count, budget)?.iter() {
        for (member, &node) in (0..).zip(nodes) {
            members[node as usize] = member;
        }
        let member = |node: usize| {
            let member = members[node] as usize;
            (nodes.get(member) == Some(&(node as u32))).then_some(member)
        };
        let moves = Vec::from_iter(nodes.iter().filter_map(|&node| chosen(node as usize)));
        let outside = |node: usize| member(node).is_none().then(|| &values[node]);
        let pays = moves.iter().map(|&results| worth(results, outside, budget));
        let pays = pays.collect::<Result<Vec<_>, _>>()?;
        let found = if moves.is_empty() {
            vec![BigRational::new(
                part.exact_value(nodes[0] as usize).into(),
                POINT.into(),
            )]
        } else if !chain.is_cycle(nodes) {
            pays
        } else if let Some(system) = System::of_moves(&moves, member, held, budget)? {
            lifting::solve(&moves, &member, &system, &pays, held, budget)?
        } else if moves.iter().any(|results| results.scores()) {
            return Ok(None);
        } else {
            continue;
        };
        for (&node, value) in nodes.iter().zip(found) {
            if value.denom().bits() > MOST_BITS {
                return Err(Error::FractionTooLarge);
            }
            held += (value.numer().bits() + value.denom().bits()) as usize / 8;
            values[node as usize] = value;
        }
        budget.room.hold_bytes(count, held)?;
    }
    Ok(Some(values))
}
