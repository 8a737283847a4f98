//! The odds of a graph of whole states, for the [guard](crate::engine::guard).

use super::floors::{Floors, Label};
use super::model::Model;
use super::narrowing::narrow;
use crate::engine::numbered::{Graph, Range};
use crate::engine::{ChanceCause, Error};
use crate::game::{FIXED_LIMIT, fixed};
use crate::limits::Budget;

impl From<Floors> for Range {
    fn from(floors: Floors) -> Self {
        let interval = floors.interval();
        Self::between(interval.lower, interval.upper)
    }
}

/// Narrows the range of each node. The solver has found so many `keys`, and perhaps a `fault`. If the
/// graph has a fault and the solver none, or is the whole game and lacks the solver's, the first
/// range is left empty.
pub(super) fn solve(
    graph: &Graph,
    width: f64,
    keys: usize,
    fault: Option<ChanceCause>,
    ranges: &mut [Range],
    budget: &mut Budget<'_>,
) -> Result<(), Error> {
    let is_of_the_rules = |cause| !matches!(cause, ChanceCause::TooWide { .. });
    let solved = (!graph.has_open_node())
        .then(|| budget.uncounted(|mut budget| solve_all(graph, width, ranges, &mut budget)));
    let is_contradicted = match solved {
        Some(Ok(())) => fault.is_some_and(is_of_the_rules) && graph.len() >= keys,
        Some(Err(Error::Chance(found))) if is_of_the_rules(found.cause()) => fault.is_none(),
        None | Some(Err(Error::Chance(_) | Error::TooLarge { .. })) => {
            sweep(graph, ranges);
            false
        }
        Some(Err(error)) => return Err(error),
    };
    if is_contradicted {
        ranges[0] = Range::EMPTY;
    }
    Ok(())
}

fn solve_all(
    graph: &Graph,
    width: f64,
    ranges: &mut [Range],
    budget: &mut Budget<'_>,
) -> Result<(), Error> {
    let nodes = Vec::from_iter(0..graph.len() as u32);
    let (model, _) = Model::list(graph, &nodes, budget)?;
    let final_score = |node: usize| graph.final_score(node).unwrap_or(0);
    let floors = narrow(&model, &final_score, width, 0, budget)?;
    for (range, floors) in ranges.iter_mut().zip(floors) {
        *range = floors.into();
    }
    Ok(())
}

/// Narrows the range of each node once, to what its moves bear out.
fn sweep(graph: &Graph, ranges: &mut [Range]) {
    for node in (0..graph.len()).rev() {
        let ended = || fixed(graph.final_score(node)?).map(Floors::exact);
        if let Some(floors) = borne_out(graph, node, ranges).or_else(ended) {
            ranges[node] = ranges[node].intersect(floors.into());
        }
    }
}

fn borne_out(graph: &Graph, node: usize, ranges: &[Range]) -> Option<Floors> {
    let edges = Vec::from_iter(graph.edges_of(node));
    if edges
        .iter()
        .any(|(label, _)| label.weight == 0 || fixed(label.link.gain).is_none())
    {
        return None;
    }
    let moves = edges
        .chunk_by(|(one, _), (other, _)| one.mv == other.mv)
        .map(|results| {
            let results = results.iter().map(|&(label, next)| {
                let (weight, link) = (label.weight, label.link);
                let floors = [ranges[next].lower, -ranges[next].upper];
                (
                    Label { weight, link },
                    Floors(floors.map(|floor| floor.max(-FIXED_LIMIT))),
                )
            });
            Floors::of_move(results, 1)
        });
    moves.reduce(Floors::or)
}
