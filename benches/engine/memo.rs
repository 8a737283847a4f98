//! The engine beside the `HashMap` memo that a user would otherwise write.
//!
//! `engine` and `memo` have the same rules, key and move order, and no hooks. `hooks` is the
//! crate's own game, with its bounds, candidates and key.

use std::collections::HashMap;
use std::hint::black_box;

use criterion::{Criterion, SamplingMode};
use perfect_play::boxes::{ThreeBoxes, Triple};
use perfect_play::taxman::Deck;
use perfect_play::{Game, Moves, Score, Solver, Step};

use crate::shared::is_long;

type Boxes = [u32; 3];

/// Three boxes in ascending order. A move is the boxes that it leaves.
struct PlainBoxes;

/// The box kept and the box split, in the order tried.
const KEPT_AND_SPLIT: [(usize, usize); 6] = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)];

fn splits(kept: u32, split: u32) -> impl Iterator<Item = Boxes> {
    (1..split / 2 + 1).map(move |part| [kept, part, split - part])
}

fn sorted([kept, low, high]: Boxes) -> Boxes {
    [kept.min(low), kept.max(low).min(high), kept.max(high)]
}

impl Game for PlainBoxes {
    type State = Boxes;
    type Move = Boxes;
    type Key = Boxes;

    fn moves(&self, boxes: &Boxes, out: &mut Moves<'_, Boxes>) {
        for (kept, split) in KEPT_AND_SPLIT {
            out.extend(splits(boxes[kept], boxes[split]));
        }
    }
    fn play(&self, _: &Boxes, after: &Boxes) -> Step<Boxes> {
        Step::opponent(sorted(*after))
    }
    fn final_score(&self, _: &Boxes) -> Score {
        -1
    }
    fn key(&self, boxes: &Boxes) -> Boxes {
        *boxes
    }
}

/// Lists moves lazily, and stops at the first that wins.
fn wins(boxes: Boxes, memo: &mut HashMap<Boxes, bool>) -> bool {
    if let Some(&known) = memo.get(&boxes) {
        return known;
    }
    let won = KEPT_AND_SPLIT.into_iter().any(|(kept, split)| {
        splits(boxes[kept], boxes[split]).any(|after| !wins(sorted(after), memo))
    });
    memo.insert(boxes, won);
    won
}

pub fn boxes(criterion: &mut Criterion) {
    let starts = [[7, 8, 17], [100, 200, 300]].into_iter();
    for start @ [a, b, c] in starts.take(1 + usize::from(is_long())) {
        let triple = Triple::new((a.into(), b.into(), c.into())).unwrap();
        let expected = perfect_play::boxes::is_winning(triple.boxes()).unwrap();
        let mut group = criterion.benchmark_group(format!("boxes_{a}_{b}_{c}"));
        group.sampling_mode(SamplingMode::Flat);
        group.bench_function("engine", |b| {
            b.iter(|| {
                assert_eq!(
                    Solver::new(PlainBoxes).at_least(black_box(&start), 1),
                    Ok(expected)
                )
            });
        });
        group.bench_function("memo", |b| {
            b.iter(|| assert_eq!(wins(black_box(start), &mut HashMap::new()), expected));
        });
        group.bench_function("hooks", |b| {
            b.iter(|| {
                assert_eq!(
                    Solver::new(ThreeBoxes).at_least(black_box(&triple), 1),
                    Ok(expected)
                )
            });
        });
    }
}

/// Tax Man with bit x for card x.
#[derive(Clone)]
struct PlainTaxMan {
    proper_divisors: Vec<u64>,
}

impl PlainTaxMan {
    fn new(n: usize) -> Self {
        let divisors = |card: usize| {
            (1..card)
                .filter(|&d| card.is_multiple_of(d))
                .map(|d| 1 << d)
                .sum()
        };
        Self {
            proper_divisors: (0..=n).map(divisors).collect(),
        }
    }

    fn picks(&self, table: u64) -> impl Iterator<Item = usize> {
        let cards = (0..self.proper_divisors.len()).rev();
        cards.filter(move |&card| table >> card & 1 == 1 && table & self.proper_divisors[card] != 0)
    }

    fn after(&self, table: u64, card: usize) -> u64 {
        table & !(1 << card | self.proper_divisors[card])
    }

    fn best(&self, table: u64, memo: &mut HashMap<u64, Score>) -> Score {
        if let Some(&known) = memo.get(&table) {
            return known;
        }
        let scores = self
            .picks(table)
            .map(|card| card as Score + self.best(self.after(table, card), memo));
        let best = scores.max().unwrap_or(0);
        memo.insert(table, best);
        best
    }
}

impl Game for PlainTaxMan {
    type State = u64;
    type Move = usize;
    type Key = u64;

    fn moves(&self, table: &u64, out: &mut Moves<'_, usize>) {
        out.extend(self.picks(*table));
    }
    fn play(&self, table: &u64, card: &usize) -> Step<u64> {
        Step::again(self.after(*table, *card)).scoring(*card as Score)
    }
    fn final_score(&self, _: &u64) -> Score {
        0
    }
    fn key(&self, table: &u64) -> u64 {
        *table
    }
}

pub fn taxman(criterion: &mut Criterion) {
    let with_hooks = |n: u32| {
        let deck = Deck::new(1..=black_box(n)).unwrap();
        let start = deck.start();
        Solver::new(deck).value(&start).unwrap()
    };
    let (game, start, expected) = (PlainTaxMan::new(30), (1 << 31) - 2, with_hooks(30));
    let mut group = criterion.benchmark_group("taxman_30");
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("engine", |b| {
        b.iter(|| {
            assert_eq!(
                Solver::new(game.clone()).value(black_box(&start)),
                Ok(expected)
            )
        });
    });
    group.bench_function("memo", |b| {
        b.iter(|| assert_eq!(game.best(black_box(start), &mut HashMap::new()), expected));
    });
    group.bench_function("hooks", |b| b.iter(|| with_hooks(30)));
    group.finish();
    criterion.bench_function("taxman_50/hooks", |b| b.iter(|| with_hooks(50)));
}
