//! Games of chance on numbers, given by functions or drawn at random.

use std::rc::Rc;

use perfect_play::{ChanceGame, Chances, Error, Interval, Limits, Moves, Odds, Score, Step};

use crate::support::Dice;

pub type Results = Vec<(u32, Step<i64>)>;

/// A move is its number. Play starts from 0.
#[derive(Clone)]
pub struct Toy {
    pub moves: Rc<dyn Fn(i64) -> Vec<Results>>,
    pub final_score: Rc<dyn Fn(i64) -> Score>,
    pub key: fn(i64) -> i64,
}

impl Toy {
    pub fn new(
        moves: impl Fn(i64) -> Vec<Results> + 'static,
        final_score: impl Fn(i64) -> Score + 'static,
    ) -> Self {
        Self {
            moves: Rc::new(moves),
            final_score: Rc::new(final_score),
            key: |state| state,
        }
    }

    /// States outside the list are finished, and score nothing more.
    pub fn listed(states: Vec<Vec<Results>>) -> Self {
        Self::new(
            move |at| states.get(at as usize).cloned().unwrap_or_default(),
            |_| 0,
        )
    }

    /// `count` states with a move or two, many of which stall, and then three that are finished.
    pub fn random(seed: u64, count: usize) -> Self {
        let mut dice = Dice(seed.wrapping_mul(0xd134_2543_de82_ef95));
        let (is_alone, scoring) = (dice.below(3) == 0, dice.below(3));
        let result = |dice: &mut Dice| {
            let end = count + 3 * dice.below(2);
            let to = dice.below(end);
            let turn = if is_alone || dice.below(3) == 0 {
                Step::again
            } else {
                Step::opponent
            };
            let gain = match scoring {
                1 if dice.below(3) == 0 => -1 - dice.below(2) as Score,
                2 if dice.below(4) == 0 => dice.below(7) as Score - 3,
                _ => 0,
            };
            (1 + dice.below(3) as u32, turn(to as i64).scoring(gain))
        };
        let mv = |dice: &mut Dice| Vec::from_iter((0..1 + dice.below(5) / 2).map(|_| result(dice)));
        let states = Vec::from_iter(
            (0..count)
                .map(|_| Vec::from_iter((0..[1, 2, 2][dice.below(3)]).map(|_| mv(&mut dice)))),
        );
        let scores = [0; 3].map(|_| dice.below(21) as Score - 10);
        Self {
            final_score: Rc::new(move |at| scores[at as usize - count]),
            ..Self::listed(states)
        }
    }

    /// Each state has two images, which its lowest bit tells apart. In the second, the moves come in
    /// the other order.
    pub fn mirrored(self, key: fn(i64) -> i64) -> Self {
        let mirrored = move |at: i64| {
            let mut moves = (self.moves)(at / 2);
            for (number, (_, step)) in (0..).zip(moves.iter_mut().flatten()) {
                let turn = [Step::opponent, Step::again][usize::from(step.is_again())];
                *step = turn(2 * step.state() + (at + number) % 2).scoring(step.gain());
            }
            if at % 2 == 1 {
                moves.reverse();
            }
            moves
        };
        Self {
            moves: Rc::new(mirrored),
            final_score: Rc::new(move |at| (self.final_score)(at / 2)),
            key,
        }
    }

    pub fn without_gains(self) -> Self {
        let quiet = move |at| {
            let mut moves = (self.moves)(at);
            (moves.iter_mut().flatten()).for_each(|(_, step)| *step = step.scoring(0));
            moves
        };
        Self {
            moves: Rc::new(quiet),
            ..self
        }
    }

    pub fn solve(&self) -> Result<Odds<Self>, Error> {
        Odds::new(self.clone(), &0, &Limits::new())
    }

    pub fn value(&self) -> Interval {
        self.solve().unwrap().value(&0).unwrap()
    }
}

/// A move of the same player's with one result.
pub fn go(to: i64, gain: Score) -> Results {
    vec![(1, Step::again(to).scoring(gain))]
}

pub fn toss(results: &[(u32, i64, Score)]) -> Results {
    results
        .iter()
        .map(|&(weight, to, gain)| (weight, Step::again(to).scoring(gain)))
        .collect()
}

/// The interval is narrow, and holds a number within `error` of `value`.
#[track_caller]
pub fn assert_holds(interval: Interval, value: f64, error: f64) {
    let (lower, upper) = (interval.lower(), interval.upper());
    assert!(
        lower <= value + error && value - error <= upper,
        "{value} is not in {interval:?}"
    );
    assert!(
        upper - lower <= 1e-9 * value.abs().max(1.0),
        "{interval:?} is wide"
    );
}

impl ChanceGame for Toy {
    type State = i64;
    type Move = usize;
    type Key = i64;

    fn moves(&self, &state: &i64, out: &mut Moves<'_, usize>) {
        out.extend(0..(self.moves)(state).len());
    }
    fn play(&self, &state: &i64, &mv: &usize, out: &mut Chances<'_, i64>) {
        (self.moves)(state)[mv]
            .iter()
            .for_each(|&(weight, step)| out.push(weight, step));
    }
    fn final_score(&self, &state: &i64) -> Score {
        (self.final_score)(state)
    }
    fn key(&self, &state: &i64) -> i64 {
        (self.key)(state)
    }
}
