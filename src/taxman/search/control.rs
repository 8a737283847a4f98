//! What the threads of one solve share: the best game, the bound and the limits.

use std::sync::Mutex;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use crate::limits::{Meter, lock};
use crate::taxman::playable::Selection;
use crate::taxman::rules::{Card, Error, Position};

#[derive(Debug)]
pub(crate) struct Control {
    pub meter: Meter,
    banked: i64,
    /// The best playable set found. `score` changes only while this is locked.
    picks: Mutex<Vec<Card>>,
    score: AtomicI64,
    upper_bound: AtomicI64,
    nodes_left: Mutex<Option<u64>>,
}

impl Control {
    /// For a solve that has no picks yet beyond those that score `banked`.
    pub(crate) fn new(meter: Meter, banked: u64) -> Self {
        Self {
            meter,
            banked: banked as i64,
            picks: Mutex::default(),
            score: (banked as i64).into(),
            upper_bound: i64::MAX.into(),
            nodes_left: Mutex::default(),
        }
    }

    pub(crate) fn score(&self) -> i64 {
        self.score.load(Relaxed)
    }

    pub(crate) fn picks(&self) -> Vec<Card> {
        lock(&self.picks).clone()
    }

    /// The best game, played from `start` to its end.
    pub(crate) fn best_game(&self, start: &Position) -> Result<Position, Error> {
        let mut best = Selection::new(start);
        assert!(best.add(&self.picks()), "the best game is not playable");
        best.play()
    }

    pub(crate) fn upper_bound(&self) -> i64 {
        self.upper_bound.load(Relaxed)
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    /// Keeps the playable set `picks` if it is the best so far.
    pub(crate) fn offer(&self, picks: Vec<Card>) {
        let score = self.banked + picks.iter().map(|&card| i64::from(card)).sum::<i64>();
        let mut best = lock(&self.picks);
        if score > self.score() {
            *best = picks;
            self.score.store(score, Relaxed);
        }
    }

    /// Records a bound that is proved: by a theorem, an earlier run or an exhausted tree.
    pub(crate) fn record_bound(&self, bound: i64) {
        debug_assert!(bound >= self.score(), "a game beats the bound");
        self.upper_bound.fetch_min(bound, Relaxed);
    }

    pub(crate) fn is_proved(&self) -> bool {
        self.score() >= self.upper_bound()
    }

    /// Records a guess at the nodes still needed.
    pub(super) fn expect(&self, nodes: Option<u64>) {
        *lock(&self.nodes_left) = nodes;
    }

    pub(crate) fn nodes_left(&self) -> Option<u64> {
        *lock(&self.nodes_left)
    }
}
