//! The order of the moves along one line of search.

use std::cmp::Reverse;
use std::hash::Hash;

use super::super::frame::Frame;
use super::cutoffs::{Glance, glance};
use super::game_order::GameOrder;
use super::model::{Model, Rating, Row};
use crate::engine::Error;
use crate::engine::measure::Measure;
use crate::engine::tuning::{GLANCE_RATE, MOST_WEIGHED, RATE_PER_MOVE, REPLY_WEIGHT};
use crate::game::{Game, Ranked, Score};
use crate::limits::Budget;

/// A line has at most this many moves in a learned order. The rest keep the game's.
const MOST_ORDERED: usize = 1 << 15;

/// The state at hand, with its moves in the game's order.
pub(crate) struct Node<'a, 'b, G: Game> {
    pub(crate) game: &'a G,
    pub(crate) measure: Measure,
    pub(crate) frame: &'a mut Frame<G::State>,
    pub(crate) moves: &'a mut [Ranked<G::Move>],
    /// How many of the moves are the game's candidates.
    pub(crate) candidates: usize,
    /// The states before it on the line.
    pub(crate) earlier: &'a [Frame<G::State>],
    pub(crate) probe: &'a mut dyn FnMut(&G::State, Score) -> Option<Score>,
    pub(crate) nodes: &'a mut u64,
    pub(crate) budget: &'a mut Budget<'b>,
}

impl<G: Game> Node<'_, '_, G> {
    /// Whether the game has said that some moves come before others.
    fn is_ranked(&self) -> bool {
        self.candidates > 0 || matches!(&*self.moves, [first, .., last] if first.rank != last.rank)
    }
}

/// One move of a state on the line.
#[derive(Clone, Copy)]
struct Choice {
    rating: Rating,
    /// How many the opponent has, once it has had its glance.
    replies: u16,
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
    /// How many of its moves have had a glance, and how many of those have failed by it.
    looked: usize,
    failed: usize,
}

/// [`Learner::order`], as a pointer: only its maker need know that moves can be hashed.
type Order<G> = fn(&mut Learner<G>, &mut Node<'_, '_, G>) -> Result<(), Error>;

#[derive(Clone)]
pub(crate) struct Learner<G: Game> {
    order: Order<G>,
    model: Model,
    game_order: GameOrder,
    levels: Vec<Level>,
    choices: Vec<Choice>,
    /// The move that is being tried at each level but the last.
    trail: Vec<Row>,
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
            model: Model::new(),
            game_order: GameOrder::Unranked,
            levels: Vec::new(),
            choices: Vec::new(),
            trail: Vec::new(),
            studied: 0,
            replies: Vec::new(),
        }
    }

    pub(crate) fn keeps_the_games_order(&self) -> bool {
        self.game_order.is_kept()
    }

    /// Whether the open moves of the line's first choice all leave as many replies.
    pub(crate) fn first_moves_look_alike(&self) -> bool {
        self.levels.first().is_some_and(|level| {
            let open = &self.choices[level.first + level.failed..level.end];
            open.iter().all(|choice| choice.replies == open[0].replies)
        })
    }

    #[inline(always)]
    pub(crate) fn must_study(&self, depth: usize) -> bool {
        depth >= self.studied && !self.game_order.is_kept()
    }

    /// Orders the moves of the state at hand, and counts those that need no search. After a stop or a
    /// panic it can go on.
    #[inline]
    pub(crate) fn study(&mut self, mut node: Node<'_, '_, G>) -> Result<(), Error> {
        let (depth, count) = (node.earlier.len(), node.moves.len());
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
        if self.level(node.earlier.len()).is_none() {
            self.add_level(node);
        }
        let trail = &self.trail[..self.levels.len() - 1];
        let level = self.levels.last_mut().expect("it has been added");
        let choices = &mut self.choices[level.first..];
        while let Some(choice) = choices.get_mut(level.looked) {
            node.budget.spend()?;
            let Node { game, measure, .. } = *node;
            let step = game.play(&node.frame.state, &node.moves[usize::from(choice.index)].mv);
            let (threshold, probe) = (node.frame.threshold, &mut *node.probe);
            let glance = glance(
                game,
                measure,
                &step,
                threshold,
                probe,
                &mut self.replies,
                node.budget,
            )?;
            *node.nodes += 1;
            match glance {
                Glance::Open { .. } if step.link.again => {}
                Glance::Open { replies } => choice.replies = replies as u16,
                Glance::Decided(worth) if worth >= threshold => {
                    let ratings = choices.iter().map(|it| it.rating);
                    self.model.learn(trail, ratings, level.looked, GLANCE_RATE);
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
        for choice in &mut *open {
            choice.rating.score -= REPLY_WEIGHT * f32::from(choice.replies);
        }
        sort_by_score(open);
        if node.is_ranked() {
            let rank = |index: usize| (index < node.candidates, node.moves[index].rank);
            sort_by_rank(open, &rank);
        }
        arrange(node.moves, choices);
        Ok(())
    }

    /// Rates the moves. The best comes first, as its glance may spare the others.
    #[inline]
    fn add_level(&mut self, node: &Node<'_, '_, G>)
    where
        G::Move: Hash,
    {
        self.trail.truncate(self.levels.len().saturating_sub(1));
        if let Some(parent) = self.levels.last() {
            let tried = parent.first + node.earlier[parent.depth].next as usize;
            self.trail.push(self.choices[tried].rating.row);
        }
        let must_win = node.frame.threshold > 0;
        // A panic in the hash of a move may have left some choices behind.
        let first = self.levels.last().map_or(0, |level| level.end);
        self.choices.truncate(first);
        let choice = |(index, ranked): (usize, &Ranked<G::Move>)| Choice {
            rating: self.model.rate(&self.trail, must_win, &ranked.mv),
            replies: 0,
            index: index as u16,
        };
        (self.choices).extend(node.moves.iter().enumerate().map(choice));
        let choices = &mut self.choices[first..];
        let best = choices
            .iter()
            .rev()
            .max_by(|one, other| one.rating.score.total_cmp(&other.rating.score));
        choices.swap(0, best.map_or(0, |it| it.index.into()));
        self.levels.push(Level {
            depth: node.earlier.len(),
            first,
            end: self.choices.len(),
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
        if self.level(depth).is_some() {
            self.leave(passed);
        } else if let Some(failures) = passed {
            self.game_order.note_pass(failures);
        }
        self.studied = self.studied.min(depth);
    }

    fn leave(&mut self, passed: Option<u32>) {
        let level = self.levels.pop().expect("the state at hand has one");
        if let Some(passed) = passed {
            let open = &self.choices[level.first + level.failed..];
            let trail = &self.trail[..self.levels.len()];
            teach(&mut self.model, trail, open, passed as usize - level.failed);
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

/// Teaches the model which of the open moves passed. The more there were, the more the choice mattered.
fn teach(model: &mut Model, trail: &[Row], open: &[Choice], passed: usize) {
    let rate = RATE_PER_MOVE * open.len().min(MOST_WEIGHED) as f32;
    model.learn(trail, open.iter().map(|it| it.rating), passed, rate);
}

fn sort_by_score(choices: &mut [Choice]) {
    let points = |choice: &Choice| i64::from((choice.rating.score * 4096.0) as i32);
    choices.sort_unstable_by_key(|it| i64::from(it.index) - (points(it) << 16));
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
