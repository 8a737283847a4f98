//! What an accepted certificate proves.

use std::fmt;

/// What an accepted certificate proves: that its game is optimal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Proved {
    pub(super) n: u32,
    pub(super) score: u64,
    pub(super) picks: Vec<u32>,
    pub(super) leaves: u64,
}

impl Proved {
    /// The number of cards.
    #[must_use]
    pub fn n(&self) -> u32 {
        self.n
    }

    /// The optimum: some game scores it, and none scores more.
    #[must_use]
    pub fn score(&self) -> u64 {
        self.score
    }

    /// A game that scores the optimum, in playing order.
    #[must_use]
    pub fn picks(&self) -> &[u32] {
        &self.picks
    }

    /// The number of cases that the proof splits into.
    #[must_use]
    pub fn leaves(&self) -> u64 {
        self.leaves
    }
}

impl fmt::Display for Proved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { n, score, .. } = self;
        write!(
            f,
            "with n = {n}, a legal game scores {score} and no game scores more"
        )
    }
}
