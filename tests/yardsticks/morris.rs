//! Two games on three by three cells whose moves can be undone. A set of cells has three bits to a
//! row, and the pieces of the player to move come first.

use perfect_play::{Game, Moves, Score, Step};

const LINES: [u16; 8] = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// Where a piece comes from when it is put on the board.
const HAND: u16 = 9;

fn has_line(cells: u16) -> bool {
    LINES.iter().any(|line| line & !cells == 0)
}

/// The cells of a set, lowest first.
fn each(mut cells: u16) -> impl Iterator<Item = u16> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as u16);
        cells &= cells.wrapping_sub(1);
        cell
    })
}

fn shifted(cells: u16, mv: u16) -> u16 {
    let (from, to) = (mv / 10 % 10, mv % 10);
    cells & !(1 << from) | 1 << to
}

/// Three Men's Morris, from `[0, 0]`: place three men each, then slide them along the lines. The
/// digits of a move are the cell left and the cell taken.
#[derive(Clone, Copy)]
pub struct Morris;

impl Game for Morris {
    type State = [u16; 2];
    type Move = u16;
    type Key = [u16; 2];

    fn moves(&self, &[mover, other]: &[u16; 2], out: &mut Moves<'_, u16>) {
        const NEIGHBOURS: [u16; 9] = [0o32, 0o25, 0o62, 0o121, 0o757, 0o424, 0o230, 0o520, 0o260];
        if has_line(other) {
            return;
        }
        for to in each(0o777 & !(mover | other)) {
            let sources = match mover.count_ones() {
                ..3 => 1 << HAND,
                _ => mover & NEIGHBOURS[usize::from(to)],
            };
            out.extend(each(sources).map(|from| 10 * from + to));
        }
    }

    fn play(&self, &[mover, other]: &[u16; 2], &mv: &u16) -> Step<[u16; 2]> {
        Step::opponent([other, shifted(mover, mv)])
    }

    fn final_score(&self, _: &[u16; 2]) -> Score {
        -1
    }

    fn key(&self, state: &[u16; 2]) -> [u16; 2] {
        *state
    }
}

/// Gobblet Gobblers: each side has two pieces of three sizes, and a piece may cover any smaller one.
/// A line that a move uncovers wins for its owner. A move is the size, and then as in [`Morris`].
#[derive(Clone, Copy)]
pub struct Gobblers;

/// One side's cells for each size, the smallest first.
pub type Pieces = [u16; 3];

impl Gobblers {
    pub const START: [Pieces; 2] = [[0; 3]; 2];
}

fn shows_a_line([small, middle, large]: Pieces, other: Pieces) -> bool {
    has_line(large | (middle | small & !other[1]) & !other[2])
}

impl Game for Gobblers {
    type State = [Pieces; 2];
    type Move = u16;
    type Key = u64;

    fn moves(&self, &[mover, other]: &[Pieces; 2], out: &mut Moves<'_, u16>) {
        if shows_a_line(mover, other) || shows_a_line(other, mover) {
            return;
        }
        let mut taken = 0;
        for size in (0..3).rev() {
            let in_hand = u16::from(mover[size].count_ones() < 2) << HAND;
            let sources = mover[size] & !taken | in_hand;
            taken |= mover[size] | other[size];
            for from in (0..=HAND).rev().filter(|from| sources >> from & 1 == 1) {
                out.extend(each(0o777 & !taken).map(|to| 100 * size as u16 + 10 * from + to));
            }
        }
    }

    fn play(&self, &[mut mover, other]: &[Pieces; 2], &mv: &u16) -> Step<[Pieces; 2]> {
        let size = usize::from(mv / 100);
        mover[size] = shifted(mover[size], mv);
        Step::opponent([other, mover])
    }

    fn final_score(&self, &[mover, other]: &[Pieces; 2]) -> Score {
        if shows_a_line(mover, other) { 1 } else { -1 }
    }

    /// The least of the board's eight turnings.
    fn key(&self, state: &[Pieces; 2]) -> u64 {
        let exchange = |sets: u64, cells: u64, distance: u32| {
            let differing = (sets ^ sets >> distance) & (cells * 0o1_001_001_001_001_001);
            sets ^ differing ^ differing << distance
        };
        let packed = state.as_flattened().iter();
        let mut sets = packed.fold(0, |sets, &cells| sets << 9 | u64::from(cells));
        let mut least = u64::MAX;
        for _ in 0..4 {
            let flipped = exchange(sets, 0o7, 6);
            sets = exchange(exchange(flipped, 0o42, 2), 0o4, 4);
            least = least.min(flipped).min(sets);
        }
        least
    }
}
