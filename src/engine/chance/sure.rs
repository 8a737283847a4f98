//! Finding the outcomes that are sure, from the graph alone.
//!
//! A toll keeps a floor above 0 a little short of the truth, and in a very long game far short. So each
//! side *claims* the whole number of points that the other side's floor leaves it. A claim stands if its
//! side can see to it that each move is worth as much, and that play keeps a chance of getting on. This
//! is the usual search for the states from which a goal is reached almost surely.
//!
//! A claim that stands has a *rank*. A move gets on if it is worth more, or may lead to a lower rank or to a
//! floor that needs no claim. So play that stays for ever among moves that are worth just as much cannot pass
//! through a claim that gets on: the lowest of those would lead out, or to floors that are borne out with no
//! claim, and which therefore lead back to one only by a move that is worth more.

use std::cmp::Ordering;

use super::floors::{BOTTOMLESS, Floors, Label, NO_FLOOR};
use super::mean::Mean;
use super::model::{Model, Results};
use crate::engine::Error;
use crate::engine::graph::{Components, filled};
use crate::engine::tuning::{ROUNDS_OF_CLAIMS, WORK_ON_CLAIMS};
use crate::game::{Fixed, POINT, Side};
use crate::limits::Budget;

/// The ranks of a state's claims, for each side.
#[derive(Clone, Copy)]
pub(super) struct Ranks([u32; 2]);

const NO_CLAIM: u32 = u32::MAX;
/// A claim that has no rank yet.
const OPEN: u32 = u32::MAX - 1;

/// A state's floors with its claims.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub(super) floors: Floors,
    ranks: Ranks,
}

/// What a side would claim, if that is more than it has.
#[inline]
fn claim(floors: Floors, side: Side) -> Option<Fixed> {
    let other = floors.of(side.after(false));
    let claim = (-other).div_euclid(POINT) * POINT;
    (other > NO_FLOOR && claim > NO_FLOOR && claim > floors.of(side)).then_some(claim)
}

impl Standing {
    /// Raises the `proved` floors to the claims that have ranks.
    #[inline]
    pub(super) fn new(proved: Floors, ranks: Ranks) -> Self {
        let floors = Floors::by_side(|side| match ranks.0[side as usize] {
            NO_CLAIM => proved.of(side),
            _ => claim(proved, side).unwrap_or(proved.of(side)),
        });
        Self { floors, ranks }
    }

    /// Raises it to some other floors. A claim that they pass is of no more use.
    pub(super) fn raised_to(mut self, floors: Floors) -> Self {
        for side in Side::BOTH {
            if floors.of(side) > self.floors.of(side) {
                self.ranks.0[side as usize] = NO_CLAIM;
            }
        }
        self.floors = self.floors.best(floors);
        self
    }

    pub(super) fn has_claim(&self, side: Side) -> bool {
        self.ranks.0[side as usize] != NO_CLAIM
    }

    /// How a move's worth compares with a side's floor. A fair bet is not sure, so it counts as less.
    fn weigh(&self, side: Side, results: impl Iterator<Item = (Label, Self)>) -> Ordering {
        let (floor, mut mean, mut is_a_bet) = (self.floors.of(side), Mean::default(), false);
        for (label, next) in results {
            let worth = next.floors.through(label, side);
            if worth == BOTTOMLESS {
                return Ordering::Less;
            }
            mean.add(label.weight, worth);
            is_a_bet |= worth != floor;
        }
        match mean.compare(floor) {
            Ordering::Equal if is_a_bet => Ordering::Less,
            ordering => ordering,
        }
    }

    /// Whether this move keeps a side's claim, and may get on with it.
    pub(super) fn is_furthered(
        &self,
        side: Side,
        mut results: impl Iterator<Item = (Label, Self)> + Clone,
    ) -> bool {
        let gets_on = |(label, next): (Label, Self)| {
            let next_side = side.after(label.link.again);
            !next.has_claim(next_side)
                || next.ranks.0[next_side as usize] < self.ranks.0[side as usize]
        };
        match self.weigh(side, results.clone()) {
            Ordering::Equal => results.any(gets_on),
            unequal => unequal.is_gt(),
        }
    }
}

