//! Finding the floors of every state, a component at a time from the ends of the game.

use super::exact::Exact;
use super::floats::Floats;
use super::floors::Floors;
use super::model::{Model, Part};
use super::stalling;
use crate::engine::graph::{Components, NONE, bytes, reserve};
use crate::engine::{ChanceCause, Error};
use crate::game::{Interval, Score, fixed};
use crate::limits::{Budget, Phase};

/// Floors that are borne out and at most `width` apart. `beside` is what the caller holds.
pub(super) fn narrow(
    model: &Model,
    final_score: &dyn Fn(usize) -> Score,
    width: f64,
    beside: usize,
    budget: &mut Budget<'_>,
) -> Result<Vec<Floors>, Error> {
    let (count, beside) = (model.len(), beside + model.bytes());
    budget.room.hold_bytes(
        count,
        beside.saturating_add(count * Components::SEARCH_BYTES),
    )?;
    let components = Components::new(count, |state| model.targets.row(state as usize), budget)?;
    let beside = beside + components.members.bytes();
    budget
        .room
        .hold_bytes(count, beside.saturating_add(count * size_of::<Floors>()))?;
    let mut floors = Vec::new();
    reserve(&mut floors, count, &budget.room)?;
    for state in 0..count {
        budget.tick()?;
        let score = if model.moves(state).len() == 0 {
            final_score(state)
        } else {
            0
        };
        let score = fixed(score).ok_or_else(|| model.fault(state, ChanceCause::Overflow))?;
        floors.push(Floors::exact(score));
    }
    let beside = beside + bytes(&floors);
    let mut narrowing = Narrowing {
        model,
        floors,
        indexes: Vec::new(),
        floats: Some(Floats::default()),
        width,
        beside,
    };
    // Floats take a larger toll, which in a very long game may add up to too much.
    if narrowing.run(&components, budget)?.is_some() {
        narrowing.floats = None;
        if let Some(state) = narrowing.run(&components, budget)? {
            let interval = narrowing.floors[state].interval();
            return Err(model.fault(state, ChanceCause::TooWide { interval }));
        }
    }
    Ok(narrowing.floors)
}

struct Narrowing<'a> {
    model: &'a Model,
    floors: Vec<Floors>,
    /// As in [`Part`]. It is empty until there is a cycle.
    indexes: Vec<u32>,
    floats: Option<Floats>,
    width: f64,
    beside: usize,
}

impl Narrowing<'_> {
    /// Finds floors for every state, and returns the first state whose floors are too far apart.
    fn run(
        &mut self,
        components: &Components,
        budget: &mut Budget<'_>,
    ) -> Result<Option<usize>, Error> {
        let (model, mut done) = (self.model, 0);
        for members in components.iter() {
            budget.phase = Phase::Narrowing {
                done,
                found: model.len() as u64,
            };
            done += members.len() as u64;
            let first = members[0] as usize;
            if members.len() > 1 || model.targets.row(first).contains(&members[0]) {
                self.solve_cycles(members, budget)?;
                continue;
            }
            budget.spend()?;
            self.floors[first] = model.floors(first, &self.floors, 1);
            if self.floors[first].overflows() {
                return Err(model.fault(first, ChanceCause::Overflow));
            }
        }
        Ok(self
            .floors
            .iter()
            .position(|it| !it.interval().is_within(self.width)))
    }

    fn solve_cycles(&mut self, members: &[u32], budget: &mut Budget<'_>) -> Result<(), Error> {
        let model = self.model;
        if self.indexes.is_empty() {
            self.beside += model.len() * size_of::<u32>();
            budget.room.hold_bytes(0, self.beside)?;
            reserve(&mut self.indexes, model.len(), &budget.room)?;
            self.indexes.resize(model.len(), NONE);
        }
        (0..)
            .zip(members)
            .for_each(|(index, &state)| self.indexes[state as usize] = index);
        let part = Part {
            model,
            members,
            indexes: &self.indexes,
            choices: &[],
            is_held: &[],
            beside: self.beside,
        };
        let is_guessed = match &mut self.floats {
            Some(floats) => floats.guess(&part, &mut self.floors, self.width, budget)?,
            None => false,
        };
        let mut exact = Exact {
            part,
            floors: &mut self.floors,
            budget,
        };
        if !(is_guessed && exact.bear_out()?) {
            self.floats
                .iter_mut()
                .for_each(|floats| *floats = Floats::default());
            let is_solved = exact.solve()?;
            let is_wide = |state: usize| !exact.floors[state].interval().is_within(self.width);
            if (!is_solved || part.states().any(is_wide))
                && let Some(state) = stalling::endless_scoring(&part, exact.floors, exact.budget)?
            {
                return Err(model.fault(state, ChanceCause::EndlessScoring));
            } else if !is_solved {
                let overflowed = part
                    .states()
                    .filter(|&it| self.floors[it].overflows())
                    .min();
                let (nearest, interval) =
                    (part.states().fold(usize::MAX, usize::min), Interval::ANY);
                return Err(match overflowed {
                    Some(state) => model.fault(state, ChanceCause::Overflow),
                    None => model.fault(nearest, ChanceCause::TooWide { interval }),
                });
            }
        }
        members
            .iter()
            .for_each(|&state| self.indexes[state as usize] = NONE);
        Ok(())
    }
}
