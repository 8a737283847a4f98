//! A strongly connected component of a game, whose floors are being sought. All else that it leads
//! to has them.

use super::floors::{Floors, HIGHEST_FLOOR, Label, NO_FLOOR};
use super::model::{Model, Results};
use crate::game::{Link, POINT, Side};

/// A member of a component, and one of its sides. Each has one floor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place(pub(super) u32);

impl Place {
    #[inline]
    pub(super) fn new(member: usize, side: Side) -> Self {
        Self(2 * member as u32 + side as u32)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn member(self) -> usize {
        self.index() / 2
    }

    #[inline]
    pub(super) fn side(self) -> Side {
        Side::BOTH[self.index() % 2]
    }
}

/// For which moves the dice may be [waived](super::strategies).
#[derive(Clone, Copy)]
pub(super) enum Waivable {
    /// Those with which play can stall.
    Stalling,
    /// That is slower, but helps where bad play can all but stall, for so long that the tolls add up.
    All,
}

#[derive(Clone, Copy)]
pub(super) struct Component<'a> {
    pub(super) model: &'a Model,
    /// Its states. A *member* is an index in this list.
    pub(super) states: &'a [u32],
    /// For each state of the game, which member it is, or something too large.
    pub(super) members: &'a [u32],
    pub(super) waivable: Waivable,
    /// The memory that is held beside the work on it.
    pub(super) beside: usize,
}

/// Floors that are borne out whatever the players do, and floors that none can pass.
#[derive(Clone, Copy)]
pub(super) struct Extremes {
    pub(super) lowest: Floors,
    pub(super) highest: Floors,
}

impl Extremes {
    /// The same, a point further apart each way. Floors that merely wander then never meet them.
    pub(super) fn widened(self) -> Self {
        Self {
            lowest: Floors::by_side(|side| self.lowest.of(side) - POINT),
            highest: Floors::by_side(|side| self.highest.of(side) + POINT),
        }
    }
}

impl<'a> Component<'a> {
    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    pub(super) fn state(&self, member: usize) -> usize {
        self.states[member] as usize
    }

    pub(super) fn states(&self) -> impl DoubleEndedIterator<Item = usize> + use<'a> {
        self.states.iter().map(|&state| state as usize)
    }

    #[inline]
    pub(super) fn member(&self, state: usize) -> Option<usize> {
        Some(self.members[state] as usize).filter(|&member| member < self.len())
    }

    /// The place that a result leads to from one of this side, if that is in the component.
    #[inline]
    pub(super) fn after(&self, side: Side, label: Label, target: usize) -> Option<Place> {
        Some(Place::new(
            self.member(target)?,
            side.after(label.link.again),
        ))
    }

    /// Every move of every member, in order.
    pub(super) fn moves(&self) -> impl Iterator<Item = Results<'a>> + use<'a> {
        let model = self.model;
        self.states().flat_map(|state| model.moves(state))
    }

    /// Whether the gains of a cycle might add up to 0, though some are not 0.
    pub(super) fn can_cancel_gains(&self) -> bool {
        let inner = || {
            self.moves()
                .flat_map(Results::iter)
                .filter(|&(_, to)| self.member(to).is_some())
        };
        let any = |is_such: fn(Link) -> bool| inner().any(|(label, _)| is_such(label.link));
        any(|link| !link.again) || (any(|link| link.gain > 0) && any(|link| link.gain < 0))
    }

    /// If nothing is scored inside it, a player gets what some way out is worth, or else 0.
    pub(super) fn extremes(&self, floors: &[Floors]) -> Extremes {
        let (mut least, mut most, mut turn_passes) = ([0; 2], [0; 2], false);
        for (label, target) in self.moves().flat_map(Results::iter) {
            if self.member(target).is_none() {
                for side in Side::BOTH {
                    let worth = floors[target].through(label, side);
                    least[side as usize] = worth.min(least[side as usize]);
                    most[side as usize] = worth.max(most[side as usize]);
                }
            } else if label.link.gain != 0 {
                (least, most) = ([NO_FLOOR; 2], [HIGHEST_FLOOR; 2]);
                break;
            } else {
                turn_passes |= !label.link.again;
            }
        }
        let other = |side: Side| side.after(!turn_passes) as usize;
        Extremes {
            lowest: Floors::by_side(|side| least[side as usize].min(least[other(side)])),
            highest: Floors::by_side(|side| most[side as usize].max(most[other(side)])),
        }
    }
}
