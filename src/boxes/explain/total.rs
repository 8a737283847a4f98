//! All the starts of one total, in plain words.

use std::fmt;

use super::example::{position, worked};
use super::proof::{TO_WIN, by_odd_and_even, by_units};
use crate::boxes::starts::Starts;
use crate::boxes::three::unit;
use crate::prose::{Block, counted, joined, write_blocks};

const BALANCED_TOTAL: &str = "In a balanced start, each box holds an odd number of bundles of the \
    same size. Three odd numbers add up to an odd number, which is at least 3. So the total is the \
    boxes' unit times an odd number that is at least 3.";

impl fmt::Display for Starts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.total;
        let mut blocks = vec![Block::Paragraph(format!(
            "With {total} chocolates in three boxes, the first player {}. A \"start\" is a way to \
             share them out with no box empty, and the order of the boxes counts. {TO_WIN}",
            self.tally()
        ))];
        blocks.extend(by_odd_and_even());
        blocks.extend(worked(sample(total)));
        let has_all_even_start = total.is_multiple_of(2) && total >= 6;
        if has_all_even_start {
            let example = sample(total / 2).map(|pairs| 2 * pairs);
            blocks.extend(by_units(example));
            blocks.extend(worked(example));
        }
        let heading = format!("The starts with {total} chocolates");
        blocks.push(Block::Heading(heading));
        blocks.push(Block::Paragraph(count_all(*self)));
        if has_all_even_start {
            blocks.push(Block::Paragraph(BALANCED_TOTAL.into()));
            blocks.push(Block::Paragraph(balanced_starts(total)));
        } else {
            blocks.push(Block::Paragraph(all_odd_starts(total)));
        }
        if self.losing() > 0 {
            blocks.push(Block::Paragraph(count_lost(*self)));
        }
        write_blocks(f, &blocks)
    }
}

/// A start to work through: a mixed one if there is any, with about half in the last box.
fn sample(total: u64) -> [u64; 3] {
    let even = (total / 8 * 2).max(2);
    match total {
        ..=3 => [1, 1, 1],
        _ => [even - 1, even, total - (2 * even - 1)],
    }
}

/// The sum from `from` down to 1. A long one is followed by the way to add it up.
fn countdown(from: u64, sum: u128) -> String {
    match from {
        1 => "1".into(),
        2..=4 => format!("{} =~{sum}", joined((1..=from).rev(), " +~")),
        _ => format!(
            "{from} +~{} +~...~+~1. Write that sum again underneath, backwards. Each of the {from} \
             columns adds up to {column}, and together they make twice the sum. So the sum is \
             {from}~x~{column}~/~2 =~{sum}",
            from - 1,
            column = from + 1
        ),
    }
}

fn count_all(starts: Starts) -> String {
    let most = starts.total - 2;
    format!(
        "If the first box holds 1, the second can hold any number from 1 to {most}, and the third \
         gets the rest. Each extra chocolate in the first box leaves one choice fewer. So the number \
         of starts is {}.",
        countdown(most, starts.count())
    )
}

/// The lost starts of a total that cannot fill three even boxes.
fn all_odd_starts(total: u64) -> String {
    match total % 2 {
        1 => format!(
            "Three even boxes cannot add up to {total}, which is odd. So a start is either mixed, and \
             won, or all odd, and lost. The lost starts are three odd numbers that add up to {total}."
        ),
        _ => format!(
            "Three even boxes hold more than {total}, and three odd boxes hold an odd total. So every \
             start is mixed, and the first player wins by playing correctly, however the chocolates \
             are shared."
        ),
    }
}

fn balanced_starts(total: u64) -> String {
    let (unit, odd) = (unit(total), total / unit(total));
    match odd {
        1 => format!(
            "But {total} is a power of two: the only way to write it as a power of two times an odd \
             number is {total}~x~1. So no start is balanced, and the first player wins by playing \
             correctly, however the chocolates are shared."
        ),
        _ => format!(
            "The only way to write {total} as a power of two times an odd number is {unit}~x~{odd}. So to \
             get the balanced starts, which are the lost ones, take three odd numbers that add up to \
             {odd} and multiply each by {unit}. One such start is {}.",
            position([unit, unit, total - 2 * unit])
        ),
    }
}

fn count_lost(starts: Starts) -> String {
    let odd = starts.total / unit(starts.total);
    format!(
        "If the first odd number is 1, the second can be any odd number from 1 to {}, which is {}. \
         Each step up to the next odd number leaves one choice fewer. So the number of lost starts is \
         {}. The first player wins the other {}~-~{} =~{}.",
        odd - 2,
        counted(odd / 2, "choice"),
        countdown(odd / 2, starts.losing()),
        starts.count(),
        starts.losing(),
        starts.winning()
    )
}
