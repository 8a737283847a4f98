//! Going through moves one by one: for a best move, a line, or the value of each.

use std::cell::Cell;

use super::measure::Measure;
use super::prover::{Decider, Goal, Prover};
use crate::engine::Error;
use crate::engine::listing::Listing;
use crate::game::{Bounds, Game, Ranked, Score, Step, is_finite};
use crate::limits::{Budget, Stop};

/// A call may visit this many states that need no search before they count as nodes. So what the
/// table knows can be read under any limit.
pub(super) const FREE_VISITS: u64 = 256;

/// What a walk is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// The first move worth at least this, which the state is known to reach.
    Move(Score),
    /// The first best move at every turn, from a state of this value.
    Line(Score),
    Values,
}

/// A walk under way. Each step changes it only after its last call to the game.
#[derive(Clone)]
pub(super) struct Walk<G: Game> {
    pub(super) aim: Aim,
    pub(super) visits: u64,
    state: G::State,
    /// What a move from `state` must be worth.
    wanted: Score,
    /// The moves of `state`, once listed, and the next to try.
    moves: Vec<Ranked<G::Move>>,
    next: Option<usize>,
    line: Vec<G::Move>,
    values: Vec<Score>,
    /// The key at the last length of line that was a power of two. A cycle comes back to it.
    milestone: Option<G::Key>,
}

impl<G: Game> Walk<G> {
    pub(super) fn new(aim: Aim, state: G::State) -> Self {
        Self {
            aim,
            visits: 0,
            state,
            wanted: match aim {
                Aim::Move(value) | Aim::Line(value) => value,
                Aim::Values => 0,
            },
            moves: Vec::new(),
            next: None,
            line: Vec::new(),
            values: Vec::new(),
            milestone: None,
        }
    }

    pub(super) fn into_line(self) -> Vec<G::Move> {
        self.line
    }

    pub(super) fn into_values(self) -> Vec<(G::Move, Score)> {
        let moves = self.moves.into_iter().map(|ranked| ranked.mv);
        moves.zip(self.values).collect()
    }

    /// Walks to the end. The first `retraced` visits repeat ones that have been paid for.
    pub(super) fn finish<D: Decider<G>>(
        &mut self,
        prover: &mut Prover<'_, G, D>,
        trail: &mut Trail<G::Key>,
        retraced: u64,
        told: &Cell<Bounds>,
    ) -> Result<(), Error> {
        let free_until = self.visits + retraced + FREE_VISITS;
        while !matches!(self.aim, Aim::Move(_)) || self.line.is_empty() {
            let Some(next) = self.next else {
                self.list(prover)?;
                if self.moves.len() as u64 > FREE_VISITS && self.visits >= retraced {
                    prover.budget.check()?;
                }
                continue;
            };
            let is_free = self.visits < free_until;
            match self.aim {
                _ if self.moves.is_empty() => break,
                Aim::Values if next == self.moves.len() => break,
                Aim::Values => {
                    let value = self.evaluate(next, prover, trail, is_free)?;
                    told.set(told.get().intersect(Bounds::between(value, Score::MAX)));
                }
                _ if next == self.moves.len() => return Err(Error::Inconsistent),
                _ => self.try_move(next, prover, trail, is_free)?,
            }
            trail.advance();
            self.visits += 1;
        }
        Ok(())
    }

    fn list<D: Decider<G>>(&mut self, prover: &mut Prover<'_, G, D>) -> Result<(), Error> {
        let listing = match self.aim {
            Aim::Values => Listing::Legal,
            _ => D::Measure::CHOICES,
        };
        // Each move of the line counts with the state that it leads to.
        let held = 2 * self.line.len();
        prover.budget.hold(held)?;
        self.moves.clear();
        let budget = &mut prover.budget;
        listing.append(prover.game, &self.state, &mut self.moves, held, budget)?;
        self.next = Some(0);
        Ok(())
    }

