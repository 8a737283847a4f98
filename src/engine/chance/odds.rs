//! The public face of the solver for games of chance.

use std::borrow::Borrow;

use super::blame::{self, Gaps};
use super::by_whole_states::{narrow_ranges, range_of};
use super::floors::{Floors, Label, Margin};
use super::model::Model;
use super::narrowing::Narrowing;
use super::part::NumberedMoves;
use super::rules::Lists;
use super::values::Values;
use crate::engine::graph::States;
use crate::engine::guard::{Question, check_table};
use crate::engine::numbered::{Graph, Range};
use crate::engine::{Error, Statistics, debug_summary};
use crate::game::{Chance, ChanceGame, Interval, fixed};
use crate::limits::{Budget, Limits, Meter, Task};

const DEFAULT_WIDTH: f64 = 1e-9;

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
    pub(super) game: G,
    pub(super) states: States<G::State>,
    pub(super) values: Values,
    pub(super) nodes: u64,
}

impl<G: ChanceGame> Odds<G> {
    /// Solves every state that can be reached from `start`. Each interval is at most 10⁻⁹ wide,
    /// relative to the value where that is above 1. An outcome that is sure is exact.
    ///
    /// A node is a result that is listed, or a state whose value is worked out once more.
    ///
    /// # Errors
    ///
    /// [`Error::Chance`], with the state and the [cause](crate::ChanceCause), if the rules have a fault or best
    /// play may reach a state with no value;
    /// [`Error::KeyHidesValue`] from the [guard](crate::manual::keys); [`Error::Stopped`] or
    /// [`Error::TooLarge`] at a limit.
    pub fn new(game: G, start: &G::State, limits: &Limits) -> Result<Self, Error> {
        Self::from_starts(game, [start], limits)
    }

    /// As [`new`](Self::new), for every state that can be reached from any of `starts`.
    /// [`ChanceFault::start`](crate::ChanceFault::start) tells from which a fault was reached.
    pub fn from_starts(
        game: G,
        starts: impl IntoIterator<Item: Borrow<G::State>>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        Self::build(game, starts, DEFAULT_WIDTH, limits)
    }

    /// As [`new`](Self::new), for intervals that are at most this wide.
    ///
    /// # Errors
    ///
    /// Also [`Error::BadWidth`].
    pub fn with_width(
        game: G,
        start: &G::State,
        width: f64,
        limits: &Limits,
    ) -> Result<Self, Error> {
        if width.is_nan() || width < 0.0 {
            return Err(Error::BadWidth);
        }
        Self::build(game, [start], width, limits)
    }

    fn build(
        game: G,
        given: impl IntoIterator<Item: Borrow<G::State>>,
        width: f64,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let meter = Meter::start(limits)?;
        let mut budget = Budget::new(&meter).of(Task::Odds, Lists::<G>::ITEM_BYTES);
        budget.check()?;
        let mut odds = Self {
            game,
            states: States::new(),
            values: Values::default(),
            nodes: 0,
        };
        let mut starts = Vec::new();
        for start in given {
            budget.tick()?;
            budget.room.weigh(start.borrow());
            budget.room.hold(starts.len() + 1)?;
            starts.push(start.borrow().clone());
        }
        let missing = odds.solve(&starts, starts.len(), width, &mut budget);
        let missing = missing.map_err(|error| error.explained(&odds.game, &starts))?;
        // A twin may lead to keys that the first state with its key does not. They belong here too.
        if !missing.is_empty() {
            let all = [&starts, odds.states.all(), &missing].concat();
            match odds.solve(&all, starts.len(), width, &mut budget) {
                Err(Error::Chance(_)) => return Err(Error::KeyHidesValue),
                solved => solved?,
            };
        }
        odds.nodes = budget.spent();
        Ok(odds)
    }

