//! Peg solitaire, on eight bits to a row. A move is the three cells that a jump changes.

use perfect_play::{Game, Moves, Score, Step};

use super::grid::{each, transpose};

#[derive(Clone, Copy)]
pub struct Pegs {
    holes: u64,
    /// From a hole to the next, along each line.
    strides: &'static [u32],
    /// The one that is empty at the start.
    empty: u64,
    /// Where the last peg may stand.
    goal: u64,
    is_square: bool,
}

impl Pegs {
    /// The triangle of 15, from an empty corner to any one peg.
    pub const TRIANGLE: Self = Self {
        holes: 0x1f_0f_07_03_01,
        strides: &[1, 8, 9],
        empty: 1,
        goal: u64::MAX,
        is_square: false,
    };

    /// The English board, from an empty centre to one peg there.
    pub const ENGLISH: Self = Self {
        holes: 0x1c_1c_7f_7f_7f_1c_1c,
        strides: &[1, 8],
        empty: 1 << 27,
        goal: 1 << 27,
        is_square: true,
    };

    pub fn start(self) -> u64 {
        self.holes ^ self.empty
    }
}

impl Game for Pegs {
    type State = u64;
    type Move = u64;
    type Key = u64;

    fn moves(&self, &pegs: &u64, out: &mut Moves<'_, u64>) {
        let empty = self.holes & !pegs;
        for &by in self.strides {
            let jumped = pegs & (pegs << by & empty >> by | pegs >> by & empty << by);
            out.extend(each(jumped).map(|peg| peg << by | peg | peg >> by));
        }
    }

    fn play(&self, pegs: &u64, jump: &u64) -> Step<u64> {
        Step::again(pegs ^ jump)
    }

    fn final_score(&self, pegs: &u64) -> Score {
        Score::from(pegs.is_power_of_two() && pegs & self.goal != 0)
    }

    /// On a square board, the least of the eight turnings.
    fn key(&self, &pegs: &u64) -> u64 {
        let (mut turned, mut least) = (pegs, pegs);
        for _ in 0..4 * u32::from(self.is_square) {
            let flipped = turned.swap_bytes() >> 8;
            turned = transpose(flipped);
            least = least.min(flipped).min(turned);
        }
        least
    }
}
