//! The public face of the solver for games of chance.

use super::by_whole_states;
use super::floors::{Floors, Label};
use super::model::Model;
use super::narrowing::narrow;
use super::rules::Lists;
use crate::engine::graph::{States, bytes};
use crate::engine::guard::{Question, check_table};
use crate::engine::numbered::Range;
use crate::engine::{ChanceCause, ChanceFault, Error, Statistics, debug_summary};
use crate::game::{Chance, ChanceGame, Interval, fixed};
use crate::limits::{Budget, Limits, Meter, Task};

/// The value of every state that can be reached in a [`ChanceGame`], each as an [`Interval`] that
/// surely holds it. [The manual](crate::manual::chance) has more.
///
/// ```
/// use perfect_play::{ChanceGame, Chances, Limits, Moves, Odds, Score, Step};
///
/// /// Roll a die, and keep its pips or roll again, with so many rolls left.
/// struct Reroll;
///
/// impl ChanceGame for Reroll {
///     type State = (u8, Score);
///     type Move = &'static str;
///     type Key = (u8, Score);
///
///     fn moves(&self, &(rolls, _): &(u8, Score), out: &mut Moves<'_, &'static str>) {
///         if rolls > 0 {
///             out.extend(["keep", "roll"]);
///         }
///     }
///     fn play(&self, &(rolls, pips): &(u8, Score), &mv: &&str, out: &mut Chances<'_, (u8, Score)>) {
///         match mv {
///             "keep" => out.push(1, Step::again((0, pips))),
///             _ => (1..=6).for_each(|pips| out.push(1, Step::again((rolls - 1, pips)))),
///         }
///     }
///     fn final_score(&self, &(_, pips): &(u8, Score)) -> Score {
///         pips
///     }
///     fn key(&self, state: &(u8, Score)) -> (u8, Score) {
///         *state
///     }
/// }
///
/// let odds = Odds::new(Reroll, &(3, 0), &Limits::new())?;
/// assert_eq!(odds.value(&(3, 0)).unwrap().to_string(), "4.666666666 to 4.666666667");
/// assert_eq!(odds.best_move(&(2, 4)), Some("roll"));
/// # Ok::<(), perfect_play::Error>(())
/// ```
#[derive(Clone)]
pub struct Odds<G: ChanceGame> {
    game: G,
    states: States<G::State>,
    floors: Vec<Floors>,
    nodes: u64,
}

impl<G: ChanceGame> Odds<G> {
    /// Solves every state that can be reached from `start`. Each interval is at most 10⁻⁹ wide,
    /// relative to the value where that is above 1.
    ///
    /// A node is a result that is listed, or a state whose value is worked out once more.
    ///
    /// # Errors
    ///
    /// [`Error::Chance`], with the state and the [cause](crate::ChanceCause);
    /// [`Error::KeyHidesValue`] from the [guard](crate::manual::keys); [`Error::Stopped`] or
    /// [`Error::TooLarge`] at a limit.
    pub fn new(game: G, start: &G::State, limits: &Limits) -> Result<Self, Error> {
        Self::with_width(game, start, 1e-9, limits)
    }

    /// As [`new`](Self::new), for intervals that are at most this wide.
    pub fn with_width(
        game: G,
        start: &G::State,
        width: f64,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let meter = Meter::start(limits)?;
        let mut budget = Budget::new(&meter).of(Task::Other, Lists::<G>::ITEM_BYTES);
        budget.check()?;
        let mut odds = Self {
            game,
            states: States::new(),
            floors: Vec::new(),
            nodes: 0,
        };
        let start = std::slice::from_ref(start);
        let missing = odds.solve(start, width, &mut budget)?;
        // A twin may lead to keys that the first state with its key does not. They belong here too.
        if !missing.is_empty() {
            odds.solve(&[odds.states.all(), &missing].concat(), width, &mut budget)?;
        }
        odds.nodes = budget.spent();
        Ok(odds)
    }

