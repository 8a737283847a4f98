//! The checks of a game without dice, each against the results by the plain rules.

use super::likeness::{keys_change_a_count, unlike_twins};
use super::whole::{MoveOf, Whole};
use crate::engine::move_lists::Selection;
use crate::engine::numbered::{HasRules, List, Move, Register, Shelf, Source, State, Store};
use crate::engine::{Error, Fault};
use crate::game::Score;
use crate::limits::{Budget, Limits, Meter, Share, Task};

pub(super) const START: Register = Register(1);
pub(super) const STATES: Store = Store(0);
const KEYS: Store = Store(1);
const MOVES: List = List(0);
pub(super) const CANDIDATES: List = List(1);

/// A game whose moves can be compared.
pub(super) trait Audited: HasRules {
    /// A candidate of the state that is not one of its moves.
    fn illegal_candidate(
        &mut self,
        state: State,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Move>, Error>;
}

/// A fault, whose states are numbers in [`STATES`].
type Found = Result<Option<Fault<u32, Move>>, Error>;

/// The budget for an audit of a game whose moves and states take so much.
pub(super) fn budget(meter: &Meter, item_bytes: usize) -> Result<Budget<'_>, Error> {
    meter.check()?;
    Ok(Budget::new(meter).of(Task::Check, Share::BATCH.charge(2 * item_bytes)))
}

/// Audits all that can be reached from [`START`].
pub(super) fn first_fault(game: &mut dyn Audited, limits: &Limits) -> Found {
    let meter = Meter::start(limits)?;
    let mut budget = budget(&meter, game.rules().item_bytes())?;
    let mut shelf = Shelf {
        owner: game,
        states: STATES,
        keys: KEYS,
        moves: MOVES,
    };
    shelf.clear();
    shelf.add(State::Held(START), &mut budget)?;
    let whole = Whole::list(&mut shelf, &mut budget)?;
    if let Some(MoveOf { state, mv }) = whole.unrepeatable_move(&mut shelf, &mut budget)? {
        let mv = MOVES.at(mv as usize);
        return Ok(Some(Fault::Unrepeatable { state, mv }));
    }
    let mut audit = Audit {
        game,
        values: whole.values(&mut budget)?,
        whole: &whole,
        budget,
    };
    audit.run()
}

fn stored(state: u32) -> State {
    State::Stored(STATES, state)
}

struct Audit<'a> {
    game: &'a mut dyn Audited,
    whole: &'a Whole,
    values: Vec<Option<Score>>,
    budget: Budget<'a>,
}

impl Audit<'_> {
    /// The gravest faults come first.
    fn run(&mut self) -> Found {
        let whole = self.whole;
        if let Some([ancestor, state]) = whole.cycle_of_keys(&mut self.budget)? {
            return Ok(Some(Fault::Cycle { ancestor, state }));
        }
        for state in whole.backward() {
            self.budget.tick()?;
            if let fault @ Some(_) = self.check_value(state) {
                return Ok(fault);
            } else if let fault @ Some(_) = self.check_candidates(state)? {
                return Ok(fault);
            }
        }
        if let Some(state) = whole.scoring_cycle() {
            let ancestor = state;
            return Ok(Some(Fault::Cycle { ancestor, state }));
        }
        if let fault @ Some(_) = self.check_verdicts()? {
            return Ok(fault);
        }
        if let Some(states) = unlike_twins(whole, &mut self.budget)?
            && keys_change_a_count(whole, &mut self.budget)?
        {
            return Ok(Some(Fault::Unlike { states }));
        }
        Ok(None)
    }

    fn check_value(&self, state: u32) -> Option<Fault<u32, Move>> {
        let value = self.values[state as usize]?;
        let first = self.whole.firsts[state as usize];
        let bounds = self.game.rules().bounds(stored(state));
        match self.values[first as usize] {
            Some(other) if other != value => Some(Fault::Key {
                states: [first, state],
                values: [other, value],
            }),
            _ if !bounds.contains(value) => Some(Fault::Bounds {
                state,
                bounds,
                value,
            }),
            _ => None,
        }
    }

    fn check_candidates(&mut self, state: u32) -> Found {
        let (rules, budget) = (self.game.rules_mut(), &mut self.budget);
        let candidates = rules.relist(stored(state), Selection::Candidates, CANDIDATES, budget)?;
        if candidates == 0 {
            return Ok(None);
        }
        if let Some(candidate) = self.game.illegal_candidate(stored(state), budget)? {
            return Ok(Some(Fault::IllegalCandidate { state, candidate }));
        }
        if self.values[state as usize].is_none()
            || self.first_best(state, CANDIDATES, candidates)?.is_some()
        {
            return Ok(None);
        }
        let legal = (self.game.rules_mut()).relist(
            stored(state),
            Selection::Legal,
            MOVES,
            &mut self.budget,
        )?;
        let best = self.first_best(state, MOVES, legal)?;
        Ok(best.map(|best| Fault::MissedBestMove { state, best }))
    }

    /// The first of so many moves in a list that is worth the value of its state.
    fn first_best(&mut self, state: u32, list: List, count: usize) -> Result<Option<Move>, Error> {
        let rules = self.game.rules_mut();
        for mv in (0..count).map(|index| list.at(index)) {
            self.budget.tick()?;
            let link = rules.play(stored(state), mv);
            let next = rules.find(State::NEXT, STATES);
            let worth = next.and_then(|next| link.value(self.values[next as usize]?));
            if worth == self.values[state as usize] {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// Checks the verdicts that the game knows, and then those of states with one key.
    fn check_verdicts(&mut self) -> Found {
        let Some(verdicts) = self.whole.verdicts(&mut self.budget)? else {
            return Ok(None);
        };
        for (state, &verdict) in (0..).zip(&verdicts) {
            self.budget.tick()?;
            let known = self.game.rules().known_verdict(stored(state));
            if known.is_some_and(|known| known != verdict) {
                return Ok(Some(Fault::KnownVerdict { state, verdict }));
            }
        }
        for (state, &first) in (0..).zip(&self.whole.firsts) {
            if verdicts[first as usize] != verdicts[state as usize] {
                let states = [first.min(state), first.max(state)];
                let verdicts = states.map(|state| verdicts[state as usize]);
                return Ok(Some(Fault::Verdict { states, verdicts }));
            }
        }
        Ok(None)
    }
}
