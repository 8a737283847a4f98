//! Checking that candidates are legal, when moves can only be compared for equality.

use crate::game::{Game, Moves, Overfull, Ranked};
use crate::limits::{Budget, Stop, TooLarge};

/// One state's candidates and legal moves, each in the order given, whatever their ranks.
pub(super) struct Candidates<M> {
    listed: Vec<Ranked<M>>,
    legal: Vec<Ranked<M>>,
}

impl<M: PartialEq> Candidates<M> {
    pub(super) fn new() -> Self {
        Self {
            listed: Vec::new(),
            legal: Vec::new(),
        }
    }

    pub(super) fn list<G: Game<Move = M>>(
        &mut self,
        game: &G,
        state: &G::State,
        budget: &mut Budget<'_>,
    ) -> Result<(), TooLarge> {
        let end = budget.room.items();
        let too_large = |Overfull| budget.room.too_large();
        Moves::unsorted(&mut self.listed, end, |out| game.candidates(state, out))
            .map_err(too_large)?;
        if !self.listed.is_empty() {
            Moves::unsorted(&mut self.legal, end, |out| game.moves(state, out))
                .map_err(too_large)?;
            budget.worked(self.legal.len());
        }
        Ok(())
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &M> {
        self.listed.iter().map(|ranked| &ranked.mv)
    }

    /// The legal moves, if there are candidates.
    pub(super) fn legal(&self) -> impl Iterator<Item = &M> {
        self.legal.iter().map(|ranked| &ranked.mv)
    }

    /// Looks for each candidate outward from where the last two were found. That takes linear time
    /// if they come in a few runs, forward or backward, or from the middle out.
    pub(super) fn first_illegal(&self, budget: &mut Budget<'_>) -> Result<Option<&M>, Stop> {
        let mut found = [0_usize; 2];
        'candidates: for candidate in self.iter() {
            for distance in 0..self.legal.len() {
                budget.tick()?;
                let around = |place: usize| [place + distance, place.wrapping_sub(distance)];
                let is_match = |&place: &usize| {
                    (self.legal.get(place)).is_some_and(|legal| legal.mv == *candidate)
                };
                if let Some(place) = found.into_iter().flat_map(around).find(is_match) {
                    found = [place, found[0]];
                    continue 'candidates;
                }
            }
            return Ok(Some(candidate));
        }
        Ok(None)
    }
}
