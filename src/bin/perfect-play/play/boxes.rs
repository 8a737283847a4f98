//! `boxes play`.

use std::io::Write;

use perfect_play::boxes::{self, Move, Transfer};
use serde_json::{Value, json};

use super::{Playable, run};
use crate::args::BoxesPlayArgs;
use crate::boxes::set_counts;
use crate::failure::Failure;
use crate::input;

/// A fuller box is drawn cut short.
const MOST_DRAWN: u64 = 45;

type Boxes = (u64, u64, u64);

const END: Boxes = (1, 1, 1);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Player {
    You,
    Computer,
    First,
    Second,
}

struct Match {
    /// In the order of their first moves.
    players: [Player; 2],
    start: Boxes,
    /// What each move has left.
    positions: Vec<Boxes>,
}

pub fn play(args: &BoxesPlayArgs, out: &mut impl Write) -> Result<(), Failure> {
    let start = input::three_boxes(&args.boxes, "play")?;
    boxes::is_winning(start)?;
    let players = match (args.two_players, args.second) {
        (true, _) => [Player::First, Player::Second],
        (_, true) => [Player::Computer, Player::You],
        _ => [Player::You, Player::Computer],
    };
    let game = Match {
        players,
        start,
        positions: Vec::new(),
    };
    run(game, args.json, out)
}

impl Match {
    fn now(&self) -> Boxes {
        self.positions.last().copied().unwrap_or(self.start)
    }

    fn mover(&self) -> Player {
        self.players[self.positions.len() % 2]
    }

    /// The fastest win or the slowest loss.
    fn best_move(&self) -> Result<Move, Failure> {
        boxes::best_move(self.now())?.ok_or(Failure::BadInput("the game is over".into()))
    }

    fn after(&self, transfer: Transfer) -> Result<Boxes, Failure> {
        let after = transfer.apply(&<[u64; 3]>::from(self.now()))?;
        Ok((after[0], after[1], after[2]))
    }

    fn apply(&mut self, transfer: Transfer) -> Result<String, Failure> {
        let who = match self.mover() {
            Player::You => "You",
            Player::Computer => "I",
            Player::First => "Player 1, you",
            Player::Second => "Player 2, you",
        };
        self.positions.push(self.after(transfer)?);
        Ok(format!("{who} {transfer}, leaving {:?}.", self.now()))
    }

    /// Plays the computer's move, if it has one to make.
    fn reply(&mut self) -> Result<Option<String>, Failure> {
        let is_due = self.mover() == Player::Computer && !self.is_over();
        let play = || self.apply(self.best_move()?.transfer());
        is_due.then(play).transpose()
    }

    /// Three numbers in round brackets are a position if they can be, and otherwise the steps of a
    /// move. Without them, they are steps if they name two boxes. A remark comes with a line that
    /// is legal both ways.
    fn read(&self, typed: &str) -> Result<(Transfer, Option<String>), Failure> {
        let [a, b, c] = input::list_at_every_comma::<u64>(typed)?[..] else {
            let form = "a move is three numbers, such as 1 2 3, or a position, such as (3,5,17)";
            // A fault in the numbers themselves is told first.
            input::list::<u64>(typed)?;
            return Err(Failure::BadInput(form.into()));
        };
        let as_position = Move::between(self.now(), (a, b, c)).map(Move::transfer);
        let as_steps = Self::steps(a, b, c).and_then(|steps| self.after(steps).map(|_| steps));
        let (is_bracketed, names_two_boxes) = (typed.starts_with('('), a != b && a.max(b) <= 3);
        Ok(match (as_position, as_steps) {
            (Ok(position), Ok(_)) if is_bracketed => {
                let remark = format!(
                    "Taken as a position. For the move of these numbers, type {a} {b} {c}."
                );
                (position, Some(remark))
            }
            (Ok(_), Ok(steps)) => {
                let remark = format!("Taken as a move. For the position, type ({a},{b},{c}).");
                (steps, Some(remark))
            }
            (Ok(position), Err(_)) if is_bracketed || !names_two_boxes => (position, None),
            (Err(mistake), Err(_)) if is_bracketed => return Err(mistake.into()),
            (_, steps) => (steps?, None),
        })
    }

