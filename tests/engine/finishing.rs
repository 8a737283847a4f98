//! A move that is called proved is best, and a player who follows a solver finishes a won game.

use std::collections::HashMap;

use perfect_play::{Analysis, Bounds, Error, Game, Limits, Moves, Score, Solver, Step};
use proptest::prelude::*;

use crate::forgetful::{Kind, Map};
use crate::games::{Graph, Node, Object, end, node};
use crate::morris::Morris;
use crate::random::{LOOPY, graph};
use crate::support::{Dice, seeded};
use crate::verdicts::{LongestWin, won_states};

fn worth(step: &Step<usize>, values: &[Score]) -> Score {
    step.gain() + values[*step.state()] * if step.is_again() { 1 } else { -1 }
}

/// The values of a game with no gains, where endless play is worth 0: those of ever longer games
/// that are drawn when the moves run out.
pub fn plain_values(game: &Graph) -> Vec<Score> {
    (0..=game.0.len()).fold(vec![0; game.0.len()], |values, _| {
        let best = |node: &Node| node.steps.iter().map(|step| worth(step, &values)).max();
        game.0
            .iter()
            .map(|node| best(node).unwrap_or(node.final_score))
            .collect()
    })
}

type Chooser = fn(&mut Solver<Graph>, &usize) -> Result<Option<usize>, Error>;

const CHOOSERS: [Chooser; 3] = [
    |solver, state| solver.best_move(state),
    |solver, state| solver.winning_move(state),
    |solver, state| Ok(solver.suggest(state)?.map(|it| it.into_move())),
];

/// What the first player gets by `choose`, against one who `defends`, unless the game goes on and on.
fn outcome(
    game: &Graph,
    mut choose: impl FnMut(usize) -> usize,
    mut defend: impl FnMut(&Node) -> usize,
) -> Option<Score> {
    let (mut state, mut sign, mut total) = (0, 1, 0);
    for _ in 0..20 * game.0.len() {
        let node = &game.0[state];
        if node.steps.is_empty() {
            return Some(total + sign * node.final_score);
        }
        let step = node.steps[if sign == 1 {
            choose(state)
        } else {
            defend(node)
        }];
        total += sign * step.gain();
        (state, sign) = (*step.state(), if step.is_again() { sign } else { -sign });
    }
    None
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_proved_suggestion_is_best_in_a_game_that_loops(game in graph(LOOPY, Just(0), -3..4i64), nodes in prop_oneof![0..200u64, Just(u64::MAX)]) {
        let (values, mut solver) = (plain_values(&game), Solver::new(game.clone()).node_limit(nodes));
        for (state, node) in game.0.iter().enumerate() {
            let Some(suggestion) = solver.suggest(&state)? else { continue };
            prop_assert!(suggestion.bounds().contains(values[state]));
            prop_assert!(!suggestion.is_proved() || worth(&node.steps[*suggestion.mv()], &values) == values[state]);
            prop_assert!(suggestion.is_proved() || nodes < u64::MAX);
        }
    }

    #[test]
    fn a_won_game_with_exact_bounds_ends(
        mut game in graph(LOOPY, Just(0), -3..4i64),
        chooser in 0..3usize,
        is_fresh: bool,
        stop in proptest::option::of(0..20u64),
    ) {
        let values = plain_values(&game);
        (game.0.iter_mut().zip(&values)).for_each(|(node, &value)| node.bounds = Bounds::exact(value));
        let mut solver = Solver::new(game.clone());
        if let Some(nodes) = stop {
            solver = solver.node_limit(nodes);
            _ = CHOOSERS[chooser](&mut solver, &0);
            solver.set_limits(Limits::new());
        }
        let choose = |state| {
            if is_fresh && state > 0 {
                solver = Solver::new(game.clone());
            }
            CHOOSERS[chooser](&mut solver, &state).unwrap().unwrap()
        };
        let defend = |node: &Node| (0..node.steps.len()).max_by_key(|&mv| worth(&node.steps[mv], &values)).unwrap();
        if values[0] > 0 {
            let least = if chooser == 1 { 1 } else { values[0] };
            prop_assert!(outcome(&game, choose, defend) >= Some(least));
        }
    }
}

#[test]
fn the_better_of_two_wins_is_suggested_beside_a_pass() {
    let game = Graph(vec![node([0, 1, 2].map(Step::again)), end(1), end(100)]);
    let suggestion = Solver::new(game).suggest(&0).unwrap().unwrap();
    assert_eq!(
        (
            *suggestion.mv(),
            suggestion.bounds(),
            suggestion.is_proved()
        ),
        (2, Bounds::exact(100), true)
    );
}

