//! Quoridor on a board of up to 32 cells. Each side races its pawn to the far row, or lays a wall two
//! cells long that leaves both pawns a way there.

use perfect_play::{Game, Moves, Score, Step};

#[derive(Clone, Copy)]
pub struct Quoridor {
    pub columns: u32,
    pub rows: u32,
}

/// A wall is named by the cell before it and to its left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    flat: u32,
    upright: u32,
    pawns: [u8; 2],
    walls_left: [u8; 2],
    mover: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Move {
    Go(u8),
    Flat(u8),
    Upright(u8),
}

fn cells(set: u64) -> impl Iterator<Item = u8> {
    (0..32).filter(move |cell| set >> cell & 1 == 1)
}

impl Quoridor {
    pub fn start(self, walls: u8) -> Board {
        Board {
            flat: 0,
            upright: 0,
            pawns: [0, self.rows - 1].map(|row| (row * self.columns + self.columns / 2) as u8),
            walls_left: [walls; 2],
            mover: 0,
        }
    }

    fn all(self) -> u64 {
        (1 << (self.columns * self.rows)) - 1
    }

    fn column(self, number: u32) -> u64 {
        (self.all() / ((1 << self.columns) - 1)) << number
    }

    fn goal(self, side: usize) -> u64 {
        ((1 << self.columns) - 1) << [self.columns * (self.rows - 1), 0][side]
    }

    /// Where one step takes these cells. The ways are down, up, right and left.
    fn step(self, board: &Board, from: u64, way: usize) -> u64 {
        let (flat, upright) = (u64::from(board.flat), u64::from(board.upright));
        let (below, beside) = (flat | flat << 1, upright | upright << self.columns);
        match way {
            0 => (from & !below) << self.columns & self.all(),
            1 => from >> self.columns & !below,
            2 => (from & !beside & !self.column(self.columns - 1)) << 1,
            _ => (from & !self.column(0)) >> 1 & !beside,
        }
    }

    fn has_way(self, board: &Board, side: usize) -> bool {
        let (mut reached, mut before) = (1 << board.pawns[side], 0);
        while reached != before && reached & self.goal(side) == 0 {
            before = reached;
            reached = (0..4).fold(before, |set, way| set | self.step(board, before, way));
        }
        reached != before
    }
}

impl Game for Quoridor {
    type State = Board;
    type Move = Move;
    type Key = Board;

    fn moves(&self, board: &Board, out: &mut Moves<'_, Move>) {
        let side = usize::from(board.mover);
        let (mover, other) = (1 << board.pawns[side], 1 << board.pawns[1 - side]);
        if other & self.goal(1 - side) != 0 {
            return;
        }
        // A pawn jumps the other, or if a wall stands behind that, goes to either side of it.
        let ends = |way| match (self.step(board, mover, way), self.step(board, other, way)) {
            (next, _) if next != other => next,
            (_, 0) => self.step(board, other, way ^ 2) | self.step(board, other, way ^ 3),
            (_, beyond) => beyond,
        };
        out.extend(cells((0..4).fold(0, |set, way| set | ends(way))).map(Move::Go));
        if board.walls_left[side] > 0 {
            let (flat, upright) = (u64::from(board.flat), u64::from(board.upright));
            let free =
                self.all() >> self.columns & !self.column(self.columns - 1) & !flat & !upright;
            let flats = cells(free & !(flat << 1 | flat >> 1)).map(Move::Flat);
            let blocked = upright << self.columns | upright >> self.columns;
            let walls = flats.chain(cells(free & !blocked).map(Move::Upright));
            let leaves_ways =
                |wall: &Move| (0..2).all(|side| self.has_way(self.play(board, wall).state(), side));
            out.extend(walls.filter(leaves_ways));
        }
    }

    fn play(&self, board: &Board, &mv: &Move) -> Step<Board> {
        let (mut next, side) = (*board, usize::from(board.mover));
        match mv {
            Move::Go(cell) => next.pawns[side] = cell,
            Move::Flat(cell) => next.flat |= 1 << cell,
            Move::Upright(cell) => next.upright |= 1 << cell,
        }
        next.walls_left[side] -= u8::from(!matches!(mv, Move::Go(_)));
        next.mover ^= 1;
        Step::opponent(next)
    }

    fn final_score(&self, _: &Board) -> Score {
        -1
    }

    fn key(&self, board: &Board) -> Board {
        *board
    }
}
