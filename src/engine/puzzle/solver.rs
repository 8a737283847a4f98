//! The public face of the search for routes.

use std::cell::Cell;
use std::fmt;

use super::audit;
use super::best_first::{BestFirst, Call};
use super::count::{Counter, Lines, Standing};
use super::route::{Route, replay};
use super::rules::{Costs, Rules};
use super::store::Store;
use crate::engine::{Error, Fault, Statistics};
use crate::game::{Bounds, Game};
use crate::limits::{Budget, Limits, Tally, limit_builders};

const DEFAULT_BYTES: usize = 1 << 28;

/// Finds the shortest or the cheapest way to solve a [`Game`] for one player, whose moves may be
/// undone. It is solved in a state that has no moves and a final score above 0.
///
/// It remembers states while that pays, within 256 MiB or [`table_bytes`](Self::table_bytes), and
/// goes on depth first where it does not. States with one key must have the same cost left. The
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
/// - [`Error::Overflow`] if a route can only cost `u64::MAX` or more, and [`Error::TooLarge`] if a
///   line that cannot be remembered passes the size limit.
#[derive(Clone)]
pub struct Puzzle<G: Game, H = fn(&<G as Game>::State) -> u64> {
    rules: Rules<G, H>,
    /// What the last query left unfinished.
    unfinished: Option<Task<G>>,
    limits: Limits,
    nodes: u64,
    expanded: u64,
    /// The states that the last search held when it ended.
    stored: usize,
}

#[derive(Clone)]
struct Task<G: Game> {
    key: G::Key,
    search: BestFirst<G>,
    counter: Option<Counter<G>>,
    /// Whether the search began in an earlier call, perhaps from another state with this key.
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
            nodes: 0,
            expanded: 0,
            stored: 0,
        }
    }
}

impl<G: Game, H: Fn(&G::State) -> u64> Puzzle<G, H> {
    /// Speeds the search with a guess at the cost left from a state, in place of any earlier guide.
    ///
    /// It must never be more than the true cost, or a route may not be the best; [`audit`](Self::audit)
    /// checks that. It need not be consistent. `u64::MAX` says that a state cannot be solved.
    #[must_use]
    pub fn guided_by<Guide: Fn(&G::State) -> u64>(self, guide: Guide) -> Puzzle<G, Guide> {
        let (Rules { game, costs, .. }, guide) = (self.rules, Some(guide));
        Puzzle {
            rules: Rules { game, costs, guide },
            unfinished: None,
            limits: self.limits,
            nodes: self.nodes,
            expanded: self.expanded,
            stored: self.stored,
        }
    }

    limit_builders!(limits: time_limit, node_limit, size_limit, table_bytes, cancel_with, on_progress);

    /// The rules being solved.
    pub fn game(&self) -> &G {
        &self.rules.game
    }

    /// The work done since the solver was made. The table is that of the last search.
    pub fn statistics(&self) -> Statistics {
        Statistics::new(self.nodes, self.expanded, self.stored)
    }

    /// A best route from `start`, or `None` if it has been proved that there is none.
    pub fn solve(&mut self, start: &G::State) -> Result<Option<Route<G::Move>>, Error> {
        self.ask(start, |task, call| {
            loop {
                let root = task.search.store.nodes[0].state.clone();
                let Some(found) = task.search.run(call)? else {
                    return Ok(None);
                };
                match replay(call.rules, found, &root, start, &mut call.budget)? {
                    Some(route) => return Ok(Some(route)),
                    None if task.is_resumed => {
                        (task.search, task.is_resumed) = (BestFirst::new(call.rules, start), false)
                    }
                    None => return Err(Error::Inconsistent),
                }
            }
        })
    }

