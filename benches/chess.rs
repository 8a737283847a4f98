//! Chess endings, each built on the tables that its captures and promotions lead into.
//!
//! It runs each case that is named one time, checks the published longest mates, and prints the time and the
//! peak of memory so far. A case is `four_men`, or an ending such as `KQKR`, whose smaller tables are built
//! first and not timed. Add `_conversion` to count to the next capture or promotion, and then `_2` for two threads.

#[path = "../tests/yardsticks/chess.rs"]
mod chess;
#[path = "../tests/yardsticks/chess_endings.rs"]
mod chess_endings;

mod shared;

use perfect_play::{Limits, Tablebase, Verdict};

use chess_endings::{Count, Ending, LONGEST_MATES, Tables};

/// Helmut Conrady, from Nalimov's tables.
const KBNKN: (&str, [u32; 2]) = ("KBNKN", [107, 1]);

fn once(case: &str) {
    let limits = Limits::new().threads(if case.ends_with("_2") { 2 } else { 1 });
    let name = case.trim_end_matches("_2");
    if name == "four_men" {
        let mut tables = Tables::new(Count::ToMate);
        let build = |(name, _)| tables.table(name, &limits).unwrap();
        let built = shared::timed(case, || LONGEST_MATES.map(build));
        for (table, (name, published)) in built.iter().zip(LONGEST_MATES) {
            assert_eq!(Ending::longest_mates(table), published, "{name}");
        }
    } else if let Some(name) = name.strip_suffix("_conversion") {
        let ending = Tables::new(Count::ToConversion)
            .ending(name, &limits)
            .unwrap();
        let table = shared::timed(case, || Tablebase::outcomes(ending, &limits).unwrap());
        let lengths = table
            .counts()
            .into_iter()
            .map(|(verdict, _)| match verdict {
                Verdict::Win(length) | Verdict::Loss(length) => length,
                Verdict::Draw => 0,
            });
        println!("the longest takes {} plies", lengths.max().unwrap());
    } else {
        let ending = Tables::new(Count::ToMate).ending(name, &limits).unwrap();
        let table = shared::timed(case, || Tablebase::outcomes(ending, &limits).unwrap());
        let longest = Ending::longest_mates(&table);
        println!("the longest mates take {longest:?} moves");
        for (_, published) in LONGEST_MATES
            .into_iter()
            .chain([KBNKN])
            .filter(|it| it.0 == name)
        {
            assert_eq!(longest, published);
        }
    }
}

fn main() {
    let cases = shared::cases_to_run_once().unwrap_or_else(|| vec!["KQKR".to_owned()]);
    cases.iter().for_each(|case| once(case));
}
