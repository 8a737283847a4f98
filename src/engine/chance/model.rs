//! A game of chance as arrays: every state that can be reached, with its moves and their results.

use std::collections::HashMap;
use std::rc::Rc;

use foldhash::fast::FixedState;

use super::floors::{Floors, Label};
use super::rules::Lists;
use crate::engine::errors::Turning;
use crate::engine::graph::{Edges, Held, Lookups, States, bytes, reserve};
use crate::engine::tuning::MOVES_IN_A_BATCH;
use crate::engine::{ChanceCause, ChanceFault, Error};
use crate::game::{ChanceGame, Fixed, Side, fixed};
use crate::limits::{Budget, Phase};

/// The results of one move.
#[derive(Clone, Copy)]
pub(super) struct Results<'a> {
    labels: &'a [Label],
    targets: &'a [u32],
}

impl Results<'_> {
    pub(super) fn iter(self) -> impl ExactSizeIterator<Item = (Label, usize)> {
        (self.labels.iter().zip(self.targets)).map(|(&label, &target)| (label, target as usize))
    }

    pub(super) fn scores(self) -> bool {
        self.labels.iter().any(|label| label.link.gain != 0)
    }

    /// What each unit of weight adds to a result's chance.
    pub(super) fn share(self) -> f64 {
        let total: u64 = self.labels.iter().map(|it| u64::from(it.weight)).sum();
        1.0 / total as f64
    }

    #[inline]
    pub(super) fn floors(self, floors: &[Floors], toll: Fixed) -> Floors {
        Floors::of_move(self.iter().map(|(label, to)| (label, floors[to])), toll)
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
    /// How many of the states are starts.
    starts: usize,
}

impl Model {
    /// Lists the states breadth first, a batch at a time.
    pub(super) fn list<G: ChanceGame>(
        game: &G,
        starts: &[G::State],
        budget: &mut Budget<'_>,
    ) -> Result<(Self, States<G::State>), Error> {
        let (mut model, mut states) = (Self::default(), States::new());
        let (mut lists, mut batch, mut labels) = (Lists::new(), Lookups::new(), Vec::new());
        let key_of = |state: &G::State| game.key(state);
        for start in starts {
            states.add(start, key_of, Held::default(), budget)?;
        }
        model.starts = states.len();
        while model.moves.rows() < states.len() {
            let (done, found) = (model.moves.rows() as u64, states.len() as u64);
            budget.phase = Phase::Listing { done, found };
            let (mut ends, most) = (Vec::new(), MOVES_IN_A_BATCH.min(budget.room.batch_items()));
            for (number, state) in states.all().iter().enumerate().skip(model.moves.rows()) {
                let count = lists.open(game, state, budget)?;
                reserve(&mut model.moves.targets, count, &budget.room)?;
                reserve(&mut model.moves.ends, 1, &budget.room)?;
                for mv in 0..count {
                    lists.play(game, state, mv, budget)?;
                    labels.clear();
                    labels.extend(lists.results.iter().map(Label::of));
                    let shape = model.shape(&labels, mv);
                    let shape = shape.map_err(|cause| model.fault(number, cause))?;
                    model.moves.targets.push(shape);
                    budget.room.hold(batch.states.len() + labels.len())?;
                    (batch.states).extend(lists.results.drain(..).map(|it| it.step.next));
                }
                model.moves.end_row();
                ends.push(batch.states.len() as u32);
                if batch.states.len() + ends.len() >= most {
                    break;
                }
            }
            states.find_all(&mut batch, key_of, budget)?;
            let held = Held::new(model.targets.targets.len(), model.bytes());
            states.add_missing(&mut batch, key_of, held, budget)?;
            model.targets.append(&ends, &batch.numbers, &budget.room)?;
            batch.clear();
            (budget.room).hold_bytes(states.len() + model.targets.targets.len(), 0)?;
        }
        Ok((model, states))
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
        self.targets.bytes() + self.moves.bytes() + bytes(&self.shapes) + self.shape_bytes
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
    pub(super) fn floors(&self, state: usize, floors: &[Floors], toll: Fixed) -> Option<Floors> {
        let moves = self.moves(state).map(|it| it.floors(floors, toll));
        moves.reduce(Floors::or)
    }

    /// The error for a state, with the way by which it was first reached.
    #[cold]
    pub(super) fn fault(&self, mut state: usize, cause: ChanceCause) -> Error {
        // Each state was numbered when it was first met, so the first mentions are in rising order.
        let (mut mentions, mut way) = (Vec::new(), Vec::new());
        for (place, &target) in (0..).zip(&self.targets.targets) {
            if self.starts + mentions.len() <= state
                && target as usize >= self.starts + mentions.len()
            {
                mentions.push(place);
            }
        }
        while state >= self.starts {
            let place: u32 = mentions[state - self.starts];
            state = self.targets.row_of(place);
            let mut turnings = self.moves(state).enumerate().flat_map(|(mv, results)| {
                (0..results.labels.len()).map(move |result| Turning { mv, result })
            });
            way.extend(turnings.nth(place as usize - self.targets.span(state).start));
        }
        way.reverse();
        ChanceFault { cause, way }.into()
    }
}

/// A component, whose floors are being sought. All else that it leads to has them.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub(super) model: &'a Model,
    pub(super) members: &'a [u32],
    /// For each state of the game, its index among the members, or something too large.
    pub(super) indexes: &'a [u32],
    /// The one move that each member's mover makes for its own floor, or none if it is free.
    pub(super) choices: &'a [Results<'a>],
    /// With those, the places at which the opponent can stall for ever.
    pub(super) is_held: &'a [bool],
    /// The memory that is held beside the work on it.
    pub(super) beside: usize,
}

impl<'a> Part<'a> {
    /// The moves among which a side's floor is the best, or the worst.
    pub(super) fn moves(
        &self,
        state: usize,
        side: Side,
    ) -> impl Iterator<Item = Results<'a>> + use<'a> {
        let choice = self.choices.get(self.indexes[state] as usize);
        let fixed = choice.copied().filter(|_| side == Side::Mover);
        let free = self.model.moves(state).filter(move |_| fixed.is_none());
        free.chain(fixed)
    }

    pub(super) fn index(&self, state: usize) -> Option<usize> {
        Some(self.indexes[state] as usize).filter(|&index| index < self.members.len())
    }

    /// The most that a side's floor can be.
    pub(super) fn ceiling(&self, state: usize, side: Side) -> Fixed {
        match self.place(state, side).and_then(|it| self.is_held.get(it)) {
            Some(true) => 0,
            _ => Fixed::MAX,
        }
    }

    /// A *place* is a member and a side.
    fn place(&self, state: usize, side: Side) -> Option<usize> {
        Some(2 * self.index(state)? + side as usize)
    }

    /// The place that a result leads to from one of this side, if that is in the component.
    pub(super) fn after(&self, side: Side, (label, target): (Label, usize)) -> Option<usize> {
        self.place(target, side.after(label.link.again))
    }

    pub(super) fn state(&self, place: usize) -> usize {
        self.members[place / 2] as usize
    }

    pub(super) fn states(&self) -> impl DoubleEndedIterator<Item = usize> + use<'a> {
        self.members.iter().map(|&state| state as usize)
    }
}
