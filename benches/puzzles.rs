//! `Puzzle`, with one setting for all, beside the `pathfinding` crate and a search written by hand.
//! They share the moves and the guide. Set `PERFECT_PLAY_LONG` to add the slow cases.

#[path = "../tests/yardsticks/fifteen.rs"]
mod fifteen;
#[path = "../tests/yardsticks/grid.rs"]
mod grid;
#[path = "../tests/yardsticks/pegs.rs"]
mod pegs;
#[path = "../tests/yardsticks/rush_hour.rs"]
mod rush_hour;
#[path = "../tests/yardsticks/tolls.rs"]
mod tolls;

mod shared;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use pathfinding::prelude::{astar, bfs, idastar};
use perfect_play::{Limits, Puzzle, count_wins};
use smallvec::SmallVec;

use fifteen::{Fifteen, KORFS, SOLVED, distance, gap, slide, slides};
use pegs::Pegs;
use rush_hour::{BOARDS, Places, RushHour};
use shared::{is_long, measure};
use tolls::{Cell, Tolls, toll};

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
    let next = |&state: &u64| slides(state).map(move |cell| (slide(state, cell), 1));
    let is_solved = |&state: &u64| state == SOLVED;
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

fn rush_hour(criterion: &mut Criterion) {
    for (board, moves) in BOARDS {
        let (group, game) = (format!("rush_hour_{moves}"), RushHour::new(board));
        measure(criterion, &group, "puzzle", || {
            let route = Puzzle::shortest(game.clone()).solve(&game.start);
            assert_eq!(route.unwrap().unwrap().cost(), moves);
        });
        let next = |places: &Places| {
            let mut next = SmallVec::<[Places; 24]>::new();
            game.each_slide(places, |slide| next.push(slide.after(places)));
            next
        };
        measure(criterion, &group, "bfs", || {
            let states = bfs(&game.start, next, RushHour::is_free).unwrap();
            assert_eq!(states.len() as u64, moves + 1);
        });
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
        let next = |&cell: &Cell| game.beside(cell).map(|cell| (cell, toll(cell)));
        measure(criterion, &group, "astar", || {
            astar(&(0, 0), next, guide, |cell| guide(cell) == 0).unwrap()
        });
    }
}

fn counts(criterion: &mut Criterion) {
    measure(criterion, "count_wins", "triangle", || {
        let count = count_wins(&Pegs::TRIANGLE, &Pegs::TRIANGLE.start(), &Limits::new());
        assert_eq!(count, Ok(29_760));
    });
    if is_long() {
        measure(criterion, "count_wins", "english", || {
            let limits = Limits::new().size_limit(1 << 25);
            let count = count_wins(&Pegs::ENGLISH, &Pegs::ENGLISH.start(), &limits);
            assert_eq!(count, Ok(40_861_647_040_079_968));
        });
    }
}

criterion_group! {
    name = benches;
    config = shared::criterion();
    targets = korfs_boards, rush_hour, tolls, counts
}
criterion_main!(benches);
