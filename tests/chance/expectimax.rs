//! The search for games that always end.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;
use std::sync::mpsc::channel;

use perfect_play::{
    Cancel, ChanceCause, Error, Expectimax, Interval, Limits, Odds, Score, Step, Stop,
};

use crate::dice::Tiles;
use crate::games::{Results, Toy, assert_holds, go, toss};
use crate::support::Dice;
use crate::yahtzee::Yahtzee;

/// Every move's weights add up to this, so the value of state s is a whole number of its powers.
const TOTAL: i128 = 6;
const LAYERS: i64 = 9;

/// Each move leads to later layers of `width` states. State 0 is in the first.
pub fn ending_game(seed: u64, width: usize) -> Toy {
    let mut dice = Dice(seed);
    let (is_alone, scoring) = (dice.below(3) == 0, 1 + dice.below(3) * 4);
    let mut states = Vec::new();
    for state in 0..width * LAYERS as usize {
        let mv = |dice: &mut Dice| {
            let (mut results, mut left) = (Results::new(), TOTAL as usize);
            while left > 0 {
                let (weight, layer) = (1 + dice.below(left), state / width + 1 + dice.below(9) / 8);
                let turn = [Step::again, Step::opponent][usize::from(!is_alone) * dice.below(2)];
                let step = turn((layer * width + dice.below(width)) as i64);
                let gain = dice.below(scoring) as Score - scoring as Score / 2;
                results.push((weight as u32, step.scoring(gain)));
                left -= weight;
            }
            results
        };
        let count = [0, 1, 1, 2, 2, 2, 3, 3][dice.below(8)].max(usize::from(state == 0));
        states.push(Vec::from_iter((0..count).map(|_| mv(&mut dice))));
    }
    Toy {
        final_score: Rc::new(|state| state * state % 7 - 3),
        ..Toy::listed(states)
    }
}

/// By definition, the value of each state and of its moves, in units of one over `TOTAL` to the `LAYERS`.
struct Plain(Vec<(i128, Vec<i128>)>);

const UNIT: i128 = TOTAL.pow(LAYERS as u32);

impl Plain {
    fn of(game: &Toy, width: usize) -> Self {
        let mut table = vec![(0, Vec::new()); width * (LAYERS as usize + 2)];
        for state in (0..table.len()).rev() {
            let worth = |(weight, step): &(u32, Step<i64>)| {
                let next = table[*step.state() as usize].0 * if step.is_again() { 1 } else { -1 };
                i128::from(*weight) * (i128::from(step.gain()) * UNIT + next)
            };
            let sums = (game.moves)(state as i64)
                .into_iter()
                .map(|it| it.iter().map(worth).sum::<i128>());
            let moves = Vec::from_iter(
                sums.inspect(|sum| assert_eq!(sum % TOTAL, 0))
                    .map(|sum| sum / TOTAL),
            );
            let ending = i128::from((game.final_score)(state as i64)) * UNIT;
            table[state] = (moves.iter().copied().max().unwrap_or(ending), moves);
        }
        Self(table)
    }
}

#[track_caller]
fn assert_exactly(interval: Interval, units: i128) {
    assert_holds(interval, units as f64 / UNIT as f64, 0.0);
}

#[test]
fn both_solvers_hold_the_exact_value_however_much_is_forgotten() {
    let mut forgotten = 0;
    for seed in 0..400 {
        let width = 1 + seed as usize % 12;
        let game = ending_game(seed, width);
        let (plain, odds) = (Plain::of(&game, width), game.solve().unwrap());
        let mut roomy = Expectimax::new(game.clone());
        let mut tight = match seed % 4 {
            0 => Expectimax::new(game.clone()).table_bytes(2000),
            _ => Expectimax::new(game.clone()).table_cap([0, 8, 30][seed as usize % 3] + width),
        };
        for (&state, listed) in odds.iter().step_by(1 + odds.iter().len() / 3) {
            let (value, moves) = &plain.0[state as usize];
            assert_exactly(listed, *value);
            assert_exactly(roomy.value(&state).unwrap(), *value);
            let found = roomy.move_values(&state).unwrap();
            assert!(found.iter().map(|it| it.0).eq(0..moves.len()));
            found
                .iter()
                .for_each(|&(mv, value)| assert_exactly(value, moves[mv]));
            assert_eq!(tight.move_values(&state), Ok(found));
            for best in [roomy.best_move(&state).unwrap(), odds.best_move(&state)] {
                assert_eq!(best.map(|mv| moves[mv]), moves.iter().copied().max());
            }
        }
        forgotten += usize::from(tight.statistics().expanded() > 2 * roomy.statistics().expanded());
        assert!(seed % 4 > 0 || tight.table_memory() <= 2000);
        assert!(seed % 4 == 0 || tight.statistics().table_entries() <= 30 + width);
    }
    assert!(forgotten > 100, "{forgotten}");
}

