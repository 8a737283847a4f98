//! The moves to choose between, and what is proved of each.

use super::super::prover::Prover;
use super::super::walk::FREE_VISITS;
use crate::engine::Error;
use crate::engine::listing::Listing;
use crate::game::{Bounds, Game, Link, Ranked, Step, is_finite, is_over};

/// What is proved of a move. It holds of any move with the same link and the same next key.
#[derive(Clone)]
struct Note<K> {
    key: K,
    link: Link,
    worth: Bounds,
}

#[derive(Clone)]
pub(super) struct Choices<G: Game> {
    moves: Vec<Ranked<G::Move>>,
    /// A note for each move that there was time to look at.
    notes: Vec<Note<G::Key>>,
    /// Indices of the notes, the favourite first.
    order: Vec<u32>,
}

impl<G: Game> Choices<G> {
    pub(super) fn new() -> Self {
        Self {
            moves: Vec::new(),
            notes: Vec::new(),
            order: Vec::new(),
        }
    }

    /// Lists the moves of `state` and notes what is known of each without a search. Notes from an
    /// earlier call are kept as far as they fit, and `on_change` is told if that is not all.
    pub(super) fn survey(
        &mut self,
        prover: &mut Prover<'_, G>,
        state: &G::State,
        mut on_change: impl FnMut(),
    ) -> Result<(), Error> {
        let game = prover.game;
        self.moves.clear();
        Listing::Searched.append(game, state, &mut self.moves, 0, &mut prover.budget)?;
        let mut fitting = 0;
        while fitting < self.moves.len() {
            let is_due = fitting > 0 && (fitting as u64).is_multiple_of(FREE_VISITS);
            if is_due && prover.budget.check().is_err() {
                break;
            }
            let Step { next, link } = game.play(state, &self.moves[fitting].mv);
            let key = game.key(&next);
            let mut known = prover.known(&next, &key);
            if (self.notes.get(fitting)).is_none_or(|note| note.key != key || note.link != link) {
                if fitting as u64 >= FREE_VISITS && prover.budget.spend().is_err() {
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
        if notes < self.notes.len() {
            self.notes.truncate(notes);
            self.order.retain(|&index| (index as usize) < notes);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.notes.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.notes.is_empty()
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
        if worth.lower > worth.upper {
            return Err(Error::Inconsistent);
        }
        self.notes[index].worth = worth;
        Ok(())
    }

    /// What a move leads to, and its key.
    pub(super) fn play(
        &self,
        game: &G,
        state: &G::State,
        index: usize,
    ) -> (Step<G::State>, &G::Key) {
        (
            game.play(state, &self.moves[index].mv),
            &self.notes[index].key,
        )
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
        Bounds::between(
            highest(Bounds::lower).unwrap_or(Bounds::ANY.lower),
            upper.unwrap_or(Bounds::ANY.upper),
        )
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
