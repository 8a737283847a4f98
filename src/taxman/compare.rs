//! Simple strategies and upper bounds, beside the optimum.

use std::fmt;

use super::bound::{self, Bound, PARITY_MAX_CARDS};
use super::rules::{Error, Outcome, Position, hungry, largest_first, one_tax};
use super::solver::Solver;

impl Solver {
    /// Plays the cards 1 to `n` by three simple strategies, takes the three bounds, and solves the board.
    ///
    /// The limits are for the solve. The rest takes about two seconds on the largest board.
    ///
    /// ```
    /// let comparison = perfect_play::taxman::Solver::new().compare(48)?;
    /// assert_eq!((comparison.hungry().score(), comparison.best().score()), (643, 734));
    /// println!("{comparison}");
    /// # Ok::<(), perfect_play::taxman::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`solve`](Self::solve), but [`Error::BoardTooLarge`] past [`PARITY_MAX_CARDS`].
    pub fn compare(&self, n: u32) -> Result<Comparison, Error> {
        Error::check_size(n, PARITY_MAX_CARDS)?;
        let start = Position::new(n)?;
        let mut best = self.solve_from(&start)?;
        let (largest_first, hungry, one_tax) = (largest_first(n)?, hungry(n)?, one_tax(n)?);
        let parity = bound::parity(&start)?;
        // A search that was stopped early may know less than these.
        best.upper_bound = best.upper_bound.min(parity.value());
        for game in [&largest_first, &hungry, &one_tax] {
            if game.score() > best.score() {
                best.game = game.clone();
            }
        }
        Ok(Comparison {
            largest_first,
            hungry,
            one_tax,
            best,
            parity,
            matching: bound::matching(&start)?,
            counting: bound::counting(&start),
        })
    }
}

/// Three strategies, the best game and three bounds, from [`Solver::compare`]. `Display` gives a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Comparison {
    largest_first: Position,
    hungry: Position,
    one_tax: Position,
    best: Outcome,
    parity: Bound,
    matching: Bound,
    counting: Bound,
}

impl Comparison {
    /// The game of [`largest_first`].
    #[must_use]
    pub fn largest_first(&self) -> &Position {
        &self.largest_first
    }

    /// The game of [`hungry`].
    #[must_use]
    pub fn hungry(&self) -> &Position {
        &self.hungry
    }

    /// The game of [`one_tax`].
    #[must_use]
    pub fn one_tax(&self) -> &Position {
        &self.one_tax
    }

    /// The best game and bound of all. The game is optimal unless a limit stopped the search.
    #[must_use]
    pub fn best(&self) -> &Outcome {
        &self.best
    }

    /// The [parity bound](bound::parity).
    #[must_use]
    pub fn parity(&self) -> &Bound {
        &self.parity
    }

    /// The [matching bound](bound::matching).
    #[must_use]
    pub fn matching(&self) -> &Bound {
        &self.matching
    }

    /// The [counting bound](bound::counting).
    #[must_use]
    pub fn counting(&self) -> &Bound {
        &self.counting
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let best = &self.best;
        let not_proved = format!("not proved: at most {}", best.upper_bound());
        let (name, share_heading, status) = match best.is_optimal() {
            true => ("optimum", "of optimum", "proved"),
            false => ("best found", "of best", not_proved.as_str()),
        };
        let title = format!("cards 1 to {}", best.n());
        write!(f, "{title:<16}{:>10}{share_heading:>12}", "score")?;
        let mut row = |name: &str, score: u64, remark: &str| {
            let share = match best.score() {
                0 => "-".into(),
                whole => format!("{:.2}%", 100.0 * score as f64 / whole as f64),
            };
            write!(f, "\n{name:<16}{score:>10}{share:>12}  {remark}")
        };
        let [largest, hungry, one_tax] =
            [&self.largest_first, &self.hungry, &self.one_tax].map(Position::score);
        let rule = "pick the largest card that you can";
        row("largest first", largest, rule)?;
        row("hungry", hungry, "pick the card that beats its tax by most")?;
        row("OneTax", one_tax, "mostly, the largest with one divisor")?;
        row(name, best.score(), status)?;
        let ceiling = "no game scores more";
        row("parity bound", self.parity.value(), ceiling)?;
        row("matching bound", self.matching.value(), ceiling)?;
        row("counting bound", self.counting.value(), ceiling)
    }
}
