//! A component's equations in floats, and Gauss–Seidel value iteration on them.
//!
//! The unknowns are *corrections* to the floors that have been found so far. How far those floors are
//! from meeting the equations is worked out exactly, so the corrections give as many new digits as a
//! float has.

use super::component::{Component, Place};
use super::floors::{BOTTOMLESS, Floors, NO_FLOOR};
use super::mean::{Mean, float, nearest};
use super::model::Results;
use crate::engine::Error;
use crate::engine::graph::{bytes, reserve};
use crate::engine::tuning::{FEWEST_SWEEPS_ALLOWED, ROUNDING_NOISE, SWEEPS_IN_A_STINT};
use crate::game::Side;
use crate::limits::Budget;

/// Far below any floor, and yet finite.
pub(super) const FAR_BELOW: f64 = -1e30;

/// A result of a move that stays in the component, or else the move's constant.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(super) struct Term {
    pub(super) chance: f64,
    /// Where the mover's correction is. The other side's is its neighbour.
    index: u32,
    pub(super) ends_move: bool,
    ends_state: bool,
}

impl Term {
    fn new(chance: f64, index: usize) -> Self {
        Self {
            chance,
            index: index as u32,
            ends_move: false,
            ends_state: false,
        }
    }

    #[inline(always)]
    pub(super) fn index(self, side: Side) -> usize {
        self.index as usize ^ side as usize
    }
}

/// A place's correction is that of the best move for its mover, less the toll. A move's is the sum of
/// its terms. The arrays are kept from one component to the next.
#[derive(Default)]
pub(super) struct Equations {
    /// Those of each move of each member, in order.
    pub(super) terms: Vec<Term>,
    /// The correction of each place, and then the constants.
    pub(super) numbers: Vec<f64>,
    pub(super) places: usize,
}

impl Equations {
    /// Sets up the equations for correcting `floors`, with every correction 0.
    pub(super) fn set_up(
        &mut self,
        component: &Component<'_>,
        floors: &[Floors],
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        self.places = 2 * component.len();
        self.terms.clear();
        self.numbers.clear();
        reserve(&mut self.numbers, self.places, &budget.room)?;
        self.numbers.resize(self.places, 0.0);
        for state in component.states() {
            budget.tick()?;
            let moves = component.model.moves(state);
            let most_terms = component.model.targets.span(state).len() + moves.len();
            if self.terms.spare_capacity_mut().len() < most_terms
                || self.numbers.spare_capacity_mut().len() < 2 * moves.len()
            {
                reserve(&mut self.terms, most_terms, &budget.room)?;
                reserve(&mut self.numbers, 2 * moves.len(), &budget.room)?;
                budget
                    .room
                    .hold_bytes(self.numbers.len() / 2, component.beside + self.bytes())?;
            }
            for results in moves {
                self.add_move(component, results, floors, floors[state]);
            }
            self.last_term().ends_state = true;
        }
        Ok(())
    }

    #[inline(always)]
    fn add_move(
        &mut self,
        component: &Component<'_>,
        results: Results<'_>,
        floors: &[Floors],
        own: Floors,
    ) {
        let (share, first) = (results.share(), self.terms.len());
        for (label, target) in results.iter() {
            if let Some(place) = component.after(Side::Mover, label, target) {
                let chance = f64::from(label.weight) * share;
                self.terms.push(Term::new(chance, place.index()));
            }
        }
        let constants = [
            constant(results, floors, own, Side::Mover),
            constant(results, floors, own, Side::Other),
        ];
        if constants != [0.0; 2] || self.terms.len() == first {
            self.terms.push(Term::new(1.0, self.numbers.len()));
            self.numbers.extend_from_slice(&constants);
        }
        self.last_term().ends_move = true;
    }

    fn last_term(&mut self) -> &mut Term {
        self.terms.last_mut().expect("a member has a move")
    }

    pub(super) fn bytes(&self) -> usize {
        bytes(&self.terms) + bytes(&self.numbers)
    }

    /// The largest correction, either way.
    pub(super) fn largest(&self) -> f64 {
        (self.numbers[..self.places].iter()).fold(0.0, |most, number| number.abs().max(most))
    }

