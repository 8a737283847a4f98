//! A move within the limits.

use std::time::Duration;

use perfect_play::{
    Analysis, Bounds, Cancel, Error, Game, Limits, Moves, Score, Solver, Step, Verdict, legal_moves,
};
use proptest::prelude::*;

use crate::games::{Graph, Node, TicTacToe, choice, end, has_line, node};
use crate::random::{LARGE, LOOPY, SMALL, check_entries, game_with_hooks, graph, setup};
use crate::support::seeded;

/// Checks all that a suggestion claims.
fn check(solver: &mut Solver<Graph>, game: &Graph, state: usize) -> Result<(), TestCaseError> {
    let (value, worth) = (game.value(state), game.move_values(state));
    let Some(suggestion) = solver.suggest(&state)? else {
        prop_assert!(worth.is_empty());
        return Ok(());
    };
    let (bounds, worth) = (suggestion.bounds(), worth[*suggestion.mv()]);
    prop_assert!(bounds.contains(value as Score));
    prop_assert!(!suggestion.is_proved() || worth == value);
    // A win that the state's own bounds do not give away has been seen.
    prop_assert!(bounds.lower() <= 0 || game.0[state].bounds.lower() > 0 || worth > 0);
    Ok(())
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_claim_is_true_under_any_limit(
        game in prop_oneof![19 => game_with_hooks(SMALL), 1 => game_with_hooks(LARGE)],
        setup in setup(),
        nodes in prop_oneof![0..20u64, 0..3000u64],
    ) {
        let mut solver = setup.solver(game.clone()).node_limit(nodes);
        for _ in 0..3 {
            let before = solver.statistics().nodes();
            check(&mut solver, &game, 0)?;
            prop_assert!(solver.statistics().nodes() - before <= nodes);
        }
        check_entries(&solver, &game)?;
    }

    #[test]
    fn a_won_game_that_loops_is_played_to_a_win(game in graph(LOOPY, Just(0), -1..2i64)) {
        let analysis = Analysis::new(game.clone(), &0, &Limits::new())?;
        let mut solver = Solver::new(game.clone()).node_limit(100_000);
        for (&state, verdict) in analysis.iter() {
            let suggestion = solver.suggest(&state)?;
            prop_assert_eq!(suggestion.is_none(), game.0[state].steps.is_empty());
            if let (Verdict::Win(_), Some(suggestion)) = (verdict, suggestion) {
                let step = game.0[state].steps[*suggestion.mv()];
                let keeps_the_win = match analysis.verdict(step.state()) {
                    Some(Verdict::Win(_)) => step.is_again(),
                    Some(Verdict::Loss(_)) => !step.is_again(),
                    _ => false,
                };
                prop_assert!(keeps_the_win && suggestion.bounds().lower() > 0);
            }
        }
    }
}

#[test]
fn a_win_in_one_is_taken_with_no_time_at_all() {
    let cancel = Cancel::new();
    cancel.cancel();
    let positions = Analysis::new(TicTacToe, &[0, 0], &Limits::new()).unwrap();
    for limits in [
        Limits::new().node_limit(0),
        Limits::new().time_limit(Duration::ZERO),
        Limits::new().cancel_with(cancel),
    ] {
        let mut solver = Solver::new(TicTacToe).limits(limits);
        let mut wins = 0;
        for (state @ &[mover, _], verdict) in positions.iter() {
            let mv = solver.suggest(state).unwrap().map(|it| it.into_move());
            assert_eq!(
                mv.is_some(),
                legal_moves(&TicTacToe, state)
                    .iter()
                    .any(|&it| Some(it) == mv)
            );
            if verdict == Verdict::Win(1) {
                assert!(has_line(mover | 1 << mv.unwrap()));
                wins += 1;
            }
        }
        assert_eq!(wins, 2358);
    }
}

/// Far too large to solve. A state is the moves so far, as digits after a leading 1.
struct Haystack {
    /// After these two own moves, whatever the reply between, the first player has won.
    needle: Option<[u128; 2]>,
    /// The first move that the estimate likes.
    lure: u128,
    gain: Score,
}

impl Game for Haystack {
    type State = u128;
    type Move = u128;
    type Key = u128;

    fn moves(&self, &state: &u128, out: &mut Moves<'_, u128>) {
        let is_needle = state.ilog10() == 3 && Some([state / 100 % 10, state % 10]) == self.needle;
        if state.ilog10() < 36 && !is_needle {
            out.extend(0..5);
        }
    }
    fn play(&self, state: &u128, mv: &u128) -> Step<u128> {
        Step::opponent(state * 10 + mv).scoring(self.gain)
    }
    fn final_score(&self, &state: &u128) -> Score {
        if state.ilog10() == 3 { -1 } else { 0 }
    }
    fn key(&self, state: &u128) -> u128 {
        *state
    }
    fn estimate(&self, &state: &u128) -> Score {
        let moves = state.ilog10();
        let for_first = if state / 10_u128.pow(moves - 1) % 10 == self.lure {
            1 << 50
        } else {
            0
        };
        if moves.is_multiple_of(2) {
            for_first
        } else {
            -for_first
        }
    }
}

#[test]
fn the_estimate_is_followed_until_a_win_is_seen() {
    for gain in [0, 3] {
        let suggest = |needle| {
            let game = Haystack {
                needle,
                lure: 2,
                gain,
            };
            let suggestion = Solver::new(game)
                .node_limit(5000)
                .suggest(&1)
                .unwrap()
                .unwrap();
            (
                *suggestion.mv(),
                suggestion.bounds(),
                suggestion.is_proved(),
            )
        };
        assert_eq!(suggest(None), (2, Bounds::ANY, false));
        let (mv, bounds, is_proved) = suggest(Some([4, 3]));
        assert_eq!((mv, bounds.lower() > 0, is_proved), (4, true, false));
    }
}

#[test]
fn with_no_limit_a_cycle_is_an_error_only_in_a_game_that_scores() {
    let drawn = Solver::new(Graph(vec![choice([0, 0])])).suggest(&0);
    assert!(drawn.is_ok_and(|it| it.unwrap().bounds() == Bounds::exact(0)));
    let scoring = Graph(vec![node([Step::opponent(0).scoring(1); 2])]);
    assert_eq!(Solver::new(scoring).suggest(&0), Err(Error::Cycle));
}

#[test]
fn a_loose_bound_that_overflows_is_an_open_end() {
    let loose = Node {
        bounds: Bounds::between(1 - Score::MAX, Score::MAX - 1),
        ..choice([2])
    };
    let game = Graph(vec![node([Step::opponent(1).scoring(2)]), loose, end(0)]);
    let suggestion = Solver::new(game).suggest(&0).unwrap().unwrap();
    assert_eq!(
        (*suggestion.mv(), suggestion.bounds()),
        (0, Bounds::exact(2))
    );
}
