//! Depth-first proof-number search, or *df-pn*, after Ayumu Nagai, steered by a learned [`Model`].
//!
//! Negamax finishes a move before it tries the next, so one bad choice near the root can cost it years. This
//! search guesses the work that is left on each move, its [`numbers`], and turns to another once that looks
//! cheaper. So a state is searched until its test is decided, or until its numbers reach the *limits* that its parent
//! gave it. The guesses only choose what to search. Each bound is proved as negamax proves it, and goes into the same table.
//!
//! A move counts only once the game has answered for it, so wherever a limit or a panic ends a search, it is fit to go on.

mod numbers;
mod table;

use std::hash::Hash;
use std::ops::Range;

use numbers::{Branch, Numbers, Plan};
use table::{NumbersTable, test_hash};

use super::lookups::Access;
use super::ordering::{Glance, Model, Row, glance};
use super::transposition::{self, Entry};
use crate::engine::Error;
use crate::engine::graph::{Ancestor, Ancestors};
use crate::engine::guard::Witness;
use crate::engine::hashing::hash;
use crate::engine::measure::Measure;
use crate::engine::move_lists::Selection;
use crate::engine::tuning::{MOVES_PLANNED_IN_A_NODE, PROOF_NUMBER_RATE};
use crate::game::{Bounds, Game, Link, Ranked, Score, Step};
use crate::limits::{Budget, FirstMoves, Settled};

const MEASURE: Measure = Measure::Points;

#[derive(Clone)]
pub(super) struct Dfpn<G: Game> {
    /// The line, from the root to the state at hand, and the moves between those.
    frames: Vec<Frame<G::State>>,
    ancestors: Ancestors<G::Key>,
    trail: Vec<Row>,
    /// The moves of every state on the line, end to end, and a branch for each.
    moves: Vec<Ranked<G::Move>>,
    branches: Vec<Branch>,
    replies: Vec<Ranked<G::Move>>,
    undecided: NumbersTable,
    model: Model,
}

#[derive(Clone)]
struct Frame<S> {
    state: S,
    /// The move that led here.
    link: Link,
    threshold: Score,
    limits: Numbers,
    /// The highest bound that a move has given so far.
    best: Score,
    /// Where its branches lie, and how many have had a glance.
    branches: Range<usize>,
    looked: usize,
    /// The place among those of the one that was last tried, and whether any has been searched.
    tried: usize,
    has_searched: bool,
    /// The count of nodes when it was reached.
    began: u64,
}

/// What the search has done.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub(super) nodes: u64,
    pub(super) expanded: u64,
    pub(super) has_repeated: bool,
    /// The least depth at which it has decided a state in the test under way, or else `usize::MAX`.
    pub(super) nearest_proof: usize,
}

pub(super) struct Surroundings<'a, 'b, G: Game> {
    pub(super) game: &'a G,
    pub(super) table: Access<'a, G::Key>,
    pub(super) witness: &'a Witness<G::State>,
    pub(super) work: &'a mut Work,
    pub(super) budget: &'a mut Budget<'b>,
}

impl<G: Game<Move: Hash>> Dfpn<G> {
    /// The most memory for a state or a move, while the arrays are doubling.
    pub(super) const ITEM_BYTES: usize =
        2 * size_of::<(Frame<G::State>, Ancestor<G::Key>, G::Move)>();

    pub(super) fn new() -> Self {
        Self {
            frames: Vec::new(),
            ancestors: Ancestors::new(),
            trail: Vec::new(),
            moves: Vec::new(),
            branches: Vec::new(),
            replies: Vec::new(),
            undecided: NumbersTable::new(),
            model: Model::new(),
        }
    }

