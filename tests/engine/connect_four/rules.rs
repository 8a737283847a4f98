//! Connect Four on the public trait. The benchmarks use it too.
//!
//! A win is worth 22 less the stones that the winner has played. The board layout, the bounds and
//! the move order follow the ideas of Pascal Pons's solver.

use perfect_play::{Bounds, Game, Moves, Score, Step};

/// A set of cells. Each column takes seven bits, the top one always clear so that no line wraps.
pub type Cells = u64;

const BOTTOM_ROW: Cells = ((1 << 49) - 1) / 0x7f;
const ALL_CELLS: Cells = BOTTOM_ROW * 0x3f;
const ODD_ROWS: Cells = BOTTOM_ROW * 0b1_0101;
const CENTRE_FIRST: [u32; 7] = [3, 2, 4, 1, 5, 0, 6];

fn column(index: u32) -> Cells {
    0x3f << (7 * index)
}

/// The cells, free or not, that would give `stones` four in a row.
#[inline]
fn completions(stones: Cells) -> Cells {
    let along = |step: u32| {
        let before = stones << step & stones << (2 * step);
        let after = stones >> step & stones >> (2 * step);
        before & (stones << (3 * step) | stones >> step)
            | after & (stones >> (3 * step) | stones << step)
    };
    (stones << 1 & stones << 2 & stones << 3 | along(6) | along(7) | along(8)) & ALL_CELLS
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    mover: Cells,
    filled: Cells,
    mover_completions: Cells,
    rival_completions: Cells,
    pub stones: u8,
    /// Whether the last stone made four.
    lost: bool,
}

impl Board {
    /// The board after playing in these columns, counted from 1.
    pub fn after(columns: &str) -> Self {
        let indices = columns.bytes().map(|digit| u32::from(digit - b'1'));
        indices.fold(Self::default(), |board, index| {
            board.play(board.playable() & column(index))
        })
    }

    #[inline]
    pub fn play(&self, cell: Cells) -> Self {
        Self {
            mover: self.mover ^ self.filled,
            filled: self.filled | cell,
            mover_completions: self.rival_completions,
            rival_completions: completions(self.mover | cell),
            stones: self.stones + 1,
            lost: self.mover_completions & cell != 0,
        }
    }

    #[inline]
    pub fn key(&self) -> u64 {
        self.mover + self.filled
    }

    #[inline]
    pub fn playable(&self) -> Cells {
        if self.lost {
            0
        } else {
            (self.filled + BOTTOM_ROW) & ALL_CELLS
        }
    }

    #[inline]
    fn winning(&self) -> Cells {
        self.playable() & self.mover_completions
    }

    /// The moves after which the rival cannot win at once.
    #[inline]
    pub fn safe(&self) -> Cells {
        let threats = self.rival_completions & !self.filled;
        let choices = match self.playable() & threats {
            0 => self.playable(),
            forced if forced & (forced - 1) == 0 => forced,
            _ => 0,
        };
        choices & !(threats >> 1)
    }

    /// What the game is worth to whoever wins it `moves` from now.
    #[inline]
    fn win_in(&self, moves: Score) -> Score {
        (44 - Score::from(self.stones) - moves).max(0) / 2
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        if self.lost {
            Bounds::exact(-self.win_in(0))
        } else if self.winning() != 0 {
            Bounds::exact(self.win_in(1))
        } else if self.safe() == 0 {
            Bounds::exact(-self.win_in(2))
        } else {
            Bounds::between(-self.win_in(4), self.win_in(3))
        }
    }

    /// A guess at who is ahead: by free cells that would make four, above all on the rows that
    /// fall to that player when the board fills up, and then by stones near the middle.
    #[inline]
    pub fn estimate(&self) -> Score {
        let own_rows = ODD_ROWS << (self.stones % 2);
        let worth = |stones: Cells, completions: Cells, rows: Cells| {
            let threats = completions & !self.filled;
            let central = stones & (column(2) | column(3) | column(4));
            let count = |cells: Cells| Score::from(cells.count_ones());
            4 * count(threats)
                + 8 * count(threats & rows)
                + count(central)
                + 2 * count(stones & column(3))
        };
        worth(self.mover, self.mover_completions, own_rows)
            - worth(self.mover ^ self.filled, self.rival_completions, !own_rows)
    }

    /// The moves worth trying, centre first, each with the number of threats that it leaves.
    #[inline]
    pub fn for_each_candidate(&self, mut visit: impl FnMut(Cells, i32)) {
        let cells = if self.winning() != 0 {
            self.winning()
        } else {
            self.safe()
        };
        for cell in one_by_one(cells) {
            visit(
                cell,
                (completions(self.mover | cell) & !self.filled).count_ones() as i32,
            );
        }
    }
}

/// Splits a set with at most one cell in each column.
#[inline]
pub fn one_by_one(cells: Cells) -> impl Iterator<Item = Cells> {
    CENTRE_FIRST
        .into_iter()
        .map(move |index| cells & column(index))
        .filter(|&cell| cell != 0)
}

#[derive(Clone, Copy)]
pub struct ConnectFour;

impl Game for ConnectFour {
    type State = Board;
    type Move = Cells;
    type Key = u64;

    fn moves(&self, board: &Board, out: &mut Moves<'_, Cells>) {
        out.extend(one_by_one(board.playable()));
    }

    #[inline]
    fn play(&self, board: &Board, cell: &Cells) -> Step<Board> {
        Step::opponent(board.play(*cell))
    }

    fn final_score(&self, board: &Board) -> Score {
        if board.lost { -board.win_in(0) } else { 0 }
    }

    #[inline]
    fn key(&self, board: &Board) -> u64 {
        board.key()
    }

    #[inline]
    fn bounds(&self, board: &Board) -> Bounds {
        board.bounds()
    }

    #[inline]
    fn candidates(&self, board: &Board, out: &mut Moves<'_, Cells>) {
        board.for_each_candidate(|cell, threats| out.push_ranked(cell, threats));
    }

    #[inline]
    fn estimate(&self, board: &Board) -> Score {
        board.estimate()
    }
}
