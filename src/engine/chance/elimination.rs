//! What a Markov chain pays in all from each place, by sparse Gaussian elimination. Nothing here is
//! trusted.
//!
//! As in the method of Grassmann, Taksar and Heyman, the chance of leaving is added up and never
//! found by subtracting, so it stays accurate however small it is. Terms that there is no room or
//! time for count as leaving, which errs toward 0.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::engine::Error;
use crate::engine::graph::{bytes, reserve};
use crate::engine::tuning::{ELIMINATION_STEPS, LONGEST_ROW};
use crate::limits::Budget;

#[derive(Clone, Copy)]
pub(super) struct Term {
    pub(super) place: usize,
    pub(super) chance: f64,
}

/// A place's own pay, and its chance of leaving the chain.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) pay: f64,
    pub(super) leaving: f64,
}

/// `row` gives each place's row, and adds its terms to a list. `beside` is what the caller holds.
pub(super) fn totals(
    count: usize,
    mut row: impl FnMut(usize, &mut Vec<Term>) -> Row,
    beside: usize,
    budget: &mut Budget<'_>,
) -> Result<Vec<f64>, Error> {
    let beside = beside.saturating_add(count.saturating_mul(64));
    budget.room.hold_bytes(0, beside)?;
    let affordable = (budget.room.bytes() - beside) / count / (2 * size_of::<Term>());
    let in_time = (ELIMINATION_STEPS / count).isqrt();
    let longest = in_time.clamp(4, LONGEST_ROW).min(affordable);
    // Each finished row has terms for later places alone.
    let (mut rows, mut ends, mut kept) = (Vec::<Row>::new(), vec![0], Vec::<Term>::new());
    let (mut chances, mut pending) = (vec![0.0; count], BinaryHeap::new());
    let (mut terms, mut credit) = (Vec::new(), 0);
    for place in 0..count {
        terms.clear();
        let mut own = row(place, &mut terms);
        let (mut added, mut factor) = (&terms[..], 1.0);
        credit += longest * longest;
        loop {
            budget.ticks(added.len() + 1)?;
            for term in added.iter().filter(|term| term.place != place) {
                if chances[term.place] == 0.0 {
                    pending.push(Reverse(term.place));
                }
                chances[term.place] += factor * term.chance;
            }
            let Some(&Reverse(earlier)) = pending.peek().filter(|it| it.0 < place) else {
                break;
            };
            pending.pop();
            added = &kept[ends[earlier]..ends[earlier + 1]];
            factor = std::mem::take(&mut chances[earlier]);
            own.pay += factor * rows[earlier].pay;
            if credit > added.len() {
                credit -= added.len() + 1;
                own.leaving += factor * rows[earlier].leaving;
            } else {
                (own.leaving, added) = (own.leaving + factor, &[]);
            }
        }
        terms.clear();
        for Reverse(place) in pending.drain() {
            let chance = std::mem::take(&mut chances[place]);
            terms.push(Term { place, chance });
        }
        terms.sort_unstable_by(|a, b| b.chance.total_cmp(&a.chance));
        let sum = |terms: &[Term]| terms.iter().map(|term| term.chance).sum::<f64>();
        own.leaving += sum(&terms.split_off(longest.min(terms.len())));
        // Coming back to the same place is left out, and the rest is scaled up to a certainty.
        let total = own.leaving + sum(&terms);
        reserve(&mut kept, terms.len(), &budget.room)?;
        budget.room.hold_bytes(0, beside + bytes(&kept))?;
        terms.iter_mut().for_each(|term| term.chance /= total);
        kept.extend(&terms);
        let (pay, leaving) = (own.pay / total, own.leaving / total);
        rows.push(Row { pay, leaving });
        ends.push(kept.len());
    }
    let mut totals = chances;
    for place in (0..count).rev() {
        let terms = kept[ends[place]..ends[place + 1]].iter();
        totals[place] = rows[place].pay + terms.map(|it| it.chance * totals[it.place]).sum::<f64>();
    }
    Ok(totals)
}
