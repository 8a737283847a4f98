//! Counting lines of play to their ends, with a memo.

use crate::engine::Error;
use crate::engine::ancestors::Ancestors;
use crate::engine::graph::{Held, States, bytes, reserve};
use crate::engine::guard::{Guard, Strays};
use crate::engine::hashing::hash;
use crate::engine::measure::Measure;
use crate::engine::move_lists::{MoveStack, Selection, Span};
use crate::engine::tuning::GUARD_MANY_PLAYS;
use crate::game::{Bounds, Game, Link, Score, Step};
use crate::limits::{Budget, Limits, Meter, Task};

/// Counts the lines of play from `start` that end in a win for the player who moves first, which
/// is to end with a net score above 0. Every legal move of either side counts, wise or not.
///
/// States with one key are counted once, so they must have as many lines, as symmetric states do.
/// Otherwise the [guard](crate::manual::keys) gives [`Error::KeyHidesLength`].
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
/// [`Error::EndlessCount`] if a winning line can go round a cycle, and [`Error::Cycle`] if any
/// cycle scores; [`Error::Overflow`]; [`Error::Stopped`] or [`Error::TooLarge`] at a limit.
pub fn count_wins<G: Game>(game: &G, start: &G::State, limits: &Limits) -> Result<u128, Error> {
    let meter = Meter::start(limits)?;
    // The line may take a quarter of the room, and the memo the rest.
    let item_bytes = 4 * size_of::<(Frame<G::State>, G::Key, [u64; 3], G::Move)>();
    let mut budget = Budget::new(&meter).of(Task::Other, item_bytes);
    budget.check()?;
    let count = Counter::new().run(game, start, &mut budget);
    if let Ok(_) | Err(Error::EndlessCount | Error::Cycle) = count {
        let mut guard = Guard::new(Measure::Points, Strays::Always);
        guard.explore(
            game,
            start,
            &|_, _| Some(Bounds::ANY),
            GUARD_MANY_PLAYS,
            &mut budget,
        )?;
        guard.sample.confirm(&count, |sample, node| {
            Counter::new().run(sample, &node, &mut Budget::new(&Meter::unlimited()))
        })?;
    }
    count
}

/// Whose turn it is, and the first player's net score so far.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Standing {
    is_first_player: bool,
    total: i128,
}

impl Standing {
    /// The total, once the mover has scored this.
    fn with(self, score: Score) -> i128 {
        self.total + i128::from(score) * if self.is_first_player { 1 } else { -1 }
    }

    fn after(self, link: Link) -> Self {
        Self {
            is_first_player: self.is_first_player == link.again,
            total: self.with(link.gain),
        }
    }
}

struct Frame<S> {
    state: S,
    /// The number of its standing.
    standing: u32,
    moves: Span,
    next: u32,
    count: u128,
    /// Whether a line has come back to it.
    is_on_cycle: bool,
}

/// A state that has been counted, with the numbers of its standing and of its count.
#[derive(Clone)]
struct Counted<K> {
    key: K,
    standing: u32,
    count: u32,
}

struct Counter<G: Game> {
    frames: Vec<Frame<G::State>>,
    ancestors: Ancestors<(G::Key, bool)>,
    moves: MoveStack<G::Move>,
    standings: States<Standing>,
    memo: States<Counted<G::Key>>,
    /// Most are often 0, which is the first and takes no more room.
    counts: Vec<u128>,
}

impl<G: Game> Counter<G> {
    fn new() -> Self {
        Self {
            frames: Vec::new(),
            ancestors: Ancestors::new(),
            moves: MoveStack::new(),
            standings: States::new(),
            memo: States::new(),
            counts: vec![0],
        }
    }

