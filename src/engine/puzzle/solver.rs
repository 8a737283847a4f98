//! The public face of the search for routes.

use std::cell::Cell;

use super::audit;
use super::best_first::{BestFirst, Until};
use super::depth_first::Probe;
use super::lines::{Lines, TOO_MANY};
use super::route::{Route, replay};
use super::routes::{self, Routes};
use super::rules::{Call, Costs, Guide, Rules};
use crate::engine::fault::Finding;
use crate::engine::graph::Batch;
use crate::engine::guard::{Guard, Strays};
use crate::engine::measure::Measure;
use crate::engine::move_lists::MoveList;
use crate::engine::tuning::{GUARD_FEW_PLAYS, GUARD_MANY_PLAYS};
use crate::engine::{Error, Statistics, debug_summary};
use crate::game::{Bounds, Game};
use crate::limits::{Budget, Limits, Meter, Tally, Task, limit_builders};

/// A search may hold this much, however small the cap.
const LEAST_BYTES: usize = 1 << 20;

/// Finds the shortest or the cheapest way to solve a [`Game`] for one player, whose moves may be
/// undone. It is solved in a state that has no moves and a final score above 0.
///
/// It remembers states, within [`table_bytes`](Self::table_bytes), and goes depth first only where
/// it finds that to pay. States with one key must have the same cost left. The
/// game's `bounds` and `candidates` are not used. [The manual](crate::manual::puzzles) has more.
///
/// ```
/// use perfect_play::{Game, Moves, Puzzle, Score, Step};
///
/// /// Reach 100 by doubling, adding one or taking one away.
/// struct Hundred;
///
/// impl Game for Hundred {
///     type State = i64;
///     type Move = i64;
///     type Key = i64;
///
///     fn moves(&self, &number: &i64, out: &mut Moves<'_, i64>) {
///         if number != 100 {
///             out.extend([2 * number, number + 1, number - 1]);
///         }
///     }
///     fn play(&self, _: &i64, &next: &i64) -> Step<i64> {
///         Step::again(next)
///     }
///     fn final_score(&self, _: &i64) -> Score {
///         1
///     }
///     fn key(&self, number: &i64) -> i64 {
///         *number
///     }
/// }
///
/// let route = Puzzle::shortest(Hundred).solve(&3)?.expect("there is a way");
/// assert_eq!(route.moves(), [6, 12, 24, 25, 50, 100]);
/// # Ok::<(), perfect_play::Error>(())
/// ```
///
/// # Errors
///
/// - [`Error::Stopped`] at a limit, with bounds on the cost: the floor that has been proved. Ask
///   again, and the search goes on from where it stopped. So it does after a caught panic.
/// - [`Error::TurnPasses`] or [`Error::GainingMove`] at a move that no puzzle may have.
/// - [`Error::TooLarge`], with the same bounds, once memory is full and the search is mostly
///   meeting the same states again. It goes on under a higher cap.
/// - [`Error::GuideTooHigh`], or [`Error::KeyHidesLength`] from the [guard](crate::manual::keys).
/// - [`Error::Overflow`] if a route can only cost `u64::MAX` or more.
#[derive(Clone)]
pub struct Puzzle<G: Game, H = fn(&<G as Game>::State) -> u64> {
    rules: Rules<G, H>,
    /// What the last query left unfinished.
    unfinished: Option<Work<G>>,
    limits: Limits,
    counts: Counts,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    nodes: u64,
    expanded: u64,
    /// Of the last search, when it ended.
    stored: usize,
    dead_ends: u64,
    credit: usize,
}

/// The work on one start.
#[derive(Clone)]
struct Work<G: Game> {
    key: G::Key,
    search: BestFirst<G>,
    lines: Lines<()>,
    guard: Guard<G>,
    /// Whether it began in an earlier call, perhaps from another state with this key.
    is_resumed: bool,
}

impl<G: Game> Puzzle<G> {
    /// A puzzle in which each move costs 1, whatever it scores.
    pub fn shortest(game: G) -> Self {
        Self::new(game, Costs::OneEach)
    }

    /// A puzzle in which a move costs minus its gain: one that is played `scoring(-3)` costs 3.
    pub fn cheapest(game: G) -> Self {
        Self::new(game, Costs::MinusGain)
    }

    fn new(game: G, costs: Costs) -> Self {
        let guide = None;
        Self {
            rules: Rules { game, costs, guide },
            unfinished: None,
            limits: Limits::new(),
            counts: Counts::default(),
        }
    }
}