#[test]
fn a_pass_is_not_taken_for_ever_whatever_the_limit_or_the_gains() {
    for (gain, nodes) in [(0, 0), (0, u64::MAX), (5, u64::MAX)] {
        let bounds = Bounds::exact(1 + gain);
        let game = Graph(vec![
            Node {
                bounds,
                ..node([Step::again(0), Step::again(1).scoring(gain)])
            },
            end(1),
        ]);
        let mut solver = Solver::new(game).node_limit(0);
        assert_eq!(CHOOSERS[2](&mut solver, &0), Ok(Some(1)));
        solver.set_limits(Limits::new().node_limit(nodes));
        for choose in &CHOOSERS[if nodes == 0 { 2 } else { 0 }..] {
            assert_eq!(choose(&mut solver, &0), Ok(Some(1)));
        }
    }
}

#[test]
fn one_solver_leaves_a_long_ring() {
    let on_ring = |state: usize| Node {
        bounds: Bounds::exact(1),
        ..node([(state + 1) % 5000, 5000].map(Step::again))
    };
    let game = Graph((0..5000).map(on_ring).chain([end(1)]).collect());
    for choose in CHOOSERS {
        let mut solver = Solver::new(game.clone());
        assert_eq!(
            outcome(
                &game,
                |state| choose(&mut solver, &state).unwrap().unwrap(),
                |_| 0
            ),
            Some(1)
        );
    }
}

#[test]
fn a_solver_of_an_analysis_wins_as_fast_as_can_be() {
    let analysis = Analysis::new(Morris, &[0, 0], &Limits::new()).unwrap();
    for is_exact in [true, false] {
        let mut solver = Solver::new(&analysis);
        let choose = |men: &_| {
            if is_exact {
                solver.best_move(men)
            } else {
                solver.winning_move(men)
            }
            .unwrap()
            .unwrap()
        };
        let mut longest = LongestWin {
            choose,
            lengths: Default::default(),
        };
        assert!(
            won_states()
                .iter()
                .all(|(men, length)| longest.from(men) == *length)
        );
    }
}

/// Won states with exact bounds in a ring, from each of which a later move wins at once.
fn ring(states: usize, gain: Score) -> Graph {
    let on_ring = |state: usize| Node {
        bounds: Bounds::exact(1 + gain),
        ..node([
            Step::again((state + 1) % states),
            Step::again(states).scoring(gain),
        ])
    };
    Graph((0..states).map(on_ring).chain([end(1)]).collect())
}

#[test]
fn a_new_solver_for_each_move_leaves_a_ring_of_any_size_that_the_manual_promises() {
    for (states, gain) in [(66, 0), (66, 3), (5000, 0), (5000, 3), (250_000, 0)] {
        let game = ring(states, gain);
        for choose in CHOOSERS {
            assert_eq!(
                choose(&mut Solver::new(game.clone()), &0),
                Ok(Some(1)),
                "{states}"
            );
        }
        assert_eq!(Solver::new(game).best_line(&0), Ok(vec![1]));
    }
}

#[test]
fn a_suggestion_with_no_time_to_find_the_ring_takes_the_exit() {
    let mut game = ring(100_000, 0);
    (1..100_000).for_each(|state| game.0[state].steps.truncate(1));
    let mut solver = Solver::new(game).time_limit(std::time::Duration::ZERO);
    assert_eq!(solver.suggest(&0).unwrap().unwrap().into_move(), 1);
}

/// Reach 100 by adding one or trebling. Its bounds know that every smaller number wins.
struct KnownClimb;

impl Game for KnownClimb {
    type State = u32;
    type Move = u32;
    type Key = u32;

    fn moves(&self, &number: &u32, out: &mut Moves<'_, u32>) {
        assert!(number < 1000, "no solver need come here");
        if number != 100 {
            out.extend([number + 1, number * 3]);
        }
    }
    fn play(&self, _: &u32, &next: &u32) -> Step<u32> {
        Step::again(next)
    }
    fn final_score(&self, _: &u32) -> Score {
        1
    }
    fn key(&self, &number: &u32) -> u32 {
        number
    }
    fn bounds(&self, &number: &u32) -> Bounds {
        if number <= 100 {
            Bounds::exact(1)
        } else {
            Bounds::ANY
        }
    }
}

#[test]
fn playing_ahead_keeps_to_the_moves_that_are_known_to_win() {
    let game: Object<'_, u32, u32> = &KnownClimb;
    for number in [10, 90, 98] {
        let suggested = Solver::new(game).suggest(&number).unwrap().unwrap();
        assert!(suggested.is_proved() && *suggested.mv() <= 100);
        assert_eq!(Solver::new(game).best_move(&number), Ok(Some(number + 1)));
    }
}

#[test]
fn a_ring_that_scores_is_left_by_its_one_exit() {
    let mut game = ring(40, 3);
    (0..39).for_each(|state| game.0[state].steps[1] = Step::again((state + 39) % 40));
    (0..39).for_each(|state| game.0[state].steps.swap(0, state % 2));
    for choose in CHOOSERS {
        let fresh = |state| {
            choose(&mut Solver::new(game.clone()), &state)
                .unwrap()
                .unwrap()
        };
        assert_eq!(outcome(&game, fresh, |_| 0), Some(4));
    }
}

