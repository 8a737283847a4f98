//! Guessing a component's floors by Gauss–Seidel iteration in floats. Nothing here is trusted.

use super::floors::Floors;
use super::model::Part;
use crate::engine::Error;
use crate::engine::graph::{bytes, reserve};
use crate::engine::tuning::{FLOAT_PATIENCE, SWEEPS_IN_A_STINT, TOLL_PER_WIDTH};
use crate::game::{FIXED_LIMIT, Fixed, POINT, Side};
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

/// A result, or all that a move's gains and its results outside the component add.
#[derive(Clone, Copy, Default)]
#[repr(C, packed)]
struct Term {
    chance: f64,
    /// Where the mover's floor is. The other's is its neighbour.
    place: u32,
    ends_move: bool,
    ends_state: bool,
}

/// The arrays are kept from one component to the next.
#[derive(Default)]
pub(super) struct Floats {
    terms: Vec<Term>,
    /// Those of the component's places, and then the constants.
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
            let own = self.floors.iter().take(2 * part.members.len());
            let largest = own.fold(0.0, |most, it| it.abs().max(most));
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
        self.terms.clear();
        self.floors.clear();
        reserve(&mut self.floors, places, &budget.room)?;
        self.floors.resize(places, 0.0);
        for state in part.states() {
            budget.tick()?;
            let (mut moves, results) = (model.moves(state), model.targets.span(state).len());
            let held = part.beside + bytes(&self.terms) + bytes(&self.floors);
            budget.room.hold_bytes(self.floors.len() / 2, held)?;
            reserve(&mut self.terms, results + moves.len(), &budget.room)?;
            reserve(&mut self.floors, 2 * moves.len(), &budget.room)?;
            while let Some(results) = moves.next() {
                let (share, first, mut constant) = (results.share(), self.terms.len(), [0.0; 2]);
                for (label, target) in results.iter() {
                    let (chance, gain) = (f64::from(label.weight) * share, label.link.gain as f64);
                    let worth = match part.index(target) {
                        Some(index) => {
                            self.push(chance, 2 * index + usize::from(!label.link.again));
                            [gain, -gain]
                        }
                        None => Side::BOTH.map(|side| float(floors[target].through(label, side))),
                    };
                    constant = [0, 1].map(|side| constant[side] + chance * worth[side]);
                }
                if constant != [0.0; 2] || self.terms.len() == first {
                    self.push(1.0, self.floors.len());
                    self.floors.extend(constant);
                }
                let last = self.terms.last_mut().expect("one has been added");
                (last.ends_move, last.ends_state) = (true, moves.len() == 0);
            }
        }
        Ok(())
    }

    fn push(&mut self, chance: f64, place: usize) {
        let mut term = Term::default();
        (term.chance, term.place) = (chance, place as u32);
        self.terms.push(term);
    }

    /// Works out each state's floors afresh, and returns the largest change.
    fn sweep(&mut self, toll: f64) -> f64 {
        // These compile to one instruction each, as `max` and `min` do not.
        let max = |a: f64, b| if a > b { a } else { b };
        let min = |a: f64, b| if a < b { a } else { b };
        let (floors, mut own, mut change) = (&mut self.floors[..], 0, [0.0; 2]);
        let (mut sum, mut best) = ([0.0; 2], [f64::MIN, f64::MAX]);
        for term in &self.terms {
            sum = [0, 1].map(|side| sum[side] + term.chance * floors[term.place as usize ^ side]);
            if term.ends_move {
                (best, sum) = ([max(best[0], sum[0]), min(best[1], sum[1])], [0.0; 2]);
            }
            if term.ends_state {
                let (old, new) = (&mut floors[own..own + 2], best.map(|it| it - toll));
                change = [0, 1].map(|side| max(change[side], (new[side] - old[side]).abs()));
                old.copy_from_slice(&new);
                (own, best) = (own + 2, [f64::MIN, f64::MAX]);
            }
        }
        max(change[0], change[1])
    }
}

/// About so many points. This is several times faster than a cast.
fn float(points: Fixed) -> f64 {
    (points >> 64) as i64 as f64 + (points as u64) as f64 / POINT as f64
}
