//! The game of the stored proofs and streams, with only the methods that the release requires.

use perfect_play::{Game, Impartial, Indexed, Moves, Options, Score, Step};

/// Take one, two or three of fewer than 12 counters; whoever takes the last wins.
pub struct Take;

impl Game for Take {
    type State = u8;
    type Move = u8;
    type Key = u8;

    fn moves(&self, &left: &u8, out: &mut Moves<'_, u8>) {
        out.extend(1..=left.min(3));
    }
    fn play(&self, left: &u8, taken: &u8) -> Step<u8> {
        Step::opponent(left - taken)
    }
    fn final_score(&self, _: &u8) -> Score {
        -1
    }
    fn key(&self, &left: &u8) -> u8 {
        left
    }
}

impl Impartial for Take {
    type Position = u8;

    fn options(&self, &left: &u8, out: &mut Options<'_, u8>) {
        out.extend(left.saturating_sub(3)..left);
    }
}

impl Indexed for Take {
    fn count(&self) -> u64 {
        12
    }
    fn index(&self, &left: &u8) -> Option<u64> {
        (left < 12).then_some(left.into())
    }
    fn state(&self, index: u64) -> Option<u8> {
        index.try_into().ok()
    }
}

/// The value for the player to move.
pub fn value(left: u8) -> Score {
    if left.is_multiple_of(4) { -1 } else { 1 }
}
