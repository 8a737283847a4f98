//! Principal variation search to a fixed depth, on the game's estimates.

use super::super::null_window::NullWindow;
use super::rating::{BEYOND, Guessing, MAX_DEPTH, Rating, Window, certain, guess, is_win};
use crate::engine::Error;
use crate::engine::hashing::{hash, scale};
use crate::engine::move_lists::Selection;
use crate::engine::tuning::{FEWEST_GUESSES, MOST_GUESSES, NODES_PER_GUESS, PROOF_DEPTH};
use crate::game::{Bounds, Game, Link, Ranked, Score};
use crate::limits::{Budget, Room, Share};

/// Where a state lies on the line being searched.
#[derive(Clone, Copy)]
struct Place {
    /// The net gains so far of the player to move.
    lead: i128,
    /// The choices left before the horizon, and the moves made since the root.
    depth: u8,
    ply: u8,
}

/// What a search works with.
struct Context<'a, 'b, G: Game> {
    game: &'a G,
    /// What has been proved.
    values: &'a NullWindow<G>,
    budget: &'a mut Budget<'b>,
}

#[derive(Clone)]
struct Guess<K> {
    key: K,
    lead: Score,
    lower: Rating,
    upper: Rating,
    /// The index of the move to try first.
    hint: u32,
    root: u32,
    depth: u8,
}

#[derive(Clone)]
pub(crate) struct Pvs<G: Game> {
    guesses: Vec<Option<Guess<G::Key>>>,
    /// The number of the root. An earlier one's guesses give only hints, so that the nearest win is the
    /// first to be seen.
    root: u32,
    moves: Vec<Ranked<G::Move>>,
}

impl<G: Game> Pvs<G> {
    pub(crate) fn new() -> Self {
        Self {
            guesses: Vec::new(),
            root: 0,
            moves: Vec::new(),
        }
    }

    /// Rates the move from the root that has led to `next`.
    pub(crate) fn rate_root_move(
        &mut self,
        game: &G,
        values: &NullWindow<G>,
        next: &G::State,
        guessing: Guessing,
        budget: &mut Budget<'_>,
    ) -> Result<Rating, Error> {
        let Guessing {
            link,
            window,
            is_first,
            ..
        } = guessing;
        self.root = guessing.root;
        self.prepare(
            guessing.nodes,
            values.table.cap().most_entries::<G::Key>(),
            &budget.room,
        );
        let from = Place {
            lead: 0,
            depth: guessing.depth,
            ply: 0,
        };
        self.rate_move(
            &mut Context {
                game,
                values,
                budget,
            },
            link,
            next,
            from,
            window,
            is_first,
        )
    }

    /// Gets ready for a search of about `nodes`, with no more than `cap` guesses.
    fn prepare(&mut self, nodes: u64, cap: usize, room: &Room) {
        self.moves.clear();
        let wanted =
            ((nodes / NODES_PER_GUESS).min(MOST_GUESSES as u64) as usize).next_power_of_two();
        let most =
            cap.min(Share::GUESSES.of(room.bytes()) / (size_of::<Guess<G::Key>>() + room.owned()));
        let slots = wanted.max(FEWEST_GUESSES).min(most);
        if slots > self.guesses.len() {
            let old = std::mem::replace(&mut self.guesses, vec![None; slots]);
            for guess in old.into_iter().flatten() {
                let slot = self.slot(hash(&guess.key), guess.lead);
                self.guesses[slot] = Some(guess);
            }
        }
    }