#[test]
fn the_line_of_a_solver_of_an_analysis_does_not_wait() {
    let game = Graph(vec![node([Step::again(0), Step::again(1)]), end(1)]);
    let analysis = Analysis::new(game, &0, &Limits::new()).unwrap();
    let object: Object<'_, usize, usize> = &analysis;
    assert_eq!(Solver::new(object).best_line(&0), Ok(vec![1]));
}

#[test]
fn morris_is_won_by_best_moves_and_by_winning_moves() {
    let won = won_states();
    for choose in [Solver::best_move, Solver::winning_move] {
        let mut solver = Solver::new(Morris);
        let mut longest = LongestWin {
            choose: |men: &_| choose(&mut solver, men).unwrap().unwrap(),
            lengths: Default::default(),
        };
        assert!(won.iter().all(|(men, length)| longest.from(men) >= *length));
        let mut longest = LongestWin {
            choose: |men: &_| choose(&mut Solver::new(Morris), men).unwrap().unwrap(),
            lengths: Default::default(),
        };
        assert!(longest.from(&[0, 0]) >= 9);
    }
    assert_eq!(
        Solver::new(Morris)
            .best_line(&[0, 0])
            .map(|line| line.len()),
        Ok(9)
    );
}

/// Follows `choose` against every defence. Play must not come back, nor end with less than `least`.
fn check_win(
    game: &Graph,
    (state, is_to_move): (usize, bool),
    least: Score,
    choose: &mut dyn FnMut(usize) -> usize,
    seen: &mut HashMap<(usize, bool), bool>,
) {
    if let Some(&is_done) = seen.get(&(state, is_to_move)) {
        return assert!(is_done, "play comes back to {state}");
    }
    seen.insert((state, is_to_move), false);
    let node = &game.0[state];
    let steps = match &node.steps[..] {
        [] => {
            assert!(node.final_score * if is_to_move { 1 } else { -1 } >= least);
            &[]
        }
        steps if is_to_move => std::slice::from_ref(&steps[choose(state)]),
        steps => steps,
    };
    for step in steps {
        check_win(
            game,
            (*step.state(), is_to_move == step.is_again()),
            least,
            choose,
            seen,
        );
    }
    seen.insert((state, is_to_move), true);
}

#[test]
fn every_won_game_ends_whichever_states_have_bounds() {
    let mut dice = Dice(5);
    for number in 0..4000 {
        let places = 3 + dice.below(25);
        let mut game = Map::new(&mut dice, Kind::Loops, places)
            .mirrored(1)
            .unmerged();
        (game.0.iter_mut())
            .for_each(|node| node.final_score *= 1 + dice.below(1 + number % 2) as Score);
        let (values, hooked_in_four) = (plain_values(&game), dice.below(5));
        for (node, &value) in game.0.iter_mut().zip(&values) {
            if dice.below(4) < hooked_in_four {
                node.bounds = Bounds::between(
                    value - dice.below(5) as Score / 4,
                    value + dice.below(5) as Score / 4,
                );
            }
        }
        let (chooser, learns, is_fresh) = (dice.below(3), dice.below(2) == 0, dice.below(3) > 0);
        let new = || {
            if learns {
                Solver::new(game.clone()).learn_order()
            } else {
                Solver::new(game.clone())
            }
        };
        let mut solver = new();
        let mut choose = |state| {
            if is_fresh {
                solver = new();
            }
            CHOOSERS[chooser](&mut solver, &state).unwrap().unwrap()
        };
        if values[0] > 0 {
            println!("game {number}: chooser {chooser}, learns {learns}, fresh {is_fresh}");
            let least = if chooser == 1 { 1 } else { values[0] };
            check_win(&game, (0, true), least, &mut choose, &mut HashMap::new());
        }
        if values[0] != 0 {
            let (mut state, mut sign) = (0, 1);
            for mv in new().best_line(&0).unwrap() {
                let step = game.0[state].steps[mv];
                (state, sign) = (*step.state(), if step.is_again() { sign } else { -sign });
            }
            assert_eq!(
                (game.0[state].steps.len(), sign * game.0[state].final_score),
                (0, values[0])
            );
        }
    }
}

#[test]
fn a_quicker_win_is_not_called_proved_while_a_better_one_is_open() {
    let at_least_five = |node| Node {
        bounds: Bounds::between(5, 9),
        ..node
    };
    let mut nodes = vec![node([2, 1].map(Step::again)), end(5)];
    nodes.extend((2..40).map(|at| at_least_five(node([at + 1, at].map(Step::again)))));
    nodes.push(end(9));
    for limit in (0..100).chain([u64::MAX]) {
        let mut solver = Solver::new(Graph(nodes.clone())).node_limit(limit);
        let suggestion = solver.suggest(&0).unwrap().unwrap();
        assert!(!suggestion.is_proved() || *suggestion.mv() == 0, "{limit}");
        assert!(suggestion.is_proved() || limit < u64::MAX);
    }
}
