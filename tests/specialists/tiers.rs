//! Tables that lead into smaller tables, against a solver of the whole game.

use std::ops::Range;
use std::sync::Arc;

use perfect_play::{
    Analysis, Bounds, Error, Game, IndexFault, Limits, Score, Solver, Step, Tablebase, Verdict,
};
use proptest::prelude::*;

use crate::graphs::Graph;
use crate::support::{Dice, seeded};

const TIERS: u64 = 4;

/// Four tiers of `size` states. The lowest is one long line, so that the moves into it have many lengths.
fn tiered(seed: u64, size: u64, loops: bool) -> Graph {
    let mut dice = Dice(seed << 20);
    let (most_moves, leaves_one_in) = (2 + dice.below(4), [2, 5, 40][dice.below(3)]);
    let reach = [2, 5, size as usize][dice.below(3)];
    let mut steps_of = |from: u64| {
        let (first, place) = (from - from % size, from % size);
        let moves = match (first, dice.below(12)) {
            (0, _) => return Vec::from_iter(from.checked_sub(1).map(Step::opponent)),
            (_, 0) => 0,
            _ => 1 + dice.below(most_moves),
        };
        Vec::from_iter((0..moves).map(|_| {
            let near = dice.below(reach) as u64;
            let to = match (dice.below(leaves_one_in), loops) {
                (0, _) => dice.below(first as usize) as u64,
                (_, true) => first + (place + size * 5 + 1 - near) % size,
                (_, false) => from.saturating_sub(1 + near),
            };
            let turn = [Step::again, Step::opponent][dice.below(5).min(1)];
            turn(to).scoring(if loops { 0 } else { dice.below(200) as Score })
        }))
    };
    let steps = Vec::from_iter((0..TIERS * size).map(&mut steps_of));
    Graph {
        final_score: Arc::new(|state| [-1, -1, 0, 1][state as usize % 4]),
        ..Graph::new(TIERS * size, move |state| steps[state as usize].clone())
    }
}

/// The game, with an index for these states alone.
fn tier(game: &Graph, states: Range<u64>) -> Graph {
    let first = states.start;
    Graph {
        count: states.end - first,
        index: Arc::new(move |state| states.contains(&state).then(|| state - first)),
        state: Arc::new(move |index| Some(first + index)),
        ..game.clone()
    }
}

fn tiers(game: &Graph) -> impl Iterator<Item = Graph> {
    let size = game.count / TIERS;
    (0..TIERS).map(move |number| tier(game, number * size..(number + 1) * size))
}

fn knowing(game: &Graph, known: impl Fn(u64) -> Option<Verdict> + Send + Sync + 'static) -> Graph {
    Graph {
        known_verdict: Arc::new(known),
        ..game.clone()
    }
}

/// Each tier's table holds the one below, and so answers for all of those.
fn chain(game: &Graph, is_hooked: bool, limits: &Limits) -> Vec<Arc<Tablebase<Graph>>> {
    let mut tables: Vec<Arc<Tablebase<Graph>>> = Vec::new();
    for tier in tiers(game) {
        let below = tables.last().cloned();
        let tier = knowing(&tier, move |state| below.as_ref()?.known_verdict(&state));
        let tier = if is_hooked { tier.hooked() } else { tier };
        tables.push(Arc::new(Tablebase::outcomes(tier, limits).unwrap()));
    }
    tables
}

fn analyse(game: &Graph) -> Arc<Analysis<Graph>> {
    Arc::new(Analysis::from_starts(game.clone(), game.states(), &Limits::new()).unwrap())
}

/// A few are large enough for several threads.
fn sizes() -> impl Strategy<Value = u64> {
    prop_oneof![10 => 1..12u64, 10 => 12..300u64, 1 => 4200..9000u64]
}

