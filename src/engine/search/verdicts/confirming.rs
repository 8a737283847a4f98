//! Guarding a length against a key that keeps only the value.
//!
//! States cannot be compared, so the table has to trust their keys. But the root of a test is never
//! looked up. So the best line is played out from the state itself, and each move along it is tested
//! again as a root. A key that joins states of different lengths shows as a contradiction.

use super::super::measure::Measure;
use super::super::prover::{Goal, Prover};
use super::super::searcher::Test;
use super::judge::Judge;
use super::lengths::{ENDED, Lengths};
use crate::engine::Error;
use crate::engine::listing::MoveList;
use crate::game::{Bounds, Game, Score, Step};

/// How far the line has been confirmed. After a stop it can go on.
#[derive(Clone)]
pub(super) struct Confirming<G: Game> {
    state: G::State,
    /// The state is said to reach one threshold, and not the other.
    passes: Score,
    fails: Score,
    /// The tests done: of each move against `fails`, and then of each against `passes`.
    tested: usize,
}

impl<G: Game> Confirming<G> {
    pub(super) fn new(state: G::State, known: Bounds, goal: Goal) -> Self {
        let (passes, fails) = match goal {
            Goal::Value => (known.lower, known.upper + 1),
            Goal::Reach(threshold) if known.lower >= threshold => (known.lower, ENDED + 1),
            // That there is no win at all needs no length.
            Goal::Reach(_) if known.upper <= 0 => (-ENDED, ENDED + 1),
            Goal::Reach(threshold) => (-ENDED, threshold),
        };
        Self {
            state,
            passes,
            fails,
            tested: 0,
        }
    }

    /// Whether the line bears out what is known.
    pub(super) fn finish(&mut self, prover: &mut Prover<'_, G, Judge<G>>) -> Result<bool, Error> {
        let (game, mut list) = (prover.game, MoveList::new());
        'line: loop {
            let moves = list.list(game, &self.state, 0, &mut prover.budget)?;
            if moves.is_empty() {
                let value = Lengths::ended(game.final_score(&self.state))?;
                return Ok((self.passes..self.fails).contains(&value));
            }
            for turn in self.tested..2 * moves.len() {
                let step = game.play(&self.state, &moves[turn % moves.len()].mv);
                if turn < moves.len() {
                    if reaches(prover, &step, self.fails)? == Some(true) {
                        return Ok(false);
                    }
                } else if reaches(prover, &step, self.passes)? != Some(false) {
                    // Only a game that is won or lost has a line to follow.
                    if self.passes < 2 && self.fails > -1 {
                        return Ok(true);
                    }
                    let passes = Lengths::threshold(step.link, self.passes)?;
                    let fails = Lengths::threshold(step.link, self.fails)?;
                    (self.passes, self.fails) = (passes.min(fails), passes.max(fails));
                    (self.state, self.tested) = (step.next, 0);
                    continue 'line;
                }
                self.tested += 1;
            }
            return Ok(false);
        }
    }
}

/// Whether a move reaches `threshold` by a fresh test, or `None` if that has no horizon.
fn reaches<G: Game>(
    prover: &mut Prover<'_, G, Judge<G>>,
    step: &Step<G::State>,
    threshold: Score,
) -> Result<Option<bool>, Error> {
    if !Lengths::has_horizon(threshold) {
        prover.budget.tick()?;
        return Ok(None);
    }
    let (game, state) = (prover.game, &step.next);
    let test = Test {
        state,
        key: &game.key(state),
        threshold: Lengths::threshold(step.link, threshold)?,
        nodes: u64::MAX,
    };
    let mut bound = Lengths::at_sight(game, state, test.threshold);
    prover.budget.tick()?;
    while bound.is_none() {
        let shown = (prover.decider.tester).test(game, &test, &mut prover.budget)?;
        bound = shown.and_then(|shown| shown.settle(test.threshold));
    }
    Ok(bound.map(|bound| (bound >= test.threshold) == step.link.again))
}
