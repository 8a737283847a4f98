//! Bringing a won game to its end.
//!
//! Where play can repeat, a move that keeps the win may lead nowhere, and only the fastest is sure
//! to. So once a game is seen to loop, by a search or by the [`Lookout`], its wins are played by their
//! verdicts. If it has none, because it scores or its key hides lengths, the best move is taken that
//! the lookout finds nearest to an end.

use super::call::Call;
use super::goal::Goal;
use super::lookout::{Choice, Lookout, Winner};
use super::places::{
    CYCLIC, ENDING_STATES, LINE_END, LINE_MILESTONE, LINE_MOVES, LINE_START, LOOKED_FROM,
    LOOP_STATES, Topic,
};
use super::stakes::{Fastest, Stakes};
use super::walk::MoveValues;
use crate::engine::Error;
use crate::engine::hashing::hash;
use crate::engine::numbered::{Identity, List, Move, Rules, State};
use crate::engine::tuning::{FAR_LOOK, MOVES_BETWEEN_LOOKS, NEAR_LOOK};
use crate::game::{Bounds, Link, Score};
use crate::limits::Budget;

/// What has been seen of a game, and what a stop has left unfinished.
#[derive(Clone, Default)]
pub(super) struct Finisher {
    pub(super) stakes: Stakes,
    loops: bool,
    /// The goal for [`CYCLIC`] that was being met by verdicts at a stop.
    cyclic_goal: Option<Goal>,
    /// How many winning moves have been given, and how many had been at the last look for a loop.
    wins_given: u64,
    last_look: Option<u64>,
    /// The look from [`LOOKED_FROM`].
    lookout: Option<Lookout>,
    /// Whether [`LINE_MOVES`] holds the moves from [`LINE_START`] to [`LINE_END`].
    has_line: bool,
}

/// A move that keeps a win, and the state that it leads to.
struct Contender {
    mv: Move,
    link: Link,
    /// The number of that state in [`ENDING_STATES`].
    next: u32,
}

impl Finisher {
    /// A move that reaches the value of the state, or else `goal`'s threshold, which is 1.
    pub(super) fn choose(
        &mut self,
        call: &mut Call<'_>,
        state: State,
        goal: Goal,
    ) -> Result<Option<Move>, Error> {
        if self.cyclic_goal != Some(goal)
            || !call
                .board
                .rules()
                .holds(CYCLIC, state, Identity::WholeState)
        {
            match self.choose_by_values(call, state, goal) {
                Err(Error::Cycle) => call.board.rules_mut().hold(state, CYCLIC),
                chosen => return chosen,
            }
        }
        let chosen = self.stakes.choose(call, state, goal);
        self.cyclic_goal = matches!(chosen, Err(Error::Stopped { .. })).then_some(goal);
        chosen
    }

    fn choose_by_values(
        &mut self,
        call: &mut Call<'_>,
        state: State,
        goal: Goal,
    ) -> Result<Option<Move>, Error> {
        let known = call.with_value_search(state, |mtd, _| mtd.solve(goal))?;
        let wanted = match goal {
            Goal::Value => known.lower,
            Goal::Reach(threshold) if known.lower >= threshold => threshold,
            Goal::Reach(_) => return Ok(None),
        };
        if wanted <= 0 {
            return call.with_value_search(state, |mtd, walker| walker.first_move(mtd, wanted));
        }
        if call.board.rules().is_over(state) {
            return Ok(None);
        }
        let chosen = match self.first_move_if_it_ends(call, state, goal, wanted) {
            Ok(None) => self.hurry(call, state, goal, wanted),
            first => first,
        };
        chosen.map_err(|error| error.with_bounds(known))
    }

    /// The first move that is worth `wanted`, unless play is seen to loop.
    fn first_move_if_it_ends(
        &mut self,
        call: &mut Call<'_>,
        state: State,
        goal: Goal,
        wanted: Score,
    ) -> Result<Option<Move>, Error> {
        if self.knows_a_loop(call, state) {
            return Ok(None);
        }
        let Some(mv) =
            call.with_value_search(state, |mtd, walker| walker.first_move(mtd, wanted))?
        else {
            return Ok(None);
        };
        if self.sees_a_loop(call, state, mv, goal, Choice::First)? {
            return Ok(None);
        }
        self.note_win();
        Ok(Some(mv))
    }

