//! Solving a component's equations by the strategy iteration of Hoffman and Karp.
//!
//! The prover changes its [strategy](super::strategies) until no floor can be raised, and then has a best
//! reply to the rival's. The rival then changes wherever that lowers a floor, and so on. Both strategies
//! are evaluated as a [chain](super::chain) after each change.

use super::chain::{Evaluated, Evaluation};
use super::component::Component;
use super::equations::Equations;
use super::floors::Floors;
use super::strategies::{Rival, Strategies};
use crate::engine::Error;
use crate::engine::tuning::{
    DRIFT_GROWTH, FIRST_HORIZON, HORIZON_GROWTH, LOST_DIGITS, NOISE_GROWTH,
    NOISE_GROWTH_ON_FAILURE, OPTIMISTIC_ROUNDS, ROUNDING_NOISE,
};
use crate::limits::Budget;

/// Finds the corrections, starting from any. Returns by how much the equations may still be out.
pub(super) fn solve(
    component: &Component<'_>,
    equations: &mut Equations,
    floors: &[Floors],
    toll: f64,
    rival: &mut Option<Rival>,
    budget: &mut Budget<'_>,
) -> Result<f64, Error> {
    let items = component.len() + component.moves().count() + equations.terms.len();
    let beside = (component.beside + equations.bytes())
        .saturating_add(items.saturating_mul(Strategies::ITEM_BYTES));
    budget.room.hold_bytes(0, beside)?;
    let mut strategies = Strategies::new(component, equations, floors, toll, rival.take(), budget)?;
    let mut rounds = Rounds {
        optimistic: if strategies.rival.can_stall() {
            0
        } else {
            OPTIMISTIC_ROUNDS
        },
        noise: ROUNDING_NOISE,
        evaluation: Evaluation {
            horizon: FIRST_HORIZON,
            drift_moves: DRIFT_GROWTH,
            tolerance: 0.0,
            beside,
        },
        last: Evaluated::default(),
    };
    loop {
        let tolerance = (toll / 4.0).max(rounds.noise * strategies.largest());
        // Corrections that have shrunk a lot are left with the errors of large ones.
        let has_lost_digits = tolerance * LOST_DIGITS < rounds.evaluation.tolerance;
        let is_all_noise = rounds.noise >= 1.0;
        if is_all_noise
            || !has_lost_digits && !rounds.improve(&mut strategies, tolerance, budget)?
        {
            strategies.give_up_the_lost(budget)?;
            *rival = Some(strategies.rival);
            return Ok(tolerance);
        }
        rounds.evaluate(&mut strategies, tolerance, budget)?;
    }
}

/// What is carried from one round to the next.
struct Rounds {
    /// How many more may be optimistic.
    optimistic: usize,
    /// The share of the largest correction that is put down to rounding.
    noise: f64,
    evaluation: Evaluation,
    last: Evaluated,
}

impl Rounds {
    /// Returns whether there is anything new to evaluate.
    fn improve(
        &mut self,
        strategies: &mut Strategies<'_>,
        tolerance: f64,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        // Whoever loses by a trap looks for a way out. If there is none yet, the trap drifts further.
        if self.last.is_drifting() {
            strategies.improve_prover(tolerance, budget)?;
            if self.last.has_rising_trap {
                strategies.improve_rival(tolerance, budget)?;
            }
            return Ok(true);
        } else if self.optimistic > 0 && strategies.improve_both(tolerance, budget)? {
            self.optimistic -= 1;
            return Ok(true);
        }
        self.optimistic = 0;
        Ok(strategies.improve_prover(tolerance, budget)?
            || strategies.improve_rival(tolerance, budget)?)
    }

    fn evaluate(
        &mut self,
        strategies: &mut Strategies<'_>,
        tolerance: f64,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let evaluation = &mut self.evaluation;
        evaluation.tolerance = tolerance / 4.0;
        self.last = strategies.evaluate(*evaluation, budget)?;
        evaluation.drift_moves = match self.last.is_drifting() {
            true => evaluation.drift_moves * DRIFT_GROWTH,
            false => DRIFT_GROWTH,
        };
        // The tolerance creeps up, so that rounding cannot make two strategies take turns for ever.
        if self.last.has_failed {
            self.noise *= NOISE_GROWTH_ON_FAILURE;
            evaluation.horizon = FIRST_HORIZON;
        } else {
            self.noise *= NOISE_GROWTH;
            evaluation.horizon *= HORIZON_GROWTH;
        }
        Ok(())
    }
}
