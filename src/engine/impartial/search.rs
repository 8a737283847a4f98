//! The line of positions being searched, and the choice of a method for each.
//!
//! The search advances in short steps. Each calls the game's code before it changes anything that
//! matters, so the line outlives a stop or a panic. The options listed for the line are only a
//! cache: everything learnt from them is in the memo, so they can be dropped and listed again,
//! even in another order.

use std::hash::Hash;

use super::Impartial;
use super::couples::Couples;
use super::knowledge::{Goal, Knowledge, Unsolved};
use super::memo::{Lookout, Memo};
use super::mex::Mex;
use super::options::{OptionList, Options};
use super::policy::Policy;
use super::workspace::{Next, Workspace};
use crate::engine::Error;
use crate::engine::tuning::{OPTIONS_PER_POSITION, SPARE_OPTIONS, WARM_UP};
use crate::limits::Budget;

/// A position on the line.
#[derive(Clone)]
struct Frame<P> {
    position: P,
    goal: Goal,
    /// What was known when its search began.
    known: Unsolved,
}

/// The work on a frame whose options are held.
#[derive(Clone, Copy)]
struct Expansion {
    depth: u32,
    first_option: u32,
    end_option: u32,
    method: Method,
}

#[derive(Clone, Copy)]
enum Method {
    Mex(Mex),
    Couples(Couples),
}

#[derive(Clone)]
pub(super) struct Search<P> {
    pub(super) work: Workspace<P>,
    line: Vec<Frame<P>>,
    /// For the last few frames of the line, perhaps without the very last.
    expansions: Vec<Expansion>,
    /// Whether the line is no longer wanted.
    abandoned: bool,
    /// The size of the largest list of options so far.
    widest: usize,
    pub(super) policy: Policy,
    /// How many times the options of a position have been listed.
    pub(super) expanded: u64,
}

impl<P: Clone + Eq + Hash> Search<P> {
    /// The most memory for a position: a map that is doubling holds both its arrays, with seven slots
    /// in eight in use. One on the line counts twice.
    pub(super) const ITEM_BYTES: usize = (size_of::<(P, Unsolved)>() + 1) * 24 / 7;

    pub(super) fn new() -> Self {
        Self {
            work: Workspace {
                memo: Memo::new(),
                options: OptionList::new(),
                found: Vec::new(),
                pending: Vec::new(),
                reached: Vec::new(),
                lookups: 0,
            },
            line: Vec::new(),
            expansions: Vec::new(),
            abandoned: false,
            widest: 0,
            policy: Policy::after(WARM_UP),
            expanded: 0,
        }
    }

    /// Gives up the line. The next run takes it down.
    pub(super) fn abandon(&mut self) {
        self.abandoned = true;
    }

    /// Starts a line at `position`, or adds it to the line.
    pub(super) fn descend(&mut self, position: P, goal: Goal, mut known: Unsolved) {
        self.work.memo.enter(position.clone(), known);
        known.visits = known.visits.saturating_add((goal != Goal::Glance).into());
        self.line.push(Frame {
            position,
            goal,
            known,
        });
    }

    /// Searches until the line is empty, and pays for one step more.
    ///
    /// Each step is paid for before the next begins, so a call with a single node gains ground.
    pub(super) fn run<G: Impartial<Position = P>>(
        &mut self,
        game: &G,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        loop {
            if self.abandoned {
                self.take_down(budget)?;
            }
            while self.work.lookups > 1 {
                budget.spend()?;
                self.work.lookups -= 1;
            }
            budget.spend()?;
            self.work.lookups = 0;
            if self.line.is_empty() {
                return Ok(());
            }
            self.step(game, budget)?;
        }
    }

    fn take_down(&mut self, budget: &mut Budget<'_>) -> Result<(), Error> {
        self.drop_expansions();
        while self.retreat() {
            if self.line.len() % 1024 == 1023 {
                budget.check()?;
            }
        }
        self.work.lookups = 0;
        self.abandoned = false;
        Ok(())
    }

    /// Takes the last position off the line unfinished, and says if there was one.
    fn retreat(&mut self) -> bool {
        if let Some(frame) = self.line.last() {
            (self.work.memo).leave(&frame.position, Knowledge::Unsolved(frame.known));
        }
        self.line.pop().is_some()
    }

    fn drop_expansions(&mut self) {
        self.expansions.clear();
        self.work.found.clear();
        self.work.pending.clear();
        self.work.options.truncate(0);
    }

