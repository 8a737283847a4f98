//! A strategy for each player in a component, and how each is improved.
//!
//! At each place, the *prover* is the player whose floor it is, and the *rival* the other.
//!
//! Play that stalls is worth 0, but would pay tolls without end. So for a move of an
//! [end component](super::end_components) the prover may *waive* the dice. The move is then free, but
//! the rival picks its result, or stops the game at 0. That is the second way in which a floor is
//! [borne out](Floors::of_move). The rival begins by stopping, and changes only to lower a floor, so it
//! never closes a cycle of free moves. That is why the floors end at the greatest solution, as in Thomas
//! Gawlitza and Helmut Seidl, "Precise fixpoint computation through strategy iteration" (ESOP 2007).
//!
//! With rounding, and with traps that drift, the strategies are not sure to settle. Nothing relies on that:
//! the rounds are [limited](super::strategy_iteration), and the floors are then tested.

mod evaluation;

use std::ops::Range;

use super::component::{Component, Extremes, Place, Waivable};
use super::end_components::staying_moves;
use super::equations::Equations;
use super::floors::Floors;
use super::mean::float;
use super::model::Results;
use super::system::System;
use crate::engine::Error;
use crate::engine::tuning::{SWEEPS_FOR_WAYS_OUT, SWEEPS_IN_A_STINT};
use crate::game::Side;
use crate::limits::Budget;

/// How a place gets its floor.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Plan {
    /// The move with this number is played, for a toll.
    Roll(u32),
    /// It is played with the dice waived.
    Waive(u32),
    /// The prover settles for the lowest floor.
    Lowest,
    /// The rival grants the highest.
    Highest,
}

/// A plan, and the correction that it gives.
#[derive(Clone, Copy)]
struct Offer {
    plan: Plan,
    correction: f64,
}

/// The result that the rival picks for a move whose dice are waived, or `None` to stop at 0.
type Pick = Option<u32>;

struct Move<'a> {
    results: Results<'a>,
    terms: Range<u32>,
    /// Its chance of leaving the component.
    leaving: f64,
}

/// The rival's strategy. It is kept from one refinement to the next.
pub(super) struct Rival {
    /// For each member, its move when it is its turn.
    moves: Vec<u32>,
    /// For each move that is in an end component, its pick on each side.
    picks: Vec<Option<[Pick; 2]>>,
}

pub(super) struct Strategies<'a> {
    component: &'a Component<'a>,
    equations: &'a mut Equations,
    /// The floors that are being corrected.
    floors: &'a [Floors],
    /// Where the floors of a game with no end are cut off, and corrections that are within those anywhere.
    extremes: Extremes,
    in_range: Range<f64>,
    toll: f64,
    /// The moves of all members, and where each member's begin.
    moves: Vec<Move<'a>>,
    first_moves: Vec<u32>,
    pub(super) rival: Rival,
    plans: Vec<Plan>,
    /// Whether the last evaluation met a trap that drifts.
    is_drifting: bool,
}

