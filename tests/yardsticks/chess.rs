//! Chess with up to five men, and no castling. Squares run from a1 = 0 to h8 = 63.

use std::fmt;

use perfect_play::{Moves, Step};

pub const MOST_MEN: u32 = 5;

/// The kinds of men, from the strongest. A kind is its place here, from 1.
pub const LETTERS: &str = "KQRBNP";
pub const KING: u32 = 1;
pub const QUEEN: u32 = 2;
pub const KNIGHT: u32 = 5;
pub const PAWN: u32 = 6;

/// A man is his kind plus his colour, or 0 for none.
pub const WHITE: u32 = 0;
pub const BLACK: u32 = 8;

/// Each man has a *slot*. The white king has the first, and the black king the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Four bits for each slot's man, and six for his square.
    pub men: u32,
    pub squares: u32,
    pub turn: u32,
    /// The slot of a pawn that has just made a double step beside an enemy pawn, or 0.
    pub passing: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    slot: u32,
    to: u32,
    /// The slot of the man who is taken, and the kind that a pawn becomes. Either may be 0.
    taken: u32,
    promotion: u32,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {} as {}", self.slot, self.to, self.promotion)
    }
}

#[inline]
fn each(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        square
    })
}

/// The square so many ranks ahead, for this colour.
#[inline]
pub fn ahead(square: u32, colour: u32, ranks: i32) -> u32 {
    square.wrapping_add_signed(if colour == WHITE {
        8 * ranks
    } else {
        -8 * ranks
    })
}

/// The rank of a square as this colour counts it, from 1.
#[inline]
pub fn rank(square: u32, colour: u32) -> u32 {
    1 + if colour == WHITE {
        square / 8
    } else {
        7 - square / 8
    }
}

impl Position {
    #[inline]
    pub fn man(self, slot: u32) -> u32 {
        self.men >> (4 * slot) & 15
    }

    #[inline]
    pub fn square(self, slot: u32) -> u32 {
        self.squares >> (6 * slot) & 63
    }

    #[inline]
    pub fn with_man(mut self, slot: u32, man: u32) -> Self {
        self.men ^= (self.man(slot) ^ man) << (4 * slot);
        self
    }

    #[inline]
    pub fn with_square(mut self, slot: u32, square: u32) -> Self {
        self.squares ^= (self.square(slot) ^ square) << (6 * slot);
        self
    }

    /// The slots of the men of this colour.
    #[inline]
    pub fn slots(self, colour: u32) -> impl Iterator<Item = u32> {
        let present = (self.men | self.men >> 1 | self.men >> 2) & 0x11111;
        let black = self.men >> 3;
        let own = present & if colour == WHITE { !black } else { black };
        each(own.into()).map(|bit| bit / 4)
    }

    #[inline]
    pub fn occupied(self, colour: u32) -> u64 {
        (self.slots(colour)).fold(0, |set, slot| set | 1 << self.square(slot))
    }

    /// Whether the man in this slot is a pawn on its fourth rank, beside an enemy pawn.
    #[inline]
    pub fn could_be_passing(self, slot: u32) -> bool {
        let (man, square) = (self.man(slot), self.square(slot));
        let is_beside = |other| {
            let theirs = self.square(other);
            self.man(other) == man ^ BLACK
                && theirs / 8 == square / 8
                && theirs.abs_diff(square) == 1
        };
        man & 7 == PAWN && rank(square, man & BLACK) == 4 && (2..MOST_MEN).any(is_beside)
    }

    #[inline(always)]
    pub fn play(self, mv: Move) -> Self {
        let mut next = self.with_square(mv.slot, mv.to);
        next.turn ^= BLACK;
        next.passing = 0;
        if mv.taken != 0 {
            next = next.with_man(mv.taken, 0).with_square(mv.taken, 0);
        }
        if mv.promotion != 0 {
            next = next.with_man(mv.slot, mv.promotion | self.turn);
        } else if self.man(mv.slot) & 7 == PAWN
            && mv.to.abs_diff(self.square(mv.slot)) == 16
            && next.could_be_passing(mv.slot)
        {
            next.passing = mv.slot;
        }
        next
    }
}

/// What the men attack.
pub struct Board {
    /// For each man and square, on an empty board.
    reach: [[u64; 64]; 16],
    /// For two squares in a line: those past the second, seen from the first.
    behind: [[u64; 64]; 64],
}

impl Board {
    pub fn new() -> Self {
        let offset =
            |from: usize, to: usize| [to as i8 % 8 - from as i8 % 8, to as i8 / 8 - from as i8 / 8];
        let reaches = |man: u32, [files, ranks]: [i8; 2]| {
            let [near, far] = [files.abs().min(ranks.abs()), files.abs().max(ranks.abs())];
            match LETTERS.chars().nth((man as usize & 7).wrapping_sub(1)) {
                Some('K') => far == 1,
                Some('Q') => far > 0 && (near == 0 || near == far),
                Some('R') => far > 0 && near == 0,
                Some('B') => far > 0 && near == far,
                Some('N') => [near, far] == [1, 2],
                Some('P') => files.abs() == 1 && ranks == if man & BLACK == WHITE { 1 } else { -1 },
                _ => false,
            }
        };
        let set =
            |has: &dyn Fn(usize) -> bool| (0..64).filter(|&it| has(it)).map(|it| 1_u64 << it).sum();
        let is_behind = |from, near, far| {
            let steps = [offset(from, near), offset(near, far)];
            steps.iter().all(|&step| reaches(QUEEN, step))
                && steps[0].map(i8::signum) == steps[1].map(i8::signum)
        };
        Self {
            reach: std::array::from_fn(|man| {
                std::array::from_fn(|from| set(&|to| reaches(man as u32, offset(from, to))))
            }),
            behind: std::array::from_fn(|from| {
                std::array::from_fn(|near| set(&|far| is_behind(from, near, far)))
            }),
        }
    }

