//! The 15-puzzle. A state has four bits for each cell, and 0 is the gap. It is solved when each
//! cell holds its own number.

use perfect_play::{Game, Moves, Score, Step};

pub const SOLVED: u64 = 0xfedc_ba98_7654_3210;

/// From Richard Korf, "Depth-first iterative-deepening" (1985): a board's number, its tiles from the
/// first cell on, and the length of a shortest solution.
#[rustfmt::skip]
pub const KORFS: [(u32, [u64; 16], u64); 12] = [
    (12, [14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15], 45),
    (9, [3, 14, 9, 11, 5, 4, 8, 2, 13, 12, 6, 7, 10, 1, 15, 0], 46),
    (2, [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6], 55),
    (6, [14, 7, 1, 9, 12, 3, 6, 15, 8, 11, 2, 5, 10, 0, 4, 13], 52),
    (1, [14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3], 57),
    (3, [14, 7, 8, 2, 13, 11, 10, 4, 9, 12, 5, 0, 3, 6, 1, 15], 59),
    (4, [5, 12, 10, 7, 15, 11, 14, 0, 8, 2, 1, 13, 3, 4, 9, 6], 56),
    (5, [4, 7, 14, 13, 10, 3, 9, 12, 11, 5, 6, 15, 1, 2, 8, 0], 56),
    (7, [2, 11, 15, 5, 13, 4, 6, 7, 12, 8, 10, 1, 9, 3, 14, 0], 52),
    (8, [12, 11, 15, 3, 8, 0, 4, 2, 6, 13, 9, 5, 14, 1, 10, 7], 50),
    (10, [13, 11, 8, 9, 0, 15, 7, 10, 4, 3, 6, 14, 5, 12, 2, 1], 59),
    (11, [5, 9, 13, 14, 6, 3, 7, 12, 10, 8, 4, 0, 15, 2, 11, 1], 57),
];

pub fn packed(tiles: [u64; 16]) -> u64 {
    tiles.iter().rfold(0, |state, tile| state << 4 | tile)
}

#[inline]
pub fn gap(state: u64) -> u32 {
    let pairs = state | state >> 2;
    (!(pairs | pairs >> 1) & 0x1111_1111_1111_1111).trailing_zeros() / 4
}

/// The cells whose tile can slide.
#[inline]
pub fn slides(state: u64) -> impl Iterator<Item = u32> {
    let gap = gap(state);
    let sides = [
        (gap.wrapping_sub(4), gap >= 4),
        (gap.wrapping_sub(1), !gap.is_multiple_of(4)),
        (gap + 1, gap % 4 < 3),
        (gap + 4, gap < 12),
    ];
    (sides.into_iter()).filter_map(|(cell, exists)| exists.then_some(cell))
}

#[inline]
pub fn slide(state: u64, cell: u32) -> u64 {
    let tile = state >> (4 * cell) & 15;
    state ^ tile << (4 * cell) | tile << (4 * gap(state))
}

/// For each byte of a state and each value of it, how far its two tiles are from home.
const DISTANCES: [[u8; 256]; 8] = {
    let (mut distances, mut entry) = ([[0; 256]; 8], 0_usize);
    while entry < 16 * 256 {
        let (cell, byte) = (entry / 256, entry % 256);
        let tile = byte >> (cell % 2 * 4) & 15;
        if tile > 0 {
            let away = (tile / 4).abs_diff(cell / 4) + (tile % 4).abs_diff(cell % 4);
            distances[cell / 2][byte] += away as u8;
        }
        entry += 1;
    }
    distances
};

/// The Manhattan distance, which is never more than the moves left.
#[inline]
pub fn distance(state: &u64) -> u64 {
    let bytes = state.to_le_bytes().into_iter().zip(&DISTANCES);
    (bytes.map(|(byte, distances)| u64::from(distances[usize::from(byte)]))).sum()
}

#[derive(Clone, Copy)]
pub struct Fifteen;

impl Game for Fifteen {
    type State = u64;
    type Move = u32;
    type Key = u64;

    #[inline]
    fn moves(&self, &state: &u64, out: &mut Moves<'_, u32>) {
        if state != SOLVED {
            out.extend(slides(state));
        }
    }

    #[inline]
    fn play(&self, &state: &u64, &cell: &u32) -> Step<u64> {
        Step::again(slide(state, cell))
    }

    fn final_score(&self, _: &u64) -> Score {
        1
    }

    #[inline]
    fn key(&self, state: &u64) -> u64 {
        *state
    }
}
