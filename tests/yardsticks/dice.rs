//! Games of chance whose values are published.

use perfect_play::{ChanceGame, Chances, Moves, Score, Step};

/// Pig to a goal, from `[0; 3]`: the mover's score, the other's, and the points at risk. Holding with
/// none at risk is allowed, so the players could pass for ever.
#[derive(Clone, Copy)]
pub struct Pig(pub u16);

impl ChanceGame for Pig {
    type State = [u16; 3];
    type Move = &'static str;
    type Key = [u16; 3];

    #[inline]
    fn moves(&self, &[mover, _, risked]: &[u16; 3], out: &mut Moves<'_, &'static str>) {
        if mover + risked < self.0 {
            out.extend(["hold", "roll"]);
        }
    }
    #[inline]
    fn play(
        &self,
        &[mover, other, risked]: &[u16; 3],
        &mv: &&'static str,
        out: &mut Chances<'_, [u16; 3]>,
    ) {
        if mv == "hold" {
            return out.push(1, Step::opponent([other, mover + risked, 0]));
        }
        out.push(1, Step::opponent([other, mover, 0]));
        for pips in 2..=6 {
            out.push(
                1,
                Step::again([mover, other, (risked + pips).min(self.0 - mover)]),
            );
        }
    }
    fn final_score(&self, _: &[u16; 3]) -> Score {
        1
    }
    #[inline]
    fn key(&self, state: &[u16; 3]) -> [u16; 3] {
        *state
    }
}

/// Pig against a player who holds at 20, as a solitaire that scores 1 for a win. A state is one of
/// Pig, and whether that player is to move.
#[derive(Clone, Copy)]
pub struct AgainstTwenty(pub u16);

impl ChanceGame for AgainstTwenty {
    type State = ([u16; 3], bool);
    type Move = &'static str;
    type Key = ([u16; 3], bool);

    #[inline]
    fn moves(
        &self,
        &([mover, _, risked], is_rival): &Self::State,
        out: &mut Moves<'_, &'static str>,
    ) {
        match is_rival {
            _ if mover + risked >= self.0 => {}
            true => out.push(if risked < 20 { "roll" } else { "hold" }),
            false => out.extend(["hold", "roll"]),
        }
    }
    #[inline]
    fn play(
        &self,
        &([mover, other, risked], is_rival): &Self::State,
        &mv: &&'static str,
        out: &mut Chances<'_, Self::State>,
    ) {
        let kept = if mv == "hold" { risked } else { 0 };
        out.push(1, Step::again(([other, mover + kept, 0], !is_rival)));
        for pips in (2..=6).filter(|_| mv == "roll") {
            out.push(
                1,
                Step::again((
                    [mover, other, (risked + pips).min(self.0 - mover)],
                    is_rival,
                )),
            );
        }
    }
    fn final_score(&self, &(_, is_rival): &Self::State) -> Score {
        (!is_rival).into()
    }
    #[inline]
    fn key(&self, state: &Self::State) -> Self::State {
        *state
    }
}

/// The Royal Game of Ur by Irving Finkel's rules, with so many men a side. A side has a bit for each of
/// the squares 1 to 14, and from bit 16 the men yet to enter. The roll is 0 until it is made.
#[derive(Clone, Copy)]
pub struct Ur(pub u32);

impl Ur {
    pub fn start(self) -> ([u32; 2], u8) {
        ([self.0 << 16; 2], 0)
    }

    #[inline]
    pub fn movable([mover, other]: [u32; 2], roll: u8) -> impl Iterator<Item = u8> {
        let men = mover & 0x7ffe | u32::from(mover >> 16 != 0);
        let blocked = mover & 0x7ffe | other & 1 << 8;
        let mut free = if roll == 0 {
            0
        } else {
            men & !(blocked >> roll) & 0xffff >> roll
        };
        std::iter::from_fn(move || {
            let from = (free != 0).then(|| free.trailing_zeros() as u8);
            free &= free.wrapping_sub(1);
            from
        })
    }

    /// The results of moving from a square, or of rolling.
    #[inline]
    pub fn results(
        ([mut mover, mut other], roll): ([u32; 2], u8),
        from: u8,
        mut push: impl FnMut(u32, Step<([u32; 2], u8)>),
    ) {
        if roll == 0 {
            for (roll, ways) in (0..).zip([1, 4, 6, 4, 1]) {
                match Self::movable([mover, other], roll).next() {
                    Some(_) => push(ways, Step::again(([mover, other], roll))),
                    None => push(ways, Step::opponent(([other, mover], 0))),
                }
            }
            return;
        }
        let to = from + roll;
        mover = (mover - if from == 0 { 1 << 16 } else { 1 << from }) | 1 << to & 0x7ffe;
        if (5..=12).contains(&to) && other >> to & 1 == 1 {
            other += (1 << 16) - (1 << to);
        }
        match to {
            4 | 8 | 14 => push(1, Step::again(([mover, other], 0))),
            _ => push(1, Step::opponent(([other, mover], 0))),
        }
    }
}

