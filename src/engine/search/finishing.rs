//! Bringing a won game to its end.
//!
//! Where play can repeat, a move that keeps the win may lead nowhere, and only the fastest is sure
//! to. So once a game is seen to loop, by a search or by the [`Lookout`], its wins are played by their
//! verdicts. If it has none, because it scores or its key hides lengths, the best move is taken that
//! the lookout finds nearest to an end.

use super::lookout::{Choice, Lookout, Winner};
use super::mtd::{Goal, Search};
use super::searches::Query;
use super::stakes::{Fastest, Stakes};
use crate::engine::Error;
use crate::engine::hashing::hash;
use crate::engine::numbered::Identity;
use crate::engine::tuning::{FAR_LOOK, MOVES_BETWEEN_LOOKS, NEAR_LOOK};
use crate::game::{Bounds, Game, Score, Step, is_over};
use crate::limits::Budget;

/// What has been seen of a game, and what a stop has left unfinished.
#[derive(Clone)]
pub(super) struct Finisher<G: Game> {
    pub(super) stakes: Stakes<G>,
    loops: bool,
    /// How many winning moves have been given, and how many had been at the last look for a loop.
    wins_given: u64,
    last_look: Option<u64>,
    /// A winning move that is waiting for that look.
    first_move: Option<FirstMove<G>>,
    lookout: Option<Lookout<G>>,
    line: Option<BestLine<G>>,
}

#[derive(Clone)]
struct FirstMove<G: Game> {
    state: G::State,
    wanted: Score,
    mv: G::Move,
}

/// The moves from `start` to `end`.
#[derive(Clone)]
struct BestLine<G: Game> {
    start: G::State,
    end: G::State,
    moves: Vec<G::Move>,
    /// The state at the last length that was a power of two. A cycle comes back to it.
    milestone: G::State,
}

impl<G: Game> Finisher<G> {
    pub(super) fn new() -> Self {
        Self {
            stakes: Stakes::new(),
            loops: false,
            wins_given: 0,
            last_look: None,
            first_move: None,
            lookout: None,
            line: None,
        }
    }

    /// A move that reaches the value of the state, or else `goal`'s threshold, which is 1.
    pub(super) fn choose(
        &mut self,
        query: &mut Query<'_, G>,
        goal: Goal,
    ) -> Result<Option<G::Move>, Error> {
        match self.choose_by_values(query, goal) {
            Err(Error::Cycle) => self.stakes.choose(query, goal),
            chosen => chosen,
        }
    }

    fn choose_by_values(
        &mut self,
        query: &mut Query<'_, G>,
        goal: Goal,
    ) -> Result<Option<G::Move>, Error> {
        let known = query.value(|mtd, _| mtd.solve(goal))?;
        let wanted = match goal {
            Goal::Value => known.lower,
            Goal::Reach(threshold) if known.lower >= threshold => threshold,
            Goal::Reach(_) => return Ok(None),
        };
        if wanted <= 0 {
            return query.value(|mtd, walker| walker.first_move(mtd, wanted));
        }
        if is_over(&query.searches.game, query.state) {
            return Ok(None);
        }
        let chosen = match self.first_move_if_it_ends(query, goal, wanted) {
            Ok(None) => self.hurry(query, goal, wanted),
            first => first,
        };
        chosen.map_err(|error| error.with_bounds(known))
    }

    /// The first move that is worth `wanted`, unless play is seen to loop.
    fn first_move_if_it_ends(
        &mut self,
        query: &mut Query<'_, G>,
        goal: Goal,
        wanted: Score,
    ) -> Result<Option<G::Move>, Error> {
        if self.knows_a_loop(query) {
            return Ok(None);
        }
        let mv = match &self.first_move {
            Some(first) if first.state == *query.state && first.wanted == wanted => {
                first.mv.clone()
            }
            _ => match query.value(|mtd, walker| walker.first_move(mtd, wanted))? {
                Some(mv) => mv,
                None => return Ok(None),
            },
        };
        self.first_move = Some(FirstMove {
            state: query.state.clone(),
            wanted,
            mv: mv.clone(),
        });
        let loops = self.sees_a_loop(query, &mv, goal, Choice::First)?;
        self.first_move = None;
        self.wins_given += u64::from(!loops);
        Ok((!loops).then_some(mv))
    }

    /// Of the moves that are worth `wanted`, the one that ends the game soonest.
    fn hurry(
        &mut self,
        query: &mut Query<'_, G>,
        goal: Goal,
        wanted: Score,
    ) -> Result<Option<G::Move>, Error> {
        match self.stakes.fastest(query, wanted) {
            Ok(Some(Fastest { mv, known, .. })) if known.lower >= wanted => return Ok(mv),
            Ok(_) | Err(Error::TooLarge { .. }) => {}
            Err(error) => return Err(error),
        }
        let moves = query.value(|mtd, walker| walker.move_values(mtd))?;
        let best = moves.into_iter().filter(|(_, worth)| *worth >= wanted);
        let nearest = self.nearest_to_the_end(query, best.map(|(mv, _)| mv).collect(), goal)?;
        self.note_win();
        Ok(nearest)
    }

    /// The first best move at every turn, unless those go round a loop.
    pub(super) fn best_line(&mut self, query: &mut Query<'_, G>) -> Result<Vec<G::Move>, Error> {
        if (self.line.as_ref()).is_none_or(|line| line.start != *query.state) {
            let first_moves = query.value(|mtd, walker| {
                let value = mtd.solve(Goal::Value)?.lower;
                mtd.budget.check()?;
                walker.line(mtd, value)
            });
            if !matches!(first_moves, Err(Error::Cycle)) {
                return first_moves;
            }
        }
        self.loops = true;
        self.line_of_choices(query)
    }

