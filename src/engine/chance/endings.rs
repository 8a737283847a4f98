//! How best play ends, and how long it takes.

use std::collections::BTreeMap;

use super::floors::{Floors, Label};
use super::flow::Flow;
use super::mean::float;
use super::model::Results;
use super::narrowing::Narrowing;
use super::part::{Part, list_graph};
use super::values::Values;
use crate::engine::Error;
use crate::engine::tuning::FIRST_REACH;
use crate::game::{Chance, Fixed, Interval, POINT, Score, Step};
use crate::limits::Budget;

/// A score within this takes any gain or final score without overflow.
const FURTHEST_REACH: Score = 1 << 62;

const NEVER: Interval = Interval { lower: 0, upper: 0 };
const SURE: Interval = Interval {
    lower: POINT,
    upper: POINT,
};

/// The chance of each way that best play can end, from [`Odds::endings`](crate::Odds::endings).
///
/// A score is all that the player to move gets from the state on, gains included, net of the opponent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endings {
    scores: BTreeMap<Score, Interval>,
    /// The chance of any one score that is not listed.
    unlisted: Interval,
    endless: Interval,
}

impl Endings {
    /// Each score that play may end with, from the lowest, and its chance. If there is no end to the scores,
    /// some of the least likely are left out.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Score, Interval)> + DoubleEndedIterator {
        self.scores.iter().map(|(&score, &chance)| (score, chance))
    }

    /// The chance that play ends with this score.
    #[must_use]
    pub fn chance_of(&self, score: Score) -> Interval {
        self.scores.get(&score).copied().unwrap_or(self.unlisted)
    }

    /// The chance that play never ends.
    #[must_use]
    pub fn endless(&self) -> Interval {
        self.endless
    }
}

/// A node of best play, and the score so far.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Tally {
    node: u32,
    score: Score,
}

/// Follows play as far as some score, and further until little enough goes beyond that.
pub(super) fn endings(
    part: &Part<'_>,
    width: f64,
    budget: &mut Budget<'_>,
) -> Result<Endings, Error> {
    let course = Flow::through(&part.model, part.bytes(), budget)?;
    let mut reach = if course.has_scoring_cycle {
        FIRST_REACH
    } else {
        FURTHEST_REACH
    };
    loop {
        let (mut endings, beyond) = endings_within(part, reach, budget)?;
        if !course.may_be_endless {
            endings.endless = NEVER;
        }
        if float(beyond) <= width.max(1e-15) / 4.0 || reach == FURTHEST_REACH {
            return Ok(endings);
        }
        reach *= 2;
    }
}

/// Also returns about the chance that the score goes out of reach.
fn endings_within(
    part: &Part<'_>,
    reach: Score,
    budget: &mut Budget<'_>,
) -> Result<(Endings, Fixed), Error> {
    let moves = |&Tally { node, score }: &Tally| {
        let moves = part
            .model
            .moves(node as usize)
            .filter(|_| score.abs() < reach);
        let results = |results: Results<'_>| {
            let result = |(label, target): (Label, usize)| {
                let next = Tally {
                    node: target as u32,
                    score: score + label.link.gain,
                };
                Chance {
                    weight: label.weight,
                    step: Step::again(next),
                }
            };
            results.iter().map(result).collect()
        };
        moves.map(results).collect()
    };
    let (model, tallies) = list_graph(Tally { node: 0, score: 0 }, &moves, part.bytes(), budget)?;
    let beside = part.bytes() + model.bytes() + tallies.bytes();
    let mut flow = Flow::through(&model, beside, budget)?;

    let mut scores = BTreeMap::<Score, Fixed>::new();
    let (mut endless, mut beyond) = (0, None);
    for (&Tally { node, score }, &chance) in tallies.all().iter().zip(&flow.chances) {
        budget.tick()?;
        if part.model.moves(node as usize).len() == 0 {
            let final_score = (part.exact_value(node as usize) / POINT) as Score;
            *scores.entry(score + final_score).or_default() += chance;
        } else if score.abs() < reach {
            endless += chance;
        } else {
            *beyond.get_or_insert(0) += chance.abs();
        }
    }
    flow.doubt(beyond.unwrap_or(0));
    let is_sure = beyond.is_none() && scores.len() + usize::from(flow.may_be_endless) == 1;
    let interval = |chance: Fixed| if is_sure { SURE } else { flow.interval(chance) };
    let endings = Endings {
        scores: scores
            .into_iter()
            .map(|(score, chance)| (score, interval(chance)))
            .collect(),
        unlisted: beyond.map_or(NEVER, |_| flow.interval(0)),
        endless: interval(endless),
    };
    Ok((endings, beyond.unwrap_or(0)))
}

/// The value of the same play, if each move scored 1 and nothing else did.
pub(super) fn length(
    part: &Part<'_>,
    width: f64,
    budget: &mut Budget<'_>,
) -> Result<Interval, Error> {
    if Flow::through(&part.model, part.bytes(), budget)?.may_be_endless {
        return Ok(Interval::INFINITE);
    }
    budget
        .room
        .hold_bytes(0, part.bytes() + part.model.bytes())?;
    let (model, ending) = (part.model.counting_moves(), |_| Floors::default());
    let game = Narrowing::new(&model, &ending, part.bytes(), Values::STATE_BYTES, budget)?;
    Ok(Values::find(&game, width, budget)?
        .standing(0)
        .floors
        .interval())
}
