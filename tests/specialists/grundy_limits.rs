//! `Grundy` keeps to its limits, and goes on after a stop or a panic.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;

use perfect_play::{
    Cancel, Error, Grundy, Limits, Octal, Options, Stop, audit_nimbers, legal_options,
};
use proptest::prelude::*;

use crate::heaps::{heaps, kayles, take};
use crate::random_sums::{CALLS, FATAL_CALL, ask, eager, games, questions};
use crate::support::{Dice, seeded};

#[test]
fn a_heap_with_too_many_options_is_too_large() {
    for heap in [1_000_000_000, 1_000_000_000_000_000_000] {
        let result = Grundy::new(take(u64::MAX)).nimber(&[heap]);
        assert!(matches!(result, Err(Error::TooLarge { .. })));
    }
}

#[test]
fn every_endless_list_is_too_large_in_every_call() {
    let lists: [fn(u64, &mut Options<'_, u64>); 5] = [
        |_, out| out.extend(1..),
        |_, out| out.push_sum(1..),
        |_, out| (1..100_000).for_each(|heap| out.push(heap)),
        |_, out| (1..100_000).for_each(|_| out.push_sum([])),
        |_, out| {
            while !out.is_full() {
                out.push(1);
            }
        },
    ];
    let limits = Limits::new().size_limit(1000);
    for game in lists.map(heaps) {
        let mut grundy = Grundy::new(game.clone()).limits(limits.clone());
        for error in [
            grundy.nimber(&[0]).err(),
            grundy.winning_move(&[0]).err(),
            grundy.winning_moves(&[0]).err(),
            legal_options(&game, &0, &limits).err(),
            audit_nimbers(&game, &0, &limits).err(),
        ] {
            assert!(matches!(error, Some(Error::TooLarge { limit: 1000, .. })));
        }
    }
}

#[test]
fn an_endless_line_is_too_large_and_leaves_room_for_the_next_question() {
    let game = heaps(|heap, out| match heap {
        0 => {}
        1..=400 => out.push(heap - 1),
        _ => out.push(heap + 1),
    });
    let mut grundy = Grundy::new(game).limits(Limits::new().size_limit(1000));
    assert!(matches!(
        grundy.wins(&[500]),
        Err(Error::TooLarge { limit: 1000, .. })
    ));
    assert_eq!(grundy.nimber(&[399]), Ok(1.into()));
}

#[test]
#[ignore = "slow"]
fn memory_follows_the_positions_and_not_their_options() {
    let halves = heaps(|heap, out| out.extend((1..=heap / 2).map(|taken| heap - taken)));
    for limits in [Limits::new(), Limits::new().size_limit(30_000)] {
        let mut grundy = Grundy::new(heaps(kayles)).limits(limits.clone());
        assert_eq!(grundy.nimber(&[5800]), Ok(1.into()));
        assert!(grundy.statistics().expanded() < 3 * 5800);
        let mut grundy = Grundy::new(halves.clone()).limits(limits);
        assert_eq!(grundy.nimber(&[9000]), Ok(4500.into()));
    }
}

#[test]
fn a_hundred_nodes_at_a_time_solve_kayles() {
    let mut grundy = Grundy::new(heaps(kayles)).node_limit(100);
    let nimber = (0..60).find_map(|_| grundy.nimber(&[60]).ok());
    assert_eq!(nimber, Some(4.into()));
}

#[test]
fn a_caught_panic_is_not_taken_for_a_cycle() {
    let armed = Cell::new(true);
    let mut grundy = Grundy::new(heaps(|row, out| {
        kayles(row, out);
        assert!(row != 5 || !armed.replace(false));
    }));
    assert!(catch_unwind(AssertUnwindSafe(|| grundy.nimber(&[11]))).is_err());
    assert!(grundy.statistics().nodes() > 0);
    assert_eq!(grundy.nimber(&[11]), Ok(6.into()));
}

#[test]
fn progress_is_reported_and_its_callback_can_cancel() {
    let (cancel, (sender, reports)) = (Cancel::new(), mpsc::channel());
    let mut grundy = Grundy::new(heaps(kayles))
        .cancel_with(cancel.clone())
        .on_progress(move |progress| {
            sender.send(progress.nodes() >> 16).unwrap();
            if progress.nodes() > 100_000 {
                cancel.cancel();
            }
        });
    let result = grundy.nimber(&[1000]);
    assert!(matches!(
        result,
        Err(Error::Stopped {
            reason: Stop::Cancelled,
            ..
        })
    ));
    assert_eq!(Vec::from_iter(reports.try_iter()), [1, 2]);
    assert_eq!(grundy.statistics().nodes() >> 16, 2);
}

proptest! {
    #![proptest_config(seeded(400))]

    /// The panics come from the rules, the hooks, `Hash`, `Eq` and `Clone` alike.
    #[test]
    fn every_query_asked_again_takes_about_the_work_of_one_call(
        game in games(),
        (question, sum) in questions(),
        warms_up: bool,
        nodes in prop::sample::select(vec![1, 2, 7, 100, u64::MAX]),
        panics in prop::collection::vec(1..300u64, 0..4),
    ) {
        let solver = || if warms_up { Grundy::new(game.clone()) } else { eager(&game) };
        let (mut unbroken, mut broken) = (solver(), solver().node_limit(nodes));
        let expected = ask(&mut unbroken, question, &sum)?;
        let unbroken = unbroken.statistics();

        let mut gaps = panics.iter();
        let mut arm = || FATAL_CALL.set(gaps.next().map_or(0, |gap| CALLS.get() + gap));
        arm();
        let answer = (0..unbroken.nodes() + 1000).find_map(|_| {
            match catch_unwind(AssertUnwindSafe(|| ask(&mut broken, question, &sum))) {
                Ok(Err(Error::Stopped { .. })) => None,
                Ok(answer) => Some(answer),
                Err(_) => {
                    arm();
                    None
                }
            }
        });
        FATAL_CALL.set(0);
        prop_assert_eq!(answer, Some(Ok(expected)));
        // A panic repeats one step, which may then break a tie between options the other way.
        let broken = broken.statistics();
        let allowed = |work: u64, step: u64| work + panics.len() as u64 * (step + work / 10);
        prop_assert!(broken.expanded() <= allowed(unbroken.expanded(), 2), "{broken:?} {unbroken:?}");
        prop_assert!(broken.nodes() <= allowed(unbroken.nodes(), 300), "{broken:?} {unbroken:?}");
    }

    #[test]
    fn a_question_dropped_after_a_stop_or_a_panic_spoils_no_other(
        game in games(),
        dropped in prop::collection::vec((questions(), 0..200u64, 1..2000u64), 1..5),
        (question, sum) in questions(),
    ) {
        let mut grundy = eager(&game);
        for ((question, sum), nodes, fatal_call) in dropped {
            grundy.set_limits(Limits::new().node_limit(nodes));
            FATAL_CALL.set(CALLS.get() + fatal_call);
            drop(catch_unwind(AssertUnwindSafe(|| ask(&mut grundy, question, &sum))));
        }
        FATAL_CALL.set(0);
        grundy.set_limits(Limits::new());
        prop_assert_eq!(ask(&mut grundy, question, &sum)?, game.expected(question, &sum));
    }
}

#[test]
fn calls_of_a_thousand_nodes_take_at_most_twice_those_of_one_call() {
    let mut dice = Dice(1);
    for _ in 0..10 {
        let sum = [100 + dice.below(200) as u64, dice.below(100) as u64];
        let [mut whole, mut broken] =
            [u64::MAX, 1000].map(|nodes| Grundy::new(heaps(kayles)).node_limit(nodes));
        let (answer, nodes) = (
            whole.winning_move(&sum).unwrap(),
            whole.statistics().nodes(),
        );
        assert_eq!(
            (0..=nodes / 500).find_map(|_| broken.winning_move(&sum).ok()),
            Some(answer)
        );
        assert!(nodes > 5000 && broken.statistics().nodes() <= 2 * nodes);

        let heap = [5000 + dice.below(5000) as u64];
        let [mut whole, mut broken] =
            [u64::MAX, 1000].map(|nodes| Octal::new("0.6").unwrap().node_limit(nodes));
        let (answer, nodes) = (whole.nimber(&heap).unwrap(), whole.statistics().nodes());
        assert_eq!(
            (0..=nodes / 500).find_map(|_| broken.nimber(&heap).ok()),
            Some(answer)
        );
        assert!(nodes > 5000 && broken.statistics().nodes() <= 2 * nodes);
    }
}
