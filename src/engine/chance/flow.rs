//! Where play comes to rest, in a game with at most one move in each state.
//!
//! All the chance begins at the start, and is passed on from each state to its results, in whole numbers. In a
//! component with cycles, floats tell how much each member will pass on in all. Whatever they get wrong is left
//! behind and counted, so they are not trusted.

use super::bicgstab;
use super::mean::float;
use super::model::{Model, Results};
use super::system::System;
use crate::engine::Error;
use crate::engine::graph::{Components, NONE, filled};
use crate::engine::tuning::{MOST_REFINEMENTS, NEGLIGIBLE_CHANCE};
use crate::game::{FIXED_LIMIT, Fixed, Interval, POINT};
use crate::limits::Budget;

pub(super) struct Flow {
    /// For each state, the chance that rests there: where the game is over, or on the way into a set of
    /// states that is never left.
    pub(super) chances: Vec<Fixed>,
    /// Whether there is such a set, and whether a cycle has a gain.
    pub(super) may_be_endless: bool,
    pub(super) has_scoring_cycle: bool,
    /// The chance that has not been passed on, and that which has been passed on but should not have been.
    missing: Fixed,
    surplus: Fixed,
}

impl Flow {
    /// The memory for each state.
    const STATE_BYTES: usize = Components::SEARCH_BYTES + size_of::<(Fixed, u32, &[u32])>();

    /// `beside` is the memory that the caller holds, the model's included.
    pub(super) fn through(
        model: &Model,
        beside: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        let beside = beside.saturating_add(model.len().saturating_mul(Self::STATE_BYTES));
        budget.room.hold_bytes(model.len(), beside)?;
        let components = Components::new(&model.targets, model.len(), budget)?;
        let mut members = filled(NONE, model.len(), &budget.room)?;
        let mut flow = Self {
            chances: filled(0, model.len(), &budget.room)?,
            may_be_endless: false,
            has_scoring_cycle: false,
            missing: 0,
            surplus: 0,
        };
        flow.chances[0] = POINT;
        for states in Vec::from_iter(components.iter()).into_iter().rev() {
            budget.spend()?;
            let first = states[0] as usize;
            if model.targets.is_cycle(states) {
                for (member, &state) in (0..).zip(states) {
                    members[state as usize] = member;
                }
                let member = |state: usize| {
                    let member = members[state] as usize;
                    (states.get(member) == Some(&(state as u32))).then_some(member)
                };
                let moves =
                    Vec::from_iter(states.iter().flat_map(|&state| model.moves(state as usize)));
                let mut results = moves.iter().copied().flat_map(Results::iter);
                flow.has_scoring_cycle |=
                    results.any(|(label, to)| label.link.gain != 0 && member(to).is_some());
                match System::of_moves(&moves, member, beside, budget)? {
                    Some(system) => flow.drain(states, &moves, &system, budget)?,
                    None => flow.may_be_endless = true,
                }
            } else if let Some(results) = model.moves(first).next() {
                flow.pass_on(first, results, flow.chances[first]);
            }
        }
        Ok(flow)
    }

    /// The true chance of some outcome, if so much has come to rest there.
    pub(super) fn interval(&self, chance: Fixed) -> Interval {
        Interval {
            lower: (chance - self.surplus).clamp(0, POINT),
            upper: (chance + self.missing).clamp(0, POINT),
        }
    }

    /// Allows for so much more chance, of either sign, whose outcome is not known.
    pub(super) fn doubt(&mut self, chance: Fixed) {
        self.missing += chance;
        self.surplus += chance;
    }

    fn pass_on(&mut self, state: usize, results: Results<'_>, chance: Fixed) {
        let total = Fixed::from(results.total_weight());
        let (each, rest) = (chance.div_euclid(total), chance.rem_euclid(total));
        self.chances[state] -= chance;
        self.missing += chance;
        for (label, target) in results.iter() {
            let weight = Fixed::from(label.weight);
            let share = each * weight + rest * weight / total;
            self.chances[target] += share;
            self.missing -= share;
        }
    }

    /// Passes on all that has entered a component, by iterative refinement.
    fn drain(
        &mut self,
        states: &[u32],
        moves: &[Results<'_>],
        system: &System,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let states = || states.iter().map(|&state| state as usize);
        let mut before = f64::INFINITY;
        for _ in 0..MOST_REFINEMENTS {
            budget.prepay(moves.len(), &mut 0)?;
            let entries = Vec::from_iter(states().map(|state| float(self.chances[state])));
            let left = bicgstab::largest(&entries);
            if left <= NEGLIGIBLE_CHANCE || left >= std::mem::replace(&mut before, left) {
                break;
            }
            // No sum of such counts overflows.
            let is_in_range = |visits: &Vec<f64>| {
                visits.iter().map(|count| count.abs()).sum::<f64>() < float(FIXED_LIMIT >> 8)
            };
            let Some(visits) = system.visits(entries, budget)?.filter(is_in_range) else {
                break;
            };
            for ((state, &results), count) in states().zip(moves).zip(visits) {
                self.pass_on(state, results, (count * POINT as f64) as Fixed);
            }
        }
        for state in states() {
            let left = std::mem::take(&mut self.chances[state]);
            self.missing += left.max(0);
            self.surplus -= left.min(0);
        }
        Ok(())
    }
}
