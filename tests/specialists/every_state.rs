//! Every state of a game, by each method, against a plain loop.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use perfect_play::{
    Analysis, Error, Game, IndexFault, Limits, Moves, Phase, Score, Solver, Step, Symmetries,
    Tablebase, Verdict, proof,
};

use crate::graphs::Graph;
use crate::support::Dice;

/// Every state is in the table, and a fifth of the moves keep the turn.
fn random(seed: u64, count: u64) -> Graph {
    let mut dice = Dice(seed << 20);
    let reach = [3, 10, count as usize][dice.below(3)];
    let moves = 3 + dice.below(4);
    let steps = Vec::from_iter((0..count).map(|from| {
        Vec::from_iter((0..dice.below(moves)).map(|_| {
            let turn = if dice.below(5) == 0 {
                Step::again
            } else {
                Step::opponent
            };
            turn((from + count - 1 + dice.below(reach) as u64) % count)
        }))
    }));
    Graph {
        final_score: Arc::new(|state| [-1, -1, 0, 1][state as usize % 4]),
        ..Graph::new(count, move |state| steps[state as usize].clone())
    }
}

/// One round for each length, from the definition.
fn plain(game: &Graph) -> BTreeMap<u64, Verdict> {
    let steps = Vec::from_iter(game.states().map(|state| (game.steps)(state)));
    let ended = |state| {
        [Verdict::Loss(0), Verdict::Draw, Verdict::Win(0)][(game.final_score(&state) + 1) as usize]
    };
    let mut verdicts = Vec::from_iter(game.states().map(|it| {
        if steps[it as usize].is_empty() {
            ended(it)
        } else {
            Verdict::Draw
        }
    }));
    for length in 1.. {
        let before = verdicts.clone();
        let wins = |step: &Step<u64>| match before[*step.state() as usize] {
            Verdict::Draw => None,
            verdict => Some(matches!(verdict, Verdict::Win(_)) == step.is_again()),
        };
        for (verdict, steps) in verdicts.iter_mut().zip(&steps) {
            if *verdict == Verdict::Draw && steps.iter().any(|it| wins(it) == Some(true)) {
                *verdict = Verdict::Win(length);
            } else if *verdict == Verdict::Draw
                && !steps.is_empty()
                && steps.iter().all(|it| wins(it) == Some(false))
            {
                *verdict = Verdict::Loss(length);
            }
        }
        if verdicts == before {
            break;
        }
    }
    (0..).zip(verdicts).collect()
}

fn verdicts(analysis: &Analysis<Graph>) -> BTreeMap<u64, Verdict> {
    analysis
        .iter()
        .map(|(&state, verdict)| (state, verdict))
        .collect()
}

#[test]
fn every_method_agrees_with_a_plain_loop() {
    for seed in 0..300 {
        // A few are large enough for threads.
        let count = if seed % 75 == 0 {
            150_000
        } else {
            1 + seed * seed % 400
        };
        let (game, limits) = (
            random(seed, count),
            Limits::new().threads(1 + seed as usize % 4),
        );
        let expected = plain(&game);
        let starts = || game.states().filter(|state| state % 3 == 0);
        let alone = Analysis::from_starts(game.clone(), starts(), &limits).unwrap();
        assert!(starts().all(|start| alone.verdict(&start).is_some()));
        assert!(
            alone
                .iter()
                .all(|(state, verdict)| expected[state] == verdict),
            "{seed}"
        );
        let shared = Analysis::in_parallel(game.clone(), starts(), &limits).unwrap();
        assert!(shared.iter().eq(alone.iter()), "{seed}");
        #[cfg(feature = "serde")]
        {
            let mut file = Vec::new();
            shared.save(&mut file, "random").unwrap();
            let loaded = Analysis::load(game.clone(), &file[..], "random", &limits).unwrap();
            assert!(loaded.iter().eq(alone.iter()), "{seed}");
        }
        for game in [game.hooked(), game.clone()] {
            let table = Tablebase::outcomes(game.clone(), &limits).unwrap();
            assert_eq!(BTreeMap::from_iter(table.iter()), expected, "{seed}");
            for (verdict, count) in table.counts() {
                assert_eq!(
                    expected.values().filter(|&&it| it == verdict).count() as u64,
                    count
                );
            }
            assert_eq!(table.counts().iter().map(|it| it.1).sum::<u64>(), count);
            // Work that is stopped is never passed off as whole.
            let limits = limits.clone().node_limit(seed * seed);
            match Tablebase::outcomes(game.clone(), &limits) {
                Ok(table) => assert_eq!(BTreeMap::from_iter(table.iter()), expected),
                Err(error) => assert!(matches!(error, Error::Stopped { .. })),
            }
            match Analysis::in_parallel(game.clone(), game.states(), &limits) {
                Ok(analysis) => assert_eq!(verdicts(&analysis), expected),
                Err(error) => assert!(matches!(error, Error::Stopped { .. })),
            }
        }
    }
}

#[test]
fn threads_that_are_short_of_room_do_not_repeat_their_work() {
    let (count, width) = (100_000, 12);
    let game = Graph::take(width, count);
    let limits = Limits::new().threads(2).table_bytes(128 << 20);
    let limits = limits.node_limit(count * width * 5 / 4);
    let analysis = Analysis::in_parallel(game.clone(), game.states(), &limits).unwrap();
    assert_eq!(analysis.verdict(&26), Some(Verdict::Loss(4)));
}

