//! Sharing the work on a state between looking ahead and listing.
//!
//! Looking ahead finds a short win or loss in a game of any size. The [fixed point](super::fixpoint)
//! finds a draw. If that shows the game to be won or lost instead, or is too large, the whole game
//! is listed, as [`Analysis`](crate::Analysis) does: that is the quickest way to a very long win.

use super::super::prover::{Case, Decider, Goal, for_a_while};
use super::super::tester::Tester;
use super::deepening::Deepening;
use super::fixpoint::{Fixpoint, Holder};
use super::lengths::Lengths;
use crate::engine::Error;
use crate::engine::retrograde::{Graph, States};
use crate::game::{Bounds, Game};
use crate::limits::Budget;

/// The longest turn at either kind of work, in nodes.
const TURN: u64 = 1 << 15;

/// The shortest turn at listing, so that a search that is soon over sets none up.
const LEAST_TURN: u64 = 64;

/// While each step ahead multiplies its work, the search has this many nodes for each of listing.
const SEARCH_SHARE: u64 = 32;

/// Once it has levelled off, listing has this many for each of the search's.
const LISTING_SHARE: u64 = 8;

/// With nothing left to list, a search that has levelled off ends after this many nodes for each
/// state that the size limit allows, or for each of [`TURN`] states if that is more.
const LAST_CHANCE: u64 = 16;

/// Finds verdicts, as bounds in [`Lengths`].
#[derive(Clone)]
pub(crate) struct Judge<G: Game> {
    pub(in super::super) tester: Tester<G, Lengths>,
    fixpoint: Fixpoint<G>,
    /// The last game that was listed whole.
    listed: Option<States<G>>,
    trial: Option<Trial<G>>,
}

/// The work on one state.
#[derive(Clone)]
struct Trial<G: Game> {
    key: G::Key,
    size_limit: usize,
    deepening: Deepening,
    /// Whether a line of search has passed the size limit.
    is_too_deep: bool,
    listing: Listing<G>,
    /// The nodes that listing is owed, times [`SEARCH_SHARE`].
    owed: u64,
}

#[derive(Clone)]
enum Listing<G: Game> {
    Strategies,
    Whole(Graph<G>),
    TooLarge,
}

impl<G: Game> Judge<G> {
    pub(super) fn new() -> Self {
        Self {
            tester: Tester::new(),
            fixpoint: Fixpoint::new(),
            listed: None,
            trial: None,
        }
    }

    /// What listing has proved.
    #[cfg(feature = "serde")]
    pub(in super::super) fn listed(&self) -> impl Iterator<Item = (&G::Key, Bounds)> {
        let listed = self.listed.iter().flat_map(States::entries);
        (listed.map(|(key, verdict)| (key, Bounds::exact(Lengths::value(verdict)))))
            .chain(self.fixpoint.entries())
            .filter(|&(_, known)| known != Bounds::ANY)
    }

    pub(super) fn has_listed(&self, key: &G::Key) -> bool {
        (self.listed.as_ref()).is_some_and(|listed| listed.verdict(key).is_some())
    }

    /// Frees the listing that an answer has made needless.
    pub(super) fn end_trial(&mut self, game: &G) {
        self.trial = None;
        self.fixpoint.abandon(game);
    }
}

impl<G: Game> Decider<G> for Judge<G> {
    type Measure = Lengths;

    fn remembered(&self, key: &G::Key) -> Bounds {
        match self.listed.as_ref().and_then(|listed| listed.verdict(key)) {
            Some(verdict) => Bounds::exact(Lengths::value(verdict)),
            None => (self.tester.remembered(key)).intersect(self.fixpoint.remembered(key)),
        }
    }

