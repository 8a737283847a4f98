//! The exact Tax Man solver. Set `PERFECT_PLAY_LONG` to add the slow boards.

mod shared;

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};
use perfect_play::taxman::{self, Position, Solver, bound};

fn quick(c: &mut Criterion) {
    let mut group = c.benchmark_group("taxman");
    group.sampling_mode(SamplingMode::Flat);
    for n in [12, 100, 500, 997, 1000, 1023] {
        group.bench_function(BenchmarkId::new("optimal", n), |b| {
            b.iter(|| taxman::optimal(black_box(n)).unwrap());
        });
    }
    group.bench_function("solve/1900", |b| {
        b.iter(|| Solver::new().solve(black_box(1900)).unwrap());
    });
}

fn long(c: &mut Criterion) {
    if !shared::is_long() {
        return;
    }
    let mut group = c.benchmark_group("taxman");
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("optimal/1287", |b| {
        b.iter(|| taxman::optimal(black_box(1287)).unwrap());
    });
    for n in [1600, 1700] {
        group.bench_function(BenchmarkId::new("solve", n), |b| {
            b.iter(|| Solver::new().solve(black_box(n)).unwrap());
        });
    }
    group.bench_function("table/1000", |b| {
        b.iter(|| Solver::new().table(1..=1000).unwrap().last());
    });
    group.finish();

    // The top of four hard trees: the search is told a score this far under the parity bound.
    let mut group = c.benchmark_group("hard");
    group.sampling_mode(SamplingMode::Flat);
    for (n, gap) in [(2346, 750), (2500, 750), (2532, 750), (5060, 1300)] {
        let bound = LazyCell::new(|| bound::parity(&Position::new(n).unwrap()).unwrap());
        group.bench_function(BenchmarkId::from_parameter(n), |b| {
            let score = bound.value() - gap;
            b.iter(|| Solver::new().solve_above(black_box(n), score).unwrap());
        });
    }
}

criterion_group! {
    name = benches;
    config = shared::unhurried_criterion();
    targets = quick, long
}
criterion_main!(benches);
