//! Counting the lines from a start to the ends that count, depth first and with each state once.
//!
//! States that can all reach one another have lines that count or have none, all alike. So the search
//! finds those sets on its way, as Tarjan's does, and marks each set as a whole.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::engine::Error;
use crate::engine::graph::{bytes, reserve};
use crate::limits::Budget;

/// A count that is too large to tell.
pub(super) const TOO_MANY: u128 = u128::MAX;

/// A state's mark is one of these, or else its *rank*: its place in the order that states were
/// entered, counted from [`FIRST_RANK`].
const UNSEEN: u32 = 0;
/// No line that counts goes on from it.
const ASTRAY: u32 = 1;
const COUNTED: u32 = 2;
const FIRST_RANK: u32 = 3;

#[derive(Clone, Copy)]
struct Frame {
    /// Where its moves begin among the targets, just after the state itself.
    first: usize,
    count: u128,
    /// The least rank that play from here has come back to, or `u32::MAX`.
    earliest: u32,
}

/// The states are numbered, and each may carry a `T`. After a stop or a panic, it can go on.
#[derive(Clone)]
pub(super) struct Lines<T> {
    marks: Vec<u32>,
    entered: u32,
    /// How many lines go on from each state that has more than one.
    counts: HashMap<u32, u128, FixedState>,
    line: Vec<Frame>,
    targets: Vec<(u32, T)>,
    /// The states that are done, but lead back to the line.
    waiting: Vec<u32>,
    /// Whether a line that counts can go round a cycle.
    pub(super) is_endless: bool,
}

impl<T> Lines<T> {
    pub(super) fn new(start: u32, carried: T) -> Self {
        Self {
            marks: Vec::new(),
            entered: 0,
            counts: HashMap::default(),
            line: Vec::new(),
            targets: vec![(start, carried)],
            waiting: Vec::new(),
            is_endless: false,
        }
    }

    fn mark(&self, number: u32) -> u32 {
        *self.marks.get(number as usize).unwrap_or(&UNSEEN)
    }

    /// Whether a line that counts goes on from a state that is done.
    pub(super) fn has_line_from(&self, number: u32) -> bool {
        self.mark(number) == COUNTED
    }

    /// How many do, unless the lines from the start are endless.
    pub(super) fn count_from(&self, number: u32) -> Option<u128> {
        (!self.is_endless).then(|| self.lines_from(number))
    }

    fn lines_from(&self, number: u32) -> u128 {
        match self.has_line_from(number) {
            true => *self.counts.get(&number).unwrap_or(&1),
            false => 0,
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.line.len()
    }

    /// Counts on as far as a new state, which must then be [entered](Self::enter), or to the end.
    pub(super) fn next_new(&mut self, budget: &mut Budget<'_>) -> Result<Option<&(u32, T)>, Error> {
        while let Some(&(number, _)) = self.targets.last() {
            budget.tick()?;
            let mark = self.mark(number);
            let (count, earliest) = match self.line.last() {
                _ if mark == UNSEEN => break,
                Some(&frame) if frame.first == self.targets.len() => {
                    self.leave(number, frame, budget)?;
                    (
                        frame.count,
                        if frame.earliest < mark {
                            frame.earliest
                        } else {
                            u32::MAX
                        },
                    )
                }
                _ if mark >= FIRST_RANK => (0, mark),
                _ => (self.lines_from(number), u32::MAX),
            };
            self.targets.pop();
            if let Some(parent) = self.line.last_mut() {
                parent.count = parent.count.saturating_add(count);
                parent.earliest = parent.earliest.min(earliest);
            }
        }
        Ok(self.targets.last())
    }

    /// Takes the last state off the line, as all its moves are done.
    fn leave(&mut self, number: u32, frame: Frame, budget: &Budget<'_>) -> Result<(), Error> {
        (self.counts.try_reserve(1)).map_err(|_| budget.room.too_large())?;
        reserve(&mut self.waiting, 1, &budget.room)?;
        let rank = self.mark(number);
        self.is_endless |= frame.earliest <= rank && frame.count > 0;
        self.line.pop();
        self.waiting.push(number);
        if frame.earliest < rank {
            return Ok(());
        }
        while let Some(member) =
            (self.waiting).pop_if(|member| self.marks[*member as usize] >= rank)
        {
            self.marks[member as usize] = if frame.count > 0 { COUNTED } else { ASTRAY };
        }
        if frame.count > 1 {
            self.counts.insert(number, frame.count);
        }
        Ok(())
    }

    /// Takes where the new state's moves lead, and whether a line that ends there `counts`.
    pub(super) fn enter(
        &mut self,
        onward: &mut Vec<(u32, T)>,
        counts: bool,
        budget: &Budget<'_>,
    ) -> Result<(), Error> {
        let first = self.targets.len();
        let number = self.targets[first - 1].0 as usize;
        let unmarked = (number + 1).saturating_sub(self.marks.len());
        reserve(&mut self.marks, unmarked, &budget.room)?;
        reserve(&mut self.line, 1, &budget.room)?;
        reserve(&mut self.targets, onward.len(), &budget.room)?;
        self.marks.resize(self.marks.len() + unmarked, UNSEEN);
        self.marks[number] = FIRST_RANK + self.entered;
        self.entered += 1;
        self.line.push(Frame {
            first,
            count: counts.into(),
            earliest: u32::MAX,
        });
        self.targets.append(onward);
        Ok(())
    }

    /// The memory that it holds, if each `T` owns so much.
    pub(super) fn bytes(&self, owned: usize) -> usize {
        // The map may be doubling.
        let counts = self.counts.capacity() * 7 / 2 * size_of::<(u32, u128)>();
        let targets = bytes(&self.targets) + self.targets.len() * owned;
        bytes(&self.marks) + bytes(&self.line) + bytes(&self.waiting) + targets + counts
    }
}
