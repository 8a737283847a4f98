//! Going through moves one by one: for a best move, a line, or the value of each.

use std::cell::Cell;
use std::hash::Hash;

use super::mtd::{Goal, Mtd, Search, Subject};
use crate::engine::Error;
use crate::engine::hashing::hash;
use crate::engine::measure::Measure;
use crate::engine::move_lists::Selection;
use crate::game::{Bounds, Game, Ranked, Score, Step, is_finite};
use crate::limits::{Budget, Stop};

/// A call may visit this many states that need no search before they count as nodes. So what the
/// table knows can be read under any limit.
pub(super) const FREE_VISITS: u64 = 256;

/// What a walk is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    Move(Score),
    Line(Score),
    Values,
}

/// The walk that a call has left unfinished, if any.
#[derive(Clone)]
pub(super) struct Walker<G: Game> {
    walk: Option<Walk<G>>,
    trail: Trail<G::Key>,
}

impl<G: Game> Walker<G> {
    pub(super) fn new() -> Self {
        let (walk, trail) = (None, Trail::new());
        Self { walk, trail }
    }

    /// The first move that is worth `wanted`, which the root is known to reach.
    pub(super) fn first_move(
        &mut self,
        mtd: &mut Mtd<'_, G, impl Search<G>>,
        wanted: Score,
    ) -> Result<Option<G::Move>, Error> {
        Ok(self.walk(mtd, Aim::Move(wanted))?.line.pop())
    }

    /// The first best move at every turn, from a root of this value.
    pub(super) fn line(
        &mut self,
        mtd: &mut Mtd<'_, G, impl Search<G>>,
        value: Score,
    ) -> Result<Vec<G::Move>, Error> {
        Ok(self.walk(mtd, Aim::Line(value))?.line)
    }

    pub(super) fn move_values(
        &mut self,
        mtd: &mut Mtd<'_, G, impl Search<G>>,
    ) -> Result<Vec<(G::Move, Score)>, Error> {
        mtd.budget.check()?;
        let Walk { moves, values, .. } = self.walk(mtd, Aim::Values)?;
        Ok(moves.into_iter().map(|it| it.mv).zip(values).collect())
    }

    /// A walk left by an earlier call began at a state with this key, which may be a mirror image
    /// with other moves. So once it is finished, its trail is followed from this state, in one go.
    fn walk<S: Search<G>>(&mut self, mtd: &mut Mtd<'_, G, S>, aim: Aim) -> Result<Walk<G>, Error> {
        let mut retraced = 0;
        if let Some(earlier) = self.walk.as_mut().filter(|earlier| earlier.aim == aim) {
            earlier.finish(mtd, &mut self.trail, 0)?;
            retraced = earlier.visits;
            if self.trail.overran {
                *self = Self::new();
                return Err(mtd.budget.room.too_large().into());
            }
        }
        let fresh = self.walk.insert(Walk::new(aim, mtd.root.state.clone()));
        (self.trail.at, self.trail.overran) = (0, false);
        fresh.finish(mtd, &mut self.trail, retraced)?;
        self.trail = Trail::new();
        Ok(self.walk.take().expect("it was just put there"))
    }
}

