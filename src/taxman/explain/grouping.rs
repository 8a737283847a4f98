//! Finding a pencil proof.
//!
//! The parity bound is a sum of greedy choices, one for each layer of payers. Where greed passes
//! over a card, the cards that it depends on make a cap, and on a small board counting shows why.

use super::steps::{Cap, Group, Member, Shortage};
use crate::taxman::bound::Count;
use crate::taxman::playable::Side;
use crate::taxman::rules::{Card, Position};

/// A set of cards, one bit each.
type Cards = u128;

pub(super) const MOST_CARDS: u32 = Cards::BITS - 1;

fn cards_of(set: Cards) -> Vec<Card> {
    let is_member = |card: &Card| set >> card & 1 == 1;
    (0..Cards::BITS).filter(is_member).collect()
}

/// The counting argument: one prime, and half of the other cards.
pub(super) fn by_counting(start: &Position, count: &Count) -> Vec<Group> {
    let group = |layers: std::ops::Range<u8>, pool: &[Card], most, shortage| {
        let is_member = |&card: &Card| layers.contains(&start.layer(card));
        let cards: Vec<Card> = start.cards().filter(is_member).collect();
        let whole = |&card: &Card| Member { card, worth: card };
        let members: Vec<Member> = cards.iter().rev().map(whole).collect();
        let pool = pool.to_vec();
        let cap = (cards.len() > most).then_some(Cap {
            cards,
            most,
            pool,
            shortage,
        });
        (!members.is_empty()).then(|| Group::new(&members, cap.into_iter().collect()))
    };
    let primes = group(1..2, &[1], 1, Shortage::OneEach);
    let half = count.paired.len() / 2;
    let others = group(2..u8::MAX, &count.paired, half, Shortage::TwoEach);
    primes.into_iter().chain(others).collect()
}

/// Groups that add up to `optimum`, if they are found. `split` is the parity bound's witness.
pub(super) fn by_layers(start: &Position, split: &[u32], optimum: u64) -> Option<Vec<Group>> {
    let mut sharing = Sharing {
        start,
        as_payer: vec![0; split.len()],
    };
    for card in 2..=start.n() / 2 {
        sharing.as_payer[card as usize] = match Side::paying(start.layer(card)) {
            Side::Even => card - split[card as usize],
            Side::Odd => split[card as usize],
        };
    }
    sharing.simplify();
    let groups = (0..=start.n().ilog2() as u8).map(|layer| sharing.group(layer));
    let groups: Vec<Group> = groups.filter(|group| !group.cards().is_empty()).collect();
    (groups.iter().map(Group::total).sum::<u64>() == optimum).then_some(groups)
}

/// How each card's value is shared between its two groups.
struct Sharing<'a> {
    start: &'a Position,
    /// By card, its worth among the cards that it could pay for. The rest is its worth as a pick.
    as_payer: Vec<u32>,
}

/// What makes one proof better than another, in order of weight.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    total: u64,
    is_shared: bool,
    cards_named: usize,
}

impl Sharing<'_> {
    /// Puts each card in one group alone, wherever the proof is none the worse for it.
    fn simplify(&mut self) {
        loop {
            let before = self.as_payer.clone();
            for card in 2..=self.start.n() / 2 {
                let mut best = (self.cost(card), self.as_payer[card as usize]);
                for share in [0, card] {
                    self.as_payer[card as usize] = share;
                    best = best.min((self.cost(card), share));
                }
                self.as_payer[card as usize] = best.1;
            }
            if self.as_payer == before {
                return;
            }
        }
    }

    /// The cost of the two groups that `card` can be in.
    fn cost(&self, card: Card) -> Cost {
        let layer = self.start.layer(card);
        let groups = [self.group(layer - 1), self.group(layer)];
        let caps = groups.iter().flat_map(Group::caps);
        Cost {
            total: groups.iter().map(Group::total).sum(),
            is_shared: !self.as_payer[card as usize].is_multiple_of(card),
            cards_named: caps.map(|cap| cap.cards.len() + cap.pool.len()).sum(),
        }
    }

    /// The cards that compete for the payers in `layer`.
    fn group(&self, layer: u8) -> Group {
        let member = |card: Card| {
            let worth = match self.start.layer(card).checked_sub(layer)? {
                0 => self.as_payer[card as usize],
                1 => card - self.as_payer[card as usize],
                _ => 0,
            };
            (worth > 0).then_some(Member { card, worth })
        };
        let mut members: Vec<Member> = self.start.cards().filter_map(member).collect();
        Member::sort(&mut members);
        let contest = Contest {
            start: self.start,
            layer,
        };
        let mut group = Group::new(&members, contest.caps(&members));
        for index in (0..group.caps().len()).rev() {
            let mut fewer = group.caps().to_vec();
            fewer.remove(index);
            let shorter = Group::new(&members, fewer);
            if shorter.total() == group.total() {
                group = shorter;
            }
        }
        group
    }
}

/// The competition for the payers of one layer.
struct Contest<'a> {
    start: &'a Position,
    layer: u8,
}

/// A sum over GF(2) of what some cards draw on.
#[derive(Clone, Copy)]
struct Sum {
    cards: Cards,
    drawn: Cards,
}

impl Contest<'_> {
    fn draws(&self, card: Card) -> Cards {
        if self.start.layer(card) == self.layer {
            return 1 << card;
        }
        self.start.payers(card).iter().map(|payer| 1 << payer).sum()
    }

    /// A cap for each card that greed passes over, on all the cards that circuits tie it to so far.
    fn caps(&self, sorted: &[Member]) -> Vec<Cap> {
        let (mut basis, mut taken): (Vec<Sum>, Cards) = (Vec::new(), 0);
        let (mut tied, mut caps): (Vec<Cards>, Vec<Cap>) = (Vec::new(), Vec::new());
        for &Member { card, .. } in sorted {
            let mut sum = Sum {
                cards: 1 << card,
                drawn: self.draws(card),
            };
            for row in &basis {
                if sum.drawn ^ row.drawn < sum.drawn {
                    sum.cards ^= row.cards;
                    sum.drawn ^= row.drawn;
                }
            }
            if sum.drawn != 0 {
                basis.push(sum);
                taken |= 1 << card;
                continue;
            }
            let touched = tied.extract_if(.., |set| *set & sum.cards != 0);
            let all = touched.fold(sum.cards, |all, set| all | set);
            tied.push(all);
            caps.extend(self.cap(cards_of(all), (all & taken).count_ones() as usize));
        }
        caps
    }

    /// The cap, if counting shows it.
    fn cap(&self, cards: Vec<Card>, most: usize) -> Option<Cap> {
        let draws = || cards.iter().map(|&card| self.draws(card));
        let mut among = draws().fold(0, |pool, drawn| pool | drawn);
        let pool = cards_of(among);
        while let Some(alone) = draws().find(|drawn| (drawn & among).count_ones() == 1) {
            among &= !alone;
        }
        let shortage = if most == pool.len() {
            Shortage::OneEach
        } else if most + 1 == cards.len() {
            Shortage::NoneForTheLast
        } else if most + 1 == pool.len() && among != 0 {
            let among = cards_of(among);
            Shortage::TwoForTheFirst { among }
        } else {
            return None;
        };
        Some(Cap {
            cards,
            most,
            pool,
            shortage,
        })
    }
}
