//! The proof of the rule: odd and even first, and powers of two only where those do not settle it.

use super::example::position;
use crate::boxes::three::unit;
use crate::prose::Block;

/// Follows the claim that opens an explanation.
pub(super) const TO_WIN: &str = "To \"win\" here means to win by playing correctly, whatever the \
    other player does.";

const A_MOVE: &str = "A \"position\" is the three numbers of chocolates in the boxes. A move empties \
    one box and refills it from another. In effect it keeps one box as it is, throws away the \
    chocolates of a second, and splits those of the third between that box and the emptied one. Any \
    box with more than one chocolate can be split, so only (1,~1,~1) has no move. Every move throws \
    some chocolates away, so every game ends there, and whoever then has to move loses.";

const MIXED: &str = "A box is odd if it holds an odd number of chocolates, and even if not. Call a \
    position \"all odd\" if its three boxes are odd, and \"mixed\" if it has both an odd box and an \
    even box.";

const FROM_ALL_ODD: &str = "If the position is all odd, every move leaves it mixed. That is \
    because an odd number can only split into an odd part and an even part.";

const FROM_MIXED: &str = "If the position is mixed, some move leaves it all odd. Keep an odd \
    box. Split an even box into a single chocolate and the rest, which is odd. Throw away the other \
    box.";

const MIXED_WINS: &str = "So a player who faces a mixed position can leave it all odd every time, \
    and can only get a mixed position back. That player never faces (1,~1,~1), and so wins by playing \
    correctly. A player who faces a position that is all odd has no move, or must leave it mixed, and \
    so loses if the other plays correctly.";

const POWERS: &str = "Such a position is neither all odd nor mixed, but the same idea works with the \
    chocolates counted in bundles. The \"powers of two\" are 1, 2, 4, 8 and so on, each double the one \
    before. Note that 1 is one of them. Halve a number until it is odd, and you have written it as a \
    power of two times an odd number. Call that power of two the number's \"unit\". An odd number has \
    unit 1.";

const ONE_UNIT: &str = "There is only one way to write a number like that, so none has two units. \
    To see why, take any such product and keep halving its power of two. The product stays even until \
    that power is 1, and then it is odd. So the power is fixed by how many halvings make the number odd.";

const BALANCED: &str = "Call a position \"balanced\" if its three boxes have the same unit, and \
    \"unbalanced\" if not. A position with three odd boxes is balanced. A mixed position is \
    unbalanced, because an even box has a larger unit than an odd box.";

const FROM_BALANCED: &str = "If the position is balanced, every move leaves it unbalanced. Count in \
    bundles the size of the shared unit, so that each box holds an odd number of bundles. The kept \
    box keeps its unit. For both parts of the split box to have that unit too, each would have to be \
    an odd number of whole bundles. But two odd numbers add up to an even number, and the box held \
    an odd number of bundles.";

const FROM_UNBALANCED: &str = "If the position is unbalanced, some move leaves it balanced. Keep a \
    box with the smallest unit, and count in bundles of that size. Take a box with a larger unit. \
    That unit is the small one doubled once or more, so this box holds an even number of bundles. \
    Split it into a single bundle and the rest, and throw away the other box. Now each box holds an \
    odd number of bundles, so all three have the same unit.";

const UNBALANCED_WINS: &str = "So a player who faces an unbalanced position can hand over a balanced \
    one every time, and can only get an unbalanced one back. That player never faces (1,~1,~1), \
    which is balanced, and so wins by playing correctly. A player who faces a balanced position has no \
    move, or must leave it unbalanced, and so loses if the other plays correctly.";

/// The proof for every position that has an odd box.
pub(super) fn by_odd_and_even() -> Vec<Block> {
    vec![
        Block::Heading("What a move does".into()),
        Block::Paragraph(A_MOVE.into()),
        Block::Heading("Odd and even".into()),
        Block::Paragraph(MIXED.into()),
        Block::step("(a)", FROM_ALL_ODD),
        Block::step("(b)", FROM_MIXED),
        Block::Paragraph(MIXED_WINS.into()),
    ]
}

/// The rest of the proof, which shows what a unit is on the `example`.
pub(super) fn by_units(example: [u64; 3]) -> Vec<Block> {
    let factored = |held: u64| {
        let unit = unit(held);
        format!("{held} = {unit} x {} has unit {unit}", held / unit)
    };
    vec![
        Block::Heading("When all three boxes are even".into()),
        Block::Paragraph(format!("{POWERS} In {}:", position(example))),
        Block::Table(example.map(factored).into()),
        Block::Paragraph(ONE_UNIT.into()),
        Block::Paragraph(BALANCED.into()),
        Block::step("(c)", FROM_BALANCED),
        Block::step("(d)", FROM_UNBALANCED),
        Block::Paragraph(UNBALANCED_WINS.into()),
    ]
}
