//! Counting the lines from a start to the ends that count, depth first and with each state once.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::engine::Error;
use crate::engine::graph::{bytes, reserve};
use crate::limits::Budget;

/// A count that is too large to tell.
pub(super) const TOO_MANY: u128 = u128::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    OnLine,
    /// On the line, and a move has come back to it.
    OnCycle,
    /// No line that counts goes on from it.
    Astray,
    Counted,
}

#[derive(Clone, Copy)]
struct Frame {
    /// Where its moves begin among the targets, just after the state itself.
    first: usize,
    count: u128,
}

/// The states are numbered from the start, which is 0, and each may carry a `T`. After a stop or a
/// panic, it can go on.
#[derive(Clone)]
pub(super) struct Lines<T> {
    marks: Vec<Mark>,
    /// How many lines go on from each state that has more than one.
    counts: HashMap<u32, u128, FixedState>,
    line: Vec<Frame>,
    targets: Vec<(u32, T)>,
}

impl<T> Lines<T> {
    pub(super) fn new(start: T) -> Self {
        Self {
            marks: Vec::new(),
            counts: HashMap::default(),
            line: Vec::new(),
            targets: vec![(0, start)],
        }
    }

    /// How many lines that count go on from a state that is done.
    pub(super) fn from(&self, number: u32) -> u128 {
        match self.marks.get(number as usize) {
            Some(Mark::Counted) => *self.counts.get(&number).unwrap_or(&1),
            _ => 0,
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.line.len()
    }

    /// Counts on as far as a new state, which must then be [entered](Self::enter), or to the end.
    pub(super) fn next_new(&mut self, budget: &mut Budget<'_>) -> Result<Option<&(u32, T)>, Error> {
        while let Some(&(number, _)) = self.targets.last() {
            budget.tick()?;
            let done = self.line.last().filter(|it| it.first == self.targets.len());
            match (self.marks.get_mut(number as usize), done) {
                (None | Some(Mark::Unseen), _) => break,
                // A state on a cycle may wrongly seem astray, but only if an earlier one on it is not.
                (Some(Mark::OnCycle), Some(Frame { count: 1.., .. })) => {
                    return Err(Error::EndlessCount);
                }
                (Some(mark), Some(&Frame { count, .. })) => {
                    (self.counts.try_reserve(1)).map_err(|_| budget.room.too_large())?;
                    self.counts.extend((count > 1).then_some((number, count)));
                    *mark = [Mark::Astray, Mark::Counted][usize::from(count > 0)];
                    self.line.pop();
                }
                (Some(mark @ Mark::OnLine), None) => *mark = Mark::OnCycle,
                (Some(_), None) => {}
            }
            let count = self.from(number);
            self.targets.pop();
            if let Some(frame) = self.line.last_mut() {
                frame.count = frame.count.saturating_add(count);
            }
        }
        Ok(self.targets.last())
    }

    /// Takes where the new state's moves lead, and whether a line that ends there `counts`.
    pub(super) fn enter(
        &mut self,
        onward: &mut Vec<(u32, T)>,
        counts: bool,
        budget: &Budget<'_>,
    ) -> Result<(), Error> {
        let (first, count) = (self.targets.len(), counts.into());
        let number = self.targets[first - 1].0 as usize;
        let unmarked = (number + 1).saturating_sub(self.marks.len());
        reserve(&mut self.marks, unmarked, &budget.room)?;
        reserve(&mut self.line, 1, &budget.room)?;
        reserve(&mut self.targets, onward.len(), &budget.room)?;
        self.marks.resize(self.marks.len() + unmarked, Mark::Unseen);
        self.marks[number] = Mark::OnLine;
        self.line.push(Frame { first, count });
        self.targets.append(onward);
        Ok(())
    }

    /// The memory that it holds, if each `T` owns so much.
    pub(super) fn bytes(&self, owned: usize) -> usize {
        // The map may be doubling.
        let counts = self.counts.capacity() * 7 / 2 * size_of::<(u32, u128)>();
        let targets = bytes(&self.targets) + self.targets.len() * owned;
        bytes(&self.marks) + bytes(&self.line) + targets + counts
    }
}
