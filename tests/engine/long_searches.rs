//! Searches with `learn_order` that last long enough for the proof-number search to have turns.

use std::sync::mpsc;

use perfect_play::{
    Error, Game, Limits, Moves, ParallelSolver, Score, Solver, Step, legal_moves, proof,
};

use crate::games::Object;
use crate::plain::{Hex, InARow, Plain, Rules, Sides};

/// The nodes that negamax has to itself.
const HEAD_START: u64 = 1 << 19;

/// Layers of `width` states. A state is its layer and its place. Moves may score, and may keep the turn.
struct Layers {
    seed: u64,
    width: u64,
    /// Whether some moves of the third layer lead back to the start.
    loops: bool,
}

impl Layers {
    fn roll(&self, [layer, place]: Sides, what: u32, sides: u64) -> u64 {
        let mix = |x: u64| (x ^ x >> 29).wrapping_mul(0xd134_2543_de82_ef95);
        (mix(mix(mix(self.seed << 8 | layer) ^ place) ^ u64::from(what)) >> 20) % sides
    }
}

impl Game for Layers {
    type State = Sides;
    type Move = u32;
    type Key = Sides;

    fn moves(&self, &state: &Sides, out: &mut Moves<'_, u32>) {
        if state[0] < 3 || state[0] < 20 && self.roll(state, 0, 30) > 0 {
            out.extend(0..4 + self.roll(state, 1, 4) as u32);
        }
    }
    fn play(&self, &state: &Sides, &mv: &u32) -> Step<Sides> {
        let roll = |what, sides| self.roll(state, 8 * mv + what, sides);
        let turn = if roll(2, 6) == 0 {
            Step::again
        } else {
            Step::opponent
        };
        match self.loops && state[0] == 2 && mv == 3 {
            true => turn([0, 0]),
            false => turn([state[0] + 1, roll(3, self.width)])
                .scoring(roll(4, 1 + self.seed % 3 * 2) as Score),
        }
    }
    fn final_score(&self, &state: &Sides) -> Score {
        self.roll(state, 5, 7) as Score - 3
    }
    fn key(&self, &state: &Sides) -> Sides {
        state
    }
}

