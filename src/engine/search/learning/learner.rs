//! The order of the moves along one line of search.

use std::hash::Hash;

use super::super::frame::Frame;
use super::super::measure::Measure;
use super::history::{Context, History};
use super::tune;
use crate::engine::Error;
use crate::engine::hashing::hash;
use crate::game::{Game, Moves, Ranked, Score};
use crate::limits::Budget;

/// A line has at most this many moves in a learned order. The rest keep the game's.
const MOST_ORDERED: usize = 1 << 16;

/// Replies are counted up to this many.
const MOST_REPLIES: usize = 256;

/// What the game has listed for the state at hand, and what may decide its moves.
pub(in super::super) struct Lesson<'a, 'b, G: Game> {
    pub(in super::super) game: &'a G,
    pub(in super::super) frame: &'a mut Frame<G::State>,
    pub(in super::super) moves: &'a mut [Ranked<G::Move>],
    /// How many of the moves are the game's candidates.
    pub(in super::super) candidates: usize,
    pub(in super::super) probe: &'a mut dyn FnMut(&G::Key, Score) -> Option<Score>,
    pub(in super::super) nodes: &'a mut u64,
    pub(in super::super) budget: &'a mut Budget<'b>,
}

/// One move of a state on the line.
#[derive(Clone, Copy)]
struct Choice {
    score: i32,
    /// Some bits of the move's hash.
    tag: u16,
    /// Its place in the game's order.
    index: u16,
}

/// One state on the line.
#[derive(Clone, Copy)]
struct Level {
    /// Where its choices begin.
    first: usize,
    context: Context,
    /// How many of its moves have had a look, and how many of those were decided by it.
    looked: usize,
    decided: usize,
    previous: u16,
}

#[derive(Clone)]
pub(in super::super) struct Learner<G: Game> {
    /// [`Self::order`], as a pointer: only its maker need know that moves can be hashed.
    order: fn(&mut Self, Lesson<'_, '_, G>) -> Result<(), Error>,
    history: History,
    levels: Vec<Level>,
    choices: Vec<Choice>,
    /// How many states of the line have their moves in order.
    ordered: usize,
    /// The move being searched in the last of them.
    replies: Vec<Ranked<G::Move>>,
    t: [i32; 13],
    pub stat: [u64; 3],
    pub restart_at: u64,
}

impl<G: Game> Learner<G> {
    pub(in super::super) fn new<M: Measure>() -> Self
    where
        G::Move: Hash,
    {
        Self {
            order: Self::order::<M>,
            history: History::new(),
            levels: Vec::new(),
            choices: Vec::new(),
            ordered: 0,
            replies: Vec::new(),
            t: std::array::from_fn(tune),
            stat: [0; 3],
            restart_at: if tune(8) > 0 { 1000 } else { u64::MAX },
        }
    }

    /// Whether the last of so many states has its moves in order.
    #[inline]
    pub(in super::super) fn has_ordered(&self, states: usize) -> bool {
        self.ordered == states
    }

    /// Orders the moves of the state at hand, and counts those that need no search. After a stop or a
    /// panic it can go on.
    #[inline]
    pub(in super::super) fn study(
        &mut self,
        lesson: Lesson<'_, '_, G>,
        parent_move: Option<u32>,
    ) -> Result<(), Error> {
        if self.levels.len() == self.ordered {
            let parent = self.levels.last().zip(parent_move);
            let previous = parent
                .and_then(|(level, index)| self.choices.get(level.first + index as usize))
                .map_or(0, |it| it.tag);
            let own = self.levels.last().map_or(0, |it| it.previous);
            self.levels.push(Level {
                first: self.choices.len(),
                context: Context::new(lesson.frame.threshold > 0, self.ordered, previous, own),
                looked: 0,
                decided: 0,
                previous,
            });
        }
        (self.order)(self, lesson)?;
        self.ordered += 1;
        Ok(())
    }

