//! A game as a graph: numbering the states that can be reached, keeping their moves, and finding
//! the components.

mod ancestors;
mod components;
mod edges;
mod explorer;
mod slots;
mod states;
mod twins;

pub(crate) use ancestors::{Ancestor, Ancestors};
pub(crate) use components::Components;
pub(crate) use edges::Edges;
pub(crate) use explorer::{Batch, Explorer, Extent, Rows};
pub(crate) use slots::Slots;
pub(crate) use states::{Found, Held, Lookups, States};
pub(crate) use twins::Twins;

use crate::limits::{Lack, Room, TooLarge};

/// Stands for no state, and no edge.
pub(crate) const NONE: u32 = u32::MAX;

/// The most states in a graph, which leaves a bit of each number spare.
pub(crate) const MAX_STATES: usize = (1 << 31) - 1;

/// Makes room for `more` items. A large array grows by little, as it is the last step that must fit.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize, room: &Room) -> Result<(), TooLarge> {
    let len = items.len();
    if more > items.capacity() - len {
        let small = room.bytes() / 256 / size_of::<T>().max(1);
        let step = len.min(small).max(len / 16);
        (items.try_reserve_exact(more.max(step))).map_err(|_| room.lacking(Lack::System, len))?;
    }
    Ok(())
}

/// `vec![item; count]`, unless the system has no room for it.
pub(crate) fn filled<T: Clone>(item: T, count: usize, room: &Room) -> Result<Vec<T>, TooLarge> {
    let mut items = Vec::new();
    reserve(&mut items, count, room)?;
    items.resize(count, item);
    Ok(items)
}

/// The memory that an array has taken.
pub(crate) fn bytes<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}
