//! The engine beside a plain memo, the `minimax` crate and a search written by hand.
//!
//! Every run starts from nothing, and pays for making and dropping its table. Two arguments run
//! what is too slow to sample: `once` solves the hardest games one time each, and `duel` plays a
//! match against `minimax`. Set `PERFECT_PLAY_LONG` to add the cases that take a second or so.
//! The match and the row for `minimax` need the feature `peers`.

mod by_hand;
mod connect_four;
#[cfg(feature = "peers")]
mod duel;
mod large;
mod memo;
#[cfg(feature = "peers")]
mod rival;
#[path = "../shared/mod.rs"]
mod shared;

#[path = "../../tests/yardsticks/domineering.rs"]
mod domineering;
#[path = "../../tests/yardsticks/grid.rs"]
mod grid;
#[path = "../../tests/yardsticks/kalah.rs"]
mod kalah;
#[path = "../../tests/engine/connect_four/rules.rs"]
mod rules;

use criterion::criterion_group;

criterion_group! {
    name = benches;
    config = shared::criterion();
    targets = memo::boxes, memo::taxman, connect_four::middle_game, large::searches, large::saving
}

fn main() {
    let words: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    match words.split_first() {
        Some((mode, games)) if mode == "once" => large::once(games),
        #[cfg(feature = "peers")]
        Some((mode, options)) if mode == "duel" => duel::play(options),
        #[cfg(not(feature = "peers"))]
        Some((mode, _)) if mode == "duel" => {
            eprintln!("The duel is against the `minimax` crate: add `--features peers`.");
            std::process::exit(2);
        }
        _ => benches(),
    }
}