    /// Goes on with the test of `root`, and returns its bound. `None` is a pause, once the work has `pause` nodes.
    /// Before it is given another test, it must [return to the root](Self::return_to_the_root).
    #[inline(never)]
    pub(super) fn search(
        &mut self,
        root: &G::State,
        threshold: Score,
        pause: u64,
        around: &mut Surroundings<'_, '_, G>,
    ) -> Result<Option<Score>, Error> {
        if self.frames.is_empty() {
            let known = self.descend(
                Step::again(root.clone()),
                threshold,
                Numbers::ENDLESS,
                around,
            )?;
            if known.is_some() {
                return Ok(known);
            }
        }
        loop {
            match self.glance_and_plan(around)? {
                // Descend: search the most promising move, until another looks better.
                Plan::Search { place, limits } => self.search_move(place, limits, around)?,

                // Ascend undecided: the parent and the table of guesses get the state's numbers.
                Plan::Leave { place, numbers } => self.leave(place, numbers),

                // Ascend decided: the parent and the transposition table get its bound.
                Plan::Finish => {
                    let bound = self.finish(around)?;
                    if self.frames.is_empty() {
                        return Ok(Some(bound));
                    }
                }
            }
            if around.work.nodes >= pause {
                return Ok(None);
            }
        }
    }

    /// Gives each move of the state at hand its bound or its numbers, unless one passes first. Then says what to do there.
    fn glance_and_plan(&mut self, around: &mut Surroundings<'_, '_, G>) -> Result<Plan, Error> {
        let frame = self.frames.last_mut().expect("a test is under way");
        let (game, branches) = (around.game, &mut self.branches[frame.branches.clone()]);
        while frame.best < frame.threshold {
            let Some(branch) = branches.get_mut(frame.looked) else {
                // To plan in a wide state takes as long as many nodes, which must count against its turn.
                around.work.nodes += (branches.len() / MOVES_PLANNED_IN_A_NODE) as u64;
                around.budget.worked(branches.len());
                return Ok(Plan::new(branches, frame.limits));
            };
            around.budget.spend()?;
            let mut earlier = None;
            let probe = |state: &G::State, threshold| {
                let key = game.key(state);
                let key_hash = hash(&key);
                around.witness.see(state, key_hash);
                earlier = self.undecided.get(test_hash(key_hash, threshold));
                around.table.get(key_hash, &key)?.settle(threshold)
            };
            let step = game.play(&frame.state, &self.moves[branch.mv].mv);
            let (buffer, budget) = (&mut self.replies, &mut *around.budget);
            match glance(game, MEASURE, &step, frame.threshold, probe, buffer, budget)? {
                Glance::Decided(worth) => frame.best = frame.best.max(worth),
                Glance::Open { replies } => {
                    let numbers = earlier.unwrap_or(Numbers::of_new_state(replies));
                    branch.numbers = Some(numbers.across(step.link));
                }
            }
            frame.tried = frame.looked;
            frame.looked += 1;
            around.work.nodes += 1;
        }
        Ok(Plan::Finish)
    }

    fn search_move(
        &mut self,
        place: usize,
        limits: Numbers,
        around: &mut Surroundings<'_, '_, G>,
    ) -> Result<(), Error> {
        around.budget.spend()?;
        let depth = self.frames.len() - 1;
        let frame = &mut self.frames[depth];
        frame.tried = place;
        frame.has_searched = true;
        let branch = self.branches[frame.branches.start + place];
        self.trail.truncate(depth);
        self.trail.push(branch.rating.row);

        // Where the turn passes, the threshold and the limits are turned round to the other side's view.
        let step = around.game.play(&frame.state, &self.moves[branch.mv].mv);
        let (link, threshold) = (step.link, MEASURE.threshold(step.link, frame.threshold)?);
        if let Some(bound) = self.descend(step, threshold, limits.across(link), around)? {
            self.count_move(MEASURE.worth(link, bound)?);
        }
        around.work.nodes += 1;
        Ok(())
    }

