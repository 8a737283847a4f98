//! The flips and turns of a small board.

use std::array::from_fn;
use std::hint::select_unpredictable;

/// Gives one key to all the flips and turns of a rectangular board that is held in bits.
///
/// The cells lie row after row from the lowest bit, with so many bits each. Any bits above the board,
/// such as pieces in hand, stay where they are.
///
/// ```
/// use perfect_play::Symmetries;
///
/// // Tic-tac-toe, with the cells of each player in a word. A corner and an edge beside it:
/// let square = Symmetries::new(3, 3, 1).unwrap();
/// assert_eq!(square.key([0o400, 0o040]), [0o001, 0o002]);
/// // Where pieces fall, only left and right may change places.
/// assert_eq!(Symmetries::mirror(3, 3, 1).unwrap().key([0o400, 0o040]), [0o100, 0o010]);
/// ```
#[derive(Clone, Debug)]
pub struct Symmetries {
    /// For each byte of a board and each value of it, where its bits go under each symmetry.
    images: Vec<[[u64; 8]; 256]>,
    /// A bit for each of the eight that the board has.
    present: u32,
    board: u64,
}

impl Symmetries {
    /// The four symmetries of a rectangle, or the eight of a square. `None` if the board is empty or
    /// takes more than 64 bits.
    #[must_use]
    pub fn new(rows: u32, columns: u32, bits: u32) -> Option<Self> {
        Self::first(if rows == columns { 8 } else { 4 }, rows, columns, bits)
    }

    /// As [`new`](Self::new), with only the mirror that reverses each row.
    #[must_use]
    pub fn mirror(rows: u32, columns: u32, bits: u32) -> Option<Self> {
        Self::first(2, rows, columns, bits)
    }

    fn first(count: usize, rows: u32, columns: u32, bits: u32) -> Option<Self> {
        let size =
            (rows.checked_mul(columns)?.checked_mul(bits)).filter(|it| (1..=64).contains(it))?;
        // The bits of `how` mirror, turn upside down and transpose.
        let moved = |bit: u32, how: usize| {
            let (row, column) = (bit / bits / columns, bit / bits % columns);
            let column = [column, columns - 1 - column][how & 1];
            let row = [row, rows - 1 - row][how >> 1 & 1];
            [row * columns + column, column * rows + row][how >> 2] * bits + bit % bits
        };
        let image = |byte: u32, value: usize, how| {
            let set = (8 * byte..size.min(8 * byte + 8)).filter(|bit| value >> (bit % 8) & 1 == 1);
            set.map(|bit| 1 << moved(bit, how % count)).sum()
        };
        let images = |byte| from_fn(|value| from_fn(|how| image(byte, value, how)));
        Some(Self {
            images: (0..size.div_ceil(8)).map(images).collect(),
            present: (1 << count) - 1,
            board: u64::MAX >> (64 - size),
        })
    }

    /// The least of the images of some boards that are all turned alike, compared in order.
    #[inline]
    #[must_use]
    pub fn key<const N: usize>(&self, mut boards: [u64; N]) -> [u64; N] {
        let lesser = |one: u64, other| select_unpredictable(one < other, one, other);
        // The symmetries that have given the least image of each board so far. Those that the board
        // lacks repeat the others.
        let mut tied = u32::MAX;
        for (number, board) in boards.iter_mut().enumerate() {
            let rows = (self.images.iter().zip(board.to_le_bytes()))
                .map(|(by, byte)| &by[usize::from(byte)]);
            let least = if number > 0 && (tied & self.present).is_power_of_two() {
                let how = tied.trailing_zeros() as usize % 8;
                rows.fold(0, |image, row| image | row[how])
            } else {
                let barred = from_fn(|how| u64::from(tied >> how & 1).wrapping_sub(1));
                let images: [u64; 8] =
                    rows.fold(barred, |sum, row| from_fn(|how| sum[how] | row[how]));
                let halved: [u64; 4] = from_fn(|how| lesser(images[how], images[how + 4]));
                let least = lesser(lesser(halved[0], halved[1]), lesser(halved[2], halved[3]));
                let note = |greater, &image| 2 * greater + u32::from(least < image);
                tied &= !images.iter().rev().fold(0, note);
                least
            };
            *board = *board & !self.board | least;
        }
        boards
    }
}
