//! A heaviest matching of cards with their maximal factors, by the Hungarian method.
//!
//! An edge joins neighbouring layers and weighs as much as its larger card. Cards of even layers,
//! the *bidders*, join one at a time. After each, the prices cover every edge seen so far, meet
//! each matched edge exactly, and are zero on unmatched cards, so they add up to the matching.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::limits::{Meter, Stop};
use crate::taxman::rules::Position;

/// The matching bound, and the prices that show it, indexed by card.
pub(crate) fn heaviest_matching(
    position: &Position,
    meter: &Meter,
) -> Result<(u64, Vec<u32>), Stop> {
    let mut matcher = Matcher::new(position);
    let is_bidder = |&card: &u32| position.layer(card).is_multiple_of(2);
    // Large cards first: a later, smaller one seldom displaces them, so its search stays short.
    for card in position.cards().rev().filter(is_bidder) {
        meter.check()?;
        matcher.add_bidder(card);
    }
    let is_pick = |&card: &u32| (1..card).contains(&matcher.partner[card as usize]);
    let weight: u64 = position.cards().filter(is_pick).map(u64::from).sum();
    Ok((position.score() + weight, matcher.prices))
}

const NO_CARD: u32 = 0;
const UNREACHED: u32 = u32::MAX;

/// Every list is indexed by card.
struct Matcher {
    neighbours: Vec<Vec<u32>>,
    prices: Vec<u32>,
    partner: Vec<u32>,
    /// How far the new bidder's price must fall before the search reaches this card.
    distance: Vec<u32>,
    reached_from: Vec<u32>,
    reached: Vec<u32>,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
}

/// The cheapest way found to fit a new bidder in.
#[derive(Clone, Copy)]
struct Ending {
    distance: u32,
    /// An unmatched card that takes a bidder, or the partner of a bidder whose price reaches zero.
    card: u32,
}

impl Matcher {
    fn new(position: &Position) -> Self {
        let size = position.n() as usize + 1;
        let mut neighbours = vec![Vec::new(); size];
        for card in position.cards() {
            for factor in position.payers(card) {
                neighbours[card as usize].push(factor);
                neighbours[factor as usize].push(card);
            }
        }
        Self {
            neighbours,
            prices: vec![0; size],
            partner: vec![NO_CARD; size],
            distance: vec![UNREACHED; size],
            reached_from: vec![NO_CARD; size],
            reached: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    fn add_bidder(&mut self, bidder: u32) {
        let prices = &self.prices;
        let uncovered = |&other: &u32| bidder.max(other).saturating_sub(prices[other as usize]);
        let price = self.neighbours[bidder as usize].iter().map(uncovered).max();
        self.prices[bidder as usize] = price.unwrap_or(0);

        let ending = self.search(bidder);
        self.prices[bidder as usize] -= ending.distance;
        for card in self.reached.drain(..) {
            let distance = std::mem::replace(&mut self.distance[card as usize], UNREACHED);
            if distance < ending.distance {
                self.prices[card as usize] += ending.distance - distance;
                self.prices[self.partner[card as usize] as usize] -= ending.distance - distance;
            }
        }

        let mut card = ending.card;
        let displaced = self.partner[card as usize];
        self.partner[displaced as usize] = NO_CARD;
        while card != NO_CARD {
            let taker = self.reached_from[card as usize];
            self.partner[card as usize] = taker;
            card = std::mem::replace(&mut self.partner[taker as usize], card);
        }
    }

    /// Dijkstra's search along alternating paths, by the slack that the prices leave on each edge.
    fn search(&mut self, bidder: u32) -> Ending {
        let mut ending = Ending {
            distance: self.prices[bidder as usize],
            card: NO_CARD,
        };
        self.queue.clear();
        self.reach_neighbours(bidder, 0, &mut ending);
        while let Some(Reverse((distance, card))) = self.queue.pop() {
            if distance >= ending.distance {
                break;
            }
            if distance == self.distance[card as usize] {
                self.reach_neighbours(self.partner[card as usize], distance, &mut ending);
            }
        }
        ending
    }

    fn reach_neighbours(&mut self, bidder: u32, so_far: u32, ending: &mut Ending) {
        let base = so_far + self.prices[bidder as usize];
        for &card in &self.neighbours[bidder as usize] {
            let index = card as usize;
            let distance = base + self.prices[index] - bidder.max(card);
            if distance >= ending.distance.min(self.distance[index]) {
                continue;
            }
            if self.distance[index] == UNREACHED {
                self.reached.push(card);
            }
            self.distance[index] = distance;
            self.reached_from[index] = bidder;
            self.queue.push(Reverse((distance, card)));
            // `NO_CARD` has the price zero, so an unmatched card ends the path where it stands.
            let distance = distance + self.prices[self.partner[index] as usize];
            if distance < ending.distance {
                *ending = Ending { distance, card };
            }
        }
    }
}
