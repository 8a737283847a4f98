//! What the generic solvers answer.

use std::sync::mpsc;
use std::time::Duration;

use perfect_play::{
    Analysis, Bounds, Cancel, Error, Fault, Game, Grundy, Impartial, Limits, Nimber, Score, Solver,
    Step, Stop, Verdict, audit, legal_moves, perft,
};

use crate::games::{Bare, Count, Graph, Kayles, MATCHES, Ranked, count};

/// A heap that is lost, and takes many nodes to solve.
const LARGE: u32 = 200_000;

fn numbers(counts: Vec<Count>) -> Vec<u32> {
    counts.into_iter().map(|count| count.0).collect()
}

/// State 0 is worth 4, by move 1 and then move 3.
fn scored() -> Graph {
    Graph::new(|| {
        vec![
            (0, Step::opponent(1).scoring(5)),
            (0, Step::again(2).scoring(1)),
            (1, Step::opponent(3).scoring(4)),
            (2, Step::opponent(3).scoring(3)),
        ]
    })
}

#[test]
fn steps_and_bounds_hold_what_they_are_given() {
    let step = Step::again('a').scoring(-3);
    assert_eq!(
        (step.gain(), step.is_again(), step.into_state()),
        (-3, true, 'a')
    );
    assert_eq!(
        (Step::opponent(()).gain(), Step::opponent(()).is_again()),
        (0, false)
    );

    const RANGE: Bounds = Bounds::between(-1, 2);
    const _: () = assert!(RANGE.lower() == -1 && RANGE.upper() == 2);
    const _: () = assert!(RANGE.contains(-1) && RANGE.contains(2) && !RANGE.contains(3));
    assert_eq!(const { Bounds::exact(4) }, Bounds::between(4, 4));
    assert_eq!(Bounds::between(Score::MIN, Score::MAX), Bounds::ANY);
    assert_eq!(
        (Bounds::ANY.lower(), Bounds::ANY.upper()),
        (-Score::MAX, Score::MAX)
    );
    // As a pattern, the constant needs a derived `PartialEq`.
    assert!(!matches!(RANGE, Bounds::ANY));
}

#[test]
fn a_game_is_solved_by_value_by_reference_or_boxed() {
    fn solve(game: impl Game<State = Count, Move = Count>) {
        let mut solver = Solver::new(game).table_cap(1000);
        assert_eq!(solver.value(&count(20)), Ok(-1));
        assert_eq!(solver.at_least(&count(22), 1), Ok(true));
        assert_eq!(solver.at_least(&count(22), 2), Ok(false));
        assert!(solver.best_move(&count(22)) == Ok(Some(count(2))));
        assert!(solver.best_move(&count(0)) == Ok(None));
        assert!(solver.winning_move(&count(23)) == Ok(Some(count(3))));
        assert!(solver.winning_move(&count(20)) == Ok(None));
        assert_eq!(numbers(solver.best_line(&count(6)).unwrap()), [2, 1, 3]);
        let values = solver.move_values(&count(6)).unwrap();
        assert!(values == [(count(1), -1), (count(2), 1), (count(3), -1)]);
        assert_eq!(numbers(legal_moves(solver.game(), &count(2))), [1, 2]);
        assert!(solver.statistics().expanded() <= solver.statistics().nodes());
        assert!(solver.statistics().table_entries() <= 1000);
    }
    let mut game = MATCHES;
    solve(&mut game);
    solve(&game);
    solve(game);
    solve(Box::new(MATCHES));
}

#[test]
fn the_traits_make_objects() {
    let game: Box<dyn Game<State = Count, Move = Count, Key = Count>> = Box::new(MATCHES);
    assert!(game.play(&count(5), &count(2)).into_state() == count(3));
    assert!(game.key(&count(5)) == count(5));
    assert_eq!(game.final_score(&count(0)), -1);
    assert_eq!(game.bounds(&count(5)), Bounds::ANY);
    let _: &dyn Impartial<Position = Count> = &MATCHES;
}

#[test]
fn moves_go_by_rank_and_then_in_the_order_given() {
    let moves = legal_moves(&Ranked, &Bare(0));
    assert!(moves.iter().map(|mv| mv.0).eq([1, 2, 3, 4]));
    let best = Solver::new(Ranked).best_move(&Bare(0)).unwrap();
    assert_eq!(best.map(|mv| mv.0), Some(1));
}

#[test]
fn gains_add_up_for_the_player_to_move() {
    let mut solver = Solver::new(scored());
    assert_eq!(solver.move_values(&0), Ok(vec![(0, 1), (1, 4)]));
    assert_eq!(solver.winning_move(&0), Ok(Some(0)));
    assert_eq!(solver.clone().best_line(&0), Ok(vec![1, 3]));
    let analysis = Analysis::new(scored(), &0, &Limits::new());
    assert_eq!(analysis.err(), Some(Error::ScoringMove));

    let huge = Graph::new(|| {
        let gain = Score::MAX - 1;
        vec![
            (0, Step::again(1).scoring(gain)),
            (1, Step::again(2).scoring(gain)),
        ]
    });
    assert_eq!(Solver::new(huge).value(&0), Err(Error::Overflow));
}

