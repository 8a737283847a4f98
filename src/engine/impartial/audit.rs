//! Checking an impartial game's theory against its plain rules.

use super::knowledge::{Goal, Unsolved};
use super::policy::Policy;
use super::search::Search;
use super::{Impartial, Nimber, Options};
use crate::engine::Error;
use crate::limits::{Budget, Limits, Meter, Task};

/// A position whose [nimber by theory](Impartial::nimber_by_theory) is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{position:?} is worth {actual}, but its theory says {claimed}")]
pub struct NimberFault<P> {
    position: P,
    claimed: Nimber,
    actual: Nimber,
}

impl<P> NimberFault<P> {
    /// The position at fault.
    pub fn position(&self) -> &P {
        &self.position
    }

    /// What the game claims.
    pub fn claimed(&self) -> Nimber {
        self.claimed
    }

    /// The nimber by the plain rules.
    pub fn actual(&self) -> Nimber {
        self.actual
    }
}

/// A game without its hooks.
struct Plain<'a, G: ?Sized>(&'a G);

impl<G: Impartial + ?Sized> Impartial for Plain<'_, G> {
    type Position = G::Position;

    fn options(&self, position: &G::Position, out: &mut Options<'_, G::Position>) {
        self.0.options(position, out);
    }
}

/// Checks the hooks on every position that can be reached from `start`. Of the positions at fault,
/// it returns one of least [effort](Impartial::search_effort).
///
/// Nimbers come from `options` alone, with no pruning. So audit a small board, then solve a large
/// one.
///
/// # Errors
///
/// [`Error::Cycle`] if any position can come back; [`Error::Stopped`] or [`Error::TooLarge`] at a
/// limit.
pub fn audit_nimbers<G: Impartial + ?Sized>(
    game: &G,
    start: &G::Position,
    limits: &Limits,
) -> Result<Option<NimberFault<G::Position>>, Error> {
    let meter = Meter::start(limits)?;
    let mut budget = Budget::new(&meter).of(Task::Check, Search::<G::Position>::ITEM_BYTES);
    let mut search = Search::new();
    search.policy = Policy::after(u64::MAX);
    search.descend(start.clone(), Goal::Nimber, Unsolved::NEW);
    search.run(&Plain(game), &mut budget)?;

    let mut easiest = None;
    for (position, actual) in search.work.memo.solved() {
        budget.spend()?;
        let effort = game.search_effort(position);
        if let Some(claimed) = game.nimber_by_theory(position)
            && claimed != actual
            && easiest.as_ref().is_none_or(|&(least, _)| effort < least)
        {
            let fault = NimberFault {
                position: position.clone(),
                claimed,
                actual,
            };
            easiest = Some((effort, fault));
        }
    }
    Ok(easiest.map(|(_, fault)| fault))
}
