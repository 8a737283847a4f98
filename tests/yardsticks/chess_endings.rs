//! Chess endings in tiers: a table for each set of men, whose captures and promotions lead into smaller ones.

use std::sync::Arc;

use perfect_play::{Error, Game, Indexed, Limits, Moves, Score, Step, Tablebase, Verdict};

use crate::chess::{
    BLACK, Board, KING, KNIGHT, LETTERS, MOST_MEN, Move, PAWN, Position, QUEEN, WHITE, ahead, rank,
};

/// The longest mates in moves, for White and for Black, from Nalimov's tables as Scid lists them.
pub const LONGEST_MATES: [(&str, [u32; 2]); 35] = [
    ("KQK", [10, 0]),
    ("KRK", [16, 0]),
    ("KBK", [0, 0]),
    ("KNK", [0, 0]),
    ("KPK", [28, 0]),
    ("KQKQ", [13, 13]),
    ("KQKR", [35, 19]),
    ("KQKB", [17, 0]),
    ("KQKN", [21, 0]),
    ("KRKR", [19, 19]),
    ("KRKB", [29, 0]),
    ("KRKN", [40, 1]),
    ("KBKB", [1, 1]),
    ("KBKN", [1, 1]),
    ("KNKN", [1, 1]),
    ("KQQK", [4, 0]),
    ("KQRK", [6, 0]),
    ("KQBK", [8, 0]),
    ("KQNK", [9, 0]),
    ("KRRK", [7, 0]),
    ("KRBK", [16, 0]),
    ("KRNK", [16, 0]),
    ("KBBK", [19, 0]),
    ("KBNK", [33, 0]),
    ("KNNK", [1, 0]),
    ("KQKP", [28, 29]),
    ("KRKP", [26, 43]),
    ("KBKP", [1, 29]),
    ("KNKP", [7, 29]),
    ("KPKP", [33, 33]),
    ("KQPK", [10, 0]),
    ("KRPK", [16, 0]),
    ("KBPK", [31, 0]),
    ("KNPK", [27, 0]),
    ("KPPK", [32, 0]),
];

/// What a length counts the moves to.
#[derive(Clone, Copy)]
pub enum Count {
    ToMate,
    /// To mate, a capture or a promotion.
    ToConversion,
}

/// The tables that have been built.
#[derive(Clone)]
pub struct Tables {
    count: Count,
    built: Vec<Arc<Tablebase<Ending>>>,
}

impl Tables {
    pub fn new(count: Count) -> Self {
        Self {
            count,
            built: Vec::new(),
        }
    }

    /// The table of an ending such as "KQKR", which is built unless it has been.
    pub fn table(&mut self, name: &str, limits: &Limits) -> Result<Arc<Tablebase<Ending>>, Error> {
        self.table_of(men_named(name), limits)
    }

    /// An ending, with the smaller tables that it needs.
    pub fn ending(&mut self, name: &str, limits: &Limits) -> Result<Ending, Error> {
        self.ending_of(men_named(name), limits)
    }

    fn table_of(
        &mut self,
        men: Position,
        limits: &Limits,
    ) -> Result<Arc<Tablebase<Ending>>, Error> {
        if let Some(table) = self.find(men) {
            return Ok(table.clone());
        }
        let table = Arc::new(Tablebase::outcomes(self.ending_of(men, limits)?, limits)?);
        self.built.push(table.clone());
        Ok(table)
    }

    fn ending_of(&mut self, men: Position, limits: &Limits) -> Result<Ending, Error> {
        for slot in (2..MOST_MEN).filter(|&slot| men.man(slot) != 0) {
            let colour = men.man(slot) & BLACK;
            let promotions = (QUEEN..=KNIGHT).filter(|_| men.man(slot) & 7 == PAWN);
            for man in promotions.map(|kind| kind | colour).chain([0]) {
                self.table_of(in_order(men.with_man(slot, man)), limits)?;
            }
        }
        Ok(Ending::new(men, self.clone()))
    }

    #[inline]
    fn find(&self, position: Position) -> Option<&Arc<Tablebase<Ending>>> {
        self.built
            .iter()
            .find(|table| table.game().men.men == position.men)
    }
}