    /// Adds a state that is not finished to the line, with its moves rated. But if the table decides its test, returns that bound.
    fn descend(
        &mut self,
        Step { next: state, link }: Step<G::State>,
        threshold: Score,
        limits: Numbers,
        around: &mut Surroundings<'_, '_, G>,
    ) -> Result<Option<Score>, Error> {
        let (game, budget, depth) = (around.game, &mut *around.budget, self.frames.len());
        let key = game.key(&state);
        let key_hash = hash(&key);
        if let Some(bound) = (around.table.get(key_hash, &key)).and_then(|it| it.settle(threshold))
        {
            return Ok(Some(bound));
        } else if self.ancestors.contains(key_hash, &key) {
            around.work.has_repeated = true;
            return Err(Error::Cycle);
        }
        let first = self.frames.last().map_or(0, |parent| parent.branches.end);
        budget.room.weigh(&state);
        budget.room.weigh(&key);
        budget.room.hold(depth + first + 1)?;
        self.moves.truncate(first);
        Selection::Searched.append(game, &state, &mut self.moves, depth + 1, budget)?;

        let trail = &self.trail[..depth];
        self.branches.truncate(first);
        self.branches
            .extend((first..self.moves.len()).map(|mv| Branch {
                mv,
                rating: self.model.rate(trail, threshold > 0, &self.moves[mv].mv),
                numbers: None,
            }));
        numbers::put_likeliest_first(&mut self.branches[first..]);

        self.ancestors.push(key_hash, key);
        self.frames.push(Frame {
            state,
            link,
            threshold,
            limits,
            best: Score::MIN,
            branches: first..self.branches.len(),
            looked: 0,
            tried: 0,
            has_searched: false,
            began: around.work.nodes,
        });
        around.work.expanded += 1;
        Ok(None)
    }

    /// Leaves the state at hand undecided. The move in the place `best` looks best there.
    fn leave(&mut self, best: usize, numbers: Numbers) {
        let (frame, ancestor) = self.ascend();
        // What a search has come to prefer is worth learning, long before it is proved.
        if frame.has_searched {
            self.learn(&frame, best);
        }
        self.undecided
            .put(test_hash(ancestor.hash, frame.threshold), numbers);
        if let Some(parent) = self.frames.last() {
            self.branches[parent.branches.start + parent.tried].numbers =
                Some(numbers.across(frame.link));
        }
    }

    /// Leaves the state at hand, whose test is decided, and returns its bound.
    fn finish(&mut self, around: &mut Surroundings<'_, '_, G>) -> Result<Score, Error> {
        let (frame, ancestor) = self.ascend();
        if frame.best >= frame.threshold {
            self.learn(&frame, frame.tried);
        }
        self.count_move(MEASURE.worth(frame.link, frame.best)?);
        self.undecided
            .remove(test_hash(ancestor.hash, frame.threshold));
        around.work.nearest_proof = around.work.nearest_proof.min(self.frames.len());
        let entry = Entry {
            key: ancestor.key,
            bounds: Bounds::shown(frame.best, frame.threshold),
            cost: transposition::cost(around.work.nodes - frame.began),
        };
        around
            .budget
            .worked(around.table.narrow(ancestor.hash, entry));
        Ok(frame.best)
    }

    fn ascend(&mut self) -> (Frame<G::State>, Ancestor<G::Key>) {
        (self.frames.pop().zip(self.ancestors.pop())).expect("a test is under way")
    }

    /// Teaches the model the best move of the state that has just been left.
    fn learn(&mut self, frame: &Frame<G::State>, best: usize) {
        let ratings = self.branches[frame.branches.clone()]
            .iter()
            .map(|it| it.rating);
        (self.model).learn(
            &self.trail[..self.frames.len()],
            ratings,
            best,
            PROOF_NUMBER_RATE,
        );
    }

    /// Takes in the bound on the worth of the move that the state at hand last tried.
    fn count_move(&mut self, worth: Score) {
        if let Some(frame) = self.frames.last_mut() {
            frame.best = frame.best.max(worth);
            self.branches[frame.branches.start + frame.tried].numbers = None;
        }
    }

    /// Has the search go on from the root, so that it sees what has since been learned and proved.
    pub(super) fn return_to_the_root(&mut self) {
        self.frames.clear();
        self.ancestors.truncate(0);
    }

    /// Lets the table of guesses grow, to at most so many bytes.
    pub(super) fn grow_within(&mut self, bytes: usize) {
        self.undecided.grow_within(bytes);
    }

    pub(super) fn first_moves(&self) -> Option<FirstMoves> {
        let open = self
            .frames
            .iter()
            .take_while(|frame| frame.best < frame.threshold);
        FirstMoves::along(open.map(|frame| {
            let looked = &self.branches[frame.branches.clone()][..frame.looked];
            let decided = looked.iter().filter(|branch| branch.numbers.is_none());
            Settled::new(decided.count(), frame.branches.len())
        }))
    }
}

#[cfg(test)]
mod tests;
