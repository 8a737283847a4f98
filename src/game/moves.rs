//! Lists of moves.

use std::cmp::Reverse;

/// The most memory that a list takes where the caller gives no limits.
const MAX_LIST_BYTES: usize = 1 << 30;

const FIRST_CAPACITY: usize = 64;

/// So few are quicker to add one by one.
const FEW_MOVES: usize = 4;

/// So few are sorted by insertion.
const SHORT_SORT: usize = 32;

/// A move with its place in the search order.
#[derive(Clone, Debug)]
pub(crate) struct Ranked<M> {
    pub(crate) rank: i32,
    pub(crate) mv: M,
}

/// A game gave more moves than there was room for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overfull;

/// Where a [`Game`](crate::Game) lists its moves. They are tried highest rank first, then in the order given.
///
/// It takes only as many as the [limits](crate::Limits::table_bytes) leave room for. Past that,
/// `extend` stops drawing, `push` stops storing, and the search reports that it is too large.
#[derive(Debug)]
pub struct Moves<'a, M> {
    list: &'a mut Vec<Ranked<M>>,
    /// The length that `list` is cut back to on dropping, so that a panic leaves no half list.
    kept: usize,
    /// The length that `list` may reach.
    end: usize,
    /// The length that it has the memory for.
    sure_end: usize,
    /// Whether the first moves are of use even if the rest do not fit.
    wants_start: bool,
    overfull: bool,
    needs_sorting: bool,
}

impl<'a, M> Moves<'a, M> {
    /// Adds a move of rank 0.
    #[inline]
    pub fn push(&mut self, mv: M) {
        self.store(Ranked { rank: 0, mv });
    }

    /// Adds a move to be tried before those of lower rank.
    #[inline]
    pub fn push_ranked(&mut self, mv: M, rank: i32) {
        self.needs_sorting = true;
        self.store(Ranked { rank, mv });
    }

    /// Whether a move has been turned away, so that a long loop of `push` may as well end.
    #[must_use]
    pub fn is_full(&self) -> bool {
        self.overfull
    }

    /// Adds the moves that `generate` lists. If there are any, and `only` gives one, that takes their place.
    pub(super) fn narrow(
        &mut self,
        generate: impl FnOnce(&mut Self),
        only: impl FnOnce() -> Option<M>,
    ) {
        let first = self.list.len();
        generate(self);
        if self.list.len() > first
            && let Some(mv) = only()
        {
            self.list.truncate(first);
            self.push(mv);
        }
    }

    /// Returns whether there was room.
    #[inline]
    fn store(&mut self, ranked: Ranked<M>) -> bool {
        let fits = self.list.len() < self.sure_end || self.make_room(1);
        if fits {
            self.list.push(ranked);
        }
        fits
    }

    /// Whether `more` moves fit the limit and the memory. If not, the list is overfull.
    #[cold]
    fn make_room(&mut self, more: usize) -> bool {
        let room = self.end.saturating_sub(self.list.len());
        let wanted = more.max(FIRST_CAPACITY).min(room);
        let fits = more <= room && self.list.try_reserve(wanted).is_ok();
        self.sure_end = self.end.min(self.list.capacity());
        self.overfull |= !fits;
        fits
    }

    #[inline]
    fn store_each(&mut self, moves: impl Iterator<Item = Ranked<M>>) {
        for ranked in moves {
            if !self.store(ranked) {
                break;
            }
        }
    }

    #[cold]
    fn store_many(&mut self, moves: impl Iterator<Item = Ranked<M>>, count: usize) {
        if self.make_room(count) {
            self.list.extend(moves);
        } else if self.wants_start {
            self.store_each(moves);
        }
    }

    #[inline]
    fn new(list: &'a mut Vec<Ranked<M>>, end: usize) -> Self {
        Self {
            kept: list.len(),
            sure_end: end.min(list.capacity()),
            list,
            end,
            wants_start: false,
            overfull: false,
            needs_sorting: false,
        }
    }

