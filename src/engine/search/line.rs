//! One thread's line of search: the states from the root of a test to the one at hand.

use super::abdada::PutOff;
use super::frame::{Child, Decided, Frame};
use super::ordering::{Learner, Node};
use super::transposition::{self, Entry};
use crate::engine::Error;
use crate::engine::graph::Ancestors;
use crate::engine::hashing::hash;
use crate::engine::measure::Measure;
use crate::engine::move_lists::{MoveStack, Selection, Span};
use crate::game::{Bounds, Game, Ranked, Score, Step};
use crate::limits::{Budget, FirstMoves, Settled};

#[derive(Clone)]
pub(super) struct Line<G: Game> {
    pub(super) measure: Measure,
    frames: Vec<Frame<G::State>>,
    moves: MoveStack<G::Move>,
    ancestors: Ancestors<G::Key>,
    put_off: PutOff,
    /// The place and the hash of the last move whose state was searched. The moves tried so far are
    /// known only by their places, so a second listing must agree with the first in this.
    landmark: (u32, u64),
    /// What orders the moves, unless they are to keep the game's order.
    pub(super) learner: Option<Box<Learner<G>>>,
    /// A move counts only once the game has answered for it, so a panic changes no later choice.
    pub(super) nodes: u64,
    /// The count of nodes at which to pause.
    pub(super) pause: u64,
    /// How many times the moves of a state have been listed.
    pub(super) expanded: u64,
    /// Whether it has ever come back to a state.
    pub(super) has_repeated: bool,
    /// With a learner, the least depth at which it has decided a state in the test under way, or else `usize::MAX`.
    pub(super) nearest_proof: usize,
}

/// The last state of a line, with the moves that it has yet to try.
pub(super) struct AtHand<'a, G: Game> {
    pub(super) frame: &'a mut Frame<G::State>,
    pub(super) moves: &'a [Ranked<G::Move>],
    pub(super) nodes: &'a mut u64,
}

impl<G: Game> Line<G> {
    /// The most memory for a state or a move, while the arrays are doubling. A frame counts as both.
    pub(super) const ITEM_BYTES: usize = size_of::<(Frame<G::State>, G::Key, [u64; 3], G::Move)>();

