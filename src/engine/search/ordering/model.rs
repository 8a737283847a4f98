//! Which move is likely to pass a test: softmax regression over the moves that led to the state.
//!
//! A move has a weight for each other move, and its *score* is the sum of those for the moves on the
//! [`Trail`]. One point more makes it twice as likely. So it can learn that a stone here calls for a reply there,
//! with no idea of what a board is. It does not look at the state, whose bits would depend on how the game holds it.

use std::hash::Hash;

use crate::engine::hashing::hash;
use crate::engine::tuning::{LEAST_ERROR, LONGEST_TRAIL};

/// Moves that clash in their tags, or come once every row is taken, share a row. That costs only time.
const TAGS: usize = 1 << 14;
const ROWS: usize = 1 << 10;

/// The weights of one move of one side.
#[derive(Clone)]
struct Weights {
    /// What counts in every state.
    always: f32,
    /// For each move that may be on the trail, and again for the last of those, which may call for an answer.
    after: [f32; 256],
    right_after: [f32; 256],
}

/// A move of one side, as the model knows it.
#[derive(Clone, Copy)]
pub(crate) struct Row(u16);

impl Row {
    /// Its place among the weights of another move.
    #[inline]
    fn column(self) -> usize {
        usize::from(self.0 as u8)
    }
}

/// The moves that led to a state, in order.
pub(crate) type Trail = [Row];

#[derive(Clone, Copy)]
pub(crate) struct Rating {
    pub(crate) row: Row,
    pub(crate) score: f32,
}

#[derive(Clone)]
pub(crate) struct Model {
    /// For each tag, its row from 1, or 0 if it has none yet.
    row_of_tag: Vec<u16>,
    tags_met: usize,
    rows: Vec<Weights>,
}

impl Weights {
    const NONE: Self = Self {
        always: 0.0,
        after: [0.0; 256],
        right_after: [0.0; 256],
    };

    #[inline]
    fn score(&self, trail: &Trail) -> f32 {
        let answer = trail
            .last()
            .map_or(0.0, |last| self.right_after[last.column()]);
        let earlier = recent(trail).iter().map(|row| self.after[row.column()]);
        self.always + answer + earlier.sum::<f32>()
    }

    /// Adds to each weight that counts after this trail.
    #[inline]
    fn shift(&mut self, trail: &Trail, by: f32) {
        self.always += by;
        if let Some(last) = trail.last() {
            self.right_after[last.column()] += by;
        }
        for row in recent(trail) {
            self.after[row.column()] += by;
        }
    }
}

#[inline]
fn recent(trail: &Trail) -> &Trail {
    &trail[trail.len().saturating_sub(LONGEST_TRAIL)..]
}

impl Model {
    pub(crate) fn new() -> Self {
        Self {
            row_of_tag: vec![0; TAGS],
            tags_met: 0,
            rows: Vec::new(),
        }
    }

    /// `must_win` tells the sides apart: one needs more than 0, and the other does not.
    #[inline]
    pub(crate) fn rate<M: Hash>(&mut self, trail: &Trail, must_win: bool, mv: &M) -> Rating {
        let tag = hash(mv) as usize % (TAGS / 2) * 2 + usize::from(must_win);
        let row = (self.row_of_tag[tag].checked_sub(1)).unwrap_or_else(|| self.add_row(tag));
        Rating {
            row: Row(row),
            score: self.rows[usize::from(row)].score(trail),
        }
    }

    #[cold]
    fn add_row(&mut self, tag: usize) -> u16 {
        let row = (self.tags_met % ROWS) as u16;
        self.tags_met += 1;
        self.rows.resize(self.tags_met.min(ROWS), Weights::NONE);
        self.row_of_tag[tag] = row + 1;
        row
    }

    /// Makes the move in the place `best` likelier, by a step of this rate down the gradient.
    #[inline]
    pub(crate) fn learn(
        &mut self,
        trail: &Trail,
        moves: impl Iterator<Item = Rating> + Clone,
        best: usize,
        rate: f32,
    ) {
        let top = moves.clone().map(|it| it.score).fold(f32::MIN, f32::max);
        let total: f32 = moves.clone().map(|it| power_of_two(it.score - top)).sum();
        for (place, Rating { row, score }) in moves.enumerate() {
            let error = f32::from(place == best) - power_of_two(score - top) / total;
            if error.abs() > LEAST_ERROR {
                self.rows[usize::from(row.0)].shift(trail, rate * error);
            }
        }
    }
}

/// Exact at whole numbers, and straight between them. Unlike `exp2`, it is quick, and the same on every machine.
#[inline]
pub(crate) fn power_of_two(exponent: f32) -> f32 {
    const ONE: f32 = (1 << 23) as f32;
    f32::from_bits(((exponent.clamp(-100.0, 100.0) + 127.0) * ONE) as u32)
}

#[cfg(test)]
mod tests {
    use super::{Model, power_of_two};

    #[test]
    fn the_quick_power_is_within_a_fifteenth_of_the_true_one() {
        for exponent in (-900..900).map(|tenths| tenths as f32 / 10.0) {
            let ratio = power_of_two(exponent) / exponent.exp2();
            assert!((0.999..1.067).contains(&ratio), "{exponent}");
        }
    }

    #[test]
    fn it_learns_which_reply_each_move_calls_for() {
        let mut model = Model::new();
        for round in 0..200 {
            let first = round % 5;
            let trail = [model.rate(&[], true, &first).row];
            let replies = [0, 1, 2, 3, 4].map(|reply| model.rate(&trail, false, &reply));
            let beats_the_rest =
                |reply: usize| replies.iter().all(|it| it.score <= replies[reply].score);
            assert!(
                round < 100 || (0..5).all(|reply| beats_the_rest(reply) == (reply == 4 - first))
            );
            model.learn(&trail, replies.into_iter(), 4 - first, 0.1);
        }
    }
}