/// A walk under way. Each step changes it only after its last call to the game.
#[derive(Clone)]
struct Walk<G: Game> {
    aim: Aim,
    visits: u64,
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
    fn new(aim: Aim, state: G::State) -> Self {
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

    /// Walks to the end. The first `retraced` visits repeat ones that have been paid for.
    fn finish<S: Search<G>>(
        &mut self,
        mtd: &mut Mtd<'_, G, S>,
        trail: &mut Trail<G::Key>,
        retraced: u64,
    ) -> Result<(), Error> {
        let free_until = self.visits + retraced + FREE_VISITS;
        while !matches!(self.aim, Aim::Move(_)) || self.line.is_empty() {
            let Some(next) = self.next else {
                self.list(mtd)?;
                if self.moves.len() as u64 > FREE_VISITS && self.visits >= retraced {
                    mtd.budget.check()?;
                }
                continue;
            };
            let is_free = self.visits < free_until;
            match self.aim {
                _ if self.moves.is_empty() => break,
                Aim::Values if next == self.moves.len() => break,
                Aim::Values => {
                    let step = mtd.game.play(&self.state, &self.moves[next].mv);
                    let known = trail.visit(mtd, &step.next, Goal::Value, is_free)?;
                    let value = mtd.search.measure().worth(step.link, known.lower)?;
                    self.values.push(value);
                    self.next = Some(next + 1);
                    (mtd.proved).update(|it| it.intersect(Bounds::between(value, Score::MAX)));
                }
                _ if next == self.moves.len() => return Err(Error::Inconsistent),
                _ => self.try_move(next, mtd, trail, is_free)?,
            }
            trail.at += usize::from(trail.noted);
            self.visits += 1;
        }
        Ok(())
    }

    fn list<S: Search<G>>(&mut self, mtd: &mut Mtd<'_, G, S>) -> Result<(), Error> {
        let selection = match self.aim {
            Aim::Move(_) | Aim::Line(_) if mtd.search.measure() == Measure::Points => {
                Selection::Searched
            }
            _ => Selection::Legal,
        };
        // Each move of the line counts with the state that it leads to.
        let held = 2 * self.line.len();
        mtd.budget.room.hold(held)?;
        self.moves.clear();
        let budget = &mut mtd.budget;
        selection.append(mtd.game, &self.state, &mut self.moves, held, budget)?;
        self.next = Some(0);
        Ok(())
    }

    /// Plays a move if it is worth what is wanted.
    fn try_move<S: Search<G>>(
        &mut self,
        index: usize,
        mtd: &mut Mtd<'_, G, S>,
        trail: &mut Trail<G::Key>,
        is_free: bool,
    ) -> Result<(), Error> {
        let Step { next, link } = mtd.game.play(&self.state, &self.moves[index].mv);
        let threshold = mtd.search.measure().threshold(link, self.wanted)?;
        let known = trail.visit(mtd, &next, Goal::Reach(threshold), is_free)?;
        if (known.lower >= threshold) != link.again {
            self.next = Some(index + 1);
            return Ok(());
        }
        if let Aim::Line(_) = self.aim {
            let key = mtd.game.key(&next);
            if self.milestone.as_ref() == Some(&key) {
                return Err(Error::Cycle);
            }
            let rest = match link.again {
                true => self.wanted.checked_sub(link.gain),
                false => link.gain.checked_sub(self.wanted),
            };
            self.wanted = rest.filter(|&it| is_finite(it)).ok_or(Error::Overflow)?;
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
struct Trail<K> {
    notes: Vec<(K, Bounds)>,
    /// The place of the next note.
    at: usize,
    /// Whether the visit under way has a note.
    noted: bool,
    /// Whether notes have been lost to the size limit.
    overran: bool,
}

impl<K: Eq + Hash> Trail<K> {
    fn new() -> Self {
        Self {
            notes: Vec::new(),
            at: 0,
            noted: false,
            overran: false,
        }
    }

    /// Bounds on `state` that meet `goal`.
    fn visit<G: Game<Key = K>, S: Search<G>>(
        &mut self,
        mtd: &mut Mtd<'_, G, S>,
        state: &G::State,
        goal: Goal,
        is_free: bool,
    ) -> Result<Bounds, Error> {
        let claimed = mtd.search.measure().bounds(mtd.game, state);
        self.noted = goal.next_test(claimed)?.is_some();
        if !self.noted {
            pay(&mut mtd.budget, is_free)?;
            return Ok(claimed);
        }
        let key = mtd.game.key(state);
        mtd.search.witness().see(state, hash(&key));
        mtd.budget.room.weigh(&key);
        if self.notes.get(self.at).map(|(noted, _)| noted) != Some(&key) {
            if self.at > mtd.budget.room.items() {
                (self.at, self.overran) = (0, true);
            }
            let remembered = mtd.search.remembered(mtd.game, &key);
            self.notes.truncate(self.at);
            self.notes.push((key, remembered));
        }
        let (key, known) = &mut self.notes[self.at];
        *known = known.intersect(claimed);
        if goal.next_test(*known)?.is_none() {
            pay(&mut mtd.budget, is_free)?;
        }
        mtd.narrow(Subject { state, key }, Cell::from_mut(known), goal)?;
        mtd.confirm_answer(state, *known, goal)?;
        Ok(*known)
    }
}

fn pay(budget: &mut Budget<'_>, is_free: bool) -> Result<(), Stop> {
    if is_free { Ok(()) } else { budget.spend() }
}
