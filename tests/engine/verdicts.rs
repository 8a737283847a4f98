//! Verdicts of games that loop, against the analysis of every state.

use std::cell::Cell;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use perfect_play::{
    Analysis, Bounds, Error, Game, Indexed, Limits, Moves, Score, Solver, Step, Tablebase, Verdict,
    legal_moves,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::games::{Graph, Node, Object, Take, choice, end, node};
use crate::morris::{Gobblers, Morris};
use crate::quoridor::Quoridor;
use crate::random::{LARGE_LOOPY, LOOPY, graph, setup};
use crate::support::{Dice, seeded};
use crate::watched::{Watched, panic_quietly};

pub fn loopy_game() -> impl Strategy<Value = Graph> {
    let shaped = |shape| graph(shape, Just(0), -2..3i64);
    prop_oneof![15 => shaped(LOOPY), 1 => shaped(LARGE_LOOPY)]
}

pub fn analysis(game: &Graph) -> Analysis<Graph> {
    Analysis::new(game.clone(), &0, &Limits::new()).unwrap()
}

fn sign(verdict: Verdict) -> i64 {
    match verdict {
        Verdict::Win(_) => 1,
        Verdict::Draw => 0,
        Verdict::Loss(_) => -1,
    }
}

/// Gives some states true bounds, and as their one candidate the last move that keeps the value.
fn with_hooks(mut game: Graph) -> Graph {
    let analysis = analysis(&game);
    for (&state, verdict) in analysis.iter() {
        let node = &mut game.0[state];
        let moves = analysis.move_verdicts(&state).unwrap();
        let kept = moves.iter().rfind(|(_, it)| sign(*it) == sign(verdict));
        node.candidates.extend(kept.map(|(mv, _)| mv));
        node.final_score = node.final_score.signum();
        if state % 3 == 1 {
            node.bounds = Bounds::exact(sign(verdict));
        }
    }
    game
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_answer_is_that_of_the_analysis(
        game in loopy_game(),
        is_hooked: bool,
        setup in setup(),
        threads in select(vec![1, 2, 8]),
        moves in 0..12u32,
    ) {
        let analysis = analysis(&game);
        let mut solver = setup.team(if is_hooked { with_hooks(game) } else { game }, threads);
        for (state, verdict) in analysis.iter().take(8) {
            let is_won = matches!(verdict, Verdict::Win(length) if length <= moves);
            prop_assert_eq!(solver.wins_within(state, moves)?, is_won);
            prop_assert_eq!(solver.verdict(state)?, verdict);
            prop_assert_eq!(solver.fastest_move(state)?, analysis.fastest_move(state));
            prop_assert_eq!(Some(solver.move_verdicts(state)?), analysis.move_verdicts(state));
            prop_assert_eq!(solver.fastest_line(state)?, analysis.fastest_line(state));
        }
        prop_assert!(solver.statistics().table_entries() <= setup.cap);
    }

    #[test]
    fn a_verdict_goes_on_after_a_stop_or_a_panic(
        game in loopy_game(),
        setup in setup(),
        threads in select(vec![1, 2, 8]),
        slice in select(vec![1, 3, 50, 2000]),
        panics in vec(0..400u64, 0..4),
        size in prop_oneof![0..40usize, Just(usize::MAX)],
    ) {
        let analysis = analysis(&game);
        let expected = analysis.verdict(&0).unwrap();
        let mut team = setup.team(game.clone(), threads).node_limit(slice);
        let finished = (0..1_000_000).find_map(|_| match team.verdict(&0) {
            Err(Error::Stopped { bounds, .. }) if bounds.contains(sign(expected)) => None,
            ending => Some(ending),
        });
        prop_assert_eq!(finished, Some(Ok(expected)));

        let calls = Cell::new(0);
        let on_call = || if panics.contains(&calls.replace(calls.get() + 1)) { panic_quietly() };
        let mut solver = setup.solver(Watched { game, on_call: &on_call as &dyn Fn() }).size_limit(size);
        // A limit that is too small may end the first try at any point.
        _ = catch_unwind(AssertUnwindSafe(|| solver.verdict(&0)));
        _ = catch_unwind(AssertUnwindSafe(|| solver.verdict(&0)));
        solver.set_limits(Limits::new());
        let attempt = |_| catch_unwind(AssertUnwindSafe(|| solver.fastest_move(&0))).ok();
        prop_assert_eq!((0..=panics.len()).find_map(attempt), Some(Ok(analysis.best_move(&0))));
    }
}

#[test]
fn a_verdict_that_was_too_large_is_found_once_the_size_limit_is_raised() {
    let ring = Graph(Vec::from_iter(
        (0..150_000).map(|state| choice([(state + 1) % 150_000])),
    ));
    let limits = Limits::new().table_bytes(64 << 20);
    let mut solver = Solver::new(ring).limits(limits.clone().size_limit(100_000));
    assert!(matches!(
        solver.verdict(&0),
        Err(Error::TooLarge { limit: 100_000, .. })
    ));
    solver.set_limits(limits);
    assert_eq!(solver.verdict(&0), Ok(Verdict::Draw));
}

#[test]
fn an_analysis_counts_a_node_for_each_move() {
    let game = Graph(vec![choice([1, 2]), choice([0, 2]), end(-1)]);
    let statistics = analysis(&game).statistics();
    assert_eq!((statistics.nodes(), statistics.table_entries()), (4, 3));
}

#[test]
fn a_draw_that_cannot_be_proved_is_a_limit() {
    let solver = || Solver::new(Take(&[-1, -2]));
    let stopped = solver().node_limit(50_000).verdict(&0);
    assert!(matches!(stopped, Err(Error::Stopped { .. })));
    let too_large = solver().size_limit(1000).verdict(&0);
    assert!(matches!(
        too_large,
        Err(Error::TooLarge { limit: 1000, .. })
    ));
    assert_eq!(solver().wins_within(&0, 40), Ok(false));
}

#[test]
fn a_win_of_many_thousand_moves_takes_work_in_proportion() {
    let mut solver = Solver::new(Take(&[1, 2])).node_limit(5_000_000);
    assert_eq!(solver.verdict(&90_001), Ok(Verdict::Win(60_001)));
}

#[test]
fn what_is_settled_does_not_count_against_a_reused_solver() {
    let on_ring = |state: usize| choice([state / 100 * 100 + (state + 1) % 100]);
    let mut solver = Solver::new(Graph((0..30_000).map(on_ring).collect())).size_limit(10_000);
    assert!((0..300).all(|ring| solver.verdict(&(100 * ring)) == Ok(Verdict::Draw)));
}

#[test]
fn a_wide_root_is_listed_only_a_few_times() {
    const WIDTH: usize = 200_000;
    // Each line is drawn, or in the second game lost but for the last.
    for score in [0, 1] {
        let lines = (0..WIDTH).flat_map(|line| {
            [
                choice([2 * line + 2]),
                end(-score * i64::from(line + 1 < WIDTH)),
            ]
        });
        let root = node((0..WIDTH).map(|line| Step::opponent(2 * line + 1)));
        let (game, listings) = (
            Graph([root].into_iter().chain(lines).collect()),
            AtomicU32::new(0),
        );
        let counted: Object<_, _> = &Listed {
            game,
            of_root: &listings,
        };
        assert_eq!(Solver::new(counted).verdict(&0), Ok(Verdict::Draw));
        assert!(listings.load(Relaxed) < 60, "{listings:?}");
    }
}

/// Counts how often the moves of state 0 are listed.
struct Listed<'a> {
    game: Graph,
    of_root: &'a AtomicU32,
}

