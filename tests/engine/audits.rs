//! Audits of wide states, of keys that make a cycle, and of games that loop.

use std::cell::Cell;
use std::collections::HashSet;

use perfect_play::{
    Analysis, Cancel, Error, Fault, Game, Limits, Moves, Score, Solver, Step, Verdict, audit,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::games::{Graph, Node, choice, end, node};
use crate::random::{SMALL, graph};
use crate::support::seeded;

#[test]
fn a_key_that_makes_a_cycle_is_found_in_either_move_order() {
    for root in [[1, 2], [2, 1]] {
        let twin = Node {
            alias: Some(1),
            ..node([Step::again(1)])
        };
        let game = Graph(vec![choice(root), end(-1), twin]);
        let (ancestor, state) = (2, 1);
        assert_eq!(
            audit(&game, &0, &Limits::new()),
            Ok(Some(Fault::Cycle { ancestor, state }))
        );
        assert_eq!(Solver::new(game).value(&2), Err(Error::Cycle));
    }
}

fn descendants(game: &Graph, state: usize) -> HashSet<usize> {
    let next = game.0[state].steps.iter().map(|step| *step.state());
    next.flat_map(|next| descendants(game, next).into_iter().chain([next]))
        .collect()
}

proptest! {
    #![proptest_config(seeded(3000))]

    /// Every state is worth 0, so a cycle is the only fault that there can be.
    #[test]
    fn a_cycle_is_reported_exactly_when_a_descendant_shares_a_key(
        mut game in graph(SMALL, Just(0), Just(0)),
        keys in vec(0..14usize, 16),
    ) {
        for (node, &key) in game.0.iter_mut().zip(&keys) {
            node.alias = Some(key);
        }
        let twins = |state: usize| descendants(&game, state).iter().any(|&later| keys[later] == keys[state]);
        match audit(&game, &0, &Limits::new())? {
            Some(Fault::Cycle { ancestor, state }) => {
                prop_assert!(keys[ancestor] == keys[state] && descendants(&game, ancestor).contains(&state));
            }
            fault => prop_assert!(fault.is_none() && !descendants(&game, 0).into_iter().chain([0]).any(twins)),
        }
    }
}

/// Move a counter round a clock by 1 or 4 hours. Whoever lands on 0 wins.
struct Clock {
    key: fn(u8) -> u8,
}

impl Game for Clock {
    type State = u8;
    type Move = u8;
    type Key = u8;

    fn moves(&self, &hour: &u8, out: &mut Moves<'_, u8>) {
        if hour != 0 {
            out.extend([1, 4]);
        }
    }
    fn play(&self, hour: &u8, hours: &u8) -> Step<u8> {
        Step::opponent((hour + hours) % 12)
    }
    fn final_score(&self, _: &u8) -> Score {
        -1
    }
    fn key(&self, &hour: &u8) -> u8 {
        (self.key)(hour)
    }
}

#[test]
fn a_game_that_loops_can_be_audited() {
    let limits = Limits::new();
    let (right, wrong) = (
        Clock { key: |hour| hour },
        Clock {
            key: |hour| if hour == 6 { 1 } else { hour },
        },
    );
    assert_eq!(audit(&right, &1, &limits), Ok(None));
    let fault = audit(&wrong, &1, &limits).unwrap().unwrap();
    let analysis = Analysis::new(right, &1, &limits).unwrap();
    let verdicts = [analysis.verdict(&1).unwrap(), Verdict::Win(3)];
    assert_eq!(
        fault,
        Fault::Verdict {
            states: [1, 6],
            verdicts
        }
    );
    assert_eq!(
        fault.to_string(),
        format!(
            "1 and 6 share a key, but are {} and a win in 3",
            verdicts[0]
        )
    );
    assert_eq!(analysis.game().key(&6), 6);
}

thread_local!(static COMPARISONS: Cell<u64> = const { Cell::new(0) });

#[derive(Clone, Debug)]
struct Counted(u64);

impl PartialEq for Counted {
    fn eq(&self, other: &Self) -> bool {
        COMPARISONS.set(COMPARISONS.get() + 1);
        self.0 == other.0
    }
}

const WIDTH: u64 = 200_000;

/// One state with many moves, all of them candidates in some order, and ranked at random.
struct Wide {
    candidate: fn(u64) -> u64,
    on_listing: Cancel,
}

impl Game for Wide {
    type State = bool;
    type Move = Counted;
    type Key = bool;

    fn moves(&self, &is_root: &bool, out: &mut Moves<'_, Counted>) {
        if is_root {
            out.extend((0..WIDTH).map(Counted));
        }
    }
    fn play(&self, _: &bool, _: &Counted) -> Step<bool> {
        Step::opponent(false)
    }
    fn final_score(&self, _: &bool) -> Score {
        0
    }
    fn key(&self, is_root: &bool) -> bool {
        *is_root
    }
    fn candidates(&self, &is_root: &bool, out: &mut Moves<'_, Counted>) {
        if is_root {
            for place in 0..WIDTH {
                out.push_ranked(
                    Counted((self.candidate)(place)),
                    (place * 7919 % 1009) as i32,
                );
            }
            self.on_listing.cancel();
        }
    }
}

#[test]
fn many_candidates_are_checked_in_linear_time() {
    let orders: [fn(u64) -> u64; 3] = [
        |place| place,
        |place| WIDTH - 1 - place,
        |place| {
            if place % 2 == 0 {
                WIDTH / 2 + place / 2
            } else {
                WIDTH / 2 - 1 - place / 2
            }
        },
    ];
    for candidate in orders {
        let on_listing = Cancel::new();
        assert_eq!(
            audit(
                &Wide {
                    candidate,
                    on_listing
                },
                &true,
                &Limits::new()
            ),
            Ok(None)
        );
        assert!(COMPARISONS.take() < 15 * WIDTH);
    }
}

#[test]
fn candidates_in_no_order_do_not_outlast_a_limit() {
    let game = Wide {
        candidate: |place| place * 77_777 % WIDTH,
        on_listing: Cancel::new(),
    };
    let limits = Limits::new().cancel_with(game.on_listing.clone());
    assert!(matches!(
        audit(&game, &true, &limits),
        Err(Error::Stopped { .. })
    ));
    assert!(COMPARISONS.take() < 2000);
}
