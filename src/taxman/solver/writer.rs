//! Writing a certificate as the search goes. `docs/certificates.md` has the format.

use crate::taxman::parity::{Closed, Mark, Role};
use crate::taxman::playable::{Side, Slot};
use crate::taxman::rules::{Card, Position};
use crate::taxman::search::{Kernel, Observer, Roles};

const PICKS_PER_LINE: usize = 32;
const ROLES_PER_LINE: usize = 100;
const WEIGHTS_PER_LINE: usize = 16;

#[derive(Clone, Copy)]
struct Weight {
    card: Card,
    share: i32,
}

/// Makes the text of a tree, keeping only the path to the current node.
#[derive(Clone)]
pub(super) struct Writer {
    text: Vec<u8>,
    /// The share of each card as a reader of the text so far has it.
    written: Vec<i32>,
    /// When `written` last agreed with the kernel.
    synced: Mark,
    overwritten: Vec<Weight>,
    splits: Vec<Split>,
}

/// What to go back to for the second subtree of a split.
#[derive(Clone, Copy, Default)]
struct Split {
    overwritten: usize,
    synced: Mark,
}

/// The first lines of every kind of file.
pub(super) fn head(kind: &str, version: u32, game: &Position) -> Vec<u8> {
    let (n, score) = (game.n(), game.score());
    let mut text =
        format!("perfect-play taxman {kind} {version}\ncards {n}\nscore {score}\n").into_bytes();
    for picks in game.picks().chunks(PICKS_PER_LINE) {
        write_record(&mut text, "picks", picks.iter().copied());
    }
    text
}

/// The lines before a certificate's tree, which may lean on the `previous` optimum.
pub(super) fn certificate_head(game: &Position, previous: Option<u64>) -> Vec<u8> {
    let mut text = head("certificate", 1 + u32::from(previous.is_some()), game);
    if let Some(score) = previous {
        text.extend(format!("previous {score}\n").bytes());
    }
    text
}

/// The lines before the tree of a case.
pub(super) fn case_head(roles: &Roles) -> Vec<u8> {
    let mut text = b"case\n".to_vec();
    for line in marks(roles).collect::<Vec<u8>>().chunks(ROLES_PER_LINE) {
        text.extend([b"roles ", line, b"\n"].concat());
    }
    text
}

/// One character for each card from 2 on.
pub(super) fn marks(roles: &Roles) -> impl Iterator<Item = u8> {
    roles.iter().skip(2).map(|role| match role {
        Some(Role::Forced) => b'+',
        Some(Role::Barred) => b'-',
        None => b'.',
    })
}

impl Writer {
    pub(super) fn new(n: u32) -> Self {
        Self {
            text: Vec::new(),
            written: vec![0; n as usize + 1],
            synced: Mark::default(),
            overwritten: Vec::new(),
            splits: Vec::new(),
        }
    }

    fn update_weights(&mut self, kernel: &Kernel) {
        self.write_weights(kernel, kernel.state.shifted_since(self.synced));
    }

    fn write_weights(&mut self, kernel: &Kernel, slots: impl Iterator<Item = Slot>) {
        self.synced = kernel.state.mark();
        let start = self.overwritten.len();
        for slot in slots {
            let (card, share) = (kernel.cards[slot], kernel.state.shares()[slot][Side::Even]);
            if self.written[card as usize] != share {
                let share = std::mem::replace(&mut self.written[card as usize], share);
                self.overwritten.push(Weight { card, share });
            }
        }
        for line in self.overwritten[start..].chunks(WEIGHTS_PER_LINE) {
            let pair = |old: &Weight| [old.card, self.written[old.card as usize] as u32];
            write_record(&mut self.text, "weights", line.iter().flat_map(pair));
        }
    }

    /// Moves to the second subtree of the last unfinished split.
    fn climb(&mut self) {
        let split = self.splits.pop().unwrap_or_default();
        self.synced = split.synced;
        for Weight { card, share } in self.overwritten.drain(split.overwritten..).rev() {
            self.written[card as usize] = share;
        }
    }
}

impl Observer for Writer {
    const WANTS_REASONS: bool = true;

    fn introduce(&mut self, kernel: &Kernel) {
        self.written.fill(-1);
        self.write_weights(kernel, kernel.state.open().iter());
        self.enter(kernel);
    }

    fn enter(&mut self, kernel: &Kernel) {
        self.synced = kernel.state.mark();
        self.splits.clear();
        self.overwritten.clear();
        for slot in kernel.state.open().iter() {
            self.written[kernel.cards[slot] as usize] = kernel.state.shares()[slot][Side::Even];
        }
    }

    fn split(&mut self, kernel: &Kernel, slot: Slot, role: Role) {
        self.update_weights(kernel);
        self.splits.push(Split {
            overwritten: self.overwritten.len(),
            synced: self.synced,
        });
        let keyword = match role {
            Role::Forced => "force",
            Role::Barred => "bar",
        };
        write_record(&mut self.text, keyword, [kernel.cards[slot]]);
    }

    fn leaf(&mut self, kernel: &Kernel, closed: Closed) {
        match closed {
            Closed::Stuck => write_record(&mut self.text, "stuck", []),
            Closed::Bound => {
                self.update_weights(kernel);
                write_record(&mut self.text, "bound", []);
            }
        }
        self.climb();
    }

    fn shrink(&mut self, kernel: &Kernel) {
        self.update_weights(kernel);
        self.synced = Mark::default();
    }

    fn lean(&mut self) {
        write_record(&mut self.text, "strike", []);
        self.climb();
    }

    fn defer(&mut self, kernel: &Kernel) {
        self.update_weights(kernel);
        self.climb();
    }

    fn take_text(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.text)
    }
}

fn write_record(buffer: &mut Vec<u8>, keyword: &str, numbers: impl IntoIterator<Item = u32>) {
    buffer.extend_from_slice(keyword.as_bytes());
    for mut number in numbers {
        // Most of a certificate is numbers, and `write!` is several times slower than this.
        buffer.push(b' ');
        let start = buffer.len();
        while number > 0 || buffer.len() == start {
            buffer.push(b'0' + (number % 10) as u8);
            number /= 10;
        }
        buffer[start..].reverse();
    }
    buffer.push(b'\n');
}
