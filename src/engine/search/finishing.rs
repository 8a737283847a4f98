//! Bringing a won game to its end.
//!
//! Where play can repeat, a move that keeps the win may lead nowhere, and only the fastest is sure
//! to. So once a game is seen to loop, its wins are played by their verdicts. If it has none, because
//! it scores or its key hides lengths, the choice among the best moves is varied instead.

use super::mtd::{Goal, Mtd, for_a_while};
use super::searches::Searches;
use super::walk::Aim;
use crate::engine::Error;
use crate::engine::hashing::hash;
use crate::engine::measure::Measure;
use crate::engine::tuning::{GUARD_FEW_PLAYS, STAKE_NODES};
use crate::game::{Bounds, Game, Moves, Score, is_over};
use crate::limits::{Budget, Meter};

/// What has been seen of a game.
#[derive(Clone)]
pub(super) struct Finisher<G: Game> {
    loops: bool,
    has_no_verdicts: bool,
    /// How many states of the guard's sample have been searched for a cycle.
    sampled: usize,
    /// The state after the last winning move that was given.
    played: Option<G::State>,
    /// How many such moves have followed one another, and the key at the last power of two. Play
    /// that goes round a cycle comes back to it, as in Brent's method.
    moves: u64,
    milestone: Option<G::Key>,
}

/// The move of a verdict.
pub(super) struct Fastest<M> {
    pub(super) mv: Option<M>,
    /// What the verdict shows of the value.
    pub(super) known: Bounds,
}

impl<G: Game> Finisher<G> {
    pub(super) fn new() -> Self {
        Self {
            loops: false,
            has_no_verdicts: false,
            sampled: 0,
            played: None,
            moves: 0,
            milestone: None,
        }
    }

    /// The first move that reaches the value of `state`, or else `goal`'s threshold, which is 1.
    pub(super) fn choose(
        &mut self,
        searches: &mut Searches<G>,
        meter: &Meter,
        state: &G::State,
        goal: Goal,
    ) -> Result<Option<G::Move>, Error> {
        let known = searches.ask_value(meter, state, |mtd, _| mtd.solve(goal))?;
        let wanted = match goal {
            Goal::Value => known.lower,
            Goal::Reach(threshold) if known.lower >= threshold => threshold,
            Goal::Reach(_) => return Ok(None),
        };
        if wanted > 0 && self.sees_a_loop(searches, meter, state)? {
            return match self.fastest(searches, meter, state, wanted) {
                Ok(Some(Fastest { mv, known })) if known.lower >= wanted => Ok(mv),
                Ok(_) | Err(Error::TooLarge { .. }) => {
                    let moves =
                        searches.ask_value(meter, state, |mtd, walker| walker.move_values(mtd))?;
                    let best = moves.iter().filter(|(_, worth)| *worth >= wanted);
                    Ok(self.vary(&searches.game, state, best.map(|(mv, _)| mv)))
                }
                Err(error) => Err(error.with_bounds(known)),
            };
        }
        let mv = (searches.ask_value(meter, state, |mtd, walker| {
            walker.line(mtd, Aim::Move(wanted))
        })?)
        .pop();
        if let Some(mv) = mv.as_ref().filter(|_| wanted > 0) {
            self.note_win(&searches.game, state, mv);
        }
        Ok(mv)
    }

    /// Whether the game is known to loop, by its searches or its table.
    pub(super) fn knows_a_loop(&mut self, searches: &mut Searches<G>, state: &G::State) -> bool {
        self.loops |= searches.both().iter().any(|search| search.has_repeated())
            || searches.game.known_verdict(state).is_some();
        self.loops
    }

    /// Whether the game loops, as far as the guard's sample from a won state shows. Exact bounds can
    /// hide that from the search.
    pub(super) fn sees_a_loop(
        &mut self,
        searches: &mut Searches<G>,
        meter: &Meter,
        state: &G::State,
    ) -> Result<bool, Error> {
        if !self.knows_a_loop(searches, state) {
            self.loops = searches.ask_value(meter, state, |mtd, _| {
                mtd.guard(GUARD_FEW_PLAYS)?;
                let sample = &mtd.watch.guard.sample;
                let has_cycle = sample.len() != self.sampled && sample.has_cycle()?;
                self.sampled = sample.len();
                Ok(has_cycle)
            })?;
        }
        Ok(self.loops)
    }

