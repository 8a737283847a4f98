//! The three bounds, replaying a game, and writing and checking certificates. Set
//! `PERFECT_PLAY_LONG` to add the bounds on boards ten times as large.

mod shared;

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};
use perfect_play::taxman::{self, Position, bound, certificate};

fn bounds(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("bound");
    group.sampling_mode(SamplingMode::Flat);
    type Method = fn(&Position) -> bound::Bound;
    let methods: [(&str, u32, Method); 3] = [
        ("counting", 1_000_000, bound::counting),
        ("matching", 10_000, |start| bound::matching(start).unwrap()),
        ("parity", 2000, |start| bound::parity(start).unwrap()),
    ];
    let long = methods.map(|(name, n, method)| (name, 10 * n, method));
    let long = long.into_iter().filter(|_| shared::is_long());
    for (name, n, method) in methods.into_iter().chain(long) {
        group.bench_function(BenchmarkId::new(name, n), |bencher| {
            bencher.iter(|| method(&Position::new(black_box(n)).unwrap()));
        });
    }
}

fn replay(criterion: &mut Criterion) {
    let game = LazyCell::new(|| taxman::hungry(100_000).unwrap());
    criterion.bench_function("replay/100000", |bencher| {
        let game = &*game;
        bencher.iter(|| Position::after(game.n(), black_box(game.picks())).unwrap());
    });
}

fn certificates(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("certificate");
    group.sampling_mode(SamplingMode::Flat);
    for n in [997, 1000] {
        let text = LazyCell::new(|| {
            let mut text = Vec::new();
            taxman::certify(n, &mut text).unwrap();
            let leaves = certificate::check(&text[..]).unwrap().leaves();
            eprintln!("certificate for {n}: {} bytes, {leaves} leaves", text.len());
            text
        });
        group.bench_function(BenchmarkId::new("plain solve", n), |bencher| {
            bencher.iter(|| taxman::optimal(black_box(n)).unwrap());
        });
        group.bench_function(BenchmarkId::new("certify", n), |bencher| {
            bencher.iter(|| taxman::certify(black_box(n), Vec::new()).unwrap());
        });
        group.bench_function(BenchmarkId::new("check", n), |bencher| {
            let text = &text[..];
            bencher.iter(|| certificate::check(black_box(text)).unwrap());
        });
    }
}

criterion_group! {
    name = benches;
    config = shared::criterion();
    targets = bounds, replay, certificates
}
criterion_main!(benches);
