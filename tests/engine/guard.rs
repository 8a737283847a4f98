//! A wrong key gives an error or the right answer, and a right key is never refused.

use std::fmt::Debug;

use perfect_play::{
    Analysis, Bounds, Error, Fault, Game, Limits, Moves, Puzzle, Score, Solver, Step, Verdict,
    audit, count_wins,
};

use crate::games::{Graph, Node, end, node};
use crate::puzzles::{UNSOLVABLE, plain_costs, plain_count};
use crate::random_games::plain_verdicts;
use crate::support::Dice;

/// Three-heap Nim, whose key cancels two equal heaps.
fn cancelling_nim(start: [u8; 3]) -> Graph {
    let steps = |&heaps: &[u8; 3]| {
        let taken = (0..3).flat_map(|heap| (0..heaps[heap]).map(move |left| (heap, left)));
        let after =
            |(heap, left)| std::array::from_fn(|at| if at == heap { left } else { heaps[at] });
        taken.map(after).map(Step::opponent).collect()
    };
    let key = |&(mut heaps): &[u8; 3]| {
        heaps.sort_unstable();
        match heaps {
            [a, b, c] if a == b => [0, 0, c],
            [a, b, c] if b == c => [0, 0, a],
            _ => heaps,
        }
    };
    Graph::unfolded(start, steps, |_| -1, key)
}

/// Whether the answer is an error. Any other must be right.
#[track_caller]
fn is_refused<T: PartialEq + Debug>(answer: Result<T, Error>, right: Result<T, Error>) -> bool {
    assert!(
        answer == right || answer == Err(Error::KeyHidesLength),
        "{answer:?} for {right:?}"
    );
    answer != right
}

fn analysed(game: &Graph) -> Result<Verdict, Error> {
    Analysis::new(game.clone(), &0, &Limits::new()).map(|analysis| analysis.verdict(&0).unwrap())
}

#[test]
fn a_key_that_drops_what_no_longer_matters_gives_no_false_draw_and_no_losing_move() {
    for heaps in (0..512).map(|n: u32| [n / 64, n / 8 % 8, n % 8].map(|it| it as u8)) {
        if !heaps.is_sorted() {
            continue;
        }
        let game = cancelling_nim(heaps);
        let right = plain_verdicts(&game)[0];
        is_refused(Solver::new(game.clone()).verdict(&0), Ok(right));
        is_refused(analysed(&game), Ok(right));
        match Solver::new(game.clone()).suggest(&0) {
            Ok(suggestion) => {
                assert!(suggestion.is_none_or(|it| game.move_values(0)[*it.mv()] == game.value(0)))
            }
            Err(error) => assert!(
                heaps != [0, 3, 4] && error == Error::Cycle,
                "{heaps:?} {error}"
            ),
        }
    }
}

/// A small game that may loop. In a solitaire, each move costs up to 2.
fn random_game(dice: &mut Dice, is_solitaire: bool) -> Graph {
    let (count, loops) = (3 + dice.below(14), dice.below(3) == 0);
    let mut nodes = Vec::new();
    for state in 0..count {
        let mut steps = Vec::new();
        for _ in 0..dice.below(4) + usize::from(state == 0) {
            let next = if loops {
                dice.below(count)
            } else {
                state + 1 + dice.below(4)
            };
            let step = match is_solitaire {
                true => Step::again(next).scoring(-(dice.below(3) as Score)),
                false => [Step::again, Step::opponent][dice.below(4).min(1)](next),
            };
            steps.extend((next < count).then_some(step));
        }
        let final_score = [-1, 1, 1, 0][dice.below(4)];
        nodes.push(Node {
            final_score,
            ..node(steps)
        });
    }
    Graph(nodes)
}

/// Gives one key to two states that `are_alike`, if there are such.
fn merge(game: &mut Graph, dice: &mut Dice, are_alike: impl Fn(usize, usize) -> bool) -> bool {
    let count = game.0.len();
    let pairs = (0..40).map(|_| (dice.below(count), dice.below(count)));
    let pair = pairs
        .into_iter()
        .find(|&(one, other)| one != other && are_alike(one, other));
    pair.map(|(one, other)| game.0[other].alias = Some(one))
        .is_some()
}

