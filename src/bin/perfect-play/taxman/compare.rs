//! `taxman compare`.

use std::io::Write;

use perfect_play::taxman::Position;
use perfect_play::taxman::bound::PARITY_MAX_CARDS;
use serde_json::json;

use super::report::Report;
use super::search::{Search, check_size};
use crate::args::CompareArgs;
use crate::failure::Failure;

pub fn compare(args: &CompareArgs, out: &mut impl Write) -> Result<(), Failure> {
    check_size(args.n, PARITY_MAX_CARDS)?;
    let search = Search::of_board(args.n, &args.threads, args.time)?;
    let comparison = search.solver.compare(args.n)?;
    search.bar.finish_and_clear();
    if args.json {
        let game = |game: &Position| json!({ "score": game.score(), "picks": game.picks() });
        let mut result = Report::from(comparison.best().clone()).json();
        result["strategies"] = json!({
            "largest_first": game(comparison.largest_first()),
            "hungry": game(comparison.hungry()),
            "one_tax": game(comparison.one_tax()),
        });
        result["bounds"] = json!({
            "parity": comparison.parity().value(),
            "matching": comparison.matching().value(),
            "counting": comparison.counting().value(),
        });
        writeln!(out, "{result}")?;
    } else {
        writeln!(out, "{comparison}")?;
    }
    search.ending(comparison.best().is_optimal())
}