    /// How many different sequences of moves solve the puzzle at the least cost.
    ///
    /// States with one key must have as many such routes, as symmetric states do.
    ///
    /// # Errors
    ///
    /// Also [`Error::EndlessCount`], if a best route can go round a circle of moves that cost
    /// nothing, and [`Error::Overflow`].
    pub fn count_routes(&mut self, start: &G::State) -> Result<u128, Error> {
        self.ask(start, |task, call| {
            let Some(cost) = task.search.run(call)?.map(|found| found.cost) else {
                return Ok(0);
            };
            let (rules, store) = (call.rules, &task.search.store);
            let room = call.bytes.saturating_sub(store.bytes()) / Counter::<G>::ENTRY_BYTES;
            let best = BestRoutes {
                rules,
                store,
                cost,
                room,
            };
            let counter = (task.counter).get_or_insert_with(|| Counter::new(&rules.game, start));
            counter.run(&rules.game, &best, &mut call.budget)
        })
    }

    /// Checks the guide on every state that can be reached from `start`. It returns the
    /// [`Fault::Guide`] that is nearest to a solution, if there is any.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the states and moves pass the size limit, and those within it show no
    /// fault. So audit a small board, or start near a solution. A stopped audit keeps nothing.
    #[expect(
        clippy::type_complexity,
        reason = "an alias would hide the type from the docs"
    )]
    pub fn audit(&mut self, start: &G::State) -> Result<Option<Fault<G::State, G::Move>>, Error> {
        let limits = self.limits.holding_items_of(audit::item_bytes::<G>());
        let tally = Tally::start(&limits, &mut self.nodes)?;
        audit::first_fault(&self.rules, start, &mut Budget::new(&tally.meter))
    }

    fn ask<T>(
        &mut self,
        start: &G::State,
        question: impl FnOnce(&mut Task<G>, &mut Call<'_, G, H>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (rules, key) = (&self.rules, self.rules.game.key(start));
        self.unfinished.take_if(|task| task.key != key);
        let is_resumed = self.unfinished.is_some();
        let task = self.unfinished.get_or_insert_with(|| Task {
            key,
            search: BestFirst::new(rules, start),
            counter: None,
            is_resumed,
        });
        task.is_resumed = is_resumed;
        let told = Cell::new(Bounds::ANY);
        let tally = Tally::start(&self.limits, &mut self.nodes)?;
        let mut call = Call {
            rules,
            budget: Budget::new(&tally.meter).reporting(&told),
            bytes: self.limits.byte_cap().unwrap_or(DEFAULT_BYTES),
            expanded: &mut self.expanded,
            told: &told,
        };
        let mut answer = question(task, &mut call);
        self.stored = task.search.store.nodes.len();
        match &mut answer {
            Ok(_) => self.unfinished = None,
            Err(Error::Stopped { bounds, .. }) => *bounds = told.get(),
            Err(_) => {}
        }
        answer
    }
}

/// The routes of one cost, which is the least.
struct BestRoutes<'a, G: Game, H> {
    rules: &'a Rules<G, H>,
    /// A best route reaches each of its states at the least cost, so not at more than this has.
    store: &'a Store<G>,
    cost: u64,
    room: usize,
}

impl<G: Game, H: Fn(&G::State) -> u64> Lines<G> for BestRoutes<'_, G, H> {
    #[inline]
    fn follow(
        &self,
        state: &G::State,
        mut standing: Standing,
        mv: &G::Move,
    ) -> Result<Option<(G::State, Standing)>, Error> {
        let (game, (next, cost)) = (&self.rules.game, self.rules.play(state, mv)?);
        standing.total += i128::from(cost);
        let may_be_best = standing.total + i128::from(self.rules.guess(&next)) <= self.cost.into()
            && standing.total <= self.store.find(game, &game.key(&next)).spent.into();
        Ok(may_be_best.then_some((next, standing)))
    }

    fn counts(&self, state: &G::State, _: Standing) -> bool {
        self.rules.is_solved(state)
    }

    fn on_drift(&self) -> Result<(), Error> {
        Ok(())
    }

    fn room(&self) -> Option<usize> {
        Some(self.room)
    }
}

impl<G: Game, H> fmt::Debug for Puzzle<G, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle")
            .field("costs", &self.rules.costs)
            .field("limits", &self.limits)
            .field("nodes", &self.nodes)
            .finish_non_exhaustive()
    }
}
