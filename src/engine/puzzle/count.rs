//! Counting lines of play to their ends, with a memo.

use std::collections::{HashMap, HashSet};

use foldhash::quality::FixedState;

use crate::engine::Error;
use crate::engine::ancestors::Ancestors;
use crate::engine::hashing::hash;
use crate::engine::listing::{Listing, MoveStack, Span};
use crate::game::{Game, Step};
use crate::limits::{Budget, Limits, Meter};

/// Counts the lines of play from `start` that end in a win for the player who moves first, which
/// is to end with a net score above 0. Every legal move of either side counts, wise or not.
///
/// States with one key are counted once, so they must have as many lines, as symmetric states do.
/// The size limit counts those states.
///
/// ```
/// use perfect_play::taxman::Deck;
/// use perfect_play::{Limits, count_wins};
///
/// // On four cards, a game of Tax Man is 2, or 3 and 4, or 4. Each scores above 0.
/// let deck = Deck::new(1..=4)?;
/// assert_eq!(count_wins(&deck, &deck.start(), &Limits::new())?, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`Error::EndlessCount`] if a winning line can go round a circle, and [`Error::Cycle`] if any
/// circle scores; [`Error::Overflow`]; [`Error::Stopped`] or [`Error::TooLarge`] at a limit.
pub fn count_wins<G: Game>(game: &G, start: &G::State, limits: &Limits) -> Result<u128, Error> {
    let meter = Meter::start(&limits.holding_items_of(Counter::<G>::ENTRY_BYTES))?;
    let mut budget = Budget::new(&meter);
    budget.check()?;
    Counter::new(game, start).run(game, &Wins(game), &mut budget)
}

/// Whose turn it is, and the sum of the moves so far.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Standing {
    pub(super) is_first_player: bool,
    pub(super) total: i128,
}

/// Which lines to count.
pub(super) trait Lines<G: Game> {
    /// The state and the standing after a move, unless no line that counts has that move.
    fn follow(
        &self,
        state: &G::State,
        standing: Standing,
        mv: &G::Move,
    ) -> Result<Option<(G::State, Standing)>, Error>;

    /// Whether a line that ends here counts.
    fn counts(&self, state: &G::State, standing: Standing) -> bool;

    /// What to do with a line that comes back to a state with another total: nothing, or fail.
    fn on_drift(&self) -> Result<(), Error>;

    /// How many counts may be remembered, if they are to be forgotten past that.
    fn room(&self) -> Option<usize>;
}

struct Wins<'a, G>(&'a G);

impl Standing {
    /// The first player's total, once the mover has scored this.
    fn with(self, score: i64) -> i128 {
        self.total + i128::from(score) * if self.is_first_player { 1 } else { -1 }
    }
}

impl<G: Game> Lines<G> for Wins<'_, G> {
    #[inline]
    fn follow(
        &self,
        state: &G::State,
        standing: Standing,
        mv: &G::Move,
    ) -> Result<Option<(G::State, Standing)>, Error> {
        let Step { next, link } = self.0.play(state, mv);
        let standing = Standing {
            is_first_player: standing.is_first_player == link.again,
            total: standing.with(link.gain),
        };
        Ok(Some((next, standing)))
    }

    fn counts(&self, state: &G::State, standing: Standing) -> bool {
        standing.with(self.0.final_score(state)) > 0
    }

    fn on_drift(&self) -> Result<(), Error> {
        Err(Error::Cycle)
    }

    fn room(&self) -> Option<usize> {
        None
    }
}

/// The counts of the states that have one standing. Most are often 0, which takes no room.
#[derive(Clone)]
struct Memo<K> {
    none: HashSet<K, FixedState>,
    some: HashMap<K, u128, FixedState>,
}

#[derive(Clone)]
struct Frame<S> {
    state: S,
    standing: Standing,
    moves: Span,
    next: u32,
    count: u128,
    /// Whether a line has come back to it.
    is_on_circle: bool,
}

/// After a stop or a panic, it can go on.
#[derive(Clone)]
pub(super) struct Counter<G: Game> {
    frames: Vec<Frame<G::State>>,
    ancestors: Ancestors<(G::Key, bool)>,
    moves: MoveStack<G::Move>,
    memos: HashMap<Standing, Memo<G::Key>, FixedState>,
    remembered: usize,
}

