//! Why three boxes are won or lost, in plain words.

mod example;
mod proof;
mod total;
mod wording;

use super::Error;
use super::length::{best_move, length};
use super::rules::Move;
use super::three::{checked, count_winning_moves, unit};

/// Says who wins three boxes, and why: by odd and even if a box is odd, and otherwise by their
/// powers of two.
///
/// ```
/// let explanation = perfect_play::boxes::explain((7, 8, 17))?;
/// assert_eq!(explanation.units(), (1, 8, 1));
/// assert_eq!((explanation.winning_moves(), explanation.length()), (8, 7));
/// println!("{explanation}");
/// # Ok::<(), perfect_play::boxes::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::EmptyBox`] if a box holds nothing.
pub fn explain(boxes: (u64, u64, u64)) -> Result<Explanation, Error> {
    Ok(Explanation {
        boxes: checked(boxes)?,
        winning_moves: count_winning_moves(boxes)?,
        best_move: best_move(boxes)?,
        length: length(boxes)?,
    })
}

/// All that is known of three boxes. `Display` gives it in plain words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Explanation {
    boxes: [u64; 3],
    winning_moves: u128,
    best_move: Option<Move>,
    length: u32,
}

impl Explanation {
    /// The highest power of two that divides each box.
    #[must_use]
    pub fn units(&self) -> (u64, u64, u64) {
        self.boxes.map(unit).into()
    }

    /// Whether the player to move wins.
    #[must_use]
    pub fn is_winning(&self) -> bool {
        self.winning_moves > 0
    }

    /// How many moves win.
    #[must_use]
    pub fn winning_moves(&self) -> u128 {
        self.winning_moves
    }

    /// The fastest win or the slowest loss, as [`best_move`] gives it.
    #[must_use]
    pub fn best_move(&self) -> Option<Move> {
        self.best_move
    }

    /// How long perfect play lasts, as [`length`] gives it.
    #[must_use]
    pub fn length(&self) -> u32 {
        self.length
    }
}
