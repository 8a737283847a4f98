//! The smallest game that shows each kind of fault that game solvers are prone to.

use perfect_play::boxes::{self, ThreeBoxes, Triple};
use perfect_play::{
    Analysis, Error, Fault, Game, Limits, Moves, Score, Solver, Step, Verdict, audit,
};

use crate::games::{Graph, NIM, Nim, Object, Take, TicTacToe, choice, end, node};

#[test]
fn a_cached_bound_is_not_taken_for_a_value() {
    // max(min(1, X), min(X)), with one shared X = max(2, 3).
    let game = Graph(vec![
        choice([1, 2]),
        choice([3, 4]),
        choice([4]),
        end(1),
        choice([5, 6]),
        end(-2),
        end(-3),
    ]);
    for first in -1..=5 {
        for second in -1..=5 {
            let mut solver = Solver::new(game.clone());
            assert_eq!(solver.at_least(&0, first), Ok(first <= 3));
            assert_eq!(solver.at_least(&0, second), Ok(second <= 3));
            assert_eq!(solver.value(&0), Ok(3));
        }
    }
    assert_eq!(Solver::new(game).value(&0), Ok(3));
}

#[test]
fn a_move_that_only_ties_on_a_bound_is_not_best() {
    // max(3, min(3, 1)), and the same with the moves swapped.
    for (root, best) in [([1, 2], 0), ([2, 1], 1)] {
        let game = Graph(vec![choice(root), end(-3), choice([3, 4]), end(3), end(1)]);
        assert_eq!(Solver::new(game).best_move(&0), Ok(Some(best)));
    }
}

#[test]
fn turns_need_not_alternate() {
    let game = Graph(vec![
        node([Step::again(1)]),
        node([Step::opponent(2).scoring(1)]),
        end(0),
    ]);
    assert_eq!(Solver::new(game).value(&0), Ok(1));
}

#[test]
fn tic_tac_toe_is_a_draw() {
    let mut solver = Solver::new(TicTacToe);
    assert_eq!(solver.value(&[0, 0]), Ok(0));
    assert_eq!(solver.winning_move(&[0, 0]), Ok(None));
    assert_eq!(solver.best_line(&[0, 0]).unwrap().len(), 9);
}

#[test]
fn a_finished_root_keeps_its_score() {
    let (mut solver, over) = (Solver::new(ThreeBoxes), Triple::new((1, 1, 1)).unwrap());
    assert_eq!(solver.value(&over), Ok(-1));
    assert_eq!(solver.best_move(&over), Ok(None));
    assert_eq!(solver.best_line(&over), Ok(vec![]));
    assert_eq!(solver.move_values(&over), Ok(vec![]));
}

#[test]
fn misere_nim_on_one_heap_is_won_by_leaving_one() {
    for heap in [2, 3, 5] {
        let mut solver = Solver::new(Nim { final_score: 1 });
        assert_eq!(solver.value(&vec![heap]), Ok(1));
        assert_eq!(solver.best_move(&vec![heap]), Ok(Some(vec![1])));
    }
}

#[test]
fn a_million_moves_fit_a_default_threads_stack() {
    let solve = || {
        let mut solver = Solver::new(Take(&[1]));
        assert_eq!(solver.value(&1_000_001), Ok(1));
        assert_eq!(solver.best_line(&1_000_001).unwrap().len(), 1_000_001);
    };
    std::thread::spawn(solve).join().unwrap();
}

fn analyse(game: Graph) -> Analysis<Graph> {
    Analysis::new(game, &0, &Limits::new()).unwrap()
}

#[test]
fn a_loop_with_no_exit_is_an_error_or_a_draw() {
    let game = Graph(vec![choice([1]), choice([0])]);
    assert_eq!(
        Solver::new(game.clone()).node_limit(3).value(&0),
        Err(Error::Cycle)
    );
    let analysis = analyse(game);
    assert_eq!(analysis.verdict(&0), Some(Verdict::Draw));
    assert_eq!(
        (analysis.best_move(&0), analysis.best_line(&0)),
        (Some(0), None)
    );
}

#[test]
fn an_outcome_does_not_depend_on_the_path() {
    let analysis = analyse(Graph(vec![choice([1, 2]), choice([0]), end(-1)]));
    assert_eq!(analysis.verdict(&0), Some(Verdict::Win(1)));
    assert_eq!(analysis.verdict(&1), Some(Verdict::Loss(2)));
}

#[test]
fn perfect_play_takes_the_exit() {
    for step in [Step::opponent, Step::again] {
        let looping = |other| node([step(other), Step::opponent(2)]);
        let analysis = analyse(Graph(vec![looping(1), looping(0), end(-1)]));
        assert_eq!(analysis.best_line(&0), Some(vec![1]));
        assert_eq!(analysis.best_line(&1), Some(vec![1]));
    }
}

