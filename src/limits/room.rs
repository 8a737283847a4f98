//! How much a call may hold, and what it says when that is too little.

use std::cell::Cell;
use std::fmt;
use std::hash::Hash;
use std::hint::black_box;
use std::mem::needs_drop;

use super::owned::owned_bytes;

/// The least memory that must be free for a call to grow. Nothing is written to it.
const HEADROOM: usize = 64 << 20;

/// The system is asked for headroom each time that a call has grown by this much.
const BYTES_PER_ASKING: usize = 4 << 20;

/// And each time that it has met this many states that own memory, whose size is only guessed.
const OWNERS_PER_ASKING: usize = 1 << 10;

thread_local! {
    /// How many of those have been met since. No one room can count them, as work in short turns
    /// has a new room for each.
    static OWNERS: Cell<usize> = const { Cell::new(0) };
}

/// The kind of call, which decides what to advise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    Search,
    Verdict,
    EveryState,
    Route,
    Odds,
    Expectimax,
    Check,
    Other,
}

/// Which limit a call has met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lack {
    Size,
    Bytes,
    System,
}

/// What a call that was [too large](crate::Error::TooLarge) ran out of, and what to try, in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    lack: Lack,
    task: Task,
}

impl Advice {
    pub(crate) fn lack(self) -> Lack {
        self.lack
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.lack {
            Lack::Size => "states and moves; raise `size_limit`",
            Lack::Bytes => "bytes; raise `table_bytes` if memory allows",
            Lack::System => "bytes, as the system would give no more; free some memory",
        })?;
        f.write_str(match self.task {
            Task::Search => ", or if the game need not end, use `Solver::verdict` or `Puzzle`",
            Task::Verdict => ", or ask `wins_within`, which needs no proof of a draw",
            Task::EveryState => ", or ask about one state: `Solver` and `Puzzle` need not list all",
            Task::Route => ", or give a stronger guide",
            Task::Odds => ", or if the game always ends, use `Expectimax`, which need not list all",
            Task::Expectimax => ", or if the game need not end, cut it short",
            Task::Check => ", or check a smaller board",
            Task::Other => "",
        })
    }
}

/// A call needs to hold more than it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TooLarge {
    pub limit: usize,
    pub held: usize,
    pub advice: Advice,
}

/// What one part of a call may hold. An *item* is a state or a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    task: Task,
    /// The user's limits, for the error.
    size_limit: usize,
    byte_limit: usize,
    /// This part's share of them.
    size: usize,
    bytes: usize,
    /// The most memory for an item, while the arrays that hold it are growing.
    item_bytes: usize,
    /// The most that an item has been seen to own beside that.
    owned: usize,
    /// The most items that the caller has said it holds, for the error.
    held: usize,
    /// How many items fit.
    items: usize,
    /// Up to so many items and bytes, there is nothing to check.
    sure_items: usize,
    sure_bytes: usize,
}

impl Room {
    pub(super) fn new(size_limit: usize, byte_limit: usize) -> Self {
        let room = Self {
            task: Task::Other,
            size_limit,
            byte_limit,
            size: size_limit,
            bytes: byte_limit,
            item_bytes: 1,
            owned: 0,
            held: 0,
            items: 0,
            sure_items: 0,
            sure_bytes: BYTES_PER_ASKING,
        };
        room.measured()
    }

    /// The room for this kind of call, whose items take so much each.
    pub(crate) fn of(mut self, task: Task, item_bytes: usize) -> Self {
        (self.task, self.item_bytes) = (task, item_bytes.max(1));
        self.measured()
    }

    /// The room for a part of the call, with so many bytes, whose items take so much each.
    pub(crate) fn share(mut self, bytes: usize, item_bytes: usize) -> Self {
        self.bytes = bytes;
        self.of(self.task, item_bytes)
    }

    pub(crate) fn with_item_bytes(self, item_bytes: usize) -> Self {
        self.of(self.task, item_bytes)
    }

    pub(crate) fn with_bytes(mut self, bytes: usize) -> Self {
        self.bytes = bytes;
        self.measured()
    }

