//! The legal moves of each position on a line of play, and their names.

use std::fmt::{self, Display, Write};
use std::io;
use std::ops::Range;

use super::error::Error;
use crate::game::{Moves, Ranked};
use crate::limits::Budget;

/// A longer list is sorted by name, and searched by halving.
const SHORT_LIST: usize = 32;

/// Where one position's moves and names begin. Only the last one opened may be used.
#[derive(Clone, Copy)]
pub(super) struct List {
    first: usize,
    text_start: usize,
}

/// Why a name picks out no move.
pub(super) enum Miss {
    Unknown,
    Shared,
}

/// Whether moves are put in the order of their ranks, which only the writer has a use for.
#[derive(Clone, Copy)]
pub(super) enum Ranks {
    Followed,
    Ignored,
}

pub(super) struct NamedMoves<M> {
    ranks: Ranks,
    moves: Vec<Ranked<M>>,
    scratch: Vec<Ranked<M>>,
    /// Where the name of each move is in `text`. The last list has none until it needs them.
    names: Vec<Range<usize>>,
    /// The indexes of each named list, in the order of their names if it is long.
    order: Vec<usize>,
    text: String,
}

impl<M: Display> NamedMoves<M> {
    pub(super) fn new(ranks: Ranks) -> Self {
        Self {
            ranks,
            moves: Vec::new(),
            scratch: Vec::new(),
            names: Vec::new(),
            order: Vec::new(),
            text: String::new(),
        }
    }

    /// How many moves are held.
    pub(super) fn len(&self) -> usize {
        self.moves.len()
    }

    /// Lists a state's moves, in what the size limit leaves beside `held` other things. Every
    /// list still open must have been named.
    #[inline]
    pub(super) fn open(
        &mut self,
        generate: impl FnOnce(&mut Moves<'_, M>),
        held: usize,
        budget: &mut Budget<'_>,
    ) -> Result<List, Error> {
        debug_assert_eq!(self.names.len(), self.moves.len());
        let (first, text_start) = (self.moves.len(), self.text.len());
        let end = budget.room.items().saturating_sub(held);
        let listed = match self.ranks {
            Ranks::Followed => Moves::append(&mut self.moves, end, generate),
            Ranks::Ignored => {
                Moves::unsorted(&mut self.scratch, end.saturating_sub(first), generate)
            }
        };
        listed.map_err(|_| budget.room.too_large())?;
        self.moves.append(&mut self.scratch);
        budget.worked(self.moves.len() - first);
        Ok(List { first, text_start })
    }

    #[inline]
    pub(super) fn close(&mut self, list: List) {
        self.moves.truncate(list.first);
        self.names.truncate(list.first);
        self.order.truncate(list.first);
        self.text.truncate(list.text_start);
    }

    /// The indexes of a list's moves.
    #[inline]
    pub(super) fn indexes(&self, list: List) -> Range<usize> {
        list.first..self.moves.len()
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> &M {
        &self.moves[index].mv
    }

    /// The name of a move whose list has been named.
    #[inline]
    pub(super) fn name(&self, index: usize) -> &[u8] {
        &self.text.as_bytes()[self.names[index].clone()]
    }

    /// Names a list's moves, unless that is done.
    #[inline]
    pub(super) fn name_all(&mut self, list: List, budget: &mut Budget<'_>) -> Result<(), Error> {
        if self.names.len() == self.moves.len() {
            return Ok(());
        }
        for index in self.indexes(list) {
            budget.tick()?;
            let start = self.text.len();
            write!(self.text, "{}", self.moves[index].mv).map_err(io::Error::other)?;
            self.names.push(start..self.text.len());
            self.order.push(index);
        }
        if self.indexes(list).len() > SHORT_LIST {
            let name = |index: usize| &self.text.as_bytes()[self.names[index].clone()];
            self.order[list.first..].sort_unstable_by_key(|&index| name(index));
        }
        Ok(())
    }

    /// [`find`](Self::find), for a list that is asked only once and so is not worth naming.
    #[inline]
    pub(super) fn find_once(
        &self,
        list: List,
        name: &[u8],
        budget: &mut Budget<'_>,
    ) -> Result<Result<usize, Miss>, Error> {
        let mut found = Err(Miss::Unknown);
        for index in self.indexes(list) {
            budget.tick()?;
            let mut unmatched = Unmatched(Some(name));
            write!(unmatched, "{}", self.get(index)).map_err(io::Error::other)?;
            if unmatched.0.is_some_and(<[u8]>::is_empty) {
                if found.is_ok() {
                    return Ok(Err(Miss::Shared));
                }
                found = Ok(index);
            }
        }
        Ok(found)
    }

    /// The index of the one move with this name, in a list that has been named.
    #[inline]
    pub(super) fn find(&self, list: List, name: &[u8]) -> Result<usize, Miss> {
        let mut near = &self.order[list.first..];
        if near.len() > SHORT_LIST {
            let start = near.partition_point(|&index| self.name(index) < name);
            near = &near[start..near.len().min(start + 2)];
        }
        let mut matches = near.iter().filter(|&&index| self.name(index) == name);
        match (matches.next(), matches.next()) {
            (Some(&index), None) => Ok(index),
            (None, _) => Err(Miss::Unknown),
            _ => Err(Miss::Shared),
        }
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
