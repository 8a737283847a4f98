//! The names of the legal moves of each position on a line of play. The moves are kept elsewhere.

use std::fmt::{self, Write};
use std::io;
use std::ops::Range;

use smallvec::SmallVec;

use super::error::{Error, Reason, quote};
use crate::limits::Budget;

/// A longer list is sorted by name, and searched by halving.
const SHORT_LIST: usize = 32;

/// Where one position's moves and names begin. Only the last one opened may be used.
#[derive(Clone, Copy)]
pub(super) struct List {
    pub(super) first: usize,
    text_start: usize,
}

/// A move's name, as a part of the text.
struct Name {
    span: Range<usize>,
    /// Whether the proof has given it.
    is_answered: bool,
}

/// Writes the name of the move with an index.
pub(super) type WriteName<'a> = dyn Fn(usize, &mut dyn Write) -> fmt::Result + 'a;

#[derive(Default)]
pub(super) struct Names {
    /// How many moves the open lists have.
    moves: usize,
    /// The last list has no names until it needs them.
    names: Vec<Name>,
    /// The indexes of each named list, in the order of their names if it is long.
    order: Vec<usize>,
    text: String,
}

impl Names {
    /// Opens a list that ends at this index. Every list still open must have been named.
    #[inline]
    pub(super) fn open(&mut self, end: usize) -> List {
        debug_assert_eq!(self.names.len(), self.moves);
        List {
            first: std::mem::replace(&mut self.moves, end),
            text_start: self.text.len(),
        }
    }

    #[inline]
    pub(super) fn close(&mut self, list: List) {
        self.moves = list.first;
        self.names.truncate(list.first);
        self.order.truncate(list.first);
        self.text.truncate(list.text_start);
    }

    /// The indexes of a list's moves.
    #[inline]
    pub(super) fn indexes(&self, list: List) -> Range<usize> {
        list.first..self.moves
    }

    /// The name of a move whose list has been named.
    #[inline]
    pub(super) fn name(&self, index: usize) -> &[u8] {
        &self.text.as_bytes()[self.names[index].span.clone()]
    }

    /// Names a list's moves, unless that is done.
    pub(super) fn name_all(
        &mut self,
        list: List,
        write: &WriteName<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<(), Error> {
        if self.names.len() == self.moves {
            return Ok(());
        }
        for index in self.indexes(list) {
            budget.tick()?;
            let start = self.text.len();
            write(index, &mut self.text).map_err(io::Error::other)?;
            let (span, is_answered) = (start..self.text.len(), false);
            self.names.push(Name { span, is_answered });
            self.order.push(index);
        }
        if self.indexes(list).len() > SHORT_LIST {
            let name = |index: usize| &self.text.as_bytes()[self.names[index].span.clone()];
            self.order[list.first..].sort_unstable_by_key(|&index| name(index));
        }
        Ok(())
    }

    /// [`find`](Self::find), for a list that is asked only once and so is not worth naming.
    pub(super) fn find_once(
        &self,
        list: List,
        name: &[u8],
        write: &WriteName<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<Result<usize, Reason>, Error> {
        let mut matches = SmallVec::<[usize; 2]>::new();
        for index in self.indexes(list) {
            budget.tick()?;
            let mut unmatched = Unmatched(Some(name));
            write(index, &mut unmatched).map_err(io::Error::other)?;
            matches.extend(unmatched.0.is_some_and(<[u8]>::is_empty).then_some(index));
        }
        Ok(only(matches.into_iter(), name))
    }

    /// The index of the one move with this name, in a list that has been named.
    #[inline]
    fn find(&self, list: List, name: &[u8]) -> Result<usize, Reason> {
        let mut near = &self.order[list.first..];
        if near.len() > SHORT_LIST {
            let start = near.partition_point(|&index| self.name(index) < name);
            near = &near[start..near.len().min(start + 2)];
        }
        let matches = near.iter().copied().filter(|&it| self.name(it) == name);
        only(matches, name)
    }

    /// Finds the move that a proof names, which it may do only once.
    pub(super) fn answer(&mut self, list: List, name: &[u8]) -> Result<usize, Reason> {
        let index = self.find(list, name)?;
        match std::mem::replace(&mut self.names[index].is_answered, true) {
            true => Err(Reason::RepeatedMove { name: quote(name) }),
            false => Ok(index),
        }
    }

    #[inline]
    pub(super) fn is_answered(&self, index: usize) -> bool {
        self.names.get(index).is_some_and(|name| name.is_answered)
    }

    /// The name to write for a move, unless another has it too.
    pub(super) fn own_name(
        &mut self,
        list: List,
        index: usize,
        write: &WriteName<'_>,
        budget: &mut Budget<'_>,
    ) -> Result<&[u8], Error> {
        self.name_all(list, write, budget)?;
        self.find(list, self.name(index)).map_err(unnameable)?;
        Ok(self.name(index))
    }
}

#[inline]
fn only(mut matches: impl Iterator<Item = usize>, name: &[u8]) -> Result<usize, Reason> {
    match (matches.next(), matches.next()) {
        (Some(index), None) => Ok(index),
        (None, _) => Err(Reason::NoSuchMove { name: quote(name) }),
        _ => Err(Reason::SharedName { name: quote(name) }),
    }
}

/// The writer's error, for a name that the checker would refuse.
pub(super) fn unnameable(reason: Reason) -> Error {
    match reason {
        Reason::SharedName { name } => Error::SharedName { name },
        _ => crate::Error::Inconsistent.into(),
    }
}

/// What is left of a name after the text written so far, or `None` if that differs from it.
struct Unmatched<'a>(Option<&'a [u8]>);

impl Write for Unmatched<'_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        // Most names differ at once, which a loop sees sooner than a call to compare memory.
        let agrees = |rest: &&[u8]| rest.iter().zip(text.bytes()).all(|(&a, b)| a == b);
        self.0 = (self.0.filter(agrees)).and_then(|rest| rest.get(text.len()..));
        Ok(())
    }
}
