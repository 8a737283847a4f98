//! Who wins some boxes, as `solve` and `check` print it.

use std::fmt;

use perfect_play::boxes::{self, Error, Transfer};
use serde_json::{Value, json};

use super::set_counts;
use crate::text::listed;

pub struct Answer<'a> {
    start: &'a [u64],
    win: Option<Win>,
    pace: Option<Pace>,
}

struct Win {
    transfer: Transfer,
    after: Vec<u64>,
}

/// How perfect play goes, which is known for three boxes.
struct Pace {
    length: u32,
    fastest: Option<Win>,
}

impl Win {
    fn of(start: &[u64], reply: Option<Transfer>) -> Result<Option<Self>, Error> {
        let Some(transfer) = reply else {
            return Ok(None);
        };
        let after = transfer.apply(start)?;
        Ok(Some(Self { transfer, after }))
    }

    fn after(&self) -> &[u64] {
        &self.after
    }
}

impl<'a> Answer<'a> {
    pub fn new(start: &'a [u64], reply: Option<Transfer>) -> Result<Self, Error> {
        let win = Win::of(start, reply)?;
        Ok(Self {
            start,
            win,
            pace: None,
        })
    }

    pub fn add_pace(&mut self) -> Result<(), Error> {
        if let [a, b, c] = *self.start {
            let fastest = boxes::best_move((a, b, c))?.filter(|_| self.win.is_some());
            self.pace = Some(Pace {
                length: boxes::length((a, b, c))?,
                fastest: Win::of(self.start, fastest.map(boxes::Move::transfer))?,
            });
        }
        Ok(())
    }

    pub fn json(&self) -> Value {
        let mut result = json!({ "winning": self.win.is_some() });
        set_counts(&mut result, "boxes", Some(self.start));
        set_counts(&mut result, "after", self.win.as_ref().map(Win::after));
        if let Some(Pace { length, fastest }) = &self.pace {
            result["length"] = json!(length);
            set_counts(&mut result, "fastest", fastest.as_ref().map(Win::after));
        }
        result
    }
}

impl fmt::Display for Win {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, leaving ({})", self.transfer, listed(&self.after))
    }
}

impl fmt::Display for Answer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = listed(self.start);
        let Some(win) = &self.win else {
            return write!(f, "({start}) is losing: no move wins");
        };
        write!(f, "({start}) is winning:\n  {win}")?;
        let Some(Pace {
            length,
            fastest: Some(fastest),
        }) = &self.pace
        else {
            return Ok(());
        };
        let moves = if *length == 1 { "move" } else { "moves" };
        if fastest.after == win.after {
            return write!(f, "\nthat is the fastest win, in {length} {moves}");
        }
        write!(f, "\nthe fastest win takes {length} {moves}:\n  {fastest}")
    }
}