#[test]
fn every_search_stops_at_each_limit() {
    let cancel = Cancel::new();
    assert!(!cancel.is_cancelled());
    cancel.clone().cancel();
    assert!(cancel.is_cancelled());

    let start = count(LARGE);
    let (limits, solver, grundy) = (
        Limits::new,
        || Solver::new(MATCHES),
        || Grundy::new(MATCHES),
    );
    let no_time = Duration::ZERO;
    for (expected, limits, mut solver, mut grundy) in [
        (
            Stop::NodeLimit,
            limits().node_limit(10),
            solver().node_limit(10),
            grundy().node_limit(10),
        ),
        (
            Stop::TimeLimit,
            limits().time_limit(no_time),
            solver().time_limit(no_time),
            grundy().time_limit(no_time),
        ),
        (
            Stop::Cancelled,
            limits().cancel_with(cancel.clone()),
            solver().cancel_with(cancel.clone()),
            grundy().cancel_with(cancel),
        ),
    ] {
        for error in [
            solver.value(&start).err(),
            grundy.nimber(&[count(LARGE)]).err(),
            Analysis::new(MATCHES, &start, &limits).err(),
            audit(&MATCHES, &start, &limits).err(),
            perft(&MATCHES, &start, 15, &limits).err(),
        ] {
            let Some(Error::Stopped { reason, bounds, .. }) = error else {
                panic!("{expected:?}: {error:?}");
            };
            assert_eq!((reason, bounds.contains(-1)), (expected, true));
        }
        solver.set_limits(Limits::new());
        grundy.set_limits(Limits::default());
        assert_eq!(solver.value(&count(1001)), Ok(1));
        assert_eq!(grundy.nimber(&[count(1001)]), Ok(Nimber::from(1)));
    }
    let analysis = Analysis::new(MATCHES, &start, &Limits::new().size_limit(100));
    assert!(matches!(analysis, Err(Error::TooLarge { limit: 100, .. })));
}

#[test]
fn a_stopped_search_goes_on() {
    let mut solver = Solver::new(MATCHES).node_limit(50);
    let value = (0..10_000).find_map(|_| solver.value(&count(1000)).ok());
    assert_eq!(value, Some(-1));
}

#[test]
fn a_long_search_reports_progress() {
    let (sender, reports) = mpsc::channel();
    let mut solver = Solver::new(MATCHES).on_progress(move |now| sender.send(now).unwrap());
    assert_eq!(solver.value(&count(LARGE)), Ok(-1));
    let report = reports.try_recv().unwrap();
    assert!(report.nodes() <= solver.statistics().nodes() && report.bounds().contains(-1));
}

#[test]
fn an_analysis_gives_lengths_and_draws_endless_play() {
    let analysis = Analysis::new(MATCHES, &count(6), &Limits::new()).unwrap();
    assert_eq!(analysis.verdict(&count(4)), Some(Verdict::Loss(2)));
    assert_eq!(analysis.verdict(&count(7)), None);
    assert!(analysis.best_move(&count(6)) == Some(count(2)));
    assert_eq!(
        analysis.best_line(&count(6)).map(numbers),
        Some(vec![2, 1, 3])
    );
    assert_eq!(analysis.iter().len(), 7);
    assert!(analysis.iter().next() == Some((&count(6), Verdict::Win(3))));

    let endless = Graph::new(|| vec![(0, Step::opponent(1)), (1, Step::opponent(0))]);
    assert_eq!(Solver::new(endless).value(&0), Err(Error::Cycle));
    let analysis = Analysis::new(endless, &0, &Limits::new()).unwrap();
    assert_eq!(analysis.verdict(&0), Some(Verdict::Draw));
    assert_eq!(
        (analysis.best_move(&0), analysis.best_line(&0)),
        (Some(0), None)
    );
}

#[test]
fn an_audit_finds_a_broken_hook() {
    let limits = Limits::new();
    assert!(audit(&MATCHES, &count(20), &limits) == Ok(None));
    assert_eq!(perft(&MATCHES, &count(20), 3, &limits), Ok(27));

    let fault = |game: Graph| audit(&game, &0, &limits).unwrap().unwrap();
    let key = |state| if state == 2 { 1 } else { state };
    assert!(matches!(
        fault(Graph { key, ..scored() }),
        Fault::Key {
            states: [1, 2],
            values: [4, 3]
        } | Fault::Key {
            states: [2, 1],
            values: [3, 4]
        }
    ));
    let (state, bounds, value) = (3, Bounds::between(1, 4), 0);
    assert_eq!(
        fault(Graph { bounds, ..scored() }),
        Fault::Bounds {
            state,
            bounds,
            value
        }
    );
    let offering = |candidates| {
        fault(Graph {
            candidates,
            ..scored()
        })
    };
    let (state, candidate, best) = (0, 2, 1);
    assert_eq!(
        offering(&[1, 2]),
        Fault::IllegalCandidate { state, candidate }
    );
    assert_eq!(offering(&[0]), Fault::MissedBestMove { state, best });
}

#[test]
fn sums_are_solved_by_nimbers() {
    let mut grundy = Grundy::new(Kayles);
    assert_eq!(grundy.nimber(&[11]).map(u32::from), Ok(6));
    assert_eq!(
        grundy.nimber(&[5, 11]),
        Ok(Nimber::from(4) ^ Nimber::from(6))
    );
    assert_eq!(u32::from(Nimber::from(4) ^ Nimber::from(6)), 2);
    assert_eq!(grundy.winning_move(&[7, 10]), Ok(None));
    let reply = grundy.winning_move(&[5, 7, 10]).unwrap().unwrap();
    assert_eq!((reply.index(), reply.parts()), (0, &[2, 2][..]));
}
