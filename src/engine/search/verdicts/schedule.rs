//! Sharing the work on a state between looking ahead and listing.
//!
//! Looking ahead finds a short win or loss in a game of any size. [Safety games](super::safety) find
//! a draw. If they show the game to be won or lost instead, or are too large, the whole game is
//! listed, as [`Analysis`](crate::Analysis) does: that is the quickest way to a very long win. Both of
//! those keep every state that they meet, and are called *listing* here.

use super::super::board::{Board, Record, Test};
use super::super::goal::Goal;
use super::super::pause::for_a_while;
use super::super::places::Topic;
use super::deepening::Deepening;
use super::safety::SafetyGame;
use crate::engine::Error;
use crate::engine::measure::Measure;
use crate::engine::numbered::{Identity, Rules, State};
use crate::engine::tuning::{
    LAST_CHANCE, LISTING_SHARE, LONGEST_TURN, MOST_EXPANSIONS_AHEAD, SEARCH_SHARE, SHORTEST_TURN,
};
use crate::game::{Bounds, Score, Side};
use crate::limits::{Budget, Lack};

/// A goal for a state, which what is `known` of it does not meet.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub(crate) topic: Topic,
    pub(crate) measure: Measure,
    pub(crate) state: State,
    pub(crate) known: Bounds,
    pub(crate) goal: Goal,
}

/// The unfinished work on the [scheduled](Topic::scheduled) state, if any.
#[derive(Clone, Default)]
pub(crate) struct Schedule(Option<Work>);

#[derive(Clone)]
struct Work {
    /// The limits on memory that it is done under.
    limits: [usize; 2],
    deepening: Deepening,
    /// How many states the search had expanded when this work began.
    expanded_before: u64,
    /// Whether a line of search has outgrown its room.
    is_too_deep: bool,
    stage: Stage,
    /// The nodes that listing has had, and those that it is owed times [`SEARCH_SHARE`].
    listing_nodes: u64,
    owed: u64,
}

/// What is being listed.
#[derive(Clone)]
enum Stage {
    Strategy(Option<SafetyGame>),
    Whole,
    /// Nothing: the whole game has met this error.
    TooLarge(Error),
}

impl Schedule {
    /// Takes one turn: at listing if that is owed one, and otherwise at looking ahead. Returns what
    /// that has shown, as bounds on the distance to mate.
    pub(crate) fn take_turn(
        &mut self,
        board: &mut dyn Board,
        question: Question,
        budget: &mut Budget<'_>,
    ) -> Result<Bounds, Error> {
        let Question { topic, state, .. } = question;
        let work = self.work_on(board, question, budget.room.limits());
        let before = budget.spent();
        let threshold = work.deepening.next_test(question.known, question.goal);
        let threshold = threshold.filter(|_| work.can_look_ahead(board.record(topic)));
        if let Some(threshold) = threshold.filter(|_| !work.is_listing_due()) {
            let nodes = LONGEST_TURN;
            let shown = board.test(
                topic,
                Test {
                    state,
                    threshold,
                    nodes,
                },
                budget,
            );
            return work.count_search(threshold, shown, budget.spent() - before);
        }
        // What was last listed does not have this state, and would take the room.
        board.drop_solved(topic);
        let turn = threshold.map_or(LONGEST_TURN, |_| LONGEST_TURN.min(work.owed / SEARCH_SHARE));
        let shown = for_a_while(budget, turn, |mut budget| {
            work.stage.list(board, question, &mut budget)
        });
        work.count_listing(budget.spent() - before);
        if matches!(shown, Err(Error::TooLarge { advice, .. }) if advice.lack() == Lack::System) {
            // The system may have more to give by the next call.
            self.give_up(board, topic);
        }
        Ok(shown?.unwrap_or(Bounds::ANY))
    }

    /// The work that is under way, if it is on this state and under these limits, or else a new one.
    fn work_on(
        &mut self,
        board: &mut dyn Board,
        question: Question,
        limits: [usize; 2],
    ) -> &mut Work {
        let Question { topic, state, .. } = question;
        let is_same = self.0.as_ref().is_some_and(|work| work.limits == limits)
            && (board.rules()).holds(topic.scheduled(), state, Identity::WholeState);
        if !is_same {
            self.give_up(board, topic);
            board.rules_mut().hold(state, topic.scheduled());
        }
        self.0.get_or_insert_with(|| Work {
            limits,
            deepening: Deepening::default(),
            expanded_before: board.record(topic).expanded,
            is_too_deep: false,
            stage: Stage::Strategy(None),
            listing_nodes: 0,
            owed: 0,
        })
    }