/// Returns how many of so many games with a merged pair each question refused.
fn merged_pairs(games: usize) -> [usize; 5] {
    let (mut dice, mut refused, mut done) = (Dice(1), [0; 5], 0);
    while done < games {
        let (mut game, mut puzzle) = (random_game(&mut dice, false), random_game(&mut dice, true));
        let (verdicts, costs) = (plain_verdicts(&game), plain_costs(&puzzle));
        let sign = |state: usize| std::mem::discriminant(&verdicts[state]);
        let wins = count_wins(&game, &0, &Limits::new());
        if !merge(&mut game, &mut dice, |one, other| sign(one) == sign(other))
            || !merge(&mut puzzle, &mut dice, |one, other| {
                (costs[one] == UNSOLVABLE) == (costs[other] == UNSOLVABLE)
            })
        {
            continue;
        }
        let cost = Puzzle::cheapest(puzzle.clone())
            .solve(&0)
            .map(|route| route.map_or(UNSOLVABLE, |it| it.cost()));
        let routes = plain_count(&puzzle, &costs).ok_or(Error::EndlessCount);
        let mut solver = Solver::new(game.clone());
        let answers = [
            is_refused(solver.verdict(&0), Ok(verdicts[0])),
            is_refused(analysed(&game), Ok(verdicts[0])),
            is_refused(count_wins(&game, &0, &Limits::new()), wins),
            is_refused(Puzzle::cheapest(puzzle).count_routes(&0), routes),
            is_refused(cost, Ok(costs[0])),
        ];
        (0..5).for_each(|question| refused[question] += usize::from(answers[question]));
        // The same solver, asked about states that the first question may not have reached.
        for state in (1..game.0.len()).step_by(3) {
            is_refused(solver.verdict(&state), Ok(verdicts[state]));
        }
        done += 1;
    }
    refused
}

#[test]
fn no_merged_pair_gives_a_false_verdict_length_or_count() {
    assert!(merged_pairs(3000).iter().all(|&refused| refused > 30));
}

#[test]
#[ignore = "slow"]
fn nor_does_any_of_a_hundred_thousand() {
    assert!(merged_pairs(100_000).iter().all(|&refused| refused > 1000));
}

#[test]
fn a_right_key_is_never_refused_even_if_its_states_have_other_moves() {
    let mut dice = Dice(2);
    for _ in 0..2000 {
        let (mut game, mut puzzle) = (random_game(&mut dice, false), random_game(&mut dice, true));
        let (verdicts, costs) = (plain_verdicts(&game), plain_costs(&puzzle));
        let value = Solver::new(game.clone()).value(&0);
        for state in 0..game.0.len() {
            game.0[state].alias = verdicts.iter().position(|&it| it == verdicts[state]);
        }
        assert_eq!(Solver::new(game.clone()).verdict(&0), Ok(verdicts[0]));
        assert_eq!(analysed(&game), Ok(verdicts[0]));
        // Drawn states may lead to one another, which a search for a value takes for a cycle.
        let merged = Solver::new(game).value(&0);
        assert!(merged == value || merged == Err(Error::Cycle) || value == Err(Error::Cycle));
        let mut steps = puzzle.0.iter().flat_map(|node| &node.steps);
        if steps.all(|step| step.gain() < 0) {
            for state in 0..puzzle.0.len() {
                puzzle.0[state].alias = costs.iter().position(|&it| it == costs[state]);
            }
            let route = Puzzle::cheapest(puzzle).solve(&0).unwrap();
            assert_eq!(route.map_or(UNSOLVABLE, |it| it.cost()), costs[0]);
        }
    }
}