    /// Sweeps for as long as that promises to settle soon. If it does settle, returns by how much the
    /// equations may still be out.
    pub(super) fn iterate(
        &mut self,
        toll: f64,
        budget: &mut Budget<'_>,
    ) -> Result<Option<f64>, Error> {
        // The other way costs more sweeps' worth of time in a large component.
        let allowed = FEWEST_SWEEPS_ALLOWED.max(2 * self.places.isqrt());
        let (mut change, mut done) = (f64::INFINITY, 0);
        loop {
            let tolerance = (toll / 2.0).max(ROUNDING_NOISE * self.largest());
            let before = change;
            change = self.sweep_often(SWEEPS_IN_A_STINT, toll, tolerance, budget)?;
            if change <= tolerance {
                return Ok(Some(tolerance.max(ROUNDING_NOISE * self.largest())));
            }
            done += SWEEPS_IN_A_STINT;
            let stints_allowed = allowed.saturating_sub(done) / SWEEPS_IN_A_STINT;
            let last_change = change * (change / before).powi(stints_allowed as i32);
            if done >= allowed / 8 && last_change > tolerance {
                return Ok(None);
            }
        }
    }

    /// Sweeps so many times, or until the change is within the tolerance. Returns the last change.
    pub(super) fn sweep_often(
        &mut self,
        times: usize,
        toll: f64,
        tolerance: f64,
        budget: &mut Budget<'_>,
    ) -> Result<f64, Error> {
        let mut change = f64::INFINITY;
        for _ in 0..times {
            budget.prepay(self.places / 2, &mut 0)?;
            change = self.sweep(toll);
            if change <= tolerance {
                break;
            }
        }
        Ok(change)
    }

    /// Works out each correction afresh, and returns the largest change.
    fn sweep(&mut self, toll: f64) -> f64 {
        // These compile to one instruction each, as `max` and `min` do not.
        let max = |a: f64, b| if a > b { a } else { b };
        let min = |a: f64, b| if a < b { a } else { b };
        let (numbers, mut own, mut change) = (&mut self.numbers[..], 0, [0.0; 2]);
        let (mut sum, mut best) = ([0.0; 2], [f64::MIN, f64::MAX]);
        for term in &self.terms {
            sum =
                Side::BOTH.map(|side| sum[side as usize] + term.chance * numbers[term.index(side)]);
            if term.ends_move {
                best = [max(best[0], sum[0]), min(best[1], sum[1])];
                sum = [0.0; 2];
            }
            if term.ends_state {
                let (old, new) = (&mut numbers[own..own + 2], best.map(|sum| sum - toll));
                change = [0, 1].map(|side| max(change[side], (new[side] - old[side]).abs()));
                old.copy_from_slice(&new);
                own += 2;
                best = [f64::MIN, f64::MAX];
            }
        }
        max(change[0], change[1])
    }

    /// Whether each corrected floor would be well in range, as value iteration does not see to that.
    pub(super) fn is_in_range(&self, component: &Component<'_>, floors: &[Floors]) -> bool {
        let limit = -NO_FLOOR / 2;
        let is_in_range = |state: usize| {
            Side::BOTH
                .iter()
                .all(|&side| floors[state].of(side).abs() < limit)
        };
        self.largest() < float(limit) && component.states().all(is_in_range)
    }

    /// Adds the corrections to the floors.
    pub(super) fn correct(&self, component: &Component<'_>, floors: &mut [Floors]) {
        for (member, state) in component.states().enumerate() {
            let old = floors[state];
            floors[state] = Floors::by_side(|side| {
                let correction = self.numbers[Place::new(member, side).index()];
                (old.of(side)).saturating_add(nearest(correction))
            });
        }
    }
}

/// How much more a move gives a side than its state's `own` floor.
#[inline(always)]
fn constant(results: Results<'_>, floors: &[Floors], own: Floors, side: Side) -> f64 {
    let mut mean = Mean::default();
    for (label, target) in results.iter() {
        match floors[target].through(label, side) {
            BOTTOMLESS => return FAR_BELOW,
            worth if results.len() == 1 => return float(worth - own.of(side)),
            worth => mean.add(label.weight, worth),
        }
    }
    mean.excess_over(own.of(side))
}
