//! Why the best game is the best.

mod grouping;
mod piles;
mod reasons;
mod steps;
mod wording;

pub use steps::{Cap, Group, Shortage};

use super::bound::{self, Count, Witness};
use super::rules::{Error, Position};
use super::solver::{Solution, optimal};

/// Solves the cards 1 to `n`, and finds the simplest argument that no game scores more.
///
/// ```
/// use perfect_play::taxman::{Argument, explain};
///
/// assert_eq!(explain(12)?.argument(), Argument::Counting);
///
/// let explanation = explain(24)?;
/// println!("{explanation}");
/// let cap = &explanation.groups().expect("24 cards are few enough")[1].caps()[0];
/// assert_eq!((cap.cards(), cap.most()), (&[10, 14, 15, 21][..], 3));
/// # Ok::<(), perfect_play::taxman::Error>(())
/// ```
///
/// # Errors
///
/// As [`optimal`].
pub fn explain(n: u32) -> Result<Explanation, Error> {
    let solution = optimal(n)?;
    let (start, score) = (Position::new(n)?, solution.score());
    let (count, parity) = (Count::new(&start), bound::parity(&start)?);
    let groups = match parity.witness() {
        _ if count.bound == score => Some(grouping::by_counting(&start, &count)),
        Witness::Split(split) if n <= grouping::MOST_CARDS => {
            grouping::by_layers(&start, split, score)
        }
        _ => None,
    };
    Ok(Explanation {
        solution,
        counting: count.bound,
        matching: bound::matching(&start)?.value(),
        parity: parity.value(),
        groups,
    })
}

/// The best game on a board and the reason that it is best. `Display` gives it in plain words: the
/// [pencil proof](Self::groups), or on a larger board the [`Argument`] that serves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    solution: Solution,
    counting: u64,
    matching: u64,
    parity: u64,
    groups: Option<Vec<Group>>,
}

/// A way to show that no game beats the best one. The simplest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Argument {
    /// The [counting bound](bound::counting) equals the best score.
    Counting,
    /// The [matching bound](bound::matching) does.
    Matching,
    /// The [parity bound](bound::parity) does.
    Parity,
    /// No bound does, so the proof goes case by case, as in a [certificate](super::certify).
    Search,
}

impl Explanation {
    /// The best game.
    #[must_use]
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The simplest argument that proves the game optimal.
    #[must_use]
    pub fn argument(&self) -> Argument {
        match self.solution.score() {
            score if score == self.counting => Argument::Counting,
            score if score == self.matching => Argument::Matching,
            score if score == self.parity => Argument::Parity,
            _ => Argument::Search,
        }
    }

    /// A proof that can be checked with a pencil, or `None` if the board is too large for one. Every
    /// board up to 77 cards has one, and none past 127.
    ///
    /// The groups hold every card but the 1, and their totals add up to the best score.
    #[must_use]
    pub fn groups(&self) -> Option<&[Group]> {
        self.groups.as_deref()
    }
}
