//! Teeko: place four men each on five by five, then step them. Four in a line or a small square win.
//! The mover's men come first, and a move is the cells that change.

use perfect_play::{Combinations, Game, Indexed, Moves, Score, Step};

pub type Men = [u32; 2];

pub const START: Men = [0, 0];

const BOARD: u32 = (1 << 25) - 1;

#[inline]
fn cells(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        cell
    })
}

#[inline]
fn has_four(x: u32) -> bool {
    let line = |by: u32, starts: u32| x & x >> by & x >> (2 * by) & x >> (3 * by) & starts != 0;
    let square = x & x >> 1 & x >> 5 & x >> 6 & 0x7bdef != 0;
    line(1, 0x318c63) || line(5, 0x3ff) || line(6, 0x63) || line(4, 0x318) || square
}

/// With `HOOKED`, it lists its predecessors.
pub struct Teeko<const HOOKED: bool> {
    near: [u32; 25],
    /// For each of the eight turnings, the image of each half of a set.
    turnings: Vec<[[u32; 8192]; 2]>,
    sets: Combinations,
    /// For each set of men: its class under turning, and the turnings that take it to `least`.
    classes: Vec<(u32, u8)>,
    least: Vec<u32>,
}

impl<const HOOKED: bool> Teeko<HOOKED> {
    pub fn new() -> Self {
        let touch = |a: usize, b: usize| {
            a != b && (a / 5).abs_diff(b / 5) < 2 && (a % 5).abs_diff(b % 5) < 2
        };
        let turn = |how: usize, cell: u32| {
            let (row, column) = (
                [cell / 5, 4 - cell / 5][how & 1],
                [cell % 5, 4 - cell % 5][how >> 1 & 1],
            );
            [row * 5 + column, column * 5 + row][how >> 2]
        };
        let image = |how, set: usize| {
            cells(set as u32 & BOARD)
                .map(|cell| 1 << turn(how, cell))
                .sum()
        };
        let halves =
            |how| [0, 13].map(|shift| std::array::from_fn(|half| image(how, half << shift)));
        let mut game = Self {
            near: std::array::from_fn(|a| (0..25).filter(|&b| touch(a, b)).map(|b| 1 << b).sum()),
            turnings: (0..8).map(halves).collect(),
            sets: Combinations::new(25, 0..=4).unwrap(),
            classes: Vec::new(),
            least: Vec::new(),
        };
        for rank in 0..game.sets.count() {
            let set = game.sets.unrank(rank).unwrap() as u32;
            let least = (0..8).map(|how| game.turned(how, set)).min().unwrap();
            game.least.extend((least == set).then_some(set));
            let hows = (0..8).filter(|&how| game.turned(how, set) == least);
            let hows = hows.map(|how| 1_u8 << how).sum();
            let class = game.least.iter().rposition(|&it| it == least).unwrap();
            game.classes.push((class as u32, hows));
        }
        game
    }

    #[inline]
    fn turned(&self, how: u32, set: u32) -> u32 {
        let [low, high] = &self.turnings[how as usize];
        low[set as usize & 8191] | high[set as usize >> 13]
    }

    #[inline]
    fn steps(&self, [mover, other]: Men) -> impl Iterator<Item = u32> {
        let (free, is_placing) = (!(mover | other) & BOARD, mover.count_ones() < 4);
        let slides = cells(if is_placing { 0 } else { mover }).flat_map(move |from| {
            cells(self.near[from as usize] & free).map(move |to| 1 << to | 1 << from)
        });
        cells(if is_placing { free } else { 0 })
            .map(|to| 1 << to)
            .chain(slides)
    }

    /// The states that have a move to this one, and some finished ones that would have.
    #[inline]
    fn before(&self, &[mover, other]: &Men, mut visit: impl FnMut(Men)) {
        for last in cells(other) {
            visit([other ^ 1 << last, mover]);
            let free = if mover.count_ones() == 4 {
                !(mover | other)
            } else {
                0
            };
            cells(self.near[last as usize] & free)
                .for_each(|from| visit([other ^ 1 << last ^ 1 << from, mover]));
        }
    }

    /// A backward pass for this game alone. By index, 0 is a draw, 255 unused, and n + 1 decided in n.
    pub fn by_hand(&self) -> Vec<u8> {
        let at = |men: &Men| self.index(men).unwrap() as usize;
        let is_over = |men: Men| has_four(men[1]) || self.steps(men).next().is_none();
        let first = |index| self.state(index).map_or(255, |men| is_over(men).into());
        let mut table: Vec<u8> = (0..self.count()).map(first).collect();
        let mut front =
            Vec::from_iter((0..table.len() as u32).filter(|&it| table[it as usize] == 1));
        let mut length = 0;
        while !front.is_empty() {
            for index in std::mem::take(&mut front) {
                self.before(&self.state(index.into()).unwrap(), |men| {
                    let (earlier, is_win) =
                        (at(&men), |entry: u8| entry != 0 && entry.is_multiple_of(2));
                    let loses = |mv| is_win(table[at(&[men[1], men[0] ^ mv])]);
                    if table[earlier] == 0 && (length % 2 == 0 || self.steps(men).all(loses)) {
                        table[earlier] = length + 2;
                        front.push(earlier as u32);
                    }
                });
            }
            length += 1;
        }
        table
    }
}

impl<const HOOKED: bool> Game for Teeko<HOOKED> {
    type State = Men;
    type Move = u32;
    type Key = (u32, u32);

    #[inline]
    fn moves(&self, men: &Men, out: &mut Moves<'_, u32>) {
        if !has_four(men[1]) {
            self.steps(*men).for_each(|mv| out.push(mv));
        }
    }

    #[inline]
    fn play(&self, &[mover, other]: &Men, mv: &u32) -> Step<Men> {
        Step::opponent([other, mover ^ mv])
    }

    fn final_score(&self, _: &Men) -> Score {
        -1
    }

    #[inline]
    fn key(&self, &[mover, other]: &Men) -> (u32, u32) {
        let (class, hows) = self.classes[self.sets.rank(mover.into()).unwrap() as usize];
        (
            class,
            cells(hows.into())
                .map(|how| self.turned(how, other))
                .min()
                .unwrap(),
        )
    }
}

impl<const HOOKED: bool> Indexed for Teeko<HOOKED> {
    fn count(&self) -> u64 {
        self.least.len() as u64 * self.sets.count()
    }

    #[inline]
    fn index(&self, men: &Men) -> Option<u64> {
        let (class, other) = self.key(men);
        Some(u64::from(class) * self.sets.count() + self.sets.rank(other.into())?)
    }

    #[inline]
    fn state(&self, index: u64) -> Option<Men> {
        let mover = self.least[(index / self.sets.count()) as usize];
        let other = self.sets.unrank(index % self.sets.count())? as u32;
        let is_in_turn = other.count_ones().wrapping_sub(mover.count_ones()) < 2;
        let is_legal = mover & other == 0 && is_in_turn && !has_four(mover);
        (is_legal && self.key(&[mover, other]).1 == other).then_some([mover, other])
    }

    #[inline]
    fn predecessors(&self, men: &Men, out: &mut Moves<'_, Step<Men>>) {
        if HOOKED {
            self.before(men, |earlier| out.push(Step::opponent(earlier)));
        }
    }
}
