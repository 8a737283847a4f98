//! `taxman review`.

use std::io::Write;

use perfect_play::taxman::{Error, Position, Review, Solver, Turn};
use serde_json::{Value, json};

use super::search::{Search, check_size};
use crate::args::ReviewArgs;
use crate::failure::Failure;
use crate::input;

pub fn review(args: &ReviewArgs, out: &mut impl Write) -> Result<(), Failure> {
    let n = args.n;
    check_size(n, Solver::MAX_CARDS)?;
    let mut game = Position::new(n)?;
    for (turn, card) in (1_u32..).zip(input::list(&args.picks.join(" "))?) {
        game.pick(card)
            .map_err(|cause| format!("pick {turn}: {cause}"))?;
    }
    let search = Search::of_board(n, &args.threads, args.time)?;
    let review = match search.solver.review(&game) {
        Err(Error::Stopped(_)) => {
            return Err(search.stopped("the board was solved", "no pick was judged"));
        }
        review => review?,
    };
    search.bar.finish_and_clear();
    match args.json {
        true => writeln!(out, "{}", review_json(&game, Some(&review)))?,
        false => writeln!(out, "{review}")?,
    }
    match review.stop() {
        Some(_) => Err(search.stopped("the review was whole", "what it says is proved")),
        None => Ok(()),
    }
}

/// The game, and its review if there is one.
pub fn review_json(game: &Position, review: Option<&Review>) -> Value {
    let turn = |turn: &Turn| {
        json!({
            "pick": turn.pick(),
            "score": turn.score(),
            "still_possible": turn.still_possible(),
            "cost": turn.cost(),
            "better": turn.better(),
        })
    };
    json!({
        "n": game.n(),
        "picks": game.picks(),
        "score": game.score(),
        "tax": game.tax(),
        "over": game.is_over(),
        "whole": review.is_some_and(|review| review.stop().is_none()),
        "optimum": review.map(|review| review.perfect().score()),
        "optimal_picks": review.map(|review| review.perfect().picks()),
        "turns": review.map_or(&[][..], Review::turns).iter().map(turn).collect::<Value>(),
        "best_finish": review.map(|review| review.best_finish().picks()),
    })
}