/// The ranks of every state, given floors that are borne out.
pub(super) fn rank_claims(
    model: &Model,
    components: &Components,
    proved: &[Floors],
    budget: &mut Budget<'_>,
) -> Result<Vec<Ranks>, Error> {
    let mut ranking = Ranking {
        model,
        proved,
        ranks: filled(Ranks([NO_CLAIM; 2]), model.len(), &budget.room)?,
        next_rank: 0,
    };
    // Few states claim anything, and going through the floors in their own order is far quicker.
    let claims_any =
        |&floors: &Floors| Side::BOTH.iter().any(|&side| claim(floors, side).is_some());
    let (is_claimant, mut claims) = (Vec::from_iter(proved.iter().map(claims_any)), Vec::new());
    for states in components.iter() {
        budget.ticks(states.len())?;
        claims.clear();
        let states = states.iter().map(|&state| state as usize);
        for state in states.filter(|&state| is_claimant[state]) {
            let sides = Side::BOTH
                .into_iter()
                .filter(|&side| claim(proved[state], side).is_some());
            claims.extend(sides.map(|side| Claim { state, side }));
        }
        if !claims.is_empty() {
            ranking.settle(&mut claims, budget)?;
        }
    }
    Ok(ranking.ranks)
}

#[derive(Clone, Copy)]
struct Claim {
    state: usize,
    side: Side,
}

struct Ranking<'a> {
    model: &'a Model,
    proved: &'a [Floors],
    ranks: Vec<Ranks>,
    next_rank: u32,
}

impl Ranking<'_> {
    /// Ranks the claims of one component that stand, and drops the others.
    fn settle(&mut self, claims: &mut Vec<Claim>, budget: &mut Budget<'_>) -> Result<(), Error> {
        let first_rank = self.next_rank;
        for _ in 0..ROUNDS_OF_CLAIMS.max(WORK_ON_CLAIMS / claims.len()) {
            self.next_rank = first_rank;
            claims.iter().for_each(|&claim| *self.rank(claim) = OPEN);
            self.sweep_until_still(claims, budget, |ranking, claim| {
                (!ranking.can_keep(claim)).then_some(NO_CLAIM)
            })?;
            claims.retain(|&claim| *self.rank(claim) == OPEN);
            self.sweep_until_still(claims, budget, |ranking, claim| {
                ranking.can_get_on(claim).then(|| ranking.new_rank())
            })?;
            // Stalling is worth 0, so only a claim to more has to get on.
            let count = claims.len();
            claims.retain(|&claim| {
                let is_stuck = *self.rank(claim) == OPEN && self.is_above_zero(claim);
                if is_stuck {
                    *self.rank(claim) = NO_CLAIM;
                }
                !is_stuck
            });
            if claims.len() == count {
                return self
                    .sweep_until_still(claims, budget, |ranking, _| Some(ranking.new_rank()));
            }
        }
        claims
            .iter()
            .for_each(|&claim| *self.rank(claim) = NO_CLAIM);
        Ok(())
    }

    /// Goes to and fro over the open claims, and gives each the rank that `judge` has for it, until
    /// there is none.
    fn sweep_until_still(
        &mut self,
        claims: &mut [Claim],
        budget: &mut Budget<'_>,
        judge: fn(&mut Self, Claim) -> Option<u32>,
    ) -> Result<(), Error> {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &claim in &*claims {
                budget.tick()?;
                if *self.rank(claim) == OPEN
                    && let Some(rank) = judge(self, claim)
                {
                    *self.rank(claim) = rank;
                    has_changed = true;
                }
            }
            claims.reverse();
        }
        Ok(())
    }

    fn rank(&mut self, claim: Claim) -> &mut u32 {
        &mut self.ranks[claim.state].0[claim.side as usize]
    }

    fn new_rank(&mut self) -> u32 {
        self.next_rank += 1;
        self.next_rank - 1
    }

    fn standing(&self, state: usize) -> Standing {
        Standing::new(self.proved[state], self.ranks[state])
    }

    fn is_above_zero(&self, claim: Claim) -> bool {
        self.standing(claim.state).floors.of(claim.side) > 0
    }

    fn can_keep(&self, claim: Claim) -> bool {
        let (own, must_get_on) = (self.standing(claim.state), self.is_above_zero(claim));
        self.can_force(claim, |results| {
            // This would be found stuck in any case, but only one state in each round.
            let stays = |(label, to): (Label, usize)| {
                to == claim.state && label.link.again && label.link.gain == 0
            };
            let is_idle = must_get_on && results.iter().all(stays);
            !is_idle
                && own
                    .weigh(claim.side, results.with(|state| self.standing(state)))
                    .is_ge()
        })
    }

    fn can_get_on(&self, claim: Claim) -> bool {
        let own = self.standing(claim.state);
        self.can_force(claim, |results| {
            own.is_furthered(claim.side, results.with(|state| self.standing(state)))
        })
    }

    /// Whether the claim's side can have a good move played.
    fn can_force(
        &self,
        Claim { state, side }: Claim,
        is_good: impl Fn(Results<'_>) -> bool,
    ) -> bool {
        let mut moves = self.model.moves(state);
        match side {
            Side::Mover => moves.any(is_good),
            Side::Other => moves.len() > 0 && moves.all(is_good),
        }
    }
}