    fn step<G: Impartial<Position = P>>(
        &mut self,
        game: &G,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        let depth = self.line.len() - 1;
        if (self.expansions.last()).is_none_or(|expansion| expansion.depth as usize != depth) {
            self.list(game, budget)?;
        }
        let (frame, top) = (&self.line[depth], self.expansions.len() - 1);
        let expansion = &mut self.expansions[top];
        let options = expansion.first_option as usize..expansion.end_option as usize;
        let next = match &mut expansion.method {
            Method::Mex(mex) => mex.step(game, &mut self.work, options.clone())?,
            Method::Couples(_) if self.policy.solves_in_full(frame.goal) => Next::StopPruning,
            Method::Couples(couples) => {
                couples.step(game, &mut self.work, options.clone(), frame.goal)?
            }
        };
        match next {
            Next::Continue => {}
            Next::Descend(part, goal, known) => {
                self.descend(self.work.options.parts[part].clone(), goal, known);
            }
            Next::Finish(knowledge) => {
                self.work.memo.leave(&frame.position, knowledge);
                expansion.method.release(&mut self.work);
                self.expansions.pop();
                self.line.pop();
                self.work.options.truncate(options.start);
            }
            Next::StopPruning => {
                expansion.method.release(&mut self.work);
                expansion.method = Method::Mex(Mex::new(&self.work, options.start));
            }
        }
        Ok(())
    }

    /// Lists the options of the top frame.
    fn list<G: Impartial<Position = P>>(
        &mut self,
        game: &G,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        // A panic may have left half a list.
        let held = self.expansions.last().map_or(0, |below| below.end_option);
        self.work.options.truncate(held as usize);
        // Allowing twice the widest list means that most of what is dropped was listed only once,
        // which keeps the cost of listing again within a constant factor.
        let positions = self.work.memo.len();
        let allowance = SPARE_OPTIONS + OPTIONS_PER_POSITION * positions + 2 * self.widest;
        if self.work.options.size() > allowance {
            self.drop_expansions();
        }
        let depth = self.line.len() - 1;
        let (goal, mut known) = (self.line[depth].goal, self.line[depth].known);
        budget.room.weigh(&self.line[depth].position);
        let prunes = self.policy.prunes(goal, depth, known.visits);
        let first_option = loop {
            let Workspace { memo, options, .. } = &mut self.work;
            let lookout = match goal {
                Goal::Couple(heap) if prunes => Some(Lookout::new(memo, &mut known.possible, heap)),
                _ => None,
            };
            let (first_option, position) = (options.len(), &self.line[depth].position);
            self.expanded += 1;
            let list = |out: &mut Options<'_, P>| game.options(position, out);
            match options.append(list, positions + depth, lookout, budget) {
                Ok(()) => break first_option,
                Err(too_large) if first_option == 0 => return Err(too_large.into()),
                Err(_) => self.drop_expansions(),
            }
        };

        let options = &self.work.options;
        let count = options.len() - first_option;
        let parts = options.parts.len() - options.start(first_option);
        self.widest = self.widest.max(count).max(parts);
        let narrow = Policy::is_narrow(count, parts);
        let method = if known.meets(goal) {
            self.work.lookups += count as u64;
            Method::Couples(Couples::settled(&self.work, known))
        } else if prunes && narrow {
            Method::Couples(Couples::new(&self.work, known))
        } else if goal == Goal::Glance {
            known.breadth = u8::MAX;
            Method::Couples(Couples::settled(&self.work, known))
        } else {
            Method::Mex(Mex::new(&self.work, first_option))
        };
        self.expansions.push(Expansion {
            depth: depth as u32,
            first_option: first_option as u32,
            end_option: options.len() as u32,
            method,
        });
        if goal != Goal::Glance && !known.meets(goal) {
            let was_warming_up = self.policy.is_warming_up();
            self.policy.note_listing(count);
            // The line so far asks for nimbers that pruning would not.
            self.abandoned = was_warming_up && !self.policy.is_warming_up();
        }
        Ok(())
    }
}

#[cfg(feature = "serde")]
impl<P: Clone + Eq + Hash> Search<P> {
    /// The unsolved positions that have been met, on the line or off it.
    pub(super) fn half_solved(&self) -> impl Iterator<Item = (&P, Unsolved)> {
        let line = self.line.iter().map(|frame| (&frame.position, frame.known));
        self.work.memo.half_solved().chain(line)
    }

    /// Takes the line down, as it may hold positions that `loaded` solves, and takes `loaded` in.
    pub(super) fn absorb(&mut self, loaded: Memo<P>) {
        self.abandon();
        self.drop_expansions();
        while self.retreat() {}
        self.work.memo.absorb(loaded);
    }
}

impl Method {
    /// Takes this method's items off the stacks.
    fn release<P>(&self, work: &mut Workspace<P>) {
        match self {
            Self::Mex(mex) => mex.release(work),
            Self::Couples(couples) => couples.release(work),
        }
    }
}
