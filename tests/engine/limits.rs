//! Limits, cancelling, progress and the table's cap.

use std::sync::mpsc;
use std::time::Duration;

use perfect_play::boxes::{Table, ThreeBoxes, Triple};
use perfect_play::taxman::Deck;
use perfect_play::{
    Analysis, Bounds, Cancel, Error, Grundy, Impartial, Limits, Options, Solver, Stop, audit, perft,
};
use proptest::prelude::*;
use proptest::sample::select;

use crate::games::{Take, TicTacToe};
use crate::support::seeded;

impl Impartial for Take {
    type Position = i64;

    fn options(&self, heap: &i64, out: &mut Options<'_, i64>) {
        out.extend(
            self.0
                .iter()
                .filter(|&amount| amount <= heap)
                .map(|amount| heap - amount),
        );
    }
}

/// How each kind of search ends on a heap of 100.
fn endings(game: Take, limits: &Limits) -> [Option<Error>; 5] {
    let (mut solver, mut grundy) = (Solver::new(game), Grundy::new(game));
    solver.set_limits(limits.clone());
    grundy.set_limits(limits.clone());
    let mut of_the_solver = solver.best_line(&100).err();
    // Only it tells of first moves, and none of an endless game is ever settled.
    if let Some(Error::Stopped { first_moves, .. }) = &mut of_the_solver {
        assert_eq!(first_moves.take().map_or(0, |it| it.settled()), 0);
    }
    [
        of_the_solver,
        grundy.winning_move(&[100]).err(),
        Analysis::new(game, &100, limits).err(),
        audit(&game, &100, limits).err(),
        perft(&game, &100, u32::MAX, limits).err(),
    ]
}

fn stopped<T>(reason: Stop) -> Result<T, Error> {
    Err(Error::Stopped {
        reason,
        bounds: Bounds::ANY,
        first_moves: None,
    })
}

fn cancelled() -> Cancel {
    let cancel = Cancel::new();
    cancel.cancel();
    cancel
}

#[test]
fn every_search_of_an_endless_game_stops_at_every_limit() {
    for (limits, expected) in [
        (
            Limits::new().node_limit(1000),
            stopped::<()>(Stop::NodeLimit),
        ),
        (
            Limits::new().time_limit(Duration::from_millis(1)),
            stopped(Stop::TimeLimit),
        ),
        (
            Limits::new().cancel_with(cancelled()),
            stopped(Stop::Cancelled),
        ),
    ] {
        assert_eq!(
            endings(Take(&[-1]), &limits),
            [(); 5].map(|()| expected.clone().err())
        );
    }
    for ending in endings(Take(&[-1]), &Limits::new().size_limit(1000)) {
        assert!(matches!(ending, Some(Error::TooLarge { limit: 1000, .. })));
    }
}

#[test]
fn the_builders_set_the_same_limits() {
    let (solver, grundy) = (Solver::new(Take(&[-1])), Grundy::new(Take(&[-1])));
    assert_eq!(
        solver.clone().time_limit(Duration::ZERO).value(&0),
        stopped(Stop::TimeLimit)
    );
    assert_eq!(
        solver.cancel_with(cancelled()).value(&0),
        stopped(Stop::Cancelled)
    );
    assert_eq!(
        grundy.clone().node_limit(9).nimber(&[0]),
        stopped(Stop::NodeLimit)
    );
    assert_eq!(
        grundy.clone().time_limit(Duration::ZERO).nimber(&[0]),
        stopped(Stop::TimeLimit)
    );
    assert_eq!(
        grundy.cancel_with(cancelled()).nimber(&[0]),
        stopped(Stop::Cancelled)
    );
}

#[test]
fn a_stop_at_any_node_leaves_the_nimbers_sound() {
    for nodes in 0..80 {
        let mut grundy = Grundy::new(Take(&[1, 2, 3])).node_limit(nodes);
        assert_eq!(grundy.nimber(&[30, 7]), stopped(Stop::NodeLimit));
        grundy.set_limits(Limits::new());
        assert_eq!(grundy.nimber(&[30, 7]), Ok(((30 % 4) ^ (7 % 4)).into()));
    }
}

#[test]
fn progress_narrows_and_its_callback_can_cancel() {
    let (cancel, (sender, reports)) = (Cancel::new(), mpsc::channel());
    let deck = Deck::new(1..=100).unwrap();
    let start = deck.start();
    let mut solver = Solver::new(deck)
        .cancel_with(cancel.clone())
        .on_progress(move |progress| {
            sender.send(progress).unwrap();
            if progress.nodes() > 100_000 {
                cancel.cancel();
            }
        });
    let result = solver.value(&start);
    let [first, last] = reports.try_iter().collect::<Vec<_>>()[..] else {
        panic!("two reports")
    };
    assert_eq!(
        [first.nodes(), last.nodes(), solver.statistics().nodes()],
        [65_536, 131_072, 131_072]
    );
    assert_eq!(
        result,
        Err(Error::Stopped {
            reason: Stop::Cancelled,
            bounds: last.bounds(),
            first_moves: last.first_moves()
        })
    );
    // The optimum, from OEIS A019312.
    assert!(last.bounds().lower() > 0 && last.bounds().contains(3164));
}

#[test]
fn the_table_fills_to_its_cap_and_no_further() {
    for cap in [1, 255, 256, 257, 1000] {
        let mut solver = Solver::new(Take(&[1])).table_cap(cap);
        assert_eq!(solver.value(&20_000), Ok(-1));
        assert_eq!(solver.statistics().table_entries(), cap);
    }
}

#[test]
fn below_its_cap_the_table_spares_all_repeated_work() {
    let mut solver = Solver::new(TicTacToe);
    solver.move_values(&[0, 0]).unwrap();
    let before = solver.statistics();
    assert!(before.table_entries() > 500 && before.expanded() < before.nodes());
    solver.move_values(&[0, 0]).unwrap();
    assert_eq!(solver.statistics(), before);
}

#[test]
fn solvers_cross_threads() {
    fn expect_usual_traits<T: Clone + std::fmt::Debug + Send + Sync>(value: &T) -> String {
        format!("{value:?}")
    }
    let analysis = Analysis::new(ThreeBoxes, &Triple::new((1, 1, 2)).unwrap(), &Limits::new());
    assert_eq!(
        expect_usual_traits(&analysis),
        "Ok(Analysis { states: 2, .. })"
    );
    assert_eq!(
        expect_usual_traits(&Table::new(0)),
        "Ok(Table { max_total: 0, .. })"
    );
    assert!(expect_usual_traits(&Solver::new(ThreeBoxes).on_progress(drop)).starts_with("Solver"));
    assert!(expect_usual_traits(&Grundy::new(Take(&[1]))).starts_with("Grundy"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn extreme_limits_stop_a_search_only_if_it_reaches_them(
        nodes in select(vec![0, 1, 1000, u64::MAX]),
        size in select(vec![0, 1, 1000, usize::MAX]),
        time in select(vec![Duration::ZERO, Duration::MAX]),
    ) {
        let limits = Limits::new().node_limit(nodes).size_limit(size).time_limit(time);
        let ample = nodes > 1 && size > 1 && !time.is_zero();
        prop_assert_eq!(endings(Take(&[1]), &limits).map(|error| error.is_none()), [ample; 5]);
    }
}