/// These leave room only to sweep, or for the moves too, or for large components.
fn room(choice: usize, size: u64) -> Limits {
    match choice {
        2 => Limits::new(),
        0 if size < 300 => Limits::new().size_limit(size.max(8) as usize),
        _ => Limits::new().size_limit(4 * size as usize + 8),
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn chained_outcomes_are_those_of_the_whole_game(
        seed in 0..1u64 << 40,
        size in sizes(),
        is_hooked: bool,
        threads in 1..4usize,
        choice in 0..3usize,
    ) {
        let game = tiered(seed, size, true);
        let (whole, limits) = (analyse(&game), room(choice, size).threads(threads));
        for table in chain(&game, is_hooked, &limits) {
            for state in table.game().states() {
                prop_assert_eq!(table.verdict(&state), whole.verdict(&state), "{}", state);
                prop_assert_eq!(table.move_verdicts(&state), whole.move_verdicts(&state));
            }
            for state in table.game().states().take(5) {
                prop_assert_eq!(table.best_line(&state), whole.best_line(&state));
            }
            prop_assert_eq!(table.verify(&limits)?, None);
        }
    }

    #[test]
    fn an_analysis_stops_at_known_verdicts(seed in 0..1u64 << 40, size in sizes(), threads in 1..3usize) {
        let game = tiered(seed, size, true);
        let (whole, top) = (analyse(&game), (TIERS - 1) * size);
        let known = whole.clone();
        let mut stopping = knowing(&game, move |state| known.verdict(&state).filter(|_| state < top));
        let steps = game.steps.clone();
        stopping.steps = Arc::new(move |state| if state < top { panic!("it went on") } else { steps(state) });
        let analysis = Analysis::in_parallel(stopping, top..game.count, &Limits::new().threads(threads))?;
        for state in game.states() {
            prop_assert_eq!(analysis.verdict(&state), whole.verdict(&state), "{}", state);
        }
    }

    /// To count to the conversion is to end the game there.
    #[test]
    fn lengths_of_0_count_to_the_conversion(
        seed in 0..1u64 << 40,
        size in sizes(),
        is_hooked: bool,
        choice in 0..3usize,
    ) {
        let game = tiered(seed, size, true);
        let (whole, top, steps) = (analyse(&game), (TIERS - 1) * size, game.steps.clone());
        let score = move |state| match whole.verdict(&state).unwrap() {
            Verdict::Win(_) => 1,
            Verdict::Draw => 0,
            Verdict::Loss(_) => -1,
        };
        let cut_short = analyse(&Graph {
            steps: Arc::new(move |state| if state < top { vec![] } else { steps(state) }),
            final_score: Arc::new(score),
            ..game.clone()
        });
        let known = cut_short.clone();
        let top_tier = knowing(&tier(&game, top..game.count), move |state| known.verdict(&state).filter(|_| state < top));
        let top_tier = if is_hooked { top_tier.hooked() } else { top_tier };
        let table = Tablebase::outcomes(top_tier.clone(), &room(choice, size))?;
        let analysis = Analysis::from_starts(top_tier, top..game.count, &Limits::new())?;
        for state in (top..game.count).take(300) {
            prop_assert_eq!([table.verdict(&state), analysis.verdict(&state)], [cut_short.verdict(&state); 2]);
            prop_assert_eq!(table.best_line(&state), cut_short.best_line(&state));
            prop_assert_eq!(analysis.best_line(&state), cut_short.best_line(&state));
        }
        prop_assert_eq!(table.verify(&Limits::new())?, None);
    }

    #[test]
    fn chained_values_are_those_of_the_whole_game(seed in 0..1u64 << 40, size in sizes(), threads in 1..4usize) {
        let (game, limits) = (tiered(seed, size, false), Limits::new().threads(threads));
        let whole = Tablebase::values(game.clone(), &limits)?;
        let mut below: Option<Arc<Tablebase<Graph, Score>>> = None;
        for mut tier in tiers(&game) {
            tier.bounds = Arc::new(move |state| below.as_ref().map_or(Bounds::ANY, |it| it.bounds(&state)));
            let table = Tablebase::values(tier, &limits)?;
            for state in table.game().states() {
                prop_assert_eq!(table.value(&state), whole.value(&state));
                prop_assert_eq!(table.move_values(&state), whole.move_values(&state));
            }
            for state in table.game().states().take(5) {
                prop_assert_eq!(table.best_line(&state), whole.best_line(&state));
            }
            prop_assert_eq!(table.verify(&limits)?, None);
            below = Some(Arc::new(table));
        }
    }
}

#[test]
fn a_solver_of_the_top_table_knows_every_tier() {
    let game = tiered(1, 30, true);
    let (top, whole) = (
        chain(&game, false, &Limits::new()).pop().unwrap(),
        analyse(&game),
    );
    let mut solver = Solver::new(top);
    for state in game.states() {
        assert_eq!(solver.verdict(&state).ok(), whole.verdict(&state));
        assert_eq!(
            solver.value(&state).map(Bounds::exact),
            Ok(whole.bounds(&state))
        );
    }
    assert_eq!(solver.statistics().expanded(), 0);
}

/// Heaps of 10 and more, above smaller ones. Only `rare` has a move to those.
fn one_way_out(count: u64, rare: u64) -> Graph {
    let game = Graph::new(10 + count, move |heap| match heap {
        0 | 10 => vec![],
        _ if heap == rare => vec![Step::opponent(heap - 1), Step::opponent(5)],
        _ => vec![Step::opponent(heap - 1)],
    });
    tier(&game, 10..10 + count)
}

#[test]
fn the_rarest_move_to_an_unknown_state_is_named() {
    let game = one_way_out(100_000, 77_787);
    let expected = Some(
        IndexFault::LeavesTable {
            from: 77_777,
            mv: 1,
        }
        .into(),
    );
    let loose = Graph {
        bounds: Arc::new(|_| Bounds::between(0, 1)),
        ..game.clone()
    };
    assert_eq!(Tablebase::values(loose, &Limits::new()).err(), expected);
    for game in [game.hooked(), game] {
        assert_eq!(Tablebase::outcomes(game, &Limits::new()).err(), expected);
    }
}

#[test]
fn the_longest_lengths_carry_over_or_overflow() {
    let limits = Limits::new();
    for (length, expected) in [
        (u32::MAX - 2, Ok(Some(Verdict::Loss(u32::MAX)))),
        (u32::MAX - 1, Err(Error::Overflow)),
        (u32::MAX, Err(Error::Overflow)),
    ] {
        let line = Graph::new(4, |at| {
            Vec::from_iter(at.checked_sub(1).map(Step::opponent))
        });
        let game = knowing(&tier(&line, 2..4), move |at| {
            (at == 1).then_some(Verdict::Loss(length))
        });
        let analysis = Analysis::new(game.clone(), &3, &limits);
        assert_eq!(analysis.map(|it| it.verdict(&3)), expected);
        for game in [game.hooked(), game] {
            assert_eq!(
                Tablebase::outcomes(game, &limits).map(|it| it.verdict(&3)),
                expected
            );
        }
    }
}

#[test]
fn a_line_ends_where_the_hook_knows_no_more() {
    let game = knowing(&tier(&Graph::take(1, 9), 5..9), |heap| {
        (heap == 4).then_some(Verdict::Loss(4))
    });
    let table = Tablebase::outcomes(game, &Limits::new()).unwrap();
    assert_eq!(table.verdict(&6), Some(Verdict::Loss(6)));
    assert_eq!(table.best_line(&6), Some([5, 4].map(Step::opponent).into()));
    assert_eq!((table.verdict(&4), table.best_line(&4)), (None, None));
    assert_eq!(table.bounds(&4), Bounds::exact(-1));
}

#[test]
fn a_table_too_cramped_to_count_open_moves_is_the_same() {
    const COUNT: u64 = 20_000;
    let game = tier(&Graph::take(3, COUNT + 3), 3..COUNT + 3);
    let game = knowing(&game, |heap| {
        Some([Verdict::Loss(0), Verdict::Win(1)][usize::from(heap > 0)])
    })
    .hooked();
    let [roomy, cramped] = [Limits::new(), Limits::new().table_bytes(4 * COUNT as usize)]
        .map(|limits| Vec::from_iter(Tablebase::outcomes(game.clone(), &limits).unwrap().iter()));
    assert_eq!(roomy, cramped);
    assert_eq!(cramped.last(), Some(&(COUNT + 2, Verdict::Win(10_001))));
}

#[test]
fn wins_by_a_capture_that_have_no_room_to_wait_are_found_by_sweeping() {
    const COUNT: u64 = 10_000;
    let ring = Graph::new(COUNT, |at| match at < COUNT {
        true => [(at + 1) % COUNT, COUNT + at * at % 17]
            .map(Step::opponent)
            .into(),
        false => vec![Step::opponent(at)],
    });
    let ring = knowing(&ring, |at| {
        Some(Verdict::Loss(at.checked_sub(COUNT)? as u32))
    })
    .hooked();
    let [roomy, cramped] = [Limits::new(), Limits::new().table_bytes(2 * COUNT as usize)]
        .map(|limits| Vec::from_iter(Tablebase::outcomes(ring.clone(), &limits).unwrap().iter()));
    assert_eq!(roomy, cramped);
    assert_eq!(cramped[3], (3, Verdict::Win(10)));
}

#[test]
#[cfg(feature = "serde")]
fn saved_tables_load_beside_their_own_smaller_tables_and_no_others() {
    use perfect_play::StreamError;

    let (game, limits) = (tiered(3, 6000, true), Limits::new());
    let top = chain(&game, true, &limits).pop().unwrap();
    let analysis = Analysis::from_starts(top.game().clone(), top.game().states(), &limits).unwrap();
    let (mut table_file, mut analysis_file) = (Vec::new(), Vec::new());
    top.save(&mut table_file, "top").unwrap();
    analysis.save(&mut analysis_file, "top").unwrap();
    let load_table = |game| Tablebase::load_outcomes(game, &table_file[..], "top", &limits);
    let load_analysis = |game| Analysis::load(game, &analysis_file[..], "top", &limits);

    let (table, analysis) = (
        load_table(top.game().clone()).unwrap(),
        load_analysis(top.game().clone()).unwrap(),
    );
    let whole = analyse(&game);
    for state in top.game().states().take(50) {
        assert_eq!(table.best_line(&state), whole.best_line(&state));
        assert_eq!(analysis.best_line(&state), whole.best_line(&state));
    }

    let others = chain(&tiered(4, 6000, true), false, &limits).swap_remove(2);
    let beside_others = knowing(top.game(), move |state| others.known_verdict(&state));
    let error = load_table(beside_others.clone()).unwrap_err();
    assert!(error.to_string().contains("smaller tables"), "{error}");
    assert!(matches!(
        load_analysis(beside_others),
        Err(StreamError::Mismatch { .. })
    ));
    let error = load_table(knowing(top.game(), |_| None)).unwrap_err();
    assert!(error.to_string().contains("nobody knows"), "{error}");
}
