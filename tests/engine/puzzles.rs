//! Routes and counts, against plain loops.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use perfect_play::{
    Error, Fault, Game, Limits, Moves, Puzzle, Route, Score, Step, count_wins, legal_moves,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::fifteen::{self, Fifteen, KORFS, SOLVED};
use crate::games::{Graph, Node, TicTacToe, choice, end, node};
use crate::pegs::Pegs;
use crate::random::{LARGE_LOOPY, LOOPY, SMALL, Shape, graph};
use crate::rush_hour::{BOARDS, RushHour};
use crate::support::seeded;
use crate::tolls::Tolls;
use crate::watched::{Watched, panic_quietly};

pub const UNSOLVABLE: u64 = u64::MAX;

fn solitaire(shape: Shape, costs: impl Strategy<Value = Score>) -> impl Strategy<Value = Graph> {
    graph(shape, costs, -1..2i64).prop_map(|mut game| {
        for step in game.0.iter_mut().flat_map(|node| &mut node.steps) {
            *step = Step::again(*step.state()).scoring(-step.gain());
        }
        game
    })
}

/// The cost left from each state, by Bellman and Ford's rounds.
pub fn plain_costs(game: &Graph) -> Vec<u64> {
    let is_solved = |node: &Node| node.steps.is_empty() && node.final_score > 0;
    let ends = game
        .0
        .iter()
        .map(|node| if is_solved(node) { 0 } else { UNSOLVABLE });
    let mut costs: Vec<_> = ends.collect();
    loop {
        let before = costs.clone();
        for (node, cost) in game.0.iter().zip(&mut costs) {
            for step in &node.steps {
                *cost =
                    (*cost).min(before[*step.state()].saturating_add(step.gain().unsigned_abs()));
            }
        }
        if costs == before {
            return costs;
        }
    }
}

/// How many best routes there are, or `None` if one is so long that it has gone round a circle.
pub fn plain_count(game: &Graph, costs: &[u64]) -> Option<u128> {
    let (mut arrivals, mut routes) = (vec![0; costs.len()], 0);
    arrivals[0] = u128::from(costs[0] != UNSOLVABLE);
    for _ in 0..costs.len() {
        let mut next = vec![0_u128; costs.len()];
        for (state, node) in game.0.iter().enumerate() {
            routes += if node.steps.is_empty() {
                arrivals[state]
            } else {
                0
            };
            for step in &node.steps {
                let to = *step.state();
                if costs[to].checked_add(step.gain().unsigned_abs()) == Some(costs[state]) {
                    next[to] = next[to].saturating_add(arrivals[state]);
                }
            }
        }
        arrivals = next;
    }
    arrivals.iter().all(|&count| count == 0).then_some(routes)
}

