//! The moves to choose between, and what is proved of each.

use super::super::mtd::{Goal, Mtd, Subject};
use super::super::null_window::{NullWindow, Test};
use super::super::walk::FREE_VISITS;
use crate::engine::Error;
use crate::engine::move_lists::Selection;
use crate::engine::numbered::Range;
use crate::game::{Bounds, Game, Link, Ranked, Score, Step, is_finite, is_over};

/// What is proved of a move. It holds of any move with the same link and the same next key.
#[derive(Clone)]
struct Note<K> {
    key: K,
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

#[derive(Clone)]
pub(super) struct RootMoves<G: Game> {
    moves: Vec<Ranked<G::Move>>,
    /// A note for each move that there was time to look at.
    notes: Vec<Note<G::Key>>,
    /// Indices of the notes, the favourite first.
    order: Vec<u32>,
    round: Option<Round>,
}

impl<G: Game> RootMoves<G> {
    pub(super) fn new() -> Self {
        Self {
            moves: Vec::new(),
            notes: Vec::new(),
            order: Vec::new(),
            round: None,
        }
    }

    /// Lists the moves of the root and notes what is known of each without a search. Notes from an
    /// earlier call are kept as far as they fit, and `on_change` is told if that is not all.
    pub(super) fn survey(
        &mut self,
        mtd: &mut Mtd<'_, G, NullWindow<G>>,
        mut on_change: impl FnMut(),
    ) -> Result<(), Error> {
        let (game, state) = (mtd.game, mtd.root.state);
        self.moves.clear();
        Selection::Searched.append(game, state, &mut self.moves, 0, &mut mtd.budget)?;
        let mut fitting = 0;
        while fitting < self.moves.len() {
            let is_due = fitting > 0 && (fitting as u64).is_multiple_of(FREE_VISITS);
            if is_due && mtd.budget.check().is_err() {
                break;
            }
            let Step { next, link } = game.play(state, &self.moves[fitting].mv);
            let key = game.key(&next);
            mtd.budget.room.weigh(&key);
            let mut known = mtd.known(&next, &key);
            if (self.notes.get(fitting)).is_none_or(|note| note.key != key || note.link != link) {
                if fitting as u64 >= FREE_VISITS && mtd.budget.spend().is_err() {
                    break;
                }
                if known.lower < known.upper && is_over(game, &next) {
                    let score = Some(game.final_score(&next)).filter(|&score| is_finite(score));
                    known = Bounds::exact(score.ok_or(Error::Overflow)?);
                }
                on_change();
                self.keep(fitting);
                let worth = Bounds::ANY;
                self.notes.push(Note { key, link, worth });
                self.order.push(fitting as u32);
            }
            self.narrow(fitting, link.bounds(known))?;
            fitting += 1;
        }
        if fitting < self.notes.len() {
            on_change();
            self.keep(fitting);
        }
        Ok(())
    }

    fn keep(&mut self, notes: usize) {
        self.round = None;
        if notes < self.notes.len() {
            self.notes.truncate(notes);
            self.order.retain(|&index| (index as usize) < notes);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.notes.len()
    }

    /// Whether every move has a note.
    pub(super) fn is_whole(&self) -> bool {
        self.notes.len() == self.moves.len()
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

    pub(super) fn play(&self, mtd: &Mtd<'_, G, NullWindow<G>>, index: usize) -> Step<G::State> {
        mtd.game.play(mtd.root.state, &self.moves[index].mv)
    }

    /// Works on the proof for about `nodes`. Returns whether a move is known to reach the value.
    pub(super) fn prove(
        &mut self,
        mtd: &mut Mtd<'_, G, NullWindow<G>>,
        nodes: u64,
    ) -> Result<bool, Error> {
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
    pub(super) fn confirm(&self, mtd: &mut Mtd<'_, G, NullWindow<G>>) -> Result<Bounds, Error> {
        let known = mtd.proved.get().intersect(self.bounds());
        mtd.confirm(mtd.root.state, Some(known.into()))?;
        for (index, note) in self.notes.iter().enumerate() {
            if note.worth != Bounds::ANY && mtd.is_guarded() {
                let claim = Range::from(note.worth).after_move(note.link);
                mtd.confirm(&self.play(mtd, index).next, Some(claim))?;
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
    fn test(
        &mut self,
        mtd: &mut Mtd<'_, G, NullWindow<G>>,
        round: Round,
        nodes: u64,
    ) -> Result<(), Error> {
        let (Step { next, link }, key) =
            (self.play(mtd, round.index), &self.notes[round.index].key);
        let (threshold, mut known) = (link.threshold(round.threshold), mtd.known(&next, key));
        if known.settle(threshold).is_none() {
            let test = Test::new(Subject { state: &next, key }, threshold, nodes);
            let Some(shown) = mtd.search.test(mtd.game, &test, &mut mtd.budget)? else {
                return Ok(());
            };
            known = shown;
        }
        self.narrow(round.index, link.bounds(known))?;
        let settled = self.worth(round.index).settle(round.threshold);
        settled.map(drop).ok_or(Error::Overflow)
    }

    /// The moves that are proved to be worth as much as any is.
    pub(super) fn assured(&self) -> impl Iterator<Item = G::Move> {
        let (most, moves) = (self.bounds().lower, self.moves.iter().zip(&self.notes));
        let assured = moves.filter(move |(_, note)| note.worth.lower == most);
        assured.map(|(ranked, _)| ranked.mv.clone())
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

    /// The most favoured move that the proofs allow, and whether it is proved best, given `known`
    /// of the state.
    pub(super) fn choose(&self, known: Bounds) -> (G::Move, bool) {
        let assured = self.bounds().lower;
        let demerits = |index: &usize| {
            let Bounds { lower, upper } = self.worth(*index);
            let is_outdone = lower < assured && upper.min(known.upper) <= assured;
            (lower <= 0, is_outdone, upper < 0)
        };
        let in_order = (0..self.len()).map(|turn| self.in_order(turn));
        let chosen = in_order.min_by_key(demerits).unwrap_or(0);
        let reached = self.worth(chosen).lower;
        let is_no_better = |index| index == chosen || self.worth(index).upper <= reached;
        let is_proved =
            reached >= known.upper || (self.is_whole() && (0..self.len()).all(is_no_better));
        (self.moves[chosen].mv.clone(), is_proved)
    }
}
