//! What a move or a state is sure to be worth, given the floors that it leads to. It is all exact.

use crate::game::{Chance, FIXED_LIMIT, Fixed, Interval, Link, POINT, Side};

/// The toll in whole numbers, which is a little more than the error of rounding.
pub(super) const TOLL: Fixed = 16;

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

impl Side {
    /// The mover's points, as this player counts them.
    pub(super) fn signed(self, points: Fixed) -> Fixed {
        if self == Self::Mover { points } else { -points }
    }
}

/// What each [`Side`] can be sure to expect.
#[derive(Clone, Copy, Default)]
pub(crate) struct Floors(pub(super) [Fixed; 2]);

impl Floors {
    pub(super) fn exact(value: Fixed) -> Self {
        Self([value, -value])
    }

    pub(crate) fn of(&self, side: Side) -> Fixed {
        self.0[side as usize]
    }

    pub(crate) fn interval(self) -> Interval {
        let (lower, upper) = (self.of(Side::Mover), -self.of(Side::Other));
        Interval { lower, upper }
    }

    pub(super) fn overflows(self) -> bool {
        self.0.iter().any(|floor| floor.abs() >= FIXED_LIMIT)
    }

    /// The floors that a move bears out, if its results have these: their mean less the toll, or
    /// with no toll the least of them and 0.
    #[inline(always)]
    pub(super) fn of_move(
        mut results: impl ExactSizeIterator<Item = (Label, Self)>,
        toll: Fixed,
    ) -> Self {
        let charged = |mean: Fixed, least: Fixed| (mean - toll).max(least).min(FIXED_LIMIT);
        // Many moves are certain, and need no division.
        if results.len() == 1
            && let Some((label, next)) = results.next()
        {
            let floors = Side::BOTH.map(|side| next.through(label, side));
            return Self(floors.map(|floor| charged(floor, floor.min(0))));
        }
        let (mut means, mut total) = ([Mean::default(); 2], 0);
        for (label, next) in results {
            total += u64::from(label.weight);
            for side in Side::BOTH {
                means[side as usize].add(label.weight, next.through(label, side));
            }
        }
        Self(means.map(|mean| charged(mean.rounded_down(total), mean.least)))
    }

    /// The floor of a result that leads here, for a side of the state that it leads from.
    pub(super) fn through(&self, label: Label, side: Side) -> Fixed {
        side.signed(Fixed::from(label.link.gain) * POINT) + self.of(side.after(label.link.again))
    }

    /// The floors of a choice between two moves.
    pub(super) fn or(self, other: Self) -> Self {
        Self([self.0[0].max(other.0[0]), self.0[1].min(other.0[1])])
    }
}

/// A weighted sum, with whole points and fractions apart so that neither can overflow.
#[derive(Clone, Copy, Default)]
struct Mean {
    whole: i128,
    fraction: u128,
    /// The least term, or 0 if that is less.
    least: Fixed,
}

impl Mean {
    fn add(&mut self, weight: u32, term: Fixed) {
        self.whole += i128::from(weight) * i128::from((term >> 64) as i64);
        self.fraction += u128::from(weight) * u128::from(term as u64);
        self.least = self.least.min(term);
    }

    fn rounded_down(self, total: u64) -> Fixed {
        let whole = match i64::try_from(self.whole) {
            Ok(small) => small.div_euclid(total as i64).into(),
            Err(_) => self.whole.div_euclid(total.into()),
        };
        let rest = (self.whole - whole * i128::from(total)) as u128;
        whole * POINT + (((rest << 64) + self.fraction) / u128::from(total)) as Fixed
    }
}