/// Plays a route to a solution, and returns what its moves gained.
fn replay<G: Game>(game: &G, start: &G::State, route: &Route<G::Move>) -> Score {
    let play = |(state, gained), mv| {
        let step = game.play(&state, mv);
        let gained = gained + step.gain();
        (step.into_state(), gained)
    };
    let (end, gained) = route.moves().iter().fold((start.clone(), 0), play);
    assert!(legal_moves(game, &end).is_empty() && game.final_score(&end) > 0);
    gained
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn costs_and_counts_are_those_of_a_plain_loop(
        game in prop_oneof![
            9 => solitaire(LOOPY, 0..4i64),
            9 => solitaire(LOOPY, prop_oneof![1..4i64, 1..1i64 << 50]),
            2 => solitaire(LARGE_LOOPY, 1..6i64),
        ],
        eighths in vec(0..=8u64, 1..20),
        slice in select(vec![1, 3, 50, u64::MAX]),
        panics in vec(0..200u64, 0..3),
    ) {
        let costs = plain_costs(&game);
        let expected = Some(costs[0]).filter(|&cost| cost != UNSOLVABLE);
        let guide = |&state: &usize| (u128::from(costs[state]) * u128::from(eighths[state % eighths.len()]) / 8) as u64;
        let guide = |state: &usize| if costs[*state] == UNSOLVABLE && !state.is_multiple_of(4) { guide(state) % 7 } else { guide(state) };
        let calls = Cell::new(0);
        let on_call = || if panics.contains(&calls.replace(calls.get() + 1)) { panic_quietly() };
        let watched = Watched { game: &game, on_call };
        let mut puzzle = Puzzle::cheapest(watched).guided_by(guide).node_limit(slice);

        let is_true_stop = |error: &Error| matches!(error, Error::Stopped { bounds, .. } if bounds.lower() <= 0 || bounds.lower() as u64 <= costs[0]);
        let mut solve = || catch_unwind(AssertUnwindSafe(|| puzzle.solve(&0))).ok().filter(|it| !it.as_ref().is_err_and(is_true_stop));
        let route = (0..1_000_000).find_map(|_| solve()).expect("each call gains ground")?;
        prop_assert_eq!(route.as_ref().map(Route::cost), expected);
        prop_assert_eq!(route.map(|route| replay(&game, &0, &route).unsigned_abs()), expected);

        let mut count = || catch_unwind(AssertUnwindSafe(|| puzzle.count_routes(&0))).ok().filter(|it| !it.as_ref().is_err_and(is_true_stop));
        prop_assert_eq!((0..1_000_000).find_map(|_| count()), Some(plain_count(&game, &costs).ok_or(Error::EndlessCount)));
    }

    #[test]
    fn an_audit_finds_a_guide_that_overestimates(game in solitaire(LOOPY, 0..4i64), wrong in 0..4usize) {
        let costs = plain_costs(&game);
        let mut reached = vec![0];
        for _ in 0..costs.len() {
            reached.extend(reached.clone().iter().flat_map(|&state| &game.0[state].steps).map(|step| *step.state()));
            reached.sort_unstable();
            reached.dedup();
        }
        let guide = |&state: &usize| costs[state].saturating_add(u64::from(state == wrong));
        let expected = (reached.contains(&wrong) && costs[wrong] != UNSOLVABLE)
            .then(|| Fault::Guide { state: wrong, guess: costs[wrong] + 1, cost: costs[wrong] });
        prop_assert_eq!(Puzzle::cheapest(game.clone()).guided_by(guide).audit(&0)?, expected);
    }

    #[test]
    fn winning_lines_are_counted_as_one_by_one(game in graph(SMALL, -2..3i64, -2..3i64)) {
        fn lines(game: &Graph, state: usize, sign: Score, total: Score) -> u128 {
            let node = &game.0[state];
            let onward = |step: &Step<usize>| lines(game, *step.state(), if step.is_again() { sign } else { -sign }, total + sign * step.gain());
            node.steps.iter().map(onward).sum::<u128>() + u128::from(node.steps.is_empty() && total + sign * node.final_score > 0)
        }
        prop_assert_eq!(count_wins(&game, &0, &Limits::new())?, lines(&game, 0, 1, 0));
    }
}

#[test]
fn published_boards_take_their_known_costs() {
    for (_, tiles, moves) in &KORFS[..2] {
        let start = fifteen::packed(*tiles);
        for bytes in [0, 1 << 28] {
            let puzzle = Puzzle::shortest(Fifteen).guided_by(fifteen::distance);
            let route = puzzle.table_bytes(bytes).solve(&start).unwrap().unwrap();
            assert_eq!(
                (route.cost(), replay(&Fifteen, &start, &route)),
                (*moves, 0)
            );
        }
    }
    for (board, moves) in BOARDS {
        let game = RushHour::new(board);
        let route = Puzzle::shortest(game.clone()).solve(&game.start);
        assert_eq!(route.unwrap().unwrap().moves().len() as u64, moves);
    }
    let tolls = Tolls { side: 100 };
    let mut puzzle = Puzzle::cheapest(tolls).guided_by(|cell| tolls.steps_left(cell));
    let route = puzzle.solve(&(0, 0)).unwrap().unwrap();
    assert_eq!((route.cost(), replay(&tolls, &(0, 0), &route)), (594, -594));
}

#[test]
fn a_board_one_move_from_done_needs_no_guide() {
    let route = Puzzle::shortest(Fifteen).solve(&fifteen::slide(SOLVED, 1));
    assert_eq!(route.unwrap().unwrap().moves(), [0]);
}

#[test]
fn a_stopped_search_has_a_floor_that_rises() {
    let (_, tiles, moves) = KORFS[4];
    let start = fifteen::packed(tiles);
    let mut puzzle = (Puzzle::shortest(Fifteen).guided_by(fifteen::distance)).node_limit(100_000);
    let floors = [(); 9].map(|()| match puzzle.solve(&start) {
        Err(Error::Stopped { bounds, .. }) => bounds.lower() as u64,
        ending => panic!("{ending:?}"),
    });
    assert!(floors.is_sorted() && floors[0] > fifteen::distance(&start) && floors[8] <= moves);
    assert_eq!(puzzle.statistics().nodes(), 900_000);
}

