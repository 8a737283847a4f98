//! What several test modules share.

use std::path::Path;

use proptest::test_runner::{Config, RngSeed};

/// Settings for a property test that tries the same cases in every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The words on each line of a reference file, comments left out.
pub fn reference_rows(name: &str) -> Vec<Vec<String>> {
    let folder =
        std::env::var_os("PERFECT_PLAY_DATA").expect("PERFECT_PLAY_DATA names the data folder");
    let path = Path::new(&folder).join(name);
    let text = std::fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines
        .map(|line| line.split_whitespace().map(String::from).collect())
        .collect()
}

/// Seeded numbers, for tests that take too many cases for a property test.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ mixed >> 29).wrapping_mul(0x94d0_49bb_1331_11eb) >> 33) as usize % end
    }
}
