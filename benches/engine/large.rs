//! Searches that fill a large table, on one thread and on two; and saving such a table.

use std::time::Instant;

use criterion::{Criterion, SamplingMode};
use perfect_play::{Game, ParallelSolver, Score, Statistics};

use crate::domineering::Domineering;
use crate::kalah::Kalah;
use crate::rules::{Board, ConnectFour};
use crate::shared::is_long;

/// Random openings that take Pascal Pons's solver a second or more, with the values that it gives.
const OPENINGS: [(&str, Score); 9] = [
    ("7125542217", 2),
    ("17274353", 2),
    ("517472", -3),
    ("22313375", -3),
    ("3743766", 0),
    ("256622", -2),
    ("36561", 3),
    ("65136", 2),
    ("5363", 0),
];

/// Solves each state in turn with one table, and checks its value.
fn solve<G>(game: G, cases: &[(G::State, Score)], threads: usize, entries: usize) -> Statistics
where
    G: Game<State: Send, Move: Send, Key: Send> + Sync,
{
    let mut solver = ParallelSolver::new(game)
        .threads(threads)
        .table_cap(entries);
    for (state, value) in cases {
        assert_eq!(solver.value(state), Ok(*value));
    }
    solver.statistics()
}

fn openings(count: usize, threads: usize) -> Statistics {
    let cases = OPENINGS.map(|(columns, value)| (Board::after(columns), value));
    solve(ConnectFour, &cases[..count], threads, 1 << 24)
}

fn kalah(width: usize, seeds: u8, value: Score, threads: usize) -> Statistics {
    let game = Kalah { width };
    solve(game, &[(game.start(seeds), value)], threads, 1 << 26)
}

fn domineering(entries: usize) -> Statistics {
    let game = Domineering { side: 7 };
    solve(game, &[(game.start(), 1)], 1, entries)
}

pub fn searches(criterion: &mut Criterion) {
    if !is_long() {
        return;
    }
    let mut group = criterion.benchmark_group("large");
    group.sampling_mode(SamplingMode::Flat);
    for threads in [1, 2] {
        group.bench_function(format!("three_openings/{threads}"), |b| {
            b.iter(|| openings(3, threads))
        });
        group.bench_function(format!("kalah_4_6/{threads}"), |b| {
            b.iter(|| kalah(4, 6, 0, threads))
        });
    }
    group.bench_function("domineering_7", |b| b.iter(|| domineering(1 << 16)));
}

/// Times the games named, or all of them.
pub fn once(games: &[String]) {
    let time = |game: &str, threads: usize, search: &dyn Fn() -> Statistics| {
        if games.is_empty() || games.iter().any(|name| name == game) {
            let start = Instant::now();
            let nodes = search().nodes();
            println!("{game}/{threads}: {:.2?}, {nodes} nodes", start.elapsed());
        }
    };
    time("domineering_7", 1, &|| domineering(1 << 16));
    for threads in [1, 2] {
        time("openings", threads, &|| openings(OPENINGS.len(), threads));
        time("kalah_6_4", threads, &|| kalah(6, 4, 10, threads));
    }
}

#[cfg(feature = "serde")]
pub fn saving(criterion: &mut Criterion) {
    use perfect_play::{Bounds, Solver};
    use std::cell::LazyCell;

    const ENTRIES: u64 = 10_000_000;
    if !is_long() {
        return;
    }
    let save = |solver: &Solver<ConnectFour>| {
        let mut bytes = Vec::new();
        solver.save(&mut bytes, "benchmark").unwrap();
        bytes
    };
    let full = LazyCell::new(|| {
        let mut solver = Solver::new(ConnectFour);
        for number in 0..ENTRIES {
            let key = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            solver
                .seed(key, Bounds::between(-3, (number % 19) as Score))
                .unwrap();
        }
        solver
    });
    let mut group = criterion.benchmark_group("ten_million");
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("save", |b| {
        let full = &*full;
        b.iter(|| save(full))
    });
    group.bench_function("load", |b| {
        let bytes = save(&full);
        b.iter(|| {
            let mut solver = Solver::new(ConnectFour);
            solver.load(&bytes[..], "benchmark").unwrap();
            assert_eq!(solver.statistics().table_entries() as u64, ENTRIES);
        })
    });
}

#[cfg(not(feature = "serde"))]
pub fn saving(_: &mut Criterion) {}
