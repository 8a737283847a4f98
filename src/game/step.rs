//! What a move leads to.

use super::{Bounds, LOWEST_THRESHOLD, Score, is_finite};

/// What a move leads to: the next state, whose turn it is, and what the mover gains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Step<S> {
    pub(crate) next: S,
    pub(crate) link: Link,
}

impl<S> Step<S> {
    /// The other player moves from `next`.
    pub fn opponent(next: S) -> Self {
        Self::new(next, false)
    }

    /// The same player moves from `next`.
    pub fn again(next: S) -> Self {
        Self::new(next, true)
    }

    fn new(next: S, again: bool) -> Self {
        let link = Link { gain: 0, again };
        Self { next, link }
    }

    /// Sets what the move scores for the mover, less what it scores for the opponent.
    pub fn scoring(mut self, gain: Score) -> Self {
        self.link.gain = gain;
        self
    }

    /// What the move scores for the mover, less what it scores for the opponent.
    pub fn gain(&self) -> Score {
        self.link.gain
    }

    /// Whether the same player moves next.
    pub fn is_again(&self) -> bool {
        self.link.again
    }

    /// The state after the move.
    pub fn state(&self) -> &S {
        &self.next
    }

    /// Takes the state after the move.
    pub fn into_state(self) -> S {
        self.next
    }
}

/// A step as it is serialised, so that the format does not follow its layout in memory.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "Step")]
struct Flat<S> {
    state: S,
    gain: Score,
    again: bool,
}

#[cfg(feature = "serde")]
impl<S: serde::Serialize> serde::Serialize for Step<S> {
    fn serialize<T: serde::Serializer>(&self, out: T) -> Result<T::Ok, T::Error> {
        let (state, Link { gain, again }) = (&self.next, self.link);
        Flat { state, gain, again }.serialize(out)
    }
}

#[cfg(feature = "serde")]
impl<'de, S: serde::Deserialize<'de>> serde::Deserialize<'de> for Step<S> {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let Flat { state, gain, again } = Flat::deserialize(input)?;
        Ok(Self::new(state, again).scoring(gain))
    }
}

/// How the value of a move follows from the value of the state that it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Link {
    pub(crate) gain: Score,
    pub(crate) again: bool,
}

/// One of the players of a state. In a solitaire the other never moves, and wants the worst.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Mover,
    Other,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Mover, Self::Other];

    /// The side that this player is after a step.
    #[inline]
    pub(crate) fn after(self, again: bool) -> Self {
        Self::BOTH[self as usize ^ usize::from(!again)]
    }
}

impl Link {
    /// The value of the move, or `None` if it overflows.
    #[inline]
    pub(crate) fn value(self, next: Score) -> Option<Score> {
        if self.gain == 0 {
            return is_finite(next).then(|| if self.again { next } else { -next });
        }
        let value = match self.again {
            true => self.gain.checked_add(next),
            false => self.gain.checked_sub(next),
        };
        value.filter(|&value| is_finite(value) && is_finite(next))
    }

    /// Bounds on the value of the move. An end that overflows is left open.
    pub(crate) fn bounds(self, next: Bounds) -> Bounds {
        let (lower, upper) = match self.again {
            true => (next.lower, next.upper),
            false => (next.upper, next.lower),
        };
        let lower = self.value(lower).unwrap_or(Bounds::ANY.lower);
        Bounds::between(lower, self.value(upper).unwrap_or(Bounds::ANY.upper))
    }

    /// The threshold to test the next state against, to learn if the move reaches `threshold`:
    /// after `again` it does if the next state does, and otherwise if the next state does not.
    #[inline]
    pub(crate) fn threshold(self, threshold: Score) -> Score {
        if self.gain == 0 {
            return if self.again { threshold } else { 1 - threshold };
        }
        let next = match self.again {
            true => threshold.saturating_sub(self.gain),
            false => self.gain.saturating_sub(threshold - 1),
        };
        next.max(LOWEST_THRESHOLD)
    }
}
