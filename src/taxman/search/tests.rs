//! The search's shortcuts, each against the plain thing that it stands for.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::{Aim, Campaign, Control, Kernel, Observer, Opening, Unobserved};
use crate::limits::Meter;
use crate::taxman::parity::{Pricer, Role};
use crate::taxman::playable::{Hopeless, Peeler, Selection, Slot, Slots};
use crate::taxman::{Position, Solver};

/// Asks for the search that a proof needs, and keeps nothing.
#[derive(Clone)]
struct Sceptic;

impl Observer for Sceptic {
    const WANTS_REASONS: bool = true;
}

/// The best score above `floor`, by one tree.
fn best_above(position: &Position, floor: i64, threads: usize, observer: impl Observer) -> i64 {
    let control = &Control::new(Meter::unlimited(), position.score());
    let opening = Opening {
        position,
        control,
        leans: false,
        report: &|| {},
    };
    let campaign = Campaign {
        opening,
        aim: Aim::Above(floor),
        threads,
    };
    campaign.run(observer, &mut Unobserved, None).unwrap();
    assert!(control.is_proved());
    control.score()
}

fn choices(most: usize) -> impl Strategy<Value = Vec<Index>> {
    prop::collection::vec(any::<Index>(), 0..=most)
}

fn position_after(n: u32, choices: &[Index]) -> Position {
    let mut position = Position::new(n).unwrap();
    for choice in choices {
        let legal: Vec<u32> = position.legal_picks().collect();
        if !legal.is_empty() {
            position.pick(*choice.get(&legal)).unwrap();
        }
    }
    position
}

fn root(position: &Position) -> Kernel {
    Kernel::root(position, &Meter::unlimited()).unwrap()
}

/// Gives some cards a role: mostly the one that they lean to, as the search does.
fn decide(kernel: &mut Kernel, choices: &[Index]) {
    for (turn, choice) in choices.iter().enumerate() {
        let open: Vec<Slot> = kernel.state.open().iter().collect();
        if open.is_empty() {
            return;
        }
        let (card, mark) = (*choice.get(&open), kernel.state.mark());
        let leaning = kernel.state.leaning(card);
        let role = [leaning, leaning.opposite()][usize::from(turn % 5 == 0)];
        if kernel.state.assign(card, role, -1).is_err() {
            kernel.state.undo(mark);
        }
    }
}

fn some_order_plays(position: &mut Position, cards: &[u32]) -> bool {
    cards.is_empty()
        || (0..cards.len()).any(|at| {
            if position.pick(cards[at]).is_err() {
                return false;
            }
            let plays = some_order_plays(position, &[&cards[..at], &cards[at + 1..]].concat());
            position.undo();
            plays
        })
}