#[test]
fn a_stop_at_any_node_leaves_the_table_sound() {
    let start = vec![1, 2, 3];
    let mut whole = Solver::new(NIM);
    assert_eq!(whole.value(&start), Ok(-1));
    for nodes in 0..whole.statistics().nodes() {
        for detour in [false, true] {
            let mut solver = Solver::new(NIM).node_limit(nodes);
            assert!(matches!(solver.value(&start), Err(Error::Stopped { .. })));
            solver.set_limits(Limits::new());
            if detour {
                assert_eq!(solver.value(&vec![1, 2, 2]), Ok(1));
            }
            assert_eq!(solver.value(&start), Ok(-1));
        }
    }
}

#[test]
fn a_hash_is_not_taken_for_identity() {
    let mut solver = Solver::new(NIM);
    assert_eq!(solver.best_move(&vec![1, 2]), Ok(Some(vec![1, 1])));
    for (a, b) in (0..64).map(|i| (i / 8, i % 8)) {
        assert_eq!(solver.value(&vec![a, b]), Ok(if a == b { -1 } else { 1 }));
    }
    // A key of all zeros is a key like any other, not an empty slot.
    let mut solver = Solver::new(Take(&[1]));
    assert_eq!(
        [1, 0, 0].map(|heap| solver.value(&heap).unwrap()),
        [1, -1, -1]
    );
}

#[test]
fn symmetric_states_get_their_own_moves() {
    let mut solver = Solver::new(ThreeBoxes);
    for start in [(1, 4, 8), (8, 1, 4)] {
        let best = solver.best_move(&Triple::new(start).unwrap()).unwrap();
        assert!(
            boxes::winning_moves(start)
                .unwrap()
                .any(|mv| Some(mv.transfer()) == best)
        );
    }
}

/// Take one or three. The heap is scored so that the winner hurries: 10 less the moves to go.
struct Hurried;

impl Game for Hurried {
    type State = i64;
    type Move = i64;
    type Key = i64;

    fn moves(&self, heap: &i64, out: &mut Moves<'_, i64>) {
        Take(&[1, 3]).moves(heap, out);
    }
    fn play(&self, heap: &i64, amount: &i64) -> Step<i64> {
        // Whoever moves from an odd heap wins, and pays for each move of either side.
        Step::opponent(heap - amount).scoring(if heap % 2 == 1 { -1 } else { 1 })
    }
    fn final_score(&self, _: &i64) -> Score {
        -10
    }
    fn key(&self, heap: &i64) -> i64 {
        *heap
    }
}

#[test]
fn a_distance_does_not_depend_on_the_root() {
    let mut warm = Solver::new(&Hurried as Object<i64, i64>);
    let from_seven = Analysis::new(Take(&[1, 3]), &7, &Limits::new()).unwrap();
    for (heap, length) in [
        (7, 3),
        (6, 4),
        (5, 3),
        (4, 2),
        (3, 1),
        (2, 2),
        (1, 1),
        (0, 0),
    ] {
        let (value, verdict) = match heap % 2 {
            1 => (10 - Score::from(length), Verdict::Win(length)),
            _ => (Score::from(length) - 10, Verdict::Loss(length)),
        };
        assert_eq!(warm.value(&heap), Ok(value));
        assert_eq!(
            Solver::new(&Hurried as Object<i64, i64>).value(&heap),
            Ok(value)
        );
        assert_eq!(from_seven.verdict(&heap), Some(verdict));
    }
}

/// The first player takes one or two, the second only one. The key forgets whose turn it is.
struct Forgetful;

impl Game for Forgetful {
    type State = (i64, bool);
    type Move = i64;
    type Key = i64;

    fn moves(&self, &(heap, first): &(i64, bool), out: &mut Moves<'_, i64>) {
        Take(if first { &[1, 2] } else { &[1] }).moves(&heap, out);
    }
    fn play(&self, &(heap, first): &(i64, bool), amount: &i64) -> Step<(i64, bool)> {
        Step::opponent((heap - amount, !first))
    }
    fn final_score(&self, _: &(i64, bool)) -> Score {
        -1
    }
    fn key(&self, &(heap, _): &(i64, bool)) -> i64 {
        heap
    }
}

#[test]
fn audit_names_two_states_that_a_key_confuses() {
    let fault = audit(&Forgetful, &(4, true), &Limits::new())
        .unwrap()
        .unwrap();
    assert_eq!(
        fault,
        Fault::Key {
            states: [(2, true), (2, false)],
            values: [1, -1]
        }
    );
    assert_eq!(
        fault.to_string(),
        "(2, true) and (2, false) share a key, but are worth 1 and -1"
    );
}

#[test]
fn the_choice_between_equal_moves_repeats() {
    let game = Graph(vec![choice([1, 2, 3]), end(1), end(-1), end(-1)]);
    for _ in 0..100 {
        assert_eq!(Solver::new(game.clone()).best_move(&0), Ok(Some(1)));
    }
}
