//! The boxes' closed forms, their table, and the search beyond four boxes. Set
//! `PERFECT_PLAY_LONG` to add the largest table and a slow search.

mod shared;

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use perfect_play::Limits;
use perfect_play::boxes::{self, Table};

/// Large boxes with 0 to 3 trailing zero bits, in an order too long for the processor to learn.
fn positions<const BOXES: usize>() -> Vec<[u64; BOXES]> {
    let mut seed = 1u64;
    let mut next_box = |_| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 4 | 1) << (seed >> 62)
    };
    (0..1 << 16)
        .map(|_| std::array::from_fn(&mut next_box))
        .collect()
}

fn closed_forms(criterion: &mut Criterion) {
    let (threes, fours, limits) = (positions::<3>(), positions::<4>(), Limits::new());
    criterion.bench_function("boxes/winning_move", |b| {
        let mut starts = threes.iter().cycle();
        b.iter(|| {
            starts
                .next()
                .map(|&start| boxes::winning_move(black_box(start.into())))
        });
    });
    criterion.bench_function("boxes/solve_four", |b| {
        let mut starts = fours.iter().cycle();
        b.iter(|| {
            starts
                .next()
                .map(|start| boxes::solve(black_box(start), &limits))
        });
    });
}

fn searches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("boxes");
    group.sampling_mode(SamplingMode::Flat);
    let mut sizes = vec![(256, "solve_five_small", [10, 20, 30, 40, 50])];
    if shared::is_long() {
        sizes.push((1024, "solve_five", [20, 40, 60, 80, 100]));
    }
    for (total, name, start) in sizes {
        group.bench_function(format!("table_{total}"), |b| {
            b.iter(|| Table::new(black_box(total)).unwrap());
        });
        group.bench_function(name, |b| {
            b.iter(|| boxes::solve(black_box(&start), &Limits::new()).unwrap());
        });
    }
}

criterion_group! {
    name = benches;
    config = shared::unhurried_criterion();
    targets = closed_forms, searches
}
criterion_main!(benches);