    #[inline(always)]
    fn keep(mut self) {
        if self.needs_sorting {
            sort(&mut self.list[self.kept..]);
        }
        self.kept = self.list.len();
    }

    /// Appends to `list`, in search order, the moves that `generate` gives; or none of them, if
    /// they would make it longer than `end`.
    #[inline(always)]
    pub(crate) fn append(
        list: &'a mut Vec<Ranked<M>>,
        end: usize,
        generate: impl FnOnce(&mut Moves<'_, M>),
    ) -> Result<(), Overfull> {
        let mut out = Self::new(list, end);
        generate(&mut out);
        if out.overfull {
            return Err(Overfull);
        }
        out.keep();
        Ok(())
    }

    /// Fills `list` with up to `end` moves, in the order given.
    pub(crate) fn unsorted(
        list: &'a mut Vec<Ranked<M>>,
        end: usize,
        generate: impl FnOnce(&mut Moves<'_, M>),
    ) -> Result<(), Overfull> {
        list.clear();
        Self::append(list, end, |out| {
            generate(out);
            out.needs_sorting = false;
        })
    }

    pub(super) fn collect(generate: impl FnOnce(&mut Moves<'_, M>)) -> Vec<M> {
        let mut list = Vec::new();
        let mut out = Moves::new(&mut list, MAX_LIST_BYTES / size_of::<Ranked<M>>());
        out.wants_start = true;
        generate(&mut out);
        out.keep();
        list.into_iter().map(|ranked| ranked.mv).collect()
    }
}

/// Highest rank first, and otherwise as given. The standard sort is long, so it is compiled only once,
/// for numbers.
#[inline(never)]
fn sort<M>(moves: &mut [Ranked<M>]) {
    if moves.len() > SHORT_SORT {
        return sort_many(moves);
    }
    for next in 1..moves.len() {
        let (rank, mut place) = (moves[next].rank, next);
        while place > 0 && moves[place - 1].rank < rank {
            moves.swap(place - 1, place);
            place -= 1;
        }
    }
}

fn sort_many<M>(moves: &mut [Ranked<M>]) {
    let mut order = Vec::with_capacity(moves.len());
    for (place, ranked) in moves.iter().enumerate() {
        order.push((Reverse(ranked.rank), place));
    }
    rearrange(&mut order, &mut |one, other| moves.swap(one, other));
}

/// Sorts some items, given the rank and the place of each, and a way to swap two.
fn rearrange(order: &mut [(Reverse<i32>, usize)], swap: &mut dyn FnMut(usize, usize)) {
    order.sort_unstable();
    for first in 0..order.len() {
        // Each place takes its item from another, until that comes round. It then names itself.
        let mut place = first;
        loop {
            let source = std::mem::replace(&mut order[place].1, place);
            if source == first || source == place {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

impl<M> Drop for Moves<'_, M> {
    #[inline]
    fn drop(&mut self) {
        self.list.truncate(self.kept);
    }
}

impl<M> Extend<M> for Moves<'_, M> {
    #[inline]
    fn extend<I: IntoIterator<Item = M>>(&mut self, moves: I) {
        let moves = moves.into_iter().map(|mv| Ranked { rank: 0, mv });
        match moves.size_hint() {
            (least, most) if most != Some(least) || least <= FEW_MOVES => self.store_each(moves),
            (count, _) if self.list.len().saturating_add(count) <= self.sure_end => {
                self.list.extend(moves)
            }
            (count, _) => self.store_many(moves, count),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use super::Moves;

    #[test]
    fn a_list_of_any_length_is_in_the_order_of_a_stable_sort() {
        for len in 0..200 {
            let rank = |&mv: &i32| (mv * mv * 31 + len * mv) % 11 - 5;
            let sorted =
                Moves::collect(|out| (0..len).for_each(|mv| out.push_ranked(mv, rank(&mv))));
            let mut expected = Vec::from_iter(0..len);
            expected.sort_by_key(|mv| Reverse(rank(mv)));
            assert_eq!(sorted, expected);
        }
    }
}