    /// Of the moves that are worth `wanted`, the one that ends the game soonest.
    fn hurry(
        &mut self,
        call: &mut Call<'_>,
        state: State,
        goal: Goal,
        wanted: Score,
    ) -> Result<Option<Move>, Error> {
        match self.stakes.fastest(call, state, wanted) {
            Ok(Some(Fastest { mv, known, .. })) if known.lower >= wanted => return Ok(mv),
            Ok(_) | Err(Error::TooLarge { .. }) => {}
            Err(error) => return Err(error),
        }
        let MoveValues { moves, values } =
            call.with_value_search(state, |mtd, walker| walker.move_values(mtd))?;
        let best = (0..values.len()).filter(|&index| values[index] >= wanted);
        let best = Vec::from_iter(best.map(|index| moves.at(index)));
        let nearest = self.nearest_to_the_end(call, state, &best, goal)?;
        self.note_win();
        Ok(nearest)
    }

    /// The first best move at every turn, unless those go round a loop.
    pub(super) fn best_line(&mut self, call: &mut Call<'_>, state: State) -> Result<List, Error> {
        if !self.has_line
            || !call
                .board
                .rules()
                .holds(LINE_START, state, Identity::WholeState)
        {
            let first_moves = call.with_value_search(state, |mtd, walker| {
                let value = mtd.solve(Goal::Value)?.lower;
                walker.line(mtd, value)
            });
            if !matches!(first_moves, Err(Error::Cycle)) {
                return first_moves;
            }
            self.has_line = false;
            for register in [LINE_START, LINE_END, LINE_MILESTONE] {
                call.board.rules_mut().hold(state, register);
            }
            call.board.rules_mut().cut_list(LINE_MOVES, 0);
        }
        self.loops = true;
        self.line_of_choices(call)
    }

    /// Goes on with the line, by [choosing](Self::choose) each move.
    fn line_of_choices(&mut self, call: &mut Call<'_>) -> Result<List, Error> {
        let end = State::Held(LINE_END);
        let room = call.meter.limits().room();
        let mut room = room.with_item_bytes(2 * call.board.rules().item_bytes());
        loop {
            self.has_line = true;
            let chosen = self.choose(call, end, Goal::Value);
            let chosen = chosen.map_err(|error| error.with_bounds(Bounds::ANY))?;
            self.has_line = false;
            let Some(mv) = chosen else {
                return Ok(LINE_MOVES);
            };
            let rules = call.board.rules_mut();
            rules.play(end, mv);
            rules.hold(State::NEXT, LINE_END);
            let length = rules.copy_move(mv, LINE_MOVES).index + 1;
            room.hold(length)?;
            // A cycle comes back to the state at the last length that was a power of two.
            if rules.holds(LINE_MILESTONE, end, Identity::WholeState) {
                return Err(Error::Cycle);
            } else if length.is_power_of_two() {
                rules.hold(end, LINE_MILESTONE);
            }
            self.has_line = true;
            call.meter.check()?;
        }
    }

    /// Whether the game is known to loop, by its searches or its table.
    pub(super) fn knows_a_loop(&mut self, call: &Call<'_>, state: State) -> bool {
        let has_repeated = |topic| call.board.record(topic).has_repeated;
        self.loops = self.loops
            || has_repeated(Topic::Values)
            || has_repeated(Topic::Verdicts)
            || call.board.rules().known_verdict(state).is_some();
        self.loops
    }

