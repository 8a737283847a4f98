//! The moves to choose between, and what is proved of each.

use super::super::board::Test;
use super::super::goal::Goal;
use super::super::mtd::Mtd;
use super::super::places::{AFTER_SUGGESTED, SUGGESTED, SUGGESTED_MOVES};
use super::super::walk::FREE_VISITS;
use super::suggestion::Suggestion;
use crate::engine::Error;
use crate::engine::move_lists::Selection;
use crate::engine::numbered::{Identity, Move, Range, State};
use crate::game::{Bounds, Link, Score};

/// Where a move has led, once it is to be searched or checked.
const AFTER: State = State::Held(AFTER_SUGGESTED);

/// What is proved of a move.
#[derive(Clone, Copy)]
struct Note {
    link: Link,
    worth: Bounds,
}

/// The moves being tested against one threshold: the favourite, then each in the game's order.
#[derive(Clone, Copy)]
struct Round {
    threshold: Score,
    index: usize,
    /// The next in the game's order.
    next: usize,
}

/// The moves of [`SUGGESTED`], which lie in [`SUGGESTED_MOVES`].
#[derive(Clone, Default)]
pub(super) struct RootMoves {
    /// How many there are, once they have been listed.
    count: Option<usize>,
    /// A note for each move that there was time to look at.
    notes: Vec<Note>,
    /// Indices of the notes, the favourite first.
    order: Vec<u32>,
    round: Option<Round>,
}

impl RootMoves {
    /// Whether the root is the state whose moves these are.
    pub(super) fn are_of(&self, mtd: &Mtd<'_>) -> bool {
        self.count.is_some()
            && (mtd.board.rules()).holds(SUGGESTED, mtd.root(), Identity::WholeState)
    }

    /// Lists the moves of a new root.
    pub(super) fn list(&mut self, mtd: &mut Mtd<'_>) -> Result<(), Error> {
        *self = Self::default();
        let (root, rules) = (mtd.root(), mtd.board.rules_mut());
        rules.hold(root, SUGGESTED);
        self.count =
            Some(rules.relist(root, Selection::Searched, SUGGESTED_MOVES, &mut mtd.budget)?);
        Ok(())
    }

    /// Notes what is known of each move without a search, for as long as the limits allow.
    pub(super) fn survey(&mut self, mtd: &mut Mtd<'_>) -> Result<(), Error> {
        for index in 0..self.count.unwrap_or(0) {
            let is_new = index == self.notes.len();
            let is_due = index > 0 && (index as u64).is_multiple_of(FREE_VISITS);
            let must_pay = is_new && index as u64 >= FREE_VISITS;
            if (is_due && mtd.budget.check().is_err()) || (must_pay && mtd.budget.spend().is_err())
            {
                break;
            }
            let link = self.play(mtd, index);
            let mut known = mtd.known(State::NEXT);
            if is_new {
                if known.lower < known.upper
                    && let Some(score) = mtd.board.rules().ending(State::NEXT)
                {
                    known = Bounds::exact(mtd.measure.ended(score)?);
                }
                let worth = Bounds::ANY;
                self.notes.push(Note { link, worth });
                self.order.push(index as u32);
            }
            self.narrow(index, link.bounds(known))?;
        }
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.notes.len()
    }

    /// Whether every move has a note.
    pub(super) fn is_whole(&self) -> bool {
        Some(self.notes.len()) == self.count
    }

    pub(super) fn worth(&self, index: usize) -> Bounds {
        self.notes[index].worth
    }

    pub(super) fn narrow(&mut self, index: usize, worth: Bounds) -> Result<(), Error> {
        let worth = worth.intersect(self.worth(index));
        if worth.is_empty() {
            return Err(Error::Inconsistent);
        }
        self.notes[index].worth = worth;
        Ok(())
    }

    /// Plays a move, which leaves the state after it in [`State::NEXT`].
    pub(super) fn play(&self, mtd: &mut Mtd<'_>, index: usize) -> Link {
        (mtd.board.rules_mut()).play(State::Held(SUGGESTED), SUGGESTED_MOVES.at(index))
    }

    /// Plays a move, and holds the state after it in [`AFTER`].
    fn play_and_hold(&self, mtd: &mut Mtd<'_>, index: usize) -> Link {
        let link = self.play(mtd, index);
        mtd.board.rules_mut().hold(State::NEXT, AFTER_SUGGESTED);
        link
    }