fn indices(kernel: &Kernel, cards: &[u32]) -> Slots {
    let mut indices = Slots::full(kernel.cards.len());
    indices.retain(|card| cards.contains(&kernel.cards[card]));
    indices
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(12),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn peeling_agrees_with_trying_every_order(n in 2..40_u32, played in choices(2), set in choices(12)) {
        let mut position = position_after(n, &played);
        let (legal, kernel) = (position.legal_picks().collect::<Vec<_>>(), root(&position));
        prop_assume!(!legal.is_empty());
        let start = position.clone();
        let mut selection = Selection::new(&start);
        for card in set.iter().map(|choice| *choice.get(&legal)) {
            let mut cards = selection.picks();
            if cards.len() == 7 || cards.contains(&card) {
                continue;
            }
            cards.push(card);
            let playable = some_order_plays(&mut position, &cards);
            assert_eq!(selection.add(&[card]), playable);
            assert_eq!(Peeler::default().peels(&kernel.claims, &indices(&kernel, &cards)), playable);
        }
        let picks = selection.picks();
        let game = selection.play().unwrap();
        assert!(game.is_over() && picks.iter().all(|pick| game.picks().contains(pick)));
    }

    #[test]
    fn prices_are_what_overruling_each_card_costs(
        n in 2..400_u32, played in choices(3), roles in choices(60), gap in 1..400_i64,
    ) {
        let mut kernel = root(&position_after(n, &played));
        decide(&mut kernel, &roles);
        let mut live = kernel.state.open().clone();
        // The second round prices only the cards that the first left live.
        for gap in [gap, gap / 2 + 1].map(|gap| gap.min(kernel.state.bound() + 1)) {
            let mut prices = vec![gap as i32; kernel.cards.len()];
            Pricer::default().price(&kernel.state, &live, gap, &mut prices);
            let floor = kernel.state.bound() - gap;
            for card in kernel.state.open().clone().iter() {
                assert_eq!(i64::from(prices[card]), kernel.state.probe(card, floor));
            }
            live.retain(|card| i64::from(prices[card]) < gap);
        }
    }

    #[test]
    fn a_card_foreseen_to_be_settled_in_a_branch_is(n in 30..400_u32, roles in choices(60), gap in 1..400_i64) {
        let mut kernel = root(&Position::new(n).unwrap());
        decide(&mut kernel, &roles);
        let (mut live, gap) = (kernel.state.open().clone(), gap.min(kernel.state.bound()));
        let (mut pricer, mut prices) = (Pricer::default(), vec![0; kernel.cards.len()]);
        pricer.price(&kernel.state, &live, gap, &mut prices);
        live.retain(|slot| i64::from(prices[slot]) < gap);
        let (chosen, floor, mark) = (kernel.state.chosen(), kernel.state.bound() - gap, kernel.state.mark());
        let (barred, mut lives) = (live.and(&chosen).iter().take(11).collect::<Vec<_>>(), Vec::new());
        pricer.foresee(&barred, &live, &prices, gap, &mut lives);
        assert_eq!(lives.len(), barred.len());
        for (&slot, foreseen) in barred.iter().zip(lives) {
            kernel.state.assign(slot, Role::Barred, floor).unwrap();
            for other in live.without(&foreseen).iter() {
                assert_eq!(kernel.state.chosen().contains(other), chosen.contains(other));
                assert_eq!(kernel.state.probe(other, floor), kernel.state.bound() - floor);
            }
            kernel.state.undo(mark);
        }
    }

    #[test]
    fn shrinking_keeps_the_same_sets_playable(n in 20..300_u32, roles in choices(250), set in choices(40)) {
        let position = Position::new(n).unwrap();
        let mut kernel = root(&position);
        decide(&mut kernel, &roles);
        let is_playable = |cards: &[u32]| Selection::new(&position).add(cards);
        let forced = kernel.state.chosen().without(kernel.state.open());
        let mut picks: Vec<u32> = forced.iter().map(|card| kernel.cards[card]).collect();
        let mut reduced = kernel.reduce();
        while let Some(hopeless) = reduced.next_hopeless() {
            let Hopeless::Open(slot) = hopeless else {
                assert!(!is_playable(&picks));
                return Ok(());
            };
            assert!(!is_playable(&[&picks[..], &[kernel.cards[slot]]].concat()));
            if kernel.state.open().contains(slot) {
                kernel.state.assign(slot, Role::Barred, -1).unwrap();
                reduced.bar(slot);
            }
        }

        let (smaller, _) = kernel.shrunk(&reduced);
        let free = kernel.state.open().iter().filter(|&card| reduced.is_free(card));
        picks.extend(free.map(|card| kernel.cards[card]));
        for choice in set.iter().filter(|_| !smaller.cards.is_empty()) {
            let card = *choice.get(&smaller.cards);
            if !picks.contains(&card) {
                picks.push(card);
                let peels = Peeler::default().peels(&smaller.claims, &indices(&smaller, &picks));
                assert_eq!(peels, is_playable(&picks));
                if !peels {
                    picks.pop();
                }
            }
        }
    }

    /// A search that writes a proof uses neither dominance nor the rule for the low layers.
    #[test]
    fn pruning_that_no_proof_shows_loses_nothing(n in 100..950_u32, played in choices(4)) {
        let position = position_after(n, &played);
        let score = Solver::new().solve_from(&position).unwrap().score() as i64;
        assert_eq!(best_above(&position, score - 1, 1, Sceptic), score);
    }
}

#[test]
fn prices_past_their_cap_leave_every_card_live() {
    let mut kernel = root(&Position::new(12_000).unwrap());
    let (open, gap) = (kernel.state.open().clone(), 2 * Pricer::CAP);
    let floor = kernel.state.bound() - gap;
    // With few chosen cards left open, the large ones have no cheap replacement.
    for slot in open.iter().filter(|slot| slot.index() % 40 != 0) {
        (kernel.state.assign(slot, kernel.state.leaning(slot), floor)).unwrap();
    }
    let (live, mut prices) = (kernel.state.open().clone(), vec![0; kernel.cards.len()]);
    Pricer::default().price(&kernel.state, &live, gap, &mut prices);
    let mut capped = 0;
    for slot in live.iter() {
        let cost = kernel.state.probe(slot, floor);
        assert_eq!(i64::from(prices[slot]), cost.min(Pricer::CAP));
        capped += usize::from(cost > Pricer::CAP);
    }
    assert!(capped > 10 && capped < live.len());
}
