//! Finding the floors of every state, a component at a time from the ends of the game.

use super::exact::Exact;
use super::floats::Floats;
use super::floors::Floors;
use super::model::{Model, Part};
use super::stalling;
use crate::engine::graph::{Components, NONE, filled};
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
    let needed = beside.saturating_add(count * Components::SEARCH_BYTES);
    budget.room.hold_bytes(count, needed)?;
    let components = Components::new(&model.targets, count, budget)?;
    let state_bytes = count.saturating_mul(size_of::<Floors>() + size_of::<u32>());
    let beside = (beside + components.members.bytes()).saturating_add(state_bytes);
    budget.room.hold_bytes(count, beside)?;
    let mut narrowing = Narrowing {
        model,
        final_score,
        floors: filled(Floors::default(), count, &budget.room)?,
        indexes: filled(NONE, count, &budget.room)?,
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
    final_score: &'a dyn Fn(usize) -> Score,
    floors: Vec<Floors>,
    /// As in [`Part`].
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
        let (model, mut done, found) = (self.model, 0, self.model.len() as u64);
        for members in components.iter() {
            budget.phase = Phase::Narrowing { done, found };
            done += members.len() as u64;
            let first = members[0] as usize;
            if model.targets.is_cycle(members) {
                self.solve_cycles(members, budget)?;
                continue;
            }
            budget.spend()?;
            let ended = || fixed((self.final_score)(first)).map(Floors::exact);
            let floors = model.floors(first, &self.floors, 1).or_else(ended);
            let overflow = || model.fault(first, ChanceCause::Overflow);
            self.floors[first] = floors.filter(|it| !it.overflows()).ok_or_else(overflow)?;
        }
        let is_wide = |floors: &Floors| !floors.interval().is_within(self.width);
        Ok(self.floors.iter().position(is_wide))
    }

    fn solve_cycles(&mut self, members: &[u32], budget: &mut Budget<'_>) -> Result<(), Error> {
        let model = self.model;
        for (index, &state) in (0..).zip(members) {
            self.indexes[state as usize] = index;
        }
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
        let mut exact = Exact::on(part, &mut self.floors, budget);
        if !(is_guessed && exact.bear_out()?) {
            // Its arrays would take the room.
            self.floats = self.floats.take().map(|_| Floats::default());
            let is_solved = exact.solve()?;
            let is_wide = |state: usize| !self.floors[state].interval().is_within(self.width);
            if (!is_solved || part.states().any(is_wide))
                && let Some(state) = stalling::endless_scoring(&part, &self.floors, budget)?
            {
                return Err(model.fault(state, ChanceCause::EndlessScoring));
            } else if !is_solved {
                let overflows = |&state: &usize| self.floors[state].overflows();
                let (interval, first) = (Interval::ANY, part.states().min().unwrap_or(0));
                return Err(match part.states().filter(overflows).min() {
                    Some(state) => model.fault(state, ChanceCause::Overflow),
                    None => model.fault(first, ChanceCause::TooWide { interval }),
                });
            }
        }
        for &state in members {
            self.indexes[state as usize] = NONE;
        }
        Ok(())
    }
}
