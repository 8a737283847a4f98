//! The depth-first search. Its line is on the heap, and after a stop or a panic it can go on.
//!
//! A look among the kept values is slow, and where few are kept it nearly always fails. So a state that
//! is not recent joins the line at once, and is looked up only when its search has taken some work.

use super::kept::{Cost, Known};
use super::line::{Counted, Line};
use super::table::Table;
use super::worth::{Best, Worth};
use crate::engine::graph::Ancestors;
use crate::engine::guard::Witness;
use crate::engine::hashing::quick_hash;
use crate::engine::move_lists::MoveList;
use crate::engine::{ChanceCause, ChanceFault, Error};
use crate::game::{ChanceGame, Ranked, Step};
use crate::limits::Budget;

/// The state that was asked about. Each of its moves is searched in turn.
#[derive(Clone)]
pub(super) struct Root<S, M> {
    pub(super) state: S,
    pub(super) moves: Vec<Ranked<M>>,
    /// Those of the moves that have been searched.
    pub(super) worths: Vec<Worth>,
    /// The results that had been listed before it was asked about.
    began: u64,
}

#[derive(Clone)]
pub(super) struct Search<G: ChanceGame> {
    pub(super) table: Table<G::Key>,
    pub(super) witness: Witness<G::State>,
    line: Line<G::State>,
    /// The key of each state on the line, and how many of those have been looked up.
    keys: Ancestors<G::Key>,
    looked_up: usize,
    moves: MoveList<G::Move>,
    /// The results that have been paid for as nodes, and what has been paid toward the others.
    paid: u64,
    credit: usize,
    pub(super) expanded: u64,
}

impl<G: ChanceGame> Search<G> {
    pub(super) const ITEM_BYTES: usize = Line::<G::State>::ITEM_BYTES;

    pub(super) fn new() -> Self {
        Self {
            table: Table::new(),
            witness: Witness::new(),
            line: Line::new(),
            keys: Ancestors::new(),
            looked_up: 0,
            moves: MoveList::new(),
            paid: 0,
            credit: 0,
            expanded: 0,
        }
    }

    /// Drops any unfinished work, and takes up a state.
    pub(super) fn begin(
        &mut self,
        game: &G,
        state: &G::State,
        budget: &mut Budget<'_>,
    ) -> Result<Root<G::State, G::Move>, Error> {
        self.line.cut_to(0);
        self.keys.truncate(0);
        (self.paid, self.credit) = (self.line.listed, 0);
        let key = game.key(state);
        self.witness.see(state, quick_hash(&key));
        self.keys.push(quick_hash(&key), key);
        self.looked_up = 1;
        let moves = self.moves.fill(|out| game.moves(state, out), budget)?;
        self.expanded += 1;
        Ok(Root {
            state: state.clone(),
            moves: moves.to_vec(),
            worths: Vec::new(),
            began: self.line.listed,
        })
    }

    /// Values the moves of the root that are left, and returns its own worth. The table is not asked
    /// about the root itself.
    pub(super) fn run(
        &mut self,
        game: &G,
        root: &mut Root<G::State, G::Move>,
        budget: &mut Budget<'_>,
    ) -> Result<Worth, Error> {
        while let Some(mv) = root.moves.get(root.worths.len()) {
            if self.line.len() == 0 {
                (self.line).push(
                    game,
                    &root.state,
                    std::slice::from_ref(mv),
                    &mut budget.room,
                )?;
            }
            let worth = self.value_first(game, budget);
            root.worths
                .push(worth.map_err(|error| by_move(error, root.worths.len()))?);
            self.line.cut_to(0);
        }
        let best = match root.moves[..] {
            [] => Best::of_ending(game.final_score(&root.state)),
            _ => root.worths.iter().copied().fold(Best::NONE, Best::or),
        };
        let worth = Some(best.worth()).filter(|worth| worth.is_in_range());
        worth.ok_or_else(|| self.fault(ChanceCause::Overflow))
    }

    /// Puts the root's worth in the table.
    pub(super) fn finish(&mut self, root: &Root<G::State, G::Move>, worth: Worth) {
        if let Some(ancestor) = self.keys.pop() {
            let cost = Cost::of(self.line.listed - root.began);
            (self.table).add(ancestor.key, ancestor.hash, Known { worth, cost });
        }
    }

