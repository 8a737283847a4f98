//! Keys, case by case: those that are wrong, and those that merge equal results of unlike states.

use std::cell::Cell;
use std::fmt::Debug;

use perfect_play::{
    Analysis, Bounds, Error, Fault, Game, Limits, Moves, Puzzle, Score, Solver, Step, Stop,
    Verdict, audit, count_wins,
};

use crate::games::{Graph, Node, Object, choice, end, node};
use crate::puzzles::{UNSOLVABLE, plain_costs, plain_count};
use crate::random_games::plain_verdicts;
use crate::support::Dice;

/// Three-heap Nim, whose key cancels two equal heaps.
fn cancelling_nim(start: [u8; 3]) -> Graph {
    let steps = |&heaps: &[u8; 3]| {
        let taken = (0..3).flat_map(|heap| (0..heaps[heap]).map(move |left| (heap, left)));
        let after =
            |(heap, left)| std::array::from_fn(|at| if at == heap { left } else { heaps[at] });
        taken.map(after).map(Step::opponent).collect()
    };
    let key = |&(mut heaps): &[u8; 3]| {
        heaps.sort_unstable();
        match heaps {
            [a, b, c] if a == b => [0, 0, c],
            [a, b, c] if b == c => [0, 0, a],
            _ => heaps,
        }
    };
    Graph::unfolded(start, steps, |_| -1, key)
}

/// Whether the answer is an error. Any other must be right.
#[track_caller]
fn is_refused<T: PartialEq + Debug>(answer: Result<T, Error>, right: Result<T, Error>) -> bool {
    assert!(
        answer == right || answer == Err(Error::KeyHidesLength),
        "{answer:?} for {right:?}"
    );
    answer != right
}

fn analysed(game: &Graph) -> Result<Verdict, Error> {
    Analysis::new(game.clone(), &0, &Limits::new()).map(|analysis| analysis.verdict(&0).unwrap())
}

#[test]
fn a_key_that_drops_what_no_longer_matters_gives_no_false_draw_and_no_losing_move() {
    for heaps in (0..512).map(|n: u32| [n / 64, n / 8 % 8, n % 8].map(|it| it as u8)) {
        if !heaps.is_sorted() {
            continue;
        }
        let game = cancelling_nim(heaps);
        let right = plain_verdicts(&game)[0];
        is_refused(Solver::new(game.clone()).verdict(&0), Ok(right));
        is_refused(analysed(&game), Ok(right));
        match Solver::new(game.clone()).suggest(&0) {
            Ok(suggestion) => {
                assert!(suggestion.is_none_or(|it| game.move_values(0)[*it.mv()] == game.value(0)))
            }
            Err(error) => assert!(
                heaps != [0, 3, 4] && error == Error::Cycle,
                "{heaps:?} {error}"
            ),
        }
    }
}

/// A small game that may loop. In a solitaire, each move costs up to 2.
fn random_game(dice: &mut Dice, is_solitaire: bool) -> Graph {
    let (count, loops) = (3 + dice.below(14), dice.below(3) == 0);
    let mut nodes = Vec::new();
    for state in 0..count {
        let mut steps = Vec::new();
        for _ in 0..dice.below(4) + usize::from(state == 0) {
            let next = if loops {
                dice.below(count)
            } else {
                state + 1 + dice.below(4)
            };
            let step = match is_solitaire {
                true => Step::again(next).scoring(-(dice.below(3) as Score)),
                false => [Step::again, Step::opponent][dice.below(4).min(1)](next),
            };
            steps.extend((next < count).then_some(step));
        }
        let final_score = [-1, 1, 1, 0][dice.below(4)];
        nodes.push(Node {
            final_score,
            ..node(steps)
        });
    }
    Graph(nodes)
}

/// Gives one key to two states that `are_alike`, if there are such.
fn merge(game: &mut Graph, dice: &mut Dice, are_alike: impl Fn(usize, usize) -> bool) -> bool {
    let count = game.0.len();
    let pairs = (0..40).map(|_| (dice.below(count), dice.below(count)));
    let pair = pairs
        .into_iter()
        .find(|&(one, other)| one != other && are_alike(one, other));
    pair.map(|(one, other)| game.0[other].alias = Some(one))
        .is_some()
}

