//! Listing one state's moves within a call's limits.

use super::Error;
use crate::game::{Game, Moves, Overfull, Ranked};
use crate::limits::{Budget, TooLarge};

/// Which of a state's moves to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    Legal,
    Candidates,
    /// The candidates, or every legal move if there are none.
    Searched,
    /// The candidates, and then every legal move, theirs again.
    CandidatesFirst,
}

impl Selection {
    /// Appends the moves to `list`, which may fill what the room leaves beside the `held`
    /// things that the caller has. A long list makes the next node look at the clock. Returns how many
    /// are candidates.
    #[inline(always)]
    pub(super) fn append<G: Game>(
        self,
        game: &G,
        state: &G::State,
        list: &mut Vec<Ranked<G::Move>>,
        held: usize,
        budget: &mut Budget<'_>,
    ) -> Result<usize, TooLarge> {
        let (start, end) = (list.len(), budget.room.items().saturating_sub(held));
        let too_large = |Overfull| budget.room.too_large();
        if self != Self::Legal {
            Moves::append(list, end, |out| game.candidates(state, out)).map_err(too_large)?;
        }
        let candidates = list.len() - start;
        let needs_the_rest = match self {
            Self::Legal | Self::CandidatesFirst => true,
            Self::Searched => candidates == 0,
            Self::Candidates => false,
        };
        if needs_the_rest {
            Moves::append(list, end, |out| game.moves(state, out)).map_err(too_large)?;
        }
        budget.worked(list.len() - start);
        Ok(candidates)
    }
}

/// A buffer for the moves of one state at a time.
#[derive(Clone)]
pub(crate) struct MoveList<M>(Vec<Ranked<M>>);

impl<M> MoveList<M> {
    pub(crate) fn new() -> Self {
        Self(Vec::new())
    }

    /// Every legal move, highest rank first.
    #[inline]
    pub(crate) fn list<G: Game<Move = M>>(
        &mut self,
        game: &G,
        state: &G::State,
        held: usize,
        budget: &mut Budget<'_>,
    ) -> Result<&[Ranked<M>], TooLarge> {
        self.0.clear();
        Selection::Legal.append(game, state, &mut self.0, held, budget)?;
        Ok(&self.0)
    }

    /// The moves that `generate` gives, in the order given.
    #[inline]
    pub(crate) fn fill(
        &mut self,
        generate: impl FnOnce(&mut Moves<'_, M>),
        budget: &mut Budget<'_>,
    ) -> Result<&[Ranked<M>], TooLarge> {
        let listed = Moves::unsorted(&mut self.0, budget.room.items(), generate);
        budget.worked(self.0.len());
        listed.map_err(|Overfull| budget.room.too_large())?;
        Ok(&self.0)
    }

    /// The moves that were last listed.
    #[inline]
    pub(crate) fn listed(&self) -> &[Ranked<M>] {
        &self.0
    }
}

/// The moves of every state on a line of play, end to end.
///
/// When they outgrow the room it lets go of all but the last state's, and the others are listed
/// again as the search comes back to them. So a long line of wide states fits.
#[derive(Clone)]
pub(super) struct MoveStack<M> {
    list: Vec<Ranked<M>>,
    /// How many of the moves that were last listed are candidates.
    pub(super) candidates: usize,
}

/// Where one state's moves lie in a [`MoveStack`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Span {
    first: u32,
    pub(super) len: u32,
}

impl Span {
    pub(super) const UNLISTED: Self = Self {
        first: u32::MAX,
        len: u32::MAX,
    };
}

impl<M> MoveStack<M> {
    pub(super) fn new() -> Self {
        Self {
            list: Vec::new(),
            candidates: 0,
        }
    }

    /// Lists the moves of a new last state, beside `held` other things.
    #[inline(always)]
    pub(super) fn open<G: Game<Move = M>>(
        &mut self,
        selection: Selection,
        game: &G,
        state: &G::State,
        held: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Span, TooLarge> {
        loop {
            let first = self.list.len();
            match selection.append(game, state, &mut self.list, held, budget) {
                Ok(candidates) => {
                    self.candidates = candidates;
                    let (first, len) = (first as u32, (self.list.len() - first) as u32);
                    return Ok(Span { first, len });
                }
                Err(_) if first > 0 => self.list.clear(),
                Err(too_large) => return Err(too_large),
            }
        }
    }

    /// Whether the moves of the last state, which lay at `span`, are still there.
    #[inline]
    pub(super) fn holds(&self, span: Span) -> bool {
        self.list.len() as u64 == u64::from(span.first) + u64::from(span.len)
    }

    /// The moves of the last state, which must be there.
    #[inline]
    pub(super) fn last(&mut self, span: Span) -> &mut [Ranked<M>] {
        &mut self.list[span.first as usize..]
    }

    /// Lists the moves of the last state again, if they were let go.
    #[inline]
    pub(super) fn reopen<G: Game<Move = M>>(
        &mut self,
        selection: Selection,
        game: &G,
        state: &G::State,
        span: &mut Span,
        held: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        if !self.holds(*span) {
            let again = self.open(selection, game, state, held, budget)?;
            if again.len != span.len {
                self.list.clear();
                return Err(Error::Inconsistent);
            }
            *span = again;
        }
        Ok(())
    }

    /// Drops the moves of the last state.
    #[inline]
    pub(super) fn close(&mut self, span: Span) {
        self.list.truncate(span.first as usize);
    }
}
