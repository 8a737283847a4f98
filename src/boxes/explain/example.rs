//! A game worked through, with the winner making the move that the proof gives.

use crate::boxes::three::unit;
use crate::prose::{Block, and_list, joined};

/// The example stops after the winner has moved this often.
const MOST_ROUNDS: usize = 4;

const END: [u64; 3] = [1, 1, 1];

/// The words in which an example describes a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Terms {
    OddAndEven,
    Units,
}

impl Terms {
    /// The simplest that settle the position.
    pub(super) fn of(boxes: [u64; 3]) -> Self {
        match boxes.map(unit).contains(&1) {
            true => Self::OddAndEven,
            false => Self::Units,
        }
    }

    fn describe(self, boxes: [u64; 3]) -> String {
        let (at, units) = (position(boxes), and_list(&boxes.map(unit)));
        match (self, is_balanced(boxes)) {
            (Self::OddAndEven, true) => format!("{at} is all odd"),
            (Self::OddAndEven, false) => format!("{at} is mixed"),
            (Self::Units, true) => format!("{at} has units {units}: balanced"),
            (Self::Units, false) => format!("{at} has units {units}: unbalanced"),
        }
    }
}

/// Such as "(7, 8, 17)", never broken across lines.
pub(super) fn position(boxes: [u64; 3]) -> String {
    format!("({})", joined(boxes, ",~"))
}

fn is_balanced(boxes: [u64; 3]) -> bool {
    boxes.iter().all(|&held| unit(held) == unit(boxes[0]))
}

/// Makes the proof's move if there is one, and otherwise a sample, and returns it in words. Both
/// keep the example short.
fn play(boxes: &mut [u64; 3]) -> String {
    let mut order = [0, 1, 2];
    order.sort_by_key(|&index| (unit(boxes[index]), boxes[index]));
    let [_, emptied, split] = order;
    let [kept, thrown, whole] = order.map(|index| boxes[index]);
    let amount = match is_balanced(*boxes) {
        true => whole / 2,
        false => unit(kept),
    };
    let rest = whole - amount;
    (boxes[emptied], boxes[split]) = (amount, rest);
    format!("keeps {kept}, throws away {thrown} and splits {whole}~=~{amount}~+~{rest}")
}

/// A game from `boxes`, to its end if that comes soon.
pub(super) fn worked(mut boxes: [u64; 3]) -> Vec<Block> {
    let terms = Terms::of(boxes);
    let start = terms.describe(boxes);
    if boxes == END {
        let text = format!("The start {start}, and there is no move.");
        return vec![Block::Paragraph(text)];
    }
    let (winner, loser) = match is_balanced(boxes) {
        true => ('B', 'A'),
        false => ('A', 'B'),
    };
    let recipe = match terms {
        Terms::OddAndEven => "(b)",
        Terms::Units => "(d)",
    };
    let mut blocks = vec![Block::Paragraph(format!(
        "The start {start}. Call the first player A and the second B. Then {winner} wins by \
         following {recipe}, whatever {loser} does. Here is one way that it can go:"
    ))];
    let mut rounds = 0;
    for player in ['A', 'B'].into_iter().cycle() {
        let words = play(&mut boxes);
        let text = format!("{player} {words}. Now {}.", terms.describe(boxes));
        blocks.push(Block::step("-", text));
        rounds += usize::from(player == winner);
        if boxes == END || rounds == MOST_ROUNDS {
            break;
        }
    }
    blocks.push(Block::Paragraph(match boxes {
        END => format!("{loser} has no move, so {winner} wins."),
        _ => format!("And so on, until {winner} leaves {}.", position(END)),
    }));
    blocks
}
