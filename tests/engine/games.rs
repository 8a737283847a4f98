//! Small games to test with.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use perfect_play::{Bounds, Game, Moves, Score, Step};

/// Solvers of these are compiled once for all the games with the same types.
pub type Object<'a, S, M> = &'a (dyn Game<State = S, Move = M, Key = S> + Sync);

/// A game given by its graph. A state is an index, and a move the index of one of its steps.
#[derive(Clone, Debug)]
pub struct Graph(pub Vec<Node>);

#[derive(Clone, Debug)]
pub struct Node {
    pub steps: Vec<Step<usize>>,
    pub final_score: Score,
    pub bounds: Bounds,
    pub candidates: Vec<usize>,
    pub estimate: Score,
    /// The state whose key this one has, if not its own.
    pub alias: Option<usize>,
}

pub fn node(steps: impl IntoIterator<Item = Step<usize>>) -> Node {
    let steps = steps.into_iter().collect();
    Node {
        steps,
        final_score: 0,
        bounds: Bounds::ANY,
        candidates: Vec::new(),
        estimate: 0,
        alias: None,
    }
}

/// A state from which the turn passes to any of these.
pub fn choice<const N: usize>(next: [usize; N]) -> Node {
    node(next.map(Step::opponent))
}

pub fn end(final_score: Score) -> Node {
    Node {
        final_score,
        ..node([])
    }
}

impl Graph {
    /// The game that these rules give from `start`, which is state 0, with each state by its number.
    pub fn unfolded<S: Clone + Eq + Hash, K: Eq + Hash>(
        start: S,
        steps: impl Fn(&S) -> Vec<Step<S>>,
        final_score: impl Fn(&S) -> Score,
        key: impl Fn(&S) -> K,
    ) -> Self {
        let (mut states, mut nodes) = (vec![start.clone()], Vec::new());
        let (mut numbers, mut keys) = (HashMap::from([(start, 0)]), HashMap::new());
        while let Some(state) = states.get(nodes.len()).cloned() {
            let numbered = steps(&state).into_iter().map(|step| {
                let number = *numbers.entry(step.state().clone()).or_insert(states.len());
                states.extend((number == states.len()).then(|| step.state().clone()));
                let turn = if step.is_again() {
                    Step::again
                } else {
                    Step::opponent
                };
                turn(number).scoring(step.gain())
            });
            nodes.push(Node {
                final_score: final_score(&state),
                alias: Some(*keys.entry(key(&state)).or_insert(nodes.len())),
                ..node(numbered)
            });
        }
        Self(nodes)
    }

    /// The same game, with each state as its own key.
    pub fn unmerged(&self) -> Self {
        Self(Vec::from_iter(self.0.iter().map(|node| Node {
            alias: None,
            ..node.clone()
        })))
    }

    /// The value of each move by plain minimax, wide enough never to overflow.
    pub fn move_values(&self, state: usize) -> Vec<i128> {
        self.worths(state, &mut vec![None; self.0.len()])
    }

    pub fn value(&self, state: usize) -> i128 {
        self.memoised(state, &mut vec![None; self.0.len()])
    }

    pub fn worths(&self, state: usize, memo: &mut [Option<i128>]) -> Vec<i128> {
        let worth = |step: &Step<usize>| {
            let next = self.memoised(*step.state(), memo);
            i128::from(step.gain()) + if step.is_again() { next } else { -next }
        };
        self.0[state].steps.iter().map(worth).collect()
    }

    pub fn memoised(&self, state: usize, memo: &mut [Option<i128>]) -> i128 {
        if let Some(value) = memo[state] {
            return value;
        }
        let best = self.worths(state, memo).into_iter().max();
        *memo[state].insert(best.unwrap_or(self.0[state].final_score.into()))
    }
}

impl Game for Graph {
    type State = usize;
    type Move = usize;
    type Key = usize;

    fn moves(&self, state: &usize, out: &mut Moves<'_, usize>) {
        out.extend(0..self.0[*state].steps.len());
    }
    fn play(&self, state: &usize, mv: &usize) -> Step<usize> {
        self.0[*state].steps[*mv]
    }
    fn final_score(&self, state: &usize) -> Score {
        self.0[*state].final_score
    }
    fn key(&self, state: &usize) -> usize {
        self.0[*state].alias.unwrap_or(*state)
    }
    fn bounds(&self, state: &usize) -> Bounds {
        self.0[*state].bounds
    }
    fn candidates(&self, state: &usize, out: &mut Moves<'_, usize>) {
        out.extend(self.0[*state].candidates.iter().copied());
    }
    fn estimate(&self, state: &usize) -> Score {
        self.0[*state].estimate
    }
}

