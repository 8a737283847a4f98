//! What has been proved about each position: its nimber, or which nimbers it may still have.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

use super::Nimber;
use super::knowledge::{Knowledge, Possible, Unsolved};
use crate::engine::Error;

/// Most lookups want only a nimber, and most positions of a pruned search have none. Kept apart,
/// the nimbers fit in the processor's cache.
#[derive(Clone)]
pub(super) struct Memo<P> {
    /// `None` marks a position of the line being searched.
    nimbers: HashMap<P, Option<Nimber>, FixedState>,
    unsolved: HashMap<P, Unsolved, FixedState>,
}

impl<P: Clone + Eq + Hash> Memo<P> {
    pub(super) fn new() -> Self {
        Self {
            nimbers: HashMap::default(),
            unsolved: HashMap::default(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.nimbers.len() + self.unsolved.len()
    }

    pub(super) fn hash(&self, position: &P) -> u64 {
        self.nimbers.hasher().hash_one(position)
    }

    pub(super) fn solved(&self) -> impl Iterator<Item = (&P, Nimber)> {
        (self.nimbers.iter()).filter_map(|(position, nimber)| Some((position, (*nimber)?)))
    }

    /// The nimber, if the search or the game's theory has it. To need a position of the line is a
    /// cycle.
    #[inline(always)]
    pub(super) fn nimber(
        &self,
        position: &P,
        theory: impl FnOnce(&P) -> Option<Nimber>,
    ) -> Result<Option<Nimber>, Error> {
        match self.nimbers.get(position) {
            Some(&Some(nimber)) => Ok(Some(nimber)),
            Some(None) => Err(Error::Cycle),
            None => Ok(theory(position)),
        }
    }

    /// What is known of a position that has no nimber yet.
    #[inline]
    pub(super) fn unsolved(&self, position: &P) -> Unsolved {
        *self.unsolved.get(position).unwrap_or(&Unsolved::NEW)
    }

    #[inline]
    pub(super) fn look_up(
        &self,
        position: &P,
        theory: impl FnOnce(&P) -> Option<Nimber>,
    ) -> Result<Knowledge, Error> {
        Ok(match self.nimber(position, theory)? {
            Some(nimber) => Knowledge::Solved(nimber),
            None => Knowledge::Unsolved(self.unsolved(position)),
        })
    }

    /// Marks a position as on the line, which keeps what is `known` of it meanwhile.
    pub(super) fn enter(&mut self, position: P, known: Unsolved) {
        if known != Unsolved::NEW {
            self.unsolved.remove(&position);
        }
        self.nimbers.insert(position, None);
    }

    /// Takes a position off the line.
    pub(super) fn leave(&mut self, position: &P, knowledge: Knowledge) {
        match knowledge {
            Knowledge::Solved(nimber) => {
                // The mark is gone only if a panic in `Hash` has cost the map some entries.
                match self.nimbers.get_mut(position) {
                    Some(mark) => *mark = Some(nimber),
                    None => drop(self.nimbers.insert(position.clone(), Some(nimber))),
                }
            }
            Knowledge::Unsolved(known) => {
                if known.possible != Possible::ANY || known.breadth > 0 {
                    self.unsolved.insert(position.clone(), known);
                }
                self.nimbers.remove(position);
            }
        }
    }
}

#[cfg(feature = "serde")]
impl<P: Clone + Eq + Hash> Memo<P> {
    pub(super) fn half_solved(&self) -> impl Iterator<Item = (&P, Unsolved)> {
        self.unsolved.iter().map(|(it, &known)| (it, known))
    }

    /// `news` together with what is known here, or `None` if they cannot both be true.
    pub(super) fn combined(&self, position: &P, news: Knowledge) -> Option<Knowledge> {
        use Knowledge::{Solved, Unsolved};
        let nimber = self.nimbers.get(position).copied().flatten();
        let before = nimber.map_or(Unsolved(self.unsolved(position)), Solved);
        match (before, news) {
            (Solved(one), Solved(other)) => (one == other).then_some(news),
            (Solved(nimber), Unsolved(known)) | (Unsolved(known), Solved(nimber)) => {
                let bit = nimber.0.min(super::knowledge::LARGE) as u8;
                known.possible.contains(bit).then_some(Solved(nimber))
            }
            (Unsolved(mut known), Unsolved(other)) => {
                known.possible.0 &= other.possible.0;
                let solved = known.possible.only().map(Solved);
                (known.possible.0 != 0).then_some(solved.unwrap_or(Unsolved(known)))
            }
        }
    }

    /// Sets what is known of a position that is not on the line.
    pub(super) fn replace(&mut self, position: P, knowledge: Knowledge) {
        match knowledge {
            Knowledge::Solved(nimber) => {
                self.unsolved.remove(&position);
                self.nimbers.insert(position, Some(nimber));
            }
            Knowledge::Unsolved(known) => drop(self.unsolved.insert(position, known)),
        }
    }

    /// Takes over what `other` knows, in place of what is known here of the same positions.
    pub(super) fn absorb(&mut self, other: Self) {
        if self.len() == 0 {
            *self = other;
            return;
        }
        self.unsolved.extend(other.unsolved);
        for (position, nimber) in other.nimbers {
            self.unsolved.remove(&position);
            self.nimbers.insert(position, nimber);
        }
    }
}

/// Watches a position's options as they are listed, for a solved one of a given nimber.
pub(super) struct Lookout<'a, P> {
    /// Unique, so that [`Options`](super::Options) is `Send` if its positions are.
    memo: &'a mut Memo<P>,
    /// Carries the bounds on `P`, which `Options` does not have.
    solved_sum: fn(&Memo<P>, &[P]) -> Option<Nimber>,
    possible: &'a mut Possible,
    heap: u8,
}

impl<'a, P> Lookout<'a, P> {
    /// Looks for the nimber `heap`, and takes each that it sees out of `possible`.
    pub(super) fn new(memo: &'a mut Memo<P>, possible: &'a mut Possible, heap: u8) -> Self
    where
        P: Eq + Hash,
    {
        let solved_sum = |memo: &Memo<P>, parts: &[P]| {
            let add = |sum, part| Some(sum ^ (*memo.nimbers.get(part)?)?);
            parts.iter().try_fold(Nimber(0), add)
        };
        Self {
            memo,
            solved_sum,
            possible,
            heap,
        }
    }

    #[inline]
    pub(super) fn is_satisfied_by(&mut self, parts: &[P]) -> bool {
        if let Some(nimber) = (self.solved_sum)(self.memo, parts) {
            self.possible.exclude(nimber);
        }
        !self.possible.contains(self.heap)
    }
}