impl Game for Listed<'_> {
    type State = usize;
    type Move = usize;
    type Key = usize;

    fn moves(&self, state: &usize, out: &mut perfect_play::Moves<'_, usize>) {
        self.of_root.fetch_add(u32::from(*state == 0), Relaxed);
        self.game.moves(state, out);
    }
    fn play(&self, state: &usize, mv: &usize) -> Step<usize> {
        self.game.play(state, mv)
    }
    fn final_score(&self, state: &usize) -> i64 {
        self.game.final_score(state)
    }
    fn key(&self, state: &usize) -> usize {
        *state
    }
}

#[test]
fn a_move_that_scores_is_refused() {
    let game = Graph(vec![node([Step::opponent(1).scoring(1)]), end(-1)]);
    assert_eq!(Solver::new(game).verdict(&0), Err(Error::ScoringMove));
}

#[test]
fn a_key_that_keeps_only_the_value_gives_no_false_length() {
    // States 2 and 4 are both won, in one move and in three.
    let aliased = Node {
        alias: Some(2),
        ..choice([5])
    };
    let short = [choice([1]), choice([2, 4]), choice([3]), end(-1)];
    let long = [aliased, choice([6]), choice([3])];
    let mut solver = Solver::new(Graph(short.into_iter().chain(long).collect()));
    assert_eq!(solver.verdict(&0), Err(Error::KeyHidesLength));
    assert_eq!(solver.value(&0), Ok(1));
}

type Men = [u16; 2];

impl Indexed for Morris {
    fn count(&self) -> u64 {
        1 << 18
    }
    fn index(&self, &[mover, other]: &Men) -> Option<u64> {
        Some(u64::from(mover) << 9 | u64::from(other))
    }
    fn state(&self, index: u64) -> Option<Men> {
        let [mover, other] = [index >> 9, index & 0o777].map(|cells| cells as u16);
        let counts = (mover.count_ones(), other.count_ones());
        let is_in_turn = counts.1 <= 3 && (counts.0..=counts.0 + 1).contains(&counts.1);
        (mover & other == 0 && is_in_turn).then_some([mover, other])
    }
}

/// The most moves that `choose` takes to win from each state that it is asked about.
pub struct LongestWin<F> {
    pub choose: F,
    /// `None` while a state is on the line.
    pub lengths: HashMap<Men, Option<u32>>,
}

