//! Every step of a pencil proof, held against the rules by brute force.

mod pupil;
mod reader;

use std::collections::HashMap;
use std::sync::OnceLock;

use perfect_play::taxman::{
    Argument, Cap, Explanation, Group, OPTIMAL_MAX_CARDS, Shortage, explain, optimal,
};

use crate::{plain, published};

/// Several tests go through the small boards, whose proofs take a while to find.
pub fn explained(n: u32) -> Explanation {
    static SMALL: [OnceLock<Explanation>; 131] = [const { OnceLock::new() }; 131];
    let find = || explain(n).unwrap();
    (SMALL.get(n as usize)).map_or_else(find, |kept| kept.get_or_init(find).clone())
}

fn on_one_line(n: u32) -> String {
    let text = explained(n).to_string();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The most of `cards` that one game picks. Other picks only take cards away, so games of these
/// alone are enough. `gone` has the divisors that have left the table.
fn most_picked(cards: &[u32]) -> usize {
    fn search(gone: u128, picks: &[(u32, u128)], memo: &mut HashMap<u128, usize>) -> usize {
        if let Some(&known) = memo.get(&gone) {
            return known;
        }
        let all = picks.iter().fold(0, |all, (_, divisors)| all | divisors);
        let mut best = 0;
        for &(card, divisors) in picks.iter().filter(|(_, divisors)| divisors & !gone != 0) {
            best = best.max(1 + search((gone | divisors | 1 << card) & all, picks, memo));
        }
        memo.insert(gone, best);
        best
    }
    let divisors = |card: u32| {
        (1..card)
            .filter(|&d| card.is_multiple_of(d))
            .map(|d| 1 << d)
            .sum()
    };
    let picks: Vec<_> = cards.iter().map(|&card| (card, divisors(card))).collect();
    search(0, &picks, &mut HashMap::new())
}

fn assert_reason_holds(cap: &Cap) {
    let (cards, pool) = (cap.cards(), cap.pool());
    let draws = |card: u32| match pool.contains(&card) {
        true => vec![card],
        false => plain::maximal_factors(card),
    };
    let all_drawn: Vec<u32> = cards.iter().flat_map(|&card| draws(card)).collect();
    assert!(all_drawn.iter().all(|card| pool.contains(card)), "{cap:?}");
    match cap.shortage() {
        Shortage::OneEach => assert_eq!(cap.most(), pool.len()),
        Shortage::TwoForTheFirst { among } => {
            assert!(!among.is_empty() && among.iter().all(|card| pool.contains(card)));
            for &card in cards {
                assert_ne!(draws(card).iter().filter(|d| among.contains(d)).count(), 1);
            }
            assert_eq!(cap.most(), pool.len() - 1);
        }
        Shortage::NoneForTheLast => {
            for payer in pool {
                assert!(all_drawn.iter().filter(|&drawn| drawn == payer).count() >= 2);
            }
            assert_eq!(cap.most(), cards.len() - 1);
        }
        Shortage::TwoEach => {
            for &card in cards {
                let mut used = plain::maximal_factors(card).into_iter().chain([card]);
                assert!(used.all(|card| pool.contains(&card)));
            }
            assert_eq!(cap.most(), pool.len() / 2);
        }
        other => panic!("{other:?} is not checked"),
    }
}

/// The most worth in any choice of a group's cards that keeps its caps.
fn best_choice(group: &Group) -> u64 {
    let mut by_counts = HashMap::from([(vec![0; group.caps().len()], 0)]);
    for &card in group.cards() {
        for (mut counts, total) in by_counts.clone() {
            for (count, cap) in counts.iter_mut().zip(group.caps()) {
                *count += usize::from(cap.cards().contains(&card));
            }
            if counts
                .iter()
                .zip(group.caps())
                .all(|(&count, cap)| count <= cap.most())
            {
                let best = by_counts.entry(counts).or_default();
                *best = (total + u64::from(group.worth(card))).max(*best);
            }
        }
    }
    by_counts.into_values().max().unwrap()
}

#[test]
fn every_printed_number_follows_from_the_rules() {
    for n in 0..=77 {
        pupil::check(n, &explained(n).to_string());
    }
}

#[test]
fn every_board_to_77_has_steps_that_hold() {
    assert_steps_hold(0..=77);
}

#[test]
#[ignore = "slow"]
fn the_numbers_and_steps_of_larger_boards_hold_too() {
    for n in 78..=130 {
        pupil::check(n, &explained(n).to_string());
    }
    assert_steps_hold(78..=130);
}

fn assert_steps_hold(boards: std::ops::RangeInclusive<u32>) {
    for n in boards {
        let explanation = explained(n);
        let Some(groups) = explanation.groups() else {
            assert!(n > 77);
            continue;
        };
        for card in 2..=n {
            assert_eq!(
                groups.iter().map(|group| group.worth(card)).sum::<u32>(),
                card
            );
        }
        for group in groups {
            for (index, cap) in group.caps().iter().enumerate() {
                assert_reason_holds(cap);
                assert!(
                    n > 77 || most_picked(cap.cards()) <= cap.most(),
                    "{n}: {cap:?}"
                );
                for earlier in &group.caps()[..index] {
                    let shared = earlier
                        .cards()
                        .iter()
                        .filter(|card| cap.cards().contains(card));
                    assert!([0, earlier.cards().len()].contains(&shared.count()));
                }
            }
            assert_eq!(best_choice(group), group.total(), "{n}: {group:?}");
        }
        let total: u64 = groups.iter().map(Group::total).sum();
        assert_eq!(total, explanation.solution().score());
    }
}

#[test]
fn a_word_is_defined_before_it_is_used_and_only_if_it_is_needed() {
    for n in 2..=77 {
        let text = on_one_line(n).replace("Payers ------", "").to_lowercase();
        for word in ["divisor", "prime", "payer", "uses up"] {
            let is_defined = |first: usize| text[..first].ends_with('"');
            assert!(text.find(word).is_none_or(is_defined), "{word}: {text}");
        }
        let is_plain_count = explained(n).argument() == Argument::Counting;
        assert_eq!(text.contains("payer"), !is_plain_count, "{text}");
    }
}

#[test]
fn the_argument_is_the_first_bound_that_is_tight() {
    for row in published::quoted() {
        let explanation = explained(row.n);
        let bounds = [
            (Argument::Counting, row.counting),
            (Argument::Matching, row.matching),
            (Argument::Parity, row.parity),
        ];
        let tight = bounds.iter().find(|bound| bound.1 == row.optimum);
        assert_eq!(
            explanation.argument(),
            tight.map_or(Argument::Search, |bound| bound.0)
        );
        assert_eq!(explanation.solution().score(), row.optimum);
        pupil::check(row.n, &explanation.to_string());
    }
    assert!(on_one_line(1000).contains("parity gives 315640. All are too high"));
    assert!(on_one_line(121).contains("The game reaches the matching ceiling"));
}

#[test]
fn the_smallest_and_largest_boards() {
    for n in [0, 1] {
        assert!(on_one_line(n).ends_with("the best score is 0."));
    }
    for n in [OPTIMAL_MAX_CARDS + 1, u32::MAX] {
        assert_eq!(explain(n).unwrap_err(), optimal(n).unwrap_err());
    }
}
