//! Guessing a component's floors by Gauss–Seidel iteration in floats. Nothing here is trusted.

use super::floors::{Floors, Side};
use super::model::Part;
use crate::engine::Error;
use crate::engine::graph::reserve;
use crate::engine::tuning::{FLOAT_PATIENCE, SWEEPS_IN_A_STINT, TOLL_PER_WIDTH};
use crate::game::{FIXED_LIMIT, Fixed, POINT};
use crate::limits::Budget;

/// The least toll for each point of the largest floor. It is well above the error of rounding.
const LEAST_TOLL: f64 = 16.0 * f64::EPSILON;

/// How fast an iteration is settling.
#[derive(Default)]
pub(super) struct Pace {
    least: Option<f64>,
    /// The stints since the change last halved.
    pub(super) idle: usize,
}

impl Pace {
    pub(super) fn note(&mut self, change: f64) {
        self.idle += 1;
        if self.least.is_none_or(|least| change < least / 2.0) {
            (self.least, self.idle) = (Some(change), 0);
        }
    }
}

/// A move, as a sum.
struct Sum {
    /// What its gains and its results outside the component add for each side.
    constant: [f64; 2],
    terms: u32,
    is_last_move: bool,
}

/// A result inside the component.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Term {
    chance: f64,
    /// Where the mover's floor is. The other's is its neighbour.
    place: u32,
}

/// The arrays are kept from one component to the next.
#[derive(Default)]
pub(super) struct Floats {
    sums: Vec<Sum>,
    terms: Vec<Term>,
    floors: Vec<f64>,
}

impl Floats {
    /// Writes its guesses to `floors`, unless they do not settle at a good pace.
    pub(super) fn guess(
        &mut self,
        part: &Part<'_>,
        floors: &mut [Floors],
        width: f64,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        match self.set_up(part, floors, budget) {
            Err(Error::TooLarge { .. }) => return Ok(false),
            done => done?,
        }
        let (mut toll, mut pace) = (width.min(1e-6) * TOLL_PER_WIDTH, Pace::default());
        while pace.idle < FLOAT_PATIENCE {
            let largest = self.floors.iter().fold(0.0, |most, it| it.abs().max(most));
            while toll < largest.min(1e30) * LEAST_TOLL {
                toll = (2.0 * toll).max(LEAST_TOLL);
            }
            let mut change = 0.0;
            for _ in 0..SWEEPS_IN_A_STINT {
                change = self.sweep(toll);
                budget.prepay(part.members.len(), &mut 0)?;
                if change <= toll / 2.0 {
                    let exact =
                        |it: f64| ((it * POINT as f64) as Fixed).clamp(-FIXED_LIMIT, FIXED_LIMIT);
                    for (state, pair) in part.states().zip(self.floors.chunks(2)) {
                        floors[state] = Floors([pair[0], pair[1]].map(exact));
                    }
                    return Ok(true);
                }
            }
            pace.note(change);
        }
        Ok(false)
    }

    fn set_up(
        &mut self,
        part: &Part<'_>,
        floors: &[Floors],
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let (model, places) = (part.model, 2 * part.members.len());
        let moves: usize = part.states().map(|state| model.moves(state).len()).sum();
        let results: usize = part.states().map(|it| model.targets.span(it).len()).sum();
        let needed =
            moves * size_of::<Sum>() + results * size_of::<Term>() + places * size_of::<f64>();
        if moves > self.sums.capacity() || results > self.terms.capacity() {
            *self = Self::default();
        }
        budget
            .room
            .hold_bytes(0, part.beside.saturating_add(needed))?;
        self.sums.clear();
        self.terms.clear();
        self.floors.clear();
        reserve(&mut self.sums, moves, &budget.room)?;
        reserve(&mut self.terms, results, &budget.room)?;
        reserve(&mut self.floors, places, &budget.room)?;
        self.floors.resize(places, 0.0);
        for state in part.states() {
            budget.tick()?;
            let mut moves = model.moves(state);
            while let Some(results) = moves.next() {
                let (share, first, mut constant) = (results.share(), self.terms.len(), [0.0; 2]);
                for (label, target) in results.iter() {
                    let (chance, gain) = (f64::from(label.weight) * share, label.link.gain as f64);
                    let worth = match part.index(target) {
                        Some(index) => {
                            let place = 2 * index as u32 + u32::from(!label.link.again);
                            self.terms.push(Term { chance, place });
                            [gain, -gain]
                        }
                        None => Side::BOTH.map(|side| float(floors[target].through(label, side))),
                    };
                    constant = [0, 1].map(|side| constant[side] + chance * worth[side]);
                }
                let (terms, is_last_move) = ((self.terms.len() - first) as u32, moves.len() == 0);
                self.sums.push(Sum {
                    constant,
                    terms,
                    is_last_move,
                });
            }
        }
        Ok(())
    }

    /// Works out each state's floors afresh, and returns the largest change.
    fn sweep(&mut self, toll: f64) -> f64 {
        // These compile to one instruction each, as `max` and `min` do not.
        let (max, min) = (
            |a: f64, b| if a > b { a } else { b },
            |a: f64, b| if a < b { a } else { b },
        );
        let (floors, mut rest) = (&mut self.floors[..], &self.terms[..]);
        let (mut place, mut change, mut best) = (0, 0.0, [f64::MIN, f64::MAX]);
        for sum in &self.sums {
            let ((terms, later), [mut mover, mut other]) =
                (rest.split_at(sum.terms as usize), sum.constant);
            rest = later;
            for &Term { chance, place } in terms {
                mover += chance * floors[place as usize];
                other += chance * floors[place as usize ^ 1];
            }
            best = [max(best[0], mover), min(best[1], other)];
            if sum.is_last_move {
                for (old, new) in floors[place..place + 2].iter_mut().zip(best) {
                    change = max(change, (new - toll - *old).abs());
                    *old = new - toll;
                }
                (place, best) = (place + 2, [f64::MIN, f64::MAX]);
            }
        }
        change
    }
}

/// About so many points. This is several times faster than a cast.
#[inline]
fn float(points: Fixed) -> f64 {
    (points >> 64) as i64 as f64 + (points as u64) as f64 / POINT as f64
}