impl<F: FnMut(&Men) -> u16> LongestWin<F> {
    pub fn from(&mut self, men: &Men) -> u32 {
        if let Some(length) = self.lengths.get(men) {
            return length.expect("the winner does not go round a circle");
        }
        self.lengths.insert(*men, None);
        let next = Morris.play(men, &(self.choose)(men)).into_state();
        let defences = legal_moves(&Morris, &next).into_iter();
        let rest = defences.map(|mv| 1 + self.from(Morris.play(&next, &mv).state()));
        let length = 1 + rest.max().unwrap_or(0);
        self.lengths.insert(*men, Some(length));
        length
    }
}

/// Each won state of Three Men's Morris, with the length of its win.
pub fn won_states() -> Vec<(Men, u32)> {
    let analysis = Analysis::new(Morris, &[0, 0], &Limits::new()).unwrap();
    assert_eq!(analysis.iter().len(), 3870);
    let won = analysis.iter().filter_map(|(&men, verdict)| match verdict {
        Verdict::Win(length) => Some((men, length)),
        _ => None,
    });
    won.collect()
}

#[test]
fn three_mens_morris_is_won_only_from_the_centre() {
    let mut solver = Solver::new(Morris);
    assert_eq!(solver.verdict(&[0, 0]), Ok(Verdict::Win(9)));
    assert_eq!(solver.fastest_move(&[0, 0]), Ok(Some(94)));
    assert_eq!(
        [4, 0, 1].map(|cell| solver.verdict(&[0, 1 << cell]).unwrap()),
        [Verdict::Loss(8), Verdict::Draw, Verdict::Win(7)]
    );
}

#[test]
fn every_won_game_of_morris_is_brought_to_its_end() {
    let table = Tablebase::outcomes(Morris, &Limits::new()).unwrap();
    let (mut fastest, mut unlimited) = (Solver::new(Morris), Solver::new(Morris));
    let mut limited = Solver::new(Morris).node_limit(100_000);
    let mut tabled = Solver::new(&table).node_limit(1000);
    let choosers: [&mut dyn FnMut(&Men) -> u16; 4] = [
        &mut |men| fastest.fastest_move(men).unwrap().unwrap(),
        &mut |men| tabled.suggest(men).unwrap().unwrap().into_move(),
        &mut |men| unlimited.suggest(men).unwrap().unwrap().into_move(),
        &mut |men| limited.suggest(men).unwrap().unwrap().into_move(),
    ];
    let won = won_states();
    assert!(won.contains(&([65, 288], 1)));
    for (number, choose) in choosers.into_iter().enumerate() {
        let lengths = HashMap::new();
        let mut longest = LongestWin { choose, lengths };
        for (men, length) in &won {
            let taken = longest.from(men);
            assert!(taken == *length || (number >= 2 && *length > 1), "{men:?}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn gobblet_gobblers_is_a_win_in_thirteen_with_a_proof() {
    let (mut solver, mut file) = (Solver::new(Gobblers).learn_order(), Vec::new());
    perfect_play::proof::write_verdict(&mut solver, &Gobblers::START, &mut file).unwrap();
    let checked = perfect_play::proof::check_verdict(&Gobblers, &Gobblers::START, &file[..]);
    assert_eq!(checked.unwrap().verdict(), Verdict::Win(13));
}

/// The nodes that a verdict of Quoridor with two walls each takes, with the order learned and without.
fn nodes_for_quoridor(columns: u32) -> [u64; 2] {
    let game = Quoridor { columns, rows: 5 };
    [Solver::new(game).learn_order(), Solver::new(game)].map(|mut solver| {
        assert_eq!(solver.verdict(&game.start(2)), Ok(Verdict::Loss(18)));
        solver.statistics().nodes()
    })
}

#[test]
#[ignore = "slow"]
fn one_cheap_step_ahead_does_not_give_the_time_to_listing() {
    assert!(nodes_for_quoridor(3).iter().all(|&nodes| nodes < 1_500_000));
}

#[test]
#[ignore = "takes half a minute"]
fn long_run_of_quoridor_is_little_harmed_by_learning() {
    let [learning, in_order] = nodes_for_quoridor(5);
    assert!(learning < 2 * in_order && in_order < 18_000_000);
}

/// Three million states, with three moves each that lead anywhere. One in a thousand is lost.
struct Scattered;

impl Game for Scattered {
    type State = i64;
    type Move = i64;
    type Key = i64;

    fn moves(&self, &state: &i64, out: &mut Moves<'_, i64>) {
        out.extend((0..3).filter(|_| state % 1000 != 0));
    }
    fn play(&self, state: &i64, mv: &i64) -> Step<i64> {
        Step::opponent(Dice((3 * state + mv) as u64).below(3_000_000) as i64)
    }
    fn final_score(&self, _: &i64) -> Score {
        -1
    }
    fn key(&self, &state: &i64) -> i64 {
        state
    }
}

#[test]
#[ignore = "slow"]
fn a_draw_that_fits_neither_a_list_nor_the_table_is_too_large() {
    let solver = Solver::new(&Scattered as Object<'_, i64, i64>);
    let verdict = solver
        .table_bytes(32 << 20)
        .node_limit(200_000_000)
        .verdict(&1);
    assert!(
        matches!(verdict, Err(Error::TooLarge { .. })),
        "{verdict:?}"
    );
}