    /// Whether play after a winning move can loop, if it is time to look for that.
    pub(super) fn sees_a_loop(
        &mut self,
        call: &mut Call<'_>,
        state: State,
        mv: Move,
        goal: Goal,
        choice: Choice,
    ) -> Result<bool, Error> {
        let count = self.wins_given + 1;
        let is_time = count.is_power_of_two() || count.is_multiple_of(MOVES_BETWEEN_LOOKS);
        if self.knows_a_loop(call, state) || !is_time || self.last_look == Some(count) {
            return Ok(self.loops);
        }
        let winner = Winner {
            goal,
            choice,
            // A search in the game's own order has gone wherever its follower will, so the look keeps
            // to that ground. What any other search has found varies from one solver to the next.
            knows_the_table: call.board.record(Topic::Values).keeps_the_order,
        };
        let mut budget = call.spare_budget();
        let lookout = self.look_after(call, state, mv, &mut budget)?;
        self.loops = lookout.finds_a_loop(call.board, winner, &mut budget)?;
        self.lookout = None;
        self.last_look = Some(count);
        call.board
            .rules_mut()
            .clear_store(LOOP_STATES, Identity::Key);
        Ok(self.loops)
    }

    /// The look that a stop has left unfinished, if it was from where this move leads, or a new one.
    fn look_after(
        &mut self,
        call: &mut Call<'_>,
        state: State,
        mv: Move,
        budget: &mut Budget<'_>,
    ) -> Result<&mut Lookout, Error> {
        let rules = call.board.rules_mut();
        rules.play(state, mv);
        if self.lookout.is_none() || !rules.holds(LOOKED_FROM, State::NEXT, Identity::WholeState) {
            self.lookout = None;
            rules.hold(State::NEXT, LOOKED_FROM);
            rules.clear_store(LOOP_STATES, Identity::Key);
            rules.add(State::NEXT, LOOP_STATES, &mut budget.room)?;
        }
        let plays = plays(rules, [state, State::NEXT].into_iter());
        Ok((self.lookout).get_or_insert_with(|| Lookout::new(call.board, LOOP_STATES, plays)))
    }

    pub(super) fn note_win(&mut self) {
        self.wins_given += 1;
    }

    /// Of some moves that meet `goal`, the one after which the winner can end the game soonest. Ties
    /// fall another way each time, in case no end is in sight.
    pub(super) fn nearest_to_the_end(
        &self,
        call: &mut Call<'_>,
        state: State,
        moves: &[Move],
        goal: Goal,
    ) -> Result<Option<Move>, Error> {
        let mut budget = call.spare_budget();
        let rules = call.board.rules_mut();
        rules.clear_store(ENDING_STATES, Identity::WholeState);
        let mut contenders = Vec::new();
        for &mv in moves {
            let link = rules.play(state, mv);
            let next = rules.add(State::NEXT, ENDING_STATES, &mut budget.room)?;
            contenders.push(Contender { mv, link, next });
        }
        let itself = rules.find(state, ENDING_STATES);
        let starts =
            (contenders.iter()).map(|contender| State::Stored(ENDING_STATES, contender.next));
        let plays = plays(rules, starts.chain([state]));
        let winner = Winner {
            goal,
            choice: Choice::Any,
            knows_the_table: false,
        };
        let lookout = Lookout::new(call.board, ENDING_STATES, plays);
        let ranges = lookout.nearness_to_the_end(call.board, winner, &mut budget);
        call.board
            .rules_mut()
            .clear_store(ENDING_STATES, Identity::WholeState);
        let ranges = ranges?;
        let merit = |&place: &usize| {
            let Contender { link, next, .. } = contenders[place];
            let nearness = match link.again {
                true => ranges[next as usize].lower,
                false => -ranges[next as usize].upper,
            };
            let moves_on = itself != Some(next);
            (nearness.max(0), moves_on, hash(&(self.wins_given, place)))
        };
        Ok((0..moves.len())
            .max_by_key(merit)
            .map(|place| contenders[place].mv))
    }
}

/// How many moves to play ahead: many, if the game's bounds have spared the search of one of these.
fn plays(rules: &dyn Rules, mut states: impl Iterator<Item = State>) -> usize {
    let is_decided = |state| {
        let Bounds { lower, upper } = rules.bounds(state);
        lower > 0 || upper < 0
    };
    match states.any(is_decided) {
        true => FAR_LOOK,
        false => NEAR_LOOK,
    }
}