impl ChanceGame for Ur {
    type State = ([u32; 2], u8);
    /// The square that is left, or 15 to roll.
    type Move = u8;
    type Key = u64;

    #[inline]
    fn moves(&self, &(sides, roll): &Self::State, out: &mut Moves<'_, u8>) {
        match roll {
            0 => out.extend((sides[1] != 0).then_some(15)),
            _ => out.extend(Self::movable(sides, roll)),
        }
    }
    #[inline]
    fn play(&self, &state: &Self::State, &from: &u8, out: &mut Chances<'_, Self::State>) {
        Self::results(state, from, |weight, step| out.push(weight, step));
    }
    fn final_score(&self, _: &Self::State) -> Score {
        -1
    }
    #[inline]
    fn key(&self, &([mover, other], roll): &Self::State) -> u64 {
        u64::from(mover) << 32 | u64::from(other) << 8 | u64::from(roll)
    }
}

/// 2048 on two or three rows of up to four columns, from 0, for the most points. Four bits for each cell
/// hold its power of two. The move 4 deals one of the first two tiles, and the others slide.
#[derive(Clone, Copy)]
pub struct Tiles(pub u32, pub u32);

const ONE_DEALT: u64 = 1 << 63;

impl Tiles {
    fn slide(self, board: u64, way: u8) -> (u64, Score) {
        let (lines, length) = if way < 2 {
            (self.0, self.1)
        } else {
            (self.1, self.0)
        };
        let (mut next, mut points) = (0, 0);
        for line in 0..lines {
            let shift = |i: u32| {
                let i = if way.is_multiple_of(2) {
                    i
                } else {
                    length - 1 - i
                };
                4 * if way < 2 {
                    line * self.1 + i
                } else {
                    i * self.1 + line
                }
            };
            let (mut filled, mut last) = (0, 0);
            for tile in (0..length)
                .map(|i| board >> shift(i) & 15)
                .filter(|&tile| tile != 0)
            {
                if tile == last {
                    (next, points, last) =
                        (next + (1 << shift(filled - 1)), points + (2 << tile), 0);
                } else {
                    (next, filled, last) = (next | tile << shift(filled), filled + 1, tile);
                }
            }
        }
        (next, points)
    }
}

impl ChanceGame for Tiles {
    type State = u64;
    type Move = u8;
    type Key = u64;

    fn moves(&self, &board: &u64, out: &mut Moves<'_, u8>) {
        match board {
            0 | ONE_DEALT.. => out.push(4),
            _ => out.extend((0..4).filter(|&way| self.slide(board, way).0 != board)),
        }
    }
    fn play(&self, &board: &u64, &way: &u8, out: &mut Chances<'_, u64>) {
        let (next, points) = if way == 4 {
            (board ^ ONE_DEALT, 0)
        } else {
            self.slide(board, way)
        };
        for cell in (0..self.0 * self.1).filter(|cell| next >> (4 * cell) & 15 == 0) {
            out.push(9, Step::again(next | 1 << (4 * cell)).scoring(points));
            out.push(1, Step::again(next | 2 << (4 * cell)).scoring(points));
        }
    }
    fn final_score(&self, _: &u64) -> Score {
        0
    }
    #[inline]
    fn key(&self, &board: &u64) -> u64 {
        let swap = |x: u64, mask: u64, by: u32| {
            let differ = (x ^ x >> by) & mask;
            x ^ differ ^ differ << by
        };
        let (row, firsts) = (4 * self.1, 15 | 15 << (4 * self.1) | 15 << (8 * self.1));
        let upturned = |x| swap(x, (1 << row) - 1, row * (self.0 - 1));
        let mirrored = |x| {
            swap(
                swap(x, firsts, row - 4),
                if self.1 == 4 { firsts << 4 } else { 0 },
                4,
            )
        };
        let least = |x: u64| {
            x.min(upturned(x))
                .min(mirrored(x))
                .min(mirrored(upturned(x)))
        };
        match (self.0, self.1) {
            (3, 3) => least(board).min(least(swap(swap(board, 0xf000f0, 8), 0xf00, 16))),
            _ => least(board),
        }
    }
}

/// The chain of Haddad and Monmege, from 0. With odds of 7 to 3 it sets out up or down, and each further
/// step has an even chance of falling back to 0. So many steps up score 1, and so many down 0.
#[derive(Clone, Copy)]
pub struct Slippery(pub i32);

impl ChanceGame for Slippery {
    type State = i32;
    type Move = u8;
    type Key = i32;

    fn moves(&self, at: &i32, out: &mut Moves<'_, u8>) {
        out.extend((at.abs() < self.0).then_some(0));
    }
    fn play(&self, &at: &i32, _: &u8, out: &mut Chances<'_, i32>) {
        let results = if at == 0 {
            [(7, 1), (3, -1)]
        } else {
            [(1, at + at.signum()), (1, 0)]
        };
        results
            .into_iter()
            .for_each(|(weight, next)| out.push(weight, Step::again(next)));
    }
    fn final_score(&self, &at: &i32) -> Score {
        (at > 0).into()
    }
    fn key(&self, at: &i32) -> i32 {
        *at
    }
}
