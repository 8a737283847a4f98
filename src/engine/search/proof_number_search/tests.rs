//! The search alone, against plain minimax. In a solver it has no turn until a test has taken long.

use super::super::lookups::Access;
use super::super::transposition::{Cap, Table};
use super::{Dfpn, Surroundings, Work};
use crate::engine::Error;
use crate::engine::guard::Witness;
use crate::engine::hashing::hash;
use crate::game::{Game, Moves, Score, Step};
use crate::limits::{Budget, Limits, Meter};

const STATES: u64 = 120;

/// Each move leads to a higher state, may score, and may keep the turn.
struct Random(u64);

impl Random {
    fn roll(&self, state: u64, what: u64, sides: u64) -> u64 {
        hash(&(self.0, state, what)) % sides
    }

    fn steps(&self, state: u64) -> Vec<Step<u64>> {
        let step = |mv: u64| {
            let roll = |what, sides| self.roll(state, 4 * mv + what, sides);
            let turn = [Step::again, Step::opponent][roll(1, 4).min(1) as usize];
            let gain = roll(2, 1 + self.0 % 3 * 4) as Score;
            turn(state + 6 + roll(3, 20)).scoring(gain)
        };
        let moves = (0..1 + self.roll(state, 0, 5)).filter(|_| state < STATES);
        moves.map(step).collect()
    }

    fn values(&self) -> Vec<Score> {
        let mut values = vec![0; STATES as usize + 26];
        for state in (0..STATES + 26).rev() {
            let worth = |step: &Step<u64>| step.link.value(values[step.next as usize]).unwrap();
            let best = self.steps(state).iter().map(worth).max();
            values[state as usize] = best.unwrap_or(self.final_score(&state));
        }
        values
    }
}

impl Game for Random {
    type State = u64;
    type Move = usize;
    type Key = u64;

    fn moves(&self, &state: &u64, out: &mut Moves<'_, usize>) {
        out.extend(0..self.steps(state).len());
    }
    fn play(&self, &state: &u64, &mv: &usize) -> Step<u64> {
        self.steps(state)[mv]
    }
    fn final_score(&self, &state: &u64) -> Score {
        self.roll(state, 0, 5) as Score - 2
    }
    fn key(&self, &state: &u64) -> u64 {
        state
    }
}

/// Tests the start in calls of so many nodes. Returns the bound, the nodes and the table.
fn test(game: &Random, threshold: Score, entries: usize, nodes: u64) -> (Score, u64, Table<u64>) {
    let mut table = Table::new(Cap {
        entries,
        ..Cap::NONE
    });
    let (mut dfpn, mut work, witness) = (Dfpn::new(), Work::default(), Witness::new());
    loop {
        let meter = Meter::start(&Limits::new().node_limit(nodes)).unwrap();
        let mut around = Surroundings {
            game,
            table: Access::Own(&mut table),
            witness: &witness,
            work: &mut work,
            budget: &mut Budget::new(&meter),
        };
        match dfpn.search(&0, threshold, u64::MAX, &mut around) {
            Err(Error::Stopped { .. }) => {}
            ending => return (ending.unwrap().unwrap(), work.nodes, table),
        }
    }
}

#[test]
fn its_bounds_are_true_and_decide_the_test_whatever_the_table_and_the_stops() {
    for seed in 0..300 {
        let game = Random(seed);
        let (values, entries) = (game.values(), [0, 1, 7, 40, usize::MAX][seed as usize % 5]);
        for threshold in [values[0] - 3, values[0], values[0] + 1, values[0] + 4] {
            let (bound, nodes, table) = test(&game, threshold, entries, u64::MAX);
            match values[0] >= threshold {
                true => assert!((threshold..=values[0]).contains(&bound), "{seed}"),
                false => assert!((values[0]..threshold).contains(&bound), "{seed}"),
            }
            assert!(
                table
                    .entries()
                    .all(|it| it.bounds.contains(values[*it.key as usize]))
            );
            let (resumed, resumed_nodes, _) = test(&game, threshold, entries, 1 + seed % 7);
            assert_eq!((resumed, resumed_nodes), (bound, nodes));
        }
    }
}