fn learner(game: Object<'_, Sides, u32>) -> Solver<Object<'_, Sides, u32>> {
    Solver::new(game).learn_order()
}

#[test]
#[ignore = "slow"]
fn random_games_get_the_answers_of_plain_negamax() {
    let mut long = 0;
    for seed in [0, 1, 4, 5, 9, 10] {
        let (cap, width) = [(1 << 22, 150_000), (5_000, 20_000), (0, 1000)][seed as usize / 4];
        let game: Object<_, _> = &Layers {
            seed,
            width,
            loops: false,
        };
        let (mut plain, start) = (Solver::new(game), [u64::from(cap == 0) * 3, 0]);
        let value = plain.value(&start).unwrap();
        let mut solver = learner(game).table_cap(cap);
        for threshold in [value, value + 1] {
            let before = solver.statistics().nodes();
            assert_eq!(solver.at_least(&start, threshold), Ok(threshold == value));
            long += u32::from(solver.statistics().nodes() - before > HEAD_START + 100_000);
        }
        assert_eq!(solver.winning_move(&start), plain.winning_move(&start));
    }
    assert!(long >= 8, "{long}");
}

#[test]
#[ignore = "slow"]
fn a_cycle_that_the_answer_rests_on_is_reported() {
    let game: Object<_, _> = &Layers {
        seed: 0,
        width: 150_000,
        loops: true,
    };
    // No line of play scores this much, but by going round.
    assert_eq!(learner(game).at_least(&[0, 0], 1000), Err(Error::Cycle));
}

/// Negamax alone takes over a hundred million nodes.
#[test]
#[ignore = "slow"]
fn a_hard_board_is_solved_repeatably_in_short_calls_and_on_threads_and_is_proved() {
    let rules = InARow(5, 6, 4);
    let (game, start): (Object<_, _>, _) = (&Plain(rules), rules.start());
    let mut solver = learner(game).node_limit(20_000_000);
    assert_eq!(solver.at_least(&start, 1), Ok(true));

    let mut resumed = learner(game).node_limit(9_999);
    while let Err(error) = resumed.at_least(&start, 1) {
        assert!(matches!(error, Error::Stopped { .. }));
    }
    assert_eq!(
        resumed.statistics().expanded(),
        solver.statistics().expanded()
    );

    let mut team = ParallelSolver::from(learner(game))
        .threads(2)
        .node_limit(200_000_000);
    assert_eq!(team.at_least(&start, 1), Ok(true));

    let mut file = Vec::new();
    assert!(
        proof::Writer::new()
            .write_at_least(&mut solver, &start, 1, &mut file)
            .unwrap()
    );
    let checked = proof::Checker::new()
        .check_bounds(&game, &start, &file[..])
        .unwrap();
    assert_eq!(checked.bounds().lower(), 1);
}

#[test]
#[ignore = "slow"]
fn stops_at_every_few_nodes_change_nothing_that_follows() {
    let game: Object<_, _> = &Layers {
        seed: 1,
        width: 200_000,
        loops: false,
    };
    let (mut whole, mut resumed) = (learner(game), learner(game).node_limit(11));
    let value = whole.value(&[0, 0]).unwrap();
    while let Err(error) = resumed.value(&[0, 0]) {
        assert!(matches!(error, Error::Stopped { .. }));
    }
    assert_eq!(resumed.value(&[0, 0]), Ok(value));
    assert_eq!(resumed.statistics(), whole.statistics());
    assert!(whole.statistics().nodes() > 3 * HEAD_START);
}

#[test]
fn a_stopped_search_tells_how_many_first_moves_are_settled() {
    let rules = InARow(4, 4, 4);
    let (game, start): (Object<_, _>, _) = (&Plain(rules), rules.start());
    for solver in [Solver::new(game), learner(game)] {
        let (sender, reports) = mpsc::channel();
        let limits = Limits::new().node_limit(70_000);
        let mut solver =
            solver.limits(limits.on_progress(move |it| sender.send(it.first_moves()).unwrap()));
        let mut settled = Vec::new();
        while let Err(error) = solver.at_least(&start, 1) {
            let Error::Stopped {
                first_moves: Some(reached),
                ..
            } = error
            else {
                panic!("{error}")
            };
            let reported = reports.try_iter().last().unwrap().unwrap();
            assert!(
                error.to_string().contains(" of 16 first moves settled"),
                "{error}"
            );
            assert!(reported.settled() <= reached.settled() && reached.count() == 16);
            let is_ruled_out = |mv: &&u32| {
                let next = game.play(&start, mv).into_state();
                solver
                    .entries()
                    .any(|(key, bounds)| *key == next && bounds.lower() >= 0)
            };
            assert_eq!(
                legal_moves(&game, &start)
                    .iter()
                    .filter(is_ruled_out)
                    .count(),
                reached.settled()
            );
            settled.push(reached.settled());
        }
        assert!(
            settled.is_sorted() && settled.first() < settled.last(),
            "{settled:?}"
        );
    }
}

/// The game is known to be won before the search for the first move that wins begins.
#[test]
fn a_search_for_a_move_counts_the_moves_of_the_state_that_was_asked_about() {
    let (game, start): (Object<_, _>, _) = (&Plain(Hex(4)), Hex(4).start());
    let mut solver = learner(game);
    assert_eq!(solver.at_least(&start, 1), Ok(true));
    solver.set_limits(Limits::new().node_limit(3000));
    let mut reached = Vec::new();
    while let Err(Error::Stopped { first_moves, .. }) = solver.winning_move(&start) {
        reached.extend(first_moves);
    }
    let last = reached.last().unwrap();
    assert!(
        reached
            .iter()
            .all(|it| it.count() == 16 && [0, 15].contains(&it.replies()))
    );
    assert!(reached.iter().any(|it| it.settled_replies() > 0));
    assert_eq!(
        (last.settled(), solver.winning_move(&start)),
        (3, Ok(Some(3)))
    );
}