    /// Solves all that can be reached from `starts`, and returns the states that it is seen to lack. The
    /// first `given` of them must have values.
    fn solve(
        &mut self,
        starts: &[G::State],
        given: usize,
        width: f64,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<G::State>, Error> {
        self.values = Values::default();
        let (fault, gaps) = {
            let model;
            (model, self.states) = Model::list(&self.game, starts, budget)?;
            let ending =
                |state: usize| Floors::of_ending(self.game.final_score(&self.states.all()[state]));
            let game = Narrowing::new(
                &model,
                &ending,
                self.states.bytes(),
                Values::STATE_BYTES,
                budget,
            )?;
            self.values = Values::find(&game, width, budget)?;
            let given = model.starts.partition_point(|&place| place < given);
            let fault = blame::fault(&game, &self.values, given, budget)?;
            (fault, blame::gaps(&model, &self.values, budget)?)
        };
        // The fault may come of a wrong key, which is then the error.
        let missing = self.guard(starts, gaps, budget)?;
        fault.map_or(Ok(missing), Err)
    }

    /// Has a guard check every value, and that the same states have none.
    pub(super) fn guard(
        &self,
        starts: &[G::State],
        gaps: Gaps,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<G::State>, Error> {
        let width = self.values.width;
        let known = |state: &G::State| match self.number(state) {
            Some(number) => range_of(&self.values, gaps, number),
            None => Range::ANY,
        };
        let solve = |graph: &Graph, ranges: &mut [Range], budget: &mut Budget<'_>| {
            narrow_ranges(graph, width, ranges, budget)
        };
        let question = Question {
            game: &self.game,
            starts,
            claim: None,
            hooks: &|_| Range::ANY,
            known: &known,
            solve: &solve,
            suspects: self.states.twins.pairs(),
            keys: self.states.len(),
            held: self.states.bytes() + self.values.bytes(),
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

    /// What the player to move can expect. `None` if the state cannot be reached, or has
    /// [no value](crate::manual::chance#when-there-is-no-answer).
    pub fn value(&self, state: &G::State) -> Option<Interval> {
        self.value_of(self.number(state)?)
    }

    /// A move that makes sure of the lower end of the [value](Self::value). A player who always
    /// makes it can expect at least that, against any play, and so never stalls when ahead. `None` if
    /// the game is over or the state cannot be reached.
    pub fn best_move(&self, state: &G::State) -> Option<G::Move> {
        let (number, (lists, moves)) = (self.number(state)?, self.list_moves(state)?);
        let best = self
            .as_twin_plays(number, state, &moves)
            .or_else(|| self.values.best_of(number, &moves))?;
        Some(lists.moves.listed()[best].mv.clone())
    }

    /// The move with the same results as that of the state that is filed under the key, if this is another.
    /// So all the states with one key break a tie alike.
    fn as_twin_plays(
        &self,
        number: usize,
        state: &G::State,
        moves: &NumberedMoves,
    ) -> Option<usize> {
        let filed = Some(&self.states.all()[number]).filter(|&filed| filed != state)?;
        let (_, filed_moves) = self.list_moves(filed)?;
        let sorted = |results: &[(Label, usize)]| {
            let mut results = results.to_vec();
            results
                .sort_by_key(|&(label, to)| (to, label.weight, label.link.gain, label.link.again));
            results
        };
        let wanted = sorted(&filed_moves[self.values.best_of(number, &filed_moves)?]);
        moves.iter().position(|results| sorted(results) == wanted)
    }

    /// Every legal move, in the game's order, with its value for the player who makes it. A move
    /// that only stalls may be worth as much as the best, and yet never win: to play, use
    /// [`best_move`](Self::best_move). If a move may lead to a state with no value, its interval is
    /// true but may be wide. `None` if the state cannot be reached.
    pub fn move_values(&self, state: &G::State) -> Option<Vec<(G::Move, Interval)>> {
        let (lists, moves) = self.list_moves(state)?;
        let value = |results: Vec<_>| self.values.of_move(results.into_iter()).interval();
        let listed = lists.moves.listed().iter().map(|listed| listed.mv.clone());
        Some(listed.zip(moves.into_iter().map(value)).collect())
    }

    /// One state for each key that has a value, nearest the start first, with that value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&G::State, Interval)> {
        let states = self.states.all().iter().enumerate();
        let mut valued = states.filter_map(|(number, state)| Some((state, self.value_of(number)?)));
        (0..self.values.valued).map(move |_| valued.next().expect("they have been counted"))
    }

    pub(super) fn number(&self, state: &G::State) -> Option<usize> {
        let key_of = |state: &G::State| self.game.key(state);
        Some(self.states.find(&key_of(state), key_of)? as usize)
    }

    fn value_of(&self, number: usize) -> Option<Interval> {
        let floors = self.values.standing(number).floors;
        self.values.is_narrow(floors).then(|| floors.interval())
    }

    pub(super) fn list_moves(&self, state: &G::State) -> Option<(Lists<G>, NumberedMoves)> {
        self.number(state)?;
        let (meter, mut lists) = (Meter::unlimited(), Lists::new());
        let mut budget = Budget::new(&meter).of(Task::Other, Lists::<G>::ITEM_BYTES);
        let moves = self.number_moves(state, &mut lists, &mut budget).ok()??;
        Some((lists, moves))
    }

    /// `None` if a move has no result, or one that has not been solved.
    fn number_moves(
        &self,
        state: &G::State,
        lists: &mut Lists<G>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<NumberedMoves>, Error> {
        let numbered = |chance: &Chance<G::State>| {
            fixed(chance.step.gain())?;
            Some((Label::of(chance), self.number(&chance.step.next)?))
        };
        let mut moves = Vec::new();
        for number in 0..lists.open(&self.game, state, budget)? {
            lists.play(&self.game, state, number, budget)?;
            match lists
                .results
                .iter()
                .map(numbered)
                .collect::<Option<Vec<_>>>()
            {
                Some(results) if !results.is_empty() => moves.push(results),
                _ => return Ok(None),
            }
        }
        Ok(Some(moves))
    }

    /// The floors that a proof gives a state.
    pub(crate) fn proved(&self, state: &G::State) -> Option<Floors> {
        Some(self.values.proved[self.number(state)?])
    }

    /// Lists a state's moves, and gives the floors that it bears out in a proof and those that each
    /// does. `None` if a move has no result, or one that has not been solved.
    pub(crate) fn weigh_moves(
        &self,
        state: &G::State,
        lists: &mut Lists<G>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<(Floors, Vec<Floors>)>, Error> {
        let Some(moves) = self.number_moves(state, lists, budget)? else {
            return Ok(None);
        };
        let weigh = |results: Vec<(Label, usize)>| {
            let results = results
                .into_iter()
                .map(|(label, to)| (label, self.values.proved[to]));
            Floors::of_move(results, Margin::STRICT)
        };
        let moves = Vec::from_iter(moves.into_iter().map(weigh));
        let best = moves.iter().copied().reduce(Floors::or);
        let ending = || Floors::of_ending(self.game.final_score(state));
        Ok(Some((best.unwrap_or_else(ending), moves)))
    }
}

debug_summary!(Odds<G: ChanceGame>, |it| { states: it.states.len() });