    /// Searches until the first state on the line has its worth.
    fn value_first(&mut self, game: &G, budget: &mut Budget<'_>) -> Result<Worth, Error> {
        loop {
            budget.prepay((self.line.listed - self.paid) as usize, &mut self.credit)?;
            self.paid = self.line.listed;
            match self.count_recent(game) {
                Counted::All(worth) if self.line.len() == 1 => return Ok(worth),
                Counted::All(worth) if worth.is_in_range() => self.ascend(worth)?,
                Counted::All(_) => return Err(self.fault(ChanceCause::Overflow)),
                Counted::Unknown => self.descend(game, budget)?,
                Counted::NoResult(number) => {
                    return Err(self.fault(ChanceCause::NoResult { number }));
                }
            }
        }
    }

    /// Counts the results of the last state, as far as that is quick: while their values are recent,
    /// and the witness need not see them.
    #[inline(always)]
    fn count_recent(&mut self, game: &G) -> Counted {
        let (recent, unwatched) = (self.table.recent.view(), self.witness.unwatched());
        self.line.count(
            #[inline(always)]
            move |step: &Step<G::State>| {
                let key = game.key(&step.next);
                let hash = quick_hash(&key);
                let worth = recent.get(&key, hash).filter(|_| hash & unwatched != 0)?;
                worth.through(step.link)
            },
        )
    }

    /// Puts the state of the last result on the line, unless the table spares that.
    #[inline(always)]
    fn descend(&mut self, game: &G, budget: &mut Budget<'_>) -> Result<(), Error> {
        let key = game.key(self.line.next_state());
        let hash = quick_hash(&key);
        self.witness.see(self.line.next_state(), hash);
        if let Some(worth) = self.table.recent.view().get(&key, hash) {
            return self.count_one(worth);
        }
        if let Some(worth) = self.look_up_the_line() {
            return self.count_one(worth);
        }
        let is_urgent = self.table.threshold.is_urgent(hash);
        if is_urgent && let Some(worth) = self.table.fetch(&key, hash) {
            return self.count_one(worth);
        } else if self.keys.contains(hash, &key) {
            return Err(Error::Cycle);
        }
        let state = self.line.next_state().clone();
        budget.room.weigh(&state);
        budget.room.weigh(&key);
        let moves = self.moves.fill(|out| game.moves(&state, out), budget)?;
        let depth = self.line.len();
        self.line.push(game, &state, moves, &mut budget.room)?;
        self.keys.push(hash, key);
        self.looked_up += usize::from(is_urgent && self.looked_up == depth);
        self.expanded += 1;
        Ok(())
    }

    /// Looks up each state on the line whose search has taken long enough. If it finds one, it cuts the
    /// line there, and returns its worth.
    #[inline(always)]
    fn look_up_the_line(&mut self) -> Option<Worth> {
        while self.looked_up < self.line.len()
            && self.line.work_since(self.looked_up) >= self.table.threshold.patience()
        {
            let ancestor = self.keys.get(self.looked_up);
            if let Some(worth) = self.table.fetch(&ancestor.key, ancestor.hash) {
                self.line.cut_to(self.looked_up);
                self.keys.truncate(self.looked_up);
                return Some(worth);
            }
            self.looked_up += 1;
        }
        None
    }

    /// Takes the last state off the line, and counts the result that led to it.
    #[inline(always)]
    fn ascend(&mut self, worth: Worth) -> Result<(), Error> {
        let depth = self.line.len() - 1;
        let cost = Cost::of(self.line.work_since(depth));
        let ancestor = self.keys.pop().expect("each state on the line has a key");
        self.line.cut_to(depth);
        self.looked_up = self.looked_up.min(depth);
        (self.table).add(ancestor.key, ancestor.hash, Known { worth, cost });
        self.count_one(worth)
    }

    #[inline(always)]
    fn count_one(&mut self, worth: Worth) -> Result<(), Error> {
        (self.line.count_one(worth)).ok_or_else(|| self.fault(ChanceCause::Overflow))
    }

    /// The error for the last state on the line, or for the root if there is none.
    #[cold]
    fn fault(&self, cause: ChanceCause) -> Error {
        let way = self.line.way();
        ChanceFault {
            cause,
            start: 0,
            way,
        }
        .into()
    }
}

/// The line has only one of the root's moves, so a fault must be told which that is.
fn by_move(mut error: Error, mv: usize) -> Error {
    if let Error::Chance(fault) = &mut error {
        match (fault.way.first_mut(), &mut fault.cause) {
            (Some(first), _) => first.mv = mv,
            (None, ChanceCause::NoResult { number }) => *number = mv,
            (None, _) => {}
        }
    }
    error
}
