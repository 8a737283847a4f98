//! Principal variation search to a fixed depth, on the game's estimates.
//!
//! It rates a line by the net score from the root. A line that is proved to end ahead outranks
//! every guess, and one that is proved to end behind ranks below them all.

use super::super::mtd::{Mtd, Search};
use super::super::null_window::NullWindow;
use crate::engine::Error;
use crate::engine::hashing::{hash, scale};
use crate::engine::move_lists::Selection;
use crate::engine::tuning::{FEWEST_GUESSES, MOST_GUESSES, NODES_PER_GUESS, PROOF_DEPTH};
use crate::game::{Bounds, Game, Ranked, Score, Step, is_finite};
use crate::limits::Room;

/// The longest line, which bounds the recursion.
pub(super) const MAX_DEPTH: u8 = 64;

/// A guessed score, plus or minus [`PROVED`] if its sign is certain.
pub(super) type Rating = i64;

const PROVED: Rating = 1 << 61;
const MAX_GUESS: Rating = PROVED / 4;
const BEYOND: Rating = 2 * PROVED;

pub(super) fn is_win(rating: Rating) -> bool {
    rating > MAX_GUESS
}

fn guess(total: i128) -> Rating {
    total.clamp((-MAX_GUESS).into(), MAX_GUESS.into()) as Rating
}

fn certain(total: i128) -> Rating {
    guess(total) + PROVED * total.signum() as Rating
}

/// A range of ratings: those that are of interest, or those that are possible.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Rating,
    pub(super) beta: Rating,
}

impl Window {
    pub(super) const ALL: Self = Self::new(-BEYOND, BEYOND);

    const fn new(alpha: Rating, beta: Rating) -> Self {
        Self { alpha, beta }
    }

    /// The ratings that proved bounds allow.
    pub(super) fn of(known: Bounds, lead: i128) -> Self {
        let total = |end: Score| is_finite(end).then(|| lead + i128::from(end));
        let floor = total(known.lower).filter(|&total| total >= 0);
        let ceiling = total(known.upper).filter(|&total| total <= 0);
        let alpha = floor.map_or(-BEYOND, certain);
        Self::new(alpha, ceiling.map_or(BEYOND, certain))
    }

    pub(super) fn clamp(self, rating: Rating) -> Rating {
        rating.clamp(self.alpha, self.beta)
    }
}

/// Where a state lies on the line being searched.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The net gains so far of the player to move.
    pub(super) lead: i128,
    /// The choices left before the horizon, and the moves made since the root.
    pub(super) depth: u8,
    pub(super) ply: u8,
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
pub(super) struct Pvs<G: Game> {
    guesses: Vec<Option<Guess<G::Key>>>,
    /// Counts the roots. An earlier one's guesses give only hints, so that the nearest win is the
    /// first to be seen.
    root: u32,
    moves: Vec<Ranked<G::Move>>,
}

impl<G: Game> Pvs<G> {
    pub(super) fn new() -> Self {
        Self {
            guesses: Vec::new(),
            root: 0,
            moves: Vec::new(),
        }
    }

    pub(super) fn change_root(&mut self) {
        self.root = self.root.wrapping_add(1);
    }

    /// Gets ready for a search of about `nodes`, with no more than `cap` guesses, in half the room.
    pub(super) fn prepare(&mut self, nodes: u64, cap: usize, room: &Room) {
        self.moves.clear();
        let wanted =
            ((nodes / NODES_PER_GUESS).min(MOST_GUESSES as u64) as usize).next_power_of_two();
        let most = cap.min(room.bytes() / 2 / (size_of::<Guess<G::Key>>() + room.owned()));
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
    pub(super) fn rate_move(
        &mut self,
        mtd: &mut Mtd<'_, G, NullWindow<G>>,
        step: &Step<G::State>,
        from: Place,
        window: Window,
        is_first: bool,
    ) -> Result<Rating, Error> {
        let lead = from.lead + i128::from(step.link.gain);
        let mut rate = |Window { alpha, beta }| {
            let (sign, window) = match step.link.again {
                true => (1, Window::new(alpha, beta)),
                false => (-1, Window::new(-beta, -alpha)),
            };
            let place = Place {
                lead: i128::from(sign) * lead,
                depth: from.depth - 1,
                ply: from.ply + 1,
            };
            Ok(sign * self.rate(mtd, &step.next, place, window)?)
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
        mtd: &mut Mtd<'_, G, NullWindow<G>>,
        state: &G::State,
        place: Place,
        window: Window,
    ) -> Result<Rating, Error> {
        mtd.budget.spend()?;
        let game = mtd.game;
        let mut known = game.bounds(state);
        if place.depth == 0 || place.ply == MAX_DEPTH || known.lower >= known.upper {
            return Ok(rate_leaf(game, state, known, place.lead));
        }
        let key = game.key(state);
        mtd.search.witness().see(state, hash(&key));
        mtd.budget.room.weigh(&key);
        if place.depth >= PROOF_DEPTH {
            known = known.intersect(mtd.search.remembered(game, &key));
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

        let (best, hint) = self.rate_moves(mtd, state, place, window, hint)?;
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
        mtd: &mut Mtd<'_, G, NullWindow<G>>,
        state: &G::State,
        mut place: Place,
        mut window: Window,
        mut hint: u32,
    ) -> Result<(Rating, u32), Error> {
        let (game, first) = (mtd.game, self.moves.len());
        Selection::Searched.append(game, state, &mut self.moves, 0, &mut mtd.budget)?;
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
            let rating = self.rate_move(mtd, &step, place, window, index == hinted)?;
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