impl<G: Game> Counter<G> {
    /// The most memory for a count, while its map is doubling.
    pub(super) const ENTRY_BYTES: usize = (size_of::<(G::Key, u128)>() + 1) * 24 / 7;

    pub(super) fn new(game: &G, start: &G::State) -> Self {
        let mut counter = Self {
            frames: Vec::new(),
            ancestors: Ancestors::new(),
            moves: MoveStack::new(),
            memos: HashMap::default(),
            remembered: 0,
        };
        let standing = Standing {
            is_first_player: true,
            total: 0,
        };
        counter.descend(start.clone(), standing, (game.key(start), true));
        counter
    }

    pub(super) fn run(
        &mut self,
        game: &G,
        lines: &impl Lines<G>,
        budget: &mut Budget<'_>,
    ) -> Result<u128, Error> {
        loop {
            let depth = self.frames.len() - 1;
            let held = 2 * depth + lines.room().map_or(self.remembered, |_| 0);
            let frame = &mut self.frames[depth];
            if frame.moves == Span::UNLISTED {
                budget.hold(held + 1)?;
                let moves = (self.moves).open(Listing::Legal, game, &frame.state, held, budget)?;
                frame.count = (moves.len == 0 && lines.counts(&frame.state, frame.standing)).into();
                frame.moves = moves;
            }
            if frame.next == frame.moves.len {
                // A count of 0 on a circle may be wrong, but only if one nearer the root is not 0.
                if frame.is_on_circle && frame.count > 0 {
                    return Err(Error::EndlessCount);
                } else if depth == 0 {
                    return Ok(frame.count);
                }
                self.ascend(lines.room())?;
                continue;
            }
            (self.moves).reopen(
                Listing::Legal,
                game,
                &frame.state,
                &mut frame.moves,
                held,
                budget,
            )?;
            budget.spend()?;
            let mv = self.moves.get(frame.moves, frame.next);
            let Some((next, standing)) = lines.follow(&frame.state, frame.standing, mv)? else {
                frame.next += 1;
                continue;
            };
            let key = (game.key(&next), standing.is_first_player);
            if let Some(count) = (self.memos.get(&standing)).and_then(|memo| memo.get(&key.0)) {
                frame.add(count)?;
            } else if let Some(earlier) = self.ancestors.depth_of(hash(&key), &key) {
                match &mut self.frames[earlier] {
                    earlier if earlier.standing == standing => earlier.is_on_circle = true,
                    _ => lines.on_drift()?,
                }
                self.frames[depth].next += 1;
            } else {
                self.descend(next, standing, key);
            }
        }
    }

    fn descend(&mut self, state: G::State, standing: Standing, key: (G::Key, bool)) {
        self.ancestors.make_room();
        self.ancestors.push(hash(&key), key);
        self.frames.push(Frame {
            state,
            standing,
            moves: Span::UNLISTED,
            next: 0,
            count: 0,
            is_on_circle: false,
        });
    }

    fn ascend(&mut self, room: Option<usize>) -> Result<(), Error> {
        let [.., parent, frame] = &mut self.frames[..] else {
            unreachable!("the root is never left");
        };
        let (count, standing) = (frame.count, frame.standing);
        parent.add(count)?;
        self.moves.close(frame.moves);
        self.frames.pop();
        let (key, _) = self.ancestors.pop().expect("each frame has a key").key;
        if room.is_some_and(|room| self.remembered >= room) {
            (self.memos, self.remembered) = Default::default();
        }
        let memo = self.memos.entry(standing).or_insert_with(|| Memo {
            none: HashSet::default(),
            some: HashMap::default(),
        });
        match count {
            0 => drop(memo.none.insert(key)),
            _ => drop(memo.some.insert(key, count)),
        }
        self.remembered += 1;
        Ok(())
    }
}

impl<K: Eq + std::hash::Hash> Memo<K> {
    #[inline]
    fn get(&self, key: &K) -> Option<u128> {
        (self.none.contains(key).then_some(0)).or_else(|| self.some.get(key).copied())
    }
}

impl<S> Frame<S> {
    /// Takes in the count of the next move.
    fn add(&mut self, count: u128) -> Result<(), Error> {
        self.count = self.count.checked_add(count).ok_or(Error::Overflow)?;
        self.next += 1;
        Ok(())
    }
}
