//! A game used through a pointer keeps every hook.

use std::sync::Arc;

use perfect_play::{Bounds, Game, ParallelSolver, Solver, candidate_moves, legal_moves};

use crate::games::{Graph, Node, choice, end};

type Object<'a> = dyn Game<State = usize, Move = usize, Key = usize> + Sync + 'a;
type SharedObject = dyn Game<State = usize, Move = usize, Key = usize> + Send + Sync;

fn check(game: impl Game<State = usize, Move = usize, Key = usize> + Sync) {
    assert_eq!(
        (legal_moves(&game, &0), candidate_moves(&game, &0)),
        (vec![0, 1], vec![1])
    );
    assert!(candidate_moves(&game, &1).is_empty());
    assert_eq!(
        (game.bounds(&0), game.estimate(&0)),
        (Bounds::between(0, 5), 7)
    );
    assert_eq!(
        Solver::new(&game as &Object).move_values(&0),
        Ok(vec![(0, -1), (1, 1)])
    );
}

#[test]
fn through_a_borrow_an_arc_or_an_object() {
    let root = Node {
        bounds: Bounds::between(0, 5),
        candidates: vec![1],
        estimate: 7,
        ..choice([1, 2])
    };
    let game = Graph(vec![root, end(1), end(-1)]);
    check(&game);
    check(Arc::new(game.clone()));
    check(&game as &Object);
    check(Box::new(game.clone()));
    check(Box::new(&game) as Box<Object>);
    check(Arc::new(game.clone()) as Arc<SharedObject>);
    let boxed: Box<SharedObject> = Box::new(game);
    assert_eq!(ParallelSolver::new(boxed).value(&0), Ok(1));
}
