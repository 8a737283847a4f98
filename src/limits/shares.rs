//! How a call's cap on memory is shared among its parts.
//!
//! A part that cannot forget is given a [`Room`], and is too large once that is full. Parts that are
//! at work together have shares that add up to the cap. The witness and the least share of a check come
//! on top, which is why the peak may pass the cap a little.

use super::room::{Room, Task};
use super::settings::Limits;

/// A fraction of some memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    parts: usize,
    of: usize,
}

impl Share {
    // Of a call's room, for what it holds beside the arrays that it counts.

    /// The states and moves that wait to be numbered, or the moves of one state.
    pub(crate) const BATCH: Self = Self::new(1, 4);
    /// The line of a puzzle's probe, or of a count of wins.
    pub(crate) const LINE: Self = Self::new(1, 4);
    /// What the states of a batch own.
    const OWNED_BY_A_BATCH: Self = Self::new(1, 16);
    /// The moves of the state at hand, and the line's keys, in a count of wins.
    pub(crate) const WAITING_MOVES: Self = Self::new(1, 8);
    /// The counts of open moves, in a table that is built from predecessors.
    pub(crate) const OPEN_MOVES: Self = Self::new(1, 8);
    /// A puzzle's nodes fill this much before it turns to probes alone.
    pub(crate) const PUZZLE_NODES: Self = Self::new(3, 4);

    // Of a `Solver`'s cap, for its transposition tables.

    /// Of the default, which is more than most users would have a table take.
    const DEFAULT_TABLES: Self = Self::new(1, 4);
    /// Of a cap that the user gave: at first, and once a call has needed more beside them.
    const TABLES: Self = Self::new(7, 8);
    const CROWDED_TABLES: Self = Self::new(1, 2);

    /// Of the table of an `Expectimax`, the most for its recent values.
    pub(crate) const RECENT: Self = Self::new(1, 64);

    // Of what the tables leave.

    /// For a value, at least this much goes to the lines, even if a listed game has the rest.
    const LEAST_LINES: Self = Self::new(1, 8);
    /// For a verdict the lines get this much, and listing the rest.
    const LINES_BESIDE_LISTING: Self = Self::new(1, 8);
    /// A search for a higher stake has this much for its table, and as much for the rest.
    const STAKED: Self = Self::new(1, 8);
    /// While a proof of a value is written, the lines have this much, beside the proof's positions.
    pub(crate) const LINES_BESIDE_A_PROOF: Self = Self::new(1, 4);
    /// Of what a thread's line of search may take: the line of a proof-number search, and as much for its numbers.
    pub(crate) const PROOF_NUMBERS: Self = Self::new(1, 8);
    /// The table of guesses, in suggesting.
    pub(crate) const GUESSES: Self = Self::new(1, 2);

    // Of any solver's cap, for its checks.

    /// The states that a search keeps only to notice twins.
    const WITNESS: Self = Self::new(1, 16);
    /// The guard, or the look for a loop, has what is free, but between these two.
    const LEAST_CHECK: Self = Self::new(1, 32);
    const MOST_CHECK: Self = Self::new(1, 4);

    const fn new(parts: usize, of: usize) -> Self {
        Self { parts, of }
    }

    fn for_tables(is_crowded: bool) -> Self {
        match is_crowded {
            true => Self::CROWDED_TABLES,
            false => Self::TABLES,
        }
    }

    pub(crate) fn of(self, bytes: usize) -> usize {
        bytes / self.of * self.parts
    }

    /// What to charge a room for an item of this size, so that such items fill only this share of it.
    pub(crate) const fn charge(self, item_bytes: usize) -> usize {
        item_bytes * self.of / self.parts
    }
}

impl Room {
    /// How many items may wait in a batch, beside what the caller counts.
    pub(crate) fn batch_items(&self) -> usize {
        let owners = Share::OWNED_BY_A_BATCH.of(self.bytes()) / self.owned().max(1);
        (self.items() / 2).min(owners).max(1)
    }
}

