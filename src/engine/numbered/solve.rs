//! Solving a graph by the plain rules, from its ends back. Endless play is worth 0.
//!
//! Where a graph has open nodes, a result is known only to lie in a range. Each [`Side`] has a
//! *floor*: what it can be sure of, if every open node turns out as badly for it as it may. The
//! mover's floor is the lower end of the range, and the other's is minus the upper end.

use std::collections::BinaryHeap;

use super::graph::Graph;
use super::range::Range;
use crate::engine::Error;
use crate::engine::graph::NONE;
use crate::engine::measure::Measure;
use crate::game::{Link, Score, Side};
use crate::limits::{Budget, Meter};

/// Cycles that score have no value, but these many sweeps find what short lines make sure of.
const SWEEPS_OF_A_SCORING_CYCLE: usize = 64;

/// A way to value states, such that a state is worth the most that one of its moves is.
pub(crate) trait Scale {
    /// What is known of a finished game.
    fn ended(&self, final_score: Score) -> Range;

    /// What a move to a state with the result `next` is worth, if this scale can value such a move.
    fn worth(&self, link: Link, next: i128) -> Option<i128>;

    /// Whether a move may be worth more than the next result, either way. Otherwise it only brings
    /// that nearer to 0.
    fn scores(&self, _link: Link) -> bool {
        false
    }
}

impl Scale for Measure {
    fn ended(&self, final_score: Score) -> Range {
        Range::exact(
            Measure::ended(*self, final_score)
                .unwrap_or(final_score)
                .into(),
        )
    }

    fn worth(&self, link: Link, next: i128) -> Option<i128> {
        let next = if link.again { next } else { -next };
        match self {
            Self::Points => Some(i128::from(link.gain) + next),
            Self::Distance { .. } if link.gain != 0 => None,
            Self::Distance { .. } => Some(next - i128::from(next > 1) + i128::from(next < -1)),
        }
    }

    fn scores(&self, link: Link) -> bool {
        link.gain != 0
    }
}

/// Narrows the range of each node that is not open to what its moves give.
pub(crate) fn solve(
    graph: &Graph,
    scale: &dyn Scale,
    ranges: &mut [Range],
    budget: &mut Budget<'_>,
) -> Result<(), Error> {
    let components = graph.components(budget)?;
    let mut solving = Solving {
        graph,
        scale,
        ranges,
        members: vec![NONE; graph.len()],
    };
    for component in components.iter() {
        match graph.edges.is_cycle(component) {
            true => solving.solve_cycles(component, budget)?,
            false => _ = solving.narrow(component[0] as usize, budget)?,
        }
    }
    Ok(())
}

/// [`solve`] with no limits, for a caller that could not go on from the middle of it. It takes about
/// as long as listing the graph did.
pub(crate) fn solve_at_once(
    graph: &Graph,
    scale: &dyn Scale,
    ranges: &mut [Range],
) -> Result<(), Error> {
    solve(graph, scale, ranges, &mut Budget::new(&Meter::unlimited()))
}

struct Solving<'a> {
    graph: &'a Graph,
    scale: &'a dyn Scale,
    ranges: &'a mut [Range],
    /// For each node of the component at hand, its index there.
    members: Vec<u32>,
}

/// One end of the range of a member of a component, while it is being settled.
#[derive(Clone, Copy, Default)]
struct End {
    /// The best of its settled moves, and how many others it has.
    best: Option<i128>,
    open_moves: u32,
    is_settled: bool,
}

impl End {
    /// What is at stake in settling it now, unless it must wait for its other moves.
    fn stake(self) -> Option<i128> {
        let ripe = self.best.filter(|&best| best > 0 || self.open_moves == 0);
        ripe.map(i128::abs)
    }
}

/// A move within a component, from one end to another.
#[derive(Clone, Copy)]
struct InnerMove {
    to: u32,
    from: u32,
    link: Link,
}

impl Range {
    /// The end that gives this side's floor.
    fn end(self, side: Side) -> i128 {
        match side {
            Side::Mover => self.lower,
            Side::Other => self.upper,
        }
    }
}

