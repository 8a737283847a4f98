//! A game of chance as arrays: every state that can be reached, with its moves and their results.

use std::collections::HashMap;
use std::rc::Rc;

use foldhash::fast::FixedState;

use super::floors::{Floors, Label, Margin};
use super::rules::Lists;
use crate::engine::errors::Turning;
use crate::engine::graph::{Edges, Held, Lookups, States, bytes, reserve};
use crate::engine::tuning::MOVES_IN_A_BATCH;
use crate::engine::{ChanceCause, ChanceFault, Error};
use crate::game::{ChanceGame, Link, fixed};
use crate::limits::{Budget, Phase};

/// The results of one move.
#[derive(Clone, Copy)]
pub(super) struct Results<'a> {
    labels: &'a [Label],
    targets: &'a [u32],
}

impl Results<'_> {
    pub(super) fn len(self) -> usize {
        self.labels.len()
    }

    /// A result's label, and the state that it leads to.
    pub(super) fn get(self, result: usize) -> (Label, usize) {
        (self.labels[result], self.targets[result] as usize)
    }

    pub(super) fn iter(self) -> impl ExactSizeIterator<Item = (Label, usize)> + Clone {
        (self.labels.iter().zip(self.targets)).map(|(&label, &target)| (label, target as usize))
    }

    /// Each label, with what `of_state` gives for the state that it leads to.
    pub(super) fn with<T>(
        self,
        of_state: impl Fn(usize) -> T + Clone,
    ) -> impl ExactSizeIterator<Item = (Label, T)> + Clone {
        (self.iter()).map(move |(label, target)| (label, of_state(target)))
    }

    pub(super) fn scores(self) -> bool {
        self.labels.iter().any(|label| label.link.gain != 0)
    }

    #[inline]
    pub(super) fn total_weight(self) -> u64 {
        self.labels
            .iter()
            .map(|label| u64::from(label.weight))
            .sum()
    }

    /// What each unit of weight adds to a result's chance.
    #[inline]
    pub(super) fn share(self) -> f64 {
        1.0 / self.total_weight() as f64
    }

    /// The chance of a result that leads to such a state.
    pub(super) fn chance_of(self, is_such: impl Fn(usize) -> bool) -> f64 {
        let such = self.iter().filter(|&(_, target)| is_such(target));
        match such.map(|(label, _)| u64::from(label.weight)).sum::<u64>() {
            0 => 0.0,
            weight => weight as f64 * self.share(),
        }
    }
}

/// A move's *shape* is its list of labels. Most games have few, so a result takes four bytes.
#[derive(Default)]
pub(super) struct Model {
    /// A row for each state: the targets of all its results, and the shapes of its moves.
    pub(super) targets: Edges,
    moves: Edges,
    shapes: Vec<Rc<[Label]>>,
    numbers: HashMap<Rc<[Label]>, u32, FixedState>,
    shape_bytes: usize,
    /// The first states are the starts. For each, its place among those that were given.
    pub(super) starts: Vec<usize>,
}

impl Model {
    /// Lists all that can be reached from some states.
    pub(super) fn list<G: ChanceGame>(
        game: &G,
        starts: &[G::State],
        budget: &mut Budget<'_>,
    ) -> Result<(Self, States<G::State>), Error> {
        let (mut model, mut states) = (Self::default(), States::new());
        for (place, start) in starts.iter().enumerate() {
            let number = states.add(start, |state| game.key(state), Held::default(), budget)?;
            if number as usize == model.starts.len() {
                model.starts.push(place);
            }
        }
        model.list_up_to(game, &mut states, usize::MAX, budget)?;
        Ok((model, states))
    }

