//! Random games, and what plain minimax says of them.

use std::hash::Hash;
use std::ops::Range;

use perfect_play::{Bounds, Game, ParallelSolver, Score, Solver, Step};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::games::{Graph, Node, node};

#[derive(Clone)]
pub struct Shape {
    states: Range<usize>,
    moves: Range<usize>,
    /// Of every eight states, how many have bounds. Twice as many may have candidates.
    hooked_in_eight: u8,
    /// Where a move goes, if anywhere, given its state and the number of states.
    next: fn(usize, usize, Index) -> Option<usize>,
}

pub const SMALL: Shape = Shape {
    states: 1..16,
    moves: 0..4,
    hooked_in_eight: 4,
    next: |state, states, index| Some(state + 1 + index.index(4)).filter(|&next| next < states),
};

pub const LOOPY: Shape = Shape {
    next: |_, states, index| Some(index.index(states)),
    ..SMALL
};

/// Has long wins as well as draws, and is enough to start threads.
pub const LARGE_LOOPY: Shape = Shape {
    states: 200..400,
    moves: 0..9,
    next: |state, states, index| Some((state + states - 12 + index.index(40)) % states),
    ..SMALL
};

/// Takes thousands of nodes, which is enough to start threads.
pub const LARGE: Shape = Shape {
    states: 900..1000,
    moves: 3..7,
    hooked_in_eight: 1,
    next: |state, states, index| Some(state + 50 + index.index(130)).filter(|&next| next < states),
};

pub fn graph(
    shape: Shape,
    gain: impl Strategy<Value = Score>,
    final_score: impl Strategy<Value = Score>,
) -> impl Strategy<Value = Graph> {
    let steps = vec((any::<Index>(), any::<bool>(), gain), shape.moves);
    vec((steps, final_score), shape.states).prop_map(move |nodes| {
        let states = nodes.len();
        let build = |(state, (steps, final_score)): (usize, (Vec<_>, _))| {
            let steps = steps.into_iter().filter_map(|(index, again, gain)| {
                let step = if again { Step::again } else { Step::opponent };
                Some(step((shape.next)(state, states, index)?).scoring(gain))
            });
            Node {
                final_score,
                ..node(steps)
            }
        };
        Graph(nodes.into_iter().enumerate().map(build).collect())
    })
}

/// A game with no cycle, in which some states have true bounds and some have sound candidates.
/// Its estimates are nonsense.
pub fn game_with_hooks(shape: Shape) -> impl Strategy<Value = Graph> {
    let hooks = (
        [0..8u8, 0..8],
        0..4i64,
        0..4i64,
        0..8u8,
        prop_oneof![-99..99i64, extreme_score()],
    );
    let hooks = vec(hooks, shape.states.end);
    let hooked_in_eight = shape.hooked_in_eight;
    (graph(shape, -9..10i64, -9..10i64), hooks).prop_map(move |(mut game, hooks)| {
        let mut memo = vec![None; game.0.len()];
        for (state, ([bounded, pruned], below, above, subset, estimate)) in
            (0..game.0.len()).zip(hooks)
        {
            let (value, worth) = (
                game.memoised(state, &mut memo),
                game.worths(state, &mut memo),
            );
            let node = &mut game.0[state];
            node.estimate = estimate;
            if bounded < hooked_in_eight {
                node.bounds = Bounds::between(value as Score - below, value as Score + above);
            }
            node.candidates = (0..worth.len())
                .rev()
                .filter(|mv| subset >> mv & 1 == 1)
                .collect();
            if pruned >= 2 * hooked_in_eight || node.candidates.iter().all(|&mv| worth[mv] < value)
            {
                node.candidates.clear();
            }
        }
        game
    })
}

/// The first move in search order that is worth at least `value`.
fn first_worth(game: &Graph, state: usize, value: i128) -> Option<usize> {
    let (worth, candidates) = (game.move_values(state), &game.0[state].candidates);
    let order = if candidates.is_empty() {
        (0..worth.len()).collect()
    } else {
        candidates.clone()
    };
    order.into_iter().find(|&mv| worth[mv] >= value)
}

pub fn plain_line(game: &Graph, mut state: usize) -> Vec<usize> {
    let mut line = Vec::new();
    while let Some(mv) = first_worth(game, state, game.value(state)) {
        line.push(mv);
        state = game.0[state].steps[mv].into_state();
    }
    line
}

/// The settings of a solver, none of which may change an answer.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub cap: usize,
    learns: bool,
}

impl Setup {
    pub fn solver<G: Game<Move: Eq + Hash>>(self, game: G) -> Solver<G> {
        let solver = Solver::new(game).table_cap(self.cap);
        match self.learns {
            true => solver.learn_order(),
            false => solver,
        }
    }

    pub fn team<G>(self, game: G, threads: usize) -> ParallelSolver<G>
    where
        G: Game<State: Send, Move: Eq + Hash + Send, Key: Send> + Sync,
    {
        ParallelSolver::from(self.solver(game)).threads(threads)
    }
}

pub fn setup() -> impl Strategy<Value = Setup> {
    let caps = select(vec![0, 1, 2, 3, 7, 300, usize::MAX]);
    (caps, any::<bool>()).prop_map(|(cap, learns)| Setup { cap, learns })
}

pub fn extreme_score() -> impl Strategy<Value = Score> {
    const MAX: Score = Score::MAX;
    select(vec![
        Score::MIN,
        -MAX,
        1 - MAX,
        -MAX / 2,
        -1,
        0,
        0,
        0,
        0,
        0,
        1,
        1,
        MAX / 2,
        MAX - 1,
        MAX,
    ])
}

/// Asks every question about `state`, and compares the answers with plain minimax.
pub fn check_every_query(
    solver: &mut Solver<impl Game<State = usize, Move = usize>>,
    game: &Graph,
    state: usize,
    threshold: Score,
) -> Result<(), TestCaseError> {
    let (value, worth) = (game.value(state), game.move_values(state));
    prop_assert_eq!(
        solver.at_least(&state, threshold)?,
        value >= threshold.into()
    );
    prop_assert_eq!(solver.winning_move(&state)?, first_worth(game, state, 1));
    let suggested = solver.suggest(&state)?;
    prop_assert_eq!(
        suggested.map(|it| (worth[*it.mv()], it.bounds(), it.is_proved())),
        (!worth.is_empty()).then(|| (value, Bounds::exact(value as Score), true))
    );
    prop_assert_eq!(i128::from(solver.value(&state)?), value);
    prop_assert_eq!(solver.best_move(&state)?, first_worth(game, state, value));
    prop_assert_eq!(solver.best_line(&state)?, plain_line(game, state));
    let found = solver.move_values(&state)?.into_iter();
    prop_assert!(
        found
            .map(|(mv, worth)| (mv, worth.into()))
            .eq(worth.into_iter().enumerate())
    );
    Ok(())
}

/// Checks that every entry of the table holds its state's value.
pub fn check_entries(
    solver: &Solver<impl Game<Key = usize>>,
    game: &Graph,
) -> Result<(), TestCaseError> {
    let mut memo = vec![None; game.0.len()];
    for (&state, bounds) in solver.entries().filter(|(state, _)| **state < game.0.len()) {
        prop_assert!(bounds.contains(game.memoised(state, &mut memo) as Score));
    }
    Ok(())
}