    /// The share of one of so many threads.
    pub(crate) fn divided(mut self, threads: usize) -> Self {
        self.size /= threads;
        self.with_bytes(self.bytes / threads)
    }

    fn measured(mut self) -> Self {
        self.items = self.size.min(self.bytes / (self.item_bytes + self.owned));
        self.sure_items = self.items.min(BYTES_PER_ASKING / self.item_bytes);
        self
    }

    #[inline]
    pub(crate) fn items(&self) -> usize {
        self.items
    }

    /// The most that an item has been seen to own.
    pub(crate) fn owned(&self) -> usize {
        self.owned
    }

    /// The user's limits on size and on bytes.
    pub(crate) fn limits(&self) -> [usize; 2] {
        [self.size_limit, self.byte_limit]
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Allows for the memory that such an item owns. It may have as much again in spare capacity.
    #[inline(always)]
    pub(crate) fn weigh<T: Hash>(&mut self, item: &T) {
        let owned = 2 * owned_bytes(item);
        if owned > self.owned {
            self.owned = owned;
            *self = self.measured();
        }
        if needs_drop::<T>()
            && OWNERS.replace((OWNERS.get() + 1) % OWNERS_PER_ASKING) == OWNERS_PER_ASKING - 1
        {
            (self.sure_items, self.sure_bytes) = (0, 0);
        }
    }

    /// Checks that so many items may be held, and that the system would let their arrays double.
    #[inline]
    pub(crate) fn hold(&mut self, items: usize) -> Result<(), TooLarge> {
        match items <= self.sure_items {
            true => Ok(()),
            false => self.grow_to(items),
        }
    }

    #[cold]
    fn grow_to(&mut self, items: usize) -> Result<(), TooLarge> {
        if items > self.items {
            return Err(self.too_large());
        }
        let bytes = items * self.item_bytes;
        self.ask_system(bytes, items)?;
        let more = BYTES_PER_ASKING.max(bytes / 16);
        self.sure_items = self.items.min(items + more / self.item_bytes);
        Ok(())
    }

    /// As [`hold`](Self::hold), for a caller that counts its own bytes, and that reserves its large
    /// arrays with `try_reserve`.
    #[inline]
    pub(crate) fn hold_bytes(&mut self, items: usize, bytes: usize) -> Result<(), TooLarge> {
        self.held = self.held.max(items.min(self.size));
        if items > self.size {
            return Err(self.lacking(Lack::Size, self.size));
        } else if bytes > self.bytes {
            return Err(self.lacking(Lack::Bytes, items));
        } else if bytes > self.sure_bytes {
            self.ask_system(0, items)?;
            self.sure_bytes = bytes.saturating_add(BYTES_PER_ASKING);
        }
        Ok(())
    }

    /// Under a cap on address space, such as `ulimit -v`, an allocation that fails in the game's
    /// own code would abort the process. So stop while there is still room.
    fn ask_system(&self, bytes: usize, items: usize) -> Result<(), TooLarge> {
        let spare = reserve(bytes.max(HEADROOM));
        spare.map(drop).ok_or(self.lacking(Lack::System, items))
    }

    /// The error for a caller that has all the items that fit.
    pub(crate) fn too_large(&self) -> TooLarge {
        match self.items == self.size {
            true => self.lacking(Lack::Size, self.items),
            false => self.lacking(Lack::Bytes, self.items),
        }
    }

    pub(crate) fn lacking(&self, lack: Lack, held: usize) -> TooLarge {
        let (task, limits) = (self.task, [self.byte_limit, self.size_limit]);
        TooLarge {
            limit: limits[usize::from(lack == Lack::Size)],
            held: held.max(self.held),
            advice: Advice { lack, task },
        }
    }
}

/// Whether a table that has so many bytes may grow, and leave the system some to spare.
pub(crate) fn has_headroom(bytes: usize) -> bool {
    bytes < BYTES_PER_ASKING || reserve(HEADROOM + bytes / 16).is_some()
}

/// Untouched memory, if the system will give so much.
pub(super) fn reserve(bytes: usize) -> Option<Vec<u8>> {
    let mut room = Vec::new();
    room.try_reserve_exact(bytes).ok()?;
    Some(black_box(room))
}
