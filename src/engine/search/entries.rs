//! Reading and seeding a solver's table.

use super::Solver;
use super::verdicts::Use;
use crate::engine::Error;
use crate::game::{Bounds, Game, is_finite};

/// Whether some value lies within `bounds`.
pub(super) fn admits_a_value(bounds: Bounds) -> bool {
    let Bounds { lower, upper } = bounds.intersect(Bounds::ANY);
    lower < upper || (lower == upper && is_finite(lower))
}

impl<G: Game> Solver<G> {
    /// Every key in the table, with the bounds proved on its value, in no particular order.
    pub fn entries(&self) -> impl Iterator<Item = (&G::Key, Bounds)> {
        (self.tester.table.entries()).map(|entry| (entry.key, entry.bounds))
    }

    /// Tells the solver that the value of a key lies within `bounds`. It is taken on trust, as
    /// [`Game::bounds`] is, and may be forgotten like any entry once the table is crowded.
    ///
    /// # Errors
    ///
    /// [`Error::Inconsistent`] if no value lies within both these bounds and the table's. Then
    /// nothing changes.
    pub fn seed(&mut self, key: G::Key, bounds: Bounds) -> Result<(), Error> {
        let bounds = bounds.intersect(self.tester.remembered(&key));
        if !admits_a_value(bounds) {
            return Err(Error::Inconsistent);
        }
        self.fit_tables(Use::Values);
        self.tester.remember(&key, bounds);
        Ok(())
    }
}
