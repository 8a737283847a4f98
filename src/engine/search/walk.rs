//! Going through moves one by one: for a best move, a line, or the value of each.

use std::cell::Cell;

use super::goal::Goal;
use super::mtd::Mtd;
use crate::engine::Error;
use crate::engine::measure::Measure;
use crate::engine::move_lists::Selection;
use crate::engine::numbered::{Identity, List, Move, State};
use crate::game::{Bounds, Link, Score};
use crate::limits::{Settled, Vantage};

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

/// Every legal move of a state, and the value of each.
pub(super) struct MoveValues {
    pub(super) moves: List,
    pub(super) values: Vec<Score>,
}

/// The last walk from the root, if it is unfinished or has found a single move.
#[derive(Clone, Default)]
pub(crate) struct Walker(Option<Walk>);

impl Walker {
    /// The first move that is worth `wanted`, which the root is known to reach. It stays in its list
    /// until the next walk of this topic.
    pub(super) fn first_move(
        &mut self,
        mtd: &mut Mtd<'_>,
        wanted: Score,
    ) -> Result<Option<Move>, Error> {
        let walk = self.finish(mtd, Aim::Move(wanted))?;
        Ok((walk.length > 0).then(|| mtd.topic.walk_line().at(0)))
    }

    /// The first best move at every turn, from a root of this value.
    pub(super) fn line(&mut self, mtd: &mut Mtd<'_>, value: Score) -> Result<List, Error> {
        mtd.budget.check()?;
        self.finish(mtd, Aim::Line(value))?;
        self.0 = None;
        Ok(mtd.topic.walk_line())
    }

    pub(super) fn move_values(&mut self, mtd: &mut Mtd<'_>) -> Result<MoveValues, Error> {
        mtd.budget.check()?;
        let values = std::mem::take(&mut self.finish(mtd, Aim::Values)?.values);
        self.0 = None;
        let moves = mtd.topic.walk_moves();
        Ok(MoveValues { moves, values })
    }

    /// Goes on with the last walk if it had this aim, and otherwise begins one.
    fn finish(&mut self, mtd: &mut Mtd<'_>, aim: Aim) -> Result<&mut Walk, Error> {
        self.0.take_if(|walk| walk.aim != aim);
        let walk = self.0.get_or_insert_with(|| Walk::begin(mtd, aim));
        walk.finish(mtd)?;
        Ok(walk)
    }
}

/// A walk under way. Each step changes it only after its last call to the game, so it can go on after
/// a stop or a panic.
#[derive(Clone)]
struct Walk {
    aim: Aim,
    /// What a move must be worth, from the state that the walk has come to.
    wanted: Score,
    /// How many moves that state has, once they are listed, and the next to try.
    count: Option<usize>,
    next: usize,
    /// What has been proved of the state after that move.
    known: Bounds,
    /// The moves of the line so far.
    length: usize,
    values: Vec<Score>,
}

impl Walk {
    fn begin(mtd: &mut Mtd<'_>, aim: Aim) -> Self {
        let (root, topic, rules) = (mtd.root(), mtd.topic, mtd.board.rules_mut());
        rules.hold(root, topic.walk_state());
        rules.cut_list(topic.walk_line(), 0);
        Self {
            aim,
            wanted: match aim {
                Aim::Move(value) | Aim::Line(value) => value,
                Aim::Values => 0,
            },
            count: None,
            next: 0,
            known: Bounds::ANY,
            length: 0,
            values: Vec::new(),
        }
    }

    fn finish(&mut self, mtd: &mut Mtd<'_>) -> Result<(), Error> {
        let mut visits = 0;
        while !matches!(self.aim, Aim::Move(_)) || self.length == 0 {
            let Some(count) = self.count else {
                self.list(mtd)?;
                continue;
            };
            let is_free = visits < FREE_VISITS;
            match self.aim {
                _ if count == 0 => break,
                Aim::Values if self.next == count => break,
                Aim::Values => self.value_move(mtd, is_free)?,
                _ if self.next == count => return Err(Error::Inconsistent),
                _ => self.try_move(mtd, is_free)?,
            }
            visits += 1;
        }
        Ok(())
    }

