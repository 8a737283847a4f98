//! A game and its standing, as `solve`, `table` and `merge` print it.

use std::cmp::Ordering;
use std::io::{self, Write};

use perfect_play::taxman::{OPTIMAL_MAX_CARDS, Outcome, Position, Solution};
use serde_json::{Value, json};

use super::search::Search;
use crate::text::{listed, say};

/// The nodes spent on showing that other picks do better.
const GLANCE: u64 = 1000;

pub struct Report {
    game: Position,
    upper_bound: u64,
}

impl From<Solution> for Report {
    fn from(solution: Solution) -> Self {
        let (upper_bound, game) = (solution.score(), solution.into());
        Self { game, upper_bound }
    }
}

impl From<Outcome> for Report {
    fn from(outcome: Outcome) -> Self {
        let (upper_bound, game) = (outcome.upper_bound(), outcome.into());
        Self { game, upper_bound }
    }
}

impl Report {
    pub fn game(&self) -> &Position {
        &self.game
    }

    pub fn is_proved(&self) -> bool {
        self.game.score() == self.upper_bound
    }

    pub fn json(&self) -> Value {
        json!({
            "n": self.game.n(),
            "score": self.game.score(),
            "tax": self.game.tax(),
            "picks": self.game.picks(),
            "upper_bound": self.upper_bound,
            "optimal": self.is_proved(),
        })
    }

    pub fn print(&self, as_json: bool, out: &mut impl Write) -> io::Result<()> {
        match as_json {
            true => writeln!(out, "{}", self.json()),
            false => self.print_finish(&[], out),
        }
    }

    /// In words, as the best game that starts with the picks `after`.
    pub fn print_finish(&self, after: &[u32], out: &mut impl Write) -> io::Result<()> {
        let Self { game, upper_bound } = self;
        let (proved, rival) = match after {
            [] => ("optimal", "game".into()),
            _ => ("best finish", format!("game that starts {}", listed(after))),
        };
        let status = match self.is_proved() {
            true => proved,
            false => "best found so far",
        };
        writeln!(out, "{game}")?;
        let standing = format!("{status}: no {rival} scores more than {upper_bound}");
        say(out, standing)
    }

    /// Says what the first picks have thrown away, so that a best finish does not read as praise.
    pub fn print_prospects(&self, search: &Search, out: &mut impl Write) -> io::Result<()> {
        let Self { game, upper_bound } = self;
        let n = u64::from(game.n());
        match (2 * upper_bound).cmp(&(n * (n + 1) / 2)) {
            Ordering::Less => writeln!(out, "so after those picks the game is lost")?,
            Ordering::Equal => writeln!(out, "so after those picks the game can at best be tied")?,
            Ordering::Greater => {}
        }
        let from_the_start = score_from_the_start(game.n(), search);
        if let Some(better) = from_the_start.filter(|score| score > upper_bound) {
            let advice = "`taxman review` shows the mistakes";
            writeln!(out, "another start scores {better}: {advice}")?;
        }
        Ok(())
    }
}

/// The score of a good game that takes no time to find.
fn score_from_the_start(n: u32, search: &Search) -> Option<u64> {
    let solver = search.solver.clone().threads(1).node_limit(GLANCE);
    (n <= OPTIMAL_MAX_CARDS).then(|| solver.solve(n).ok().map(|best| best.score()))?
}
