//! Sharing the work on a state between looking ahead and listing.
//!
//! Looking ahead finds a short win or loss in a game of any size. [Safety games](super::safety) find
//! a draw. If they show the game to be won or lost instead, or are too large, the whole game is
//! listed, as [`Analysis`](crate::Analysis) does: that is the quickest way to a very long win.

use super::super::mtd::{Goal, Search, Subject, for_a_while};
use super::super::null_window::{NullWindow, Test};
use super::deepening::Deepening;
use super::safety::SafetyGame;
use crate::engine::Error;
use crate::engine::guard::Witness;
use crate::engine::hashing::hash;
use crate::engine::measure::Measure;
use crate::engine::retrograde::{Listing, Solved};
use crate::engine::tuning::{
    GUARD_STATES, LAST_CHANCE, LISTING_SHARE, LONGEST_TURN, MOST_EXPANSIONS_AHEAD, SEARCH_SHARE,
    SHORTEST_TURN,
};
use crate::game::{Bounds, Game, Score, Side};
use crate::limits::Budget;

/// Finds verdicts, as bounds on the distance to mate.
#[derive(Clone)]
pub(crate) struct VerdictSearch<G: Game> {
    pub(crate) ahead: NullWindow<G>,
    /// The last game that was listed whole.
    pub(crate) solved: Option<Solved<G::State>>,
    pub(crate) stake: Score,
    work: Option<Work<G>>,
}

/// The work on one state, under one limit on memory.
#[derive(Clone)]
struct Work<G: Game> {
    key: G::Key,
    limit: usize,
    deepening: Deepening,
    /// How many states the search had expanded when this work began.
    expanded_before: u64,
    /// Whether a line of search has outgrown its room.
    is_too_deep: bool,
    stage: Stage<G>,
    /// The nodes that listing has had, and those that it is owed times [`SEARCH_SHARE`].
    listed: u64,
    owed: u64,
}

/// What is being listed.
#[derive(Clone)]
enum Stage<G: Game> {
    Strategy(Option<SafetyGame<G>>),
    Whole(Box<Listing<G>>),
    /// Nothing: the whole game has met this error.
    TooLarge(Error),
}

impl<G: Game> VerdictSearch<G> {
    /// A final score of less than `stake`, either way, is a draw.
    pub(crate) fn new(stake: Score) -> Self {
        Self {
            ahead: NullWindow::new(Measure::Distance { stake }),
            solved: None,
            stake,
            work: None,
        }
    }
}

impl<G: Game> Search<G> for VerdictSearch<G> {
    fn measure(&self) -> Measure {
        self.ahead.measure()
    }

    fn nodes(&self) -> u64 {
        self.ahead.nodes()
    }

    fn bytes(&self) -> usize {
        self.ahead.bytes() + self.solved.as_ref().map_or(0, Solved::bytes)
    }

    fn witness(&self) -> &Witness<G::State> {
        &self.ahead.witness
    }

    fn remembered(&self, game: &G, key: &G::Key) -> Bounds {
        match self.solved.as_ref().and_then(|it| it.verdict(game, key)) {
            Some(verdict) => Bounds::exact(verdict.distance()),
            None => self.ahead.remembered(game, key),
        }
    }

    /// Takes one turn: at listing if that is owed one, and otherwise at looking ahead.
    fn advance(
        &mut self,
        game: &G,
        subject: Subject<'_, G>,
        known: Bounds,
        goal: Goal,
        budget: &mut Budget<'_>,
    ) -> Result<Bounds, Error> {
        let (limit, before) = (budget.room.too_large().limit, budget.spent());
        (self.work).take_if(|work| work.key != *subject.key || work.limit != limit);
        let new = || Work::new(subject.key.clone(), limit, self.ahead.expanded());
        let work = self.work.get_or_insert_with(new);
        let threshold =
            (work.deepening.next_test(known, goal)).filter(|_| work.can_look_ahead(&self.ahead));
        if let Some(threshold) = threshold.filter(|_| !work.is_listing_due()) {
            let test = Test::new(subject, threshold, LONGEST_TURN);
            let shown = self.ahead.test(game, &test, budget);
            return work.count_search(shown, budget.spent() - before);
        }
        // What was last listed does not have this state, and would take the room.
        self.solved = None;
        let turn = threshold.map_or(LONGEST_TURN, |_| LONGEST_TURN.min(work.owed / SEARCH_SHARE));
        let shown = for_a_while(budget, turn, |mut budget| {
            let side = open_side(known, goal);
            let shown =
                (work.stage).defend(game, subject.state, side, &mut self.ahead, &mut budget)?;
            if shown.is_none() {
                self.solved = (work.stage).list(game, subject.state, self.stake, &mut budget)?;
            }
            Ok(shown)
        });
        if let Some(Solved { states, .. }) = &self.solved {
            self.ahead.witness.hear_of(&states.twins);
            for state in states.all().iter().take(GUARD_STATES) {
                self.ahead.witness.see(state, hash(&game.key(state)));
            }
        }
        let nodes = budget.spent() - before;
        work.listed += nodes;
        work.owed = work.owed.saturating_sub(nodes * SEARCH_SHARE);
        Ok(shown?.flatten().unwrap_or(Bounds::ANY))
    }

