//! Someone's picks, held against perfect play one by one.

use std::cmp::Ordering;
use std::fmt;

use super::playable::Selection;
use super::rules::{Card, Error, Position};
use super::solver::{Solution, Solver};
use crate::limits::{Meter, Stop};
use crate::prose::{joined, paragraph};

impl Solver {
    /// Says what was still possible after each pick of `game`, which need not be over.
    ///
    /// The limits are for the whole call. If they stop it after the board itself is solved, the
    /// review has the picks that were judged so far.
    ///
    /// ```
    /// use perfect_play::taxman::{Position, Solver};
    ///
    /// let review = Solver::new().review(&Position::after(12, &[10, 8, 12])?)?;
    /// let first = review.turns()[0];
    /// assert_eq!((first.still_possible(), first.cost(), first.better()), (39, 11, Some(11)));
    /// println!("{review}");
    /// # Ok::<(), perfect_play::taxman::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`solve`](Self::solve), and [`Error::Stopped`] if a limit is reached before the board is solved.
    pub fn review(&self, game: &Position) -> Result<Review, Error> {
        Error::check_size(game.n(), Self::MAX_CARDS)?;
        let meter = Meter::start(&self.limits)?;
        let solve = |position: &Position| {
            let outcome = self.clone().limits(meter.rest()).solve_from(position)?;
            meter.charge(outcome.nodes());
            Ok::<_, Error>(outcome)
        };
        let mut position = Position::new(game.n())?;
        let perfect = Solution::try_from(solve(&position)?)?;
        let mut review = Review {
            game: game.clone(),
            finish: perfect.clone().into(),
            perfect,
            turns: Vec::new(),
            stop: None,
        };
        for &pick in game.picks() {
            if let Err(stop) = meter.check() {
                review.stop = Some(stop);
                break;
            }
            let plan = &review.finish.picks()[position.picks().len()..];
            position.pick(pick)?;
            let finish = match keep_to(plan, pick, &position)? {
                Some(finish) => finish,
                None => match solve(&position)? {
                    outcome if outcome.is_optimal() => outcome.into(),
                    outcome => {
                        review.stop = outcome.stop();
                        break;
                    }
                },
            };
            let cost = review.finish.score() - finish.score();
            review.turns.push(Turn {
                pick,
                score: position.score(),
                still_possible: finish.score(),
                cost,
                better: plan.first().copied().filter(|_| cost > 0),
            });
            review.finish = finish;
        }
        Ok(review)
    }
}

/// The game that picks the rest of `plan` from `position`, if `pick` was in it and spoiled nothing.
fn keep_to(plan: &[Card], pick: Card, position: &Position) -> Result<Option<Position>, Error> {
    let rest: Vec<Card> = plan.iter().copied().filter(|&card| card != pick).collect();
    let mut selection = Selection::new(position);
    let is_kept = rest.len() < plan.len()
        && rest.iter().all(|&card| position.can_pick(card))
        && selection.add(&rest);
    is_kept.then(|| selection.play()).transpose()
}

/// A game beside perfect play, from [`Solver::review`]. Every figure is proved. `Display` gives a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Review {
    game: Position,
    perfect: Solution,
    turns: Vec<Turn>,
    finish: Position,
    stop: Option<Stop>,
}

/// One pick of a [`Review`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Turn {
    pick: Card,
    score: u64,
    still_possible: u64,
    cost: u64,
    better: Option<Card>,
}

impl Review {
    /// An optimal game on the whole board.
    #[must_use]
    pub fn perfect(&self) -> &Solution {
        &self.perfect
    }

    /// One for each pick, in playing order, unless a limit [stopped](Self::stop) the review.
    #[must_use]
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The best whole game that starts with the picks of those turns.
    #[must_use]
    pub fn best_finish(&self) -> &Position {
        &self.finish
    }

    /// The limit that left later picks unjudged, if one did.
    #[must_use]
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    fn verdict(&self) -> String {
        let (finish, judged) = (&self.finish, self.turns.len());
        let (score, tax) = (finish.score(), finish.tax());
        let result = match score.cmp(&tax) {
            Ordering::Greater => "a win",
            Ordering::Equal => "a tie",
            Ordering::Less => "a loss",
        };
        let ending = match self.perfect.score() - score {
            0 => format!("{result}, {score} to {tax}, which is perfect play"),
            lost => format!("{result}, {score} to {tax}, which is {lost} short of perfect play"),
        };
        match &finish.picks()[judged..] {
            _ if self.stop.is_some() => {
                let picks = self.game.picks().len();
                format!("The review was stopped after {judged} of the {picks} picks.")
            }
            [] => format!("The game ends in {ending}."),
            rest => format!(
                "The game is not over. At best, {} ends it in {ending}.",
                joined(rest, ", ")
            ),
        }
    }
}

impl Turn {
    /// The card picked.
    #[must_use]
    pub fn pick(self) -> u32 {
        self.pick
    }

    /// The player's total after it.
    #[must_use]
    pub fn score(self) -> u64 {
        self.score
    }

    /// The highest final score that could still be reached after it.
    #[must_use]
    pub fn still_possible(self) -> u64 {
        self.still_possible
    }

    /// How far it lowered that.
    #[must_use]
    pub fn cost(self) -> u64 {
        self.cost
    }

    /// A pick that would have cost nothing, if this one had a cost.
    #[must_use]
    pub fn better(self) -> Option<u32> {
        self.better
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (n, best) = (self.game.n(), self.perfect.score());
        let opening = format!("On the cards 1 to {n}, perfect play scores {best}");
        match self.perfect.picks() {
            [] => write!(f, "{opening}.")?,
            picks => paragraph(f, &format!("{opening}: {}.", joined(picks, ", ")))?,
        }
        if !self.turns.is_empty() {
            f.write_str("\n\n  pick     score  still possible    cost  better pick")?;
        }
        for turn in &self.turns {
            write!(f, "\n{:>6} {:>9}", turn.pick, turn.score)?;
            write!(f, " {:>15}", turn.still_possible)?;
            if let Some(better) = turn.better {
                write!(f, " {:>7} {better:>12}", turn.cost)?;
            }
        }
        f.write_str("\n\n")?;
        paragraph(f, &self.verdict())
    }
}
