//! Puzzles of many shapes always finish, and every best route is found.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use perfect_play::{Error, Puzzle, Score, Step};

use crate::games::{Graph, Node, end, node};
use crate::puzzles::{UNSOLVABLE, plain_count};
use crate::support::Dice;
use crate::textbook::{AsGame, CountDown, Doubling, Eight, Hanoi, LightsOut, Maze, Textbook};

fn cost<P: Textbook>(puzzle: P, most_nodes: u64) -> u64 {
    let mut solver = Puzzle::cheapest(AsGame(puzzle)).node_limit(most_nodes);
    solver.solve(&puzzle.start()).unwrap().unwrap().cost()
}

#[test]
fn textbook_puzzles_take_about_a_node_for_each_move() {
    assert_eq!(cost(Eight(1 << 8), 500_000), 3);
    assert_eq!(cost(Eight(u16::MAX), 500_000), 31);
    assert_eq!(cost(Doubling(10_000), 25_000), 1);
    assert_eq!(cost(LightsOut::<4>, 70_000), 4);
    assert_eq!(cost(Hanoi(8), 400_000), 33);
    assert_eq!(cost(CountDown(5_000_000), 10_100_000), 2_500_000);
}

#[test]
#[ignore = "slow"]
fn long_textbook_puzzles_finish() {
    assert_eq!(cost(LightsOut::<5>, 25 << 23), 15);
    assert_eq!(cost(Hanoi(12), 6 << 24), 81);
    let routes = Puzzle::shortest(AsGame(Hanoi(11))).count_routes(&Hanoi(11).start());
    assert_eq!(routes, Ok(74_056_628));
}

#[test]
fn the_routes_of_a_maze_pass_through_just_its_best_states() {
    let mut most = 0;
    for maze in (5..60).step_by(2).map(Maze) {
        let mut puzzle = Puzzle::cheapest(AsGame(maze));
        let count = puzzle.count_routes(&maze.start()).unwrap();
        let routes = puzzle.best_routes(&maze.start()).unwrap();
        let passed = routes.iter().flat_map(|route| route.into_moves());
        let passed = passed
            .map(|(state, _)| state)
            .chain(routes.cost().map(|_| maze.start()));
        let states = BTreeSet::from_iter(routes.states().map(|(&state, _)| state));
        assert_eq!(BTreeSet::from_iter(passed), states);
        assert_eq!(routes.iter().count() as u128, count);
        most = most.max(count);
    }
    assert!(most > 1);
}

#[test]
fn routes_come_lazily_and_endless_ties_have_no_count() {
    let mut puzzle = Puzzle::shortest(AsGame(CountDown(100_001)));
    let routes = puzzle.best_routes(&100_001).unwrap();
    assert!(
        routes
            .iter()
            .take(3)
            .all(|route| route.moves().len() == 50_001)
    );
    let mut free = Puzzle::cheapest(AsGame(Doubling(10)));
    assert_eq!(free.count_routes(&0), Err(Error::EndlessCount));
    assert!(free.best_routes(&0).unwrap().iter().next().is_some());
}

#[test]
fn a_search_that_cannot_fit_ends_with_its_floor() {
    let mut puzzle = Puzzle::shortest(AsGame(Hanoi(10))).table_bytes(1 << 20);
    let Err(Error::TooLarge { bounds, .. }) = puzzle.solve(&Hanoi(10).start()) else {
        panic!()
    };
    assert!((15..=49).contains(&bounds.lower()), "{bounds:?}");
    let route = puzzle.table_bytes(1 << 28).solve(&Hanoi(10).start());
    assert_eq!(route.unwrap().unwrap().cost(), 49);
}

#[test]
fn a_guide_above_zero_at_the_goal_is_refused() {
    let mut puzzle = Puzzle::shortest(AsGame(CountDown(9))).guided_by(|_| 1);
    assert_eq!(
        puzzle.count_routes(&9),
        Err(Error::GuideTooHigh { guess: 1, cost: 0 })
    );
}

#[test]
fn a_goal_that_scores_nothing_shows_as_a_dead_end() {
    let node = |to: &[usize]| Node {
        steps: to.iter().copied().map(Step::again).collect(),
        ..crate::games::end(0)
    };
    for (goal, dead_ends) in [(node(&[]), 1), (node(&[0]), 0)] {
        let mut puzzle = Puzzle::shortest(Graph(vec![node(&[1]), goal]));
        assert_eq!(
            (puzzle.solve(&0), puzzle.dead_ends()),
            (Ok(None), dead_ends)
        );
    }
}

/// A corridor, a grid, a tree or a tangle, whose last state is solved.
fn shaped(dice: &mut Dice, count: usize) -> Graph {
    let (shape, costs, width) = (dice.below(5), dice.below(4), count.isqrt());
    let mut node = |at: usize| {
        let targets = match shape {
            0 => vec![at + 1, at + 2, at.saturating_sub(1)],
            1 => vec![
                at + 1,
                at + width,
                at.saturating_sub(1),
                at.saturating_sub(width),
            ],
            2 => vec![3 * at + 1, 3 * at + 2, 3 * at + 3, at / 3],
            3 => (0..count.ilog2())
                .map(|bit| at ^ 1 << bit)
                .chain([at + count / 2])
                .collect(),
            _ => vec![at + 1, dice.below(count), dice.below(count)],
        };
        let mut cost =
            || [1, dice.below(3), 1 + dice.below(1000), dice.below(10) / 9][costs] as Score;
        let steps = targets
            .into_iter()
            .filter(|&to| to < count && at < count - 1);
        Node {
            steps: steps.map(|to| Step::again(to).scoring(-cost())).collect(),
            ..crate::games::end(1)
        }
    };
    Graph((0..count).map(&mut node).collect())
}

