//! Crossing a square from `(0, 0)` to the far corner, where entering a cell costs from 1 to 9.

use perfect_play::{Game, Moves, Score, Step};

/// A row and a column.
pub type Cell = (u32, u32);

#[derive(Clone, Copy)]
pub struct Tolls {
    pub side: u32,
}

#[inline]
pub fn toll((row, column): Cell) -> u64 {
    let mixed = (u64::from(row) << 32 | u64::from(column)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    1 + ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) % 9
}

impl Tolls {
    #[inline]
    pub fn beside(self, (row, column): Cell) -> impl Iterator<Item = Cell> {
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let cells = [
            (row + 1, column),
            (row, column + 1),
            (up, column),
            (row, left),
        ];
        (cells.into_iter()).filter(move |&(row, column)| row.max(column) < self.side)
    }

    /// The steps to the far corner, which cost at least 1 each.
    #[inline]
    pub fn steps_left(self, &(row, column): &Cell) -> u64 {
        u64::from(2 * (self.side - 1) - row - column)
    }
}

impl Game for Tolls {
    type State = Cell;
    type Move = Cell;
    type Key = Cell;

    #[inline]
    fn moves(&self, cell: &Cell, out: &mut Moves<'_, Cell>) {
        if self.steps_left(cell) > 0 {
            out.extend(self.beside(*cell));
        }
    }

    #[inline]
    fn play(&self, _: &Cell, &cell: &Cell) -> Step<Cell> {
        Step::again(cell).scoring(-(toll(cell) as Score))
    }

    fn final_score(&self, _: &Cell) -> Score {
        1
    }

    #[inline]
    fn key(&self, cell: &Cell) -> Cell {
        *cell
    }
}
