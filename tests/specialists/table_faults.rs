//! Tables of faulty games, and tables at their limits.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use perfect_play::{
    Analysis, Cancel, Error, IndexFault, Limits, Octal, Score, Step, Stop, Tablebase, Verdict,
};

use crate::graphs::Graph;

/// How the building of each kind of table ends.
fn endings(game: &Graph, limits: &Limits) -> [Option<Error>; 2] {
    [
        Tablebase::outcomes(game.clone(), limits).err(),
        Tablebase::values(game.clone(), limits).err(),
    ]
}

fn assert_both_fail(game: &Graph, limits: &Limits, expected: impl Into<Error>) {
    let expected = Some(expected.into());
    assert_eq!(endings(game, limits), [expected.clone(), expected]);
}

#[test]
fn a_faulty_index_is_named() {
    let (sound, limits) = (Graph::take(1, 6), Limits::new());
    let mut game = sound.clone();
    game.state = Arc::new(|index| Some(index.min(4)));
    let (index, returned) = (5, Some(4));
    assert_both_fail(&game, &limits, IndexFault::RoundTrip { index, returned });

    game.state = Arc::new(|index| (index != 2).then_some(index));
    assert_both_fail(&game, &limits, IndexFault::NoSuchState { from: 3, to: 2 });

    game.index = Arc::new(|heap| Some(if heap == 2 { u64::MAX } else { heap }));
    assert_both_fail(
        &game,
        &limits,
        IndexFault::NoSuchState {
            from: 3,
            to: u64::MAX,
        },
    );

    game.index = Arc::new(|heap| (heap != 2).then_some(heap));
    assert_both_fail(&game, &limits, IndexFault::LeavesTable { from: 3, mv: 0 });
    assert_eq!(
        endings(&game, &limits)[0].as_ref().unwrap().to_string(),
        "the move `legal_moves(game, state(3))[0]` leads out of the table, to a state that nobody knows: \
         give that state an index, or a `known_verdict` from a smaller table (exact `bounds`, for a table of values)"
    );
}

#[test]
fn verifying_finds_states_that_share_an_index_but_not_a_result() {
    // Two rows of states share their indexes. They look alike until the very end.
    let rows = |last_score: Score| {
        let mut game = Graph::new(10, |state| match state {
            0 | 100 => vec![],
            9 => vec![Step::opponent(8), Step::opponent(108)],
            _ => vec![Step::opponent(state - 1)],
        });
        game.index = Arc::new(|state| Some(state % 100));
        game.final_score = Arc::new(move |state| if state == 0 { -1 } else { last_score });
        game
    };
    let limits = Limits::new();
    for (last_score, expected) in [
        (-1, None),
        (1, Some(IndexFault::Shared { index: 0, from: 9 })),
    ] {
        let outcomes = Tablebase::outcomes(rows(last_score), &limits).unwrap();
        let values = Tablebase::values(rows(last_score), &limits).unwrap();
        assert_eq!(
            [outcomes.verify(&limits), values.verify(&limits)],
            [Ok(expected), Ok(expected)]
        );
    }
}

#[test]
fn each_kind_of_table_refuses_the_other_kind_of_game() {
    for count in [1, 2, 5, 10_000] {
        let ring = Graph::new(count, move |at| {
            vec![Step::opponent((at + 1) % count).scoring(1)]
        });
        let expected = [Some(Error::ScoringMove), Some(Error::Cycle)];
        assert_eq!(endings(&ring, &Limits::new()), expected);
    }
    let rich = Graph::new(4, |at| {
        Vec::from_iter(
            at.checked_sub(1)
                .map(|next| Step::again(next).scoring(Score::MAX / 2)),
        )
    });
    assert_eq!(
        Tablebase::values(rich, &Limits::new()).err(),
        Some(Error::Overflow)
    );
}

#[test]
fn building_and_verifying_stop_at_every_limit() {
    let game = Graph::take(3, 20_000);
    let table = Tablebase::values(game.clone(), &Limits::new()).unwrap();
    let cancel = Cancel::new();
    cancel.cancel();
    for (limits, reason) in [
        (Limits::new().node_limit(30_000), Stop::NodeLimit),
        (Limits::new().time_limit(Duration::ZERO), Stop::TimeLimit),
        (Limits::new().cancel_with(cancel), Stop::Cancelled),
    ] {
        assert_both_fail(&game, &limits, reason);
        assert_eq!(table.verify(&limits), Err(reason.into()));
    }
}

