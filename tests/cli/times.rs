//! The units of `--time`.

use std::time::{Duration, Instant};

use crate::run::run;

/// A time is too large from 2⁶⁴ seconds on, which measures a unit with no waiting.
#[test]
fn times_have_their_units() {
    for (unit, seconds) in [
        ("ms", 0.001),
        ("s", 1.0),
        ("", 1.0),
        ("~S", 1.0),
        ("m", 60.0),
        ("min", 60.0),
        ("h", 3600.0),
    ] {
        let most = 2_f64.powi(64) / seconds;
        let solve = |count: f64| run(&format!("boxes solve 7 8 17 --time {count:.1}{unit}"));
        solve(most * (1.0 - 1e-12)).success();
        solve(most * (1.0 + 1e-12)).fails(2, "the time is too large");
    }
}

#[test]
fn a_time_may_be_whole_or_have_a_fraction() {
    for time in ["500ms", "10s", "10", "0.25~S", "2m", "2min", "1.5h"] {
        run(&format!("boxes solve 7 8 17 --time {time}")).success();
    }
}

/// Rounded down, the time would be nothing, and rounded up it would pass the tests' deadline.
#[test]
fn a_fraction_of_a_unit_is_waited_for() {
    let began = Instant::now();
    run("boxes solve 2000 4000 6000 8000 10000 12000 --time 0.0001h").fails(3, "the time ran out");
    assert!(began.elapsed() >= Duration::from_millis(360));
}