/// Returns how many of so many games with a merged pair each question refused.
fn merged_pairs(games: usize) -> [usize; 5] {
    let (mut dice, mut refused, mut done) = (Dice(1), [0; 5], 0);
    while done < games {
        let (mut game, mut puzzle) = (random_game(&mut dice, false), random_game(&mut dice, true));
        let (verdicts, costs) = (plain_verdicts(&game), plain_costs(&puzzle));
        let sign = |state: usize| std::mem::discriminant(&verdicts[state]);
        let wins = count_wins(&game, &0, &Limits::new());
        if !merge(&mut game, &mut dice, |one, other| sign(one) == sign(other))
            || !merge(&mut puzzle, &mut dice, |one, other| {
                (costs[one] == UNSOLVABLE) == (costs[other] == UNSOLVABLE)
            })
        {
            continue;
        }
        let cost = Puzzle::cheapest(puzzle.clone())
            .solve(&0)
            .map(|route| route.map_or(UNSOLVABLE, |it| it.cost()));
        let routes = plain_count(&puzzle, &costs).ok_or(Error::EndlessCount);
        let mut solver = Solver::new(game.clone());
        let answers = [
            is_refused(solver.verdict(&0), Ok(verdicts[0])),
            is_refused(analysed(&game), Ok(verdicts[0])),
            is_refused(count_wins(&game, &0, &Limits::new()), wins),
            is_refused(Puzzle::cheapest(puzzle).count_routes(&0), routes),
            is_refused(cost, Ok(costs[0])),
        ];
        (0..5).for_each(|question| refused[question] += usize::from(answers[question]));
        // The same solver, asked about states that the first question may not have reached.
        for state in (1..game.0.len()).step_by(3) {
            is_refused(solver.verdict(&state), Ok(verdicts[state]));
        }
        done += 1;
    }
    refused
}

#[test]
fn no_merged_pair_gives_a_false_verdict_length_or_count() {
    assert!(merged_pairs(3000).iter().all(|&refused| refused > 30));
}

#[test]
#[ignore = "slow"]
fn nor_does_any_of_a_hundred_thousand() {
    assert!(merged_pairs(100_000).iter().all(|&refused| refused > 1000));
}

#[test]
fn a_right_key_is_never_refused_even_if_its_states_have_other_moves() {
    let mut dice = Dice(2);
    for _ in 0..2000 {
        let (mut game, mut puzzle) = (random_game(&mut dice, false), random_game(&mut dice, true));
        let (verdicts, costs) = (plain_verdicts(&game), plain_costs(&puzzle));
        let value = Solver::new(game.clone()).value(&0);
        for state in 0..game.0.len() {
            game.0[state].alias = verdicts.iter().position(|&it| it == verdicts[state]);
        }
        assert_eq!(Solver::new(game.clone()).verdict(&0), Ok(verdicts[0]));
        assert_eq!(analysed(&game), Ok(verdicts[0]));
        // Drawn states may lead to one another, which a search for a value takes for a cycle.
        let merged = Solver::new(game).value(&0);
        assert!(merged == value || merged == Err(Error::Cycle) || value == Err(Error::Cycle));
        let mut steps = puzzle.0.iter().flat_map(|node| &node.steps);
        if steps.all(|step| step.gain() < 0) {
            for state in 0..puzzle.0.len() {
                puzzle.0[state].alias = costs.iter().position(|&it| it == costs[state]);
            }
            let route = Puzzle::cheapest(puzzle).solve(&0).unwrap();
            assert_eq!(route.map_or(UNSOLVABLE, |it| it.cost()), costs[0]);
        }
    }
}

