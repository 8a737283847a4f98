//! Every state of a large game, beside a program for that game alone.
//!
//! With `-- once` and the names of some cases, it runs each of those one time, checks the published
//! counts, and prints the time and the peak of memory so far.

#[path = "../tests/yardsticks/cube.rs"]
mod cube;
#[path = "../tests/yardsticks/dobutsu.rs"]
mod dobutsu;
#[path = "../tests/yardsticks/teeko.rs"]
mod teeko;

mod shared;

use std::hint::black_box;

use criterion::{Criterion, criterion_group};
use perfect_play::{Analysis, Game, Indexed, Limits, Symmetries, Tablebase, Verdict};

use cube::Cube;
use dobutsu::Dobutsu;
use shared::measure;
use teeko::Teeko;

/// The states that are won, lost and drawn, and the longest game.
fn summary(counts: Vec<(Verdict, u64)>) -> [u64; 4] {
    let mut sums = [0; 4];
    for (verdict, count) in counts {
        let (kind, length) = match verdict {
            Verdict::Win(length) => (0, length),
            Verdict::Loss(length) => (1, length),
            Verdict::Draw => (2, 0),
        };
        sums[kind] += count;
        sums[3] = sums[3].max(length.into());
    }
    sums
}

fn once(case: &str) {
    const TEEKO: [u64; 4] = [4_158_614, 1_084_395, 6_820_938, 39];
    let threads = if case.ends_with("_2") { 2 } else { 1 };
    let limits = Limits::new().threads(threads);
    match case.trim_end_matches("_2") {
        "teeko_by_hand" => {
            let table = shared::timed(case, || Teeko::<false>::new().by_hand());
            assert_eq!(table.iter().filter(|&&it| it == 0).count() as u64, TEEKO[2]);
        }
        "teeko_analysis" => {
            let analysis = shared::timed(case, || {
                Analysis::in_parallel(Teeko::<false>::new(), [teeko::START], &limits)
            });
            assert_eq!(summary(analysis.unwrap().counts()), TEEKO);
        }
        "teeko_table" => {
            let table = shared::timed(case, || Tablebase::outcomes(Teeko::<false>::new(), &limits));
            assert_eq!(summary(table.unwrap().counts()), TEEKO);
        }
        "teeko_hooked" => {
            let table = shared::timed(case, || Tablebase::outcomes(Teeko::<true>::new(), &limits));
            assert_eq!(summary(table.unwrap().counts()), TEEKO);
        }
        "cube" => {
            let analysis = shared::timed(case, || Analysis::in_parallel(Cube::new(), [1], &limits));
            // OEIS A079761.
            let counts = [
                1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644,
            ];
            assert_eq!(
                analysis.unwrap().counts(),
                Vec::from_iter((0..).map(Verdict::Win).zip(counts))
            );
        }
        "dobutsu" => {
            let limits = limits.table_bytes(8 << 30);
            let analysis = shared::timed(case, || {
                Analysis::in_parallel(Dobutsu, [dobutsu::START], &limits).unwrap()
            });
            assert_eq!(analysis.verdict(&dobutsu::START), Some(Verdict::Loss(77)));
            // Tetsuro Tanaka, 2009.
            assert_eq!(
                summary(analysis.counts()),
                [196_773_087, 47_347_380, 2_682_700, 172]
            );
        }
        _ => panic!(
            "teeko_by_hand, teeko_analysis, teeko_table, teeko_hooked, cube or dobutsu, with _2 for two threads"
        ),
    }
}

fn keys(criterion: &mut Criterion) {
    let (game, square) = (Teeko::<false>::new(), Symmetries::new(5, 5, 1).unwrap());
    let states = Vec::from_iter(
        (0..game.count())
            .step_by(997)
            .filter_map(|index| game.state(index)),
    );
    // Most states that a key is asked for are not the least of their images.
    let states = Vec::from_iter(states.into_iter().map(|[mover, other]| [other, mover]));
    measure(criterion, "teeko_key", "by_hand", || {
        states.iter().for_each(|men| _ = black_box(game.key(men)));
    });
    measure(criterion, "teeko_key", "symmetries", || {
        states
            .iter()
            .for_each(|men| _ = black_box(square.key(men.map(u64::from))));
    });
}

criterion_group! {
    name = benches;
    config = shared::criterion();
    targets = keys
}

fn main() {
    match shared::cases_to_run_once() {
        Some(cases) => cases.iter().for_each(|case| once(case)),
        None => benches(),
    }
}
