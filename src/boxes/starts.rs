//! The puzzle as posed: every way to share one total among three boxes.

use super::Error;
use super::three::count_losing_starts;

/// Says who wins when `total` chocolates are shared among three boxes, and why.
///
/// ```
/// let starts = perfect_play::boxes::explain_total(32)?;
/// assert_eq!((starts.count(), starts.losing()), (465, 0));
/// println!("{starts}");
/// # Ok::<(), perfect_play::boxes::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::TooFewChocolates`] below 3.
pub fn explain_total(total: u64) -> Result<Starts, Error> {
    if total < 3 {
        return Err(Error::TooFewChocolates { total });
    }
    Ok(Starts { total })
}

/// All the starts with one total. The order of the boxes counts. `Display` says in plain words
/// which of them the first player wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Starts {
    pub(super) total: u64,
}

impl Starts {
    /// How many starts there are.
    #[must_use]
    pub fn count(self) -> u128 {
        u128::from(self.total - 1) * u128::from(self.total - 2) / 2
    }

    /// How many the first player wins.
    #[must_use]
    pub fn winning(self) -> u128 {
        self.count() - self.losing()
    }

    /// How many the first player loses. [`losing_starts`](super::losing_starts) lists them.
    #[must_use]
    pub fn losing(self) -> u128 {
        count_losing_starts(self.total)
    }

    /// Such as "wins all 465 starts".
    pub(super) fn tally(self) -> String {
        match (self.winning(), self.losing()) {
            (0, _) => "loses the only start".into(),
            (won, 0) => format!("wins all {won} starts"),
            (won, lost) => format!("wins {won} of the {} starts and loses {lost}", self.count()),
        }
    }
}