    fn run(&mut self, game: &G, start: &G::State, budget: &mut Budget<'_>) -> Result<u128, Error> {
        let first = self.number(
            Standing {
                is_first_player: true,
                total: 0,
            },
            budget,
        )?;
        self.descend(game, start.clone(), first, game.key(start), budget)?;
        loop {
            let depth = self.frames.len() - 1;
            let frame = &mut self.frames[depth];
            if frame.next == frame.moves.len {
                // A count of 0 on a cycle may be wrong, but only if one nearer the root is not 0.
                if frame.is_on_cycle && frame.count > 0 {
                    return Err(Error::EndlessCount);
                } else if depth == 0 {
                    return Ok(frame.count);
                }
                self.ascend(budget)?;
                continue;
            }
            (self.moves).reopen(
                Selection::Legal,
                game,
                &frame.state,
                &mut frame.moves,
                depth,
                budget,
            )?;
            budget.spend()?;
            let Step { next, link } =
                game.play(&frame.state, self.moves.get(frame.moves, frame.next));
            frame.next += 1;
            let after = self.standings.all()[frame.standing as usize].after(link);
            let standing = if link.again && link.gain == 0 {
                frame.standing
            } else {
                self.number(after, budget)?
            };
            let key = (game.key(&next), standing);
            if let Some(number) = self.memo.find(&key, Counted::key) {
                self.frames[depth]
                    .add(self.counts[self.memo.all()[number as usize].count as usize])?;
                continue;
            }
            let key = (key.0, after.is_first_player);
            match self
                .ancestors
                .depth_of(hash(&key), &key)
                .map(|at| &mut self.frames[at])
            {
                Some(earlier) if earlier.standing == standing => earlier.is_on_cycle = true,
                Some(_) => return Err(Error::Cycle),
                None => self.descend(game, next, standing, key.0, budget)?,
            }
        }
    }

    fn number(&mut self, standing: Standing, budget: &mut Budget<'_>) -> Result<u32, Error> {
        if let Some(number) = self.standings.find(&standing, Standing::clone) {
            return Ok(number);
        }
        let beside = Self::held(self.memo.bytes() + bytes(&self.counts), budget);
        self.standings
            .make_room(1, Standing::clone, beside, budget)?;
        Ok(self.standings.number(&standing, &standing, Standing::clone))
    }

    fn held(bytes: usize, budget: &Budget<'_>) -> Held {
        let bytes = bytes + budget.room.bytes() / 8;
        Held { moves: 0, bytes }
    }

    fn descend(
        &mut self,
        game: &G,
        state: G::State,
        standing: u32,
        key: G::Key,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let held = 2 * self.frames.len() + 1;
        let turn = self.standings.all()[standing as usize];
        budget.room.weigh::<(G::State, G::Key)>(&key);
        budget.room.hold(held)?;
        let moves = self
            .moves
            .open(Selection::Legal, game, &state, held, budget)?;
        let count = u128::from(moves.len == 0 && turn.with(game.final_score(&state)) > 0);
        let key = (key, turn.is_first_player);
        self.ancestors.make_room();
        self.ancestors.push(hash(&key), key);
        self.frames.push(Frame {
            state,
            standing,
            moves,
            next: 0,
            count,
            is_on_cycle: false,
        });
        Ok(())
    }

    fn ascend(&mut self, budget: &mut Budget<'_>) -> Result<(), Error> {
        let (Some(frame), Some(ancestor)) = (self.frames.pop(), self.ancestors.pop()) else {
            unreachable!("the root is never left");
        };
        self.moves.close(frame.moves);
        let beside = Self::held(self.standings.bytes() + bytes(&self.counts), budget);
        self.memo.make_room(1, Counted::key, beside, budget)?;
        reserve(&mut self.counts, 1, &budget.room)?;
        let count = if frame.count == 0 {
            0
        } else {
            self.counts.len() as u32
        };
        self.counts.extend((frame.count > 0).then_some(frame.count));
        let counted = Counted {
            key: ancestor.key.0,
            standing: frame.standing,
            count,
        };
        self.memo.number(&counted, &counted.key(), Counted::key);
        self.frames
            .last_mut()
            .map_or(Ok(()), |parent| parent.add(frame.count))
    }
}

impl<K: Clone> Counted<K> {
    fn key(&self) -> (K, u32) {
        (self.key.clone(), self.standing)
    }
}

impl<S> Frame<S> {
    fn add(&mut self, count: u128) -> Result<(), Error> {
        self.count = self.count.checked_add(count).ok_or(Error::Overflow)?;
        Ok(())
    }
}
