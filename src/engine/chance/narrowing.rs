//! Finding floors that are borne out, a component at a time from the ends of the game.
//!
//! A component with cycles is solved by *iterative refinement*: corrections to its floors are found in
//! floats, again and again, until they are so small that rounding is less than the toll.

use super::component::{Component, Waivable};
use super::equations::Equations;
use super::floors::{Floors, Margin};
use super::model::Model;
use super::strategy_iteration;
use crate::engine::Error;
use crate::engine::graph::{Components, NONE, bytes, filled};
use crate::engine::tuning::{MOST_LOWERINGS, MOST_REFINEMENTS};
use crate::game::{Fixed, POINT};
use crate::limits::{Budget, Phase};

/// Four units of a floor: two for the error of the equations, one for rounding and one for the margin.
pub(super) const LEAST_TOLL: f64 = 4.0 / POINT as f64;

/// A game, with its components.
pub(super) struct Narrowing<'a> {
    pub(super) model: &'a Model,
    pub(super) components: Components,
    /// The floors of each state that has no move.
    ending: &'a dyn Fn(usize) -> Floors,
    /// The memory that is held beside the work on a component.
    pub(super) beside: usize,
}

impl<'a> Narrowing<'a> {
    /// `beside` is what the caller holds, and `state_bytes` what it will hold for each state.
    pub(super) fn new(
        model: &'a Model,
        ending: &'a dyn Fn(usize) -> Floors,
        beside: usize,
        state_bytes: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        let (count, beside) = (model.len(), beside + model.bytes());
        let searching = beside.saturating_add(count.saturating_mul(Components::SEARCH_BYTES));
        budget.room.hold_bytes(count, searching)?;
        let components = Components::new(&model.targets, count, budget)?;
        let beside = beside + components.members.bytes();
        let beside = beside.saturating_add(count.saturating_mul(state_bytes));
        budget.room.hold_bytes(count, beside)?;
        Ok(Self {
            model,
            components,
            ending,
            beside,
        })
    }

    /// It is [`Error::ForeignWork`] unless the floors are all borne out, and exact where the game is over.
    #[cfg(feature = "serde")]
    pub(super) fn check(&self, floors: &[Floors], budget: &mut Budget<'_>) -> Result<(), Error> {
        for (state, own) in floors.iter().enumerate() {
            budget.spend()?;
            let borne_out = self.borne_out(state, floors);
            let is_over = self.model.moves(state).len() == 0;
            if own.best(borne_out) != borne_out || is_over && *own != borne_out {
                return Err(Error::ForeignWork);
            }
        }
        Ok(())
    }

    #[inline]
    fn borne_out(&self, state: usize, floors: &[Floors]) -> Floors {
        (self.model.floors(state, floors, Margin::STRICT)).unwrap_or_else(|| (self.ending)(state))
    }

    /// Turns any `floors` into some that are borne out, by charging this toll for each move.
    pub(super) fn narrow(
        &self,
        floors: &mut [Floors],
        toll: f64,
        waivable: Waivable,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let (model, found) = (self.model, self.model.len() as u64);
        let mut members = filled(NONE, model.len(), &budget.room)?;
        let (mut equations, mut done) = (Equations::default(), 0);
        for states in self.components.iter() {
            budget.phase = Phase::Narrowing { done, found };
            done += states.len() as u64;
            if !model.targets.is_cycle(states) {
                budget.spend()?;
                let state = states[0] as usize;
                floors[state] = self.borne_out(state, floors);
                continue;
            }
            for (member, &state) in (0..).zip(states) {
                members[state as usize] = member;
            }
            let component = Component {
                model,
                states,
                members: &members,
                waivable,
                beside: self.beside + bytes(&members),
            };
            refine(&component, &mut equations, floors, toll, budget)?;
            bear_out(&component, floors, toll, budget)?;
            for &state in states {
                members[state as usize] = NONE;
            }
        }
        Ok(())
    }
}

/// Brings the floors to where they meet their equations to within half the toll, if it can.
fn refine(
    component: &Component<'_>,
    equations: &mut Equations,
    floors: &mut [Floors],
    toll: f64,
    budget: &mut Budget<'_>,
) -> Result<(), Error> {
    let mut rival = None;
    for _ in 0..MOST_REFINEMENTS {
        equations.set_up(component, floors, budget)?;
        let error = match equations.iterate(toll, budget)? {
            Some(error) if equations.is_in_range(component, floors) => error,
            _ => strategy_iteration::solve(component, equations, floors, toll, &mut rival, budget)?,
        };
        equations.correct(component, floors);
        if error <= toll / 2.0 {
            break;
        }
    }
    if rival.is_some() {
        raise_to_lowest(component, floors);
    }
    Ok(())
}

/// The tolls of a very long game can take a floor below what is sure in any case, which this returns.
fn raise_to_lowest(component: &Component<'_>, floors: &mut [Floors]) -> Floors {
    let lowest = component.extremes(floors).lowest;
    for state in component.states() {
        floors[state] = floors[state].best(lowest);
    }
    lowest
}

/// Lowers the floors until the moves bear them all out. Most often they do already.
fn bear_out(
    component: &Component<'_>,
    floors: &mut [Floors],
    toll: f64,
    budget: &mut Budget<'_>,
) -> Result<(), Error> {
    // A floor that is lowered only just enough would soon have to be lowered again.
    let margin = Margin((toll / 2.0 * POINT as f64) as Fixed);
    if !lower(
        component,
        component.states(),
        floors,
        margin,
        |to| to,
        budget,
    )? {
        return Ok(());
    }
    let lowest = raise_to_lowest(component, floors);
    for sweep in 0.. {
        // What is still falling after many sweeps might never stop.
        let instead = |to: Floors| {
            if sweep < MOST_LOWERINGS {
                to.best(lowest)
            } else {
                lowest
            }
        };
        let has_fallen = match sweep % 2 {
            0 => lower(
                component,
                component.states().rev(),
                floors,
                margin,
                instead,
                budget,
            )?,
            _ => lower(
                component,
                component.states(),
                floors,
                margin,
                instead,
                budget,
            )?,
        };
        if !has_fallen {
            break;
        }
    }
    Ok(())
}

/// Lowers each floor that is not borne out, to what `instead` makes of the floors that are, with this
/// margin. Returns whether there was any.
fn lower(
    component: &Component<'_>,
    states: impl Iterator<Item = usize>,
    floors: &mut [Floors],
    margin: Margin,
    instead: impl Fn(Floors) -> Floors,
    budget: &mut Budget<'_>,
) -> Result<bool, Error> {
    let mut has_fallen = false;
    for state in states {
        budget.spend()?;
        let borne_out =
            |margin| (component.model.floors(state, floors, margin)).expect("a member has a move");
        let (old, most) = (floors[state], borne_out(Margin::STRICT));
        let new = Floors::by_side(|side| match old.of(side) {
            floor if floor <= most.of(side) => floor,
            _ => instead(borne_out(margin)).of(side),
        });
        has_fallen |= new != old;
        floors[state] = new;
    }
    Ok(has_fallen)
}