    fn slot(&self, hash: u64, lead: Score) -> usize {
        let shift = (lead as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        scale(hash.wrapping_add(shift), self.guesses.len())
    }

    /// Rates a move made at `from`. Unless it is the first, a narrow search goes first, to show
    /// cheaply that it is no better.
    fn rate_move(
        &mut self,
        context: &mut Context<'_, '_, G>,
        link: Link,
        next: &G::State,
        from: Place,
        window: Window,
        is_first: bool,
    ) -> Result<Rating, Error> {
        let lead = from.lead + i128::from(link.gain);
        let mut rate = |Window { alpha, beta }| {
            let (sign, window) = match link.again {
                true => (1, Window::new(alpha, beta)),
                false => (-1, Window::new(-beta, -alpha)),
            };
            let place = Place {
                lead: i128::from(sign) * lead,
                depth: from.depth - 1,
                ply: from.ply + 1,
            };
            Ok(sign * self.rate(context, next, place, window)?)
        };
        let beta = window.alpha + 1;
        if !is_first && beta < window.beta {
            let rating = rate(Window { beta, ..window })?;
            if rating <= window.alpha || rating >= window.beta {
                return Ok(rating);
            }
        }
        rate(window)
    }

    /// The rating of a state, or a bound on it that lies outside the window.
    fn rate(
        &mut self,
        context: &mut Context<'_, '_, G>,
        state: &G::State,
        place: Place,
        window: Window,
    ) -> Result<Rating, Error> {
        context.budget.spend()?;
        let game = context.game;
        let mut known = game.bounds(state);
        if place.depth == 0 || place.ply == MAX_DEPTH || known.lower >= known.upper {
            return Ok(rate_leaf(game, state, known, place.lead));
        }
        let key = game.key(state);
        context.values.witness.see(state, hash(&key));
        context.budget.room.weigh(&key);
        if place.depth >= PROOF_DEPTH {
            known = known.intersect(context.values.remembered(&key));
            if known.lower >= known.upper {
                return Ok(rate_leaf(game, state, known, place.lead));
            }
        }
        let possible = Window::of(known, place.lead);
        let (mut lower, mut upper) = (possible.alpha, possible.beta);
        let lead = Score::try_from(place.lead).map_err(|_| Error::Overflow)?;
        let slot = self.slot(hash(&key), lead);
        let earlier = self.guesses.get(slot).and_then(Option::as_ref);
        let earlier = earlier.filter(|guess| guess.key == key && guess.lead == lead);
        let hint = earlier.map_or(0, |guess| guess.hint);
        if let Some(guess) = earlier.filter(|it| it.root == self.root && it.depth >= place.depth) {
            (lower, upper) = (possible.clamp(guess.lower), possible.clamp(guess.upper));
        }
        if lower >= window.beta || lower == upper {
            return Ok(lower);
        }
        if upper <= window.alpha {
            return Ok(upper);
        }

        let (best, hint) = self.rate_moves(context, state, place, window, hint)?;
        let best = possible.clamp(best);
        if let Some(entry) = self.guesses.get_mut(slot) {
            *entry = Some(Guess {
                key,
                lead,
                lower: if best > window.alpha { best } else { -BEYOND },
                upper: if best < window.beta { best } else { BEYOND },
                hint,
                root: self.root,
                depth: place.depth,
            });
        }
        Ok(best)
    }

    /// The best rating of a state's moves, and the move to try first next time.
    #[inline]
    fn rate_moves(
        &mut self,
        context: &mut Context<'_, '_, G>,
        state: &G::State,
        mut place: Place,
        mut window: Window,
        mut hint: u32,
    ) -> Result<(Rating, u32), Error> {
        let (game, first) = (context.game, self.moves.len());
        Selection::Searched.append(game, state, &mut self.moves, 0, context.budget)?;
        let count = self.moves.len() - first;
        match count {
            0 => return Ok((certain(place.lead + i128::from(game.final_score(state))), 0)),
            // A forced move is no choice, and brings the horizon no nearer.
            1 => place.depth += 1,
            _ => {}
        }
        // A mirror image shares the key, and may have fewer moves.
        let hinted = (hint as usize).min(count - 1);
        let mut best = -BEYOND;
        let others = (0..hinted).chain(hinted + 1..count);
        for index in [hinted].into_iter().chain(others) {
            let step = game.play(state, &self.moves[first + index].mv);
            let rating = self.rate_move(
                context,
                step.link,
                &step.next,
                place,
                window,
                index == hinted,
            )?;
            best = best.max(rating);
            if rating > window.alpha {
                (window.alpha, hint) = (rating, index as u32);
                if rating >= window.beta {
                    break;
                }
            }
        }
        self.moves.truncate(first);
        Ok((best, hint))
    }
}

#[inline]
fn rate_leaf<G: Game>(game: &G, state: &G::State, known: Bounds, lead: i128) -> Rating {
    let total = |score: Score| lead + i128::from(score);
    if known.lower >= known.upper {
        return certain(total(known.lower));
    }
    let (estimate, possible) = (game.estimate(state), Window::of(known, lead));
    if is_win(possible.alpha) || is_win(-possible.beta) {
        certain(total(estimate.clamp(known.lower, known.upper)))
    } else {
        possible.clamp(guess(total(estimate)))
    }
}
