//! `taxman play`.

use std::cmp::Ordering;
use std::io::Write;
use std::time::Duration;

use perfect_play::taxman::{Error, OPTIMAL_MAX_CARDS, Position, Review, Solver};
use serde_json::Value;

use super::{Playable, run};
use crate::args::BoardArgs;
use crate::failure::Failure;
use crate::input;
use crate::taxman::review_json;
use crate::text::listed;

/// How long a player is kept waiting for a proof.
const PATIENCE: Duration = Duration::from_secs(5);

const CARDS_IN_A_ROW: usize = 10;

pub fn play(&BoardArgs { n, json }: &BoardArgs, out: &mut impl Write) -> Result<(), Failure> {
    if n > OPTIMAL_MAX_CARDS {
        let cause =
            format!("{n} cards are too many to play by hand: the limit is {OPTIMAL_MAX_CARDS}");
        return Err(cause.into());
    }
    let game = Position::new(n)?;
    run(Solitaire { game, review: None }, json, out)
}

struct Solitaire {
    game: Position,
    /// Kept from the closing words, for the record.
    review: Option<Result<Review, Error>>,
}

impl Solitaire {
    fn review(&mut self) -> Result<Review, Error> {
        let review = || patient_solver().review(&self.game);
        self.review.get_or_insert_with(review).clone()
    }
}

impl Playable for Solitaire {
    const RULES: &str = "\
Type a card to pick it and score it. The taxman takes its divisors that are on
the table, and he must get at least one. When you cannot pick, he takes the
rest. The larger total wins. The cards that you can pick are in [brackets].";

    fn prompt(&self) -> &'static str {
        "pick> "
    }

    fn drawing(&self) -> String {
        let game = &self.game;
        let width = game.n().to_string().len();
        let draw = |card: u32| match (game.can_pick(card), game.contains(card)) {
            (true, _) => format!("[{card:>width$}]"),
            (_, true) if !game.is_over() => format!(" {card:>width$} "),
            _ => format!(" {:>width$} ", "."),
        };
        let cards: Vec<String> = (1..=game.n()).map(draw).collect();
        let row = |cards: &[String]| cards.join(" ").trim_end().to_owned() + "\n";
        let rows: String = cards.chunks(CARDS_IN_A_ROW).map(row).collect();
        format!("{rows}You {}, taxman {}", game.score(), game.tax())
    }

    fn is_over(&self) -> bool {
        self.game.is_over()
    }

    fn close(&mut self) -> Result<String, Failure> {
        let (score, tax) = (self.game.score(), self.game.tax());
        let verdict = match score.cmp(&tax) {
            Ordering::Greater => "You win",
            Ordering::Equal => "It is a tie",
            Ordering::Less => "You lose",
        };
        let review = match self.review() {
            Err(Error::Stopped(best)) => format!(
                "There was no time for a review. Perfect play scores from {} to {}.",
                best.score().max(score),
                best.upper_bound()
            ),
            review => review?.to_string(),
        };
        Ok(format!("{verdict}, {score} to {tax}.\n\n{review}"))
    }

    fn json(&mut self) -> Result<Value, Failure> {
        let review = self.review().ok();
        Ok(review_json(&self.game, review.as_ref()))
    }

    fn hint(&self) -> Result<String, Failure> {
        let best = patient_solver().solve_from(&self.game)?;
        let Some(card) = best.picks().get(self.game.picks().len()) else {
            return Ok("No hint was found in time.".into());
        };
        let total = match best.is_optimal() {
            true => format!("{}, the most still possible", best.score()),
            false => format!("{}, the most found in time", best.score()),
        };
        Ok(format!("Pick {card}. It leads to a total of {total}."))
    }

    fn undo(&mut self) -> Option<String> {
        Some(format!("You take back {}.", self.game.undo()?))
    }

    fn play(&mut self, typed: &str) -> Result<String, Failure> {
        let card = input::number(typed)?;
        let tax = listed(self.game.pick(card)?);
        let mut news = format!("You pick {card}, and the taxman takes {tax}.");
        let rest: Vec<u32> = self.game.cards().collect();
        if self.game.is_over() && !rest.is_empty() {
            let rest = listed(&rest);
            news += &format!("\nNo pick is left, so he takes the rest: {rest}.");
        }
        Ok(news)
    }
}

fn patient_solver() -> Solver {
    Solver::new().time_limit(PATIENCE)
}
