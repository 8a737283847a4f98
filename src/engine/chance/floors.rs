//! What a move or a state is sure to be worth, given the floors that it leads to. It is all exact.

use super::mean::Mean;
use crate::game::{Chance, FIXED_LIMIT, Fixed, Interval, Link, POINT, Score, Side, fixed};

/// Stands for a floor that is not known to be above the least score. It bears nothing out.
pub(super) const NO_FLOOR: Fixed = -FIXED_LIMIT;

pub(super) const HIGHEST_FLOOR: Fixed = FIXED_LIMIT - 1;

/// What a result is worth if it leads to no floor. It is less than any other.
pub(super) const BOTTOMLESS: Fixed = -2 * FIXED_LIMIT;

/// A result of a move, but for the state that it leads to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Label {
    pub(super) weight: u32,
    pub(super) link: Link,
}

impl Label {
    pub(super) fn of<S>(chance: &Chance<S>) -> Self {
        let (weight, link) = (chance.weight, chance.step.link);
        Self { weight, link }
    }
}

/// What a move must give beyond a floor above 0.
#[derive(Clone, Copy)]
pub(super) struct Margin(pub(super) Fixed);

impl Margin {
    /// For telling what a move is worth.
    pub(super) const NONE: Self = Self(0);
    /// The least that there is, as in a proof.
    pub(super) const STRICT: Self = Self(1);
}

/// What each [`Side`] can be sure to expect.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Floors([Fixed; 2]);

impl Floors {
    pub(super) const NONE: Self = Self([NO_FLOOR; 2]);

    /// Those that are given for each side, as far as they are in range.
    #[inline(always)]
    pub(super) fn by_side(mut floor: impl FnMut(Side) -> Fixed) -> Self {
        let mut in_range = |side| floor(side).clamp(NO_FLOOR, HIGHEST_FLOOR);
        Self([in_range(Side::Mover), in_range(Side::Other)])
    }

    /// Those of a finished game. It has none if its score overflows.
    pub(super) fn of_ending(final_score: Score) -> Self {
        fixed(final_score).map_or(Self::NONE, |value| Self([value, -value]))
    }

    #[inline(always)]
    pub(crate) fn of(&self, side: Side) -> Fixed {
        self.0[side as usize]
    }

    pub(crate) fn interval(self) -> Interval {
        let end = |side| match self.of(side) {
            NO_FLOOR => Interval::ANY.lower,
            floor => floor,
        };
        let (lower, upper) = (end(Side::Mover), -end(Side::Other));
        Interval { lower, upper }
    }

    /// Whether both sides have a floor.
    pub(crate) fn are_bounded(self) -> bool {
        !self.0.contains(&NO_FLOOR)
    }

    /// The floors that a move bears out, if its results have these: their mean less the margin, or
    /// with no margin the least of them and 0.
    #[inline(always)]
    pub(super) fn of_move(
        mut results: impl ExactSizeIterator<Item = (Label, Self)>,
        margin: Margin,
    ) -> Self {
        let borne_out = |mean: Fixed, least: Fixed| match least {
            BOTTOMLESS => NO_FLOOR,
            _ => (mean - margin.0).max(least.min(0)),
        };
        // Many moves are certain, and need no division.
        if results.len() == 1
            && let Some((label, next)) = results.next()
        {
            let worth = |side| next.through(label, side);
            return Self::by_side(|side| borne_out(worth(side), worth(side)));
        }
        let (mut means, mut least) = ([Mean::default(); 2], [0; 2]);
        for (label, next) in results {
            for side in Side::BOTH {
                let worth = next.through(label, side);
                means[side as usize].add(label.weight, worth);
                least[side as usize] = worth.min(least[side as usize]);
            }
        }
        Self::by_side(|side| {
            let mean = means[side as usize].rounded_down();
            borne_out(mean.points, least[side as usize])
        })
    }

    /// What a result that leads here is worth, to a side of the state that it leads from.
    #[inline(always)]
    pub(super) fn through(&self, label: Label, side: Side) -> Fixed {
        let gain = Fixed::from(label.link.gain) * POINT;
        match (self.of(side.after(label.link.again)), side) {
            (NO_FLOOR, _) => BOTTOMLESS,
            (floor, Side::Mover) => floor + gain,
            (floor, Side::Other) => floor - gain,
        }
    }

    /// The floors of a choice between two moves.
    #[inline(always)]
    pub(super) fn or(self, other: Self) -> Self {
        Self([self.0[0].max(other.0[0]), self.0[1].min(other.0[1])])
    }

    /// The higher floor for each side.
    pub(super) fn best(self, other: Self) -> Self {
        Self::by_side(|side| self.of(side).max(other.of(side)))
    }
}