    fn list(&mut self, mtd: &mut Mtd<'_>) -> Result<(), Error> {
        let selection = match self.aim {
            Aim::Move(_) | Aim::Line(_) if mtd.measure == Measure::Points => Selection::Searched,
            _ => Selection::Legal,
        };
        // Each move of the line counts with the state that it leads to.
        let held = 2 * self.length;
        mtd.budget.room.hold(held)?;
        let (state, moves) = (State::Held(mtd.topic.walk_state()), mtd.topic.walk_moves());
        let rules = mtd.board.rules_mut();
        rules.cut_list(moves, 0);
        let count = rules.list_moves(state, selection, moves, held, &mut mtd.budget)?;
        self.count = Some(count);
        self.next = 0;
        if count as u64 > FREE_VISITS {
            mtd.budget.check()?;
        }
        Ok(())
    }

    /// Plays the next move, and holds the state that it leads to.
    fn play(&self, mtd: &mut Mtd<'_>) -> Link {
        let (topic, rules) = (mtd.topic, mtd.board.rules_mut());
        let link = rules.play(
            State::Held(topic.walk_state()),
            topic.walk_moves().at(self.next),
        );
        rules.hold(State::NEXT, topic.walk_child());
        link
    }

    /// Bounds that meet `goal`, on the state after the next move.
    fn visit(&mut self, mtd: &mut Mtd<'_>, goal: Goal, is_free: bool) -> Result<Bounds, Error> {
        let child = State::Held(mtd.topic.walk_child());
        let claimed = mtd.claimed(child);
        let needs_table = goal.next_test(claimed)?.is_some();
        self.known = match needs_table {
            true => self.known.intersect(mtd.known(child)),
            false => claimed,
        };
        if goal.next_test(self.known)?.is_none() && !is_free {
            mtd.budget.spend()?;
        }
        if needs_table {
            let vantage = match (self.length, self.count) {
                (0, Some(count)) => Vantage::After(Settled::new(self.next, count)),
                _ => Vantage::Elsewhere,
            };
            mtd.narrow_from(vantage, child, Cell::from_mut(&mut self.known), goal)?;
            mtd.confirm_answer(child, self.known, goal)?;
        }
        Ok(self.known)
    }

    fn pass_on(&mut self) {
        self.next += 1;
        self.known = Bounds::ANY;
    }

    fn value_move(&mut self, mtd: &mut Mtd<'_>, is_free: bool) -> Result<(), Error> {
        let link = self.play(mtd);
        mtd.measure.allows(link)?;
        let known = self.visit(mtd, Goal::Value, is_free)?;
        let value = mtd.measure.worth(link, known.lower)?;
        self.values.push(value);
        self.pass_on();
        (mtd.proved).update(|proved| proved.intersect(Bounds::between(value, Score::MAX)));
        Ok(())
    }

    /// Adds the next move to the line, if it is worth what is wanted.
    fn try_move(&mut self, mtd: &mut Mtd<'_>, is_free: bool) -> Result<(), Error> {
        let link = self.play(mtd);
        let threshold = mtd.measure.threshold(link, self.wanted)?;
        let known = self.visit(mtd, Goal::Reach(threshold), is_free)?;
        if (known.lower >= threshold) != link.again {
            self.pass_on();
            return Ok(());
        }
        self.advance(mtd, link)
    }

    /// Adds the next move to the line, and goes on to the state after it.
    fn advance(&mut self, mtd: &mut Mtd<'_>, link: Link) -> Result<(), Error> {
        let (topic, rules) = (mtd.topic, mtd.board.rules_mut());
        let child = State::Held(topic.walk_child());
        rules.cut_list(topic.walk_line(), self.length);
        rules.copy_move(topic.walk_moves().at(self.next), topic.walk_line());
        if let Aim::Line(_) = self.aim {
            // Brent's method: a cycle comes back to the state at the last length that was a power of two.
            if self.length > 1 && rules.holds(topic.walk_milestone(), child, Identity::Key) {
                return Err(Error::Cycle);
            }
            let wanted = mtd.measure.after(link, self.wanted)?;
            if self.length.is_power_of_two() {
                rules.hold(child, topic.walk_milestone());
            }
            self.wanted = wanted;
        }
        rules.swap(topic.walk_child(), topic.walk_state());
        rules.cut_list(topic.walk_moves(), 0);
        self.length += 1;
        self.count = None;
        self.known = Bounds::ANY;
        Ok(())
    }
}