#[test]
fn too_many_indexes_or_moves_are_refused_and_none_are_not() {
    let assert_too_large = |game: &Graph, limits: Limits, expected: usize| {
        for ending in endings(game, &limits) {
            assert!(matches!(ending, Some(Error::TooLarge { limit, .. }) if limit == expected));
        }
    };
    assert_too_large(&Graph::take(1, (2 << 30) + 1), Limits::new(), 2 << 30);
    assert_too_large(&Graph::take(1, u64::MAX), Limits::new(), u32::MAX as usize);
    let wide = Graph::new(2, |_| vec![Step::opponent(0); 101]);
    assert_too_large(&wide, Limits::new().size_limit(100), 100);
    assert_eq!(endings(&Graph::take(1, 0), &Limits::new()), [None, None]);
}

#[test]
fn a_panic_on_any_thread_reaches_the_caller_with_its_own_payload() {
    let (caller, helped) = (thread::current().id(), AtomicBool::new(false));
    let game = Graph::new(400_000, move |_| {
        if thread::current().id() != caller {
            helped.store(true, Relaxed);
            std::panic::resume_unwind(Box::new("the game's own"));
        } else if !helped.load(Relaxed) {
            thread::sleep(Duration::from_micros(10));
        }
        vec![]
    });
    let build = || Tablebase::outcomes(game, &Limits::new().threads(4));
    let panic = catch_unwind(AssertUnwindSafe(build)).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"the game's own"));
}

#[test]
fn threads_are_capped_and_verifying_takes_only_those_asked_for() {
    let seen = Arc::new(Mutex::new(HashSet::new()));
    let noted = Arc::clone(&seen);
    let game = Graph::new(3_000_000, move |state| {
        if state.is_multiple_of(1000) {
            noted.lock().unwrap().insert(thread::current().id());
        }
        vec![]
    });
    let table = Tablebase::outcomes(game, &Limits::new().threads(usize::MAX)).unwrap();
    assert!(seen.lock().unwrap().drain().count() <= 256);
    assert_eq!(table.verify(&Limits::new()), Ok(None));
    assert_eq!(*seen.lock().unwrap(), [thread::current().id()].into());
}

#[test]
#[ignore = "slow"]
fn a_corridor_takes_work_in_proportion_or_is_too_large() {
    let corridor = |cells: u64| {
        let mut game = Graph::new(cells, move |cell| {
            let beside = [cell.wrapping_sub(1), cell + 1].into_iter();
            let open = beside.filter(|&next| cell > 0 && next < cells);
            open.map(Step::again).collect()
        });
        game.final_score = Arc::new(|_| 1);
        game
    };
    let build = |limits: Limits| {
        let table = Tablebase::outcomes(
            corridor(20_000),
            &limits.clone().threads(1).node_limit(60_000_000),
        );
        table.map(|table| table.verdict(&19_999))
    };
    let won = Ok(Some(Verdict::Win(19_999)));
    // There is no room for the component, but there is to keep the moves.
    assert_eq!(build(Limits::new().table_bytes(2_000_000)), won);
    let cramped = build(Limits::new().table_bytes(200_000));
    assert!(matches!(
        cramped,
        Err(Error::TooLarge { limit: 200_000, .. })
    ));
}

#[test]
fn every_solver_of_all_states_reports_progress_and_keeps_a_cap_on_memory() {
    type Work = fn(&Limits) -> Option<Error>;
    let works: [Work; 4] = [
        |limits| Tablebase::outcomes(Graph::take(3, 100_000), limits).err(),
        |limits| Tablebase::values(Graph::take(3, 100_000), limits).err(),
        |limits| Analysis::new(Graph::take(3, 100_000), &99_999, limits).err(),
        |limits| {
            (Octal::new("0.16")
                .unwrap()
                .limits(limits.clone())
                .wins(&[66_000]))
            .err()
        },
    ];
    for work in works {
        let cancel = Cancel::new();
        let limits = Limits::new().threads(1).cancel_with(cancel.clone());
        let cancelling = limits.on_progress(move |_| cancel.cancel());
        assert_eq!(work(&cancelling), Some(Stop::Cancelled.into()));
        let capped = work(&Limits::new().table_bytes(1000));
        assert!(matches!(capped, Some(Error::TooLarge { .. })), "{capped:?}");
    }
}