    fn steps(emptied: u64, source: u64, amount: u64) -> Result<Transfer, Failure> {
        let index = |number: u64| match number {
            1..=3 => Ok(number as usize - 1),
            _ => Err(format!(
                "there is no box {number}: the boxes are 1, 2 and 3"
            )),
        };
        Ok(Transfer::new(index(emptied)?, index(source)?, amount))
    }
}

impl Playable for Match {
    const RULES: &str = "\
Empty one box, then refill it from another, leaving no box empty. Whoever cannot
move, at (1, 1, 1), loses. Type the position that you leave, such as (3,5,17).
Or type three numbers: 1 2 3 empties box 1 and moves 3 into it from box 2.";

    fn prompt(&self) -> &'static str {
        match self.mover() {
            Player::First => "player 1> ",
            Player::Second => "player 2> ",
            Player::You | Player::Computer => "move> ",
        }
    }

    fn drawing(&self) -> String {
        let draw = |(number, held): (u32, u64)| {
            let chocolates = "o".repeat(held.min(MOST_DRAWN) as usize);
            let more = if held > MOST_DRAWN { "..." } else { "" };
            format!("box {number} [{chocolates}{more}] {held}")
        };
        let rows: Vec<String> = (1..).zip(<[u64; 3]>::from(self.now())).map(draw).collect();
        rows.join("\n")
    }

    fn is_over(&self) -> bool {
        self.now() == END
    }

    fn open(&mut self) -> Result<Option<String>, Failure> {
        self.reply()
    }

    fn close(&mut self) -> Result<String, Failure> {
        let verdict = match self.mover() {
            Player::You => "You cannot move. You lose.",
            Player::Computer => "I cannot move. You win.",
            Player::First => "Player 1 cannot move. Player 2 wins.",
            Player::Second => "Player 2 cannot move. Player 1 wins.",
        };
        let start = self.start;
        let is_won = boxes::is_winning(start)?;
        let fate = if is_won { "wins" } else { "loses" };
        Ok(format!(
            "{verdict}\nWith perfect play on both sides, the first player {fate} from {start:?}."
        ))
    }

    fn json(&mut self) -> Result<Value, Failure> {
        let strings = |&boxes: &Boxes| <[u64; 3]>::from(boxes).map(|held| held.to_string());
        let mut result = json!({
            "winning": boxes::is_winning(self.start)?,
            "positions": self.positions,
            "positions_strings": self.positions.iter().map(strings).collect::<Vec<_>>(),
            "winner": self.is_over().then_some(2 - self.positions.len() % 2),
        });
        set_counts(&mut result, "boxes", Some(&<[u64; 3]>::from(self.start)));
        Ok(result)
    }

    fn hint(&self) -> Result<String, Failure> {
        let best = self.best_move()?;
        let steps = best.transfer();
        let (emptied, source) = (steps.emptied() + 1, steps.source() + 1);
        let typed = format!("{emptied} {source} {}", steps.amount());
        Ok(match boxes::is_winning(self.now())? {
            true => format!("To win, type {typed}: {best}."),
            false => format!("No move wins from here. To play on, type {typed}: {best}."),
        })
    }

    fn undo(&mut self) -> Option<String> {
        let (moves, news) = match self.mover() {
            Player::First | Player::Second => (1, "The last move is taken back."),
            Player::You | Player::Computer => (2, "Your last move and my reply are taken back."),
        };
        let kept = self.positions.len().checked_sub(moves)?;
        self.positions.truncate(kept);
        Some(news.into())
    }

    fn play(&mut self, typed: &str) -> Result<String, Failure> {
        let (transfer, remark) = self.read(typed)?;
        let news = [remark, Some(self.apply(transfer)?), self.reply()?];
        Ok(news.into_iter().flatten().collect::<Vec<_>>().join("\n"))
    }
}
