//! The work on one start: the search, the count of its routes, and the guard's checks of both.

use super::best_first::{BestFirst, Until};
use super::by_whole_states::{self, costing, costing_at_least, counting};
use super::lines::Lines;
use super::route::{Route, replay};
use super::routes;
use super::rules::{Call, Guide, Guiding, NEVER, Rules};
use crate::engine::Error;
use crate::engine::guard::{OwnGuard, Question};
use crate::engine::numbered::{Certain, Identity, Range, solve_at_once};
use crate::game::Game;

/// After a stop or a panic, it can go on.
#[derive(Clone)]
pub(super) struct Work<G: Game> {
    pub(super) start: G::State,
    pub(super) search: BestFirst<G>,
    pub(super) lines: Lines<()>,
    /// A guard for each question: the cost, the count, and whether the routes can be listed.
    cost_guard: OwnGuard<G::State>,
    count_guard: OwnGuard<G::State>,
    list_guard: OwnGuard<G::State>,
}

impl<G: Game> Work<G> {
    pub(super) fn new(
        rules: &Rules<G, impl Guide<G>>,
        start: &G::State,
        identity: Identity,
    ) -> Self {
        Self {
            start: start.clone(),
            search: BestFirst::new(rules, start, identity),
            lines: Lines::new(0, ()),
            cost_guard: OwnGuard::new(),
            count_guard: OwnGuard::new(),
            list_guard: OwnGuard::new(),
        }
    }

    pub(super) fn route(
        &mut self,
        call: &mut Call<'_, G, impl Guide<G>>,
    ) -> Result<Option<Route<G::Move>>, Error> {
        let Some(cost) = self.search.run(call, Until::OneRoute)? else {
            return self.confirm_cost(None, call).map(|()| None);
        };
        let route = replay(&self.search, &self.start, call)?;
        if call.rules.guiding != Guiding::Greedy {
            self.confirm_cost(Some(cost), call)?;
        }
        match route {
            Some(route) => Ok(Some(route)),
            None => {
                self.begin_by_whole_states(call.rules)?;
                self.route(call)
            }
        }
    }

    /// Finds every best route, and returns what they cost. [`lines`](Self::lines) then has them.
    pub(super) fn count_routes(
        &mut self,
        call: &mut Call<'_, G, impl Guide<G>>,
    ) -> Result<Option<u64>, Error> {
        let Some(cost) = self.search.run(call, Until::EveryRoute)? else {
            return self.confirm_cost(None, call).map(|()| None);
        };
        let (nodes, rules) = (&self.search.nodes, call.rules);
        if let guess @ 1.. = rules.guess(nodes.get(self.search.solution).0) {
            return Err(Error::GuideTooHigh { guess, cost: 0 });
        }
        routes::count(&mut self.lines, nodes, cost, call)?;
        if !self.lines.has_line_from(0) {
            // Only a guide that is too high, or a key, can hide the route that was found.
            return replay(&self.search, &self.start, call).and(Err(Error::KeyHidesLength));
        }
        self.confirm_cost(Some(cost), call)?;
        let is_dead_end = |state: &G::State| rules.guess(state) == NEVER;
        let found = (&self.start, &self.search, &self.lines);
        match confirms_count(&mut self.count_guard, found, &is_dead_end, call)? {
            true => Ok(Some(cost)),
            false => Err(Error::KeyHidesLength),
        }
    }

    /// As [`count_routes`](Self::count_routes), and sees to it that each route can be played out.
    pub(super) fn list_routes(
        &mut self,
        call: &mut Call<'_, G, impl Guide<G>>,
    ) -> Result<Option<u64>, Error> {
        let Some(cost) = self.count_routes(call)? else {
            return Ok(None);
        };
        // The routes are played by whole states, and a twin may lead where no stored state does.
        let (game, nodes, lines) = (&call.rules.game, &self.search.nodes, &self.lines);
        let is_astray = |state: &G::State| {
            let number = nodes.find(game, state, &game.key(state));
            !number.is_some_and(|number| lines.has_line_from(number))
        };
        let found = (&self.start, &self.search, lines);
        // Two counts that have no end would agree whatever the routes.
        let can_compare = lines.count_from(0).is_some() || nodes.twins().is_empty();
        if can_compare && confirms_count(&mut self.list_guard, found, &is_astray, call)? {
            return Ok(Some(cost));
        }
        self.begin_by_whole_states(call.rules)?;
        self.count_routes(call)
    }

    /// Begins again with no use of keys, as a key that gives the right cost may not give the moves.
    fn begin_by_whole_states(&mut self, rules: &Rules<G, impl Guide<G>>) -> Result<(), Error> {
        if self.search.nodes.identity == Identity::WholeState {
            return Err(Error::Inconsistent);
        }
        *self = Self::new(rules, &self.start, Identity::WholeState);
        Ok(())
    }

    fn confirm_cost(
        &mut self,
        cost: Option<u64>,
        call: &mut Call<'_, G, impl Guide<G>>,
    ) -> Result<(), Error> {
        let (rules, nodes) = (call.rules, &self.search.nodes);
        // No route through a state that was reached is cheaper than the best.
        let known = |state: &G::State| match nodes.find(&rules.game, state, &rules.game.key(state))
        {
            Some(number) => {
                cost.map_or(NEVER, |cost| cost.saturating_sub(nodes.get(number).1.spent))
            }
            None => 0,
        };
        let question = Question {
            game: &Certain(&rules.game),
            starts: std::slice::from_ref(&self.start),
            claim: Some(costing(cost)),
            hooks: &|state| costing_at_least(rules.least_cost(state)),
            known: &|state| costing_at_least(known(state)),
            solve: &|graph, ranges, _| solve_at_once(graph, &rules.costs, ranges),
            suspects: nodes.twins(),
            keys: nodes.ways.len(),
            held: nodes.bytes(),
        };
        match self.cost_guard.accepts(&question, &mut call.budget)? {
            true => Ok(()),
            false => Err(Error::KeyHidesLength),
        }
    }
}

/// Whether there are as many best routes by whole states, if none goes through a state that `is_barred`.
fn confirms_count<G: Game>(
    guard: &mut OwnGuard<G::State>,
    (start, search, lines): (&G::State, &BestFirst<G>, &Lines<()>),
    is_barred: &dyn Fn(&G::State) -> bool,
    call: &mut Call<'_, G, impl Guide<G>>,
) -> Result<bool, Error> {
    let rules = call.rules;
    let question = Question {
        game: &Certain(&rules.game),
        starts: std::slice::from_ref(start),
        claim: Some(counting(lines.count_from(0))),
        hooks: &|state| {
            if is_barred(state) {
                counting(Some(0))
            } else {
                Range::ANY
            }
        },
        known: &|_| Range::ANY,
        solve: &|graph, counts, _| by_whole_states::count_routes(graph, rules.costs, counts),
        suspects: search.nodes.twins(),
        keys: search.nodes.ways.len(),
        held: search.nodes.bytes() + lines.bytes(0),
    };
    guard.accepts(&question, &mut call.budget)
}