impl<G: Game, H: Fn(&G::State) -> u64> Puzzle<G, H> {
    /// Speeds the search with a guess at the cost left from a state, in place of any earlier guide.
    ///
    /// It must never be more than the true cost, or a route may not be the best; [`audit`](Self::audit)
    /// checks that. It need not be consistent. `u64::MAX` says that a state cannot be solved.
    #[must_use]
    pub fn guided_by<F: Fn(&G::State) -> u64>(self, guide: F) -> Puzzle<G, F> {
        let (Rules { game, costs, .. }, guide) = (self.rules, Some(guide));
        Puzzle {
            rules: Rules { game, costs, guide },
            unfinished: None,
            limits: self.limits,
            counts: self.counts,
        }
    }

    limit_builders!(limits: time_limit, node_limit, size_limit, table_bytes, cancel_with, on_progress);

    /// The rules being solved.
    pub fn game(&self) -> &G {
        &self.rules.game
    }

    /// The work done since the solver was made. The table is that of the last search.
    pub fn statistics(&self) -> Statistics {
        Statistics::new(self.counts.nodes, self.counts.expanded, self.counts.stored)
    }

    /// How many states with no moves the last search remembered, and found not to be solved.
    ///
    /// If a puzzle has no route though it should, none suggests that its goal still has moves, and
    /// some that its goal does not score above 0.
    pub fn dead_ends(&self) -> u64 {
        self.counts.dead_ends
    }

    /// A best route from `start`, or `None` if it has been proved that there is none.
    pub fn solve(&mut self, start: &G::State) -> Result<Option<Route<G::Move>>, Error> {
        let solved = self.ask(start, |work, call| {
            loop {
                if work.answer(start, Until::OneRoute, call)?.is_none() {
                    return Ok(None);
                }
                match replay(&work.search, start, call)? {
                    Some(route) => return Ok(Some(route)),
                    None if work.is_resumed => *work = Work::new(call.rules, start),
                    None => return Err(Error::KeyHidesLength),
                }
            }
        });
        Ok(solved?.0)
    }

    /// Every best route from `start`, and every state that lies on one. This takes about as long as
    /// two calls of [`solve`](Self::solve).
    ///
    /// # Errors
    ///
    /// Also [`Error::EndlessCount`], if a best route can go round a cycle of moves that cost nothing.
    pub fn best_routes(&mut self, start: &G::State) -> Result<Routes<'_, G>, Error> {
        let (best, work) = self.every_route(start)?;
        Ok(Routes {
            game: &self.rules.game,
            costs: self.rules.costs,
            start: start.clone(),
            cost: best.map(|best| best.cost),
            nodes: work.search.nodes,
            lines: work.lines,
        })
    }

    /// How many different sequences of moves solve the puzzle at the least cost.
    ///
    /// States with one key must have as many such routes, as symmetric states do.
    ///
    /// # Errors
    ///
    /// Those of [`best_routes`](Self::best_routes), and [`Error::Overflow`].
    pub fn count_routes(&mut self, start: &G::State) -> Result<u128, Error> {
        let count = self.every_route(start)?.0.map_or(0, |best| best.routes);
        (count < TOO_MANY).then_some(count).ok_or(Error::Overflow)
    }

    /// Checks the guide on every state that can be reached from `start`. It returns the
    /// [`Fault::Guide`](crate::Fault::Guide) that is nearest to a solution, if there is any.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the states and moves do not fit, and those that do show no
    /// fault. So audit a small board, or start near a solution. A stopped audit keeps nothing.
    pub fn audit(&mut self, start: &G::State) -> Result<Finding<G>, Error> {
        let tally = Tally::start(&self.limits, &mut self.counts.nodes)?;
        let mut budget = Budget::new(&tally.meter).of(Task::Check, Batch::<G>::ITEM_BYTES);
        audit::first_fault(&self.rules, start, &mut budget)
    }

    fn every_route(&mut self, start: &G::State) -> Result<(Option<Best>, Work<G>), Error> {
        self.ask(start, |work, call| {
            work.answer(start, Until::EveryRoute, call)
        })
    }

    /// Puts a question, going on from the last if that was about the same key. Once there is an
    /// answer, the work is handed over with it.
    fn ask<T>(
        &mut self,
        start: &G::State,
        question: impl FnOnce(&mut Work<G>, &mut Call<'_, G, H>) -> Result<T, Error>,
    ) -> Result<(T, Work<G>), Error> {
        let (rules, told) = (&self.rules, Cell::new(Bounds::ANY));
        let key = rules.game.key(start);
        self.unfinished.take_if(|work| work.key != key);
        let is_resumed = self.unfinished.is_some();
        let work = (self.unfinished).get_or_insert_with(|| Work::new(rules, start));
        work.is_resumed = is_resumed;
        let before = work.search.pace.visits();
        let tally = Tally::start(&self.limits, &mut self.counts.nodes)?;
        let mut call = call(rules, &tally.meter, &told);
        call.credit = self.counts.credit;
        let answer = question(work, &mut call);
        self.counts.credit = call.credit;
        self.counts.expanded += work.search.pace.visits().saturating_sub(before);
        self.counts.stored = work.search.nodes.ways.len();
        self.counts.dead_ends = work.search.dead_ends;
        let answer = answer.map_err(|error| error.with_bounds(told.get()))?;
        Ok((answer, self.unfinished.take().expect("it was just used")))
    }
}

