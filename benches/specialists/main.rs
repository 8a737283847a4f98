//! Impartial games and endgame tables.
//!
//! With `-- once` and the name of a case, it runs one case that is too slow to repeat.

#[path = "../../tests/yardsticks/cram.rs"]
mod cram;
#[path = "../../tests/yardsticks/dodgem.rs"]
mod dodgem;
#[path = "../../tests/yardsticks/grid.rs"]
mod grid;
#[path = "../../tests/yardsticks/kalah.rs"]
mod kalah;
#[path = "../../tests/yardsticks/kalah_endgames.rs"]
mod kalah_endgames;
#[path = "../../tests/yardsticks/octal.rs"]
mod plain_octal;

mod once;
#[path = "../shared/mod.rs"]
mod shared;

use std::hint::black_box;

use criterion::{Criterion, criterion_group};
use perfect_play::{Analysis, Grundy, Impartial, Limits, Octal, Options, Tablebase};

use cram::{Cram, HookedCram};
use dodgem::Dodgem;
use kalah_endgames::KalahEndgames;
use shared::measure;

/// Split a heap into two of different sizes.
struct GrundysGame;

impl Impartial for GrundysGame {
    type Position = u32;

    fn options(&self, heap: &u32, out: &mut Options<'_, u32>) {
        for part in 1..heap.div_ceil(2) {
            out.push_sum([part, heap - part]);
        }
    }
}

/// Take any number of counters.
struct Nim;

impl Impartial for Nim {
    type Position = u32;

    fn options(&self, &heap: &u32, out: &mut Options<'_, u32>) {
        out.extend(0..heap);
    }
}

fn sums(criterion: &mut Criterion) {
    let board = [cram::start(5, 6)];
    measure(criterion, "cram_5x6", "nimber", || {
        Grundy::new(Cram).nimber(&board).unwrap()
    });
    measure(criterion, "cram_5x6", "hooks", || {
        Grundy::new(HookedCram).nimber(&board).unwrap()
    });
    measure(criterion, "cram_5x6", "wins", || {
        Grundy::new(Cram).wins(&board).unwrap()
    });
    measure(criterion, "heap_5000", "grundys_game", || {
        Grundy::new(GrundysGame).nimber(&[5000]).unwrap()
    });
    measure(criterion, "heap_5000", "nim", || {
        Grundy::new(Nim).nimber(&[5000]).unwrap()
    });
}

fn octal(criterion: &mut Criterion) {
    measure(criterion, "0.6_to_50000", "octal", || {
        Octal::new("0.6").unwrap().nimber(&[50_000]).unwrap()
    });
    measure(criterion, "0.6_to_50000", "array", || {
        plain_octal::nimbers(black_box(&[0, 6]), 50_000)
    });
    measure(criterion, "period", "0.16", || {
        Octal::new("0.16").unwrap().find_period().unwrap()
    });
}

fn tables(criterion: &mut Criterion) {
    let (game, limits) = (Dodgem::new(4), Limits::new());
    measure(criterion, "dodgem_4x4", "tablebase", || {
        Tablebase::outcomes(game.clone(), &limits.clone().threads(1)).unwrap()
    });
    measure(criterion, "dodgem_4x4", "analysis", || {
        Analysis::new(game.clone(), &game.start(), &limits).unwrap()
    });
    measure(criterion, "kalah_table", "10_seeds", || {
        Tablebase::values(KalahEndgames::new(10), &limits.clone().threads(1)).unwrap()
    });
}

criterion_group! {
    name = benches;
    config = shared::criterion();
    targets = sums, octal, tables
}

fn main() {
    let arguments: Vec<_> = std::env::args().filter(|word| word != "--bench").collect();
    if let [_, once, case, numbers @ ..] = &arguments[..]
        && once == "once"
    {
        return once::run(case, numbers);
    }
    benches();
}
