//! Single runs of the large cases.

use std::time::Instant;

use perfect_play::{Grundy, Impartial, Limits, ParallelSolver, Tablebase};

use crate::cram::{self, Cram, HookedCram};
use crate::dodgem::Dodgem;
use crate::kalah_endgames::{KALAH, KalahEndgames};

const USAGE: &str =
    "cram ROWS COLUMNS | hooked_cram ROWS COLUMNS | dodgem SIDE | kalah SEEDS THREADS";

pub fn run(case: &str, numbers: &[String]) {
    let numbers: Vec<u8> = numbers
        .iter()
        .map(|word| word.parse().expect(USAGE))
        .collect();
    let (limits, started) = (Limits::new().size_limit(usize::MAX), Instant::now());
    match (case, &numbers[..]) {
        ("cram", &[rows, columns]) => solve_cram(Cram, rows, columns, limits),
        ("hooked_cram", &[rows, columns]) => solve_cram(HookedCram, rows, columns, limits),
        ("dodgem", &[side]) => {
            let table = Tablebase::outcomes(Dodgem::new(side.into()), &limits).unwrap();
            let verdict = table.verdict(&table.game().start()).unwrap();
            println!("{verdict}, from a table of {} bytes", table.bytes());
        }
        ("kalah", &[seeds, threads]) => {
            let table = Tablebase::values(
                KalahEndgames::new(seeds),
                &limits.clone().threads(threads.into()),
            );
            let table = table.unwrap();
            println!(
                "a table of {} bytes in {:.2?}",
                table.bytes(),
                started.elapsed()
            );
            let mut solver = ParallelSolver::new(table)
                .threads(threads.into())
                .table_cap(1 << 24);
            let value = solver.value(&KALAH.start(4)).unwrap();
            println!("{value:+} in {} nodes", solver.statistics().nodes());
        }
        _ => panic!("{USAGE}"),
    }
    println!("{:.2?} in all", started.elapsed());
}

fn solve_cram(game: impl Impartial<Position = u64>, rows: u8, columns: u8, limits: Limits) {
    let mut grundy = Grundy::new(game).limits(limits);
    let nimber = grundy.nimber(&[cram::start(rows.into(), columns.into())]);
    let positions = grundy.statistics().table_entries();
    println!("{}, from {positions} positions", nimber.unwrap());
}