#[test]
fn yahtzee_is_worth_what_a_program_for_it_alone_finds() {
    let game = Yahtzee::new(4);
    let (start, by_hand) = (game.start(), game.by_hand());
    let mut solver = Expectimax::new(game);
    assert_holds(solver.value(&start).unwrap(), by_hand, 1e-11);
}

#[test]
#[ignore = "slow"]
fn yahtzee_with_nine_boxes_keeps_few_of_its_37_million_states() {
    let mut solver = Expectimax::new(Yahtzee::new(9));
    let start = solver.game().start();
    assert_holds(solver.value(&start).unwrap(), 131.456564267, 1e-9);
    assert!(solver.statistics().expanded() < 45_000_000);
    assert!(solver.table_memory() < 100 << 20);
}

#[test]
fn a_small_board_of_2048() {
    let value = Expectimax::new(Tiles(2, 3)).value(&0).unwrap();
    assert_holds(value, 480.258271776, 5e-10);
}

#[test]
fn what_is_sure_is_exact_and_large_numbers_lose_no_digit() {
    let large = 1 << 60;
    for (results, value) in [
        (toss(&[(1, 1, 7), (2, 2, 7)]), 7.0),
        (toss(&[(u32::MAX, 1, large), (u32::MAX, 1, 1 - large)]), 0.5),
    ] {
        let game = Toy::listed(vec![vec![toss(&[(1, 1, 1), (2, 1, 0)]), results]]);
        let found = Expectimax::new(game).value(&0).unwrap();
        assert_eq!((found.lower(), found.upper()), (value, value));
    }
}

#[test]
fn a_million_moves_need_no_special_stack() {
    let steps =
        |at| Vec::from_iter((at < 1_000_000).then(|| toss(&[(1, at + 1, 1), (2, at + 1, 0)])));
    let value = Expectimax::new(Toy::new(steps, |_| 0)).value(&0).unwrap();
    assert_holds(value, 1e6 / 3.0, 0.0);
}

#[test]
fn each_solver_points_to_the_other() {
    let ring = Toy::new(
        |at| {
            vec![go(-1, 0), toss(&[(1, -1, 0), (1, (at + 1) % 500, 0)])]
                .into_iter()
                .filter(|_| at >= 0)
                .collect()
        },
        |_| 0,
    );
    let mut solver = Expectimax::new(ring);
    for _ in 0..2 {
        assert_eq!(solver.value(&0), Err(Error::Cycle));
    }
    assert!(Error::Cycle.to_string().contains("`Odds`"));
    assert_eq!(solver.best_move(&-1), Ok(None));
    let too_large = Odds::new(Tiles(2, 3), &0, &Limits::new().size_limit(100));
    assert!(too_large.unwrap_err().to_string().contains("`Expectimax`"));
}

#[test]
fn a_fault_names_its_state() {
    let beyond = |moves| {
        let first = vec![go(9, 0), toss(&[(1, 9, 0), (1, 1, 0), (1, 8, 0)]), go(8, 0)];
        Toy::listed(vec![first, vec![go(2, 0)], moves, vec![go(9, 3 << 59)]])
    };
    for (moves, cause) in [
        (
            vec![go(9, 0), toss(&[(0, 9, 0)]), go(9, 0)],
            ChanceCause::NoResult { number: 1 },
        ),
        (vec![go(9, Score::MIN)], ChanceCause::Overflow),
        (vec![go(3, 3 << 59)], ChanceCause::Overflow),
    ] {
        let mut solver = Expectimax::new(beyond(moves));
        for start in [0, 0, 1, 2] {
            let Err(Error::Chance(fault)) = solver.value(&start) else {
                panic!("{cause}")
            };
            assert_eq!(
                (fault.state(solver.game(), &start), fault.cause()),
                (Some(2), cause)
            );
        }
    }
    let ended = Expectimax::new(Toy::new(|_| vec![], |_| Score::MAX)).value(&0);
    assert!(matches!(ended, Err(Error::Chance(fault)) if fault.cause() == ChanceCause::Overflow));
}

