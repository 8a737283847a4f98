//! Solving a part of a game by whole states, and comparing the results with a solver's.
//!
//! An inquiry lists states breadth first, and solves what it has each time that has doubled. So it
//! goes little further than its question needs. That gives each state a range. The ranges of all the
//! states with one key must overlap, and hold what the solver knows of that key.

use crate::engine::Error;
use crate::engine::graph::bytes;
use crate::engine::numbered::{Graph, Range, Source};
use crate::engine::tuning::{GUARD_SAMPLE_MOVES, GUARD_STATES};
use crate::limits::Budget;

/// A solver's question, with states as numbers.
pub(crate) trait Case {
    fn source(&mut self) -> &mut dyn Source;
    /// Adds some states to the source, and returns their numbers.
    fn starts(&mut self, starts: Starts, budget: &mut Budget<'_>) -> Result<Vec<u32>, Error>;
    /// What the game's hooks say of a state, and what the solver has found for its key.
    fn hooks(&self, state: u32) -> Range;
    fn known(&self, state: u32) -> Range;
    /// Narrows the range of each node of a graph, as far as the moves that are listed show its result.
    fn solve(
        &self,
        graph: &Graph,
        ranges: &mut [Range],
        budget: &mut Budget<'_>,
    ) -> Result<(), Error>;
}

/// Where an inquiry sets out from.
#[derive(Clone, Copy)]
pub(crate) enum Starts {
    /// The states that the solver was asked about.
    Asked,
    /// The pair of suspects with this number.
    Suspects(usize),
}

/// How far an inquiry goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// Until the result of the first start is shown to lie in this range.
    Claim(Range),
    /// Through every state that can be reached.
    All,
    /// For a few moves. Beyond those it takes the solver's word, which can show that the solver
    /// contradicts itself, though not that it is right.
    Sample,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finding {
    Nothing,
    Contradiction,
    /// Nothing as far as it could go, which was short of its aim.
    TooLarge,
}

/// What it has shown of a state serves later questions too.
#[derive(Clone, Default)]
pub(super) struct Inquiry {
    /// The range of each state that has been met, and the number of its key.
    of_state: Vec<Range>,
    keys: Vec<u32>,
    /// The range of each key. It begins as what the solver knew, and all that a solver learns later
    /// reaches the user only as a claim, which is checked.
    of_key: Vec<Range>,
    /// What has been listed from the last starts, and how many of those nodes have been solved.
    graph: Graph,
    solved: usize,
}

impl Inquiry {
    pub(super) fn bytes(&self) -> usize {
        bytes(&self.of_state) + bytes(&self.keys) + bytes(&self.of_key) + self.graph.bytes()
    }

    pub(super) fn hold(
        &mut self,
        case: &mut dyn Case,
        starts: Starts,
        aim: Aim,
        budget: &mut Budget<'_>,
    ) -> Result<Finding, Error> {
        let starts = case.starts(starts, budget);
        match starts.and_then(|starts| self.list_and_solve(case, &starts, aim, budget)) {
            Err(Error::TooLarge { .. }) => Ok(Finding::TooLarge),
            finding => finding,
        }
    }

    fn list_and_solve(
        &mut self,
        case: &mut dyn Case,
        starts: &[u32],
        aim: Aim,
        budget: &mut Budget<'_>,
    ) -> Result<Finding, Error> {
        self.meet_new_states(case, budget)?;
        let mut ending = None;
        loop {
            let shown = self.of_state[starts[0] as usize];
            match (aim, ending) {
                (Aim::Claim(claim), _) if shown.intersect(claim).is_empty() => {
                    return Ok(Finding::Contradiction);
                }
                (Aim::Claim(claim), _) if shown.lies_within(claim) => return Ok(Finding::Nothing),
                (_, Some(finding)) => return Ok(finding),
                (_, None) => {}
            }
            if self.graph.states.first() != Some(&starts[0]) {
                (self.graph, self.solved) = (Graph::from_starts(starts), 0);
            }
            ending = match self.list(case, aim, budget) {
                Err(Error::TooLarge { .. }) => Some(Finding::TooLarge),
                listed => listed?,
            };
            if !self.solve(case, aim, budget)? {
                return Ok(Finding::Contradiction);
            }
        }
    }

    /// Lists more nodes. Returns the finding if there will be no more after these.
    fn list(
        &mut self,
        case: &mut dyn Case,
        aim: Aim,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Finding>, Error> {
        while let Some(node) = self.graph.next_node() {
            let is_sampled = aim == Aim::Sample && self.graph.edge_count() > GUARD_SAMPLE_MOVES;
            if is_sampled || case.source().len() > GUARD_STATES {
                return Ok(Some(Finding::TooLarge));
            } else if aim != Aim::All && node > 2 * self.solved {
                return Ok(None);
            }
            self.meet_new_states(case, budget)?;
            match self.of_state[self.graph.states[node] as usize].is_exact() {
                true => self.graph.skip_node(),
                false => self.graph.list_node(case.source(), budget)?,
            }
        }
        Ok(Some(Finding::Nothing))
    }

    /// Solves what has been listed. Returns whether all agrees.
    fn solve(
        &mut self,
        case: &mut dyn Case,
        aim: Aim,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        self.meet_new_states(case, budget)?;
        let given = |(node, &state): (usize, &u32)| match self.graph.is_open(node) {
            true if aim == Aim::Sample => self.of_state[state as usize]
                .intersect(self.of_key[self.keys[state as usize] as usize]),
            _ => self.of_state[state as usize],
        };
        let mut ranges = Vec::from_iter(self.graph.states.iter().enumerate().map(given));
        case.solve(&self.graph, &mut ranges, budget)?;
        for (&state, range) in self.graph.states.iter().zip(ranges) {
            let of_key = &mut self.of_key[self.keys[state as usize] as usize];
            *of_key = of_key.intersect(range);
            if of_key.is_empty() {
                return Ok(false);
            } else if aim != Aim::Sample {
                self.of_state[state as usize] = range;
            }
        }
        self.solved = self.graph.edges.rows();
        Ok(true)
    }

    fn meet_new_states(
        &mut self,
        case: &mut dyn Case,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        for state in self.of_state.len() as u32..case.source().len() as u32 {
            let key = case.source().key(state, budget)?;
            if key as usize == self.of_key.len() {
                self.of_key.push(case.known(state));
            }
            self.of_state.push(case.hooks(state));
            self.keys.push(key);
        }
        Ok(())
    }
}
