//! What two strategies give, as a Markov chain.

use super::{Move, Offer, Plan, Strategies};
use crate::engine::Error;
use crate::engine::chance::chain::{Chain, Evaluated, Evaluation};
use crate::engine::chance::component::Place;
use crate::engine::chance::equations::FAR_BELOW;
use crate::engine::chance::floors::NO_FLOOR;
use crate::limits::Budget;

impl Strategies<'_> {
    /// Sets the corrections to what the plans give.
    pub(in crate::engine::chance) fn evaluate(
        &mut self,
        evaluation: Evaluation,
        budget: &mut Budget<'_>,
    ) -> Result<Evaluated, Error> {
        let mut chain = self.chain(budget)?;
        for places in chain.components(budget)?.iter() {
            chain.solve(places, &mut self.equations.numbers, evaluation, budget)?;
            for place in places.iter().copied().map(Place) {
                let (plan, correction) = (self.plans[place.index()], self.correction(place));
                self.take(
                    place,
                    self.within_extremes(place, Offer { plan, correction }),
                );
            }
        }
        self.is_drifting = chain.evaluated.is_drifting();
        Ok(chain.evaluated)
    }

    /// Gives no floor to each place whose plans may lead to one with none. Until now that has counted as
    /// a large loss only, so that the prover could find the way out.
    pub(in crate::engine::chance) fn give_up_the_lost(
        &mut self,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let has_no_floor = |place: Place| {
            self.plans[place.index()] == Plan::Lowest
                && self.extremes.lowest.of(place.side()) == NO_FLOOR
        };
        let mut is_lost = Vec::from_iter((0..self.plans.len() as u32).map(Place).map(has_no_floor));
        if is_lost.contains(&true) {
            self.chain(budget)?.spread_back(&mut is_lost, budget)?;
            let corrections = self.equations.numbers.iter_mut().zip(is_lost);
            corrections
                .filter(|&(_, is_lost)| is_lost)
                .for_each(|(correction, _)| *correction = FAR_BELOW);
        }
        Ok(())
    }

    fn chain(&self, budget: &mut Budget<'_>) -> Result<Chain, Error> {
        let mut chain = Chain::new(self.plans.len());
        for (place, &plan) in (0..).map(Place).zip(&self.plans) {
            budget.tick()?;
            match plan {
                Plan::Roll(mv) => self.add_roll(place, &self.moves[mv as usize], &mut chain),
                Plan::Waive(mv) => {
                    let picks = self.rival.picks[mv as usize];
                    let pick = picks.and_then(|picks| picks[place.side() as usize]);
                    let (constant, next) = self.equation_of(place, mv, pick);
                    next.inspect(|next| chain.add_step(next.0, 1.0));
                    chain.end_row(constant, if next.is_some() { 0.0 } else { 1.0 });
                }
                Plan::Lowest | Plan::Highest => chain.end_row(self.correction(place), 1.0),
            }
        }
        Ok(chain)
    }

    fn add_roll(&self, place: Place, mv: &Move<'_>, chain: &mut Chain) {
        let mut pay = -self.toll;
        for term in &self.equations.terms[mv.terms.start as usize..mv.terms.end as usize] {
            match term.index(place.side()) {
                next if next < self.equations.places => chain.add_step(next as u32, term.chance),
                constant => pay += self.equations.numbers[constant],
            }
        }
        chain.end_row(pay, mv.leaving);
    }
}
