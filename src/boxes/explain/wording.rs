//! One position, in plain words.

use std::fmt;

use super::Explanation;
use super::example::{Terms, position, worked};
use super::proof::{TO_WIN, by_odd_and_even, by_units};
use crate::prose::{Block, counted, write_blocks};

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fate = if self.is_winning() { "wins" } else { "loses" };
        let start = position(self.boxes);
        let claim = format!("From {start}, the player to move {fate}. {TO_WIN}");
        let mut blocks = vec![Block::Paragraph(claim)];
        blocks.extend(by_odd_and_even());
        if Terms::of(self.boxes) == Terms::Units {
            blocks.extend(by_units(self.boxes));
        }
        blocks.extend(worked(self.boxes));
        if let Some(pace) = self.pace() {
            blocks.push(Block::Heading("Beyond the proof".into()));
            blocks.push(Block::Paragraph(pace));
        }
        write_blocks(f, &blocks)
    }
}

impl Explanation {
    /// What is computed, but not proved here.
    fn pace(&self) -> Option<String> {
        let best = self.best_move?;
        let wins = counted(self.winning_moves, "winning move");
        let choice = match self.is_winning() {
            true => format!("The start has {wins}. The fastest"),
            false => "The longest defence".into(),
        };
        Some(format!(
            "The computer worked this out, and the proof does not need it. {choice} is to {}, \
             leaving {}. The game then lasts {} in all, if the winner hurries and the loser stalls.",
            best.transfer(),
            position(best.after().into()),
            counted(self.length, "move")
        ))
    }
}