    #[inline]
    fn behind(&self, from: u32, near: u32) -> u64 {
        self.behind[from as usize % 64][near as usize % 64]
    }

    #[inline]
    fn attacks(&self, position: Position, slot: u32, occupied: u64) -> u64 {
        let from = position.square(slot);
        let reach = self.reach[position.man(slot) as usize][from as usize];
        each(reach & occupied).fold(reach, |set, near| set & !self.behind(from, near))
    }

    /// All that the men of this colour attack.
    #[inline]
    fn threats(&self, position: Position, colour: u32, occupied: u64) -> u64 {
        (position.slots(colour)).fold(0, |set, slot| set | self.attacks(position, slot, occupied))
    }

    #[inline]
    pub fn is_in_check(&self, position: Position, colour: u32) -> bool {
        let occupied = position.occupied(WHITE) | position.occupied(BLACK);
        self.threats(position, colour ^ BLACK, occupied) >> position.square(colour / BLACK) & 1 == 1
    }

    /// The squares on which a man leaves his king out of check, given those that the other men occupy.
    #[inline]
    fn shielding(&self, position: Position, others: u64) -> u64 {
        let king = position.square(position.turn / BLACK);
        let mut allowed = u64::MAX;
        for enemy in position.slots(position.turn ^ BLACK).skip(1) {
            if self.attacks(position, enemy, others) >> king & 1 == 1 {
                let from = position.square(enemy);
                let near = self.reach[QUEEN as usize][from as usize];
                let between = each(near).filter(|&it| self.behind(from, it) >> king & 1 == 1);
                allowed &= between.fold(1 << from, |set, square| set | 1 << square);
            }
        }
        allowed
    }

    #[inline]
    pub fn moves(&self, position: Position, out: &mut Moves<'_, Move>) {
        let (turn, enemy) = (position.turn, position.turn ^ BLACK);
        let theirs = position.occupied(enemy);
        let occupied = position.occupied(turn) | theirs;
        for slot in position.slots(turn) {
            let (kind, from) = (position.man(slot) & 7, position.square(slot));
            let others = occupied ^ 1 << from;
            let safe = match kind {
                KING => !self.threats(position, enemy, others),
                _ => self.shielding(position, others),
            };
            let attacks = self.attacks(position, slot, occupied);
            let step = |to| Move {
                slot,
                to,
                taken: 0,
                promotion: 0,
            };
            let takes = (position.slots(enemy).skip(1))
                .filter(|&taken| (attacks & safe) >> position.square(taken) & 1 == 1)
                .map(|taken| Move {
                    taken,
                    ..step(position.square(taken))
                });
            if kind != PAWN {
                takes.for_each(|mv| out.push(mv));
                each(attacks & safe & !occupied).for_each(|to| out.push(step(to)));
                continue;
            }
            let steps = (1..=if rank(from, turn) == 2 { 2 } else { 1 })
                .map(|ranks| ahead(from, turn, ranks))
                .take_while(|to| occupied >> to & 1 == 0)
                .filter(|to| safe >> to & 1 == 1);
            for mv in takes.chain(steps.map(step)) {
                match rank(mv.to, turn) {
                    8 => out.extend((QUEEN..=KNIGHT).map(|promotion| Move { promotion, ..mv })),
                    _ => out.push(mv),
                }
            }
            if position.passing != 0 {
                let to = ahead(position.square(position.passing), turn, 1);
                let mv = Move {
                    taken: position.passing,
                    ..step(to)
                };
                if attacks >> to & 1 == 1 && !self.is_in_check(position.play(mv), turn) {
                    out.push(mv);
                }
            }
        }
    }

    /// The positions with the same men that have a move to this one, and some that are not legal.
    #[inline]
    pub fn predecessors(&self, position: Position, out: &mut Moves<'_, Step<Position>>) {
        let turn = position.turn ^ BLACK;
        let occupied = position.occupied(WHITE) | position.occupied(BLACK);
        let before = Position {
            turn,
            passing: 0,
            ..position
        };
        let may_be_passing = |slot| {
            position.man(slot) & 7 == PAWN && rank(position.square(slot), position.turn) == 4
        };
        let has_passers = position.slots(position.turn).any(may_be_passing);
        for slot in position
            .slots(turn)
            .filter(|&slot| [0, slot].contains(&position.passing))
        {
            let origins = match position.man(slot) & 7 {
                PAWN => pawn_origins(position, slot, occupied),
                _ => self.attacks(position, slot, occupied) & !occupied,
            };
            for earlier in each(origins).map(|from| before.with_square(slot, from)) {
                out.push(Step::opponent(earlier));
                if has_passers {
                    let passers = earlier
                        .slots(position.turn)
                        .filter(|&it| earlier.could_be_passing(it));
                    out.extend(
                        passers.map(|passing| Step::opponent(Position { passing, ..earlier })),
                    );
                }
            }
        }
    }
}

fn pawn_origins(position: Position, slot: u32, occupied: u64) -> u64 {
    let (square, colour) = (position.square(slot), position.man(slot) & BLACK);
    let is_passing = position.passing == slot;
    let single = 1 << ahead(square, colour, -1) & !occupied;
    let mut origins = if rank(square, colour) > 2 && !is_passing {
        single
    } else {
        0
    };
    if single != 0 && rank(square, colour) == 4 && position.could_be_passing(slot) == is_passing {
        origins |= 1 << ahead(square, colour, -2) & !occupied;
    }
    origins
}