    /// Works on the proof for about `nodes`. Returns whether a move is known to reach the value.
    pub(super) fn prove(&mut self, mtd: &mut Mtd<'_>, nodes: u64) -> Result<bool, Error> {
        let pause = mtd.budget.spent().saturating_add(nodes);
        loop {
            if self.round.is_none() {
                mtd.proved.update(|known| known.intersect(self.bounds()));
                self.round = self.next_round(mtd.proved.get())?;
            }
            let Some(round) = &mut self.round else {
                return Ok(true);
            };
            let worth = self.notes[round.index].worth;
            let nodes = pause.saturating_sub(mtd.budget.spent());
            if worth.upper < round.threshold && round.next < self.notes.len() {
                (round.index, round.next) = (round.next, round.next + 1);
            } else if worth.settle(round.threshold).is_some() {
                self.round = None;
            } else if nodes == 0 {
                return Ok(false);
            } else {
                let round = *round;
                self.test(mtd, round, nodes)?;
            }
        }
    }

    /// Has the guard check all that is known of the root and of its moves. Returns the root's bounds.
    pub(super) fn confirm(&self, mtd: &mut Mtd<'_>) -> Result<Bounds, Error> {
        let known = mtd.proved.get().intersect(self.bounds());
        mtd.confirm(mtd.root(), Some(known.into()))?;
        for (index, note) in self.notes.iter().enumerate() {
            if note.worth != Bounds::ANY && mtd.is_guarded() {
                let claim = Range::from(note.worth).after_move(note.link);
                self.play_and_hold(mtd, index);
                mtd.confirm(AFTER, Some(claim))?;
            }
        }
        Ok(known)
    }

    fn next_round(&self, known: Bounds) -> Result<Option<Round>, Error> {
        // A bound that came from elsewhere is of no use until a move is known to reach it.
        let unreached = (known.lower > self.bounds().lower).then_some(known.lower);
        // Who wins matters more to the choice than by how much.
        let sign = [0, 1].into_iter().find(|&it| known.settle(it).is_none());
        let threshold = sign.or(unreached).or(Goal::Value.next_test(known)?);
        let (index, next) = (self.in_order(0), 0);
        Ok(threshold.map(|threshold| Round {
            threshold,
            index,
            next,
        }))
    }

    /// Tests the move at hand for about `nodes`.
    fn test(&mut self, mtd: &mut Mtd<'_>, round: Round, nodes: u64) -> Result<(), Error> {
        let link = self.play_and_hold(mtd, round.index);
        let threshold = link.threshold(round.threshold);
        let mut known = mtd.known(AFTER);
        if known.settle(threshold).is_none() {
            let test = Test {
                state: AFTER,
                threshold,
                nodes,
            };
            let Some(shown) = mtd.board.test(mtd.topic, test, &mut mtd.budget)? else {
                return Ok(());
            };
            known = shown;
        }
        self.narrow(round.index, link.bounds(known))?;
        let settled = self.worth(round.index).settle(round.threshold);
        settled.map(drop).ok_or(Error::Overflow)
    }

    /// The moves that are proved to be worth as much as any is.
    pub(super) fn assured(&self) -> Vec<Move> {
        let most = self.bounds().lower;
        let assured = (0..self.len()).filter(|&index| self.worth(index).lower == most);
        assured.map(|index| SUGGESTED_MOVES.at(index)).collect()
    }

    /// The index of the move at this turn in the order of favour.
    pub(super) fn in_order(&self, turn: usize) -> usize {
        self.order[turn] as usize
    }

    /// Makes the favourite of the move at this turn. Only the last few favourites keep their
    /// order, so that this takes no longer among many moves.
    pub(super) fn favour(&mut self, turn: usize) {
        let near = turn.min(FREE_VISITS as usize);
        self.order.swap(near, turn);
        self.order[..=near].rotate_right(1);
    }

    /// What the moves show of the state's value.
    pub(super) fn bounds(&self) -> Bounds {
        let highest = |end: fn(Bounds) -> _| self.notes.iter().map(|note| end(note.worth)).max();
        let upper = highest(Bounds::upper).filter(|_| self.is_whole());
        let lower = highest(Bounds::lower).unwrap_or(Bounds::ANY.lower);
        Bounds::between(lower, upper.unwrap_or(Bounds::ANY.upper))
    }

    /// The most favoured move that the proofs allow, given `known` of the state.
    pub(super) fn choose(&self, known: Bounds) -> Suggestion<Move> {
        let assured = self.bounds().lower;
        let demerits = |index: &usize| {
            let Bounds { lower, upper } = self.worth(*index);
            let is_outdone = lower < assured && upper.min(known.upper) <= assured;
            (lower <= 0, is_outdone, upper < 0)
        };
        let in_order = (0..self.len()).map(|turn| self.in_order(turn));
        let chosen = in_order.min_by_key(demerits).unwrap_or(0);
        Suggestion {
            mv: SUGGESTED_MOVES.at(chosen),
            bounds: known,
            is_proved: self.is_proved_best(chosen, known),
        }
    }

    pub(super) fn is_proved_best(&self, chosen: usize, known: Bounds) -> bool {
        let reached = self.worth(chosen).lower;
        let is_no_better = |index| index == chosen || self.worth(index).upper <= reached;
        reached >= known.upper || (self.is_whole() && (0..self.len()).all(is_no_better))
    }
}
