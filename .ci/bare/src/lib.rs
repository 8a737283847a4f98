use std::time::Duration;

use perfect_play::taxman::{self, Deck};
use perfect_play::{Error, Solver, boxes};

#[unsafe(no_mangle)]
pub extern "C" fn optimum(n: u32) -> u64 {
    taxman::optimal(n).unwrap().score()
}

#[unsafe(no_mangle)]
pub extern "C" fn boxes_are_winning(a: u64, b: u64, c: u64) -> bool {
    boxes::winning_move((a, b, c)).unwrap().is_some()
}

#[unsafe(no_mangle)]
pub extern "C" fn only_a_time_limit_is_refused() -> bool {
    let deck = Deck::new(1..=12).unwrap();
    let (start, mut solver) = (deck.start(), Solver::new(deck));
    solver.value(&start) == Ok(50)
        && solver.time_limit(Duration::from_secs(1)).value(&start) == Err(Error::NoClock)
}