    fn line_of_choices(&mut self, query: &mut Query<'_, G>) -> Result<Vec<G::Move>, Error> {
        let start = query.state;
        let resumed = self.line.take().filter(|line| line.start == *start);
        let mut line = resumed.unwrap_or_else(|| BestLine {
            start: start.clone(),
            end: start.clone(),
            moves: Vec::new(),
            milestone: start.clone(),
        });
        let mut room = query
            .meter
            .limits()
            .room()
            .with_item_bytes(2 * size_of::<G::Move>());
        loop {
            let mut at_end = Query::new(query.searches, query.meter, &line.end);
            let mv = match self.choose(&mut at_end, Goal::Value) {
                Ok(Some(mv)) => mv,
                Ok(None) => return Ok(line.moves),
                Err(error) => {
                    self.line = Some(line);
                    return Err(error.with_bounds(Bounds::ANY));
                }
            };
            line.end = query.searches.game.play(&line.end, &mv).next;
            line.moves.push(mv);
            room.hold(line.moves.len())?;
            if line.end == line.milestone {
                return Err(Error::Cycle);
            } else if line.moves.len().is_power_of_two() {
                line.milestone = line.end.clone();
            }
            if let Err(stop) = query.meter.check() {
                self.line = Some(line);
                return Err(stop.into());
            }
        }
    }

    /// Whether the game is known to loop, by its searches or its table.
    pub(super) fn knows_a_loop(&mut self, query: &mut Query<'_, G>) -> bool {
        self.loops |= query.searches.both().iter().any(|it| it.has_repeated())
            || query.searches.game.known_verdict(query.state).is_some();
        self.loops
    }

    /// Whether play after a winning move can loop, if it is time to look for that.
    pub(super) fn sees_a_loop(
        &mut self,
        query: &mut Query<'_, G>,
        mv: &G::Move,
        goal: Goal,
        choice: Choice,
    ) -> Result<bool, Error> {
        let count = self.wins_given + 1;
        let is_time = count.is_power_of_two() || count.is_multiple_of(MOVES_BETWEEN_LOOKS);
        if self.knows_a_loop(query) || !is_time || self.last_look == Some(count) {
            return Ok(self.loops);
        }
        let searches = &*query.searches;
        let (game, search) = (&searches.game, &searches.values.search);
        let starts = vec![game.play(query.state, mv).next];
        self.lookout.take_if(|lookout| lookout.starts != starts);
        let new = || Lookout::new(starts.clone(), plays(query, &starts), Identity::Key);
        let lookout = self.lookout.get_or_insert_with(new);
        // A search in the game's own order has gone wherever its follower will, so the look keeps to
        // that ground. What any other search has found varies from one solver to the next.
        let known = |state: &G::State| match search.keeps_the_order() {
            true => (game.bounds(state)).intersect(search.remembered(game, &game.key(state))),
            false => game.bounds(state),
        };
        let winner = Winner {
            game,
            known: &known,
            goal,
            choice,
        };
        self.loops = lookout.finds_a_loop(&winner, &mut spare_budget(query))?;
        (self.lookout, self.last_look) = (None, Some(count));
        Ok(self.loops)
    }

    pub(super) fn note_win(&mut self) {
        self.wins_given += 1;
    }

    /// Of some moves that meet `goal`, the one after which the winner can end the game soonest. Ties
    /// fall another way each time, in case no end is in sight.
    pub(super) fn nearest_to_the_end(
        &self,
        query: &Query<'_, G>,
        mut moves: Vec<G::Move>,
        goal: Goal,
    ) -> Result<Option<G::Move>, Error> {
        let game = &query.searches.game;
        let steps = Vec::from_iter(moves.iter().map(|mv| game.play(query.state, mv)));
        let starts = Vec::from_iter(steps.iter().map(|step| step.next.clone()));
        let winner = Winner {
            game,
            known: &|state| game.bounds(state),
            goal,
            choice: Choice::Any,
        };
        let plays = plays(query, &starts);
        let ranges = Lookout::new(starts, plays, Identity::WholeState)
            .nearness_to_the_end(&winner, &mut spare_budget(query))?;
        let merit = |&place: &usize| {
            let (Step { next, link }, range) = (&steps[place], ranges[place]);
            let nearness = if link.again {
                range.lower
            } else {
                -range.upper
            };
            (
                nearness.max(0),
                next != query.state,
                hash(&(self.wins_given, place)),
            )
        };
        let nearest = (0..moves.len()).max_by_key(merit);
        Ok(nearest.map(|place| moves.swap_remove(place)))
    }
}

/// How many moves to play from `starts`: many, if the game's bounds have spared the search.
fn plays<G: Game>(query: &Query<'_, G>, starts: &[G::State]) -> usize {
    let is_decided = |state| {
        let Bounds { lower, upper } = query.searches.game.bounds(state);
        lower > 0 || upper < 0
    };
    match is_decided(query.state) || starts.iter().any(is_decided) {
        true => FAR_LOOK,
        false => NEAR_LOOK,
    }
}

fn spare_budget<'a, G: Game>(query: &Query<'a, G>) -> Budget<'a> {
    let (limits, held) = (query.meter.limits(), query.searches.bytes());
    Budget::new(query.meter).within(limits.spare_room(held, Lookout::<G>::ITEM_BYTES))
}
