//! The table: its size, its keys, and reading and seeding it.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use perfect_play::{Bounds, Error, Game, Moves, Score, Solver, Step};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::domineering::Domineering;
use crate::games::{Take, TicTacToe};
use crate::support::seeded;

/// A solitaire that counts up to `end` and scores nothing.
struct Climb<K> {
    end: u32,
    key: fn(u32) -> K,
}

impl<K: Clone + Eq + Hash> Game for Climb<K> {
    type State = u32;
    type Move = u32;
    type Key = K;

    fn moves(&self, at: &u32, out: &mut Moves<'_, u32>) {
        out.extend(
            [1, 7, 100, 1000]
                .into_iter()
                .filter(|step| at + step <= self.end),
        );
    }
    fn play(&self, at: &u32, step: &u32) -> Step<u32> {
        Step::again(at + step)
    }
    fn final_score(&self, _: &u32) -> Score {
        0
    }
    fn key(&self, &at: &u32) -> K {
        (self.key)(at)
    }
}

fn nodes<K: Clone + Eq + Hash>(end: u32, key: fn(u32) -> K) -> u64 {
    let game: &(dyn Game<State = u32, Move = u32, Key = K> + Sync) = &Climb { end, key };
    let mut solver = Solver::new(game).node_limit(1_000_000);
    assert_eq!(solver.at_least(&0, 1), Ok(false));
    solver.statistics().nodes()
}

/// Hashes to one of three values.
#[derive(Clone, PartialEq, Eq)]
struct Clashing(u32);

impl Hash for Clashing {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0 % 3).hash(hasher);
    }
}

#[test]
fn no_key_cripples_the_table() {
    let plain = nodes(30_000, |at| at);
    assert_eq!(plain, 118_897);
    assert_eq!(nodes(30_000, |at| u128::from(at) << 93), plain);
    assert_eq!(nodes(30_000, |at| u64::from(at) << 49), plain);
    assert_eq!(nodes(30_000, |at| at.to_string()), plain);
    assert_eq!(nodes(3000, Clashing), nodes(3000, |at| at));
}

#[test]
fn a_full_table_takes_sixteen_bytes_for_each_u64_key() {
    let mut solver = Solver::new(Take(&[1])).table_cap(1 << 16);
    for key in 0..1 << 20 {
        solver.seed(key, Bounds::between(-30_000, 30_000)).unwrap();
    }
    assert_eq!(solver.statistics().table_entries(), 1 << 16);
    assert_eq!(solver.table_memory(), 16 << 16);
}

#[test]
#[ignore = "slow"]
fn the_entries_that_cost_most_are_kept() {
    let game = Domineering { side: 7 };
    let mut solver = Solver::new(game).table_cap(1 << 16).node_limit(1_600_000);
    assert_eq!(solver.value(&game.start()), Ok(1));
}

#[test]
fn entries_seed_another_solver() {
    let (mut first, mut second) = (Solver::new(TicTacToe), Solver::new(TicTacToe));
    let values = first.move_values(&[0, 0]);
    for (&key, bounds) in first.entries() {
        second.seed(key, bounds).unwrap();
    }
    assert_eq!(second.move_values(&[0, 0]), values);
    assert_eq!(second.statistics().nodes(), 0);
}

#[test]
fn a_seed_that_cannot_be_true_is_refused() {
    let mut solver = Solver::new(Take(&[1]));
    solver.seed(5, Bounds::between(0, 3)).unwrap();
    for (key, bounds) in [
        (5, Bounds::exact(4)),
        (6, Bounds::between(1, 0)),
        (6, Bounds::exact(Score::MAX)),
        (6, Bounds::exact(Score::MIN)),
    ] {
        assert_eq!(solver.seed(key, bounds), Err(Error::Inconsistent));
    }
    assert!(solver.entries().eq([(&5, Bounds::between(0, 3))]));
}

/// Ends on both sides of what fits two bytes.
fn end() -> impl Strategy<Value = Score> {
    prop_oneof![20 => 0..9i64, 1 => select(vec![32_766, 32_767, 32_768, 1 << 40, Score::MAX])]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_table_agrees_with_a_map(
        seeds in vec((0..400i64, end(), end()), 0..600),
        bytes in select(vec![0, 63, 64, 128, 1000, 5000, 1 << 20]),
    ) {
        let mut solver = Solver::new(Take(&[1])).table_bytes(bytes);
        let mut map = HashMap::new();
        for (key, below, above) in seeds {
            solver.seed(key, Bounds::between(-below, above))?;
            let (lower, upper) = map.entry(key).or_insert((-below, above));
            (*lower, *upper) = ((-below).max(*lower), above.min(*upper));
            prop_assert!(solver.table_memory() <= bytes);
        }
        let entries: HashMap<_, _> = solver.entries().map(|(&key, it)| (key, (it.lower(), it.upper()))).collect();
        prop_assert_eq!(entries.len(), solver.statistics().table_entries());
        prop_assert!(entries.iter().all(|(key, (lower, upper))| *lower <= map[key].0 && map[key].1 <= *upper));
        if bytes == 1 << 20 {
            prop_assert_eq!(entries, map);
        }
    }
}
