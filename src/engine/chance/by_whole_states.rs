//! The odds of a graph of whole states, for the [guard](crate::engine::guard).

use super::blame::{self, Gaps};
use super::floors::Floors;
use super::model::Model;
use super::narrowing::Narrowing;
use super::values::Values;
use crate::engine::Error;
use crate::engine::numbered::{Graph, Range};
use crate::game::{Interval, Side};
use crate::limits::Budget;

/// The range of a state that has no value. It overlaps no interval.
const NO_VALUE: Range = Range::exact(Range::FAR);

/// What a solver knows of a state that it could not narrow. Its twins must agree with one another.
const NOT_NARROWED: Range = Range::between(1 - Range::FAR, Range::FAR);

/// An interval must be this many times too wide, for rounding not to be the cause.
const FAR_WIDER: f64 = 1e3;

impl From<Interval> for Range {
    fn from(interval: Interval) -> Self {
        Self::between(interval.lower, interval.upper)
    }
}

/// What a solver has found of a state.
pub(super) fn range_of(values: &Values, gaps: Gaps, state: usize) -> Range {
    let interval = values.standing(state).floors.interval();
    if interval.is_within(values.width) {
        interval.into()
    } else if gaps == Gaps::OfRounding || interval.is_within(FAR_WIDER * values.width.max(1e-9)) {
        NOT_NARROWED
    } else {
        NO_VALUE
    }
}

/// Narrows the range of each node to about `width`, where its moves allow. If the rules have a fault,
/// the first range is left empty, as the solver has found none.
pub(crate) fn narrow_ranges(
    graph: &Graph,
    width: f64,
    ranges: &mut [Range],
    budget: &mut Budget<'_>,
) -> Result<(), Error> {
    match budget.uncounted(|mut budget| values(graph, width, ranges, &mut budget)) {
        Ok((values, gaps)) => {
            let is_whole = !graph.has_open_node();
            // Where the start has no value, the question is only which error to give.
            let is_refused = is_whole && range_of(&values, gaps, 0) == NO_VALUE;
            let compared = if is_refused { 1 } else { ranges.len() };
            for (node, range) in ranges[..compared].iter_mut().enumerate() {
                match range_of(&values, gaps, node) {
                    NO_VALUE if is_whole => *range = NO_VALUE,
                    NO_VALUE | NOT_NARROWED => {}
                    found => *range = range.intersect(found),
                }
            }
        }
        Err(Error::Chance(_)) => ranges[0] = Range::EMPTY,
        Err(error) => return Err(error),
    }
    Ok(())
}

/// An open node counts as an ending, which is worth anything in its range.
fn values(
    graph: &Graph,
    width: f64,
    ranges: &[Range],
    budget: &mut Budget<'_>,
) -> Result<(Values, Gaps), Error> {
    let nodes = Vec::from_iter(0..graph.len() as u32);
    let (model, _) = Model::list(graph, &nodes, budget)?;
    let ending = |node: usize| match graph.final_score(node) {
        Some(final_score) => Floors::of_ending(final_score),
        None => Floors::by_side(|side| match side {
            Side::Mover => ranges[node].lower,
            Side::Other => -ranges[node].upper,
        }),
    };
    let game = Narrowing::new(&model, &ending, 0, Values::STATE_BYTES, budget)?;
    let values = Values::find(&game, width, budget)?;
    let gaps = blame::gaps(&model, &values, budget)?;
    Ok((values, gaps))
}
