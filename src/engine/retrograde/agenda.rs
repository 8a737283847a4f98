//! States whose verdicts are known early, waiting until a backward pass comes to their length.

use std::collections::BTreeMap;

use crate::game::Verdict;

/// The most memory for a state, while its array is doubling, and for a length.
const STATE_BYTES: usize = 3 * size_of::<u32>();
const LENGTH_BYTES: usize = 3 * size_of::<(u32, Due)>();

/// The states that are lost at one length, and those that are won.
#[derive(Clone, Default)]
pub(super) struct Due {
    pub(super) lost: Vec<u32>,
    pub(super) won: Vec<u32>,
}

#[derive(Clone, Default)]
pub(super) struct Agenda {
    by_length: BTreeMap<u32, Due>,
    states: usize,
}

impl Agenda {
    /// A draw is not kept, as it decides no other state.
    #[inline]
    pub(super) fn add(&mut self, state: u32, verdict: Verdict) {
        match verdict {
            Verdict::Loss(length) => self.by_length.entry(length).or_default().lost.push(state),
            Verdict::Win(length) => self.by_length.entry(length).or_default().won.push(state),
            Verdict::Draw => return,
        }
        self.states += 1;
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.states += other.states;
        for (length, mut theirs) in other.by_length {
            let due = self.by_length.entry(length).or_default();
            due.lost.append(&mut theirs.lost);
            due.won.append(&mut theirs.won);
        }
    }

    pub(super) fn first_length(&self) -> Option<u32> {
        self.by_length.keys().next().copied()
    }

    pub(super) fn take(&mut self, length: u32) -> Due {
        let due = self.by_length.remove(&length).unwrap_or_default();
        self.states -= due.lost.len() + due.won.len();
        due
    }

    pub(super) fn states(&self) -> usize {
        self.states
    }

    pub(super) fn bytes(&self) -> usize {
        self.states * STATE_BYTES + self.by_length.len() * LENGTH_BYTES
    }
}