    pub(super) fn new(measure: Measure) -> Self {
        Self {
            measure,
            frames: Vec::new(),
            moves: MoveStack::new(),
            ancestors: Ancestors::new(),
            put_off: PutOff::default(),
            landmark: (0, 0),
            learner: None,
            nodes: 0,
            pause: 0,
            expanded: 0,
            has_repeated: false,
            nearest_proof: usize::MAX,
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.frames.len()
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// The nodes that the search of the state at `depth` has taken so far.
    #[inline]
    pub(super) fn nodes_under(&self, depth: usize) -> u64 {
        self.nodes - self.frames[depth].began
    }

    #[inline]
    pub(super) fn is_due_to_pause(&self) -> bool {
        self.nodes >= self.pause
    }

    /// The state whose test is under way.
    pub(super) fn root(&self) -> &Frame<G::State> {
        &self.frames[0]
    }

    pub(super) fn keeps_the_games_order(&self) -> bool {
        (self.learner.as_ref()).is_none_or(|learner| learner.keeps_the_games_order())
    }

    pub(super) fn began_blindly(&self) -> bool {
        (self.learner.as_ref()).is_some_and(|learner| learner.first_moves_look_alike())
    }

    pub(super) fn first_moves(&self) -> Option<FirstMoves> {
        // A state that the table has decided has no move left, though it may have tried none.
        let is_open = |frame: &&Frame<G::State>| {
            frame.moves != Span::UNLISTED && frame.stop > 0 && !frame.has_passed()
        };
        let listed = self.frames.iter().take_while(is_open);
        FirstMoves::along(listed.enumerate().map(|(depth, frame)| {
            let open =
                frame.stop.saturating_sub(frame.next) as usize + self.put_off.count_at(depth);
            let count = frame.moves.len as usize;
            Settled::new(count - open, count)
        }))
    }

    /// The hash of each state, from the root.
    pub(super) fn hashes(&self) -> impl Iterator<Item = u64> {
        (0..self.len()).map(|depth| self.ancestors.get(depth).hash)
    }

    /// Whether this test is under way.
    pub(super) fn is_testing(&self, key: &G::Key, threshold: Score) -> bool {
        (self.frames.first()).is_some_and(|root| root.threshold == threshold)
            && self.ancestors.get(0).key == *key
    }

    /// Drops the test under way, if any, and begins this one.
    pub(super) fn begin(&mut self, state: G::State, key: G::Key, threshold: Score) {
        self.cut_to(0);
        self.nearest_proof = usize::MAX;
        self.ancestors.push(hash(&key), key);
        (self.frames).push(Frame::new(Step::again(state), threshold, self.nodes));
    }

    /// Begins the test under way again.
    pub(super) fn return_to_the_root(&mut self) {
        let (root, nearest_proof) = (self.root(), self.nearest_proof);
        self.begin(
            root.state.clone(),
            self.ancestors.get(0).key.clone(),
            root.threshold,
        );
        self.nearest_proof = nearest_proof;
    }

    /// The state at hand, unless it has passed its test or has no move left to try. A learner may
    /// use `probe` to decide some moves first.
    #[inline(always)]
    pub(super) fn untried_moves(
        &mut self,
        game: &G,
        mut probe: impl FnMut(&G::State, Score) -> Option<Score>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<AtHand<'_, G>>, Error> {
        let depth = self.len() - 1;
        let frame = &self.frames[depth];
        if frame.has_passed() || frame.next >= frame.stop {
            return Ok(None);
        }
        if !self.moves.holds(frame.moves) {
            self.list_again(game, budget)?;
        }
        if (self.learner.as_ref()).is_some_and(|learner| learner.must_study(depth)) {
            self.study(game, &mut probe, budget)?;
            if self.frames[depth].has_passed() {
                return Ok(None);
            }
        }
        let (frame, nodes) = (&mut self.frames[depth], &mut self.nodes);
        let moves = &self.moves.last(frame.moves)[frame.next as usize..frame.stop as usize];
        Ok(Some(AtHand {
            frame,
            moves,
            nodes,
        }))
    }

    /// Has the learner put the moves of the state at hand in order.
    #[inline(never)]
    fn study(
        &mut self,
        game: &G,
        probe: &mut dyn FnMut(&G::State, Score) -> Option<Score>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let (Some(learner), [earlier @ .., frame]) = (&mut self.learner, &mut self.frames[..])
        else {
            return Ok(());
        };
        learner.study(Node {
            game,
            measure: self.measure,
            candidates: self.moves.candidates,
            moves: self.moves.last(frame.moves),
            frame,
            probe,
            nodes: &mut self.nodes,
            budget,
            earlier,
        })
    }

    /// Adds a state to the line, with its moves not yet listed.
    #[inline(always)]
    pub(super) fn descend(
        &mut self,
        child: Child<G>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        budget.room.weigh(&child.step.next);
        budget.room.weigh(&child.key);
        // Each state before this one counts with the move that is being tried there.
        budget.room.hold(2 * self.len() + 1)?;
        if self.ancestors.contains(child.hash, &child.key) {
            self.has_repeated = true;
            if self.measure == Measure::Points {
                return Err(Error::Cycle);
            }
        }
        self.ancestors.push(child.hash, child.key);
        self.nodes += 1;
        (self.frames).push(Frame::new(child.step, child.threshold, self.nodes));
        Ok(())
    }

    /// Lists the moves of the state at hand. If it has none, its value is its final score.
    #[inline(always)]
    pub(super) fn list_moves(&mut self, game: &G, budget: &mut Budget<'_>) -> Result<(), Error> {
        let held = self.len();
        let frame = &mut self.frames[held - 1];
        let moves = (self.moves).open(selection(self.measure), game, &frame.state, held, budget)?;
        if moves.len == 0 {
            frame.best = self.measure.ended(game.final_score(&frame.state))?;
        }
        (frame.moves, frame.stop) = (moves, moves.len);
        self.expanded += 1;
        Ok(())
    }

    /// Lists the moves of the state at hand, which a pause left unlisted or the line has let go.
    #[cold]
    fn list_again(&mut self, game: &G, budget: &mut Budget<'_>) -> Result<(), Error> {
        let held = self.len();
        let Frame { state, moves, .. } = &mut self.frames[held - 1];
        if *moves == Span::UNLISTED {
            budget.room.hold(held)?;
            return self.list_moves(game, budget);
        }
        (self.moves).reopen(selection(self.measure), game, state, moves, held, budget)?;
        if let Some(learner) = &self.learner {
            learner.restore(held - 1, self.moves.last(*moves));
        }
        let step = game.play(state, &self.moves.last(*moves)[self.landmark.0 as usize].mv);
        if hash(&game.key(&step.next)) != self.landmark.1 {
            self.cut_to(0);
            return Err(Error::Inconsistent);
        }
        Ok(())
    }

    /// Takes the state at hand off the line, and counts its move for the state before.
    #[inline(always)]
    pub(super) fn ascend(&mut self) -> Result<Decided<G::Key>, Error> {
        let [earlier @ .., frame] = &mut self.frames[..] else {
            unreachable!("a test is under way");
        };
        let (bound, cost) = (frame.best, transposition::cost(self.nodes - frame.began));
        let bounds = match frame.moves.len {
            0 => Bounds::exact(bound),
            _ => Bounds::shown(bound, frame.threshold),
        };
        if let Some(parent) = earlier.last_mut() {
            self.landmark.0 = parent.next;
            parent.count_move(self.measure.worth(frame.link, bound)?);
        }
        if let Some(learner) = &mut self.learner {
            learner.ascend(frame, earlier.len());
            self.nearest_proof = self.nearest_proof.min(earlier.len());
        }
        self.moves.close(frame.moves);
        let Some(ancestor) = self.ancestors.pop() else {
            unreachable!("frames and ancestors are pushed together");
        };
        self.frames.pop();
        let (key, hash) = (ancestor.key, ancestor.hash);
        self.landmark.1 = hash;
        let entry = Entry { key, bounds, cost };
        Ok(Decided { bound, hash, entry })
    }

    /// Leaves a child for later, if that is wise.
    pub(super) fn put_off(&mut self, child: &Child<G>) -> bool {
        !self.ancestors.contains(child.hash, &child.key) && self.put_off.put_off(&mut self.frames)
    }

    #[inline(always)]
    pub(super) fn take_up_put_off(&mut self) -> bool {
        self.put_off.take_up(&mut self.frames)
    }

    /// Gives up the state at `depth` and all after it, if the table now decides its test.
    pub(super) fn abandon_if_decided(
        &mut self,
        depth: usize,
        look_up: impl FnOnce(u64, &G::Key) -> Option<Bounds>,
    ) -> bool {
        let ancestor = self.ancestors.get(depth);
        let known = look_up(ancestor.hash, &ancestor.key);
        let Some(bound) = known.and_then(|known| known.settle(self.frames[depth].threshold)) else {
            return false;
        };
        self.cut_to(depth + 1);
        self.put_off.cut_to(depth);
        let frame = &mut self.frames[depth];
        (frame.best, frame.stop) = (bound, 0);
        true
    }

    /// Gives up the first state whose test the table now decides, if there is one, and all after it.
    pub(super) fn abandon_what_is_decided(
        &mut self,
        look_up: impl Fn(u64, &G::Key) -> Option<Bounds>,
    ) {
        for depth in 0..self.len() {
            if self.abandon_if_decided(depth, &look_up) {
                return;
            }
        }
    }

    /// Gives back the memory of a long line that has ended.
    pub(super) fn shrink(&mut self) {
        if self.is_empty() && self.frames.capacity() > 1 << 12 {
            (self.frames, self.moves, self.ancestors) =
                (Vec::new(), MoveStack::new(), Ancestors::new());
        }
    }

    /// Keeps only the first `depth` states.
    pub(super) fn cut_to(&mut self, depth: usize) {
        self.put_off.cut_to(depth);
        if let Some(learner) = &mut self.learner {
            learner.cut_to(depth);
        }
        while self.len() > depth
            && let Some(frame) = self.frames.pop()
        {
            self.moves.close(frame.moves);
            self.ancestors.pop();
        }
    }
}

/// The moves to search. The candidates keep the value, but perhaps not the fastest win.
#[inline(always)]
fn selection(measure: Measure) -> Selection {
    match measure {
        Measure::Points => Selection::Searched,
        Measure::Distance { .. } => Selection::CandidatesFirst,
    }
}
