//! Iterative deepening: which test to try next, for a win or for a loss.

use super::super::goal::Goal;
use crate::engine::measure::MATE;
use crate::engine::tuning::FAR_HORIZON;
use crate::game::{Bounds, Score};

/// How the tests of one state have been going.
#[derive(Clone, Copy, Default)]
pub(super) struct Deepening {
    /// The nodes of all its tests, and of those that are finished.
    pub(super) nodes: u64,
    finished: u64,
    /// What `finished` was after each of the last few tests, the earliest first.
    earlier: [u64; 4],
    /// Whether it had levelled off before the last test too.
    was_level: bool,
}

impl Deepening {
    pub(super) fn finish_test(&mut self) {
        self.was_level = self.has_levelled_off();
        self.earlier.rotate_left(1);
        self.earlier[3] = std::mem::replace(&mut self.finished, self.nodes);
    }

    /// Whether looking further ahead has stopped multiplying the work. Then the game is long and
    /// narrow, or the search is meeting the same states again.
    pub(super) fn has_levelled_off(&self) -> bool {
        let [first, _, middle, _] = self.earlier;
        first > 0 && self.finished - middle < 2 * (middle - first)
    }

    /// Whether that has held twice, and still holds of the test under way, which may take as long as the last two did. It
    /// holds of any that looks further than a search could, if each step multiplied its work.
    pub(super) fn stays_level(&self, threshold: Score) -> bool {
        let is_quick = self.nodes - self.finished < self.finished - self.earlier[2];
        MATE - threshold.abs() > FAR_HORIZON
            || (self.was_level && self.has_levelled_off() && is_quick)
    }

    /// The threshold of the nearest horizon that `known` leaves open and `goal` has a use for.
    pub(super) fn next_test(&self, known: Bounds, goal: Goal) -> Option<Score> {
        // Wins are of use from `least_win` up, and losses up to `most_loss`. No value lies past `MATE`.
        let (least_win, most_loss) = match goal {
            Goal::Value => (1, 0),
            Goal::Reach(threshold @ 1..) => (threshold, -MATE),
            Goal::Reach(threshold) => (MATE + 1, threshold),
        };
        // Where turns alternate, a win takes an odd number of moves and a loss an even one.
        let win = self.horizon(known.lower.max(least_win - 1), known.upper, 1);
        let loss = self.horizon(-known.upper.min(most_loss), -known.lower, 2);
        match (win, loss) {
            (Some(win), loss) if loss.is_none_or(|loss| win <= loss) => Some(MATE - win),
            (_, loss) => loss.map(|loss| loss + 1 - MATE),
        }
    }

    /// In how many moves to look for a side's win, if the values of interest to that side are above
    /// `lower` and at most `upper`. It never looks for fewer than `first` moves.
    ///
    /// Each horizon is a step past the nearest that is open: 1, 3, 5 and so on for a win, or further apart
    /// once that costs little. When a win has been found, the horizon halves the lengths that are left.
    fn horizon(&self, lower: Score, upper: Score, first: Score) -> Option<Score> {
        let (nearest, farthest) = (MATE - upper, MATE - 1 - lower.max(1));
        let step = match self.has_levelled_off() {
            true => (nearest / 4).max(1),
            false => 1,
        };
        let wanted = (nearest + step).max(first);
        (nearest <= farthest).then(|| wanted.min((nearest + farthest + 1) / 2))
    }
}
