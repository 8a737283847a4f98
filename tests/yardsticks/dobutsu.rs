//! Dobutsu shogi as Tetsuro Tanaka counts it: play ends once the mover can take the lion, or else the
//! other lion is home.
//!
//! A state has four bits for each cell, from the mover's home row: chick 1, elephant 2, giraffe 3,
//! lion 4, hen 5, and 8 more for the other side. From bit 48, two bits count each kind in the mover's
//! hand, and then in the other's.

use perfect_play::{Game, Moves, Score, Step};

pub const START: u64 = 0xacb0_9001_0342;

/// Where each kind of piece can go from each cell.
const REACH: [[u32; 12]; 6] = {
    // A bit for each direction, by rows from backward to forward.
    let ways = [0, 0o200, 0o505, 0o252, 0o757, 0o752];
    let (mut reach, mut at) = ([[0; 12]; 6], 0);
    while at < 6 * 12 * 9 {
        let (kind, cell, way) = (at / 108, at / 9 % 12, at % 9);
        let (row, column) = (cell / 3 + way / 3, cell % 3 + way % 3);
        if ways[kind] >> way & 1 == 1 && row >= 1 && row <= 4 && column >= 1 && column <= 3 {
            reach[kind][cell] |= 1 << ((row - 1) * 3 + column - 1);
        }
        at += 1;
    }
    reach
};

#[inline]
fn cells(mut set: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// The mover's cells, the empty ones, and the score if play has ended.
#[inline]
fn survey(board: u64) -> (u32, u32, Score) {
    let (mut own, mut empty, mut lion, mut attacked) = (0, 0, 0, 0);
    #[allow(clippy::needless_range_loop, reason = "the cell is the second index")]
    for cell in 0..12 {
        let piece = (board >> (4 * cell) & 15) as usize;
        empty |= u32::from(piece == 0) << cell;
        lion |= u32::from(piece == 12) << cell;
        if (1..6).contains(&piece) {
            own |= 1 << cell;
            attacked |= REACH[piece][cell];
        }
    }
    (
        own,
        empty,
        if attacked & lion != 0 {
            1
        } else {
            -Score::from(lion < 8)
        },
    )
}

#[derive(Clone, Copy)]
pub struct Dobutsu;

impl Game for Dobutsu {
    type State = u64;
    /// From a cell, or 12 to 14 for the hand, to a cell.
    type Move = (u8, u8);
    type Key = u64;

    #[inline]
    fn moves(&self, &board: &u64, out: &mut Moves<'_, (u8, u8)>) {
        let (own, empty, 0) = survey(board) else {
            return;
        };
        for from in cells(own) {
            let reach = REACH[(board >> (4 * from) & 7) as usize][usize::from(from)];
            cells(reach & !own).for_each(|to| out.push((from, to)));
        }
        for kind in (0..3).filter(|kind| board >> (48 + 2 * kind) & 3 != 0) {
            cells(empty).for_each(|to| out.push((12 + kind, to)));
        }
    }

    #[inline]
    fn play(&self, &(mut board): &u64, &(from, to): &(u8, u8)) -> Step<u64> {
        let mut piece = u64::from(from).wrapping_sub(11);
        if from >= 12 {
            board -= 1 << (46 + 2 * piece);
        } else {
            piece = board >> (4 * from) & 7;
            let taken = board >> (4 * to) & 7;
            board &= !(15 << (4 * from) | 15 << (4 * to));
            board += u64::from(taken != 0) << (46 + 2 * (taken & 3));
            piece += if piece == 1 && to >= 9 { 4 } else { 0 };
        }
        board |= piece << (4 * to);
        // The board is turned round for the other side, and the hands change places.
        let bytes = (board << 16).swap_bytes();
        let turned = bytes >> 4 & 0x0f0f_0f0f_0f0f | (bytes & 0x0f0f_0f0f_0f0f) << 4;
        let filled = (turned | turned >> 1 | turned >> 2) & 0x1111_1111_1111;
        Step::opponent(turned ^ filled << 3 | (board >> 54) << 48 | (board >> 48 & 63) << 54)
    }

    fn final_score(&self, &board: &u64) -> Score {
        if survey(board).2 == 1 { 1 } else { -1 }
    }

    #[inline]
    fn key(&self, &board: &u64) -> u64 {
        let differ = (board ^ board >> 8) & 0x00f0_0f00_f00f;
        board.min(board ^ differ ^ differ << 8)
    }
}