impl<'a> Strategies<'a> {
    /// About the most memory for each member, move or term.
    pub(super) const ITEM_BYTES: usize = size_of::<(Move<'_>, [Pick; 2])>() + System::ITEM_BYTES;

    /// Both players begin with the moves that look best, unless the `rival` has a strategy already.
    pub(super) fn new(
        component: &'a Component<'a>,
        equations: &'a mut Equations,
        floors: &'a [Floors],
        toll: f64,
        rival: Option<Rival>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        let (mut moves, mut first) = (Vec::with_capacity(component.moves().count()), 0);
        let terms = equations.terms.split_inclusive(|term| term.ends_move);
        for (results, terms) in component.moves().zip(terms) {
            let terms = first..first + terms.len() as u32;
            first = terms.end;
            moves.push(Move {
                results,
                terms,
                leaving: results.chance_of(|state| component.member(state).is_none()),
            });
        }
        let mut first_moves = vec![0];
        for (member, state) in component.states().enumerate() {
            first_moves.push(first_moves[member] + component.model.moves(state).len() as u32);
        }
        let is_new = rival.is_none();
        let rival = rival.map_or_else(|| Rival::new(component, budget), Ok)?;
        let extremes = component.extremes(floors);
        let extremes = if rival.can_stall() {
            extremes
        } else {
            extremes.widened()
        };
        let mut strategies = Self {
            component,
            floors,
            extremes,
            in_range: f64::MIN..f64::MAX,
            toll,
            moves,
            first_moves,
            rival,
            plans: vec![Plan::Lowest; equations.places],
            is_drifting: false,
            equations,
        };
        for place in (0..strategies.plans.len() as u32).map(Place) {
            let [lowest, highest] =
                [extremes.lowest, extremes.highest].map(|end| strategies.correction_to(place, end));
            strategies.in_range =
                strategies.in_range.start.max(lowest)..strategies.in_range.end.min(highest);
        }
        if is_new && strategies.rival.can_stall() {
            strategies.pick_ways_out(budget)?;
        }
        // Otherwise the first round is optimistic, and does this.
        if strategies.rival.can_stall() {
            strategies.choose_greedily(is_new, budget)?;
        }
        Ok(strategies)
    }

    /// The largest correction, either way.
    pub(super) fn largest(&self) -> f64 {
        self.equations.largest()
    }

    /// The rival picks results that lead out of the end components, where it can. If it began by
    /// stopping, it would learn of a way out only a step in each round.
    fn pick_ways_out(&mut self, budget: &mut Budget<'_>) -> Result<(), Error> {
        let mut leads_out = vec![false; self.plans.len()];
        let places = (0..self.plans.len() as u32).map(Place);
        let to_and_fro = places.clone().chain(places.rev());
        for place in std::iter::repeat_n(to_and_fro, SWEEPS_FOR_WAYS_OUT).flatten() {
            budget.tick()?;
            let side = place.side();
            if leads_out[place.index()] {
                continue;
            }
            let mut stalling = 0;
            for mv in self.moves_of(place).map(|mv| mv as usize) {
                let Some(picks) = &mut self.rival.picks[mv] else {
                    continue;
                };
                let is_way_out = |(label, target)| {
                    (self.component.after(side, label, target))
                        .is_some_and(|next| leads_out[next.index()])
                };
                let way_out = self.moves[mv].results.iter().position(is_way_out);
                picks[side as usize] = way_out.map(|result| result as u32);
                stalling += usize::from(way_out.is_none());
            }
            leads_out[place.index()] = match side {
                Side::Mover => stalling == 0,
                Side::Other => stalling < self.moves_of(place).len(),
            };
        }
        Ok(())
    }

    /// The prover takes the moves that look best, and perhaps the rival too.
    fn choose_greedily(&mut self, rival_too: bool, budget: &mut Budget<'_>) -> Result<(), Error> {
        for member in 0..self.component.len() {
            budget.spend()?;
            if rival_too {
                self.rival.moves[member] = self.best_rival_move(Place::new(member, Side::Other));
            }
            for place in Side::BOTH.map(|side| Place::new(member, side)) {
                self.take(place, self.best_offer(place, self.choices(place)));
            }
        }
        Ok(())
    }

    /// *Optimistic* strategy iteration: both players change at once, after some value iteration. That
    /// takes far fewer rounds, but need not settle. Returns whether it is worth an evaluation.
    pub(super) fn improve_both(
        &mut self,
        tolerance: f64,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        let change = self
            .equations
            .sweep_often(SWEEPS_IN_A_STINT, self.toll, tolerance, budget)?;
        self.choose_greedily(true, budget)?;
        let is_cut_off = |plan: &Plan| matches!(plan, Plan::Lowest | Plan::Highest);
        Ok(change > tolerance && !self.plans.iter().any(is_cut_off))
    }

    /// Returns whether the prover has changed anything.
    pub(super) fn improve_prover(
        &mut self,
        tolerance: f64,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        self.improve(Self::raise, tolerance, budget)
    }

    /// Returns whether the rival has changed anything.
    pub(super) fn improve_rival(
        &mut self,
        tolerance: f64,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        let has_picked =
            self.rival.can_stall() && self.improve(Self::lower_by_picks, tolerance, budget)?;
        Ok(self.improve(Self::lower_by_moves, tolerance, budget)? || has_picked)
    }

    /// Goes to and fro over the places, and returns whether `change` has changed any.
    fn improve(
        &mut self,
        change: impl Fn(&mut Self, Place, f64) -> bool,
        tolerance: f64,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        let places = (0..self.plans.len() as u32).map(Place);
        let mut has_changed = false;
        for place in places.clone() {
            budget.spend()?;
            has_changed |= change(self, place, tolerance);
        }
        for place in places.rev().take_while(|_| has_changed) {
            budget.spend()?;
            change(self, place, tolerance);
        }
        Ok(has_changed)
    }

    /// The prover changes, if that raises the floor against the rival's strategy.
    fn raise(&mut self, place: Place, tolerance: f64) -> bool {
        if self.plans[place.index()] == Plan::Highest {
            return false;
        }
        let offer = self.best_offer(place, self.choices(place));
        // Tolls that were paid needlessly would add up, and tempt the rival into a cycle of free moves.
        let needed = match (self.plans[place.index()], offer.plan) {
            (Plan::Roll(_), Plan::Waive(_)) => 0.0,
            _ => tolerance,
        };
        let is_higher = offer.correction > self.to_beat(place) + needed;
        if is_higher {
            self.take(place, offer);
        }
        is_higher
    }

    /// The rival changes its picks, where others are worse for the prover.
    fn lower_by_picks(&mut self, place: Place, tolerance: f64) -> bool {
        let (to_beat, mut is_plan_changed) = (self.to_beat(place), false);
        for mv in self.moves_of(place) {
            is_plan_changed |= self.pick_worse(place, mv, tolerance)
                && self.plans[place.index()] == Plan::Waive(mv);
        }
        let offer = self.best_offer(place, self.choices(place));
        let has_changed = is_plan_changed || offer.correction < to_beat - tolerance;
        if has_changed {
            self.take(place, offer);
        }
        has_changed
    }

    /// The rival changes its move, if that lowers the floor against the prover's best reply.
    fn lower_by_moves(&mut self, place: Place, tolerance: f64) -> bool {
        let choices = match place.side() {
            Side::Mover => self.moves_of(place),
            Side::Other => {
                let mv = self.best_rival_move(place);
                mv..mv + 1
            }
        };
        let mut offer = self.best_offer(place, choices.clone());
        if offer.correction >= self.to_beat(place) - tolerance {
            return false;
        }
        match place.side() {
            // Only some floors have been lowered yet, so a tie could mislead the prover into a trap.
            Side::Mover if self.plans[place.index()] != Plan::Highest => {
                offer.plan = self.plans[place.index()]
            }
            Side::Mover => {}
            Side::Other => self.rival.moves[place.member()] = choices.start,
        }
        self.take(place, offer);
        true
    }

    /// The rival picks another result for a move, if one is worse for the prover. Returns whether it has.
    #[inline]
    fn pick_worse(&mut self, place: Place, mv: u32, tolerance: f64) -> bool {
        let Some(mut picks) = self.rival.picks[mv as usize] else {
            return false;
        };
        // While floors drift, any other pick could close a cycle of free moves.
        let worst = if self.is_drifting {
            None
        } else {
            self.worst_pick(place, mv)
        };
        let pick = &mut picks[place.side() as usize];
        let is_worse = self.picked(place, mv, worst) < self.picked(place, mv, *pick) - tolerance;
        if is_worse {
            *pick = worst;
            self.rival.picks[mv as usize] = Some(picks);
        }
        is_worse
    }

    /// What a place's plan gives. That is its correction, but for the drift of a trap.
    #[inline]
    fn to_beat(&self, place: Place) -> f64 {
        match self.plans[place.index()] {
            Plan::Roll(mv) | Plan::Waive(mv) if self.is_drifting => {
                self.offer(place, mv).correction
            }
            _ => self.correction(place),
        }
    }

    fn take(&mut self, place: Place, offer: Offer) {
        self.plans[place.index()] = offer.plan;
        self.equations.numbers[place.index()] = offer.correction;
    }

    fn correction(&self, place: Place) -> f64 {
        self.equations.numbers[place.index()]
    }

    fn moves_of(&self, place: Place) -> Range<u32> {
        self.first_moves[place.member()]..self.first_moves[place.member() + 1]
    }

    /// The moves that the prover has a say in: any of its own, or the one that the rival makes.
    fn choices(&self, place: Place) -> Range<u32> {
        let rival_move = self.rival.moves[place.member()];
        match place.side() {
            Side::Mover => self.moves_of(place),
            Side::Other => rival_move..rival_move + 1,
        }
    }

    fn best_rival_move(&self, place: Place) -> u32 {
        let corrections = (self.moves_of(place)).map(|mv| (mv, self.offer(place, mv).correction));
        let least = corrections.reduce(|best, next| if next.1 < best.1 { next } else { best });
        least.expect("a member has a move").0
    }

    /// The most that the prover can have from these moves, within the extremes.
    #[inline(always)]
    fn best_offer(&self, place: Place, moves: Range<u32>) -> Offer {
        let offers = moves.map(|mv| self.offer(place, mv));
        self.within_extremes(
            place,
            offers.reduce(Offer::max).expect("a member has a move"),
        )
    }

    #[inline(always)]
    fn offer(&self, place: Place, mv: u32) -> Offer {
        let terms = &self.moves[mv as usize].terms;
        let terms = self.equations.terms[terms.start as usize..terms.end as usize].iter();
        let parts =
            terms.map(|term| term.chance * self.equations.numbers[term.index(place.side())]);
        let rolled = Offer {
            plan: Plan::Roll(mv),
            correction: parts.sum::<f64>() - self.toll,
        };
        let Some(picks) = self.rival.picks[mv as usize] else {
            return rolled;
        };
        let waived = Offer {
            plan: Plan::Waive(mv),
            correction: self.picked(place, mv, picks[place.side() as usize]),
        };
        rolled.max(waived)
    }

    fn worst_pick(&self, place: Place, mv: u32) -> Pick {
        let results = (0..self.moves[mv as usize].results.len() as u32).map(Some);
        let picks = [None]
            .into_iter()
            .chain(results)
            .map(|pick| (pick, self.picked(place, mv, pick)));
        picks.min_by(|one, other| one.1.total_cmp(&other.1))?.0
    }

    /// The correction that a pick gives.
    fn picked(&self, place: Place, mv: u32, pick: Pick) -> f64 {
        let (constant, next) = self.equation_of(place, mv, pick);
        constant + next.map_or(0.0, |next| self.correction(next))
    }

    /// The constant of a pick, and the place whose correction is added to that.
    fn equation_of(&self, place: Place, mv: u32, pick: Pick) -> (f64, Option<Place>) {
        let Some(result) = pick else {
            return (self.correction_to(place, Floors::default()), None);
        };
        let (label, target) = self.moves[mv as usize].results.get(result as usize);
        let worth = self.floors[target].through(label, place.side());
        let own = self.floors[self.component.state(place.member())].of(place.side());
        (
            float(worth - own),
            self.component.after(place.side(), label, target),
        )
    }

    #[inline]
    fn correction_to(&self, place: Place, floors: Floors) -> f64 {
        let own = self.floors[self.component.state(place.member())];
        float(floors.of(place.side()) - own.of(place.side()))
    }

    #[inline(always)]
    fn within_extremes(&self, place: Place, offer: Offer) -> Offer {
        match self.in_range.contains(&offer.correction) {
            true => offer,
            false => self.cut_off(place, offer),
        }
    }

    #[cold]
    fn cut_off(&self, place: Place, offer: Offer) -> Offer {
        let lowest = self.correction_to(place, self.extremes.lowest);
        let highest = self.correction_to(place, self.extremes.highest);
        let (plan, correction) = match offer.correction {
            correction if correction > highest => (Plan::Highest, highest),
            correction if correction >= lowest => return offer,
            _ => (Plan::Lowest, lowest),
        };
        Offer { plan, correction }
    }
}

impl Rival {
    /// It stops wherever it may.
    fn new(component: &Component<'_>, budget: &mut Budget<'_>) -> Result<Self, Error> {
        let stays = match component.waivable {
            Waivable::Stalling => staying_moves(component, budget)?,
            Waivable::All => {
                let is_inside = |results: Results<'_>| {
                    results.iter().all(|(_, to)| component.member(to).is_some())
                };
                component.moves().map(is_inside).collect()
            }
        };
        let stays = stays.into_iter();
        Ok(Self {
            moves: vec![0; component.len()],
            picks: stays.map(|stays| stays.then_some([None; 2])).collect(),
        })
    }

    pub(super) fn can_stall(&self) -> bool {
        self.picks.iter().any(Option::is_some)
    }
}

impl Offer {
    #[inline]
    fn max(self, other: Self) -> Self {
        if other.correction > self.correction {
            other
        } else {
            self
        }
    }
}