    /// The memory of its safety game. The board counts that of a whole game.
    pub(crate) fn bytes(&self, rules: &dyn Rules) -> usize {
        match self.0.as_ref().map(|work| &work.stage) {
            Some(Stage::Strategy(Some(safety))) => safety.bytes(rules),
            _ => 0,
        }
    }

    pub(crate) fn give_up(&mut self, board: &mut dyn Board, topic: Topic) {
        if self.0.take().is_some() {
            SafetyGame::clear(board, topic);
            board.drop_listing(topic);
        }
    }
}

impl Question {
    /// A side of which the goal needs to know whether it is safe, and what is known does not tell.
    fn open_side(self) -> Option<Side> {
        let is_of_use = |threshold| match self.goal {
            Goal::Value => true,
            Goal::Reach(wanted) => wanted.clamp(0, 1) == threshold,
        };
        let is_open = |side: &Side| {
            is_of_use(side.threshold()) && self.known.settle(side.threshold()).is_none()
        };
        Side::BOTH.into_iter().find(is_open)
    }
}

impl Stage {
    /// Works on a side's safety game, or once those are of no more use, on the whole game.
    fn list(
        &mut self,
        board: &mut dyn Board,
        question: Question,
        budget: &mut Budget<'_>,
    ) -> Result<Bounds, Error> {
        let Question { topic, state, .. } = question;
        if let (Self::Strategy(safety), Some(defender)) = (&mut *self, question.open_side()) {
            safety.take_if(|safety| safety.defender != defender);
            let new = || SafetyGame::new(board, topic, question.measure, defender);
            match safety.get_or_insert_with(new).solve(board, state, budget) {
                Err(Error::TooLarge { .. }) => {}
                shown => return shown,
            }
        }
        match self {
            Self::TooLarge(error) => return Err(error.clone()),
            Self::Strategy(_) => SafetyGame::clear(board, topic),
            Self::Whole => {}
        }
        *self = Self::Whole;
        match board.list_game(topic, state, budget) {
            Err(error @ Error::TooLarge { .. }) => {
                board.drop_listing(topic);
                *self = Self::TooLarge(error);
            }
            listed => listed?,
        }
        // The board now remembers the verdict of every state, and the caller reads it there.
        Ok(Bounds::ANY)
    }
}

impl Work {
    fn is_listing_due(&self) -> bool {
        self.owed >= SEARCH_SHARE * SHORTEST_TURN && !matches!(self.stage, Stage::TooLarge(_))
    }

    /// Looking ahead is given up once it mostly meets the same states again, has no listing to wait
    /// for, and has had its last chance.
    fn can_look_ahead(&self, search: Record) -> bool {
        // With too small a table, each step ahead multiplies the work though it finds no new states.
        let expanded = search.expanded - self.expanded_before;
        let is_forgetting = expanded / MOST_EXPANSIONS_AHEAD > search.keys as u64;
        let is_hopeless = matches!(self.stage, Stage::TooLarge(_))
            && (self.deepening.has_levelled_off() || is_forgetting)
            && self.deepening.nodes > LAST_CHANCE * self.listing_nodes.max(4 * LONGEST_TURN);
        !self.is_too_deep && !is_hopeless
    }

    /// Takes in a turn at looking ahead, and returns what it has shown.
    fn count_search(
        &mut self,
        threshold: Score,
        shown: Result<Option<Bounds>, Error>,
        nodes: u64,
    ) -> Result<Bounds, Error> {
        self.deepening.nodes += nodes;
        let rate = match self.deepening.stays_level(threshold) {
            true => SEARCH_SHARE * LISTING_SHARE,
            false => 1,
        };
        self.owed = self.owed.saturating_add(nodes.saturating_mul(rate));
        match shown {
            Ok(Some(_)) => self.deepening.finish_test(),
            Err(Error::TooLarge { .. }) => self.is_too_deep = true,
            Ok(None) => {}
            Err(error) => return Err(error),
        }
        Ok(shown.ok().flatten().unwrap_or(Bounds::ANY))
    }

    fn count_listing(&mut self, nodes: u64) {
        self.listing_nodes += nodes;
        self.owed = self.owed.saturating_sub(nodes * SEARCH_SHARE);
    }
}