#[test]
fn a_game_with_no_end_or_too_many_results_is_too_large() {
    let endless = Toy::new(|at| vec![go(at + 1, 0)], |_| 0);
    let wide = Toy::new(|_| vec![vec![(1, Step::again(1)); 200_000]], |_| 0);
    for game in [endless, wide] {
        for limits in [
            Limits::new().table_bytes(1 << 20),
            Limits::new().size_limit(1000),
        ] {
            let value = Expectimax::new(game.clone()).limits(limits).value(&0);
            assert!(matches!(value, Err(Error::TooLarge { .. })), "{value:?}");
        }
    }
}

#[test]
fn it_tells_of_its_progress_and_can_be_cancelled() {
    let (cancel, (log, heard)) = (Cancel::new(), channel());
    let mut solver = Expectimax::new(Tiles(2, 4))
        .cancel_with(cancel.clone())
        .on_progress(move |progress| {
            log.send(progress.nodes()).unwrap();
            cancel.cancel();
        });
    let stopped = solver.value(&0);
    assert!(matches!(
        stopped,
        Err(Error::Stopped {
            reason: Stop::Cancelled,
            ..
        })
    ));
    assert_eq!(Vec::from_iter(heard.try_iter()), [65_536]);
    assert!(solver.statistics().nodes() < 66_000);
}

#[test]
fn calls_of_a_few_nodes_take_no_more_than_one_call() {
    for seed in 0..60 {
        let solver =
            || Expectimax::new(ending_game(seed, 8)).table_cap([20, 1000][seed as usize % 2]);
        let (mut whole, mut sliced) = (solver(), solver().node_limit(1 + seed * seed % 50));
        let expected = whole.move_values(&0).unwrap();
        let found = (0..=whole.statistics().nodes()).find_map(|_| sliced.move_values(&0).ok());
        assert_eq!(found, Some(expected));
        assert_eq!(sliced.statistics(), whole.statistics());

        // Another question drops the unfinished one.
        let mut restless = solver().node_limit(9);
        _ = restless.value(&0);
        restless.set_limits(Limits::new());
        assert_eq!(restless.move_values(&9), whole.move_values(&9));
        assert_eq!(restless.value(&0), whole.value(&0));
    }
}

#[test]
fn a_panic_at_any_call_of_the_rules_loses_nothing() {
    let (game, calls_left) = (ending_game(5, 3), Rc::new(Cell::new(u64::MAX)));
    let (moves, left) = (game.moves.clone(), calls_left.clone());
    let fragile = Toy {
        moves: Rc::new(move |at| match left.replace(left.get().wrapping_sub(1)) {
            0 => resume_unwind(Box::new("the game's own panic")),
            _ => moves(at),
        }),
        ..game
    };
    let expected = Expectimax::new(fragile.clone()).move_values(&0);
    let calls = u64::MAX - calls_left.get();
    assert!(calls > 30);
    for call in 0..calls {
        let mut solver = Expectimax::new(fragile.clone());
        calls_left.set(call);
        assert!(catch_unwind(AssertUnwindSafe(|| solver.move_values(&0))).is_err());
        assert_eq!(solver.move_values(&0), expected);
    }
}