/// Walk along the numbers to 7 or −7, which are mirror images.
struct Mirrored;

impl Game for Mirrored {
    type State = i64;
    type Move = i64;
    type Key = i64;

    fn moves(&self, at: &i64, out: &mut Moves<'_, i64>) {
        if at.abs() != 7 {
            out.extend([-2, -1, 1, 2]);
        }
    }
    fn play(&self, at: &i64, by: &i64) -> Step<i64> {
        Step::again(at + by)
    }
    fn final_score(&self, _: &i64) -> Score {
        1
    }
    fn key(&self, at: &i64) -> i64 {
        at.abs()
    }
}

#[test]
fn a_route_is_for_the_state_given_and_not_its_mirror_image() {
    for nodes in 0..40 {
        let mut puzzle = Puzzle::shortest(Mirrored).node_limit(nodes);
        _ = puzzle.solve(&1);
        puzzle.set_limits(Limits::new());
        assert_eq!(puzzle.solve(&-1).unwrap().unwrap().moves(), [-2, -2, -2]);
    }
    assert_eq!(Puzzle::shortest(Mirrored).count_routes(&0), Ok(8));
}

#[test]
fn what_no_puzzle_may_have_is_named() {
    let costing = |cost: Score, to| node([Step::again(to).scoring(-cost)]);
    let solve = |nodes: Vec<Node>| Puzzle::cheapest(Graph(nodes)).solve(&0).err();
    assert_eq!(solve(vec![choice([1]), end(1)]), Some(Error::TurnPasses));
    let gaining = solve(vec![costing(-3, 1), end(1)]);
    assert_eq!(gaining, Some(Error::GainingMove { gain: 3 }));
    let dear = (1..=3).map(|to| costing(Score::MAX, to)).chain([end(1)]);
    assert_eq!(solve(dear.collect()), Some(Error::Overflow));

    let forks = |count| (1..=count).map(|to| node([Step::again(to); 2]));
    let count = |nodes: Vec<Node>| count_wins(&Graph(nodes), &0, &Limits::new());
    assert_eq!(count(forks(127).chain([end(1)]).collect()), Ok(1 << 127));
    assert_eq!(
        count(forks(128).chain([end(1)]).collect()),
        Err(Error::Overflow)
    );
    let circling = |score| vec![node([0, 1].map(Step::again)), end(score)];
    assert_eq!(count(circling(1)), Err(Error::EndlessCount));
    assert_eq!(count(circling(0)), Ok(0));
}

/// The 8-puzzle, row by row, with 0 for the gap.
struct Eight;

impl Game for Eight {
    type State = [u8; 9];
    type Move = [usize; 2];
    type Key = [u8; 9];

    fn moves(&self, tiles: &[u8; 9], out: &mut Moves<'_, [usize; 2]>) {
        let gap = tiles.iter().position(|&tile| tile == 0).unwrap();
        let is_beside =
            |cell: &usize| (cell / 3).abs_diff(gap / 3) + (cell % 3).abs_diff(gap % 3) == 1;
        if *tiles != [1, 2, 3, 4, 5, 6, 7, 8, 0] {
            out.extend((0..9).filter(is_beside).map(|cell| [cell, gap]));
        }
    }
    fn play(&self, &(mut tiles): &[u8; 9], &[cell, gap]: &[usize; 2]) -> Step<[u8; 9]> {
        tiles.swap(cell, gap);
        Step::again(tiles)
    }
    fn final_score(&self, _: &[u8; 9]) -> Score {
        1
    }
    fn key(&self, tiles: &[u8; 9]) -> [u8; 9] {
        *tiles
    }
}

#[test]
fn published_counts_come_out() {
    let (triangle, limits) = (Pegs::TRIANGLE, Limits::new());
    assert_eq!(
        count_wins(&triangle, &triangle.start(), &limits),
        Ok(29_760)
    );
    assert_eq!(count_wins(&TicTacToe, &[0, 0], &limits), Ok(131_184));
    let (mut puzzle, hardest) = (Puzzle::shortest(Eight), [8, 6, 7, 2, 5, 4, 3, 0, 1]);
    assert_eq!(puzzle.count_routes(&hardest), Ok(40));
    assert_eq!(puzzle.solve(&hardest).unwrap().unwrap().cost(), 31);
    assert_eq!(puzzle.solve(&[2, 1, 3, 4, 5, 6, 7, 8, 0]), Ok(None));
}