/// Heaps that all hash alike.
#[derive(Clone, PartialEq, Eq)]
pub struct Colliding(Vec<u32>);

impl Hash for Colliding {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// Nim with the worst possible hash. A move is the heaps that it leaves.
pub struct Nim {
    pub final_score: Score,
}

pub const NIM: Nim = Nim { final_score: -1 };

impl Game for Nim {
    type State = Vec<u32>;
    type Move = Vec<u32>;
    type Key = Colliding;

    fn moves(&self, heaps: &Vec<u32>, out: &mut Moves<'_, Vec<u32>>) {
        for (index, &heap) in heaps.iter().enumerate() {
            out.extend(
                (0..heap).map(|left| [&heaps[..index], &[left], &heaps[index + 1..]].concat()),
            );
        }
    }
    fn play(&self, _: &Vec<u32>, after: &Vec<u32>) -> Step<Vec<u32>> {
        Step::opponent(after.clone())
    }
    fn final_score(&self, _: &Vec<u32>) -> Score {
        self.final_score
    }
    fn key(&self, heaps: &Vec<u32>) -> Colliding {
        Colliding(heaps.clone())
    }
}

/// Take one of these amounts from a heap; whoever cannot, loses. A negative amount never ends.
#[derive(Clone, Copy)]
pub struct Take(pub &'static [i64]);

impl Game for Take {
    type State = i64;
    type Move = i64;
    type Key = i64;

    fn moves(&self, heap: &i64, out: &mut Moves<'_, i64>) {
        out.extend(self.0.iter().copied().filter(|amount| amount <= heap));
    }
    fn play(&self, heap: &i64, amount: &i64) -> Step<i64> {
        Step::opponent(heap - amount)
    }
    fn final_score(&self, _: &i64) -> Score {
        -1
    }
    fn key(&self, heap: &i64) -> i64 {
        *heap
    }
}

/// Take from one up to `most(heap)`, or the whole heap if that is less; whoever cannot, loses.
#[derive(Clone, Copy)]
pub struct TakeUpTo {
    pub most: fn(u64) -> u64,
    pub bounds: fn(u64) -> Bounds,
}

impl TakeUpTo {
    pub fn new(most: fn(u64) -> u64) -> Self {
        let bounds = |_| Bounds::ANY;
        Self { most, bounds }
    }
}

impl Game for TakeUpTo {
    type State = u64;
    type Move = u64;
    type Key = u64;

    fn moves(&self, &heap: &u64, out: &mut Moves<'_, u64>) {
        out.extend(1..=(self.most)(heap).min(heap));
    }
    fn play(&self, heap: &u64, amount: &u64) -> Step<u64> {
        Step::opponent(heap - amount)
    }
    fn final_score(&self, _: &u64) -> Score {
        -1
    }
    fn key(&self, heap: &u64) -> u64 {
        *heap
    }
    fn bounds(&self, &heap: &u64) -> Bounds {
        (self.bounds)(heap)
    }
}

/// The state is the cells of the player to move, then those of the other.
#[derive(Clone, Copy)]
pub struct TicTacToe;

pub fn has_line(cells: u16) -> bool {
    [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124]
        .iter()
        .any(|line| line & !cells == 0)
}

impl Game for TicTacToe {
    type State = [u16; 2];
    type Move = u16;
    type Key = [u16; 2];

    fn moves(&self, &[mover, other]: &[u16; 2], out: &mut Moves<'_, u16>) {
        if !has_line(other) {
            out.extend((0..9).filter(|cell| (mover | other) >> cell & 1 == 0));
        }
    }
    fn play(&self, &[mover, other]: &[u16; 2], cell: &u16) -> Step<[u16; 2]> {
        Step::opponent([other, mover | 1 << cell])
    }
    fn final_score(&self, &[_, other]: &[u16; 2]) -> Score {
        -Score::from(has_line(other))
    }
    fn key(&self, state: &[u16; 2]) -> [u16; 2] {
        *state
    }
}
