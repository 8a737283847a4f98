//! A component's floors in whole numbers, for play that can stall or that takes very long.
//!
//! Stalling is worth 0, so iteration can rest at false values: a floor below 0 must be the greatest
//! that is borne out, and one above 0 the least that the moves force. So the floors first *fall*
//! from 0, and then *rise*, with each lifted to its [hold](stalling::Hold). That is the deflating of
//! end components by Kelmendi, Krämer, Křetínský and Weininger (CAV 2018), seen from below.
//!
//! Where rising is slow, each side's own moves are fixed, and the floors *leap* to what the best
//! replies to those allow. That is the strategy iteration of Hoffman and Karp.

use super::elimination::{self, Row, Term};
use super::floats::Pace;
use super::floors::{Floors, TOLL};
use super::model::{Part, Results};
use super::stalling::{self, Hold, Support};
use crate::engine::Error;
use crate::engine::tuning::{
    EXACT_PATIENCE, EXACT_PATIENCE_STATES, FURTHER, FURTHEST, SWEEPS_IN_A_STINT,
};
use crate::game::{FIXED_LIMIT, Fixed, Side};
use crate::limits::Budget;

/// A change that tolls alone may cause.
const DITHER: Fixed = TOLL << 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Motion {
    Falling,
    /// Floors stay borne out, as there is no leap.
    Rising,
    /// Each side's own moves are fixed, and the floors go either way.
    Replying,
}

pub(super) struct Exact<'a, 'b> {
    part: Part<'a>,
    floors: &'a mut [Floors],
    budget: &'a mut Budget<'b>,
}

impl<'a, 'b> Exact<'a, 'b> {
    pub(super) fn on(part: Part<'a>, floors: &'a mut [Floors], budget: &'a mut Budget<'b>) -> Self {
        Self {
            part,
            floors,
            budget,
        }
    }

    /// Finds floors that are borne out, and says whether it has.
    pub(super) fn solve(&mut self) -> Result<bool, Error> {
        for state in self.part.states() {
            self.floors[state] = Floors::default();
        }
        if !self.settle(Motion::Falling)? {
            return Ok(false);
        }
        for _ in 0..self.patience() {
            if self.settle(Motion::Rising)? || self.improve()? <= DITHER {
                break;
            }
        }
        self.bear_out()
    }

