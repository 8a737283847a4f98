//! What a game hands to the engine, and what happens when it breaks its contract.

use perfect_play::{
    Analysis, Bounds, Error, Fault, Game, Limits, Moves, Score, Solver, Step, audit, legal_moves,
    perft,
};

use crate::games::{Graph, Node, TicTacToe, choice, end, node};

/// A root with a losing move, then a winning one.
fn with_root(change: impl FnOnce(&mut Node)) -> Graph {
    let mut game = Graph(vec![choice([1, 2]), end(1), end(-1)]);
    change(&mut game.0[0]);
    game
}

fn fault(game: &Graph) -> Option<Fault<usize, usize>> {
    audit(game, &0, &Limits::new()).unwrap()
}

#[test]
fn audit_finds_each_kind_of_fault() {
    assert_eq!(fault(&with_root(|_| {})), None);
    let bounds = Bounds::between(-1, 0);
    for (game, expected, message) in [
        (
            with_root(|root| root.bounds = bounds),
            Fault::Bounds {
                state: 0,
                bounds,
                value: 1,
            },
            "0 is worth 1, but its bounds say between -1 and 0",
        ),
        (
            with_root(|root| root.candidates = vec![0]),
            Fault::MissedBestMove { state: 0, best: 1 },
            "no candidate of 0 is as good as 1",
        ),
        (
            with_root(|root| root.candidates = vec![1, 7]),
            Fault::IllegalCandidate {
                state: 0,
                candidate: 7,
            },
            "the candidate 7 is not a move of 0",
        ),
        (
            with_root(|root| root.alias = Some(2)),
            Fault::Cycle {
                ancestor: 0,
                state: 2,
            },
            "2 has the key of 0, which leads to it; play may only repeat by whole states, and with no gains",
        ),
    ] {
        assert_eq!(expected.to_string(), message);
        assert_eq!(fault(&game), Some(expected));
    }
}

#[test]
fn the_solver_reports_a_contradiction_that_it_meets() {
    let reversed = with_root(|root| root.bounds = Bounds::between(1, -1));
    assert_eq!(Solver::new(reversed).value(&0), Err(Error::Inconsistent));
    let unreachable = with_root(|root| root.bounds = Bounds::exact(2));
    assert_eq!(
        Solver::new(unreachable).best_move(&0),
        Err(Error::Inconsistent)
    );
}

#[test]
fn a_cycle_of_any_length_is_found_in_one_lap() {
    for length in [1, 2, 5000] {
        let game = Graph(
            (0..length)
                .map(|state| choice([(state + 1) % length]))
                .collect(),
        );
        let mut solver = Solver::new(game).node_limit(length as u64 + 1);
        assert_eq!(
            [solver.value(&0), solver.value(&0)],
            [Err(Error::Cycle), Err(Error::Cycle)]
        );
    }
}

#[test]
fn exact_bounds_cannot_lead_a_line_round_in_circles() {
    let looping = |next| Node {
        bounds: Bounds::exact(0),
        ..choice([next])
    };
    assert_eq!(
        Solver::new(Graph(vec![looping(1), looping(0)])).best_line(&0),
        Err(Error::Cycle)
    );
}

#[test]
fn the_largest_values_are_served_and_the_next_overflow() {
    for sign in [1, -1] {
        let game = |last| {
            Graph(vec![
                node([Step::again(1).scoring(sign * (Score::MAX - 2))]),
                end(sign * last),
            ])
        };
        assert_eq!(Solver::new(game(1)).value(&0), Ok(sign * (Score::MAX - 1)));
        assert_eq!(Solver::new(game(2)).value(&0), Err(Error::Overflow));
    }
}

#[test]
fn backward_analysis_refuses_scoring_moves_and_knows_only_reachable_states() {
    let game = Graph(vec![node([Step::opponent(1).scoring(1)]), end(0)]);
    assert_eq!(
        Analysis::new(game.clone(), &0, &Limits::new()).err(),
        Some(Error::ScoringMove)
    );
    let analysis = Analysis::new(game, &1, &Limits::new()).unwrap();
    assert_eq!(
        (
            analysis.verdict(&0),
            analysis.best_move(&0),
            analysis.best_line(&0)
        ),
        (None, None, None)
    );
}

#[test]
fn perft_counts_the_games_of_tic_tac_toe_that_fill_the_board() {
    let count = |depth| perft(&TicTacToe, &[0, 0], depth, &Limits::new()).unwrap();
    assert_eq!(
        [0, 1, 5, 6, 9, 10].map(count),
        [1, 9, 15_120, 54_720, 127_872, 0]
    );
}

/// A state is a list of ranks, and a move an index into it.
struct Ranks;

impl Game for Ranks {
    type State = Vec<i32>;
    type Move = usize;
    type Key = usize;

    fn moves(&self, ranks: &Vec<i32>, out: &mut Moves<'_, usize>) {
        for (index, &rank) in ranks.iter().enumerate() {
            if rank == 0 {
                out.push(index)
            } else {
                out.push_ranked(index, rank)
            }
        }
    }
    fn play(&self, _: &Vec<i32>, _: &usize) -> Step<Vec<i32>> {
        Step::again(Vec::new())
    }
    fn final_score(&self, _: &Vec<i32>) -> Score {
        0
    }
    fn key(&self, ranks: &Vec<i32>) -> usize {
        ranks.len()
    }
}

#[test]
fn moves_go_highest_rank_first_and_otherwise_as_given() {
    let ranks = vec![i32::MIN, 0, 5, i32::MAX, 0, 5, -1];
    assert_eq!(legal_moves(&Ranks, &ranks), [3, 2, 5, 1, 4, 6, 0]);
    assert_eq!(Solver::new(Ranks).best_move(&ranks), Ok(Some(3)));
}

#[test]
fn bounds_read_as_english() {
    let (low, high) = (Score::MIN, Score::MAX);
    let text =
        [(3, 3), (3, high), (low, 3), (low, high)].map(|(a, b)| Bounds::between(a, b).to_string());
    assert_eq!(text, ["exactly 3", "at least 3", "at most 3", "any score"]);
}
