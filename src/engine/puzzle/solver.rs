//! The public face of the search for routes.

use std::cell::Cell;

use super::audit;
use super::depth_first::Probe;
use super::lines::TOO_MANY;
use super::route::Route;
use super::routes::Routes;
use super::rules::{Call, Costs, Guiding, Rules};
use super::work::Work;
use crate::engine::errors::Finding;
use crate::engine::graph::Batch;
use crate::engine::move_lists::MoveList;
use crate::engine::numbered::Identity;
use crate::engine::{Error, Statistics, debug_summary};
use crate::game::{Bounds, Game};
use crate::limits::{Budget, Limits, Meter, Tally, Task, limit_builders};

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

impl<G: Game> Puzzle<G> {
    /// A puzzle in which each move costs 1, whatever it scores.
    pub fn shortest(game: G) -> Self {
        Self::new(game, Costs::OneEach, Guiding::Trusted)
    }

    /// A puzzle in which a move costs minus its gain: one that is played `scoring(-3)` costs 3.
    pub fn cheapest(game: G) -> Self {
        Self::new(game, Costs::MinusGain, Guiding::Trusted)
    }

    /// A puzzle in which any route will do, so that its [guide](Self::guided_by) may be too high. That
    /// often finds one far sooner. Each move costs 1, and the route is not called [best](Route::is_best).
    ///
    /// [`best_routes`](Self::best_routes) and [`count_routes`](Self::count_routes) are still exact. They
    /// use the guide only where it says that a state cannot be solved.
    pub fn any(game: G) -> Self {
        Self::new(game, Costs::OneEach, Guiding::Greedy)
    }

    fn new(game: G, costs: Costs, guiding: Guiding) -> Self {
        let guide = None;
        Self {
            rules: Rules {
                game,
                costs,
                guide,
                guiding,
            },
            unfinished: None,
            limits: Limits::new(),
            counts: Counts::default(),
        }
    }
}

impl<G: Game, H: Fn(&G::State) -> u64> Puzzle<G, H> {
    /// Speeds the search with a guess at the cost left from a state, in place of any earlier guide.
    ///
    /// Except for [`any`](Puzzle::any), it must never be more than the true cost, or a route may not be
    /// the best; [`audit`](Self::audit) checks that. It need not be consistent. `u64::MAX` says that a state cannot be solved.
    #[must_use]
    pub fn guided_by<F: Fn(&G::State) -> u64>(self, guide: F) -> Puzzle<G, F> {
        let Rules {
            game,
            costs,
            guiding,
            ..
        } = self.rules;
        let guide = Some(guide);
        Puzzle {
            rules: Rules {
                game,
                costs,
                guide,
                guiding,
            },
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
    /// It helps when a puzzle that should have a route has none. If this is 0, the goal may still have
    /// moves. If it is more, the goal may not score above 0.
    pub fn dead_ends(&self) -> u64 {
        self.counts.dead_ends
    }

    /// A best route from `start`, or for [`any`](Puzzle::any) the first that is found. `None` if it has
    /// been proved that there is none.
    pub fn solve(&mut self, start: &G::State) -> Result<Option<Route<G::Move>>, Error> {
        Ok(self.ask(start, Guiding::Greedy, Work::route)?.0)
    }

    /// Every best route from `start`, and every state that lies on one. This takes about as long as
    /// two calls of [`solve`](Self::solve).
    pub fn best_routes(&mut self, start: &G::State) -> Result<Routes<'_, G>, Error> {
        let (cost, work) = self.ask(start, Guiding::DeadEndsOnly, Work::list_routes)?;
        Ok(Routes {
            game: &self.rules.game,
            costs: self.rules.costs,
            start: work.start,
            cost,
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
    /// Also [`Error::EndlessCount`], if a best route can go round a cycle of moves that cost nothing,
    /// and [`Error::Overflow`].
    pub fn count_routes(&mut self, start: &G::State) -> Result<u128, Error> {
        let (_, work) = self.ask(start, Guiding::DeadEndsOnly, Work::count_routes)?;
        let count = work.lines.count_from(0).ok_or(Error::EndlessCount)?;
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

    /// Puts a question, going on from the last if that was about the same state. `if_untrusted` says
    /// what to make of a guide that may be too high. Once there is an answer, the work is handed over
    /// with it.
    fn ask<T>(
        &mut self,
        start: &G::State,
        if_untrusted: Guiding,
        question: impl FnOnce(&mut Work<G>, &mut Call<'_, G, H>) -> Result<T, Error>,
    ) -> Result<(T, Work<G>), Error> {
        if self.rules.guiding != Guiding::Trusted && self.rules.guiding != if_untrusted {
            self.rules.guiding = if_untrusted;
            self.unfinished = None;
        }
        let (rules, told) = (&self.rules, Cell::new(Bounds::ANY));
        self.unfinished.take_if(|work| work.start != *start);
        let work = (self.unfinished).get_or_insert_with(|| Work::new(rules, start, Identity::Key));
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
    let room = (meter.limits().puzzle_room()).of(Task::Route, Probe::<G>::ITEM_BYTES);
    let budget = Budget::new(meter).within(room).reporting(told);
    Call {
        rules,
        budget,
        list: MoveList::new(),
        told,
        credit: 0,
    }
}

debug_summary!(Puzzle<G: Game, H>, |it| {
    costs: it.rules.costs,
    limits: it.limits,
    nodes: it.counts.nodes,
});
