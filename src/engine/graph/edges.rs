//! Rows of numbers, end to end: most often a row for each state, with the targets of its moves.

use std::ops::Range;

use super::{bytes, reserve};
use crate::limits::{Lack, Room, TooLarge};

#[derive(Clone, Default)]
pub(crate) struct Edges {
    /// Where each row ends.
    pub(crate) ends: Vec<u32>,
    pub(crate) targets: Vec<u32>,
}

impl Edges {
    #[inline]
    pub(crate) fn rows(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(crate) fn span(&self, row: usize) -> Range<usize> {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        start as usize..self.ends[row] as usize
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> &[u32] {
        &self.targets[self.span(row)]
    }

    /// A state beyond the last row has no moves.
    #[inline]
    pub(crate) fn row_or_empty(&self, row: usize) -> &[u32] {
        if row < self.rows() {
            self.row(row)
        } else {
            &[]
        }
    }

    /// Whether play can come back to the states of a component of these rows.
    pub(crate) fn is_cycle(&self, members: &[u32]) -> bool {
        members.len() > 1 || self.row_or_empty(members[0] as usize).contains(&members[0])
    }

    /// The row that has the target at this place.
    pub(crate) fn row_of(&self, place: u32) -> usize {
        self.ends.partition_point(|&end| end <= place)
    }

    /// Ends the row that the last targets belong to.
    #[inline]
    pub(crate) fn end_row(&mut self) {
        self.ends.push(self.targets.len() as u32);
    }

    /// Adds the rows of `targets` that end at `ends`, or on an error none.
    pub(crate) fn append(
        &mut self,
        ends: &[u32],
        targets: &[u32],
        room: &Room,
    ) -> Result<(), TooLarge> {
        let start = self.targets.len();
        if u32::try_from(start + targets.len()).is_err() {
            return Err(room.lacking(Lack::Size, start));
        }
        reserve(&mut self.ends, ends.len(), room)?;
        reserve(&mut self.targets, targets.len(), room)?;
        self.ends.extend(ends.iter().map(|end| start as u32 + end));
        self.targets.extend_from_slice(targets);
        Ok(())
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes(&self.ends) + bytes(&self.targets)
    }
}
