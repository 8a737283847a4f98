//! How well each move has done: Jonathan Schaeffer's history heuristic, kept for each side, and
//! again for each depth.

/// Moves whose hashes clash share a weight, which costs only time.
const WEIGHTS: usize = 1 << 14;

/// No weight passes this, either way.
const MOST: i32 = 1 << 13;

/// Some bits of a move's hash.
pub(super) type Tag = u16;

/// The circumstances of a move, each as an offset into the weights.
#[derive(Clone, Copy)]
pub(super) struct Context([u16; 2]);

impl Context {
    /// `must_win` tells the sides apart: one needs more than 0, and the other does not.
    #[inline]
    pub(super) fn new(must_win: bool, depth: usize) -> Self {
        let side = u16::from(must_win) * 0x1535;
        let ply = (depth as u16).wrapping_add(1).wrapping_mul(0x9e37);
        Self([side, ply ^ side])
    }

    #[inline]
    fn places(self, tag: Tag) -> [usize; 2] {
        (self.0).map(|offset| usize::from(tag.wrapping_add(offset)) % WEIGHTS)
    }
}

#[derive(Clone)]
pub(super) struct History(Box<[i16; WEIGHTS]>);

impl History {
    pub(super) fn new() -> Self {
        Self(Box::new([0; WEIGHTS]))
    }

    #[inline]
    pub(super) fn score(&self, context: Context, tag: Tag) -> i32 {
        let [side, depth] = context.places(tag);
        i32::from(self.0[side]) + i32::from(self.0[depth])
    }

    /// Rewards the move that `passed`, at the cost of those that `failed` before it. The more moves
    /// there were, the more the choice mattered.
    #[inline]
    pub(super) fn learn(
        &mut self,
        context: Context,
        moves: usize,
        passed: Tag,
        failed: impl ExactSizeIterator<Item = Tag>,
    ) {
        let reward = moves.min(90).pow(2) as i32 / 2;
        self.shift(context, passed, reward);
        let penalty = reward / failed.len().max(1) as i32;
        failed.for_each(|tag| self.shift(context, tag, -penalty));
    }

    /// Each weight goes a share of the way to its limit, so old lessons fade.
    #[inline]
    fn shift(&mut self, context: Context, tag: Tag, by: i32) {
        for place in context.places(tag) {
            let weight = i32::from(self.0[place]);
            self.0[place] = (weight + by - weight * by.abs() / MOST) as i16;
        }
    }
}