/// Those men, on no squares in particular.
fn men_named(name: &str) -> Position {
    let mut men = Position {
        men: 0,
        squares: 0,
        turn: WHITE,
        passing: 0,
    };
    let second_king = name.rfind('K').unwrap();
    let others = name.char_indices().filter(|&(_, letter)| letter != 'K');
    for (slot, (place, letter)) in (2..).zip(others) {
        let colour = if place < second_king { WHITE } else { BLACK };
        men = men.with_man(slot, colour | (LETTERS.find(letter).unwrap() as u32 + 1));
    }
    in_order(men.with_man(0, KING | WHITE).with_man(1, KING | BLACK))
}

/// The same position as its table has it: White is the stronger side, and the men fill the slots in order.
fn in_order(position: Position) -> Position {
    let weakness = |colour| {
        let others = || {
            position
                .slots(colour)
                .skip(1)
                .map(|slot| position.man(slot) & 7)
        };
        (
            MOST_MEN as usize - others().count(),
            others().min(),
            others().max(),
        )
    };
    let swap = if weakness(BLACK) < weakness(WHITE) {
        BLACK
    } else {
        WHITE
    };
    let mut slots = [swap / BLACK, 1 - swap / BLACK, 2, 3, 4];
    slots[2..].sort_by_key(|&slot| (position.man(slot) == 0, position.man(slot) ^ swap));
    let mut ordered = Position {
        men: 0,
        squares: 0,
        turn: position.turn ^ swap,
        passing: 0,
    };
    for (place, slot) in (0..)
        .zip(slots)
        .filter(|&(_, slot)| position.man(slot) != 0)
    {
        let square = position.square(slot) ^ (7 * swap);
        ordered = ordered
            .with_man(place, position.man(slot) ^ swap)
            .with_square(place, square);
        if slot > 1 && slot == position.passing {
            ordered.passing = place;
        }
    }
    ordered
}

/// The lowest bit of each slot's square.
const SLOTS: u32 = 0o0101010101;

/// How to turn the board so that the kings stand as in the table.
#[derive(Clone, Copy, Default)]
struct Turning {
    /// The number of the kings' squares after it.
    kings: u16,
    /// What to flip in each square, and then whether to swap ranks and files: never, always, or if that gives less.
    flip: u32,
    transpose: Option<bool>,
}

#[inline]
fn transposed(squares: u32) -> u32 {
    (squares >> 3) & (7 * SLOTS) | (squares & (7 * SLOTS)) << 3
}

/// The positions with one set of men. Its moves are those of chess, whatever the men.
pub struct Ending {
    board: Box<Board>,
    men: Position,
    /// The bits for the squares of the men other than the kings.
    bits: u32,
    /// The squares of the kings that the table has, and the way there from any that are not side by side.
    kings: Vec<u32>,
    turnings: Box<[Option<Turning>; 4096]>,
    smaller: Tables,
}

impl Ending {
    fn new(men: Position, smaller: Tables) -> Self {
        let has_pawns = (0..MOST_MEN).any(|slot| men.man(slot) & 7 == PAWN);
        let (flips, transposes) = if has_pawns {
            (&[0, 7][..], 1)
        } else {
            (&[0, 7, 56, 63][..], 2)
        };
        let least_image = |kings: u32| {
            let images = flips.iter().flat_map(|&flip| {
                let flipped = kings ^ (flip * 0o101);
                [(flipped, flip, false), (transposed(flipped), flip, true)]
                    .into_iter()
                    .take(transposes)
            });
            images.min().unwrap()
        };
        let are_apart = |kings: u32| {
            (kings % 8).abs_diff(kings / 64 % 8) > 1 || (kings / 8 % 8).abs_diff(kings / 512) > 1
        };
        let kings =
            Vec::from_iter((0..4096).filter(|&it| are_apart(it) && least_image(it).0 == it));
        let turning = |squares: usize| {
            let (image, flip, transpose) = least_image(squares as u32);
            Some(Turning {
                kings: kings.binary_search(&image).ok()? as u16,
                flip,
                transpose: (has_pawns || transposed(image) != image).then_some(transpose),
            })
        };
        Self {
            board: Box::new(Board::new()),
            men,
            bits: 6 * (men.slots(WHITE).count() + men.slots(BLACK).count() - 2) as u32,
            turnings: Box::new(std::array::from_fn(turning)),
            kings,
            smaller,
        }
    }

