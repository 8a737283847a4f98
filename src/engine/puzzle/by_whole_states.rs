//! The costs and counts of a graph of whole states, for the [guard](crate::engine::guard).

use super::lines::Lines;
use super::rules::{Costs, NEVER};
use crate::engine::Error;
use crate::engine::hashing::hash;
use crate::engine::numbered::{Graph, Range, Scale, solve_at_once};
use crate::game::{Link, Score};
use crate::limits::{Budget, Meter};

/// A state is worth this much less its cost, or 0 if it cannot be solved.
const SOLVED: i128 = 1 << 100;

/// The range of a state that costs this much to solve.
pub(super) fn costing(cost: Option<u64>) -> Range {
    Range::exact(cost.map_or(0, |cost| SOLVED - i128::from(cost)))
}

/// The range of a state that costs at least this much, which may be [`NEVER`].
pub(super) fn costing_at_least(cost: u64) -> Range {
    Range::between(0, costing((cost != NEVER).then_some(cost)).upper)
}

/// The range that stands for a count, or for one that has no end. One that is too large for a range is
/// told by its hash.
pub(super) fn counting(count: Option<u128>) -> Range {
    Range::exact(match count {
        None => -1,
        Some(count) if count < Range::FAR as u128 => count as i128,
        Some(count) => -2 - i128::from(hash(&count)),
    })
}

impl Scale for Costs {
    fn ended(&self, final_score: Score) -> Range {
        costing((final_score > 0).then_some(0))
    }

    fn worth(&self, link: Link, next: i128) -> Option<i128> {
        Some((next - i128::from(self.of(link).ok()?)).max(0))
    }
}

/// Counts the best routes from the first two nodes, unless an open node may lie on one. An open node
/// whose count is given as 0 cannot be solved.
pub(super) fn count_routes(graph: &Graph, costs: Costs, counts: &mut [Range]) -> Result<(), Error> {
    let given =
        |(node, &count): (usize, &Range)| match graph.is_open(node) && count == counting(Some(0)) {
            true => costing(None),
            false => costing_at_least(0),
        };
    let mut ranges = Vec::from_iter(counts.iter().enumerate().map(given));
    solve_at_once(graph, &costs, &mut ranges)?;
    for (start, count) in counts.iter_mut().enumerate().take(2) {
        *count = count.intersect(count_from(graph, start as u32, costs, &ranges)?);
    }
    Ok(())
}

fn count_from(graph: &Graph, start: u32, costs: Costs, ranges: &[Range]) -> Result<Range, Error> {
    let meter = Meter::unlimited();
    let (mut lines, mut onward, mut budget) =
        (Lines::new(start, ()), Vec::new(), Budget::new(&meter));
    while let Some(&(node, ())) = lines.next_new(&mut budget)? {
        let (node, at_best) = (node as usize, ranges[node as usize].upper);
        if at_best > 0 && (graph.is_open(node) || !ranges[node].is_exact()) {
            return Ok(Range::ANY);
        }
        for (label, next) in graph.edges_of(node) {
            if at_best > 0 && costs.worth(label.link, ranges[next].upper) == Some(at_best) {
                onward.push((next as u32, ()));
            }
        }
        let is_solved = graph.final_score(node).is_some_and(|score| score > 0);
        lines.enter(&mut onward, is_solved, &budget)?;
    }
    Ok(counting(lines.count_from(start)))
}