#[test]
fn a_false_list_of_predecessors_is_named() {
    let game = Graph::take(3, 1000).hooked();
    let lists: [fn(u64) -> Vec<_>; 3] = [
        |heap| (heap + 1..heap + 3).map(Step::opponent).collect(),
        |heap| (heap + 1..heap + 5).map(Step::opponent).collect(),
        |heap| (heap + 1..heap + 4).map(Step::again).collect(),
    ];
    for list in lists {
        let game = Graph {
            predecessors: Arc::new(list),
            ..game.clone()
        };
        let error = Tablebase::outcomes(game, &Limits::new()).unwrap_err();
        assert!(
            matches!(error, Error::Index(IndexFault::Predecessors { .. })),
            "{error}"
        );
    }
}

#[test]
fn each_phase_is_reported() {
    let phases = Arc::new(Mutex::new(Vec::new()));
    let heard = phases.clone();
    let limits =
        Limits::new().on_progress(move |progress| heard.lock().unwrap().push(progress.phase()));
    let game = Graph::new(1 << 20, |at| {
        Vec::from_iter(
            [at / 2, at / 3, at ^ 1]
                .map(Step::opponent)
                .into_iter()
                .filter(|_| at > 1),
        )
    });
    Analysis::from_starts(game.clone(), game.states(), &limits).unwrap();
    let of_analysis = std::mem::take(&mut *phases.lock().unwrap());
    Tablebase::outcomes(game.hooked(), &limits).unwrap();
    assert!(
        of_analysis
            .iter()
            .any(|it| matches!(it, Phase::Listing { done: 1.., .. }))
    );
    for phases in [of_analysis, phases.lock().unwrap().clone()] {
        assert!(
            phases.iter().any(|it| matches!(it, Phase::Backward { .. })),
            "{phases:?}"
        );
    }
}

/// Take one or two, with a count of the moves that are played.
struct Counted(AtomicU64);

impl Game for Counted {
    type State = u32;
    type Move = u32;
    type Key = u32;

    fn moves(&self, &heap: &u32, out: &mut Moves<'_, u32>) {
        out.extend(1..=heap.min(2));
    }
    fn play(&self, heap: &u32, taken: &u32) -> Step<u32> {
        self.0.fetch_add(1, Ordering::Relaxed);
        Step::opponent(heap - taken)
    }
    fn final_score(&self, _: &u32) -> Score {
        -1
    }
    fn key(&self, &heap: &u32) -> u32 {
        heap
    }
}

#[test]
fn a_long_game_is_proved_with_a_few_moves_for_each_line() {
    let (game, mut file) = (Counted(AtomicU64::new(0)), Vec::new());
    let analysis = Analysis::new(&game, &100_000, &Limits::new()).unwrap();
    game.0.store(0, Ordering::Relaxed);
    let verdict = proof::write_verdict(&mut Solver::new(&analysis), &100_000, &mut file).unwrap();
    let (played, lines) = (
        game.0.load(Ordering::Relaxed),
        file.split(|&it| it == b'\n').count() as u64,
    );
    assert!(played < 10 * lines, "{played} for {lines}");
    assert_eq!(
        proof::check_verdict(&game, &100_000, &file[..])
            .unwrap()
            .verdict(),
        verdict
    );
    assert_eq!(verdict, Verdict::Win(66_667));
}

#[test]
fn a_key_is_the_least_of_a_boards_images() {
    let mut dice = Dice(5);
    let shapes = (1..=8).flat_map(|rows| {
        (1..=16).flat_map(move |columns| (1..=4).map(move |bits| (rows, columns, bits)))
    });
    for (rows, columns, bits) in shapes {
        let Some(symmetries) = Symmetries::new(rows, columns, bits) else {
            assert!(rows * columns * bits > 64);
            continue;
        };
        let image = |board: u64, how: u32| {
            let moved = |cell: u32| {
                let (row, column) = (cell / columns, cell % columns);
                let (row, column) = (
                    [row, rows - 1 - row][how as usize / 2 % 2],
                    [column, columns - 1 - column][how as usize % 2],
                );
                let to = if how < 4 {
                    row * columns + column
                } else {
                    column * columns + row
                };
                (board >> (cell * bits) & ((1 << bits) - 1)) << (to * bits)
            };
            (0..rows * columns).map(moved).sum::<u64>()
        };
        for _ in 0..30 {
            let mut board = || {
                ((dice.below(1 << 31) as u64) << 33
                    ^ (dice.below(1 << 31) as u64) << 9
                    ^ dice.below(512) as u64)
                    >> (64 - rows * columns * bits)
            };
            let (sparse, other) = (board() & board() & board() & board(), board());
            let least = |ways: u32| {
                (0..ways)
                    .map(|how| [sparse, other].map(|it| image(it, how)))
                    .min()
                    .unwrap()
            };
            assert_eq!(
                symmetries.key([sparse, other]),
                least(if rows == columns { 8 } else { 4 })
            );
            assert_eq!(
                Symmetries::mirror(rows, columns, bits)
                    .unwrap()
                    .key([sparse, other]),
                least(2)
            );
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_saved_analysis_is_still_read_unless_it_is_damaged_or_foreign() {
    /// Taking one to three of nine counters.
    const SAVED: &[u8] = include_bytes!("analysis-version-1.bin");
    let load = |most, file: &[u8], label| {
        Analysis::load(Graph::take(most, 10), file, label, &Limits::new())
    };
    assert_eq!(
        verdicts(&load(3, SAVED, "take").unwrap()),
        plain(&Graph::take(3, 10))
    );
    assert!(load(3, SAVED, "give").is_err());
    assert!(
        load(2, SAVED, "take")
            .unwrap_err()
            .to_string()
            .contains("does not follow from the rules")
    );
    for at in 0..SAVED.len() {
        let mut damaged = SAVED.to_vec();
        damaged[at] ^= 4;
        assert!(
            load(3, &damaged, "take").is_err() && load(3, &SAVED[..at], "take").is_err(),
            "{at}"
        );
    }
}
