//! The order of the moves along one line of search.

use std::cmp::Reverse;
use std::hash::Hash;

use super::super::frame::Frame;
use super::cutoffs::{Glance, Node};
use super::game_order::GameOrder;
use super::history::{Context, History, Tag};
use crate::engine::Error;
use crate::engine::hashing::hash;
use crate::engine::tuning::REPLY_WEIGHT;
use crate::game::{Game, Ranked};

/// A line has at most this many moves in a learned order. The rest keep the game's.
const MOST_ORDERED: usize = 1 << 15;

/// One move of a state on the line.
#[derive(Clone, Copy)]
struct Choice {
    score: i32,
    tag: Tag,
    /// Its place in the game's order.
    index: u16,
}

/// A state on the line whose moves have a learned order, or are being given one.
#[derive(Clone, Copy)]
struct Level {
    depth: usize,
    /// Where its choices lie.
    first: usize,
    end: usize,
    context: Context,
    /// How many of its moves have had a glance, and how many of those have failed by it.
    looked: usize,
    failed: usize,
}

/// [`Learner::order`], as a pointer: only its maker need know that moves can be hashed.
type Order<G> = fn(&mut Learner<G>, &mut Node<'_, '_, G>) -> Result<(), Error>;

#[derive(Clone)]
pub(crate) struct Learner<G: Game> {
    order: Order<G>,
    history: History,
    game_order: GameOrder,
    levels: Vec<Level>,
    choices: Vec<Choice>,
    /// How many states of the line need no more study.
    studied: usize,
    replies: Vec<Ranked<G::Move>>,
}

impl<G: Game> Learner<G> {
    pub(crate) fn new() -> Self
    where
        G::Move: Hash,
    {
        Self {
            order: Self::order,
            history: History::new(),
            game_order: GameOrder::Unranked,
            levels: Vec::new(),
            choices: Vec::new(),
            studied: 0,
            replies: Vec::new(),
        }
    }

    #[inline(always)]
    pub(crate) fn must_study(&self, depth: usize) -> bool {
        depth >= self.studied && !self.game_order.is_kept()
    }

    /// Orders the moves of the state at hand, and counts those that need no search. After a stop or a
    /// panic it can go on.
    #[inline]
    pub(crate) fn study(&mut self, mut node: Node<'_, '_, G>) -> Result<(), Error> {
        let (depth, count) = (node.depth, node.moves.len());
        if node.is_ranked() {
            self.game_order.note_ranks();
        }
        // The game's order may be given up halfway through a state, which then keeps its order.
        let is_fresh = node.frame.next == 0 && node.frame.stop as usize == count;
        let fits = self.level(depth).is_some() || self.choices.len() + count <= MOST_ORDERED;
        if count > 1 && is_fresh && fits && !self.game_order.is_kept() {
            (self.order)(self, &mut node)?;
        }
        self.studied = depth + 1;
        Ok(())
    }

    /// The last level, if it is that of this depth.
    #[inline]
    fn level(&self, depth: usize) -> Option<&Level> {
        self.levels.last().filter(|level| level.depth == depth)
    }

    fn order(&mut self, node: &mut Node<'_, '_, G>) -> Result<(), Error>
    where
        G::Move: Hash,
    {
        if self.level(node.depth).is_none() {
            self.add_level(node);
        }
        let level = self.levels.last_mut().expect("it has been added");
        let choices = &mut self.choices[level.first..];
        while let Some(choice) = choices.get_mut(level.looked) {
            let glance = node.glance(choice.index.into(), &mut self.replies)?;
            *node.nodes += 1;
            match glance {
                Glance::Open(replies) => choice.score -= REPLY_WEIGHT * replies as i32,
                Glance::Decided(worth) if worth >= node.frame.threshold => {
                    let (count, failed) = (node.moves.len(), [].into_iter());
                    (self.history).learn(level.context, count, choice.tag, failed);
                    node.frame.best = worth;
                    return Ok(());
                }
                Glance::Decided(worth) => {
                    node.frame.best = node.frame.best.max(worth);
                    choices.swap(level.failed, level.looked);
                    level.failed += 1;
                }
            }
            level.looked += 1;
        }
        node.frame.next = level.failed as u32;
        let open = &mut choices[level.failed..];
        sort_by_score(open);
        if node.is_ranked() {
            let rank = |index: usize| (index < node.candidates, node.moves[index].rank);
            sort_by_rank(open, &rank);
        }
        arrange(node.moves, choices);
        Ok(())
    }

    /// Scores the moves by their history. The best comes first, as its glance may spare the others.
    #[inline]
    fn add_level(&mut self, node: &Node<'_, '_, G>)
    where
        G::Move: Hash,
    {
        let context = Context::new(node.frame.threshold > 0, node.depth);
        // A panic in the hash of a move may have left some choices behind.
        let first = self.levels.last().map_or(0, |level| level.end);
        self.choices.truncate(first);
        let choice = |(index, ranked): (usize, &Ranked<G::Move>)| {
            let (tag, index) = (hash(&ranked.mv) as Tag, index as u16);
            let score = self.history.score(context, tag);
            Choice { score, tag, index }
        };
        (self.choices).extend(node.moves.iter().enumerate().map(choice));
        let choices = &mut self.choices[first..];
        let best = choices.iter().rev().max_by_key(|it| it.score);
        choices.swap(0, best.map_or(0, |it| it.index.into()));
        self.levels.push(Level {
            depth: node.depth,
            first,
            end: self.choices.len(),
            context,
            looked: 0,
            failed: 0,
        });
    }

    /// Puts the moves of the state at hand, listed anew, in the order that they had.
    pub(crate) fn restore(&self, depth: usize, moves: &mut [Ranked<G::Move>]) {
        if let Some(level) = self.level(depth) {
            arrange(moves, &self.choices[level.first..level.end]);
        }
    }

    /// Learns from the state at hand, which is decided, and leaves it.
    #[inline(always)]
    pub(crate) fn ascend(&mut self, frame: &Frame<G::State>, depth: usize) {
        // One that a glance or the table has decided has no move of its own to tell of.
        let passed = (frame.next.checked_sub(1)).filter(|_| frame.has_passed() && frame.stop > 0);
        if let Some(level) = self.levels.pop_if(|level| level.depth == depth) {
            self.leave(level, passed);
        } else if let Some(failures) = passed {
            self.game_order.note_pass(failures);
        }
        self.studied = self.studied.min(depth);
    }

    fn leave(&mut self, level: Level, passed: Option<u32>) {
        let choices = &self.choices[level.first..];
        if let Some(passed) = passed.map(|passed| passed as usize) {
            let failed = choices[level.failed..passed].iter().map(|it| it.tag);
            (self.history).learn(level.context, choices.len(), choices[passed].tag, failed);
        }
        self.choices.truncate(level.first);
    }

    /// Keeps only the first `depth` states.
    pub(crate) fn cut_to(&mut self, depth: usize) {
        while let Some(level) = self.levels.pop_if(|level| level.depth >= depth) {
            self.choices.truncate(level.first);
        }
        self.studied = self.studied.min(depth);
    }
}

fn sort_by_score(choices: &mut [Choice]) {
    choices.sort_unstable_by_key(|it| i64::from(it.index) - (i64::from(it.score) << 16));
}

/// Candidates come first, and then higher ranks. Ties keep their order.
fn sort_by_rank(choices: &mut [Choice], rank: &dyn Fn(usize) -> (bool, i32)) {
    choices.sort_by_key(|it| Reverse(rank(it.index.into())));
}

/// Brings moves from the game's order into that of `choices`. Their ranks are used up.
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
