//! The settings of every benchmark.

#![allow(dead_code, reason = "each benchmark uses some of these")]

use std::time::Duration;

use criterion::{Criterion, SamplingMode};

/// Short enough that all the benchmarks take about two minutes. The command line may ask for more.
pub fn criterion() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(150))
        .measurement_time(Duration::from_millis(700))
}

/// Whether the slow cases are wanted too.
pub fn is_long() -> bool {
    std::env::var_os("PERFECT_PLAY_LONG").is_some()
}

pub fn measure<T>(criterion: &mut Criterion, group: &str, name: &str, work: impl Fn() -> T) {
    let mut group = criterion.benchmark_group(group);
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function(name, |bencher| bencher.iter(&work));
}