/// The least cost of reaching each state along these moves.
fn dijkstra(moves: &[Vec<(usize, u64)>], start: usize) -> Vec<u64> {
    let (mut costs, mut queue) = (
        vec![UNSOLVABLE; moves.len()],
        BinaryHeap::from([Reverse((0, start))]),
    );
    while let Some(Reverse((cost, at))) = queue.pop() {
        if costs[at] == UNSOLVABLE {
            costs[at] = cost;
            queue.extend(
                moves[at]
                    .iter()
                    .map(|&(to, more)| Reverse((cost + more, to))),
            );
        }
    }
    costs
}

#[test]
#[ignore = "slow"]
fn no_shape_of_puzzle_takes_much_more_than_dijkstra() {
    let (mut dice, mut fitted) = (Dice(7), 0);
    for case in 0..240 {
        let count = [12, 60, 12_000][case % 3];
        let game = shaped(&mut dice, count);
        let (mut forward, mut backward) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for (from, node) in game.0.iter().enumerate() {
            for step in &node.steps {
                forward[from].push((*step.state(), step.gain().unsigned_abs()));
                backward[*step.state()].push((from, step.gain().unsigned_abs()));
            }
        }
        let (spent, left) = (dijkstra(&forward, 0), dijkstra(&backward, count - 1));
        let plain_nodes: usize = (0..count)
            .filter(|&at| spent[at] <= left[0])
            .map(|at| forward[at].len())
            .sum();
        // No guide, a weak one, a strong one, and one that is not consistent.
        let eighths = [[0; 3], [2; 3], [6; 3], [7, 1, 5]][dice.below(4)];
        let guide = |&at: &usize| left[at].min(1 << 40) * eighths[at % 3] / 8;
        let puzzle = || Puzzle::cheapest(game.clone()).guided_by(guide);
        let (mut roomy, expected) = (puzzle(), Some(left[0]).filter(|&cost| cost != UNSOLVABLE));
        assert_eq!(
            roomy.solve(&0).unwrap().map(|route| route.cost()),
            expected,
            "{case}"
        );
        let nodes = roomy.statistics().nodes();
        assert!(
            nodes <= 20 * plain_nodes as u64,
            "{case}: {nodes} for {plain_nodes}"
        );
        if count > 60 && case % 4 > 0 {
            continue;
        }
        // With too little room, it goes depth first or says so.
        match puzzle().size_limit(count).node_limit(200_000).solve(&0) {
            Ok(route) => {
                assert_eq!(route.map(|it| it.cost()), expected, "{case}");
                fitted += 1;
            }
            Err(Error::TooLarge { bounds, .. } | Error::Stopped { bounds, .. }) => {
                assert!(bounds.lower().max(0) as u64 <= left[0])
            }
            Err(error) => panic!("{case}: {error}"),
        }
        if count <= 60 {
            assert_eq!(
                roomy.count_routes(&0),
                plain_count(&game, &left).ok_or(Error::EndlessCount),
                "{case}"
            );
        }
        match roomy.best_routes(&0) {
            Ok(routes) => {
                let best = (0..count).filter(|&at| {
                    spent[at].checked_add(left[at]) == expected && expected.is_some()
                });
                assert_eq!(
                    BTreeSet::from_iter(routes.states().map(|(&at, cost)| (at, cost))),
                    best.map(|at| (at, spent[at])).collect()
                );
            }
            Err(error) => assert_eq!(error, Error::EndlessCount),
        }
    }
    assert!(fitted > 60, "{fitted}");
}

#[test]
fn free_cycles_leave_the_routes_that_repeat_no_state() {
    let free = |next: &[usize]| node(next.iter().map(|&next| Step::again(next)));
    // From 3, the only way on is back to 1, which is on the line when 3 is met. And 4 is a trap.
    let game = Graph(vec![
        free(&[1]),
        free(&[1, 3, 4, 2]),
        end(1),
        free(&[1]),
        free(&[4]),
    ]);
    let mut puzzle = Puzzle::cheapest(game);
    assert_eq!(puzzle.count_routes(&0), Err(Error::EndlessCount));
    let routes = puzzle.best_routes(&0).unwrap();
    assert_eq!(
        Vec::from_iter(routes.iter().map(|it| it.into_moves())),
        [[0, 3]]
    );
    let mut states = Vec::from_iter(routes.states().map(|(&state, _)| state));
    states.sort();
    assert_eq!(states, [0, 1, 2, 3]);
}

#[test]
fn any_route_comes_sooner_by_a_guide_that_is_too_high_and_is_not_called_best() {
    let eight = Eight(u16::MAX);
    let tile = |state: u64, cell: u64| state >> (4 * cell) & 15;
    let best = Puzzle::shortest(AsGame(eight))
        .solve(&eight.start())
        .unwrap()
        .unwrap();
    let goal = best.moves().last().unwrap().0;
    let misplaced = |&state: &u64| {
        9 * (0..9)
            .filter(|&cell| tile(state, cell) != tile(goal, cell))
            .count() as u64
    };
    let mut puzzle = Puzzle::any(AsGame(eight)).guided_by(misplaced);
    let route = puzzle.solve(&eight.start()).unwrap().unwrap();
    assert!(best.is_best() && !route.is_best() && route.cost() > best.cost());
    assert!(route.moves().len() as u64 == route.cost() && puzzle.statistics().nodes() < 20_000);
    let end = route.moves().iter().fold(eight.start(), |state, mv| {
        assert!(eight.next(state).any(|legal| legal == *mv));
        mv.0
    });
    assert_eq!(end, goal);
    assert_eq!(puzzle.count_routes(&eight.start()), Ok(40));
}