/// Games on a heap, with something else in the state that the key forgets.
fn forgetful_games() -> [(&'static str, Vec<Graph>); 6] {
    type Heap = (i64, i64);
    fn game(
        start: Heap,
        amounts: impl Fn(Heap) -> Vec<i64>,
        then: impl Fn(Heap, i64) -> i64,
        score: fn(&Heap) -> Score,
    ) -> Graph {
        let steps = |&state: &Heap| {
            let legal = amounts(state).into_iter().filter(|&taken| taken <= state.0);
            legal
                .map(|taken| Step::opponent((state.0 - taken, then(state, taken))))
                .collect()
        };
        Graph::unfolded(start, steps, score, |&(heap, _)| heap)
    }
    let turn = |start| {
        game(
            start,
            |(_, side)| [[1, 4], [2, 3]][side as usize].into(),
            |(_, side), _| 1 - side,
            |_| -1,
        )
    };
    let clock = |start: Heap| {
        let order = [[1, 3, 4], [4, 3, 1], [3, 1, 4], [1, 2, 3]][start.0 as usize % 4];
        let amounts = |(_, left)| if left > 0 { order.into() } else { vec![] };
        game(
            start,
            amounts,
            |(_, left), _| left - 1,
            |&(heap, _)| -Score::from(heap == 0),
        )
    };
    let last_move = |heap| {
        game(
            (heap, 0),
            |(_, last)| Vec::from_iter((1..=4).filter(|&it| it != last)),
            |_, taken| taken,
            |_| -1,
        )
    };
    let joker = |heap| {
        let amounts = |(_, used)| if used == 0 { vec![1, 2, 6] } else { vec![1, 2] };
        game(
            (heap, 0),
            amounts,
            |(_, used), taken| used | i64::from(taken == 6),
            |_| -1,
        )
    };
    let parity = |heap| {
        game(
            (heap, 0),
            |_| vec![1, 2, 3],
            |(_, odd), taken| odd ^ i64::from(taken == 3),
            |&(_, odd)| 2 * odd - 1,
        )
    };
    [
        (
            "whose turn",
            (0..80).map(|n| turn((1 + n / 2, n % 2))).collect(),
        ),
        (
            "moves left",
            (0..180).map(|n| clock((5 + n / 9, 4 + n % 9))).collect(),
        ),
        (
            "many moves left",
            (0..60)
                .map(|n| clock((25 + n / 5, 14 + 2 * (n % 5))))
                .collect(),
        ),
        ("the last move", (1..=60).map(last_move).collect()),
        ("a spent joker", (1..=60).map(joker).collect()),
        (
            "a count of threes",
            (1..=60).chain([500, 2000]).map(parity).collect(),
        ),
    ]
}

#[test]
fn no_game_on_a_heap_has_a_wrong_value() {
    for (kind, games) in forgetful_games() {
        let mut refused = 0;
        for game in &games {
            let value = Solver::new(game.clone()).value(&0);
            assert!(
                value == Ok(game.value(0) as Score) || value == Err(Error::KeyHidesValue),
                "{kind}"
            );
            refused += usize::from(value.is_err());
            is_refused(analysed(game), analysed(&game.unmerged()));
        }
        assert!(refused > 10, "{kind}");
    }
}

fn costs(game: &Graph) -> Result<Option<u64>, Error> {
    Ok(Puzzle::shortest(game.clone())
        .solve(&0)?
        .map(|route| route.cost()))
}

#[test]
fn a_corridor_with_a_latchkey_is_not_called_unsolvable() {
    let steps = |&(cell, has_key): &(i32, bool)| {
        let is_open = |&to: &i32| cell < 4 && to >= 0 && (to < 4 || has_key);
        let open = [cell - 1, cell + 1].into_iter().filter(is_open);
        open.map(|to| Step::again((to, has_key || to == 0)))
            .collect()
    };
    let game = Graph::unfolded((2, false), steps, |_| 1, |&(cell, _)| cell);
    assert_eq!(costs(&game.unmerged()), Ok(Some(6)));
    assert_eq!(costs(&game), Err(Error::KeyHidesLength));
    assert_eq!(
        Puzzle::shortest(game.clone()).count_routes(&0),
        Err(Error::KeyHidesLength)
    );
    assert_eq!(
        Solver::new(game.clone()).verdict(&0),
        Err(Error::KeyHidesLength)
    );
    assert_eq!(analysed(&game), Err(Error::KeyHidesLength));
    assert!(matches!(
        audit(&game, &0, &Limits::new()),
        Ok(Some(Fault::Verdict { .. }))
    ));
}

#[test]
fn no_maze_is_solved_wrongly_whatever_its_key_forgets() {
    const SIDE: i32 = 11;
    // From what the state had beside its cell, the way, and the next cell's kind: what it has then.
    type Slip = fn(i32, i32, usize) -> Option<i32>;
    let slips: [Slip; 4] = [
        |key, _, kind| (kind > 2 && (kind != 3 || key == 1)).then_some(key | i32::from(kind == 11)),
        |run, way, kind| match run % 4 == way {
            true => (kind > 2 && run < 8).then_some(run + 4),
            false => (kind > 2).then_some(way + 4),
        },
        |broken, _, kind| (kind > 3 || broken == 0).then_some(broken | i32::from(kind <= 3)),
        |used, _, kind| (kind > 2 && used < 8).then_some(if kind == 11 { 0 } else { used + 1 }),
    ];
    let mut dice = Dice(4);
    for slip in slips {
        let mut refused = 0;
        for _ in 0..300 {
            let kinds = Vec::from_iter((0..SIDE * SIDE).map(|_| dice.below(12)));
            let steps = |&((x, y), extra): &((i32, i32), i32)| {
                let ways = (0..).zip([(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]);
                let is_inside = |(x, y)| (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
                let ways = ways.filter(|&(_, to)| is_inside(to) && x + y < 2 * SIDE - 2);
                let step = |(way, to): (i32, (i32, i32))| {
                    Some(Step::again((
                        to,
                        slip(extra, way, kinds[(to.0 * SIDE + to.1) as usize])?,
                    )))
                };
                ways.filter_map(step).collect()
            };
            let is_out = |&((x, y), _): &((i32, i32), i32)| Score::from(x + y == 2 * SIDE - 2);
            let game = Graph::unfolded(((0, 0), 0), steps, is_out, |&(cell, _)| cell);
            refused += usize::from(is_refused(costs(&game), costs(&game.unmerged())));
        }
        assert!(refused > 10);
    }
}

/// Take one of some amounts. `then` lists what else a state offers. The key is the heap.
fn heap_game(
    heap: u32,
    amounts: fn(u8) -> &'static [u32],
    swap: fn(u8) -> u8,
    then: fn(u32, u8) -> Option<u8>,
) -> Graph {
    let steps = |&(heap, extra): &(u32, u8)| {
        let legal = amounts(extra).iter().filter(|&&taken| taken <= heap);
        let taken = legal.map(|taken| (heap - taken, swap(extra)));
        taken
            .chain(then(heap, extra).map(|extra| (heap, extra)))
            .map(Step::opponent)
            .collect()
    };
    Graph::unfolded((heap, 0), steps, |_| -1, |&(heap, _)| heap)
}

#[test]
fn forgotten_passes_give_no_false_draw() {
    for heap in 1..12 {
        let pass = |heap, used: u8| (heap > 0 && used & 1 == 0).then_some(used >> 1 | 2);
        let game = heap_game(heap, |_| &[1, 2], |used| used >> 1 | used << 1 & 2, pass);
        let right = plain_verdicts(&game)[0];
        assert_ne!(right, Verdict::Draw);
        is_refused(Solver::new(game.clone()).verdict(&0), Ok(right));
        is_refused(analysed(&game), Ok(right));
    }
}

#[test]
fn the_manuals_uneven_game_is_refused_on_large_heaps_too() {
    for heap in (2000..2020).chain([100_000]) {
        let game = heap_game(
            heap,
            |side| [&[1, 4], &[2, 3]][side as usize],
            |side| 1 - side,
            |_, _| None,
        );
        assert_eq!(Solver::new(game).value(&0), Err(Error::KeyHidesValue));
    }
}

#[test]
fn an_audit_finds_forced_passes_that_change_only_the_length() {
    let matches = |heap| {
        heap_game(
            heap,
            |_| &[1, 3, 4],
            |passes| passes,
            |heap, passes| (heap == 0 && passes < 2).then_some(passes + 1),
        )
    };
    assert!(matches!(
        audit(&matches(10), &0, &Limits::new()),
        Ok(Some(_))
    ));
    assert_eq!(
        Solver::new(matches(50_006).unmerged()).verdict(&0),
        Ok(Verdict::Win(28_577))
    );
    is_refused(
        Solver::new(matches(50_006)).verdict(&0),
        Ok(Verdict::Win(28_577)),
    );
    // The same without a key that leads to itself: 1 and 2 are both won, in three moves and in one.
    let slow = Node {
        alias: Some(2),
        ..choice([3])
    };
    let game = Graph(vec![
        choice([1, 2]),
        slow,
        choice([5]),
        choice([4]),
        choice([5]),
        end(-1),
    ]);
    let (states, verdicts) = ([1, 2], [Verdict::Win(3), Verdict::Win(1)]);
    assert_eq!(
        audit(&game, &0, &Limits::new()),
        Ok(Some(Fault::Verdict { states, verdicts }))
    );
}

#[test]
fn an_analysis_has_the_states_that_only_a_twin_leads_to() {
    let twin = Node {
        alias: Some(0),
        ..choice([1, 2])
    };
    let game = Graph(vec![choice([1]), twin, choice([3]), end(-1)]);
    let analysis = Analysis::new(game, &0, &Limits::new()).unwrap();
    assert_eq!(
        analysis.move_verdicts(&1),
        Some(vec![(0, Verdict::Draw), (1, Verdict::Loss(2))])
    );
    assert_eq!(analysis.best_move(&1), Some(0));
}

#[test]
fn a_lost_end_with_the_key_of_the_start_is_on_no_route() {
    let free = |next: [usize; 2]| node(next.map(Step::again));
    let lost = Node {
        alias: Some(0),
        ..end(-1)
    };
    let mut puzzle = Puzzle::cheapest(Graph(vec![free([1, 2]), end(1), free([3, 0]), lost]));
    assert_eq!(puzzle.best_routes(&0).unwrap().iter().count(), 1);
}

#[test]
fn a_key_that_merges_the_ends_of_free_moves_hides_no_route() {
    let twin = |next, gain| Node {
        alias: Some(0),
        ..node([Step::again(next).scoring(gain)])
    };
    let game = Graph(vec![twin(1, 0), twin(2, 0), twin(3, -2), end(1)]);
    assert_eq!(
        Puzzle::cheapest(game.clone()).solve(&0),
        Err(Error::KeyHidesLength)
    );
    assert!(matches!(audit(&game, &0, &Limits::new()), Ok(Some(_))));
}

#[test]
fn the_routes_agree_with_their_count_under_a_key_that_merges_equal_counts() {
    let on = |next| node([Step::again(next)]);
    let twin = Node {
        alias: Some(1),
        ..on(4)
    };
    let game = Graph(vec![
        node([1, 2].map(Step::again)),
        on(3),
        twin,
        end(1),
        end(1),
    ]);
    let mut puzzle = Puzzle::shortest(game);
    assert_eq!(puzzle.count_routes(&0), Ok(2));
    assert_eq!(puzzle.best_routes(&0).unwrap().iter().count(), 2);
}

#[test]
fn an_audit_names_the_states_behind_a_wrong_count() {
    let twin = Node {
        alias: Some(1),
        ..choice([3, 3])
    };
    let game = Graph(vec![choice([1, 2]), choice([3]), twin, end(1)]);
    assert_eq!(
        count_wins(&game, &0, &Limits::new()),
        Err(Error::KeyHidesLength)
    );
    let Ok(Some(Fault::Unlike { mut states })) = audit(&game, &0, &Limits::new()) else {
        panic!()
    };
    states.sort();
    assert_eq!(states, [1, 2]);
}

/// Make 100 or its negative by trebling, or by one of so many small steps either way. The
/// arithmetic soon overflows.
struct Treble {
    steps: i32,
    key: fn(i32) -> i32,
    plays: Cell<u64>,
}

impl Game for Treble {
    type State = i32;
    type Move = i32;
    type Key = i32;

    fn moves(&self, number: &i32, out: &mut Moves<'_, i32>) {
        if number.abs() != 100 {
            out.extend(
                (1..=self.steps).flat_map(|step| [number.abs() + step, -number.abs() - step]),
            );
            out.push(number.checked_mul(3).expect("no solver need come here"));
        }
    }
    fn play(&self, _: &i32, &next: &i32) -> Step<i32> {
        self.plays.update(|plays| plays + 1);
        Step::again(next)
    }
    fn final_score(&self, _: &i32) -> Score {
        1
    }
    fn key(&self, &number: &i32) -> i32 {
        (self.key)(number)
    }
}

#[test]
fn a_short_win_takes_few_moves_and_none_that_overflows() {
    for (key, most_plays) in [((|number| number) as fn(_) -> _, 33), (i32::abs, 400)] {
        let game = Treble {
            steps: 16,
            key,
            plays: Cell::new(0),
        };
        let object: &dyn Game<State = i32, Move = i32, Key = i32> = &game;
        assert_eq!(Solver::new(object).wins_within(&99, 1), Ok(true));
        assert_eq!(Solver::new(object).winning_move(&99), Ok(Some(100)));
        assert!(game.plays.take() <= 33);
        let route = Puzzle::shortest(object).solve(&99).unwrap().unwrap();
        assert!(route.cost() == 1 && game.plays.take() <= 40 * most_plays);
    }
    let game = Treble {
        steps: 1,
        key: i32::abs,
        plays: Cell::new(0),
    };
    let object: &dyn Game<State = i32, Move = i32, Key = i32> = &game;
    assert_eq!(Solver::new(object).verdict(&94), Ok(Verdict::Win(6)));
    assert_eq!(Solver::new(object).winning_move(&90), Ok(Some(91)));
}

/// A graph that counts its moves, and cancels after each hundred.
struct Counted<'a> {
    game: &'a Graph,
    plays: std::sync::atomic::AtomicU64,
    cancel: std::sync::Mutex<perfect_play::Cancel>,
}

impl<'a> Counted<'a> {
    fn new(game: &'a Graph) -> Self {
        let (plays, cancel) = Default::default();
        Self {
            game,
            plays,
            cancel,
        }
    }

    fn take_plays(&self) -> u64 {
        self.plays.swap(0, std::sync::atomic::Ordering::Relaxed)
    }
}

impl Game for Counted<'_> {
    type State = usize;
    type Move = usize;
    type Key = usize;

    fn moves(&self, state: &usize, out: &mut Moves<'_, usize>) {
        self.game.moves(state, out);
    }
    fn play(&self, state: &usize, mv: &usize) -> Step<usize> {
        if self
            .plays
            .fetch_add(1, std::sync::atomic::Ordering::Relaxed)
            % 100
            == 99
        {
            self.cancel.lock().unwrap().cancel();
        }
        self.game.play(state, mv)
    }
    fn final_score(&self, state: &usize) -> Score {
        self.game.final_score(state)
    }
    fn key(&self, state: &usize) -> usize {
        self.game.key(state)
    }
}

#[test]
fn with_no_twins_every_move_that_is_played_is_a_node() {
    let game = cancelling_nim([5, 6, 7]).unmerged();
    let counted = Counted::new(&game);
    let object: Object<'_, usize, usize> = &counted;
    let mut solver = Solver::new(object);
    assert_eq!(
        (solver.value(&0), solver.verdict(&0)),
        (Ok(1), Ok(plain_verdicts(&game)[0]))
    );
    assert!(counted.take_plays() <= solver.statistics().nodes());
    Analysis::new(object, &0, &Limits::new()).unwrap();
    assert_eq!(
        counted.take_plays(),
        game.0
            .iter()
            .map(|node| node.steps.len() as u64)
            .sum::<u64>()
    );
}

#[test]
fn the_guard_goes_on_from_the_middle_of_a_wide_state() {
    let twin = Node {
        alias: Some(1),
        ..end(1)
    };
    let root = node((0..2000).map(|mv| Step::opponent(1 + mv % 2)));
    let game = Graph(vec![root, end(1), twin]);
    let counted = Counted::new(&game);
    let mut solver = Solver::new(&counted as Object<'_, usize, usize>);
    let mut answers = (0..60).map(|_| {
        let cancel = perfect_play::Cancel::new();
        *counted.cancel.lock().unwrap() = cancel.clone();
        solver.set_limits(Limits::new().cancel_with(cancel));
        solver.value(&0)
    });
    let is_stop = |answer: &_| {
        matches!(
            answer,
            Err(Error::Stopped {
                reason: Stop::Cancelled,
                ..
            })
        )
    };
    assert_eq!(answers.find(|answer| !is_stop(answer)), Some(Ok(-1)));
    assert!((4000..4100).contains(&counted.take_plays()));
}

#[test]
fn a_solver_that_has_found_its_key_wrong_says_so_from_then_on() {
    let [(_, games), ..] = forgetful_games();
    let mut solver = Solver::new(games[40].clone());
    assert_eq!(
        [0, 0, 5].map(|state| solver.value(&state)),
        [(); 3].map(|()| Err(Error::KeyHidesValue))
    );
}

#[test]
fn an_audit_looks_past_a_cycle_for_false_bounds() {
    let bounds = Bounds::between(0, 1);
    let pass_or_win = Node {
        bounds,
        ..node([Step::again(0), Step::opponent(1)])
    };
    let fault = audit(
        &Graph(vec![pass_or_win, Node { bounds, ..end(-1) }]),
        &0,
        &Limits::new(),
    );
    assert_eq!(
        fault,
        Ok(Some(Fault::Bounds {
            state: 1,
            bounds,
            value: -1
        }))
    );
}

#[test]
fn an_audit_of_a_game_that_loops_has_its_values() {
    let mut dice = Dice(3);
    for _ in 0..3000 {
        let mut game = random_game(&mut dice, false);
        game.0
            .iter_mut()
            .for_each(|node| node.final_score *= 1 + dice.below(3) as Score);
        let values = crate::finishing::plain_values(&game);
        (game.0.iter_mut().zip(&values))
            .for_each(|(node, &value)| node.bounds = Bounds::exact(value));
        assert_eq!(audit(&game, &0, &Limits::new()), Ok(None));
        game.0[0].bounds = Bounds::exact(values[0] + 1);
        assert!(matches!(
            audit(&game, &0, &Limits::new()),
            Ok(Some(Fault::Bounds { state: 0, .. }))
        ));
    }
}

/// One toss of a real coin, whose verdict is claimed to be known.
struct Toss(Option<std::cell::RefCell<Dice>>);

impl Game for Toss {
    type State = Score;
    type Move = ();
    type Key = Score;

    fn moves(&self, &side: &Score, out: &mut Moves<'_, ()>) {
        out.extend((side == 0).then_some(()));
    }
    fn play(&self, _: &Score, _: &()) -> Step<Score> {
        Step::again(
            self.0
                .as_ref()
                .map_or(1, |dice| [-1, 1][dice.borrow_mut().below(2)]),
        )
    }
    fn final_score(&self, &side: &Score) -> Score {
        side
    }
    fn key(&self, &side: &Score) -> Score {
        side
    }
    fn known_verdict(&self, _: &Score) -> Option<Verdict> {
        Some(Verdict::Win(0))
    }
}

#[test]
fn an_audit_notices_a_die_and_a_false_verdict() {
    for seed in 0..100 {
        let fault = audit(&Toss(Some(Dice(seed).into())), &0, &Limits::new());
        assert_eq!(fault, Ok(Some(Fault::Unrepeatable { state: 0, mv: () })));
    }
    let (state, verdict) = (0, Verdict::Win(1));
    assert_eq!(
        audit(&Toss(None), &0, &Limits::new()),
        Ok(Some(Fault::KnownVerdict { state, verdict }))
    );
}
