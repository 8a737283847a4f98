//! Sets of picks: whether one is playable, and all that are optimal.

use std::collections::{BTreeSet, HashMap};

use perfect_play::Stop;
use perfect_play::taxman::{Error, Playability, Position, Solver, bound, optimal, playability};
use proptest::prelude::*;

use crate::plain::{self, Bits};

type Set = BTreeSet<u32>;

fn can_pick_all(table: &[u32], cards: &[u32]) -> bool {
    cards.is_empty()
        || cards
            .iter()
            .all(|&card| table.contains(&card) && !plain::tax(table, card).is_empty())
            && cards
                .iter()
                .any(|&first| can_pick_all(&plain::without(table, first), &but(cards, first)))
}

fn but(cards: &[u32], left_out: u32) -> Vec<u32> {
    cards
        .iter()
        .copied()
        .filter(|&card| card != left_out)
        .collect()
}

fn members(set: Bits) -> impl Iterator<Item = u32> {
    (0..Bits::BITS).filter(move |card| set >> card & 1 == 1)
}

/// The most that can still be scored on `table`, and every set of picks that scores it.
fn best_sets(table: Bits, memo: &mut HashMap<Bits, (u32, Vec<Bits>)>) -> (u32, Vec<Bits>) {
    if let Some(known) = memo.get(&table) {
        return known.clone();
    }
    let (mut best, mut sets) = (0, vec![0]);
    for (card, rest) in plain::moves(table) {
        let (score, rests) = best_sets(rest, memo);
        if card + score > best {
            (best, sets) = (card + score, Vec::new());
        }
        for set in rests.iter().map(|rest| rest | 1 << card) {
            if card + score == best && !sets.contains(&set) {
                sets.push(set);
            }
        }
    }
    memo.insert(table, (best, sets.clone()));
    (best, sets)
}

fn optimal_sets(solver: &Solver, position: &Position) -> Vec<Set> {
    let games = solver.all_optimal(position).unwrap();
    let rest = |picks: &[u32]| {
        picks
            .strip_prefix(position.picks())
            .unwrap()
            .iter()
            .copied()
            .collect()
    };
    games.iter().map(|game| rest(game.picks())).collect()
}

proptest! {
    #![proptest_config(plain::seeded(400))]

    #[test]
    fn a_set_gets_a_legal_order_or_a_least_block(
        position in plain::positions(64, 3),
        choices in prop::collection::vec(any::<prop::sample::Index>(), 0..9),
    ) {
        let table: Vec<u32> = position.cards().collect();
        let cards: Set = choices.iter().filter(|_| !table.is_empty()).map(|choice| *choice.get(&table)).collect();
        match playability(&position, &Vec::from_iter(cards.clone())).unwrap() {
            Playability::Order(order) => {
                prop_assert!(Position::after(position.n(), &[position.picks(), &order].concat()).is_ok());
                prop_assert_eq!(Set::from_iter(order), cards);
            }
            Playability::Blocked(block) => {
                prop_assert!(block.is_sorted() && block.iter().all(|card| cards.contains(card)));
                prop_assert!(!can_pick_all(&table, &block));
                prop_assert!(block.iter().all(|&card| can_pick_all(&table, &but(&block, card))));
            }
        }
    }

    #[test]
    fn the_optimal_sets_are_those_of_plain_search(position in plain::positions(26, 3)) {
        let (_, sets) = best_sets(position.cards().map(|card| 1 << card).sum(), &mut HashMap::new());
        let expected: BTreeSet<Set> = sets.into_iter().map(|set| members(set).collect()).collect();
        prop_assert_eq!(optimal_sets(&Solver::new(), &position), Vec::from_iter(expected));
    }
}

/// The counts and the cards are Brian Chess's (github.com/bvchess/taxman, `uniqueness.md`).
#[test]
fn the_boards_with_several_optimal_sets_are_the_published_ones() {
    for n in (0..=440).chain(538..=540).chain(683..=688).chain(773..=775) {
        let count = match n {
            539 | 684 | 685 => 3,
            425..=428 | 432..=439 | 686 | 687 | 773 | 775 => 2,
            _ => 1,
        };
        assert_eq!(
            optimal_sets(&Solver::new(), &Position::new(n).unwrap()).len(),
            count,
            "{n}"
        );
    }
    for threads in [1, 3] {
        let sets = optimal_sets(
            &Solver::new().threads(threads),
            &Position::new(425).unwrap(),
        );
        assert_eq!(sets.len(), 2);
        assert_eq!(&sets[0] - &sets[1], Set::from([98, 150, 162]));
        assert_eq!(&sets[1] - &sets[0], Set::from([110, 132, 168]));
    }
}

#[test]
fn a_list_that_is_cut_short_is_an_error() {
    let start = Position::new(608).unwrap();
    let to_solve = Solver::new().solve_from(&start).unwrap().nodes();
    for (nodes, is_optimal) in [(1, false), (to_solve + 1, true)] {
        let Err(Error::Stopped(best)) = Solver::new().node_limit(nodes).all_optimal(&start) else {
            panic!("{nodes} nodes cannot be enough");
        };
        assert_eq!(
            (best.is_optimal(), best.stop()),
            (is_optimal, Some(Stop::NodeLimit))
        );
    }
}

#[test]
fn a_block_holds_no_smaller_one_in_a_lower_layer() {
    let start = Position::new(420).unwrap();
    for cards in [
        &[4, 6, 9, 12][..],
        &[210, 30, 42, 70, 105],
        &[8, 12, 18, 27, 24, 54],
    ] {
        let Ok(Playability::Blocked(block)) = playability(&start, cards) else {
            panic!("{cards:?} is blocked");
        };
        let table: Vec<u32> = start.cards().collect();
        assert!(
            block
                .iter()
                .all(|&card| can_pick_all(&table, &but(&block, card))),
            "{block:?}"
        );
    }
}

#[test]
fn a_set_names_cards_on_the_table_once_each() {
    let position = Position::after(12, &[10]).unwrap();
    let error = |cards: &[u32]| playability(&position, cards).unwrap_err();
    assert_eq!(error(&[8, 13]), Error::CardAbsent { card: 13 });
    assert_eq!(error(&[0]), Error::CardAbsent { card: 0 });
    assert_eq!(error(&[5]), Error::CardGone { card: 5 });
    assert!(matches!(
        error(&[8, 9, 8]),
        Error::RepeatedCard { card: 8, .. }
    ));
}

/// The example in `docs/taxman-search.md`.
#[test]
fn the_set_that_meets_the_parity_bound_of_78_cards_has_a_conflict() {
    let (start, best) = (Position::new(78).unwrap(), optimal(78).unwrap());
    assert_eq!(
        (bound::parity(&start).unwrap().value(), best.score()),
        (1992, 1991)
    );
    let swap = |&card: &u32| if card == 27 { 28 } else { card };
    let heaviest: Vec<u32> = best.picks().iter().map(swap).collect();
    let conflict = vec![28, 30, 39, 42, 45, 50, 52, 63, 75, 78];
    assert_eq!(
        playability(&start, &heaviest),
        Ok(Playability::Blocked(conflict))
    );
}