    /// Solves all that can be reached from `starts`, and returns the states that it is seen to lack.
    fn solve(
        &mut self,
        starts: &[G::State],
        width: f64,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<G::State>, Error> {
        let model;
        (model, self.states) = Model::list(&self.game, starts, budget)?;
        let final_score = |state: usize| self.game.final_score(&self.states.all()[state]);
        let narrowed = narrow(&model, &final_score, width, self.states.bytes(), budget);
        drop(model);
        let fault = match narrowed {
            Ok(floors) => {
                self.floors = floors;
                None
            }
            Err(Error::Chance(fault)) => {
                self.floors.clear();
                Some(fault)
            }
            Err(error) => return Err(error),
        };
        let missing = self.guard(
            starts,
            width,
            fault.as_ref().map(ChanceFault::cause),
            budget,
        )?;
        fault.map_or(Ok(missing), |fault| Err(fault.into()))
    }

    /// Has a guard check every value, or if there is a fault instead, that the game has one too.
    fn guard(
        &self,
        starts: &[G::State],
        width: f64,
        fault: Option<ChanceCause>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<G::State>, Error> {
        let question = Question {
            game: &self.game,
            starts,
            claim: None,
            hooks: &|_| Range::ANY,
            known: &|state| self.floors(state).map_or(Range::ANY, Range::from),
            solve: &|graph, ranges, budget| {
                by_whole_states::solve(graph, width, self.states.len(), fault, ranges, budget)
            },
            suspects: self.states.twins.pairs(),
            keys: self.states.len(),
            held: self.states.bytes() + bytes(&self.floors),
        };
        check_table(question, budget)?.ok_or(Error::KeyHidesValue)
    }

    /// The rules that were solved.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The work that was done.
    pub fn statistics(&self) -> Statistics {
        Statistics::new(self.nodes, self.states.len() as u64, self.states.len())
    }

    /// What the player to move can expect, or `None` if the state cannot be reached.
    pub fn value(&self, state: &G::State) -> Option<Interval> {
        self.floors(state).map(Floors::interval)
    }

    /// A move that makes sure of the lower end of the [value](Self::value). A player who always
    /// makes it can expect at least that, against any play, and so never stalls when ahead. `None` if
    /// the game is over or the state cannot be reached.
    pub fn best_move(&self, state: &G::State) -> Option<G::Move> {
        let moves = self.move_values(state)?.into_iter().rev();
        Some(moves.max_by_key(|(_, value)| value.lower)?.0)
    }

    /// Every legal move, in the game's order, with its value for the player who makes it. A move
    /// that only stalls may be worth as much as the best, and yet never win: to play, use
    /// [`best_move`](Self::best_move). `None` if the state cannot be reached.
    pub fn move_values(&self, state: &G::State) -> Option<Vec<(G::Move, Interval)>> {
        self.floors(state)?;
        let (meter, mut lists) = (Meter::unlimited(), Lists::new());
        let mut budget = Budget::new(&meter).of(Task::Other, Lists::<G>::ITEM_BYTES);
        let (_, floors) = self.weigh_moves(state, &mut lists, &mut budget).ok()??;
        let moves = lists.moves.listed().iter().map(|it| it.mv.clone());
        let values = floors.into_iter().map(Floors::interval);
        Some(moves.zip(values).collect())
    }

    /// One state for each key, nearest the start first, with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&G::State, Interval)> {
        (self.states.all().iter()).zip(self.floors.iter().map(|floors| floors.interval()))
    }

    pub(crate) fn floors(&self, state: &G::State) -> Option<Floors> {
        let key_of = |state: &G::State| self.game.key(state);
        self.floors
            .get(self.states.find(&key_of(state), key_of)? as usize)
            .copied()
    }

    /// Lists a state's moves, and gives the floors that it bears out and those that each does. `None`
    /// if a move has no result, or one whose value is not known.
    pub(crate) fn weigh_moves(
        &self,
        state: &G::State,
        lists: &mut Lists<G>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<(Floors, Vec<Floors>)>, Error> {
        let mut moves = Vec::new();
        let weigh = |it: &Chance<_>| {
            fixed(it.step.gain()).and(Some(Label::of(it)).zip(self.floors(&it.step.next)))
        };
        for number in 0..lists.open(&self.game, state, budget)? {
            lists.play(&self.game, state, number, budget)?;
            let results: Option<Vec<_>> = lists.results.iter().map(weigh).collect();
            let Some(results) = results.filter(|results| !results.is_empty()) else {
                return Ok(None);
            };
            moves.push(Floors::of_move(results.into_iter(), 1));
        }
        let ended = || fixed(self.game.final_score(state)).map(Floors::exact);
        Ok((moves.iter().copied().reduce(Floors::or).or_else(ended)).zip(Some(moves)))
    }
}

debug_summary!(Odds<G: ChanceGame>, |it| { states: it.states.len() });
