//! The groups, cut up for telling: a pile for each outermost cap, and one for the cards under none.
//!
//! Within a pile, each cap forces a game to miss some cards. Pricing those bounds the pile with no
//! need to prove that greed is exact.

use std::collections::BTreeMap;

use super::steps::{Cap, Group, Member};
use crate::taxman::rules::Card;

pub(super) struct Pile<'a> {
    /// Smallest card first.
    pub members: Vec<Member>,
    /// Each comes after those inside it, so the last covers the pile.
    pub losses: Vec<Loss<'a>>,
}

/// What a cap costs, beyond the caps inside it.
pub(super) struct Loss<'a> {
    pub cap: &'a Cap,
    /// The places of those caps in the pile.
    pub inner: Vec<usize>,
    /// The cap's cards of least worth: as many as a game misses, less those that `inner` counted.
    pub cheapest: Vec<Member>,
}

pub(super) fn worth(members: &[Member]) -> u64 {
    members.iter().map(|member| u64::from(member.worth)).sum()
}

/// Caps are nested or share no card, so one card tells.
fn is_within(inner: &Cap, outer: &Cap) -> bool {
    inner.cards.len() <= outer.cards.len() && outer.cards.contains(&inner.cards[0])
}

pub(super) fn piles(groups: &[Group]) -> Vec<Pile<'_>> {
    let mut piles: Vec<Pile<'_>> = Vec::new();
    let mut uncapped: BTreeMap<Card, u32> = BTreeMap::new();
    for group in groups {
        let caps = group.caps();
        for cap in caps {
            if caps.iter().filter(|outer| is_within(cap, outer)).count() == 1 {
                piles.push(Pile::under(cap, group));
            }
        }
        for &card in group.cards() {
            if !caps.iter().any(|cap| cap.cards.contains(&card)) {
                *uncapped.entry(card).or_default() += group.worth(card);
            }
        }
    }
    if !uncapped.is_empty() {
        let member = |(card, worth)| Member { card, worth };
        piles.push(Pile {
            members: uncapped.into_iter().map(member).collect(),
            losses: Vec::new(),
        });
    }
    piles
}

impl<'a> Pile<'a> {
    fn under(outermost: &Cap, group: &'a Group) -> Self {
        let members = |cap: &Cap| -> Vec<Member> {
            let member = |&card: &Card| Member {
                card,
                worth: group.worth(card),
            };
            cap.cards.iter().map(member).collect()
        };
        let mut losses: Vec<Loss<'a>> = Vec::new();
        for cap in group.caps().iter().filter(|cap| is_within(cap, outermost)) {
            let is_inner = |&place: &usize| is_within(losses[place].cap, cap);
            let inner = Vec::from_iter((0..losses.len()).filter(is_inner));
            let counted: usize = inner.iter().map(|&at| losses[at].cheapest.len()).sum();
            let mut by_worth = members(cap);
            Member::sort(&mut by_worth);
            losses.push(Loss {
                cap,
                inner,
                cheapest: by_worth.split_off(cap.most + counted),
            });
        }
        Self {
            members: members(outermost),
            losses,
        }
    }

    pub(super) fn cards(&self) -> Vec<Card> {
        self.members.iter().map(|member| member.card).collect()
    }

    /// The most that a game gets from it.
    pub(super) fn total(&self) -> u64 {
        let lost = self.losses.iter().map(|loss| worth(&loss.cheapest));
        worth(&self.members) - lost.sum::<u64>()
    }
}