impl Solving<'_> {
    /// What a move is worth to its mover, at the end of the range that gives this side's floor.
    fn worth(&self, link: Link, next: usize, side: Side) -> i128 {
        let worth = (self.scale).worth(link, self.ranges[next].end(side.after(link.again)));
        worth.unwrap_or(Range::ANY.end(side))
    }

    /// Narrows a node's range to the best of its moves. Returns whether that changed it.
    fn narrow(&mut self, node: usize, budget: &mut Budget<'_>) -> Result<bool, Error> {
        let edges = self.graph.edges_of(node);
        budget.ticks(edges.len() + 1)?;
        let best = |side| {
            let worths = edges
                .clone()
                .map(|(label, next)| self.worth(label.link, next, side));
            worths.max()
        };
        let found = match (
            best(Side::Mover),
            best(Side::Other),
            self.graph.final_score(node),
        ) {
            (Some(lower), Some(upper), _) => Range::between(lower, upper),
            (.., Some(final_score)) => self.scale.ended(final_score),
            _ => return Ok(false),
        };
        let before = self.ranges[node];
        self.ranges[node] = before.intersect(found);
        Ok(self.ranges[node] != before)
    }

    fn solve_cycles(&mut self, component: &[u32], budget: &mut Budget<'_>) -> Result<(), Error> {
        for (index, &node) in (0..).zip(component) {
            self.members[node as usize] = index;
        }
        let edges = (component.iter()).flat_map(|&node| self.graph.edges_of(node as usize));
        let mut inner = edges.filter(|&(_, next)| self.members[next] != NONE);
        if inner.any(|(label, _)| self.scale.scores(label.link)) {
            self.sweep(component, budget)?;
        } else {
            self.settle_by_stakes(component, budget)?;
        }
        for &node in component {
            self.members[node as usize] = NONE;
        }
        Ok(())
    }

    fn sweep(&mut self, component: &[u32], budget: &mut Budget<'_>) -> Result<(), Error> {
        for _ in 0..SWEEPS_OF_A_SCORING_CYCLE {
            let mut has_changed = false;
            for &node in component {
                has_changed |= self.narrow(node as usize, budget)?;
            }
            if !has_changed {
                break;
            }
        }
        Ok(())
    }

    /// Settles the ends in falling order of what is at stake, as Dijkstra's algorithm does. One that
    /// can take more than 0 takes it once nothing larger is left, and any other waits for all its
    /// moves. Those that are never settled can go round for ever.
    fn settle_by_stakes(
        &mut self,
        component: &[u32],
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let mut ends = vec![End::default(); 2 * component.len()];
        let mut inner_moves = self.open_ends(component, &mut ends, budget)?;
        inner_moves.sort_unstable_by_key(|mv| mv.to);
        let stakes = (0..)
            .zip(&ends)
            .filter_map(|(place, end)| Some((end.stake()?, place)));
        let mut ripe: BinaryHeap<(i128, u32)> = stakes.collect();
        while let Some((stake, place)) = ripe.pop() {
            let end = &mut ends[place as usize];
            let (false, Some(result)) = (end.is_settled, end.best) else {
                continue;
            };
            debug_assert_eq!(stake, result.abs());
            end.is_settled = true;
            let first = inner_moves.partition_point(|mv| mv.to < place);
            for mv in inner_moves[first..].iter().take_while(|mv| mv.to == place) {
                budget.tick()?;
                let from = &mut ends[mv.from as usize];
                let before = from.stake();
                if !from.is_settled {
                    from.open_moves -= 1;
                    from.best = from.best.max(self.scale.worth(mv.link, result));
                }
                let risen = from.stake().filter(|&stake| Some(stake) != before);
                ripe.extend(risen.map(|stake| (stake, mv.from)));
            }
        }
        let result = |end: End| end.best.filter(|_| end.is_settled).unwrap_or(0);
        for (&node, ends) in component.iter().zip(ends.chunks(2)) {
            let range = &mut self.ranges[node as usize];
            *range = range.intersect(Range::between(result(ends[0]), result(ends[1])));
        }
        Ok(())
    }

    /// Gives each end the best of its moves that leave the component, and returns the others.
    fn open_ends(
        &self,
        component: &[u32],
        ends: &mut [End],
        budget: &mut Budget<'_>,
    ) -> Result<Vec<InnerMove>, Error> {
        let place = |node: usize, side: Side| 2 * self.members[node] + side as u32;
        let mut inner_moves = Vec::new();
        for node in component.iter().map(|&node| node as usize) {
            for (label, next) in self.graph.edges_of(node) {
                budget.tick()?;
                let link = label.link;
                let is_inner = self.members[next] != NONE && self.scale.worth(link, 0).is_some();
                for side in Side::BOTH {
                    let from = place(node, side);
                    let end = &mut ends[from as usize];
                    if is_inner {
                        let to = place(next, side.after(link.again));
                        inner_moves.push(InnerMove { to, from, link });
                        end.open_moves += 1;
                    } else {
                        end.best = end.best.max(Some(self.worth(link, next, side)));
                    }
                }
            }
        }
        Ok(inner_moves)
    }
}