    fn advance(
        &mut self,
        game: &G,
        case: &Case<'_, G>,
        budget: &mut Budget<'_>,
    ) -> Result<Bounds, Error> {
        let size_limit = budget.size_limit();
        (self.trial).take_if(|trial| trial.key != *case.key || trial.size_limit != size_limit);
        let trial = self.trial.get_or_insert_with(|| Trial {
            key: case.key.clone(),
            size_limit,
            deepening: Deepening::default(),
            is_too_deep: false,
            listing: Listing::Strategies,
            owed: 0,
        });
        let threshold = (trial.deepening.next_test(case.known, case.goal))
            .filter(|_| !trial.is_too_deep && !trial.is_hopeless());
        let can_list = !matches!(trial.listing, Listing::TooLarge);
        let before = budget.spent();
        if can_list && (threshold.is_none() || trial.owed >= SEARCH_SHARE * LEAST_TURN) {
            let nodes = threshold.map_or(TURN, |_| TURN.min(trial.owed / SEARCH_SHARE));
            let shown = for_a_while(budget, nodes, |mut budget| {
                let known = |key: &G::Key| self.tester.remembered(key);
                trial.list(game, case, &mut self.fixpoint, known, &mut budget)
            });
            trial.owed = (trial.owed).saturating_sub((budget.spent() - before) * SEARCH_SHARE);
            return Ok(match shown? {
                Some(Found::Bounds(shown)) => self.tester.remember(case.key, shown),
                Some(Found::All(states)) => {
                    self.listed = Some(states);
                    self.tester.remember(case.key, self.remembered(case.key))
                }
                None => Bounds::ANY,
            });
        }
        let test = case.test(threshold.ok_or(budget.too_large())?, TURN);
        let shown = self.tester.test(game, &test, budget);
        trial.count_search(budget.spent() - before);
        match shown {
            Ok(Some(shown)) => {
                trial.deepening.finish_test();
                return Ok(shown);
            }
            Ok(None) => {}
            Err(Error::TooLarge { .. }) => trial.is_too_deep = true,
            Err(error) => return Err(error),
        }
        Ok(Bounds::ANY)
    }
}

/// What a turn at listing has come to.
enum Found<G: Game> {
    Bounds(Bounds),
    All(States<G>),
}

impl<G: Game> Trial<G> {
    fn count_search(&mut self, nodes: u64) {
        self.deepening.nodes += nodes;
        let rate = match self.deepening.has_levelled_off() {
            true => SEARCH_SHARE * LISTING_SHARE,
            false => 1,
        };
        self.owed = self.owed.saturating_add(nodes.saturating_mul(rate));
    }

    fn is_hopeless(&self) -> bool {
        matches!(self.listing, Listing::TooLarge)
            && self.deepening.has_levelled_off()
            && self.deepening.nodes > LAST_CHANCE * TURN.max(self.size_limit as u64)
    }

    /// Goes on with the listing, or gives it up for the next kind if it is of no more use.
    fn list(
        &mut self,
        game: &G,
        case: &Case<'_, G>,
        fixpoint: &mut Fixpoint<G>,
        known: impl Fn(&G::Key) -> Bounds,
        budget: &mut Budget<'_>,
    ) -> Result<Found<G>, Error> {
        if let Listing::Whole(graph) = &mut self.listing {
            match graph.explore(game, budget) {
                Err(Error::TooLarge { .. }) => {}
                explored => explored.and_then(|()| Ok(graph.solve(game, budget)?))?,
            }
            return Ok(
                match std::mem::replace(&mut self.listing, Listing::TooLarge) {
                    Listing::Whole(graph) if graph.is_solved() => Found::All(graph.into_states()),
                    _ => Found::Bounds(Bounds::ANY),
                },
            );
        }
        let is_open = |holder: &Holder| {
            let is_of_use = match case.goal {
                Goal::Value => true,
                Goal::Reach(threshold) => threshold.clamp(0, 1) == holder.threshold(),
            };
            is_of_use && case.known.settle(holder.threshold()).is_none()
        };
        if let Some(holder) = [Holder::Mover, Holder::Waiter].into_iter().find(is_open) {
            match fixpoint.decide(game, case.state, holder, known, budget) {
                Err(Error::TooLarge { .. }) => {}
                shown => return shown.map(Found::Bounds),
            }
        }
        fixpoint.abandon(game);
        self.listing = Listing::Whole(Graph::new(case.state.clone(), case.key.clone()));
        Ok(Found::Bounds(Bounds::ANY))
    }
}