    /// The longest mate in moves, for White and for Black.
    pub fn longest_mates(table: &Tablebase<Self>) -> [u32; 2] {
        let mut longest = [0; 2];
        for (position, verdict) in table.iter() {
            if let Verdict::Win(plies) = verdict {
                let longest = &mut longest[usize::from(position.turn == BLACK)];
                *longest = plies.div_ceil(2).max(*longest);
            }
        }
        longest
    }
}

impl Game for Ending {
    type State = Position;
    type Move = Move;
    type Key = Result<u64, Position>;

    #[inline]
    fn moves(&self, &position: &Position, out: &mut Moves<'_, Move>) {
        self.board.moves(position, out);
    }

    #[inline(always)]
    fn play(&self, position: &Position, &mv: &Move) -> Step<Position> {
        Step::opponent(position.play(mv))
    }

    fn final_score(&self, &position: &Position) -> Score {
        -Score::from(self.board.is_in_check(position, position.turn))
    }

    fn key(&self, position: &Position) -> Self::Key {
        self.index(position).ok_or(*position)
    }

    fn known_verdict(&self, &position: &Position) -> Option<Verdict> {
        let position = in_order(position);
        match (
            self.smaller.find(position)?.verdict(&position)?,
            self.smaller.count,
        ) {
            (Verdict::Win(_), Count::ToConversion) => Some(Verdict::Win(0)),
            (Verdict::Loss(_), Count::ToConversion) => Some(Verdict::Loss(0)),
            (verdict, _) => Some(verdict),
        }
    }
}

/// A pawn that is passing is numbered as if it stood on its first rank.
impl Indexed for Ending {
    fn count(&self) -> u64 {
        (2 * self.kings.len() as u64) << self.bits
    }

    #[inline]
    fn index(&self, &(mut position): &Position) -> Option<u64> {
        if position.men != self.men.men {
            return None;
        } else if position.passing != 0 {
            let first_rank = ahead(position.square(position.passing), position.turn, 3);
            position = position.with_square(position.passing, first_rank);
        }
        let turning = self.turnings[position.squares as usize % 4096]?;
        let others = (position.squares ^ (turning.flip * SLOTS)) >> 12 & !(u32::MAX << self.bits);
        let others = match turning.transpose {
            Some(transpose) => [others, transposed(others)][usize::from(transpose)],
            None => others.min(transposed(others)),
        };
        let kings = 2 * u64::from(turning.kings) + u64::from(position.turn / BLACK);
        Some(kings << self.bits | u64::from(others))
    }

    #[inline]
    fn state(&self, index: u64) -> Option<Position> {
        let (kings, others) = (index >> self.bits, index as u32 & !(u32::MAX << self.bits));
        let mut position = Position {
            squares: self.kings[kings as usize / 2] | others << 12,
            turn: kings as u32 % 2 * BLACK,
            ..self.men
        };
        let (waiting, mut kept_clear) = (position.turn ^ BLACK, 0);
        for slot in (2..MOST_MEN).filter(|&slot| self.men.man(slot) & 7 == PAWN) {
            let (square, colour) = (position.square(slot), position.man(slot) & BLACK);
            match rank(square, colour) {
                1 if colour == waiting && position.passing == 0 => {
                    position = position.with_square(slot, ahead(square, colour, 3));
                    position.passing = slot;
                    kept_clear = 1 << ahead(square, colour, 1) | 1 << ahead(square, colour, 2);
                }
                1 | 8 => return None,
                _ => {}
            }
        }
        let occupied = position.occupied(WHITE) | position.occupied(BLACK);
        let is_legal = occupied.count_ones() == 2 + self.bits / 6
            && occupied & kept_clear == 0
            && (position.passing == 0 || position.could_be_passing(position.passing))
            && !self.board.is_in_check(position, waiting);
        Some(position).filter(|position| is_legal && self.index(position) == Some(index))
    }

    #[inline]
    fn predecessors(&self, &position: &Position, out: &mut Moves<'_, Step<Position>>) {
        self.board.predecessors(position, out);
    }
}