    /// Lists the moves of some states. It is [`Error::ForeignWork`] if they lead to any other.
    #[cfg(feature = "serde")]
    pub(super) fn list_among<G: ChanceGame>(
        game: &G,
        states: &mut States<G::State>,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Error> {
        let mut model = Self {
            starts: Vec::from_iter(0..states.len()),
            ..Self::default()
        };
        match model.list_up_to(game, states, states.len(), budget) {
            Err(Error::Chance(_)) => Err(Error::ForeignWork),
            listed => listed.map(|()| model),
        }
    }

    /// Lists the states breadth first, a batch at a time. There must be no more than `most_states`.
    fn list_up_to<G: ChanceGame>(
        &mut self,
        game: &G,
        states: &mut States<G::State>,
        most_states: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let (mut lists, mut batch, mut labels) = (Lists::new(), Lookups::new(), Vec::new());
        let key_of = |state: &G::State| game.key(state);
        while self.moves.rows() < states.len() {
            let (done, found) = (self.moves.rows() as u64, states.len() as u64);
            budget.phase = Phase::Listing { done, found };
            let (mut ends, most) = (Vec::new(), MOVES_IN_A_BATCH.min(budget.room.batch_items()));
            for (number, state) in states.all().iter().enumerate().skip(self.moves.rows()) {
                let count = lists.open(game, state, budget)?;
                reserve(&mut self.moves.targets, count, &budget.room)?;
                reserve(&mut self.moves.ends, 1, &budget.room)?;
                for mv in 0..count {
                    lists.play(game, state, mv, budget)?;
                    labels.clear();
                    labels.extend(lists.results.iter().map(Label::of));
                    let shape = self.shape(&labels, mv);
                    let shape = shape.map_err(|cause| self.fault(number, cause))?;
                    self.moves.targets.push(shape);
                    budget.room.hold(batch.states.len() + labels.len())?;
                    (batch.states).extend(lists.results.drain(..).map(|it| it.step.next));
                }
                self.moves.end_row();
                ends.push(batch.states.len() as u32);
                if batch.states.len() + ends.len() >= most {
                    break;
                }
            }
            states.find_all(&mut batch, key_of, budget)?;
            let held = Held::new(self.targets.targets.len(), self.bytes());
            states.add_missing(&mut batch, key_of, held, budget)?;
            if states.len() > most_states {
                return Err(Error::ForeignWork);
            }
            self.targets.append(&ends, &batch.numbers, &budget.room)?;
            batch.clear();
            (budget.room).hold_bytes(states.len() + self.targets.targets.len(), 0)?;
        }
        Ok(())
    }

    /// The number of the shape of a state's move `number`.
    fn shape(&mut self, labels: &[Label], number: usize) -> Result<u32, ChanceCause> {
        // It is most often that of the same move of the state before.
        let before = self.moves.rows().checked_sub(1);
        if let Some(&shape) = before.and_then(|row| self.moves.row(row).get(number))
            && *self.shapes[shape as usize] == *labels
        {
            return Ok(shape);
        } else if let Some(&shape) = self.numbers.get(labels) {
            return Ok(shape);
        } else if labels.is_empty() {
            return Err(ChanceCause::NoResult { number });
        } else if labels.iter().any(|label| fixed(label.link.gain).is_none()) {
            return Err(ChanceCause::Overflow);
        }
        let (shape, labels) = (self.shapes.len() as u32, Rc::<[Label]>::from(labels));
        // The map and the list may both be doubling.
        self.shape_bytes += size_of_val(&*labels) + 160;
        self.shapes.push(labels.clone());
        self.numbers.insert(labels, shape);
        Ok(shape)
    }

    pub(super) fn len(&self) -> usize {
        self.targets.rows()
    }

    pub(super) fn bytes(&self) -> usize {
        self.targets.bytes()
            + self.moves.bytes()
            + bytes(&self.shapes)
            + self.shape_bytes
            + bytes(&self.starts)
    }

    #[inline]
    pub(super) fn moves(&self, state: usize) -> impl ExactSizeIterator<Item = Results<'_>> {
        let mut rest = self.targets.row(state);
        self.moves.row(state).iter().map(move |&shape| {
            let (labels, targets) = (&*self.shapes[shape as usize], rest);
            rest = &rest[labels.len()..];
            Results { labels, targets }
        })
    }

    /// The floors that a state's moves bear out, if it has any.
    #[inline]
    pub(super) fn floors(&self, state: usize, floors: &[Floors], margin: Margin) -> Option<Floors> {
        let of_move = |results: Results<'_>| Floors::of_move(results.with(|to| floors[to]), margin);
        self.moves(state).map(of_move).reduce(Floors::or)
    }

    /// The same game, but that it is over in such states.
    pub(super) fn ending_at(&self, is_such: impl Fn(usize) -> bool) -> Self {
        let mut model = Self {
            shapes: self.shapes.clone(),
            ..Self::default()
        };
        for state in 0..self.len() {
            if !is_such(state) {
                model.targets.targets.extend(self.targets.row(state));
                model.moves.targets.extend(self.moves.row(state));
            }
            model.targets.end_row();
            model.moves.end_row();
        }
        model
    }

    /// The same graph, in which each move scores 1 for a lone player.
    pub(super) fn counting_moves(&self) -> Self {
        let link = Link {
            gain: 1,
            again: true,
        };
        let counting =
            |shape: &Rc<[Label]>| shape.iter().map(|&label| Label { link, ..label }).collect();
        Self {
            targets: self.targets.clone(),
            moves: self.moves.clone(),
            shapes: self.shapes.iter().map(counting).collect(),
            ..Self::default()
        }
    }

    /// The error for a state, with the way by which it was first reached.
    #[cold]
    pub(super) fn fault(&self, mut state: usize, cause: ChanceCause) -> Error {
        // Each state was numbered when it was first met, so the first mentions are in rising order.
        let (mut mentions, mut way) = (Vec::new(), Vec::new());
        for (place, &target) in (0..).zip(&self.targets.targets) {
            if self.starts.len() + mentions.len() <= state
                && target as usize >= self.starts.len() + mentions.len()
            {
                mentions.push(place);
            }
        }
        while state >= self.starts.len() {
            let place: u32 = mentions[state - self.starts.len()];
            state = self.targets.row_of(place);
            let mut turnings = self.moves(state).enumerate().flat_map(|(mv, results)| {
                (0..results.labels.len()).map(move |result| Turning { mv, result })
            });
            way.extend(turnings.nth(place as usize - self.targets.span(state).start));
        }
        way.reverse();
        let start = self.starts[state];
        ChanceFault { cause, start, way }.into()
    }
}