fn call<'a, G: Game, H>(
    rules: &'a Rules<G, H>,
    meter: &'a Meter,
    told: &'a Cell<Bounds>,
) -> Call<'a, G, H> {
    let mut budget = (Budget::new(meter).of(Task::Route, Probe::<G>::ITEM_BYTES)).reporting(told);
    budget.room = budget.room.with_bytes(budget.room.bytes().max(LEAST_BYTES));
    Call {
        rules,
        budget,
        list: MoveList::new(),
        told,
        credit: 0,
    }
}

/// What the best routes cost, and how many they are if that was asked.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Best {
    cost: u64,
    routes: u128,
}

impl<G: Game> Work<G> {
    fn new(rules: &Rules<G, impl Guide<G>>, start: &G::State) -> Self {
        Self {
            key: rules.game.key(start),
            search: BestFirst::new(rules, start),
            lines: Lines::new(()),
            guard: Guard::new(Measure::Points, Strays::AfterTwins),
            is_resumed: false,
        }
    }

    /// Searches, and has the guard check the answer.
    fn answer(
        &mut self,
        start: &G::State,
        until: Until,
        call: &mut Call<'_, G, impl Guide<G>>,
    ) -> Result<Option<Best>, Error> {
        let best = self.search(until, call);
        if let Ok(_) | Err(Error::EndlessCount) = best {
            let (game, costs, nodes) = (&call.rules.game, call.rules.costs, &self.search.nodes);
            let known = |_: &G::State, key: &G::Key| {
                let (_, node) = nodes.get(nodes.find(game, key)?);
                (!node.is_open).then_some(Bounds::ANY)
            };
            let earned = nodes.ways.len() / 8;
            let plays = match until {
                Until::OneRoute => earned.clamp(GUARD_FEW_PLAYS / 4, GUARD_FEW_PLAYS),
                Until::EveryRoute => GUARD_MANY_PLAYS,
            };
            (self.guard).explore(game, start, &known, plays, &mut call.budget)?;
            self.guard.sample.confirm(&best, |game, node| {
                let guide = None::<fn(&u32) -> u64>;
                let meter = Meter::unlimited();
                let told = Cell::new(Bounds::ANY);
                let rules = Rules { game, costs, guide };
                Work::new(&rules, &node).search(until, &mut self::call(&rules, &meter, &told))
            })?;
        }
        best
    }

    fn search(
        &mut self,
        until: Until,
        call: &mut Call<'_, G, impl Guide<G>>,
    ) -> Result<Option<Best>, Error> {
        let Some(cost) = self.search.run(call, until)? else {
            return Ok(None);
        };
        let nodes = &self.search.nodes;
        let routes = match (until, call.rules.guess(nodes.get(self.search.solution).0)) {
            (Until::OneRoute, _) => 1,
            (Until::EveryRoute, 0) => routes::count(&mut self.lines, nodes, cost, call)?,
            (Until::EveryRoute, guess) => return Err(Error::GuideTooHigh { guess, cost: 0 }),
        };
        match routes {
            // Only a guide that is too high can hide the route that was found.
            0 => replay(&self.search, nodes.get(0).0, call).and(Err(Error::KeyHidesLength)),
            _ => Ok(Some(Best { cost, routes })),
        }
    }
}

debug_summary!(Puzzle<G: Game, H>, |it| {
    costs: it.rules.costs,
    limits: it.limits,
    nodes: it.counts.nodes,
});
