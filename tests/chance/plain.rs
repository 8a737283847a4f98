//! Values by definition: the exact payoff of every pair of strategies.

use std::cmp::Ordering;

use perfect_play::{ChanceCause, Error, Interval, Score};

use crate::games::Toy;

/// A fraction. A denominator of 0 is infinity, with the numerator's sign.
#[derive(Clone, Copy, Debug)]
pub struct Exact(pub i128, pub i128);

impl Exact {
    fn compare(&self, other: &Self) -> Ordering {
        match (self.1, other.1) {
            (0, 0) => self.0.cmp(&other.0),
            _ => (self.0 * other.1).cmp(&(other.0 * self.1)),
        }
    }

    /// Rounding to the nearest float keeps the order.
    pub fn lies_in(self, interval: Interval) -> bool {
        (interval.lower()..=interval.upper()).contains(&(self.0 as f64 / self.1 as f64))
    }
}

/// What a payoff counts.
#[derive(Clone, Copy)]
pub enum Counting {
    Score,
    Moves,
    /// 1 if the game ends with this final score for the first player.
    Ending(Score),
}

impl Counting {
    fn gain(self, gain: Score) -> Score {
        match self {
            Self::Score => gain,
            Self::Moves => 1,
            Self::Ending(_) => 0,
        }
    }

    fn final_score(self, score: Score) -> i128 {
        match self {
            Self::Score => score.into(),
            Self::Moves => 0,
            Self::Ending(wanted) => (score == wanted).into(),
        }
    }
}

/// What the first player gets from each *place*, twice a state and 1 more if the second is to move.
/// Bit p of `choices` picks the move at place p. `None` if an endless game can score both ways.
pub fn payoffs(game: &Toy, count: usize, choices: usize, counting: Counting) -> Option<Vec<Exact>> {
    let size = 2 * count;
    // Each row says that its places, times these, add up to its last entry.
    let (mut rows, mut reaches) = (vec![vec![0_i128; size + 1]; size], vec![0_usize; size]);
    let mut signs = vec![0; size];
    for place in 0..size {
        let moves = (game.moves)(place as i64 / 2);
        for &(weight, step) in &moves[(choices >> place & 1) % moves.len()] {
            let to = 2 * *step.state() as usize + ((place % 2) ^ usize::from(!step.is_again()));
            let (weight, gain) = (
                i128::from(weight),
                counting.gain([1, -1][place % 2] * step.gain()),
            );
            rows[place][place] += weight;
            rows[place][size] += weight * i128::from(gain);
            signs[place] |= usize::from(gain > 0) | usize::from(gain < 0) << 1;
            reaches[place] |= 1 << to.min(size);
            match to < size {
                true => rows[place][to] -= weight,
                false => {
                    rows[place][size] += weight
                        * counting.final_score([1, -1][to % 2] * (game.final_score)(*step.state()))
                }
            }
        }
    }
    for (middle, place) in (0..size).flat_map(|middle| (0..size).map(move |place| (middle, place)))
    {
        reaches[place] |= reaches[middle] * (reaches[place] >> middle & 1);
    }
    let reached = |place: usize| {
        (0..=size).filter({
            let set = reaches[place];
            move |it| set >> it & 1 == 1
        })
    };
    let is_endless = |place: usize| {
        place < size && reached(place).all(|it| it < size && reaches[it] >> place & 1 == 1)
    };
    for place in (0..size).filter(|&place| is_endless(place)) {
        rows[place] = Vec::from_iter((0..=size).map(|it| i128::from(it == place)));
    }
    // Bareiss's elimination, which divides exactly.
    let mut last = 1;
    for pivot in 0..size {
        let chosen = rows[pivot].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|&(it, _)| it != pivot) {
            let factor = row[pivot];
            row.iter_mut()
                .zip(&chosen)
                .for_each(|(it, by)| *it = (*it * chosen[pivot] - factor * by) / last);
        }
        last = chosen[pivot];
    }
    let payoff = |place: usize| match reached(place)
        .filter(|&it| is_endless(it))
        .fold(0, |all, it| all | signs[it])
    {
        0 => Some(Exact(rows[place][size], last)),
        1 => Some(Exact(1, 0)),
        2 => Some(Exact(-1, 0)),
        _ => None,
    };
    (0..size).map(payoff).collect()
}

/// The value of each state, if the first player may choose only as `allows` says.
pub fn values(game: &Toy, count: usize, allows: impl Fn(usize) -> bool) -> Option<Vec<Exact>> {
    let (all, first) = (0..1 << (2 * count), 0x5555);
    let table: Vec<_> = all
        .clone()
        .map(|choices| payoffs(game, count, choices, Counting::Score))
        .collect::<Option<_>>()?;
    let value = |state: usize| {
        let replies = |own: usize| all.clone().filter(move |it| it & first == own);
        let worst = |own| {
            replies(own)
                .map(|it| table[it][2 * state])
                .min_by(Exact::compare)
                .unwrap()
        };
        all.clone()
            .filter(|&own| own & !first == 0 && allows(own))
            .map(worst)
            .max_by(Exact::compare)
            .unwrap()
    };
    Some((0..count).map(value).collect())
}

/// Returns how many games had values, and how many of the others were known to have none.
fn compare(seeds: std::ops::Range<u64>) -> [usize; 2] {
    let mut counts = [0; 2];
    for seed in seeds {
        let count = 1 + seed as usize % 4;
        let game = Toy::random(seed, count);
        match (game.solve(), values(&game, count, |_| true)) {
            (Ok(odds), Some(exact)) => {
                let follows = |own: usize| {
                    (0..count)
                        .all(|at| odds.best_move(&(at as i64)).unwrap_or(0) == own >> (2 * at) & 1)
                };
                let played = values(&game, count, follows).unwrap();
                for (&state, value) in odds.iter().filter(|(state, _)| **state < count as i64) {
                    let (exact, played) = (exact[state as usize], played[state as usize]);
                    assert!(exact.lies_in(value), "seed {seed}: {exact:?} {value:?}");
                    assert!(
                        played.lies_in(value),
                        "seed {seed}: `best_move` gets {played:?}"
                    );
                }
                counts[0] += 1;
            }
            (Err(Error::Chance(fault)), exact) => {
                assert_eq!(fault.cause(), ChanceCause::EndlessScoring, "seed {seed}");
                let state = fault.state(&game, &0).unwrap() as usize;
                assert!(
                    exact.as_ref().is_none_or(|exact| exact[state].1 == 0),
                    "seed {seed}: {exact:?}"
                );
                counts[1] += usize::from(exact.is_some());
            }
            (solved, _) => _ = solved.unwrap(),
        }
    }
    counts
}

#[test]
fn intervals_hold_the_values_of_the_best_strategies() {
    let [solved, unbounded] = compare(0..1500);
    assert!(solved > 1000 && unbounded > 20, "{solved} {unbounded}");
}

#[test]
#[ignore = "slow"]
fn intervals_hold_those_values_in_many_more_games() {
    assert!(compare(1500..7000)[0] > 3500);
}

#[test]
fn larger_games_that_never_score_on_the_way_are_all_narrowed() {
    for seed in 0..100 {
        let solved = Toy::random(seed, 5 + seed as usize).without_gains().solve();
        assert!(solved.is_ok(), "seed {seed}: {solved:?}");
    }
}