#[test]
fn a_forgetful_key_gives_an_error_or_the_right_values() {
    let keys: [fn(i64) -> i64; 3] = [
        |at| at / 2,
        |at| if at == 21 { 22 } else { at },
        |at| at % 30,
    ];
    let (mut refused, mut answered) = (0, 0);
    for seed in 0..300 {
        let game = ending_game(seed, 4);
        let plain = Plain::of(&game, 4);
        let key = keys[seed as usize % 3];
        let mut solver =
            Expectimax::new(Toy { key, ..game }).table_cap([9, 1000][seed as usize % 2]);
        for state in [30, 21, 22, 9, 0] {
            match solver.move_values(&state) {
                Ok(found) => {
                    let moves = &plain.0[state as usize].1;
                    found
                        .iter()
                        .for_each(|&(mv, value)| assert_exactly(value, moves[mv]));
                    answered += 1;
                }
                Err(Error::KeyHidesValue | Error::Cycle) => refused += 1,
                Err(error) => panic!("{error}"),
            }
        }
    }
    assert!(refused > 300 && answered > 300, "{refused} {answered}");
}

#[test]
fn a_key_that_merges_mirror_images_is_never_refused() {
    for seed in 0..100 {
        let game = ending_game(seed, 5);
        let mut plain = Expectimax::new(game.clone());
        let mut solver = Expectimax::new(game.mirrored(|at| at & !1));
        for state in [31, 0, 1, 12, 13] {
            assert_eq!(solver.value(&state), plain.value(&(state / 2)));
        }
    }
}

#[cfg(feature = "serde")]
mod saved {
    use perfect_play::StreamError;

    use super::*;

    const LABEL: &str = "a test";

    fn saved(solver: &Expectimax<Toy>) -> Vec<u8> {
        let mut file = Vec::new();
        solver.save(&mut file, LABEL).unwrap();
        file
    }

    /// Toss for 1 so many times, or stop.
    fn tosses(gain: Score) -> Toy {
        let moves = move |at| vec![toss(&[(1, at + 1, gain), (2, at + 1, 0)]), go(3, 0)];
        Toy::new(move |at| if at < 3 { moves(at) } else { vec![] }, |_| 0)
    }

    #[test]
    fn loaded_work_spares_the_search_even_if_it_was_unfinished() {
        for seed in 0..40 {
            let new = || Expectimax::new(ending_game(seed, 10));
            let (mut whole, mut stopped) = (new(), new().node_limit(100));
            let expected = whole.move_values(&0);
            _ = stopped.value(&0);
            let (mut resumed, mut tight) = (new(), new().table_cap(10));
            resumed.load(&saved(&stopped)[..], LABEL).unwrap();
            assert_eq!(
                resumed.statistics().table_entries(),
                stopped.statistics().table_entries()
            );
            for solver in [&mut resumed, &mut tight] {
                solver.load(&saved(&whole)[..], LABEL).unwrap();
                assert_eq!(solver.move_values(&0), expected);
            }
            assert_eq!(resumed.statistics().expanded(), 1);
        }
    }

    #[test]
    fn the_first_format_is_still_read() {
        let mut solver = Expectimax::new(tosses(1));
        solver
            .load(&include_bytes!("expectimax-1.saved")[..], LABEL)
            .unwrap();
        assert_eq!(solver.statistics().table_entries(), 4);
        assert_holds(solver.value(&0).unwrap(), 1.0, 0.0);
        assert_eq!(solver.statistics().expanded(), 1);
    }

    #[test]
    fn a_file_that_is_cut_altered_or_of_other_rules_is_refused() {
        let mut solved = Expectimax::new(tosses(1));
        solved.value(&0).unwrap();
        let (file, mut solver) = (saved(&solved), Expectimax::new(tosses(2)));
        for place in 0..file.len() {
            let mut altered = file.clone();
            altered[place] ^= 4;
            assert!(solver.load(&altered[..], LABEL).is_err());
            assert!(matches!(
                solver.load(&file[..place], LABEL),
                Err(StreamError::Truncated)
            ));
        }
        assert!(matches!(
            solver.load(&file[..], "another"),
            Err(StreamError::WrongLabel { .. })
        ));
        assert_eq!(solver.statistics().table_entries(), 0);

        let mut trusting = solver.clone();
        trusting.load(&file[..], LABEL).unwrap();
        assert_eq!(trusting.value(&-5), Err(Error::ForeignWork));
        solver.value(&0).unwrap();
        assert!(matches!(
            solver.load(&file[..], LABEL),
            Err(StreamError::Mismatch { .. })
        ));
        assert_holds(solver.value(&0).unwrap(), 2.0, 0.0);
    }
}
