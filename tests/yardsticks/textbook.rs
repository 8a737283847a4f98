//! Textbook puzzles, each with many ways to most of its states.

use std::hash::Hash;

use perfect_play::{Game, Moves, Score, Step};

/// A puzzle as the `pathfinding` crate takes it.
pub trait Textbook: Copy {
    type State: Copy + Eq + Hash;

    fn start(self) -> Self::State;
    fn is_solved(self, state: &Self::State) -> bool;
    /// Each next state, with what the move costs.
    fn next(self, state: Self::State) -> impl Iterator<Item = (Self::State, u32)>;
}

/// The same puzzle as a game. A move is where it leads.
#[derive(Clone, Copy)]
pub struct AsGame<P>(pub P);

impl<P: Textbook> Game for AsGame<P> {
    type State = P::State;
    type Move = (P::State, u32);
    type Key = P::State;

    #[inline]
    fn moves(&self, state: &P::State, out: &mut Moves<'_, Self::Move>) {
        if !self.0.is_solved(state) {
            out.extend(self.0.next(*state));
        }
    }
    #[inline]
    fn play(&self, _: &P::State, &(next, cost): &Self::Move) -> Step<P::State> {
        Step::again(next).scoring(-Score::from(cost))
    }
    fn final_score(&self, state: &P::State) -> Score {
        self.0.is_solved(state).into()
    }
    #[inline]
    fn key(&self, state: &P::State) -> P::State {
        *state
    }
}

/// The 8-puzzle from its hardest start, with four bits for each cell. Only these tiles cost to move.
#[derive(Clone, Copy)]
pub struct Eight(pub u16);

impl Textbook for Eight {
    type State = u64;

    fn start(self) -> u64 {
        0x1_0345_2768
    }
    fn is_solved(self, &tiles: &u64) -> bool {
        tiles == 0x0_8765_4321
    }
    #[inline]
    fn next(self, tiles: u64) -> impl Iterator<Item = (u64, u32)> {
        let gap = (0..9).find(|cell| tiles >> (4 * cell) & 15 == 0).unwrap();
        let sides = [
            (gap - 3, gap > 2),
            (gap - 1, gap % 3 > 0),
            (gap + 1, gap % 3 < 2),
            (gap + 3, gap < 6),
        ];
        sides
            .into_iter()
            .filter(|side| side.1)
            .map(move |(cell, _)| {
                let tile = tiles >> (4 * cell) & 15;
                (
                    tiles ^ tile << (4 * cell) | tile << (4 * gap),
                    u32::from(self.0 >> tile & 1),
                )
            })
    }
}

/// x goes to 2x or 2x + 1 modulo n for nothing. From n - 1 there is an exit to n, which costs 1.
#[derive(Clone, Copy)]
pub struct Doubling(pub u32);

impl Textbook for Doubling {
    type State = u32;

    fn start(self) -> u32 {
        0
    }
    fn is_solved(self, &x: &u32) -> bool {
        x == self.0
    }
    #[inline]
    fn next(self, x: u32) -> impl Iterator<Item = (u32, u32)> {
        let exit = (x + 1 == self.0).then_some((self.0, 1));
        [2 * x, 2 * x + 1]
            .map(|it| (it % self.0, 0))
            .into_iter()
            .chain(exit)
    }
}

/// Lights Out on a square of this side, all lit.
#[derive(Clone, Copy)]
pub struct LightsOut<const SIDE: usize>;

impl<const SIDE: usize> LightsOut<SIDE> {
    const PRESSES: [u32; 32] = {
        let (mut presses, mut cell) = ([0; 32], 0);
        while cell < SIDE * SIDE {
            let row = ((1 << SIDE) - 1) << (cell / SIDE * SIDE);
            let beside = (7_u64 << cell >> 1) as u32 & row | 1 << cell << SIDE | 1 << cell >> SIDE;
            presses[cell] = beside & ((1 << (SIDE * SIDE)) - 1);
            cell += 1;
        }
        presses
    };
}

impl<const SIDE: usize> Textbook for LightsOut<SIDE> {
    type State = u32;

    fn start(self) -> u32 {
        (1 << (SIDE * SIDE)) - 1
    }
    fn is_solved(self, &lit: &u32) -> bool {
        lit == 0
    }
    #[inline]
    fn next(self, lit: u32) -> impl Iterator<Item = (u32, u32)> {
        (0..SIDE * SIDE).map(move |cell| (lit ^ Self::PRESSES[cell], 1))
    }
}

/// The Tower of Hanoi with four pegs and so many discs. Each peg has 16 bits, the smallest disc lowest.
#[derive(Clone, Copy)]
pub struct Hanoi(pub u32);

impl Textbook for Hanoi {
    type State = u64;

    fn start(self) -> u64 {
        (1 << self.0) - 1
    }
    fn is_solved(self, &pegs: &u64) -> bool {
        pegs == self.start() << 48
    }
    #[inline]
    fn next(self, pegs: u64) -> impl Iterator<Item = (u64, u32)> {
        let tops = [0, 16, 32, 48].map(|peg| ((pegs >> peg) as u16).trailing_zeros());
        let pairs = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].into_iter();
        pairs.filter_map(move |(one, other): (usize, usize)| {
            let disc = tops[one].min(tops[other]);
            (disc < 16).then(|| (pegs ^ (1 << (16 * one) | 1 << (16 * other)) << disc, 1))
        })
    }
}

/// Count down from this by 1 or 2.
#[derive(Clone, Copy)]
pub struct CountDown(pub u32);

impl Textbook for CountDown {
    type State = u32;

    fn start(self) -> u32 {
        self.0
    }
    fn is_solved(self, &left: &u32) -> bool {
        left == 0
    }
    #[inline]
    fn next(self, left: u32) -> impl Iterator<Item = (u32, u32)> {
        [1, 2]
            .into_iter()
            .filter_map(move |by| Some((left.checked_sub(by)?, 1)))
    }
}

/// Crossing a square of this odd side, with a pillar on every second cell and a seeded wall in some of
/// the gaps. A step costs 1 and a quarter turn 1,000. A state is a row, a column and a heading.
#[derive(Clone, Copy)]
pub struct Maze(pub i32);

impl Textbook for Maze {
    type State = (i32, i32, u8);

    fn start(self) -> Self::State {
        (1, 1, 0)
    }
    fn is_solved(self, &(row, column, _): &Self::State) -> bool {
        row == self.0 - 2 && column == self.0 - 2
    }
    #[inline]
    fn next(self, (row, column, heading): Self::State) -> impl Iterator<Item = (Self::State, u32)> {
        let (down, right) = [(0, 1), (1, 0), (0, -1), (-1, 0)][usize::from(heading)];
        let (y, x) = (row + down, column + right);
        let mixed = ((y << 16 | x) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let noise = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40;
        let is_inside = y.min(x) > 0 && y.max(x) < self.0 - 1;
        let is_near_an_end = y + x < 10 || y + x > 2 * self.0 - 12;
        let is_open = is_inside
            && (y & x & 1 == 1 || (y | x) & 1 == 1 && (noise % 100 < 70 || is_near_an_end));
        let turns = [1, 3].map(|by| ((row, column, (heading + by) % 4), 1000));
        is_open
            .then_some(((y, x, heading), 1))
            .into_iter()
            .chain(turns)
    }
}
