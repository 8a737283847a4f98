//! All that is known of the value of each state, and the order in which it is found.

use super::component::Waivable;
use super::floors::{Floors, Label, Margin};
use super::narrowing::{LEAST_TOLL, Narrowing};
use super::sure::{Ranks, Standing, rank_claims};
use crate::engine::Error;
use crate::engine::graph::{bytes, filled};
use crate::engine::tuning::TOLL_PER_WIDTH;
use crate::game::{Fixed, Side};
use crate::limits::Budget;

#[derive(Clone, Default)]
pub(super) struct Values {
    /// Floors that are borne out, as a proof needs them.
    pub(super) proved: Vec<Floors>,
    /// Which of those fall short of an outcome that is sure.
    ranks: Vec<Ranks>,
    /// Floors that take those outcomes as given. There are none unless they are needed.
    given_sure: Vec<Floors>,
    /// The widest interval that counts as a value.
    pub(super) width: f64,
    /// How many states have one.
    pub(super) valued: usize,
}

impl Values {
    /// The memory for each state, but for `given_sure`.
    pub(super) const STATE_BYTES: usize = size_of::<Floors>() + size_of::<Ranks>();

    /// Narrows each state to `width`, where it can.
    pub(super) fn find(
        game: &Narrowing<'_>,
        width: f64,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        let mut proved = filled(Floors::default(), game.model.len(), &budget.room)?;
        // A large toll takes fewer digits, but in a long game it adds up to too much.
        let toll = LEAST_TOLL.max(width.min(1e-6) * TOLL_PER_WIDTH);
        game.narrow(&mut proved, toll, Waivable::Stalling, budget)?;
        let may_be_tolls =
            |floors: &Floors| floors.are_bounded() && !floors.interval().is_within(width);
        let is_too_wide = proved.iter().any(may_be_tolls);
        if is_too_wide {
            game.narrow(&mut proved, LEAST_TOLL, Waivable::Stalling, budget)?;
        }
        if is_too_wide && proved.iter().any(may_be_tolls) {
            budget.room.hold_bytes(0, game.beside + bytes(&proved))?;
            let mut waiving = proved.clone();
            game.narrow(&mut waiving, LEAST_TOLL, Waivable::All, budget)?;
            for (floors, other) in proved.iter_mut().zip(waiving) {
                *floors = floors.best(other);
            }
        }
        Self::from_proved(game, proved, width, budget)
    }

    /// Adds the sure outcomes to some floors that are borne out.
    pub(super) fn from_proved(
        game: &Narrowing<'_>,
        proved: Vec<Floors>,
        width: f64,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        let mut values = Self {
            proved,
            width,
            ..Self::default()
        };
        values.ranks = rank_claims(game.model, &game.components, &values.proved, budget)?;
        values.count_valued();
        if values.valued < values.len() {
            values.given_sure = values.narrow_given_sure(game, budget)?;
            values.count_valued();
        }
        Ok(values)
    }

    fn count_valued(&mut self) {
        self.valued = (0..self.len())
            .filter(|&state| self.has_value(state))
            .count();
    }

    /// Solves the game again, as if it ended wherever the outcome is sure and far from proved.
    fn narrow_given_sure(
        &self,
        game: &Narrowing<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Floors>, Error> {
        let ending = |state: usize| self.standing(state).floors;
        let is_sure = |state: usize| ending(state).interval().is_within(0.0);
        if !(0..self.len()).any(|state| is_sure(state) && !self.is_narrow(self.proved[state])) {
            return Ok(Vec::new());
        }
        budget
            .room
            .hold_bytes(0, game.beside + game.model.bytes())?;
        let model = game.model.ending_at(is_sure);
        let game = Narrowing::new(&model, &ending, game.beside, size_of::<Floors>(), budget)?;
        let mut floors = self.proved.clone();
        game.narrow(&mut floors, LEAST_TOLL, Waivable::Stalling, budget)?;
        Ok(floors)
    }

    pub(super) fn len(&self) -> usize {
        self.proved.len()
    }

    pub(super) fn bytes(&self) -> usize {
        bytes(&self.proved) + bytes(&self.ranks) + bytes(&self.given_sure)
    }

    pub(super) fn standing(&self, state: usize) -> Standing {
        let standing = Standing::new(self.proved[state], self.ranks[state]);
        (self.given_sure.get(state)).map_or(standing, |&floors| standing.raised_to(floors))
    }

    pub(super) fn is_narrow(&self, floors: Floors) -> bool {
        floors.interval().is_within(self.width)
    }

    pub(super) fn has_value(&self, state: usize) -> bool {
        self.is_narrow(self.standing(state).floors)
    }

    /// What a move with these results is worth.
    pub(super) fn of_move(&self, results: impl ExactSizeIterator<Item = (Label, usize)>) -> Floors {
        let results = results.map(|(label, target)| (label, self.standing(target).floors));
        Floors::of_move(results, Margin::NONE)
    }

    pub(super) fn best_of(&self, state: usize, moves: &[Vec<(Label, usize)>]) -> Option<usize> {
        self.best_move(state, moves.iter().map(|results| results.iter().copied()))
    }

    /// Which of a state's moves makes sure of its mover's floor: the first of the best.
    pub(super) fn best_move<R>(&self, state: usize, moves: impl Iterator<Item = R>) -> Option<usize>
    where
        R: ExactSizeIterator<Item = (Label, usize)> + Clone,
    {
        let own = self.standing(state);
        // A floor that rests on no claim is made sure of only by a move that bears it out with none.
        let basis = match self.given_sure.get(state) {
            _ if own.has_claim(Side::Mover) => None,
            Some(given) if given.of(Side::Mover) > self.proved[state].of(Side::Mover) => {
                Some(&self.given_sure)
            }
            _ => Some(&self.proved),
        };
        let merit = |results: R| -> (Fixed, Fixed) {
            let assured = match basis {
                Some(floors) => {
                    let results = results.clone().map(|(label, to)| (label, floors[to]));
                    Floors::of_move(results, Margin::STRICT).of(Side::Mover)
                }
                None => {
                    let results = results
                        .clone()
                        .map(|(label, to)| (label, self.standing(to)));
                    own.is_furthered(Side::Mover, results).into()
                }
            };
            (assured, self.of_move(results).of(Side::Mover))
        };
        let merits = moves.map(merit).enumerate();
        Some(merits.min_by_key(|&(_, merit)| std::cmp::Reverse(merit))?.0)
    }
}
