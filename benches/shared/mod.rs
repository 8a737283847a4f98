//! The settings of every benchmark.

#![allow(dead_code, reason = "each benchmark uses some of these")]

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

/// Short runs, for the benchmarks that have many cases. The command line may ask for more.
pub fn criterion() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .nresamples(10_000)
        .warm_up_time(Duration::from_millis(150))
        .measurement_time(Duration::from_millis(700))
}

/// For what a plain `cargo bench` runs. Criterion warns of a case that takes over a tenth of this
/// time, which is at least three times what the slowest default case needs.
pub fn unhurried_criterion() -> Criterion {
    criterion().measurement_time(Duration::from_secs(5))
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

/// The arguments after `once`, if that is the first.
pub fn cases_to_run_once() -> Option<Vec<String>> {
    let mut words = std::env::args().skip(1).filter(|word| word != "--bench");
    (words.next()? == "once").then(|| words.collect())
}

/// Runs work that is too slow to repeat. Prints its time, and on Linux the peak of memory so far.
pub fn timed<T>(name: &str, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let (result, time) = (work(), started.elapsed());
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!("{name}: {time:.2?}, {}", peak.unwrap_or("").trim());
    result
}