    fn rest(&mut self) {
        self.work = None;
        self.ahead.rest();
    }
}

/// A side of which `goal` needs to know whether it is safe, and `known` does not tell.
fn open_side(known: Bounds, goal: Goal) -> Option<Side> {
    let is_of_use = |threshold| match goal {
        Goal::Value => true,
        Goal::Reach(wanted) => wanted.clamp(0, 1) == threshold,
    };
    let is_open =
        |side: &Side| is_of_use(side.threshold()) && known.settle(side.threshold()).is_none();
    Side::BOTH.into_iter().find(is_open)
}

impl<G: Game> Stage<G> {
    /// Works on a side's safety game and returns what that shows, unless those are of no more use.
    fn defend(
        &mut self,
        game: &G,
        state: &G::State,
        side: Option<Side>,
        search: &mut NullWindow<G>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Bounds>, Error> {
        let (Self::Strategy(safety), Some(defender)) = (self, side) else {
            return Ok(None);
        };
        safety.take_if(|safety| safety.defender != defender);
        let safety = safety.get_or_insert_with(|| SafetyGame::new(defender));
        match safety.solve(game, state, search, budget) {
            Err(Error::TooLarge { .. }) => Ok(None),
            shown => shown.map(Some),
        }
    }

    /// Works on the whole game, and returns it once it is solved.
    fn list(
        &mut self,
        game: &G,
        state: &G::State,
        stake: Score,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Solved<G::State>>, Error> {
        let listed = match self {
            Self::TooLarge(error) => return Err(error.clone()),
            Self::Whole(listing) => listing.run(game, stake.unsigned_abs(), budget).map(Some),
            Self::Strategy(_) => Listing::new(game, [state], budget).map(|listing| {
                *self = Self::Whole(Box::new(listing));
                None
            }),
        };
        if let Err(error @ Error::TooLarge { .. }) = listed {
            *self = Self::TooLarge(error);
            return Ok(None);
        }
        listed
    }
}

impl<G: Game> Work<G> {
    fn new(key: G::Key, limit: usize, expanded_before: u64) -> Self {
        Self {
            key,
            limit,
            deepening: Deepening::default(),
            expanded_before,
            is_too_deep: false,
            stage: Stage::Strategy(None),
            listed: 0,
            owed: 0,
        }
    }

    fn is_listing_due(&self) -> bool {
        self.owed >= SEARCH_SHARE * SHORTEST_TURN && !matches!(self.stage, Stage::TooLarge(_))
    }

    /// Looking ahead is given up once it mostly meets the same states again, has no listing to wait
    /// for, and has had its last chance.
    fn can_look_ahead(&self, ahead: &NullWindow<G>) -> bool {
        // With too small a table, each step ahead multiplies the work though it finds no new states.
        let expanded = ahead.expanded() - self.expanded_before;
        let is_forgetting = || expanded / MOST_EXPANSIONS_AHEAD > ahead.witness.keys_met() as u64;
        let is_hopeless = matches!(self.stage, Stage::TooLarge(_))
            && (self.deepening.has_levelled_off() || is_forgetting())
            && self.deepening.nodes > LAST_CHANCE * self.listed.max(4 * LONGEST_TURN);
        !self.is_too_deep && !is_hopeless
    }

    /// Takes in a turn at looking ahead, and returns what it has shown.
    fn count_search(
        &mut self,
        shown: Result<Option<Bounds>, Error>,
        nodes: u64,
    ) -> Result<Bounds, Error> {
        self.deepening.nodes += nodes;
        let rate = match self.deepening.stays_level() {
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
}