    /// One round of strategy iteration. Returns the most that a floor has gained.
    fn improve(&mut self) -> Result<Fixed, Error> {
        let mut part = self.part;
        part.beside += part.members.len() * size_of::<(Floors, Results<'_>)>();
        self.budget.room.hold_bytes(0, part.beside)?;
        let before = Vec::from_iter(part.states().map(|state| self.floors[state]));
        let choices = Vec::from_iter(part.states().map(|it| self.choice(it, Side::Mover).0));
        part.choices = &choices;
        let is_held = stalling::endless(&part, &|_, it| !it.scores(), self.budget)?;
        part.is_held = &is_held;
        let mut replies = Exact::on(part, self.floors, self.budget);
        replies.settle(Motion::Replying)?;
        let (is_settled, mut gain) = (replies.settle(Motion::Falling)?, 0);
        // The greater of two floors that are borne out is borne out too.
        for (state, before) in part.states().zip(before) {
            for (new, old) in self.floors[state].0.iter_mut().zip(before.0) {
                *new = if is_settled { old.max(*new) } else { old };
                gain = gain.max(*new - old);
            }
        }
        Ok(gain)
    }

    /// Lowers the floors until the moves bear them all out, and says whether that was soon done.
    pub(super) fn bear_out(&mut self) -> Result<bool, Error> {
        for _ in 0..EXACT_PATIENCE {
            if self.sweep(self.part.states(), Motion::Falling, 1)? == 0 {
                return Ok(!self.part.states().any(|it| self.floors[it].overflows()));
            }
        }
        Ok(false)
    }

    fn patience(&self) -> usize {
        let count = self.part.members.len();
        count.min(EXACT_PATIENCE_STATES / count).max(EXACT_PATIENCE)
    }

    /// Sweeps to and fro until little changes, and says whether that happened.
    fn settle(&mut self, motion: Motion) -> Result<bool, Error> {
        let (mut pace, mut horizon) = (Pace::default(), 1.0);
        let is_rising = motion == Motion::Rising;
        while pace.idle < if is_rising { 2 } else { self.patience() } {
            let (mut change, mut holds) = (Fixed::MAX, Vec::new());
            for _ in 0..SWEEPS_IN_A_STINT / 2 {
                if change > TOLL / 4 {
                    self.sweep(self.part.states().rev(), motion, TOLL)?;
                    change = self.sweep(self.part.states(), motion, TOLL)?;
                }
            }
            if motion != Motion::Falling {
                holds = stalling::holds(&self.part, self.floors, self.budget)?;
            }
            for (place, hold) in holds.iter().enumerate() {
                let old = &mut self.floors[self.part.state(place)].0[place % 2];
                (change, *old) = (change.max(hold.floor - *old), hold.floor.max(*old));
            }
            // Replies that are equal but for their tolls may take turns for ever.
            let is_dithering =
                motion == Motion::Replying && change <= DITHER && horizon > FURTHEST.sqrt();
            if change <= TOLL / 4 || is_dithering {
                return Ok(true);
            }
            pace.note(change as f64);
            if motion == Motion::Replying || (motion == Motion::Falling && pace.idle > 0) {
                horizon = FURTHER * if horizon < FURTHEST { horizon } else { 1.0 };
                self.leap(motion, horizon, &holds)?;
            }
        }
        Ok(false)
    }

    /// Works out the floors of these states afresh, and returns the largest change.
    fn sweep(
        &mut self,
        states: impl Iterator<Item = usize>,
        motion: Motion,
        toll: Fixed,
    ) -> Result<Fixed, Error> {
        let (mut change, is_falling) = (0, motion == Motion::Falling);
        for state in states {
            self.budget.spend()?;
            let mut found = (self.part.model.floors(state, self.floors, toll)).unwrap_or_default();
            if !self.part.choices.is_empty() {
                found.0[Side::Mover as usize] = self.choice(state, Side::Mover).1;
                found.0 = Side::BOTH.map(|side| found.of(side).min(self.part.ceiling(state, side)));
            }
            for (old, new) in self.floors[state].0.iter_mut().zip(found.0) {
                let new = new.clamp(-FIXED_LIMIT, if is_falling { *old } else { FIXED_LIMIT });
                (change, *old) = (change.max((new - *old).abs()), new);
            }
        }
        Ok(change)
    }

    /// The move that sets a side's floor, with that floor. Of equal moves, a pass comes last.
    fn choice(&self, state: usize, side: Side) -> (Results<'a>, Fixed) {
        let moves = self.part.moves(state, side);
        let moves = moves.map(|results| (results, results.floors(self.floors, TOLL).of(side)));
        let goes_on = |results: Results<'_>| results.iter().any(|(_, target)| target != state);
        let best = moves.max_by_key(|&(results, floor)| (side.signed(floor), goes_on(results)));
        best.expect("a state on a cycle has a move")
    }

    /// Does at once what about `horizon` sweeps would, if no choice were to change.
    fn leap(&mut self, motion: Motion, horizon: f64, holds: &[Hold<'a>]) -> Result<(), Error> {
        let (part, meter, is_falling) = (self.part, self.budget.meter(), motion == Motion::Falling);
        let row = |place: usize, terms: &mut Vec<Term>| {
            let (state, side) = (part.state(place), Side::BOTH[place % 2]);
            let (own, mut leaving) = (self.floors[state].of(side), 1.0 / horizon);
            let (results, floor) = match holds.get(place).map(|hold| hold.support) {
                Some(Support::Place(place)) => {
                    terms.push(Term { place, chance: 1.0 });
                    let pay = (self.floors[part.state(place)].0[place % 2] - own) as f64;
                    return Row { pay, leaving };
                }
                Some(Support::Move(it)) => (it, it.floors(self.floors, TOLL).of(side)),
                Some(Support::Zero) | None => self.choice(state, side),
            };
            let (pay, share) = ((floor - own) as f64, results.share());
            if floor >= part.ceiling(state, side) || (is_falling && pay > TOLL as f64) {
                let (pay, leaving) = (0.0, 1.0);
                return Row { pay, leaving };
            }
            for result @ (label, _) in results.iter() {
                let chance = f64::from(label.weight) * share;
                match part.after(side, result) {
                    Some(place) => terms.push(Term { place, chance }),
                    None => leaving += chance,
                }
            }
            Row { pay, leaving }
        };
        let mut budget = Budget::new(meter).within(self.budget.room);
        let beside = part.beside + size_of_val(holds);
        let steps = elimination::totals(2 * part.members.len(), row, beside, &mut budget)?;
        let reach = self.reach();
        for (place, step) in steps.into_iter().enumerate() {
            let floor = &mut self.floors[part.state(place)].0[place % 2];
            let new = floor.saturating_add(step as Fixed);
            *floor = if is_falling { new.min(*floor) } else { new }.clamp(-reach, reach);
        }
        Ok(())
    }

    /// No value is further from 0 than this.
    fn reach(&self) -> Fixed {
        let moves = self.part.states().flat_map(|it| self.part.model.moves(it));
        let size = |(label, target), side| match self.part.index(target) {
            None => self.floors[target].through(label, side).abs(),
            Some(_) if label.link.gain == 0 => 0,
            Some(_) => FIXED_LIMIT,
        };
        let results = moves.flat_map(Results::iter);
        let sizes = results.flat_map(|it| Side::BOTH.map(|side| size(it, side)));
        sizes.fold(0, Fixed::max).min(FIXED_LIMIT)
    }
}
