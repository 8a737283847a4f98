//! Nimbers, against published sequences and against the definition.

use std::sync::Arc;

use perfect_play::{Error, Grundy, Impartial, Limits, Nimber, Options, legal_options};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::cram::{self, Cram, HookedCram};
use crate::heaps::{heaps, kayles, take};
use crate::support::seeded;

fn nimbers(count: u64, options: impl Fn(u64, &mut Options<'_, u64>)) -> Vec<u32> {
    let mut grundy = Grundy::new(heaps(options));
    (0..count)
        .map(|heap| grundy.nimber(&[heap]).unwrap().into())
        .collect()
}

/// The last heap whose nimber differs from that of the heap one period on.
fn last_exception(nimbers: &[u32], period: usize) -> Option<usize> {
    (0..nimbers.len() - period).rfind(|&heap| nimbers[heap] != nimbers[heap + period])
}

/// OEIS A002186.
#[test]
fn kayles_has_period_12() {
    let found = nimbers(300, kayles);
    assert_eq!(
        found[..16],
        [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7]
    );
    assert_eq!(last_exception(&found, 12), Some(70));
}

/// OEIS A002187. A move takes one cell of a row, with its neighbours.
#[test]
fn dawsons_chess() {
    let found = nimbers(300, |row, out| {
        (0..row)
            .for_each(|cell| out.push_sum([cell.saturating_sub(1), row.saturating_sub(cell + 2)]));
    });
    assert_eq!(
        found[..16],
        [0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 0, 5]
    );
    assert_eq!(last_exception(&found, 34), Some(51));
}

/// OEIS A002188.
#[test]
fn grundys_game() {
    let found = nimbers(21, |heap, out| {
        (1..heap.div_ceil(2)).for_each(|part| out.push_sum([part, heap - part]));
    });
    assert_eq!(
        found,
        [
            0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3, 2, 1, 3, 2, 4, 3, 0
        ]
    );
}

#[test]
fn nimbers_are_wider_than_a_byte() {
    assert!(
        nimbers(301, |heap, out| out.extend(0..heap))
            .into_iter()
            .eq(0..=300)
    );
}

#[test]
fn a_million_moves_fit_the_stack() {
    assert_eq!(
        Grundy::new(take(1))
            .nimber(&[1_000_001])
            .unwrap()
            .to_string(),
        "*1"
    );
}

#[test]
fn a_position_that_comes_back_is_a_cycle_and_spoils_nothing() {
    let mut grundy = Grundy::new(heaps(|heap, out| match heap {
        0 => {}
        1 => out.push(0),
        _ => out.push_sum([1, heap ^ 1]),
    }));
    assert_eq!(grundy.nimber(&[2]), Err(Error::Cycle));
    assert_eq!(grundy.nimber(&[1]), Ok(1.into()));
    assert_eq!(grundy.winning_move(&[3]), Err(Error::Cycle));
}

#[test]
fn a_small_game_has_even_a_cycle_that_does_not_matter_reported() {
    let game = heaps(|heap, out| match heap {
        0 => {}
        1 => out.extend([0, 2]),
        2 => out.push(2),
        _ => out.push(1),
    });
    assert_eq!(Grundy::new(game).nimber(&[3]), Err(Error::Cycle));
}

/// From Piotr Beling's `impartial-games`.
#[test]
fn cram() {
    let (mut plain, mut hooked) = (Grundy::new(Cram), Grundy::new(HookedCram));
    for (rows, columns, nimber) in [
        (4, 4, 0),
        (4, 5, 2),
        (4, 6, 0),
        (4, 7, 3),
        (5, 5, 0),
        (5, 6, 2),
    ] {
        let board = [cram::start(rows, columns)];
        assert_eq!(plain.nimber(&board), Ok(nimber.into()), "{rows}×{columns}");
        assert_eq!(hooked.nimber(&board), Ok(nimber.into()), "{rows}×{columns}");
    }
}

#[test]
fn a_game_is_the_same_through_a_pointer_hooks_and_all() {
    fn work(game: impl Impartial<Position = u64>) -> (Nimber, u64) {
        let mut grundy = Grundy::new(game);
        let nimber = grundy.nimber(&[cram::start(4, 7)]).unwrap();
        (nimber, grundy.statistics().nodes())
    }
    type Object = dyn Impartial<Position = u64>;
    let expected = work(HookedCram);
    assert_ne!(work(Cram), expected);
    assert_eq!(work(Box::new(&HookedCram)), expected);
    assert_eq!(work(Arc::new(HookedCram) as Arc<Object>), expected);
    assert_eq!(work(&HookedCram as &Object), expected);
    let boxed: Box<dyn Impartial<Position = u64> + Send + Sync> = Box::new(HookedCram);
    assert_eq!(work(boxed), expected);
}

#[test]
fn options_can_be_listed() {
    let grundy = Grundy::new(heaps(kayles));
    assert_eq!(
        legal_options(grundy.game(), &3, &Limits::new()),
        Ok(vec![vec![0, 1], vec![0, 2], vec![1, 1]])
    );
}

/// For each position, its options, each a sum of smaller positions.
type Rules = Vec<Vec<Vec<u64>>>;

/// Whether a sum is won, by playing it out as one game.
fn wins(rules: &Rules, sum: &[u64]) -> bool {
    (0..sum.len()).any(|index| {
        let after = |parts: &[u64]| [&sum[..index], parts, &sum[index + 1..]].concat();
        rules[sum[index] as usize]
            .iter()
            .any(|parts| !wins(rules, &after(parts)))
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_sum_is_won_exactly_when_playing_it_out_says_so(
        mut rules in vec(vec(vec(0..60u64, 0..3), 0..4), 4),
        sum in vec(0..5u64, 0..3),
    ) {
        rules.insert(0, Vec::new());
        for (options, position) in rules.iter_mut().zip(0..) {
            options.iter_mut().flatten().for_each(|part| *part %= position);
        }
        let mut grundy = Grundy::new(heaps(|position, out| {
            rules[position as usize].iter().for_each(|parts| out.push_sum(parts.clone()));
        }));
        let reply = grundy.winning_move(&sum)?;
        prop_assert_eq!(grundy.nimber(&sum)? != Nimber::from(0), wins(&rules, &sum));
        prop_assert_eq!(reply.is_some(), wins(&rules, &sum));
        if let Some(reply) = reply {
            let mut after = sum.clone();
            let played = after.remove(reply.index());
            after.extend(reply.parts());
            prop_assert!(rules[played as usize].contains(&reply.parts().to_vec()) && !wins(&rules, &after));
        }
    }
}