    /// Notes a move that is given in a won state, to see a loop that is too long for the sample.
    pub(super) fn note_win(&mut self, game: &G, state: &G::State, mv: &G::Move) {
        let (key, mut replies) = (game.key(state), Vec::new());
        let follows = self.played.take().is_some_and(|played| {
            _ = Moves::append(&mut replies, GUARD_FEW_PLAYS, |out| {
                game.moves(&played, out)
            });
            let mut after = replies
                .iter()
                .map(|reply| game.play(&played, &reply.mv).next);
            game.key(&played) == key || after.any(|next| game.key(&next) == key)
        });
        self.loops |= follows && self.milestone.as_ref() == Some(&key);
        self.moves = if follows { self.moves + 1 } else { 1 };
        if self.moves.is_power_of_two() {
            self.milestone = Some(key);
        }
        self.played = Some(game.play(state, mv).next);
    }

    /// The move of the verdict, where a win is one by `stake`. `None` if the game has no verdicts.
    pub(super) fn fastest(
        &mut self,
        searches: &mut Searches<G>,
        meter: &Meter,
        state: &G::State,
        stake: Score,
    ) -> Result<Option<Fastest<G::Move>>, Error> {
        if self.has_no_verdicts {
            return Ok(None);
        }
        let found = searches.ask_verdict(meter, state, stake, |mtd, walker| {
            let known = mtd.solve(Goal::Value)?;
            let mv = walker.line(mtd, Aim::Move(known.lower))?.pop();
            let known = Measure::Distance { stake }.in_points(known);
            Ok(Some(Fastest { mv, known }))
        });
        self.has_no_verdicts = matches!(found, Err(Error::ScoringMove | Error::KeyHidesLength));
        if self.has_no_verdicts {
            Ok(None)
        } else {
            found
        }
    }

    /// A verdict goes by the sign of the score. This looks for a larger win or a smaller loss than
    /// that of `best`. Returns whether the move is then proved best.
    pub(super) fn raise_stakes(
        &mut self,
        searches: &mut Searches<G>,
        meter: &Meter,
        state: &G::State,
        best: &mut Fastest<G::Move>,
    ) -> bool {
        let mut raise = |meter: &Meter| {
            // The least that the move is known to be worth.
            let mut reached = best.known.upper.min(1);
            if let (..=-1, Some(mv)) = (reached, &best.mv) {
                let step = searches.game.play(state, mv);
                let loses_by_more = |mtd: &mut Mtd<'_, G, _>, _: &mut _| mtd.solve(Goal::Value);
                if searches
                    .ask_verdict(meter, &step.next, 1 - reached, loses_by_more)?
                    .lower
                    == 0
                {
                    best.known.lower = reached;
                } else {
                    reached = Bounds::ANY.lower;
                }
            }
            while let Some(threshold) = match reached < best.known.lower {
                true => Some(best.known.lower),
                false => Goal::Value.next_test(best.known)?,
            } {
                let found = self.fastest(searches, meter, state, threshold.max(1 - threshold))?;
                let Fastest { mv, known } = found.ok_or(Error::ScoringMove)?;
                best.known = best.known.intersect(known);
                if best.known.is_empty() {
                    return Err(Error::Inconsistent);
                } else if known.lower >= threshold {
                    (best.mv, reached) = (mv, threshold);
                }
            }
            Ok(true)
        };
        for_a_while(&mut Budget::new(meter), STAKE_NODES, |budget| {
            raise(budget.meter())
        }) == Ok(Some(true))
    }

    /// One of some equally good moves: one that ends the game, or else any that changes the state,
    /// and another each time.
    pub(super) fn vary<'a>(
        &mut self,
        game: &G,
        state: &G::State,
        moves: impl Iterator<Item = &'a G::Move>,
    ) -> Option<G::Move>
    where
        G::Move: 'a,
    {
        self.moves += 1;
        let key = game.key(state);
        let demerits = |&(place, mv): &(usize, &G::Move)| {
            let next = game.play(state, mv).next;
            (
                !is_over(game, &next),
                game.key(&next) == key,
                hash(&(self.moves, place)),
            )
        };
        moves
            .enumerate()
            .min_by_key(demerits)
            .map(|(_, mv)| mv.clone())
    }
}
