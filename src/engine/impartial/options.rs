//! Lists of options.

use std::fmt;
use std::ops::Range;

use super::memo::Lookout;
use crate::limits::{Budget, TooLarge};

/// The options of one or more positions, end to end.
#[derive(Clone, Debug)]
pub(super) struct OptionList<P> {
    pub(super) parts: Vec<P>,
    /// Where each option's parts end.
    pub(super) ends: Vec<u32>,
}

impl<P> OptionList<P> {
    pub(super) fn new() -> Self {
        Self {
            parts: Vec::new(),
            ends: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// What the list counts for under the size limit.
    pub(super) fn size(&self) -> usize {
        self.parts.len().max(self.ends.len())
    }

    /// Where the parts of an option begin, or those of the next one would.
    pub(super) fn start(&self, option: usize) -> usize {
        self.ends[..option].last().map_or(0, |&end| end as usize)
    }

    pub(super) fn span(&self, option: usize) -> Range<usize> {
        self.start(option)..self.ends[option] as usize
    }

    pub(super) fn truncate(&mut self, options: usize) {
        self.ends.truncate(options);
        self.parts.truncate(self.start(options));
    }

    /// Adds the options that `list` gives: all, or as many as `lookout` needs, or none if the list and
    /// `held_elsewhere` would together pass the size limit.
    pub(super) fn append<'a>(
        &'a mut self,
        list: impl FnOnce(&mut Options<'_, P>),
        held_elsewhere: usize,
        lookout: Option<Lookout<'a, P>>,
        budget: &mut Budget<'_>,
    ) -> Result<(), TooLarge> {
        let (before, size_before) = (self.len(), self.size());
        budget.room.hold(held_elsewhere + size_before)?;
        let mut out = Options {
            list: self,
            capacity: budget.room.items() - held_elsewhere,
            lookout,
            intake: Intake::Open,
        };
        list(&mut out);
        if out.intake == Intake::Overflowed {
            out.list.truncate(before);
            return Err(budget.room.too_large());
        }
        budget.worked(out.list.size() - size_before);
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Intake {
    Open,
    /// An option has answered the question.
    Satisfied,
    Overflowed,
}

/// Where an [`Impartial`](crate::Impartial) game lists the results of its moves.
///
/// It stores nothing more, and draws nothing more from an iterator, once an option has settled
/// what the search wants to know. So a lazy iterator of parts spares their cost. It stops in the
/// same way at the [size limit](crate::Limits::size_limit), and the query is then too large.
pub struct Options<'a, P> {
    list: &'a mut OptionList<P>,
    /// The most parts that the list may hold, and the most options.
    capacity: usize,
    lookout: Option<Lookout<'a, P>>,
    intake: Intake,
}

impl<P> Options<'_, P> {
    /// Adds a move that leaves `position`.
    #[inline]
    pub fn push(&mut self, position: P) {
        self.push_sum([position]);
    }

    /// Adds a move that leaves any number of independent parts. Later moves are each made in one.
    #[inline]
    pub fn push_sum(&mut self, parts: impl IntoIterator<Item = P>) {
        if self.is_full() {
            return;
        }
        let list = &mut *self.list;
        let start = list.parts.len();
        for part in parts {
            if list.parts.len() == self.capacity {
                self.intake = Intake::Overflowed;
                return;
            }
            list.parts.push(part);
        }
        if list.ends.len() == self.capacity {
            self.intake = Intake::Overflowed;
            return;
        }
        list.ends.push(list.parts.len() as u32);
        if let Some(lookout) = &mut self.lookout
            && lookout.is_satisfied_by(&list.parts[start..])
        {
            self.intake = Intake::Satisfied;
        }
    }

    /// Whether no more options are taken, so that a long loop may as well end.
    #[inline]
    #[must_use]
    pub fn is_full(&self) -> bool {
        self.intake != Intake::Open
    }
}

impl<P> Extend<P> for Options<'_, P> {
    #[inline]
    fn extend<I: IntoIterator<Item = P>>(&mut self, positions: I) {
        let mut positions = positions.into_iter();
        if self.lookout.is_none() && !self.is_full() {
            // In bulk, as far as there is room.
            let room = self.capacity - self.list.size();
            let OptionList { parts, ends } = &mut *self.list;
            let start = parts.len();
            parts.extend(positions.by_ref().take(room));
            ends.extend((start..parts.len()).map(|part| part as u32 + 1));
            if parts.len() - start < room {
                return;
            }
        }
        while !self.is_full()
            && let Some(position) = positions.next()
        {
            self.push(position);
        }
    }
}

impl<P: fmt::Debug> fmt::Debug for Options<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Options").field(&self.list).finish()
    }
}
