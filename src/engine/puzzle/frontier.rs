//! The nodes that are still open, lowest floor first.
//!
//! It is a radix heap, which needs floors that never fall. Of equal floors the latest comes first,
//! which is most often the nearest to a solution.

#[derive(Clone, Copy)]
pub(super) struct Open {
    /// The least that a route through the node can cost.
    pub(super) floor: u64,
    pub(super) node: u32,
}

#[derive(Clone)]
pub(super) struct Frontier {
    /// The floor of the last node taken.
    lowest: u64,
    /// Bucket n has the floors whose highest difference from `lowest` is in the nth bit.
    buckets: Vec<Vec<Open>>,
    len: usize,
}

impl Frontier {
    pub(super) fn new() -> Self {
        Self {
            lowest: 0,
            buckets: vec![Vec::new()],
            len: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Adds a node, with no lower a floor than the last one taken had.
    #[inline]
    pub(super) fn push(&mut self, floor: u64, node: u32) {
        let floor = floor.max(self.lowest);
        let bucket = (u64::BITS - (floor ^ self.lowest).leading_zeros()) as usize;
        if bucket >= self.buckets.len() {
            self.buckets.resize(bucket + 1, Vec::new());
        }
        self.buckets[bucket].push(Open { floor, node });
        self.len += 1;
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Open> {
        if self.buckets[0].is_empty() {
            let nearest = self.buckets.iter_mut().find(|bucket| !bucket.is_empty())?;
            let nearest = std::mem::take(nearest);
            self.lowest = nearest.iter().map(|open| open.floor).min()?;
            self.len -= nearest.len();
            nearest
                .iter()
                .for_each(|open| self.push(open.floor, open.node));
        }
        self.len -= 1;
        self.buckets[0].pop()
    }

    /// Those of the lowest floor. The last is the next to be taken.
    pub(super) fn ties(&mut self) -> &mut [Open] {
        &mut self.buckets[0]
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Open> {
        self.buckets.iter_mut().flatten()
    }
}
