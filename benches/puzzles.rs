//! `Puzzle`, with one setting for all, beside the `pathfinding` crate and a search written by hand.
//! They share the moves and the guide. Set `PERFECT_PLAY_LONG` to add the slow cases, or give
//! `-- once` with `korf` or `textbook` for single runs of the slowest. The rows for `pathfinding`
//! need the feature `peers`.

#[path = "../tests/yardsticks/cube.rs"]
mod cube;
#[path = "../tests/yardsticks/fifteen.rs"]
mod fifteen;
#[path = "../tests/yardsticks/grid.rs"]
mod grid;
#[path = "../tests/yardsticks/pegs.rs"]
mod pegs;
#[path = "../tests/yardsticks/rush_hour.rs"]
mod rush_hour;
#[path = "../tests/yardsticks/textbook.rs"]
mod textbook;
#[path = "../tests/yardsticks/tolls.rs"]
mod tolls;

mod shared;

use std::collections::{HashSet, VecDeque};
use std::hint::black_box;

use criterion::{Criterion, criterion_group};
#[cfg(feature = "peers")]
use pathfinding::prelude::{astar, bfs, dijkstra, idastar};
use perfect_play::{Limits, Puzzle, count_wins};

use fifteen::{Fifteen, KORFS, SOLVED, distance, gap, slide, slides};
use pegs::Pegs;
use rush_hour::{BOARDS, RushHour};
use shared::{is_long, measure, timed};
use textbook::{AsGame, CountDown, Doubling, Eight, Hanoi, LightsOut, Maze, Textbook};
use tolls::{Cell, Tolls};

/// IDA* for the 15-puzzle alone, which never undoes its last move.
fn by_hand(start: u64) -> u64 {
    fn reaches(state: u64, last_gap: u32, moves: u64) -> bool {
        let onward = |cell| cell != last_gap && reaches(slide(state, cell), gap(state), moves - 1);
        distance(&state) <= moves && (state == SOLVED || slides(state).any(onward))
    }
    let mut lengths = (distance(&start)..).step_by(2);
    lengths.find(|&moves| reaches(start, 16, moves)).unwrap()
}

fn korfs_boards(criterion: &mut Criterion) {
    for (number, tiles, moves) in KORFS.into_iter().take(if is_long() { 5 } else { 1 }) {
        let (group, start) = (format!("korf_{number}"), fifteen::packed(tiles));
        let mut time = |name, cost: &dyn Fn(u64) -> u64| {
            measure(criterion, &group, name, || {
                assert_eq!(cost(black_box(start)), moves)
            });
        };
        time("puzzle", &|start| {
            let mut puzzle = Puzzle::shortest(Fifteen).guided_by(distance);
            puzzle.solve(&start).unwrap().unwrap().cost()
        });
        time("by_hand", &by_hand);
        #[cfg(feature = "peers")]
        {
            let next = |&state: &u64| slides(state).map(move |cell| (slide(state, cell), 1));
            let is_solved = |&state: &u64| state == SOLVED;
            time("idastar", &|start| {
                idastar(&start, next, distance, is_solved).unwrap().1
            });
            // On that board it needs gigabytes.
            if number != 1 {
                time("astar", &|start| {
                    astar(&start, next, distance, is_solved).unwrap().1
                });
            }
        }
    }
}

fn rush_hour(criterion: &mut Criterion) {
    for (board, moves) in BOARDS {
        let (group, game) = (format!("rush_hour_{moves}"), RushHour::new(board));
        measure(criterion, &group, "puzzle", || {
            let route = Puzzle::shortest(game.clone()).solve(&game.start);
            assert_eq!(route.unwrap().unwrap().cost(), moves);
        });
        #[cfg(feature = "peers")]
        {
            use rush_hour::Places;
            let next = |places: &Places| {
                let mut next = smallvec::SmallVec::<[Places; 24]>::new();
                game.each_slide(places, |slide| next.push(slide.after(places)));
                next
            };
            measure(criterion, &group, "bfs", || {
                let states = bfs(&game.start, next, RushHour::is_free).unwrap();
                assert_eq!(states.len() as u64, moves + 1);
            });
        }
    }
}

fn tolls(criterion: &mut Criterion) {
    for side in [316, 1000, 3162]
        .into_iter()
        .take(if is_long() { 3 } else { 1 })
    {
        let (group, game) = (format!("tolls_{side}"), Tolls { side });
        let guide = |cell: &Cell| game.steps_left(cell);
        measure(criterion, &group, "puzzle", || {
            Puzzle::cheapest(game)
                .guided_by(guide)
                .solve(&(0, 0))
                .unwrap()
        });
        #[cfg(feature = "peers")]
        {
            let next = |&cell: &Cell| game.beside(cell).map(|cell| (cell, tolls::toll(cell)));
            measure(criterion, &group, "astar", || {
                astar(&(0, 0), next, guide, |cell| guide(cell) == 0).unwrap()
            });
        }
    }
}

fn counts(criterion: &mut Criterion) {
    measure(criterion, "count_wins", "triangle", || {
        let count = count_wins(&Pegs::TRIANGLE, &Pegs::TRIANGLE.start(), &Limits::new());
        assert_eq!(count, Ok(29_760));
    });
    if is_long() {
        measure(criterion, "count_wins", "english", || {
            let count = count_wins(&Pegs::ENGLISH, &Pegs::ENGLISH.start(), &Limits::new());
            assert_eq!(count, Ok(40_861_647_040_079_968));
        });
    }
}

