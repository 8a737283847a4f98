//! The checker's own copy of the rules: replaying a game, peeling, and the low layers.

use super::error::Reason;

/// `card` as an index, if it is one that can be picked, split on or weighted.
pub(super) fn in_range(card: u64, n: usize) -> Result<usize, Reason> {
    let n = n as u64;
    if !(2..=n).contains(&card) {
        return Err(Reason::CardOutOfRange { card, n });
    }
    Ok(card as usize)
}

/// Which cards are still on the table, indexed by card.
pub(super) struct Table(Vec<bool>);

impl Table {
    pub(super) fn new(n: usize) -> Self {
        Self(vec![true; n + 1])
    }

    pub(super) fn pick(&mut self, card: u64) -> Result<(), Reason> {
        let pick = in_range(card, self.0.len() - 1)?;
        if !std::mem::take(&mut self.0[pick]) {
            return Err(Reason::CardGone { card });
        }
        let mut paid = false;
        for divisor in (1..=pick.isqrt()).filter(|&d| pick.is_multiple_of(d)) {
            paid |= std::mem::take(&mut self.0[divisor]);
            paid |= std::mem::take(&mut self.0[pick / divisor]);
        }
        if !paid {
            return Err(Reason::NoDivisorLeft { card });
        }
        Ok(())
    }
}

/// For each card x up to `n`, the list of x / p for the primes p that divide x.
pub(super) fn maximal_factors(n: usize) -> Vec<Vec<usize>> {
    let mut factors = vec![Vec::new(); n + 1];
    for p in 2..=n {
        // No smaller prime has left an entry here, so p is prime.
        if factors[p].is_empty() {
            for card in (p..=n).step_by(p) {
                factors[card].push(card / p);
            }
        }
    }
    factors
}

/// The forced cards, kept ready for peeling.
pub(super) struct Forced {
    pub total: u64,
    is_member: Vec<bool>,
    layers: Vec<usize>,
    /// The cards up to n/2, layer by layer.
    payers: Vec<Vec<usize>>,
    /// How many members each layer has.
    sizes: Vec<usize>,
    /// The members that have each card as a maximal factor, and the same while peeling.
    claims: Vec<Claims>,
    unpeeled: Vec<Claims>,
    last_layer: usize,
}

/// A count, and an exclusive or, which names the member once there is just one.
#[derive(Clone, Copy, Default)]
struct Claims {
    count: u16,
    members: u16,
}

impl Forced {
    pub(super) fn new(factors: &[Vec<usize>]) -> Self {
        let n = factors.len() - 1;
        let mut layers = vec![0; n + 1];
        let mut payers = vec![Vec::new(); n.max(2).ilog2() as usize + 1];
        for card in 1..=n {
            layers[card] = (factors[card].first()).map_or(0, |&factor| layers[factor] + 1);
            payers[layers[card]].extend((card <= n / 2).then_some(card));
        }
        Self {
            total: 0,
            is_member: vec![false; n + 1],
            layers,
            sizes: vec![0; payers.len()],
            payers,
            claims: vec![Claims::default(); n / 2 + 1],
            unpeeled: Vec::new(),
            last_layer: 1,
        }
    }

    /// Adds `card`, or takes it out.
    pub(super) fn flip(&mut self, card: usize, factors: &[Vec<usize>]) {
        self.is_member[card] ^= true;
        let change: i16 = if self.is_member[card] { 1 } else { -1 };
        let gain = i64::from(change) * card as i64;
        self.total = self.total.wrapping_add_signed(gain);
        self.last_layer = self.layers[card];
        self.sizes[self.last_layer] =
            self.sizes[self.last_layer].wrapping_add_signed(change.into());
        for &factor in &factors[card] {
            self.claims[factor].count = self.claims[factor].count.wrapping_add_signed(change);
            self.claims[factor].members ^= card as u16;
        }
    }

    /// Whether every member peels: one goes when one of its maximal factors is outside the set and
    /// is a maximal factor of no other member still there. Each layer peels by itself, and the
    /// last to change is the likeliest not to.
    pub(super) fn peels(&mut self, factors: &[Vec<usize>]) -> bool {
        self.unpeeled.clone_from(&self.claims);
        let mut layers = (self.last_layer..self.sizes.len()).chain(1..self.last_layer);
        layers.all(|layer| {
            let is_free =
                |claims: Claims, payer: usize| claims.count == 1 && !self.is_member[payer];
            let mut to_try = self.payers[layer - 1].clone();
            let mut left = self.sizes[layer];
            while let Some(payer) = to_try.pop() {
                if is_free(self.unpeeled[payer], payer) {
                    let member = self.unpeeled[payer].members;
                    left -= 1;
                    for &factor in &factors[usize::from(member)] {
                        self.unpeeled[factor].count -= 1;
                        self.unpeeled[factor].members ^= member;
                        to_try.push(factor);
                    }
                }
            }
            left == 0
        })
    }
}

/// For a `low` leaf: how much more the low forest weighs on the whole board than without its last
/// card.
pub(super) fn low_gain(factors: &[Vec<usize>]) -> Result<u64, Reason> {
    let n = factors.len() - 1;
    let is_one_or_prime = |&card: &usize| factors[card].iter().all(|&factor| factor == 1);
    let is_low = |card: usize| factors[card].iter().all(is_one_or_prime);
    let forest = |last: usize| {
        // A low card joins its two maximal factors, or its one and the ground, which is 0.
        let mut trees: Vec<usize> = (0..=n).collect();
        let joins_two_trees = |&card: &usize| {
            let [a, b] = [0, 1].map(|end| {
                let mut node = factors[card].get(end).copied().unwrap_or(0);
                while trees[node] != node {
                    trees[node] = trees[trees[node]];
                    node = trees[node];
                }
                node
            });
            trees[a] = b;
            a != b
        };
        let low = (2..=last).rev().filter(|&card| is_low(card));
        low.filter(joins_two_trees).collect::<Vec<usize>>()
    };
    let (before, after) = (forest(n - 1), forest(n));
    if !is_low(n) {
        return Err(Reason::NotLow { card: n as u64 });
    }
    if let Some(&card) = before.iter().find(|&&card| 2 * card < n) {
        return Err(Reason::ForestPays { card: card as u64 });
    }
    Ok((after.iter().sum::<usize>() - before.iter().sum::<usize>()) as u64)
}
