//! The questions about a whole sum. Like the search, each advances in steps that a stop or a
//! panic cannot undo.

use std::hash::Hash;

use super::knowledge::{Goal, Knowledge};
use super::options::{OptionList, Options};
use super::rules::theory;
use super::search::Search;
use super::{Impartial, Nimber, SumMove};
use crate::engine::Error;
use crate::limits::Budget;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Nimber,
    IsWon,
    FirstWinningMove,
    EveryWinningMove,
}

/// How far the adding up of some parts has got.
#[derive(Clone, Copy, Default)]
struct Tally {
    done: usize,
    sum: Nimber,
    /// The part that is left until last, to be tested and not solved.
    hardest: Option<usize>,
}

impl Tally {
    /// Adds the nimber of `part`, or starts the search for it.
    fn add<G: Impartial>(
        &mut self,
        game: &G,
        search: &mut Search<G::Position>,
        part: &G::Position,
    ) -> Result<Option<Nimber>, Error> {
        match search.work.memo.look_up(part, theory(game))? {
            Knowledge::Solved(nimber) => {
                self.sum = self.sum ^ nimber;
                self.done += 1;
                return Ok(Some(nimber));
            }
            Knowledge::Unsolved(known) => search.descend(part.clone(), Goal::Nimber, known),
        }
        Ok(None)
    }

    /// Takes one step toward whether `parts` add up to `target`, and says so once that is known.
    fn equals<G: Impartial>(
        &mut self,
        game: &G,
        search: &mut Search<G::Position>,
        parts: &[G::Position],
        target: Nimber,
    ) -> Result<Option<bool>, Error> {
        if self.hardest.is_none() {
            self.hardest = (0..parts.len()).max_by_key(|&part| game.search_effort(&parts[part]));
        }
        let Some(hardest) = self.hardest else {
            return Ok(Some(target == Nimber(0)));
        };
        if self.done + 1 < parts.len() {
            let next = self.done + usize::from(self.done >= hardest);
            self.add(game, search, &parts[next])?;
            return Ok(None);
        }
        let goal = Goal::test(self.sum ^ target);
        match search.work.memo.look_up(&parts[hardest], theory(game))? {
            Knowledge::Solved(nimber) => return Ok(Some(self.sum ^ nimber == target)),
            Knowledge::Unsolved(known) if known.meets(goal) => return Ok(Some(false)),
            Knowledge::Unsolved(known) => search.descend(parts[hardest].clone(), goal, known),
        }
        Ok(None)
    }
}

/// A question, and how far its answer has got.
#[derive(Clone)]
pub(super) struct Query<P> {
    /// `None` unless a question is under way.
    question: Option<Question>,
    sum: Vec<P>,
    total: Tally,
    /// The nimbers of the sum's positions, if moves are asked for.
    nimbers: Vec<Nimber>,
    /// The position in which a winning move is being sought.
    index: usize,
    /// Its options and the next to test, once they are listed.
    options: OptionList<P>,
    next_option: Option<usize>,
    option: Tally,
    moves: Vec<SumMove<P>>,
    /// What `moves` counts for under the size limit.
    moves_size: usize,
}

impl<P: Clone + Eq + Hash> Query<P> {
    pub(super) fn new() -> Self {
        Self {
            question: None,
            sum: Vec::new(),
            total: Tally::default(),
            nimbers: Vec::new(),
            index: 0,
            options: OptionList::new(),
            next_option: None,
            option: Tally::default(),
            moves: Vec::new(),
            moves_size: 0,
        }
    }

    /// Takes up a question, unless it is the one under way.
    pub(super) fn pose(&mut self, question: Question, sum: &[P], search: &mut Search<P>) {
        if self.question == Some(question) && self.sum == sum {
            return;
        }
        search.abandon();
        *self = Self::new();
        (self.sum, self.question) = (sum.to_vec(), Some(question));
    }

    /// Ends the question, which has its answer.
    pub(super) fn close(&mut self) {
        self.question = None;
    }

    pub(super) fn nimber<G: Impartial<Position = P>>(
        &mut self,
        game: &G,
        search: &mut Search<P>,
        budget: &mut Budget<'_>,
    ) -> Result<Nimber, Error> {
        while let Some(position) = self.sum.get(self.total.done) {
            search.run(game, budget)?;
            let nimber = self.total.add(game, search, position)?;
            if self.question != Some(Question::Nimber) {
                self.nimbers.extend(nimber);
            }
        }
        Ok(self.total.sum)
    }

    pub(super) fn is_won<G: Impartial<Position = P>>(
        &mut self,
        game: &G,
        search: &mut Search<P>,
        budget: &mut Budget<'_>,
    ) -> Result<bool, Error> {
        loop {
            search.run(game, budget)?;
            if let Some(lost) = self.total.equals(game, search, &self.sum, Nimber(0))? {
                return Ok(!lost);
            }
        }
    }

    pub(super) fn winning_moves<G: Impartial<Position = P>>(
        &mut self,
        game: &G,
        search: &mut Search<P>,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<SumMove<P>>, Error> {
        let total = self.nimber(game, search, budget)?;
        if total == Nimber(0) {
            return Ok(Vec::new());
        }
        let first_only = self.question == Some(Question::FirstWinningMove);
        while let Some(&own) = self.nimbers.get(self.index)
            && (self.moves.is_empty() || !first_only)
        {
            // Only the nimbers below a position's own are sure to be among its options.
            if first_only && own ^ total > own {
                self.index += 1;
                continue;
            }
            search.run(game, budget)?;
            self.try_option(game, search, own ^ total, budget)?;
        }
        if self.moves.is_empty() {
            return Err(Error::Inconsistent);
        }
        Ok(std::mem::take(&mut self.moves))
    }

    /// Takes one step through the options of the position at `index`, for those worth `target`.
    fn try_option<G: Impartial<Position = P>>(
        &mut self,
        game: &G,
        search: &mut Search<P>,
        target: Nimber,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        if self.next_option.is_none() {
            self.options.truncate(0);
            search.expanded += 1;
            let list = |out: &mut Options<'_, P>| game.options(&self.sum[self.index], out);
            (self.options).append(list, self.moves_size, None, budget)?;
        }
        let next = *self.next_option.get_or_insert(0);
        if next == self.options.len() {
            self.next_option = None;
            self.index += 1;
            return Ok(());
        }
        let parts = &self.options.parts[self.options.span(next)];
        let Some(wins) = self.option.equals(game, search, parts, target)? else {
            return Ok(());
        };
        if wins {
            let (index, parts) = (self.index, parts.to_vec());
            self.moves_size += parts.len().max(1);
            self.moves.push(SumMove { index, parts });
        }
        self.option = Tally::default();
        self.next_option = Some(next + 1);
        Ok(())
    }
}