    fn evaluate<D: Decider<G>>(
        &mut self,
        index: usize,
        prover: &mut Prover<'_, G, D>,
        trail: &mut Trail<G::Key>,
        is_free: bool,
    ) -> Result<Score, Error> {
        let Step { next, link } = prover.game.play(&self.state, &self.moves[index].mv);
        let known = trail.visit(prover, &next, Goal::Value, is_free)?;
        let value = D::Measure::worth(link, known.lower)?;
        self.values.push(value);
        self.next = Some(index + 1);
        Ok(value)
    }

    /// Plays a move if it is worth what is wanted.
    fn try_move<D: Decider<G>>(
        &mut self,
        index: usize,
        prover: &mut Prover<'_, G, D>,
        trail: &mut Trail<G::Key>,
        is_free: bool,
    ) -> Result<(), Error> {
        let Step { next, link } = prover.game.play(&self.state, &self.moves[index].mv);
        let threshold = D::Measure::threshold(link, self.wanted)?;
        let known = trail.visit(prover, &next, Goal::Reach(threshold), is_free)?;
        if (known.lower >= threshold) != link.again {
            self.next = Some(index + 1);
            return Ok(());
        }
        if let Aim::Line(_) = self.aim {
            let key = prover.game.key(&next);
            if self.milestone.as_ref() == Some(&key) {
                return Err(Error::Cycle);
            }
            let rest = match link.again {
                true => self.wanted.checked_sub(link.gain),
                false => link.gain.checked_sub(self.wanted),
            };
            self.wanted = rest
                .filter(|&rest| is_finite(rest))
                .ok_or(Error::Overflow)?;
            if self.line.len().is_power_of_two() {
                self.milestone = Some(key);
            }
        }
        self.line.push(self.moves.swap_remove(index).mv);
        (self.state, self.next) = (next, None);
        Ok(())
    }
}

/// What a walk has proved of each state that it visited, in order, but for those that the game's
/// own bounds decided.
#[derive(Clone)]
pub(super) struct Trail<K> {
    notes: Vec<(K, Bounds)>,
    /// The place of the next note.
    at: usize,
    /// Whether the visit under way has a note.
    noted: bool,
    /// Whether notes have been lost to the size limit.
    overran: bool,
}

impl<K: Eq> Trail<K> {
    pub(super) fn new() -> Self {
        Self {
            notes: Vec::new(),
            at: 0,
            noted: false,
            overran: false,
        }
    }

    pub(super) fn is_whole(&self) -> bool {
        !self.overran
    }

    pub(super) fn rewind(&mut self) {
        (self.at, self.overran) = (0, false);
    }

    fn advance(&mut self) {
        self.at += usize::from(self.noted);
    }

    /// Bounds on `state` that meet `goal`.
    fn visit<G: Game<Key = K>, D: Decider<G>>(
        &mut self,
        prover: &mut Prover<'_, G, D>,
        state: &G::State,
        goal: Goal,
        is_free: bool,
    ) -> Result<Bounds, Error> {
        let claimed = D::Measure::bounds(prover.game, state);
        self.noted = goal.next_test(claimed)?.is_some();
        if !self.noted {
            pay(&mut prover.budget, is_free)?;
            return Ok(claimed);
        }
        let key = prover.game.key(state);
        if self
            .notes
            .get(self.at)
            .is_none_or(|(noted, _)| *noted != key)
        {
            if self.at > prover.budget.size_limit() {
                (self.at, self.overran) = (0, true);
            }
            let remembered = prover.decider.remembered(&key);
            self.notes.truncate(self.at);
            self.notes.push((key, remembered));
        }
        let (key, known) = &mut self.notes[self.at];
        *known = known.intersect(claimed);
        if goal.next_test(*known)?.is_none() {
            pay(&mut prover.budget, is_free)?;
        }
        prover.narrow(state, key, known, goal, |_| {})?;
        Ok(*known)
    }
}

fn pay(budget: &mut Budget<'_>, is_free: bool) -> Result<(), Stop> {
    if is_free { Ok(()) } else { budget.spend() }
}
