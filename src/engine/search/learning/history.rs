//! How well each move has done: Jonathan Schaeffer's history heuristic.

use super::tune;

/// Moves whose hashes clash share a weight, which costs only time.
const WEIGHTS: usize = 1 << 14;

/// The circumstances of a move, each as an offset into the weights.
#[derive(Clone, Copy)]
pub(super) struct Context([u16; 4]);

impl Context {
    /// `is_ahead` tells the sides apart: one must reach more than 0, and the other need not.
    #[inline]
    pub(super) fn new(is_ahead: bool, depth: usize, previous: u16, own: u16) -> Self {
        let side = u16::from(is_ahead) * 0x1535;
        Self([
            side,
            (depth as u16 + 1).wrapping_mul(0x9e37) ^ side,
            previous.wrapping_mul(3).wrapping_add(side + 77),
            own.wrapping_mul(5).wrapping_add(side + 999),
        ])
    }

    #[inline]
    fn places(self, tag: u16) -> [usize; 4] {
        (self.0).map(|offset| usize::from(tag.wrapping_add(offset)) % WEIGHTS)
    }
}

#[derive(Clone)]
pub(super) struct History(Box<[i16; WEIGHTS]>, [i32; 4], i32);

impl History {
    pub(super) fn new() -> Self {
        Self(
            Box::new([0; WEIGHTS]),
            [1, tune(1), tune(2), tune(3)],
            tune(4),
        )
    }

    #[inline]
    pub(super) fn score(&self, context: Context, tag: u16) -> i32 {
        let weights = context.places(tag).map(|place| i32::from(self.0[place]));
        (0..4).map(|i| weights[i] * self.1[i]).sum()
    }

    /// Moves each weight toward its limit by a share of the way, so that old lessons fade.
    #[inline]
    pub(super) fn reward(&mut self, context: Context, tag: u16, reward: i32) {
        for (place, on) in context.places(tag).into_iter().zip(self.1) {
            if on == 0 {
                continue;
            }
            let weight = i32::from(self.0[place]);
            self.0[place] = (weight + reward - ((weight * reward.abs()) >> self.2)) as i16;
        }
    }
}
