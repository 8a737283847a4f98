//! What it costs to write and to check a proof, beside a plain solve.
//!
//! Every run starts from nothing and pays for its own tables. Set `PERFECT_PLAY_LONG` to add the
//! large games.

mod shared;

#[path = "../tests/engine/connect_four/rules.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod connect_four;
#[path = "../tests/yardsticks/domineering.rs"]
mod domineering;
#[path = "../tests/yardsticks/grid.rs"]
mod grid;
#[path = "../tests/yardsticks/kalah.rs"]
mod kalah;
#[path = "../tests/yardsticks/othello.rs"]
mod othello;

use std::cell::LazyCell;
use std::fmt::Display;
use std::hash::Hash;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use perfect_play::proof::{Checker, Trust, Writer};
use perfect_play::taxman::Deck;
use perfect_play::{Game, Solver};

use connect_four::{Board, ConnectFour, one_by_one};
use domineering::Domineering;
use kalah::Kalah;
use othello::Othello;

/// What is proved of each start.
#[derive(Clone, Copy, PartialEq)]
enum Question {
    Value,
    Win,
}

fn row<G: Game<State: Eq + Hash, Move: Display>>(
    c: &mut Criterion,
    name: &str,
    game: impl Fn() -> G,
    starts: &[G::State],
    trust: Trust,
    question: Question,
) {
    let (writer, checker) = (Writer::new().trust(trust), Checker::new().trust(trust));
    let solve = || -> Vec<i64> {
        let mut solver = Solver::new(game());
        let answer = |start| match question {
            Question::Value => solver.value(start).unwrap(),
            Question::Win => solver.at_least(start, 1).unwrap().into(),
        };
        starts.iter().map(answer).collect()
    };
    let write = || -> Vec<Vec<u8>> {
        let mut solver = Solver::new(game());
        let write = |start| {
            let mut file = Vec::new();
            if question == Question::Value {
                writer.write(&mut solver, start, &mut file).unwrap();
            } else {
                (writer.write_at_least(&mut solver, start, 1, &mut file)).unwrap();
            }
            file
        };
        starts.iter().map(write).collect()
    };
    let check = |files: &[Vec<u8>], answers: &[i64]| -> usize {
        let check = |((start, file), &answer): ((_, &Vec<u8>), _)| {
            let proof = checker.check_bounds(&game(), start, &file[..]).unwrap();
            match question {
                Question::Value => assert_eq!(proof.bounds().lower(), answer),
                Question::Win => assert_eq!(proof.bounds().lower() >= 1, answer == 1),
            }
            proof.positions()
        };
        starts.iter().zip(files).zip(answers).map(check).sum()
    };
    let name = format!("{trust:?}/{name}").to_lowercase();
    // Nothing is solved for a benchmark that is only listed, or is filtered out.
    let proofs = LazyCell::new(|| {
        let (files, answers) = (write(), solve());
        let bytes: usize = files.iter().map(Vec::len).sum();
        println!(
            "{name}: {} positions in {bytes} bytes",
            check(&files, &answers)
        );
        (files, answers)
    });

    let mut group = c.benchmark_group(&name);
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("solve", |b| b.iter(solve));
    group.bench_function("write", |b| b.iter(write));
    group.bench_function("check", |b| {
        let (files, answers) = &*proofs;
        b.iter(|| check(files, answers));
    });
}

/// Undecided positions of this many stones, from seeded play that gives away no win in one.
fn openings(stones: usize, count: usize) -> Vec<Board> {
    let mut seed = 7u64;
    let mut game = || {
        let mut board = Board::default();
        for _ in 0..stones {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let choice = (seed >> 33) as usize % board.safe().count_ones() as usize;
            board = board.play(one_by_one(board.safe()).nth(choice)?);
            if board.bounds().lower() == board.bounds().upper() {
                return None;
            }
        }
        Some(board)
    };
    (0..).filter_map(|_: u32| game()).take(count).collect()
}

fn games(c: &mut Criterion) {
    use Question::{Value, Win};
    use Trust::{Hooks, Rules};

    let mut sides = vec![(6, Hooks)];
    let mut kalahs = vec![(5, 3, Hooks), (4, 3, Rules)];
    let mut decks = vec![(24, Rules)];
    if shared::is_long() {
        let boards = openings(16, 100);
        row(c, "connect_four", || ConnectFour, &boards, Hooks, Value);
        sides.extend([(7, Hooks), (6, Rules)]);
        kalahs.extend([(4, 4, Hooks), (6, 3, Hooks)]);
        decks.push((50, Hooks));
    }
    for (side, trust) in sides {
        let (name, game) = (format!("domineering_{side}"), Domineering { side });
        row(c, &name, || game, &[game.start()], trust, Win);
    }
    for (width, seeds, trust) in kalahs {
        let (name, game) = (format!("kalah_{width}_{seeds}"), Kalah { width });
        row(c, &name, || game, &[game.start(seeds)], trust, Value);
    }
    let game = Othello { side: 4 };
    row(c, "othello_4", || game, &[game.start()], Rules, Value);
    for (cards, trust) in decks {
        let (name, deck) = (format!("deck_{cards}"), Deck::new(1..=cards).unwrap());
        row(c, &name, || deck.clone(), &[deck.start()], trust, Value);
    }
}

criterion_group! {
    name = benches;
    config = shared::criterion();
    targets = games
}
criterion_main!(benches);