/// However small the cap, a `Solver` may hold this much beside its tables, and a `Puzzle` the second.
const LEAST_BESIDE_TABLES: usize = 4 << 20;
const LEAST_FOR_A_PUZZLE: usize = 1 << 20;

/// For checks, a smaller cap counts as this much, so that it does not turn them off in a small game.
const LEAST_CAP_FOR_CHECKS: usize = 32 << 20;

impl Limits {
    /// The room for a check that is made beside a solver which holds so many bytes. It is not bound by
    /// the size limit.
    pub(crate) fn spare_room(&self, held: usize, item_bytes: usize) -> Room {
        let cap = self.cap_for_checks();
        let bytes =
            (cap.saturating_sub(held)).clamp(Share::LEAST_CHECK.of(cap), Share::MOST_CHECK.of(cap));
        let room = Room::new(u32::MAX as usize, bytes);
        room.of(Task::Other, Share::BATCH.charge(2 * item_bytes))
    }

    pub(crate) fn witness_bytes(&self) -> usize {
        Share::WITNESS.of(self.cap_for_checks())
    }

    fn cap_for_checks(&self) -> usize {
        self.room().bytes().max(LEAST_CAP_FOR_CHECKS)
    }

    pub(crate) fn puzzle_room(&self) -> Room {
        let room = self.room();
        room.with_bytes(room.bytes().max(LEAST_FOR_A_PUZZLE))
    }
}

/// A `Solver`'s cap, split between its transposition tables and all else.
#[derive(Clone, Copy)]
pub(crate) struct TableSplit {
    /// For the tables of values and of verdicts. They have half each once both are in use.
    pub(crate) tables: usize,
    /// What the tables and the guards leave.
    left: usize,
}

/// The memory for one question.
#[derive(Clone, Copy)]
pub(crate) struct QuestionShares {
    /// For the lines of search, on all threads.
    pub(crate) lines: usize,
    /// For the moves of a walk, the states of a safety game or a listing, or a proof.
    pub(crate) rest: usize,
}

impl TableSplit {
    pub(crate) fn new(limits: &Limits, is_crowded: bool, guards: usize) -> Self {
        match limits.byte_cap() {
            None => Self::by(Share::DEFAULT_TABLES, limits, guards),
            Some(_) => Self::by(Share::for_tables(is_crowded), limits, guards),
        }
    }

    /// Its table grows only as far as that spares work, so it may fill the default cap too.
    pub(crate) fn for_expectimax(limits: &Limits, is_crowded: bool) -> Self {
        Self::by(Share::for_tables(is_crowded), limits, 0)
    }

    fn by(share: Share, limits: &Limits, guards: usize) -> Self {
        let cap = limits.room().bytes();
        let tables = share.of(cap);
        let left = (cap - tables)
            .saturating_sub(guards)
            .max(LEAST_BESIDE_TABLES);
        Self { tables, left }
    }

    /// For a value, beside what has been listed for verdicts. The lines and the rest may each have all
    /// that is left, as a walk's line grows only as the lines of search get shorter.
    pub(crate) fn for_a_value(self, listed: usize) -> QuestionShares {
        let left = (self.left.saturating_sub(listed)).max(Share::LEAST_LINES.of(self.left));
        QuestionShares {
            lines: left,
            rest: left,
        }
    }

    pub(crate) fn for_a_verdict(self) -> QuestionShares {
        let lines = Share::LINES_BESIDE_LISTING.of(self.left);
        QuestionShares {
            lines,
            rest: self.left - lines,
        }
    }

    /// The split for a verdict by a higher stake, which has a table of its own.
    pub(crate) fn for_a_stake(self) -> Self {
        let bytes = Share::STAKED.of(self.left);
        Self {
            tables: bytes,
            left: bytes,
        }
    }
}
