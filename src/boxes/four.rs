//! Four boxes in closed form, a case solved by Masato Shinoda ("Single-delete Nim",
//! arXiv:2411.19453).
//!
//! The rule reads the four counts in binary, one column at a time from the lowest. Read that way
//! it needs so little memory that a winning split can be built bit by bit, for boxes of any size.

use super::rules::{Transfer, box_pairs};

/// A set of boxes, one bit each.
type BoxSet = u8;

const ALL: BoxSet = 0b1111;

/// One past the last column of a `u64`. It is all zeros, and ends every reading.
const LAST_COLUMN: u32 = u64::BITS;

/// What the columns so far say of the player to move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reading {
    Lost,
    Won,
    /// Undecided, with these boxes *started*: they have shown a set bit.
    Open(BoxSet),
}

/// Reads one more column, given as the boxes whose bit is set in it.
fn read(started: BoxSet, column: BoxSet) -> Reading {
    let starting = (column & !started).count_ones();
    let started_but_clear = (started & !column).count_ones();
    if started & column == 0 && started | column == ALL {
        Reading::Lost
    } else if starting + started_but_clear <= 1 {
        Reading::Open(started | column)
    } else {
        Reading::Won
    }
}

/// A winning move, or `None` if the position is lost.
pub(super) fn winning_transfer(boxes: [u64; 4]) -> Option<Transfer> {
    box_pairs(4).find_map(|(emptied, source)| {
        let mut kept = (0..4).filter(|&index| index != emptied && index != source);
        let mut split = Split {
            kept: [boxes[kept.next()?].into(), boxes[kept.next()?].into()],
            source: boxes[source].into(),
            tried: [0; LAST_COLUMN as usize + 1],
        };
        let amount = split.extend(0, 0, 0)?;
        Some(Transfer::new(emptied, source, amount as u64))
    })
}

/// The search for a way to split `source` that leaves a lost position beside the two `kept` boxes.
struct Split {
    kept: [u128; 2],
    source: u128,
    /// For each column, the cases already tried. What can follow depends only on the started boxes
    /// and on whether the subtraction borrows, so there are 32.
    tried: [u32; LAST_COLUMN as usize + 1],
}

impl Split {
    /// Completes an amount whose bits below `column` are `low`.
    fn extend(&mut self, column: u32, low: u128, started: BoxSet) -> Option<u128> {
        let borrows = low > self.source % (1 << column);
        let case = 1 << (2 * started + u8::from(borrows));
        let tried = self.tried.get_mut(column as usize)?;
        if *tried & case != 0 {
            return None;
        }
        *tried |= case;

        let mut amounts = [low, low | 1 << column].into_iter();
        amounts.find_map(|amount| {
            let rest = self.source.checked_sub(amount)?;
            let boxes = [self.kept[0], self.kept[1], amount, rest];
            let append = |bits, held: &u128| 2 * bits + (held >> column & 1) as BoxSet;
            let bits = boxes.iter().fold(0, append);
            match read(started, bits) {
                Reading::Lost => Some(amount),
                Reading::Won => None,
                Reading::Open(started) => self.extend(column + 1, amount, started),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    impl Reading {
        fn then(self, column: BoxSet) -> Self {
            match self {
                Self::Open(started) => read(started, column),
                decided => decided,
            }
        }

        /// The verdict if every later column is zero.
        fn ends_lost(self) -> bool {
            self.then(0) == Self::Lost
        }
    }

    /// A move whose two parts have been guessed up to some column.
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    struct Guess {
        emptied: usize,
        source: usize,
        /// The carry in adding the two parts up to the source.
        carry: u8,
        after: Reading,
    }

    impl Guess {
        fn then(self, column: BoxSet) -> impl Iterator<Item = Self> {
            let (emptied, source) = (self.emptied, self.source);
            let kept = column & !(1 << emptied | 1 << source);
            let extend = move |moved: u8| {
                let left = (column >> source ^ moved ^ self.carry) & 1;
                let after = self.after.then(kept | moved << emptied | left << source);
                Self {
                    carry: (moved + left + self.carry) / 2,
                    after,
                    ..self
                }
            };
            let guesses = [0, 1].map(extend).into_iter();
            guesses.filter(|guess| guess.after != Reading::Won)
        }
    }

    /// By induction on the total, the rule is right if it calls a position lost exactly when no
    /// move leads to one that it calls lost. Both sides of that depend only on a finite summary of
    /// the columns, so visiting every summary checks boxes of every size.
    #[test]
    fn the_rule_holds_for_boxes_of_every_size() {
        let unread = Reading::Open(0);
        let guess = |(emptied, source)| Guess {
            emptied,
            source,
            carry: 0,
            after: unread,
        };
        let mut pending = vec![(unread, 0, box_pairs(4).map(guess).collect::<BTreeSet<_>>())];
        let mut seen = BTreeSet::new();
        let mut verdicts = BTreeSet::new();
        while let Some((reading, filled, guesses)) = pending.pop() {
            if filled == ALL {
                let is_winning = |guess: &Guess| guess.carry == 0 && guess.after.ends_lost();
                let wins = guesses.iter().any(is_winning);
                assert_eq!(reading.ends_lost(), !wins);
                verdicts.insert(wins);
            }
            for column in 0..=ALL {
                let guesses = guesses.iter().flat_map(|it| it.then(column)).collect();
                let next = (reading.then(column), filled | column, guesses);
                if !seen.contains(&next) {
                    seen.insert(next.clone());
                    pending.push(next);
                }
            }
        }
        assert_eq!(verdicts.len(), 2);
    }
}
