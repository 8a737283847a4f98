//! Indexed games on numbers, given by functions or drawn at random.

use std::sync::Arc;

use perfect_play::{Bounds, Game, Indexed, Moves, Score, Step, Verdict};

type Rule<T> = Arc<dyn Fn(u64) -> T + Send + Sync>;

/// By default a state is its own index, and whoever cannot move loses.
#[derive(Clone)]
pub struct Graph {
    pub count: u64,
    pub steps: Rule<Vec<Step<u64>>>,
    pub final_score: Rule<Score>,
    pub index: Rule<Option<u64>>,
    pub state: Rule<Option<u64>>,
    pub predecessors: Rule<Vec<Step<u64>>>,
    pub known_verdict: Rule<Option<Verdict>>,
    pub bounds: Rule<Bounds>,
}

impl Graph {
    pub fn new(count: u64, steps: impl Fn(u64) -> Vec<Step<u64>> + Send + Sync + 'static) -> Self {
        Self {
            count,
            steps: Arc::new(steps),
            final_score: Arc::new(|_| -1),
            index: Arc::new(move |state| (state < count).then_some(state)),
            state: Arc::new(Some),
            predecessors: Arc::new(|_| Vec::new()),
            known_verdict: Arc::new(|_| None),
            bounds: Arc::new(|_| Bounds::ANY),
        }
    }

    /// Take from one to `most` counters.
    pub fn take(most: u64, count: u64) -> Self {
        Self::new(count, move |heap| {
            (heap.saturating_sub(most)..heap)
                .map(Step::opponent)
                .collect()
        })
    }

    /// Every tenth index is unused, and some moves end the game outside the table. If the game
    /// `loops`, a move may lead anywhere within `reach`. If not, it scores up to `reach`.
    pub fn random(seed: u64, count: u64, reach: u64, loops: bool) -> Self {
        let noise = move |a: u64, b: u64| {
            let mix = |x: u64| (x ^ x >> 29).wrapping_mul(0xd134_2543_de82_ef95);
            mix(mix(mix(seed ^ a) ^ b)) >> 8
        };
        let is_used = move |state: u64| state < count && state % 10 != 9;
        let step = move |from: u64, mv: u64| {
            let draw = |what: u64| noise(from, 8 * mv + what);
            let mut to = (from + count + draw(1) % (2 * reach + 1) % count - reach % count) % count;
            // Every move lowers this, in an order that has nothing to do with the index.
            let lowers = noise(to, 0) < noise(from, 0);
            if !is_used(to) || !loops && !lowers {
                to += count;
            }
            let turn = if draw(2) % 5 == 0 {
                Step::again
            } else {
                Step::opponent
            };
            turn(to).scoring(if loops { 0 } else { (draw(3) % reach) as Score })
        };
        let steps = move |from| {
            let moves = if is_used(from) {
                noise(from, 7) % (3 + seed % 6)
            } else {
                0
            };
            (0..moves).map(|mv| step(from, mv)).collect()
        };
        Self {
            final_score: Arc::new(move |state| [-1, -1, 0, 2, 1][noise(state, 6) as usize % 5]),
            state: Arc::new(move |index| is_used(index).then_some(index)),
            ..Self::new(count, steps)
        }
    }

    /// The same game, with the predecessors of each state that has an index.
    pub fn hooked(&self) -> Self {
        let mut earlier = vec![Vec::new(); self.count as usize];
        for from in self.states() {
            for step in (self.steps)(from) {
                let turn = if step.is_again() {
                    Step::again
                } else {
                    Step::opponent
                };
                if let Some(to) = self.index(step.state()) {
                    earlier[to as usize].push(turn(from));
                }
            }
        }
        let index = self.index.clone();
        Self {
            predecessors: Arc::new(move |state| earlier[index(state).unwrap() as usize].clone()),
            ..self.clone()
        }
    }

    pub fn states(&self) -> impl Iterator<Item = u64> {
        (0..self.count).filter_map(|index| self.state(index))
    }
}

impl Game for Graph {
    type State = u64;
    type Move = Step<u64>;
    type Key = u64;

    fn moves(&self, &state: &u64, out: &mut Moves<'_, Step<u64>>) {
        out.extend((self.steps)(state));
    }

    fn play(&self, _: &u64, step: &Step<u64>) -> Step<u64> {
        *step
    }

    fn final_score(&self, &state: &u64) -> Score {
        (self.final_score)(state)
    }

    fn key(&self, state: &u64) -> u64 {
        *state
    }

    fn known_verdict(&self, &state: &u64) -> Option<Verdict> {
        (self.known_verdict)(state)
    }

    fn bounds(&self, &state: &u64) -> Bounds {
        (self.bounds)(state)
    }
}

impl Indexed for Graph {
    fn count(&self) -> u64 {
        self.count
    }

    fn index(&self, &state: &u64) -> Option<u64> {
        (self.index)(state)
    }

    fn state(&self, index: u64) -> Option<u64> {
        (self.state)(index)
    }

    fn predecessors(&self, &state: &u64, out: &mut Moves<'_, Step<u64>>) {
        out.extend((self.predecessors)(state));
    }
}
