//! The 2×2×2 cube. It is solved at 0, and every state is below 3,674,160.

use std::collections::HashMap;

use perfect_play::{Game, Moves, Score, Step};

/// Where the corners come from when each of three faces is turned, and how they twist.
const FROM: [[usize; 8]; 3] = [
    [3, 0, 1, 2, 4, 5, 6, 7],
    [4, 1, 2, 0, 7, 5, 6, 3],
    [1, 5, 2, 3, 0, 4, 6, 7],
];
const TWIST: [[u8; 8]; 3] = [[0; 8], [2, 0, 0, 1, 1, 0, 0, 2], [1, 2, 0, 0, 2, 1, 0, 0]];

/// A move is three times its face, plus its quarter turns less one.
pub struct Cube {
    pub moves: &'static [usize],
    places: Vec<[u16; 9]>,
    twists: Vec<[u16; 9]>,
}

/// Numbers the ways that the corners can be, and gives the result of each move on each.
fn table(solved: [u8; 8], turn: impl Fn([u8; 8], usize) -> [u8; 8]) -> Vec<[u16; 9]> {
    let (mut all, mut numbers, mut table) = (vec![solved], HashMap::from([(solved, 0)]), vec![]);
    while let Some(&corners) = all.get(table.len()) {
        table.push(std::array::from_fn(|mv| {
            let next = (0..=mv % 3).fold(corners, |corners, _| turn(corners, mv / 3));
            *numbers.entry(next).or_insert_with(|| {
                all.push(next);
                all.len() as u16 - 1
            })
        }));
    }
    table
}

impl Cube {
    /// Any turn of a face is one move.
    pub fn new() -> Self {
        let twist = |corners: [u8; 8], face: usize| {
            std::array::from_fn(|at| (corners[FROM[face][at]] + TWIST[face][at]) % 3)
        };
        Self {
            moves: &[0, 1, 2, 3, 4, 5, 6, 7, 8],
            places: table([0, 1, 2, 3, 4, 5, 6, 7], |corners, face| {
                FROM[face].map(|from| corners[from])
            }),
            twists: table([0; 8], twist),
        }
    }

    #[inline]
    pub fn turned(&self, state: u32, mv: usize) -> u32 {
        u32::from(self.places[state as usize / 729][mv]) * 729
            + u32::from(self.twists[state as usize % 729][mv])
    }
}

impl Game for Cube {
    type State = u32;
    type Move = usize;
    type Key = u32;

    #[inline]
    fn moves(&self, &state: &u32, out: &mut Moves<'_, usize>) {
        if state != 0 {
            out.extend(self.moves.iter().copied());
        }
    }

    #[inline]
    fn play(&self, &state: &u32, &mv: &usize) -> Step<u32> {
        Step::again(self.turned(state, mv))
    }

    fn final_score(&self, _: &u32) -> Score {
        1
    }

    #[inline]
    fn key(&self, state: &u32) -> u32 {
        *state
    }
}
