//! One call to a solver, and what it leaves for the next if it does not finish.

use std::cell::Cell;

use super::measure::Measure;
use super::prover::{Decider, Goal, Prover};
use super::walk::{Aim, Trail, Walk};
use crate::engine::Error;
use crate::game::{Bounds, Game, LOWEST_THRESHOLD, Score};

/// What has been done toward a question about one state. The table might forget it, and a question
/// asked again has to get back to its unfinished test without searching.
#[derive(Clone)]
pub(super) struct Agenda<G: Game> {
    pub(super) key: G::Key,
    pub(super) bounds: Bounds,
    walk: Option<Walk<G>>,
    trail: Trail<G::Key>,
}

/// Puts a question about `state`, going on from `agenda` if that is about the same state.
pub(super) fn ask<G: Game, D: Decider<G>, T>(
    prover: &mut Prover<'_, G, D>,
    state: &G::State,
    unfinished: &mut Option<Agenda<G>>,
    told: &Cell<Bounds>,
    question: impl FnOnce(&mut Query<'_, '_, G, D>) -> Result<T, Error>,
) -> Result<T, Error> {
    let key = prover.game.key(state);
    unfinished.take_if(|agenda| agenda.key != key);
    let agenda = unfinished.get_or_insert_with(|| Agenda {
        key,
        bounds: Bounds::ANY,
        walk: None,
        trail: Trail::new(),
    });
    agenda.bounds = agenda.bounds.intersect(prover.known(state, &agenda.key));
    told.set(agenda.bounds);
    let mut answer = question(&mut Query {
        prover,
        state,
        agenda,
        told,
    });
    match &mut answer {
        Ok(_) => *unfinished = None,
        Err(Error::Stopped { bounds, .. }) => {
            agenda.bounds = told.get();
            *bounds = D::Measure::in_points(agenda.bounds);
        }
        Err(_) => {}
    }
    answer
}

pub(super) struct Query<'a, 'p, G: Game, D> {
    pub(super) prover: &'a mut Prover<'p, G, D>,
    pub(super) state: &'a G::State,
    pub(super) agenda: &'a mut Agenda<G>,
    /// What has been proved of the state, to tell on stopping or reporting.
    pub(super) told: &'a Cell<Bounds>,
}

impl<G: Game, D: Decider<G>> Query<'_, '_, G, D> {
    pub(super) fn value(&mut self) -> Result<Score, Error> {
        Ok(self.learn(Goal::Value)?.lower)
    }

    pub(super) fn at_least(&mut self, threshold: Score) -> Result<bool, Error> {
        Ok(self.learn(Goal::Reach(threshold))?.lower >= threshold.max(LOWEST_THRESHOLD))
    }

    pub(super) fn best_move(&mut self) -> Result<Option<G::Move>, Error> {
        let value = self.value()?;
        Ok(self.walk(Aim::Move(value))?.into_line().pop())
    }

    pub(super) fn winning_move(&mut self) -> Result<Option<G::Move>, Error> {
        if !self.at_least(1)? {
            return Ok(None);
        }
        Ok(self.walk(Aim::Move(1))?.into_line().pop())
    }

    pub(super) fn best_line(&mut self) -> Result<Vec<G::Move>, Error> {
        let value = self.value()?;
        self.prover.budget.check()?;
        Ok(self.walk(Aim::Line(value))?.into_line())
    }

    pub(super) fn move_values(&mut self) -> Result<Vec<(G::Move, Score)>, Error> {
        self.prover.budget.check()?;
        Ok(self.walk(Aim::Values)?.into_values())
    }

    pub(super) fn learn(&mut self, goal: Goal) -> Result<Bounds, Error> {
        let Agenda { key, bounds, .. } = self.agenda;
        (self.prover).narrow(self.state, key, bounds, goal, |known| self.told.set(known))?;
        Ok(*bounds)
    }

    /// Finishes a walk from the state.
    ///
    /// A walk left by an earlier call began at a state with this key, which may be a mirror image
    /// with other moves. So once it is finished, its trail is followed from this state, in one go.
    fn walk(&mut self, aim: Aim) -> Result<Walk<G>, Error> {
        let Agenda { walk, trail, .. } = self.agenda;
        let mut retraced = 0;
        if let Some(earlier) = walk.as_mut().filter(|earlier| earlier.aim == aim) {
            earlier.finish(self.prover, trail, 0, self.told)?;
            retraced = earlier.visits;
            if !trail.is_whole() {
                (*walk, *trail) = (None, Trail::new());
                return Err(self.prover.budget.too_large().into());
            }
        }
        let fresh = walk.insert(Walk::new(aim, self.state.clone()));
        trail.rewind();
        fresh.finish(self.prover, trail, retraced, self.told)?;
        Ok(walk.take().expect("it was just put there"))
    }
}
