//! Playing ahead by the rules, to see whether a player who is winning could go round a loop.
//!
//! A search cannot tell. It does not go on from a state that the game's bounds decide, and it may
//! win by other moves than those that it would give.

use super::board::{Board, Purpose};
use super::goal::Goal;
use super::places::{LOOKOUT_KEYS, LOOKOUT_MOVES, Topic};
use crate::engine::Error;
use crate::engine::measure::{MATE, Measure};
use crate::engine::move_lists::Selection;
use crate::engine::numbered::{Graph, Range, Scale, Shelf, State, Store, solve_at_once};
use crate::game::{Bounds, Link, Score};
use crate::limits::{Budget, Meter};

/// Which of the moves that meet its goal a winner may be given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    First,
    /// Any that is known to reach the value. If there is none, any that may meet the goal.
    Assured,
    Any,
}

/// How a winner plays.
#[derive(Clone, Copy)]
pub(super) struct Winner {
    pub(super) goal: Goal,
    pub(super) choice: Choice,
    /// Whether it knows the table of values, as well as the game's bounds.
    pub(super) knows_the_table: bool,
}

impl Winner {
    fn known(self, board: &dyn Board, state: State) -> Bounds {
        let claimed = board.rules().bounds(state);
        match self.knows_the_table {
            true => claimed.intersect(board.remembered(Topic::Values, state, Purpose::Check)),
            false => claimed,
        }
    }
}

/// The states that play may come to, from some starts. After a stop or a panic, it can go on.
#[derive(Clone)]
pub(super) struct Lookout {
    states: Store,
    plays_left: usize,
    graph: Graph,
}

impl Lookout {
    /// The starts are all that `states` holds so far.
    pub(super) fn new(board: &dyn Board, states: Store, plays: usize) -> Self {
        let starts = Vec::from_iter(0..board.rules().store_len(states) as u32);
        Self {
            states,
            plays_left: plays,
            graph: Graph::from_starts(&starts),
        }
    }

    /// Whether play can come back to a state, as far as the moves and the memory last.
    pub(super) fn finds_a_loop(
        &mut self,
        board: &mut dyn Board,
        winner: Winner,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        loop {
            let is_left = self.list(board, winner, 2 * self.graph.len(), budget)?;
            let components = (self.graph).components(&mut Budget::new(&Meter::unlimited()))?;
            if (components.iter()).any(|members| self.graph.edges.is_cycle(members)) {
                return Ok(true);
            } else if !is_left {
                return Ok(false);
            }
        }
    }

    /// For each state, how soon each side can bring the game to its end if it is the winner. A range's
    /// lower end tells that for the mover, and minus its upper end for the other. More is sooner.
    pub(super) fn nearness_to_the_end(
        mut self,
        board: &mut dyn Board,
        winner: Winner,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Range>, Error> {
        match self.list(board, winner, usize::MAX, budget) {
            Ok(_) | Err(Error::Stopped { .. }) => {}
            Err(error) => return Err(error),
        }
        let mut ranges = vec![Measure::VERDICT.range().into(); self.graph.len()];
        solve_at_once(&self.graph, &Ending, &mut ranges)?;
        Ok(ranges)
    }

    /// Lists nodes, at least up to the one numbered `end`. Returns whether it can list more.
    fn list(
        &mut self,
        board: &mut dyn Board,
        winner: Winner,
        end: usize,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        let mut followed = Vec::new();
        while let Some(node) = self.graph.next_node().filter(|_| self.plays_left > 0) {
            if node > end {
                return Ok(true);
            }
            match self.list_node(board, winner, node, &mut followed, budget) {
                Err(Error::TooLarge { .. }) => break,
                listed => listed?,
            }
        }
        Ok(false)
    }

    fn list_node(
        &mut self,
        board: &mut dyn Board,
        winner: Winner,
        node: usize,
        followed: &mut Vec<usize>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let state = State::Stored(self.states, self.graph.states[node]);
        followed.clear();
        self.choose_moves(board, winner, state, followed, budget)?;
        let mut shelf = Shelf {
            owner: board,
            states: self.states,
            keys: LOOKOUT_KEYS,
            moves: LOOKOUT_MOVES,
        };
        (self.graph).play_moves(&mut shelf, followed.len(), &|place| followed[place], budget)?;
        self.plays_left = self.plays_left.saturating_sub(followed.len());
        Ok(())
    }

    /// Lists the moves of a state, and puts in `followed` the places of those that may be played.
    fn choose_moves(
        &mut self,
        board: &mut dyn Board,
        winner: Winner,
        state: State,
        followed: &mut Vec<usize>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let known = winner.known(board, state);
        let is_winning = known.lower > 0;
        let (wanted, is_decided) = match winner.goal {
            Goal::Value => (known.lower, known.lower == known.upper),
            Goal::Reach(threshold) => (threshold, true),
        };
        if is_winning && is_decided && winner.choice == Choice::First {
            followed.extend(self.first_move(board, winner, state, wanted, budget)?);
            if !followed.is_empty() {
                return Ok(());
            }
        }
        let count = (board.rules_mut()).relist(state, Selection::Legal, LOOKOUT_MOVES, budget)?;
        if !is_winning {
            followed.extend(0..count);
            return Ok(());
        }
        let worths = Vec::from_iter((0..count).map(|mv| self.worth(board, winner, state, mv)));
        let is_assured = |&mv: &usize| worths[mv].lower >= known.upper;
        if winner.choice == Choice::Assured {
            followed.extend((0..count).filter(is_assured));
        }
        if followed.is_empty() {
            followed.extend((0..count).filter(|&mv| worths[mv].upper >= wanted));
        }
        Ok(())
    }

    /// The first move in the order of search that is worth `wanted`, if no search is needed to tell.
    fn first_move(
        &mut self,
        board: &mut dyn Board,
        winner: Winner,
        state: State,
        wanted: Score,
        budget: &mut Budget<'_>,
    ) -> Result<Option<usize>, Error> {
        for mv in
            0..(board.rules_mut()).relist(state, Selection::Searched, LOOKOUT_MOVES, budget)?
        {
            let worth = self.worth(board, winner, state, mv);
            if worth.upper >= wanted {
                return Ok((worth.lower >= wanted).then_some(mv));
            }
        }
        Ok(None)
    }

    /// What one of the listed moves is known to be worth.
    fn worth(&mut self, board: &mut dyn Board, winner: Winner, state: State, mv: usize) -> Bounds {
        if self.plays_left == 0 {
            return Bounds::ANY;
        }
        self.plays_left -= 1;
        let link = board.rules_mut().play(state, LOOKOUT_MOVES.at(mv));
        link.bounds(winner.known(board, State::NEXT))
    }
}

/// The distance to the end of the game, which is a win for whichever side is asked about.
struct Ending;

impl Scale for Ending {
    /// The range is inside out: each of its ends says that its own side has finished.
    fn ended(&self, _: Score) -> Range {
        Range::between(MATE.into(), (-MATE).into())
    }

    fn worth(&self, link: Link, next: i128) -> Option<i128> {
        Scale::worth(&Measure::VERDICT, Link { gain: 0, ..link }, next)
    }
}