/// Hands `time` each search of a puzzle with no guide. Each checks its cost, if that is given.
fn unguided<P: Textbook>(
    puzzle: P,
    cost: Option<u64>,
    is_weighted: bool,
    mut time: impl FnMut(&str, &dyn Fn()),
) {
    let start = puzzle.start();
    let check = |found: u64| assert_eq!(found, cost.unwrap_or(found));
    let new = if is_weighted {
        Puzzle::cheapest
    } else {
        Puzzle::shortest
    };
    time("puzzle", &|| {
        check(new(AsGame(puzzle)).solve(&start).unwrap().unwrap().cost())
    });
    #[cfg(feature = "peers")]
    let is_solved = |state: &P::State| puzzle.is_solved(state);
    #[cfg(feature = "peers")]
    if is_weighted {
        time("dijkstra", &|| {
            check(
                dijkstra(&start, |&it| puzzle.next(it), is_solved)
                    .unwrap()
                    .1
                    .into(),
            )
        });
    } else {
        let next = |&state: &P::State| puzzle.next(state).map(|(next, _)| next);
        time("bfs", &|| {
            check(bfs(&start, next, is_solved).unwrap().len() as u64 - 1)
        });
    }
}

fn textbook(criterion: &mut Criterion) {
    unguided(Eight(1 << 8), Some(3), true, |name, run| {
        measure(criterion, "eight_one_tile", name, run)
    });
    unguided(Eight(!0), Some(31), false, |name, run| {
        measure(criterion, "eight", name, run)
    });
    unguided(Doubling(10_000), Some(1), true, |name, run| {
        measure(criterion, "doubling", name, run)
    });
    let route = Puzzle::cheapest(AsGame(Maze(141))).solve(&Maze(141).start());
    let cost = route.unwrap().expect("the maze has a route").cost();
    unguided(Maze(141), Some(cost as _), true, |name, run| {
        measure(criterion, "maze", name, run)
    });
    measure(criterion, "maze", "best_routes", || {
        let mut puzzle = Puzzle::cheapest(AsGame(Maze(141)));
        puzzle
            .best_routes(&Maze(141).start())
            .unwrap()
            .states()
            .count()
    });
}

/// The cube by quarter turns, from a state that needs 14.
#[derive(Clone, Copy)]
struct Quarters<'a>(&'a cube::Cube, u32);

impl Textbook for Quarters<'_> {
    type State = u32;

    fn start(self) -> u32 {
        self.1
    }
    fn is_solved(self, &state: &u32) -> bool {
        state == 0
    }
    fn next(self, state: u32) -> impl Iterator<Item = (u32, u32)> {
        [0, 2, 3, 5, 6, 8]
            .into_iter()
            .map(move |mv| (self.0.turned(state, mv), 1))
    }
}

/// The last state that a breadth-first walk from the solved cube reaches.
fn farthest(cube: &cube::Cube) -> u32 {
    let (mut seen, mut queue, mut last) = (HashSet::from([0]), VecDeque::from([0]), 0);
    while let Some(state) = queue.pop_front() {
        let next = Quarters(cube, 0).next(state).map(|(next, _)| next);
        queue.extend(next.filter(|&next| seen.insert(next)));
        last = state;
    }
    last
}

fn large_textbook() {
    let time = |group: &'static str| {
        move |name: &str, run: &dyn Fn()| timed(&format!("{group}/{name}"), run)
    };
    let cube = cube::Cube::new();
    let farthest = farthest(&cube);
    unguided(
        CountDown(5_000_000),
        Some(2_500_000),
        false,
        time("count_down"),
    );
    unguided(Quarters(&cube, farthest), Some(14), false, time("cube"));
    unguided(LightsOut::<5>, Some(15), false, time("lights_out"));
    unguided(Hanoi(12), Some(81), false, time("hanoi_12"));
    let count = || Puzzle::shortest(AsGame(Hanoi(11))).count_routes(&Hanoi(11).start());
    assert_eq!(timed("hanoi_11/count_routes", count), Ok(74_056_628));
    #[cfg(feature = "peers")]
    {
        let next = |&state: &u64| Hanoi(11).next(state);
        let all = || pathfinding::prelude::dijkstra_all(&Hanoi(11).start(), next).len();
        timed("hanoi_11/dijkstra_all", all);
    }
}

fn twelve_boards() {
    let boards = KORFS.map(|(number, tiles, moves)| (number, fifteen::packed(tiles), moves));
    let all = |name, cost: fn(u64) -> u64| {
        let one = |&(number, start, moves)| {
            assert_eq!(timed(&format!("  {number}"), || cost(start)), moves)
        };
        timed(name, || boards.iter().for_each(one));
    };
    all("puzzle", |start| {
        let mut puzzle = Puzzle::shortest(Fifteen).guided_by(distance);
        puzzle.solve(&start).unwrap().unwrap().cost()
    });
    all("by_hand", by_hand);
}

criterion_group! {
    name = benches;
    config = shared::criterion();
    targets = korfs_boards, rush_hour, tolls, counts, textbook
}

fn main() {
    match shared::cases_to_run_once() {
        Some(cases) if cases == ["korf"] => twelve_boards(),
        Some(_) => large_textbook(),
        None => benches(),
    }
}