    fn order<M: Measure>(&mut self, mut lesson: Lesson<'_, '_, G>) -> Result<(), Error>
    where
        G::Move: Hash,
    {
        let level = &mut self.levels[self.ordered];
        let moves = &*lesson.moves;
        if moves.len() < 2 || level.first + moves.len() > MOST_ORDERED || self.t[9] == 1 {
            return Ok(());
        }
        let is_ranked = lesson.candidates > 0 || moves[0].rank != moves[moves.len() - 1].rank;
        if level.looked == 0 {
            self.choices.truncate(level.first);
            let (history, context) = (&self.history, level.context);
            self.choices
                .extend(moves.iter().zip(0..=u16::MAX).map(|(ranked, index)| {
                    let tag = hash(&ranked.mv) as u16;
                    let score = history.score(context, tag);
                    Choice { score, tag, index }
                }));
        }
        let choices = &mut self.choices[level.first..];
        if is_ranked {
            let mut start = 0;
            for end in 1..=moves.len() {
                if end == moves.len()
                    || end == lesson.candidates
                    || moves[end].rank != moves[start].rank
                {
                    choices[start..end]
                        .sort_by_key(|it| i32::from(it.index) * self.t[7] - it.score);
                    start = end;
                }
            }
            arrange(lesson.moves, choices);
            return Ok(());
        }
        if level.looked == 0 {
            let best = (0..choices.len())
                .rev()
                .max_by_key(|&index| choices[index].score);
            choices.swap(0, best.unwrap_or(0));
        }
        while let Some(choice) = choices.get_mut(level.looked) {
            lesson.budget.spend()?;
            *lesson.nodes += 1;
            match look::<G, M>(&mut lesson, choice.index, self.t[0] > 0, &mut self.replies)? {
                Look::Open { replies } => choice.score -= self.t[0] * replies as i32,
                Look::Decided { worth } if worth >= lesson.frame.threshold => {
                    let (tag, n) = (choice.tag, choices.len() as i32);
                    (self.history).reward(
                        level.context,
                        tag,
                        (n * n * self.t[6] / 8).min(4096) + 1,
                    );
                    self.choices.truncate(level.first);
                    lesson.frame.best = worth;
                    return Ok(());
                }
                Look::Decided { worth } => {
                    lesson.frame.best = lesson.frame.best.max(worth);
                    choices.swap(level.decided, level.looked);
                    level.decided += 1;
                }
            }
            level.looked += 1;
        }
        lesson.frame.next = level.decided as u32;
        choices[level.decided..]
            .sort_unstable_by_key(|it| (i64::from(-it.score) << 16) + i64::from(it.index));
        arrange(lesson.moves, choices);
        Ok(())
    }

    /// Puts the moves of the state at hand, listed anew, in the order that they had.
    pub(in super::super) fn restore(&self, states: usize, moves: &mut [Ranked<G::Move>]) {
        if self.has_ordered(states) {
            arrange(moves, &self.choices[self.levels[states - 1].first..]);
        }
    }

    /// Rewards the move that has passed the last state's test, at the cost of those tried before it.
    pub(in super::super) fn learn_from(&mut self, frame: &Frame<G::State>, depth: usize) {
        if self.t[9] == 1 && frame.has_passed() && frame.stop > 0 {
            self.stat[0] += 1;
            self.stat[1] += u64::from(frame.next) - 1;
            self.stat[2] += u64::from(frame.next > 1);
            if self.stat[0] == 1000 || self.stat[0] == 100000 {
                print!(
                    "[{:.2} {:.2}]",
                    self.stat[1] as f64 / self.stat[0] as f64,
                    self.stat[2] as f64 / self.stat[0] as f64
                )
            }
        }
        if let Some(level) = self.levels.get(depth)
            && frame.has_passed()
            && frame.stop > 0
            && let choices = &self.choices[level.first..]
            && let Some([failed @ .., passed]) = choices.get(level.decided..frame.next as usize)
        {
            let n = choices.len().min(90) as i32;
            let reward = if self.t[5] == 2 {
                n * n / 2 + 1
            } else {
                n * self.t[5]
            };
            self.history.reward(level.context, passed.tag, reward);
            for choice in failed {
                (self.history).reward(level.context, choice.tag, -reward / failed.len() as i32);
            }
        }
        self.cut_to(depth);
    }

    /// Keeps only the first `depth` states.
    pub(in super::super) fn cut_to(&mut self, depth: usize) {
        if let Some(level) = self.levels.get(depth) {
            self.choices.truncate(level.first);
        }
        self.levels.truncate(depth);
        self.ordered = self.ordered.min(depth);
    }
}

enum Look {
    Decided { worth: Score },
    Open { replies: usize },
}

/// Plays a move, and sees whether the game is then over or its test known.
#[inline(always)]
fn look<G: Game, M: Measure>(
    lesson: &mut Lesson<'_, '_, G>,
    index: u16,
    mob: bool,
    replies: &mut Vec<Ranked<G::Move>>,
) -> Result<Look, Error> {
    let (game, frame) = (lesson.game, &lesson.frame);
    let step = game.play(&frame.state, &lesson.moves[usize::from(index)].mv);
    let threshold = M::threshold(step.link, frame.threshold)?;
    let bound = match M::at_sight(game, &step.next, threshold) {
        Some(bound) => bound,
        None => {
            let count = if mob {
                let listed =
                    Moves::unsorted(replies, MOST_REPLIES, |out| game.moves(&step.next, out));
                listed.map_or(MOST_REPLIES, |()| replies.len())
            } else {
                usize::from(!crate::game::is_over(game, &step.next))
            };
            match count {
                0 => M::ended(game.final_score(&step.next))?,
                replies => match (lesson.probe)(&game.key(&step.next), threshold) {
                    Some(bound) => bound,
                    None if step.link.again => return Ok(Look::Open { replies: 0 }),
                    None => return Ok(Look::Open { replies }),
                },
            }
        }
    };
    M::worth(step.link, bound).map(|worth| Look::Decided { worth })
}

/// Brings moves from the game's order into that of `choices`, if there are any.
fn arrange<M>(moves: &mut [Ranked<M>], choices: &[Choice]) {
    for (choice, place) in choices.iter().zip(0..) {
        moves[usize::from(choice.index)].rank = place;
    }
    for place in 0..choices.len() {
        while moves[place].rank as usize != place {
            moves.swap(place, moves[place].rank as usize);
        }
    }
}
