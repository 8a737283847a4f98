//! Bringing a won game to its end.
//!
//! Where play can repeat, a move that keeps the win may lead nowhere, and only the fastest is sure
//! to. So once a game is seen to loop, its wins are played by their verdicts. If it has none, because
//! it scores or its key hides lengths, the choice among the best moves is varied instead.

use super::mtd::Goal;
use super::searches::Query;
use crate::engine::Error;
use crate::engine::hashing::hash;
use crate::engine::measure::Measure;
use crate::engine::tuning::GUARD_FEW_PLAYS;
use crate::game::{Bounds, Game, Moves, Score, is_over};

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
#[derive(Clone)]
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

    /// The first move that reaches the value of the state, or else `goal`'s threshold, which is 1.
    pub(super) fn choose(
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
        if wanted > 0 && self.sees_a_loop(query)? {
            return match self.fastest(query, wanted) {
                Ok(Some(Fastest { mv, known })) if known.lower >= wanted => Ok(mv),
                Ok(_) | Err(Error::TooLarge { .. }) => {
                    let moves = query.value(|mtd, walker| walker.move_values(mtd))?;
                    let best = moves.into_iter().filter(|(_, worth)| *worth >= wanted);
                    Ok(self.vary(query, best.map(|(mv, _)| mv)))
                }
                Err(error) => Err(error.with_bounds(known)),
            };
        }
        let mv = query.value(|mtd, walker| walker.first_move(mtd, wanted))?;
        if let Some(mv) = mv.as_ref().filter(|_| wanted > 0) {
            self.note_win(query, mv);
        }
        Ok(mv)
    }

    /// Whether the game is known to loop, by its searches or its table.
    pub(super) fn knows_a_loop(&mut self, query: &mut Query<'_, G>) -> bool {
        self.loops |= query.searches.both().iter().any(|it| it.has_repeated())
            || query.searches.game.known_verdict(query.state).is_some();
        self.loops
    }

    /// Whether the game loops, as far as the guard's sample from a won state shows. Exact bounds can
    /// hide that from the search.
    pub(super) fn sees_a_loop(&mut self, query: &mut Query<'_, G>) -> Result<bool, Error> {
        if !self.knows_a_loop(query) {
            self.loops = query.value(|mtd, _| {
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
    pub(super) fn note_win(&mut self, query: &Query<'_, G>, mv: &G::Move) {
        let (game, state) = (&query.searches.game, query.state);
        let (key, mut replies) = (game.key(state), Vec::new());
        let follows = self.played.take().is_some_and(|played| {
            _ = Moves::append(&mut replies, GUARD_FEW_PLAYS, |it| game.moves(&played, it));
            let mut after = replies.iter().map(|it| game.play(&played, &it.mv).next);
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
        query: &mut Query<'_, G>,
        stake: Score,
    ) -> Result<Option<Fastest<G::Move>>, Error> {
        if self.has_no_verdicts {
            return Ok(None);
        }
        let found = query.verdict(stake, |mtd, walker| {
            let known = mtd.solve(Goal::Value)?;
            let mv = walker.first_move(mtd, known.lower)?;
            let known = Measure::Distance { stake }.in_points(known);
            Ok(Fastest { mv, known })
        });
        self.has_no_verdicts = matches!(found, Err(Error::ScoringMove | Error::KeyHidesLength));
        (!self.has_no_verdicts).then_some(found).transpose()
    }

    /// A verdict goes by the sign of the score. This looks for a larger win or a smaller loss than
    /// that of `best`, until its move is proved best.
    pub(super) fn raise_stakes(
        &mut self,
        query: &mut Query<'_, G>,
        best: &mut Fastest<G::Move>,
    ) -> Result<(), Error> {
        // The least that the move is known to be worth.
        let mut reached = best.known.upper.min(1);
        if let (..=-1, Some(mv)) = (reached, &best.mv) {
            let next = query.searches.game.play(query.state, mv).next;
            let mut after = Query::new(query.searches, query.meter, &next);
            let known = after.verdict(1 - reached, |mtd, _| mtd.solve(Goal::Value))?;
            match known.lower {
                0 => best.known.lower = reached,
                _ => reached = Bounds::ANY.lower,
            }
        }
        while let Some(threshold) = match reached < best.known.lower {
            true => Some(best.known.lower),
            false => Goal::Value.next_test(best.known)?,
        } {
            let found = self.fastest(query, threshold.max(1 - threshold))?;
            let Fastest { mv, known } = found.ok_or(Error::ScoringMove)?;
            best.known = best.known.intersect(known);
            if best.known.is_empty() {
                return Err(Error::Inconsistent);
            } else if known.lower >= threshold {
                (best.mv, reached) = (mv, threshold);
            }
        }
        Ok(())
    }

    /// One of some equally good moves: one that ends the game, or else any that changes the state,
    /// and another each time.
    pub(super) fn vary(
        &mut self,
        query: &Query<'_, G>,
        moves: impl Iterator<Item = G::Move>,
    ) -> Option<G::Move> {
        self.moves += 1;
        let (game, key) = (&query.searches.game, query.searches.game.key(query.state));
        let demerits = |(place, mv): &(usize, G::Move)| {
            let next = game.play(query.state, mv).next;
            let lot = hash(&(self.moves, place));
            (!is_over(game, &next), game.key(&next) == key, lot)
        };
        moves.enumerate().min_by_key(demerits).map(|(_, mv)| mv)
    }
}
