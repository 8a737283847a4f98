//! The [`Impartial`] trait.

use std::hash::Hash;

use super::options::OptionList;
use super::{Nimber, Options};
use crate::engine::Error;
use crate::limits::{Budget, Limits, Meter, Task};

/// A game in which both players have the same moves, and whoever cannot move loses.
///
/// ```
/// use perfect_play::{Grundy, Impartial, Options};
///
/// /// Split a heap into two of different sizes.
/// struct GrundysGame;
///
/// impl Impartial for GrundysGame {
///     type Position = u32;
///
///     fn options(&self, heap: &u32, out: &mut Options<'_, u32>) {
///         for part in 1..heap.div_ceil(2) {
///             out.push_sum([part, heap - part]);
///         }
///     }
/// }
///
/// let mut grundy = Grundy::new(GrundysGame);
/// assert_eq!(u32::from(grundy.nimber(&[18])?), 4);
/// assert_eq!(grundy.winning_move(&[5, 8])?, None);
/// # Ok::<(), perfect_play::Error>(())
/// ```
pub trait Impartial {
    /// One independent part of a game.
    type Position: Clone + Eq + Hash;

    /// Lists what one move can turn `position` into.
    fn options(&self, position: &Self::Position, out: &mut Options<'_, Self::Position>);

    /// The nimber of `position`, if theory gives it. Such a position is never searched.
    ///
    /// A wrong nimber gives wrong answers; [`audit_nimbers`](crate::audit_nimbers) finds it.
    fn nimber_by_theory(&self, _position: &Self::Position) -> Option<Nimber> {
        None
    }

    /// A guess at how hard `position` is to solve, such as the square of its size.
    ///
    /// The options whose unsolved parts add up to least are tried first. No guess can change an
    /// answer. Give one for every position or for none: with none, the solver goes by how many
    /// options a position has.
    fn search_effort(&self, _position: &Self::Position) -> Option<u32> {
        None
    }
}

/// The options of a position in the game's order, each as the parts that it leaves.
///
/// # Errors
///
/// [`Error::TooLarge`] if the options do not fit the limits;
/// [`Error::Stopped`] at another limit.
pub fn legal_options<G: Impartial + ?Sized>(
    game: &G,
    position: &G::Position,
    limits: &Limits,
) -> Result<Vec<Vec<G::Position>>, Error> {
    let meter = Meter::start(limits)?;
    let mut budget = Budget::new(&meter).of(Task::Other, 4 * size_of::<(G::Position, Vec<()>)>());
    budget.check()?;
    let mut list = OptionList::new();
    list.append(|out| game.options(position, out), 0, None, &mut budget)?;
    let copy = |option| {
        budget.spend()?;
        Ok(list.parts[list.span(option)].to_vec())
    };
    (0..list.len()).map(copy).collect()
}

#[inline(always)]
pub(super) fn theory<G: Impartial>(game: &G) -> impl FnOnce(&G::Position) -> Option<Nimber> {
    |position| game.nimber_by_theory(position)
}