/// Games on a heap, with something else in the state that the key forgets.
fn forgetful_games() -> [(&'static str, Vec<Graph>); 6] {
    type Heap = (i64, i64);
    fn game(
        start: Heap,
        amounts: impl Fn(Heap) -> Vec<i64>,
        then: impl Fn(Heap, i64) -> i64,
        score: fn(&Heap) -> Score,
    ) -> Graph {
        let steps = |&state: &Heap| {
            let legal = amounts(state).into_iter().filter(|&taken| taken <= state.0);
            legal
                .map(|taken| Step::opponent((state.0 - taken, then(state, taken))))
                .collect()
        };
        Graph::unfolded(start, steps, score, |&(heap, _)| heap)
    }
    let turn = |start| {
        game(
            start,
            |(_, side)| [[1, 4], [2, 3]][side as usize].into(),
            |(_, side), _| 1 - side,
            |_| -1,
        )
    };
    let clock = |start: Heap| {
        let order = [[1, 3, 4], [4, 3, 1], [3, 1, 4], [1, 2, 3]][start.0 as usize % 4];
        let amounts = |(_, left)| if left > 0 { order.into() } else { vec![] };
        game(
            start,
            amounts,
            |(_, left), _| left - 1,
            |&(heap, _)| -Score::from(heap == 0),
        )
    };
    let last_move = |heap| {
        game(
            (heap, 0),
            |(_, last)| Vec::from_iter((1..=4).filter(|&it| it != last)),
            |_, taken| taken,
            |_| -1,
        )
    };
    let joker = |heap| {
        let amounts = |(_, used)| if used == 0 { vec![1, 2, 6] } else { vec![1, 2] };
        game(
            (heap, 0),
            amounts,
            |(_, used), taken| used | i64::from(taken == 6),
            |_| -1,
        )
    };
    let parity = |heap| {
        game(
            (heap, 0),
            |_| vec![1, 2, 3],
            |(_, odd), taken| odd ^ i64::from(taken == 3),
            |&(_, odd)| 2 * odd - 1,
        )
    };
    [
        (
            "whose turn",
            (0..80).map(|n| turn((1 + n / 2, n % 2))).collect(),
        ),
        (
            "moves left",
            (0..180).map(|n| clock((5 + n / 9, 4 + n % 9))).collect(),
        ),
        (
            "many moves left",
            (0..60)
                .map(|n| clock((25 + n / 5, 14 + 2 * (n % 5))))
                .collect(),
        ),
        ("the last move", (1..=60).map(last_move).collect()),
        ("a spent joker", (1..=60).map(joker).collect()),
        (
            "a count of threes",
            (1..=60).chain([500, 2000]).map(parity).collect(),
        ),
    ]
}

/// What a search that trusts the key says: the first state met stands for all that have its key.
fn trusting_value(game: &Graph, state: usize, memo: &mut [Option<Score>]) -> Score {
    let key = game.key(&state);
    if let Some(value) = memo[key] {
        return value;
    }
    let mut best = None;
    for step in &game.0[state].steps {
        if best != Some(1) {
            best = best.max(Some(-trusting_value(game, *step.state(), memo)));
        }
    }
    *memo[key].insert(best.unwrap_or(game.0[state].final_score))
}

#[test]
fn most_wrong_values_of_a_forgetful_key_become_errors() {
    for (kind, games) in forgetful_games() {
        let (mut at_risk, mut wrong, mut wrong_analyses) = (0, 0, 0);
        for game in &games {
            let right = game.value(0) as Score;
            at_risk += usize::from(trusting_value(game, 0, &mut vec![None; game.0.len()]) != right);
            match Solver::new(game.clone()).value(&0) {
                Ok(value) => wrong += usize::from(value != right),
                Err(error) => assert!(error.to_string().contains("key"), "{error}"),
            }
            wrong_analyses +=
                usize::from(analysed(game).is_ok_and(|it| Ok(it) != analysed(&game.unmerged())));
        }
        println!(
            "{kind}: {at_risk} at risk, {wrong} wrong values, {wrong_analyses} wrong analyses"
        );
        assert!(
            at_risk > 10 && wrong <= at_risk / 25 && wrong_analyses == 0,
            "{kind}"
        );
    }
}

#[test]
fn a_solver_that_has_found_its_key_wrong_says_so_from_then_on() {
    let [(_, games), ..] = forgetful_games();
    let mut solver = Solver::new(games[40].clone());
    assert_eq!(
        [0, 0, 5].map(|state| solver.value(&state)),
        [(); 3].map(|()| Err(Error::KeyHidesValue))
    );
}

#[test]
fn an_audit_looks_past_a_cycle_for_false_bounds() {
    let bounds = Bounds::between(0, 1);
    let pass_or_win = Node {
        bounds,
        ..node([Step::again(0), Step::opponent(1)])
    };
    let fault = audit(
        &Graph(vec![pass_or_win, Node { bounds, ..end(-1) }]),
        &0,
        &Limits::new(),
    );
    assert_eq!(
        fault,
        Ok(Some(Fault::Bounds {
            state: 1,
            bounds,
            value: -1
        }))
    );
}

#[test]
fn an_audit_of_a_game_that_loops_has_its_values() {
    let mut dice = Dice(3);
    for _ in 0..3000 {
        let mut game = random_game(&mut dice, false);
        game.0
            .iter_mut()
            .for_each(|node| node.final_score *= 1 + dice.below(3) as Score);
        let values = crate::finishing::plain_values(&game);
        (game.0.iter_mut().zip(&values))
            .for_each(|(node, &value)| node.bounds = Bounds::exact(value));
        assert_eq!(audit(&game, &0, &Limits::new()), Ok(None));
        game.0[0].bounds = Bounds::exact(values[0] + 1);
        assert!(matches!(
            audit(&game, &0, &Limits::new()),
            Ok(Some(Fault::Bounds { state: 0, .. }))
        ));
    }
}

/// One toss of a real coin, whose verdict is claimed to be known.
struct Toss(Option<std::cell::RefCell<Dice>>);

impl Game for Toss {
    type State = Score;
    type Move = ();
    type Key = Score;

    fn moves(&self, &side: &Score, out: &mut Moves<'_, ()>) {
        out.extend((side == 0).then_some(()));
    }
    fn play(&self, _: &Score, _: &()) -> Step<Score> {
        Step::again(
            self.0
                .as_ref()
                .map_or(1, |dice| [-1, 1][dice.borrow_mut().below(2)]),
        )
    }
    fn final_score(&self, &side: &Score) -> Score {
        side
    }
    fn key(&self, &side: &Score) -> Score {
        side
    }
    fn known_verdict(&self, _: &Score) -> Option<Verdict> {
        Some(Verdict::Win(0))
    }
}

#[test]
fn an_audit_notices_a_die_and_a_false_verdict() {
    for seed in 0..100 {
        let fault = audit(&Toss(Some(Dice(seed).into())), &0, &Limits::new());
        assert_eq!(fault, Ok(Some(Fault::Unrepeatable { state: 0, mv: () })));
    }
    let (state, verdict) = (0, Verdict::Win(1));
    assert_eq!(
        audit(&Toss(None), &0, &Limits::new()),
        Ok(Some(Fault::KnownVerdict { state, verdict }))
    );
}
