//! A whole game by its plain rules, with whole states in place of keys, and what can be checked in
//! numbers alone. A state's number is its node.

use crate::engine::Error;
use crate::engine::graph::{Components, NONE};
use crate::engine::measure::Measure;
use crate::engine::numbered::{Graph, Outcome, Range, Source, solve};
use crate::game::{Score, Verdict, is_finite};
use crate::limits::{Budget, Phase};

/// The moves of this many states are played this many times more, and the rest once more.
const FIRST_STATES: usize = 64;
const REPEATS: usize = 32;
/// Unless they have this many results.
const WIDE: usize = 256;

/// Two states, of which the first is the earlier.
pub(super) type Pair = [u32; 2];

/// One of the moves of a state, by its place.
pub(super) struct MoveOf {
    pub(super) state: u32,
    pub(super) mv: u32,
}

pub(super) struct Whole {
    pub(super) graph: Graph,
    components: Components,
    /// For each state, the one with its key that is nearest to the ends of the game.
    pub(super) firsts: Vec<u32>,
}

impl Whole {
    /// Lists all that can be reached from the one state that `source` has.
    pub(super) fn list(source: &mut dyn Source, budget: &mut Budget<'_>) -> Result<Self, Error> {
        let mut graph = Graph::from_starts(&[0]);
        let mut keys = Vec::new();
        while let Some(node) = graph.next_node() {
            let (done, found) = (node as u64, graph.len() as u64);
            budget.phase = Phase::Listing { done, found };
            let before = graph.edge_count();
            graph.list_node(source, budget)?;
            budget.prepay(graph.edge_count() - before, &mut 0)?;
            for state in keys.len()..graph.len() {
                keys.push(source.key(state as u32, budget)?);
            }
        }
        debug_assert!(graph.states.iter().copied().eq(0..graph.len() as u32));
        let components = graph.components(budget)?;
        let (mut first_of_key, mut firsts) = (vec![NONE; graph.len()], vec![NONE; graph.len()]);
        for &state in &components.members.targets {
            let first = &mut first_of_key[keys[state as usize] as usize];
            if *first == NONE {
                *first = state;
            }
            firsts[state as usize] = *first;
        }
        Ok(Self {
            graph,
            components,
            firsts,
        })
    }

    /// Every state, after all that it leads to but for those that lead back. So the first fault to be
    /// found is a simple one.
    pub(super) fn backward(&self) -> impl Iterator<Item = u32> {
        self.components.members.targets.iter().copied()
    }

    /// Lists and plays the moves again, to notice a game that rolls dice.
    pub(super) fn unrepeatable_move(
        &self,
        source: &mut dyn Source,
        budget: &mut Budget<'_>,
    ) -> Result<Option<MoveOf>, Error> {
        let mut outcomes = Vec::new();
        for state in 0..self.graph.len() as u32 {
            let edges = self.graph.edges_of(state as usize);
            let is_early = (state as usize) < FIRST_STATES && edges.len() < WIDE;
            for _ in 0..if is_early { REPEATS } else { 1 } {
                let mut before = edges.clone().peekable();
                for mv in 0..source.list_moves(state, budget)? as u32 {
                    budget.tick()?;
                    outcomes.clear();
                    source.play(state, mv as usize, &mut outcomes, budget)?;
                    let now = outcomes
                        .iter()
                        .map(|&Outcome { label, state }| (label, state as usize));
                    if !now.eq(std::iter::from_fn(|| {
                        before.next_if(|(label, _)| label.mv == mv)
                    })) {
                        return Ok(Some(MoveOf { state, mv }));
                    }
                }
            }
        }
        Ok(None)
    }

    /// In a game that ends, looks for a state with the key of one that leads to it. Its longest game
    /// would be shorter, which that of a mirror image never is.
    pub(super) fn cycle_of_keys(&self, budget: &mut Budget<'_>) -> Result<Option<Pair>, Error> {
        let (graph, count) = (&self.graph, self.graph.len());
        if self
            .components
            .iter()
            .any(|members| graph.edges.is_cycle(members))
        {
            return Ok(None);
        }
        // The longest game from each state, and the least of those for each key.
        let (mut heights, mut lowest) = (vec![0_u32; count], vec![u32::MAX; count]);
        // The key that each state is known not to lead to.
        let mut clear_of = vec![NONE; count];
        for state in self.backward() {
            let below = graph
                .edges_of(state as usize)
                .map(|(_, next)| heights[next] + 1);
            let height = below.max().unwrap_or(0);
            let key = self.firsts[state as usize];
            let least = height.min(lowest[key as usize]);
            heights[state as usize] = height;
            lowest[key as usize] = least;
            let mut pending = Vec::from_iter((least < height).then_some(state as usize));
            while let Some(from) = pending.pop() {
                for (_, next) in graph.edges_of(from) {
                    budget.tick()?;
                    if self.firsts[next] == key {
                        return Ok(Some([state, next as u32]));
                    } else if heights[next] > least && clear_of[next] != key {
                        clear_of[next] = key;
                        pending.push(next);
                    }
                }
            }
        }
        Ok(None)
    }

    /// A state from which play can come back, scoring on the way.
    pub(super) fn scoring_cycle(&self) -> Option<u32> {
        let mut component_of = vec![0; self.graph.len()];
        for (number, members) in self.components.iter().enumerate() {
            members
                .iter()
                .for_each(|&state| component_of[state as usize] = number);
        }
        self.backward().find(|&state| {
            let stays = |next: usize| component_of[next] == component_of[state as usize];
            (self.graph.edges_of(state as usize))
                .any(|(label, next)| label.link.gain != 0 && stays(next))
        })
    }

    /// The value of each state, where endless play is worth 0. A cycle that scores may leave none.
    pub(super) fn values(&self, budget: &mut Budget<'_>) -> Result<Vec<Option<Score>>, Error> {
        let value = |range: Range| match Score::try_from(range.lower) {
            _ if !range.is_exact() => Ok(None),
            Ok(value) if is_finite(value) => Ok(Some(value)),
            _ => Err(Error::Overflow),
        };
        self.solved(Measure::Points, budget)?
            .into_iter()
            .map(value)
            .collect()
    }

    /// The verdict of each state, unless a move scores.
    pub(super) fn verdicts(&self, budget: &mut Budget<'_>) -> Result<Option<Vec<Verdict>>, Error> {
        if self.graph.labels().iter().any(|label| label.link.gain != 0) {
            return Ok(None);
        }
        let ranges = self.solved(Measure::VERDICT, budget)?.into_iter();
        Ok(Some(
            ranges
                .map(|range| Verdict::at_distance(range.lower as Score))
                .collect(),
        ))
    }

    fn solved(&self, measure: Measure, budget: &mut Budget<'_>) -> Result<Vec<Range>, Error> {
        let mut ranges = vec![measure.range().into(); self.graph.len()];
        solve(&self.graph, &measure, &mut ranges, budget)?;
        Ok(ranges)
    }
}
